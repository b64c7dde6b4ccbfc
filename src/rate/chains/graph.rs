//! The strong links of a board, laid out so that following a single chain is reading lists.

use std::ops::Range;

use super::links::{Choice, Links};
use crate::rate::board::Board;
use crate::rate::geometry::PEERS;
use crate::rate::sets::{Candidate, Candidates};

/// If `off` is false then `on` is true, since `choice` has no other option.
#[derive(Clone, Copy)]
pub(super) struct StrongLink {
    pub(super) off: Candidate,
    pub(super) on: Candidate,
    pub(super) choice: Choice,
    /// The position of `on` among the graph's nodes.
    pub(super) node: u16,
}

#[derive(Default)]
pub(super) struct Graph {
    /// The candidates that have a strong link.
    pub(super) nodes: Vec<Candidate>,
    /// Where `lists` has the links that start from each node.
    from: Vec<Range<usize>>,
    /// Where `lists` has the links that start from a rival of each node.
    after: Vec<Range<usize>>,
    lists: Vec<StrongLink>,
}

impl Graph {
    pub(super) fn new(board: &Board, links: Links) -> Self {
        let mut graph = Self::default();
        graph.lists.reserve(1024);
        let (mut linked, mut node_of) = (Candidates::NONE, [0; 729]);
        board.candidates.iter().for_each(|off| {
            let first = graph.lists.len();
            links.each_forced(board, off, |on, choice| {
                // Two cells of a box may be a strong link of their line too.
                if graph.lists[first..].iter().all(|link| link.on != on) {
                    graph.lists.push(StrongLink { off, on, choice, node: 0 });
                }
            });
            if graph.lists.len() > first {
                linked.insert(off);
                node_of[off.index()] = graph.nodes.len() as u16;
                graph.nodes.push(off);
                graph.from.push(first..graph.lists.len());
            }
        });
        graph.lists.iter_mut().for_each(|link| link.node = node_of[link.on.index()]);
        for &on in &graph.nodes {
            let first = graph.lists.len();
            let in_cell =
                links.rivals_in_cell(board, on).iter().map(|digit| Candidate::new(on.cell(), digit));
            let peers =
                (linked[on.digit()] & PEERS[on.cell()]).iter().map(|cell| Candidate::new(cell, on.digit()));
            in_cell.filter(|&rival| linked.has(rival)).chain(peers).for_each(|rival| {
                for at in graph.from[usize::from(node_of[rival.index()])].clone() {
                    if graph.lists[at].on != on {
                        graph.lists.push(graph.lists[at]);
                    }
                }
            });
            graph.after.push(first..graph.lists.len());
        }
        graph
    }

    pub(super) fn strong_links(&self, node: usize) -> &[StrongLink] {
        &self.lists[self.from[node].clone()]
    }

    /// The links that can follow `link` in a chain.
    pub(super) fn links_after(&self, link: StrongLink) -> &[StrongLink] {
        &self.lists[self.after[usize::from(link.node)].clone()]
    }
}
