//! A puzzle that is fit to be played.

use std::sync::Arc;

use crate::grid::{Alphabet, Cell, Grid, Shape};
use crate::read::{Fault, Record};
use crate::solve::{Goal, Solver, Verdict};
use crate::variant::{OwnedSudoku, Referee, Statement, Sudoku};

/// Givens and rules that leave something to fill in, and their only solution.
#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    sudoku: OwnedSudoku,
    referee: Arc<Referee>,
    solution: Grid,
    alphabet: Alphabet,
}

/// Why there is no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unplayable {
    #[error(transparent)]
    Unread(#[from] Fault),
    #[error("the puzzle has no solution")]
    NoSolution,
    #[error("the puzzle has no solution, as its givens break a rule: {0}")]
    Broken(String),
    #[error("the puzzle has more than one solution")]
    Multiple,
    #[error("the time ran out before the puzzle was solved")]
    Undecided,
    #[error("the grid is already full")]
    Full,
    /// It may have rules that were not read.
    #[error("{0}; {1}")]
    Perhaps(Box<Self>, String),
}

impl Unplayable {
    /// What `check` says of the puzzle, where that is the trouble.
    pub(crate) fn verdict(&self) -> Option<Verdict> {
        match self {
            Self::NoSolution | Self::Broken(_) => Some(Verdict::None),
            Self::Multiple => Some(Verdict::Multiple),
            Self::Undecided => Some(Verdict::Undecided),
            Self::Perhaps(why, _) => why.verdict(),
            Self::Unread(_) | Self::Full => None,
        }
    }
}

impl Puzzle {
    /// Solves `sudoku`, to be shown in `alphabet`.
    pub(crate) fn new(sudoku: Sudoku, alphabet: Alphabet, solver: Solver) -> Result<Self, Unplayable> {
        if let Some(breach) = Referee::new(sudoku).breaches(sudoku.givens()).next() {
            return Err(Unplayable::Broken(breach.in_words(alphabet)));
        }
        let outcome = solver.solve_any(sudoku, Goal::VERDICT.keeping(1));
        match outcome.verdict() {
            Verdict::None => Err(Unplayable::NoSolution),
            Verdict::Multiple => Err(Unplayable::Multiple),
            Verdict::Undecided => Err(Unplayable::Undecided),
            Verdict::Unique if sudoku.givens().is_full() => Err(Unplayable::Full),
            Verdict::Unique => Ok(Self::proved(sudoku, outcome.solutions()[0].clone(), alphabet)),
        }
    }

    /// Solves what was read. It comes with a warning, if the game may lack some of its rules.
    pub(crate) fn read(record: &Record, solver: Solver) -> Result<(Self, Option<String>), Unplayable> {
        let sudoku = record.sudoku().map_err(Fault::clone)?;
        let puzzle = Self::new(sudoku, record.alphabet, solver);
        match (record.caveat().and_then(|caveat| caveat.remark(sudoku, puzzle.is_ok())), puzzle) {
            (Some(remark), Err(why)) => Err(Unplayable::Perhaps(why.into(), remark)),
            (remark, puzzle) => {
                let warning = "the puzzle came with drawings that are not shown, and may stand for rules that the game does not know";
                Ok((puzzle?, remark.map(|_| warning.into())))
            }
        }
    }

    /// `solution` must be the only one.
    pub(super) fn proved(sudoku: Sudoku, solution: Grid, alphabet: Alphabet) -> Self {
        // A 9x9 is played in the digits that everyone expects.
        let alphabet = if solution.shape() == Shape::CLASSIC { Alphabet::Standard } else { alphabet };
        Self { sudoku: sudoku.into_owned(), referee: Referee::new(sudoku).into(), solution, alphabet }
    }

    pub(crate) fn sudoku(&self) -> Sudoku<'_> {
        self.sudoku.as_ref()
    }

    pub(crate) fn givens(&self) -> &Grid {
        self.sudoku().givens()
    }

    pub(super) fn referee(&self) -> &Referee {
        &self.referee
    }

    /// The rules in words.
    pub(crate) fn statements(&self) -> Vec<Statement> {
        self.sudoku().statements(self.alphabet)
    }

    pub(crate) fn solution(&self) -> &Grid {
        &self.solution
    }

    pub(crate) fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    pub(crate) fn shape(&self) -> Shape {
        self.solution.shape()
    }

    pub(crate) fn is_given(&self, cell: Cell) -> bool {
        self.givens().get(cell) != 0
    }
}
