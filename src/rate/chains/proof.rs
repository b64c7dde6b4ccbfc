//! Finished chains: how they are rated, and which are kept.

use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::sets::{Candidate, Candidates, Cells, Nine};
use crate::rate::step::Link;
use crate::rate::{Rating, Technique};

/// Orders chains, the one to prefer first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank {
    rating: Rating,
    /// The number of claims, with those of inner chains.
    pub(super) length: u32,
    /// Decides between kinds of argument that are equal otherwise.
    precedence: u8,
}

impl Rank {
    const WORST: Self = Self { rating: Rating::MAX, length: u32::MAX, precedence: u8::MAX };

    pub(super) fn new(technique: Technique, length: usize, precedence: u8) -> Self {
        let rating = Rating(technique.lowest_rating().0 + surcharge(length));
        Self { rating, length: length as u32, precedence }
    }
}

/// A tenth for each of 4, 6, 8, 12, 16, 24 and so on that is under `length - 2`.
fn surcharge(length: usize) -> u8 {
    match length.saturating_sub(3) {
        ..4 => 0,
        reached => {
            let power = reached.ilog2();
            (2 * power - 3) as u8 + u8::from(reached >= 3 << (power - 1))
        }
    }
}

/// A deduction by chains, with what a chain around it needs to know.
#[derive(Debug)]
pub(super) struct Proof {
    pub(super) deduction: Deduction,
    pub(super) rank: Rank,
    /// It holds only while those of these candidates that are gone stay gone.
    pub(super) premises: Candidates,
}

impl Proof {
    pub(super) fn new(technique: Technique, rank: Rank, effect: Effect, argument: Argument) -> Self {
        let deduction = Deduction::new(technique, effect, argument.wording, argument.terms);
        let deduction = Deduction { rating: rank.rating, links: argument.links, ..deduction };
        Self { deduction, rank, premises: argument.premises }
    }
}

/// The parts of a [`Proof`] that are worked out only if it is kept.
pub(super) struct Argument {
    pub(super) wording: &'static str,
    pub(super) terms: Vec<Term>,
    pub(super) links: Vec<Vec<Link>>,
    pub(super) premises: Candidates,
}

impl Effect {
    /// The conclusion that `candidate` is true, or false.
    pub(super) fn concluding(candidate: Candidate, holds: bool) -> Self {
        if holds { Self::Place(candidate) } else { Self::Remove([candidate].into_iter().collect()) }
    }

    /// What it rules out, as a chain around it counts that: a placement clears only its cell.
    pub(super) fn victims(&self, candidates: &Candidates) -> Candidates {
        match *self {
            Self::Remove(victims) => victims,
            Self::Place(placed) => {
                let others = Nine::ALL - Nine::of(placed.digit());
                Candidates::product(Cells::of(placed.cell()), others) & *candidates
            }
        }
    }
}

/// Keeps the best proof, or for use inside another chain, the best against each candidate.
pub(super) struct Shortlist {
    proofs: Vec<Proof>,
    /// Only proofs that rank before this are wanted.
    cutoff: Rank,
    /// When each candidate counts: the board's candidates, and the best rank against each.
    against_each: Option<Box<(Candidates, [Rank; 729])>>,
}

impl Shortlist {
    pub(super) fn of_one() -> Self {
        Self { proofs: Vec::new(), cutoff: Rank::WORST, against_each: None }
    }

    pub(super) fn against_each(candidates: &Candidates) -> Self {
        Self { against_each: Some(Box::new((*candidates, [Rank::WORST; 729]))), ..Self::of_one() }
    }

    pub(super) fn may_want(&self, rank: Rank) -> bool {
        rank < self.cutoff
    }

    pub(super) fn wants(&self, rank: Rank, effect: &Effect) -> bool {
        match self.against_each.as_deref() {
            None => self.may_want(rank),
            Some((candidates, best)) => {
                effect.victims(candidates).iter().any(|victim| rank < best[victim.index()])
            }
        }
    }

    pub(super) fn offer(
        &mut self,
        technique: Technique,
        rank: Rank,
        effect: Effect,
        argue: impl FnOnce() -> Argument,
    ) {
        if !self.wants(rank, &effect) {
            return;
        }
        if let Some((candidates, best)) = self.against_each.as_deref_mut() {
            effect
                .victims(candidates)
                .iter()
                .for_each(|victim| best[victim.index()] = rank.min(best[victim.index()]));
        } else {
            self.proofs.clear();
            self.cutoff = rank;
        }
        self.proofs.push(Proof::new(technique, rank, effect, argue()));
    }

    /// The best first.
    pub(super) fn into_proofs(mut self) -> Vec<Proof> {
        self.proofs.sort_by_key(|proof| proof.rank);
        self.proofs
    }

    pub(super) fn into_best(self) -> Option<Deduction> {
        self.into_proofs().into_iter().next().map(|proof| proof.deduction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn length_adds_a_tenth_at_each_threshold() {
        let longest = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770, 1026];
        for length in 0..=1026 {
            assert_eq!(
                usize::from(surcharge(length)),
                longest.partition_point(|&top| top < length),
                "{length}"
            );
        }
    }
}
