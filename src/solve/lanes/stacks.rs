//! The nodes that each lane has yet to search.

use std::mem;

use super::lane_set::ByLane;
use super::node::Node;

/// A stack for each lane, as linked lists in one pool. The frame that was freed last is used first, which
/// keeps the stacks in the cache.
pub(super) struct Stacks {
    nodes: Vec<Node>,
    /// For each frame, the one under it in its stack or among the free ones.
    below: Vec<Frame>,
    top: ByLane<Frame>,
    /// It means nothing while the stack is empty.
    bottom: ByLane<Frame>,
    free: Frame,
}

/// A guess fixes a cell for good, so no stack holds more than 81 nodes.
type Frame = u16;

const NONE: Frame = Frame::MAX;

impl Stacks {
    pub(super) fn new() -> Self {
        let ends = ByLane::filled(NONE);
        Self { nodes: Vec::with_capacity(2048), below: Vec::new(), top: ends, bottom: ends, free: NONE }
    }

    /// A new top node, for the caller to fill in.
    #[inline(always)]
    pub(super) fn push(&mut self, lane: usize) -> &mut Node {
        if self.free == NONE {
            self.grow();
        }
        let (frame, under) = (self.free, mem::replace(&mut self.top[lane], self.free));
        self.free = mem::replace(&mut self.below[usize::from(frame)], under);
        self.bottom[lane] = std::hint::select_unpredictable(under == NONE, frame, self.bottom[lane]);
        &mut self.nodes[usize::from(frame)]
    }

    #[inline(always)]
    pub(super) fn pop(&mut self, lane: usize) -> Option<&Node> {
        let frame = self.top[lane];
        let node = self.nodes.get(usize::from(frame))?;
        self.top[lane] =
            mem::replace(&mut self.below[usize::from(frame)], mem::replace(&mut self.free, frame));
        Some(node)
    }

    /// Takes the oldest node, which has the most work under it.
    pub(super) fn pop_bottom(&mut self, lane: usize) -> Option<&Node> {
        let (mut above, frame) = (self.top[lane], self.bottom[lane]);
        if above == NONE || above == frame {
            return self.pop(lane);
        }
        while self.below[usize::from(above)] != frame {
            above = self.below[usize::from(above)];
        }
        (self.bottom[lane], self.below[usize::from(above)]) = (above, NONE);
        self.below[usize::from(frame)] = mem::replace(&mut self.free, frame);
        Some(&self.nodes[usize::from(frame)])
    }

    #[inline(always)]
    pub(super) fn clear(&mut self, lane: usize) {
        if self.top[lane] != NONE {
            self.below[usize::from(self.bottom[lane])] = self.free;
            self.free = mem::replace(&mut self.top[lane], NONE);
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.free = self.nodes.len() as Frame;
        self.nodes.push(Node::NOTHING);
        self.below.push(NONE);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use super::*;
    use crate::random::Random;

    #[test]
    fn each_lane_acts_as_a_queue_of_its_own_and_frames_are_reused() {
        let (mut stacks, mut queues) = (Stacks::new(), vec![VecDeque::new(); 3]);
        let (mut random, mut most) = (Random::stream(1, 0), 0);
        let mark = |node: &Node| node.candidates(0);
        for number in (0..Node::ANY).cycle().take(5000) {
            let lane = random.below(queues.len());
            match random.below(10) {
                0..5 => {
                    stacks.push(lane).set_candidates(0, number);
                    queues[lane].push_back(number);
                }
                5..7 => assert_eq!(stacks.pop(lane).map(mark), queues[lane].pop_back()),
                7..9 => assert_eq!(stacks.pop_bottom(lane).map(mark), queues[lane].pop_front()),
                _ => {
                    stacks.clear(lane);
                    queues[lane].clear();
                }
            }
            most = most.max(queues.iter().map(VecDeque::len).sum());
        }
        assert_eq!(stacks.nodes.len(), most);
    }
}
