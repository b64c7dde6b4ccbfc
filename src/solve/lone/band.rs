//! A set of cells in a band of three rows, and what the rules say of one digit's places there.
//!
//! ```text
//! bit  0 ....... 8 | 9     | 10 ...... 18 | 19    | 20 ...... 28 | 29
//!      top row     | carry | middle row   | carry | bottom row   | carry
//! ```
//!
//! The spare bits let one addition test all three rows. Nothing here branches or reads a table, so
//! the compiler can work on several digits at once.

pub(super) type Band = u32;

pub(super) const ALL: Band = in_each_row(0x1ff);

/// The bits from one row to the next.
const STRIDE: usize = 10;

/// The cell with this place in the band's row order.
#[inline(always)]
pub(super) const fn cell(index: usize) -> Band {
    1 << (index / 9 * STRIDE + index % 9)
}

/// The place in row order of the first of `cells`.
#[inline(always)]
pub(super) fn index_of_first(cells: Band) -> usize {
    let bit = cells.trailing_zeros() as usize;
    bit - bit / STRIDE
}

#[inline(always)]
const fn in_each_row(columns: u32) -> Band {
    columns | columns << STRIDE | columns << (2 * STRIDE)
}

/// Every row that holds one of `cells`.
#[inline(always)]
pub(super) fn whole_rows(cells: Band) -> Band {
    let carries = (cells + ALL) & !ALL;
    carries - (carries >> 9)
}

/// Those of `cells` that share their row with no other. It may err if a row has none.
#[inline(always)]
pub(super) fn alone_in_row(cells: Band) -> Band {
    cells & !whole_rows(cells & cells.wrapping_sub(in_each_row(1)))
}

/// Drops the places that are in no pairing of the three rows with the three boxes.
///
/// A triad, where a row meets a box, stays if the other two rows can take the other two boxes.
#[inline(always)]
pub(super) fn pair_rows_with_boxes(places: Band) -> Band {
    let next_row = |triads: Band| triads >> STRIDE | triads << (2 * STRIDE);
    let triads = (places | places >> 1 | places >> 2) & in_each_row(0o111);
    // What these shifts spill never lands on the first cell of a triad, so it needs no mask.
    let (next_box, last_box) = (triads >> 3 | triads << 6, triads >> 6 | triads << 3);
    let paired = triads & next_row(next_box & next_row(last_box) | last_box & next_row(next_box));
    places & (paired * 0b111)
}

/// The same for the three columns and the three boxes of each stack.
#[inline(always)]
pub(super) fn pair_columns_with_boxes([top, middle, bottom]: [Band; 3]) -> [Band; 3] {
    let other_columns = |places: Band| {
        let triads = places | places >> STRIDE | places >> (2 * STRIDE);
        (triads >> 1 & 0o333 | triads << 2 & 0o444, triads >> 2 & 0o111 | triads << 1 & 0o666)
    };
    let paired = |one: (u32, u32), other: (u32, u32)| in_each_row(one.0 & other.1 | one.1 & other.0);
    let (above, between, below) = (other_columns(top), other_columns(middle), other_columns(bottom));
    [top & paired(between, below), middle & paired(above, below), bottom & paired(above, between)]
}
