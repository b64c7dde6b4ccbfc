//! A puzzle that is fit to be played.

use crate::grid::{Alphabet, Cell, Clash, Grid, Shape};
use crate::solve::{Goal, Solver, Verdict};

/// Givens that leave something to fill in, and their only solution.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    givens: Grid,
    solution: Grid,
    alphabet: Alphabet,
}

/// Why a grid makes no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error("the puzzle has no solution (verdict: none)")]
    NoSolution,
    #[error("the puzzle has no solution (verdict: none), as there is {}", .0.in_words(*.1))]
    Clash(Clash, Alphabet),
    #[error("the puzzle has more than one solution (verdict: multiple)")]
    Multiple,
    #[error("the time ran out before the puzzle was solved (verdict: undecided)")]
    Undecided,
    #[error("the grid is already full")]
    Full,
}

impl Puzzle {
    /// Solves `givens`, to be shown in `alphabet`.
    pub(crate) fn new(givens: Grid, alphabet: Alphabet, solver: Solver) -> Result<Self, Unplayable> {
        if let Some(clash) = givens.clash() {
            return Err(Unplayable::Clash(clash, alphabet));
        }
        let outcome = solver.solve(&givens, Goal::VERDICT.keeping(1));
        match outcome.verdict() {
            Verdict::None => Err(Unplayable::NoSolution),
            Verdict::Multiple => Err(Unplayable::Multiple),
            Verdict::Undecided => Err(Unplayable::Undecided),
            Verdict::Unique if givens.is_full() => Err(Unplayable::Full),
            Verdict::Unique => Ok(Self::proved(givens, outcome.solutions()[0].clone(), alphabet)),
        }
    }

    /// `solution` must be the only one.
    pub(super) fn proved(givens: Grid, solution: Grid, alphabet: Alphabet) -> Self {
        // The techniques explain themselves in 1 to 9.
        let alphabet = if givens.shape() == Shape::CLASSIC { Alphabet::Standard } else { alphabet };
        Self { givens, solution, alphabet }
    }

    pub(crate) fn givens(&self) -> &Grid {
        &self.givens
    }

    pub(crate) fn solution(&self) -> &Grid {
        &self.solution
    }

    pub(crate) fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    pub(crate) fn shape(&self) -> Shape {
        self.givens.shape()
    }

    pub(crate) fn is_given(&self, cell: Cell) -> bool {
        self.givens.get(cell) != 0
    }
}
