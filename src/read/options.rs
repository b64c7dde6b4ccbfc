//! What the user can say about the input.

use std::path::PathBuf;

use globset::{Glob, GlobSet};

use super::Mould;
use crate::grid::{Alphabet, Shape, ShapeError};
use crate::variant::RuleKind;

/// Settings for reading. The default detects everything, and keeps only the puzzles.
#[derive(Clone, Debug, Default)]
pub(crate) struct Options {
    /// The boxes of every puzzle of this side. Other puzzles keep their usual shape.
    pub(crate) shape: Option<Shape>,
    pub(crate) alphabet: Option<Alphabet>,
    pub(crate) format: Option<InputFormat>,
    /// A table's column or a JSON key, by name, or a column by its number from 1.
    pub(crate) puzzle_column: Option<String>,
    pub(crate) solution_column: Option<String>,
    /// Unless it is empty, a walk reads just the files that match.
    pub(crate) include: GlobSet,
    pub(crate) exclude: GlobSet,
    pub(crate) hidden: bool,
    /// Whether a walk enters links to folders. Links to files are always read.
    pub(crate) follow_links: bool,
    /// Whether a walk reads gridmill's reports too.
    pub(crate) read_reports: bool,
    /// Files that this run writes. They need not exist yet, and a walk passes them in silence.
    pub(crate) ignore: Vec<PathBuf>,
    /// Put on every puzzle.
    pub(crate) rules: Vec<RuleKind>,
    /// The command or option for whose sake variants are errors.
    pub(crate) classic_only: Option<&'static str>,
    pub(crate) want_labels: bool,
    pub(crate) want_answers: bool,
    /// Whether the answers are to be marked, so that a reference must not pass for an attempt.
    pub(crate) is_grading: bool,
    /// Unless it is empty, the input is a submission: its records are answers to such puzzles.
    pub(crate) answers_to: Vec<Mould>,
    /// Whether a record from a table keeps its whole row.
    pub(crate) want_rows: bool,
    /// Whether a puzzle keeps what stands beside it on its line, or in its f-puzzles object.
    pub(crate) want_margins: bool,
    /// Whether a row from Parquet also keeps its values as the file stores them.
    pub(crate) want_stored: bool,
    #[cfg(test)]
    pub(crate) shuns_short_cuts: bool,
}

impl Options {
    pub(super) fn shape_for(&self, side: usize) -> Result<Shape, ShapeError> {
        self.shape.filter(|shape| shape.side() == side).map_or_else(|| Shape::with_side(side), Ok)
    }

    pub(super) fn is_submission(&self) -> bool {
        !self.answers_to.is_empty()
    }

    /// Whether 81 digits and dots mean what they usually do. Every short cut asks this first.
    pub(super) fn is_classic_plain(&self) -> bool {
        #[cfg(test)]
        if self.shuns_short_cuts {
            return false;
        }
        matches!(self.alphabet, None | Some(Alphabet::Standard))
    }
}

/// Compiles the patterns of `--include` or `--exclude`.
pub(crate) fn glob_set(patterns: &[String]) -> Result<GlobSet, globset::Error> {
    GlobSet::new(patterns.iter().map(|pattern| Glob::new(pattern)).collect::<Result<Vec<_>, _>>()?)
}

/// A family of layouts, to overrule detection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InputFormat {
    /// A puzzle a line.
    Line,
    /// A row of a grid a line.
    Grid,
    /// A table with a puzzle a row, separated by commas, semicolons or tabs.
    Csv,
    Json,
    JsonLines,
    Xml,
}

impl InputFormat {
    pub(crate) const ALL: [Self; 6] =
        [Self::Line, Self::Grid, Self::Csv, Self::Json, Self::JsonLines, Self::Xml];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Grid => "grid",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::JsonLines => "jsonl",
            Self::Xml => "xml",
        }
    }
}
