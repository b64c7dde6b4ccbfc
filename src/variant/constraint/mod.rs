//! What the rules mean, in the few kinds of constraint that solving and checking know.

mod automaton;
mod lower;

pub(crate) use automaton::Automaton;
pub(crate) use lower::Lowering;

use super::{Digits, Spot, Variant};

/// A list of cells may name one twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Constraint {
    /// The cell holds one of these digits.
    Within(Spot, Digits),
    /// The cells differ.
    Distinct(Vec<Spot>),
    /// The cells, which another constraint keeps distinct, hold an unbroken run of digits.
    Run(Vec<Spot>),
    Pair([Spot; 2], Relation),
    /// The digits, each times its weight, add up to the total.
    Sum {
        terms: Vec<(Spot, i64)>,
        total: i64,
    },
    /// The automaton accepts the digits, read in this order.
    Walk(Vec<Spot>, Automaton),
}

impl Constraint {
    pub(crate) fn cells(&self) -> Vec<Spot> {
        match self {
            Self::Within(cell, _) => vec![*cell],
            Self::Distinct(cells) | Self::Run(cells) | Self::Walk(cells, _) => cells.clone(),
            Self::Pair(cells, _) => cells.into(),
            Self::Sum { terms, .. } => terms.iter().map(|&(cell, _)| cell).collect(),
        }
    }
}

impl Variant {
    /// All that a solution must satisfy: the givens or pencilmarks, the houses, and the rules.
    pub(crate) fn constraints(&self) -> Vec<Constraint> {
        let mut lowering = Lowering::new(self);
        lowering.add_grid();
        self.rules.iter().for_each(|rule| lowering.add_rule(rule));
        lowering.constraints
    }
}

/// For each digit of a first cell, the digits that a second may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Relation(pub(crate) [Digits; Variant::MAX_SIDE]);

impl Relation {
    pub(crate) fn new(side: usize, holds: impl Fn(usize, usize) -> bool) -> Self {
        let mut partners = [0; Variant::MAX_SIDE];
        for first in 1..=side {
            partners[first - 1] = digits_where(side, |second| holds(first, second));
        }
        Self(partners)
    }

    pub(crate) fn holds(&self, first: usize, second: usize) -> bool {
        self.0[first - 1] & only(second) != 0
    }
}

/// The set of one digit.
pub(crate) fn only(digit: usize) -> Digits {
    1 << (digit - 1)
}

pub(crate) fn digits_where(side: usize, is_wanted: impl Fn(usize) -> bool) -> Digits {
    (1..=side).fold(0, |set, digit| set | Digits::from(is_wanted(digit)) << (digit - 1))
}
