//! Which grid goes where.
//!
//! Grids fill a page row by row. A grid that would be illegible takes a sparser arrangement, and
//! so a taller row of its own kind. Grids of one size are thus equally large throughout a part.

use super::{MM, Paper};
use crate::grid::Shape;

/// A page's height in units that every number of rows divides.
const PAGE_HEIGHT: usize = 12;
const LARGEST_CELL: f32 = 30.0 * MM;
/// The height of a caption with the space under it, over the size of its type.
const CAPTION_LEADING: f32 = 1.4;

/// How a page is divided among grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrangement {
    columns: usize,
    rows: usize,
}

/// The place of one grid on a page.
pub(super) struct Slot {
    /// The grid's position in the book, from 0.
    pub(super) index: usize,
    arrangement: Arrangement,
    column: usize,
    /// From the top, out of [`PAGE_HEIGHT`].
    depth: usize,
}

/// The square that a grid fills. Its caption stands on top.
pub(super) struct Frame {
    pub(super) left: f32,
    pub(super) top: f32,
    pub(super) size: f32,
}

impl Arrangement {
    /// Those that leave room to write in, the sparsest first.
    pub(crate) const FOR_PUZZLES: [Self; 4] =
        [Self::new(1, 1), Self::new(1, 2), Self::new(2, 2), Self::new(2, 3)];
    pub(super) const DENSEST: Self = Self::new(3, 4);

    const fn new(columns: usize, rows: usize) -> Self {
        Self { columns, rows }
    }

    pub(crate) fn per_page(self) -> usize {
        self.columns * self.rows
    }

    /// The densest arrangement, up to this one, whose cells are no smaller than `smallest_cell`;
    /// failing that, a whole page.
    pub(super) fn legible(self, shape: Shape, paper: Paper, smallest_cell: f32) -> Self {
        let sparser = Self::FOR_PUZZLES.into_iter().rev().filter(|other| other.per_page() < self.per_page());
        let is_legible = |&arrangement: &Self| {
            let first = Slot { index: 0, arrangement, column: 0, depth: 0 };
            first.frame(shape, paper, 1).size / shape.side() as f32 >= smallest_cell
        };
        [self].into_iter().chain(sparser).find(is_legible).unwrap_or(Self::new(1, 1))
    }

    fn row_height(self) -> usize {
        PAGE_HEIGHT / self.rows
    }
}

impl Slot {
    /// Centres a grid of `shape` and its caption in this slot of page `number`.
    pub(super) fn frame(&self, shape: Shape, paper: Paper, number: usize) -> Frame {
        let (body, gap) = (paper.body(number), paper.spacing().gap);
        let across = (body.x2 - body.x1 + gap) / self.arrangement.columns as f32;
        let down = (body.y2 - body.y1 + gap) / PAGE_HEIGHT as f32;
        let (width, height) = (across - gap, down * self.arrangement.row_height() as f32 - gap);
        let caption = paper.spacing().caption * CAPTION_LEADING;
        let size = width.min(height - caption).min(shape.side() as f32 * LARGEST_CELL);
        Frame {
            left: body.x1 + across * self.column as f32 + (width - size) / 2.0,
            top: body.y2 - down * self.depth as f32 - (height - caption - size) / 2.0 - caption,
            size,
        }
    }
}

/// The slots of each page, for grids that take `arrangements` in turn.
pub(super) fn pages(arrangements: impl Iterator<Item = Arrangement>) -> Vec<Vec<Slot>> {
    let mut pages: Vec<Vec<Slot>> = Vec::new();
    for (index, arrangement) in arrangements.enumerate() {
        let (column, depth) = match pages.last().and_then(|page| page.last()) {
            Some(last) if last.arrangement == arrangement && last.column + 1 < arrangement.columns => {
                (last.column + 1, last.depth)
            }
            Some(last) => (0, last.depth + last.arrangement.row_height()),
            None => (0, 0),
        };
        let slot = Slot { index, arrangement, column, depth };
        match pages.last_mut().filter(|_| depth + arrangement.row_height() <= PAGE_HEIGHT) {
            Some(page) => page.push(slot),
            None => pages.push(vec![Slot { depth: 0, ..slot }]),
        }
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn grids_of_mixed_sizes_stay_in_the_margins_and_apart() {
        let mut shapes: Vec<Shape> = (4..=25).filter_map(|side| Shape::with_side(side).ok()).collect();
        shapes.extend([Shape::CLASSIC; 40]);
        for (seed, &paper) in Paper::ALL.iter().enumerate() {
            for densest in Arrangement::FOR_PUZZLES.into_iter().chain([Arrangement::DENSEST]) {
                Random::stream(seed as u64, densest.per_page() as u64).shuffle(&mut shapes);
                let pages = pages(shapes.iter().map(|&shape| densest.legible(shape, paper, 4.0 * MM)));
                assert!(pages.iter().flatten().map(|slot| slot.index).eq(0..shapes.len()));
                for (slots, number) in pages.iter().zip(1..) {
                    assert!(slots.len() <= densest.per_page());
                    let frames = slots.iter().map(|slot| slot.frame(shapes[slot.index], paper, number));
                    assert_apart(&frames.collect::<Vec<_>>(), paper, number);
                }
            }
        }
    }

    fn assert_apart(frames: &[Frame], paper: Paper, number: usize) {
        let body = paper.body(number);
        for (at, frame) in frames.iter().enumerate() {
            let head = frame.top + paper.spacing().caption * CAPTION_LEADING;
            let margins = [
                frame.left - body.x1,
                body.x2 - frame.left - frame.size,
                body.y2 - head,
                frame.top - frame.size - body.y1,
            ];
            assert!(margins.iter().all(|&margin| margin > -0.01), "{margins:?}");
            let is_clear = |earlier: &Frame| {
                earlier.left + earlier.size < frame.left || earlier.top - earlier.size > head
            };
            assert!(frames[..at].iter().all(is_clear));
        }
    }
}
