//! Outcomes for 9x9 puzzles: from the lone solver for a few, and from the lanes for the rest.

use std::collections::BinaryHeap;

use super::lanes::{Client, Lanes, Node, branch};
use super::{Goal, Outcome, lone};
use crate::deadline::Limit;
use crate::grid::Grid;

/// A puzzle, and the place of its outcome.
pub(super) type Job<'a> = (usize, &'a [u8; 81]);

/// Up to this many typical puzzles are solved sooner one at a time than on the lanes.
const FEW: usize = 24;

/// The guesses that a call may spend before it turns to the lanes. They take about as long as the
/// lanes take between looks at the clock, so the lone solver needs none.
const LONE_GUESSES: usize = 256;

/// Fills in the outcome of each job, which must start as the default.
pub(super) fn solve(lanes: Lanes, mut jobs: &[Job], goal: Goal, limit: Limit, outcomes: &mut [Outcome]) {
    if (1..=FEW).contains(&jobs.len()) {
        let guesses = LONE_GUESSES / jobs.len();
        // Once one puzzle needs the lanes, the rest ride with it for next to nothing.
        while let [(id, digits), rest @ ..] = jobs
            && let Some(outcome) = lone::solve(digits, goal, guesses)
        {
            outcomes[*id] = outcome;
            jobs = rest;
        }
    }
    if !jobs.is_empty() {
        solve_on_lanes(lanes, jobs, goal, limit, outcomes);
    }
}

fn solve_on_lanes(lanes: Lanes, jobs: &[Job], goal: Goal, limit: Limit, outcomes: &mut [Outcome]) {
    // Which solutions the count meets first is chance, so it may keep only a unique one.
    let first = Goal { keep: goal.keep.min(1), ..goal };
    lanes.search(&mut Count { jobs: jobs.iter(), goal: first, limit, outcomes });
    if goal.keep > 0 {
        let jobs: Vec<Job> = jobs.iter().copied().filter(|&(id, _)| outcomes[id].count > 1).collect();
        let found = vec![BinaryHeap::new(); jobs.len()];
        lanes.search(&mut Smallest { jobs, asked: 0, keep: goal.keep, limit, found, outcomes });
    }
}

struct Count<'a> {
    jobs: std::slice::Iter<'a, Job<'a>>,
    goal: Goal,
    limit: Limit,
    outcomes: &'a mut [Outcome],
}

impl Client for Count<'_> {
    #[inline(always)]
    fn next_question(&mut self, node: &mut Node) -> Option<usize> {
        let &(id, digits) = self.jobs.next()?;
        *node = Node::from_digits(digits);
        Some(id)
    }

    #[inline(always)]
    fn take_solution(&mut self, id: usize, solution: &Node) -> bool {
        !self.outcomes[id].record(self.goal, || Grid::classic(solution.digits()))
    }

    #[inline(always)]
    fn close(&mut self, id: usize, timed_out: bool) {
        if timed_out {
            self.outcomes[id] = Outcome::TIMED_OUT;
        }
    }

    fn limit(&self) -> Limit {
        self.limit
    }
}

/// Finds the smallest solutions by branch and bound, which is right in whatever order the lanes
/// meet them.
struct Smallest<'a> {
    jobs: Vec<Job<'a>>,
    asked: usize,
    keep: usize,
    limit: Limit,
    /// For each job, the smallest solutions so far, with the largest of them on top.
    found: Vec<BinaryHeap<[u8; 81]>>,
    outcomes: &'a mut [Outcome],
}

impl Client for Smallest<'_> {
    fn next_question(&mut self, node: &mut Node) -> Option<usize> {
        let (_, digits) = self.jobs.get(self.asked)?;
        *node = Node::from_digits(digits);
        self.asked += 1;
        Some(self.asked - 1)
    }

    fn take_solution(&mut self, job: usize, solution: &Node) -> bool {
        let found = &mut self.found[job];
        found.push(solution.digits());
        if found.len() > self.keep {
            found.pop();
        }
        true
    }

    /// Guesses in row order meet small solutions early.
    fn guess_at(&mut self, job: usize, node: &Node) -> Option<usize> {
        let found = &self.found[job];
        let smallest_below = (0..81).map(|cell| node.candidates(cell).trailing_zeros() as u8 + 1);
        let may_matter =
            found.len() < self.keep || found.peek().is_some_and(|&largest| smallest_below.lt(largest));
        may_matter.then(|| branch::first_open_cell(node))
    }

    fn close(&mut self, job: usize, timed_out: bool) {
        let outcome = &mut self.outcomes[self.jobs[job].0];
        let found = std::mem::take(&mut self.found[job]).into_sorted_vec();
        outcome.solutions = found.into_iter().map(Grid::classic).collect();
        if timed_out {
            *outcome = Outcome::TIMED_OUT;
        }
    }

    fn limit(&self) -> Limit {
        self.limit
    }
}
