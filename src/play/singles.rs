//! Singles in a grid of any shape, in the order in which a person sees them.

use crate::grid::{Cell, Grid, Unit};
use crate::rate::Technique;
use crate::variant::Referee;

/// A digit that is forced, and why.
#[derive(Clone, Copy, Debug)]
pub(super) struct Single {
    pub(super) technique: Technique,
    /// The unit that forces it; none for a naked single.
    pub(super) unit: Option<Unit>,
    pub(super) cell: Cell,
    pub(super) digit: u8,
}

/// The easiest single of a grid that has a solution.
pub(super) fn easiest(grid: &Grid, referee: &Referee) -> Option<Single> {
    let (shape, candidates) = (grid.shape(), referee.candidates(grid));
    let of = |cell| candidates[shape.index_of(cell)];
    let single = |technique, unit, cell, digits: u32| {
        Some(Single { technique, unit, cell, digit: digits.trailing_zeros() as u8 })
    };
    let last = |unit| {
        let mut blanks = shape.cells_of(unit).filter(|&cell| grid.get(cell) == 0);
        let cell = blanks.next().filter(|_| blanks.next().is_none())?;
        single(Technique::LastCell, Some(unit), cell, of(cell))
    };
    let hidden = |unit| {
        let count = |(once, twice), digits| (once | digits, twice | once & digits);
        let (_, twice): (u32, u32) = shape.cells_of(unit).map(of).fold((0, 0), count);
        let cell = shape.cells_of(unit).find(|&cell| of(cell) & !twice != 0)?;
        single(Technique::HiddenSingle, Some(unit), cell, of(cell) & !twice)
    };
    let naked = || {
        let cell = shape.cells().find(|&cell| of(cell).is_power_of_two())?;
        single(Technique::NakedSingle, None, cell, of(cell))
    };
    let mut units = [Unit::Box, Unit::Row, Unit::Column]
        .into_iter()
        .skip(shape.is_flat().into())
        .flat_map(|unit| (0..shape.side()).map(unit));
    units.clone().find_map(last).or_else(|| units.find_map(hidden)).or_else(naked)
}

/// The blank cell with the fewest candidates.
pub(super) fn tightest_cell(grid: &Grid, referee: &Referee) -> Option<Cell> {
    let blanks = grid.shape().cells().zip(referee.candidates(grid)).filter(|&(cell, _)| grid.get(cell) == 0);
    blanks.min_by_key(|(_, digits)| digits.count_ones()).map(|(cell, _)| cell)
}
