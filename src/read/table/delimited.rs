//! Tables as text, with commas, semicolons, tabs or bars between their fields.

use std::borrow::Cow;

use super::header::speak_of_columns;
use super::split::{Splitter, record_length};
use super::{Columns, Header, Row, Rows};
use crate::read::chunk::most_usual_lines;
use crate::read::fields::Value;
use crate::read::layout::Head;
use crate::read::text::{self, Item};
use crate::read::{Options, Record, decode, needs_guard};

pub(in crate::read) struct Table {
    pub(in crate::read) delimiter: u8,
    /// Where the rows start in the text.
    pub(in crate::read) start: usize,
    pub(in crate::read) columns: Columns,
}

impl Table {
    /// Whether a puzzle takes many rows, so that the text cannot be cut between any two.
    pub(in crate::read) fn must_be_whole(&self) -> bool {
        self.columns.clues.is_some()
    }

    /// The records of a whole text.
    pub(in crate::read) fn read_whole(&self, text: &[u8], options: &Options) -> Vec<Record> {
        let (header, rows) = text.split_at(self.start);
        self.read(rows, 1 + memchr::memchr_iter(b'\n', header).count() as u64, options)
    }

    /// The records of some whole rows, the first of which is on `line`.
    pub(in crate::read) fn read(&self, mut text: &[u8], mut line: u64, options: &Options) -> Vec<Record> {
        let has_quotes = memchr::memchr(b'"', text).is_some();
        let mut splitter = Splitter::new(self.delimiter);
        let mut rows = Rows::new(&self.columns, options);
        rows.records.reserve(most_usual_lines(text));
        let mut fields = Vec::new();
        while !text.is_empty() {
            let length = if has_quotes {
                record_length(text, self.delimiter, true)
            } else {
                memchr::memchr(b'\n', text).map(|at| at + 1)
            };
            let row;
            (row, text) = text.split_at(length.unwrap_or(text.len()));
            if !row.trim_ascii_end().is_empty() {
                splitter.split(row, has_quotes, &mut fields);
                if fields.len() > self.columns.width() {
                    splitter.rejoin(row, &mut fields);
                }
                let field = |at: usize| fields.get(at).map_or(Value::Null, |field| value_of(field));
                // This is how a program writes a missing value in the only column.
                let is_typed = row.trim_ascii_end() != b"\"\"";
                rows.push(&Row { field, width: fields.len(), line, is_typed });
            }
            line += if has_quotes { memchr::memchr_iter(b'\n', row).count() as u64 } else { 1 };
        }
        rows.finish()
    }
}

/// A field, without the apostrophe that keeps a spreadsheet from taking it for a formula.
#[inline]
fn value_of(field: &[u8]) -> Value<'_> {
    match field {
        [] => Value::Null,
        [b'\'', rest @ ..] if needs_guard(&decode::text(rest)) => Value::Text(decode::text(rest)),
        _ => Value::Text(decode::text(field)),
    }
}

/// A line that may be the header.
struct Candidate {
    header: Header,
    delimiter: u8,
    /// Where the line ends in the text.
    end: usize,
}

impl Candidate {
    fn table(&self, columns: Columns) -> Table {
        Table { delimiter: self.delimiter, start: self.end, columns }
    }
}

/// The table that the text is, if it is one. The outer `None` asks for more lines.
pub(in crate::read) fn detect(head: Head, options: &Options) -> Option<Option<Table>> {
    /// Titles may look like headers too.
    const MAX_HEADERS: usize = 8;
    let mut candidates: Vec<Candidate> = Vec::new();
    let (mut start, mut rows) = (0, 0);
    for line in head.text.split_inclusive(|&byte| byte == b'\n').take(200) {
        let rest = &head.text[start..];
        let row =
            |delimiter| Some(values_of(&rest[..record_length(rest, delimiter, head.is_final)?], delimiter));
        start += line.len();
        if line.trim_ascii().is_empty()
            || line.starts_with(b"#") && candidates.is_empty() && !line.starts_with(b"#,")
        {
            continue;
        }
        let item = text::classify(line, 1, &Options::default()).into_iter().next();
        // Above a row of a grid, a lone `Puzzle` is a title.
        let is_row = matches!(item, Some(Item::Row(_))) && !line.starts_with(b"\"");
        for candidate in candidates.iter().filter(|it| it.header.width() > 1 || !is_row) {
            if let Some(columns) = candidate.header.over(&row(candidate.delimiter)?, options) {
                return Some(Some(candidate.table(columns)));
            }
        }
        let delimiter = delimiter_of(line).unwrap_or(b',');
        let names = values_of(line, delimiter).iter().map(|name| name.text().into()).collect();
        let candidate = Header::of(names, options).map(|header| Candidate { header, delimiter, end: start });
        if let Some(report) = candidate.as_ref().filter(|it| it.header.is_report()) {
            return Some(Some(report.table(report.header.alone(options))));
        }
        if candidate.is_none()
            && rows == 0
            && may_open_a_table(line, item.as_ref(), options)
            && let Some(columns) = Header::missing(&row(delimiter)?, options)
        {
            return Some(Some(Table { delimiter, start: start - line.len(), columns }));
        }
        match item {
            Some(Item::Puzzles(_)) if candidate.is_none() => return Some(None),
            Some(Item::Row(_)) if rows == 3 => return Some(None),
            Some(Item::Row(_)) => rows += 1,
            _ => {}
        }
        if let Some(candidate) = candidate {
            // The last line with a known name is likeliest, then the last of all.
            let is_known = |it: &&Candidate| it.header.named_puzzle(options).is_some();
            let place =
                if is_known(&&candidate) { 0 } else { candidates.iter().take_while(is_known).count() };
            candidates.insert(place, candidate);
            candidates.truncate(MAX_HEADERS);
        }
    }
    if start == head.text.len() && !head.is_final {
        return None;
    }
    let is_named =
        |it: &&Candidate| rows == 0 && it.header.filled() > 1 && it.header.named_puzzle(options).is_some();
    Some(candidates.iter().find(is_named).map(|named| named.table(named.header.alone(options))))
}

/// Whether `line` is worth splitting, as the first row of a table with no header.
fn may_open_a_table(line: &[u8], item: Option<&Item>, options: &Options) -> bool {
    let is_puzzles = matches!(item, Some(Item::Puzzles(_)));
    (is_puzzles && speak_of_columns(options)
        || line.contains(&b'"')
        || line.len() > 2 * 81 && line.contains(&b' '))
        && delimiter_of(line).is_some()
}

fn values_of(record: &[u8], delimiter: u8) -> Vec<Value<'static>> {
    let mut fields = Vec::new();
    Splitter::new(delimiter).split(record, true, &mut fields);
    fields.iter().map(|field| Value::Text(Cow::Owned(value_of(field).text().trim().into()))).collect()
}

/// The commonest delimiter outside quotes.
fn delimiter_of(line: &[u8]) -> Option<u8> {
    let unquoted = || line.split(|&byte| byte == b'"').step_by(2).flatten();
    let count = |delimiter: &u8| unquoted().filter(|byte| *byte == delimiter).count();
    [b'|', b';', b'\t', b','].into_iter().filter(|delimiter| count(delimiter) > 0).max_by_key(count)
}
