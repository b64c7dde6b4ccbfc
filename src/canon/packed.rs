//! Grids in few bytes: 22 for a typical 9x9 puzzle, and 35 for a solution.
//!
//! ```text
//! shape    a byte, which also says whether the grid is full
//! mask     a bit for each cell, set for a given; left out of a full grid
//! givens   in base `side`, as many as fit in each 16 bits
//! ```
//!
//! No packed grid is the start of another, so they need no lengths.

use crate::grid::{Grid, Shape};

/// Set in the first byte of a full grid. The rest of that byte numbers the shape.
const FULL: u8 = 0x80;
/// No box is higher or wider than this.
const LONGEST_BOX: usize = Shape::MAX_SIDE / 2;
/// How many heights a box can have.
const HEIGHTS: usize = LONGEST_BOX - 1;
/// No shape with boxes has a higher number. A flat one has this plus its side.
const LAST_WITH_BOXES: usize = (LONGEST_BOX - 2) * HEIGHTS;

/// Appends `grid` to `out`.
pub(crate) fn pack(grid: &Grid, out: &mut Vec<u8>) {
    let (shape, is_full) = (grid.shape(), grid.is_full());
    let number = match shape.is_flat() {
        true => LAST_WITH_BOXES + shape.side(),
        false => (shape.box_columns() - 2) * HEIGHTS + shape.box_rows() - 2,
    };
    out.push(number as u8 | if is_full { FULL } else { 0 });
    if !is_full {
        let mask = |cells: &[u8]| cells.iter().rfold(0, |mask, &digit| mask << 1 | digit.min(1));
        out.extend(grid.digits().chunks(8).map(mask));
    }
    // Gathered without a branch, since nothing predicts which cells are blank.
    let (mut gathered, mut count) = (grid.clone(), 0);
    let givens = gathered.digits_mut();
    for &digit in grid.digits() {
        givens[count] = digit;
        count += usize::from(digit != 0);
    }
    let base = shape.side() as u16;
    for group in givens[..count].chunks(givens_per_word(shape)) {
        out.extend(group.iter().rfold(0, |word, &digit| word * base + u16::from(digit - 1)).to_le_bytes());
    }
}

/// The grid that [`pack`] wrote at the start of `bytes`.
pub(crate) fn unpack(bytes: &[u8]) -> Grid {
    let (number, is_full) = (usize::from(bytes[0] & !FULL), bytes[0] & FULL != 0);
    let shape = match number.saturating_sub(LAST_WITH_BOXES) {
        0 => Shape::new(number % HEIGHTS + 2, number / HEIGHTS + 2).expect("a shape was packed"),
        side => Shape::flat(side),
    };
    let (mask, words) = bytes[1..].split_at(if is_full { 0 } else { shape.cell_count().div_ceil(8) });
    let (base, per_word) = (shape.side() as u16, givens_per_word(shape));
    let givens = words.as_chunks().0.iter().flat_map(|&word| {
        (0..per_word as u32).map(move |place| (u16::from_le_bytes(word) / base.pow(place) % base) as u8 + 1)
    });
    let mut grid = Grid::empty(shape);
    let cells = grid.digits_mut().iter_mut().enumerate();
    let given_cells = cells.filter(|(index, _)| is_full || mask[index / 8] >> (index % 8) & 1 != 0);
    given_cells.zip(givens).for_each(|((_, cell), digit)| *cell = digit);
    grid
}

fn givens_per_word(shape: Shape) -> usize {
    (1usize << 16).ilog(shape.side()) as usize
}
