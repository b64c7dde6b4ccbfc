//! One clue at a time: the digits that a cage, a line or a sign rules out in its own cells.

use super::board::{Board, Flow, GO_ON, Watched};
use super::reason::{Narrator, Reason};
use super::set::{self, Set};
use super::{Geometry, cage, demand, narrow};
use crate::variant::constraint::{Constraint, Lowering};
use crate::variant::{Rule, Variant};
use crate::words::{capitalised, list};

/// No clue has more cells than a variant's grid.
pub(super) const MOST_CELLS: usize = Variant::MAX_SIDE * Variant::MAX_SIDE;

/// The candidates of a larger clue are too many to say.
const MOST_CELLS_LISTED: usize = 4;

/// A rule that bears on a few cells.
#[derive(Clone, Debug)]
pub(crate) struct Clue {
    pub(crate) rule: Rule,
    /// In row order.
    pub(crate) cells: Vec<usize>,
    /// None for a cage with a total, which is reasoned about as a whole.
    constraints: Vec<Constraint>,
}

/// What a person looks at in a clue's cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum View {
    /// Only the digits that are written in, as if every blank could hold any.
    Digits,
    Candidates,
}

impl Clue {
    /// `rule`, on the grid and in the regions of `puzzle`.
    pub(crate) fn new(rule: Rule, puzzle: &Variant) -> Self {
        if let Rule::Cage { cells, total: Some(_) } = &rule {
            let cells = cells.iter().map(|&cell| cell.into()).collect();
            return Self { rule, cells, constraints: Vec::new() };
        }
        let mut lowering = Lowering::new(puzzle);
        lowering.add_rule(&rule);
        Self::of_constraints(rule, lowering.constraints)
    }

    /// A rule that covers the grid, such as non-consecutive, makes a clue for each pair of cells.
    pub(super) fn all_of(puzzle: &Variant) -> Vec<Self> {
        let side = puzzle.givens.shape().side();
        let mut clues = Vec::new();
        for rule in puzzle.rules.iter().filter(|rule| !Geometry::covers(rule, side)) {
            let clue = Self::new(rule.clone(), puzzle);
            if matches!(rule, Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv) {
                clues.extend(
                    clue.constraints.into_iter().map(|one| Self::of_constraints(rule.clone(), vec![one])),
                );
            } else {
                clues.push(clue);
            }
        }
        clues
    }

    fn of_constraints(rule: Rule, constraints: Vec<Constraint>) -> Self {
        let mut cells: Vec<usize> = constraints.iter().flat_map(Constraint::cells).map(usize::from).collect();
        cells.sort_unstable();
        cells.dedup();
        Self { rule, cells, constraints }
    }

    /// The total, if this is a cage that has one.
    pub(super) fn total(&self) -> Option<usize> {
        if let Rule::Cage { total, .. } = self.rule { total.map(usize::from) } else { None }
    }

    /// Narrows a set for each cell, and returns whether the clue can still be met.
    fn narrow(&self, sets: &mut [Set], geometry: &Geometry) -> bool {
        if let Some(total) = self.total() {
            return cage::narrow(sets, total);
        }
        let mut grid = [0; MOST_CELLS];
        loop {
            self.cells.iter().zip(&*sets).for_each(|(&cell, &set)| grid[cell] = set);
            self.constraints.iter().for_each(|constraint| narrow::apply(constraint, &mut grid, geometry));
            let mut is_settled = true;
            for (&cell, set) in self.cells.iter().zip(&mut *sets) {
                is_settled &= *set == grid[cell];
                *set = grid[cell];
            }
            if is_settled || sets.contains(&0) {
                return !sets.contains(&0);
            }
        }
    }
}

impl View {
    #[inline]
    fn of(self, board: &Board, cell: usize) -> Set {
        match self {
            Self::Digits if board.digits[cell] == 0 => set::first(board.geometry.side()),
            _ => board.set(cell),
        }
    }

    /// A number that falls whenever the view of `cells` changes.
    #[inline]
    fn measure(self, board: &Board, cells: &[usize]) -> u32 {
        match self {
            Self::Digits => cells.iter().map(|&cell| u32::from(board.digits[cell] == 0)).sum(),
            Self::Candidates => cells.iter().map(|&cell| board.open[cell]).sum(),
        }
    }
}

/// What became of one look at a clue.
pub(super) enum Look {
    Idle,
    Useful,
    Broken,
}

/// Looks at each cage with a total, or at each other clue.
pub(super) fn follow(board: &mut Board, cages: bool, view: View) -> Flow {
    let sets = &mut [0; MOST_CELLS];
    for at in 0..board.clues.len() {
        let clue = board.clues[at].clue;
        if clue.total().is_some() == cages {
            let before =
                board.alphabet.map(|_| Vec::from_iter(clue.cells.iter().map(|&cell| view.of(board, cell))));
            if let Look::Useful = look(board, at, view, sets) {
                board.because(|say| explain(say, clue, view, &before.unwrap_or_default()))?;
            }
        }
    }
    GO_ON
}

/// Applies the board's clue number `at`, unless nothing has changed for it. `sets` is room to work in.
#[inline]
pub(super) fn look(board: &mut Board, at: usize, view: View, sets: &mut [Set; MOST_CELLS]) -> Look {
    let Watched { clue, settled } = board.clues[at];
    if settled[view as usize] == Some(view.measure(board, &clue.cells)) {
        return Look::Idle;
    }
    let sets = &mut sets[..clue.cells.len()];
    sets.iter_mut().zip(&clue.cells).for_each(|(set, &cell)| *set = view.of(board, cell));
    if !clue.narrow(sets, board.geometry) {
        return Look::Broken;
    }
    let narrowed = clue.cells.iter().copied().zip(sets.iter().copied());
    let is_plain =
        |&(cell, set): &(usize, Set)| view == View::Digits && set::is_single(set) && board.digits[cell] == 0;
    if let Some((cell, set)) = narrowed.clone().find(is_plain) {
        board.place(cell, set::lowest_digit(set));
        return Look::Useful;
    }
    let is_useful = narrowed.fold(false, |is_useful, (cell, set)| board.strike(cell, !set) | is_useful);
    board.clues[at].settled[view as usize] = Some(view.measure(board, &clue.cells));
    if is_useful { Look::Useful } else { Look::Idle }
}

/// `sets` are the view of the clue's cells before the step.
fn explain(say: Narrator, clue: &Clue, view: View, sets: &[Set]) -> Reason {
    let name = say.name(clue);
    let demand = match clue.total() {
        Some(total) => cage::ways_in_words(say, sets, total),
        None => format!("must {}", demand::of(&clue.rule)),
    };
    let words = match view {
        View::Digits => format!("{} {demand}", capitalised(&name)),
        View::Candidates if clue.cells.len() <= MOST_CELLS_LISTED => {
            let left = |(&cell, &set)| format!("{} in {}", say.symbols(set, "/"), say.cells([cell]));
            format!("With {}, {name} {demand}", list(clue.cells.iter().zip(sets).map(left), "and"))
        }
        View::Candidates => format!("With the candidates that are left, {name} {demand}"),
    };
    let seen = if view == View::Digits { 0 } else { Set::MAX };
    say.reason(words, clue.cells.iter().copied(), 0).reading(clue.cells.clone(), seen)
}
