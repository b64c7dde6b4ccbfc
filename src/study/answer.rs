//! Checking an answer by the rules of its puzzle.

use crate::grid::{Cell, Grid};
use crate::named::known_by_name;
use crate::read::Answer;
use crate::solve::Verdict;
use crate::variant::Sudoku;

/// What an answer is worth. It is displayed and parsed by its name in a report, as `breaks-rules`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum AnswerCheck {
    /// It is the only solution.
    Correct,
    /// It is one of several solutions.
    OneOfMany,
    /// Its digits break a rule.
    BreaksRules,
    /// It keeps the rules, but changes a given.
    ContradictsClues,
    /// It has blanks, and nothing else is plainly wrong.
    Incomplete,
    /// There is no answer.
    Missing,
    /// It holds no grid of the puzzle's size.
    Unreadable,
}

impl AnswerCheck {
    const ALL: [Self; 7] = [
        Self::Correct,
        Self::OneOfMany,
        Self::BreaksRules,
        Self::ContradictsClues,
        Self::Incomplete,
        Self::Missing,
        Self::Unreadable,
    ];

    pub(crate) const ROUNDING: &str = "a spreadsheet stored the answer as a number and dropped its digits";

    /// Whether the answer is a solution.
    pub fn is_right(self) -> bool {
        matches!(self, Self::Correct | Self::OneOfMany)
    }

    /// `None` for a valid answer to an undecided puzzle, which may or may not be the only one.
    pub(super) fn of(answer: &Answer, puzzle: Sudoku, verdict: Verdict) -> Option<Self> {
        let answer = match answer {
            Answer::Grid(grid) => grid,
            Answer::Short(_) | Answer::Rounded => return Some(Self::Incomplete),
            Answer::Malformed(_) => return Some(Self::BreaksRules),
            Answer::NoGrid => return Some(Self::Unreadable),
        };
        match (Slip::first_in(answer, puzzle), verdict) {
            (Some(slip), _) => Some(slip.check()),
            (None, Verdict::Unique) => Some(Self::Correct),
            (None, Verdict::Multiple) => Some(Self::OneOfMany),
            (None, Verdict::None | Verdict::Undecided) => None,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::OneOfMany => "one-of-many",
            Self::BreaksRules => "breaks-rules",
            Self::ContradictsClues => "contradicts-clues",
            Self::Incomplete => "incomplete",
            Self::Missing => "missing",
            Self::Unreadable => "unreadable",
        }
    }
}

known_by_name!(AnswerCheck);

/// Why a grid is no solution.
pub(super) enum Slip {
    /// In words.
    Breach(String),
    ChangedGiven(Cell),
    Blanks,
}

impl Slip {
    pub(super) fn first_in(answer: &Grid, puzzle: Sudoku) -> Option<Self> {
        let breach = match puzzle {
            Sudoku::Classic(_) => answer.clash().map(|clash| clash.to_string()),
            Sudoku::Variant(variant) => variant.breach(answer).map(|breach| breach.to_string()),
        };
        let mut pairs = puzzle.givens().digits().iter().zip(answer.digits());
        let differs = |(&given, &digit): (&u8, &u8)| (given != 0) & (digit != 0) & (given != digit);
        // With no early exit, the usual case is vectorised.
        let changed =
            pairs.clone().fold(false, |any, pair| any | differs(pair)).then(|| pairs.position(differs));
        let changed = changed.flatten().map(|at| Self::ChangedGiven(answer.shape().cell_at(at)));
        breach.map(Self::Breach).or(changed).or((!answer.is_full()).then_some(Self::Blanks))
    }

    pub(super) fn check(&self) -> AnswerCheck {
        match self {
            Self::Breach(_) => AnswerCheck::BreaksRules,
            Self::ChangedGiven(_) => AnswerCheck::ContradictsClues,
            Self::Blanks => AnswerCheck::Incomplete,
        }
    }
}
