//! The {-R+A} neighbourhood of a puzzle: the unique puzzles that come of removing R givens and adding A.
//!
//! A removed given may not come back as it was, so each neighbour is reached in one way only. The neighbourhood is cut
//! into [`Part`]s, which bound the time and the memory of a task.

pub(super) mod census;
mod family;
mod plain;
#[cfg(test)]
mod tests;

use std::iter;

use crate::grid::{Grid, Shape};
use crate::solve::{Goal, Solver, Verdict};

/// How far a neighbour is from its puzzle. Neither number is above [`Reach::MOST`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reach {
    pub(crate) remove: usize,
    pub(crate) add: usize,
}

/// A cell in row order, and a digit.
type Given = (usize, u8);

/// Some of the neighbours of a puzzle. Of two givens that are added, the first is in the earlier cell.
pub(crate) enum Part {
    /// A puzzle that has lost its givens and gains none.
    Remainder(Grid),
    /// Those of a 9x9 that gain the same first given, or only one.
    Family(family::Family),
    /// Those of another size that differ only in the last given that they gain.
    Base(plain::Base),
}

impl Reach {
    pub(crate) const MOST: usize = 2;

    /// The parts of the neighbourhood of `puzzle`, which need not be unique itself.
    pub(crate) fn parts(self, puzzle: Grid) -> Box<dyn Iterator<Item = Part> + Send> {
        let (shape, removals) = (puzzle.shape(), removals(&puzzle, self.remove));
        if self.add == 0 {
            let others = removals.filter(|cells| !cells.is_empty());
            return Box::new(others.map(move |cells| Part::Remainder(without(&puzzle, &cells))));
        }
        let firsts: Vec<Option<Given>> = match self.add {
            1 => vec![None],
            _ => additions(&puzzle, 0).map(Some).collect(),
        };
        if shape == Shape::CLASSIC {
            let family = move |first| family::Family::new(&puzzle, self.remove, first).map(Part::Family);
            return Box::new(firsts.into_iter().filter_map(family));
        }
        Box::new(removals.flat_map(move |cells| {
            let bases = firsts.iter().filter_map(|&first| plain::Base::new(&puzzle, &cells, first));
            Vec::from_iter(bases.map(Part::Base))
        }))
    }
}

impl Part {
    /// About as many as the 9x9 remainders that take as long to complete.
    pub(crate) fn cost(&self) -> usize {
        let by_size = |grid: &Grid| if grid.shape().side() > 9 { 1000 } else { 1 };
        match self {
            Self::Remainder(grid) => by_size(grid),
            Self::Family(family) => family.regions(),
            Self::Base(base) => 16 * by_size(&base.givens),
        }
    }
}

/// The neighbours in each of `parts`, or `None` where the time runs out.
pub(crate) fn search(parts: &[Part], solver: Solver) -> Vec<Option<Vec<Grid>>> {
    let (mut remainders, mut families) = (Vec::new(), Vec::new());
    for part in parts {
        match part {
            Part::Remainder(grid) => remainders.push(grid),
            Part::Family(family) => families.push(family),
            Part::Base(_) => {}
        }
    }
    let mut outcomes = solver.solve_all(remainders, Goal::VERDICT).into_iter();
    let mut of_families = family::search(&families, solver).into_iter().flatten();
    let neighbours = |part: &Part| match part {
        Part::Remainder(grid) => match outcomes.next()?.verdict() {
            Verdict::Undecided => None,
            verdict => Some(Vec::from_iter((verdict == Verdict::Unique).then(|| grid.clone()))),
        },
        Part::Family(_) => of_families.next(),
        Part::Base(base) => base.search(solver),
    };
    parts.iter().map(neighbours).collect()
}

/// Each set of `count` given cells, which is two at most.
fn removals(puzzle: &Grid, count: usize) -> Box<dyn Iterator<Item = Vec<usize>> + Send> {
    let givens = Vec::from_iter((0..puzzle.digits().len()).filter(|&cell| puzzle.digits()[cell] != 0));
    match count {
        0 => Box::new(iter::once(Vec::new())),
        1 => Box::new(givens.into_iter().map(|cell| vec![cell])),
        _ => {
            let pairs = (0..givens.len()).flat_map(|later| (0..later).map(move |earlier| [earlier, later]));
            Box::new(pairs.map(move |pair| pair.map(|at| givens[at]).into()))
        }
    }
}

/// Each digit in each cell from `first` on, except those that `puzzle` has.
fn additions(puzzle: &Grid, first: usize) -> impl Iterator<Item = Given> {
    let digits = 1..=puzzle.shape().side() as u8;
    let all =
        (first..puzzle.digits().len()).flat_map(move |cell| digits.clone().map(move |digit| (cell, digit)));
    all.filter(|&(cell, digit)| puzzle.digits()[cell] != digit)
}

fn without(puzzle: &Grid, cells: &[usize]) -> Grid {
    let mut rest = puzzle.clone();
    cells.iter().for_each(|&cell| rest.digits_mut()[cell] = 0);
    rest
}

fn with(mut puzzle: Grid, (cell, digit): Given) -> Grid {
    puzzle.digits_mut()[cell] = digit;
    puzzle
}
