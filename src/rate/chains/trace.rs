//! Follows one assumption as far as it goes, breadth first, keeping the first reason for each claim.

use std::ops::Range;

use super::forcing::Method;
use super::inner::{self, Elimination};
use super::links::{Choice, Links};
use super::proof::Proof;
use crate::deadline::Deadline;
use crate::rate::Technique;
use crate::rate::board::{Board, Focus};
use crate::rate::deduction::Claim;
use crate::rate::geometry::{CELLS_OF, UNITS_OF, homes};
use crate::rate::sets::{Candidate, Candidates, Cells, Nine};
use crate::rate::step::Link;

/// The position of a [`Node`] in its [`Tracer`].
pub(super) type NodeId = u32;

/// A claim that an assumption leads to.
struct Node {
    candidate: Candidate,
    holds: bool,
    cause: Cause,
    /// The number of claims on the longest way here, which is no more than on all ways.
    depth: u16,
    /// Where `Tracer::parents` lists the claims that it follows from.
    parents: Range<u32>,
}

#[derive(Clone, Copy)]
enum Cause {
    /// It is assumed, or a rival is true.
    Plain,
    LastOf(Choice),
    Pattern(Technique),
    /// The proof at this position in `Tracer::inner_proofs`.
    Inner(u32),
}

/// What follows from one assumption.
#[derive(Clone)]
pub(super) struct Trace {
    nodes: Range<NodeId>,
    /// The candidates shown false, then those shown true.
    pub(super) shown: [Candidates; 2],
    /// Two claims that deny each other. The trace stops at them.
    pub(super) contradiction: Option<[NodeId; 2]>,
}

/// Makes the traces of one board, and holds their claims.
pub(super) struct Tracer<'a> {
    start: &'a Board,
    method: Method,
    links: Links,
    deadline: Deadline,
    nodes: Vec<Node>,
    parents: Vec<NodeId>,
    inner_proofs: Vec<Proof>,
    /// The rest is the state of the current trace.
    board: Board,
    shown: [Candidates; 2],
    /// The node of each claim that is shown.
    node_of: [[NodeId; 729]; 2],
}

impl<'a> Tracer<'a> {
    pub(super) fn new(start: &'a Board, method: Method, deadline: Deadline) -> Self {
        Self {
            start,
            method,
            links: if method == Method::Nishio { Links::Units } else { Links::Both },
            deadline,
            nodes: Vec::with_capacity(4096),
            parents: Vec::with_capacity(4096),
            inner_proofs: Vec::new(),
            board: start.clone(),
            shown: [Candidates::NONE; 2],
            node_of: [[0; 729]; 2],
        }
    }

    /// Assumes that `candidate` is true, or false.
    pub(super) fn trace(&mut self, candidate: Candidate, holds: bool) -> Trace {
        let first = self.nodes.len();
        self.board.clone_from(self.start);
        self.shown = [Candidates::NONE; 2];
        let assumed = self.add(candidate, holds, Cause::Plain, []);
        let contradiction = assumed.and_then(|()| self.spread(first)).err();
        Trace { nodes: first as NodeId..self.nodes.len() as NodeId, shown: self.shown, contradiction }
    }

    /// Draws the consequences of the nodes from `first` on. True claims go before false ones.
    fn spread(&mut self, first: usize) -> Result<(), [NodeId; 2]> {
        let (mut next, mut changed) = (first, Focus::NOWHERE);
        if self.nodes[first].holds {
            self.rule_out_rivals(first)?;
        }
        loop {
            while let Some(&Node { candidate, holds, .. }) = self.nodes.get(next) {
                if !holds {
                    let forced = self.nodes.len();
                    self.force_alternatives(next)?;
                    (forced..self.nodes.len()).try_for_each(|node| self.rule_out_rivals(node))?;
                    changed.widen(Focus {
                        digits: Nine::of(candidate.digit()),
                        units: UNITS_OF[candidate.cell()],
                    });
                }
                next += 1;
            }
            for elimination in inner::eliminations(&self.board, changed, self.method, self.deadline) {
                self.add_inner(elimination)?;
            }
            if next == self.nodes.len() {
                return Ok(());
            }
        }
    }

    fn rule_out_rivals(&mut self, node: usize) -> Result<(), [NodeId; 2]> {
        let (on, parent) = (self.nodes[node].candidate, [node as NodeId]);
        for digit in self.links.rivals_in_cell(&self.board, on).iter() {
            self.add(Candidate::new(on.cell(), digit), false, Cause::Plain, parent)?;
        }
        let [in_box, in_column, in_row] = homes(on.cell());
        let mut places = self.board.candidates[on.digit()] - self.shown[0][on.digit()];
        places -= Cells::of(on.cell());
        for (unit, _) in [in_box, in_row, in_column] {
            for cell in (places & CELLS_OF[unit]).iter() {
                self.add(Candidate::new(cell, on.digit()), false, Cause::Plain, parent)?;
            }
            places -= CELLS_OF[unit];
        }
        Ok(())
    }

    fn force_alternatives(&mut self, node: usize) -> Result<(), [NodeId; 2]> {
        let off = self.nodes[node].candidate;
        let (mut forced, mut count) = ([(off, Choice::Cell(0)); 4], 0);
        self.links.each_forced(&self.board, off, |on, choice| {
            forced[count] = (on, choice);
            count += usize::from(!self.shown[1].has(on));
        });
        for &(on, choice) in &forced[..count] {
            if self.method == Method::Static {
                self.add(on, true, Cause::LastOf(choice), [node as NodeId])?;
            } else {
                self.add_after(
                    on,
                    true,
                    Cause::LastOf(choice),
                    choice.options(self.start).filter(|&other| other != on),
                )?;
            }
        }
        if self.method != Method::Static {
            self.board.remove(off);
        }
        Ok(())
    }

    fn add_inner(&mut self, elimination: Elimination) -> Result<(), [NodeId; 2]> {
        let gone = elimination.premises & (self.start.candidates - self.board.candidates);
        if gone.is_empty() {
            return Ok(());
        }
        let cause = elimination.proof.map_or(Cause::Pattern(elimination.technique), |proof| {
            self.inner_proofs.push(proof);
            Cause::Inner(self.inner_proofs.len() as u32 - 1)
        });
        elimination.victims.iter().try_for_each(|victim| self.add_after(victim, false, cause, gone.iter()))
    }

    /// Adds a claim that follows from `parents`, unless it is shown already.
    #[inline]
    fn add<const N: usize>(
        &mut self,
        candidate: Candidate,
        holds: bool,
        cause: Cause,
        parents: [NodeId; N],
    ) -> Result<(), [NodeId; 2]> {
        if self.shown[usize::from(holds)].has(candidate) {
            return Ok(());
        }
        let first_parent = self.parents.len();
        self.parents.extend(parents);
        self.push(candidate, holds, cause, first_parent)
    }

    /// Adds a claim that follows from the falsity of `gone`, unless it is shown already.
    #[inline]
    fn add_after(
        &mut self,
        candidate: Candidate,
        holds: bool,
        cause: Cause,
        gone: impl Iterator<Item = Candidate>,
    ) -> Result<(), [NodeId; 2]> {
        if self.shown[usize::from(holds)].has(candidate) {
            return Ok(());
        }
        let first_parent = self.parents.len();
        self.parents.extend(gone.map(|gone| self.node_of[0][gone.index()]));
        self.push(candidate, holds, cause, first_parent)
    }

    #[inline]
    fn push(
        &mut self,
        candidate: Candidate,
        holds: bool,
        cause: Cause,
        first_parent: usize,
    ) -> Result<(), [NodeId; 2]> {
        let id = self.nodes.len() as NodeId;
        let depth =
            self.parents[first_parent..].iter().map(|&parent| self.nodes[parent as usize].depth).max();
        let parents = first_parent as u32..self.parents.len() as u32;
        self.nodes.push(Node { candidate, holds, cause, depth: depth.unwrap_or(0) + 1, parents });
        if self.shown[usize::from(!holds)].has(candidate) {
            return Err([self.node_of[usize::from(!holds)][candidate.index()], id]);
        }
        self.shown[usize::from(holds)].insert(candidate);
        self.node_of[usize::from(holds)][candidate.index()] = id;
        Ok(())
    }

    /// The node of a claim that `trace` has shown.
    pub(super) fn node_in(&self, trace: &Trace, candidate: Candidate, holds: bool) -> NodeId {
        let is_it = |&id: &NodeId| {
            (self.nodes[id as usize].candidate, self.nodes[id as usize].holds) == (candidate, holds)
        };
        trace.nodes.clone().find(is_it).expect("every claim that is shown has a node")
    }

    /// A quick lower bound on [`Self::length`].
    pub(super) fn least_length(&self, ends: &[NodeId]) -> usize {
        ends.iter().map(|&end| usize::from(self.nodes[end as usize].depth)).sum()
    }

    /// The claims that each of `ends` rests on, counted apart, and each distinct inner chain once.
    pub(super) fn length(&self, ends: &[NodeId]) -> usize {
        let (mut length, mut inner) = (0, Vec::<&Proof>::new());
        for (_, node) in ends.iter().flat_map(|&end| self.ancestry(end)) {
            length += 1;
            if let Cause::Inner(proof) = node.cause {
                let proof = &self.inner_proofs[proof as usize];
                if inner.iter().all(|other| other.deduction.reason != proof.deduction.reason) {
                    length += proof.rank.length as usize;
                    inner.push(proof);
                }
            }
        }
        length
    }

    /// `end` and the claims that it rests on, in the order in which they were shown, and the links between them.
    pub(super) fn chain(&self, end: NodeId) -> (Vec<Claim>, Vec<Link>) {
        let mut ids = Vec::from_iter(self.ancestry(end).map(|(id, _)| id));
        ids.reverse();
        let mut links = Vec::with_capacity(ids.len());
        let claim = |(at, &id): (usize, &NodeId)| {
            let node = &self.nodes[id as usize];
            links.extend(
                self.parents_of(node).iter().map(|parent| [ids.partition_point(|id| id < parent), at]),
            );
            let by = match node.cause {
                Cause::Pattern(technique) => Some(technique),
                Cause::Inner(proof) => Some(self.inner_proofs[proof as usize].deduction.technique),
                Cause::Plain | Cause::LastOf(_) => None,
            };
            Claim { candidate: node.candidate, holds: node.holds, by }
        };
        (ids.iter().enumerate().map(claim).collect(), links)
    }

    fn parents_of(&self, node: &Node) -> &[NodeId] {
        &self.parents[node.parents.start as usize..node.parents.end as usize]
    }

    /// The candidates whose absence the chains to `ends` may rely on.
    pub(super) fn premises(&self, ends: &[NodeId]) -> Candidates {
        let nodes = ends.iter().flat_map(|&end| self.ancestry(end));
        nodes.fold(Candidates::NONE, |premises, (_, node)| match node.cause {
            Cause::LastOf(choice) => premises | choice.span(),
            _ => premises,
        })
    }

    /// `end` and all that it rests on, the latest first.
    fn ancestry(&self, end: NodeId) -> impl Iterator<Item = (NodeId, &Node)> {
        // Bit n stands for the node n before `end`. A trace has at most two nodes for a candidate.
        let (mut waiting, mut word) = ([0_u64; 2 * 729 / 64 + 1], 0);
        waiting[0] = 1;
        std::iter::from_fn(move || {
            while *waiting.get(word)? == 0 {
                word += 1;
            }
            let id = end - word as NodeId * 64 - waiting[word].trailing_zeros();
            let node = &self.nodes[id as usize];
            waiting[word] &= waiting[word] - 1;
            for &parent in self.parents_of(node) {
                waiting[(end - parent) as usize / 64] |= 1 << ((end - parent) % 64);
            }
            Some((id, node))
        })
    }
}
