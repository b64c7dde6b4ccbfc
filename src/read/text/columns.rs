//! Which columns of a block are cells, and which are labels, margins or decoration.

use super::block::{self, Row};
use super::token::{self, Token};
use crate::grid::Shape;

pub(super) fn is_side(side: usize) -> bool {
    Shape::with_side(side).is_ok()
}

/// The side of the grids that `rows` most likely make, given that most are `width` wide.
pub(super) fn likely_side(rows: &[&Row], width: usize) -> usize {
    let usual = block::commonest(rows.iter().map(|row| unpadded(row).count())).unwrap_or(0);
    let is_regular = |row: &&Row| row.width() == width;
    let regular: Vec<&Row> = rows.iter().copied().filter(is_regular).take(4 * Shape::MAX_SIDE).collect();
    let holds_digits = |side: &usize| cells(&regular, *side).is_some_and(|it| token::largest(&it) <= *side);
    // A column with no given is likelier than a side other than 9, or than the number of rows.
    let sides = [usual.min(9), 9, rows.len(), usual].into_iter().chain(Shape::MIN_SIDE..=Shape::MAX_SIDE);
    sides.filter(|&side| is_side(side)).find(holds_digits).unwrap_or(width)
}

fn is_margin(token: Token) -> bool {
    matches!(token, Token::Empty | Token::Word)
}

fn unpadded(row: &Row) -> impl Iterator<Item = Token> {
    row.tokens.iter().copied().filter(|&token| !is_margin(token))
}

/// The cells of `rows`, if each has `side` of them once labels, margins and decoration are gone.
pub(super) fn cells(rows: &[&Row], side: usize) -> Option<Vec<Token>> {
    let width = rows.first()?.width();
    let is_even = width >= side && rows.iter().all(|row| row.width() == width);
    let bare = || rows.iter().flat_map(|row| unpadded(row)).collect::<Vec<_>>();
    if is_even && width == side {
        Some(block::tokens_of(rows).copied().collect())
    } else if rows.iter().all(|row| unpadded(row).count() == side) && token::largest(&bare()) <= side {
        Some(bare())
    } else {
        let columns =
            is_even.then(|| between_margins(rows, side).or_else(|| between_spacers(rows, side)))??;
        Some(rows.iter().flat_map(|row| columns.iter().map(|&column| row.tokens[column])).collect())
    }
}

/// The columns of cells, if a column of one mark sets each stack of boxes apart, and perhaps frames them.
fn between_spacers(rows: &[&Row], side: usize) -> Option<Vec<usize>> {
    let (width, shape) = (rows[0].width(), Shape::with_side(side).ok()?);
    let shift = usize::from(width < side + shape.box_rows());
    let (spacers, columns): (Vec<_>, Vec<_>) =
        (0..width).partition(|at| (at + shift).is_multiple_of(shape.box_columns() + 1));
    let mark = rows[0].tokens[*spacers.first()?];
    let is_mark = matches!(mark, Token::Mark(_)) || mark == Token::Empty && !is_side(width);
    let is_spacer = |&at: &usize| rows.iter().all(|row| row.tokens[at] == mark);
    let fits = width.abs_diff(side + shape.box_rows()) == 1 && (rows.len() != width || !is_side(width));
    (fits && is_mark && spacers.iter().all(is_spacer)).then_some(columns)
}

fn between_margins(rows: &[&Row], side: usize) -> Option<Vec<usize>> {
    let width = rows[0].width();
    let is_spare = |at: &usize| rows.iter().all(|row| is_margin(row.tokens[*at]));
    let has_text = |at: &usize| rows.iter().any(|row| row.tokens[*at] == Token::Word);
    let counts = |&at: &usize| {
        let steps = rows.windows(2).filter(|pair| token::counts_on(pair[0].tokens[at], pair[1].tokens[at]));
        steps.count() >= if rows.len() == side { side - 1 } else { rows.len() * 3 / 5 + 1 }
    };
    // Labels bound the grid. They go first, as a column with no given looks like a margin.
    let first = (0..width).find(|at| !is_spare(at)).unwrap_or(width);
    let last = (0..width).rfind(|at| !is_spare(at)).unwrap_or(0);
    let label = Some(first).filter(|at| at + side < width && counts(at)).or((0..first).rfind(has_text));
    let left = label.map_or(0, |at| at + 1);
    let right = Some(last).filter(|at| left + side <= *at && counts(at));
    let end = right.unwrap_or(last + 1).max(left + side);
    let is_inside = end <= width && end - side <= first.max(left) && !(last + 1..end).any(|at| has_text(&at));
    is_inside.then(|| (end - side..end).collect())
}
