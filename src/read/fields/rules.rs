//! The rules beside a puzzle that can be read: a map of regions, and ipuz's diagonals.

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::grid::grid_in;
use super::survey::{Content, Field};
use crate::grid::Shape;
use crate::read::notation::title;
use crate::read::variant::Topic;
use crate::read::{Fault, Options, Record, names};
use crate::variant::format::jigsaw;
use crate::variant::{Draft, Rule, RuleKind, Slope, Variant};

/// The words of a name for regions that take the place of the boxes, unlike `extra_regions`.
const REGIONS: [&str; 9] =
    ["region", "regions", "zones", "jigsaw", "irregular", "map", "layout", "ids", "grid"];

/// Gives the `record` of `puzzle` the rules that `fields` state, or refuses it if any cannot be read.
pub(super) fn apply(fields: &[&Field], puzzle: &Field, record: &mut Record, options: &Options) {
    if let Some(variant) = record.variant().filter(|_| record.is_whole()) {
        if let Some(field) = fields.iter().find(|field| adds_to(variant, field, options)) {
            record.fail(field.refusal());
        }
        return;
    }
    let map = fields.iter().position(|field| is_map(field));
    if let Some(map) = map.map(|at| fields[at].member.value.text()) {
        let labels = jigsaw::labels(&map);
        if let Err(Fault::Side(_)) = record.puzzle {
            // A prime side has no boxes, and now needs none.
            let flat = Options { shape: Some(Shape::flat(labels.len().isqrt())), ..Options::default() };
            let reading = grid_in(&puzzle.member.value, true, &flat);
            record.puzzle = reading.unwrap_or(Err(Fault::NoPuzzle)).map(|(grid, _)| grid);
        }
        record.amend(|draft| jigsaw::divide(draft, &labels));
    }
    let is_known = |kind| options.rules.contains(&kind) || kind == RuleKind::Jigsaw && map.is_some();
    for (_, field) in fields.iter().enumerate().filter(|&(at, _)| Some(at) != map) {
        let side = record.sudoku().map_or(0, |puzzle| puzzle.givens().shape().side());
        match ipuz_diagonals(field, side) {
            Some(slopes) => {
                record.amend(|draft| slopes.into_iter().try_for_each(|it| draft.add(Rule::Diagonal(it))))
            }
            None if kind_named_by(field).is_some_and(is_known) => {}
            None => record.refuse(&field.refusal()),
        }
    }
}

/// Whether a switch or a map states a rule that `variant` lacks. Words may only describe it.
fn adds_to(variant: &Variant, field: &Field, options: &Options) -> bool {
    if is_map(field) {
        let mut draft = Draft::from(variant.clone());
        let divided = jigsaw::divide(&mut draft, &jigsaw::labels(&field.member.value.text()));
        return divided.is_err() || draft.finish() != *variant;
    }
    let is_new = |kind| !variant.kinds().contains(&kind) && !options.rules.contains(&kind);
    field.name.topic == Some(Topic::Clues) && kind_named_by(field).is_some_and(is_new)
}

fn is_map(field: &Field) -> bool {
    let is_named = || names::words(&field.member.name).iter().all(|word| REGIONS.contains(&word.as_str()));
    (matches!(field.content, Content::Grid(_)) || is_named())
        && crate::read::variant::is_map(&field.member.value)
}

/// The kind of rule that a field only names, as `"type": "windoku"` and `"antiKnight": true` do.
fn kind_named_by(field: &Field) -> Option<RuleKind> {
    let value = &field.member.value;
    match field.name.topic? {
        Topic::Clues if value.size() <= "true".len() && !value.has_members() => {
            title::kind_named(&field.member.name)
        }
        _ => title::kind_named(value.as_str()?),
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Zone {
    cells: Vec<[usize; 2]>,
    #[serde(rename = "style")]
    _style: Option<IgnoredAny>,
}

/// The diagonals of ipuz's `kind` or `zones`, if the field states nothing else.
fn ipuz_diagonals(field: &Field, side: usize) -> Option<Vec<Slope>> {
    let json = field.member.value.text();
    match &*field.member.name {
        "kind" => {
            let is_known = |kind: &String| {
                let name = kind.split_once("//ipuz.org/").and_then(|(_, name)| name.split('#').next());
                matches!(name, Some("sudoku" | "sudoku/diagonalsudoku"))
            };
            let kinds: Vec<String> = serde_json::from_str(&json).ok()?;
            kinds.iter().all(is_known).then(|| vec![Slope::Falling, Slope::Rising])
        }
        "zones" => {
            serde_json::from_str::<Vec<Zone>>(&json).ok()?.into_iter().map(|it| slope_of(it, side)).collect()
        }
        _ => None,
    }
}

/// Files count from 0 or from 1, and a whole diagonal shows which.
fn slope_of(Zone { mut cells, .. }: Zone, side: usize) -> Option<Slope> {
    cells.sort_unstable();
    let first = cells.first().map(|cell| cell[0]).filter(|&first| first <= 1)?;
    let is = |across: &dyn Fn(usize) -> usize| {
        (0..side).map(|at| [first + at, first + across(at)]).eq(cells.clone())
    };
    is(&|at| at).then_some(Slope::Falling).or(is(&|at| side - 1 - at).then_some(Slope::Rising))
}
