//! Why a step is right, in words and as the parts of the grid that show it.

use super::geometry::House;
use super::set::{self, Set};
use super::{Clue, Geometry};
use crate::grid::{Alphabet, Shape};
use crate::rate::Area;
use crate::rate::step::Link;
use crate::variant::{Rule, naming};
use crate::words::list;

pub(super) struct Reason {
    /// A sentence that lacks its conclusion.
    pub(super) words: String,
    pub(super) cells: Vec<usize>,
    pub(super) digits: Set,
    pub(super) areas: Vec<Area>,
    pub(super) trial: Option<Trial>,
    /// Cells, each with the digits that earlier steps may have had to rule out of it.
    pub(super) read: Vec<(usize, Set)>,
    pub(super) shape: Shape,
}

pub(super) struct Trial {
    /// The digit that is supposed, and those that follow.
    pub(super) chain: Vec<(usize, u8)>,
    pub(super) links: Vec<Link>,
    /// The contradiction, as a clause.
    pub(super) ending: String,
}

impl Reason {
    pub(super) fn within<'a>(self, houses: impl IntoIterator<Item = &'a House>) -> Self {
        let area = |house: &House| Area {
            name: house.to_string(),
            cells: house.cells.iter().map(|&cell| self.shape.cell_at(cell)).collect(),
        };
        Self { areas: houses.into_iter().map(area).collect(), ..self }
    }

    pub(super) fn reading(self, cells: Vec<usize>, digits: Set) -> Self {
        Self { read: cells.into_iter().map(|cell| (cell, digits)).collect(), ..self }
    }
}

/// Names things as the puzzle's reader would.
#[derive(Clone, Copy)]
pub(super) struct Narrator {
    shape: Shape,
    alphabet: Alphabet,
}

impl Narrator {
    pub(super) fn new(geometry: &Geometry, alphabet: Alphabet) -> Self {
        Self { shape: geometry.shape, alphabet }
    }

    /// A reason that rests on the candidates of `cells`, unless it is [`reading`](Reason::reading) others.
    pub(super) fn reason(self, words: String, cells: impl IntoIterator<Item = usize>, digits: Set) -> Reason {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        let read = cells.iter().map(|&cell| (cell, Set::MAX)).collect();
        Reason { words, cells, digits, areas: Vec::new(), trial: None, read, shape: self.shape }
    }

    pub(super) fn cells(self, cells: impl IntoIterator<Item = usize>) -> String {
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        list(cells.into_iter().map(|cell| self.shape.cell_at(cell)), "and")
    }

    pub(super) fn any_of(self, cells: impl IntoIterator<Item = usize>) -> String {
        list(cells.into_iter().map(|cell| self.shape.cell_at(cell)), "or")
    }

    pub(super) fn digits(self, digits: Set, conjunction: &str) -> String {
        list(set::digits(digits).map(|digit| self.alphabet.symbol(digit)), conjunction)
    }

    pub(super) fn claim(self, cell: usize, digit: u8) -> String {
        format!("{} is {}", self.shape.cell_at(cell), self.alphabet.symbol(digit))
    }

    pub(super) fn symbols(self, digits: Set, between: &str) -> String {
        Vec::from_iter(set::digits(digits).map(|digit| self.alphabet.symbol(digit).to_string())).join(between)
    }

    /// As in `the cage at r1c1`.
    pub(super) fn name(self, clue: &Clue) -> String {
        let name = naming::name(&clue.rule, self.shape);
        match clue.rule {
            Rule::Mark(_, cell) => {
                format!("{} at {}", name.replace("its ", "the "), self.cells([cell.into()]))
            }
            Rule::Edge(..) | Rule::NonConsecutive | Rule::NegativeRatio | Rule::NegativeXv => {
                format!("{name} at {}", self.cells(clue.cells.clone()))
            }
            _ => name,
        }
    }
}
