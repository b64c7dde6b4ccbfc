//! Finding digits for a pattern that leave exactly one solution.
//!
//! Random digits leave millions, which take too long to count. So the climb has two stages, and each step of either
//! changes one given:
//!
//! 1. Take any step that leaves singles no more candidates, as long as there is still a solution.
//! 2. Count solutions, and move on from the puzzles that have the fewest, each only once. That leads out of a hollow
//!    by its lowest pass. A count stops at about twice that of the puzzle before, since more is no way forward.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::Pattern;
use crate::grid::{Grid, Shape};
use crate::halt::Halt;
use crate::random::Random;
use crate::solve::general::{self, Effort, singles};
use crate::solve::{Goal, Solver};

/// A question that takes more is dropped, so that no size can stall the climb.
const EFFORT: Effort = Effort::dead_ends(200);

/// The first stage ends after this many tries for each given without a gain.
const TRIES_PER_GIVEN: usize = 2;

/// With more solutions than this after the first stage, a fresh start is quicker.
const MOST_SOLUTIONS: u64 = 20_000;

/// The work of moving on from a puzzle is the limit of its counts. A round has this much, to keep the lanes full.
const WORK_PER_ROUND: u64 = 80;

/// The second stage gives up after this much without a new fewest.
const PATIENCE: u64 = 12_000;

pub(in crate::generate) struct Climb {
    shape: Shape,
    cells: Vec<usize>,
    solver: Solver,
    halt: Halt,
}

impl Climb {
    pub(in crate::generate) fn new(pattern: &Pattern, shape: Shape, solver: Solver, halt: Halt) -> Self {
        Self { shape, cells: pattern.givens().collect(), solver: solver.obeying(halt), halt }
    }

    /// The first unique puzzle that `is_wanted`, and its solution.
    pub(in crate::generate) fn run(
        &self,
        random: &mut Random,
        is_wanted: impl Fn(&Grid) -> bool,
    ) -> Option<(Grid, Grid)> {
        let mut start = Grid::empty(self.shape);
        let full = general::random_solution(&start, Effort::UNLIMITED, random)?;
        self.cells.iter().for_each(|&cell| start.digits_mut()[cell] = full.digits()[cell]);
        let puzzle = self.narrow_down(self.tighten(start, random)?, random, is_wanted)?;
        let solution = self.solver.solve(&puzzle, Goal::VERDICT.keeping(1)).solutions().first()?.clone();
        Some((puzzle, solution))
    }

    /// The first stage.
    fn tighten(&self, mut puzzle: Grid, random: &mut Random) -> Option<Grid> {
        let (mut left, mut idle_tries) = (singles::candidates_left(&puzzle)?, 0);
        while left > 0 && idle_tries < TRIES_PER_GIVEN * self.cells.len() && !self.halt.is_raised() {
            idle_tries += 1;
            let no_worse =
                |changed| Some((singles::candidates_left(&changed).filter(|&it| it <= left)?, changed));
            let cell = self.cells[random.below(self.cells.len())];
            let mut steps: Vec<(u32, Grid)> = changes(&puzzle, cell).filter_map(no_worse).collect();
            steps.sort_by_key(|&(left, _)| left);
            let step =
                steps.into_iter().find(|(_, it)| general::random_solution(it, EFFORT, random).is_some());
            if let Some(step) = step {
                idle_tries *= usize::from(step.0 == left);
                (left, puzzle) = step;
            }
        }
        Some(puzzle)
    }

    /// The second stage.
    fn narrow_down(
        &self,
        start: Grid,
        random: &mut Random,
        is_wanted: impl Fn(&Grid) -> bool,
    ) -> Option<Grid> {
        let mut seen = HashSet::<Grid, foldhash::fast::RandomState>::default();
        // By count, and then at random, each with its place in `puzzles`.
        let (mut unexplored, mut puzzles) = (BinaryHeap::new(), Vec::new());
        let (mut trials, mut limit) = (vec![start], MOST_SOLUTIONS);
        let (mut fewest, mut idle_work) = (u64::MAX, 0);
        while !trials.is_empty() && !self.halt.is_raised() {
            let counts = self.count(&trials, limit);
            for (puzzle, count) in trials.drain(..).zip(counts) {
                let Some(count) = count.filter(|&count| count < limit) else { continue };
                if !seen.insert(puzzle.clone()) || count == 0 {
                    continue;
                } else if count == 1 && is_wanted(&puzzle) {
                    return Some(puzzle);
                } else if count < fewest {
                    (fewest, idle_work) = (count, 0);
                }
                unexplored.push(Reverse((count, random.below(1 << 30), puzzles.len())));
                puzzles.push(puzzle);
            }
            if idle_work >= PATIENCE {
                break;
            }
            let end_of_round = idle_work + WORK_PER_ROUND;
            while idle_work < end_of_round
                && let Some(Reverse((count, _, place))) = unexplored.pop()
            {
                limit = 2 * count + 8;
                idle_work += limit;
                let all = self.cells.iter().flat_map(|&cell| changes(&puzzles[place], cell));
                trials.extend(all.filter(|changed| !seen.contains(changed)));
            }
        }
        None
    }

    /// The solutions of each puzzle, up to `limit`.
    fn count(&self, puzzles: &[Grid], limit: u64) -> Vec<Option<u64>> {
        let goal = Goal::VERDICT.counting_to(limit);
        if self.shape == Shape::CLASSIC {
            return self.solver.solve_all(puzzles, goal).iter().map(|outcome| outcome.count()).collect();
        }
        let in_time = puzzles.iter().take_while(|_| !self.halt.is_raised());
        in_time.map(|puzzle| general::count_within(puzzle, goal, EFFORT)).collect()
    }
}

/// `puzzle` with each other digit in `cell` that makes no clash.
fn changes(puzzle: &Grid, cell: usize) -> impl Iterator<Item = Grid> {
    let mut rest = puzzle.clone();
    let old = std::mem::take(&mut rest.digits_mut()[cell]);
    singles::fillings(rest, cell).filter(move |changed| changed.digits()[cell] != old)
}
