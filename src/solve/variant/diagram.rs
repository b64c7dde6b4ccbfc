//! A rule unrolled along its cells, in the form that the lanes' [`Circuit`] takes.

use foldhash::HashMap;

use super::board::{Set, Sets, Var, bits};
use crate::solve::lanes::circuit::{Circuit, END, MOST_NODES, START};

/// For each digit the node that it leads to. None leads to [`START`], so that stands for no edge.
type Exits = [u16; 9];

pub(super) struct Diagram {
    nodes: usize,
    layers: Vec<Layer>,
}

struct Layer {
    cell: Var,
    candidates: Set,
    /// Only [`START`] may be listed more than once.
    nodes: Vec<(u16, Exits)>,
}

impl Diagram {
    /// `steps` takes a place in `cells`, the state before it and a digit as a set. It gives the states after:
    /// none if that breaks the rule, and several only from the start. `None` if there are too many states.
    pub(super) fn of<Next: IntoIterator<Item = u32>>(
        cells: &[Var],
        sets: &Sets,
        start: u32,
        steps: impl Fn(usize, u32, Set) -> Next,
    ) -> Option<Self> {
        let (mut states, mut count, mut layers) =
            (vec![(start, START)], END + 1, Vec::with_capacity(cells.len()));
        let mut numbers = HashMap::with_capacity_and_hasher(128, Default::default());
        for (at, &cell) in cells.iter().enumerate() {
            let (mut nodes, mut next) = (Vec::with_capacity(states.len()), Vec::with_capacity(64));
            numbers.clear();
            for (state, from) in states {
                let first = nodes.len();
                for bit in bits(sets[cell]) {
                    for (row, state) in (first..).zip(steps(at, state, 1 << bit)) {
                        let new_node = || {
                            next.push((state, count));
                            count += 1;
                            count - 1
                        };
                        let to = if at + 1 == cells.len() {
                            END
                        } else {
                            *numbers.entry(state).or_insert_with(new_node)
                        };
                        nodes.resize(nodes.len().max(row + 1), (from, [START; 9]));
                        nodes[row].1[bit] = to;
                    }
                }
                if usize::from(count) > 2 * MOST_NODES {
                    return None;
                }
            }
            layers.push(Layer { cell, candidates: sets[cell], nodes });
            states = next;
        }
        Some(Self { nodes: count.into(), layers }.reduced()).filter(|it| it.nodes <= MOST_NODES)
    }

    /// Drops the blind alleys, and makes one of the nodes that have the same ways on.
    fn reduced(mut self) -> Self {
        let (mut numbers, mut count) = (vec![START; self.nodes], END + 1);
        numbers[usize::from(END)] = END;
        let mut known: HashMap<Exits, u16> = HashMap::with_capacity_and_hasher(128, Default::default());
        for layer in self.layers.iter_mut().rev() {
            known.clear();
            layer.nodes.retain_mut(|(node, exits)| {
                *exits = exits.map(|to| numbers[usize::from(to)]);
                if *exits == [START; 9] || *node == START {
                    return *node == START;
                }
                let number = *known.entry(*exits).or_insert(count);
                (numbers[usize::from(*node)], *node) = (number, number);
                let is_new = number == count;
                count += u16::from(is_new);
                is_new
            });
        }
        Self { nodes: count.into(), ..self }
    }

    pub(super) fn edges(&self) -> usize {
        let exits = self.layers.iter().flat_map(|layer| &layer.nodes).flat_map(|(_, exits)| exits);
        exits.filter(|&&to| to != START).count()
    }

    pub(super) fn add_to(&self, circuit: &mut Circuit) {
        let bundles = self.layers.iter().flat_map(|layer| {
            bits(layer.candidates).map(|bit| {
                let edges = layer.nodes.iter().map(move |(from, exits)| [*from, exits[bit]]);
                ([layer.cell as u8, bit as u8], edges.filter(|&[_, to]| to != START))
            })
        });
        circuit.add_diagram(self.nodes, bundles);
    }
}
