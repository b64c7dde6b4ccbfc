//! Searching for puzzles with fewer givens than digging leaves.
//!
//! A step removes one orbit, lists the solutions of what is left, and gives another orbit that
//! picks out just one of them. That makes a neighbouring puzzle, often with another solution, in
//! which further givens may have become needless. The search moves on from the best so far.

use std::collections::{BTreeMap, HashSet};
use std::ops::RangeInclusive;

use super::{Draft, dig};
use crate::grid::Grid;
use crate::random::Random;
use crate::solve::lanes::{Client, Node};
use crate::solve::{Goal, Solver};

const STEPS: usize = 120;

/// Among more solutions than this, a digit is seldom in only one.
const MOST_SOLUTIONS: u32 = 600;

const NEIGHBOURS_PER_ORBIT: usize = 4;

type Digits = [u8; 81];

/// A puzzle with a number of givens in `clues`, and its solution, reached from `start`.
pub(crate) fn search_for_fewer(
    start: &(Grid, Grid),
    clues: &RangeInclusive<usize>,
    orbits: &[Vec<usize>],
    solver: Solver,
    random: &mut Random,
) -> Option<(Grid, Grid)> {
    let mut puzzle = *start.0.as_classic()?;
    let mut seen = HashSet::from([puzzle]);
    let mut unexplored: BTreeMap<usize, Vec<Digits>> = BTreeMap::new();
    for _ in 0..STEPS {
        let mut drafts = neighbours(&puzzle, *clues.start(), orbits, solver, random);
        dig(&mut drafts, orbits, solver);
        for draft in drafts {
            let (neighbour, solution) = draft.pair();
            if clues.contains(&neighbour.clues()) {
                return Some((neighbour, solution));
            }
            let digits = *neighbour.as_classic()?;
            if seen.insert(digits) {
                unexplored.entry(neighbour.clues()).or_default().push(digits);
            }
        }
        let best = unexplored.values_mut().find(|level| !level.is_empty())?;
        puzzle = best.swap_remove(random.below(best.len()));
    }
    None
}

/// Unique puzzles that have one orbit of `puzzle` swapped for another.
fn neighbours(
    puzzle: &Digits,
    floor: usize,
    orbits: &[Vec<usize>],
    solver: Solver,
    random: &mut Random,
) -> Vec<Draft> {
    let without = |orbit: &Vec<usize>| {
        let mut rest = *puzzle;
        orbit.iter().for_each(|&cell| rest[cell] = 0);
        Remainder { givens: rest, solutions: 0, once: Node::NOTHING, twice: Node::NOTHING }
    };
    let mut census = Census {
        remainders: orbits.iter().filter(|orbit| puzzle[orbit[0]] != 0).map(without).collect(),
        asked: 0,
    };
    solver.lanes().search(&mut census);

    let mut picked = Vec::new();
    for remainder in census.remainders.iter().filter(|remainder| remainder.solutions <= MOST_SOLUTIONS) {
        let mut additions = remainder.additions();
        additions.retain(|&(cell, digit)| puzzle[cell] != digit);
        random.shuffle(&mut additions);
        for (cell, digit) in additions.into_iter().take(NEIGHBOURS_PER_ORBIT) {
            let mut givens = remainder.givens;
            givens[cell] = digit;
            picked.push(Grid::classic(givens));
        }
    }
    let outcomes = solver.solve_all(&picked, Goal::VERDICT.keeping(1));
    let complete = |(partial, solution): (&Grid, &Grid)| {
        let mut draft = Draft::of(partial.as_classic()?, *solution.as_classic()?, orbits, random);
        draft.floor = floor;
        Some(draft)
    };
    picked.iter().zip(outcomes.iter().map(|outcome| &outcome.solutions()[0])).filter_map(complete).collect()
}

/// A puzzle less one orbit, and the candidates that occur in one of its solutions, or in several.
struct Remainder {
    givens: Digits,
    solutions: u32,
    once: Node,
    twice: Node,
}

impl Remainder {
    /// Each cell and digit that would leave exactly one solution.
    fn additions(&self) -> Vec<(usize, u8)> {
        let in_one = |cell: usize| self.once.candidates(cell) & !self.twice.candidates(cell);
        let all = (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
        all.filter(|&(cell, digit)| self.givens[cell] == 0 && in_one(cell) >> (digit - 1) & 1 == 1).collect()
    }
}

struct Census {
    remainders: Vec<Remainder>,
    asked: usize,
}

impl Client for Census {
    fn next_question(&mut self, node: &mut Node) -> Option<usize> {
        *node = Node::from_digits(&self.remainders.get(self.asked)?.givens);
        self.asked += 1;
        Some(self.asked - 1)
    }

    #[inline(always)]
    fn take_solution(&mut self, id: usize, solution: &Node) -> bool {
        let remainder = &mut self.remainders[id];
        remainder.twice = remainder.twice | remainder.once & *solution;
        remainder.once = remainder.once | *solution;
        remainder.solutions += 1;
        remainder.solutions <= MOST_SOLUTIONS
    }
}
