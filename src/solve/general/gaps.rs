//! The digits that the givens leave to be placed.

use super::geometry::Geometry;
use crate::grid::{Grid, Shape};

/// For each unit, the digits that it lacks. Bit 0 stands for the digit 1.
pub(super) struct Gaps {
    geometry: &'static Geometry,
    by_unit: [u32; 3 * Shape::MAX_SIDE],
}

impl Gaps {
    /// `None` if the givens clash.
    pub(super) fn of(puzzle: &Grid) -> Option<Self> {
        let (geometry, side) = (Geometry::of(puzzle.shape()), puzzle.shape().side());
        let mut by_unit = [(1 << side) - 1; 3 * Shape::MAX_SIDE];
        let mut repeated = 0;
        for (cell, &digit) in puzzle.digits().iter().enumerate() {
            let bit = 1 << digit >> 1;
            for unit in geometry.units_of(cell) {
                repeated |= bit & !by_unit[unit];
                by_unit[unit] &= !bit;
            }
        }
        (repeated == 0).then_some(Self { geometry, by_unit })
    }

    pub(super) fn in_unit(&self, unit: usize) -> u32 {
        self.by_unit[unit]
    }

    /// The digits that the row, column and box of `cell` all lack.
    #[inline]
    pub(super) fn in_cell(&self, cell: usize) -> u32 {
        let [row, column, block] = self.geometry.units_of(cell).map(|unit| self.by_unit[unit]);
        row & column & block
    }
}
