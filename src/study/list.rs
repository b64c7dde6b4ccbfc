//! Listing any number of a puzzle's solutions in bounded memory.
//!
//! A short list is held. A long one is searched twice, a page at a time: first for what must be known
//! before it is shown, and again as it is written.

use std::iter;

use rayon::prelude::*;

use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::solve::{Goal, Solver};
use crate::variant::{OwnedSudoku, Sudoku};

/// The most solutions that are held for each puzzle of a batch.
const HELD: usize = 1024;
/// The most solutions of a long list that are in memory at once.
const PAGE: usize = 1 << 16;

/// The first solutions of a puzzle.
#[derive(Clone, Debug)]
pub(crate) struct List {
    pub(crate) length: usize,
    /// Whether the puzzle has no others.
    pub(crate) is_whole: bool,
    /// For each cell in row order, whether the listed solutions differ there.
    pub(crate) varying: Vec<bool>,
    pub(crate) solutions: Solutions,
}

#[derive(Clone, Debug)]
pub(crate) enum Solutions {
    Held(Vec<Grid>),
    Long(LongList),
}

/// The way to find the solutions of a list again.
#[derive(Clone, Debug)]
pub(crate) struct LongList {
    puzzle: OwnedSudoku,
    most: usize,
    solver: Solver,
}

impl List {
    /// `solutions`, which need not be all that there are.
    pub(crate) fn of(solutions: Vec<Grid>) -> Self {
        let mut varying = Vec::new();
        if let Some(first) = solutions.first() {
            varying.resize(first.digits().len(), false);
            mark_differences(first, &solutions, &mut varying);
        }
        Self { length: solutions.len(), is_whole: false, varying, solutions: Solutions::Held(solutions) }
    }

    /// Up to `most` solutions of each puzzle, or `None` where the time runs out.
    pub(super) fn of_each(puzzles: &[Sudoku], most: usize, solver: Solver) -> Vec<Option<Self>> {
        let held = most.min(HELD);
        // One more than is listed tells whether the list is whole.
        let outcomes = solver.solve_each(puzzles, Goal::VERDICT.keeping(held + 1));
        let each = puzzles.par_iter().zip(outcomes).map(|(&puzzle, outcome)| {
            let found = outcome.count().map(|_| outcome.solutions())?;
            let is_whole = found.len() <= held;
            if is_whole || held == most {
                Some(Self { is_whole, ..Self::of(found.iter().take(held).cloned().collect()) })
            } else {
                LongList { puzzle: puzzle.into_owned(), most, solver }.survey()
            }
        });
        each.collect()
    }
}

impl LongList {
    /// The solutions. The survey has shown that the search ends, so it is not timed, and may wait for
    /// a slow reader.
    pub(crate) fn pages(&self) -> impl Iterator<Item = Vec<Grid>> {
        let mut left = self.most;
        self.search(Deadline::NEVER).flatten().map(move |mut page| {
            page.truncate(left);
            left -= page.len();
            page
        })
    }

    fn survey(self) -> Option<List> {
        let (mut first, mut found) = (None, 0);
        let mut varying = vec![false; self.puzzle.as_ref().givens().digits().len()];
        for page in self.search(self.solver.deadline()) {
            let page = page?;
            let listed = &page[..page.len().min(self.most - found)];
            mark_differences(first.get_or_insert_with(|| page[0].clone()), listed, &mut varying);
            found += page.len();
        }
        let (length, is_whole) = (found.min(self.most), found <= self.most);
        Some(List { length, is_whole, varying, solutions: Solutions::Long(self) })
    }

    /// One solution more than is listed, if there is one, in pages that are not empty. `None` stands for
    /// a timeout. A grid with too many solutions for a page is split at its first blank, which keeps
    /// them in row order.
    fn search(&self, deadline: Deadline) -> impl Iterator<Item = Option<Vec<Grid>>> {
        let puzzle = self.puzzle.as_ref();
        let (mut pending, mut left) = (vec![puzzle.givens().clone()], self.most.saturating_add(1));
        let solve = move |grid: &Grid, goal| {
            let outcome =
                self.solver.until(deadline).solve_any(puzzle.with_givens(grid.clone()).as_ref(), goal);
            // A quick question may never look at the clock.
            outcome.count().filter(|_| !deadline.has_passed()).map(|count| (count, outcome))
        };
        iter::from_fn(move || {
            while let Some(grid) = pending.pop().filter(|_| left > 0) {
                if left > PAGE {
                    match solve(&grid, Goal::VERDICT.counting_to(PAGE as u64 + 1)) {
                        None => return Some(None),
                        Some((count, _)) if count > PAGE as u64 => {
                            pending.extend(branches(&grid).rev());
                            continue;
                        }
                        Some(_) => {}
                    }
                }
                match solve(&grid, Goal::VERDICT.keeping(left.min(PAGE))) {
                    None => return Some(None),
                    Some((0, _)) => {}
                    Some((_, outcome)) => {
                        left -= outcome.solutions().len();
                        return Some(Some(outcome.solutions().to_vec()));
                    }
                }
            }
            None
        })
    }
}

/// `grid` with each digit that its first blank allows, smallest first.
fn branches(grid: &Grid) -> impl DoubleEndedIterator<Item = Grid> {
    let blank = grid.shape().cells().find(|&cell| grid.get(cell) == 0).expect("it has several solutions");
    (1..=grid.shape().side() as u8).filter(move |&digit| grid.is_valid_move(blank, digit)).map(move |digit| {
        let mut branch = grid.clone();
        branch.set(blank, digit);
        branch
    })
}

fn mark_differences(first: &Grid, others: &[Grid], varying: &mut [bool]) {
    for other in others {
        let cells = varying.iter_mut().zip(first.digits().iter().zip(other.digits()));
        cells.for_each(|(varies, (one, other))| *varies |= one != other);
    }
}
