//! The grids in an answer, which may be any text: reasoning, Markdown, LaTeX, code.
//!
//! A puzzle must be read for certain, so `text` refuses what it cannot account for. An answer has a puzzle, and so
//! a known size: whatever is not a grid of that size can be passed over.
//!
//! `markup` drops what only decorates. `scan` cuts the rest at words into a `run` of cells each, which is one of the `rows`
//! of a grid, or else `loose`.

mod loose;
mod markup;
mod rows;
mod run;
mod scan;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::text::{self, Spelled};
use super::{Answer, Fault, Options, Record, decode};
use crate::grid::{Alphabet, Grid, Shape, Unit};

/// The size of a puzzle, and how it spells its digits.
pub(crate) type Mould = (Shape, Alphabet);

struct Found {
    lines: RangeInclusive<u64>,
    reading: Result<Spelled, Fault>,
}

impl Found {
    fn grid(&self) -> Option<&Grid> {
        self.reading.as_ref().ok().map(|(grid, _)| grid)
    }
}

/// The answer that `text` gives to a puzzle of this `mould`, unless it is empty.
pub(crate) fn answer_in(text: &str, mould: Mould) -> Option<Answer> {
    let reading = final_grid(text, &[mould]).map(|(grid, _)| grid);
    Answer::to(mould.0, reading.as_ref())
}

/// The last full grid of `text`, else the last that is not, else why there is none.
pub(super) fn final_grid(text: &str, moulds: &[Mould]) -> Result<Spelled, Fault> {
    let mut found = find(&decode::plain(text.as_bytes()), moulds);
    match final_one(found.iter().map(Found::grid)).map(|at| found.swap_remove(at).reading) {
        Some(Ok(grid)) => Ok(grid),
        _ if text.trim().is_empty() => Err(Fault::Empty),
        // A value that is nothing but a grid may be in a rarer layout, or of another size.
        damaged if !text::is_prose(text) => {
            text::puzzle_in(text, &like(moulds[0])).or_else(|fault| damaged.unwrap_or(Err(fault)))
        }
        damaged => damaged.unwrap_or(Err(Fault::NoPuzzle)),
    }
}

/// Which of the grids and near misses for one puzzle is the answer: the last full grid that is more than a check of
/// the one before, else the last with blanks, else the last.
pub(crate) fn final_one<'a>(grids: impl Iterator<Item = Option<&'a Grid>>) -> Option<usize> {
    let outranks = |later: Option<&Grid>, best: Option<&Grid>| {
        later.map(Grid::is_full) >= best.map(Grid::is_full)
            && !later.zip(best).is_some_and(|(later, best)| checks(later, best))
    };
    grids
        .enumerate()
        .reduce(|best, later| if outranks(later.1, best.1) { later } else { best })
        .map(|(at, _)| at)
}

/// A record for each grid of a file of answers, and for each near miss.
pub(super) fn read(bytes: &[u8], options: &Options, emit: &mut dyn FnMut(Record)) {
    let found = find(&decode::plain(bytes), &options.answers_to);
    if !found.iter().any(|found| found.reading.is_ok()) {
        let (records, _) = text::read(bytes, &Arc::default());
        if records.iter().any(|record| record.sudoku().is_ok()) {
            return records.into_iter().for_each(emit);
        }
    }
    found.into_iter().for_each(|Found { lines, reading }| emit(text::record_of(*lines.start(), reading)));
}

/// The grids of any of `moulds`, in order. Where two sizes claim a line, a sound grid wins, and then the larger.
fn find(text: &str, moulds: &[Mould]) -> Vec<Found> {
    let mut all: Vec<Found> = moulds.iter().flat_map(|&mould| find_of(text, mould)).collect();
    if moulds.len() > 1 {
        let merit = |found: &Found| found.grid().map(|grid| grid.shape().side());
        all.sort_by_key(|found| *found.lines.start());
        all.dedup_by(|later, earlier| {
            let is_rival = later.lines.start() <= earlier.lines.end()
                && (merit(later) != merit(earlier) || merit(later).is_none());
            if is_rival && merit(later) > merit(earlier) {
                std::mem::swap(later, earlier);
            }
            is_rival
        });
    }
    all
}

fn find_of(text: &str, mould @ (shape, alphabet): Mould) -> Vec<Found> {
    let (mut all, options): (Vec<Found>, _) = (Vec::new(), like(mould));
    for (lines, cells) in scan::blocks(text, shape.side(), shape.side() > 9 || alphabet == Alphabet::Letters)
    {
        let in_any_alphabet =
            |cells: &[_]| text::grid_of(cells, &Options { shape: Some(shape), ..Options::default() });
        let reading = cells.and_then(|cells| {
            text::grid_of(&cells, &options).or_else(|fault| in_any_alphabet(&cells).or(Err(fault)))
        });
        let found = Found { lines, reading };
        // In a file of 4x4 answers, one is too often like the last by chance.
        let last = all.last().and_then(Found::grid).filter(|_| shape.side() > Shape::MIN_SIDE);
        if !found.grid().zip(last).is_some_and(|(grid, last)| checks(grid, last)) {
            all.push(found);
        }
    }
    all
}

/// A puzzle of integers with no given above 9 passes for the standard alphabet, which reads them too.
fn like((shape, alphabet): Mould) -> Options {
    Options { shape: Some(shape), alphabet: Some(alphabet), ..Options::default() }
}

/// Whether the rows of `grid` only list the columns or the boxes of the grid `before` it, give or take a slip.
fn checks(grid: &Grid, before: &Grid) -> bool {
    let (shape, cells) = (before.shape(), before.digits().len());
    let slips = |unit: fn(usize) -> Unit| {
        let listed = (0..shape.side()).flat_map(|at| shape.cells_of(unit(at)));
        listed.zip(grid.digits()).filter(|&(cell, &digit)| before.get(cell) != digit).count()
    };
    let is_listed = |unit| slips(unit) * 20 < cells && slips(unit) < slips(Unit::Row);
    grid.digits().len() == cells && grid.is_full() && (is_listed(Unit::Column) || is_listed(Unit::Box))
}
