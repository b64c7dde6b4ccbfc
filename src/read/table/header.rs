//! Whether a row is the header of a table with a puzzle a row.

use super::Columns;
use crate::read::fields::Value;
use crate::read::names::{self, Meaning};
use crate::read::notation::stated;
use crate::read::{InputFormat, Options, text};
use crate::variant::format;

pub(in crate::read) struct Header {
    names: Vec<String>,
}

impl Header {
    /// The row as a header, unless it holds a puzzle or has no names.
    pub(in crate::read) fn of(names: Vec<String>, options: &Options) -> Option<Self> {
        // pandas numbers the columns that have no names.
        let numbers = names.iter().skip_while(|name| name.is_empty()).map(|name| name.parse::<usize>().ok());
        let is_numbered = names.len() > 1
            && numbers.clone().zip(numbers.skip(1)).all(|(a, b)| a.is_some_and(|a| b == a.checked_add(1)));
        let is_word = |name: &String| {
            name.contains(|symbol: char| symbol.is_alphabetic() || !symbol.is_ascii())
                && name.parse::<f64>().is_err()
        };
        if !is_numbered && !names.iter().any(is_word) {
            return None;
        }
        let header = Self { names };
        let is_puzzle = |name: &str| {
            text::seems_a_puzzle(name, options).is_some()
                || format::find(name).next().is_some()
                || stated::in_field(name, options).is_some()
        };
        let has_puzzle = || header.names.iter().any(|name| is_puzzle(name));
        let is_named =
            header.named_puzzle(options).is_some() || header.filled() >= header.names.len().max(3) - 1;
        let is_cells =
            header.names.iter().filter(|name| name.len() < 2).count() > 12.max(header.names.len() / 2);
        (is_named && !is_cells && !has_puzzle()).then_some(header)
    }

    /// The table that starts with a `row` of data, if the options or the fields call for one.
    pub(in crate::read) fn missing(row: &[Value], options: &Options) -> Option<Columns> {
        // Where the cells or rows of a grid stand apart, only a table can tell it from the next field.
        let is_spread = |field: &str| {
            field.split([' ', ',', '\n']).filter(|piece| !piece.is_empty()).count() >= 9
                && !field.contains(char::is_alphabetic)
                && text::puzzle_in(field, options).is_ok()
        };
        (speak_of_columns(options) || row.iter().filter_map(Value::as_str).any(is_spread))
            .then(|| Self { names: vec![String::new(); row.len()] }.over(row, options))?
    }

    pub(in crate::read) fn width(&self) -> usize {
        self.names.len()
    }

    pub(in crate::read) fn filled(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }

    pub(in crate::read) fn is_report(&self) -> bool {
        let has = |wanted| self.names.iter().any(|name| names::normal(name) == wanted);
        names::are_a_report(self.names.iter().map(String::as_str)) || has("verdict") && has("puzzle")
    }

    pub(in crate::read) fn named_puzzle(&self, options: &Options) -> Option<usize> {
        let asked = options.puzzle_column.as_deref().map(names::normal);
        // A number makes a title, such as `Puzzle 3`.
        let is_sure =
            |name: &String| Meaning::of(name).is_surely_puzzle() && !name.contains(char::is_numeric);
        let names = || self.names.iter();
        names().position(|name| Some(names::normal(name)) == asked).or_else(|| names().position(is_sure))
    }

    /// The table, going by names alone.
    pub(in crate::read) fn alone(&self, options: &Options) -> Columns {
        self.columns(&[], options)
    }

    /// The table, if this header and `row` make one.
    pub(in crate::read) fn over(&self, row: &[Value], options: &Options) -> Option<Columns> {
        let used = row.iter().rposition(|field| !field.is_missing()).map_or(0, |last| last + 1);
        let named = self.names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let is_cells =
            |at: usize| row.get(at).is_some_and(|it| it.text().matches(char::is_numeric).count() > 12);
        let has_named = self.named_puzzle(options).is_some_and(is_cells);
        let same_width = row.len() == self.names.len() || used == named;
        if !(same_width || has_named && row.len() > 1 && self.filled() > 1) {
            return None;
        }
        let columns = self.columns(row, options);
        let has_puzzles = has_named || columns.has_grids || columns.clues.is_some();
        // Any sentence with a comma might head a table, and the first answer need not be a grid.
        let is_table = match &options.solution_column {
            _ if !options.is_submission() => has_puzzles,
            Some(_) => has_puzzles || columns.fault.is_none(),
            None => self.filled() > 1 && self.names.iter().any(|name| names_an_answer(name)),
        };
        is_table.then_some(columns)
    }

    fn columns(&self, row: &[Value], options: &Options) -> Columns {
        let value = |at: usize| row.get(at).cloned().unwrap_or(Value::Null);
        // A delimiter at the end of every line makes no column.
        let last = self.names.len() - 1;
        let is_spare = self.names[last].is_empty() && self.filled() > 0 && !value(last).is_roomy();
        let names = &self.names[..if is_spare { last } else { last + 1 }];
        Columns::new(names, &(0..names.len()).map(value).collect::<Vec<_>>(), options)
    }
}

fn names_an_answer(name: &str) -> bool {
    let is_short = names::words(name).len() <= 2 && !name.contains(char::is_numeric);
    is_short && (matches!(Meaning::of(name), Meaning::Answer(_)) || names::is_reply(name))
}

pub(super) fn speak_of_columns(options: &Options) -> bool {
    options.puzzle_column.is_some()
        || options.solution_column.is_some()
        || options.format == Some(InputFormat::Csv)
}
