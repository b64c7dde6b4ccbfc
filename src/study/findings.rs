//! What was found out about one puzzle.

use super::{List, Measured, Original};
use crate::generate::repair::Fix;
use crate::grid::{Clash, Grid, Shape};
use crate::rate::Level;
use crate::solve::{Outcome, Verdict};
use crate::variant::Sudoku;

/// Holds only what the [`Study`](super::Study) asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Findings {
    pub(super) outcome: Outcome,
    /// Boxed, to keep a plain verdict small.
    pub(super) further: Option<Box<Further>>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Further {
    pub(super) count: Option<u64>,
    pub(super) list: Option<List>,
    pub(super) unique_in: Option<Shape>,
    pub(super) minimal: Option<bool>,
    pub(super) fix: Option<Fix>,
    pub(super) level: Option<Level>,
    pub(super) measured: Measured,
    pub(super) original: Option<Box<Original>>,
    /// What was asked for and not finished, in words.
    pub(super) unfinished: Vec<String>,
}

impl Findings {
    #[inline]
    pub(crate) fn verdict(&self) -> Verdict {
        self.outcome.verdict()
    }

    pub(crate) fn solutions(&self) -> &[Grid] {
        self.outcome.solutions()
    }

    pub(crate) fn count(&self) -> Option<u64> {
        self.further.as_ref()?.count
    }

    /// Of a puzzle with several solutions, unless the time ran out.
    pub(crate) fn list(&self) -> Option<&List> {
        self.further.as_ref()?.list.as_ref()
    }

    /// Other boxes in which the puzzle is unique, though it is not in its own.
    #[inline]
    pub(crate) fn unique_in(&self) -> Option<Shape> {
        self.further.as_ref()?.unique_in
    }

    /// Only a unique puzzle is or is not minimal.
    pub(crate) fn is_minimal(&self) -> Option<bool> {
        self.further.as_ref()?.minimal
    }

    pub(crate) fn fix(&self) -> Option<&Fix> {
        self.further.as_ref()?.fix.as_ref()
    }

    pub(crate) fn level(&self) -> Option<Level> {
        self.further.as_ref()?.level
    }

    pub(crate) fn measured(&self) -> Option<&Measured> {
        Some(&self.further.as_ref()?.measured)
    }

    /// The earlier puzzle that this one repeats.
    #[inline]
    pub(crate) fn original(&self) -> Option<&Original> {
        self.further.as_ref()?.original.as_deref()
    }

    pub(crate) fn set_original(&mut self, original: Box<Original>) {
        self.further().original = Some(original);
    }

    /// Whether the verdict stands, but something else that was asked for is missing.
    #[inline]
    pub(crate) fn is_unfinished(&self) -> bool {
        self.further.as_ref().is_some_and(|further| !further.unfinished.is_empty())
    }

    /// Whether there is a solution and nothing more to say.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.further.is_none() && matches!(self.verdict(), Verdict::Unique | Verdict::Multiple)
    }

    /// The clash behind a `none`, the boxes that would mend the puzzle, and whatever ran out of time.
    pub(crate) fn detail(&self, puzzle: Sudoku) -> Option<String> {
        let of_verdict = match self.verdict() {
            _ if self.unique_in().is_some() => self.unique_in().map(|shape| advise(shape, puzzle.givens())),
            Verdict::None => match puzzle {
                Sudoku::Classic(grid) => grid.clash().map(|clash| describe(clash, grid)),
                Sudoku::Variant(variant) => variant.breach(variant.givens()).map(|breach| breach.to_string()),
            },
            Verdict::Undecided => Some("timed out; a longer --timeout may decide it".into()),
            Verdict::Unique | Verdict::Multiple => None,
        };
        match &self.further {
            Some(further) if self.is_unfinished() => {
                Some(of_verdict.into_iter().chain(further.unfinished.clone()).collect::<Vec<_>>().join("; "))
            }
            _ => of_verdict,
        }
    }

    pub(super) fn further(&mut self) -> &mut Further {
        self.further.get_or_insert_default()
    }
}

fn advise(shape: Shape, puzzle: &Grid) -> String {
    let clash = puzzle.clash().map_or(String::new(), |clash| format!("{clash}; "));
    format!("{clash}unique with {shape} boxes: try --box {shape}")
}

fn describe(clash: Clash, puzzle: &Grid) -> String {
    match puzzle.shape_without_clash() {
        Some(shape) => format!("{clash}; nothing clashes with {shape} boxes: try --box {shape}"),
        None => clash.to_string(),
    }
}
