//! Check, solve, rate, deduplicate and generate Sudoku puzzles in bulk.

mod batch;
mod canon;
#[doc(hidden)]
pub mod cli;
mod deadline;
pub mod generate;
mod grid;
mod play;
mod random;
pub mod rate;
pub mod read;
mod solve;
mod study;
mod write;

pub use grid::{Cell, Clash, Grid, GridError, Shape, ShapeError, Symmetry, Unit};
pub use solve::{Engine, Goal, Outcome, Solver, UnavailableEngine, Verdict};
