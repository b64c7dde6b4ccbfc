//! The records of a table's rows.

use super::Columns;
use super::clues::Clues;
use crate::read::fields::{self, Names, Reader, Usual, Value};
use crate::read::{Fault, Options, Record, text};

pub(in crate::read) struct Rows<'t> {
    table: &'t Columns,
    options: &'t Options,
    names: Names,
    clues: Option<Clues<'t>>,
    pub(in crate::read) records: Vec<Record>,
}

pub(in crate::read) struct Row<F> {
    /// Gives each field by its place, and null past the last.
    pub(in crate::read) field: F,
    /// How many fields it has.
    pub(in crate::read) width: usize,
    pub(in crate::read) line: u64,
    /// Whether it may be a comment, a rule or a footer, as a line that someone typed may.
    pub(in crate::read) is_typed: bool,
}

impl<'t> Rows<'t> {
    pub(in crate::read) fn new(table: &'t Columns, options: &'t Options) -> Self {
        let clues = table.clues.as_ref().map(|columns| Clues::new(columns, options));
        Self { table, options, names: Names::default(), clues, records: Vec::new() }
    }

    #[inline]
    pub(in crate::read) fn push<'a>(&mut self, row: &Row<impl Fn(usize) -> Value<'a>>) {
        match self.usual(row) {
            Some(record) => self.records.push(record),
            None => self.push_any(row),
        }
    }

    pub(in crate::read) fn finish(mut self) -> Vec<Record> {
        self.records.extend(self.clues.and_then(|mut clues| clues.finish()));
        self.records
    }

    #[inline]
    fn usual<'a>(&self, row: &Row<impl Fn(usize) -> Value<'a>>) -> Option<Record> {
        let is_whole = self.table.puzzle.is_some() && row.width == self.table.width();
        let mut usual = Usual::new(self.options).filter(|_| is_whole)?;
        let mut columns = self.table.columns.iter().filter(|column| column.is_read);
        columns
            .all(|column| usual.add(column.name, &column.value(&row.field)))
            .then(|| usual.record(row.line))?
    }

    fn push_any<'a>(&mut self, row: &Row<impl Fn(usize) -> Value<'a>>) {
        if let Some(clues) = &mut self.clues {
            return self.records.extend(clues.push(&row.field, row.line));
        }
        let (table, start) = (self.table, self.records.len());
        let (mut line_of, mut emit) = (|_: &str| row.line, |record| self.records.push(record));
        Reader::new(self.options, &mut self.names, &mut line_of, &mut emit)
            .row(&table.members(&row.field), &table.heading);

        let puzzle = table.puzzle.map(|at| &table.columns[at]);
        let value = puzzle.map(|column| column.value(&row.field));
        let used = (0..row.width).rposition(|at| !(row.field)(at).is_missing()).map_or(0, |last| last + 1);
        let fits = row.width >= table.width() && used <= table.width();
        let is_whole = puzzle.is_none_or(|column| column.span.len() == 1);
        let is_comment = row.is_typed && starts_a_comment(&(row.field)(0));
        // With a field too few or too many, the solution may be in the puzzle's place, or each cell in the next.
        // An id such as `#12` does not make its row a comment.
        let fault = match self.records[start].sudoku() {
            Ok(_) if value.as_ref().is_some_and(fields::is_rounded_puzzle) => {
                Fault::DigitsDropped(format!("{}000...", &value.unwrap_or(Value::Null).text()[..15]))
            }
            Ok(it) if used > 0 && (fits || is_whole && !it.givens().is_full() && !is_comment) => return,
            Err(Fault::Rules(_)) if fits && !is_comment => return,
            _ if row.is_typed && self.is_aside(row) => return self.records.truncate(start),
            Err(fault) if fits || *fault != Fault::NoPuzzle && is_whole => return,
            Ok(_) if fits => Fault::NoPuzzle,
            _ => Fault::FieldCount { found: row.width, expected: table.width() },
        };
        self.records.truncate(start + 1);
        self.records[start].fail(fault);
    }

    /// Whether a line is empty, a comment, a rule, the header again, or a footer.
    fn is_aside<'a>(&self, row: &Row<impl Fn(usize) -> Value<'a>>) -> bool {
        let table = self.table;
        let (first, column) = ((row.field)(0), table.puzzle.unwrap_or(0));
        let (start, title) = (table.columns[column].span.start, table.heading.names[column].as_str());
        let text = first.text();
        let is_rule =
            |at| (row.field)(at).text().chars().all(|it| it.is_whitespace() || "-=_*+|:`".contains(it));
        let is_lost = ["nan", "na", "n/a", "<na>", "null", "none"].contains(&&*text.trim().to_lowercase());
        let is_words = text.trim().contains(char::is_whitespace)
            || table.width() == 1 && !text.contains(char::is_numeric) && !is_lost && !text.starts_with('#');
        let is_prose = || {
            is_words
                && text.contains(char::is_alphabetic)
                && text::seems_a_puzzle(&text, self.options).is_none()
        };
        let is_id = row.width >= table.width() && start > 0 && text.as_bytes().get(1) != Some(&b' ');
        (row.field)(start).text().trim() == title
            || (0..row.width).all(is_rule)
            || starts_a_comment(&first) && !is_id
            || row.width == 1 && is_prose()
    }
}

/// `#N/A` and `#REF!` are what a spreadsheet left of a value.
fn starts_a_comment(first: &Value) -> bool {
    let text = first.as_str().unwrap_or_default().trim();
    let is_error = text == "#N/A" || text.len() < 10 && text.ends_with(['!', '?']);
    text.starts_with(['#', '%']) && !is_error || text.starts_with("//")
}
