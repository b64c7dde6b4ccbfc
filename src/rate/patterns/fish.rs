//! Fish: a digit's places in some lines lie within as many crossing lines.

use super::tuples;
use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::{Kind, cells_in};
use crate::rate::sets::{Candidates, Nine, Units};

/// The base units need the digit as often as the cover units can take it.
pub(in crate::rate) struct Fish {
    pub(super) digit: usize,
    pub(super) base: Units,
    pub(super) cover: Units,
}

impl Fish {
    /// The candidates whose absence makes the pattern.
    pub(in crate::rate) fn absent(&self) -> Candidates {
        Candidates::of_digit(cells_in(self.base) - cells_in(self.cover), self.digit)
    }

    pub(in crate::rate) fn victims(&self) -> Candidates {
        Candidates::of_digit(cells_in(self.cover) - cells_in(self.base), self.digit)
    }

    pub(super) fn terms(&self, board: &Board) -> Vec<Term> {
        let cells = board.candidates[self.digit] & cells_in(self.base);
        vec![Term::Units(self.base), Term::digit(self.digit), Term::Units(self.cover), Term::Cells(cells)]
    }

    pub(super) fn deduction(&self, board: &Board, technique: Technique) -> Option<Deduction> {
        let effect = Effect::removing(self.victims(), &board.candidates)?;
        Some(Deduction::new(technique, effect, "In {0}, {1} fits only within {2}", self.terms(board)))
    }
}

/// Offers `visit` each fish of `size` lines until it returns something.
pub(in crate::rate) fn each<T>(
    board: &Board,
    digits: Nine,
    size: usize,
    mut visit: impl FnMut(Fish) -> Option<T>,
) -> Option<T> {
    [(Kind::Column, Kind::Row), (Kind::Row, Kind::Column)].into_iter().find_map(|(along, across)| {
        digits.iter().find_map(|digit| {
            let lines: [Nine; 9] = std::array::from_fn(|line| board.spots[9 * along as usize + line][digit]);
            if lines.iter().filter(|spots| !spots.is_empty()).count() < 2 * size {
                return None;
            }
            tuples::search(&lines, size, size, |base, cover| {
                visit(Fish { digit, base: along.units(base), cover: across.units(cover) })
            })
        })
    })
}

pub(in crate::rate) fn find(board: &Board, digits: Nine, size: usize) -> Option<Deduction> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    each(board, digits, size, |fish| fish.deduction(board, technique))
}
