//! Deciding which puzzles are selected, by the cheapest tests first.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use super::Selection;
use crate::corpus::{Job, puzzles_of};
use crate::generate::minimize::{are_minimal, minimize};
use crate::grid::{Grid, Shape};
use crate::read::Batch;
use crate::solve::{Goal, Verdict};
use crate::variant::{OwnedSudoku, Sudoku};

/// Under a small limit, puzzles are judged this many at a time.
const SMALLEST_SHARE: usize = 64;

pub(in crate::corpus) struct Judge {
    selection: Selection,
    pub(in crate::corpus) needs_level: bool,
    /// No more than this many are still to be selected. It only falls.
    pub(super) wanted: AtomicUsize,
}

pub(crate) enum Ruling {
    /// With its verdict, if that was needed.
    Selected(Option<Verdict>),
    Minimized(Box<OwnedSudoku>),
    Rejected,
    /// Why there is no telling.
    Undecided(String),
}

impl Ruling {
    pub(super) fn selects(&self) -> bool {
        matches!(self, Self::Selected(_) | Self::Minimized(_))
    }
}

impl Judge {
    pub(in crate::corpus) fn new(selection: Selection) -> Self {
        let wanted = selection.limit.and_then(|limit| limit.try_into().ok()).unwrap_or(usize::MAX).into();
        Self { needs_level: !selection.level.is_any(), selection, wanted }
    }

    /// A ruling for each puzzle of `batch`, at least until as many are selected as are wanted.
    pub(super) fn rule_on(&self, job: &Job, batch: &Batch) -> Vec<Ruling> {
        let puzzles = puzzles_of(batch);
        let (mut rulings, mut selected) = (Vec::with_capacity(puzzles.len()), 0);
        for share in puzzles.chunks(self.wanted.load(Ordering::Relaxed).max(SMALLEST_SHARE)) {
            if selected >= self.wanted.load(Ordering::Relaxed) {
                break;
            }
            for ruling in self.rule(job, share) {
                selected += usize::from(ruling.selects());
                rulings.push(ruling);
            }
        }
        rulings
    }

    /// A ruling for each of `puzzles`, whatever the limit.
    pub(in crate::corpus) fn rule(&self, job: &Job, puzzles: &[Sudoku]) -> Vec<Ruling> {
        let mut rulings: Vec<Ruling> = puzzles.iter().map(|puzzle| self.by_sight(puzzle.givens())).collect();
        if !self.selection.verdicts.is_empty() || self.needs_unique() || self.selection.minimizes {
            revise(puzzles, &mut rulings, None, |puzzles| {
                let outcomes = job.solver.solve_each(&puzzles, Goal::VERDICT);
                outcomes.iter().map(|outcome| self.by_verdict(outcome.verdict())).collect()
            });
        }
        if self.selection.is_minimal {
            revise(puzzles, &mut rulings, Some(Verdict::Unique), |puzzles| {
                let ruling = |is_minimal| match is_minimal {
                    Some(true) => Ruling::Selected(Some(Verdict::Unique)),
                    Some(false) => Ruling::Rejected,
                    None => Ruling::Undecided("the test for needless givens timed out".into()),
                };
                are_minimal(puzzles, job.solver).into_iter().map(ruling).collect()
            });
        }
        if self.needs_level {
            revise(puzzles, &mut rulings, Some(Verdict::Unique), |puzzles| {
                puzzles.par_iter().with_max_len(1).map(|&puzzle| self.by_level(job, puzzle)).collect()
            });
        }
        if self.selection.minimizes {
            revise(puzzles, &mut rulings, Some(Verdict::Unique), |puzzles| {
                let ruling = |(minimal, puzzle): (Option<Grid>, &Sudoku)| match minimal {
                    Some(minimal) => Ruling::Minimized(puzzle.with_givens(minimal).into()),
                    None => Ruling::Undecided("minimizing timed out".into()),
                };
                minimize(puzzles.iter().copied(), job.solver).into_iter().zip(&puzzles).map(ruling).collect()
            });
        }
        rulings
    }

    fn needs_unique(&self) -> bool {
        self.needs_level || self.selection.is_minimal
    }

    /// Whether anything with this shape and so many givens could be selected.
    pub(in crate::corpus) fn may_select(&self, shape: Shape, clues: usize) -> bool {
        allows(&self.selection.sides, shape.side())
            && self.selection.clues.as_ref().is_none_or(|wanted| wanted.contains(&clues))
            && (self.selection.level.ratings.is_none() || shape == Shape::CLASSIC)
    }

    fn by_sight(&self, puzzle: &Grid) -> Ruling {
        if self.may_select(puzzle.shape(), puzzle.clues()) {
            Ruling::Selected(None)
        } else {
            Ruling::Rejected
        }
    }

    fn by_verdict(&self, verdict: Verdict) -> Ruling {
        let fits =
            allows(&self.selection.verdicts, verdict) && (!self.needs_unique() || verdict == Verdict::Unique);
        match verdict {
            Verdict::Undecided if !fits => Ruling::Undecided("solving timed out".into()),
            _ if fits => Ruling::Selected(Some(verdict)),
            _ => Ruling::Rejected,
        }
    }

    fn by_level(&self, job: &Job, puzzle: Sudoku) -> Ruling {
        let is_admitted = self.selection.level.admits(puzzle, job.solver.deadline());
        job.count_slow_puzzle();
        match is_admitted {
            Ok(true) => Ruling::Selected(Some(Verdict::Unique)),
            Ok(false) => Ruling::Rejected,
            Err(error) => Ruling::Undecided(error.to_string()),
        }
    }
}

fn allows<T: PartialEq>(list: &[T], item: T) -> bool {
    list.is_empty() || list.contains(&item)
}

/// Lets `rule` think again about the puzzles that are so far selected with `verdict`.
fn revise(
    puzzles: &[Sudoku],
    rulings: &mut [Ruling],
    verdict: Option<Verdict>,
    rule: impl FnOnce(Vec<Sudoku>) -> Vec<Ruling>,
) {
    let all = puzzles.iter().copied().zip(rulings);
    let (puzzles, rulings): (Vec<_>, Vec<_>) =
        all.filter(|(_, ruling)| matches!(ruling, Ruling::Selected(known) if *known == verdict)).unzip();
    rulings.into_iter().zip(rule(puzzles)).for_each(|(ruling, revised)| *ruling = revised);
}
