//! From rows that no title divides to grids and errors.

use super::block::{Break, Row};
use super::digits::{self, Spelled};
use super::fit::Block;
use super::row::Kind;
use super::token::Token;
use super::{bounds, wrapped};
use crate::read::notation::{abreast, stated};
use crate::read::{Fault, InputFormat, Options, Record};

/// A record, and where it came from.
pub(super) struct Found {
    pub(super) record: Record,
    /// Where its rows start, headings included.
    pub(super) first_line: u64,
    /// Whether it took several lines, and so may be the answer to the grid before it.
    pub(super) is_block: bool,
    /// The numbers on short lines above it.
    pub(super) header: Vec<usize>,
}

impl Found {
    fn new(first_line: u64, reading: Result<Spelled, Fault>, label: &str) -> Self {
        Self::block(digits::record_of(first_line, reading).labelled(label))
    }

    fn block(record: Record) -> Self {
        Self { first_line: record.line.map_or(0, u64::from), record, is_block: true, header: Vec::new() }
    }

    fn of(block: &Block, line: u64, reading: Result<Spelled, Fault>) -> Self {
        let label = block.rows.iter().rfind(|row| row.line <= line && !row.label.is_empty());
        let found = Self::new(line, reading, label.map_or("", |row| &row.label));
        Self { first_line: block.rows[0].line, header: block.header(), ..found }
    }
}

/// The grids and errors in `rows`. If they are open, more follow. Among one-line puzzles, a stray line of
/// cells is a damaged one of those.
pub(super) fn grids(rows: &[Row], options: &Options, among_lines: bool, is_open: bool) -> Vec<Found> {
    let each = |pieces: bounds::Pieces| {
        let found = pieces.into_iter().map(|it| (is_open && it.end == rows.len(), &rows[it]));
        found.flat_map(|(is_open, rows)| grids(rows, options, among_lines, is_open)).collect()
    };
    let block = Block::new(rows);
    let solid =
        rows.iter().filter(|row| row.kind != Kind::Blank).map(|it| (it.line, &*it.label, &*it.tokens));
    if let Some(records) = stated::candidate_grids(solid, options) {
        records.into_iter().map(Found::block).collect()
    } else if let Some(pieces) = bounds::by_size(rows) {
        each(pieces)
    } else if options.format != Some(InputFormat::Grid) && bounds::are_small_puzzles(&block) {
        lines(rows, options)
    } else if let Some(found) = one_grid(&block, options) {
        found
    } else if let Some(grids) = abreast::grids(rows.iter().map(|row| &row.tokens[..]), options) {
        grids.into_iter().map(|(top, grid)| Found::new(rows[top].line, Ok(grid), "")).collect()
    } else if let Some(pieces) = bounds::divide(&block, is_open, options) {
        each(pieces)
    } else if let Some(grids) = wrapped::grids(&block, options, is_open) {
        grids.into_iter().map(|(line, reading)| Found::new(line, reading, &rows[0].label)).collect()
    } else {
        errors(&block, options, among_lines)
    }
}

/// The one grid, and errors for numbers around it that are no titles or sizes.
fn one_grid(block: &Block, options: &Options) -> Option<Vec<Found>> {
    let (line, reading) = block.grid(options)?;
    let above = block.rows.iter().take_while(|row| row.kind == Kind::Numbers && row.width() == 3).count();
    let scrap = (above >= 3).then(|| Found::new(block.rows[0].line, Err(Fault::CellCount(3 * above)), ""));
    let (reading, below) = match block.rows.last().filter(|last| last.kind == Kind::Numbers) {
        Some(last) if last.before == Break::NONE => {
            (Err(Fault::CellCount(block.side.pow(2) + last.width())), None)
        }
        last => (reading, last.filter(|last| last.width() > 1)),
    };
    let below = below.map(|row| Found::new(row.line, Err(Fault::CellCount(row.width())), ""));
    Some(scrap.into_iter().chain([Found::of(block, line, reading)]).chain(below).collect())
}

fn lines(rows: &[Row], options: &Options) -> Vec<Found> {
    let is_text = |it: &Token| matches!(it, Token::Letter(_) | Token::Word | Token::Stray(_));
    let is_title =
        |row: &Row| row.kind == Kind::Doubtful && row.width() < 14 && row.tokens.iter().any(is_text);
    let found = |row: &Row| {
        let reading = digits::grid_of(&wrapped::without_spare_fields(&row.tokens), options);
        Found { is_block: false, ..Found::new(row.line, reading, &row.label) }
    };
    rows.iter().filter(|row| row.kind != Kind::Blank && !is_title(row)).map(found).collect()
}

/// Reports a block that is no grid, unless it is only rules, titles and a few numbers.
fn errors(block: &Block, options: &Options, among_lines: bool) -> Vec<Found> {
    let rows = || block.rows.iter().filter(|row| row.kind != Kind::Blank);
    // A row of a 9x9 may also read as a number or a word, but those have few blanks.
    let is_sparse = |row: &Row| row.width() == 9 && row.filled().filter(|it| it.may_be_blank()).count() >= 3;
    let is_cells =
        |row: &Row| row.kind == Kind::Row && (!row.is_aside(25) || is_sparse(row)) || row.width() > 25;
    let are_lines = block.solid.len() < 4 || rows().all(|row| row.width() > 25 && row.packed);
    if among_lines && are_lines || block.rows.len() > 1 && rows().all(|row| row.width() > 60) {
        return lines(block.rows, options);
    }
    let is_damaged = rows().any(is_cells)
        || block.solid.len() >= 3
        || rows().count() >= 6
        || rows().filter(|row| row.nine.is_some()).count() > 2;
    let first = block.solid.first().copied().or(block.rows.first()).filter(|_| is_damaged);
    Vec::from_iter(first.map(|row| Found::of(block, row.line, Err(block.fault()))))
}
