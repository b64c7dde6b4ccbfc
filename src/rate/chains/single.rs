//! Single chains and cycles, in which each claim follows from the one before alone.
//!
//! All of them contain a path from "p is false" to "q is true", so that one of p and q is true:
//! - if q is p, that is a forcing chain that places p;
//! - a rival of both refutes itself, by a forcing chain two claims longer;
//! - if p and q are rivals too, the path closes into a cycle.
//!
//! So it is enough to search breadth first from each p that has a strong link, and only as deep
//! as the best chain so far.

use super::graph::{Graph, StrongLink};
use super::links::Links;
use super::proof::{Argument, Rank, Shortlist};
use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Claim, Deduction, Effect, Term};
use crate::rate::geometry::PEERS;
use crate::rate::sets::{Candidate, Candidates, Cells, Nine};

/// The easiest chain or cycle.
pub(in crate::rate) fn find(board: &Board) -> Option<Deduction> {
    let mut shortlist = Shortlist::of_one();
    search(board, &mut shortlist);
    shortlist.into_best()
}

pub(super) fn search(board: &Board, shortlist: &mut Shortlist) {
    let kinds = [
        (Links::Units, Technique::XCycle, Some(Technique::XChain)),
        (Links::Cells, Technique::YCycle, None),
        (Links::Both, Technique::MixedCycle, Some(Technique::ForcingChain)),
    ];
    for (links, cycle, chain) in kinds {
        let graph = Graph::new(board, links);
        let mut search = Search { board, links, cycle, chain, graph: &graph, hops: Vec::new(), shortlist };
        (0..graph.nodes.len()).for_each(|start| search.run(start));
    }
}

/// A strong link on a path.
#[derive(Clone, Copy)]
struct Hop {
    link: StrongLink,
    /// The hop that makes the link's first candidate false.
    before: Option<u16>,
}

struct Search<'a> {
    board: &'a Board,
    links: Links,
    cycle: Technique,
    chain: Option<Technique>,
    graph: &'a Graph,
    hops: Vec<Hop>,
    shortlist: &'a mut Shortlist,
}

impl Search<'_> {
    fn run(&mut self, start: usize) {
        let nodes = &self.graph.nodes;
        self.hops.clear();
        let mut reached = [false; 729];
        self.take_hops(self.graph.strong_links(start), None, &mut reached);
        let (mut level, mut length) = (0..self.hops.len(), 2);
        while !level.is_empty() {
            for last in level.clone() {
                if self.may_conclude(nodes[start], self.hops[last].link.on) {
                    self.conclude(nodes[start], last, length);
                }
            }
            length += 2;
            if !self.shortlist.may_want(self.rank(self.cycle, length)) {
                return;
            }
            for last in level.clone() {
                self.take_hops(self.graph.links_after(self.hops[last].link), Some(last as u16), &mut reached);
            }
            level = level.end..self.hops.len();
        }
    }

    /// Adds a hop for each of `links` that makes a candidate true for the first time.
    #[inline]
    fn take_hops(&mut self, links: &[StrongLink], before: Option<u16>, reached: &mut [bool; 729]) {
        for &link in links {
            if !std::mem::replace(&mut reached[usize::from(link.node)], true) {
                self.hops.push(Hop { link, before });
            }
        }
    }

    /// A quick test that a path from `p` to `q` could eliminate something.
    #[inline]
    fn may_conclude(&self, p: Candidate, q: Candidate) -> bool {
        let Board { candidates, digits, .. } = self.board;
        if p.digit() == q.digit() {
            // A plain cycle is rated below a chain along part of it, so any that closes may count.
            let closes = self.links != Links::Both && PEERS[p.cell()].has(q.cell());
            closes || candidates[p.digit()].meets(PEERS[p.cell()] & PEERS[q.cell()])
        } else if p.cell() == q.cell() {
            digits[p.cell()].len() > 2
        } else {
            PEERS[p.cell()].has(q.cell())
                && (digits[p.cell()].has(q.digit()) || digits[q.cell()].has(p.digit()))
        }
    }

    fn rank(&self, technique: Technique, length: usize) -> Rank {
        Rank::new(technique, length, self.links as u8)
    }

    /// Offers what follows from the path of `length` claims that ends with hop `last`.
    fn conclude(&mut self, start: Candidate, last: usize, length: usize) {
        let end = self.hops[last].link.on;
        let path = Path { hops: &self.hops, last };
        if length >= 4 && end.digit() == start.digit() && PEERS[start.cell()].has(end.cell()) {
            let rank = self.rank(self.cycle, length);
            if let Some(effect) = Effect::removing(path.cycle_victims(), &self.board.candidates) {
                let wording =
                    "{0} That closes a loop, in which either all of this holds or all of its opposite";
                self.shortlist.offer(self.cycle, rank, effect, || path.argument(wording, None));
            }
        }
        let Some(chain) = self.chain else { return };
        let wording = "{0} That is a contradiction";
        if end == start {
            let rank = self.rank(chain, length);
            return self.shortlist.offer(chain, rank, Effect::Place(start), || path.argument(wording, None));
        }
        let rank = self.rank(chain, length + 2);
        if self.shortlist.may_want(rank) {
            for victim in (self.links.rivals(self.board, start) & self.links.rivals(self.board, end)).iter() {
                let effect = Effect::concluding(victim, false);
                self.shortlist.offer(chain, rank, effect, || path.argument(wording, Some(victim)));
            }
        }
    }
}

struct Path<'a> {
    hops: &'a [Hop],
    last: usize,
}

impl Path<'_> {
    fn backwards(&self) -> impl Iterator<Item = StrongLink> {
        std::iter::successors(Some(self.hops[self.last]), |hop| Some(self.hops[usize::from(hop.before?)]))
            .map(|hop| hop.link)
    }

    /// What is ruled out outside the cycle's cells, whichever way round it is true.
    fn cycle_victims(&self) -> Candidates {
        let (mut one_way, mut other_way, mut cells) = (Candidates::NONE, Candidates::NONE, Cells::NONE);
        for StrongLink { off, on, .. } in self.backwards() {
            one_way[on.digit()] |= PEERS[on.cell()];
            other_way[off.digit()] |= PEERS[off.cell()];
            cells |= Cells::of(on.cell()) | Cells::of(off.cell());
        }
        (one_way & other_way) - Candidates::product(cells, Nine::ALL)
    }

    /// The path's claims, between the assumption of `victim` and its denial if there is one.
    fn argument(&self, wording: &'static str, victim: Option<Candidate>) -> Argument {
        let mut claims: Vec<Claim> = victim.iter().map(|&victim| Claim::new(victim, false)).collect();
        for link in self.backwards() {
            claims.extend([Claim::new(link.on, true), Claim::new(link.off, false)]);
        }
        claims.extend(victim.map(|victim| Claim::new(victim, true)));
        claims.reverse();
        let premises =
            self.backwards().fold(Candidates::NONE, |premises, link| premises | link.choice.span());
        let links = vec![(1..claims.len()).map(|at| [at - 1, at]).collect()];
        Argument { wording, terms: vec![Term::Chains(vec![claims])], links, premises }
    }
}
