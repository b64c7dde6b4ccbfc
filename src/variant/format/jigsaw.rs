//! Jigsaws as plain text: the givens, and then a map with a label for each cell's region.

use super::{Found, Stated, ends_a_word, first_word, symbols, unpunctuated};
use crate::grid::{Grid, Shape};
use crate::variant::build::need;
use crate::variant::{Draft, Flaw, Variant};

/// The givens and the map, in either order, are the halves of a word, or two words.
pub(super) fn read(word: &str, text: &str) -> Found {
    let (first, second, length) = if is_square(word.len()) {
        let gap = text[word.len()..].bytes().position(|byte| !ends_a_word(byte))?;
        let second = unpunctuated(first_word(&text[word.len() + gap..]));
        (word, second, word.len() + gap + second.len())
    } else {
        let (first, second) = word.split_at_checked(word.len() / 2).filter(|it| is_square(it.0.len()))?;
        (first, second.strip_prefix([':', '/', '=']).unwrap_or(second), word.len())
    };
    let second = second.strip_suffix('.').filter(|it| it.len() == first.len()).unwrap_or(second);
    let (givens, map) = match first.len().abs_diff(second.len()) {
        ..=SLIP if is_nearly_map(second.as_bytes()) => (first, second),
        0 if second.contains(['.', '0']) && is_map(first.as_bytes()) => (second, first),
        _ => return None,
    };
    let mut draft = symbols::givens(&givens.replace(['_', '-', '*'], ".")).ok()?;
    let divided = divide(&mut draft, map.as_bytes()).map_err(|flaw| flaw.within("jigsaw"));
    Some((divided.map(|()| Stated::open(draft.finish())), length))
}

/// How many labels a map may have lost or gained.
const SLIP: usize = 2;

/// The label of each cell: any symbol, if the map is one word.
pub(crate) fn labels(text: &str) -> Vec<&str> {
    let word = text.trim();
    if word.is_ascii() && is_square(word.len()) && first_word(word) == word {
        return (0..word.len()).map(|at| &word[at..=at]).collect();
    }
    symbols::split(text)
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

/// The same, even if a few are missing or too many. A 4x4 or a 5x5 is too small to tell then.
pub(crate) fn is_nearly_map(labels: &[u8]) -> bool {
    let cells = (labels.len() + SLIP).isqrt().pow(2);
    match labels.len().checked_sub(cells) {
        Some(0) => is_map(labels),
        _ if cells < 36 || !is_square(cells) => false,
        Some(more) => more <= SLIP && is_map(&labels[..cells]),
        None => is_map(&[labels, &labels[2 * labels.len() - cells..]].concat()),
    }
}

/// Whether `grid` was meant for a map. A puzzle fails at once, by its blanks.
#[inline]
pub(crate) fn looks_like_map(grid: &Grid) -> bool {
    grid.clues() * 2 > grid.digits().len() && (grid.is_region_map() || is_map(grid.digits()))
}

/// Whether no region of `map` has a given twice.
pub(crate) fn fits(map: &[u8], givens: &Grid) -> bool {
    let mut pairs = Vec::from_iter(map.iter().zip(givens.digits()).filter(|(_, digit)| **digit != 0));
    pairs.sort_unstable();
    pairs.is_sorted_by(|one, next| one < next)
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
