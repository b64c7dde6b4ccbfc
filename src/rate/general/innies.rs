//! The rule of 45: some houses have a known total, and so have the cages in them.
//!
//! The blanks of the area that no cage inside it covers are its *innies*. Those that the cages on its border
//! have outside it are its *outies*. Each lot has a total.

use std::ops::Range;

use super::board::{Board, Flow, GO_ON};
use super::geometry::{Geometry, House};
use super::set::{self, Set};
use super::sum::{self, Term};
use crate::words::list;

/// A set of houses that share no cell, by their numbers.
type Houses = u64;

#[derive(Clone, Debug)]
pub(super) struct Areas {
    /// Each house, two regions that touch, and runs of rows or columns up to half the grid. The smallest first.
    all: Vec<Houses>,
    /// The row, column and region of each cell.
    of_cell: Vec<Houses>,
}

pub(super) fn areas(geometry: &Geometry) -> Areas {
    let (side, regions) = (geometry.side(), geometry.regions().len());
    let mut of_cell = vec![0; side * side];
    for (number, house) in geometry.houses[..2 * side + regions].iter().enumerate() {
        house.cells.iter().for_each(|&cell| of_cell[cell] |= 1 << number);
    }
    let runs = (1..=side / 2)
        .flat_map(|len| (0..=side - len).map(move |from| Houses::from(set::first(len)) << from));
    let mut all: Vec<Houses> = runs.flat_map(|rows| [rows, rows << side]).collect();
    for (cell, houses) in of_cell.iter().enumerate() {
        let neighbours = [Some(cell + side), Some(cell + 1).filter(|next| next % side != 0)];
        let neighbours = neighbours.into_iter().flatten().filter_map(|other| of_cell.get(other));
        all.extend(
            neighbours.map(|others| (houses | others) >> (2 * side) << (2 * side)).filter(|&area| area != 0),
        );
    }
    all.sort_unstable_by_key(|&area| (area.count_ones(), area));
    all.dedup();
    Areas { all, of_cell }
}

/// What is still open of a cage. A blank in no cage has one to itself, with no total.
struct Group {
    /// Its place in the list of blanks.
    blanks: Range<usize>,
    rest: Option<i64>,
    /// The houses that have any of its blanks.
    touched: Houses,
}

/// The blanks, by cage. Of cages that overlap, the first counts.
fn groups(board: &Board, areas: &Areas) -> (Vec<usize>, Vec<Group>) {
    let (mut blanks, mut groups) =
        (Vec::with_capacity(board.open.len()), Vec::with_capacity(board.clues.len()));
    let mut is_caged = vec![false; board.open.len()];
    let mut add = |cells: &[usize], total: Option<usize>| {
        if cells.iter().any(|&cell| is_caged[cell]) {
            return;
        }
        let (from, mut filled, mut touched) = (blanks.len(), 0, 0);
        for &cell in cells {
            is_caged[cell] = true;
            filled += i64::from(board.digits[cell]);
            if board.digits[cell] == 0 {
                blanks.push(cell);
                touched |= areas.of_cell[cell];
            }
        }
        if touched != 0 {
            groups.push(Group {
                blanks: from..blanks.len(),
                rest: total.map(|total| total as i64 - filled),
                touched,
            });
        }
    };
    let cages = board.clues.iter().map(|watched| watched.clue).filter(|clue| clue.total().is_some());
    cages.for_each(|cage| add(&cage.cells, cage.total()));
    (0..board.open.len()).for_each(|cell| add(&[cell], None));
    (blanks, groups)
}

/// Uses each lot of innies or of outies that has `most` blanks or fewer.
pub(super) fn sweep(board: &mut Board, most: usize) -> Flow {
    if board.clues.iter().all(|watched| watched.clue.total().is_none()) {
        return GO_ON;
    }
    let (geometry, areas) = (board.geometry, board.geometry.areas());
    // The steps of this sweep leave the totals true, so they all rest on the board as it is now.
    let ((blanks, groups), digits) = (groups(board, areas), board.digits.clone());
    let mut lots = [Vec::new(), Vec::new()];
    'areas: for &area in &areas.all {
        let is_inside = |cell: usize| areas.of_cell[cell] & area != 0;
        let (mut inner_total, mut border_total) = (0, Some(0));
        lots.iter_mut().for_each(Vec::clear);
        for group in groups.iter().filter(|group| group.touched & area != 0) {
            let cells = &blanks[group.blanks.clone()];
            if let Some(rest) = group.rest.filter(|_| cells.iter().all(|&cell| is_inside(cell))) {
                inner_total += rest;
                continue;
            }
            cells.iter().for_each(|&cell| lots[usize::from(!is_inside(cell))].push(cell));
            border_total = border_total.zip(group.rest).map(|(total, rest)| total + rest);
            if lots[0].len() > most && (lots[1].len() > most || border_total.is_none()) {
                continue 'areas;
            }
        }
        let houses =
            || (0..3 * geometry.side()).filter(|at| area >> at & 1 != 0).map(|at| &geometry.houses[at]);
        let lacking = |house: &House| {
            (1..).zip(&house.cells).map(|(digit, &cell)| digit - i64::from(digits[cell])).sum::<i64>()
        };
        let innies_total = houses().map(lacking).sum::<i64>() - inner_total;
        let totals = [Some(innies_total), border_total.map(|total| total - innies_total)];
        for (are_outies, (cells, total)) in [false, true].into_iter().zip(lots.iter().zip(totals)) {
            if let Some(total) = total.filter(|&total| cells.len() <= most && apply(board, cells, total)) {
                board.because(|say| {
                    let words = in_words(houses(), are_outies, &say.cells(cells.iter().copied()), total);
                    let seen = if cells.len() == 1 { 0 } else { Set::MAX };
                    say.reason(words, cells.iter().copied(), 0).within(houses()).reading(cells.clone(), seen)
                })?;
            }
        }
    }
    GO_ON
}

/// Returns whether the total of `cells` told anything.
fn apply(board: &mut Board, cells: &[usize], total: i64) -> bool {
    match *cells {
        [] => false,
        [cell] => {
            let was_blank = board.digits[cell] == 0;
            board.give(cell, total as u8);
            was_blank
        }
        _ => {
            let mut terms =
                Vec::from_iter(cells.iter().map(|&cell| Term { cell, weight: 1, set: board.set(cell) }));
            sum::narrow(&mut terms, total, board.geometry);
            terms.iter().fold(false, |is_useful, term| board.strike(term.cell, !term.set) | is_useful)
        }
    }
}

fn in_words<'a>(
    houses: impl Iterator<Item = &'a House>,
    are_outies: bool,
    cells: &str,
    total: i64,
) -> String {
    let houses = Vec::from_iter(houses);
    let sum: usize = houses.iter().flat_map(|house| 1..=house.cells.len()).sum();
    let opening = format!("The digits of {} sum to {sum}", list(houses, "and"));
    match are_outies {
        false => format!("{opening}, and the cages and digits within leave {total} for {cells}"),
        true => format!("{opening}, and the cages and digits that cover them leave {total} over for {cells}"),
    }
}
