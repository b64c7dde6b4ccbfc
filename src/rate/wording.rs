//! Deductions in plain words.

use std::fmt;

use super::deduction::{Claim, Deduction, Effect, Term};
use super::geometry::named;
use super::sets::{Candidates, Cells, Nine};
use crate::grid::{Alphabet, Shape};
use crate::words::list;

impl Deduction {
    /// The reasoning and its conclusion, with digits spelled in `alphabet`.
    pub(crate) fn in_words(&self, alphabet: Alphabet) -> String {
        let speller = Speller(alphabet);
        let mut out = String::new();
        let mut pieces = self.reason.wording.split(['{', '}']);
        while let Some(text) = pieces.next() {
            out += text;
            if let Some(slot) = pieces.next() {
                let term = &self.reason.terms[usize::from(slot.as_bytes()[0] - b'0')];
                out += &speller.term(term, if slot.ends_with('?') { "or" } else { "and" });
            }
        }
        let conclusion = match &self.effect {
            Effect::Place(candidate) => speller.claim(&Claim::new(*candidate, true)),
            Effect::Remove(victims) => speller.removal(victims),
        };
        format!("{out}, so {conclusion}.")
    }
}

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Alphabet::Standard))
    }
}

struct Speller(Alphabet);

impl Speller {
    fn term(&self, term: &Term, conjunction: &str) -> String {
        match term {
            Term::Cells(cells) => list(cells.iter().map(|cell| Shape::CLASSIC.cell_at(cell)), conjunction),
            Term::Digits(digits) => {
                list(digits.iter().map(|digit| self.0.symbol(digit as u8 + 1)), conjunction)
            }
            Term::Units(units) => list(units.iter().map(named), conjunction),
            Term::Candidates(all) => {
                list(all.iter().map(|one| self.claim(&Claim::new(one, true))), conjunction)
            }
            Term::Chains(chains) => {
                chains.iter().map(|chain| self.chain(chain)).collect::<Vec<_>>().join(" ")
            }
        }
    }

    fn claim(&self, claim: &Claim) -> String {
        let (cell, digit) = claim.candidate.named();
        let by = claim.by.map(|technique| format!(" (by {technique})")).unwrap_or_default();
        format!("{cell} {} {}{by}", if claim.holds { "is" } else { "is not" }, self.0.symbol(digit))
    }

    fn chain(&self, chain: &[Claim]) -> String {
        let mut claims = chain.iter().map(|claim| self.claim(claim));
        let assumption = claims.next().unwrap_or_default();
        match chain.len() {
            ..2 => format!("If {assumption}, there is nothing to show."),
            _ => format!("If {assumption}, then {}.", list(claims, "and")),
        }
    }

    /// Names together the cells that lose the same digits.
    fn removal(&self, victims: &Candidates) -> String {
        let mut groups: Vec<(Nine, Cells)> = Vec::new();
        for cell in victims.cells().iter() {
            let lost: Nine = (0..9).filter(|&digit| victims[digit].has(cell)).collect();
            match groups.iter_mut().find(|(digits, _)| *digits == lost) {
                Some((_, cells)) => *cells |= Cells::of(cell),
                None => groups.push((lost, Cells::of(cell))),
            }
        }
        let clause = |&(digits, cells): &(Nine, Cells)| {
            let (cells, digits) =
                (self.term(&Term::Cells(cells), "and"), self.term(&Term::Digits(digits), "or"));
            format!("{cells} cannot be {digits}")
        };
        groups.iter().map(clause).collect::<Vec<_>>().join("; ")
    }
}
