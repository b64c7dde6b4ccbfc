//! Pictures of the steps of a solve.

use rayon::prelude::*;

use super::Layout;
use crate::draw::{Figure, Look, Working};
use crate::grid::Alphabet;
use crate::rate::{self, Marks, Step, Technique};
use crate::variant::Sudoku;
use crate::words::capitalised;

/// The last of `steps`, on the position that the others lead to, whose `marks` are shown if it needs them.
pub(super) fn figure(puzzle: Sudoku, steps: &[Step], marks: Option<&Marks>, look: Look) -> Figure {
    let (step, before) = steps.split_last().expect("there is a step to draw");
    let mut position = puzzle.givens().clone();
    before.iter().filter_map(Step::placement).for_each(|(cell, digit)| position.set(cell, digit));
    // A person finds these without pencil marks, until something has been struck from them.
    let is_scanned = step.technique == Technique::LastCell
        || step.technique == Technique::HiddenSingle && before.iter().all(|step| step.placement.is_some());
    let working = Working {
        position: &position,
        candidates: marks.filter(|_| !is_scanned).map(|marks| marks.each().map(Iterator::collect).collect()),
        houses: step.areas.iter().flat_map(|area| &area.cells).copied().collect(),
        cells: &step.cells,
        digits: &step.digits,
        chains: &step.chains,
        links: &step.links,
        placement: step.placement,
        eliminations: &step.eliminations,
    };
    Figure::working(puzzle, &working, look)
}

/// A file in `layout` for each step, with its number and its reasoning under the grid.
pub(crate) fn pictures(puzzle: Sudoku, steps: &[Step], alphabet: Alphabet, layout: Layout) -> Vec<Vec<u8>> {
    let picture = |(at, marks): (usize, &Marks)| {
        let mut figure = figure(puzzle, &steps[..=at], Some(marks), Look { alphabet, ..Look::default() });
        let (step, mut bytes) = (&steps[at], Vec::new());
        figure.number_lines();
        let technique = capitalised(step.technique.name());
        figure.key.say(&format!("{}. {technique}: {step}", at + 1));
        layout.draw(figure.with_key(), &mut bytes);
        bytes
    };
    rate::marks_before_each(puzzle, steps).par_iter().enumerate().map(picture).collect()
}
