//! The first rule that a grid's digits break, in a user's words.

use std::fmt;

use super::constraint::{Automaton, Constraint, Lowering, only};
use super::{Edge, Line, Mark, Outside, Rule, Slope, Spot, Variant};
use crate::grid::{Alphabet, Cell, Grid, Shape, Unit};
use crate::words::list;

/// A rule, and how it is broken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Breach {
    /// As in `the cage at r1c1`.
    rule: String,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fault {
    Twice(u8, [Cell; 2]),
    Barred(u8, Cell),
    Pair([Cell; 2]),
    Total(i64),
    Missing(usize),
    /// No few cells are to blame.
    Whole,
}

impl Variant {
    /// The first rule that the filled cells of `digits` break, whatever its blanks may hold. For a full
    /// grid, `None` means that it keeps every rule. It is not compared with the givens.
    pub(crate) fn breach(&self, digits: &Grid) -> Option<Breach> {
        let (shape, mut lowering) = (self.givens.shape(), Lowering::new(self));
        let side = shape.side();
        let clash = |cells: &[Spot], name: &dyn fmt::Display| {
            repeat_among(cells, digits).map(|fault| Breach { rule: name.to_string(), fault })
        };
        let region = if shape == Shape::flat(side) { "region" } else { "box" };
        let in_houses = (0..side)
            .find_map(|row| clash(&lowering.row(row), &Unit::Row(row)))
            .or_else(|| (0..side).find_map(|column| clash(&lowering.column(column), &Unit::Column(column))))
            .or_else(|| {
                let mut regions = self.regions.iter().zip(1..);
                regions.find_map(|(cells, number)| clash(cells, &format_args!("{region} {number}")))
            });
        in_houses.or_else(|| self.breach_of_pencilmarks(digits)).or_else(|| {
            self.rules.iter().find_map(|rule| {
                lowering.add_rule(rule);
                let fault =
                    lowering.constraints.drain(..).find_map(|constraint| fault(&constraint, digits))?;
                Some(Breach { rule: name(rule, shape), fault })
            })
        })
    }

    fn breach_of_pencilmarks(&self, digits: &Grid) -> Option<Breach> {
        let mut blanks =
            self.pencilmarks.iter().enumerate().filter(|&(cell, _)| self.givens.digits()[cell] == 0);
        let fault =
            blanks.find_map(|(cell, &marks)| fault(&Constraint::Within(cell as Spot, marks), digits))?;
        Some(Breach { rule: "its pencilmarks".into(), fault })
    }
}

impl fmt::Display for Breach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rule, symbol) = (&self.rule, |digit| Alphabet::Standard.symbol(digit));
        match self.fault {
            Fault::Twice(digit, cells) => {
                write!(f, "{} twice in {rule}: {}", symbol(digit), list(cells, "and"))
            }
            Fault::Barred(digit, cell) => write!(f, "{} at {cell} is ruled out by {rule}", symbol(digit)),
            Fault::Pair(cells) => write!(f, "{rule} is broken at {}", list(cells, "and")),
            Fault::Total(total) => write!(f, "{rule} cannot sum to {total}"),
            Fault::Missing(digit) => write!(f, "{rule} has no room for {digit}"),
            Fault::Whole => write!(f, "{rule} is broken"),
        }
    }
}

fn fault(constraint: &Constraint, grid: &Grid) -> Option<Fault> {
    let side = grid.shape().side();
    let place = |cell: Spot| grid.shape().cell_at(cell.into());
    let digit = |cell: Spot| Some(usize::from(grid.digits()[usize::from(cell)])).filter(|&digit| digit != 0);
    match constraint {
        &Constraint::Within(cell, allowed) => {
            let digit = digit(cell)?;
            (allowed & only(digit) == 0).then(|| Fault::Barred(digit as u8, place(cell)))
        }
        Constraint::Distinct(cells) => repeat_among(cells, grid),
        Constraint::Run(cells) => {
            let filled = cells.iter().filter_map(|&cell| Some((digit(cell)?, place(cell))));
            let ((low, a), (high, b)) = (filled.clone().min()?, filled.max()?);
            (high - low >= cells.len()).then(|| Fault::Pair([a.min(b), a.max(b)]))
        }
        &Constraint::Pair([a, b], relation) => {
            (!relation.holds(digit(a)?, digit(b)?)).then(|| Fault::Pair([a, b].map(place)))
        }
        &Constraint::Sum { ref terms, total } => {
            let (mut least, mut most) = (0, 0);
            for &(cell, weight) in terms {
                let [a, b] = [1, side].map(|blank| weight * digit(cell).unwrap_or(blank) as i64);
                (least, most) = (least + a.min(b), most + a.max(b));
            }
            (total < least || most < total).then_some(if total > 0 {
                Fault::Total(total)
            } else {
                Fault::Whole
            })
        }
        &Constraint::Walk(ref cells, automaton) => {
            let mut states = automaton.starts(side);
            for &cell in cells {
                let digits = digit(cell).map_or(1..=side, |digit| digit..=digit);
                let after =
                    |state| digits.clone().filter_map(move |digit| automaton.step(side, state, digit));
                states = states.into_iter().flat_map(after).collect();
                states.sort_unstable();
                states.dedup();
            }
            let fault = if let Automaton::AtLeast { digit, .. } = automaton {
                Fault::Missing(digit)
            } else {
                Fault::Whole
            };
            (!states.into_iter().any(|state| automaton.accepts(side, state))).then_some(fault)
        }
    }
}

fn repeat_among(cells: &[Spot], grid: &Grid) -> Option<Fault> {
    let mut holders = [None; Variant::MAX_SIDE + 1];
    cells.iter().find_map(|&cell| {
        let digit = grid.digits()[usize::from(cell)];
        let first = holders[usize::from(digit)].replace(cell).filter(|_| digit != 0)?;
        Some(Fault::Twice(digit, [first, cell].map(|cell| grid.shape().cell_at(cell.into()))))
    })
}

fn name(rule: &Rule, shape: Shape) -> String {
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

fn outside_noun(kind: Outside) -> &'static str {
    match kind {
        Outside::Sandwich => "sandwich",
        Outside::XSum => "X-sum",
        Outside::Skyscraper => "skyscraper clue",
        Outside::LittleKiller => "little killer",
    }
}

fn line_noun(line: Line) -> &'static str {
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
