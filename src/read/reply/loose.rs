//! Runs of cells that are no rows. They may be a grid that is wrapped anywhere, or grids side by side.

use std::mem;

use super::rows::Block;
use super::run::Run;
use crate::read::Fault;
use crate::read::text::Token;

#[derive(Default)]
pub(super) struct Loose {
    cells: Run,
    runs: usize,
    lines: [u64; 2],
}

/// With so many cells, a run is a grid or a damaged one.
pub(super) fn most_of_a_grid(side: usize) -> usize {
    side * side * 3 / 4
}

impl Loose {
    /// Takes the cells of `run`, which stands on `line`.
    pub(super) fn append(&mut self, run: &mut Run, line: u64) {
        if self.runs == 0 {
            self.lines[0] = line;
            mem::swap(&mut self.cells, run);
        }
        self.cells.append(run);
        (self.runs, self.lines[1]) = (self.runs + 1, line);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.runs == 0
    }

    pub(super) fn is_whole(&self, side: usize) -> bool {
        self.grids(side).is_some()
    }

    /// The grids, or a near miss. Nothing is left.
    pub(super) fn take(&mut self, side: usize) -> Vec<Block> {
        let mut blocks = Vec::new();
        if self.cells.len() >= most_of_a_grid(side) && self.cells.width() > 0 {
            let (lines, width) = (self.lines[0]..=self.lines[1], self.cells.width());
            match self.grids(side) {
                Some(grids) => blocks.extend(grids.into_iter().map(|grid| (lines.clone(), Ok(grid)))),
                None => blocks
                    .extend((width >= most_of_a_grid(side)).then_some((lines, Err(Fault::CellCount(width))))),
            }
        }
        self.cells.clear();
        self.runs = 0;
        blocks
    }

    fn grids(&self, side: usize) -> Option<Vec<Vec<Token>>> {
        let size = side * side;
        let after_label = || self.cells.read_labelled(|count| count == size).map(|(_, cells)| cells);
        if let Some(only) = self.cells.read(|count| count == size).or_else(after_label) {
            return Some(vec![only]);
        }
        let cells = self.cells.read(|count| count > 0 && count.is_multiple_of(size))?;
        let count = cells.len() / size;
        let abreast = |grid| cells.chunks(side).skip(grid).step_by(count).flatten().copied().collect();
        match self.runs {
            runs if runs == side => Some((0..count).map(abreast).collect()),
            runs if runs == 1 || runs == cells.len() => Some(cells.chunks(size).map(Vec::from).collect()),
            _ => None,
        }
    }
}
