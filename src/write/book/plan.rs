//! Which grid goes where.
//!
//! Grids fill a page row by row. A grid that would be illegible takes a sparser arrangement, and
//! so a taller row of its own kind. Like grids are thus equally large throughout a part.

use super::{MM, Paper};
use crate::draw::{Key, Rect, point};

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

/// The room that a grid needs.
pub(super) struct Footprint {
    pub(super) side: usize,
    /// The grid and the clues around it, in cells from its top left corner.
    pub(super) cells: Rect,
    pub(super) key: Key,
    pub(super) smallest_cell: f32,
}

/// The place of one grid on a page.
#[derive(Clone, Copy)]
pub(super) struct Slot<'a> {
    /// The grid's position in the book, from 0.
    pub(super) index: usize,
    pub(super) footprint: &'a Footprint,
    pub(super) arrangement: Arrangement,
    column: usize,
    /// From the top, out of [`PAGE_HEIGHT`].
    depth: usize,
}

/// Where a grid is printed.
pub(super) struct Frame {
    pub(super) grid: Rect,
    /// The grid and the clues around it. The caption stands on top, and the key hangs under it.
    pub(super) figure: Rect,
}

impl Footprint {
    /// A grid with nothing around it.
    pub(super) fn bare(side: usize, smallest_cell: f32) -> Self {
        Self { side, cells: Rect::of_size(side as f32, side as f32), key: Key::default(), smallest_cell }
    }

    /// The largest cell with which it fits in `room`, and its height then.
    fn fit(&self, room: Rect, paper: Paper) -> (f32, f32) {
        let key_height = |cell| self.key.draw(self.side as f32 * cell, paper.spacing().key).bounds.height();
        let within = |height: f32| {
            (room.width() / self.cells.width()).min(height / self.cells.height()).min(LARGEST_CELL)
        };
        // A narrower key takes more lines, which leave a smaller grid. One that crowds its grid out
        // is given more room by `legible`.
        let (mut cell, least) = (within(room.height()), within(room.height() / 8.0));
        loop {
            let key = key_height(cell);
            let fitting = within(room.height() - key).max(least);
            if fitting >= cell {
                return (cell, self.cells.height() * cell + key);
            }
            cell = fitting;
        }
    }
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

    /// The densest arrangement, up to this one, whose cells are large enough; failing that, a whole page.
    fn legible(self, footprint: &Footprint, paper: Paper) -> Self {
        let sparser = Self::FOR_PUZZLES.into_iter().rev().filter(|other| other.per_page() < self.per_page());
        let is_legible = |&arrangement: &Self| {
            let first = Slot { index: 0, footprint, arrangement, column: 0, depth: 0 };
            footprint.fit(first.room(paper, 1), paper).0 >= footprint.smallest_cell
        };
        [self].into_iter().chain(sparser).find(is_legible).unwrap_or(Self::new(1, 1))
    }

    fn row_height(self) -> usize {
        PAGE_HEIGHT / self.rows
    }
}

impl Slot<'_> {
    /// What is left of this slot of page `number`, under a caption.
    fn room(&self, paper: Paper, number: usize) -> Rect {
        let (body, gap) = (paper.body(number), paper.spacing().gap);
        let across = (body.width() + gap) / self.arrangement.columns as f32;
        let down = (body.height() + gap) / PAGE_HEIGHT as f32;
        let (left, top) = (body.left + across * self.column as f32, body.top + down * self.depth as f32);
        Rect {
            left,
            top: top + paper.spacing().caption * CAPTION_LEADING,
            right: left + across - gap,
            bottom: top + down * self.arrangement.row_height() as f32 - gap,
        }
    }
}

/// Centres each grid in its slot of page `number`, but keeps the captions of a row level.
pub(super) fn frames(slots: &[Slot], paper: Paper, number: usize) -> Vec<Frame> {
    let mut frames = Vec::new();
    for row in slots.chunk_by(|one, other| one.depth == other.depth) {
        let fit = |slot: &Slot| slot.footprint.fit(slot.room(paper, number), paper);
        let tallest = row.iter().map(|slot| fit(slot).1).fold(0.0, f32::max);
        frames.extend(row.iter().map(|slot| {
            let (room, cells, (cell, _)) = (slot.room(paper, number), slot.footprint.cells, fit(slot));
            let left = room.left + (room.width() - cells.width() * cell) / 2.0;
            let top = room.top + (room.height() - tallest) / 2.0;
            let origin = point(left - cells.left * cell, top - cells.top * cell);
            let side = slot.footprint.side as f32;
            Frame { grid: Rect::of_size(side, side).placed(origin, cell), figure: cells.placed(origin, cell) }
        }));
    }
    frames
}

/// The slots of each page. Each grid takes the `densest` arrangement if it is legible in that.
pub(super) fn pages(footprints: &[Footprint], densest: Arrangement, paper: Paper) -> Vec<Vec<Slot<'_>>> {
    let mut pages: Vec<Vec<Slot>> = Vec::new();
    for (index, footprint) in footprints.iter().enumerate() {
        let arrangement = densest.legible(footprint, paper);
        let (column, depth) = match pages.last().and_then(|page| page.last()) {
            Some(last) if last.arrangement == arrangement && last.column + 1 < arrangement.columns => {
                (last.column + 1, last.depth)
            }
            Some(last) => (0, last.depth + last.arrangement.row_height()),
            None => (0, 0),
        };
        let slot = Slot { index, footprint, arrangement, column, depth };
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
    use crate::draw::{Figure, Look};
    use crate::random::Random;
    use crate::variant::{Sudoku, Variant};

    fn of_variant(rules: &str) -> Footprint {
        let variant: Variant = format!("{}~1({rules})", ".".repeat(81)).parse().unwrap();
        let figure = Figure::blank(Sudoku::Variant(&variant), Look::default());
        Footprint { side: 9, cells: figure.reach(), key: figure.key, smallest_cell: 4.0 * MM }
    }

    #[test]
    fn grids_of_mixed_sizes_stay_in_the_margins_and_apart_with_their_clues_and_keys() {
        let mut footprints =
            Vec::from_iter((4..=25).chain([9; 40]).map(|side| Footprint::bare(side, 4.0 * MM)));
        let rules = [
            "anti-king",
            "sandwich.5.r0c3+x-sum.9.r4c10",
            "anti-knight+disjoint+negative-xv+zipper.r1c1r1c2",
        ];
        footprints.extend(rules.repeat(5).into_iter().map(of_variant));
        for (seed, &paper) in Paper::ALL.iter().enumerate() {
            for densest in Arrangement::FOR_PUZZLES.into_iter().chain([Arrangement::DENSEST]) {
                Random::stream(seed as u64, densest.per_page() as u64).shuffle(&mut footprints);
                let pages = pages(&footprints, densest, paper);
                assert!(pages.iter().flatten().map(|slot| slot.index).eq(0..footprints.len()));
                for (slots, number) in pages.iter().zip(1..) {
                    assert!(slots.len() <= densest.per_page());
                    assert_apart(slots, paper, number);
                }
            }
        }
    }

    fn assert_apart(slots: &[Slot], paper: Paper, number: usize) {
        let (body, spacing) = (paper.body(number), paper.spacing());
        let taken = |(slot, Frame { grid, figure }): (&Slot, Frame)| Rect {
            top: figure.top - spacing.caption * CAPTION_LEADING,
            bottom: figure.bottom + slot.footprint.key.draw(grid.width(), spacing.key).bounds.height(),
            ..figure
        };
        let all: Vec<Rect> = slots.iter().zip(frames(slots, paper, number)).map(taken).collect();
        for (at, one) in all.iter().enumerate() {
            let margins =
                [one.left - body.left, body.right - one.right, one.top - body.top, body.bottom - one.bottom];
            assert!(margins.iter().all(|&margin| margin > -0.01), "{margins:?}");
            assert!(all[..at].iter().all(|earlier| earlier.right < one.left || earlier.bottom < one.top));
        }
    }
}
