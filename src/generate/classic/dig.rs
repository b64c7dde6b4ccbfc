//! Removing givens from many puzzles at once.
//!
//! An orbit of givens can go exactly when the puzzle without it has no other solution. Each draft
//! has one such question open at a time, and its next one follows as soon as the answer is in.

use std::ops::RangeInclusive;

use super::digits::Taken;
use super::full_grid;
use crate::grid::Grid;
use crate::random::Random;
use crate::solve::Solver;
use crate::solve::lanes::{Client, Node};

/// A puzzle with exactly one solution, and the orbits that are still to be tried for removal.
#[derive(Clone)]
pub(crate) struct Draft {
    givens: Node,
    solution: [u8; 81],
    taken: Taken,
    clues: usize,
    /// Digging never goes under this many givens.
    pub(super) floor: usize,
    /// Numbers of orbits, to be tried from the back.
    untried: Vec<u8>,
    has_other_solution: bool,
}

impl Draft {
    /// A random full grid.
    pub(crate) fn full(floor: usize, orbits: &[Vec<usize>], random: &mut Random) -> Self {
        let solution = full_grid::random(random);
        let mut untried: Vec<u8> = (0..orbits.len() as u8).collect();
        random.shuffle(&mut untried);
        let (givens, taken) = (Node::from_digits(&solution), Taken::FULL);
        Self { givens, solution, taken, clues: 81, floor, untried, has_other_solution: false }
    }

    /// The givens of `puzzle`, which must have `solution` and no other, and the rest of their orbits.
    pub(super) fn of(
        puzzle: &[u8; 81],
        solution: [u8; 81],
        orbits: &[Vec<usize>],
        random: &mut Random,
    ) -> Self {
        let is_given = |&orbit: &u8| orbits[usize::from(orbit)].iter().any(|&cell| puzzle[cell] != 0);
        let mut untried: Vec<u8> = (0..orbits.len() as u8).filter(is_given).collect();
        random.shuffle(&mut untried);
        let (givens, taken) = (Node::from_digits(&[0; 81]), Taken::default());
        let mut draft = Self {
            givens,
            solution,
            taken,
            clues: 0,
            floor: 0,
            untried: Vec::new(),
            has_other_solution: false,
        };
        untried.iter().flat_map(|&orbit| &orbits[usize::from(orbit)]).for_each(|&cell| draft.give(cell));
        Self { untried, ..draft }
    }

    /// Gives random orbits while there are too few givens, and lets digging remove some only while
    /// there are too many.
    pub(crate) fn aim_at(
        &mut self,
        clues: &RangeInclusive<usize>,
        orbits: &[Vec<usize>],
        random: &mut Random,
    ) {
        let mut blank: Vec<_> =
            orbits.iter().filter(|orbit| self.givens.candidates(orbit[0]) == Node::ANY).collect();
        random.shuffle(&mut blank);
        for orbit in blank {
            if self.clues < *clues.start() && self.clues + orbit.len() <= *clues.end() {
                orbit.iter().for_each(|&cell| self.give(cell));
            }
        }
        self.floor = if self.clues > *clues.end() { *clues.start() } else { self.clues };
    }

    /// The puzzle and its solution.
    pub(crate) fn pair(&self) -> (Grid, Grid) {
        let given = |cell| if self.givens.candidates(cell) == Node::ANY { 0 } else { self.solution[cell] };
        (Grid::classic(std::array::from_fn(given)), Grid::classic(self.solution))
    }

    #[inline]
    fn bit(&self, cell: usize) -> u16 {
        1 << (self.solution[cell] - 1)
    }

    #[inline]
    fn give(&mut self, cell: usize) {
        self.givens.set_candidates(cell, self.bit(cell));
        self.taken.toggle(cell, self.bit(cell));
        self.clues += 1;
    }

    #[inline]
    fn blank(&mut self, cell: usize) {
        self.givens.set_candidates(cell, Node::ANY);
        self.taken.toggle(cell, self.bit(cell));
        self.clues -= 1;
    }

    /// Removes orbits until one needs a search, and returns the node to search. That orbit stays
    /// at the back of `untried` until the answer is in.
    #[inline(always)]
    fn next_question(&mut self, orbits: &[Vec<usize>]) -> Option<Node> {
        while let Some(&orbit) = self.untried.last() {
            let orbit = &orbits[usize::from(orbit)];
            if self.clues >= self.floor + orbit.len() {
                orbit.iter().for_each(|&cell| self.blank(cell));
                if !orbit.iter().all(|&cell| self.taken.forces(cell, self.bit(cell))) {
                    let mut node = self.givens;
                    if let &[cell] = orbit.as_slice() {
                        node.set_candidates(cell, Node::ANY ^ self.bit(cell));
                    }
                    return Some(node);
                }
            }
            self.untried.pop();
        }
        None
    }
}

/// Removes each untried orbit of each draft that can go.
pub(crate) fn dig(drafts: &mut [Draft], orbits: &[Vec<usize>], solver: Solver) {
    let ready = (0..drafts.len()).rev().collect();
    solver.lanes().search(&mut Digging { drafts, orbits, ready });
}

struct Digging<'a> {
    drafts: &'a mut [Draft],
    orbits: &'a [Vec<usize>],
    /// The drafts with no open question.
    ready: Vec<usize>,
}

impl Client for Digging<'_> {
    #[inline(always)]
    fn next_question(&mut self) -> Option<(usize, Node)> {
        loop {
            let id = self.ready.pop()?;
            if let Some(node) = self.drafts[id].next_question(self.orbits) {
                return Some((id, node));
            }
        }
    }

    #[inline(always)]
    fn take_solution(&mut self, id: usize, solution: &Node) -> bool {
        let draft = &mut self.drafts[id];
        // With the orbit as it was the solution is unique, so any other differs there.
        let orbit = draft.untried.last().map_or(&[][..], |&orbit| &self.orbits[usize::from(orbit)]);
        draft.has_other_solution = orbit.iter().any(|&cell| solution.candidates(cell) != draft.bit(cell));
        !draft.has_other_solution
    }

    #[inline(always)]
    fn close(&mut self, id: usize, _timed_out: bool) {
        let draft = &mut self.drafts[id];
        if let Some(orbit) = draft.untried.pop()
            && std::mem::take(&mut draft.has_other_solution)
        {
            self.orbits[usize::from(orbit)].iter().for_each(|&cell| draft.give(cell));
        }
        self.ready.push(id);
    }
}
