//! Sets of digits, with bit 0 for digit 1, and the sets that a grid's units hold.

use crate::random::Random;
use crate::solve::lanes::Node;

/// For each set, its digits' bit positions in rising order, and last its size.
static MEMBERS: [[u8; 10]; 512] = {
    let (mut members, mut entry) = ([[0; 10]; 512], 0);
    while entry < 512 * 9 {
        let (set, bit) = (entry / 9, entry % 9);
        if set >> bit & 1 == 1 {
            members[set][members[set][9] as usize] = bit as u8;
            members[set][9] += 1;
        }
        entry += 1;
    }
    members
};

/// A random one of `digits`, which must not be empty. A table, because a loop would be mispredicted.
#[inline]
pub(super) fn pick(digits: u16, random: &mut Random) -> u16 {
    let members = &MEMBERS[usize::from(digits & Node::ANY)];
    1 << members[random.below(members[9].into())]
}

/// Where a cell lies.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Place {
    row: u8,
    column: u8,
    box_number: u8,
    /// Its bit among the cells of its box.
    within_box: u16,
}

static PLACES: [Place; 81] = {
    let (mut places, mut cell) = ([Place { row: 0, column: 0, box_number: 0, within_box: 0 }; 81], 0);
    while cell < 81 {
        let (row, column) = (cell / 9, cell % 9);
        places[cell as usize] = Place {
            row,
            column,
            box_number: row / 3 * 3 + column / 3,
            within_box: 1 << (row % 3 * 3 + column % 3),
        };
        cell += 1;
    }
    places
};

/// The digits that stand in each unit. Sixteen entries spare a bounds check.
#[derive(Clone, Default)]
pub(super) struct Taken {
    rows: [u16; 16],
    columns: [u16; 16],
    boxes: [u16; 16],
}

impl Taken {
    /// The digits that stand in any unit of `cell`.
    #[inline]
    pub(super) fn around(&self, cell: usize) -> u16 {
        let Place { row, column, box_number, .. } = PLACES[cell];
        self.rows[entry(row)] | self.columns[entry(column)] | self.boxes[entry(box_number)]
    }

    /// Puts `digit` in `cell`, or takes it out again.
    #[inline]
    pub(super) fn toggle(&mut self, cell: usize, digit: u16) {
        let Place { row, column, box_number, .. } = PLACES[cell];
        self.rows[entry(row)] ^= digit;
        self.columns[entry(column)] ^= digit;
        self.boxes[entry(box_number)] ^= digit;
    }
}

#[inline]
fn entry(number: u8) -> usize {
    usize::from(number % 16)
}

/// What it takes to see that a blank is a single.
#[derive(Clone, Default)]
pub(super) struct Singles {
    taken: Taken,
    /// The filled cells of each box.
    filled: [u16; 16],
    /// For each digit, the rows that hold it, and the columns.
    lines: [[u16; 2]; 16],
}

impl Singles {
    pub(super) const FULL: Self = {
        let all = [Node::ANY; 16];
        Self {
            taken: Taken { rows: all, columns: all, boxes: all },
            filled: all,
            lines: [[Node::ANY; 2]; 16],
        }
    };

    /// Puts `digit` in `cell`, or takes it out again.
    #[inline]
    pub(super) fn toggle(&mut self, cell: usize, digit: u16) {
        let Place { row, column, box_number, within_box } = PLACES[cell];
        let [rows, columns] = &mut self.lines[entry(digit.trailing_zeros() as u8)];
        (*rows, *columns) = (*rows ^ 1 << row, *columns ^ 1 << column);
        self.filled[entry(box_number)] ^= within_box;
        self.taken.toggle(cell, digit);
    }

    /// Whether `digit` is a naked single of the blank `cell`, or a hidden single of its box.
    #[inline]
    pub(super) fn forces(&self, cell: usize, digit: u16) -> bool {
        const WHOLE_ROWS: [u16; 8] = [0o000, 0o007, 0o070, 0o077, 0o700, 0o707, 0o770, 0o777];
        let Place { row, column, box_number, within_box } = PLACES[cell];
        let [rows, columns] = self.lines[entry(digit.trailing_zeros() as u8)];
        let (rows, columns) = (rows >> (row / 3 * 3) & 7, columns >> (column / 3 * 3) & 7);
        let ruled_out = self.filled[entry(box_number)] | WHOLE_ROWS[usize::from(rows)] | (columns * 0o111);
        (self.taken.around(cell) | digit == Node::ANY) | (ruled_out | within_box == Node::ANY)
    }
}
