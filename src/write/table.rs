//! Rows of typed values as CSV, TSV, JSON Lines, or the input of the Parquet writer.

use std::borrow::Cow;
use std::io::Write;

use serde::{Deserialize, Serialize};

use super::text;
use crate::grid::Grid;
use crate::read::{Copied, Heading, TableRow};
use crate::variant::Sudoku;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableFormat {
    Csv,
    Tsv,
    JsonLines,
    #[cfg(feature = "parquet")]
    Parquet,
}

impl TableFormat {
    pub(crate) const ALL: &[Self] = &[
        Self::Csv,
        Self::Tsv,
        Self::JsonLines,
        #[cfg(feature = "parquet")]
        Self::Parquet,
    ];

    /// Also the extension of its files.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Tsv => "tsv",
            Self::JsonLines => "jsonl",
            #[cfg(feature = "parquet")]
            Self::Parquet => "parquet",
        }
    }

    pub(crate) fn is_text(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::JsonLines)
    }

    pub(crate) fn is_delimited(self) -> bool {
        self.delimiter().is_some()
    }

    fn delimiter(self) -> Option<u8> {
        match self {
            Self::Csv => Some(b','),
            Self::Tsv => Some(b'\t'),
            _ => None,
        }
    }
}

/// A column of a table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Field {
    pub(crate) name: String,
    pub(crate) kind: Kind,
}

/// The type of a column, in the formats that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Text,
    Count,
    Decimal,
    Truth,
    /// A grid as a list of integers.
    Digits,
}

/// One value of a row. It must suit the column's [`Kind`].
#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Empty,
    Count(u64),
    /// Written with one decimal.
    Decimal(f64),
    Truth(bool),
    /// Text that is not empty, and that no format quotes or escapes.
    Word(&'a str),
    Grid(&'a Grid),
    /// A grid that was worked out for this value. It is boxed to keep all values small.
    NewGrid(Box<Grid>),
    Path(&'a str),
    /// Text that may come from the input.
    Text(Cow<'a, str>),
    /// Valid JSON from the input. It is text in every other format.
    Json(&'a str),
    /// A string with nothing in it, where that differs from null.
    Blank,
    /// A value of a Parquet input, for a column of its own type.
    #[cfg_attr(not(feature = "parquet"), expect(dead_code, reason = "only Parquet stores values so"))]
    Stored(&'a [u8]),
}

impl<'a> Value<'a> {
    pub(crate) fn copy_of(cell: &'a Copied) -> Self {
        match cell {
            Copied::Null | Copied::Lost => Self::Empty,
            Copied::Text(text) if text.is_empty() => Self::Blank,
            Copied::Text(text) => Self::Text(text.into()),
            Copied::Json(json) => Self::Json(json),
        }
    }

    /// A path that many rows will have, and so is worth looking at once.
    pub(crate) fn of_path(path: &'a str) -> Self {
        if text::is_word(path) { Self::Word(path) } else { Self::Path(path) }
    }

    /// A variant is text, so its column must not be one of lists.
    #[inline(always)]
    pub(crate) fn of_puzzle(puzzle: Sudoku<'a>) -> Self {
        match puzzle {
            Sudoku::Classic(grid) => Self::Grid(grid),
            Sudoku::Variant(variant) => Self::shown(variant),
        }
    }

    pub(crate) fn shown(value: impl ToString) -> Self {
        Self::Text(value.to_string().into())
    }

    /// The same value, to be kept when its row is gone.
    pub(super) fn into_owned(self) -> Value<'static> {
        match self {
            Self::Empty => Value::Empty,
            Self::Count(count) => Value::Count(count),
            Self::Decimal(number) => Value::Decimal(number),
            Self::Truth(truth) => Value::Truth(truth),
            Self::Grid(grid) => Value::NewGrid(grid.clone().into()),
            Self::NewGrid(grid) => Value::NewGrid(grid),
            text => Value::Text(text.into_text().into()),
        }
    }

    /// As a table of text has it, but with no quotes and no guard.
    pub(super) fn into_text(self) -> String {
        match self {
            Self::Empty | Self::Blank | Self::Stored(_) => String::new(),
            Self::Count(count) => count.to_string(),
            Self::Decimal(number) => format!("{number:.1}"),
            Self::Truth(truth) => truth.to_string(),
            Self::Grid(grid) => grid.to_string(),
            Self::NewGrid(grid) => grid.to_string(),
            Self::Word(text) | Self::Path(text) | Self::Json(text) => text.into(),
            Self::Text(text) => text.into(),
        }
    }
}

/// The columns and the format of a table: all that is needed to encode its rows on any thread.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    format: TableFormat,
    fields: Vec<Field>,
    /// For JSON, each name in quotes with its colon.
    keys: Vec<String>,
    to_terminal: bool,
    #[cfg(feature = "parquet")]
    pub(super) inherited: super::parquet::Inherited,
}

impl Table {
    pub(crate) fn new(format: TableFormat, fields: Vec<Field>, to_terminal: bool) -> Self {
        let keys = fields.iter().map(|field| format!("{}:", json_string(&field.name, to_terminal))).collect();
        Self {
            format,
            fields,
            keys,
            to_terminal,
            #[cfg(feature = "parquet")]
            inherited: Default::default(),
        }
    }

    /// Gives each column that has a source in `heading` the type that it has there, if both are Parquet.
    #[cfg_attr(not(feature = "parquet"), expect(unused, reason = "only Parquet declares types"))]
    pub(crate) fn typed_as(
        mut self,
        heading: Option<&Heading>,
        sources: impl Iterator<Item = Option<usize>>,
    ) -> Self {
        #[cfg(feature = "parquet")]
        if let Some(schema) = heading.and_then(|heading| heading.stored.as_ref()) {
            self.inherited = super::parquet::Inherited::from(schema, sources, &mut self.fields);
        }
        self
    }

    /// A cell of `row` as a value of `column`. It is empty if it does not suit the column's type.
    #[cfg_attr(not(feature = "parquet"), expect(unused, reason = "only Parquet declares types"))]
    pub(crate) fn copy<'a>(&self, column: usize, row: &'a TableRow, at: usize) -> Value<'a> {
        #[cfg(feature = "parquet")]
        if self.format == TableFormat::Parquet {
            return self.inherited.copy(column, self.fields[column].kind, row, at);
        }
        Value::copy_of(&row.cells[at])
    }

    pub(crate) fn format(&self) -> TableFormat {
        self.format
    }

    pub(crate) fn fields(&self) -> &[Field] {
        &self.fields
    }

    /// What comes before the first row.
    pub(crate) fn header(&self) -> Vec<u8> {
        let mut out = Vec::new();
        if self.format.delimiter().is_some() {
            self.row(&mut out, |column| Value::Text(self.fields[column].name.as_str().into()));
        }
        out
    }

    /// Appends a row, given the value of each column by its number.
    #[inline(always)]
    pub(crate) fn row<'a>(&self, out: &mut Vec<u8>, value: impl Fn(usize) -> Value<'a>) {
        let start = out.len();
        if let Some(delimiter) = self.format.delimiter() {
            for column in 0..self.fields.len() {
                self.delimited(out, value(column), delimiter);
                out.push(delimiter);
            }
            out.pop();
            // Readers skip an empty line, which would lose the row.
            if out.len() == start {
                out.extend(b"\"\"");
            }
            out.push(b'\n');
        } else {
            self.typed_row(out, value);
        }
    }

    #[inline(always)]
    fn delimited(&self, out: &mut Vec<u8>, value: Value, delimiter: u8) {
        match value {
            Value::Empty | Value::Blank | Value::Stored(_) => {}
            Value::Word(word) => out.extend(word.as_bytes()),
            Value::Count(count) => push_count(out, count),
            Value::Grid(grid) => grid.write_line(out),
            Value::NewGrid(grid) => grid.write_line(out),
            Value::Decimal(number) => push_decimal(out, number),
            Value::Truth(truth) => push_truth(out, truth),
            Value::Path(path) => self.quoted(out, path, "./", delimiter),
            Value::Json(json) => self.quoted(out, json, "'", delimiter),
            Value::Text(text) => self.quoted(out, &text, "'", delimiter),
        }
    }

    fn quoted(&self, out: &mut Vec<u8>, text: &str, guard: &str, delimiter: u8) {
        let text = text::for_spreadsheet(text, guard);
        let text = if self.to_terminal { text::for_terminal(&text) } else { Cow::from(&*text) };
        // A semicolon is quoted too, because it splits cells in many countries' spreadsheets.
        let is_special = |byte| matches!(byte, b'"' | b'\n' | b'\r' | b';') | (byte == delimiter);
        if text.bytes().fold(false, |any, byte| any | is_special(byte)) {
            let _ = write!(out, "\"{}\"", text.replace('"', "\"\""));
        } else {
            out.extend(text.as_bytes());
        }
    }

    #[inline(always)]
    fn typed_row<'a>(&self, out: &mut Vec<u8>, value: impl Fn(usize) -> Value<'a>) {
        #[cfg(feature = "parquet")]
        if self.format == TableFormat::Parquet {
            let columns = self.fields.iter().enumerate();
            return columns.for_each(|(column, field)| super::parquet::stage(out, value(column), field.kind));
        }
        for (column, (field, key)) in self.fields.iter().zip(&self.keys).enumerate() {
            out.push(if column == 0 { b'{' } else { b',' });
            out.extend(key.as_bytes());
            self.json(out, value(column), field.kind);
        }
        out.extend(b"}\n");
    }

    fn json(&self, out: &mut Vec<u8>, value: Value, kind: Kind) {
        let mut string = |text: &str| match text {
            "" => out.extend(b"null"),
            _ if self.to_terminal => out.extend(json_string(text, true).as_bytes()),
            _ => drop(serde_json::to_writer(&mut *out, text)),
        };
        match value {
            Value::Empty | Value::Stored(_) => out.extend(b"null"),
            Value::Blank => out.extend(b"\"\""),
            Value::Word(word) => {
                out.push(b'"');
                out.extend(word.as_bytes());
                out.push(b'"');
            }
            Value::Path(text) => string(text),
            Value::Text(text) => string(&text),
            Value::Json(json) => {
                // Valid JSON has these only between its tokens.
                let line = json.replace(['\n', '\r', '\t'], "");
                out.extend(escaped_for(self.to_terminal, line).as_bytes());
            }
            Value::Count(count) => push_count(out, count),
            Value::Decimal(number) => push_decimal(out, number),
            Value::Truth(truth) => push_truth(out, truth),
            Value::NewGrid(grid) => self.json(out, Value::Grid(&grid), kind),
            Value::Grid(grid) if kind == Kind::Digits => drop(serde_json::to_writer(out, grid.digits())),
            Value::Grid(grid) => {
                out.push(b'"');
                grid.write_line(out);
                out.push(b'"');
            }
        }
    }
}

#[inline(always)]
fn push_count(out: &mut Vec<u8>, count: u64) {
    // Sizes and clue counts are short, and a copy of a known length needs no call.
    match count {
        0..10 => out.push(b'0' + count as u8),
        10..100 => out.extend([b'0' + count as u8 / 10, b'0' + count as u8 % 10]),
        _ => out.extend_from_slice(itoa::Buffer::new().format(count).as_bytes()),
    }
}

fn push_decimal(out: &mut Vec<u8>, number: f64) {
    let _ = write!(out, "{number:.1}");
}

fn push_truth(out: &mut Vec<u8>, truth: bool) {
    let _ = write!(out, "{truth}");
}

fn json_string(text: &str, to_terminal: bool) -> String {
    escaped_for(to_terminal, serde_json::Value::from(text).to_string())
}

pub(crate) fn escaped_for(to_terminal: bool, json: String) -> String {
    if !to_terminal {
        return json;
    }
    // JSON itself escapes only the ASCII control characters.
    let spell = |c| if text::steers_terminal(c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() };
    json.chars().map(spell).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(format: TableFormat, values: &[Value]) -> String {
        let field = |column| Field { name: format!("c{column}"), kind: Kind::Text };
        let table = Table::new(format, (0..values.len()).map(field).collect(), false);
        let mut out = table.header();
        table.row(&mut out, |column| values[column].clone());
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_csv_reader_gets_awkward_text_back() {
        let texts = ["a,b", "say \"no\"", "two\nlines", "tab\there", "a;b"];
        for (format, delimiter) in [(TableFormat::Csv, b','), (TableFormat::Tsv, b'\t')] {
            let text = encoded(format, &texts.map(Value::shown));
            let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).from_reader(text.as_bytes());
            assert_eq!(reader.records().next().unwrap().unwrap(), texts.to_vec());
        }
    }

    #[test]
    fn formulas_are_guarded_only_where_a_spreadsheet_would_run_them() {
        let values =
            [Value::Path("=a.txt"), Value::shown("@b"), Value::Count(9), Value::Empty, Value::Decimal(7.0)];
        assert_eq!(encoded(TableFormat::Csv, &values), "c0,c1,c2,c3,c4\n./=a.txt,'@b,9,,7.0\n");
        let json = "{\"c0\":\"=a.txt\",\"c1\":\"@b\",\"c2\":9,\"c3\":null,\"c4\":7.0}\n";
        assert_eq!(encoded(TableFormat::JsonLines, &values), json);
    }

    #[test]
    fn a_row_of_one_empty_value_is_not_an_empty_line() {
        assert_eq!(encoded(TableFormat::Csv, &[Value::Empty]), "c0\n\"\"\n");
    }
}
