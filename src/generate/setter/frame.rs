//! An empty grid under the rules that need no clues, and random ways to fill it.

use super::regions::Layout;
use crate::deadline::Deadline;
use crate::grid::{Grid, Shape};
use crate::random::Random;
use crate::rate::general::{Board, Geometry};
use crate::solve::variant::{Found, some_solution};
use crate::variant::{Draft, RuleKind, Sudoku, Variant};
use crate::words::list;

// The dead ends allowed: for guessing, for the solver when that fails, and for proving that there is no grid.
const GUESSING: usize = 40;
const SOLVING: u64 = 2000;
const PROVING: u64 = 20_000;

/// Layouts that are drawn freely, and then filled, before one is bent around a full grid.
const FREE_LAYOUTS: usize = 24;

/// Full grids that a layout is bent around in turn. Each lets it move a little.
const BENDS: usize = 12;

/// Above this side, guessing seldom fills a free layout.
const LARGEST_FREE_SIDE: usize = 9;

#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub(super) variant: Variant,
    pub(super) geometry: Geometry,
}

impl Frame {
    /// Fails, with the cause, if no grid can keep these rules.
    pub(super) fn of(shape: Shape, kinds: &[RuleKind]) -> Result<Self, String> {
        let side = shape.side();
        let shape = if kinds.contains(&RuleKind::Jigsaw) { Shape::flat(side) } else { shape };
        let mut draft = Draft::of(Grid::empty(shape)).map_err(|flaw| flaw.to_string())?;
        let imposed = Vec::from_iter(kinds.iter().filter(|kind| RuleKind::WITHOUT_CLUES.contains(kind)));
        imposed.iter().try_for_each(|&&kind| draft.impose(kind)).map_err(|flaw| flaw.to_string())?;
        let frame = Self::new(draft.finish());
        // The rules only keep cells apart, so any first row is as good as another.
        let mut first_row = frame.variant.clone();
        first_row.givens.digits_mut().iter_mut().zip(1..=side as u8).for_each(|(cell, digit)| *cell = digit);
        let is_easy = || frame.guess(Deadline::NEVER, &mut Random::stream(0, 0)).is_some();
        if !is_easy() && matches!(some_solution(&first_row, PROVING, Deadline::NEVER), Found::None) {
            return Err(format!("no {side}x{side} grid keeps the {} rules", list(imposed, "and")));
        }
        Ok(frame)
    }

    fn new(variant: Variant) -> Self {
        Self { geometry: Geometry::of(Sudoku::Variant(&variant)), variant }
    }

    /// A random full grid.
    pub(super) fn fill(&self, deadline: Deadline, random: &mut Random) -> Option<Grid> {
        self.guess(deadline, random).or_else(|| self.solve(deadline, random))
    }

    /// This frame with random regions, and a full grid that fits them.
    pub(super) fn as_jigsaw(&self, deadline: Deadline, random: &mut Random) -> Option<(Self, Grid)> {
        let side = self.geometry.shape.side();
        let mut layout = Layout::plain(side);
        for _ in (0..FREE_LAYOUTS).filter(|_| side <= LARGEST_FREE_SIDE) {
            layout.bend(None, random);
            let frame = self.divided(&layout)?;
            if let Some(solution) = frame.guess(deadline, random) {
                return Some((frame, solution));
            }
        }
        let mut layout = Layout::plain(side);
        let mut frame = self.divided(&layout)?;
        let mut solution = frame.fill(deadline, random)?;
        for _ in 0..BENDS {
            layout.bend(Some(solution.digits()), random);
            frame = self.divided(&layout)?;
            solution = frame.guess(deadline, random).or(solution.with_shape(frame.geometry.shape))?;
        }
        Some((frame, solution))
    }

    fn divided(&self, layout: &Layout) -> Option<Self> {
        let mut draft = Draft::from(self.variant.clone());
        draft.divide(&layout.labels()).ok()?;
        Some(Self::new(draft.finish()))
    }

    fn guess(&self, deadline: Deadline, random: &mut Random) -> Option<Grid> {
        Board::new(&self.geometry, deadline).fill_at_random(GUESSING, random).map(|board| board.grid())
    }

    /// For rules that leave few grids: the solver completes ever fewer random digits. At the last they are
    /// within one row, and so rule no grid out.
    fn solve(&self, deadline: Deadline, random: &mut Random) -> Option<Grid> {
        let side = self.geometry.shape.side();
        let mut cells = Vec::from_iter(0..side * side);
        random.shuffle(&mut cells[side..]);
        [2 * side, side + side / 2, side + 2, side + 1, side].into_iter().find_map(|count| {
            let mut board = Board::new(&self.geometry, deadline);
            cells[..count].iter().for_each(|&cell| board.give_at_random(cell, random));
            let seeded = Variant { givens: board.grid(), ..self.variant.clone() };
            if let Found::Solution(grid) = some_solution(&seeded, SOLVING, deadline) {
                Some(grid)
            } else {
                None
            }
        })
    }
}
