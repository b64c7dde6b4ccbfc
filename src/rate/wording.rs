//! Deductions in plain words.

use super::deduction::{Claim, Deduction, Term};
use super::geometry::named;
use crate::grid::{Alphabet, Cell, Shape};
use crate::words::list;

impl Deduction {
    /// The reasoning and its conclusion, with digits spelled in `alphabet`.
    pub(super) fn in_words(&self, alphabet: Alphabet) -> String {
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
        concluded(&out, self.placement(), &self.eliminations(), alphabet)
    }
}

/// `reason`, and then what follows from it. Cells that lose the same digits are named together.
pub(super) fn concluded(
    reason: &str,
    placement: Option<(Cell, u8)>,
    eliminations: &[(Cell, u8)],
    alphabet: Alphabet,
) -> String {
    if let Some((cell, digit)) = placement {
        return format!("{reason}, so {cell} is {}.", alphabet.symbol(digit));
    }
    let mut groups: Vec<(String, Vec<Cell>)> = Vec::new();
    for lost in eliminations.chunk_by(|a, b| a.0 == b.0) {
        let (cell, digits) = (lost[0].0, list(lost.iter().map(|&(_, digit)| alphabet.symbol(digit)), "or"));
        match groups.iter_mut().find(|group| group.0 == digits) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((digits, vec![cell])),
        }
    }
    let clauses =
        groups.into_iter().map(|(digits, cells)| format!("{} cannot be {digits}", list(cells, "and")));
    format!("{reason}, so {}.", Vec::from_iter(clauses).join("; "))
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
}
