//! A title and a sentence for each kind of rule. Rules with the same sentence are stated once.

use crate::grid::Alphabet;
use crate::variant::constraint::Lowering;
use crate::variant::naming::{line_noun, outside_noun};
use crate::variant::{Edge, Line, Mark, Outside, Rule, Slope, Variant, kind};
use crate::words::{capitalised, list};

pub(super) fn of(rule: &Rule, puzzle: &Variant, alphabet: Alphabet) -> (String, String) {
    let (side, has) = (puzzle.givens.shape().side(), |rule| puzzle.rules.contains(&rule));
    let region = if puzzle.givens.shape().is_flat() { "region" } else { "box" };
    let is_dot = |rule: &Rule| matches!(rule, Rule::Edge(Edge::Difference(_) | Edge::Ratio(_), _));
    let undotted = if puzzle.rules.iter().any(is_dot) { "but no dot " } else { "" };
    let is_window = || kind::windows(side).is_some_and(|all| all.contains(rule) && all.into_iter().all(has));
    let (title, text) = match rule {
        Rule::Diagonal(_) if has(Rule::Diagonal(Slope::Falling)) && has(Rule::Diagonal(Slope::Rising)) => {
            ("diagonals", "No digit repeats along either long diagonal.".into())
        }
        Rule::Diagonal(slope) => {
            let corner = if *slope == Slope::Falling { "top" } else { "bottom" };
            ("diagonal", format!("No digit repeats along the long diagonal from the {corner} left."))
        }
        Rule::AntiKnight => {
            ("anti-knight", "Cells a chess knight's move apart hold different digits.".into())
        }
        Rule::AntiKing => ("anti-king", "Cells that touch at a corner hold different digits.".into()),
        Rule::Disjoint => (
            "disjoint groups",
            format!("No digit has the same place in its {region} twice, in reading order."),
        ),
        Rule::NonConsecutive => {
            ("non-consecutive", format!("Cells that share a side {undotted}never differ by 1."))
        }
        Rule::NegativeRatio => {
            let ratios = list(Lowering::new(puzzle).ratios().into_iter().map(times), "or");
            ("no dot", format!("Of two cells that share a side but no dot, neither is {ratios} the other."))
        }
        Rule::NegativeXv => {
            ("no X or V", "Cells that share a side but no X or V add up to neither 10 nor 5.".into())
        }
        Rule::ExtraRegion(_) if is_window() => ("window", "No digit repeats in a shaded window.".into()),
        Rule::ExtraRegion(_) => ("extra region", "No digit repeats in a shaded area.".into()),
        Rule::Cage { total: Some(_), .. } => {
            ("cage", "The digits in a cage add up to its total, and none repeats.".into())
        }
        Rule::Cage { total: None, .. } => {
            ("plain cage", "No digit repeats in a cage that has no total.".into())
        }
        Rule::Edge(edge, _) => of_edge(*edge, puzzle),
        Rule::Mark(mark, _) => of_mark(*mark, region),
        Rule::Quadruple { .. } => {
            ("quadruple", "The digits in a circle on a corner all appear in the cells around it.".into())
        }
        Rule::Clone(_) => ("clone", "Twin areas hold the same digits in the same places.".into()),
        Rule::Outside { kind, .. } => (outside_noun(*kind), of_outside(*kind, side, alphabet)),
        Rule::Arrow { circle, .. } if circle.len() == 1 => {
            ("arrow", "The digits along an arrow add up to the digit in its circle, and may repeat.".into())
        }
        Rule::Arrow { .. } => (
            "pill",
            "The digits along an arrow add up to the number that its pill spells, and may repeat.".into(),
        ),
        Rule::Line(line, _) => (line_noun(*line), of_line(*line, side, region, alphabet)),
    };
    (capitalised(title), text)
}

fn of_edge(edge: Edge, puzzle: &Variant) -> (&'static str, String) {
    let (title, text, all_shown) = match edge {
        Edge::Difference(1) => {
            ("white dot", "Digits joined by a white dot differ by 1.".into(), Rule::NonConsecutive)
        }
        Edge::Difference(gap) => {
            return ("white dot", format!("Digits joined by a white dot marked {gap} differ by {gap}."));
        }
        Edge::Ratio(ratio) => {
            let marked = if ratio == 2 { String::new() } else { format!(" marked {ratio}") };
            let text = format!("Of digits joined by a black dot{marked}, one is {} the other.", times(ratio));
            ("black dot", text, Rule::NegativeRatio)
        }
        Edge::X => ("X", "Digits joined by an X add up to 10.".into(), Rule::NegativeXv),
        Edge::V => ("V", "Digits joined by a V add up to 5.".into(), Rule::NegativeXv),
    };
    // Both conventions are common, so a player has to be told.
    (
        title,
        if puzzle.rules.contains(&all_shown) { text } else { text + " Not every such pair need be marked." },
    )
}

fn of_mark(mark: Mark, region: &str) -> (&'static str, String) {
    let extreme = |cell: &str, more: &str| {
        format!("A {cell} is {more} than each cell that shares a side with it and is no {cell} itself.")
    };
    let indexer = |place: &str, house: &str| {
        format!("Its digit says in which {place} of its {house} the number of its own {place} stands.")
    };
    match mark {
        Mark::Odd => ("odd", "A cell with a shaded circle holds an odd digit.".into()),
        Mark::Even => ("even", "A cell with a shaded square holds an even digit.".into()),
        Mark::Minimum => ("minimum", extreme("minimum", "smaller")),
        Mark::Maximum => ("maximum", extreme("maximum", "larger")),
        Mark::RowIndexer => ("row indexer", indexer("row", "column")),
        Mark::ColumnIndexer => ("column indexer", indexer("column", "row")),
        Mark::BoxIndexer => ("box indexer", indexer("place", region)),
    }
}

fn of_outside(kind: Outside, side: usize, alphabet: Alphabet) -> String {
    let [first, last] = [1, side as u8].map(|digit| alphabet.symbol(digit));
    let meaning = match kind {
        Outside::Sandwich => {
            &format!("is the sum of the digits between the {first} and the {last} of its row or column")
        }
        Outside::XSum => "is the sum of the first X digits from its side, where X is the first of them",
        Outside::Skyscraper => "counts the digits, from its side, that are larger than all before them",
        Outside::LittleKiller => {
            "with an arrow is the sum of the diagonal that it points along, where digits may repeat"
        }
    };
    format!("A clue outside the grid {meaning}.")
}

fn of_line(line: Line, side: usize, region: &str, alphabet: Alphabet) -> String {
    match line {
        Line::Thermometer => "Digits rise along a thermometer, from its bulb.".into(),
        Line::SlowThermometer => "Digits rise or stay the same along a slow thermometer, from its bulb.".into(),
        Line::Palindrome => "The line reads the same from either end.".into(),
        Line::Renban => "The line holds consecutive digits in any order, and none repeats.".into(),
        Line::Whispers(gap) => format!("Neighbours along the line differ by at least {gap}."),
        Line::Between => "The digits along the line lie strictly between those in its two circles.".into(),
        Line::Lockout => format!(
            "The line's ends differ by at least {}, and each other digit is below both or above both.",
            side / 2
        ),
        Line::RegionSum => format!("The {region} borders cut the line into pieces that have the same sum."),
        Line::Entropic => {
            let symbol = |digit: usize| alphabet.symbol(digit as u8);
            let third = |at| format!("{}-{}", symbol(at * side / 3 + 1), symbol((at + 1) * side / 3));
            let thirds = list((0..3).map(third), "and");
            format!("Any three cells in turn along the line hold one digit from each of {thirds}.")
        }
        Line::Modular => "Any three digits in turn along the line leave different remainders when divided by 3.".into(),
        Line::Nabner => "No two digits anywhere on the line are equal or consecutive.".into(),
        Line::DoubleArrow => "The digits along the line have the same sum as those in its two circles.".into(),
        Line::Zipper => {
            "Digits equally far from the line's middle have the same sum, which is the middle digit if there is one.".into()
        }
    }
}

fn times(ratio: u8) -> String {
    if ratio == 2 { "double".into() } else { format!("{ratio} times") }
}
