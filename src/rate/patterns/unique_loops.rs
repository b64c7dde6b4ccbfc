//! Unique rectangles and loops: cells that all take the same two digits, two to each unit that has
//! any. If they held nothing else, the two digits could swap, and make a second solution.

use super::deadly::{Escape, Subset};
use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::{CELLS_OF, Kind, UNITS_OF, cells_at, units_holding};
use crate::rate::sets::{Candidates, Cells, Nine, Units};

/// Each wording starts with the threat.
macro_rules! wording {
    ($rest:literal) => {
        concat!("If {0} held only {1}, the puzzle would have two solutions. Hence {2?} is {3?}", $rest)
    };
}

/// The easiest loop.
pub(in crate::rate) fn find(board: &Board) -> Option<Deduction> {
    let mut best = None;
    let mut starts = board.candidates.cells_with::<2>();
    while !starts.is_empty() {
        let pair = board.digits[starts.first()];
        let mut pool = core(pair.iter().fold(Cells::ALL, |cells, digit| cells & board.candidates[digit]));
        for start in (starts & pool).iter() {
            let empty = Loop {
                board,
                pair,
                cells: Cells::NONE,
                escape: Escape { cells: Cells::NONE, digits: Nine::NONE },
            };
            empty.with(start).close(pool, [UNITS_OF[start], Units::NONE], &mut best);
            pool -= Cells::of(start);
        }
        starts -= board.candidates[pair.first()] & board.candidates[pair.without_first().first()];
    }
    best.map(|(_, deduction)| deduction)
}

/// What is left of `cells` when each must have another in every one of its units.
fn core(mut cells: Cells) -> Cells {
    loop {
        let loners = Kind::Box.loners(cells) | Kind::Column.loners(cells) | Kind::Row.loners(cells);
        if loners.is_empty() {
            return cells;
        }
        cells -= loners;
    }
}

#[derive(Clone, Copy)]
struct Loop<'a> {
    board: &'a Board,
    pair: Nine,
    cells: Cells,
    escape: Escape,
}

impl Loop<'_> {
    fn with(mut self, cell: usize) -> Self {
        self.cells |= Cells::of(cell);
        if self.board.digits[cell] != self.pair {
            self.escape.cells |= Cells::of(cell);
            self.escape.digits |= self.board.digits[cell] - self.pair;
        }
        self
    }

    /// Tries each way to complete the loop from `pool`. `filled` is the units that have the first
    /// digit, and the second, in one of the two ways to fill it. `best` keeps a loop's type with it.
    fn close(self, pool: Cells, filled: [Units; 2], best: &mut Option<(u8, Deduction)>) {
        if self.escape.cells.len() > 2 && self.escape.digits.len() > 1 {
            return;
        }
        let Some(open) = Units(filled[0].0 ^ filled[1].0).iter().next() else {
            for (kind, found) in self.deductions() {
                if best
                    .as_ref()
                    .is_none_or(|(best_kind, best)| (found.rating, kind) < (best.rating, *best_kind))
                {
                    *best = Some((kind, found));
                }
            }
            return;
        };
        let missing = usize::from(filled[0].has(open));
        for cell in ((pool & CELLS_OF[open]) - self.cells).iter() {
            if (filled[missing] & UNITS_OF[cell]).is_empty() {
                let mut filled = filled;
                filled[missing] |= UNITS_OF[cell];
                self.with(cell).close(pool, filled, best);
            }
        }
    }

    /// What follows from a whole loop, each with its type.
    fn deductions(&self) -> Vec<(u8, Deduction)> {
        let (board, escape) = (self.board, self.escape);
        let mut found = Vec::new();
        if let Some(effect) = escape.plain_effect(board) {
            found.push((escape.cells.len().min(2) as u8, self.deduction(effect, wording!(""), [])));
        }
        if escape.cells.len() != 2 {
            return found;
        }
        if escape.digits.len() > 1 {
            let naked = escape
                .naked_subsets(board)
                .filter(|subset| 2 * subset.digits.len() <= board.blanks_in(subset.unit));
            let naked = naked.map(|subset| {
                self.with_subset(subset, wording!(". That cell, with {5}, takes {6} in {4}"), 1)
            });
            let wording = wording!(". In {4}, the digits {6} then need {5} and the other of those cells");
            let hidden = self.hidden_subsets().map(|subset| self.with_subset(subset, wording, 2));
            found.extend(naked.chain(hidden).map(|deduction| (3, deduction)));
        }
        found.extend(self.pair.iter().filter_map(|digit| {
            let terms = [Term::unit(escape.unit_confining(board, digit)?), Term::digit(digit)];
            let effect = Effect::Remove(Candidates::product(escape.cells, self.pair - Nine::of(digit)));
            Some((
                4,
                self.deduction(effect, wording!(". The other of those cells must be the {5} of {4}"), terms),
            ))
        }));
        found
    }

    /// Hidden subsets that have the pair, for which the escape's two cells are as good as one.
    fn hidden_subsets(&self) -> impl Iterator<Item = Subset> {
        let (board, escape) = (self.board, self.escape);
        units_holding(escape.cells).iter().flat_map(move |unit| {
            let others = board.digits_of(CELLS_OF[unit]) - self.pair - escape.digits;
            others.subsets().filter_map(move |others| {
                let digits = self.pair | others;
                let spots = digits.iter().fold(Nine::NONE, |spots, digit| spots | board.spots[unit][digit]);
                if spots.len() != digits.len() + 1 || 2 * digits.len() >= board.blanks_in(unit) {
                    return None;
                }
                let cells = cells_at(unit, spots) - escape.cells;
                let effect =
                    Effect::removing(Candidates::product(cells, Nine::ALL - digits), &board.candidates)?;
                Some(Subset { unit, cells, digits, effect })
            })
        })
    }

    /// Each digit of the subset past the first `free` adds 0.1.
    fn with_subset(&self, subset: Subset, wording: &'static str, free: usize) -> Deduction {
        let terms = [Term::unit(subset.unit), Term::Cells(subset.cells), Term::Digits(subset.digits)];
        self.deduction(subset.effect, wording, terms).harder_by(subset.digits.len() - free)
    }

    fn deduction(
        &self,
        effect: Effect,
        wording: &'static str,
        more: impl IntoIterator<Item = Term>,
    ) -> Deduction {
        let (technique, surcharge) = match self.cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let mut terms = vec![Term::Cells(self.cells), Term::Digits(self.pair)];
        terms.extend(
            [Term::Cells(self.escape.cells), Term::Digits(self.escape.digits)].into_iter().chain(more),
        );
        Deduction::new(technique, effect, wording, terms).harder_by(surcharge)
    }
}
