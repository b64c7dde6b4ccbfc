//! Integers that go by their total, because no width of row fits.

use std::borrow::Cow;

use super::block::{Break, Row};
use super::columns::is_side;
use super::digits::{self, Spelled};
use super::fit::Block;
use super::row::Kind;
use super::token::{self, Token};
use crate::grid::Shape;
use crate::read::{Fault, Options};

/// The smallest side that holds the largest value and leaves no cell over.
pub(super) fn side_for(tokens: &[Token]) -> Option<usize> {
    let divides = |side: &usize| is_side(*side) && tokens.len().is_multiple_of(side * side);
    let smallest = (token::largest(tokens)..=Shape::MAX_SIDE).find(divides);
    // With no given to go by, or with one that is too large, a square is one grid.
    let square = Some(tokens.len().isqrt()).filter(|side| side * side == tokens.len() && is_side(*side));
    if token::largest(tokens) == 0 { square.or(smallest) } else { smallest.or(square) }
        .filter(|_| !tokens.is_empty())
}

/// `tokens` without the empty fields that stray separators make.
pub(super) fn without_spare_fields(tokens: &[Token]) -> Cow<'_, [Token]> {
    let is_square = |tokens: &[Token]| tokens.len().isqrt().pow(2) == tokens.len();
    match tokens {
        _ if !tokens.contains(&Token::Empty) => tokens.into(),
        _ if token::spells_blanks(tokens) => {
            tokens.iter().copied().filter(|&token| token != Token::Empty).collect()
        }
        [cells @ .., Token::Empty] if is_square(cells) => cells.into(),
        _ => tokens.into(),
    }
}

/// The grids of a block and their first lines, with or without a size line on top.
pub(super) fn grids(block: &Block, options: &Options, is_open: bool) -> Option<Grids> {
    let rows: Vec<&Row> = block.rows.iter().filter(|row| row.kind != Kind::Blank).collect();
    let headers = rows.iter().take(3).take_while(|row| row.kind == Kind::Numbers).count();
    (0..=headers).find_map(|skipped| {
        let (header, rows) = rows.split_at(skipped);
        let (side, grids) = by_total(rows, block, options, is_open)?;
        let numbers: Vec<usize> =
            header.iter().flat_map(|row| &row.tokens).map(|token| token.least_side(true)).collect();
        // With a cell a line, a first cell that happens to be 9 or 3 would hide a surplus one.
        let is_sound = || grids.iter().all(|(_, reading)| is_sound(reading));
        (header.is_empty() || states_size(&numbers, side) && is_sound()).then_some(grids)
    })
}

/// Whether one of a header's `numbers` is the side or the box order, or two are the box's size.
pub(super) fn states_size(numbers: &[usize], side: usize) -> bool {
    numbers.iter().any(|&number| number == side || number.checked_mul(number) == Some(side))
        || numbers.windows(2).any(|pair| pair[0].checked_mul(pair[1]) == Some(side))
}

pub(super) fn is_sound(reading: &Result<Spelled, Fault>) -> bool {
    matches!(reading, Ok((grid, _)) if grid.clash().is_none())
}

type Grids = Vec<(u64, Result<Spelled, Fault>)>;

fn by_total(rows: &[&Row], block: &Block, options: &Options, is_open: bool) -> Option<(usize, Grids)> {
    let width = if is_side(block.side) { block.side } else { block.width };
    let mut tokens = Vec::new();
    let mut starts = Vec::new();
    for row in rows {
        starts.push(tokens.len());
        tokens.extend(row.filled());
    }
    tokens.truncate(if is_open { tokens.len() / 81 * 81 } else { tokens.len() });
    let side = side_for(&tokens)?;
    let (cells, count) = (side * side, tokens.len() / (side * side));
    let is_bands = tokens.len() == 81 && rows.iter().all(|row| row.width() == 27);
    let has_empty_cells = rows.iter().any(|row| row.tokens[..row.width() - 1].contains(&Token::Empty));
    if rows.iter().any(|row| row.packed) && !is_bands || has_empty_cells {
        return None;
    }
    // Rows of a likely width that make no grid are damaged, not wrapped.
    let is_smaller = width == 9 && side < 9 || token::largest(&tokens) + 1 < side;
    // So are squares of a side that no grid has, though their cells may add up to several small ones.
    let is_square =
        width > 3 && rows.len().is_multiple_of(width) && rows.iter().all(|row| row.width() == block.width);
    let is_even = rows[1..]
        .iter()
        .zip(rows)
        .all(|(row, above)| above.width() == block.width && row.before == Break::NONE);
    let starts_lines = (1..count).all(|nth| starts.binary_search(&(nth * cells)).is_ok());
    if is_side(width) && (width == side || count > 1 || is_smaller)
        || count > 1 && is_square
        || !is_even && !starts_lines
    {
        return None;
    }
    let line = |nth: usize| rows[starts.partition_point(|&start| start <= nth * cells) - 1].line;
    let grids: Grids = tokens
        .chunks(cells)
        .enumerate()
        .map(|(nth, cells)| (line(nth), digits::grid_of(cells, options)))
        .collect();
    // These might as well be boxes one after another, a list of clues, or grids that are out of step.
    let is_guess = is_side(width) || width * width == side || width == 3 || count > 1;
    (!is_guess || grids.iter().all(|(_, reading)| is_sound(reading))).then_some((side, grids))
}
