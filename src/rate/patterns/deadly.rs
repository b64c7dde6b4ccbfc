//! What unique loops and graves share. Each is a pattern that would allow two solutions, but for
//! some extra candidates, so one of those is true.

use crate::rate::board::Board;
use crate::rate::deduction::Effect;
use crate::rate::geometry::{CELLS_OF, cell_at, cells_at, seeing_all, units_holding};
use crate::rate::sets::{Candidates, Cells, Nine};

/// The extra candidates: one of `cells` holds one of `digits`.
#[derive(Clone, Copy)]
pub(super) struct Escape {
    pub(super) cells: Cells,
    pub(super) digits: Nine,
}

/// Cells of `unit` that make a subset of `digits` with the cells of an [`Escape`], taken as one.
pub(super) struct Subset {
    pub(super) unit: usize,
    pub(super) cells: Cells,
    pub(super) digits: Nine,
    pub(super) effect: Effect,
}

impl Escape {
    /// Type 1: a lone cell must take an extra digit. Type 2: a lone digit must be in one of the cells.
    pub(super) fn plain_effect(self, board: &Board) -> Option<Effect> {
        let victims = match (self.cells.len(), self.digits.len()) {
            (1, _) => Candidates::product(self.cells, Nine::ALL - self.digits),
            (_, 1) => Candidates::product(seeing_all(self.cells), self.digits),
            _ => return None,
        };
        Effect::removing(victims, &board.candidates)
    }

    /// Type 3: the naked subsets that remove something.
    pub(super) fn naked_subsets(self, board: &Board) -> impl Iterator<Item = Subset> {
        units_holding(self.cells).iter().flat_map(move |unit| {
            let others = (board.candidates.cells() & CELLS_OF[unit]) - self.cells;
            let spots: Nine = (0..9).filter(|&spot| others.has(cell_at(unit, spot))).collect();
            let contents = board.digits_in(unit);
            spots.subsets().filter_map(move |spots| {
                let digits = spots.iter().fold(self.digits, |digits, spot| digits | contents[spot]);
                let cells = (digits.len() == spots.len() + 1).then(|| cells_at(unit, spots))?;
                let effect =
                    Effect::removing(Candidates::product(others - cells, digits), &board.candidates)?;
                Some(Subset { unit, cells, digits, effect })
            })
        })
    }

    /// Type 4: a unit in which `digit` fits only in the cells.
    pub(super) fn unit_confining(self, board: &Board, digit: usize) -> Option<usize> {
        units_holding(self.cells).iter().find(|&unit| board.candidates[digit] & CELLS_OF[unit] == self.cells)
    }
}
