//! Check, solve, rate and generate Sudoku puzzles in bulk, from 4x4 to 25x25.
//!
//! | To | Use |
//! | --- | --- |
//! | hold a puzzle, and ask about the rules | [`Grid`] |
//! | read files, folders and archives | [`read`], [`Grid::from_file`], or [`str::parse`] |
//! | get verdicts, solutions and counts | [`Solver`] |
//! | hold a killer, a jigsaw or another variant | [`Variant`] |
//! | make puzzles | [`generate`] |
//! | rate them | [`rate`] |
//! | tell isomorphic copies | [`Grid::canonical`] |
//! | hunt for rare puzzles | [`corpus::Runner::near`], [`generate::Pattern`] |
//! | check, select, deduplicate, generate, minimise, repair or explain many, on all cores | [`corpus`] |
//!
//! ```
//! use gridmill::{Goal, Grid, Solver, Verdict};
//!
//! let text = "# Three 4x4 puzzles\n1.....2..3.....4\n1.....2.........\n11....2..3.....4\n";
//! let puzzles: Vec<Grid> =
//!     gridmill::read::bytes(text).map(|puzzle| puzzle.map(|puzzle| puzzle.grid)).collect::<Result<_, _>>()?;
//!
//! let outcomes = Solver::new().solve_all(&puzzles, Goal::VERDICT);
//! let verdicts: Vec<Verdict> = outcomes.iter().map(|outcome| outcome.verdict()).collect();
//! assert_eq!(verdicts, [Verdict::Unique, Verdict::Multiple, Verdict::None]);
//! assert_eq!(puzzles[2].clash().unwrap().to_string(), "1 twice in row 1: r1c1 and r1c2");
//! # Ok::<(), gridmill::read::Error>(())
//! ```

mod batch;
mod canon;
#[doc(hidden)]
pub mod cli;
pub mod corpus;
mod deadline;
mod draw;
pub mod generate;
mod grid;
mod halt;
mod named;
mod play;
mod random;
pub mod rate;
pub mod read;
mod solve;
mod study;
mod variant;
mod words;
mod write;

pub use grid::{Cell, Clash, Grid, GridError, Shape, ShapeError, Symmetry, Unit};
pub use solve::{Engine, Goal, Outcome, Solver, UnavailableEngine, Verdict};
pub use variant::{RuleKind, Variant};
