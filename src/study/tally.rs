//! Counting rows by their verdict.

use std::ops::AddAssign;

use super::Row;
use crate::solve::Verdict;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) unique: u64,
    pub(crate) multiple: u64,
    pub(crate) none: u64,
    pub(crate) undecided: u64,
    /// Records that could not be read.
    pub(crate) errors: u64,
    /// Puzzles with a verdict for which something else ran out of time.
    pub(crate) unfinished: u64,
    /// Puzzles of any verdict that repeat another.
    pub(crate) repeats: u64,
}

impl Tally {
    #[inline]
    pub(crate) fn count(&mut self, row: &Row) {
        let Some((_, findings)) = row.puzzle else { return self.errors += 1 };
        self.unfinished += u64::from(findings.is_unfinished());
        self.repeats += u64::from(findings.original().is_some());
        *match findings.verdict() {
            Verdict::Unique => &mut self.unique,
            Verdict::Multiple => &mut self.multiple,
            Verdict::None => &mut self.none,
            Verdict::Undecided => &mut self.undecided,
        } += 1;
    }

    /// The rows that are puzzles, which is all but the errors.
    pub(crate) fn puzzles(&self) -> u64 {
        self.unique + self.multiple + self.none + self.undecided
    }

    /// Whether something could not be read or decided.
    pub(crate) fn has_trouble(&self) -> bool {
        self.undecided + self.errors + self.unfinished > 0
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.unique += other.unique;
        self.multiple += other.multiple;
        self.none += other.none;
        self.undecided += other.undecided;
        self.errors += other.errors;
        self.unfinished += other.unfinished;
        self.repeats += other.repeats;
    }
}
