//! One step of a solve, from either ladder, as it is shown.

use std::fmt;

use super::deduction::Deduction;
use super::{Difficulty, Level, Rating, Technique};
use crate::grid::{Alphabet, Cell, Shape, Unit};

/// One step of a solve: a pattern, and what follows from it. `Display` gives the reasoning in plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(crate) technique: Technique,
    pub(super) difficulty: Difficulty,
    pub(crate) rating: Option<Rating>,
    /// Orders the steps of one solve by how hard they are.
    pub(super) rank: u8,
    pub(crate) placement: Option<(Cell, u8)>,
    pub(crate) eliminations: Vec<(Cell, u8)>,
    /// The cells of the pattern, in row order. There is one at least.
    pub(crate) cells: Vec<Cell>,
    /// The digits of the pattern, smallest first.
    pub(crate) digits: Vec<u8>,
    /// The houses that the pattern lies in, if any.
    pub(crate) areas: Vec<Area>,
    /// The lines of argument of a chain or a trial: each says in turn whether a cell holds a digit.
    pub(crate) chains: Vec<Vec<(Cell, u8, bool)>>,
    /// For each of `chains`, which claims follow from which.
    pub(crate) links: Vec<Vec<Link>>,
    /// Whole sentences, outcome included.
    pub(crate) words: String,
    /// What is left to say once `chains` are drawn, if there are any.
    pub(crate) upshot: Option<String>,
}

/// The places in a chain of a claim, and of a later one that rests on it.
pub(crate) type Link = [usize; 2];

/// A row, a box, a diagonal or the like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Area {
    /// As in `row 4`.
    pub(crate) name: String,
    pub(crate) cells: Vec<Cell>,
}

impl Area {
    pub(crate) fn of(unit: Unit, shape: Shape) -> Self {
        Self { name: unit.to_string(), cells: shape.cells_of(unit).collect() }
    }
}

impl Step {
    pub(super) fn of(deduction: &Deduction, alphabet: Alphabet) -> Self {
        let words = deduction.in_words(alphabet);
        // Each chain is a sentence, and one more concludes.
        let upshot = deduction.links.first().and_then(|_| words.rsplit(". ").next()).map(String::from);
        Self {
            technique: deduction.technique,
            difficulty: deduction.rating.into(),
            rating: Some(deduction.rating),
            rank: deduction.rating.tenths(),
            placement: deduction.placement(),
            eliminations: deduction.eliminations(),
            cells: deduction.cells(),
            digits: deduction.digits(),
            areas: deduction.units().into_iter().map(|unit| Area::of(unit, Shape::CLASSIC)).collect(),
            chains: deduction.chains(),
            links: deduction.links.clone(),
            words,
            upshot,
        }
    }

    /// The kind of pattern.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// How hard the step is.
    pub fn level(&self) -> Level {
        Level { difficulty: self.difficulty, technique: Some(self.technique), rating: self.rating }
    }

    /// The cell that this step fills, and its digit.
    pub fn placement(&self) -> Option<(Cell, u8)> {
        self.placement
    }

    /// The candidates that this step removes, in row order. A placement lists none.
    pub fn eliminations(&self) -> &[(Cell, u8)] {
        &self.eliminations
    }

    /// The cells of the pattern, in row order.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.words)
    }
}
