//! A rule unrolled along its cells, in the form that the lanes' [`Circuit`] takes.

use foldhash::HashMap;

use super::board::{Set, Sets, Var, bits};
use crate::solve::lanes::circuit::{Circuit, END, Edge, MOST_NODES, START};

pub(super) struct Diagram {
    nodes: usize,
    /// Each candidate of its cells, as a cell and a digit from 0, with its edges.
    bundles: Vec<([u8; 2], Vec<Edge>)>,
}

impl Diagram {
    /// `steps` takes a place in `cells`, the state before it and a digit as a set. It gives the states after,
    /// and none if that breaks the rule. `None` if there are too many states.
    pub(super) fn of<Next: IntoIterator<Item = u32>>(
        cells: &[Var],
        sets: &Sets,
        start: u32,
        steps: impl Fn(usize, u32, Set) -> Next,
    ) -> Option<Self> {
        let (mut layer, mut nodes, mut bundles) = (vec![(start, START)], END + 1, Vec::new());
        let mut numbers = HashMap::default();
        for (at, &cell) in cells.iter().enumerate() {
            let mut next = Vec::new();
            numbers.clear();
            for bit in bits(sets[cell]) {
                let mut edges = Vec::with_capacity(layer.len());
                for &(state, from) in &layer {
                    for state in steps(at, state, 1 << bit) {
                        let new_node = || {
                            next.push((state, nodes));
                            nodes += 1;
                            nodes - 1
                        };
                        let is_last = at + 1 == cells.len();
                        edges.push([
                            from,
                            if is_last { END } else { *numbers.entry(state).or_insert_with(new_node) },
                        ]);
                    }
                }
                bundles.push(([cell as u8, bit as u8], edges));
                if usize::from(nodes) > 2 * MOST_NODES {
                    return None;
                }
            }
            layer = next;
        }
        Some(Self { nodes: nodes.into(), bundles }.without_blind_alleys()).filter(|it| it.nodes <= MOST_NODES)
    }

    fn without_blind_alleys(mut self) -> Self {
        let (mut numbers, mut nodes) = (vec![None; self.nodes], END + 1);
        (numbers[usize::from(START)], numbers[usize::from(END)]) = (Some(START), Some(END));
        for (_, edges) in self.bundles.iter_mut().rev() {
            edges.retain_mut(|[from, to]| {
                let Some(number) = numbers[usize::from(*to)] else { return false };
                *to = number;
                *from = *numbers[usize::from(*from)].get_or_insert_with(|| {
                    nodes += 1;
                    nodes - 1
                });
                true
            });
        }
        Self { nodes: nodes.into(), ..self }
    }

    pub(super) fn edges(&self) -> usize {
        self.bundles.iter().map(|(_, edges)| edges.len()).sum()
    }

    pub(super) fn add_to(self, circuit: &mut Circuit) {
        circuit.add_diagram(self.nodes, &self.bundles);
    }
}
