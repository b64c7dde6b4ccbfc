//! A puzzle in the making. Cells are indices in row order, and an orbit is a set of cells that are
//! given or blank together.

use std::ops::RangeInclusive;

use crate::grid::{Grid, Shape};
use crate::halt::Halt;
use crate::random::Random;
use crate::solve::general::{self, Effort, singles};

/// Up to this side every question is settled, whatever it takes.
const LARGEST_MINIMAL_SIDE: usize = 12;

/// For removing a given from a larger grid. A proof that is found at all is mostly shallow, and
/// a deep search mostly ends at a second solution.
const DIGGING: Effort = Effort::shallow(3);

/// For adding a given to a larger grid.
const GROWING: Effort = Effort::dead_ends(4);

/// A fresh start fills an empty grid sooner than persistence does.
const FILLING: Effort = Effort::dead_ends(50);

/// Givens, and a full grid that holds them.
#[derive(Clone)]
pub(super) struct Draft {
    puzzle: Grid,
    solution: Grid,
    /// Once it is raised, no more givens are removed.
    halt: Halt,
}

impl Draft {
    /// A random solution, with no cell given.
    pub(super) fn empty(shape: Shape, halt: Halt, random: &mut Random) -> Self {
        let puzzle = Grid::empty(shape);
        loop {
            if let Some(solution) = general::random_solution(&puzzle, FILLING, random) {
                return Self { puzzle, solution, halt };
            }
        }
    }

    /// A random solution, with every cell given.
    pub(super) fn full(shape: Shape, halt: Halt, random: &mut Random) -> Self {
        let Self { solution, .. } = Self::empty(shape, halt, random);
        Self { puzzle: solution.clone(), solution, halt }
    }

    pub(super) fn into_pair(self) -> (Grid, Grid) {
        (self.puzzle, self.solution)
    }

    pub(super) fn clues(&self) -> usize {
        self.puzzle.clues()
    }

    pub(super) fn is_proved_unique(&self) -> bool {
        general::is_proved_unique(&self.puzzle, &self.solution, self.effort(GROWING))
    }

    pub(super) fn gives(&self, orbit: &[usize]) -> bool {
        self.puzzle.digits()[orbit[0]] != 0
    }

    /// Gives the solution's digits in `cells`.
    pub(super) fn give(&mut self, cells: &[usize]) {
        for &cell in cells {
            self.puzzle.digits_mut()[cell] = self.solution.digits()[cell];
        }
    }

    /// Gives a random digit in the blank `cell`. If no solution is found with it, the known
    /// solution's digit takes its place.
    pub(super) fn give_at_random(&mut self, cell: usize, random: &mut Random) {
        let shape = self.puzzle.shape();
        let is_valid = |&digit: &u8| self.puzzle.is_valid_move(shape.cell_at(cell), digit);
        let valid: Vec<u8> = (1..=shape.side() as u8).filter(is_valid).collect();
        self.puzzle.digits_mut()[cell] = valid[random.below(valid.len())];
        if !self.puzzle.is_part_of(&self.solution)
            && let Some(solution) = general::random_solution(&self.puzzle, self.effort(GROWING), random)
        {
            self.solution = solution;
        }
        self.give(&[cell]);
    }

    /// Removes those of `orbits` that can go, in order, until the number of givens is in `target`.
    /// It never falls below. The puzzle must be unique, and stays so.
    ///
    /// A large grid loses only what singles bring back, the plainest first: a given that only just
    /// can go makes every later proof harder, and taking such ones early leaves about 5% more.
    pub(super) fn dig(&mut self, orbits: &[Vec<usize>], target: &RangeInclusive<usize>) {
        if !self.is_large() {
            return self.remove_each(orbits, target, Self::clear_by_search);
        }
        for are_forced in [singles::are_naked_singles, singles::are_singles, singles::follow_from_singles] {
            self.remove_each(orbits, target, |draft, orbit| {
                orbit.iter().for_each(|&cell| draft.puzzle.digits_mut()[cell] = 0);
                are_forced(&draft.puzzle, orbit)
            });
        }
    }

    /// Follows the last [`Self::dig`], to take from a large grid what only a search can spare.
    pub(super) fn dig_deeper(&mut self, orbits: &[Vec<usize>], target: &RangeInclusive<usize>) {
        if self.is_large() {
            self.remove_each(orbits, target, Self::clear_by_search);
        }
    }

    /// `clear` blanks the orbit and says whether the puzzle is still unique; if not, it is put back.
    fn remove_each(
        &mut self,
        orbits: &[Vec<usize>],
        target: &RangeInclusive<usize>,
        clear: impl Fn(&mut Self, &[usize]) -> bool,
    ) {
        let mut clues = self.clues();
        let halt = self.halt;
        for orbit in orbits.iter().take_while(|_| !halt.is_raised()) {
            if clues > *target.end() && self.gives(orbit) && clues - orbit.len() >= *target.start() {
                if clear(self, orbit) {
                    clues -= orbit.len();
                } else {
                    self.give(orbit);
                }
            }
        }
    }

    fn clear_by_search(&mut self, orbit: &[usize]) -> bool {
        orbit.iter().all(|&cell| {
            self.puzzle.digits_mut()[cell] = 0;
            // The puzzle was unique a moment ago, so any other solution differs in this cell.
            general::is_proved_forced(&self.puzzle, &self.solution, cell, self.effort(DIGGING))
        })
    }

    fn is_large(&self) -> bool {
        self.puzzle.shape().side() > LARGEST_MINIMAL_SIDE
    }

    fn effort(&self, if_large: Effort) -> Effort {
        if self.is_large() { if_large } else { Effort::UNLIMITED }
    }
}
