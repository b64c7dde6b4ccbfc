//! Making 9x9 puzzles on the lane solver.

mod dig;
mod fewer;
mod full_grid;
mod grow;

pub(super) use dig::{Draft, dig};
pub(super) use fewer::search_for_fewer;
pub(super) use grow::grow;

/// The row, column and box of each cell, numbered from 0, 9 and 18.
const UNITS: [[u8; 3]; 81] = {
    let (mut units, mut cell) = ([[0; 3]; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        units[cell as usize] = [row, 9 + column, 18 + row / 3 * 3 + column / 3];
        cell += 1;
    }
    units
};

/// The digits that stand in each unit, a bit for each.
#[derive(Clone, Default)]
struct Taken([u16; 32]);

impl Taken {
    /// The digits that stand in any unit of `cell`.
    #[inline]
    fn around(&self, cell: usize) -> u16 {
        UNITS[cell].iter().fold(0, |taken, &unit| taken | self.0[usize::from(unit) % 32])
    }

    /// Puts `digits` in the units of `cell`, or takes them out again.
    #[inline]
    fn toggle(&mut self, cell: usize, digits: u16) {
        UNITS[cell].iter().for_each(|&unit| self.0[usize::from(unit) % 32] ^= digits);
    }
}
