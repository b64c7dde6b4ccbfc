//! Joins classified lines into records. This is the only part of reading text that has a memory.

use std::mem;
use std::sync::Arc;

use super::block::{Break, Row};
use super::fit::Block;
use super::line::Item;
use super::resolve::{Found, Resolver};
use super::row::Kind;
use super::{bounds, wrapped};
use crate::grid::{Grid, Shape};
use crate::read::record::append;
use crate::read::{Answer, Fault, Options, Record};

/// How many cells wait for a bound before some must be let go.
const WINDOW: usize = 1 << 18;

pub(in crate::read) struct Assembler {
    options: Arc<Options>,
    /// The rows since the last sure bound, and the sum of their sizes.
    rows: Vec<Row>,
    waiting: usize,
    /// What has come since the last row.
    since_row: Break,
    titles: Titles,
    /// The last grid, which the next may answer.
    held: Option<Found>,
    records_seen: usize,
    after_lines: bool,
    in_player_section: bool,
    /// Whether that section has rows. If not, its first one-line grid is the player's.
    player_rows_seen: bool,
    /// Whether blank rows have proved to be separators, so that none can stand in for a missing row.
    blanks_separate: bool,
    pub(in crate::read) pairs_assumed: u64,
}

/// The text since the last row or puzzle.
#[derive(Default)]
struct Titles {
    text: String,
    count: usize,
    /// A title is a better label than a comment.
    is_title: bool,
    /// Whether an empty line came after it.
    detached: bool,
}

impl Assembler {
    pub(in crate::read) fn new(options: Arc<Options>) -> Self {
        Self {
            options,
            rows: Vec::new(),
            waiting: 0,
            since_row: Break::NONE,
            titles: Titles::default(),
            held: None,
            records_seen: 0,
            after_lines: false,
            in_player_section: false,
            player_rows_seen: false,
            blanks_separate: false,
            pairs_assumed: 0,
        }
    }

    /// Takes the next item, and appends the records that are now certain.
    pub(in crate::read) fn push(&mut self, item: Item, out: &mut Vec<Record>) {
        match item {
            Item::Puzzles(mut records) if self.in_player_section && !self.player_rows_seen => {
                self.in_player_section = false;
                records.remove(0);
                if !records.is_empty() {
                    self.push_puzzles(records, out);
                }
            }
            Item::Puzzles(records) => self.push_puzzles(records, out),
            Item::Records(records) => append(out, records),
            Item::Row(_) if self.in_player_section => self.player_rows_seen = true,
            Item::Row(row) => self.push_row(row, out),
            Item::Break(kind) => {
                self.since_row = self.since_row.then(kind);
                self.titles.detached |= kind == Break::GAP;
            }
            Item::Comment(text) => {
                self.since_row = self.since_row.then(Break::COMMENT);
                self.titles.add(text, false);
            }
            Item::Title(text) => {
                self.flush(out);
                self.in_player_section = false;
                self.titles.add(text, true);
            }
            Item::PlayerSection => {
                self.flush(out);
                (self.in_player_section, self.player_rows_seen) = (true, false);
            }
        }
    }

    /// Appends whatever still waits, at the end of a file or a sheet.
    pub(in crate::read) fn finish(&mut self, out: &mut Vec<Record>) {
        self.flush(out);
        // Over one of several grids, a number that is no size counts or names them. Over the only one, it
        // may be a cell.
        if let Some(Found { record, header, .. }) = &mut self.held
            && let Ok(grid) = &record.puzzle
            && self.records_seen == 1
            && !matches!(header[..], [] | [1])
            && !wrapped::states_size(header, grid.shape().side())
        {
            record.puzzle =
                Err(Fault::Ambiguous("the number above the grid is not its size: put # before a title"));
        }
        self.release(out);
    }

    fn push_puzzles(&mut self, mut records: Vec<Record>, out: &mut Vec<Record>) {
        // Some collections start with their count.
        let is_count =
            |row: &Row| row.kind == Kind::Numbers && row.width() == 1 || row.is_number() && row.width() < 9;
        if self.records_seen == 0 && matches!(&self.rows[..], [row] if is_count(row)) {
            self.rows.clear();
        }
        self.after_lines = true;
        self.flush(out);
        self.release(out);
        let titles = mem::take(&mut self.titles);
        if titles.count == 1 && !titles.detached && !titles.text.is_empty() && records[0].label().is_empty() {
            records[0].extras_mut().label = titles.text;
        }
        self.records_seen += records.len();
        self.after_lines = true;
        append(out, records);
    }

    fn push_row(&mut self, mut row: Row, out: &mut Vec<Record>) {
        row.before = mem::take(&mut self.since_row);
        if row.kind == Kind::Blank {
            let repeats = self.rows.iter().rev().take_while(|row| row.kind == Kind::Blank).take(99).count();
            if repeats > Shape::MAX_SIDE {
                self.since_row = row.before;
                return;
            }
            self.since_row = Break::BLANK_ROW;
        } else if let Titles { text, count: 1.., .. } = mem::take(&mut self.titles) {
            row.label = text;
        }
        if row.before != Break::NONE || self.rows.len() == 17 {
            self.flush_early(&row, out);
        }
        self.waiting += row.width() + 8;
        self.rows.push(row);
        if self.waiting > WINDOW {
            self.make_room(out);
        }
    }

    /// Lets the rows go if they are plainly complete, which spares memory and the wait on a slow pipe.
    fn flush_early(&mut self, next: &Row, out: &mut Vec<Record>) {
        if !(Shape::MIN_SIDE..=3 * Shape::MAX_SIDE).contains(&self.rows.len()) {
            return;
        }
        let Some(first) = self.rows.iter().position(|row| row.kind == Kind::Row) else { return };
        let Some(last) = self.rows.iter().rposition(|row| row.kind == Kind::Row) else { return };
        let inner = self.rows[first..=last].iter().skip(1).map(|row| row.before);
        // Where empty lines are in use, a blank row is likelier a row than a separator.
        let may_bound = match next.kind {
            Kind::Blank => next.before.has(Break::GAP),
            _ => next.before.has(Break::SURE) || !inner.clone().any(|before| before.has(Break::GAP)),
        };
        let bounded = may_bound && next.before.stands_out_from(inner);
        if !bounded && self.rows.len() != 17 || self.rows[self.rows.len() - 1].kind == Kind::Numbers {
            return;
        }
        let block = Block::new(&self.rows);
        let one_grid = bounded && block.solid.len() == block.side && !block.solid[0].is_heading(block.side);
        if one_grid || block.solid.len() == 17 && bounds::are_small_puzzles(&block) && block.side < 18 {
            self.blanks_separate |= one_grid && !next.before.has(Break::SURE);
            self.flush(out);
        }
    }

    /// Lets most rows go, up to a place where a grid seems to end.
    fn make_room(&mut self, out: &mut Vec<Record>) {
        let block = Block::new(&self.rows);
        let by_separator = bounds::recurring(&block).and_then(|cuts| cuts.places.last().copied());
        let cut = by_separator.filter(|cut| cut * 2 > self.rows.len()).or_else(|| self.counted_cut(&block));
        let rest = self.rows.split_off(cut.unwrap_or(self.rows.len()));
        self.flush(out);
        self.waiting = rest.iter().map(|row| row.width() + 8).sum();
        self.rows = rest;
    }

    /// The end of the last whole grid by count. Rows that are out of step show by clashing, and get none.
    fn counted_cut(&self, block: &Block) -> Option<usize> {
        let cells: usize = self.rows.iter().map(|row| row.filled().count()).sum();
        let (unit, total) = if block.solid.is_empty() || block.side > 25 {
            (81, cells)
        } else {
            (block.side, block.solid.len())
        };
        let mut left = total - total % unit;
        let size = |row: &Row| match unit {
            81 => row.filled().count(),
            _ => usize::from(row.kind != Kind::Blank && !row.is_aside(block.width)),
        };
        let cut = 1 + self.rows.iter().position(|row| {
            left = left.saturating_sub(size(row));
            left == 0
        })?;
        let mut trial = Resolver { options: &self.options, among_lines: false, found: Vec::new() };
        trial.resolve(&self.rows[..cut]);
        let is_sound = |found: &&Found| found.record.puzzle.as_ref().is_ok_and(|grid| grid.clash().is_none());
        let in_step = trial.found.iter().rev().take(8).filter(is_sound).count() >= 4;
        // One row more or less, so that the count fails and the rows are reported.
        Some(if in_step { cut } else { cut - 1 }).filter(|&cut| cut > 0)
    }

    fn flush(&mut self, out: &mut Vec<Record>) {
        if self.rows.is_empty() {
            return;
        }
        let mut rows = self.rows.as_slice();
        if self.blanks_separate {
            let start = rows.iter().position(|row| row.kind != Kind::Blank).unwrap_or(rows.len());
            rows = &rows
                [start..rows.iter().rposition(|row| row.kind != Kind::Blank).map_or(start, |last| last + 1)];
        }
        let mut resolver =
            Resolver { options: &self.options, among_lines: self.after_lines, found: Vec::new() };
        resolver.resolve(rows);
        for found in resolver.found {
            self.emit(found, out);
        }
        self.rows.clear();
        self.waiting = 0;
    }

    fn emit(&mut self, found: Found, out: &mut Vec<Record>) {
        if let (Some(held), Ok(full), true) = (&mut self.held, &found.record.puzzle, found.is_block)
            && let Ok(puzzle) = &held.record.puzzle
            && let Some(answer) = full.with_shape(puzzle.shape()).filter(|full| answers(full, puzzle))
        {
            if self.options.want_answers {
                held.record.extras_mut().answer = Some(Answer::Grid(answer));
            }
            self.pairs_assumed += 1;
            return self.release(out);
        }
        self.release(out);
        self.records_seen += 1;
        self.after_lines = !found.is_block;
        if found.is_block { self.held = Some(found) } else { out.push(found.record) }
    }

    fn release(&mut self, out: &mut Vec<Record>) {
        out.extend(self.held.take().map(|found| found.record));
    }
}

/// Whether a grid that follows `puzzle` is taken for its answer.
fn answers(grid: &Grid, puzzle: &Grid) -> bool {
    grid.is_full()
        && !puzzle.is_full()
        && puzzle.clues() * 5 >= puzzle.digits().len()
        && puzzle.is_part_of(grid)
}

impl Titles {
    fn add(&mut self, text: String, is_title: bool) {
        if self.detached {
            *self = Self::default();
        }
        self.count += 1;
        if !text.is_empty() && (is_title || !self.is_title) {
            (self.text, self.is_title) = (text, is_title);
        }
    }
}
