//! Which grid goes where.
//!
//! Grids fill a page row by row. A grid that would be illegible takes a sparser arrangement, and
//! so a taller row of its own kind. Like grids are thus equally large throughout a part.

use super::{Entry, MM, Style};
use crate::draw::{Figure, Key, Look, Rect, point};

/// A page's height in units that every number of rows divides.
const PAGE_HEIGHT: usize = 12;
const LARGEST_CELL: f32 = 30.0 * MM;
/// The smallest cell that a person can write in.
const PUZZLE_CELL: f32 = 5.0 * MM;
/// The smallest cell that a person can read.
const ANSWER_CELL: f32 = 3.5 * MM;
/// Type that would be too small is enlarged within its cell. A grid gets more room if that takes more than this,
pub(super) const COMFORTABLE_GROWTH: f32 = 1.12;
/// and is crowded if, alone on a page, it takes more than this.
const MOST_GROWTH: f32 = 1.3;
/// The height of a caption with the space under it, over the size of its type.
const CAPTION_LEADING: f32 = 1.4;
/// Its width, likewise: enough for `Puzzle 100` and `p. 100`.
const CAPTION_WIDTH: f32 = 9.0;

/// How an upright page is divided among grids. On a wide one, columns and rows change places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrangement {
    columns: usize,
    rows: usize,
}

/// The room that a grid needs.
pub(super) struct Footprint {
    side: usize,
    /// The grid and the clues around it, in cells from its top left corner.
    cells: Rect,
    pub(super) key: Key,
    /// The size of the type over it.
    pub(super) caption: f32,
    /// The cell in which its smallest type is large enough as it is.
    natural_cell: f32,
    smallest_cell: f32,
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
    pub(super) fn of_puzzle(entry: &Entry, style: &Style) -> Self {
        let figure =
            Figure::blank(entry.puzzle.as_ref(), Look { alphabet: entry.alphabet, ..Look::default() });
        // Who needs large print also writes large.
        Self::of(figure, entry.side(), style, style.text, PUZZLE_CELL.max(1.75 * style.least))
    }

    pub(super) fn of_answer(entry: &Entry, style: &Style) -> Self {
        let figure =
            Figure::blank((&entry.solution).into(), Look { alphabet: entry.alphabet, ..Look::default() });
        Self::of(figure, entry.side(), style, style.small, ANSWER_CELL)
    }

    fn of(figure: Figure, side: usize, style: &Style, caption: f32, smallest_cell: f32) -> Self {
        let natural_cell = style.least / figure.smallest_type();
        let smallest_cell =
            smallest_cell.max(natural_cell / COMFORTABLE_GROWTH).max(CAPTION_WIDTH * caption / side as f32);
        Self { side, cells: figure.reach(), key: figure.key, caption, natural_cell, smallest_cell }
    }

    /// The largest cell with which it fits in `room`, and its height then.
    fn fit(&self, room: Rect, style: &Style) -> (f32, f32) {
        let key_height = |cell| self.key.draw(self.side as f32 * cell, style.small).bounds.height();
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
    fn legible(self, footprint: &Footprint, style: &Style) -> Self {
        let sparser = Self::FOR_PUZZLES.into_iter().rev().filter(|other| other.per_page() < self.per_page());
        let is_legible = |&arrangement: &Self| {
            let first = Slot { index: 0, footprint, arrangement, column: 0, depth: 0 };
            footprint.fit(first.room(style, 1), style).0 >= footprint.smallest_cell
        };
        [self].into_iter().chain(sparser).find(is_legible).unwrap_or(Self::new(1, 1))
    }

    /// The number of grids in a row, and the row's height.
    fn row(self, style: &Style) -> (usize, usize) {
        let is_wide = style.width() > style.body(1).height();
        let (columns, rows) = if is_wide { (self.rows, self.columns) } else { (self.columns, self.rows) };
        (columns, PAGE_HEIGHT / rows)
    }
}

impl Slot<'_> {
    pub(super) fn is_crowded(&self, style: &Style) -> bool {
        self.footprint.fit(self.room(style, 1), style).0 * MOST_GROWTH < self.footprint.natural_cell
    }

    /// What is left of this slot of page `number`, under a caption.
    fn room(&self, style: &Style, number: usize) -> Rect {
        let (body, gap) = (style.body(number), style.gap);
        let (columns, height) = self.arrangement.row(style);
        let across = (body.width() + gap) / columns as f32;
        let down = (body.height() + gap) / PAGE_HEIGHT as f32;
        let (left, top) = (body.left + across * self.column as f32, body.top + down * self.depth as f32);
        Rect {
            left,
            top: top + self.footprint.caption * CAPTION_LEADING,
            right: left + across - gap,
            bottom: top + down * height as f32 - gap,
        }
    }
}

/// Centres each grid in its slot of page `number`, but keeps the captions of a row level.
pub(super) fn frames(slots: &[Slot], style: &Style, number: usize) -> Vec<Frame> {
    let mut frames = Vec::new();
    for row in slots.chunk_by(|one, other| one.depth == other.depth) {
        let fit = |slot: &Slot| slot.footprint.fit(slot.room(style, number), style);
        let tallest = row.iter().map(|slot| fit(slot).1).fold(0.0, f32::max);
        frames.extend(row.iter().map(|slot| {
            let (room, cells, (cell, _)) = (slot.room(style, number), slot.footprint.cells, fit(slot));
            let left = room.left + (room.width() - cells.width() * cell) / 2.0;
            let top = room.top + (room.height() - tallest) / 2.0;
            let origin = point(left - cells.left * cell, top - cells.top * cell);
            let side = slot.footprint.side as f32;
            Frame { grid: Rect::of_size(side, side).placed(origin, cell), figure: cells.placed(origin, cell) }
        }));
    }
    frames
}

/// The slots of each page, from the grid of index `first`. Each takes the `densest` arrangement if it is legible in that.
pub(super) fn pages<'a>(
    footprints: &'a [Footprint],
    first: usize,
    densest: Arrangement,
    style: &Style,
) -> Vec<Vec<Slot<'a>>> {
    let mut pages: Vec<Vec<Slot>> = Vec::new();
    for (index, footprint) in (first..).zip(footprints) {
        let arrangement = densest.legible(footprint, style);
        let (columns, height) = arrangement.row(style);
        let (column, depth) = match pages.last().and_then(|page| page.last()) {
            Some(last) if last.arrangement == arrangement && last.column + 1 < columns => {
                (last.column + 1, last.depth)
            }
            Some(last) => (0, last.depth + last.arrangement.row(style).1),
            None => (0, 0),
        };
        let slot = Slot { index, footprint, arrangement, column, depth };
        match pages.last_mut().filter(|_| depth + height <= PAGE_HEIGHT) {
            Some(page) => page.push(slot),
            None => pages.push(vec![Slot { depth: 0, ..slot }]),
        }
    }
    pages
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Shape};
    use crate::random::Random;
    use crate::variant::{Sudoku, Variant};
    use crate::write::book::Design;

    fn footprints(style: &Style) -> Vec<Footprint> {
        let of = |puzzle: Sudoku| {
            let side = puzzle.givens().shape().side();
            Footprint::of(Figure::blank(puzzle, Look::default()), side, style, style.text, 4.0 * MM)
        };
        let shapes = (4..=25).chain([9; 40]).filter_map(|side| Shape::with_side(side).ok());
        let rules = [
            "anti-king",
            "sandwich.5.r0c3+x-sum.9.r4c10",
            "anti-knight+disjoint+negative-xv+zipper.r1c1r1c2",
        ];
        let variants =
            rules.map(|rules| format!("{}~1({rules})", ".".repeat(81)).parse::<Variant>().unwrap());
        let variants = variants.iter().cycle().take(15).map(|variant| of(Sudoku::Variant(variant)));
        shapes.map(|shape| of((&Grid::empty(shape)).into())).chain(variants).collect()
    }

    #[test]
    fn grids_of_mixed_sizes_stay_in_the_margins_and_apart_with_their_clues_and_keys() {
        for (paper, seed) in ["a4", "a5", "letter", "6x9", "4x6in", "8.25x6in"].into_iter().zip(0..) {
            let design = Design { paper: paper.parse().unwrap(), is_large_print: paper == "letter" };
            let style = Style::new(&design, 12.0 * MM);
            let mut footprints = footprints(&style);
            for densest in Arrangement::FOR_PUZZLES.into_iter().chain([Arrangement::DENSEST]) {
                Random::stream(seed, densest.per_page() as u64).shuffle(&mut footprints);
                let pages = pages(&footprints, 0, densest, &style);
                assert!(pages.iter().flatten().map(|slot| slot.index).eq(0..footprints.len()));
                for (slots, number) in pages.iter().zip(1..) {
                    assert!(slots.len() <= densest.per_page());
                    assert_apart(slots, &style, number);
                }
            }
        }
    }

    fn assert_apart(slots: &[Slot], style: &Style, number: usize) {
        let body = style.body(number);
        let taken = |(slot, Frame { grid, figure }): (&Slot, Frame)| Rect {
            top: figure.top - style.text * CAPTION_LEADING,
            bottom: figure.bottom + slot.footprint.key.draw(grid.width(), style.small).bounds.height(),
            ..figure
        };
        let all: Vec<Rect> = slots.iter().zip(frames(slots, style, number)).map(taken).collect();
        for (at, one) in all.iter().enumerate() {
            let margins =
                [one.left - body.left, body.right - one.right, one.top - body.top, body.bottom - one.bottom];
            assert!(margins.iter().all(|&margin| margin > -0.01), "{margins:?}");
            assert!(all[..at].iter().all(|earlier| earlier.right < one.left || earlier.bottom < one.top));
        }
    }
}
