//! Check, solve, rate, deduplicate and generate Sudoku puzzles in bulk.

mod canon;
mod deadline;
mod generate;
mod grid;
mod random;
pub mod rate;
pub mod read;
mod solve;

pub use grid::{Cell, Clash, Grid, GridError, Shape, ShapeError, Symmetry, Unit};
pub use solve::{Engine, Goal, Outcome, Solver, UnavailableEngine, Verdict};
