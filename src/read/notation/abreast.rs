//! Grids that stand side by side, as on a printed page.

use crate::read::Options;
use crate::read::text::{self, Spelled, Token};

/// The grids of `rows` in reading order, each with the place of its first row, if the digits are too few for the
/// width, and two to four abreast are each sound or a map of regions.
pub(in crate::read) fn grids<'a>(
    rows: impl Iterator<Item = &'a [Token]>,
    options: &Options,
) -> Option<Vec<(usize, Spelled)>> {
    let rows: &Vec<_> = &rows.collect();
    let width =
        rows.first().map(|row| row.len()).filter(|&width| rows.iter().all(|row| row.len() == width))?;
    let largest = text::largest(rows.iter().copied().flatten()).max(3);
    let divides = |side: &usize| width.is_multiple_of(*side) && rows.len().is_multiple_of(*side);
    // Every grid may lack the top digit.
    let side = (largest..=largest + 1).filter(divides).find(|side| (2..=4).contains(&(width / side)))?;
    let grid = |top: usize, left: usize| {
        let cells: Vec<Token> =
            rows[top..][..side].iter().flat_map(|row| &row[left..][..side]).copied().collect();
        let (grid, alphabet) = text::grid_of(&cells, options).ok()?;
        (grid.clash().is_none() || grid.is_region_map()).then_some((top, (grid, alphabet)))
    };
    (0..rows.len())
        .step_by(side)
        .flat_map(|top| (0..width).step_by(side).map(move |left| grid(top, left)))
        .collect()
}
