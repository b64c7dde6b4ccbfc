//! Sudoku as exact cover: tables that link candidates to the groups they belong to.
//!
//! A *candidate* is a digit in a cell. A *group* is a set of `side` candidates of which a solution
//! holds exactly one: the digits of a cell, or the places of a digit in a unit. Groups are numbered
//! with the cells first, in row order, then unit by unit and digit by digit.

use std::iter;
use std::sync::OnceLock;

use crate::grid::Shape;

/// A digit in a cell, both counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    cell: u16,
    digit: u16,
}

impl Candidate {
    pub(super) fn new(cell: usize, digit: usize) -> Self {
        Self { cell: cell as u16, digit: digit as u16 }
    }

    /// What `digits`, in the form that a grid has them, hold in `cell`, which must not be blank.
    pub(super) fn held_by(digits: &[u8], cell: usize) -> Self {
        Self::new(cell, usize::from(digits[cell] - 1))
    }

    pub(super) fn cell(self) -> usize {
        self.cell.into()
    }

    pub(super) fn digit(self) -> usize {
        self.digit.into()
    }

    pub(super) fn is_in(self, digits: &[u8]) -> bool {
        u16::from(digits[self.cell()]) == self.digit + 1
    }
}

/// Where a cell stands in one of its units.
#[derive(Clone, Copy, Default)]
struct Seat {
    /// The group of the unit's first digit.
    first_group: u16,
    unit: u8,
    position: u8,
}

/// The tables of one shape.
pub(super) struct Geometry {
    pub(super) shape: Shape,
    side: usize,
    /// By cell: its row, column and box.
    seats: Vec<[Seat; 3]>,
    /// By group, then by position.
    members: Vec<Candidate>,
}

impl Geometry {
    /// Built on first use, and shared from then on.
    pub(super) fn of(shape: Shape) -> &'static Self {
        const HEIGHTS: usize = Shape::MAX_SIDE / 2 + 1;
        // A flat box is as wide as the grid.
        const WIDTHS: usize = Shape::MAX_SIDE + 1;
        static ALL: [[OnceLock<Geometry>; WIDTHS]; HEIGHTS] =
            [const { [const { OnceLock::new() }; WIDTHS] }; HEIGHTS];
        ALL[shape.box_rows()][shape.box_columns()].get_or_init(|| Self::new(shape))
    }

    fn new(shape: Shape) -> Self {
        let (side, cells) = (shape.side(), shape.cell_count());
        let mut seats = vec![[Seat::default(); 3]; cells];
        let mut members = Vec::with_capacity(4 * cells * side);
        for cell in 0..cells {
            members.extend((0..side).map(|digit| Candidate::new(cell, digit)));
        }
        for (number, unit) in shape.units().enumerate() {
            let unit: Vec<usize> = shape.cells_of(unit).map(|cell| shape.index_of(cell)).collect();
            let first_group = (cells + number * side) as u16;
            for (position, &cell) in (0..).zip(&unit) {
                seats[cell][number / side] = Seat { first_group, unit: number as u8, position };
            }
            for digit in 0..side {
                members.extend(unit.iter().map(|&cell| Candidate::new(cell, digit)));
            }
        }
        Self { shape, side, seats, members }
    }

    /// The row, column and box of `cell`, numbered as [`Shape::units`] lists them.
    #[inline]
    pub(super) fn units_of(&self, cell: usize) -> [usize; 3] {
        self.seats[cell].map(|seat| seat.unit.into())
    }

    /// The cells of `unit`, in row order.
    pub(super) fn cells_of(&self, unit: usize) -> impl Iterator<Item = usize> {
        self.members[self.group_of(unit, 0) * self.side..][..self.side].iter().map(|member| member.cell())
    }

    /// The group of the places for `digit` in `unit`.
    #[inline]
    pub(super) fn group_of(&self, unit: usize, digit: usize) -> usize {
        (self.side + unit) * self.side + digit
    }

    /// The four groups of `candidate` (cell, row, column, box), each with its bit there.
    #[inline]
    pub(super) fn groups_of(&self, candidate: Candidate) -> [(usize, u32); 4] {
        let [row, column, block] = self.seats[candidate.cell()];
        let group = |seat: Seat| (usize::from(seat.first_group) + candidate.digit(), 1 << seat.position);
        [(candidate.cell(), 1 << candidate.digit), group(row), group(column), group(block)]
    }

    #[inline]
    pub(super) fn member(&self, group: usize, position: usize) -> Candidate {
        self.members[group * self.side + position]
    }

    /// The members of `group` that `set` has a bit for.
    #[inline]
    pub(super) fn members(&self, group: usize, set: u32) -> impl Iterator<Item = Candidate> {
        positions(set).map(move |position| self.member(group, position))
    }
}

/// The positions of the set bits, lowest first.
#[inline]
pub(super) fn positions(mut set: u32) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
