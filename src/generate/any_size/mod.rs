//! Puzzle making for every shape but 9x9.
//!
//! Proving a large puzzle unique can take any time, so each question gets a fixed [`Effort`], and
//! a given stays if the question is left open. Puzzles are always unique, but not always minimal.

mod draft;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use self::draft::Draft;
use crate::grid::{Grid, Shape, Symmetry};
use crate::halt::Halt;
use crate::random::Random;

/// Orbits that an exchange gives before it removes others.
const ORBITS_PER_EXCHANGE: usize = 3;

/// Exchanges in a row that may bring no gain before a low number of givens is given up.
const PATIENCE: usize = 200;

/// Exchanges remove about an eighth of the givens, so a greater excess than this is left alone.
const HOPELESS_PERCENT: usize = 20;

pub(super) fn full_grid(shape: Shape, random: &mut Random) -> Grid {
    Draft::empty(shape, Halt::NEVER, random).into_pair().1
}

/// One try at a puzzle and its only solution, by removing givens from a random full grid.
///
/// `None` if the number of givens ends outside `clues`.
pub(super) fn attempt(
    shape: Shape,
    symmetry: Symmetry,
    clues: RangeInclusive<usize>,
    halt: Halt,
    random: &mut Random,
) -> Option<(Grid, Grid)> {
    let mut draft = Draft::full(shape, halt, random);
    let fewest = *clues.start()..=*clues.start();
    thin(&mut draft, shuffled_orbits(shape, symmetry, random), &fewest, *clues.end(), random);
    clues.contains(&draft.clues()).then(|| draft.into_pair())
}

/// One try at a puzzle and its only solution, by adding random givens to an empty grid until it is
/// unique. More are then added, or some removed, only if `clues` demands it.
///
/// `None` if the number of givens ends outside `clues`.
pub(super) fn attempt_by_growing(
    shape: Shape,
    symmetry: Symmetry,
    clues: RangeInclusive<usize>,
    halt: Halt,
    random: &mut Random,
) -> Option<(Grid, Grid)> {
    let mut orbits = shuffled_orbits(shape, symmetry, random);
    let mut draft = Draft::empty(shape, halt, random);
    let mut blank = orbits.iter();
    // This ends, because nothing is tried twice: each round gives one more orbit for good, and the
    // draft always has a solution. At the latest the grid is full, and so unique.
    for orbit in blank.by_ref() {
        orbit.iter().for_each(|&cell| draft.give_at_random(cell, random));
        if halt.is_raised() {
            return None;
        } else if draft.is_proved_unique() {
            break;
        }
    }
    for orbit in blank {
        if draft.clues() < *clues.start() && draft.clues() + orbit.len() <= *clues.end() {
            draft.give(orbit);
        }
    }
    random.shuffle(&mut orbits);
    thin(&mut draft, orbits, &clues, *clues.end(), random);
    clues.contains(&draft.clues()).then(|| draft.into_pair())
}

fn shuffled_orbits(shape: Shape, symmetry: Symmetry, random: &mut Random) -> Vec<Vec<usize>> {
    let mut orbits = symmetry.orbits(shape);
    random.shuffle(&mut orbits);
    orbits
}

/// Removes `orbits` in order until the number of givens is in `target`, and searches for a better
/// choice of givens while there are more than `most`.
fn thin(
    draft: &mut Draft,
    mut orbits: Vec<Vec<usize>>,
    target: &RangeInclusive<usize>,
    most: usize,
    random: &mut Random,
) {
    draft.dig(&orbits, target);
    let mut patience =
        if most.saturating_mul(100) < (100 - HOPELESS_PERCENT) * draft.clues() { 0 } else { PATIENCE };
    while draft.clues() > most && patience > 0 {
        random.shuffle(&mut orbits);
        let next = exchange(draft.clone(), &mut orbits, target);
        patience = if next.clues() < draft.clues() { PATIENCE } else { patience - 1 };
        // Taking a draw keeps the search moving.
        if next.clues() <= draft.clues() {
            *draft = next;
        }
    }
    draft.dig_deeper(&orbits, target);
}

/// Gives the first few blank `orbits`, and digs again with those last in line.
fn exchange(mut draft: Draft, orbits: &mut [Vec<usize>], target: &RangeInclusive<usize>) -> Draft {
    orbits.sort_by_key(|orbit| !draft.gives(orbit));
    let given = orbits.partition_point(|orbit| draft.gives(orbit));
    orbits[given..].iter().take(ORBITS_PER_EXCHANGE).for_each(|orbit| draft.give(orbit));
    draft.dig(orbits, target);
    draft
}
