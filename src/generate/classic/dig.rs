//! Removing givens from many puzzles at once.
//!
//! An orbit of givens can go exactly when the puzzle without it has no other solution. Each draft
//! has one such question open at a time, and its next one follows as soon as the answer is in.
//! Over half are answered without a search: by a single, or by a swap that needs the given.

use std::ops::RangeInclusive;

use super::digits::Singles;
use super::full_grid;
use super::swaps::Swaps;
use crate::grid::Grid;
use crate::random::Random;
use crate::solve::Solver;
use crate::solve::lanes::{Client, Node};

/// A puzzle with exactly one solution, and the orbits that are still to be tried for removal.
#[derive(Clone)]
pub(crate) struct Draft {
    /// The givens; or, while an orbit is on trial, the question about it.
    node: Node,
    givens: [u8; 81],
    solution: [u8; 81],
    singles: Singles,
    swaps: Swaps,
    clues: usize,
    /// Digging never goes under this many givens.
    pub(super) floor: usize,
    /// Numbers of orbits, to be tried from the back.
    untried: Vec<u8>,
    on_trial: usize,
    has_other_solution: bool,
}

impl Draft {
    /// `solution`, with all of its digits given or none.
    #[inline(always)]
    fn new(solution: [u8; 81], is_given: bool) -> Self {
        let givens = if is_given { solution } else { [0; 81] };
        Self {
            node: Node::from_digits(&givens),
            givens,
            solution,
            singles: if is_given { Singles::FULL } else { Singles::default() },
            swaps: Swaps::of(&solution, is_given),
            clues: if is_given { 81 } else { 0 },
            floor: 0,
            untried: Vec::new(),
            on_trial: 0,
            has_other_solution: false,
        }
    }

    /// A random full grid.
    pub(crate) fn full(floor: usize, orbits: &[Vec<usize>], random: &mut Random) -> Self {
        let solution = full_grid::random(random);
        let mut untried: Vec<u8> = (0..orbits.len() as u8).collect();
        random.shuffle(&mut untried);
        Self { floor, untried, ..Self::new(solution, true) }
    }

    /// The givens of `puzzle`, which must have `solution` and no other, and the rest of their orbits.
    pub(super) fn of(
        puzzle: &[u8; 81],
        solution: [u8; 81],
        orbits: &[Vec<usize>],
        random: &mut Random,
    ) -> Self {
        let mut draft = Self::new(solution, false);
        for (number, orbit) in
            (0..).zip(orbits).filter(|(_, orbit)| orbit.iter().any(|&cell| puzzle[cell] != 0))
        {
            draft.give(orbit);
            draft.untried.push(number);
        }
        random.shuffle(&mut draft.untried);
        draft
    }

    /// Gives random orbits while there are too few givens, and lets digging remove some only if
    /// there are too many.
    pub(crate) fn aim_at(
        &mut self,
        clues: &RangeInclusive<usize>,
        orbits: &[Vec<usize>],
        random: &mut Random,
    ) {
        let mut blank: Vec<_> = orbits.iter().filter(|orbit| self.givens[orbit[0]] == 0).collect();
        random.shuffle(&mut blank);
        for orbit in blank {
            if self.clues < *clues.start() && self.clues + orbit.len() <= *clues.end() {
                self.give(orbit);
            }
        }
        self.floor = if self.clues > *clues.end() { *clues.start() } else { self.clues };
    }

    /// The puzzle and its solution.
    pub(crate) fn pair(&self) -> (Grid, Grid) {
        (Grid::classic(self.givens), Grid::classic(self.solution))
    }

    /// The solution's digit in `cell`, as a set.
    #[inline(always)]
    fn digit(&self, cell: usize) -> u16 {
        1 << (self.solution[cell] - 1)
    }

    #[inline(always)]
    fn give(&mut self, orbit: &[usize]) {
        for &cell in orbit {
            self.node.set_candidates(cell, self.digit(cell));
            self.givens[cell] = self.solution[cell];
            self.singles.toggle(cell, self.digit(cell));
            self.swaps.toggle(cell);
        }
        self.clues += orbit.len();
    }

    #[inline(always)]
    fn blank(&mut self, orbit: &[usize]) {
        for &cell in orbit {
            self.node.set_candidates(cell, Node::ANY);
            self.givens[cell] = 0;
            self.singles.toggle(cell, self.digit(cell));
            self.swaps.toggle(cell);
        }
        self.clues -= orbit.len();
    }

    /// Settles orbits until one needs a search, and puts that on trial. Returns whether one did.
    #[inline(always)]
    fn begin_trial(&mut self, orbits: &[Vec<usize>]) -> bool {
        while let Some(number) = self.untried.pop() {
            self.on_trial = number.into();
            // The usual orbit gets a copy of the code that has no loops.
            let needs_search = match orbits[self.on_trial].as_slice() {
                &[cell] => self.needs_search(&[cell]),
                orbit => self.needs_search(orbit),
            };
            if needs_search {
                return true;
            }
        }
        false
    }

    /// Keeps or removes `orbit` if that takes no search, and else makes the node the question about it.
    #[inline(always)]
    fn needs_search(&mut self, orbit: &[usize]) -> bool {
        if self.clues < self.floor + orbit.len() {
            return false;
        }
        self.blank(orbit);
        if orbit.iter().all(|&cell| self.singles.forces(cell, self.digit(cell))) {
            return false;
        }
        if self.swaps.is_open_at(orbit[0]) {
            self.give(orbit);
            return false;
        }
        // Forbidding a lone given's digit spares the search the known solution.
        if let &[cell] = orbit {
            self.node.set_candidates(cell, Node::ANY ^ self.digit(cell));
        }
        true
    }

    #[inline(always)]
    fn end_trial(&mut self, orbits: &[Vec<usize>]) {
        let orbit = &orbits[self.on_trial];
        if std::mem::take(&mut self.has_other_solution) {
            self.give(orbit);
        } else {
            self.node.set_candidates(orbit[0], Node::ANY);
        }
    }
}

/// Removes each untried orbit of each draft that can go.
pub(crate) fn dig(drafts: &mut [Draft], orbits: &[Vec<usize>], solver: Solver) {
    let ready = (0..drafts.len()).filter(|&id| drafts[id].begin_trial(orbits)).collect();
    solver.lanes().search(&mut Digging { drafts, orbits, ready });
}

struct Digging<'a> {
    drafts: &'a mut [Draft],
    orbits: &'a [Vec<usize>],
    /// The drafts whose question is waiting for a lane.
    ready: Vec<usize>,
}

impl Client for Digging<'_> {
    #[inline(always)]
    fn next_question(&mut self, node: &mut Node) -> Option<usize> {
        let id = self.ready.pop()?;
        *node = self.drafts[id].node;
        Some(id)
    }

    #[inline(always)]
    fn take_solution(&mut self, id: usize, solution: &Node) -> bool {
        let draft = &mut self.drafts[id];
        // With the orbit as it was the solution is unique, so any other differs there.
        let orbit = &self.orbits[draft.on_trial];
        draft.has_other_solution =
            orbit.len() == 1 || orbit.iter().any(|&cell| solution.candidates(cell) != draft.digit(cell));
        !draft.has_other_solution
    }

    #[inline(always)]
    fn close(&mut self, id: usize, _timed_out: bool) {
        self.drafts[id].end_trial(self.orbits);
        if self.drafts[id].begin_trial(self.orbits) {
            self.ready.push(id);
        }
    }
}
