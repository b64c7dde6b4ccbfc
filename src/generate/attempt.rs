//! One attempt at a puzzle, by the method that suits its kind, and whether it meets the request.

use std::ops::RangeInclusive;

use super::pattern::Climb;
use super::{Generated, Generator, Method, Request, any_size, classic};
use crate::deadline::{Deadline, Limit};
use crate::grid::Grid;
use crate::random::Random;
use crate::variant::{OwnedSudoku, Sudoku};

/// One attempt in this many searches for fewer givens if it ends with too many. Where luck is
/// enough it comes sooner, since a search costs as much as thousands of attempts.
const SEARCH_PERIOD: u64 = 500;

/// A puzzle and its only solution.
type Pair = (OwnedSudoku, Grid);

fn classic_pair((puzzle, solution): (Grid, Grid)) -> Pair {
    (OwnedSudoku::Classic(puzzle), solution)
}

impl Generator {
    /// A pair from each stream. It may have too many givens.
    pub(super) fn attempt_all(&self, streams: &mut [Random]) -> Vec<Option<Pair>> {
        if !self.uses_lanes() {
            return streams.iter_mut().map(|random| self.attempt_alone(random)).collect();
        }
        let mut drafts = self.classic_drafts(streams);
        classic::dig(&mut drafts, &self.orbits, self.solver);
        drafts.iter().map(|draft| Some(classic_pair(draft.pair()))).collect()
    }

    fn attempt_alone(&self, random: &mut Random) -> Option<Pair> {
        let Request { shape, symmetry, method, .. } = self.request;
        if let Some(setter) = &self.setter {
            let fewest = self.request.clues.is_some().then(|| *self.aim(random).start());
            return setter.attempt(fewest, self.solver, self.deadline(), random);
        }
        if let Some(pattern) = &self.request.pattern {
            let climb = Climb::new(pattern, shape, self.solver, self.halt);
            return climb.run(random, |puzzle| self.has_level(puzzle.into())).map(classic_pair);
        }
        let pair = match method {
            Method::Dig => any_size::attempt(shape, symmetry, self.aim(random), self.halt, random),
            Method::Grow => any_size::attempt_by_growing(shape, symmetry, self.clues(), self.halt, random),
        };
        pair.map(classic_pair)
    }

    fn classic_drafts(&self, streams: &mut [Random]) -> Vec<classic::Draft> {
        if self.request.method == Method::Dig {
            let full =
                |random: &mut Random| classic::Draft::full(*self.aim(random).start(), &self.orbits, random);
            return streams.iter_mut().map(full).collect();
        }
        let mut drafts = classic::grow(streams, &self.orbits, self.solver);
        drafts
            .iter_mut()
            .zip(streams)
            .for_each(|(draft, random)| draft.aim_at(&self.clues(), &self.orbits, random));
        drafts
    }

    fn clues(&self) -> RangeInclusive<usize> {
        self.request.possible_clues().unwrap_or(0..=usize::MAX)
    }

    /// The range of clues from a random point upward. Digging stops at that point, which spreads
    /// the puzzles over the range.
    fn aim(&self, random: &mut Random) -> RangeInclusive<usize> {
        match self.request.possible_clues() {
            Some(clues) => clues.start() + random.below(clues.end() - clues.start() + 1)..=*clues.end(),
            None => self.clues(),
        }
    }

    pub(super) fn accept(
        &self,
        (puzzle, solution): Pair,
        attempt: u64,
        random: &mut Random,
    ) -> Option<Generated> {
        let clues = Some(self.clues()).filter(|_| !self.halt.is_raised())?;
        let made = Generated::new(puzzle, solution, attempt);
        if self.uses_lanes()
            && made.puzzle.clues() > *clues.end()
            && (attempt + 1).is_multiple_of(SEARCH_PERIOD)
        {
            let descent =
                classic::Descent { clues, orbits: &self.orbits, solver: self.solver.obeying(self.halt) };
            let (puzzle, solution) =
                descent.run(made.puzzle, random, |puzzle| self.has_level(puzzle.into()))?;
            return Some(Generated { puzzle, solution, ..made });
        }
        // A climb has seen to the level.
        let has_level = || self.request.pattern.is_some() || self.has_level(made.sudoku());
        (clues.contains(&made.puzzle.clues()) && has_level()).then_some(made)
    }

    /// The setter has seen to the difficulty, but a technique may have rungs with others between them.
    fn has_level(&self, puzzle: Sudoku) -> bool {
        let wanted = self.request.wanted();
        wanted.is_any()
            || self.setter.is_some() && wanted.technique.is_none()
            || wanted.admits(puzzle, self.deadline()).unwrap_or(false)
    }

    fn deadline(&self) -> Deadline {
        Limit { timeout: None, halt: self.halt }.start()
    }
}
