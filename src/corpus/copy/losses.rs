//! What does not reach the output as it was read.

use std::collections::HashSet;

use crate::grid::Shape;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Loss {
    /// What stood beside a puzzle on its line.
    Label,
    Boxes(Shape),
    /// Those of an f-puzzles object, and its rule text.
    Drawings,
    Column(String, Change),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    NoPlace,
    NoText,
    Untyped,
    Guarded,
    Renamed(String),
    /// It holds a grid that the run's changes to the puzzle do not reach.
    Stale,
}

/// The losses so far.
#[derive(Default)]
pub(super) struct Losses(HashSet<Loss>);

impl Losses {
    pub(super) fn is_new(&mut self, loss: &Loss) -> bool {
        !self.0.contains(loss) && self.0.insert(loss.clone())
    }
}
