//! The nodes in the lanes, and one round of work on all of them.

use super::circuit::{Circuit, Paths};
use super::lane_set::LaneSet;
use super::node::{BLOCKS_IN_NODE, Block, Node};
use super::planes::Planes;
use super::propagate::Propagation;
use super::vector::Vector;
use super::{branch, transpose};

/// A round ends when no more than this share of its lanes made progress in the last sweep. Ending
/// sooner costs transposes, and ending later costs sweeps that do nothing for most lanes.
const MOVING_PERCENT: u32 = 30;

/// A circuit costs more than the rest of a round, so each round has one pass through it.
const SWEEPS_AFTER_CIRCUIT: u32 = 2;

pub(super) struct Kernel<V> {
    /// Between rounds it is transposed, so that each node is six whole blocks.
    memory: Planes<V>,
    propagation: Propagation<V>,
    paths: Option<Box<Paths<V>>>,
}

/// How a round left the busy lanes. Those in none of the sets are still making progress.
pub(super) struct Status {
    pub(super) dead: LaneSet,
    pub(super) solved: LaneSet,
    pub(super) stalled: LaneSet,
}

impl<V: Vector> Kernel<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { memory: [[V::none(); _]; _], propagation: Propagation::new(), paths: None }
    }

    /// Fills `node` in place, because moving a node just after writing it in blocks stalls the CPU.
    #[inline(always)]
    pub(super) fn get_node(&mut self, lane: usize, node: &mut Node) {
        for (number, block) in node.0.iter_mut().enumerate() {
            *block = *self.block(lane, number);
        }
    }

    #[inline(always)]
    pub(super) fn set_node(&mut self, lane: usize, node: &Node) {
        for (number, block) in node.0.iter().enumerate() {
            *self.block(lane, number) = *block;
        }
    }

    /// Leaves a cell only the digit below 9 that `byte` stands for. That is done in place, for the same reason.
    #[inline(always)]
    pub(super) fn place(&mut self, lane: usize, cell: usize, byte: u8) {
        let (nines, nine) = Node::nine_of(cell);
        self.block(lane, cell / 16)[cell % 16] = byte;
        self.block(lane, BLOCKS_IN_NODE - 1)[nines % 16] &= !nine;
    }

    #[inline(always)]
    fn block(&mut self, lane: usize, number: usize) -> &mut Block {
        let [row, vector, block] = transpose::block_of::<V>(lane, number);
        &mut self.memory[row][vector].blocks_mut()[block]
    }

    /// Propagates in the `busy` lanes, and chooses a cell for each that stalls.
    #[inline(always)]
    pub(super) fn advance(&mut self, busy: LaneSet, circuit: Option<&Circuit>) -> Status {
        let Self { memory, propagation: state, paths } = self;
        transpose::to_planes(memory);
        state.start(memory, busy.to_vector());
        if let Some(circuit) = circuit {
            circuit.narrow(memory, &state.open, paths.get_or_insert_with(Paths::new));
            state.recount(memory);
        }
        for sweeps in 1.. {
            state.sweep(memory);
            let moving = LaneSet::of(state.alive & state.unsolved & state.moving).len();
            match circuit {
                Some(_) if sweeps == SWEEPS_AFTER_CIRCUIT => break,
                Some(_) => {}
                None if moving * 100 <= busy.len() * MOVING_PERCENT => break,
                None => state.rest(),
            }
        }
        state.finish(memory);
        let stalled = LaneSet::of((state.alive & state.unsolved).without(state.moving));
        if !stalled.is_empty() && circuit.is_none() {
            branch::choose(memory, &state.open);
        }
        transpose::to_nodes(memory);
        // A grid that was filled in this round has yet to pass the circuit whole.
        let unchecked = if circuit.is_some() { state.stirring } else { V::none() };
        let solved = LaneSet::of(state.alive.without(state.unsolved | unchecked));
        Status { dead: busy.without(LaneSet::of(state.alive)), solved, stalled }
    }
}
