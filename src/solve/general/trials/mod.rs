//! How far a unique puzzle is from one that naked and hidden singles finish, by two measures.
//!
//! Singles, and trials that rest on them, only gain from a candidate's removal. So the order of work changes
//! neither measure, and both are the same for isomorphs.

#[cfg(test)]
mod tests;

use super::board::Board;
use super::geometry::Candidate;
use crate::deadline::Deadline;
use crate::grid::Grid;

/// The fewest cells that let singles finish once they are given. `None` if the time runs out.
pub(crate) fn backdoor(puzzle: &Grid, solution: &Grid, deadline: Deadline) -> Option<u32> {
    Prober::new(puzzle, solution, deadline)?.least(|prober, size| prober.has_backdoor(size, 0))
}

/// The least depth of nested trials that solves the puzzle, which is Denis Berthier's T&E. A trial removes a
/// candidate if assuming it leads to a contradiction by trials of the depth below, and depth 0 is singles.
/// `None` if the time runs out.
pub(crate) fn trial_depth(puzzle: &Grid, solution: &Grid, deadline: Deadline) -> Option<u32> {
    Prober::new(puzzle, solution, deadline)?.least(|prober, depth| prober.is_decided(depth, true))
}

/// Each test gives `None` if the time runs out, and may then leave the board in any state.
struct Prober<'a> {
    board: Board,
    solution: &'a [u8],
    deadline: Deadline,
}

impl<'a> Prober<'a> {
    fn new(puzzle: &Grid, solution: &'a Grid, deadline: Deadline) -> Option<Self> {
        Some(Self { board: Board::new(puzzle)?, solution: solution.digits(), deadline })
    }

    fn least(mut self, is_enough: impl Fn(&mut Self, u32) -> Option<bool>) -> Option<u32> {
        let mut least = 0;
        while !is_enough(&mut self, least)? {
            least += 1;
        }
        Some(least)
    }

    fn is_solved(&self) -> bool {
        self.board.sets()[..self.solution.len()].iter().all(|&set| set == 0)
    }

    fn is_in_time(&self) -> Option<()> {
        (!self.deadline.has_passed()).then_some(())
    }

    /// Whether giving `size` cells, from `first` on, is enough. No smaller number must be.
    fn has_backdoor(&mut self, size: u32, first: usize) -> Option<bool> {
        if size == 0 {
            return Some(self.is_solved());
        }
        self.is_in_time()?;
        let before = self.board.mark();
        // A cell that follows from one that has failed can do no better.
        let mut is_futile = vec![false; self.solution.len()];
        for cell in first..self.solution.len() {
            if is_futile[cell] || self.board.sets()[cell] == 0 {
                continue;
            }
            self.board.assume(Candidate::held_by(self.solution, cell)).ok()?;
            if self.has_backdoor(size - 1, cell + 1)? {
                return Some(true);
            }
            is_futile.iter_mut().zip(self.board.sets()).for_each(|(futile, &set)| *futile |= set == 0);
            self.board.rewind(before);
        }
        Some(false)
    }

    /// Removes candidates by trials up to `depth`, and says whether that ends in a full grid or a contradiction.
    /// It is the first if the board `is_sound`, which is to say that it has the solution.
    fn is_decided(&mut self, depth: u32, is_sound: bool) -> Option<bool> {
        if depth == 0 {
            return Some(self.is_solved());
        }
        loop {
            // Shallow trials are far cheaper, and leave fewer deep ones.
            if self.is_decided(depth - 1, is_sound)? {
                return Some(true);
            }
            self.is_in_time()?;
            let (start, mut survivors) = (self.board.mark(), vec![0; self.solution.len()]);
            for candidate in Vec::from_iter(self.board.candidates()) {
                let survives = survivors[candidate.cell()] >> candidate.digit() & 1 == 1;
                if survives || !self.board.allows(candidate) || is_sound && candidate.is_in(self.solution) {
                    continue;
                }
                if self.refutes(candidate, depth - 1, &mut survivors)?
                    && (self.board.deny(&[candidate]).is_err() || self.is_decided(depth - 1, is_sound)?)
                {
                    return Some(true);
                }
            }
            if self.board.mark() == start {
                return Some(false);
            }
        }
    }

    /// Tries `candidate`, which no solution has. If it survives, so would all that it places.
    fn refutes(&mut self, candidate: Candidate, depth: u32, survivors: &mut [u32]) -> Option<bool> {
        let before = self.board.mark();
        let is_refuted = self.board.assume(candidate).is_err() || self.is_decided(depth, false)?;
        if !is_refuted {
            let cells = self.board.sets().iter().zip(self.board.grid().digits());
            for (survivors, (&set, &digit)) in survivors.iter_mut().zip(cells) {
                *survivors |= u32::from(set == 0) << digit >> 1;
            }
        }
        self.board.rewind(before);
        Some(is_refuted)
    }
}
