//! Depth-first search over a [`Board`], with an explicit stack.

use std::ops::ControlFlow;

use super::beliefs::Beliefs;
use super::board::{Board, DeadEnd, Mark};
use super::geometry::Candidate;
use super::{Effort, Ending, matching};
use crate::grid::Grid;
use crate::random::Random;

const NODES_BETWEEN_CLOCK_READINGS: u64 = 1024;

/// The solutions that hold all of these candidates.
pub(super) type Region = Vec<Candidate>;

/// What picks the guesses.
pub(super) enum Lead<'a> {
    Random(&'a mut Random),
    /// Keep close to this grid. If it is a solution, it is found first, without a dead end.
    Solution(&'a Grid),
    Beliefs(&'a mut Beliefs),
}

struct Guess {
    candidate: Candidate,
    before: Mark,
}

/// A search that tries a candidate, and then its absence.
pub(super) struct Tree<'a> {
    board: &'a mut Board,
    root: Mark,
    stack: Vec<Guess>,
    /// The guesses that have been searched to the end under those still on the stack, each with
    /// the number of guesses that it rests on.
    finished: Vec<(usize, Candidate)>,
    /// The groups that have been dead ends, and how often.
    failures: Vec<(usize, u64)>,
}

impl<'a> Tree<'a> {
    pub(super) fn new(board: &'a mut Board) -> Self {
        let root = board.mark();
        Self { board, root, stack: Vec::new(), finished: Vec::new(), failures: Vec::new() }
    }

    /// Shows solutions to `visit` until it breaks, or the effort is spent.
    pub(super) fn search(
        &mut self,
        mut lead: Lead,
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
            } else if let Some(candidate) = self.next_guess(&mut lead) {
                if self.stack.len() == effort.depth {
                    return Ending::GaveUp;
                }
                self.stack.push(Guess { candidate, before: self.board.mark() });
                state = self.board.assume(candidate);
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

    /// Goes back to the root. Returns the regions that were searched to the end: after a search
    /// that spent its dead ends, they hold every solution that it visited.
    pub(super) fn restart(&mut self) -> Vec<Region> {
        let region =
            |(depth, last)| self.stack[..depth].iter().map(|guess| guess.candidate).chain([last]).collect();
        let regions = self.finished.drain(..).map(region).collect();
        self.stack.clear();
        self.board.rewind(self.root);
        regions
    }

    /// Moves the root to what [`matching::narrow`] leaves of it. No guess may be open.
    pub(super) fn narrow(&mut self) -> Result<(), DeadEnd> {
        matching::narrow(self.board)?;
        self.root = self.board.mark();
        Ok(())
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

    /// `None` if the grid is solved.
    fn next_guess(&self, lead: &mut Lead) -> Option<Candidate> {
        let (geometry, sets) = (self.board.geometry, self.board.sets());
        match lead {
            Lead::Random(random) => {
                self.tightest_group().map(|group| geometry.member(group, random.bit_of(sets[group]) as usize))
            }
            Lead::Solution(solution) => {
                let group = self.tightest_group()?;
                geometry.members(group, sets[group]).min_by_key(|member| !member.is_in(solution.digits()))
            }
            Lead::Beliefs(beliefs) => beliefs.likeliest(self.board),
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

    /// Turns the latest guess into its opposite, if there is one.
    fn backtrack(&mut self) -> Option<Result<(), DeadEnd>> {
        let Guess { candidate, before } = self.stack.pop()?;
        let depth = self.stack.len();
        while self.finished.pop_if(|&mut (rests_on, _)| rests_on > depth).is_some() {}
        self.finished.push((depth, candidate));
        self.board.rewind(before);
        Some(self.board.deny(&[candidate]))
    }
}
