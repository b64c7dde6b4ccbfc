//! The geometry of a grid: its boxes, cells and units.

use std::fmt;
use std::str::FromStr;

/// The size of a grid's boxes, from which the size of the grid follows.
///
/// Boxes of `2x3` are two rows high and three columns wide, and make a 6x6 grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Shape {
    box_rows: u8,
    box_columns: u8,
}

/// Why a side or a box size makes no grid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// The side is under 4 or over 25.
    #[error("a side of {0} is not supported: sides run from 4 to 25")]
    SideOutOfRange(usize),
    /// The side cannot be divided into boxes.
    #[error("a side of {0} is prime, so it cannot be divided into boxes")]
    PrimeSide(usize),
    /// The box is a single row or column.
    #[error("a box needs at least two rows and two columns")]
    FlatBox,
    /// The text is not of the form `ROWSxCOLS`.
    #[error("expected ROWSxCOLS, such as 2x3")]
    Syntax,
}

impl Shape {
    /// The 9x9 grid.
    pub const CLASSIC: Self = Self { box_rows: 3, box_columns: 3 };

    pub(crate) const MIN_SIDE: usize = 4;
    pub(crate) const MAX_SIDE: usize = 25;

    /// The shape with boxes of the given size.
    ///
    /// # Errors
    ///
    /// Unless both are at least 2 and their product is at most 25.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        let side = box_rows.saturating_mul(box_columns);
        if box_rows < 2 || box_columns < 2 {
            Err(ShapeError::FlatBox)
        } else if side > Self::MAX_SIDE {
            Err(ShapeError::SideOutOfRange(side))
        } else {
            Ok(Self { box_rows: box_rows as u8, box_columns: box_columns as u8 })
        }
    }

    /// The usual shape for a side: the squarest boxes, wider than tall.
    ///
    /// # Errors
    ///
    /// Unless `side` is from 4 to 25 and not prime.
    pub fn with_side(side: usize) -> Result<Self, ShapeError> {
        if !(Self::MIN_SIDE..=Self::MAX_SIDE).contains(&side) {
            return Err(ShapeError::SideOutOfRange(side));
        }
        let box_rows = (2..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows));
        let box_rows = box_rows.ok_or(ShapeError::PrimeSide(side))?;
        Self::new(box_rows, side / box_rows)
    }

    /// Boxes that are whole rows, and so add no rule: the shape of a variant that has other regions, or none.
    pub(crate) const fn flat(side: usize) -> Self {
        Self { box_rows: 1, box_columns: side as u8 }
    }

    pub(crate) const fn is_flat(self) -> bool {
        self.box_rows == 1
    }

    /// How many rows a drawing has between two heavy rules.
    pub(crate) const fn band_rows(self) -> usize {
        if self.is_flat() { self.side() } else { self.box_rows() }
    }

    /// Every shape of this side, `self` included: the squarest first, then wide before tall.
    pub(crate) fn with_same_side(self) -> Vec<Self> {
        let side = self.side();
        let mut shapes: Vec<Self> = (2..side)
            .filter(|&rows| side.is_multiple_of(rows))
            .filter_map(|rows| Self::new(rows, side / rows).ok())
            .collect();
        shapes.sort_by_key(|shape| shape.box_rows.abs_diff(shape.box_columns));
        shapes
    }

    /// The height of a box.
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The width of a box.
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, of columns, of boxes and of digits.
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    pub const fn cell_count(self) -> usize {
        self.side() * self.side()
    }

    /// Every cell, in row order.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.cell_count()).map(move |index| self.cell_at(index))
    }

    /// Every unit: the rows, then the columns, then the boxes.
    pub fn units(self) -> impl Iterator<Item = Unit> + Clone {
        [Unit::Row, Unit::Column, Unit::Box].into_iter().flat_map(move |unit| (0..self.side()).map(unit))
    }

    /// The same, without flat boxes, which would repeat the rows.
    pub(crate) fn distinct_units(self) -> impl Iterator<Item = Unit> {
        self.units().filter(move |unit| !(self.is_flat() && matches!(unit, Unit::Box(_))))
    }

    /// The cells of `unit`, in row order. The unit's number must be below the side.
    pub fn cells_of(self, unit: Unit) -> impl Iterator<Item = Cell> + Clone {
        let (high, wide) = (self.box_rows(), self.box_columns());
        (0..self.side()).map(move |at| match unit {
            Unit::Row(row) => Cell::new(row, at),
            Unit::Column(column) => Cell::new(at, column),
            // A band is as many boxes wide as a box is rows high.
            Unit::Box(number) => {
                Cell::new(number / high * high + at / wide, number % high * wide + at % wide)
            }
        })
    }

    /// The row, column and box that hold `cell`, which must lie in the grid.
    pub fn units_of(self, cell: Cell) -> [Unit; 3] {
        [Unit::Row(cell.row()), Unit::Column(cell.column()), Unit::Box(self.box_of(cell))]
    }

    /// Whether digits alone would be read back in other boxes than these.
    pub(crate) fn is_unusual(self) -> bool {
        self != Self::CLASSIC && Self::with_side(self.side()) != Ok(self)
    }

    pub(crate) const fn box_of(self, cell: Cell) -> usize {
        cell.row() / self.box_rows() * self.box_rows() + cell.column() / self.box_columns()
    }

    pub(crate) const fn contains(self, cell: Cell) -> bool {
        cell.row() < self.side() && cell.column() < self.side()
    }

    /// The cell at `index` in row order.
    pub(crate) const fn cell_at(self, index: usize) -> Cell {
        Cell::new(index / self.side(), index % self.side())
    }

    /// The position of `cell` in row order.
    pub(crate) const fn index_of(self, cell: Cell) -> usize {
        cell.row() * self.side() + cell.column()
    }
}

/// Writes the box size, such as `3x4`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}

/// Reads a box size, such as `3x4`.
impl FromStr for Shape {
    type Err = ShapeError;

    fn from_str(text: &str) -> Result<Self, ShapeError> {
        let (rows, columns) = text.split_once(['x', 'X', '×']).ok_or(ShapeError::Syntax)?;
        let number = |text: &str| text.trim().parse().map_err(|_| ShapeError::Syntax);
        Self::new(number(rows)?, number(columns)?)
    }
}

/// A position in a grid. Code counts from 0; it is displayed from 1, as `r4c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in `row` and `column`, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, from 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row + 1, self.column + 1)
    }
}

/// A set of cells that must hold each digit once. Code counts from 0; it is displayed from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Unit {
    /// A row, from the top.
    Row(usize),
    /// A column, from the left.
    Column(usize),
    /// A box, in reading order.
    Box(usize),
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Row(number) => write!(f, "row {}", number + 1),
            Self::Column(number) => write!(f, "column {}", number + 1),
            Self::Box(number) => write!(f, "box {}", number + 1),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn usual_boxes_are_squarest_and_wide() {
        let usual = [4, 6, 8, 9, 12, 18, 20, 24, 25].map(|side| Shape::with_side(side).unwrap().to_string());
        assert_eq!(usual, ["2x2", "2x3", "2x4", "3x3", "3x4", "3x6", "4x5", "4x6", "5x5"]);
    }

    #[test]
    fn impossible_shapes_are_refused() {
        assert_eq!(Shape::with_side(7), Err(ShapeError::PrimeSide(7)));
        assert_eq!(Shape::with_side(30), Err(ShapeError::SideOutOfRange(30)));
        assert_eq!("1x9".parse::<Shape>(), Err(ShapeError::FlatBox));
        assert_eq!("nine".parse::<Shape>(), Err(ShapeError::Syntax));
    }

    #[test]
    fn every_unit_holds_the_cells_that_name_it() {
        for shape in Shape::with_side(12).unwrap().with_same_side() {
            for unit in shape.units() {
                let naming = shape.cells().filter(|&cell| shape.units_of(cell).contains(&unit));
                assert!(naming.eq(shape.cells_of(unit)), "{unit} of {shape}");
            }
        }
    }
}
