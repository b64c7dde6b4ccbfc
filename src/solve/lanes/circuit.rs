//! Rules besides the classic ones, as gates that all lanes pass through at once.
//!
//! A rule is a *diagram*: layers of nodes, with a layer of edges for each of its cells. Each edge has a digit, and
//! the paths from the first node to the last are the ways to obey the rule. A candidate stays while it is on a
//! path whose digits are all still candidates.

use std::ops::Range;

use super::planes::Planes;
use super::vector::Vector;

/// The most nodes of one diagram. They all stay in the first-level cache.
pub(crate) const MOST_NODES: usize = 512;

/// The node at which all paths start, and that at which they end.
pub(crate) const START: u16 = 0;
pub(crate) const END: u16 = 1;

/// From a node to a node.
pub(crate) type Edge = [u16; 2];

#[derive(Default)]
pub(crate) struct Circuit {
    /// Cells that differ, though no unit holds both.
    rivals: Vec<[u8; 2]>,
    diagrams: Vec<Diagram>,
    bundles: Vec<Bundle>,
    edges: Vec<Edge>,
}

struct Diagram {
    nodes: usize,
    bundles: Range<usize>,
}

/// The edges of one candidate.
struct Bundle {
    cell: u8,
    digit: u8,
    edges: Range<u32>,
}

/// For each node, the lanes in which a path from the start reaches it, and those in which one leads on to the end.
pub(super) struct Paths<V>([[V; 2]; MOST_NODES]);

impl<V: Vector> Paths<V> {
    #[cold]
    pub(super) fn new() -> Box<Self> {
        Box::new(Self([[V::none(); 2]; _]))
    }

    #[inline(always)]
    fn at(&mut self, node: u16) -> &mut [V; 2] {
        &mut self.0[usize::from(node) % MOST_NODES]
    }
}

impl Circuit {
    pub(crate) fn add_rivals(&mut self, cells: [u8; 2]) {
        self.rivals.push(cells);
    }

    /// Adds a diagram, given each candidate of its cells in order, as a cell and a digit from 0, with its edges.
    pub(crate) fn add_diagram(
        &mut self,
        nodes: usize,
        bundles: impl Iterator<Item = ([u8; 2], impl Iterator<Item = Edge>)>,
    ) {
        let first = self.bundles.len();
        for ([cell, digit], edges) in bundles {
            let start = self.edges.len() as u32;
            self.edges.extend(edges);
            self.bundles.push(Bundle { cell, digit, edges: start..self.edges.len() as u32 });
        }
        self.diagrams.push(Diagram { nodes, bundles: first..self.bundles.len() });
    }

    /// About how long a pass takes, in edges.
    pub(crate) fn size(&self) -> usize {
        self.edges.len() + 4 * self.bundles.len() + 4 * self.rivals.len()
    }

    /// Narrows the candidates by each rule once. `open` has the cells that had several before.
    #[inline(always)]
    pub(super) fn narrow<V: Vector>(&self, planes: &mut Planes<V>, open: &[V; 81], paths: &mut Paths<V>) {
        for &rivals in &self.rivals {
            let [a, b] = rivals.map(usize::from);
            for places in planes.iter_mut() {
                (places[a], places[b]) = (
                    places[a].without(places[b].without(open[b])),
                    places[b].without(places[a].without(open[a])),
                );
            }
        }
        for diagram in &self.diagrams {
            self.follow(diagram, planes, paths);
        }
    }

    #[inline(always)]
    fn follow<V: Vector>(&self, diagram: &Diagram, planes: &mut Planes<V>, paths: &mut Paths<V>) {
        const REACHED: usize = 0;
        const LEADS_ON: usize = 1;
        let bundles = &self.bundles[diagram.bundles.clone()];
        paths.0[..diagram.nodes].as_flattened_mut().fill(V::opaque_none());
        (paths.at(START)[REACHED], paths.at(END)[LEADS_ON]) = (V::all(), V::all());
        for bundle in bundles {
            let has = planes[usize::from(bundle.digit)][usize::from(bundle.cell)];
            for &[from, to] in self.edges_of(bundle) {
                paths.at(to)[REACHED] = paths.at(to)[REACHED] | paths.at(from)[REACHED] & has;
            }
        }
        for bundle in bundles.iter().rev() {
            let (has, mut used) =
                (&mut planes[usize::from(bundle.digit)][usize::from(bundle.cell)], V::none());
            for &[from, to] in self.edges_of(bundle) {
                let leads_on = paths.at(to)[LEADS_ON] & *has;
                used = used | leads_on & paths.at(from)[REACHED];
                paths.at(from)[LEADS_ON] = paths.at(from)[LEADS_ON] | leads_on;
            }
            *has = used;
        }
    }

    #[inline(always)]
    fn edges_of(&self, bundle: &Bundle) -> &[Edge] {
        &self.edges[bundle.edges.start as usize..bundle.edges.end as usize]
    }
}
