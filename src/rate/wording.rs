//! Deductions in plain words.

use std::fmt;

use super::deduction::{Claim, Deduction, Effect, Term};
use super::geometry::named;
use super::sets::{Candidates, Cells, Nine};
use crate::grid::Shape;

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut pieces = self.reason.wording.split(['{', '}']);
        while let Some(text) = pieces.next() {
            f.write_str(text)?;
            if let Some(slot) = pieces.next() {
                let term = &self.reason.terms[usize::from(slot.as_bytes()[0] - b'0')];
                f.write_str(&term.in_words(if slot.ends_with('?') { "or" } else { "and" }))?;
            }
        }
        let conclusion = match &self.effect {
            Effect::Place(candidate) => Claim::new(*candidate, true).to_string(),
            Effect::Remove(victims) => removal(victims),
        };
        write!(f, ", so {conclusion}.")
    }
}

impl Term {
    fn in_words(&self, conjunction: &str) -> String {
        match self {
            Self::Cells(cells) => list(cells.iter().map(|cell| Shape::CLASSIC.cell_at(cell)), conjunction),
            Self::Digits(digits) => list(digits.iter().map(|digit| digit + 1), conjunction),
            Self::Units(units) => list(units.iter().map(named), conjunction),
            Self::Chains(chains) => chains.iter().map(|chain| argument(chain)).collect::<Vec<_>>().join(" "),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cell, digit) = self.candidate.named();
        write!(f, "{cell} {} {digit}", if self.holds { "is" } else { "is not" })?;
        self.by.map_or(Ok(()), |technique| write!(f, " (by {technique})"))
    }
}

fn argument(chain: &[Claim]) -> String {
    match chain {
        [] => String::new(),
        [assumption] => format!("If {assumption}, that is the case already."),
        [assumption, rest @ ..] => format!("If {assumption}, then {}.", list(rest.iter(), "and")),
    }
}

/// Names together the cells that lose the same digits.
fn removal(victims: &Candidates) -> String {
    let mut groups: Vec<(Nine, Cells)> = Vec::new();
    for cell in victims.cells().iter() {
        let lost: Nine = (0..9).filter(|&digit| victims[digit].has(cell)).collect();
        match groups.iter_mut().find(|(digits, _)| *digits == lost) {
            Some((_, cells)) => *cells |= Cells::of(cell),
            None => groups.push((lost, Cells::of(cell))),
        }
    }
    let clause = |&(digits, cells): &(Nine, Cells)| {
        format!("{} cannot be {}", Term::Cells(cells).in_words("and"), Term::Digits(digits).in_words("or"))
    };
    groups.iter().map(clause).collect::<Vec<_>>().join("; ")
}

/// Writes "a, b and c".
fn list(items: impl Iterator<Item = impl ToString>, conjunction: &str) -> String {
    let items: Vec<String> = items.map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}
