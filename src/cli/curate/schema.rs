//! The columns of a table that is made from another.

use std::sync::Arc;

use super::{Shown, Style};
use crate::grid::Grid;
use crate::read::{Answer, Record, Scalar, TableRow};
use crate::study::{Findings, Row};
use crate::write::{Column, Field, Kind, Table, TableFormat, Value};

/// The input's columns under their own names and in their own order, then those of `--with`.
#[derive(Clone)]
pub(super) struct Schema {
    table: Table,
    contents: Vec<Content>,
    /// The header that the columns were taken from, if they came from a table.
    header: Option<Arc<[String]>>,
    types: Vec<(usize, Scalar)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Puzzle,
    /// The solution that came with the puzzle.
    Answer,
    /// The input's text.
    Copied,
    Computed(Column),
}

impl Schema {
    /// The columns for `record` and others like it. One of `--with` replaces an input column of
    /// its name.
    pub(super) fn new(format: TableFormat, style: &Style, record: &Record) -> Self {
        let ((_, grid), with) = style.columns.split_first().expect("the puzzle is the first column");
        let mut columns: Vec<(Content, Field)> = columns_of(record)
            .into_iter()
            .map(|(content, name)| {
                let kind =
                    if content == Content::Copied { copied_kind(record, name, format) } else { grid.kind };
                (content, Field { name: name.into(), kind })
            })
            .collect();
        for (column, field) in with {
            let computed = (Content::Computed(*column), field.clone());
            match columns.iter_mut().find(|(_, own)| own.name == field.name) {
                // Puzzles under a name such as `clues` make way.
                Some((Content::Puzzle, own)) => {
                    own.name.clone_from(&grid.name);
                    columns.push(computed);
                }
                Some(own) => *own = computed,
                None => columns.push(computed),
            }
        }
        let (contents, fields) = columns.into_iter().unzip();
        let header = record.table_row().map(|row| Arc::clone(&row.header));
        let types = record.table_row().map(|row| row.types.clone()).unwrap_or_default();
        Self { table: Table::new(format, fields, style.to_terminal), contents, header, types }
    }

    pub(super) fn table(&self) -> &Table {
        &self.table
    }

    /// Whether a column of this name holds the input's text.
    pub(super) fn copies(&self, name: &str) -> bool {
        let mut columns = self.contents.iter().zip(self.table.fields());
        columns.any(|(&content, field)| content == Content::Copied && field.name == name)
    }

    /// Whether `record` came with the very columns that these were taken from.
    pub(super) fn suits(&self, record: &Record) -> bool {
        match (&self.header, record.table_row()) {
            (Some(header), Some(row)) => *header == row.header && self.types == row.types,
            (None, None) => record.answer().is_none() || self.contents.contains(&Content::Answer),
            _ => false,
        }
    }

    /// The names of the columns of `record` for which there is no place.
    pub(super) fn columns_lost_from<'a>(&self, record: &'a Record) -> Vec<&'a str> {
        let has_place = |&(content, name): &(Content, &str)| {
            let fits = |kind| {
                content != Content::Copied
                    || kind == Kind::Text
                    || kind == copied_kind(record, name, self.table.format())
            };
            self.table.fields().iter().any(|field| field.name == name && fits(field.kind))
                || content != Content::Copied && self.contents.contains(&content)
        };
        let columns = if self.suits(record) { Vec::new() } else { columns_of(record) };
        columns.into_iter().filter(|column| !has_place(column)).map(|(_, name)| name).collect()
    }

    pub(super) fn write_row(&self, shown: &Shown, findings: &Findings, out: &mut Vec<u8>) {
        let origin = shown.pick.origin;
        let (input, suits) = (origin.record.table_row(), self.suits(origin.record));
        let row_of = |puzzle| Row { puzzle: Some((puzzle, findings)), origin: Some(origin) };
        self.table.row(out, |column| {
            let field = &self.table.fields()[column];
            let copied = |input: &TableRow| match suits {
                true => Some(column),
                false => input.header.iter().position(|name| *name == field.name),
            };
            match self.contents[column] {
                Content::Puzzle => puzzle_value(&shown.puzzle, input, field.kind),
                Content::Answer => answer_value(shown, field.kind),
                Content::Copied => text(input, copied),
                // The record holds the answer to the puzzle as it was before any disguise.
                Content::Computed(Column::Answer) => Column::Answer.value(&row_of(shown.pick.puzzle)),
                Content::Computed(column) => column.value(&row_of(&shown.puzzle)),
            }
        });
    }
}

/// The type for a copy of the column `name`. Only Parquet fixes one for a whole column.
fn copied_kind(record: &Record, name: &str, format: TableFormat) -> Kind {
    let declared =
        |row: &TableRow| row.types.iter().find(|&&(column, _)| row.header[column] == name).copied();
    match record.table_row().filter(|_| !format.is_text()).and_then(declared) {
        Some((_, Scalar::Integer)) => Kind::Count,
        Some((_, Scalar::Float)) => Kind::Decimal,
        Some((_, Scalar::Boolean)) => Kind::Truth,
        None => Kind::Text,
    }
}

/// What `record` brings to a table, and under which names.
fn columns_of(record: &Record) -> Vec<(Content, &str)> {
    let Some(row) = record.table_row() else {
        let answer = record.answer().map(|_| (Content::Answer, Column::Solution.name()));
        return [(Content::Puzzle, Column::Puzzle.name())].into_iter().chain(answer).collect();
    };
    let content = |column| match column {
        _ if column == row.puzzle_column => Content::Puzzle,
        _ if Some(column) == row.solution_column => Content::Answer,
        _ => Content::Copied,
    };
    row.header.iter().enumerate().map(|(column, name)| (content(column), name.as_str())).collect()
}

/// A table that writes blanks as 0 goes on doing so, for the sake of the programs that load it.
fn puzzle_value<'a>(puzzle: &'a Grid, input: Option<&TableRow>, kind: Kind) -> Value<'a> {
    let is_all_digits = |text: &str| {
        text.len() == puzzle.digits().len()
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && text.contains('0')
    };
    let has_zeros = input.is_some_and(|input| is_all_digits(&input.fields[input.puzzle_column]));
    if has_zeros && kind == Kind::Text && puzzle.shape().side() <= 9 {
        Value::Text(puzzle.digits().iter().map(|&digit| char::from(b'0' + digit)).collect())
    } else {
        Value::Grid(puzzle)
    }
}

/// Text that is no grid cannot follow its puzzle through a transform, nor stand in a list.
fn answer_value<'a>(shown: &Shown<'a>, kind: Kind) -> Value<'a> {
    let record = shown.pick.origin.record;
    match record.answer() {
        Some(Answer::Grid(answer)) => match &shown.transform {
            Some(transform) => Value::NewGrid(Box::new(transform.apply(answer))),
            None => Value::Grid(answer),
        },
        _ if shown.transform.is_none() && kind == Kind::Text => {
            text(record.table_row(), |row| row.solution_column)
        }
        _ => Value::Empty,
    }
}

fn text<'a>(input: Option<&'a TableRow>, column: impl Fn(&TableRow) -> Option<usize>) -> Value<'a> {
    match input.and_then(|input| Some((input, column(input)?))) {
        Some((input, column)) if input.json_columns.contains(&column) => Value::Json(&input.fields[column]),
        Some((input, column)) => Value::Text(input.fields[column].as_str().into()),
        None => Value::Empty,
    }
}
