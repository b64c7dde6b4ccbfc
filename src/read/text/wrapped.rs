//! Integers that go by their total, because no width of row fits.

use std::borrow::Cow;

use super::block::{self, Row};
use super::columns::is_side;
use super::digits::{self, Placed};
use super::fit::Block;
use super::row::Kind;
use super::token::{self, Token};
use crate::grid::Shape;
use crate::read::Options;

/// The smallest side that holds the largest value and leaves no cell over.
pub(super) fn side_for(tokens: &[Token]) -> Option<usize> {
    let divides = |side: &usize| is_side(*side) && tokens.len().is_multiple_of(side * side);
    let smallest = (token::largest(tokens)..=Shape::MAX_SIDE).find(divides);
    // With no given to go by, or with one that is too large, a square is one grid.
    let square = Some(tokens.len().isqrt()).filter(|side| side * side == tokens.len() && is_side(*side));
    if token::largest(tokens) == 0 { square } else { smallest.or(square) }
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

/// The grids of a block, with or without a size line on top. If it `is_open`, the last is yet to be finished.
pub(super) fn grids(block: &Block, options: &Options, is_open: bool) -> Option<Vec<Placed>> {
    let rows: Vec<&Row> = block.rows.iter().filter(|row| row.kind != Kind::Blank).collect();
    let width = if is_side(block.side) { block.side } else { block.width };
    let is_bands = rows.len() == 3 && rows.iter().all(|row| row.width() == 27);
    if rows.iter().any(|row| row.packed && !is_bands || row.tokens[..row.width() - 1].contains(&Token::Empty))
    {
        return None;
    }
    let headers = rows.iter().take(3).take_while(|row| row.kind == Kind::Numbers).count();
    (0..=headers).map(|skipped| rows.split_at(skipped)).find_map(|(header, rows)| {
        let cells = rows.iter().flat_map(|row| row.filled().map(|token| (row.line, token)));
        let (lines, mut tokens): (Vec<_>, Vec<_>) = cells.unzip();
        tokens.truncate(if is_open { tokens.len() / 81 * 81 } else { tokens.len() });
        let side = side_for(&tokens)?;
        let is_one = tokens.len() == side * side;
        // Rows of a likely width that make no grid are damaged, not wrapped. So are squares of any side.
        let is_misfit = tokens.len().is_multiple_of(width) || token::largest(&tokens) + 1 < side;
        let is_rows = is_side(width) && (width == side || !is_one || is_misfit);
        let is_square = !is_one && width > 3 && rows.len().is_multiple_of(width);
        let numbers: Vec<usize> = block::tokens_of(header).map(|token| token.least_side(true)).collect();
        if is_rows || is_square || !header.is_empty() && !states_size(&numbers, side) {
            return None;
        }
        let grids = tokens.chunks(side * side).map(|cells| digits::grid_of(cells, options));
        let grids: Vec<Placed> = lines.into_iter().step_by(side * side).zip(grids).collect();
        // These might as well be boxes one after another, a list of clues, or cells that are out of step.
        let is_guess = is_side(width) || width * width == side || width == 3 || !is_one || !header.is_empty();
        (!is_guess || grids.iter().all(|(_, reading)| digits::is_sound(reading))).then_some(grids)
    })
}

/// Whether one of a header's `numbers` is the side or the box order, or two are the box's size.
pub(super) fn states_size(numbers: &[usize], side: usize) -> bool {
    numbers.iter().any(|&number| number == side || number.checked_mul(number) == Some(side))
        || numbers.windows(2).any(|pair| pair[0].checked_mul(pair[1]) == Some(side))
}
