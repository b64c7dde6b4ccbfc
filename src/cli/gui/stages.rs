//! A hint, cut into stages that each give a little more away: where to look, the techniques, the
//! move. `page/api.js` has the same types.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::grid::{Cell, Shape, Unit};
use crate::play::{Hint, Move, Step};
use crate::rate::Technique;
use crate::words::list;

#[derive(Serialize)]
pub(super) struct StagedHint {
    stages: Vec<Stage>,
    /// The move that the last stage names.
    action: String,
}

/// Cells are given by their place in row order.
#[derive(Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Stage {
    title: String,
    text: String,
    region: Vec<usize>,
    pattern: Vec<usize>,
    /// Cells and digits, from this stage and those before it.
    ruled_out: Vec<(usize, u8)>,
    placed: Option<(usize, u8)>,
}

impl StagedHint {
    pub(super) fn of(hint: &Hint, shape: Shape) -> Self {
        let Hint { eliminations, conclusion, remedy } = hint;
        let mut stages = vec![where_to_look(eliminations.first().unwrap_or(conclusion), shape)];
        let mut ruled_out = Vec::new();
        for step in eliminations.iter().chain([conclusion]) {
            ruled_out.extend(step.ruled_out.iter().map(|&(cell, digit)| (shape.index_of(cell), digit)));
            stages.push(Stage {
                title: step.title(),
                text: step.words.clone(),
                region: cells_of(&step.units, shape),
                pattern: step.cells.iter().map(|&cell| shape.index_of(cell)).collect(),
                ruled_out: ruled_out.clone(),
                placed: None,
            });
        }
        // The words of the conclusion name the move, so they wait for a stage of their own.
        let last = stages.pop().unwrap_or_default();
        stages.push(Stage { title: hint.title(), text: teaser(hint), ..last.clone() });
        let placed = match *remedy {
            Move::Place(cell, digit) => Some((shape.index_of(cell), digit)),
            _ => None,
        };
        stages.push(Stage { title: "The move".into(), placed, ..last });
        Self { stages, action: remedy.to_string() }
    }
}

fn where_to_look(step: &Step, shape: Shape) -> Stage {
    let box_of = |&cell: &Cell| Unit::Box(shape.box_of(cell));
    let units = match step.units.is_empty() {
        true => Vec::from_iter(step.cells.iter().map(box_of).collect::<BTreeSet<_>>()),
        false => step.units.clone(),
    };
    let text = format!("Look at {}.", list(&units, "and"));
    Stage { title: "Where to look".into(), text, region: cells_of(&units, shape), ..Stage::default() }
}

/// Names the cells of the last step, for those who cannot see them highlighted, but not the digit.
fn teaser(hint: &Hint) -> String {
    let Step { technique, cells, units, .. } = &hint.conclusion;
    let (cells, units) = (list(cells, "and"), list(units, "and"));
    match (hint.remedy, technique) {
        (Move::Erase(_), _) => format!("Think again about {cells}."),
        (_, None) => format!("No single is left, but {cells} has the fewest candidates."),
        (_, Some(Technique::LastCell)) => format!("In {units}, only {cells} is empty."),
        (_, Some(Technique::HiddenSingle)) => format!("In {units}, one digit has no place but {cells}."),
        (_, Some(Technique::NakedSingle)) => format!("All digits but one are ruled out for {cells}."),
        _ => format!("A digit follows from {cells}."),
    }
}

fn cells_of(units: &[Unit], shape: Shape) -> Vec<usize> {
    units.iter().flat_map(|&unit| shape.cells_of(unit)).map(|cell| shape.index_of(cell)).collect()
}
