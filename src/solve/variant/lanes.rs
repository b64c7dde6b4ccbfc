//! A 9x9 puzzle with classic boxes and nothing but candidates, handed to the vector lanes.

use crate::deadline::{Deadline, Limit};
use crate::grid::Grid;
use crate::solve::lanes::{Client, Lanes, Node};
use crate::solve::{Goal, Outcome};

use super::board::Sets;

pub(super) fn solve(lanes: Lanes, candidates: &Sets, goal: Goal, deadline: Deadline) -> Outcome {
    let mut node = Node::NOTHING;
    (0..81).for_each(|cell| node.set_candidates(cell, candidates.0[cell]));
    let search = |lanes: Lanes| {
        let mut count =
            Count { node: Some(node), goal, limit: deadline.remaining(), outcome: Outcome::default() };
        lanes.search(&mut count);
        count.outcome
    };
    let outcome = search(lanes);
    // Which solutions come first depends on the back end, and only this one runs everywhere.
    if outcome.count > 1 && goal.keep > 0 { search(Lanes::Portable) } else { outcome }
}

struct Count {
    node: Option<Node>,
    goal: Goal,
    limit: Limit,
    outcome: Outcome,
}

impl Client for Count {
    fn next_question(&mut self, node: &mut Node) -> Option<usize> {
        *node = self.node.take()?;
        Some(0)
    }

    fn take_solution(&mut self, _: usize, solution: &Node) -> bool {
        !self.outcome.record(self.goal, || Grid::classic(solution.digits()))
    }

    fn close(&mut self, _: usize, timed_out: bool) {
        if timed_out {
            self.outcome = Outcome::TIMED_OUT;
        }
    }

    fn limit(&self) -> Limit {
        self.limit
    }
}
