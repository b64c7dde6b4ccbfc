//! Making a puzzle for a person to play.

use super::{Puzzle, singles};
use crate::generate::{Exhausted, Generated, Generator, Impossible, Request};
use crate::grid::{Alphabet, Grid, Shape};
use crate::random::Random;
use crate::rate::Difficulty;
use crate::solve::Solver;
use crate::variant::Referee;

/// The attempts allowed, which bound the wait. Only a 9x9 of a rare difficulty needs more than one.
const EFFORT: u64 = 50_000;

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum DealError {
    #[error("only a 9x9 can be {0}; other sizes are easy, medium or hard")]
    OnlyClassic(Difficulty),
    #[error(transparent)]
    Impossible(#[from] Impossible),
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}

/// The first puzzle of `seed`.
///
/// Only a 9x9 can be rated. In other sizes a hard puzzle is as the generator leaves it, a medium
/// one yields to singles, and an easy one also has half of its cells given.
pub(crate) fn deal(
    shape: Shape,
    difficulty: Option<Difficulty>,
    seed: u64,
    solver: Solver,
) -> Result<Puzzle, DealError> {
    let is_rated = shape == Shape::CLASSIC;
    let rating = difficulty.filter(|_| is_rated).map(Difficulty::ratings);
    let unrated = difficulty.filter(|_| !is_rated).unwrap_or(Difficulty::Hard);
    if unrated > Difficulty::Hard {
        return Err(DealError::OnlyClassic(unrated));
    }
    let request = Request { shape, rating, effort: Some(EFFORT), ..Request::default() };
    // These levels share a request, and must not share a solution.
    let seed = if unrated < Difficulty::Hard { Random::seed_for(unrated.name(), seed) } else { seed };
    let made = Generator::new(request, seed, solver)?.puzzles().next();
    let Generated { mut puzzle, solution, .. } = made.expect("puzzles end only after an error")?;
    if unrated <= Difficulty::Medium {
        give_where_singles_fail(&mut puzzle, &solution);
    }
    if unrated == Difficulty::Easy {
        give_half(&mut puzzle, &solution, seed);
    }
    Ok(Puzzle::proved((&puzzle).into(), solution, Alphabet::Standard))
}

fn give_where_singles_fail(puzzle: &mut Grid, solution: &Grid) {
    let (mut reached, referee) = (puzzle.clone(), Referee::new((&*puzzle).into()));
    loop {
        while let Some(single) = singles::easiest(&reached, &referee) {
            reached.set(single.cell, single.digit);
        }
        let Some(cell) = singles::tightest_cell(&reached, &referee) else { return };
        puzzle.set(cell, solution.get(cell));
        reached.set(cell, solution.get(cell));
    }
}

fn give_half(puzzle: &mut Grid, solution: &Grid, seed: u64) {
    let shape = puzzle.shape();
    let mut blanks: Vec<_> = shape.cells().filter(|&cell| puzzle.get(cell) == 0).collect();
    Random::stream(seed, 0).shuffle(&mut blanks);
    blanks.into_iter().skip(shape.cell_count() / 2).for_each(|cell| puzzle.set(cell, solution.get(cell)));
}
