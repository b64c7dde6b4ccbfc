//! Work on many puzzles at once, on all cores: the jobs of the command line, for programs.
//!
//! A [`Runner`] does every job. Those on a [`Source`] stream, in input order and bounded memory:
//! [`read`](Runner::read), [`check`](Runner::check), [`select`](Runner::select), [`near`](Runner::near) and
//! [`dedupe`](Runner::dedupe). So does [`generate`](Runner::generate). The others give an answer for
//! each of a slice of grids: [`solve`](Runner::solve), [`rate`](Runner::rate),
//! [`explain`](Runner::explain), [`grade`](Runner::grade), [`minimize`](Runner::minimize) and [`repair`](Runner::repair).
//!
//! ```
//! use gridmill::corpus::{Dedupe, Generation, Likeness, Runner, Shuffle, Source};
//! use gridmill::generate::Request;
//!
//! let runner = Runner::new();
//! let mut puzzles = Vec::new();
//! for made in runner.generate(Generation::new(Request::default(), 7, 100))? {
//!     puzzles.push(made?.puzzle);
//! }
//! let copy = Shuffle::draw(&puzzles[3], 1, 0).apply(&puzzles[3]);
//! puzzles.push(copy);
//!
//! let mut repeats = Vec::new();
//! for sifted in runner.dedupe(Source::grids(puzzles), Dedupe::by(Likeness::Isomorph))? {
//!     let sifted = sifted?;
//!     repeats.extend(sifted.original().map(|original| (sifted.entry().location().index, original.index)));
//! }
//! assert_eq!(repeats, [(101, 4)]);
//! # Ok::<(), gridmill::corpus::Error>(())
//! ```
//!
//! The work is done in the rayon pool of the calling thread, so `pool.install(..)` confines it, and
//! no result depends on the number of threads. Nothing here prints, exits or handles a signal.
//! Dropping one of the iterators stops its work.

pub(crate) mod book;
mod check;
pub(crate) mod copy;
pub(crate) mod dedupe;
mod error;
pub(crate) mod generate;
pub(crate) mod grade;
mod grids;
mod job;
pub(crate) mod near;
pub(crate) mod report;
mod runner;
pub(crate) mod select;
pub(crate) mod shards;
mod shuffle;
mod source;
#[cfg(test)]
mod tests;
pub(crate) mod trace;

pub use check::{Check, Checked, Value};
pub use dedupe::{Dedupe, Likeness, Sifted};
pub use error::Error;
pub use generate::Generation;
pub use grade::Attempt;
pub(crate) use job::Job;
pub use job::Progress;
pub use near::{Neighbour, Neighbourhood};
pub use runner::{Cancel, Runner};
pub use select::Selection;
pub use shuffle::Shuffle;
pub(crate) use shuffle::disguise;
pub use source::{Entry, Source};
pub(crate) use source::{Pass, Reading, puzzles_of};

pub use crate::generate::repair::Fix;
pub use crate::study::{AnswerCheck, Mark};
pub use crate::write::Column;
