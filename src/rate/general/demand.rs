//! What a clue asks of its cells, as the end of a sentence that starts "The thermometer from r1c1 must".

use crate::variant::{Edge, Line, Mark, Rule};

pub(super) fn of(rule: &Rule) -> String {
    match rule {
        Rule::ExtraRegion(_) | Rule::Cage { .. } => "not repeat a digit".into(),
        Rule::Edge(Edge::Difference(gap), _) => format!("join digits that differ by {gap}"),
        Rule::Edge(Edge::Ratio(2), _) => "join a digit and its double".into(),
        Rule::Edge(Edge::Ratio(ratio), _) => format!("join digits in the ratio 1 to {ratio}"),
        Rule::Edge(Edge::X, _) => "join digits that sum to 10".into(),
        Rule::Edge(Edge::V, _) => "join digits that sum to 5".into(),
        Rule::Mark(Mark::Odd, _) => "hold an odd digit".into(),
        Rule::Mark(Mark::Even, _) => "hold an even digit".into(),
        Rule::Outside { value, .. } => format!("come to {value}"),
        Rule::Arrow { .. } => "sum to its circle".into(),
        Rule::Line(Line::Thermometer, _) => "rise from its bulb".into(),
        Rule::Line(Line::Palindrome, _) => "read the same both ways".into(),
        Rule::Line(Line::Renban, _) => "hold a run of digits".into(),
        Rule::Line(Line::Whispers(gap), _) => format!("move by {gap} or more at each step"),
        _ => "be met".into(),
    }
}
