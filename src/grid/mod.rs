//! Grids and the rules of Sudoku. Nothing here searches or does I/O.

mod alphabet;
mod regions;
pub(crate) mod ruled;
mod rules;
mod shape;
mod symmetry;

use std::fmt;

pub(crate) use alphabet::Alphabet;
pub use rules::Clash;
pub use shape::{Cell, Shape, ShapeError, Unit};
pub use symmetry::Symmetry;

/// A puzzle or a solution: a [`Shape`], and a digit or a blank in each cell.
///
/// Digits run from 1 to the side, and 0 is a blank. A grid may break the rules; see
/// [`Grid::clash`]. Grids up to 9x9 are stored without a heap allocation.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    storage: Storage,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Storage {
    /// Cells past the end of a smaller grid stay 0.
    Inline([u8; 81]),
    Heap(Box<[u8]>),
}

/// Why digits do not make a grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// There are too few or too many cells for the shape.
    #[error("{found} cells, where {expected} are needed")]
    CellCount {
        /// How many there are.
        found: usize,
        /// How many the shape has.
        expected: usize,
    },
    /// A digit exceeds the side.
    #[error("{digit} at {cell} is too large for a {side}x{side} grid")]
    DigitTooLarge {
        /// Where the digit is.
        cell: Cell,
        /// The digit.
        digit: u8,
        /// The largest digit allowed.
        side: usize,
    },
}

impl Grid {
    /// The grid of `shape` with every cell blank.
    pub fn empty(shape: Shape) -> Self {
        let storage = match shape.cell_count() {
            ..=81 => Storage::Inline([0; 81]),
            count => Storage::Heap(vec![0; count].into()),
        };
        Self { shape, storage }
    }

    /// The grid of `shape` that holds `digits`, in row order, with 0 for a blank.
    ///
    /// # Errors
    ///
    /// Unless there is one digit for each cell, and none exceeds the side.
    pub fn new(shape: Shape, digits: &[u8]) -> Result<Self, GridError> {
        let (side, expected) = (shape.side(), shape.cell_count());
        if digits.len() != expected {
            return Err(GridError::CellCount { found: digits.len(), expected });
        }
        // The largest is found by vector instructions, which a search that may stop early is not.
        if usize::from(digits.iter().copied().fold(0, u8::max)) > side
            && let Some(index) = digits.iter().position(|&digit| usize::from(digit) > side)
        {
            return Err(GridError::DigitTooLarge { cell: shape.cell_at(index), digit: digits[index], side });
        }
        let mut grid = Self::empty(shape);
        grid.digits_mut().copy_from_slice(digits);
        Ok(grid)
    }

    /// A 9x9 grid from digits that are known to be at most 9.
    #[inline]
    pub(crate) fn classic(digits: [u8; 81]) -> Self {
        debug_assert!(digits.iter().all(|&digit| digit <= 9));
        Self { shape: Shape::CLASSIC, storage: Storage::Inline(digits) }
    }

    /// The digits, if this is a 9x9 grid.
    #[inline]
    pub(crate) fn as_classic(&self) -> Option<&[u8; 81]> {
        match &self.storage {
            Storage::Inline(digits) if self.shape == Shape::CLASSIC => Some(digits),
            _ => None,
        }
    }

    /// The same digits under other boxes, or `None` if `shape` has another side.
    pub fn with_shape(&self, shape: Shape) -> Option<Self> {
        (shape.side() == self.shape.side()).then(|| Self { shape, storage: self.storage.clone() })
    }

    /// The size of the boxes.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Every cell in row order, with 0 for a blank.
    #[inline]
    pub fn digits(&self) -> &[u8] {
        match &self.storage {
            Storage::Inline(digits) => &digits[..self.shape.cell_count()],
            Storage::Heap(digits) => digits,
        }
    }

    /// The caller keeps every digit within the side.
    #[inline]
    pub(crate) fn digits_mut(&mut self) -> &mut [u8] {
        match &mut self.storage {
            Storage::Inline(digits) => &mut digits[..self.shape.cell_count()],
            Storage::Heap(digits) => digits,
        }
    }

    /// The digit in `cell`, or 0 if it is blank.
    ///
    /// # Panics
    ///
    /// If `cell` lies outside the grid.
    pub fn get(&self, cell: Cell) -> u8 {
        assert!(self.shape.contains(cell), "{cell} is outside the grid");
        self.digits()[self.shape.index_of(cell)]
    }

    /// Puts `digit` in `cell`, whether or not the rules allow it; 0 clears the cell.
    ///
    /// # Panics
    ///
    /// If `cell` lies outside the grid, or `digit` exceeds the side.
    pub fn set(&mut self, cell: Cell, digit: u8) {
        assert!(self.shape.contains(cell), "{cell} is outside the grid");
        assert!(usize::from(digit) <= self.shape.side(), "{digit} is too large for the grid");
        let index = self.shape.index_of(cell);
        self.digits_mut()[index] = digit;
    }

    /// The number of cells that are not blank.
    #[inline]
    pub fn clues(&self) -> usize {
        match &self.storage {
            // Summing bytes over a fixed length compiles to a handful of vector instructions.
            Storage::Inline(digits) => usize::from(digits.iter().map(|&digit| digit.min(1)).sum::<u8>()),
            Storage::Heap(digits) => digits.iter().filter(|&&digit| digit != 0).count(),
        }
    }

    /// Whether no cell is blank. A full grid may still break the rules.
    pub fn is_full(&self) -> bool {
        !self.digits().contains(&0)
    }

    /// Whether `other` has this shape and holds every digit of this grid in the same place.
    pub fn is_part_of(&self, other: &Self) -> bool {
        let mut pairs = self.digits().iter().zip(other.digits());
        self.shape == other.shape && pairs.all(|(&ours, &theirs)| ours == 0 || ours == theirs)
    }

    /// Appends the one-line form, as `Display` writes it.
    #[inline]
    pub(crate) fn write_line(&self, out: &mut Vec<u8>) {
        match self.as_classic() {
            // A copy of a known length is spelled with a few vector instructions.
            Some(&(mut cells)) => {
                cells.iter_mut().for_each(|cell| *cell = if *cell == 0 { b'.' } else { *cell + b'0' });
                out.extend_from_slice(&cells);
            }
            None => out.extend(self.digits().iter().map(|&digit| alphabet::standard_symbol(digit))),
        }
    }

    /// Reads the one-line form, in the usual shape for its length.
    #[cfg(test)]
    pub(crate) fn of(line: &str) -> Self {
        let digit = |symbol: char| symbol.to_digit(26).unwrap_or(0) as u8;
        let digits: Vec<u8> = line.chars().map(digit).collect();
        Self::new(Shape::with_side(digits.len().isqrt()).unwrap(), &digits).unwrap()
    }
}

/// Writes the cells on one line: `.` for a blank, `1`-`9`, then `A`-`P` for 10 to 25.
///
/// The alternate form, `{:#}`, draws a ruled grid.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol = |digit| Alphabet::Standard.symbol(digit);
        if f.alternate() {
            f.write_str(&ruled::draw(self.shape, 1, |cell| symbol(self.get(cell))))
        } else {
            self.digits().iter().try_for_each(|&digit| symbol(digit).fmt(f))
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}, {})", self.shape, self.to_string().as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_digits_are_refused_with_their_place() {
        let shape = Shape::with_side(4).unwrap();
        assert_eq!(Grid::new(shape, &[0; 15]).unwrap_err().to_string(), "15 cells, where 16 are needed");
        let mut digits = [0; 16];
        digits[6] = 5;
        assert_eq!(
            Grid::new(shape, &digits).unwrap_err().to_string(),
            "5 at r2c3 is too large for a 4x4 grid"
        );
    }

    #[test]
    fn displays_as_a_line_or_ruled() {
        let grid = Grid::of("12..34.........1");
        assert_eq!(grid.clues(), 5);
        assert_eq!(grid.to_string(), "12..34.........1");
        let ruled = "+-----+-----+\n| 1 2 | . . |\n| 3 4 | . . |\n+-----+-----+\n\
                     | . . | . . |\n| . . | . 1 |\n+-----+-----+\n";
        assert_eq!(format!("{grid:#}"), ruled);
    }
}
