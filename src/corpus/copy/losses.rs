//! Warnings of what does not reach the output as it was read.

use std::collections::HashSet;

use crate::cli::puzzle_output::Format;
use crate::cli::{boxes, console};
use crate::grid::Shape;
use crate::study::Origin;
use crate::write::Column;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Loss {
    /// What stood beside a puzzle on its line.
    Label,
    Boxes(Shape),
    Column(String, Change),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Change {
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

    /// Warns of `loss`, unless that has been done.
    pub(super) fn tell(&mut self, origin: Origin, loss: Loss, format: Format) {
        if !self.is_new(&loss) {
            return;
        }
        let name = format.name();
        let (column, change) = match loss {
            Loss::Boxes(shape) => return boxes::warn_if_lost([shape], format, &[Column::Puzzle]),
            Loss::Label => {
                let remedy = if format.table().is_some() { "--with label" } else { "--format line" };
                return console::warning(format_args!(
                    "{origin}: labels are left out of {name}; {remedy} keeps them"
                ));
            }
            Loss::Column(column, change) => (column, change),
        };
        let fate = match change {
            Change::NoPlace => {
                "is left out, since the first puzzle came without it or with another type; \
                 --format jsonl keeps every column"
            }
            Change::NoText => &format!("has binary values, which are left empty in {name}"),
            Change::Untyped => "becomes text; --format jsonl keeps its type",
            Change::Guarded => {
                "has text that a spreadsheet would run as a formula, and gets an apostrophe before it"
            }
            Change::Renamed(new) => &format!("is repeated, and becomes '{new}'"),
            Change::Stale => "still holds the grid as it was read",
        };
        console::warning(format_args!("{origin}: the column '{column}' {fate}"));
    }
}
