//! The search for the minlex form.
//!
//! ```text
//! candidates = every orientation and order of columns
//! for each row of the form:
//!     extend every candidate by every row that may come next, labelling digits as they appear
//!     keep those in which that row reads smallest
//! ```
//!
//! Three departures make it quick:
//!
//! - Columns that are blank in every row so far are *loose*: their order is not yet chosen. They
//!   come first in their stack, and wholly loose stacks come first in the grid. A new row sorts
//!   them, and a candidate splits only where the sort ties on givens.
//! - Rows are first compared with every new digit read as 15. That needs no splitting, and most
//!   rows lose there.
//! - A solved 9x9 would tie in every way on its first row, so it starts from [`solved::openings`].

use std::{array, mem};

use super::nibbles::Nibbles;
use super::{MAX_MINLEX_SIDE, Transform, solved};
use crate::grid::Grid;

/// The label of a digit that has not appeared yet. It is above every real label, as its own will be.
const NEW: usize = 15;

/// The rows of a grid, then its columns, which are the rows of its transpose.
pub(super) type Lines = [[Nibbles; MAX_MINLEX_SIDE]; 2];

/// The minlex form of `grid`, and a transform that takes `grid` to it.
///
/// # Panics
///
/// If `grid` is larger than 9x9.
pub(crate) fn minlex(grid: &Grid) -> (Grid, Transform) {
    let (form, winners) = search(grid);
    let winner = winners[0];
    let side = grid.shape().side();
    // Digits that the grid lacks take the labels that are left over.
    let mut spare = usize::from(winner.last_label) + 1..;
    let digits = (1..=side).filter_map(|digit| match winner.labels.get(digit) {
        NEW => spare.next(),
        label => Some(label),
    });
    let [rows, columns] = [winner.rows, winner.columns].map(|order| (0..side).map(move |at| order.get(at)));
    (form, Transform::from_orders(grid.shape(), winner.transposed, rows, columns, digits))
}

/// The form alone; see [`minlex`].
pub(super) fn form(grid: &Grid) -> Grid {
    search(grid).0
}

/// The ways to arrange `grid` that give its form: whether it is transposed, and then the orders of its rows and
/// columns. Of those that differ only by an exchange of equal lines, some may be left out.
pub(super) fn arrangements(grid: &Grid) -> impl Iterator<Item = (bool, [Nibbles; 2])> {
    search(grid).1.into_iter().map(|winner| (winner.transposed, [winner.rows, winner.columns]))
}

fn search(grid: &Grid) -> (Grid, Vec<Candidate>) {
    match (grid.shape().box_rows(), grid.shape().box_columns()) {
        (3, 3) => Search::<3, 3>::run(grid),
        (2, 2) => Search::<2, 2>::run(grid),
        (2, 3) => Search::<2, 3>::run(grid),
        (3, 2) => Search::<3, 2>::run(grid),
        (2, 4) => Search::<2, 4>::run(grid),
        (4, 2) => Search::<4, 2>::run(grid),
        _ => panic!("there is no minlex form for boxes of {}", grid.shape()),
    }
}

/// A way to arrange the grid that gives the rows of the form found so far.
#[derive(Clone, Copy)]
struct Candidate {
    /// The grid's rows, in the order in which they were taken.
    rows: Nibbles,
    /// The grid's columns, in the form's order.
    columns: Nibbles,
    /// What each digit reads as.
    labels: Nibbles,
    /// A bit for each row that is not yet taken.
    rows_left: u16,
    last_label: u8,
    transposed: bool,
}

/// The smallest key offered so far, and everything that was offered with it.
pub(super) struct Smallest<T> {
    key: Nibbles,
    pub(super) items: Vec<T>,
}

impl<T> Smallest<T> {
    pub(super) fn new() -> Self {
        Self { key: Nibbles::MAX, items: Vec::with_capacity(16) }
    }

    #[inline]
    pub(super) fn offer(&mut self, key: Nibbles, item: T) {
        if key <= self.key {
            self.items.truncate(if key < self.key { 0 } else { usize::MAX });
            self.key = key;
            self.items.push(item);
        }
    }

    fn clear(&mut self) {
        self.key = Nibbles::MAX;
        self.items.clear();
    }
}

/// A row that a candidate may take next, with the loose columns sorted by it.
#[derive(Clone, Copy)]
struct Step {
    candidate: usize,
    row: usize,
    columns: Nibbles,
    /// The row in that order, with [`NEW`] for each new digit.
    reading: Nibbles,
}

/// The search in a grid whose boxes are `HIGH` by `WIDE`, so that it has `HIGH` stacks.
struct Search<const HIGH: usize, const WIDE: usize> {
    lines: Lines,
    /// Whether a row may hold the same new digit twice.
    clashing: bool,
    /// How many rows of the form are known.
    depth: usize,
    /// Those rows ORed together, which leaves 0 at the loose columns.
    filled: Nibbles,
}

impl<const HIGH: usize, const WIDE: usize> Search<HIGH, WIDE> {
    const SIDE: usize = HIGH * WIDE;

    fn run(grid: &Grid) -> (Grid, Vec<Candidate>) {
        let clashing = grid.clash().is_some();
        let mut this = Self { lines: Self::lines_of(grid), clashing, depth: 0, filled: Nibbles::default() };
        let mut form = Grid::empty(grid.shape());
        let (mut steps, mut extended) = (Smallest::new(), Smallest::new());
        let (mut candidates, mut orders) = (Vec::with_capacity(16), Vec::with_capacity(16));
        candidates.push(Self::start(false));
        candidates.extend((HIGH == WIDE).then(|| Self::start(true)));

        for form_row in form.digits_mut().chunks_exact_mut(Self::SIDE) {
            if this.depth == 0 && Self::SIDE == 9 && !clashing && grid.is_full() {
                for solved::Opening { transposed, row, columns } in solved::openings(&this.lines) {
                    let step = Step { candidate: 0, row, columns, reading: [NEW; 9].into_iter().collect() };
                    this.extend(Self::start(transposed), step, &mut extended);
                }
            } else {
                this.find_steps(&candidates, &mut steps);
                for step in &steps.items {
                    this.take(candidates[step.candidate], step, &mut orders, &mut extended);
                }
            }
            form_row.iter_mut().enumerate().for_each(|(at, digit)| *digit = extended.key.get(at) as u8);
            this.filled.0 |= extended.key.0;
            this.depth += 1;
            mem::swap(&mut candidates, &mut extended.items);
            extended.clear();
        }
        (form, candidates)
    }

    fn lines_of(grid: &Grid) -> Lines {
        let digits = &grid.digits()[..Self::SIDE * Self::SIDE];
        let [mut rows, mut columns] = Lines::default();
        for row in 0..Self::SIDE {
            for column in 0..Self::SIDE {
                let digit = usize::from(digits[row * Self::SIDE + column]);
                rows[row].put(column, digit);
                columns[column].put(row, digit);
            }
        }
        [rows, columns]
    }

    fn start(transposed: bool) -> Candidate {
        Candidate {
            rows: Nibbles::default(),
            columns: Nibbles::COUNTING,
            // A blank reads as 0 from the start.
            labels: Nibbles(Nibbles::MAX.0 >> 4),
            rows_left: (1 << Self::SIDE) - 1,
            last_label: 0,
            transposed,
        }
    }

    /// Leaves in `steps` those that may give the smallest next row.
    #[inline]
    fn find_steps(&self, candidates: &[Candidate], steps: &mut Smallest<Step>) {
        steps.clear();
        for (number, candidate) in candidates.iter().enumerate() {
            let mut rows = self.rows_open_to(candidate);
            while rows != 0 {
                let row = rows.trailing_zeros() as usize;
                rows &= rows - 1;
                let (columns, reading) = self.sort_loose_columns(candidate, row);
                // A new digit that comes again reads lower than one that does not.
                let certain = if self.clashing { reading.through_first_max() } else { reading };
                steps.offer(certain, Step { candidate: number, row, columns, reading });
            }
        }
    }

    /// The rest of the band that is under way, or else every row that is left.
    #[inline]
    fn rows_open_to(&self, candidate: &Candidate) -> u16 {
        if self.depth.is_multiple_of(HIGH) {
            return candidate.rows_left;
        }
        let band = candidate.rows.get(self.depth - 1) / HIGH;
        candidate.rows_left & ((1 << HIGH) - 1) << (band * HIGH)
    }

    /// The order of columns in which `row` reads smallest, and that reading.
    #[inline]
    fn sort_loose_columns(&self, candidate: &Candidate, row: usize) -> (Nibbles, Nibbles) {
        let line = self.lines[usize::from(candidate.transposed)][row];
        if self.is_settled() {
            let labels = (0..Self::SIDE).map(|at| candidate.labels.get(line.get(candidate.columns.get(at))));
            return (candidate.columns, labels.collect());
        }
        // Labels are the upper half of a sort key, and their columns ride along in the lower.
        let mut stacks = [0; HIGH];
        for (number, stack) in stacks.iter_mut().enumerate() {
            let mut cells: [u32; WIDE] = array::from_fn(|at| {
                let column = candidate.columns.get(number * WIDE + at);
                (candidate.labels.get(line.get(column)) << 16 | column) as u32
            });
            sort_front(&mut cells, |at| self.is_loose(number * WIDE + at, 1));
            *stack = cells.iter().fold(0, |stack, cell| stack << 4 | cell);
        }
        sort_front(&mut stacks, |number| self.is_loose(number * WIDE, WIDE));
        let (mut columns, mut reading) = <(Nibbles, Nibbles)>::default();
        for (number, stack) in stacks.into_iter().enumerate() {
            columns.toggle(number * WIDE, WIDE, u64::from(stack & 0xFFFF));
            reading.toggle(number * WIDE, WIDE, u64::from(stack >> 16));
        }
        (columns, reading)
    }

    /// Whether the order of columns is final: no stack has a second loose column.
    #[inline]
    fn is_settled(&self) -> bool {
        (0..HIGH).all(|stack| !self.is_loose(stack * WIDE + 1, 1))
    }

    #[inline]
    fn is_loose(&self, at: usize, width: usize) -> bool {
        self.filled.run(at, width) == 0
    }

    /// Extends `candidate` by `step` in each order of columns that the step leaves open.
    #[inline]
    fn take(
        &self,
        candidate: Candidate,
        step: &Step,
        orders: &mut Vec<Nibbles>,
        out: &mut Smallest<Candidate>,
    ) {
        let rows = &self.lines[usize::from(candidate.transposed)];
        let has_twin = |row| rows[row] == rows[step.row] && candidate.rows_left >> row & 1 != 0;
        if (step.row / HIGH * HIGH..step.row).any(has_twin) {
            return;
        }
        if self.is_settled() {
            return self.extend(candidate, *step, out);
        }
        orders.clear();
        orders.push(step.columns);
        let columns = &self.lines[usize::from(!candidate.transposed)];
        for stack in 0..HIGH {
            self.permute_ties::<1, WIDE>(stack * WIDE, step.reading, columns, orders);
        }
        self.permute_ties::<WIDE, HIGH>(0, step.reading, columns, orders);
        for &order in orders.iter() {
            self.extend(candidate, Step { columns: order, ..*step }, out);
        }
    }

    /// Of `COUNT` blocks of `WIDTH` columns from `start` on, finds the loose ones that tie on givens
    /// in `reading`, and multiplies `orders` by their permutations. Twins are never exchanged.
    #[inline]
    fn permute_ties<const WIDTH: usize, const COUNT: usize>(
        &self,
        start: usize,
        reading: Nibbles,
        columns: &[Nibbles],
        orders: &mut Vec<Nibbles>,
    ) {
        let block = |number| start + number * WIDTH;
        let ties = |earlier, later| {
            let givens = reading.run(later, WIDTH);
            self.is_loose(later, WIDTH) & (givens != 0) & (givens == reading.run(earlier, WIDTH))
        };
        for number in 1..COUNT {
            let (later, known) = (block(number), orders.len());
            for earlier in (0..number).rev().map(block).take_while(|&earlier| ties(earlier, later)) {
                for at in 0..known {
                    let order = orders[at];
                    if (0..WIDTH).any(|n| columns[order.get(earlier + n)] != columns[order.get(later + n)]) {
                        orders.push(order.swapped(earlier, later, WIDTH));
                    }
                }
            }
        }
    }

    /// Offers `candidate` with one more row, whose new digits get their labels from left to right.
    #[inline]
    fn extend(&self, mut candidate: Candidate, step: Step, out: &mut Smallest<Candidate>) {
        let Step { row, columns, mut reading, .. } = step;
        let line = self.lines[usize::from(candidate.transposed)][row];
        for at in reading.places_of_max() {
            let digit = line.get(columns.get(at));
            if !self.clashing || candidate.labels.get(digit) == NEW {
                candidate.last_label += 1;
                candidate.labels.toggle(digit, 1, NEW as u64 ^ u64::from(candidate.last_label));
            }
            reading.toggle(at, 1, (NEW ^ candidate.labels.get(digit)) as u64);
        }
        candidate.columns = columns;
        candidate.rows.put(self.depth, row);
        candidate.rows_left ^= 1 << row;
        out.offer(reading, candidate);
    }
}

/// Sorts the items for whose positions `is_loose` holds, which come first. It does not branch.
#[inline]
fn sort_front<const N: usize>(items: &mut [u32; N], is_loose: impl Fn(usize) -> bool) {
    for end in (1..N).rev() {
        for at in 1..=end {
            let (left, right) = (items[at - 1], items[at]);
            let smaller = left.min(right | if is_loose(at) { 0 } else { u32::MAX });
            (items[at - 1], items[at]) = (smaller, left ^ right ^ smaller);
        }
    }
}
