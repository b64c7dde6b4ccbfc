//! An automaton, unrolled along its cells. A digit stays while it is on a path from start to end.

use foldhash::{HashMap, HashMapExt};

use super::board::{Board, Cause, DeadEnd, Literal, Set, Sets, Var, bits};
use crate::variant::constraint::{Automaton, State};

pub(super) struct Walk {
    pub(super) layers: Vec<Layer>,
    /// Node 0 is the end, and node 1 the start.
    nodes: usize,
}

pub(super) struct Layer {
    pub(super) cell: Var,
    edges: Vec<Edge>,
}

#[derive(Clone, Copy)]
struct Edge {
    from: u32,
    to: u32,
    digits: Set,
}

const END: u32 = 0;
const START: u32 = 1;

const REACHED: u8 = 1;
const LEADS_ON: u8 = 2;

impl Walk {
    /// There must be a cell.
    pub(super) fn new(cells: &[Var], automaton: Automaton, side: usize, sets: &Sets) -> Self {
        let mut states: Vec<(State, u32)> = vec![(Automaton::START, START)];
        let (mut layers, mut nodes, mut numbers) = (Vec::new(), 2, HashMap::new());
        for (at, &cell) in cells.iter().enumerate() {
            let mut edges: Vec<Edge> = Vec::new();
            numbers.clear();
            for (state, from) in std::mem::take(&mut states) {
                for bit in bits(sets[cell]) {
                    let Some(next) = automaton.step(side, state, bit + 1) else { continue };
                    let to = if at + 1 < cells.len() {
                        *numbers.entry(next).or_insert_with(|| {
                            states.push((next, nodes));
                            nodes += 1;
                            nodes - 1
                        })
                    } else if automaton.accepts(side, next) {
                        END
                    } else {
                        continue;
                    };
                    match edges.last_mut() {
                        Some(last) if (last.from, last.to) == (from, to) => last.digits |= 1 << bit,
                        _ => edges.push(Edge { from, to, digits: 1 << bit }),
                    }
                }
            }
            layers.push(Layer { cell, edges });
        }
        let mut leads_on = vec![false; nodes as usize];
        leads_on[END as usize] = true;
        for layer in layers.iter_mut().rev() {
            layer.edges.retain(|edge| leads_on[edge.to as usize]);
            layer.edges.iter().for_each(|edge| leads_on[edge.from as usize] = true);
        }
        Self { layers, nodes: nodes as usize }
    }

    fn fresh_marks<'a>(&self, marks: &'a mut Vec<u8>) -> &'a mut [u8] {
        marks.clear();
        marks.resize(self.nodes, 0);
        (marks[START as usize], marks[END as usize]) = (REACHED, LEADS_ON);
        marks
    }

    pub(super) fn propagate(&self, id: u32, board: &mut Board, marks: &mut Vec<u8>) -> Result<(), DeadEnd> {
        let marks = self.fresh_marks(marks);
        for Layer { cell, edges } in &self.layers {
            let set = board.sets[*cell];
            for edge in edges {
                marks[edge.to as usize] |= marks[edge.from as usize] & u8::from(edge.digits & set != 0);
            }
        }
        for Layer { cell, edges } in self.layers.iter().rev() {
            let (set, mut used) = (board.sets[*cell], 0);
            for edge in edges {
                let is_used = (edge.digits & set != 0)
                    & (marks[edge.to as usize] & LEADS_ON != 0)
                    & (marks[edge.from as usize] & REACHED != 0);
                marks[edge.from as usize] |= if is_used { LEADS_ON } else { 0 };
                used |= if is_used { edge.digits } else { 0 };
            }
            board.narrow(*cell, used, Cause::Walk(id))?;
        }
        Ok(())
    }

    /// Why `var` cannot be any of `digits`: going forward, it blames each edge into a node that leads on.
    pub(super) fn explain(
        &self,
        var: Var,
        digits: Set,
        sets: &Sets,
        blamed: &Sets,
        marks: &mut Vec<u8>,
        premises: &mut Vec<Literal>,
    ) {
        let marks = self.fresh_marks(marks);
        for Layer { cell, edges } in self.layers.iter().rev() {
            let set = if *cell == var { digits } else { sets[*cell] };
            for edge in edges {
                marks[edge.from as usize] |=
                    marks[edge.to as usize] & if edge.digits & set != 0 { LEADS_ON } else { 0 };
            }
        }
        for Layer { cell, edges } in &self.layers {
            let mut open = digits;
            if *cell != var {
                let is_cut = |edge: &&Edge| {
                    marks[edge.from as usize] & REACHED != 0 && marks[edge.to as usize] & LEADS_ON != 0
                };
                let set = edges.iter().filter(is_cut).fold(0, |set, edge| set | edge.digits);
                let set = set | blamed[*cell] & !sets[*cell];
                premises.push(Literal { var: *cell, set });
                open = !set;
            }
            for edge in edges {
                marks[edge.to as usize] |= marks[edge.from as usize] & u8::from(edge.digits & open != 0);
            }
        }
    }
}
