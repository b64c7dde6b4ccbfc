//! Leaving out of a classic 9x9's hint the steps that its move has no need of.
//!
//! The ladder takes the easiest step wherever it is, so many on the way to a digit have nothing to do with
//! it. A step can go if all that the later ones say is still true without it.

use super::Technique;
use super::board::Position;
use super::chains::Choice;
use super::deduction::{Claim, Deduction, Effect, Term};
use super::geometry::{PEERS, UNITS_OF, cells_in, seeing_all};
use super::sets::{Candidate, Candidates, Cells, Nine};
use crate::grid::Grid;

/// A step, and what ties it to the others.
struct Tied {
    step: Deduction,
    /// It holds only while these candidates are gone.
    needs: Candidates,
    /// All that it rules out, if no earlier step has.
    reach: Candidates,
}

/// Those of `steps` that the last one rests on. They lead from `grid`, a 9x9, to a placement.
pub(super) fn needed(steps: Vec<Deduction>, grid: &Grid) -> Vec<Deduction> {
    let start = Position::new(grid.as_classic().expect("only a 9x9 has deductions")).candidates;
    let mut left = start;
    let tie = |step: Deduction| {
        let ((read, reach), victims) = (step.grounds(), step.victims());
        let (needs, reach) = (read - left, (reach - left) | victims);
        left -= victims;
        Tied { step, needs, reach }
    };
    let mut kept = Vec::from_iter(steps.into_iter().map(tie));
    for at in (1..kept.len()).rev() {
        let spared = kept.remove(at - 1);
        if !all_hold(&kept, start) {
            kept.insert(at - 1, spared);
        }
    }
    let mut left = start;
    let restate = |Tied { mut step, reach, .. }| {
        // A fish shows all its digit's places, and may now have more.
        if let [Term::Units(base), Term::Digits(digit), Term::Units(_), Term::Cells(places), ..] =
            &mut step.reason.terms[..]
        {
            *places = left[digit.first()] & cells_in(*base);
        }
        if let Effect::Remove(victims) = &mut step.effect {
            *victims = reach & left;
            left -= reach;
        }
        step
    };
    kept.into_iter().map(restate).collect()
}

fn all_hold(steps: &[Tied], mut left: Candidates) -> bool {
    steps.iter().all(|Tied { step, needs, reach }| {
        let holds = (*needs & left).is_empty() && step.branches().iter().all(|chain| is_forced(chain, left));
        left -= *reach;
        holds
    })
}

/// Whether each digit that `chain` places is the last of its cell, or of a unit.
fn is_forced(chain: &[Claim], mut left: Candidates) -> bool {
    chain.iter().enumerate().all(|(at, &Claim { candidate, holds, .. })| {
        let own = Candidates::from_iter([candidate]);
        if !holds {
            left -= own;
        }
        !holds || at == 0 || choices_of(candidate).any(|choice| (choice.span() & (left - own)).is_empty())
    })
}

fn choices_of(candidate: Candidate) -> impl Iterator<Item = Choice> {
    let (cell, digit) = (candidate.cell(), candidate.digit() as u8);
    let in_units = UNITS_OF[cell].iter().map(move |unit| Choice::Unit { unit: unit as u8, digit });
    in_units.chain([Choice::Cell(cell as u8)])
}

impl Deduction {
    fn victims(&self) -> Candidates {
        if let Effect::Remove(victims) = self.effect { victims } else { Candidates::NONE }
    }

    /// The candidates that its words make a statement about, apart from the links of a chain; and, for
    /// a plain pattern, those that it would rule out on any board.
    fn grounds(&self) -> (Candidates, Candidates) {
        use Technique::*;
        use Term::{Cells as C, Digits as D, Units as U};
        let (all, none, of) = (Nine::ALL, Candidates::NONE, Candidates::product);
        let only_in = |units, cells: Cells, digits| of(cells_in(units) - cells, digits);
        let only_of = |cells, digits: Nine| of(cells, all - digits);
        match (self.technique, &self.reason.terms[..]) {
            (LastCell, _) => (none, none),
            (NakedSingle, &[C(cell), D(digit)]) => (only_of(cell, digit), none),
            (HiddenSingle, &[C(cell), D(digit), U(unit)]) => (only_in(unit, cell, digit), none),
            (DirectPointing | DirectClaiming, &[U(base), D(digit), U(cover), _, U(unit)]) => {
                (only_in(base | unit, cells_in(cover), digit), none)
            }
            (DirectHiddenPair | DirectHiddenTriple, &[U(unit), C(cells), D(digits), D(digit)]) => {
                (only_in(unit, cells, digits | digit), none)
            }
            (Pointing | Claiming | XWing | Swordfish | Jellyfish, &[U(base), D(digit), U(cover), _]) => {
                (only_in(base, cells_in(cover), digit), only_in(cover, cells_in(base), digit))
            }
            (NakedPair | NakedTriple | NakedQuad, &[U(unit), C(cells), D(digits)]) => {
                (only_of(cells, digits), only_in(unit, cells, digits))
            }
            (HiddenPair | HiddenTriple | HiddenQuad, &[U(unit), C(cells), D(digits)]) => {
                (only_in(unit, cells, digits), only_of(cells, digits))
            }
            (XyWing | XyzWing, &[C(pivot), _, D(digit), C(ends)]) => {
                (of(pivot | ends, all), of(seeing_all(ends), digit))
            }
            // Strong links.
            (_, &[U(units), D(digit), C(cells), C(ends)]) => {
                (only_in(units, cells, digit), of(seeing_all(ends) - cells, digit))
            }
            (UniqueRectangle | UniqueLoop, &[C(cells), D(pair), C(escape), D(extra), ref more @ ..]) => {
                let further = match *more {
                    [U(unit), D(digit)] => only_in(unit, escape, digit),
                    [_, C(subset), D(digits)] if !(digits & extra).is_empty() => only_of(subset, digits),
                    [U(unit), C(subset), D(digits)] => only_in(unit, subset | escape, digits),
                    _ => none,
                };
                (only_of(cells - escape, pair) | only_of(escape, pair | extra) | further, none)
            }
            (WxyzWing | VwxyzWing | UvwxyzWing | TuvwxyzWing, &[C(cells), ..]) => (of(cells, all), none),
            (AlignedPairExclusion | AlignedTripleExclusion, &[C(cells), C(watchers)]) => {
                (of(cells | watchers, all), none)
            }
            (_, [Term::Chains(chains), cases @ ..]) => {
                let covered = match *cases {
                    [C(cell)] => of(cell, all),
                    [D(digit), U(unit)] => of(cells_in(unit), digit),
                    _ => none,
                };
                (chains.iter().flatten().fold(covered, |read, claim| read | claim.inner_grounds()), none)
            }
            // A grave is the whole board.
            _ => (of(Cells::ALL, all), none),
        }
    }
}

impl Claim {
    /// The words name only the technique that shows a claim, so this is all that it could look at.
    fn inner_grounds(&self) -> Candidates {
        use Technique::*;
        let (cell, digit) = (self.candidate.cell(), self.candidate.digit());
        match self.by {
            None => Candidates::NONE,
            Some(Pointing | Claiming | XWing) => Candidates::of_digit(Cells::ALL, digit),
            Some(NakedPair | HiddenPair) => Candidates::product(PEERS[cell], Nine::ALL),
            Some(_) => Candidates::product(Cells::ALL, Nine::ALL),
        }
    }
}
