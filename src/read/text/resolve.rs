//! From rows that no title divides to grids and errors.

use std::ops::Range;

use super::block::{self, Break, Row};
use super::columns::is_side;
use super::digits::{self, Spelled};
use super::fit::Block;
use super::row::Kind;
use super::token::{self, Token};
use super::{bounds, wrapped};
use crate::read::{Fault, InputFormat, Options, Record};

const OUT_OF_STEP: Fault = Fault::Ambiguous(
    "rows seem to be missing, as the grids clash when they are counted off: put an empty line between grids",
);

const ABREAST: Fault =
    Fault::Ambiguous("this is one grid or smaller ones side by side, and clashes either way");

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
    /// Whether more rows follow, so that a count need not come out.
    is_open: bool,
    found: Vec<Found>,
}

pub(super) fn grids(rows: &[Row], options: &Options, among_lines: bool, is_open: bool) -> Vec<Found> {
    let mut resolver = Resolver { options, among_lines, is_open: false, found: Vec::new() };
    for piece in bounds::pieces(&bounds::size_changes(rows), rows.len()) {
        resolver.is_open = is_open && piece.end == rows.len();
        resolver.resolve(&Block::new(&rows[piece]));
    }
    resolver.found
}

impl Resolver<'_> {
    fn resolve(&mut self, block: &Block) {
        if self.take_whole(block) {
            return;
        }
        let Some((cuts, is_exact)) = bounds::recurring(block) else { return self.take_undivided(block) };
        let by_blanks = cuts.iter().all(|&at| !block.rows[at].before.has(Break::SURE));
        let are_sound =
            |pieces: Vec<Range<usize>>| pieces.into_iter().all(|it| self.is_sound(&block.rows[it]));
        // What looks like separators may be rows of blanks.
        if by_blanks && !is_exact && bounds::counted(block, self.is_open).any(are_sound) {
            return self.take_undivided(block);
        }
        self.is_open = false;
        self.take_pieces(block.rows, &cuts, by_blanks);
    }

    fn is_sound(&self, rows: &[Row]) -> bool {
        Block::new(rows).grid(self.options).is_some_and(|(_, grid)| wrapped::is_sound(&grid))
    }

    /// Takes the block if it needs no cutting across.
    fn take_whole(&mut self, block: &Block) -> bool {
        let small = self.options.format != Some(InputFormat::Grid) && bounds::are_small_puzzles(block);
        if small {
            self.take_lines(block.rows);
        }
        small || self.take_abreast(block) || self.take_grid(block)
    }

    /// Takes grids that stand side by side, if the digits are too few for the width.
    fn take_abreast(&mut self, block: &Block) -> bool {
        let Block { solid, width, .. } = block;
        let side = token::largest(block::tokens_of(solid)).max(4);
        let fits =
            |side: &usize| is_side(*side) && width.is_multiple_of(*side) && solid.len().is_multiple_of(*side);
        let Some(side) = (side..=(side + 1).min(width / 2)).find(fits) else { return false };
        let is_regular = solid.len() == block.rows.len() && solid.iter().all(|row| row.width() == *width);
        if !is_regular
            || width.isqrt().pow(2) == *width
            || self.is_sound(block.rows)
            || wrapped::grids(block, self.options, false).is_some()
        {
            return false;
        }
        let places =
            solid.chunks(side).flat_map(|rows| (0..*width).step_by(side).map(move |left| (rows, left)));
        let grid = |(rows, left): (&[&Row], usize)| {
            let cells: Vec<Token> =
                rows.iter().flat_map(|row| &row.tokens[left..left + side]).copied().collect();
            (rows[0].line, digits::grid_of(&cells, self.options))
        };
        let grids: Vec<_> = places.map(grid).collect();
        let is_map = |reading: &Result<Spelled, _>| matches!(reading, Ok((grid, _)) if grid.is_region_map());
        if grids.iter().all(|(_, reading)| wrapped::is_sound(reading) || is_map(reading)) {
            grids.into_iter().for_each(|(line, reading)| self.push_block(line, reading, ""));
        } else {
            self.push(block, block.line(), Err(ABREAST));
        }
        true
    }

    fn push_block(&mut self, first_line: u64, reading: Result<Spelled, Fault>, label: &str) {
        let record = digits::record_of(first_line, reading).labelled(label);
        self.found.push(Found { record, first_line, is_block: true, header: Vec::new() });
    }

    /// Takes the block if it is exactly one grid.
    fn take_grid(&mut self, block: &Block) -> bool {
        let Some((line, mut reading)) = block.grid(self.options) else { return false };
        // A number right under the last row is a cell too many, not a title.
        if let [.., before, last] = block.rows
            && last.kind == Kind::Numbers
            && last.before == Break::NONE
            && before.kind == Kind::Row
        {
            reading = Err(Fault::CellCount(block.side * block.side + last.width()));
        }
        // Three lines of three numbers are no size line.
        let lines = block.rows.iter().take_while(|row| row.kind == Kind::Numbers && row.width() == 3).count();
        if lines >= 3 {
            self.push_block(block.rows[0].line, Err(Fault::CellCount(3 * lines)), "");
        }
        self.push(block, line, reading);
        // A few numbers at the very end are a grid that broke off.
        if let Some(last) =
            block.rows.last().filter(|last| last.kind == Kind::Numbers && last.before != Break::NONE)
            && last.width() > 1
        {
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

    fn take_pieces(&mut self, rows: &[Row], cuts: &[usize], by_blanks: bool) {
        let rows_of = |piece: Range<usize>| bounds::rows_of(rows, piece, by_blanks);
        let is_short = |piece: &Range<usize>| {
            let block = Block::new(rows_of(piece.clone()));
            block.solid.len() < block.side && block.distance() > 0
        };
        for group in bounds::pieces(cuts, rows.len()).chunk_by(|a, b| is_short(a) && is_short(b)) {
            // A stray empty line may have cut a grid. Parts of two grids would clash.
            let joined = Block::new(rows_of(group[0].start..group[group.len() - 1].end));
            if group.len() > 1 && self.is_sound(joined.rows) {
                self.take_grid(&joined);
            } else if group.len() > 1 && joined.solid.len() <= joined.side + 1 {
                self.refuse(&joined);
            } else {
                for block in group.iter().cloned().map(rows_of).map(Block::new) {
                    if !self.take_whole(&block) {
                        self.take_undivided(&block);
                    }
                }
            }
        }
    }

    /// Takes a block with no separator to go by: by counting rows, else by counting cells.
    fn take_undivided(&mut self, block: &Block) {
        let (start, mut is_counted) = (self.found.len(), false);
        for pieces in bounds::counted(block, self.is_open) {
            let mut sound = Vec::new();
            for grid in pieces.iter().map(|piece| Block::new(&block.rows[piece.clone()])) {
                let is_taken = self.take_grid(&grid);
                if !is_taken {
                    self.refuse(&grid);
                }
                let last = self.found.last().and_then(|found| found.record.puzzle.as_ref().ok());
                sound.push(is_taken && last.is_some_and(|grid| grid.clash().is_none()));
            }
            if bounds::are_in_step(&pieces, &sound, |rows| {
                block.rows.get(rows).is_some_and(|it| self.is_sound(it))
            }) {
                return;
            }
            self.found.truncate(start);
            is_counted = true;
        }
        let paragraphs = || block.rows.chunk_by(|_, next| !next.before.has(Break::SURE)).map(Block::new);
        let is_wrapped = |block: &Block| wrapped::grids(block, self.options, false).is_some();
        if is_counted {
            self.push(block, block.line(), Err(OUT_OF_STEP));
        } else if paragraphs().filter(is_wrapped).count() * 2 >= paragraphs().count() {
            paragraphs().for_each(|paragraph| self.take_wrapped(&paragraph, false));
        } else {
            self.take_wrapped(block, self.is_open);
        }
    }

    fn take_wrapped(&mut self, block: &Block, is_open: bool) {
        let Some(grids) = wrapped::grids(block, self.options, is_open) else { return self.refuse(block) };
        grids.into_iter().for_each(|(line, reading)| self.push_block(line, reading, &block.rows[0].label));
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
