//! A puzzle as its solvers expect to see it.

mod area;
mod arrows;
mod cages;
mod grid;
mod key;
mod lines;
mod marks;
mod outside;
mod route;
mod shading;
mod signs;
mod working;

use std::collections::BTreeMap;

pub(crate) use key::Key;
pub(crate) use working::Working;

use super::model::Mark;
use super::{Anchor, Drawing, Font, Ink, Pen, Point, Rect, Type, point};
use crate::grid::{Alphabet, Cell, Grid, Shape};
use crate::variant::{Rule, Spot, Sudoku, Variant};

/// Room for the outer half of the frame.
const MARGIN: f32 = 0.05;
const TAG: Type = small_print(0.22, Anchor::Right);

/// What may differ between two figures of one puzzle.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) alphabet: Alphabet,
    /// The width of the frame, in cells. The grid's other lines follow from it.
    pub(crate) border: f32,
    /// The size, in cells, that the page will [enlarge](Drawing::hold_to) smaller type to. Cages leave room for it.
    pub(crate) least_type: f32,
}

impl Default for Look {
    fn default() -> Self {
        Self { alphabet: Alphabet::Standard, border: 0.07, least_type: 0.0 }
    }
}

pub(crate) struct Figure {
    pub(crate) drawing: Drawing,
    pub(crate) key: Key,
    shape: Shape,
    look: Look,
    /// The type in a cell.
    digits: Type,
    /// The letters in the bottom right corner of each cell that has any.
    tags: BTreeMap<Spot, String>,
    letters_used: usize,
}

impl Figure {
    fn new(shape: Shape, look: Look) -> Self {
        let side = shape.side() as f32;
        let size = if look.alphabet.width(shape.side()) == 1 { 0.66 } else { 0.6 };
        Self {
            drawing: Drawing::new(Rect::of_size(side, side).grown(MARGIN)),
            key: Key::default(),
            shape,
            look,
            digits: Type::new(Font::Regular, size, Anchor::Centre),
            tags: BTreeMap::new(),
            letters_used: 0,
        }
    }

    /// The grid and the rules, with no digit in any cell.
    pub(crate) fn blank(puzzle: Sudoku, look: Look) -> Self {
        let mut figure = Self::new(puzzle.givens().shape(), look);
        match puzzle {
            Sudoku::Classic(_) => figure.grid(None),
            Sudoku::Variant(variant) => figure.variant(variant),
        }
        figure
    }

    pub(crate) fn puzzle(puzzle: Sudoku, look: Look) -> Self {
        let mut figure = Self::blank(puzzle, look);
        figure.write(puzzle.givens(), Font::Regular);
        figure
    }

    /// The solution, with the givens in bold. It is printed small, so it shows the areas in which digits
    /// differ and no other clue.
    pub(crate) fn answer(puzzle: Sudoku, solution: &Grid, look: Look) -> Self {
        let mut figure = Self::new(solution.shape(), look);
        let rules = puzzle.variant().map_or(&[][..], |variant| &variant.rules);
        figure.extra_regions(rules);
        figure.diagonals(rules);
        figure.grid(puzzle.variant());
        figure.write_over(puzzle.givens(), solution);
        Self { key: Key::default(), ..figure }
    }

    /// From the back to the front.
    fn variant(&mut self, variant: &Variant) {
        let rules = &variant.rules[..];
        // Digits make room for what shares their cell.
        let crowds =
            |rule: &Rule| matches!(rule, Rule::Cage { .. } | Rule::Quadruple { .. } | Rule::Edge(..));
        if rules.iter().any(crowds) {
            self.digits.size *= 0.9;
        }
        self.key.state_unmarked(rules);
        self.extra_regions(rules);
        self.clones(rules);
        self.marks(rules);
        self.lines(rules);
        self.diagonals(rules);
        self.arrows(variant);
        self.grid(Some(variant));
        self.cages(rules);
        self.pencilmarks(variant);
        self.edges(rules);
        self.quadruples(rules);
        self.outside(rules);
        if self.drawing.marks.iter().any(|mark| matches!(mark, Mark::Stroke(_, route::TIE))) {
            self.key.say("Fine dots join the cells of a clue, and skip those between.");
        }
        for (spot, tag) in std::mem::take(&mut self.tags) {
            let size = TAG.size * (0.72 / TAG.width(&tag)).min(1.0);
            self.drawing.label(tag, Type { size, ..TAG }, self.centre(spot) + point(0.36, 0.27));
        }
    }

    /// Writes each digit of `grid` in its cell.
    pub(crate) fn write(&mut self, grid: &Grid, font: Font) {
        for cell in self.shape.cells().filter(|&cell| grid.get(cell) != 0) {
            self.drawing.label(self.symbol(grid.get(cell)), Type { font, ..self.digits }, centre_of(cell));
        }
    }

    /// Writes `givens` in bold, and the other digits of `grid` plainly.
    pub(crate) fn write_over(&mut self, givens: &Grid, grid: &Grid) {
        let mut found = grid.clone();
        self.shape.cells().filter(|&cell| givens.get(cell) != 0).for_each(|cell| found.set(cell, 0));
        self.write(&found, Font::Regular);
        self.write(givens, Font::Bold);
    }

    /// The grid and the clues outside it. The bounds have a margin besides.
    pub(crate) fn reach(&self) -> Rect {
        self.drawing.bounds.grown(-MARGIN)
    }

    /// The size of its digits, or of its small print if it has any.
    pub(crate) fn smallest_type(&self) -> f32 {
        self.drawing.texts.iter().map(|text| text.style.size).fold(self.digits.size, f32::min)
    }

    /// One drawing, with the key under the grid.
    pub(crate) fn with_key(mut self) -> Drawing {
        let side = self.shape.side() as f32;
        let key = self.key.draw(side, (side / 30.0).clamp(0.25, 0.45));
        let top = self.drawing.bounds.bottom;
        self.drawing.bounds.bottom += key.bounds.height();
        self.drawing.place(key, point(0.0, top), 1.0);
        self.drawing
    }

    /// For cages and the rings of signs. It is a little heavier than the lines between cells.
    fn fine_pen(&self) -> Pen {
        Pen::round(Ink::Clue, 0.33 * self.look.border)
    }

    fn symbol(&self, digit: u8) -> String {
        self.look.alphabet.symbol(digit).to_string()
    }

    fn centre(&self, spot: Spot) -> Point {
        centre_of(self.shape.cell_at(spot.into()))
    }

    fn centres(&self, spots: &[Spot]) -> Vec<Point> {
        spots.iter().map(|&spot| self.centre(spot)).collect()
    }

    /// The next of `a` to `z`, `aa` and so on, to tell which cells belong together.
    fn letter(&mut self) -> String {
        self.letters_used += 1;
        let places = std::iter::successors(Some(self.letters_used - 1), |rest| (rest / 26).checked_sub(1));
        Vec::from_iter(places).iter().rev().map(|place| char::from(b'a' + (place % 26) as u8)).collect()
    }

    fn tag(&mut self, spots: &[Spot], text: &str) {
        for &spot in spots {
            self.tags
                .entry(spot)
                .and_modify(|tag| *tag += &format!(" {text}"))
                .or_insert_with(|| text.into());
        }
    }
}

pub(crate) fn centre_of(cell: Cell) -> Point {
    point(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
}

const fn small_print(size: f32, anchor: Anchor) -> Type {
    Type { ink: Ink::Clue, ..Type::new(Font::Regular, size, anchor) }
}
