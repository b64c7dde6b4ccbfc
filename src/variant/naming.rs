//! What a message calls a rule, as in `the cage at r1c1`.

use super::{Edge, Line, Mark, Outside, Rule, Slope, Spot};
use crate::grid::Shape;

pub(crate) fn name(rule: &Rule, shape: Shape) -> String {
    let located = |noun: &str, preposition: &str, cells: &[Spot]| match cells.first() {
        Some(&cell) => format!("the {noun} {preposition} {}", shape.cell_at(cell.into())),
        None => format!("an empty {noun}"),
    };
    match rule {
        Rule::Diagonal(Slope::Falling) => "the diagonal from the top left".into(),
        Rule::Diagonal(Slope::Rising) => "the diagonal from the bottom left".into(),
        Rule::AntiKnight => "the anti-knight rule".into(),
        Rule::AntiKing => "the anti-king rule".into(),
        Rule::Disjoint => "a disjoint group".into(),
        Rule::NonConsecutive => "the non-consecutive rule".into(),
        Rule::NegativeRatio => "the rule that all black dots are shown".into(),
        Rule::NegativeXv => "the rule that every X and V is shown".into(),
        Rule::ExtraRegion(cells) => located("extra region", "at", cells),
        Rule::Cage { cells, .. } => located("cage", "at", cells),
        Rule::Edge(Edge::Difference(_), _) => "the white dot".into(),
        Rule::Edge(Edge::Ratio(_), _) => "the black dot".into(),
        Rule::Edge(Edge::X, _) => "the X".into(),
        Rule::Edge(Edge::V, _) => "the V".into(),
        Rule::Mark(Mark::Odd, _) => "its odd mark".into(),
        Rule::Mark(Mark::Even, _) => "its even mark".into(),
        Rule::Mark(Mark::Minimum, _) => "the minimum".into(),
        Rule::Mark(Mark::Maximum, _) => "the maximum".into(),
        Rule::Mark(Mark::RowIndexer, _) => "the row indexer".into(),
        Rule::Mark(Mark::ColumnIndexer, _) => "the column indexer".into(),
        Rule::Mark(Mark::BoxIndexer, _) => "the box indexer".into(),
        Rule::Quadruple { cells, .. } => located("quadruple", "at", cells),
        Rule::Clone(_) => "the clone".into(),
        Rule::Outside { kind, cells, .. } => located(outside_noun(*kind), "from", cells),
        Rule::Arrow { circle, .. } => located("arrow", "from", circle),
        Rule::Line(line, cells) => located(line_noun(*line), "from", cells),
    }
}

pub(super) fn outside_noun(kind: Outside) -> &'static str {
    match kind {
        Outside::Sandwich => "sandwich",
        Outside::XSum => "X-sum",
        Outside::Skyscraper => "skyscraper clue",
        Outside::LittleKiller => "little killer",
    }
}

pub(super) fn line_noun(line: Line) -> &'static str {
    match line {
        Line::Thermometer => "thermometer",
        Line::SlowThermometer => "slow thermometer",
        Line::Palindrome => "palindrome",
        Line::Renban => "renban line",
        Line::Whispers(_) => "whispers line",
        Line::Between => "between line",
        Line::Lockout => "lockout line",
        Line::RegionSum => "region sum line",
        Line::Entropic => "entropic line",
        Line::Modular => "modular line",
        Line::Nabner => "nabner line",
        Line::DoubleArrow => "double arrow",
        Line::Zipper => "zipper line",
    }
}
