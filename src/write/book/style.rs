//! The margins and the sizes of type, which follow from the paper and the book's thickness.

use super::{Design, MM, press};
use crate::draw::{Font, Rect};

const LARGE_PRINT: f32 = 16.0;

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) sheet: Rect,
    /// At the binding, which swallows some of it.
    inner: f32,
    outer: f32,
    /// From the head of the page to the running head, and from its foot to the page's number.
    pub(super) edge: f32,
    /// Between two grids.
    pub(super) gap: f32,
    /// The widest frame of a grid.
    pub(super) border: f32,
    pub(super) givens: Font,
    /// No type is smaller.
    pub(super) least: f32,
    /// Of running heads, keys and the captions of answers.
    pub(super) small: f32,
    /// Of prose, and the captions of puzzles.
    pub(super) text: f32,
    pub(super) heading: f32,
}

impl Style {
    /// `gutter` is what the binding takes.
    pub(super) fn new(design: &Design, gutter: f32) -> Self {
        let sheet = design.paper.sheet();
        // From 0 for a pocket book to 1 for A4.
        let roominess = (sheet.width().min(0.8 * sheet.height()) / (105.0 * MM) - 1.0).clamp(0.0, 1.0);
        let between = |small: f32, large: f32| small + roominess * (large - small);
        let (least, border, givens) = match design.is_large_print {
            true => (LARGE_PRINT, 4.0, Font::Bold),
            false => (press::SMALLEST_TYPE, 2.8, Font::Regular),
        };
        let size = |small, large| ((2.0 * between(small, large)).round() / 2.0).max(least);
        let outer = between(9.6, 16.0) * MM;
        Self {
            sheet,
            inner: gutter + 0.6 * outer,
            outer,
            edge: between(9.0, 13.0) * MM,
            gap: between(4.5, 9.0) * MM,
            border,
            givens,
            least,
            small: size(7.5, 9.0),
            text: size(9.0, 12.0),
            heading: size(18.0, 28.0).max(1.4 * least),
        }
    }

    /// What lies within the margins of page `number`. Odd pages are bound on the left.
    pub(super) fn body(&self, number: usize) -> Rect {
        let Self { sheet, inner, outer, .. } = *self;
        let (left, right) = if number.is_multiple_of(2) { (outer, inner) } else { (inner, outer) };
        let end = self.edge + 1.6 * self.small + 0.6 * self.gap;
        Rect { left, top: end + 0.6 * self.small, right: sheet.right - right, bottom: sheet.bottom - end }
    }

    /// Of the body of any page.
    pub(super) fn width(&self) -> f32 {
        self.body(1).width()
    }
}
