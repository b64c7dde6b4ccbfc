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

/// The digits that stand in each unit, and the cells of each box that are filled.
#[derive(Clone, Default)]
pub(super) struct Taken {
    rows: [u16; 9],
    columns: [u16; 9],
    boxes: [u16; 9],
    filled: [u16; 9],
}

impl Taken {
    pub(super) const FULL: Self =
        Self { rows: [Node::ANY; 9], columns: [Node::ANY; 9], boxes: [Node::ANY; 9], filled: [Node::ANY; 9] };

    /// The digits that stand in any unit of `cell`.
    #[inline]
    pub(super) fn around(&self, cell: usize) -> u16 {
        let Place { row, column, box_number, .. } = PLACES[cell];
        self.rows[usize::from(row)] | self.columns[usize::from(column)] | self.boxes[usize::from(box_number)]
    }

    /// Puts `digit` in `cell`, or takes it out again.
    #[inline]
    pub(super) fn toggle(&mut self, cell: usize, digit: u16) {
        let Place { row, column, box_number, within_box } = PLACES[cell];
        self.rows[usize::from(row)] ^= digit;
        self.columns[usize::from(column)] ^= digit;
        self.boxes[usize::from(box_number)] ^= digit;
        self.filled[usize::from(box_number)] ^= within_box;
    }

    /// Whether `digit` is a naked single of the blank `cell`, or a hidden single of its box.
    #[inline]
    pub(super) fn forces(&self, cell: usize, digit: u16) -> bool {
        let Place { box_number, within_box, .. } = PLACES[cell];
        let number = usize::from(box_number);
        let mut ruled_out = self.filled[number] | within_box;
        for line in 0..3 {
            ruled_out |=
                u16::from(self.rows[number / 3 * 3 + line] & digit != 0) * (0b000_000_111 << (3 * line));
            ruled_out |=
                u16::from(self.columns[number % 3 * 3 + line] & digit != 0) * (0b001_001_001 << line);
        }
        (self.around(cell) | digit == Node::ANY) | (ruled_out == Node::ANY)
    }
}
