//! A digit with one place in a house, and a cell with one candidate.

use super::board::{Board, Flow, GO_ON};
use super::set;

/// Where a hidden single counts. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reach {
    /// In a house with one blank.
    LastCells,
    Regions,
    Houses,
}

pub(super) fn hidden(board: &mut Board, reach: Reach) -> Flow {
    let geometry = board.geometry;
    let searched = match reach {
        Reach::LastCells => 0..0,
        Reach::Regions => 2 * geometry.side()..2 * geometry.side() + geometry.region_count,
        Reach::Houses => 0..geometry.houses.len(),
    };
    for number in board.houses() {
        let (missing, is_last) = (board.missing[number], board.missing[number].is_power_of_two());
        if missing == 0 || !(is_last || searched.contains(&number)) {
            continue;
        }
        let house = &geometry.houses[number];
        let (_, lone) = set::tally(house.cells.iter().map(|&cell| board.open[cell]));
        for digit in set::digits(lone) {
            let own = set::only(digit);
            if let Some(&cell) = house.cells.iter().find(|&&cell| board.open[cell] & own != 0) {
                board.place(cell, digit);
                board.because(|say| {
                    let (digit, place) = (say.digits(own, "and"), say.cells([cell]));
                    let words = match is_last {
                        true => format!("Only {digit} is missing from {house}"),
                        false => format!("In {house}, {digit} fits only in {place}"),
                    };
                    let seen = if is_last { 0 } else { own };
                    say.reason(words, [cell], own).within([house]).reading(house.cells.clone(), seen)
                })?;
            }
        }
    }
    GO_ON
}

pub(super) fn naked(board: &mut Board) -> Flow {
    for cell in 0..board.open.len() {
        let own = board.open[cell];
        if own.is_power_of_two() {
            board.place(cell, set::lowest_digit(own));
            board.because(|say| {
                let words = format!(
                    "Every digit but {} is ruled out for {}",
                    say.digits(own, "and"),
                    say.cells([cell])
                );
                say.reason(words, [cell], own)
            })?;
        }
    }
    GO_ON
}
