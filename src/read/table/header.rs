//! Whether a text is a table with a puzzle a row, and what its columns hold.

use std::ops::Range;

use super::Table;
use super::split::{Splitter, record_length};
use crate::grid::Shape;
use crate::read::layout::Head;
use crate::read::text::{self, Item, Token};
use crate::read::{Fault, InputFormat, Options, decode, names};

/// The table that the text is, if it is one. The outer `None` asks for more lines.
pub(in crate::read) fn detect(head: Head, options: &Options) -> Option<Result<Option<Table>, Fault>> {
    /// Titles may look like headers too.
    const MAX_HEADERS: usize = 8;
    let mut headers: Vec<Header> = Vec::new();
    let (mut start, mut rows) = (0, 0);
    for line in head.text.split_inclusive(|&byte| byte == b'\n').take(200) {
        let rest = &head.text[start..];
        start += line.len();
        if line.trim_ascii().is_empty()
            || line.starts_with(b"#") && headers.is_empty() && !line.starts_with(b"#,")
        {
            continue;
        }
        let item = text::classify(line, 1, &Options::default()).into_iter().next();
        // Above a row of a grid, a lone `Puzzle` is a title.
        let is_row = matches!(item, Some(Item::Row(_))) && !line.starts_with(b"\"");
        for header in headers.iter().filter(|header| header.names.len() > 1 || !is_row) {
            let first_row =
                fields_of(&rest[..record_length(rest, header.delimiter, head.is_final)?], header.delimiter);
            if let Some(table) = header.table(&first_row, options) {
                return Some(table.map(Some));
            }
        }
        let header = Header::of(line, start, options);
        if let Some(report) = header.as_ref().filter(|header| header.is_report()) {
            return Some(report.by_names(options).unwrap_or(Ok(report.with_columns(0..0, None))).map(Some));
        }
        if header.is_none() && rows == 0 && may_open_a_table(line, item.as_ref(), options) {
            let delimiter = delimiter_of(line).unwrap_or(b',');
            let row = fields_of(&rest[..record_length(rest, delimiter, head.is_final)?], delimiter);
            if let Some(table) = Header::missing(&row, delimiter, start - line.len(), options) {
                return Some(table.map(Some));
            }
        }
        match item {
            Some(Item::Puzzles(_)) if header.is_none() => return Some(Ok(None)),
            Some(Item::Row(_)) if rows == 3 => return Some(Ok(None)),
            Some(Item::Row(_)) => rows += 1,
            _ => {}
        }
        if let Some(header) = header {
            // The last line with a known name is likeliest, then the last of all.
            let known = |header: &Header| header.named_puzzle(options).is_some();
            let place =
                if known(&header) { 0 } else { headers.iter().take_while(|other| known(other)).count() };
            headers.insert(place, header);
            headers.truncate(MAX_HEADERS);
        }
    }
    if start == head.text.len() && !head.is_final {
        return None;
    }
    let mut named = headers.iter().filter(|header| rows == 0 && header.filled() > 1);
    Some(named.find_map(|header| header.by_names(options)).transpose())
}

fn speak_of_columns(options: &Options) -> bool {
    options.puzzle_column.is_some()
        || options.solution_column.is_some()
        || options.format == Some(InputFormat::Csv)
}

/// Whether `line` is worth splitting, as the first row of a table with no header.
fn may_open_a_table(line: &[u8], item: Option<&Item>, options: &Options) -> bool {
    let is_puzzles = matches!(item, Some(Item::Puzzles(_)));
    (is_puzzles && speak_of_columns(options)
        || line.contains(&b'"')
        || line.len() > 2 * 81 && line.contains(&b' '))
        && delimiter_of(line).is_some()
}

/// Whether `field` is a grid whose cells or rows stand apart, so that only a table can tell it from the next field.
fn is_spread_grid(field: &str, options: &Options) -> bool {
    let pieces = field.split([' ', ',', '\n']).filter(|piece| !piece.is_empty());
    pieces.count() >= 9 && !field.contains(char::is_alphabetic) && text::puzzle_in(field, options).is_ok()
}

fn fields_of(record: &[u8], delimiter: u8) -> Vec<String> {
    let mut fields = Vec::new();
    Splitter::new(delimiter).split(record, true, &mut fields);
    fields.iter().map(|field| decode::text(field).trim().to_owned()).collect()
}

/// The commonest delimiter outside quotes.
fn delimiter_of(line: &[u8]) -> Option<u8> {
    let unquoted = || line.split(|&byte| byte == b'"').step_by(2).flatten();
    let count = |delimiter: &u8| unquoted().filter(|byte| *byte == delimiter).count();
    [b'|', b';', b'\t', b','].into_iter().filter(|delimiter| count(delimiter) > 0).max_by_key(count)
}

struct Header {
    names: Vec<String>,
    normal: Vec<String>,
    delimiter: u8,
    /// Where the rows start in the text.
    end: usize,
}

impl Header {
    /// The line as a header, unless it holds a puzzle or has no names.
    fn of(line: &[u8], end: usize, options: &Options) -> Option<Self> {
        let delimiter = delimiter_of(line).unwrap_or(b',');
        let names = fields_of(line, delimiter);
        // pandas numbers the columns that have no names.
        let numbers = names.iter().skip_while(|name| name.is_empty()).map(|name| name.parse::<usize>().ok());
        let is_numbered = names.len() > 1
            && numbers.clone().zip(numbers.skip(1)).all(|(a, b)| a.is_some_and(|a| b == a.checked_add(1)));
        if !is_numbered && !line.iter().any(|&byte| byte.is_ascii_alphabetic() || byte >= 0x80) {
            return None;
        }
        let normal = names.iter().map(|name| names::normal(name)).collect();
        let header = Self { names, normal, delimiter, end };
        let has_puzzle = || header.names.iter().any(|name| text::seems_a_puzzle(name, options).is_some());
        let is_named =
            header.named_puzzle(options).is_some() || header.filled() >= header.names.len().max(3) - 1;
        let is_cells =
            header.names.iter().filter(|name| name.len() < 2).count() > 12.max(header.names.len() / 2);
        (is_named && !is_cells && !has_puzzle()).then_some(header)
    }

    /// The table that starts with a `row` of data, if the options or the fields call for one.
    fn missing(
        row: &[String],
        delimiter: u8,
        start: usize,
        options: &Options,
    ) -> Option<Result<Table, Fault>> {
        if !speak_of_columns(options) && !row.iter().any(|field| is_spread_grid(field, options)) {
            return None;
        }
        let names = vec![String::new(); row.len()];
        Self { normal: names.clone(), names, delimiter, end: start }.table(row, options)
    }

    fn filled(&self) -> usize {
        self.names.iter().filter(|name| !name.is_empty()).count()
    }

    fn position(&self, wanted: impl Fn(&str) -> bool) -> Option<usize> {
        self.normal.iter().position(|name| wanted(name))
    }

    fn is_report(&self) -> bool {
        names::are_a_report(self.normal.iter().map(String::as_str))
            || self.position(|name| name == "verdict").and(self.position(|name| name == "puzzle")).is_some()
    }

    /// The column that an option gives by name or number.
    fn asked(&self, column: Option<&str>) -> Result<Option<usize>, Fault> {
        let Some(column) = column else { return Ok(None) };
        let by_number = column.parse::<usize>().ok().filter(|number| (1..=self.names.len()).contains(number));
        let found =
            self.position(|name| name == names::normal(column)).or(by_number.map(|number| number - 1));
        found.map(Some).ok_or_else(|| Fault::NoColumn(format!("'{column}'")))
    }

    fn named_puzzle(&self, options: &Options) -> Option<usize> {
        let asked = options.puzzle_column.as_deref().map(names::normal);
        self.position(|name| Some(name) == asked.as_deref())
            .or_else(|| self.position(names::is_surely_puzzle))
    }

    /// The table, going by names alone.
    fn by_names(&self, options: &Options) -> Option<Result<Table, Fault>> {
        let puzzle = self.named_puzzle(options)?;
        let solution = self.position(|name| name == "solution");
        Some(self.overruled(puzzle, solution, options))
    }

    /// The table, if this header and its first row make one.
    fn table(&self, row: &[String], options: &Options) -> Option<Result<Table, Fault>> {
        let used =
            |fields: &[String]| fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let same_width = row.len() == self.names.len() || used(row) == used(&self.names);
        if let Some((puzzle, solution)) = self.cell_columns(row).filter(|_| same_width) {
            return Some(Ok(self.with_columns(puzzle, solution)));
        }
        // For each field with a grid or a near miss: its column, and whether it is full.
        let grid = |(at, field): (usize, &String)| {
            let looks_full = |_| !field.contains(['.', '0', 'E']);
            Some((
                at,
                text::seems_a_puzzle(field, options)?.map_or_else(looks_full, |(grid, _)| grid.is_full()),
            ))
        };
        let grids: Vec<(usize, bool)> =
            row.iter().take(self.names.len()).enumerate().filter_map(grid).collect();
        let is_named = grids.iter().any(|&(at, _)| self.named_puzzle(options) == Some(at) && row.len() > 1);
        if !(same_width || is_named && self.filled() > 1) {
            return None;
        }
        let is_cells =
            |at: &usize| row.get(*at).is_some_and(|field| field.matches(char::is_numeric).count() > 12);
        let puzzle = self.puzzle_among(&grids, options).or(self.named_puzzle(options).filter(is_cells))?;
        let is_grid = |at: usize| grids.iter().any(|grid| grid.0 == at);
        let others = || (0..self.names.len()).filter(|&at| at != puzzle);
        let named = || others().filter(|&at| names::is_solution(&self.normal[at]));
        let solution = (named().find(|&at| is_grid(at)))
            .or_else(|| {
                named().find(|&at| row.get(at).is_none_or(|field| field.is_empty() || field.len() > 12))
            })
            .or_else(|| {
                others().find(|&at| grids.contains(&(at, true)) && !names::is_derived(&self.normal[at]))
            });
        Some(self.overruled(puzzle, solution, options))
    }

    /// Which of the columns with `grids` holds the puzzles: by name, as far as the content agrees.
    fn puzzle_among(&self, grids: &[(usize, bool)], options: &Options) -> Option<usize> {
        let own = || grids.iter().filter(|grid| !names::is_derived(&self.normal[grid.0]));
        let open = || own().filter(|grid| !grid.1).map(|grid| grid.0);
        let rank = |at: usize| Some((names::puzzle_rank(&self.normal[at])?, at));
        if let Some((_, at)) = open().filter_map(rank).min() {
            return Some(at);
        }
        let unnamed = open().filter(|&at| !names::is_solution(&self.normal[at]));
        if unnamed.clone().count() > 1 && options.puzzle_column.is_none() && options.format.is_none() {
            // Several puzzles a row are read as plain lines.
            return None;
        }
        let full = || own().filter_map(|grid| rank(grid.0)).min().map(|(_, at)| at);
        let first = grids.first()?.0;
        Some(unnamed.chain(open()).next().or_else(full).or(self.named_puzzle(options)).unwrap_or(first))
    }

    /// The columns of a table with a column a cell, such as `r1c1` to `r9c9`, and those of its solution.
    fn cell_columns(&self, row: &[String]) -> Option<(Range<usize>, Option<Range<usize>>)> {
        let is_cell = |at: usize| {
            self.normal[at].contains(|symbol: char| symbol.is_ascii_digit())
                && row.get(at).is_some_and(|field| Token::of_word(field).is_some())
        };
        let columns: Vec<usize> = (0..self.names.len()).collect();
        let run = columns.split(|&at| !is_cell(at)).max_by_key(|run| run.len())?;
        // pandas calls its column of row numbers `Unnamed: 0`.
        let run = run.strip_prefix(&[0]).filter(|_| self.normal[0].starts_with("unnamed")).unwrap_or(run);
        let (start, count) = (*run.first()?, run.len());
        let is_grid =
            |cells: usize| Shape::with_side(cells.isqrt()).is_ok_and(|shape| shape.cell_count() == cells);
        let middle = start + count / 2;
        let tokens = |range: Range<usize>| {
            row[range].iter().filter_map(|field| Token::of_word(field)).collect::<Vec<_>>()
        };
        // Sixteen columns with nothing beside them more likely head one 16x16.
        if is_grid(count)
            && (count > 16 || self.filled() > count && text::largest(&tokens(start..start + count)) <= 4)
        {
            Some((start..start + count, None))
        } else if count.is_multiple_of(2) && is_grid(count / 2) {
            let halves = [start..middle, middle..start + count];
            let [puzzle, solution] = if names::is_solution(&self.normal[start]) { [1, 0] } else { [0, 1] };
            Some((halves[puzzle].clone(), Some(halves[solution].clone())))
        } else {
            None
        }
    }

    fn overruled(&self, puzzle: usize, solution: Option<usize>, options: &Options) -> Result<Table, Fault> {
        let puzzle = self.asked(options.puzzle_column.as_deref())?.unwrap_or(puzzle);
        let solution =
            self.asked(options.solution_column.as_deref())?.or(solution.filter(|&at| at != puzzle));
        Ok(self.with_columns(puzzle..puzzle + 1, solution.map(|at| at..at + 1)))
    }

    fn with_columns(&self, puzzle: Range<usize>, solution: Option<Range<usize>>) -> Table {
        let is_grid =
            |at: &usize| puzzle.contains(at) || solution.as_ref().is_some_and(|cells| cells.contains(at));
        // A delimiter at the end of every line makes no column.
        let last = self.names.len() - 1;
        let width =
            if self.names[last].is_empty() && self.filled() > 0 && !is_grid(&last) { last } else { last + 1 };
        let name = |(at, name): (usize, &String)| {
            if name.is_empty() { format!("column{}", at + 1) } else { name.clone() }
        };
        let others = self.normal.iter().enumerate().map(|(at, name)| if is_grid(&at) { "" } else { name });
        Table {
            delimiter: self.delimiter,
            start: self.end,
            has_asides: true,
            types: Vec::new(),
            names: self.names[..width].iter().enumerate().map(name).collect(),
            label: names::best_label(others),
            boxes: self.position(|name| name == "box"),
            verdict: self.position(|name| name == "verdict"),
            detail: self.position(|name| name == "detail"),
            is_report: names::are_a_report(self.normal.iter().map(String::as_str)),
            puzzle,
            solution,
        }
    }
}
