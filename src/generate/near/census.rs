//! Which candidates of a 9x9 are in exactly one of its solutions. Given, each of those makes it unique.
//!
//! The plain algorithm is:
//!
//! ```text
//! for each candidate: place it, and count the solutions up to two
//! ```
//!
//! It departs from that for speed:
//!
//! - A solution counts for all of its 81 candidates, and a candidate that is in two needs no search. A few
//!   dozen solutions settle most candidates, even where there are millions.
//! - A first question only propagates, which refutes many at once. A candidate that a search refutes
//!   stays out of the later ones.
//! - What is known of solutions outside the region counts too, so regions can share work.

use std::iter;

use crate::deadline::Limit;
use crate::solve::Solver;
use crate::solve::lanes::{Client, Node, branch};

/// For each candidate, whether it is in none of some solutions, in one, or in several.
#[derive(Clone, Copy)]
pub(in crate::generate) struct Tally {
    once: Node,
    twice: Node,
}

impl Tally {
    pub(in crate::generate) const EMPTY: Self = Self { once: Node::NOTHING, twice: Node::NOTHING };

    /// The tally of two sets that share no solution.
    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self { once: self.once | other.once, twice: self.twice | other.twice | self.once & other.once }
    }
}

/// The solutions of a node, as a part of some larger set.
pub(in crate::generate) struct Region {
    node: Node,
    /// The candidates that matter.
    wanted: Node,
    /// Of the rest of the set.
    elsewhere: Tally,
    /// Exact for each wanted candidate, unless it is in several solutions of the whole set.
    pub(super) own: Tally,
    /// The candidates that may still need a question.
    unasked: Node,
    /// The cell and the digit, as a set, that the open question places. The first places none.
    target: Option<(usize, u16)>,
    /// The candidates of the solutions that the open question has met.
    met: Node,
}

impl Region {
    pub(in crate::generate) fn new(node: Node, wanted: Node, elsewhere: Tally) -> Self {
        let unasked = (wanted & node).without(elsewhere.twice);
        Self { node, wanted, elsewhere, own: Tally::EMPTY, unasked, target: None, met: Node::NOTHING }
    }

    /// After the census: the cell and the digit of each wanted candidate that just one solution of the
    /// whole set has.
    pub(in crate::generate) fn completions(&self) -> impl Iterator<Item = (usize, u8)> + use<> {
        let all = self.own.plus(self.elsewhere);
        let mut rest = (self.wanted & all.once).without(all.twice);
        iter::from_fn(move || rest.pop())
    }
}

/// Every candidate but the givens of `puzzle`.
pub(in crate::generate) fn news_to(puzzle: &[u8; 81]) -> Node {
    let mut node = Node::NOTHING;
    (0..81).for_each(|cell| node.set_candidates(cell, Node::ANY ^ (1 << puzzle[cell] >> 1)));
    node
}

/// Fills in the tally of each region. `None` if the time runs out.
pub(in crate::generate) fn take(regions: &mut [Region], solver: Solver) -> Option<()> {
    let ready = (0..regions.len()).rev().collect();
    let mut census = Census { regions, ready, limit: solver.deadline().remaining(), timed_out: false };
    solver.lanes().search(&mut census);
    (!census.timed_out).then_some(())
}

struct Census<'a> {
    regions: &'a mut [Region],
    /// Those whose question is waiting for a lane.
    ready: Vec<usize>,
    limit: Limit,
    timed_out: bool,
}

impl Client for Census<'_> {
    #[inline(always)]
    fn next_question(&mut self, node: &mut Node) -> Option<usize> {
        let id = self.ready.pop().filter(|_| !self.timed_out)?;
        let region = &self.regions[id];
        *node = region.node;
        if let Some((cell, digit)) = region.target {
            node.set_candidates(cell, digit);
        }
        Some(id)
    }

    #[inline(always)]
    fn guess_at(&mut self, id: usize, node: &Node) -> Option<usize> {
        let region = &mut self.regions[id];
        if region.target.is_some() {
            return Some(branch::best_cell(node));
        }
        (region.node, region.unasked) = (region.node & *node, region.unasked & *node);
        // This is no dead end, and the only solutions of the region are among its candidates.
        region.met = region.node;
        None
    }

    #[inline(always)]
    fn take_solution(&mut self, id: usize, solution: &Node) -> bool {
        let region = &mut self.regions[id];
        let (solution, Tally { once, twice }) = (*solution & region.node, region.own);
        // An earlier question may have met it too, unless it has a candidate that none did.
        let others = if solution.without(once).is_empty() { region.met } else { once };
        region.own = Tally { once: once | solution, twice: twice | solution & others };
        let Some((cell, digit)) = region.target else { return false };
        region.met = region.met | solution;
        let settled = region.own.plus(region.elsewhere).twice;
        region.unasked = region.unasked.without(settled);
        settled.candidates(cell) & digit == 0
    }

    #[inline(always)]
    fn close(&mut self, id: usize, timed_out: bool) {
        self.timed_out |= timed_out;
        let region = &mut self.regions[id];
        if region.met.is_empty() {
            // If it was the first question, propagation has decided the whole region.
            let Some((cell, digit)) = region.target else { return };
            region.node.set_candidates(cell, region.node.candidates(cell) & !digit);
        }
        if let Some((cell, digit)) = region.unasked.pop() {
            (region.target, region.met) = (Some((cell, 1 << (digit - 1))), Node::NOTHING);
            self.ready.push(id);
        }
    }

    fn limit(&self) -> Limit {
        self.limit
    }
}
