//! Neighbours of a 9x9, on the lanes.
//!
//! The solutions of a puzzle without the givens `a` and `b` fall into four regions, by which of the two they break:
//!
//! ```text
//! neither   the puzzle's own, shared by every pair
//! a, or b   shared by every pair that has that given
//! both      the only ones that are particular to this pair
//! ```
//!
//! So the regions are taken level by level, and what the shared ones settle is not asked again.

use super::census::{self, Region, Tally};
use super::{Given, removals, with, without};
use crate::grid::Grid;
use crate::solve::Solver;
use crate::solve::lanes::Node;

/// Every way to remove some givens from a puzzle, and then to add `first`, if there is one, and one more.
pub(crate) struct Family {
    puzzle: Grid,
    remove: usize,
    first: Option<Given>,
    /// The puzzle's candidates, were `first` not there.
    node: Node,
    /// The candidates that may be the last to be added.
    wanted: Node,
}

impl Family {
    /// `None` unless `puzzle` is 9x9.
    pub(super) fn new(puzzle: &Grid, remove: usize, first: Option<Given>) -> Option<Self> {
        let digits = puzzle.as_classic()?;
        let mut wanted = census::news_to(digits);
        first.iter().flat_map(|&(cell, _)| 0..=cell).for_each(|cell| wanted.set_candidates(cell, 0));
        Some(Self { puzzle: puzzle.clone(), remove, first, node: Node::from_digits(digits), wanted })
    }

    pub(super) fn regions(&self) -> usize {
        let clues = self.puzzle.clues();
        [1, clues, clues * clues.saturating_sub(1) / 2][..=self.remove].iter().sum()
    }

    /// The solutions that break the givens in `cells`, and no others.
    fn region(&self, cells: &[usize], shared: &Shared) -> Region {
        let mut node = self.node;
        cells.iter().for_each(|&cell| node.set_candidates(cell, Node::ANY ^ node.candidates(cell)));
        if let Some((cell, digit)) = self.first {
            node.set_candidates(cell, node.candidates(cell) & 1 << (digit - 1));
        }
        let elsewhere = cells.iter().fold(shared.of_puzzle, |all, &cell| all.plus(shared.by_given[cell]));
        Region::new(node, self.wanted, elsewhere)
    }
}

/// The tallies of a family's regions of the levels below.
#[derive(Clone)]
struct Shared {
    of_puzzle: Tally,
    by_given: [Tally; 81],
}

/// The neighbours in each of `families`. `None` if the time runs out.
pub(super) fn search(families: &[&Family], solver: Solver) -> Option<Vec<Vec<Grid>>> {
    let mut shared = vec![Shared { of_puzzle: Tally::EMPTY, by_given: [Tally::EMPTY; 81] }; families.len()];
    let mut neighbours = vec![Vec::new(); families.len()];
    for level in 0..families.iter().map(|family| family.remove + 1).max().unwrap_or(0) {
        let ways = families.iter().enumerate().filter(|(_, family)| level <= family.remove);
        let ways: Vec<(usize, Vec<usize>)> = ways
            .flat_map(|(at, family)| removals(&family.puzzle, level).map(move |cells| (at, cells)))
            .collect();
        let mut regions =
            Vec::from_iter(ways.iter().map(|(at, cells)| families[*at].region(cells, &shared[*at])));
        census::take(&mut regions, solver)?;
        for ((at, cells), region) in ways.into_iter().zip(regions) {
            let Family { puzzle, remove, first, .. } = families[at];
            if level == *remove {
                let base = || first.iter().copied().fold(without(puzzle, &cells), with);
                neighbours[at].extend(region.completions().map(|given| with(base(), given)));
            } else if let [cell] = cells[..] {
                shared[at].by_given[cell] = region.own;
            } else {
                shared[at].of_puzzle = region.own;
            }
        }
    }
    Some(neighbours)
}
