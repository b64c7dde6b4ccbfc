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

pub(super) const MOST_BLANKS: usize = 4;

/// A set of houses that share no cell, by their numbers.
type Houses = u64;

/// Areas that are looked at together, a bit for each.
#[derive(Clone, Debug)]
pub(super) struct Areas {
    houses: Vec<Houses>,
    /// For each cell, those that hold it.
    holding: Vec<u64>,
}

/// Each house, two regions that touch, and runs of rows or columns up to half the grid. The smallest first.
pub(super) fn areas(geometry: &Geometry) -> Vec<Areas> {
    let (side, regions) = (geometry.side(), geometry.regions().len());
    let mut of_cell: Vec<Houses> = vec![0; side * side];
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
    let together = |areas: &[Houses]| {
        let holding =
            |own: &Houses| areas.iter().rfold(0, |bits, area| bits << 1 | u64::from(area & own != 0));
        Areas { houses: areas.into(), holding: of_cell.iter().map(holding).collect() }
    };
    all.chunks(64).map(together).collect()
}

/// What was open at the start of a sweep. Its steps leave the totals true.
struct Survey {
    digits: Vec<u8>,
    blanks: Vec<usize>,
    /// For each cage its place in `blanks`, and what they lack. A blank in no cage stands alone, with no total.
    groups: Vec<(Range<usize>, Option<i64>)>,
}

/// Innies or outies, and their total if it is known.
type Lot = (Vec<usize>, Option<i64>);

impl Survey {
    /// Of cages that overlap, the first counts.
    fn of(board: &Board) -> Self {
        let (digits, count) = (board.digits.clone(), board.digits.len());
        let (mut blanks, mut groups) = (Vec::with_capacity(count), Vec::with_capacity(count));
        let mut is_caged = vec![false; count];
        for clue in board.clues.iter().map(|watched| watched.clue) {
            let Some(total) = clue.total().filter(|_| clue.cells.iter().all(|&cell| !is_caged[cell])) else {
                continue;
            };
            let (from, filled) =
                (blanks.len(), clue.cells.iter().map(|&cell| i64::from(digits[cell])).sum::<i64>());
            clue.cells.iter().for_each(|&cell| is_caged[cell] = true);
            blanks.extend(clue.cells.iter().filter(|&&cell| digits[cell] == 0));
            groups.extend((from < blanks.len()).then(|| (from..blanks.len(), Some(total as i64 - filled))));
        }
        for cell in (0..count).filter(|&cell| !is_caged[cell] && digits[cell] == 0) {
            groups.push((blanks.len()..blanks.len() + 1, None));
            blanks.push(cell);
        }
        Self { digits, blanks, groups }
    }

    /// Those of `areas` that have from one to `MOST` innies, or outies.
    fn promising<const MOST: usize>(&self, areas: &Areas) -> u64 {
        // For each lot and each count, the areas where it has more blanks than that.
        let mut over = [[0_u64; MOST_BLANKS + 1]; 2];
        for (range, rest) in &self.groups {
            let holding = self.blanks[range.clone()].iter().map(|&cell| areas.holding[cell]);
            let (any, all) =
                holding.clone().fold((0, u64::MAX), |(any, all), areas| (any | areas, all & areas));
            let border = if rest.is_some() { any & !all } else { any };
            for inside in holding {
                for (over, own) in over.iter_mut().zip([border & inside, border & !inside]) {
                    (1..=MOST).rev().for_each(|count| over[count] |= over[count - 1] & own);
                    over[0] |= own;
                }
            }
            over[1][MOST] |= if rest.is_none() { any } else { 0 };
        }
        over.iter().fold(0, |promising, over| promising | over[0] & !over[MOST])
    }

    fn lots<'a>(
        &self,
        is_inside: impl Fn(usize) -> bool,
        houses: impl Iterator<Item = &'a House>,
    ) -> [Lot; 2] {
        let lacking = |(digit, &cell): (i64, &usize)| digit - i64::from(self.digits[cell]);
        let mut inner: i64 = houses.flat_map(|house| (1..).zip(&house.cells)).map(lacking).sum();
        let (mut lots, mut border) = ([Vec::new(), Vec::new()], Some(0));
        for (range, rest) in &self.groups {
            let cells = &self.blanks[range.clone()];
            match (cells.iter().filter(|&&cell| is_inside(cell)).count(), rest) {
                (0, _) => {}
                (inside, Some(rest)) if inside == cells.len() => inner -= rest,
                _ => {
                    cells.iter().for_each(|&cell| lots[usize::from(!is_inside(cell))].push(cell));
                    border = border.zip(*rest).map(|(total, rest)| total + rest);
                }
            }
        }
        let [innies, outies] = lots;
        [(innies, Some(inner)), (outies, border.map(|total| total - inner))]
    }
}

/// Uses each lot of innies or of outies that has `MOST` blanks or fewer.
pub(super) fn sweep<const MOST: usize>(board: &mut Board) -> Flow {
    if board.clues.iter().all(|watched| watched.clue.total().is_none()) {
        return GO_ON;
    }
    let (geometry, survey) = (board.geometry, Survey::of(board));
    for areas in geometry.areas() {
        for at in set::members(survey.promising::<MOST>(areas)) {
            let houses = set::members(areas.houses[at]).map(|number| &geometry.houses[number]);
            let lots = survey.lots(|cell| areas.holding[cell] >> at & 1 != 0, houses.clone());
            for ((cells, total), are_outies) in lots.into_iter().zip([false, true]) {
                if let Some(total) = total.filter(|&total| cells.len() <= MOST && apply(board, &cells, total))
                {
                    board.because(|say| {
                        let words = in_words(houses.clone(), are_outies, &say.cells(cells.clone()), total);
                        let seen = if cells.len() == 1 { 0 } else { Set::MAX };
                        say.reason(words, cells.clone(), 0).within(houses.clone()).reading(cells, seen)
                    })?;
                }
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
