//! The ladder for every size and variant: human steps over houses and the constraints of rules.
//!
//! ```text
//! loop: take a step from the lowest rung that has one
//! the level is that of the highest rung that was needed
//! ```
//!
//! A rung that applies goes on applying, or gives way to a lower one, as candidates go. So the order of steps
//! does not matter to a level, and a [`Board`] that has nothing to explain takes all that each sweep finds.
//! No step assumes that the puzzle is unique, so a solve is also the proof that it is.

mod board;
mod cage;
mod clue;
mod demand;
mod fill;
mod geometry;
mod innies;
mod leftovers;
mod locked;
mod narrow;
mod reason;
mod rung;
mod set;
mod singles;
mod steps;
mod subsets;
mod sum;
#[cfg(test)]
mod tests;
mod trial;

pub(crate) use board::Board;
pub(crate) use clue::Clue;
pub(crate) use geometry::Geometry;
pub(crate) use rung::{Bands, Rung};
pub(crate) use steps::Marks;

use crate::deadline::Deadline;
use crate::variant::Sudoku;

/// A puzzle as the ladder sees it.
pub(super) struct Problem<'a> {
    puzzle: Sudoku<'a>,
    geometry: Geometry,
    clues: Vec<Clue>,
}

impl<'a> Problem<'a> {
    pub(super) fn new(puzzle: Sudoku<'a>) -> Self {
        let clues = puzzle.variant().map(Clue::all_of).unwrap_or_default();
        Self { puzzle, geometry: Geometry::of(puzzle), clues }
    }

    pub(super) fn bands(&self) -> Bands {
        Bands::of(self.geometry.shape, self.puzzle.classic().is_some())
    }

    /// The board on which a solve starts.
    pub(super) fn board(&self, deadline: Deadline) -> Board<'_> {
        let mut board = Board::new(&self.geometry, deadline);
        let pencilmarks = self.puzzle.variant().map_or(&[][..], |variant| &variant.pencilmarks);
        for (cell, &marks) in pencilmarks.iter().enumerate() {
            board.strike(cell, !set::Set::from(marks));
        }
        for (cell, &digit) in self.puzzle.givens().digits().iter().enumerate() {
            board.give(cell, digit);
        }
        self.clues.iter().for_each(|clue| board.add(clue));
        board
    }
}
