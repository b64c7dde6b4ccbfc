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
    for number in board.houses() {
        let (house, missing) = (&board.geometry.houses[number], board.missing[number]);
        let is_last = set::is_single(missing);
        if missing == 0
            || !(reach == Reach::Houses || is_last || reach == Reach::Regions && house.is_region())
        {
            continue;
        }
        let (_, lone) = set::tally(house.cells.iter().map(|&cell| board.open[cell]));
        if lone == 0 {
            continue;
        }
        for &cell in &house.cells {
            let own = board.open[cell] & lone;
            if own != 0 {
                board.place(cell, set::lowest_digit(own));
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
