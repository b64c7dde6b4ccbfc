//! The puzzles that a book has so far, by which it knows a repeat.

use std::collections::HashMap;
use std::sync::Arc;

use crate::grid::{Grid, Shape};
use crate::write::book::Entry;

/// Each maps to the place of the first puzzle that had it.
#[derive(Default)]
pub(crate) struct Shelf {
    /// The title of the section that is being filled, if it has one.
    pub(crate) section: Option<String>,
    solutions: HashMap<Vec<u8>, Arc<str>>,
    classes: HashMap<Grid, Arc<str>>,
}

impl Shelf {
    /// Adds `entry`, and says how it repeats an earlier one, if it does.
    pub(super) fn add(&mut self, entry: &Entry, place: &str) -> Option<String> {
        let place =
            self.section.as_ref().map_or(place.into(), |title| format!("{place} in the section \"{title}\""));
        let (place, digits): (Arc<str>, _) = (place.into(), entry.solution.digits());
        let mut repeat = self.solutions.get(digits).map(|first| format!("has the same solution as {first}"));
        self.solutions.entry(digits.into()).or_insert_with(|| Arc::clone(&place));
        // Small grids have so few classes that a book cannot avoid them.
        let classic = entry.puzzle.as_ref().classic().filter(|_| entry.side() >= Shape::CLASSIC.side());
        if let Some(class) = classic.map(Grid::representative) {
            let is_copy = repeat.is_some();
            let manner = if is_copy { "repeats" } else { "is a disguised repeat of" };
            repeat = self.classes.get(&class).map(|first| format!("{manner} {first}")).or(repeat);
            self.classes.entry(class).or_insert(place);
        }
        repeat
    }

    pub(super) fn solutions(&self) -> impl Iterator<Item = &[u8]> {
        self.solutions.keys().map(Vec::as_slice)
    }
}
