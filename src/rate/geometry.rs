//! Tables of the 9x9 grid. Units are numbered in the order of search: boxes 0 to 8, columns 9 to
//! 17, rows 18 to 26. A cell's spot in a unit is its position there, from 0 to 8.

use super::sets::{Cells, Nine, Units};
use crate::grid::Unit;

/// A kind of unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Box,
    Column,
    Row,
}

impl Kind {
    pub(super) const ALL: [Self; 3] = [Self::Box, Self::Column, Self::Row];

    pub(super) const fn of(unit: usize) -> Self {
        Self::ALL[unit / 9]
    }

    /// Those units of this kind that have one of `numbers`.
    pub(super) const fn units(self, numbers: Nine) -> Units {
        Units((numbers.0 as u32) << (9 * self as usize))
    }

    pub(super) fn unit_of(self, cell: usize) -> usize {
        HOMES[cell][self as usize].0.into()
    }

    /// A unit is three runs of three cells: the distances within a run, and between runs.
    const fn strides(self) -> (usize, usize) {
        match self {
            Self::Box => (1, 9),
            Self::Column => (9, 27),
            Self::Row => (1, 3),
        }
    }

    /// Those of `cells` that have no other in their unit of this kind. All nine units are counted
    /// at once, by folding each onto its first cell.
    #[inline(always)]
    pub(super) fn loners(self, cells: Cells) -> Cells {
        let fold = |any: u128, many: u128, by: usize| {
            let (second, third) = (any >> by, any >> (2 * by));
            (
                any | second | third,
                many | many >> by | many >> (2 * by) | any & second | (any | second) & third,
            )
        };
        let (within, between) = self.strides();
        let (any, many) = fold(cells.0, 0, within);
        let (any, many) = fold(any, many, between);
        let first_cells = match self {
            Self::Box => 0o111 * (1 | 1 << 27 | 1 << 54),
            Self::Column => CELLS_OF[18].0,
            Self::Row => CELLS_OF[9].0,
        };
        cells & Cells((any & !many & first_cells) * CELLS_OF[9 * self as usize].0)
    }
}

const fn locate(unit: usize, spot: usize) -> usize {
    let number = unit % 9;
    let (first, (within, between)) =
        ([number / 3 * 27 + number % 3 * 3, number, number * 9], Kind::of(unit).strides());
    first[unit / 9] + spot % 3 * within + spot / 3 * between
}

static CELL_AT: [[u8; 9]; 27] = table!(|unit| table!(|spot| locate(unit, spot) as u8, 0; 9), [0; 9]; 27);

/// The cells of each unit.
pub(super) static CELLS_OF: [Cells; 27] = table!(|unit| {
    let (mut cells, mut spot) = (0, 0);
    while spot < 9 {
        cells |= 1 << locate(unit, spot);
        spot += 1;
    }
    Cells(cells)
}, Cells::NONE; 27);

/// The box, column and row of each cell, with its spot in them.
static HOMES: [[(u8, u8); 3]; 81] = table!(|cell| {
    let (row, column) = (cell as u8 / 9, cell as u8 % 9);
    [(row / 3 * 3 + column / 3, row % 3 * 3 + column % 3), (9 + column, row), (18 + row, column)]
}, [(0, 0); 3]; 81);

/// The three units of each cell.
pub(super) static UNITS_OF: [Units; 81] = table!(|cell| {
    let [(a, _), (b, _), (c, _)] = HOMES[cell];
    Units(1 << a | 1 << b | 1 << c)
}, Units::NONE; 81);

/// The twenty cells that each cell sees.
pub(super) static PEERS: [Cells; 81] = table!(|cell| {
    let [(a, _), (b, _), (c, _)] = HOMES[cell];
    Cells((CELLS_OF[a as usize].0 | CELLS_OF[b as usize].0 | CELLS_OF[c as usize].0) & !(1 << cell))
}, Cells::NONE; 81);

#[inline]
pub(super) fn cell_at(unit: usize, spot: usize) -> usize {
    CELL_AT[unit][spot].into()
}

#[inline]
pub(super) fn cells_at(unit: usize, spots: Nine) -> Cells {
    spots.iter().map(|spot| cell_at(unit, spot)).collect()
}

/// The box, column and row of `cell`, with its spot in them.
#[inline]
pub(super) fn homes(cell: usize) -> [(usize, usize); 3] {
    HOMES[cell].map(|(unit, spot)| (unit.into(), spot.into()))
}

pub(super) fn cells_in(units: Units) -> Cells {
    units.iter().fold(Cells::NONE, |cells, unit| cells | CELLS_OF[unit])
}

/// The cells that see every one of `cells`.
#[inline]
pub(super) fn seeing_all(cells: Cells) -> Cells {
    cells.iter().fold(Cells::ALL, |seeing, cell| seeing & PEERS[cell])
}

/// The units that hold every one of `cells`.
pub(super) fn units_holding(cells: Cells) -> Units {
    cells.iter().fold(Units::ALL, |units, cell| units & UNITS_OF[cell])
}

/// What the rest of the crate calls `unit`.
pub(super) fn named(unit: usize) -> Unit {
    [Unit::Box, Unit::Column, Unit::Row][unit / 9](unit % 9)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Shape;
    use crate::random::Random;

    #[test]
    fn the_tables_agree_with_the_general_geometry() {
        for unit in 0..27 {
            for (spot, cell) in Shape::CLASSIC.cells_of(named(unit)).enumerate() {
                let cell = Shape::CLASSIC.index_of(cell);
                assert_eq!(cell_at(unit, spot), cell);
                assert!(homes(cell).contains(&(unit, spot)));
                assert_eq!(PEERS[cell].len(), 20);
            }
        }
    }

    #[test]
    fn loners_are_alone_in_their_unit() {
        let mut random = Random::stream(1, 0);
        for count in 0..300 {
            let cells: Cells = (0..count % 30).map(|_| random.below(81)).collect();
            for kind in Kind::ALL {
                let alone = cells.iter().filter(|&cell| (cells & CELLS_OF[kind.unit_of(cell)]).len() == 1);
                assert_eq!(kind.loners(cells), alone.collect());
            }
        }
    }
}
