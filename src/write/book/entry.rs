//! One puzzle of a book: the room that it needs, and what it is called.

use super::MM;
use super::plan::Footprint;
use crate::draw::{Figure, Look};
use crate::grid::{Alphabet, Grid, Shape};
use crate::rate::Level;
use crate::variant::{OwnedSudoku, RuleKind, Variant};
use crate::words::capitalised;

/// The smallest cell that a person can write in.
const PUZZLE_CELL: f32 = 5.0 * MM;
/// The same, if cage totals or other small print must be read.
const CLUED_CELL: f32 = 7.5 * MM;
/// The smallest cell that a person can read.
const ANSWER_CELL: f32 = 3.5 * MM;

/// A puzzle with its only solution.
pub(crate) struct Entry {
    pub(crate) puzzle: OwnedSudoku,
    pub(crate) solution: Grid,
    pub(crate) alphabet: Alphabet,
    pub(crate) level: Option<Level>,
}

impl Entry {
    pub(crate) fn side(&self) -> usize {
        self.solution.shape().side()
    }

    pub(super) fn footprint(&self) -> Footprint {
        let figure = Figure::blank(self.puzzle.as_ref(), Look::default());
        let smallest_cell = if figure.has_small_print() { CLUED_CELL } else { PUZZLE_CELL };
        Footprint { side: self.side(), cells: figure.reach(), key: figure.key, smallest_cell }
    }

    pub(super) fn answer_footprint(&self) -> Footprint {
        Footprint::bare(self.side(), ANSWER_CELL)
    }

    /// Its rules or its size, and its difficulty: the fullest wording first.
    pub(super) fn descriptions(&self) -> Vec<String> {
        let kinds = self.puzzle.as_ref().variant().map(Variant::kinds).unwrap_or_default();
        let names = Vec::from_iter(kinds.into_iter().map(title_of));
        let sorts = match self.side() {
            _ if !names.is_empty() => vec![Some(names.join(", ")), Some("Variant".into()), None],
            side if side != Shape::CLASSIC.side() => vec![Some(format!("{side} × {side}"))],
            _ => vec![None],
        };
        let level = self.level.map(|level| capitalised(level.difficulty.name()));
        let described =
            |sort: Option<String>| sort.into_iter().chain(level.clone()).reduce(|a, b| a + " · " + &b);
        sorts.into_iter().filter_map(described).collect()
    }
}

fn title_of(kind: RuleKind) -> String {
    match kind {
        RuleKind::Xv => "XV".into(),
        _ => capitalised(kind.name()),
    }
}
