//! An automaton, unrolled along its cells. A digit stays while it is on a path from start to end.

use std::cell::RefCell;
use std::mem;

use foldhash::HashMap;

use super::board::{Board, Cause, DeadEnd, Set, Sets, Var, bits, kept_if};
use crate::variant::Spot;
use crate::variant::constraint::Automaton;

pub(super) struct Walk {
    layers: Vec<Layer>,
    scratch: RefCell<Scratch>,
}

struct Layer {
    cell: Var,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    from: u32,
    to: u32,
    digits: Set,
}

struct Scratch {
    /// For each node, whether a path from the start reaches it, and whether one leads on to the end.
    is_reached: Vec<bool>,
    leads_on: Vec<bool>,
    /// The edges that a path from the start takes, and where those of each layer begin.
    taken: Vec<Edge>,
    starts: Vec<usize>,
}

const START: u32 = 0;
const END: u32 = 1;

impl Scratch {
    fn clear(&mut self) {
        self.is_reached.fill(false);
        self.leads_on.fill(false);
        self.starts.clear();
        (self.is_reached[START as usize], self.leads_on[END as usize]) = (true, true);
    }
}

impl Walk {
    /// There must be a cell.
    pub(super) fn new(cells: &[Spot], automaton: Automaton, side: usize, sets: &Sets) -> Self {
        let mut states: Vec<_> = automaton.starts(side).into_iter().map(|state| (state, START)).collect();
        let (mut layers, mut nodes, mut numbers) = (Vec::new(), END + 1, HashMap::default());
        for (at, cell) in cells.iter().copied().map(Var::from).enumerate() {
            let mut edges: Vec<Edge> = Vec::new();
            numbers.clear();
            for (state, from) in mem::take(&mut states) {
                let own = edges.len();
                for bit in bits(sets[cell]) {
                    let to = match automaton.step(side, state, bit + 1) {
                        Some(next) if at + 1 < cells.len() => *numbers.entry(next).or_insert_with(|| {
                            states.push((next, nodes));
                            nodes += 1;
                            nodes - 1
                        }),
                        Some(last) if automaton.accepts(side, last) => END,
                        _ => continue,
                    };
                    match edges[own..].iter_mut().find(|edge| edge.to == to) {
                        Some(edge) => edge.digits |= 1 << bit,
                        None => edges.push(Edge { from, to, digits: 1 << bit }),
                    }
                }
            }
            layers.push(Layer { cell, edges });
        }
        let mut leads_on: Vec<bool> = (0..nodes).map(|node| node == END).collect();
        for Layer { edges, .. } in layers.iter_mut().rev() {
            edges.retain(|edge| leads_on[edge.to as usize]);
            edges.iter().for_each(|edge| leads_on[edge.from as usize] = true);
        }
        let taken = vec![Edge::default(); layers.iter().map(|layer| layer.edges.len()).sum()];
        let scratch = Scratch { is_reached: leads_on.clone(), leads_on, taken, starts: Vec::new() };
        Self { layers, scratch: RefCell::new(scratch) }
    }

    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = Var> {
        self.layers.iter().map(|layer| layer.cell)
    }

    /// The nodes to which `digit` leads from `node`, at the cell of this place. The first node is 0.
    pub(super) fn steps(&self, at: usize, node: u32, digit: Set) -> impl Iterator<Item = u32> {
        let edges = &self.layers[at].edges;
        let own = edges[edges.partition_point(|edge| edge.from < node)..]
            .iter()
            .take_while(move |edge| edge.from == node);
        own.filter(move |edge| edge.digits & digit != 0).map(|edge| edge.to)
    }

    pub(super) fn propagate(&self, id: u32, board: &mut Board) -> Result<(), DeadEnd> {
        let scratch = &mut *self.scratch.borrow_mut();
        scratch.clear();
        let (is_reached, leads_on, taken) =
            (&mut scratch.is_reached[..], &mut scratch.leads_on[..], &mut scratch.taken[..]);
        let mut end = 0;
        for Layer { cell, edges } in &self.layers {
            let (start, set) = (end, board.sets[*cell]);
            for edge in edges {
                taken[end] = *edge;
                end += usize::from(is_reached[edge.from as usize] & (edge.digits & set != 0));
            }
            taken[start..end].iter().for_each(|edge| is_reached[edge.to as usize] = true);
            scratch.starts.push(start);
        }
        for (layer, &start) in self.layers.iter().zip(&scratch.starts).rev() {
            let mut used = 0;
            for edge in &taken[start..mem::replace(&mut end, start)] {
                let is_used = leads_on[edge.to as usize];
                leads_on[edge.from as usize] |= is_used;
                used |= kept_if(is_used, edge.digits);
            }
            board.narrow(layer.cell, used, Cause::Walk(id))?;
        }
        Ok(())
    }

    /// Why `var` cannot be any of `digits`. Going forward, it blames each edge into a node that leads on.
    pub(super) fn explain(&self, var: Var, digits: Set, sets: &Sets, blamed: &mut Sets) {
        let scratch = &mut *self.scratch.borrow_mut();
        scratch.clear();
        let (is_reached, leads_on) = (&mut scratch.is_reached[..], &mut scratch.leads_on[..]);
        for Layer { cell, edges } in self.layers.iter().rev() {
            let set = if *cell == var { digits } else { sets[*cell] };
            for edge in edges {
                leads_on[edge.from as usize] |= leads_on[edge.to as usize] & (edge.digits & set != 0);
            }
        }
        for Layer { cell, edges } in &self.layers {
            if *cell != var {
                let cut = |edge: &Edge| {
                    kept_if(is_reached[edge.from as usize] & leads_on[edge.to as usize], edge.digits)
                };
                blamed[*cell] |= edges.iter().fold(0, |set, edge| set | cut(edge));
            }
            let open = if *cell == var { digits } else { !blamed[*cell] };
            for edge in edges {
                is_reached[edge.to as usize] |= is_reached[edge.from as usize] & (edge.digits & open != 0);
            }
        }
    }
}
