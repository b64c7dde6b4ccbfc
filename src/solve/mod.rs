//! Verdicts, solutions and counts.

pub(crate) mod general;
mod outcome;
pub(crate) mod textbook;

pub use outcome::{Goal, Outcome, Verdict};
