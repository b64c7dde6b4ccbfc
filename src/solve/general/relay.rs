//! The searches take turns at a puzzle.
//!
//! Depth-first search settles most puzzles, and lists neighbouring solutions far quicker than a
//! SAT solver does. But it learns nothing, so a wrong guess early in a large grid can hold it for
//! ever. When too many dead ends come in a row, counting arguments narrow the board, and then:
//!
//! 1. A large grid gets a few fresh starts, led by [`Beliefs`] unless it is nearly empty. They find
//!    solutions sooner than the SAT solver, but are poor at proving that there are none.
//! 2. The SAT solver is told which regions are done, and looks for a solution outside them.
//!
//! Whichever finds a new solution, the tree is searched again, starting there.
//! The turns repeat with ever more conflicts for the SAT solver, so it always ends.

use std::convert::Infallible;
use std::ops::ControlFlow::{self, Break, Continue};

use super::beliefs::Beliefs;
use super::board::Board;
use super::sat::Sat;
use super::tree::{Lead, Region, Tree};
use super::{Effort, Ending, stop_if};
use crate::grid::Grid;
use crate::random::Random;

/// Up to this side the SAT solver needs no help.
const LARGEST_UNSCOUTED_SIDE: usize = 16;

const SCOUTS_PER_TURN: usize = 8;

/// With more candidates to a cell than this, beliefs are slow and random guesses do as well.
const MOST_CANDIDATES_FOR_BELIEFS: usize = 4;

/// Each turn allows the SAT solver this many more than the last.
const CONFLICTS_PER_TURN: u64 = 100;

/// Shows each solution to `visit`, once. The first search follows `lead`. `board` is left wherever
/// the last one ended.
pub(super) fn explore(
    board: &mut Board,
    lead: Lead,
    effort: Effort,
    mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
) -> Ending {
    let mut tree = Tree::new(board);
    let ending = tree.search(lead, effort, &mut visit);
    if ending != Ending::GaveUp || !effort.hands_over {
        return ending;
    }
    let fruitful = tree.restart();
    let Break(ending) = Relay { untold: fruitful.clone(), fruitful, tree, effort, visit }.take_turns();
    ending
}

struct Relay<'a, Visit> {
    tree: Tree<'a>,
    effort: Effort,
    visit: Visit,
    /// Searched regions that hold every solution visited so far.
    fruitful: Vec<Region>,
    /// Searched regions that the SAT solver has yet to hear of.
    untold: Vec<Region>,
}

impl<Visit: FnMut(&Grid) -> ControlFlow<()>> Relay<'_, Visit> {
    fn take_turns(&mut self) -> ControlFlow<Ending, Infallible> {
        if self.tree.narrow().is_err() {
            return Break(Ending::Exhausted);
        }
        let board = self.tree.board();
        let shape = board.geometry.shape;
        let scouts = if shape.side() > LARGEST_UNSCOUTED_SIDE { SCOUTS_PER_TURN } else { 0 };
        let is_crowded = board.candidates().count() <= MOST_CANDIDATES_FOR_BELIEFS * shape.cell_count();
        let mut beliefs = (scouts > 0 && is_crowded).then(|| Beliefs::new(board));
        let (mut random, mut sat, mut conflicts) = (Random::stream(0, 1), None, 0);
        loop {
            for _ in 0..scouts {
                self.scout(beliefs.as_mut().map_or(Lead::Random(&mut random), Lead::Beliefs))?;
            }
            let sat = sat.get_or_insert_with(|| Sat::new(self.tree.board(), self.effort.deadline));
            conflicts += CONFLICTS_PER_TURN;
            sat.allow(conflicts);
            self.follow(sat)?;
        }
    }

    /// Searches around each solution that `sat` finds, until its conflicts are spent.
    fn follow(&mut self, sat: &mut Sat) -> ControlFlow<Ending> {
        loop {
            self.untold.drain(..).for_each(|region| sat.forbid(&region));
            match sat.solve(self.tree.board()) {
                Ok(solution) => self.search_around(&solution)?,
                Err(ending) => return self.go_on_after(ending),
            }
        }
    }

    /// Looks briefly for a new solution, and searches around it.
    fn scout(&mut self, lead: Lead) -> ControlFlow<Ending> {
        let mut found = None;
        let ending = self.tree.search(lead, self.effort, |solution| {
            found = is_outside(&self.fruitful, solution).then(|| solution.clone());
            stop_if(found.is_some())
        });
        self.untold.extend(self.tree.restart());
        match found {
            Some(solution) => self.search_around(&solution),
            None => self.go_on_after(ending),
        }
    }

    fn search_around(&mut self, start: &Grid) -> ControlFlow<Ending> {
        let ending = self.tree.search(Lead::Solution(start), self.effort, |solution| {
            if is_outside(&self.fruitful, solution) { (self.visit)(solution) } else { Continue(()) }
        });
        self.go_on_after(ending)?;
        let regions = self.tree.restart();
        self.fruitful.extend_from_slice(&regions);
        self.untold.extend(regions);
        Continue(())
    }

    fn go_on_after(&self, ending: Ending) -> ControlFlow<Ending> {
        if ending == Ending::GaveUp && !self.effort.deadline.has_passed() {
            Continue(())
        } else {
            Break(ending)
        }
    }
}

fn is_outside(regions: &[Region], solution: &Grid) -> bool {
    !regions.iter().any(|region| region.iter().all(|candidate| candidate.is_in(solution.digits())))
}
