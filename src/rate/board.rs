//! A puzzle part way through its solve, with pencil marks.

use super::geometry::{PEERS, UNITS_OF, cell_at, homes};
use super::sets::{Candidate, Candidates, Cells, Nine, Units};

/// The digits placed and the candidates left: all that singles need.
#[derive(Clone, Debug)]
pub(super) struct Position {
    /// As in a grid: from 1, with 0 for a blank.
    pub(super) digits: [u8; 81],
    pub(super) blanks: Cells,
    pub(super) candidates: Candidates,
}

impl Position {
    pub(super) fn new(digits: &[u8; 81]) -> Self {
        let (mut seen, mut blanks) = ([Cells::NONE; 10], Cells::NONE);
        for (cell, &digit) in digits.iter().enumerate().rev() {
            seen[usize::from(digit)] |= PEERS[cell];
            blanks = Cells(blanks.0 << 1 | u128::from(digit == 0));
        }
        let candidates = Candidates(std::array::from_fn(|digit| blanks - seen[digit + 1]));
        Self { digits: *digits, blanks, candidates }
    }

    /// Puts `digit` in each of `cells`.
    pub(super) fn place(&mut self, cells: Cells, digit: usize) {
        for cell in cells.iter() {
            self.digits[cell] = digit as u8 + 1;
            self.candidates[digit] -= PEERS[cell];
        }
        self.blanks -= cells;
        self.candidates.0.iter_mut().for_each(|places| *places -= cells);
    }
}

/// Candidates, indexed in each way that the techniques look at them.
#[derive(Clone, Debug)]
pub(super) struct Board {
    pub(super) candidates: Candidates,
    /// The digits of each cell.
    pub(super) digits: [Nine; 81],
    /// For each unit, the spots of each digit.
    pub(super) spots: [[Nine; 9]; 27],
}

impl Board {
    pub(super) fn new(candidates: &Candidates) -> Self {
        let mut board =
            Self { candidates: *candidates, digits: [Nine::NONE; 81], spots: [[Nine::NONE; 9]; 27] };
        for digit in 0..9 {
            candidates[digit].iter().for_each(|cell| board.toggle_in_indexes(cell, digit));
        }
        board
    }

    /// Removes a candidate that is there.
    #[inline]
    pub(super) fn remove(&mut self, candidate: Candidate) {
        self.candidates[candidate.digit()] -= Cells::of(candidate.cell());
        self.toggle_in_indexes(candidate.cell(), candidate.digit());
    }

    /// Removes every candidate but `kept`, and says where that changed anything.
    pub(super) fn retain(&mut self, kept: &Candidates) -> Focus {
        let mut changed = Focus::NOWHERE;
        for digit in 0..9 {
            for cell in (self.candidates[digit] - kept[digit]).iter() {
                self.toggle_in_indexes(cell, digit);
                changed.widen(Focus { digits: Nine::of(digit), units: UNITS_OF[cell] });
            }
        }
        self.candidates &= *kept;
        changed
    }

    #[inline]
    fn toggle_in_indexes(&mut self, cell: usize, digit: usize) {
        self.digits[cell].0 ^= 1 << digit;
        for (unit, spot) in homes(cell) {
            self.spots[unit][digit].0 ^= 1 << spot;
        }
    }

    /// The digits of each spot of `unit`.
    pub(super) fn digits_in(&self, unit: usize) -> [Nine; 9] {
        std::array::from_fn(|spot| self.digits[cell_at(unit, spot)])
    }

    /// The digits that any of `cells` may hold.
    pub(super) fn digits_of(&self, cells: Cells) -> Nine {
        cells.iter().fold(Nine::NONE, |digits, cell| digits | self.digits[cell])
    }

    /// The number of empty cells in `unit`.
    pub(super) fn blanks_in(&self, unit: usize) -> usize {
        self.spots[unit].iter().fold(Nine::NONE, |all, &spots| all | spots).len()
    }
}

impl Candidates {
    /// The cells that have exactly `COUNT` candidates.
    pub(super) fn cells_with<const COUNT: usize>(&self) -> Cells {
        let (mut at_least, mut more) = ([Cells::NONE; COUNT], Cells::NONE);
        for &cells in &self.0 {
            more |= at_least[COUNT - 1] & cells;
            for count in (1..COUNT).rev() {
                at_least[count] |= at_least[count - 1] & cells;
            }
            at_least[0] |= cells;
        }
        at_least[COUNT - 1] - more
    }
}

/// Where candidates have gone since a search last failed. A technique that stays within one digit
/// or one unit need look nowhere else.
#[derive(Clone, Copy, Debug)]
pub(super) struct Focus {
    pub(super) digits: Nine,
    pub(super) units: Units,
}

impl Focus {
    pub(super) const NOWHERE: Self = Self { digits: Nine::NONE, units: Units::NONE };
    pub(super) const EVERYWHERE: Self = Self { digits: Nine::ALL, units: Units::ALL };

    pub(super) fn widen(&mut self, other: Self) {
        self.digits |= other.digits;
        self.units |= other.units;
    }
}
