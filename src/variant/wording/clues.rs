//! Clues as text, for a terminal or a screen reader.

use crate::grid::{Alphabet, Cell, Shape};
use crate::variant::build::all_digits;
use crate::variant::{Outside, Rule, Spot, Variant};

/// One cage, line, dot or the like.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clue {
    /// As in `12 in r1c1 r1c2`. It has no comma, and follows the title of its statement.
    pub(crate) words: String,
    pub(crate) cells: Vec<Cell>,
}

/// `None` for a rule of the whole grid.
pub(super) fn of(rule: &Rule, shape: Shape, alphabet: Alphabet) -> Option<Clue> {
    let cell = |&spot: &Spot| shape.cell_at(spot.into());
    let named = |spots: &[Spot]| spaced(spots.iter().map(cell));
    let (words, spots) = match rule {
        Rule::Diagonal(_)
        | Rule::AntiKnight
        | Rule::AntiKing
        | Rule::Disjoint
        | Rule::NonConsecutive
        | Rule::NegativeRatio
        | Rule::NegativeXv => return None,
        Rule::Cage { cells, total: Some(total) } => (format!("{total} in {}", named(cells)), cells.clone()),
        Rule::Cage { cells, total: None } | Rule::ExtraRegion(cells) | Rule::Line(_, cells) => {
            (named(cells), cells.clone())
        }
        Rule::Edge(_, cells) => (named(cells), cells.into()),
        Rule::Mark(_, spot) => (named(&[*spot]), vec![*spot]),
        Rule::Quadruple { cells, digits } => {
            let digits = spaced(digits.iter().map(|&digit| alphabet.symbol(digit)));
            (format!("{digits} in {}", named(cells)), cells.clone())
        }
        Rule::Clone(pairs) => {
            let equal = |[a, b]: &[Spot; 2]| format!("{}={}", cell(a), cell(b));
            (spaced(pairs.iter().map(equal)), pairs.concat())
        }
        Rule::Outside { kind: Outside::LittleKiller, cells, value, .. } => {
            (format!("{value} from {} to {}", cell(cells.first()?), cell(cells.last()?)), cells.clone())
        }
        Rule::Outside { from, cells, value, .. } => {
            (format!("{value} {}", beside(*from, shape)), cells.clone())
        }
        Rule::Arrow { circle, line } => {
            let shaft = line.get(1..)?;
            (format!("{} = {}", named(circle), named(shaft).replace(' ', "+")), [circle, shaft].concat())
        }
    };
    Some(Clue { words, cells: spots.iter().map(cell).collect() })
}

pub(super) fn of_pencilmarks(variant: &Variant, alphabet: Alphabet) -> Vec<Clue> {
    let shape = variant.givens.shape();
    let marked =
        shape.cells().zip(&variant.pencilmarks).filter(|(_, marks)| **marks != all_digits(shape.side()));
    let clue = |(cell, &marks): (Cell, &u16)| {
        let digits = (1..=shape.side() as u8).filter(|digit| marks >> (digit - 1) & 1 != 0);
        let digits =
            if marks == 0 { "none".into() } else { spaced(digits.map(|digit| alphabet.symbol(digit))) };
        Clue { words: format!("{digits} in {cell}"), cells: vec![cell] }
    };
    marked.map(clue).collect()
}

fn beside([row, column]: [u8; 2], shape: Shape) -> String {
    match (row, column) {
        (0, _) => format!("above column {column}"),
        (_, 0) => format!("left of row {row}"),
        _ if usize::from(row) > shape.side() => format!("below column {column}"),
        _ => format!("right of row {row}"),
    }
}

fn spaced(items: impl Iterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.map(|item| item.to_string())).join(" ")
}
