//! What is on the paper: digits and pencil marks.

use super::Move;
use crate::grid::{Cell, Grid, Shape, Unit};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    grid: Grid,
    /// For each cell, bit `d` stands for digit `d`. An entry hides its cell's marks, but keeps them.
    marks: Vec<u32>,
}

impl Position {
    pub(super) fn after(givens: &Grid, moves: &[Move]) -> Self {
        let mut position = Self { grid: givens.clone(), marks: vec![0; givens.shape().cell_count()] };
        moves.iter().for_each(|&made| position.apply(made, givens));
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

    pub(super) fn apply(&mut self, next: Move, givens: &Grid) {
        let shape = self.grid.shape();
        match next {
            Move::Place(cell, digit) => {
                self.grid.set(cell, digit);
                peers(shape, cell).for_each(|(_, peer)| self.marks[shape.index_of(peer)] &= !(1 << digit));
            }
            Move::Erase(cell) if self.grid.get(cell) != 0 => self.grid.set(cell, 0),
            Move::Erase(cell) => self.marks[shape.index_of(cell)] = 0,
            Move::Mark(cell, digit) => self.marks[shape.index_of(cell)] ^= 1 << digit,
            Move::MarkAll => self.marks = candidates(&self.grid),
            Move::Restart => *self = Self::after(givens, &[]),
        }
    }

    /// Another cell that holds `digit` in a unit of `cell`, and that unit.
    pub(super) fn holder_seen_from(&self, cell: Cell, digit: u8) -> Option<(Unit, Cell)> {
        peers(self.grid.shape(), cell).find(|&(_, peer)| self.grid.get(peer) == digit)
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        candidates(&self.grid).iter().any(|&digits| digits != 0)
    }
}

/// For each cell, the digits that the rules allow, with bit `d` for digit `d`. A filled cell has none.
pub(super) fn candidates(grid: &Grid) -> Vec<u32> {
    let shape = grid.shape();
    let places = |cell: Cell| [cell.row(), cell.column(), shape.box_of(cell)];
    let mut missing = [[(2u32 << shape.side()) - 2; Shape::MAX_SIDE]; 3];
    for (cell, digit) in shape.cells().zip(grid.digits()) {
        missing.iter_mut().zip(places(cell)).for_each(|(units, place)| units[place] &= !(1 << digit));
    }
    let allowed = |cell| missing.iter().zip(places(cell)).fold(u32::MAX, |all, (units, at)| all & units[at]);
    shape
        .cells()
        .zip(grid.digits())
        .map(|(cell, &digit)| if digit == 0 { allowed(cell) } else { 0 })
        .collect()
}

/// The other cells of each unit of `cell`. Those that share two units with it come twice.
fn peers(shape: Shape, cell: Cell) -> impl Iterator<Item = (Unit, Cell)> {
    let members = move |unit| shape.cells_of(unit).map(move |peer| (unit, peer));
    shape.units_of(cell).into_iter().flat_map(members).filter(move |&(_, peer)| peer != cell)
}
