//! A variant as an f-puzzles object.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::grid::usual_shape;
use crate::variant::build::all_digits;
use crate::variant::format::names::{self, DIRECTIONS, LINES, MARKS, NEGATIVES, OUTSIDE, SWITCHES};
use crate::variant::{Edge, Line, Mark, Outside, Rule, Spot, Sudoku, Variant};

/// The object of a puzzle up to 16x16, with its title if it has one.
pub(crate) fn write(puzzle: Sudoku, title: &str) -> String {
    puzzle.to_variant().expect("the side was checked").titled_fpuzzles(title)
}

impl Variant {
    /// The puzzle as f-puzzles JSON, on one line.
    pub fn to_fpuzzles(&self) -> String {
        self.titled_fpuzzles("")
    }

    fn titled_fpuzzles(&self, title: &str) -> String {
        let side = self.givens.shape().side();
        // An empty list of pencilmarks allows every digit, so a cell with no candidate is made odd and even.
        let hopeless = (0..self.pencilmarks.len()).filter(|&cell| self.pencilmarks[cell] == 0);
        let parities =
            hopeless.flat_map(|cell| [Mark::Odd, Mark::Even].map(|it| Rule::Mark(it, cell as Spot)));
        let mut lists: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
        let title = if title.is_empty() { String::new() } else { format!(r#""title":{},"#, json!(title)) };
        let mut json = format!(r#"{{"size":{side},{title}"grid":{}"#, self.rows());
        for rule in self.rules.iter().cloned().chain(parities) {
            match SWITCHES.iter().find(|named| named.rule == rule) {
                Some(switch) => json += &format!(r#","{}":true"#, switch.key),
                None => {
                    let (key, clue) = clue(&rule, side);
                    let drawing = drawing(&rule, key, &clue);
                    for (key, item) in [(key, clue)].into_iter().chain(drawing) {
                        lists.entry(key).or_default().push(item);
                    }
                }
            }
        }
        json.extend(lists.into_iter().map(|(key, items)| format!(r#","{key}":{}"#, Value::Array(items))));
        json + "}"
    }

    fn rows(&self) -> Value {
        let (side, regions) = (self.givens.shape().side(), self.region_of_each());
        let usual = usual_shape(side);
        let has_own_regions = usual.is_flat() || self.givens.shape() != usual;
        let cell = |at: usize| {
            let marks = self.pencilmarks.get(at).filter(|&&marks| marks != 0 && marks != all_digits(side));
            let mut cell = match (self.givens.digits()[at], marks) {
                (0, None) => json!({}),
                (0, Some(marks)) => {
                    json!({"givenPencilMarks": Vec::from_iter((1..=side).filter(|it| marks >> (it - 1) & 1 != 0))})
                }
                (digit, _) => json!({"value": digit, "given": true}),
            };
            if has_own_regions {
                cell["region"] = json!(regions[at]);
            }
            cell
        };
        (0..side).map(|row| Value::from_iter((row * side..(row + 1) * side).map(cell))).collect()
    }
}

/// The key of the list that `rule` belongs in, and its item there.
fn clue(rule: &Rule, side: usize) -> (&'static str, Value) {
    let name = |[row, column]: [u8; 2]| format!("R{row}C{column}");
    let list = |cells: &[Spot]| Vec::from_iter(cells.iter().map(|&spot| name(names::place_of(spot, side))));
    let valued = |cells: &[Spot], value: Option<String>| match value {
        Some(value) => json!({"cells": list(cells), "value": value}),
        None => json!({"cells": list(cells)}),
    };
    match rule {
        Rule::ExtraRegion(cells) => ("extraregion", valued(cells, None)),
        Rule::Cage { cells, total } => ("killercage", valued(cells, total.map(|it| it.to_string()))),
        Rule::Edge(Edge::Difference(by), cells) => {
            ("difference", valued(cells, (*by != 1).then(|| by.to_string())))
        }
        Rule::Edge(Edge::Ratio(by), cells) => ("ratio", valued(cells, (*by != 2).then(|| by.to_string()))),
        Rule::Edge(Edge::X, cells) => ("xv", valued(cells, Some("X".into()))),
        Rule::Edge(Edge::V, cells) => ("xv", valued(cells, Some("V".into()))),
        Rule::Mark(mark @ (Mark::RowIndexer | Mark::ColumnIndexer | Mark::BoxIndexer), cell) => {
            (names::of(&MARKS, mark).key, valued(&[*cell], None))
        }
        Rule::Mark(mark, cell) => (names::of(&MARKS, mark).key, json!({"cell": list(&[*cell])[0]})),
        Rule::Quadruple { cells, digits } => ("quadruple", json!({"cells": list(cells), "values": digits})),
        Rule::Clone(pairs) => {
            let [cells, clones] =
                [0, 1].map(|half| list(&Vec::from_iter(pairs.iter().map(|pair| pair[half]))));
            ("clone", json!({"cells": cells, "cloneCells": clones}))
        }
        Rule::Outside { kind, from, cells, value } => {
            let mut clue = json!({"cell": name(*from), "value": value.to_string()});
            let step = names::step_between(*from, names::place_of(cells[0], side));
            if let Some((direction, _)) = DIRECTIONS.iter().find(|known| known.1 == step) {
                (clue["cells"], clue["direction"]) = (json!(list(cells)), json!(direction));
            }
            (names::of(&OUTSIDE, kind).key, clue)
        }
        Rule::Arrow { circle, line } => ("arrow", json!({"cells": list(circle), "lines": [list(line)]})),
        Rule::Line(Line::Whispers(by), cells) => {
            ("whispers", json!({"lines": [list(cells)], "value": by.to_string()}))
        }
        Rule::Line(line, cells) => (names::of(&LINES, line).key, json!({"lines": [list(cells)]})),
        _ => ("negative", json!(NEGATIVES.iter().find(|named| named.rule == *rule).map(|named| named.key))),
    }
}

/// The keys that add-ons brought to f-puzzles come with a drawing, for the programs that do not know them.
fn drawing(rule: &Rule, key: &str, clue: &Value) -> Option<(&'static str, Value)> {
    let colour = match rule {
        Rule::Outside { kind: Outside::XSum | Outside::Skyscraper, .. } => {
            let (cells, value) = ([&clue["cell"]], &clue["value"]);
            let text = json!({"cells": cells, "value": value, "fontC": "#000000", "size": 0.7, "fromConstraint": key});
            return Some(("text", text));
        }
        Rule::Line(Line::Renban, _) => "#F067F0",
        Rule::Line(Line::Whispers(_), _) => "#67F067",
        Rule::Line(Line::RegionSum, _) => "#2ECBFF",
        Rule::Line(Line::Entropic, _) => "#FFCCAA",
        Rule::Line(Line::Modular, _) => "#33BBAA",
        Rule::Line(Line::Nabner, _) => "#C9C883",
        Rule::Line(Line::Zipper, _) => "#AC8AFF",
        Rule::Line(Line::SlowThermometer | Line::Lockout | Line::DoubleArrow, _) => "#AAAAAA",
        _ => return None,
    };
    Some(("line", json!({"lines": clue["lines"], "outlineC": colour, "width": 0.3, "fromConstraint": key})))
}
