//! A 9x9 puzzle with boxes, spread over the vector lanes. They learn nothing, but a guess costs them a
//! thirtieth of what a dead end costs the search that does.

use super::board::Sets;
use crate::deadline::{Deadline, Limit};
use crate::grid::Grid;
use crate::solve::lanes::circuit::Circuit;
use crate::solve::lanes::{Client, Lanes, Node, branch};
use crate::solve::{Goal, Outcome};

/// A cell's activity is divided by its number of candidates less this, so that pairs stand out.
const DISCOUNT: f32 = 1.5;

/// The rules besides the classic ones, and how much of a part each cell has had in dead ends.
#[derive(Clone, Copy)]
pub(super) struct Further<'a> {
    pub(super) circuit: &'a Circuit,
    pub(super) activity: &'a [f32; 81],
}

/// One search from the start.
pub(super) struct Attempt<'a> {
    root: Option<Node>,
    further: Option<Further<'a>>,
    goal: Goal,
    limit: Limit,
    guesses: u64,
    is_cut_short: bool,
    outcome: Outcome,
}

impl<'a> Attempt<'a> {
    pub(super) fn new(sets: &Sets, further: Option<Further<'a>>, goal: Goal, deadline: Deadline) -> Self {
        let mut root = Node::NOTHING;
        (0..81).for_each(|cell| root.set_candidates(cell, sets.0[cell]));
        let (limit, outcome) = (deadline.remaining(), Outcome::default());
        Self { root: Some(root), further, goal, limit, guesses: 0, is_cut_short: false, outcome }
    }

    /// The outcome, unless it takes more than `guesses`. Which solutions it keeps depends on the back end.
    pub(super) fn make(mut self, lanes: Lanes, guesses: u64) -> Option<Outcome> {
        self.guesses = guesses;
        lanes.search(&mut self);
        let Self { outcome, goal, is_cut_short, .. } = self;
        (!is_cut_short || outcome.timed_out || outcome.count >= goal.limit).then_some(outcome)
    }
}

impl Client for Attempt<'_> {
    fn next_question(&mut self, node: &mut Node) -> Option<usize> {
        *node = self.root.take()?;
        Some(0)
    }

    fn take_solution(&mut self, _: usize, solution: &Node) -> bool {
        !self.outcome.record(self.goal, || Grid::classic(solution.digits()))
    }

    #[inline(always)]
    fn guess_at(&mut self, _: usize, node: &Node) -> Option<usize> {
        self.is_cut_short |= self.guesses == 0;
        self.guesses = self.guesses.checked_sub(1)?;
        let Some(Further { activity, .. }) = self.further else { return Some(branch::best_cell(node)) };
        // Positive floats order as their bits do, and the lowest of those can carry the cell. Closed cells are negative.
        let (widths, mut best) = (node.widths(), 0);
        for (cell, (activity, &width)) in activity.iter().zip(&widths).enumerate() {
            let score = activity / (f32::from(width) - DISCOUNT);
            best = best.max(score.to_bits() as i32 & !127 | cell as i32);
        }
        Some(best as usize & 127)
    }

    fn circuit(&self) -> Option<&Circuit> {
        self.further.map(|further| further.circuit)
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
