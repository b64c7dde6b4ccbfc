//! The search: which node each lane works on, round after round.
//!
//! Each lane runs a depth-first search of its own, on its own stack. An idle lane takes a new
//! question if there is one. Only when there is none does it take a node from another lane's
//! stack, so a lone hard puzzle spreads over all lanes, and a full batch wastes none on nodes that
//! a second solution would have made needless.

use std::time::Instant;

use super::circuit::Circuit;
use super::kernel::{Kernel, Status};
use super::lane_set::{ByLane, LaneSet};
use super::node::Node;
use super::stacks::Stacks;
use super::vector::Vector;
use super::{branch, pigeonhole};
use crate::deadline::Limit;

/// Asks questions of the form "which solutions does this node have?", and takes the answers.
///
/// The order in which solutions arrive depends on the back end and on the other questions. Only
/// what is true of all solutions of a question may reach the output.
pub(crate) trait Client {
    /// Puts the next question in `node`, and returns a number of the client's choice for it. After `None` the
    /// client is asked again, so an answer may lead to more questions, until none is open.
    fn next_question(&mut self, node: &mut Node) -> Option<usize>;

    /// Takes a solution, and returns whether to look for more.
    fn take_solution(&mut self, id: usize, solution: &Node) -> bool;

    /// The open cell to guess at, or `None` if the solutions below `node` cannot matter.
    #[inline(always)]
    fn guess_at(&mut self, _id: usize, node: &Node) -> Option<usize> {
        Some(branch::best_cell(node))
    }

    /// Further rules for all questions. With them the kernel notes no cell, so the client must choose.
    fn circuit(&self) -> Option<&Circuit> {
        None
    }

    /// Called once for each question, when nothing more will be heard of it.
    fn close(&mut self, _id: usize, _timed_out: bool) {}

    /// What each question is allowed. Without a timeout, the clock is never read.
    fn limit(&self) -> Limit {
        Limit::NONE
    }
}

/// Few puzzles need this many guesses for a solution, so a search that does may be lost.
const PATIENCE: u32 = 600;

/// The guesses after a test that found nothing, which keeps testing to a small part of the work.
const RENEWED_PATIENCE: u32 = 100;

const ROUNDS_BETWEEN_TIMEOUT_CHECKS: u32 = 32;

/// Answers all of a client's questions. `advance` is [`Kernel::advance`].
#[inline(always)]
pub(super) fn run<V: Vector, C: Client>(
    client: &mut C,
    advance: impl Fn(&mut Kernel<V>, LaneSet, Option<&Circuit>) -> Status,
) {
    let limit = client.limit();
    let mut search = Search::new(client);
    for round in (0..=u32::MAX).cycle() {
        search.now = limit.timeout.map(|_| Instant::now());
        search.fill_idle_lanes();
        if search.busy.is_empty() {
            return;
        }
        let status = advance(&mut search.kernel, search.busy, search.client.circuit());
        search.follow(status);
        if round.is_multiple_of(ROUNDS_BETWEEN_TIMEOUT_CHECKS) {
            search.abandon_overdue(limit);
        }
    }
}

struct Search<'a, V, C> {
    client: &'a mut C,
    kernel: Kernel<V>,
    busy: LaneSet,
    stacks: Stacks,
    slot_of: ByLane<usize>,
    /// An open question has a lane, so there are as many slots as lanes.
    slots: ByLane<Question>,
    free_slots: Vec<usize>,
    now: Option<Instant>,
}

#[derive(Clone, Copy, Default)]
struct Question {
    id: usize,
    lanes: u32,
    /// Guesses left before nodes are tested for a hidden contradiction.
    patience: u32,
    asked: Option<Instant>,
}

impl Question {
    /// Counts a guess at `node`, and once patience is out, tests nodes for as long as that pays.
    #[inline(always)]
    fn finds_hopeless(&mut self, node: &Node) -> bool {
        if self.patience == 0 && pigeonhole::is_hopeless(node) {
            return true;
        }
        self.patience = self.patience.checked_sub(1).unwrap_or(RENEWED_PATIENCE);
        false
    }
}

impl<'a, V: Vector, C: Client> Search<'a, V, C> {
    #[inline(always)]
    fn new(client: &'a mut C) -> Self {
        Self {
            client,
            kernel: Kernel::new(),
            busy: LaneSet::default(),
            stacks: Stacks::new(),
            slot_of: ByLane::filled(0),
            slots: ByLane::filled(Question::default()),
            free_slots: (0..V::LANES).collect(),
            now: None,
        }
    }

    #[inline(always)]
    fn fill_idle_lanes(&mut self) {
        for lane in LaneSet::of(V::all()).without(self.busy) {
            let mut node = Node::NOTHING;
            let Some(id) = self.client.next_question(&mut node) else {
                return self.share_work();
            };
            let slot = self.free_slots.pop().expect("an idle lane leaves a slot free");
            self.slots[slot] = Question { id, lanes: 0, patience: PATIENCE, asked: self.now };
            self.employ(lane, slot, &node);
        }
    }

    #[inline(always)]
    fn share_work(&mut self) {
        let mut givers = self.busy.into_iter();
        for taker in LaneSet::of(V::all()).without(self.busy) {
            let gift = givers.find_map(|giver| Some((self.slot_of[giver], *self.stacks.pop_bottom(giver)?)));
            let Some((slot, node)) = gift else { return };
            self.employ(taker, slot, &node);
        }
    }

    #[inline(always)]
    fn employ(&mut self, lane: usize, slot: usize, node: &Node) {
        self.kernel.set_node(lane, node);
        self.busy.insert(lane);
        self.slot_of[lane] = slot;
        self.slots[slot].lanes += 1;
    }

    /// Acts on a round's results, one kind at a time so that branches are predictable.
    #[inline(always)]
    fn follow(&mut self, status: Status) {
        let mut spent = status.dead;
        for lane in status.stalled {
            if !self.guess(lane) {
                spent.insert(lane);
            }
        }
        for lane in status.solved {
            // An earlier solution of this round may have closed the question.
            if self.busy.contains(lane) {
                let question = &mut self.slots[self.slot_of[lane]];
                question.patience = PATIENCE;
                let mut solution = Node::NOTHING;
                self.kernel.get_node(lane, &mut solution);
                if self.client.take_solution(question.id, &solution) {
                    spent.insert(lane);
                } else {
                    self.abandon(lane, false);
                }
            }
        }
        for lane in spent.within(self.busy) {
            match self.stacks.pop(lane) {
                Some(node) => self.kernel.set_node(lane, node),
                None => self.release(lane, false),
            }
        }
    }

    /// Keeps a cell's smallest candidate in the lane and stacks the rest, unless the node is not
    /// worth searching.
    #[inline(always)]
    fn guess(&mut self, lane: usize) -> bool {
        let node = self.stacks.push(lane);
        self.kernel.get_node(lane, node);
        let question = &mut self.slots[self.slot_of[lane]];
        let cell = self.client.guess_at(question.id, node);
        let Some(cell) = cell.filter(
            #[inline(always)]
            |_| !question.finds_hopeless(node),
        ) else {
            self.stacks.pop(lane);
            return false;
        };
        self.kernel.place(lane, cell, node.take_smallest(cell));
        true
    }

    /// Takes `lane` off its question, and closes the question if no other lane has it.
    #[inline(always)]
    fn release(&mut self, lane: usize, timed_out: bool) {
        self.stacks.clear(lane);
        self.busy.remove(lane);
        let question = &mut self.slots[self.slot_of[lane]];
        question.lanes -= 1;
        if question.lanes == 0 {
            self.free_slots.push(self.slot_of[lane]);
            self.client.close(question.id, timed_out);
        }
    }

    /// Closes the question of `lane`, whatever is left of its search.
    #[inline(always)]
    fn abandon(&mut self, lane: usize, timed_out: bool) {
        let slot = self.slot_of[lane];
        self.release(lane, timed_out);
        for other in self.busy {
            if self.slots[slot].lanes == 0 {
                break;
            }
            if self.slot_of[other] == slot {
                self.release(other, timed_out);
            }
        }
    }

    #[inline(always)]
    fn abandon_overdue(&mut self, limit: Limit) {
        let cutoff = self.now.zip(limit.timeout).and_then(|(now, timeout)| now.checked_sub(timeout));
        let is_halted = limit.halt.is_raised();
        if cutoff.is_none() && !is_halted {
            return;
        }
        for lane in self.busy {
            if self.busy.contains(lane) && (is_halted || self.slots[self.slot_of[lane]].asked < cutoff) {
                self.abandon(lane, true);
            }
        }
    }
}
