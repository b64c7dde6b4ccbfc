//! Setting puzzles by the [ladder of human steps](crate::rate): variants, and graded puzzles that are not 9x9.
//!
//! ```text
//! draw the regions, and fill the grid under the rules that need no clues
//! lay more clues than are needed, to fit that solution
//! killer: cut cages again where the ladder sticks, until it needs no givens
//! take away each given, and then each clue, that the ladder can do without
//! ```
//!
//! The ladder's solve is the proof that a puzzle is unique, and that a person can solve it.

mod cages;
mod dig;
mod frame;
mod lines;
mod regions;
mod sieve;
mod signs;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::ops::RangeInclusive;

use self::dig::Digger;
use self::frame::Frame;
use super::{Request, any_size};
use crate::deadline::Deadline;
use crate::grid::{Grid, Symmetry};
use crate::random::Random;
use crate::rate::Difficulty;
use crate::rate::general::{Clue, Geometry, Rung};
use crate::solve::{Goal, Solver, Verdict};
use crate::variant::{Draft, OwnedSudoku, RuleKind, Sudoku, Variant};

#[derive(Debug)]
pub(super) struct Setter {
    ground: Ground,
    /// In the order of their names.
    kinds: Vec<RuleKind>,
    symmetry: Symmetry,
    orbits: Vec<Vec<usize>>,
    /// The hardest step is to be one of these.
    rungs: RangeInclusive<Rung>,
    /// Whether the cages, with any other clues, are to do without givens.
    is_bare_killer: bool,
    /// The givens that stay unless the request has a number.
    usual_givens: usize,
}

/// What all attempts have in common.
#[derive(Debug)]
enum Ground {
    Classic(Geometry),
    /// A jigsaw's has no regions yet.
    Variant(Frame),
}

impl Setter {
    /// Fails, with the cause, if the rules allow no grid.
    pub(super) fn new(request: &Request) -> Result<Self, String> {
        let (shape, kinds) = (request.shape, request.kinds());
        let ground = match kinds.is_empty() {
            true => Ground::Classic(Geometry::of(Sudoku::Classic(&Grid::empty(shape)))),
            false => Ground::Variant(Frame::of(shape, &kinds)?),
        };
        let rungs = request.rungs();
        let is_bare_killer = kinds.contains(&RuleKind::Killer)
            && request.difficulty != Some(Difficulty::Easy)
            && *rungs.end() > Rung::CageSum
            && request.clues.as_ref().is_none_or(|clues| clues.contains(&0));
        // As in shops' books. A variant with so many would have little use for its rules.
        let is_gentle = kinds.is_empty() && request.difficulty == Some(Difficulty::Easy);
        let usual_givens = if is_gentle { shape.cell_count() * 4 / 9 } else { 0 };
        let (symmetry, orbits) = (request.symmetry, request.symmetry.orbits(shape));
        Ok(Self { ground, kinds, symmetry, orbits, rungs, is_bare_killer, usual_givens })
    }

    /// One try at a puzzle of the right level, with `fewest` givens or more, and its only solution.
    pub(super) fn attempt(
        &self,
        fewest: Option<usize>,
        solver: Solver,
        deadline: Deadline,
        random: &mut Random,
    ) -> Option<(OwnedSudoku, Grid)> {
        let fewest = fewest.unwrap_or(self.usual_givens);
        let frame = match &self.ground {
            Ground::Variant(frame) => frame,
            Ground::Classic(geometry) => {
                let solution = any_size::full_grid(geometry.shape, random);
                let (givens, _) =
                    self.digger(geometry, &solution, deadline).dig(Vec::new(), fewest, random)?;
                return Some((OwnedSudoku::Classic(givens), solution));
            }
        };
        let (frame, solution) = match self.has(RuleKind::Jigsaw) {
            true => {
                frame.as_jigsaw(deadline, random).map(|(frame, solution)| (Cow::Owned(frame), solution))?
            }
            false => (Cow::Borrowed(frame), frame.fill(deadline, random)?),
        };
        let digger = self.digger(&frame.geometry, &solution, deadline);
        let mut clues = self.lay_clues(&frame.variant, &solution, random);
        if self.has(RuleKind::Killer) {
            clues = cages::add(clues, &frame.variant, &digger, random)?;
        }
        let (givens, clues) = digger.dig(clues, fewest, random)?;
        let mut draft = Draft::from(Variant { givens, ..frame.variant.clone() });
        clues.into_iter().try_for_each(|clue| draft.add(clue.rule)).ok()?;
        let variant = draft.finish();
        self.needs_its_rules(&variant, solver).then(|| (variant.into(), solution))
    }

    fn has(&self, kind: RuleKind) -> bool {
        self.kinds.contains(&kind)
    }

    fn digger<'a>(&'a self, geometry: &'a Geometry, solution: &'a Grid, deadline: Deadline) -> Digger<'a> {
        Digger { setter: self, geometry, solution, deadline }
    }

    /// All but cages. Each kind keeps clear of those before it.
    fn lay_clues(&self, frame: &Variant, solution: &Grid, random: &mut Random) -> Vec<Clue> {
        use RuleKind::{Arrow, Kropki, OddEven, Thermo, Xv};
        let mut is_taken = vec![false; solution.digits().len()];
        let kinds =
            Vec::from_iter([Arrow, Thermo, Xv, Kropki, OddEven].into_iter().filter(|&kind| self.has(kind)));
        let sharers = kinds.iter().filter(|kind| !matches!(kind, Xv | Kropki)).count();
        // Half of the grid stays clear. Marks tell so little that alone they need all of it.
        let room = is_taken.len() / if kinds == [OddEven] { 1 } else { 2 * sharers.max(1) };
        let mut rules = Vec::new();
        for kind in kinds {
            match kind {
                Arrow => rules.extend(lines::arrows(solution, room, &mut is_taken, random)),
                Thermo => rules.extend(lines::thermometers(solution, room, &mut is_taken, random)),
                OddEven => rules.extend(signs::parities(solution, room, &is_taken, random)),
                _ => signs::add_edges(kind, solution, &is_taken, &mut rules),
            }
        }
        rules.into_iter().map(|rule| Clue::new(rule, frame)).collect()
    }

    /// Whether `variant` shows every kind that was asked for, and its givens alone are no classic puzzle.
    fn needs_its_rules(&self, variant: &Variant, solver: Solver) -> bool {
        let givens = &variant.givens;
        // Two digits that are never given could be swapped.
        let is_plainly_open = givens.shape().is_flat() || givens.clues() + 1 < givens.shape().side();
        variant.kinds() == self.kinds
            && (is_plainly_open || solver.solve(givens, Goal::VERDICT).verdict() == Verdict::Multiple)
    }
}
