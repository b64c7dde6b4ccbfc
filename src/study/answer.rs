//! Checking a solution that came with the puzzle.

use crate::read::Answer;
use crate::solve::Verdict;
use crate::variant::Sudoku;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AnswerCheck {
    Correct,
    OneOfMany,
    BreaksRules,
    ContradictsClues,
    Incomplete,
    /// Incomplete, because a spreadsheet took it for a number.
    Rounded,
}

impl AnswerCheck {
    pub(super) const ROUNDING: &str = "a spreadsheet stored the answer as a number and dropped its digits";

    /// `None` for a valid answer to an undecided puzzle, which may or may not be the only one.
    pub(super) fn of(answer: &Answer, puzzle: Sudoku, verdict: Verdict) -> Option<Self> {
        let answer = match answer {
            Answer::Grid(grid) => grid,
            Answer::Short => return Some(Self::Incomplete),
            Answer::Rounded => return Some(Self::Rounded),
            Answer::Malformed => return Some(Self::BreaksRules),
        };
        let differs = |(&given, &digit): (&u8, &u8)| (given != 0) & (digit != 0) & (given != digit);
        if puzzle.variant().map_or_else(|| answer.clash().is_some(), |it| it.breach(answer).is_some()) {
            Some(Self::BreaksRules)
        } else if puzzle
            .givens()
            .digits()
            .iter()
            .zip(answer.digits())
            .fold(false, |any, pair| any | differs(pair))
        {
            Some(Self::ContradictsClues)
        } else if !answer.is_full() {
            Some(Self::Incomplete)
        } else {
            match verdict {
                Verdict::Unique => Some(Self::Correct),
                Verdict::Multiple => Some(Self::OneOfMany),
                Verdict::None | Verdict::Undecided => None,
            }
        }
    }

    pub(crate) fn is_wrong(self) -> bool {
        !matches!(self, Self::Correct | Self::OneOfMany)
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Correct => "correct",
            Self::OneOfMany => "one-of-many",
            Self::BreaksRules => "breaks-rules",
            Self::ContradictsClues => "contradicts-clues",
            Self::Incomplete | Self::Rounded => "incomplete",
        }
    }

    /// The name, or the cause where the name would blame whoever solved the puzzle.
    pub(crate) fn reason(self) -> &'static str {
        if self == Self::Rounded { Self::ROUNDING } else { self.name() }
    }
}
