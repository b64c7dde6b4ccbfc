//! A puzzle's rules in words, for a player.

mod clues;
mod sentences;
#[cfg(test)]
mod tests;

use self::clues::Clue;
use super::format::Caveat;
use super::{Line, Rule, Sudoku, Variant};
use crate::grid::Alphabet;

/// One kind of rule, as it applies to one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    /// As in `Cage` or `White dot`.
    pub(crate) title: String,
    /// Whole sentences.
    pub(crate) text: String,
    /// Where it applies, unless the text says that.
    pub(crate) clues: Vec<Clue>,
}

impl Sudoku<'_> {
    /// The rule of rows, columns and regions, and then each further rule.
    pub(crate) fn statements(self, alphabet: Alphabet) -> Vec<Statement> {
        let mut statements = vec![self.first_rule(alphabet)];
        let Some(variant) = self.variant() else { return statements };
        statements.extend(variant.worth_of_letters(alphabet));
        if !variant.pencilmarks.is_empty() {
            let text = "A cell with small digits holds one of them.".into();
            let clues = clues::of_pencilmarks(variant, alphabet);
            statements.push(Statement { title: "Pencilmarks".into(), text, clues });
        }
        for rule in &variant.rules {
            let (title, text) = sentences::of(rule, variant, alphabet);
            let clue = clues::of(rule, variant.givens.shape(), alphabet);
            match statements.iter_mut().find(|statement| statement.text == text) {
                Some(statement) => statement.clues.extend(clue),
                None => statements.push(Statement { title, text, clues: Vec::from_iter(clue) }),
            }
        }
        statements
    }

    fn first_rule(self, alphabet: Alphabet) -> Statement {
        let (shape, variant) = (self.givens().shape(), self.variant());
        let (title, houses) = match variant.filter(|_| shape.is_flat()) {
            None => ("Sudoku", "row, column and box"),
            Some(variant) if variant.regions.is_empty() => ("Latin square", "row and column"),
            Some(_) => ("Jigsaw", "row, column and outlined region"),
        };
        let [first, last] = [1, shape.side() as u8].map(|digit| alphabet.symbol(digit));
        let text = format!("Every {houses} needs each of {first} to {last} once.");
        Statement { title: title.into(), text, clues: Vec::new() }
    }
}

impl Variant {
    /// `None` if the symbols are the numbers, or no rule counts with them.
    fn worth_of_letters(&self, alphabet: Alphabet) -> Option<Statement> {
        let (last, symbol) = (self.givens.shape().side() as u8, |digit| alphabet.symbol(digit));
        let text = match (1..=last).find(|&digit| symbol(digit).to_string() != digit.to_string())? {
            first if first == last => format!("{} counts as {last}.", symbol(last)),
            first => format!("{} to {} count as {first} to {last}.", symbol(first), symbol(last)),
        };
        self.needs_numbers().then(|| Statement { title: "Letters".into(), text, clues: Vec::new() })
    }

    /// Whether a rule asks more of digits than to be equal or to differ.
    fn needs_numbers(&self) -> bool {
        use Rule::*;
        !self.rules.iter().all(|rule| {
            matches!(
                rule,
                Diagonal(_)
                    | AntiKnight
                    | AntiKing
                    | Disjoint
                    | ExtraRegion(_)
                    | Cage { total: None, .. }
                    | Quadruple { .. }
                    | Clone(_)
                    | Line(self::Line::Palindrome, _)
            )
        })
    }
}

impl Caveat {
    /// What the verdict on `puzzle` covers, if that is worth saying.
    pub(crate) fn remark(self, puzzle: Sudoku, is_unique: bool) -> Option<String> {
        let unread = match self {
            Self::Drawings => "the drawings may stand for",
            Self::RuleText if is_unique => return None,
            Self::RuleText => "the rule text may state",
        };
        Some(format!("the verdict covers only the {} rules, and {unread} others", puzzle.rule_names()))
    }
}
