//! Pictures of puzzles. Each thing is described once, and every output shows that description.
//!
//! ```text
//! Sudoku -> Figure ---------------> Drawing --------------> svg, png, pdf
//!           grid, rules and key     shapes, lines, text
//! ```
//!
//! A [`Figure`] measures in cells, from the top left corner of its grid, and `y` runs down. Clues
//! outside the grid widen its bounds. Marks are opaque and have an [`Ink`], which names a role. On paper
//! every ink is a grey, so kinds of line differ by their pattern, and a [`Key`] names them.
//!
//! # In a web page
//!
//! [`backdrop`] gives the grid and the rules without digits. It has no background, and belongs over the
//! colours of a page's cells and under their digits. It has no `style`, script, `id` or link, so a strict
//! Content-Security-Policy admits it, and its text inherits the page's font. Each mark has one class, the name
//! of its ink and then `-fill` or `-stroke`, by which a style sheet overrides its grey:
//!
//! | Classes | Grey | Marks |
//! | --- | --- | --- |
//! | `paper-fill`, `paper-stroke` | `#fff` | The inside of quadruples and hollow lines, and the ground of X and V |
//! | `wash-fill`, `wash-stroke` | `#e4e4e4` | Windows and other shaded cells; the inside of a renban line |
//! | `pale-fill` | `#d0d0d0` | Odd circles and even squares |
//! | `shade-fill`, `shade-stroke` | `#bcbcbc` | Thermometers and other broad lines |
//! | `grey-fill`, `grey-stroke` | `#888` | Pencilmarks that fill a cell; arrows, diagonals and other thin lines |
//! | `rule-stroke`, `border-stroke` | `#000` | The lines between cells; those between regions, and the frame |
//! | `clue-fill`, `clue-stroke` | `#000` | Cages and their totals, X and V, pencilmarks, and clues outside the grid |
//! | `black-fill`, `white-fill` | `#000`, `#fff` | Dots, ringed in `clue-stroke`. The rules name their colours, so a dark theme should leave them be |

mod figure;
mod font;
mod model;
mod path;
pub(crate) mod pdf;
#[cfg(feature = "png")]
mod png;
mod svg;

pub(crate) use figure::{Figure, Key, Look, Working, centre_of};
pub(crate) use font::Font;
pub(crate) use model::{Anchor, Drawing, Ink, Pen, Type};
pub(crate) use path::{Path, Point, Rect, point};

use crate::grid::Grid;
use crate::variant::{Sudoku, Variant};

/// The side of a cell in a picture of its own.
const PICTURE_CELL_MM: f32 = 10.0;

/// A puzzle without its digits, for a page that shows those itself.
pub(crate) struct Backdrop {
    /// An `svg` element whose `viewBox` counts cells: `-margin -margin side+2*margin side+2*margin`.
    pub(crate) svg: String,
    /// In cells, on each side of the grid: 0.05 for the frame, or about 1 if there are clues outside.
    pub(crate) margin: f32,
    /// What the less usual marks mean. Each has an `svg` element of its mark, if that is a line.
    pub(crate) key: Vec<(Option<String>, String)>,
}

pub(crate) fn backdrop(puzzle: Sudoku) -> Backdrop {
    let Figure { mut drawing, key, .. } = Figure::blank(puzzle, Look::default());
    let (side, Rect { left, top, right, bottom }) = (puzzle.givens().shape().side() as f32, drawing.bounds);
    let margin =
        ([-left, -top, right - side, bottom - side].into_iter().fold(0.0, f32::max) * 100.0).round() / 100.0;
    drawing.bounds = Rect::of_size(side, side).grown(margin);
    let key = key.of_marks().map(|note| (note.sample.map(|it| it.to_svg_in_cells()), note.words));
    Backdrop { svg: drawing.to_svg_in_cells(), margin, key: key.collect() }
}

/// A puzzle with its key under it.
pub(crate) fn picture(puzzle: Sudoku) -> Drawing {
    Figure::puzzle(puzzle, Look::default()).with_key()
}

impl Grid {
    /// A drawing of the grid, as an SVG document.
    pub fn to_svg(&self) -> String {
        picture(self.into()).to_svg()
    }
}

impl Variant {
    /// A drawing of the puzzle, as an SVG document. Rules that have no mark are stated under the grid.
    pub fn to_svg(&self) -> String {
        picture(Sudoku::Variant(self)).to_svg()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backdrop_has_the_rules_and_no_givens_within_a_known_margin() {
        let of = |rules| {
            let variant: Variant = format!("1234............~1({rules})").parse().unwrap();
            backdrop(Sudoku::Variant(&variant))
        };
        let inside = of("killer.7.r2c1r2c2+renban.r3c1r3c2");
        assert!(inside.svg.contains(r#"viewBox="-0.05 -0.05 4.1 4.1""#) && inside.margin == 0.05);
        assert!(inside.svg.contains(">7</text>") && inside.svg.matches("<text").count() == 1);
        assert!(matches!(&inside.key[..], [(Some(_), words)] if words.starts_with("Renban")));
        let outside = of("sandwich.5.r2c0");
        assert!(outside.svg.contains(r#"viewBox="-0.84 -0.84 5.68 5.68""#) && outside.margin == 0.84);
    }
}
