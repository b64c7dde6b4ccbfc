//! Which columns of a block are cells, and which are labels, margins or decoration.

use super::block::{self, Row};
use super::token::{self, DOT, Token};
use crate::grid::Shape;

/// What may stand between or beside cells without being one.
const FILLERS: [Token; 7] = [
    Token::Word,
    Token::Empty,
    Token::Mark(b'*'),
    Token::Mark(b'+'),
    Token::Mark(b'-'),
    Token::Mark(b'_'),
    DOT,
];

pub(super) fn is_side(side: usize) -> bool {
    Shape::with_side(side).is_ok()
}

/// The side of the grids that `rows` most likely make, given that most are `width` wide.
pub(super) fn likely_side(rows: &[&Row], width: usize) -> usize {
    let regular: Vec<&Row> = rows.iter().copied().filter(|row| row.width() == width).collect();
    let largest = token::largest(block::tokens_of(&regular));
    let spelled = token::spells_blanks(block::tokens_of(rows));
    let is_decoration = |filler: Token| match filler {
        Token::Word => spelled,
        Token::Empty => spelled || !is_side(width),
        _ => !is_side(width),
    };
    let without = |filler| side_without(rows, filler).filter(|&side| side < width && side >= largest);
    if let Some(side) = FILLERS.into_iter().filter(|&filler| is_decoration(filler)).find_map(without) {
        return side;
    }
    if let Some(columns) = between_spacers(&regular, width) {
        return columns.len();
    }
    let is_margin = |column: &usize| regular.iter().all(|row| is_margin(row.tokens[*column]));
    let left = (0..width).take_while(is_margin).count();
    let right = (left..width).rev().take_while(is_margin).count();
    let counts = |column: usize| {
        let steps = regular
            .windows(2)
            .filter(|pair| token::counts_on(pair[0].tokens[column], pair[1].tokens[column]));
        steps.count() * 5 >= regular.len() * 3
    };
    if left < width && counts(left) && width != 9 {
        let both_sides = usize::from(counts(width - 1));
        let sides = (width - left - right - both_sides).saturating_sub(1)..width - left;
        return sides.into_iter().find(|&side| is_side(side)).unwrap_or(width);
    }
    // A last column with no given is likelier than a side other than 9.
    let mut sides = (width - left - right..=width).filter(|&side| is_side(side) && side >= largest);
    sides.clone().find(|&side| side == 9).or(sides.next()).unwrap_or(width)
}

/// The columns of cells, if an empty column sets each stack of boxes apart.
fn between_spacers(rows: &[&Row], width: usize) -> Option<Vec<usize>> {
    let mut shapes =
        (Shape::MIN_SIDE..width.min(Shape::MAX_SIDE + 1)).filter_map(|side| Shape::with_side(side).ok());
    // A band is as many boxes wide as a box is rows high.
    let shape = shapes.find(|shape| shape.side() + shape.box_rows() - 1 == width && !is_side(width))?;
    let (spacers, columns): (Vec<_>, _) =
        (0..width).partition(|at| (at + 1).is_multiple_of(shape.box_columns() + 1));
    rows.iter().all(|row| spacers.iter().all(|&at| row.tokens[at] == Token::Empty)).then_some(columns)
}

/// The side that nearly all rows have once `filler` is gone.
fn side_without(rows: &[&Row], filler: Token) -> Option<usize> {
    let widths = rows.iter().map(|row| row.tokens.iter().filter(|&&token| token != filler).count());
    let side = block::commonest(widths.clone()).filter(|&side| is_side(side))?;
    (widths.filter(|&width| width == side).count() * 4 >= rows.len() * 3).then_some(side)
}

fn is_margin(token: Token) -> bool {
    matches!(token, Token::Empty | Token::Word)
}

/// The cells of `rows`, if each has `side` of them once labels, margins and decoration are gone.
pub(super) fn cells(rows: &[&Row], side: usize) -> Option<Vec<Token>> {
    if rows.iter().all(|row| row.width() == side) {
        return Some(block::tokens_of(rows).copied().collect());
    }
    let kept = |row: &Row, filler: Token| row.tokens.iter().filter(|&&token| token != filler).count();
    let filler = FILLERS.into_iter().find(|&filler| rows.iter().all(|row| kept(row, filler) == side));
    match filler {
        Some(filler) if is_decoration(rows, filler) => {
            Some(block::tokens_of(rows).copied().filter(|&token| token != filler).collect())
        }
        _ => {
            let columns = cell_columns(rows, side)?;
            Some(rows.iter().flat_map(|row| columns.iter().map(|&column| row.tokens[column])).collect())
        }
    }
}

/// Whether `filler` is not simply the blank of rows that each have as many givens.
fn is_decoration(rows: &[&Row], filler: Token) -> bool {
    let places = |row: &Row| row.tokens.iter().map(|&token| token == filler).collect::<Vec<_>>();
    let others = block::tokens_of(rows).filter(|&&token| token != filler);
    let in_columns = rows.iter().all(|row| places(row) == places(rows[0]));
    let at_ends =
        |row: &&Row| row.tokens.split(|&token| token == filler).filter(|run| !run.is_empty()).count() == 1;
    if is_margin(filler) {
        token::spells_blanks(others) || in_columns || rows.iter().all(at_ends)
    } else {
        in_columns
    }
}

fn cell_columns(rows: &[&Row], side: usize) -> Option<Vec<usize>> {
    let width = rows.first()?.width();
    if width < side || rows.iter().any(|row| row.width() != width) {
        return None;
    }
    if let Some(columns) = between_spacers(rows, width).filter(|columns| columns.len() == side) {
        return Some(columns);
    }
    let column = |column: usize| rows.iter().map(move |row| row.tokens[column]);
    let is_spare = |at: &usize| column(*at).all(is_margin);
    let has_text = |at: &usize| is_spare(at) && column(*at).any(|token| token == Token::Word);
    let is_label = |at: &usize| token::is_numbering(column(*at));

    // Labels bound the grid. They go first, as a column with no given looks like a margin.
    let (mut start, mut end) = (0, width);
    let first = (0..width).find(|at| !is_spare(at)).unwrap_or(width);
    let last = (0..width).rfind(|at| !is_spare(at)).unwrap_or(0);
    if let Some(label) =
        Some(first).filter(|at| at + side < end && is_label(at)).or((0..first).rfind(has_text))
    {
        start = label + 1;
    }
    if let Some(label) =
        Some(last).filter(|&at| start + side <= at && is_label(&at)).or((last..width).find(has_text))
    {
        end = label;
    }

    while end > start + side && is_spare(&(end - 1)) {
        end -= 1;
    }
    while end > start + side && is_spare(&start) {
        start += 1;
    }
    (end == start + side).then(|| (start..end).collect())
}
