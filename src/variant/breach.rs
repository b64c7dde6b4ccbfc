//! How digits break a rule, and that in a user's words.

use std::collections::HashSet;
use std::fmt;

use super::build::all_digits;
use super::constraint::{Automaton, Constraint, only};
use super::{Digits, Spot};
use crate::grid::{Alphabet, Cell, Grid};
use crate::words::list;

/// A rule, and how it is broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    /// As in `the cage at r1c1`.
    pub(super) rule: String,
    pub(super) fault: Fault,
    /// The few that are to blame, or else all that the rule compares.
    pub(crate) cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    Twice(u8, [Cell; 2]),
    /// A digit that is yet to be entered stands in this cell already.
    Taken(u8, Cell),
    Barred(u8, Cell),
    Pair([Cell; 2]),
    Total(i64),
    Missing(u8),
    /// No few cells are to blame.
    Whole,
}

impl Breach {
    pub(crate) fn in_words(&self, alphabet: Alphabet) -> String {
        let (rule, symbol) = (&self.rule, |digit| alphabet.symbol(digit));
        match self.fault {
            Fault::Twice(digit, cells) => {
                format!("{} twice in {rule}: {}", symbol(digit), list(cells, "and"))
            }
            Fault::Taken(digit, cell) => format!("{rule} already has {}, at {cell}", symbol(digit)),
            Fault::Barred(digit, cell) => format!("{} at {cell} is ruled out by {rule}", symbol(digit)),
            Fault::Pair(cells) => format!("{rule} is broken at {}", list(cells, "and")),
            Fault::Total(total) => format!("{rule} cannot sum to {total}"),
            Fault::Missing(digit) => format!("{rule} has no room for {}", symbol(digit)),
            Fault::Whole => format!("{rule} is broken"),
        }
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Alphabet::Standard))
    }
}

impl Fault {
    /// The few cells that are to blame, if there are such.
    pub(super) fn culprits(self) -> Option<Vec<Cell>> {
        match self {
            Self::Twice(_, cells) | Self::Pair(cells) => Some(cells.into()),
            Self::Taken(_, cell) | Self::Barred(_, cell) => Some(vec![cell]),
            Self::Total(_) | Self::Missing(_) | Self::Whole => None,
        }
    }
}

/// A fault for each of `cells` that repeats the digit of an earlier one.
pub(super) fn repeats<'a>(cells: &'a [Cell], grid: &'a Grid) -> impl Iterator<Item = Fault> + 'a {
    cells.iter().enumerate().filter_map(|(at, &cell)| {
        let digit = Some(grid.get(cell)).filter(|&digit| digit != 0)?;
        let first = cells[..at].iter().find(|&&earlier| grid.get(earlier) == digit)?;
        Some(Fault::Twice(digit, [*first, cell]))
    })
}

/// How the filled cells break `constraints`, whatever the blanks may hold. That is one constraint, but not
/// [`Constraint::Distinct`], or pairs that each begin where the last ended.
pub(super) fn fault(constraints: &[Constraint], grid: &Grid) -> Option<Fault> {
    let side = grid.shape().side();
    match *constraints {
        [Constraint::Within(cell, allowed)] => {
            let (digit, cell) = filled(grid, cell)?;
            (allowed & only(digit.into()) == 0).then_some(Fault::Barred(digit, cell))
        }
        [Constraint::Run(ref cells)] => {
            let filled = cells.iter().filter_map(|&cell| filled(grid, cell));
            let ((low, a), (high, b)) = (filled.clone().min()?, filled.max()?);
            (usize::from(high - low) >= cells.len()).then(|| Fault::Pair([a.min(b), a.max(b)]))
        }
        [Constraint::Sum { ref terms, total }] => {
            let (mut least, mut most) = (0, 0);
            for &(cell, weight) in terms {
                let digits = filled(grid, cell).map_or([1, side as u8], |(digit, _)| [digit; 2]);
                let [a, b] = digits.map(|digit| weight * i64::from(digit));
                (least, most) = (least + a.min(b), most + a.max(b));
            }
            let fault = if total > 0 { Fault::Total(total) } else { Fault::Whole };
            (total < least || most < total).then_some(fault)
        }
        [Constraint::Walk(ref cells, automaton)] => {
            (!can_walk(cells, automaton, grid)).then_some(match automaton {
                Automaton::AtLeast { digit, .. } => Fault::Missing(digit as u8),
                _ => Fault::Whole,
            })
        }
        _ => fault_along(constraints, grid),
    }
}

/// Carries along the pairs the digits that each next cell may hold, so that a blank hides no fault.
fn fault_along(pairs: &[Constraint], grid: &Grid) -> Option<Fault> {
    let side = grid.shape().side();
    let (mut reached, mut last_filled) = (all_digits(side), None);
    for pair in pairs {
        let Constraint::Pair([from, to], relation) = *pair else { unreachable!("only pairs come together") };
        last_filled = filled(grid, from).or(last_filled);
        let sources = reached & possible(grid, from);
        let onward = (0..side).filter(|at| sources >> at & 1 != 0).fold(0, |all, at| all | relation.0[at]);
        reached = onward & possible(grid, to);
        if reached == 0 {
            return Some(match (last_filled, filled(grid, to)) {
                (Some((_, a)), Some((_, b))) => Fault::Pair([a, b]),
                (Some((digit, cell)), None) | (None, Some((digit, cell))) => Fault::Barred(digit, cell),
                (None, None) => Fault::Whole,
            });
        }
    }
    None
}

/// Whether some digits in the blanks make `automaton` accept. Depth first, since most often they do.
fn can_walk(cells: &[Spot], automaton: Automaton, grid: &Grid) -> bool {
    let side = grid.shape().side();
    let mut open = Vec::from_iter(automaton.starts(side).into_iter().map(|state| (0, state)));
    let mut seen = HashSet::new();
    while let Some((read, state)) = open.pop() {
        match cells.get(read).map(|&cell| possible(grid, cell)) {
            None if automaton.accepts(side, state) => return true,
            None => {}
            Some(possible) => {
                let digits = (1..=side).filter(|&digit| possible & only(digit) != 0);
                let onward = digits.filter_map(|digit| Some((read + 1, automaton.step(side, state, digit)?)));
                open.extend(onward.filter(|&next| seen.insert(next)));
            }
        }
    }
    false
}

fn filled(grid: &Grid, spot: Spot) -> Option<(u8, Cell)> {
    let digit = grid.digits()[usize::from(spot)];
    (digit != 0).then(|| (digit, grid.shape().cell_at(spot.into())))
}

/// The cell's digit, or all if it is blank.
fn possible(grid: &Grid, spot: Spot) -> Digits {
    filled(grid, spot).map_or(all_digits(grid.shape().side()), |(digit, _)| only(digit.into()))
}
