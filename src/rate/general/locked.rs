//! Locked candidates: a cell that sees all of a digit's places in a house cannot hold it.

use super::board::{Board, Flow, GO_ON};
use super::set::{self, Set};
use super::subsets::{cells_at, places_by_digit};

/// For each digit the cells that may hold it, as [`Geometry::sight`](super::Geometry::sight) has cells.
pub(super) struct Holders(Vec<u64>);

impl Holders {
    pub(super) fn of(board: &Board) -> Self {
        let words = board.geometry.sight(0).len();
        let mut holders = vec![0; words * board.geometry.side()];
        for (cell, &digits) in board.open.iter().enumerate() {
            set::places(digits).for_each(|digit| holders[digit * words + cell / 64] |= 1 << (cell % 64));
        }
        Self(holders)
    }

    /// Strikes `digit` from the cells that see all of `places`, and returns whether any had it.
    #[inline]
    pub(super) fn lock(
        &self,
        board: &mut Board,
        digit: Set,
        places: impl Iterator<Item = usize> + Clone,
    ) -> bool {
        let (geometry, mut is_useful) = (board.geometry, false);
        let words = geometry.sight(0).len();
        for (word, &holders) in self.0[digit.trailing_zeros() as usize * words..][..words].iter().enumerate()
        {
            let onlookers = places.clone().fold(holders, |cells, place| cells & geometry.sight(place)[word]);
            is_useful |= board.strike_all(set::members(onlookers).map(|bit| 64 * word + bit), digit);
        }
        is_useful
    }
}

/// Looks in the regions, or in the other houses.
pub(super) fn sweep(board: &mut Board, in_regions: bool) -> Flow {
    let (geometry, holders) = (board.geometry, Holders::of(board));
    let widest = geometry.widest_view();
    for number in board.houses().filter(|&number| geometry.houses[number].is_region() == in_regions) {
        let house = &geometry.houses[number];
        let places = places_by_digit(board, house);
        for at in set::places(board.missing[number]).filter(|&at| set::size(places[at]) <= widest) {
            let (digit, cells) = (1 << at, cells_at(house, places[at]));
            if holders.lock(board, digit, cells.clone()) {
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
