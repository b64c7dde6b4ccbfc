//! The `grid` of an f-puzzles object: givens, pencilmarks and regions.

use serde::de::IgnoredAny;
use serde::{Deserialize, Deserializer};

use super::parse;
use crate::grid::Shape;
use crate::variant::build::need;
use crate::variant::{Draft, Flaw, Mark, Rule, Spot};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a cell")]
struct Cell {
    value: Option<u32>,
    given: Option<bool>,
    given_pencil_marks: Option<Vec<u32>>,
    /// Absent for the cell's box, and null for none.
    #[serde(default, deserialize_with = "present")]
    region: Option<Option<u32>>,
    parity: Option<Parity>,
    #[serde(rename = "centerPencilMarks")]
    _center: Option<IgnoredAny>,
    #[serde(rename = "cornerPencilMarks")]
    _corner: Option<IgnoredAny>,
    #[serde(rename = "c")]
    _colour: Option<IgnoredAny>,
    #[serde(rename = "cArray")]
    _colours: Option<IgnoredAny>,
    #[serde(rename = "highlightArray")]
    _highlights: Option<IgnoredAny>,
    #[serde(rename = "highlight")]
    _highlight: Option<IgnoredAny>,
}

#[derive(Clone, Copy, Deserialize)]
enum Parity {
    Odd,
    Even,
}

fn present<'a, D: Deserializer<'a>>(value: D) -> Result<Option<Option<u32>>, D::Error> {
    Option::deserialize(value).map(Some)
}

/// Where a side has no boxes, f-puzzles makes its rows the regions.
pub(super) fn usual_shape(side: usize) -> Shape {
    Shape::with_side(side).unwrap_or(Shape::flat(side))
}

/// Takes the cells, and returns whether they have a player's entries and no given.
pub(super) fn fill(draft: &mut Draft, json: &str) -> Result<bool, Flaw> {
    let (rows, side): (Vec<Vec<Cell>>, _) = (parse(json)?, draft.side());
    need!(rows.len() == side, "it has {} rows, not {side}", rows.len());
    for (number, row) in (1..).zip(&rows) {
        need!(row.len() == side, "row {number} has {} cells, not {side}", row.len());
    }
    let (cells, shape) = (|| rows.iter().flatten(), usual_shape(side));
    if shape.is_flat() || cells().any(|cell| cell.region.is_some()) {
        let region = |(cell, at): (&Cell, _)| cell.region.unwrap_or(Some(shape.box_of(at) as u32));
        draft.divide(&Vec::from_iter(cells().zip(shape.cells()).map(region)))?;
    }
    for (at, cell) in cells().enumerate() {
        match (cell.value.filter(|_| cell.given == Some(true)), &cell.given_pencil_marks) {
            (Some(digit), _) => draft.give(at, digit)?,
            (_, Some(marks)) if !marks.is_empty() => draft.pencil(at, marks.iter().copied())?,
            _ => {}
        }
        match cell.parity {
            Some(Parity::Odd) => draft.add(Rule::Mark(Mark::Odd, at as Spot))?,
            Some(Parity::Even) => draft.add(Rule::Mark(Mark::Even, at as Spot))?,
            None => {}
        }
    }
    Ok(cells().any(|cell| cell.value.is_some()) && cells().all(|cell| cell.given != Some(true)))
}
