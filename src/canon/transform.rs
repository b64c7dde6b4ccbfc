//! The changes that leave a puzzle the same puzzle.

use std::array;

use crate::grid::{Cell, Grid, Shape};
use crate::random::Random;

/// Where each number goes. Numbers that a grid does not use stay in place.
type Permutation = [u8; Shape::MAX_SIDE + 1];

/// An isomorphism between grids of one shape: perhaps a transposition, then new places for rows
/// and columns that keep bands and stacks together, and new names for the digits.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Transform {
    shape: Shape,
    transposes: bool,
    rows: Permutation,
    columns: Permutation,
    digits: Permutation,
}

impl Transform {
    /// Any transform of `shape`, each as likely as the next.
    pub(crate) fn random(shape: Shape, random: &mut Random) -> Self {
        let (high, wide) = (shape.box_rows(), shape.box_columns());
        let transposes = high == wide && random.below(2) == 1;
        let (rows, columns) = (shuffled_lines(wide, high, random), shuffled_lines(high, wide, random));
        let mut digits = identity();
        random.shuffle(&mut digits[1..=shape.side()]);
        Self { shape, transposes, rows, columns, digits }
    }

    /// The transform that lays out `rows` and `columns` in the order given, after transposing if
    /// it does, and calls the digits from 1 up by `names`.
    pub(super) fn from_orders<I: Iterator<Item = usize>>(
        shape: Shape,
        transposes: bool,
        rows: I,
        columns: I,
        names: impl Iterator<Item = usize>,
    ) -> Self {
        let mut digits = identity();
        digits[1..].iter_mut().zip(names).for_each(|(digit, name)| *digit = name as u8);
        Self { shape, transposes, rows: places_in(rows), columns: places_in(columns), digits }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    /// The transform that undoes this one.
    pub(crate) fn inverse(&self) -> Self {
        let [rows, columns, digits] =
            [self.rows, self.columns, self.digits].map(|to| places_in(to.into_iter().map(usize::from)));
        let (rows, columns) = if self.transposes { (columns, rows) } else { (rows, columns) };
        Self { rows, columns, digits, ..*self }
    }

    /// The image of `grid`, which must have the transform's shape.
    pub(crate) fn apply(&self, grid: &Grid) -> Grid {
        debug_assert_eq!(grid.shape(), self.shape);
        let mut image = Grid::empty(self.shape);
        let (cells, side) = (image.digits_mut(), self.shape.side());
        // The new index of a cell is a part that its row gives, and a part that its column gives.
        let (of_row, of_column) = ((&self.rows, side), (&self.columns, 1));
        let ((rows, row_step), (columns, column_step)) =
            if self.transposes { (of_column, of_row) } else { (of_row, of_column) };
        for (digits, &row) in grid.digits().chunks_exact(side).zip(rows) {
            let start = usize::from(row) * row_step;
            for (&digit, &column) in digits.iter().zip(columns) {
                cells[start + usize::from(column) * column_step] = self.digit(digit);
            }
        }
        image
    }

    /// Where `cell` goes.
    #[inline]
    pub(crate) fn cell(&self, cell: Cell) -> Cell {
        let cell = if self.transposes { Cell::new(cell.column(), cell.row()) } else { cell };
        Cell::new(self.rows[cell.row()].into(), self.columns[cell.column()].into())
    }

    /// What `digit` becomes. A blank stays 0.
    #[inline]
    pub(crate) fn digit(&self, digit: u8) -> u8 {
        self.digits[usize::from(digit)]
    }
}

fn identity() -> Permutation {
    array::from_fn(|number| number as u8)
}

/// The place of each number in `order`.
fn places_in(order: impl Iterator<Item = usize>) -> Permutation {
    let mut places = identity();
    order.enumerate().for_each(|(place, number)| places[number] = place as u8);
    places
}

/// A random order of `groups` groups of `size` lines that keeps each group together.
fn shuffled_lines(groups: usize, size: usize, random: &mut Random) -> Permutation {
    let (mut places, mut lines) = (identity(), identity());
    random.shuffle(&mut places[..groups]);
    for (group, &place) in lines.chunks_exact_mut(size).zip(&places[..groups]) {
        group.iter_mut().zip(place * size as u8..).for_each(|(line, to)| *line = to);
        random.shuffle(group);
    }
    lines
}
