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
        Rule::Mark(Mark::Minimum, _) => "be below its neighbours".into(),
        Rule::Mark(Mark::Maximum, _) => "be above its neighbours".into(),
        Rule::Mark(..) => "point to its own number".into(),
        Rule::Quadruple { .. } => "have its digits around it".into(),
        Rule::Clone(_) => "match its twin".into(),
        Rule::Outside { value, .. } => format!("come to {value}"),
        Rule::Arrow { .. } => "sum to its circle".into(),
        Rule::Line(line, _) => of_line(*line),
        _ => "hold".into(),
    }
}

fn of_line(line: Line) -> String {
    String::from(match line {
        Line::Thermometer => "rise from its bulb",
        Line::SlowThermometer => "never fall",
        Line::Palindrome => "read the same both ways",
        Line::Renban => "hold a run of digits",
        Line::Whispers(gap) => return format!("move by {gap} or more at each step"),
        Line::Between => "stay between its ends",
        Line::Lockout => "stay outside its ends",
        Line::RegionSum => "have the same sum in each region",
        Line::Entropic => "have a low, a middle and a high digit in any three cells",
        Line::Modular => "have three remainders in any three cells",
        Line::Nabner => "have no equal or consecutive digits",
        Line::DoubleArrow => "sum to its ends",
        Line::Zipper => "have the same sum at each distance from its middle",
    })
}
