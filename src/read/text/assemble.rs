//! Joins classified lines into records. This is the only part of reading text that has a memory.

use std::mem;
use std::sync::Arc;

use super::block::{Break, Row};
use super::fit::Block;
use super::line::Item;
use super::pairing::Pairing;
use super::resolve::{self, Found};
use super::row::Kind;
use super::{bounds, wrapped};
use crate::grid::Shape;
use crate::read::notation::spaces::Nine;
use crate::read::record::append;
use crate::read::{Fault, Options, Record};

/// How many cells wait for a bound before some must be let go.
const WINDOW: usize = 1 << 18;

#[derive(Default)]
pub(in crate::read) struct Assembler {
    options: Arc<Options>,
    /// The rows since the last sure bound, and the sum of their sizes.
    rows: Vec<Row>,
    waiting: usize,
    /// What has come since the last row.
    since_row: Break,
    titles: Titles,
    pairing: Pairing,
    after_lines: bool,
    /// What is wrong with the first grid, should it be the only one.
    if_alone: Option<Fault>,
    has_unread: bool,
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
        Self { pairing: Pairing::new(options.want_answers), options, ..Self::default() }
    }

    /// Takes the next item, and appends the records that are now certain.
    pub(in crate::read) fn push(&mut self, item: Item, out: &mut Vec<Record>) {
        if matches!(item, Item::Said(_) | Item::Unread(..) | Item::Map(_)) {
            self.flush(out);
        }
        match item {
            Item::Puzzles(records) => self.push_puzzles(records, out),
            Item::Records(records) => append(out, records),
            Item::Row(row) => self.push_row(row, out),
            Item::Break(kind) => {
                self.since_row = self.since_row.then(kind);
                self.titles.detached |= kind == Break::GAP;
            }
            Item::Comment(text) => {
                self.since_row = self.since_row.then(Break::COMMENT);
                self.titles.add(text, false);
            }
            Item::Title(text) => self.titles.add(text, true),
            Item::Said(statement) => self.pairing.note(statement, out),
            Item::Unread(..) if mem::replace(&mut self.has_unread, true) => {}
            Item::Unread(line, fault) => self.pairing.push(Record::fault(line, fault), false, out),
            Item::Map(labels) => self.pairing.take_map(&labels, out),
        }
        self.pairs_assumed += mem::take(&mut self.pairing.answers);
    }

    /// Appends whatever still waits, at the end of a file or a sheet.
    pub(in crate::read) fn finish(&mut self, out: &mut Vec<Record>) {
        self.flush(out);
        self.pairing.condemn(self.if_alone.take().filter(|_| self.pairing.puzzles == 1), out);
        self.pairing.finish(out);
        self.pairs_assumed += mem::take(&mut self.pairing.answers);
    }

    fn push_puzzles(&mut self, mut records: Vec<Record>, out: &mut Vec<Record>) {
        // Some collections start with their count.
        let is_count =
            |row: &Row| row.kind == Kind::Numbers && row.width() == 1 || row.is_number() && row.width() < 9;
        if self.pairing.puzzles == 0 && matches!(&self.rows[..], [row] if is_count(row)) {
            self.rows.clear();
        }
        self.after_lines = true;
        self.flush(out);
        let titles = mem::take(&mut self.titles);
        if titles.count == 1 && !titles.detached && !titles.text.is_empty() && records[0].label().is_empty() {
            records[0].extras_mut().label = titles.text;
        }
        self.after_lines = true;
        self.pairing.push_lines(records, out);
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
        if let Some(rows) = self.rows.last_chunk_mut()
            && let Some(cells) = Nine::as_rows(rows.each_ref().map(|row| row.nine))
        {
            for (row, cells) in rows.iter_mut().zip(cells).filter(|(row, _)| row.kind != Kind::Blank) {
                (row.tokens, row.kind, row.packed) = (cells, Kind::Row, false);
            }
        }
        if self.waiting > WINDOW {
            self.make_room(out);
        }
    }

    /// Lets the rows go if they are plainly complete, which spares memory and the wait on a slow pipe.
    fn flush_early(&mut self, next: &Row, out: &mut Vec<Record>) {
        if !(Shape::MIN_SIDE..=3 * Shape::MAX_SIDE).contains(&self.rows.len()) {
            return;
        }
        let inner = self.rows.iter().skip_while(|row| row.kind != Kind::Row).skip(1).map(|row| row.before);
        // With one break inside, these may be halves of two grids, unless the bound is like the one before them.
        let may_be_halves = inner.clone().filter(|&before| before != Break::NONE).count() == 1;
        let bounded =
            next.before.stands_out_from(inner) && (!may_be_halves || self.rows[0].before.has(next.before));
        if !bounded && self.rows.len() != 17 || self.rows[self.rows.len() - 1].kind == Kind::Numbers {
            return;
        }
        let block = Block::new(&self.rows);
        let one_grid = bounded
            && (next.before.has(Break::GAP) || next.kind != Kind::Blank)
            && block.blank_rows().next().is_none()
            && block.solid.len() == block.side
            && !block.solid[0].is_heading(block.side);
        if one_grid || block.solid.len() == 17 && bounds::are_small_puzzles(&block) && block.side < 18 {
            self.flush(out);
        }
    }

    /// Lets most rows go. The last eighth stays, as only later rows can show that a grid is out of step.
    fn make_room(&mut self, out: &mut Vec<Record>) {
        let mut found = resolve::grids(&self.rows, &self.options, self.after_lines, true);
        let late = self.rows[self.rows.len() * 7 / 8].line;
        let kept = found.split_off(found.partition_point(|found| found.first_line <= late));
        self.rows.retain(|row| kept.first().is_some_and(|kept| row.line >= kept.first_line));
        self.waiting = self.rows.iter().map(|row| row.width() + 8).sum();
        self.emit(found, out);
    }

    fn flush(&mut self, out: &mut Vec<Record>) {
        if !self.rows.is_empty() {
            self.emit(resolve::grids(&self.rows, &self.options, self.after_lines, false), out);
            self.rows.clear();
            self.waiting = 0;
        }
    }

    fn emit(&mut self, found: Vec<Found>, out: &mut Vec<Record>) {
        for Found { record, is_block, header, .. } in found {
            // Over one of several grids, a number that is no size names it. Over the only one, it may be a cell.
            if let (Ok(grid), 0) = (&record.puzzle, self.pairing.puzzles)
                && !matches!(header[..], [] | [1])
                && !wrapped::states_size(&header, grid.shape().side())
            {
                self.if_alone =
                    Some(Fault::Ambiguous("the number above the grid is not its size: put # before a title"));
            }
            self.after_lines = !is_block;
            self.pairing.push(record, is_block, out);
        }
    }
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
