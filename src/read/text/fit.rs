//! One grid from a block of rows, or the reason why the block is none.

use super::block::{self, Break, Row};
use super::columns::{self, is_side};
use super::digits::{self, Spelled};
use super::row::Kind;
use super::token::{self, Token};
use crate::grid::Shape;
use crate::read::{Fault, Options};

const WHICH_BLANK_ROW: Fault =
    Fault::Ambiguous("an empty row or a rule may be a row of blanks: write blanks as 0 or . to settle it");

const UNSURE: Fault = Fault::Ambiguous(
    "it is unclear which rows and columns make the grid: remove labels, and put a title above each grid",
);

/// A block of rows, measured.
pub(super) struct Block<'a> {
    pub(super) rows: &'a [Row],
    /// The rows that hold cells for sure.
    pub(super) solid: Vec<&'a Row>,
    /// How wide most rows are, labels and margins included.
    pub(super) width: usize,
    /// The side that the grids most likely have.
    pub(super) side: usize,
}

impl<'a> Block<'a> {
    pub(super) fn new(rows: &'a [Row]) -> Self {
        let width = block::usual_width(rows);
        let solid: Vec<&Row> = block::solid(rows, width).collect();
        let is_plain = |token: &Token| matches!(token, Token::Number(_) | &token::DOT);
        let side = if width == 9 && block::tokens_of(&solid).all(is_plain) {
            width
        } else {
            columns::likely_side(&solid, width)
        };
        Self { rows, solid, width, side }
    }

    /// The line on which the first grid starts.
    pub(super) fn line(&self) -> u64 {
        self.solid.first().copied().or(self.rows.first()).map_or(0, |row| row.line)
    }

    /// The lines that may be rows of blanks: as wide as the rest, and in a mark that the rest use.
    fn blank_rows(&self) -> impl Iterator<Item = &'a Row> {
        self.rows.iter().filter(|row| {
            let mark = row.filled().next().unwrap_or(Token::Empty);
            let in_use = || block::tokens_of(&self.solid).any(|&token| token == mark);
            let spare = mark == Token::Empty && self.side < self.width && self.spells_blanks();
            row.kind == Kind::Blank
                && row.width() == self.width
                && (self.solid.is_empty() || in_use() && !spare)
        })
    }

    fn spells_blanks(&self) -> bool {
        token::spells_blanks(block::tokens_of(&self.solid))
    }

    /// How many rows it has too few or too many to be one grid.
    pub(super) fn distance(&self) -> usize {
        let heading = self.solid.first().is_some_and(|row| row.is_heading(self.side));
        let fewest = self.solid.len() - usize::from(heading);
        let most = self.solid.len() + self.blank_rows().count();
        fewest.saturating_sub(self.side).max(self.side.saturating_sub(most))
    }

    /// The grid, if the rows and columns are those of one, whatever its cells hold.
    pub(super) fn grid(&self, options: &Options) -> Option<(u64, Result<Spelled, Fault>)> {
        let (rows, is_guess) = self.grid_rows()?;
        let side = rows.len();
        let tokens = columns::cells(&rows, side)?;
        let reading = digits::grid_of(&tokens, options);
        let clashes = |(grid, _): &Spelled| grid.clash().is_some();
        // Dropping a column on top of a row would hide a missing row.
        let narrowed = side != self.side && token::largest(&tokens) < side;
        // A repeated row and a delimiter at the end of each look like a grid one size up.
        let repeats = || rows.windows(2).any(|pair| pair[0].tokens == pair[1].tokens);
        let widened = token::largest(&tokens) < side
            && rows.iter().all(|row| row.tokens.last() == Some(&Token::Empty))
            && repeats()
            && is_side(side - 1);
        // A repeated row can also take the place of a row of blanks.
        let is_left_out = |blank: &Row| rows.iter().all(|row| row.line != blank.line);
        let displaced =
            repeats() && self.blank_rows().any(is_left_out) && reading.as_ref().is_ok_and(clashes);
        if narrowed
            || widened
            || displaced
            || (is_guess || side != self.side) && reading.as_ref().map_or(true, clashes)
        {
            return None;
        }
        Some((rows[0].line, reading.map(|(grid, alphabet)| (self.in_stated_boxes(grid, options), alphabet))))
    }

    /// The rows of the one grid, and whether a line was left out on a guess.
    fn grid_rows(&self) -> Option<(Vec<&'a Row>, bool)> {
        let mut rows = self.solid.as_slice();
        let mut is_guess = false;
        if rows.len() > self.side {
            let is_sure = |row: &&Row| row.kind == Kind::Row;
            let inner = rows.iter().position(is_sure).zip(rows.iter().rposition(is_sure));
            let inner = inner.map(|(first, last)| &rows[first..=last]);
            rows =
                inner.filter(|inner| inner.len() >= self.side && inner.iter().all(is_sure)).unwrap_or(rows);
        }
        if let [heading, first, ..] = rows
            && heading.is_heading(self.side)
            && (rows.len() > self.side || heading.width() > self.side && heading.tokens[0] == Token::Empty)
        {
            is_guess = first.width() == self.side && first.before == Break::NONE;
            rows = &rows[1..];
            if rows.len() > self.side && rows[rows.len() - 1].is_heading(self.side) {
                rows = &rows[..rows.len() - 1];
            }
        }
        let square =
            rows.len() == self.side || rows.len() <= self.width && self.blank_rows().next().is_none();
        if square && is_side(rows.len()) {
            return Some((rows.to_vec(), is_guess));
        }
        Some((self.with_blank_rows(rows).filter(|_| is_side(self.side))?, is_guess))
    }

    /// `rows` and enough blank rows to make a grid, if that can be done in only one way.
    fn with_blank_rows(&self, rows: &[&'a Row]) -> Option<Vec<&'a Row>> {
        let wanted = self.side.checked_sub(rows.len())?;
        let blanks: Vec<&Row> = self.blank_rows().collect();
        let place = |blank: &Row| rows.partition_point(|row| row.line < blank.line);
        let one_place = blanks.iter().all(|blank| place(blank) == place(blanks[0]));
        let mut all = [rows, blanks.get(..wanted).filter(|_| wanted == blanks.len() || one_place)?].concat();
        all.sort_by_key(|row| row.line);
        Some(all)
    }

    /// The numbers on the short lines above the first row.
    pub(super) fn header(&self) -> Vec<usize> {
        let above = self.rows.iter().take_while(|row| row.kind == Kind::Numbers);
        above.flat_map(|row| &row.tokens).map(|token| token.least_side(true)).collect()
    }

    /// `grid` in the boxes that a size line gives, unless the options give others.
    fn in_stated_boxes(&self, grid: crate::Grid, options: &Options) -> crate::Grid {
        let overruled = options.shape == Some(grid.shape());
        let header = self.header();
        let mut stated = header.windows(2).filter_map(|pair| Shape::new(pair[0], pair[1]).ok());
        stated.find_map(|shape| grid.with_shape(shape)).filter(|_| !overruled).unwrap_or(grid)
    }

    /// Why the block is not one grid.
    pub(super) fn fault(&self) -> Fault {
        if digits::holds_candidates(block::tokens_of(&self.solid), self.side) {
            return Fault::Candidates;
        }
        // A row that lost most of its cells was set aside, and is the likeliest cause.
        let all: Vec<&Row> = self.rows.iter().filter(|row| row.kind != Kind::Blank).collect();
        let rows = if all.len() == self.side || self.solid.is_empty() { &all } else { &self.solid };
        let odd = rows.iter().position(|row| row.width() != self.width);
        match (rows.as_slice(), odd) {
            ([row], _) if !is_side(self.width) || self.width == 16 => Fault::CellCount(row.width()),
            _ if self.width < Shape::MIN_SIDE || self.width > Shape::MAX_SIDE && rows.len() != self.width => {
                Fault::CellCount(block::tokens_of(rows).count())
            }
            (_, Some(at)) if rows.len() <= self.side + 1 => {
                Fault::RowWidth { row: at + 1, found: rows[at].width(), expected: self.width }
            }
            _ if rows.len() < self.side && self.distance() == 0 => WHICH_BLANK_ROW,
            _ if rows.len() == self.side && is_side(self.side) => UNSURE,
            _ => match Shape::with_side(self.side) {
                Err(_) if is_side(rows.len()) => Fault::CellCount(block::tokens_of(rows).count()),
                Err(error) => error.into(),
                Ok(_) => Fault::RowCount { found: rows.len(), side: self.side },
            },
        }
    }
}
