//! The columns of a table that is made from another.

use std::collections::HashSet;
use std::sync::Arc;

use super::losses::{Change, Loss};
use super::{Shown, Style};
use crate::grid::{Grid, Shape};
use crate::read::{Answer, Copied, Heading, Record, TableRow, needs_guard};
use crate::study::Findings;
use crate::variant::Sudoku;
use crate::write::{Column, Field, Kind, Table, TableFormat, Value};

/// The input's columns under their own names and in their own order, then those of `--with`.
#[derive(Clone)]
pub(super) struct Schema {
    table: Table,
    contents: Vec<Content>,
    /// The heading that the columns were taken from, if they came from a table.
    heading: Option<Arc<Heading>>,
    /// The place of each column in that heading.
    sources: Vec<Option<usize>>,
    changes_puzzles: bool,
    /// Each name that had to change, and what it became.
    renamed: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Content {
    Puzzle,
    /// The solution that came with the puzzle.
    Answer,
    Copied,
    Computed(Column),
}

impl Schema {
    /// The columns for `record` and others like it. One of `--with` replaces an input column of
    /// its name.
    pub(super) fn new(format: TableFormat, style: &Style, record: &Record) -> Self {
        let ((_, grid), with) = style.columns.split_first().expect("the puzzle is the first column");
        let row = record.table_row();
        let names = row.map_or(&[][..], |row| &row.heading.names);
        let of_input = |(at, name): (usize, &String)| {
            let content = row.map_or(Content::Copied, |row| content_of(row, at));
            let kind = if content == Content::Copied { Kind::Text } else { grid.kind };
            (content, Some(at), Field { name: name.clone(), kind })
        };
        let mut columns: Vec<_> = names.iter().enumerate().map(of_input).collect();
        // A puzzle in a sentence is copied with its sentence, unless this run changes it.
        let is_spelled_out = row.is_none() || style.changes_puzzles;
        let grids = [
            (Content::Puzzle, Column::Puzzle, true),
            (Content::Answer, Column::Solution, record.answer().is_some()),
        ];
        let lacks = |content| columns.iter().all(|column| column.0 != content);
        let grids =
            grids.into_iter().filter(|&(content, _, exists)| is_spelled_out && exists && lacks(content));
        let grids: Vec<_> = grids
            .map(|(content, name, _)| (content, Field { name: name.name().into(), ..grid.clone() }))
            .collect();
        for (content, field) in
            grids.into_iter().chain(with.iter().map(|(it, field)| (Content::Computed(*it), field.clone())))
        {
            match columns.iter_mut().find(|(.., own)| own.name == field.name) {
                // Puzzles under a name such as `clues` make way.
                Some((Content::Puzzle, _, own)) => {
                    own.name.clone_from(&grid.name);
                    columns.push((content, None, field));
                }
                Some(own) => *own = (content, own.1, field),
                None => columns.push((content, None, field)),
            }
        }
        if unusual_boxes(record).is_some() && !columns.iter().any(|(.., field)| shows_boxes(field)) {
            let field = Field { name: Column::Box.name().into(), kind: Kind::Text };
            columns.push((Content::Computed(Column::Box), None, field));
        }
        let (contents, sources, mut fields): (Vec<_>, Vec<_>, Vec<_>) = columns.into_iter().collect();
        let renamed = make_distinct(&mut fields, &contents, format);
        let table = Table::new(format, fields, style.to_terminal);
        let heading = row.map(|row| Arc::clone(&row.heading));
        let copied =
            contents.iter().zip(&sources).map(|(&it, source)| source.filter(|_| it == Content::Copied));
        let table = table.typed_as(heading.as_deref(), copied);
        Self { table, contents, heading, sources, changes_puzzles: style.changes_puzzles, renamed }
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
        match record.table_row() {
            _ if self.lost_boxes(record).is_some() => false,
            Some(row) => {
                let agrees = |(&content, source): (&Content, &Option<usize>)| {
                    matches!(content, Content::Computed(_))
                        || source.is_none_or(|at| content_of(row, at) == content)
                };
                self.has_heading_of(row) && self.contents.iter().zip(&self.sources).all(agrees)
            }
            None => {
                self.heading.is_none()
                    && (record.answer().is_none() || self.contents.contains(&Content::Answer))
            }
        }
    }

    fn lost_boxes(&self, record: &Record) -> Option<Shape> {
        unusual_boxes(record).filter(|_| !self.table.fields().iter().any(shows_boxes))
    }

    fn has_heading_of(&self, row: &TableRow) -> bool {
        self.heading
            .as_ref()
            .is_some_and(|own| Arc::ptr_eq(own, &row.heading) || own.names == row.heading.names)
    }

    /// Where `row` has what belongs in a column. A name that is repeated is matched in its order.
    fn source(&self, column: usize, row: &TableRow) -> Option<usize> {
        let (own, names) = (self.sources[column]?, &self.heading.as_ref()?.names);
        if self.has_heading_of(row) {
            return Some(own);
        }
        let earlier = names[..own].iter().filter(|name| **name == names[own]).count();
        (0..row.cells.len()).filter(|&at| row.heading.names[at] == names[own]).nth(earlier)
    }

    /// Whether some column would hold the puzzle of `record`.
    pub(super) fn has_place_for_puzzle(&self, record: &Record) -> bool {
        let is_copied = |row: &TableRow| {
            let mut sources = (0..self.contents.len()).filter_map(|column| self.source(column, row));
            sources.any(|at| row.puzzle_column == Some(at) || row.enclosing_columns.contains(&at))
        };
        self.contents.contains(&Content::Puzzle) || record.table_row().is_some_and(is_copied)
    }

    /// Tells `lose` of each column of `record` that does not come through unchanged.
    pub(super) fn losses(&self, record: &Record, lose: &mut impl FnMut(Loss)) {
        self.lost_boxes(record).into_iter().for_each(|shape| lose(Loss::Boxes(shape)));
        let mut lose = |name: &str, change| lose(Loss::Column(name.into(), change));
        self.renamed.iter().for_each(|(old, new)| lose(old, Change::Renamed(new.clone())));
        let Some(row) = record.table_row() else {
            if record.answer().is_some() && !self.contents.contains(&Content::Answer) {
                lose(Column::Solution.name(), Change::NoPlace);
            }
            return;
        };
        let mut places = vec![None; row.cells.len()];
        for column in 0..self.contents.len() {
            self.source(column, row).into_iter().for_each(|at| places[at] = Some(column));
        }
        for (at, (place, name)) in places.into_iter().zip(&row.heading.names).enumerate() {
            let is_added =
                |(field, source): (&Field, &Option<usize>)| source.is_none() && field.name == *name;
            let change = match (place, content_of(row, at)) {
                (Some(column), _) if self.contents[column] == Content::Copied => {
                    let has_grid =
                        row.enclosing_columns.contains(&at) || content_of(row, at) != Content::Copied;
                    let is_stale = self.changes_puzzles && has_grid;
                    self.change_in(column, row, at).or(is_stale.then_some(Change::Stale))
                }
                (Some(_), _) => None,
                (None, own) if own != Content::Copied && self.contents.contains(&own) => None,
                (None, _) if self.table.fields().iter().zip(&self.sources).any(is_added) => None,
                (None, _) => Some(Change::NoPlace),
            };
            change.into_iter().for_each(|change| lose(name, change));
        }
    }

    fn change_in(&self, column: usize, row: &TableRow, at: usize) -> Option<Change> {
        let format = self.table.format();
        match (&row.cells[at], self.table.copy(column, row, at)) {
            (Copied::Null, _) | (_, Value::Stored(_)) => None,
            (Copied::Lost, _) => Some(Change::NoText),
            (_, Value::Empty) => Some(Change::NoPlace),
            (Copied::Json(_), _) if !format.is_text() && self.table.fields()[column].kind == Kind::Text => {
                Some(Change::Untyped)
            }
            (Copied::Text(text), _) => {
                (format.is_delimited() && needs_guard(text)).then_some(Change::Guarded)
            }
            _ => None,
        }
    }

    pub(super) fn write_row(&self, shown: &Shown, findings: &Findings, out: &mut Vec<u8>) {
        let origin = shown.pick.origin;
        let input = origin.record.table_row();
        self.table.row(out, |column| {
            let kind = self.table.fields()[column].kind;
            let source = input.and_then(|row| Some((row, self.source(column, row)?)));
            let is_enclosed = source.is_some_and(|(row, at)| row.enclosing_columns.contains(&at));
            let copy = || source.map_or(Value::Empty, |(row, at)| self.table.copy(column, row, at));
            let content = match self.contents[column] {
                Content::Puzzle | Content::Answer
                    if is_enclosed && !self.changes_puzzles && kind == Kind::Text =>
                {
                    Content::Copied
                }
                // A link stays a link, with its drawings and credits.
                Content::Puzzle
                    if origin.record.is_whole() && !self.changes_puzzles && kind == Kind::Text =>
                {
                    let cell = input.and_then(|row| row.cells.get(row.puzzle_column?));
                    return cell.map_or_else(|| Value::of_puzzle(shown.puzzle()), Value::copy_of);
                }
                content => content,
            };
            match content {
                Content::Puzzle => match shown.puzzle() {
                    Sudoku::Classic(grid) => puzzle_value(grid, input, kind),
                    variant => Value::of_puzzle(variant),
                },
                Content::Answer => answer_value(shown, kind),
                Content::Copied => copy(),
                Content::Computed(column) => shown.value(column, findings),
            }
        });
    }
}

fn unusual_boxes(record: &Record) -> Option<Shape> {
    record.sudoku().ok()?.unusual_boxes()
}

fn shows_boxes(field: &Field) -> bool {
    field.name == Column::Box.name()
}

fn content_of(row: &TableRow, column: usize) -> Content {
    match Some(column) {
        column if column == row.puzzle_column => Content::Puzzle,
        column if column == row.solution_column => Content::Answer,
        _ => Content::Copied,
    }
}

/// Numbers the copied columns whose names another has, where the format's readers would refuse or lose them.
fn make_distinct(fields: &mut [Field], contents: &[Content], format: TableFormat) -> Vec<(String, String)> {
    // Most readers of Parquet ignore case.
    let key = |name: &str| if format.is_text() { name.to_owned() } else { name.to_lowercase() };
    let all: HashSet<String> = fields.iter().map(|field| key(&field.name)).collect();
    let (own, copied): (Vec<_>, Vec<_>) =
        fields.iter_mut().zip(contents).partition(|it| *it.1 != Content::Copied);
    let (mut taken, mut renamed, mut number) = (HashSet::new(), Vec::new(), 1);
    for (field, _) in own.into_iter().chain(copied).filter(|_| !format.is_delimited()) {
        if !taken.insert(key(&field.name)) {
            let mut names = std::iter::repeat_with(|| {
                number += 1;
                format!("{}_{number}", field.name)
            });
            let name = names.find(|name| !all.contains(&key(name))).expect("the numbers never end");
            renamed.push((std::mem::replace(&mut field.name, name.clone()), name));
        }
    }
    renamed
}

/// A table that writes blanks as 0 goes on doing so, for the sake of the programs that load it.
fn puzzle_value<'a>(puzzle: &'a Grid, input: Option<&TableRow>, kind: Kind) -> Value<'a> {
    let is_all_digits = |text: &str| {
        text.len() == puzzle.digits().len()
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && text.contains('0')
    };
    let cell = input.and_then(|input| input.cells.get(input.puzzle_column?));
    let has_zeros = matches!(cell, Some(Copied::Text(text) | Copied::Json(text)) if is_all_digits(text));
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
        Some(Answer::Grid(answer)) => match &shown.disguised {
            Some((_, transform)) => Value::NewGrid(Box::new(transform.apply(answer))),
            None => Value::Grid(answer),
        },
        _ if shown.disguised.is_none() && kind == Kind::Text => {
            let cell = record.table_row().and_then(|row| row.cells.get(row.solution_column?));
            cell.map_or(Value::Empty, Value::copy_of)
        }
        _ => Value::Empty,
    }
}
