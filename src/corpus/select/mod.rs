//! Selecting puzzles by their size, clues, verdict and grade.

mod judge;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;
use std::sync::atomic::Ordering;

pub(super) use judge::Judge;
pub(crate) use judge::Ruling;

use super::{Entry, Error, Job, Pass, Runner, Source};
use crate::rate::{Difficulty, Rating, Scale, Technique, Wanted};
use crate::read::Batch;
use crate::solve::Verdict;
use crate::study::Origin;

/// What [`Runner::select`] wants of a puzzle: every condition that is set. An empty list sets none.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub(crate) sides: Vec<usize>,
    pub(crate) clues: Option<RangeInclusive<usize>>,
    pub(crate) verdicts: Vec<Verdict>,
    pub(crate) is_minimal: bool,
    pub(crate) level: Wanted,
    pub(crate) limit: Option<u64>,
    /// Whether a unique puzzle that is selected loses its needless givens.
    pub(crate) minimizes: bool,
}

impl Selection {
    /// Every puzzle.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only grids with one of these sides.
    #[must_use]
    pub fn with_sides(self, sides: impl IntoIterator<Item = usize>) -> Self {
        Self { sides: sides.into_iter().collect(), ..self }
    }

    /// Only puzzles with so many givens.
    #[must_use]
    pub fn with_clues(self, clues: RangeInclusive<usize>) -> Self {
        Self { clues: Some(clues), ..self }
    }

    /// Only puzzles with one of these verdicts.
    #[must_use]
    pub fn with_verdicts(self, verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        Self { verdicts: verdicts.into_iter().collect(), ..self }
    }

    /// Only unique puzzles that need all their givens.
    #[must_use]
    pub fn only_minimal(self) -> Self {
        Self { is_minimal: true, ..self }
    }

    /// Only unique 9x9 puzzles with such a rating.
    #[must_use]
    pub fn with_ratings(self, ratings: RangeInclusive<Rating>) -> Self {
        Self { level: Wanted { ratings: Some(ratings), ..self.level }, ..self }
    }

    /// Selects the unique puzzles of this difficulty, of any size or variant.
    #[must_use]
    pub fn with_difficulty(self, difficulty: Difficulty) -> Self {
        self.with_difficulties([difficulty])
    }

    /// Selects the unique puzzles of any of these difficulties.
    #[must_use]
    pub fn with_difficulties(self, difficulties: impl IntoIterator<Item = Difficulty>) -> Self {
        Self { level: Wanted { difficulties: difficulties.into_iter().collect(), ..self.level }, ..self }
    }

    /// Only unique 9x9 puzzles whose hardest step is by `technique`.
    #[must_use]
    pub fn with_technique(self, technique: Technique) -> Self {
        Self { level: Wanted { technique: Some(technique), ..self.level }, ..self }
    }

    /// Rates on `scale`.
    #[must_use]
    pub fn with_scale(self, scale: Scale) -> Self {
        Self { level: Wanted { scale, ..self.level }, ..self }
    }

    /// Stops once so many are selected, without judging much more than it must.
    #[must_use]
    pub fn with_limit(self, limit: u64) -> Self {
        Self { limit: Some(limit), ..self }
    }

    /// The rulings on each batch of `source`, up to the limit.
    pub(crate) fn pass(&self, job: &Job, mut source: Source) -> Pass<Judged> {
        if self.level.ratings.is_some() {
            source.options.classic_only = Some("rating");
        }
        let judge = Arc::new(Judge::new(self.clone()));
        let (worker, mut wanted) = (Arc::clone(&judge), self.limit.unwrap_or(u64::MAX));
        let pass = source.pass(job, move |job, batch| (worker.rule_on(job, &batch), batch));
        pass.then(move |(rulings, batch)| {
            let mut judged = Judged { records: batch.records.len(), batch, rulings };
            let is_within_limit = |(_, ruling): &(Origin, Option<&Ruling>)| {
                let was_wanted = wanted > 0;
                wanted -= u64::from(was_wanted && ruling.is_some_and(Ruling::selects));
                was_wanted
            };
            judged.records = judged.each().take_while(is_within_limit).count();
            judge.wanted.store(wanted.try_into().unwrap_or(usize::MAX), Ordering::Relaxed);
            if wanted == 0 { ControlFlow::Break(judged) } else { ControlFlow::Continue(judged) }
        })
    }
}

/// A batch, and the rulings on its puzzles.
pub(crate) struct Judged {
    pub(crate) batch: Batch,
    rulings: Vec<Ruling>,
    /// How many of the records come before the limit.
    records: usize,
}

impl Judged {
    /// Each record up to the limit, with a ruling if it could be read.
    pub(crate) fn each(&self) -> impl Iterator<Item = (Origin<'_>, Option<&Ruling>)> {
        let mut rulings = self.rulings.iter();
        let origins = Origin::of_each(&self.batch).take(self.records);
        origins.map(move |origin| (origin, origin.record.sudoku().ok().and_then(|_| rulings.next())))
    }

    fn into_selected(self) -> Vec<Result<Entry, Error>> {
        let mut rulings = self.rulings.into_iter();
        let mut unless_rejected = |entry: Entry| match rulings.next() {
            Some(Ruling::Selected(_) | Ruling::Minimized(_)) => Ok(Some(entry)),
            Some(Ruling::Undecided(cause)) => {
                Err(Error::Undecided { location: entry.location().clone(), cause })
            }
            Some(Ruling::Rejected) | None => Ok(None),
        };
        let entries = Entry::each_of(self.batch).take(self.records);
        entries.filter_map(|entry| entry.readable().and_then(&mut unless_rejected).transpose()).collect()
    }
}

impl Runner {
    /// The puzzles of `source` that `selection` wants, as by `gridmill filter`. The cheapest tests come
    /// first. A record that cannot be read or decided is an error, and the rest follow.
    ///
    /// ```
    /// use gridmill::corpus::{Runner, Selection, Source};
    /// use gridmill::Verdict;
    ///
    /// let source = Source::grids(["1...............".parse()?, "1.....2..3.....4".parse()?]);
    /// let proper = Selection::new().with_verdicts([Verdict::Unique]);
    /// let entries: Vec<_> = Runner::new().select(source, &proper).collect::<Result<_, _>>()?;
    /// assert_eq!((entries.len(), entries[0].location().index), (1, 2));
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn select(
        &self,
        source: Source,
        selection: &Selection,
    ) -> impl Iterator<Item = Result<Entry, Error>> + Send + use<> {
        self.until_cancelled(selection.pass(&self.start(), source.in_full()).map(Judged::into_selected))
    }
}
