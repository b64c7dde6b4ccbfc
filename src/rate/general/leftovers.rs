//! A jigsaw's law of leftovers: some lines and as many regions hold the same digits, so the cells that only
//! the lines have hold the same as those that only the regions have.

use super::board::{Board, Flow, GO_ON};
use super::geometry::House;
use super::set::Set;
use crate::words::list;

/// The most cells on each side that a person would compare.
const MOST_CELLS: usize = 5;

pub(super) fn sweep(board: &mut Board) -> Flow {
    let (geometry, side) = (board.geometry, board.geometry.side());
    if !geometry.shape.is_flat() || geometry.regions().len() < side {
        return GO_ON;
    }
    for (lines, are_rows) in geometry.lines().into_iter().zip([true, false]) {
        for cut in 1..side {
            // The far side of the cut has the same leftovers, so the shorter is named.
            let run = if 2 * cut <= side { 0..cut } else { cut..side };
            let is_inside = |&cell: &usize| run.contains(&if are_rows { cell / side } else { cell % side });
            let is_mostly_inside =
                |region: &House| 2 * region.cells.iter().filter(|cell| is_inside(cell)).count() > side;
            let (mut regions, mut lots) = (Vec::new(), [Vec::new(), Vec::new()]);
            for region in geometry.regions() {
                let is_taken = is_mostly_inside(region);
                regions.extend(is_taken.then_some(region));
                lots[usize::from(is_taken)]
                    .extend(region.cells.iter().filter(|cell| is_inside(cell) != is_taken));
            }
            if regions.len() != run.len() || lots[0].len() > MOST_CELLS {
                continue;
            }
            let [first, second] =
                lots.each_ref().map(|cells| cells.iter().fold(0, |any, &cell| any | board.set(cell)));
            if board.strike_all(lots.concat(), first ^ second) {
                board.because(|say| {
                    let [innies, outies] = lots.each_ref().map(|cells| say.cells(cells.iter().copied()));
                    let (line_names, regions) = (list(&lines[run.clone()], "and"), list(regions, "and"));
                    let words = format!("The digits of {line_names} are those of {regions}, so those of {innies} are those of {outies}");
                    say.reason(words, lots.concat(), 0).within(&lines[run]).reading(lots.concat(), Set::MAX)
                })?;
            }
        }
    }
    GO_ON
}
