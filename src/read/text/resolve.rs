//! From rows that no title divides to grids and errors.

use super::block::{self, Break, Row};
use super::columns::is_side;
use super::digits::{self, Spelled};
use super::fit::Block;
use super::row::Kind;
use super::token::{self, Token};
use super::{bounds, wrapped};
use crate::read::{Fault, InputFormat, Options, Record};

/// A record, and what the assembler must know about its source.
pub(super) struct Found {
    pub(super) record: Record,
    /// Where its rows start, headings included.
    pub(super) first_line: u64,
    /// Whether it took several lines, and so may be the answer to the grid before it.
    pub(super) is_block: bool,
    /// The numbers on short lines above it.
    pub(super) header: Vec<usize>,
}

struct Resolver<'a> {
    options: &'a Options,
    /// Whether one-line puzzles are near, so that a stray line of cells is a damaged one of those.
    among_lines: bool,
    found: Vec<Found>,
}

/// The grids and errors in `rows`, which more will follow if they are open.
pub(super) fn grids(rows: &[Row], options: &Options, among_lines: bool, is_open: bool) -> Vec<Found> {
    let mut resolver = Resolver { options, among_lines, found: Vec::new() };
    resolver.resolve(rows, is_open);
    resolver.found
}

impl Resolver<'_> {
    fn resolve(&mut self, rows: &[Row], is_open: bool) {
        let (block, sizes) = (Block::new(rows), bounds::by_size(rows));
        if sizes.is_none()
            && self.options.format != Some(InputFormat::Grid)
            && bounds::are_small_puzzles(&block)
        {
            self.take_lines(rows);
        } else if sizes.is_none() && (self.take_grid(&block) || self.take_abreast(&block)) {
        } else if let Some(pieces) = sizes.or_else(|| bounds::divide(&block, is_open, self.options)) {
            pieces
                .into_iter()
                .for_each(|it| self.resolve(&rows[it.clone()], is_open && it.end == rows.len()));
        } else if let Some(grids) = wrapped::grids(&block, self.options, is_open) {
            grids.into_iter().for_each(|(line, reading)| self.push_part(line, reading, &rows[0].label));
        } else {
            self.refuse(&block);
        }
    }

    /// Takes two to four grids that stand side by side, if each is sound or a map of regions.
    fn take_abreast(&mut self, Block { rows, solid, width, .. }: &Block) -> bool {
        let largest = token::largest(block::tokens_of(solid));
        let fits = |side: &usize| is_side(*side) && width % side == 0 && rows.len() % side == 0;
        let Some(side) = (largest..=largest + 1).filter(fits).find(|it| (2..=4).contains(&(width / it)))
        else {
            return false;
        };
        let grid = |rows: &[Row], left: usize| {
            let cells =
                rows.iter().filter(|row| row.width() == *width).flat_map(|row| &row.tokens[left..][..side]);
            let (grid, alphabet) = digits::grid_of(&cells.copied().collect::<Vec<_>>(), self.options).ok()?;
            (grid.clash().is_none() || grid.is_region_map()).then_some((rows[0].line, Ok((grid, alphabet))))
        };
        let grids = rows.chunks(side).flat_map(|rows| (0..*width).step_by(side).map(|left| grid(rows, left)));
        let grids: Option<Vec<_>> = grids.collect();
        grids.map(|grids| grids.into_iter().for_each(|(line, grid)| self.push_part(line, grid, ""))).is_some()
    }

    fn push_part(&mut self, first_line: u64, reading: Result<Spelled, Fault>, label: &str) {
        let record = digits::record_of(first_line, reading).labelled(label);
        self.found.push(Found { record, first_line, is_block: true, header: Vec::new() });
    }

    /// Takes the block if it is exactly one grid.
    fn take_grid(&mut self, block: &Block) -> bool {
        let Some((line, mut reading)) = block.grid(self.options) else { return false };
        // A number right under the last row is a cell too many, not a title.
        let last = block.rows.last().filter(|last| last.kind == Kind::Numbers);
        if let Some(last) = last.filter(|last| last.before == Break::NONE) {
            reading = Err(Fault::CellCount(block.side * block.side + last.width()));
        }
        // Three lines of three numbers are no size line.
        let lines = block.rows.iter().take_while(|row| row.kind == Kind::Numbers && row.width() == 3).count();
        if lines >= 3 {
            self.push_part(block.rows[0].line, Err(Fault::CellCount(3 * lines)), "");
        }
        self.push(block, line, reading);
        // A few numbers at the very end are a grid that broke off.
        if let Some(last) = last.filter(|last| last.before != Break::NONE && last.width() > 1) {
            self.take_lines(std::slice::from_ref(last));
        }
        true
    }

    fn take_lines(&mut self, rows: &[Row]) {
        for row in rows.iter().filter(|row| row.kind != Kind::Blank) {
            let reading = digits::grid_of(&wrapped::without_spare_fields(&row.tokens), self.options);
            if row.kind != Kind::Doubtful || row.width() >= 14 || !row.tokens.iter().any(Token::is_text) {
                let record = digits::record_of(row.line, reading).labelled(&row.label);
                self.found.push(Found { record, first_line: row.line, is_block: false, header: Vec::new() });
            }
        }
    }

    /// Reports a block that is no grid, unless it is only rules, titles and a few numbers.
    fn refuse(&mut self, block: &Block) {
        let count = |kind| block.rows.iter().filter(|row| row.kind == kind).count();
        let is_long = |row: &Row| row.kind != Kind::Blank && row.width() > 25;
        // A row of a 9x9 may also read as a number or a word, but those have few blanks.
        let is_sparse =
            |row: &Row| row.width() == 9 && row.filled().filter(|token| token.may_be_blank()).count() >= 3;
        let is_cells =
            |row: &Row| row.kind == Kind::Row && (!row.is_aside(25) || is_sparse(row)) || is_long(row);
        let are_lines = block.solid.len() < 4 || block.rows.iter().all(|row| is_long(row) && row.packed);
        if self.among_lines && are_lines
            || block.rows.len() > 1 && block.rows.iter().all(|row| row.width() > 60)
        {
            self.take_lines(block.rows);
        } else if block.rows.iter().any(is_cells) || block.solid.len() >= 3 || count(Kind::Numbers) >= 6 {
            self.push(block, block.line(), Err(block.fault()));
        }
    }

    fn push(&mut self, block: &Block, line: u64, reading: Result<Spelled, Fault>) {
        let above = block.rows.iter().take_while(|row| row.line <= line);
        let label = above.map(|row| row.label.as_str()).filter(|label| !label.is_empty()).last();
        let record = digits::record_of(line, reading).labelled(label.unwrap_or_default());
        self.found.push(Found {
            record,
            first_line: block.rows[0].line,
            is_block: true,
            header: block.header(),
        });
    }
}
