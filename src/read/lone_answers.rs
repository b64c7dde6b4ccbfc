//! An answer with no puzzle is an error in a file of puzzles, and a grid to check in a file of such answers.

use super::record::append;
use super::{Fault, Record};

/// What one file has held so far.
#[derive(Default)]
pub(super) struct LoneAnswers {
    /// The first records of the file, while they are all such answers.
    held: Vec<Record>,
    has_begun: bool,
    has_puzzles: bool,
}

impl LoneAnswers {
    /// The records that can go on, given that these come next.
    pub(super) fn judge(&mut self, mut records: Vec<Record>, is_last: bool) -> Vec<Record> {
        /// So many of them open a file of answers.
        const SEVERAL: usize = 16;
        let is_lone = |record: &Record| record.extras.as_ref().is_some_and(|extras| extras.is_lone_answer);
        let is_open = |record: &Record| record.sudoku().is_ok_and(|puzzle| !puzzle.givens().is_full());
        if !self.has_begun {
            append(&mut self.held, records);
            let first = self.held.iter().take(SEVERAL).find(|record| !is_lone(record));
            if first.is_none() && self.held.len() < SEVERAL && !is_last {
                return Vec::new();
            }
            (self.has_begun, self.has_puzzles) = (true, first.is_some_and(is_open));
            records = std::mem::take(&mut self.held);
        }
        for record in &mut records {
            self.has_puzzles = self.has_puzzles || is_open(record);
            if self.has_puzzles && is_lone(record) {
                record.fail(Fault::LONE_ANSWER);
            }
        }
        records
    }
}
