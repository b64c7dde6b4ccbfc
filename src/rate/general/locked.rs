//! Locked candidates: a cell that sees all of a digit's places in a house cannot hold it.

use super::board::{Board, Flow, GO_ON};
use super::set;
use super::subsets::{cells_at, places_by_digit};

/// Looks in the regions, or in the other houses.
pub(super) fn sweep(board: &mut Board, in_regions: bool) -> Flow {
    let geometry = board.geometry;
    let widest = geometry.widest_view();
    for number in board.houses().filter(|&number| geometry.houses[number].is_region() == in_regions) {
        let house = &geometry.houses[number];
        let places = places_by_digit(board, house);
        for at in set::places(board.missing[number]).filter(|&at| set::size(places[at]) <= widest) {
            let (digit, cells) = (1 << at, cells_at(house, places[at]));
            if board.lock(at as u8 + 1, cells.clone()) {
                board.because(|say| {
                    let words = format!(
                        "In {house}, {} fits only in {}",
                        say.digits(digit, "and"),
                        say.cells(cells.clone())
                    );
                    say.reason(words, cells, digit).within([house]).reading(house.cells.clone(), digit)
                })?;
            }
        }
    }
    GO_ON
}
