//! One puzzle of a book, and what it is called.

use super::Words;
use crate::grid::{Alphabet, Grid, Shape};
use crate::rate::Level;
use crate::variant::{OwnedSudoku, RuleKind, Variant};
use crate::words::capitalised;

/// A puzzle with its only solution.
pub(crate) struct Entry {
    pub(crate) puzzle: OwnedSudoku,
    pub(crate) solution: Grid,
    pub(crate) alphabet: Alphabet,
    pub(crate) level: Option<Level>,
    /// In place of the level's name.
    pub(crate) caption: Option<Words>,
}

impl Entry {
    pub(crate) fn side(&self) -> usize {
        self.solution.shape().side()
    }

    pub(super) fn kinds(&self) -> Vec<RuleKind> {
        self.puzzle.as_ref().variant().map(Variant::kinds).unwrap_or_default()
    }

    /// Its rules or its size, and its caption or its difficulty: the fullest wording first.
    pub(super) fn descriptions(&self) -> Vec<String> {
        let (kinds, side) = (self.kinds(), self.side());
        let sorts = match side == Shape::CLASSIC.side() {
            _ if !kinds.is_empty() => vec![Some(title_of(&kinds)), Some("Variant".into()), None],
            false => vec![Some(format!("{side} × {side}")), None],
            true => vec![None],
        };
        let level = self.level.map(|level| capitalised(level.difficulty.name()));
        let caption = self.caption.as_ref().map(|caption| caption.as_str().into()).or(level);
        let described =
            |sort: Option<String>| sort.into_iter().chain(caption.clone()).reduce(|a, b| a + " · " + &b);
        sorts.into_iter().filter_map(described).collect()
    }
}

/// As in `Diagonal, Killer`.
pub(super) fn title_of(kinds: &[RuleKind]) -> String {
    let title = |&kind: &RuleKind| if kind == RuleKind::Xv { "XV".into() } else { capitalised(kind.name()) };
    Vec::from_iter(kinds.iter().map(title)).join(", ")
}
