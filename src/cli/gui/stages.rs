//! A hint, cut into stages that each give a little more away: where to look, the techniques, the
//! move. `page/api.js` has the same types.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::grid::{Cell, Shape, Unit};
use crate::play::{Conclusion, Hint, Move, heading};
use crate::rate::{Area, Step, Technique};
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
        let steps = Vec::from_iter(eliminations.iter().chain(conclusion.step()));
        let mut stages = vec![where_to_look(steps.first().copied(), *remedy, shape)];
        let mut ruled_out = Vec::new();
        for step in steps {
            ruled_out.extend(step.eliminations.iter().map(|&(cell, digit)| (shape.index_of(cell), digit)));
            stages.push(Stage {
                title: heading(step.technique),
                text: step.words.clone(),
                region: cells_of(&step.areas, shape),
                pattern: step.cells.iter().map(|&cell| shape.index_of(cell)).collect(),
                ruled_out: ruled_out.clone(),
                placed: None,
            });
        }
        // The words of the conclusion name the move, so they wait for a stage of their own.
        let target = Vec::from_iter(remedy.cell().map(|cell| shape.index_of(cell)));
        let last = stages
            .pop_if(|_| conclusion.step().is_some())
            .unwrap_or(Stage { pattern: target, ..Stage::default() });
        stages.push(Stage { title: conclusion.title(), text: teaser(hint), ..last.clone() });
        let placed = match *remedy {
            Move::Place(cell, digit) => Some((shape.index_of(cell), digit)),
            _ => None,
        };
        stages.push(Stage { title: "The move".into(), text: conclusion.words().into(), placed, ..last });
        Self { stages, action: remedy.to_string() }
    }
}

/// The houses of the first step, or else the boxes around its cells. Without boxes, rows serve.
fn where_to_look(first: Option<&Step>, remedy: Move, shape: Shape) -> Stage {
    let around =
        |cell: Cell| if shape.is_flat() { Unit::Row(cell.row()) } else { Unit::Box(shape.box_of(cell)) };
    let area = |unit| Area::of(unit, shape);
    let cells = first.map_or(Vec::from_iter(remedy.cell()), |step| step.cells.clone());
    let areas = match first.filter(|step| !step.areas.is_empty()) {
        Some(step) => step.areas.clone(),
        None => BTreeSet::from_iter(cells.into_iter().map(around)).into_iter().map(area).collect(),
    };
    let text = format!("Look at {}.", names_of(&areas));
    Stage { title: "Where to look".into(), text, region: cells_of(&areas, shape), ..Stage::default() }
}

/// Names the cells of the last step, for those who cannot see them highlighted, but not the digit.
fn teaser(hint: &Hint) -> String {
    let target = list(hint.remedy.cell(), "and");
    match &hint.conclusion {
        Conclusion::Mistake(_) => format!("Think again about {target}."),
        Conclusion::Revelation(_) => {
            format!("No step was found in time, but {target} has the fewest candidates.")
        }
        Conclusion::Step(Step { technique, cells, areas, .. }) => match technique {
            Technique::LastCell => format!("In {}, only {target} is empty.", names_of(areas)),
            Technique::HiddenSingle => {
                format!("In {}, one digit has no place but {target}.", names_of(areas))
            }
            Technique::NakedSingle => format!("All digits but one are ruled out for {target}."),
            Technique::Search => format!("No technique helps, but {target} has the fewest candidates."),
            _ => format!("A digit follows from {}.", list(cells, "and")),
        },
    }
}

fn names_of(areas: &[Area]) -> String {
    list(areas.iter().map(|area| &area.name), "and")
}

fn cells_of(areas: &[Area], shape: Shape) -> Vec<usize> {
    areas.iter().flat_map(|area| &area.cells).map(|&cell| shape.index_of(cell)).collect()
}
