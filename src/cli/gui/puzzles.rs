//! The puzzles that the server has solved, so that a move costs no search.

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::deadline::Deadline;
use crate::generate::Request;
use crate::grid::Alphabet;
use crate::halt::Halt;
use crate::play::{DealError, Puzzle, Unplayable, deal};
use crate::rate::{self, Difficulty};
use crate::solve::Solver;
use crate::variant::Sudoku;

/// The most that a request may spend on a solution, however long `--timeout` is.
const TIME_FOR_SOLUTION: Duration = Duration::from_secs(10);

/// The player waits this long at most for a new puzzle.
const TIME_FOR_DEALING: Duration = Duration::from_secs(60);

/// Past this, a puzzle is shown without its difficulty.
const TIME_FOR_RATING: Duration = Duration::from_secs(1);

const REMEMBERED: usize = 16;

/// A puzzle, with its difficulty if that was found in time.
#[derive(Clone)]
pub(super) struct Rated {
    pub(super) puzzle: Puzzle,
    pub(super) difficulty: Option<Difficulty>,
}

impl From<Puzzle> for Rated {
    fn from(puzzle: Puzzle) -> Self {
        let difficulty = rate::difficulty(puzzle.sudoku(), Deadline::after(Some(TIME_FOR_RATING))).ok();
        Self { puzzle, difficulty }
    }
}

pub(super) struct Puzzles {
    /// The one that the command line asked for.
    pub(super) chosen: Option<Rated>,
    /// The newest first.
    recent: Mutex<VecDeque<Rated>>,
    pub(super) solver: Solver,
}

impl Puzzles {
    pub(super) fn new(chosen: Option<Puzzle>, solver: Solver) -> Self {
        let time = solver
            .deadline()
            .remaining()
            .timeout
            .map_or(TIME_FOR_SOLUTION, |time| time.min(TIME_FOR_SOLUTION));
        Self { chosen: chosen.map(Rated::from), recent: Mutex::default(), solver: solver.with_timeout(time) }
    }

    /// Recalls the puzzle, or solves it.
    pub(super) fn get(&self, sudoku: Sudoku, alphabet: Alphabet) -> Result<Rated, Unplayable> {
        let is_it = |known: &&Rated| (known.puzzle.sudoku(), known.puzzle.alphabet()) == (sudoku, alphabet);
        let known = self.with_recent(|recent| self.chosen.iter().chain(&*recent).find(is_it).cloned());
        known.map_or_else(|| Ok(self.remember(Puzzle::new(sudoku, alphabet, self.solver)?)), Ok)
    }

    /// Makes a puzzle, unless `halt` is raised. It must be called within the server's runtime, which keeps the time.
    pub(super) fn deal(&self, request: Request, seed: u64, halt: Halt) -> Result<Puzzle, DealError> {
        tokio::spawn(async move {
            tokio::time::sleep(TIME_FOR_DEALING).await;
            halt.raise();
        });
        deal(request, seed, self.solver, halt)
    }

    pub(super) fn remember(&self, puzzle: Puzzle) -> Rated {
        let rated = Rated::from(puzzle);
        self.with_recent(|recent| {
            recent.push_front(rated.clone());
            recent.truncate(REMEMBERED);
        });
        rated
    }

    fn with_recent<T>(&self, work: impl FnOnce(&mut VecDeque<Rated>) -> T) -> T {
        work(&mut self.recent.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
