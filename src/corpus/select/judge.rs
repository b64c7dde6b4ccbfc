//! Deciding which puzzles `filter` selects, by the cheapest tests first.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;

use crate::cli::console;
use crate::generate::minimize::minimize;
use crate::grid::{Grid, Shape};
use crate::rate::{self, Rating, Scale, Technique};
use crate::read::Batch;
use crate::solve::{Goal, Solver, Verdict};

/// Under a small limit, puzzles are judged this many at a time.
const SMALLEST_SHARE: usize = 64;

/// What a puzzle must be. An empty list allows anything.
pub(super) struct Judge {
    pub(super) solver: Solver,
    pub(super) sizes: Vec<usize>,
    pub(super) clues: RangeInclusive<usize>,
    pub(super) verdicts: Vec<Verdict>,
    /// `None` if nothing needs rating.
    pub(super) ratings: Option<RangeInclusive<Rating>>,
    pub(super) technique: Option<Technique>,
    pub(super) scale: Scale,
    pub(super) minimizes: bool,
    /// No more than this many are still to be selected. It only falls.
    pub(super) wanted: AtomicUsize,
}

pub(super) enum Ruling {
    /// With its verdict, if that was needed.
    Selected(Option<Verdict>),
    Minimized(Box<Grid>),
    Rejected,
    /// Why there is no telling.
    Undecided(String),
}

impl Judge {
    /// A ruling for each puzzle of `batch`, at least until as many are selected as are wanted.
    pub(super) fn rule_on(&self, batch: &Batch) -> Vec<Ruling> {
        let puzzles: Vec<&Grid> =
            batch.records.iter().filter_map(|record| record.puzzle.as_ref().ok()).collect();
        let (mut rulings, mut selected) = (Vec::with_capacity(puzzles.len()), 0);
        for share in puzzles.chunks(self.wanted.load(Ordering::Relaxed).max(SMALLEST_SHARE)) {
            if selected >= self.wanted.load(Ordering::Relaxed) {
                break;
            }
            for ruling in self.rule(share) {
                selected += usize::from(matches!(ruling, Ruling::Selected(_) | Ruling::Minimized(_)));
                rulings.push(ruling);
            }
        }
        rulings
    }

    fn rule(&self, puzzles: &[&Grid]) -> Vec<Ruling> {
        let mut rulings: Vec<Ruling> = puzzles.iter().map(|puzzle| self.by_sight(puzzle)).collect();
        if !self.verdicts.is_empty() || self.ratings.is_some() || self.minimizes {
            revise(puzzles, &mut rulings, None, |puzzles| {
                let outcomes = self.solver.solve_all(puzzles, Goal::VERDICT);
                outcomes.iter().map(|outcome| self.by_verdict(outcome.verdict())).collect()
            });
        }
        if let Some(ratings) = &self.ratings {
            revise(puzzles, &mut rulings, Some(Verdict::Unique), |puzzles| {
                puzzles.par_iter().with_max_len(1).map(|puzzle| self.by_grade(puzzle, ratings)).collect()
            });
        }
        if self.minimizes {
            revise(puzzles, &mut rulings, Some(Verdict::Unique), |puzzles| {
                let ruling = |minimal: Option<Grid>| match minimal {
                    Some(minimal) => Ruling::Minimized(minimal.into()),
                    None => Ruling::Undecided("minimizing timed out".into()),
                };
                minimize(&Vec::from_iter(puzzles.into_iter().cloned()), self.solver)
                    .into_iter()
                    .map(ruling)
                    .collect()
            });
        }
        rulings
    }

    fn by_sight(&self, puzzle: &Grid) -> Ruling {
        let fits = allows(&self.sizes, puzzle.shape().side())
            && self.clues.contains(&puzzle.clues())
            && (self.ratings.is_none() || puzzle.shape() == Shape::CLASSIC);
        if fits { Ruling::Selected(None) } else { Ruling::Rejected }
    }

    fn by_verdict(&self, verdict: Verdict) -> Ruling {
        let fits = allows(&self.verdicts, verdict) && (self.ratings.is_none() || verdict == Verdict::Unique);
        match verdict {
            Verdict::Undecided if !fits => Ruling::Undecided("solving timed out".into()),
            _ if fits => Ruling::Selected(Some(verdict)),
            _ => Ruling::Rejected,
        }
    }

    fn by_grade(&self, puzzle: &Grid, ratings: &RangeInclusive<Rating>) -> Ruling {
        let ceiling = self.technique.map_or(Rating::MAX, |technique| *technique.ratings().end());
        let grade =
            rate::rate_unique(puzzle, self.scale, ceiling.min(*ratings.end()), self.solver.deadline());
        console::count_slow_puzzle();
        match grade {
            Ok(Some(grade))
                if ratings.contains(&grade.rating)
                    && (self.technique.is_none() || grade.technique == self.technique) =>
            {
                Ruling::Selected(Some(Verdict::Unique))
            }
            Ok(_) => Ruling::Rejected,
            Err(error) => Ruling::Undecided(error.to_string()),
        }
    }
}

fn allows<T: PartialEq>(list: &[T], item: T) -> bool {
    list.is_empty() || list.contains(&item)
}

/// Lets `rule` think again about the puzzles that are so far selected with `verdict`.
fn revise(
    puzzles: &[&Grid],
    rulings: &mut [Ruling],
    verdict: Option<Verdict>,
    rule: impl FnOnce(Vec<&Grid>) -> Vec<Ruling>,
) {
    let all = puzzles.iter().copied().zip(rulings);
    let (puzzles, rulings): (Vec<_>, Vec<_>) =
        all.filter(|(_, ruling)| matches!(ruling, Ruling::Selected(known) if *known == verdict)).unzip();
    rulings.into_iter().zip(rule(puzzles)).for_each(|(ruling, revised)| *ruling = revised);
}
