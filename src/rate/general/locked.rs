//! Locked candidates: a cell that sees all of a digit's places in a house cannot hold it.

use super::Geometry;
use super::board::{Board, Flow, GO_ON};
use super::set::{self, Set};

/// Some places of a house, and the cells outside it that see just those.
#[derive(Clone, Debug)]
pub(super) struct Overlap {
    house: usize,
    places: Set,
    onlookers: Vec<usize>,
}

pub(super) fn overlaps(geometry: &Geometry) -> Vec<Overlap> {
    let mut all = Vec::new();
    for (number, house) in geometry.houses.iter().enumerate() {
        let mut seen: Vec<Set> = vec![0; geometry.peers.len()];
        for (place, &cell) in house.cells.iter().enumerate() {
            geometry.peers[cell].iter().for_each(|&peer| seen[peer] |= 1 << place);
        }
        house.cells.iter().for_each(|&cell| seen[cell] = 0);
        let mut views =
            Vec::from_iter(seen.into_iter().zip(0..).filter(|&(places, _)| !set::is_single(places)));
        views.sort_unstable();
        all.extend(views.chunk_by(|a, b| a.0 == b.0).map(|alike| Overlap {
            house: number,
            places: alike[0].0,
            onlookers: alike.iter().map(|&(_, cell)| cell).collect(),
        }));
    }
    all
}

/// Looks in the regions, or in the other houses.
pub(super) fn sweep(board: &mut Board, in_regions: bool) -> Flow {
    let geometry = board.geometry;
    for overlap in geometry.overlaps() {
        let house = &geometry.houses[overlap.house];
        if house.is_region() != in_regions {
            continue;
        }
        let mut digits = [0; 2];
        for (place, &cell) in house.cells.iter().enumerate() {
            digits[(overlap.places >> place & 1) as usize] |= board.open[cell];
        }
        for digit in set::digits(digits[1] & !digits[0]).map(set::only) {
            if board.strike_all(overlap.onlookers.iter().copied(), digit) {
                let cells =
                    Vec::from_iter(house.cells.iter().copied().filter(|&cell| board.open[cell] & digit != 0));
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
