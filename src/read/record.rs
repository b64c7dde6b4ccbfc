//! One row of a report, before it is solved.

use std::num::NonZeroU64;

use super::ruled::Ruled;
use super::{Fault, Options, TableRow};
use crate::grid::{Alphabet, Grid, Shape};

/// A puzzle, or the reason why there is none where one was expected.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Record {
    /// Where it starts, if the format has lines.
    pub(crate) line: Option<NonZeroU64>,
    /// The classic puzzle. [`Record::sudoku`] also gives a variant.
    pub(crate) puzzle: Result<Grid, Fault>,
    /// How the input spelled the digits.
    pub(crate) alphabet: Alphabet,
    pub(super) extras: Option<Box<Extras>>,
}

/// What came with a puzzle, as far as the options ask for it.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Extras {
    pub(super) label: String,
    /// What stood before and after a puzzle that shared its line with a label, less any other grid.
    pub(super) margins: Option<[String; 2]>,
    pub(super) answer: Option<Answer>,
    pub(super) row: Option<TableRow>,
    pub(super) ruled: Option<Box<Ruled>>,
    /// Whether the grid is an answer that came with no puzzle. Only a file of such grids has them checked.
    pub(super) is_lone_answer: bool,
}

/// A solution that the input supplied. Nothing here says that it is right.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    /// A grid of the puzzle's shape, which may have blanks.
    Grid(Grid),
    /// Too few cells for the puzzle.
    Short(Fault),
    /// A spreadsheet took it for a number, and dropped most of its digits.
    Rounded,
    /// Too many cells, or a symbol that is no digit of the puzzle.
    Malformed(Fault),
    /// Nothing that is nearly a grid.
    NoGrid,
}

impl Answer {
    /// What was read where the answer to a puzzle of `shape` belongs, unless nothing stood there.
    pub(crate) fn to(shape: Shape, reading: Result<&Grid, &Fault>) -> Option<Self> {
        Some(match reading {
            Ok(grid) => grid.with_shape(shape).map(Self::Grid).unwrap_or_else(|| {
                let (own, side) = (grid.shape().side(), shape.side());
                let fault = Fault::Reported(format!("a {own}x{own} grid, where the puzzle is {side}x{side}"));
                if own < side { Self::Short(fault) } else { Self::Malformed(fault) }
            }),
            Err(Fault::Empty) => return None,
            Err(Fault::NoPuzzle) => Self::NoGrid,
            Err(Fault::DigitsDropped(_)) => Self::Rounded,
            Err(fault @ Fault::CellCount(found)) if *found < shape.cell_count() => Self::Short(fault.clone()),
            Err(fault @ Fault::RowCount { found, side }) if found < side => Self::Short(fault.clone()),
            Err(fault) => Self::Malformed(fault.clone()),
        })
    }
}

impl Record {
    /// A `line` of 0 stands for none.
    #[inline]
    pub(crate) fn new(line: u64, puzzle: Result<Grid, Fault>, alphabet: Alphabet) -> Self {
        Self { line: NonZeroU64::new(line), puzzle, alphabet, extras: None }
    }

    pub(super) fn fault(line: u64, fault: Fault) -> Self {
        Self::new(line, Err(fault), Alphabet::Standard)
    }

    /// The id, title or comment that came with the puzzle; empty if there was none.
    pub(crate) fn label(&self) -> &str {
        self.extras.as_ref().map_or("", |extras| &extras.label)
    }

    /// What stood before and after the puzzle on its line.
    pub(crate) fn margins(&self) -> Option<&[String; 2]> {
        self.extras.as_ref()?.margins.as_ref()
    }

    pub(crate) fn answer(&self) -> Option<&Answer> {
        self.extras.as_ref()?.answer.as_ref()
    }

    pub(crate) fn table_row(&self) -> Option<&TableRow> {
        self.extras.as_ref()?.row.as_ref()
    }

    /// This record with `label`, which costs nothing if it is empty.
    pub(super) fn labelled(mut self, label: &str) -> Self {
        if !label.is_empty() {
            self.extras_mut().label = label.into();
        }
        self
    }

    /// Keeps what `options` want of a label on the puzzle's line, and of the text around the puzzle.
    pub(super) fn annotate(
        &mut self,
        label: String,
        margins: impl FnOnce() -> Option<[String; 2]>,
        options: &Options,
    ) {
        if options.want_margins && !label.is_empty() {
            self.extras_mut().margins = margins();
        }
        if options.want_labels && !label.is_empty() {
            self.extras_mut().label = label;
        }
    }

    /// Takes the boxes that the input states, such as `3x2`, unless the options give others.
    pub(super) fn use_boxes(&mut self, boxes: &str, options: &Options) {
        if let (Ok(grid), Ok(shape)) = (&mut self.puzzle, boxes.parse())
            && options.shape != Some(grid.shape())
            && let Some(reshaped) = grid.with_shape(shape)
        {
            *grid = reshaped;
        }
    }

    pub(super) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}

/// Adds `more` to `records`. The thousands of a chunk usually come at once, and are then not copied.
pub(super) fn append(records: &mut Vec<Record>, mut more: Vec<Record>) {
    if records.is_empty() { *records = more } else { records.append(&mut more) }
}
