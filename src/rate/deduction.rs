//! One step of a classic 9x9's solve, as data.

use std::cmp::Reverse;

use super::geometry::{CELLS_OF, named, units_holding};
use super::sets::{Candidate, Candidates, Cells, Nine, Units};
use super::step::Link;
use super::{Rating, Technique};
use crate::grid::{Cell, Shape, Unit};

/// A pattern, and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Deduction {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) reason: Reason,
    pub(super) effect: Effect,
    /// For each chain of the reason.
    pub(super) links: Vec<Vec<Link>>,
}

/// What a deduction does to the grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    Place(Candidate),
    Remove(Candidates),
}

/// A sentence whose nouns are kept as data, so that they can be highlighted, or moved to an
/// isomorphic grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Reason {
    /// `{0}` stands for the first term, listed with "and"; `{0?}` lists it with "or".
    pub(super) wording: &'static str,
    pub(super) terms: Vec<Term>,
}

/// A noun of a [`Reason`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Term {
    Cells(Cells),
    Digits(Nine),
    Units(Units),
    /// Said as claims, such as "r1c2 is 3".
    Candidates(Box<Candidates>),
    /// Lines of argument, each from its assumption to its conclusion.
    Chains(Vec<Vec<Claim>>),
}

/// A link of a chain: that a cell does or does not hold a digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Claim {
    pub(super) candidate: Candidate,
    pub(super) holds: bool,
    /// What shows it, if that is more than a single.
    pub(super) by: Option<Technique>,
}

impl Claim {
    pub(super) fn new(candidate: Candidate, holds: bool) -> Self {
        Self { candidate, holds, by: None }
    }
}

impl Term {
    pub(super) fn cell(cell: usize) -> Self {
        Self::Cells(Cells::of(cell))
    }

    pub(super) fn digit(digit: usize) -> Self {
        Self::Digits(Nine::of(digit))
    }

    pub(super) fn unit(unit: usize) -> Self {
        Self::Units(Units::of(unit))
    }
}

impl Effect {
    /// The removal of those of `victims` that are among `candidates`, if any are.
    pub(super) fn removing(victims: Candidates, candidates: &Candidates) -> Option<Self> {
        let victims = victims & *candidates;
        (!victims.is_empty()).then_some(Self::Remove(victims))
    }
}

impl Deduction {
    /// A deduction with its technique's lowest rating.
    pub(super) fn new(technique: Technique, effect: Effect, wording: &'static str, terms: Vec<Term>) -> Self {
        let reason = Reason { wording, terms };
        Self { technique, rating: technique.lowest_rating(), reason, effect, links: Vec::new() }
    }

    pub(super) fn harder_by(self, tenths: usize) -> Self {
        Self { rating: Rating(self.rating.0 + tenths as u8), ..self }
    }

    /// Replaces `best` if this has a lower rating, or the same and more eliminations.
    pub(super) fn challenge(self, best: &mut Option<Self>) {
        let merit = |deduction: &Self| match &deduction.effect {
            Effect::Place(_) => (Reverse(deduction.rating), usize::MAX),
            Effect::Remove(victims) => (Reverse(deduction.rating), victims.iter().count()),
        };
        if best.as_ref().is_none_or(|best| merit(&self) > merit(best)) {
            *best = Some(self);
        }
    }

    /// The cell that this step fills, and its digit.
    pub(super) fn placement(&self) -> Option<(Cell, u8)> {
        match self.effect {
            Effect::Place(candidate) => Some(candidate.named()),
            Effect::Remove(_) => None,
        }
    }

    /// The candidates that this step removes, in row order. A placement lists none.
    pub(super) fn eliminations(&self) -> Vec<(Cell, u8)> {
        let Effect::Remove(victims) = &self.effect else { return Vec::new() };
        let mut eliminations: Vec<_> = victims.iter().map(Candidate::named).collect();
        eliminations.sort_unstable();
        eliminations
    }

    /// The cells of the pattern, in row order.
    pub(super) fn cells(&self) -> Vec<Cell> {
        self.pattern().0.iter().map(|cell| Shape::CLASSIC.cell_at(cell)).collect()
    }

    /// The digits of the pattern, smallest first.
    pub(super) fn digits(&self) -> Vec<u8> {
        self.pattern().1.iter().map(|digit| digit as u8 + 1).collect()
    }

    /// The units that the pattern lies in.
    pub(super) fn units(&self) -> Vec<Unit> {
        self.pattern().2.iter().map(named).collect()
    }

    /// The lines of argument, if this is a chain: each says in turn whether a cell holds a digit.
    pub(super) fn chains(&self) -> Vec<Vec<(Cell, u8, bool)>> {
        let named = |claim: &Claim| {
            let (cell, digit) = claim.candidate.named();
            (cell, digit, claim.holds)
        };
        self.branches().iter().map(|chain| chain.iter().map(named).collect()).collect()
    }

    pub(super) fn branches(&self) -> &[Vec<Claim>] {
        if let Some(Term::Chains(chains)) = self.reason.terms.first() { chains } else { &[] }
    }

    fn pattern(&self) -> (Cells, Nine, Units) {
        let (mut cells, mut digits, mut units) = Default::default();
        for term in &self.reason.terms {
            match term {
                Term::Cells(more) => cells |= *more,
                Term::Digits(more) => digits |= *more,
                Term::Units(more) => units |= *more,
                Term::Candidates(more) => {
                    cells |= more.cells();
                    digits |= more.digits();
                }
                Term::Chains(chains) => chains.iter().flatten().for_each(|claim| {
                    cells |= Cells::of(claim.candidate.cell());
                    digits |= Nine::of(claim.candidate.digit());
                }),
            }
        }
        (cells, digits, units)
    }

    /// The same step in an isomorphic grid, given where each cell and each digit goes.
    pub(super) fn moved(mut self, cell: impl Fn(usize) -> usize, digit: impl Fn(usize) -> usize) -> Self {
        let candidate =
            |candidate: Candidate| Candidate::new(cell(candidate.cell()), digit(candidate.digit()));
        let unit = |unit: usize| units_holding(CELLS_OF[unit].iter().map(&cell).collect()).first();
        for term in &mut self.reason.terms {
            match term {
                Term::Cells(cells) => *cells = cells.iter().map(&cell).collect(),
                Term::Digits(digits) => *digits = digits.iter().map(&digit).collect(),
                Term::Units(units) => *units = units.iter().map(unit).collect(),
                Term::Candidates(all) => **all = all.iter().map(candidate).collect(),
                Term::Chains(chains) => {
                    chains
                        .iter_mut()
                        .flatten()
                        .for_each(|claim| claim.candidate = candidate(claim.candidate));
                }
            }
        }
        match &mut self.effect {
            Effect::Place(placed) => *placed = candidate(*placed),
            Effect::Remove(victims) => *victims = victims.iter().map(candidate).collect(),
        }
        self
    }
}

impl Candidate {
    /// The cell and the digit, as the rest of the crate counts them.
    pub(super) fn named(self) -> (Cell, u8) {
        (Shape::CLASSIC.cell_at(self.cell()), self.digit() as u8 + 1)
    }
}
