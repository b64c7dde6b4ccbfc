//! Adding random givens to many empty grids at once.
//!
//! Each grid has one question open at a time: how many solutions are left after its latest digit.
//!
//! This always ends. A digit that leaves no solution is taken back *and struck from its cell for
//! good*, which loses no solution, since givens are only ever added. So the grid always has a
//! solution, and each answer either fills one of 81 cells or strikes one of 729 candidates.

use super::Draft;
use super::digits::{self, Taken};
use crate::random::Random;
use crate::solve::Solver;
use crate::solve::lanes::{Client, Node};

/// A draft from each stream, with as many givens as it took to become unique.
pub(crate) fn grow(streams: &mut [Random], orbits: &[Vec<usize>], solver: Solver) -> Vec<Draft> {
    let seedlings = streams.iter_mut().map(|random| Seedling::new(orbits, random)).collect::<Vec<_>>();
    let mut growing = Growing { ready: (0..seedlings.len()).rev().collect(), seedlings };
    solver.lanes().search(&mut growing);
    growing.seedlings.into_iter().map(|seedling| seedling.into_draft(orbits)).collect()
}

struct Seedling<'a> {
    random: &'a mut Random,
    /// The blank cells, to be filled from the back, with each orbit's cells together.
    blanks: Vec<u8>,
    givens: [u8; 81],
    taken: Taken,
    /// The givens, and the candidates that have not been struck.
    node: Node,
    /// The digit on trial in the last blank, as a set.
    trial: u16,
    solutions: u32,
    solution: Node,
}

impl<'a> Seedling<'a> {
    fn new(orbits: &[Vec<usize>], random: &'a mut Random) -> Self {
        let mut order: Vec<&Vec<usize>> = orbits.iter().collect();
        random.shuffle(&mut order);
        let blanks = order.into_iter().flatten().map(|&cell| cell as u8).collect();
        let node = Node::from_digits(&[0; 81]);
        Self {
            random,
            blanks,
            givens: [0; 81],
            taken: Taken::default(),
            node,
            trial: 0,
            solutions: 0,
            solution: node,
        }
    }

    /// Makes `node` the grid with a random digit in its next blank. False if it is unique already.
    fn ask(&mut self, node: &mut Node) -> bool {
        let Some(&cell) = self.blanks.last().filter(|_| self.solutions != 1) else { return false };
        let cell = usize::from(cell);
        self.trial = digits::pick(self.node.candidates(cell) & !self.taken.around(cell), self.random);
        self.solutions = 0;
        *node = self.node;
        node.set_candidates(cell, self.trial);
        true
    }

    fn take_answer(&mut self) {
        let Some(cell) = self.blanks.last().copied().map(usize::from) else { return };
        if self.solutions == 0 {
            self.node.set_candidates(cell, self.node.candidates(cell) & !self.trial);
        } else {
            self.node.set_candidates(cell, self.trial);
            self.taken.toggle(cell, self.trial);
            self.givens[cell] = self.trial.trailing_zeros() as u8 + 1;
            self.blanks.pop();
        }
    }

    fn into_draft(self, orbits: &[Vec<usize>]) -> Draft {
        Draft::of(&self.givens, self.solution.digits(), orbits, self.random)
    }
}

struct Growing<'a> {
    seedlings: Vec<Seedling<'a>>,
    /// Those with no open question.
    ready: Vec<usize>,
}

impl Client for Growing<'_> {
    fn next_question(&mut self, node: &mut Node) -> Option<usize> {
        std::iter::from_fn(|| self.ready.pop()).find(|&id| self.seedlings[id].ask(node))
    }

    fn take_solution(&mut self, id: usize, solution: &Node) -> bool {
        let seedling = &mut self.seedlings[id];
        seedling.solution = *solution;
        seedling.solutions += 1;
        seedling.solutions < 2
    }

    fn close(&mut self, id: usize, _timed_out: bool) {
        self.seedlings[id].take_answer();
        self.ready.push(id);
    }
}
