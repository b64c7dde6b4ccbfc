//! What is on the paper: digits and pencil marks.

use super::{Move, Puzzle};
use crate::grid::{Cell, Grid};
use crate::variant::Marks;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    grid: Grid,
    /// For each cell. An entry hides its cell's marks, but keeps them.
    marks: Vec<Marks>,
}

impl Position {
    pub(super) fn after(puzzle: &Puzzle, moves: &[Move]) -> Self {
        let mut position =
            Self { grid: puzzle.givens().clone(), marks: vec![0; puzzle.shape().cell_count()] };
        moves.iter().for_each(|&made| position.apply(made, puzzle));
        position
    }

    /// The givens and the entries.
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The pencil marks on show in `cell`, smallest first.
    pub(crate) fn marks(&self, cell: Cell) -> impl Iterator<Item = u8> {
        let shape = self.grid.shape();
        let marks = if self.grid.get(cell) == 0 { self.marks[shape.index_of(cell)] } else { 0 };
        (1..=shape.side() as u8).filter(move |digit| marks & 1 << digit != 0)
    }

    pub(super) fn apply(&mut self, next: Move, puzzle: &Puzzle) {
        let shape = self.grid.shape();
        match next {
            Move::Place(cell, digit) => {
                self.grid.set(cell, digit);
                puzzle.referee().rule_out(&self.grid, cell, &mut self.marks);
            }
            Move::Erase(cell) if self.grid.get(cell) != 0 => self.grid.set(cell, 0),
            Move::Erase(cell) => self.marks[shape.index_of(cell)] = 0,
            Move::Mark(cell, digit) => self.marks[shape.index_of(cell)] ^= 1 << digit,
            Move::MarkAll => self.marks = puzzle.referee().candidates(&self.grid),
            Move::Restart => *self = Self::after(puzzle, &[]),
        }
    }
}
