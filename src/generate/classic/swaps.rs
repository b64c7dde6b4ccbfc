//! Cells of two neighbouring lines that hold the same few digits. Swapping them between the lines makes
//! another solution, so one of them must be given.
//!
//! ```text
//! [1 . .] [2 . .] [3 . .]     With two digits, the cells are the corners of a rectangle.
//! [2 . .] [3 . .] [1 . .]
//! ```

/// Longer swaps are too seldom blank to be worth a look.
const MOST_DIGITS: usize = 3;

/// A solution and its givens: by bands and by stacks, each of three lines.
#[derive(Clone)]
pub(super) struct Swaps([[[Line; 3]; 3]; 2]);

#[derive(Clone, Copy, Default)]
struct Line {
    /// Four bits for each place: its digit, from 0. Above them, from bit [`GIVENS`], a bit for each given.
    digits: u64,
    /// Four bits for each digit: its place.
    places: u64,
}

const GIVENS: usize = 48;

impl Swaps {
    /// `solution`, with all of its digits given or none.
    pub(super) fn of(solution: &[u8; 81], is_given: bool) -> Self {
        let blank = Line { digits: if is_given { 0x1ff << GIVENS } else { 0 }, places: 0 };
        let mut lines = [[[blank; 3]; 3]; 2];
        for (lines, [along, across]) in lines.iter_mut().zip([[1, 9], [9, 1]]) {
            for (number, line) in lines.as_flattened_mut().iter_mut().enumerate() {
                for place in 0..9 {
                    let digit = u64::from(solution[number * across + place * along] - 1);
                    line.digits |= digit << (4 * place);
                    line.places |= (place as u64) << (4 * digit % 64);
                }
            }
        }
        Self(lines)
    }

    /// Gives `cell`, or blanks it again.
    #[inline(always)]
    pub(super) fn toggle(&mut self, cell: usize) {
        let (row, column) = (cell / 9, cell % 9);
        self.0[0].as_flattened_mut()[row].digits ^= 1 << (GIVENS + column);
        self.0[1].as_flattened_mut()[column].digits ^= 1 << (GIVENS + row);
    }

    /// Whether `cell` is in a swap that has no given.
    #[inline(always)]
    pub(super) fn is_open_at(&self, cell: usize) -> bool {
        let (row, column) = (cell / 9, cell % 9);
        is_open_among(&self.0[0][row / 3], row % 3, column)
            | is_open_among(&self.0[1][column / 3], column % 3, row)
    }
}

#[inline(always)]
fn is_open_among(lines: &[Line; 3], own: usize, place: usize) -> bool {
    let [next, last] = [[1, 2], [2, 0], [0, 1]][own];
    lines[own].swaps_with(lines[next], place) | lines[own].swaps_with(lines[last], place)
}

impl Line {
    /// Follows each digit of `other` to its place in this line, to see if blanks lead back to `start`.
    #[inline(always)]
    fn swaps_with(self, other: Self, start: usize) -> bool {
        let entry = |table: u64, at: u64| table >> (4 * at) & 15;
        let (mut place, mut visited) = (start as u64, 0);
        for _ in 0..MOST_DIGITS {
            place = entry(self.places, entry(other.digits, place));
            visited |= 1 << place;
        }
        (visited >> start & 1 == 1) & (visited & (self.digits | other.digits) >> GIVENS == 0)
    }
}
