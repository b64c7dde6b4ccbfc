use super::lane_set::LaneSet;
use super::node::{BLOCKS_IN_NODE, Node};
use super::propagate::Cells;
use super::transpose;
use super::vector::Vector;

pub(super) type Memory<V> = [V; BLOCKS_IN_NODE * 128];

pub(super) struct Kernel<V> {
    memory: Memory<V>,
    cells: Cells<V>,
}

pub(super) struct Status {
    pub(super) dead: LaneSet,
    pub(super) solved: LaneSet,
    pub(super) stalled: LaneSet,
}

impl<V: Vector> Kernel<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { memory: [V::none(); _], cells: Cells::new() }
    }

    #[inline(always)]
    pub(super) fn node(&self, lane: usize) -> Node {
        let mut node = Node([[0; 16]; _]);
        for (number, block) in node.0.iter_mut().enumerate() {
            *block = self.memory[number * 128 + lane % 128].blocks()[lane / 128 % V::BLOCKS];
        }
        node
    }

    #[inline(always)]
    pub(super) fn set_node(&mut self, lane: usize, node: &Node) {
        for (number, block) in node.0.iter().enumerate() {
            self.memory[number * 128 + lane % 128].blocks_mut()[lane / 128 % V::BLOCKS] = *block;
        }
    }

    /// Propagates in the `busy` lanes until few of them are still getting anywhere.
    #[inline(always)]
    pub(super) fn advance(&mut self, busy: LaneSet) -> Status {
        transpose::to_planes(&mut self.memory);
        self.cells.alive = busy.to_vector();
        self.cells.count::<false>(&mut self.memory);
        let (moving, unsolved) = loop {
            let moving = self.cells.sweep(&mut self.memory);
            let unsolved = self.cells.unsolved();
            if LaneSet::of(moving & unsolved & self.cells.alive).len() * 100 <= busy.len() * 45 {
                break (moving, unsolved);
            }
        };
        self.cells.check_rows(&self.memory);
        transpose::to_nodes(&mut self.memory);
        let alive = self.cells.alive;
        Status {
            dead: busy.without(LaneSet::of(alive)),
            solved: LaneSet::of(alive.without(unsolved)),
            stalled: LaneSet::of((alive & unsolved).without(moving)),
        }
    }
}
