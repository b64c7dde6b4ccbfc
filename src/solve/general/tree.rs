//! Depth-first search over a [`Board`], with an explicit stack.

use std::ops::ControlFlow;

use super::board::{Board, DeadEnd, Mark};
use super::geometry::Candidate;
use super::{Effort, Ending};
use crate::grid::Grid;
use crate::random::Random;

const NODES_BETWEEN_CLOCK_READINGS: u64 = 1024;

/// The solutions that hold all of these candidates.
pub(super) type Region = Vec<Candidate>;

struct Guess {
    candidate: Candidate,
    before: Mark,
}

/// A search that tries a candidate, and then its absence.
pub(super) struct Tree<'a> {
    board: &'a mut Board,
    random: &'a mut Random,
    root: Mark,
    stack: Vec<Guess>,
    /// The guesses that have been searched to the end under those still on the stack, each with
    /// the number of guesses that it rests on.
    finished: Vec<(usize, Candidate)>,
    /// The groups that have been dead ends, and how often.
    failures: Vec<(usize, u64)>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(board: &'a mut Board, random: &'a mut Random) -> Self {
        let root = board.mark();
        Self { board, random, root, stack: Vec::new(), finished: Vec::new(), failures: Vec::new() }
    }

    /// Shows solutions to `visit` until it breaks, or the effort's dead ends come in a row.
    ///
    /// Guesses follow `guide` where they can, so if it is a solution, it is the first. Otherwise
    /// they are random.
    pub(super) fn search(
        &mut self,
        guide: Option<&Grid>,
        effort: Effort,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Ending {
        let (mut nodes, mut dead_ends) = (0u64, 0);
        let mut state = Ok(());
        loop {
            nodes += 1;
            if nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READINGS) && effort.deadline.has_passed() {
                return Ending::GaveUp;
            }
            if let Err(DeadEnd { group }) = state {
                self.blame(group);
                dead_ends += 1;
            } else if let Some(group) = self.tightest_group() {
                state = self.guess(group, guide);
                continue;
            } else if visit(self.board.grid()).is_break() {
                return Ending::Stopped;
            } else {
                dead_ends = 0;
            }
            let Some(next) = self.backtrack() else { return Ending::Exhausted };
            if dead_ends > effort.dead_ends {
                return Ending::GaveUp;
            }
            state = next;
        }
    }

    /// Goes back to the root after a search gave up. Returns regions that hold every solution it
    /// visited, and no other.
    pub(super) fn restart(&mut self) -> Vec<Region> {
        let region =
            |(depth, last)| self.stack[..depth].iter().map(|guess| guess.candidate).chain([last]).collect();
        let regions = self.finished.drain(..).map(region).collect();
        self.stack.clear();
        self.board.rewind(self.root);
        regions
    }

    pub(super) fn board(&self) -> &Board {
        self.board
    }

    fn blame(&mut self, group: usize) {
        match self.failures.iter_mut().find(|(known, _)| *known == group) {
            Some((_, count)) => *count += 1,
            None => self.failures.push((group, 1)),
        }
    }

    /// The open group with the fewest candidates for its failures. Weighing them keeps the search
    /// at the part of the grid where the trouble is.
    fn tightest_group(&self) -> Option<usize> {
        let size = |group: usize| u64::from(self.board.sets()[group].count_ones());
        let mut best = self.board.smallest_group()?;
        let (mut best_size, mut best_weight) = (size(best), 1);
        for &(group, failures) in &self.failures {
            if size(group) > 0 && size(group) * best_weight < best_size * (failures + 1) {
                (best, best_size, best_weight) = (group, size(group), failures + 1);
            }
        }
        Some(best)
    }

    fn guess(&mut self, group: usize, guide: Option<&Grid>) -> Result<(), DeadEnd> {
        let (geometry, set) = (self.board.geometry, self.board.sets()[group]);
        let candidate = guide
            .and_then(|guide| geometry.members(group, set).find(|member| member.is_in(guide.digits())))
            .unwrap_or_else(|| geometry.member(group, self.random.bit_of(set) as usize));
        self.stack.push(Guess { candidate, before: self.board.mark() });
        self.board.assume(candidate)
    }

    /// Turns the latest guess into its opposite, if there is one.
    fn backtrack(&mut self) -> Option<Result<(), DeadEnd>> {
        let Guess { candidate, before } = self.stack.pop()?;
        let depth = self.stack.len();
        while self.finished.pop_if(|&mut (rests_on, _)| rests_on > depth).is_some() {}
        self.finished.push((depth, candidate));
        self.board.rewind(before);
        Some(self.board.deny(candidate))
    }
}
