//! A jigsaw's law of leftovers: some lines and as many regions hold the same digits, so the cells that only
//! the lines have hold the same as those that only the regions have.

use std::ops::Range;

use super::board::{Board, Flow, GO_ON};
use super::geometry::Geometry;
use super::set::{self, Set};
use crate::words::list;

/// The most cells on each side that a person would compare.
const MOST_CELLS: usize = 5;

#[derive(Clone, Debug)]
pub(super) struct Leftovers {
    /// By their numbers among the houses.
    lines: Range<usize>,
    regions: Set,
    /// The cells that only the lines have, and those that only the regions have.
    lots: [Vec<usize>; 2],
}

/// Those of each straight cut through the grid.
pub(super) fn of(geometry: &Geometry) -> Vec<Leftovers> {
    let side = geometry.side();
    let of_cut = |are_rows: bool, cut: usize| {
        // The far side of the cut has the same leftovers, so the shorter is named.
        let run = if 2 * cut <= side { 0..cut } else { cut..side };
        let is_inside = |&&cell: &&usize| run.contains(&if are_rows { cell / side } else { cell % side });
        let (mut regions, mut lots) = (0, [Vec::new(), Vec::new()]);
        for (number, region) in geometry.regions().iter().enumerate() {
            let is_taken = 2 * region.cells.iter().filter(is_inside).count() > side;
            regions |= Set::from(is_taken) << number;
            lots[usize::from(is_taken)]
                .extend(region.cells.iter().filter(|cell| is_inside(cell) != is_taken));
        }
        let is_useful = set::size(regions) == run.len() && (1..=MOST_CELLS).contains(&lots[0].len());
        let first = if are_rows { 0 } else { side };
        is_useful.then_some(Leftovers { lines: first + run.start..first + run.end, regions, lots })
    };
    let cuts = (1..side).filter(|_| geometry.shape.is_flat() && geometry.regions().len() == side);
    cuts.flat_map(|cut| [of_cut(true, cut), of_cut(false, cut)]).flatten().collect()
}

pub(super) fn sweep(board: &mut Board) -> Flow {
    let geometry = board.geometry;
    for Leftovers { lines, regions, lots } in geometry.leftovers() {
        let [first, second] =
            lots.each_ref().map(|cells| cells.iter().fold(0, |any, &cell| any | board.set(cell)));
        if board.strike_all(lots.iter().flatten().copied(), first ^ second) {
            board.because(|say| {
                let [innies, outies] = lots.each_ref().map(|cells| say.cells(cells.iter().copied()));
                let regions = list(set::places(*regions).map(|number| &geometry.regions()[number]), "and");
                let lines = &geometry.houses[lines.clone()];
                let words = format!(
                    "The digits of {} are those of {regions}, and that leaves the same in {innies} as in {outies}",
                    list(lines, "and")
                );
                say.reason(words, lots.concat(), 0).within(lines)
            })?;
        }
    }
    GO_ON
}
