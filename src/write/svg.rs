//! Grids as SVG.
//!
//! Layout programs read less of SVG than browsers do, so this keeps to paths, plain text and
//! presentation attributes: no style sheet, no baseline keywords and no transparency.

use std::fmt::{Display, Write};

use crate::grid::{Alphabet, Cell, Grid, Shape};

/// The side of a cell, in the drawing's units.
const CELL: usize = 40;
/// Room for the outer half of the frame.
const MARGIN: usize = 2;
/// A cell of a file is a centimetre wide.
const UNITS_PER_MILLIMETRE: f64 = 4.0;

/// A file that shows `puzzle`.
pub(super) fn document(puzzle: &Grid) -> String {
    let mut drawing = Drawing::new(puzzle.shape());
    drawing.givens(puzzle, Alphabet::Standard);
    let size = drawing.extent() as f64 / UNITS_PER_MILLIMETRE;
    drawing.finish(&format!(
        r#"xmlns="http://www.w3.org/2000/svg" width="{size}mm" height="{size}mm" font-family="'Noto Sans', Helvetica, Arial, sans-serif""#
    ))
}

impl Grid {
    /// A drawing of the grid, as an SVG document.
    pub fn to_svg(&self) -> String {
        document(self)
    }
}

/// A grid being drawn. What is added later lies on top, and the rules lie on top of all.
pub(super) struct Drawing {
    shape: Shape,
    elements: String,
}

impl Drawing {
    pub(super) fn new(shape: Shape) -> Self {
        Self { shape, elements: String::new() }
    }

    /// Draws a square in each of `cells`, `inset` from its edges.
    pub(super) fn squares(&mut self, cells: impl Iterator<Item = Cell>, inset: usize, attributes: &str) {
        let size = CELL - 2 * inset;
        let square = |cell| {
            let (x, y) = corner(cell);
            format!("M{} {}h{size}v{size}h-{size}z", x + inset, y + inset)
        };
        self.path(&cells.map(square).collect::<String>(), attributes);
    }

    pub(super) fn givens(&mut self, puzzle: &Grid, alphabet: Alphabet) {
        let givens = self.shape.cells().filter(|&cell| puzzle.get(cell) != 0);
        let size = if alphabet.width(self.shape.side()) == 1 { 26 } else { 22 };
        self.texts(givens.map(|cell| (cell, alphabet.symbol(puzzle.get(cell)))), size, "#000");
    }

    /// Centres each text, which must be free of markup, in its cell.
    pub(super) fn texts(
        &mut self,
        texts: impl Iterator<Item = (Cell, impl Display)>,
        size: usize,
        fill: &str,
    ) {
        // The digits of a sans-serif font are about five sevenths of its size high.
        let baseline = (CELL + size * 5 / 7) / 2;
        let _ = write!(self.elements, r#"<g font-size="{size}" text-anchor="middle" fill="{fill}">"#);
        for (cell, text) in texts {
            let (x, y) = corner(cell);
            let _ = write!(self.elements, r#"<text x="{}" y="{}">{text}</text>"#, x + CELL / 2, y + baseline);
        }
        self.elements.push_str("</g>\n");
    }

    /// The `svg` element, with `attributes` of its own.
    pub(super) fn finish(mut self, attributes: &str) -> String {
        let (boxes, extent) = ((self.shape.band_rows(), self.shape.box_columns()), self.extent());
        self.path(&self.rules((1, 1)), r##"fill="none" stroke="#000" stroke-width="0.8""##);
        let frame = format!("M0 0H{0}V{0}H0z", self.shape.side() * CELL);
        self.path(&(frame + &self.rules(boxes)), r##"fill="none" stroke="#000" stroke-width="2.8""##);
        format!(
            "<svg {attributes} viewBox=\"-{MARGIN} -{MARGIN} {extent} {extent}\">\n{}</svg>\n",
            self.elements
        )
    }

    /// The inner lines, after every so many rows and columns.
    fn rules(&self, (rows, columns): (usize, usize)) -> String {
        let length = self.shape.side() * CELL;
        let every = |cells: usize| (cells * CELL..length).step_by(cells * CELL);
        let across = every(rows).map(|y| format!("M0 {y}h{length}"));
        across.chain(every(columns).map(|x| format!("M{x} 0v{length}"))).collect()
    }

    fn path(&mut self, data: &str, attributes: &str) {
        if !data.is_empty() {
            let _ = writeln!(self.elements, r#"<path {attributes} d="{data}"/>"#);
        }
    }

    fn extent(&self) -> usize {
        self.shape.side() * CELL + 2 * MARGIN
    }
}

fn corner(cell: Cell) -> (usize, usize) {
    (cell.column() * CELL, cell.row() * CELL)
}
