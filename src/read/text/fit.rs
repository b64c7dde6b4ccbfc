//! One grid from a block of rows, or the reason why the block is none.

use super::block::{self, Break, Row};
use super::columns::{self, is_side};
use super::digits::{self, Placed, is_sound};
use super::row::Kind;
use super::token::{self, Token, ZERO};
use crate::grid::{Grid, Shape};
use crate::read::notation::saved::holds_candidates;
use crate::read::{Fault, Options};

const WHICH_BLANK_ROW: Fault =
    Fault::Ambiguous("an empty row or a rule may be a row of blanks: write blanks as 0 or . to settle it");

const UNSURE: Fault = Fault::Ambiguous(
    "the rows do not count off into grids, as if some were lost or are labels: put a title above each grid",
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
        let solid: Vec<&Row> = rows.iter().filter(|row| row.is_solid(width)).collect();
        let is_plain = |token: &Token| matches!(token, Token::Number(_) | &token::DOT);
        let side = if width == 9 && block::tokens_of(&solid).all(is_plain) {
            width
        } else {
            columns::likely_side(&solid, width)
        };
        Self { rows, solid, width, side }
    }

    /// Whether `row` may be a row of blanks: as wide as the rest, and in a mark that the rest use.
    pub(super) fn may_be_blank_row(&self, row: &Row) -> bool {
        let mark = row.filled().next().unwrap_or(Token::Empty);
        let tokens = || block::tokens_of(&self.solid).take(Shape::MAX_SIDE.pow(2));
        let is_spare = || mark == Token::Empty && self.side < self.width && token::spells_blanks(tokens());
        row.kind == Kind::Blank
            && row.width() == self.width
            && (self.solid.is_empty() || tokens().any(|&token| token == mark) && !is_spare())
    }

    pub(super) fn blank_rows(&self) -> impl Iterator<Item = &'a Row> {
        self.rows.iter().filter(|row| self.may_be_blank_row(row))
    }

    /// The grid, if the rows and columns are those of one, whatever its cells hold.
    pub(super) fn grid(&self, options: &Options) -> Option<Placed> {
        // Titles may look like damaged rows, but a grid has only a few.
        let is_title = |row: &Row| row.kind == Kind::Doubtful && self.solid.len() > self.side;
        let start = self.solid.iter().position(|row| !is_title(row)).unwrap_or(0);
        let end = self.solid.iter().rposition(|row| !is_title(row)).map_or(0, |last| last + 1);
        let rows = self.solid.get(start..end).filter(|inner| inner.len() >= self.side).unwrap_or(&self.solid);
        if self.rows.iter().filter(|row| row.kind != Kind::Blank).count() > rows.len().max(self.side) + 3
            || self.within(rows).any(|row| row.kind == Kind::Numbers)
        {
            return None;
        }
        let (heading, mut under) = match rows {
            [heading, under @ ..] if heading.is_heading(self.side) && !under.is_empty() => (heading, under),
            _ => return self.grid_of(rows, false, options),
        };
        if under.len() > self.side && under[under.len() - 1].is_heading(self.side) {
            under = &under[..under.len() - 1];
        }
        let from_zero = heading.tokens[0] == ZERO && self.side <= 9;
        let is_sure = heading.width() > self.side && heading.tokens[0] == Token::Empty
            || from_zero && !block::tokens_of(under).any(|&token| token == ZERO);
        let is_apart = under[0].width() != self.side || under[0].before.has(Break::SURE);
        let headed = self.grid_of(under, !is_sure && !is_apart, options);
        // Digits in order may also be the first row. If both readings are sound, neither is taken.
        let drops_blank = rows.len() == self.side && self.within(rows).any(|row| self.may_be_blank_row(row));
        match self.grid_of(rows, from_zero || rows.len() < self.side, options) {
            Some(whole) if !is_sure && !drops_blank && (headed.is_none() || is_sound(&whole.1)) => {
                headed.xor(Some(whole))
            }
            _ => headed,
        }
    }

    /// The grid of `solid` and of the blank rows that it needs. If a line or a column is left out on a guess,
    /// the grid must prove itself by being sound.
    fn grid_of(&self, solid: &[&'a Row], is_guess: bool, options: &Options) -> Option<Placed> {
        let is_square =
            solid.len() == self.side || solid.len() <= self.width && self.blank_rows().next().is_none();
        let rows = if is_square { solid.to_vec() } else { self.with_blank_rows(solid)? };
        let side = Some(rows.len()).filter(|&side| is_side(side))?;
        let tokens = columns::cells(&rows, side)?;
        let repeats = solid.windows(2).any(|pair| pair[0].tokens == pair[1].tokens);
        // Dropping a column would hide a missing row. A repeated row and a last delimiter look like a size up.
        let is_widened =
            repeats && is_side(side - 1) && rows.iter().all(|it| it.tokens.ends_with(&[Token::Empty]));
        // A blank row that is left out must not give way to a repeated row, or to one across an empty line.
        let has_spare = solid.len() + self.blank_rows().count() > side;
        if (side != self.side || is_widened) && token::largest(&tokens) < side
            || has_spare && (repeats || self.within(solid).any(|row| row.before.has(Break::GAP)))
        {
            return None;
        }
        // With so few digits, a rare size is likelier small grids side by side.
        let is_rare = side.isqrt().pow(2) != side && token::largest(&tokens) * 2 <= side;
        let is_guess =
            is_guess || has_spare && self.within(solid).count() == side || side != self.side || is_rare;
        let reading = digits::grid_of(&tokens, options)
            .map(|(it, alphabet)| (self.in_boxes(it, &rows, options), alphabet));
        (!is_guess || is_sound(&reading)).then(|| (rows[0].line, reading))
    }

    /// Every row after the first of `rows`, up to the last.
    fn within(&self, rows: &[&Row]) -> impl Iterator<Item = &Row> {
        let lines = rows.first().zip(rows.last()).map_or(0..0, |(first, last)| first.line + 1..last.line + 1);
        self.rows.iter().filter(move |row| lines.contains(&row.line))
    }

    /// `rows` and enough blank rows to make a grid, if that can be done in only one way.
    fn with_blank_rows(&self, rows: &[&'a Row]) -> Option<Vec<&'a Row>> {
        let wanted = self.side.checked_sub(rows.len())?;
        let mut blanks: Vec<&Row> = self.blank_rows().collect();
        // An empty row that a rule sets apart from the top is a table's header.
        let is_ruled =
            |it: &Row| it.before.has(Break::SURE) || it.kind == Kind::Blank && !self.may_be_blank_row(it);
        if let [header, rule, rest @ ..] = self.rows
            && self.may_be_blank_row(header)
            && is_ruled(rule)
            && (blanks.len() > wanted || !rest.iter().any(is_ruled))
        {
            blanks.remove(0);
        }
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

    /// `grid` in the boxes that the options give, else a size line, else the frame around its `rows`.
    fn in_boxes(&self, grid: Grid, rows: &[&Row], options: &Options) -> Grid {
        // A band is as many boxes wide as a box is rows high.
        let high = rows[rows.len() - 1].stacks;
        let is_ruled = high > 1 && rows.iter().skip(high).step_by(high).all(|row| row.before != Break::NONE);
        let drawn = is_ruled.then(|| Shape::new(high, rows.len() / high));
        let header = self.header();
        let stated = header.windows(2).map(|pair| Shape::new(pair[0], pair[1])).chain(drawn).flatten();
        options.shape.into_iter().chain(stated).find_map(|shape| grid.with_shape(shape)).unwrap_or(grid)
    }

    /// Why the block is not one grid.
    pub(super) fn fault(&self) -> Fault {
        if holds_candidates(block::tokens_of(&self.solid), self.side) {
            return Fault::Candidates;
        }
        // A row that lost most of its cells was set aside, and is the likeliest cause.
        let all: Vec<&Row> = self.rows.iter().filter(|row| row.kind != Kind::Blank).collect();
        let rows = if all.len() == self.side || self.solid.is_empty() { &all } else { &self.solid };
        let cell_count = Fault::CellCount(block::tokens_of(rows).count());
        match rows.iter().position(|row| row.width() != self.width) {
            _ if rows.len() == 1 && (!is_side(self.width) || self.width == 16) => cell_count,
            _ if self.width < Shape::MIN_SIDE || self.width > Shape::MAX_SIDE && rows.len() != self.width => {
                cell_count
            }
            Some(at) if rows.len() <= self.side + 1 => {
                Fault::RowWidth { row: at + 1, found: rows[at].width(), expected: self.width }
            }
            _ if (rows.len() + 1..=rows.len() + self.blank_rows().count()).contains(&self.side) => {
                WHICH_BLANK_ROW
            }
            _ if is_side(self.side) && rows.len().is_multiple_of(self.side) => UNSURE,
            _ => match Shape::with_side(self.side) {
                Err(_) if is_side(rows.len()) => cell_count,
                Err(error) => error.into(),
                Ok(_) => Fault::RowCount { found: rows.len(), side: self.side },
            },
        }
    }
}
