//! Givens to change or remove in a puzzle that has no solution.

use std::slice;

use super::{Mender, asymmetry, differing_cells, with_digit};
use crate::canon::GridSet;
use crate::grid::Grid;
use crate::random::Random;
use crate::solve::{Goal, Verdict};

/// How many sets of givens to drop are tried in each of two ways, when one edit is not enough.
const ATTEMPTS: usize = 4;
/// Sets of two or more givens are tried in turn only while there are this few of them.
const MOST_SETS: usize = 2048;

impl Mender<'_> {
    /// The puzzle, which has no solution, edited until it has one.
    pub(super) fn correct(&self) -> Option<Grid> {
        let mut trials = without_a_suspect(slice::from_ref(self.puzzle));
        let mut solvable = self.likeliest_first(&trials)?;
        for grid in &solvable {
            let dropped: Vec<usize> = differing_cells(self.puzzle, grid).collect();
            if let Some(mended) = self.add_one(grid, &dropped)? {
                return self.pare(mended);
            }
        }
        while solvable.is_empty() {
            trials = without_a_suspect(&trials);
            if trials.len() > MOST_SETS {
                break;
            }
            solvable = self.likeliest_first(&trials)?;
        }
        solvable.truncate(ATTEMPTS);
        self.correct_several(solvable)
    }

    /// Those of `trials` that have a solution. First come any with more symmetry than the puzzle,
    /// and then any in which the remaining givens settle what the dropped ones should have been.
    fn likeliest_first(&self, trials: &[Grid]) -> Option<Vec<Grid>> {
        let verdicts = self.ask(trials, Goal::VERDICT)?.into_iter().map(|outcome| outcome.verdict());
        let mut solvable: Vec<_> =
            verdicts.zip(trials).filter(|&(verdict, _)| verdict != Verdict::None).collect();
        let as_given = asymmetry(self.puzzle);
        solvable.sort_by_cached_key(|&(verdict, trial)| (asymmetry(trial).min(as_given), verdict));
        Some(solvable.into_iter().map(|(_, trial)| trial.clone()).collect())
    }

    /// The best result of adding givens to each of `parts`, and to a few other solvable parts of
    /// the puzzle.
    fn correct_several(&self, parts: Vec<Grid>) -> Option<Grid> {
        let edits = |mended: &Grid| differing_cells(self.puzzle, mended).count();
        let mut by_trust = givens(self.puzzle);
        Random::stream(0, 0).shuffle(&mut by_trust);
        by_trust.sort_by_cached_key(|&cell| self.puzzle.clashes_at(self.puzzle.shape().cell_at(cell)));
        let mut best: Option<Grid> = None;
        for part in parts.into_iter().map(Some).chain([const { None }; ATTEMPTS]) {
            let part = part.or_else(|| self.solvable_part(&by_trust))?;
            // A typo that is trusted pushes out sound givens. Trusting those next pushes out the typo.
            by_trust.sort_by_key(|&cell| part.digits()[cell] != 0);
            if best.as_ref().is_none_or(|best| edits(&part) < edits(best)) {
                let mended = self.pare(self.add_several(part)?)?;
                best = best.into_iter().chain([mended]).min_by_key(edits);
            }
            if best.as_ref().is_some_and(|best| edits(best) == 2) {
                break;
            }
        }
        best
    }

    /// Takes the givens in the order of `cells`, and leaves out each that would allow no solution.
    fn solvable_part(&self, mut cells: &[usize]) -> Option<Grid> {
        let with_givens = |mut grid: Grid, cells: &[usize]| {
            cells.iter().for_each(|&cell| grid.digits_mut()[cell] = self.puzzle.digits()[cell]);
            grid
        };
        let mut part = Grid::empty(self.puzzle.shape());
        loop {
            // Bisects for how many more fit, starting with all of them.
            let (mut fit, mut too_many, mut tried) = (0, cells.len() + 1, cells.len());
            while fit < tried {
                match self.verdict(&with_givens(part.clone(), &cells[..tried]))? {
                    Verdict::None => too_many = tried,
                    _ => fit = tried,
                }
                tried = fit.midpoint(too_many);
            }
            part = with_givens(part, &cells[..fit]);
            let Some(rest) = cells.get(too_many..) else { return Some(part) };
            cells = rest;
        }
    }
}

/// Each way to drop a given that may be to blame from one of `grids`, which have no solution.
fn without_a_suspect(grids: &[Grid]) -> Vec<Grid> {
    let suspects = |grid: &Grid| match grid.clash() {
        Some(clash) => clash.cells.map(|cell| grid.shape().index_of(cell)).into(),
        None => givens(grid),
    };
    let trials =
        grids.iter().flat_map(|grid| suspects(grid).into_iter().map(|cell| with_digit(grid, cell, 0)));
    let mut seen = GridSet::default();
    trials.filter(|trial| seen.insert(trial)).take(MOST_SETS + 1).collect()
}

fn givens(grid: &Grid) -> Vec<usize> {
    (0..grid.digits().len()).filter(|&cell| grid.digits()[cell] != 0).collect()
}
