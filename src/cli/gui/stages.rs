//! A hint, cut into stages that each give a little more away: where to look, the techniques, the
//! move. `page/api.js` has the same types.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::grid::{Alphabet, Cell, Shape, Unit};
use crate::play::{Conclusion, Hint, Move, Puzzle, heading};
use crate::rate::{Area, Link, Step, Technique};
use crate::words::list;

#[derive(Serialize)]
pub(super) struct StagedHint {
    stages: Vec<Stage>,
    /// The place of the stage that brings in the last step, and does not yet give the move away.
    brink: usize,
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
    chain: Option<Chain>,
}

/// One line of argument, to be drawn on the board.
#[derive(Clone, Serialize)]
struct Chain {
    /// A cell, a digit, and whether the cell holds it. The first is supposed.
    claims: Vec<(usize, u8, bool)>,
    links: Vec<Link>,
    /// The whole step, for those who would rather read.
    words: String,
}

impl StagedHint {
    pub(super) fn of(hint: &Hint, puzzle: &Puzzle) -> Self {
        let (Hint { eliminations, conclusion, remedy }, shape) = (hint, puzzle.shape());
        let mut stages = vec![where_to_look(eliminations.first().or(conclusion.step()), *remedy, shape)];
        let mut ruled_out = Vec::new();
        for step in eliminations {
            let mut told = stages_of(step, &ruled_out, puzzle);
            ruled_out.extend(step.eliminations.iter().map(|&(cell, digit)| (shape.index_of(cell), digit)));
            if let Some(last) = told.last_mut() {
                last.ruled_out.clone_from(&ruled_out);
            }
            stages.append(&mut told);
        }
        let target = Stage { pattern: places(remedy.cell(), shape), ..Stage::default() };
        let (shown, mut told) = match conclusion.step() {
            Some(step) => (Stage::of(step, &ruled_out, shape), stages_of(step, &ruled_out, puzzle)),
            None => (target.clone(), vec![Stage { text: conclusion.words().into(), ..target }]),
        };
        if let Some(last) = told.last_mut() {
            last.title = "The move".into();
            if let Move::Place(cell, digit) = *remedy {
                last.placed = Some((shape.index_of(cell), digit));
            }
        }
        // The words of the conclusion name the move, so its cells come first, without them.
        let brink = stages.len();
        stages.push(Stage { title: conclusion.title(), text: teaser(hint), ..shown });
        stages.append(&mut told);
        Self { stages, brink, action: remedy.to_string() }
    }
}

impl Stage {
    fn of(step: &Step, ruled_out: &[(usize, u8)], shape: Shape) -> Self {
        Self {
            title: heading(step.technique),
            text: step.words.clone(),
            region: cells_of(&step.areas, shape),
            pattern: places(step.cells.iter().copied(), shape),
            ruled_out: ruled_out.into(),
            ..Self::default()
        }
    }
}

/// One for a pattern, or one for each line of argument.
fn stages_of(step: &Step, ruled_out: &[(usize, u8)], puzzle: &Puzzle) -> Vec<Stage> {
    let (shape, whole) = (puzzle.shape(), Stage::of(step, ruled_out, puzzle.shape()));
    let Some(upshot) = &step.upshot else { return vec![whole] };
    let stage = |at: usize| {
        let claims = &step.chains[at];
        let ending = if at + 1 == step.chains.len() { upshot } else { "" };
        let is_again = at > 0 && step.chains[0].first() == claims.first();
        let chain = Chain {
            claims: claims.iter().map(|&(cell, digit, holds)| (shape.index_of(cell), digit, holds)).collect(),
            links: step.links[at].clone(),
            words: step.words.clone(),
        };
        Stage {
            text: format!("{} {ending}", outline(claims, is_again, puzzle.alphabet())).trim_end().into(),
            pattern: places(BTreeSet::from_iter(claims.iter().map(|claim| claim.0)), shape),
            chain: Some(chain),
            ..whole.clone()
        }
    };
    (0..step.chains.len()).map(stage).collect()
}

/// Where a chain starts and ends. The second half of a contradiction starts as the first did.
fn outline(claims: &[(Cell, u8, bool)], is_again: bool, alphabet: Alphabet) -> String {
    let mut said = claims.iter().map(|&(cell, digit, holds)| {
        format!("{cell} {} {}", if holds { "is" } else { "is not" }, alphabet.symbol(digit))
    });
    let (again, also) = if is_again { (" again", " also") } else { ("", "") };
    let start = format!("Suppose{again} that {}.", said.next().unwrap_or_default());
    said.next_back().map_or(start.clone(), |end| format!("{start} The arrows{also} show that {end}."))
}

/// The houses of the first step, or else the boxes around its cells. Without boxes, rows serve.
fn where_to_look(first: Option<&Step>, remedy: Move, shape: Shape) -> Stage {
    let around =
        |cell: Cell| if shape.is_flat() { Unit::Row(cell.row()) } else { Unit::Box(shape.box_of(cell)) };
    let area = |unit| Area::of(unit, shape);
    // A chain may go everywhere, so its start is the place to look.
    let cells = first.map_or(Vec::from_iter(remedy.cell()), |step| match &step.chains[..] {
        [] => step.cells.clone(),
        chains => chains.iter().map(|chain| chain[0].0).collect(),
    });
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
        Conclusion::Step(step) => match step.technique {
            Technique::LastCell => format!("In {}, only {target} is empty.", names_of(&step.areas)),
            Technique::HiddenSingle => {
                format!("In {}, one digit has no place but {target}.", names_of(&step.areas))
            }
            Technique::NakedSingle => format!("All digits but one are ruled out for {target}."),
            Technique::Search => format!("No technique helps, but {target} has the fewest candidates."),
            _ if !step.chains.is_empty() => {
                format!("A chain through these cells gives the digit of {target}.")
            }
            _ => format!("A digit follows from {}.", list(&step.cells, "and")),
        },
    }
}

fn names_of(areas: &[Area]) -> String {
    list(areas.iter().map(|area| &area.name), "and")
}

fn cells_of(areas: &[Area], shape: Shape) -> Vec<usize> {
    places(areas.iter().flat_map(|area| area.cells.iter().copied()), shape)
}

fn places(cells: impl IntoIterator<Item = Cell>, shape: Shape) -> Vec<usize> {
    cells.into_iter().map(|cell| shape.index_of(cell)).collect()
}
