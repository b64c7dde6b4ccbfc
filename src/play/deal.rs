//! Making a puzzle for a person to play.

use super::Puzzle;
use crate::generate::{Generator, Impossible, Request};
use crate::grid::{Alphabet, Shape};
use crate::halt::Halt;
use crate::rate::Difficulty;
use crate::solve::Solver;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DealError {
    #[error(transparent)]
    Impossible(#[from] Impossible),
    #[error("no such puzzle was found; try another difficulty or size, or fewer rules")]
    NotFound,
}

/// The first puzzle that the generator makes of `seed`, unless `halt` is raised before. An easy or a medium
/// one has as many givens as a player expects.
pub(crate) fn deal(mut request: Request, seed: u64, solver: Solver, halt: Halt) -> Result<Puzzle, DealError> {
    // A game of any size may be `hard`, though no classic 4x4 is. It gets as few givens as it can.
    if request.shape.side() == Shape::MIN_SIDE && request.rules.is_empty() {
        request.difficulty.take_if(|difficulty| *difficulty == Difficulty::Hard);
    }
    let made = Generator::new(request.with_shop_givens(), seed, solver)?.obeying(halt).puzzles().next();
    let made = made.and_then(Result::ok).ok_or(DealError::NotFound)?;
    Ok(Puzzle::proved(made.sudoku(), made.solution.clone(), Alphabet::Standard))
}
