//! Grids drawn in text, with rules between the boxes.

use std::fmt::{Display, Write};

use super::{Cell, Shape};

/// Draws a framed grid, a line for each row and rule.
///
/// `text` gives each cell exactly `width` columns wide, so it may carry terminal styles.
pub(crate) fn draw<T: Display>(shape: Shape, width: usize, text: impl Fn(Cell) -> T) -> String {
    let box_rule = format!("+{}", "-".repeat(shape.box_columns() * (width + 1) + 1));
    let rule = box_rule.repeat(shape.box_rows()) + "+\n";
    let mut out = String::new();
    for cell in shape.cells() {
        if cell.column() == 0 && cell.row().is_multiple_of(shape.band_rows()) {
            out += &rule;
        }
        if cell.column().is_multiple_of(shape.box_columns()) {
            out += "| ";
        }
        let _ = write!(out, "{} ", text(cell));
        if cell.column() + 1 == shape.side() {
            out += "|\n";
        }
    }
    out + &rule
}

/// How many boxes the bars of a drawn row set apart. A label is narrower than a box, and an outer box may lack a space.
pub(crate) fn stacks(row: &str) -> usize {
    let widths = row.trim().split('|').map(str::len);
    let widest = widths.clone().max().unwrap_or(0);
    widths.filter(|width| width + 1 >= widest).count()
}
