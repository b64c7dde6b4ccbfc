//! The one rule of Sudoku: no digit twice in a row, a column or a box.

use std::fmt;

use super::{Alphabet, Cell, Grid, Shape, Unit};

/// Two cells of a unit that hold the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Clash {
    /// The repeated digit.
    pub digit: u8,
    /// The unit that holds it twice.
    pub unit: Unit,
    /// The two cells, in row order.
    pub cells: [Cell; 2],
}

impl Clash {
    pub(crate) fn in_words(&self, alphabet: Alphabet) -> String {
        let Self { digit, unit, cells: [first, second] } = self;
        format!("{} twice in {unit}: {first} and {second}", alphabet.symbol(*digit))
    }
}

/// Writes, for instance, `5 twice in row 3: r3c1 and r3c7`.
impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Alphabet::Standard))
    }
}

impl Grid {
    /// Whether no digit occurs twice in `row`. Blanks are allowed.
    ///
    /// # Panics
    ///
    /// If `row`, counted from 0, is not below the side.
    pub fn is_valid_row(&self, row: usize) -> bool {
        self.clash_in(Unit::Row(row)).is_none()
    }

    /// Whether no digit occurs twice in `column`. Blanks are allowed.
    ///
    /// # Panics
    ///
    /// If `column`, counted from 0, is not below the side.
    pub fn is_valid_column(&self, column: usize) -> bool {
        self.clash_in(Unit::Column(column)).is_none()
    }

    /// Whether no digit occurs twice in box `number`. Blanks are allowed.
    ///
    /// # Panics
    ///
    /// If `number`, counted from 0 in reading order, is not below the side.
    pub fn is_valid_box(&self, number: usize) -> bool {
        self.clash_in(Unit::Box(number)).is_none()
    }

    /// Whether `digit` is one of the grid's digits, `cell` is blank, and the cell's row, column
    /// and box all lack that digit. A valid move need not lead to a solution.
    ///
    /// # Panics
    ///
    /// If `cell` lies outside the grid.
    pub fn is_valid_move(&self, cell: Cell, digit: u8) -> bool {
        self.get(cell) == 0
            && (1..=self.shape.side()).contains(&usize::from(digit))
            && self.shape.units_of(cell).into_iter().all(|unit| self.lacks(unit, digit))
    }

    /// The first place where the digits break the rules, looking at rows, then columns, then
    /// boxes. `None` means that they keep the rules, not that there is a solution.
    pub fn clash(&self) -> Option<Clash> {
        if self.as_classic().is_some_and(classic_keeps_the_rules) {
            return None;
        }
        self.shape.units().find_map(|unit| self.clash_in(unit))
    }

    /// Other boxes under which no digits clash, if there are any.
    pub(crate) fn shape_without_clash(&self) -> Option<Shape> {
        let mut others = self.shape.with_same_side().into_iter().filter(|&shape| shape != self.shape);
        others.find(|&shape| self.with_shape(shape).is_some_and(|grid| grid.clash().is_none()))
    }

    /// Whether the grid is full and keeps the rules.
    pub fn is_solved(&self) -> bool {
        self.is_full() && self.clash().is_none()
    }

    /// Whether the digit in `cell` also stands elsewhere in its row, column or box.
    pub(crate) fn clashes_at(&self, cell: Cell) -> bool {
        let digit = self.get(cell);
        let mut peers = self.shape.units_of(cell).into_iter().flat_map(|unit| self.shape.cells_of(unit));
        digit != 0 && peers.any(|peer| peer != cell && self.get(peer) == digit)
    }

    fn lacks(&self, unit: Unit, digit: u8) -> bool {
        self.shape.cells_of(unit).all(|cell| self.get(cell) != digit)
    }

    fn clash_in(&self, unit: Unit) -> Option<Clash> {
        let cells = self.shape.cells_of(unit);
        let mut seen = 0u32;
        let second = cells.clone().find(|&cell| {
            let bit = 1 << self.get(cell) & !1;
            let repeated = seen & bit != 0;
            seen |= bit;
            repeated
        })?;
        let digit = self.get(second);
        let first = cells.into_iter().find(|&cell| self.get(cell) == digit)?;
        Some(Clash { digit, unit, cells: [first, second] })
    }
}

/// The common case without a branch: a unit keeps the rules when adding its digits' bits gives
/// the same as ORing them.
fn classic_keeps_the_rules(digits: &[u8; 81]) -> bool {
    const BITS: [u16; 16] = [0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
    let (mut rows, mut columns, mut boxes) = ([0u16; 9], [0u16; 9], [0u16; 9]);
    let mut sum = 0u32;
    for row in 0..9 {
        for column in 0..9 {
            let bit = BITS[usize::from(digits[row * 9 + column] & 15)];
            sum += u32::from(bit);
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[row / 3 * 3 + column / 3] |= bit;
        }
    }
    [rows, columns, boxes].iter().all(|units| units.iter().map(|&bits| u32::from(bits)).sum::<u32>() == sum)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with_fives(cells: [(usize, usize); 2]) -> Grid {
        let mut grid = Grid::empty(Shape::CLASSIC);
        for (row, column) in cells {
            grid.set(Cell::new(row, column), 5);
        }
        grid
    }

    #[test]
    fn a_row_is_valid_until_a_digit_repeats() {
        assert!(with_fives([(2, 0), (3, 6)]).is_valid_row(2));
        let broken = with_fives([(2, 0), (2, 6)]);
        assert!(!broken.is_valid_row(2));
        assert_eq!(broken.clash().unwrap().to_string(), "5 twice in row 3: r3c1 and r3c7");
    }

    #[test]
    fn a_column_is_valid_until_a_digit_repeats() {
        assert!(with_fives([(0, 4), (8, 5)]).is_valid_column(4));
        let broken = with_fives([(0, 4), (8, 4)]);
        assert!(!broken.is_valid_column(4));
        assert_eq!(broken.clash().unwrap().unit, Unit::Column(4));
    }

    #[test]
    fn a_box_is_valid_until_a_digit_repeats() {
        assert!(with_fives([(3, 6), (6, 8)]).is_valid_box(5));
        let broken = with_fives([(3, 6), (5, 8)]);
        assert!(!broken.is_valid_box(5));
        assert_eq!(broken.clash().unwrap().unit, Unit::Box(5));
    }

    #[test]
    fn a_move_needs_a_blank_cell_and_a_digit_new_to_its_units() {
        let grid = with_fives([(0, 0), (4, 4)]);
        assert_eq!(grid.clash(), None);
        assert!(grid.is_valid_move(Cell::new(1, 3), 5));
        for (row, column, digit) in [(0, 8, 5), (8, 0, 5), (2, 2, 5), (0, 0, 1), (1, 3, 0), (1, 3, 10)] {
            assert!(!grid.is_valid_move(Cell::new(row, column), digit));
        }
    }
}
