//! A puzzle and its rules, as a terminal shows them.

use std::fmt::{Display, Write};

use anstyle::Style;

use super::walls::Walls;
use crate::grid::{Cell, ruled};
use crate::variant::{Statement, Sudoku};

/// The longest line of words.
const WIDTH: usize = 79;

/// Draws a framed grid with its regions, cages and dots.
///
/// `text` gives each cell exactly `width` columns wide, so it may carry terminal styles.
pub(crate) fn grid<T: Display>(puzzle: Sudoku, width: usize, text: impl Fn(Cell) -> T) -> String {
    match puzzle.variant().and_then(Walls::of) {
        Some(walls) => walls.draw(width, text),
        None => ruled::draw(puzzle.givens().shape(), width, text),
    }
}

/// A paragraph for each statement, with its title in `style` and its clues below.
pub(crate) fn rules(statements: &[Statement], style: Style) -> String {
    let mut out = String::new();
    for Statement { title, text, clues } in statements {
        let _ = write!(out, "{style}{title}:{style:#}");
        fill(&mut out, title.len() + 1, text.split(' '));
        if let Some((last, rest)) = clues.split_last() {
            let clues = rest.iter().map(|clue| format!("{},", clue.words)).chain([last.words.clone()]);
            out.push(' ');
            fill(&mut out, 1, clues);
        }
    }
    out
}

/// What the signs in the [`grid`] of `puzzle` mean, where that is not plain.
pub(crate) fn key(puzzle: Sudoku) -> String {
    puzzle.variant().and_then(Walls::of).map(|walls| walls.key()).unwrap_or_default()
}

/// Continues a line that is `length` long with `items`, and ends it. What has no room goes on indented lines.
fn fill(out: &mut String, mut length: usize, items: impl Iterator<Item = impl AsRef<str>>) {
    for item in items {
        let item = item.as_ref();
        if length > 1 && length + 1 + item.len() > WIDTH {
            *out += "\n ";
            length = 1;
        }
        let _ = write!(out, " {item}");
        length += 1 + item.len();
    }
    out.push('\n');
}
