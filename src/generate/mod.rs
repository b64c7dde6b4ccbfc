//! Seeded puzzle making.
//!
//! ```
//! use gridmill::generate::{Generator, Request};
//! use gridmill::{Solver, Symmetry};
//!
//! let mut request = Request::default();
//! request.symmetry = Symmetry::Rotate180;
//! let generator = Generator::new(request, 42, Solver::new())?;
//! for made in generator.puzzles().take(3) {
//!     let made = made?;
//!     assert!(made.puzzle.is_part_of(&made.solution));
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod any_size;
mod attempt;
mod classic;
pub(crate) mod distinct;
mod gentle;
mod impossible;
pub(crate) mod minimize;
pub(crate) mod near;
mod pattern;
pub(crate) mod repair;
mod request;
mod setter;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use distinct::{Key, Seen};
pub use impossible::Impossible;
pub use pattern::Pattern;
pub use request::{Method, Request};
use setter::Setter;

use crate::grid::Grid;
use crate::halt::Halt;
use crate::random::Random;
use crate::solve::Solver;
use crate::variant::{OwnedSudoku, Sudoku, Variant};

/// Attempts made together: enough to keep the lanes full.
const WAVE: u64 = 2048;

/// A puzzle that is proved to have exactly one solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The givens. Those of a [variant](Self::variant) are no puzzle without its rules.
    pub puzzle: Grid,
    /// The only solution.
    pub solution: Grid,
    variant: Option<Box<Variant>>,
    /// The attempt that made it, from 0.
    attempt: u64,
}

impl Generated {
    /// The whole puzzle, if the request had [rules](Request::rules).
    pub fn variant(&self) -> Option<&Variant> {
        self.variant.as_deref()
    }

    pub(crate) fn sudoku(&self) -> Sudoku<'_> {
        self.variant().map_or(Sudoku::Classic(&self.puzzle), Sudoku::Variant)
    }

    fn new(puzzle: OwnedSudoku, solution: Grid, attempt: u64) -> Self {
        match puzzle {
            OwnedSudoku::Classic(puzzle) => Self { puzzle, solution, variant: None, attempt },
            OwnedSudoku::Variant(variant) => {
                Self { puzzle: variant.givens.clone(), solution, variant: Some(variant), attempt }
            }
        }
    }
}

/// The attempts for one puzzle ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Exhausted {
    /// None of them met the request.
    #[error("none of {0} attempts met the request")]
    TooRare(u64),
    /// Those that met the request were all repeats.
    #[error("{0} attempts gave no new puzzle, only repeats")]
    OnlyRepeats(u64),
}

/// Makes the puzzles of one seed.
///
/// Attempt `a` at puzzle `n` has a random stream of its own, and puzzle `n` is the first of its
/// attempts that meets the request and is new. So the puzzles depend on the request and the seed
/// alone, not on the engine, the CPU, or how the work is divided. A release may change them.
///
/// Requests that differ in more than their effort draw independent grids from one seed.
#[derive(Clone, Debug)]
pub struct Generator {
    request: Request,
    /// The caller's seed, mixed with the request.
    seed: u64,
    solver: Solver,
    orbits: Vec<Vec<usize>>,
    setter: Option<Arc<Setter>>,
    /// Once it is raised, every puzzle fails.
    halt: Halt,
}

impl Generator {
    /// A generator that proves uniqueness with `solver`, whose timeout it ignores. A textbook
    /// engine would be too slow, so the portable one stands in for it.
    ///
    /// # Errors
    ///
    /// If it is plain from the request that no puzzle can meet it.
    pub fn new(request: Request, seed: u64, solver: Solver) -> Result<Self, Impossible> {
        request.check()?;
        let orbits = request.symmetry.orbits(request.shape);
        let seed = Random::seed_for(&request.signature(), seed);
        let setter = request.needs_setter().then(|| Setter::new(&request).map(Arc::new));
        let setter = setter.transpose().map_err(Impossible)?;
        Ok(Self { request, seed, solver: solver.untimed(), orbits, setter, halt: Halt::NEVER })
    }

    /// Distinct puzzles, made on the calling thread. The iterator ends only after an error.
    ///
    /// [`Runner::generate`](crate::corpus::Runner::generate) makes the same puzzles on all cores.
    pub fn puzzles(&self) -> impl Iterator<Item = Result<Generated, Exhausted>> {
        // Small blocks first, for callers that take only a few.
        let mut next = 0;
        let blocks = std::iter::repeat_with(move || {
            let start = next;
            next += start.clamp(1, self.block_size());
            self.make(&Vec::from_iter(start..next)).into_iter().zip(start..)
        });
        let (mut seen, mut has_failed) = (Seen::nothing(), false);
        blocks.flatten().map_while(move |(made, index)| {
            if has_failed {
                return None;
            }
            let made = made.and_then(|made| {
                let key = (seen.key_of)(&made);
                Ok(self.replace_if_seen(index, &made, &key, &mut seen)?.unwrap_or(made))
            });
            has_failed = made.is_err();
            Some(made)
        })
    }

    /// The same generator, which gives up when `halt` is raised.
    pub(crate) fn obeying(self, halt: Halt) -> Self {
        Self { halt, ..self }
    }

    /// The seed that the streams come from.
    pub(crate) fn mixed_seed(&self) -> u64 {
        self.seed
    }

    /// The solver, without its timeout.
    pub(crate) fn solver(&self) -> Solver {
        self.solver
    }

    /// How many puzzles are worth making in one call.
    pub(crate) fn block_size(&self) -> u64 {
        let request = &self.request;
        let most_clues = request.possible_clues().map_or(usize::MAX, |clues| *clues.end());
        match request.shape.side() {
            ..=9 if !request.rules.is_empty() => 16,
            // Each is a search of its own, and may take long.
            9 if request.pattern.is_some() || most_clues < 20 => 1,
            9 if !request.wanted().is_any() => 128,
            9 if most_clues < 24 => 32,
            9 => WAVE,
            ..9 => 128,
            _ => 1,
        }
    }

    /// The puzzle of each index, before the check for repeats. The list ends at the first failure.
    pub(crate) fn make(&self, indices: &[u64]) -> Vec<Result<Generated, Exhausted>> {
        self.make_from(indices, 0)
    }

    /// Adds `first`, the puzzle of `index`, to `seen` by its `key`. If it is there already, the first
    /// later attempt that is new is added instead, and returned.
    pub(crate) fn replace_if_seen(
        &self,
        index: u64,
        first: &Generated,
        key: &Key,
        seen: &mut Seen,
    ) -> Result<Option<Generated>, Exhausted> {
        if seen.admit(first, key) {
            return Ok(None);
        }
        let mut attempt = first.attempt;
        while let Some(Ok(made)) = self.make_from(&[index], attempt + 1).pop() {
            if seen.admit(&made, &(seen.key_of)(&made)) {
                return Ok(Some(made));
            }
            attempt = made.attempt;
        }
        Err(Exhausted::OnlyRepeats(self.request.attempts()))
    }

    fn make_from(&self, indices: &[u64], first_attempt: u64) -> Vec<Result<Generated, Exhausted>> {
        let effort = self.request.attempts();
        let mut made: Vec<Option<Generated>> = vec![None; indices.len()];
        // The places in `made` that are still empty, each with its next attempt.
        let mut pending: Vec<(usize, u64)> = (0..indices.len()).map(|place| (place, first_attempt)).collect();
        while let Some(&(earliest, next)) = pending.first() {
            if next >= effort || self.halt.is_raised() {
                made.truncate(earliest + 1);
                break;
            }
            let wave = self.plan_wave(&mut pending, first_attempt);
            let mut streams: Vec<Random> = wave
                .iter()
                .map(|&(place, attempt)| Random::branch(self.seed, indices[place], attempt))
                .collect();
            let results = self.attempt_all(&mut streams);
            for (((place, attempt), result), mut random) in wave.into_iter().zip(results).zip(streams) {
                if made[place].is_none() {
                    made[place] = result.and_then(|pair| self.accept(pair, attempt, &mut random));
                }
            }
            pending.retain(|&(place, _)| made[place].is_none());
        }
        made.into_iter().map(|made| made.ok_or(Exhausted::TooRare(effort))).collect()
    }

    /// Picks the attempts to make next. The earliest puzzles come first, so that a hopeless request
    /// is soon given up, and one that has needed many attempts gets many at once.
    fn plan_wave(&self, pending: &mut [(usize, u64)], first_attempt: u64) -> Vec<(usize, u64)> {
        let most = if self.uses_lanes() { WAVE } else { 1 };
        let mut wave = Vec::new();
        for (place, next) in pending {
            let count = ((*next - first_attempt) / 2).max(1).min(most - wave.len() as u64);
            let end = (*next + count).min(self.request.attempts());
            wave.extend((*next..end).map(|attempt| (*place, attempt)));
            *next = end;
        }
        wave
    }

    fn uses_lanes(&self) -> bool {
        self.request.is_rated() && self.request.pattern.is_none()
    }
}
