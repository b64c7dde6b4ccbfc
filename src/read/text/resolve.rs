//! From rows that no title divides to grids and errors.

use std::ops::Range;

use super::block::{Break, Row};
use super::bounds::Cuts;
use super::digits::{self, Spelled};
use super::fit::Block;
use super::row::Kind;
use super::token::Token;
use super::{bounds, wrapped};
use crate::read::{Fault, InputFormat, Options, Record};

/// A record, and what the assembler must know about its source.
pub(super) struct Found {
    pub(super) record: Record,
    /// Whether it took several lines, and so may be the answer to the grid before it.
    pub(super) is_block: bool,
    /// The numbers on short lines above it.
    pub(super) header: Vec<usize>,
}

pub(super) struct Resolver<'a> {
    pub(super) options: &'a Options,
    /// Whether one-line puzzles are near, so that a stray line of cells is a damaged one of those.
    pub(super) among_lines: bool,
    pub(super) found: Vec<Found>,
}

impl Resolver<'_> {
    pub(super) fn resolve(&mut self, rows: &[Row]) {
        for piece in bounds::pieces(&bounds::size_changes(rows), rows.len()) {
            let block = Block::new(&rows[piece]);
            if self.take_small_puzzles(&block) || self.take_grid(&block) {
                continue;
            }
            match bounds::recurring(&block) {
                Some(cuts) if cuts.is_exact || !self.counts_off(&block) => {
                    self.take_pieces(block.rows, &cuts)
                }
                _ => self.take_undivided(&block),
            }
        }
    }

    /// Whether counting rows gives sound grids throughout, so that what looked like separators are rows of blanks.
    fn counts_off(&self, block: &Block) -> bool {
        let is_sound = |piece: Range<usize>| {
            Block::new(&block.rows[piece])
                .grid(self.options)
                .is_some_and(|(_, grid)| wrapped::is_sound(&grid))
        };
        bounds::counted(block).is_some_and(|pieces| pieces.into_iter().all(is_sound))
    }

    /// Takes the block if it is exactly one grid.
    pub(super) fn take_grid(&mut self, block: &Block) -> bool {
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
            let record = Record::fault(block.rows[0].line, Fault::CellCount(3 * lines));
            self.found.push(Found { record, is_block: true, header: Vec::new() });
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

    /// Takes the block if each of its lines is a puzzle.
    pub(super) fn take_small_puzzles(&mut self, block: &Block) -> bool {
        let small = self.options.format != Some(InputFormat::Grid) && bounds::are_small_puzzles(block);
        if small {
            self.take_lines(block.rows);
        }
        small
    }

    pub(super) fn take_lines(&mut self, rows: &[Row]) {
        for row in rows.iter().filter(|row| row.kind != Kind::Blank) {
            let reading = digits::grid_of(&wrapped::without_spare_fields(&row.tokens), self.options);
            if row.kind != Kind::Doubtful || row.width() >= 14 || !row.tokens.iter().any(Token::is_text) {
                let record = digits::record_of(row.line, reading).labelled(&row.label);
                self.found.push(Found { record, is_block: false, header: Vec::new() });
            }
        }
    }

    fn take_pieces(&mut self, rows: &[Row], cuts: &Cuts) {
        let block_of = |piece: Range<usize>| Block::new(bounds::rows_of(rows, piece));
        let is_short = |piece: &Range<usize>| {
            let block = block_of(piece.clone());
            block.solid.len() < block.side && block.distance() > 0
        };
        let pieces = bounds::pieces(&cuts.places, rows.len());
        for group in pieces.chunk_by(|a, b| is_short(a) && is_short(b)) {
            // A stray empty line may have cut a grid. Parts of two grids would clash.
            let joined = block_of(group[0].start..group[group.len() - 1].end);
            let is_guess = cuts.is_guess || group.len() > 1;
            if is_guess && joined.grid(self.options).is_some_and(|(_, grid)| wrapped::is_sound(&grid)) {
                self.take_grid(&joined);
            } else if is_guess && joined.solid.len() <= joined.side + 1 {
                self.refuse(&joined);
            } else {
                for block in group.iter().cloned().map(block_of) {
                    if !self.take_small_puzzles(&block) && !self.take_grid(&block) {
                        self.take_undivided(&block);
                    }
                }
            }
        }
    }

    /// Takes a block with no separator to go by: by counting rows, else by counting cells.
    fn take_undivided(&mut self, block: &Block) {
        if let Some(pieces) = bounds::counted(block) {
            for grid in pieces.into_iter().map(|piece| Block::new(&block.rows[piece])) {
                if !self.take_grid(&grid) {
                    self.refuse(&grid);
                }
            }
        } else if !self.take_wrapped(block) && !self.take_wrapped_paragraphs(block.rows) {
            self.refuse(block);
        }
    }

    fn take_wrapped(&mut self, block: &Block) -> bool {
        let Some(grids) = wrapped::grids(block, self.options) else { return false };
        for (line, reading) in grids {
            let record = digits::record_of(line, reading).labelled(&block.rows[0].label);
            self.found.push(Found { record, is_block: true, header: Vec::new() });
        }
        true
    }

    /// Takes each paragraph by itself, if most of them are wrapped puzzles.
    fn take_wrapped_paragraphs(&mut self, rows: &[Row]) -> bool {
        let paragraphs: Vec<Block> =
            rows.chunk_by(|_, next| !next.before.has(Break::SURE)).map(Block::new).collect();
        let whole = paragraphs.iter().filter(|block| wrapped::grids(block, self.options).is_some()).count();
        let most = whole * 2 >= paragraphs.len();
        for block in paragraphs.iter().filter(|_| most) {
            if !self.take_wrapped(block) {
                self.refuse(block);
            }
        }
        most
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
        self.found.push(Found { record, is_block: true, header: block.header() });
    }
}
