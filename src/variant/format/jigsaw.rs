//! Jigsaws as plain text: the givens, and then a map with a label for each cell's region.

use super::{Found, Stated, ends_a_word, first_word, symbols};
use crate::grid::Shape;
use crate::variant::build::need;
use crate::variant::{Draft, Flaw, Variant};

/// The map follows the givens at once, or is the next word.
pub(super) fn read(word: &str, text: &str) -> Found {
    let (givens, map, length) = if is_square(word.len()) {
        let gap = text[word.len()..].bytes().position(|byte| !ends_a_word(byte))?;
        let map = first_word(&text[word.len() + gap..]);
        (word, map, word.len() + gap + map.len())
    } else {
        let (givens, map) = word.split_at_checked(word.len() / 2)?;
        (givens, map, word.len())
    };
    if map.len() != givens.len() || !is_map(map.as_bytes()) {
        return None;
    }
    let mut draft = symbols::givens(givens).ok()?;
    let divided = divide(&mut draft, map.as_bytes()).map_err(|flaw| flaw.within("jigsaw"));
    Some((divided.map(|()| Stated::open(draft.finish())), length))
}

fn is_square(cells: usize) -> bool {
    (Shape::MIN_SIDE..=Variant::MAX_SIDE).contains(&cells.isqrt()) && cells.isqrt().pow(2) == cells
}

/// Each pair of cells that share an edge.
fn edges(side: usize) -> impl Iterator<Item = [usize; 2]> {
    let across = (0..side * side).filter(move |cell| cell % side > 0).map(|cell| [cell - 1, cell]);
    across.chain((side..side * side).map(move |cell| [cell - side, cell]))
}

/// Whether `labels` were meant for a map, even if a few are wrong. In a sound one, at least half of all
/// neighbours are alike; in an answer, none; and a puzzle has far more blanks than a region has cells.
pub(crate) fn is_map<T: PartialEq>(labels: &[T]) -> bool {
    let side = labels.len().isqrt();
    let alike = |step: usize| labels.iter().zip(&labels[step..]).filter(|(one, other)| one == other).count();
    let is_region = |label: &T| labels.iter().filter(|other| *other == label).count() <= side + side / 4;
    // Stripes are likelier a foolish answer.
    is_square(labels.len())
        && alike(1).min(alike(side)) > 0
        && (alike(1) + alike(side)) * 5 >= side * (side - 1) * 4
        && labels.iter().all(is_region)
}

/// Gives `draft` the regions of a map, each of which must be in one piece.
pub(crate) fn divide<T: PartialEq>(draft: &mut Draft, labels: &[T]) -> Result<(), Flaw> {
    draft.divide(&Vec::from_iter(labels.iter().map(Some)))?;
    let firsts = pieces(draft.side(), edges(draft.side()).filter(|&[a, b]| labels[a] == labels[b]));
    for (cell, label) in labels.iter().enumerate() {
        let is_joined = labels.iter().position(|other| other == label) == Some(firsts[cell]);
        need!(is_joined, "{} is cut off from its region", Shape::flat(draft.side()).cell_at(cell));
    }
    Ok(())
}

/// For each cell, the first that it can reach across the `open` edges.
pub(super) fn pieces(side: usize, open: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut firsts: Vec<usize> = (0..side * side).collect();
    for [one, other] in open {
        let (kept, joined) = (firsts[one].min(firsts[other]), firsts[one].max(firsts[other]));
        firsts.iter_mut().for_each(|first| *first = if *first == joined { kept } else { *first });
    }
    firsts
}
