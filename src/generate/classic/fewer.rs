//! Searching for puzzles with fewer givens than digging leaves.
//!
//! A step takes some of the smallest puzzles so far, finds their {-1+1} neighbours, and digs those. A neighbour
//! often has another solution, in which further givens have become needless. With a symmetry, a whole orbit goes
//! and another comes.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::{Draft, dig};
use crate::canon::GridSet;
use crate::generate::near::census::{self, Region, Tally};
use crate::grid::Grid;
use crate::random::Random;
use crate::solve::lanes::Node;
use crate::solve::{Goal, Solver};

/// The steps without a new fewest, after which a fresh start is the better bet.
const PATIENCE: usize = 32;

/// The most puzzles of a step. Fewer leave lanes idle, and keep the search in one family. The first steps take
/// fewer all the same, since a modest goal needs no more.
const BREADTH: usize = 32;

const NEIGHBOURS_PER_ORBIT: usize = 8;

/// A search for a number of givens in `clues`.
pub(crate) struct Descent<'a> {
    pub(crate) clues: RangeInclusive<usize>,
    pub(crate) orbits: &'a [Vec<usize>],
    pub(crate) solver: Solver,
}

impl Descent<'_> {
    /// The first such puzzle that `is_wanted`, and its solution. `start` must be unique.
    pub(crate) fn run(
        &self,
        start: Grid,
        random: &mut Random,
        is_wanted: impl Fn(&Grid) -> bool,
    ) -> Option<(Grid, Grid)> {
        let mut seen = GridSet::default();
        let mut unexplored: BTreeMap<usize, Vec<Grid>> = BTreeMap::new();
        let (mut fewest, mut idle_steps) = (start.clues(), 0);
        let mut puzzles = vec![start];
        while idle_steps < PATIENCE && !puzzles.is_empty() {
            idle_steps += 1;
            let mut neighbours = self.neighbours(&puzzles, random)?;
            neighbours.retain(|neighbour| seen.insert(&neighbour.representative()));
            for (neighbour, draft) in neighbours.iter().zip(self.dug(&neighbours, random)?) {
                let (puzzle, solution) = draft.pair();
                if puzzle != *neighbour && !seen.insert(&puzzle.representative()) {
                    continue;
                } else if self.clues.contains(&puzzle.clues()) && is_wanted(&puzzle) {
                    return Some((puzzle, solution));
                } else if puzzle.clues() < fewest {
                    (fewest, idle_steps) = (puzzle.clues(), 0);
                }
                unexplored.entry(puzzle.clues()).or_default().push(puzzle);
            }
            let smallest = |_| {
                let level = unexplored.values_mut().find(|level| !level.is_empty())?;
                Some(level.swap_remove(random.below(level.len())))
            };
            puzzles = (0..BREADTH.min(puzzles.len() + 3)).map_while(smallest).collect();
        }
        None
    }

    /// Unique puzzles that have one orbit of one of `puzzles` swapped for a single given. `None` after a halt.
    fn neighbours(&self, puzzles: &[Grid], random: &mut Random) -> Option<Vec<Grid>> {
        let (mut remainders, mut regions) = (Vec::new(), Vec::new());
        for puzzle in puzzles.iter().filter_map(Grid::as_classic) {
            for orbit in self.orbits.iter().filter(|orbit| puzzle[orbit[0]] != 0) {
                let mut rest = *puzzle;
                orbit.iter().for_each(|&cell| rest[cell] = 0);
                regions.push(Region::new(Node::from_digits(&rest), census::news_to(puzzle), Tally::EMPTY));
                remainders.push(rest);
            }
        }
        census::take(&mut regions, self.solver)?;
        let mut neighbours = Vec::new();
        for (rest, region) in remainders.into_iter().zip(&regions) {
            let mut completions = Vec::from_iter(region.completions());
            random.shuffle(&mut completions);
            neighbours.extend(completions.into_iter().take(NEIGHBOURS_PER_ORBIT).map(|(cell, digit)| {
                let mut givens = rest;
                givens[cell] = digit;
                Grid::classic(givens)
            }));
        }
        Some(neighbours)
    }

    /// Each of `puzzles` with its orbits made whole, and then without those that it does not need.
    fn dug(&self, puzzles: &[Grid], random: &mut Random) -> Option<Vec<Draft>> {
        let mut drafts = Vec::with_capacity(puzzles.len());
        for (puzzle, outcome) in puzzles.iter().zip(self.solver.solve_all(puzzles, Goal::VERDICT.keeping(1)))
        {
            let solution = *outcome.solutions().first()?.as_classic()?;
            let mut draft = Draft::of(puzzle.as_classic()?, solution, self.orbits, random);
            draft.floor = *self.clues.start();
            drafts.push(draft);
        }
        dig(&mut drafts, self.orbits, self.solver);
        Some(drafts)
    }
}
