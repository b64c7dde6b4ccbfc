//! How the minlex form of a solved 9x9 can begin.
//!
//! The first row reads 123456789 however the columns are ordered, so a digit's label is its place
//! in that row. The second row then reads as a permutation of columns, which leads from each column
//! to the one that has the same digit in the top row. Once the first stack is ordered, reading
//! smallest forces the place of every other column, so a pair of rows has 18 orders and not 1296.

use std::array;

use super::minlex::{Lines, Smallest};
use super::nibbles::Nibbles;

/// A top row and an order of columns.
pub(super) struct Opening {
    pub(super) transposed: bool,
    pub(super) row: usize,
    pub(super) columns: Nibbles,
}

/// For each column, the column whose top row has the digit of its second row.
type Leads = [u8; 9];

/// Every opening that allows the smallest second row.
pub(super) fn openings(lines: &Lines) -> Vec<Opening> {
    let pairs: [Pair; 36] = array::from_fn(|number| Pair::new(lines, number));
    let mut best = Smallest::new();
    // The second row starts with 456 if it can, and else with 4571 if it can.
    for first_columns in [Pair::columns_of_pure_band, Pair::columns_in_two_cycles, |_: &Pair| 0x1FF] {
        for pair in &pairs {
            let mut firsts = first_columns(pair);
            while firsts != 0 {
                pair.open_with(firsts.trailing_zeros() as usize, &mut best);
                firsts &= firsts - 1;
            }
        }
        if !best.items.is_empty() {
            break;
        }
    }
    best.items
}

/// A top row and a second row from the same band.
struct Pair {
    transposed: bool,
    top: usize,
    leads: Leads,
}

impl Pair {
    /// One of the 36: two orientations, nine top rows, and two other rows in the band.
    #[inline]
    fn new(lines: &Lines, number: usize) -> Self {
        let (rows, top) = (&lines[number / 18], number / 2 % 9);
        let second = in_same_three(top, 1 + number % 2);
        let mut column_of = [0; 16];
        (0..9).for_each(|column| column_of[rows[top].get(column)] = column as u8);
        let leads = array::from_fn(|column| column_of[rows[second].get(column)]);
        Self { transposed: number >= 18, top, leads }
    }

    #[inline]
    fn lead(&self, column: usize) -> usize {
        usize::from(self.leads[column])
    }

    /// Every column, if the band keeps the same three digits together in all its boxes.
    fn columns_of_pure_band(&self) -> u16 {
        let [first, second, third] = [0, 1, 2].map(|column| self.lead(column) / 3);
        if (first == second) & (first == third) { 0x1FF } else { 0 }
    }

    fn columns_in_two_cycles(&self) -> u16 {
        (0..9).map(|column| u16::from(self.lead(self.lead(column)) == column) << column).sum()
    }

    /// Offers the orders that start with `first` and in which the second row starts with 45.
    fn open_with(&self, first: usize, best: &mut Smallest<Opening>) {
        for [second, third] in [[1, 2], [2, 1]].map(|steps| steps.map(|step| in_same_three(first, step))) {
            if self.lead(first) / 3 == self.lead(second) / 3 {
                let columns = self.order_from([first, second, third]);
                let mut places = Nibbles::default();
                (0..9).for_each(|place| places.put(columns[place], place));
                let reading = columns.iter().map(|&column| places.get(self.lead(column))).collect();
                let columns = columns.into_iter().collect();
                best.offer(reading, Opening { transposed: self.transposed, row: self.top, columns });
            }
        }
    }

    /// Puts each column that is led to in the first free place of its stack.
    fn order_from(&self, [a, b, c]: [usize; 3]) -> [usize; 9] {
        let (d, e) = (self.lead(a), self.lead(b));
        let f = d / 3 * 9 + 3 - d - e;
        // Three of these lead into the last stack.
        let mut last = [c, d, e, f].map(|column| self.lead(column));
        let mut found = 0;
        for at in 0..4 {
            last[found] = last[at];
            found += usize::from(last[at] / 3 == 3 - a / 3 - d / 3);
        }
        [a, b, c, d, e, f, last[0], last[1], last[2]]
    }
}

/// The line `step` places after `line` in its band or stack, going round.
#[inline]
fn in_same_three(line: usize, step: usize) -> usize {
    line / 3 * 3 + (line + step) % 3
}
