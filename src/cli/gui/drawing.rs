//! The lines and clues of a puzzle, which the page lays over its cells.

use serde::Serialize;

use crate::draw::{self, Backdrop};
use crate::play::Game;
use crate::variant::{Digits, Sudoku};

#[derive(Serialize)]
pub(super) struct Drawing {
    svg: String,
    /// How many cells it reaches beyond each side of the grid.
    margin: f32,
    /// A sample of the mark, if it is a line, and its meaning.
    key: Vec<(Option<String>, String)>,
}

impl Drawing {
    pub(super) fn of(game: &Game) -> Self {
        let (position, shape) = (game.position(), game.puzzle().shape());
        let mut variant = game.puzzle().sudoku().variant().cloned();
        // The puzzle's own pencilmarks make way for what the player writes.
        for (cell, marks) in shape.cells().zip(variant.iter_mut().flat_map(|it| &mut it.pencilmarks)) {
            if position.grid().get(cell) != 0 || position.marks(cell).next().is_some() {
                *marks = Digits::MAX;
            }
        }
        let Backdrop { svg, margin, key } =
            draw::backdrop(variant.as_ref().map_or(game.puzzle().sudoku(), Sudoku::Variant));
        Self { svg, margin, key }
    }
}
