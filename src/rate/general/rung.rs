//! The rungs of the ladder, the easiest first.

use std::ops::RangeInclusive;

use super::board::{Board, Flow, GO_ON};
use super::clue::View;
use super::singles::Reach;
use super::trial::Length;
use super::{cage, clue, innies, leftovers, locked, singles, subsets, trial};
use crate::grid::Shape;
use crate::rate::{Difficulty, Technique};

macro_rules! rungs {
    ($board:ident; $($difficulty:ident $rung:ident $technique:ident => $sweep:expr,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub(crate) enum Rung {
            $($rung,)*
        }

        impl Rung {
            const ALL: &[Self] = &[$(Self::$rung),*];
            pub(super) const COUNT: usize = Self::ALL.len();

            fn difficulty(self) -> Difficulty {
                match self {
                    $(Self::$rung => Difficulty::$difficulty,)*
                }
            }

            pub(crate) fn technique(self) -> Technique {
                match self {
                    $(Self::$rung => Technique::$technique,)*
                }
            }

            /// Looks everywhere once, and takes the steps that it meets.
            pub(super) fn sweep(self, $board: &mut Board) -> Flow {
                match self {
                    $(Self::$rung => $sweep,)*
                }
            }
        }
    };
}

rungs! {
    board;
    Easy LastCell LastCell => singles::hidden(board, Reach::LastCells),
    Easy InRegion HiddenSingle => singles::hidden(board, Reach::Regions),
    Easy DirectRule DirectRule => clue::follow(board, false, View::Digits),
    Easy CageSum CageSum => clue::follow(board, true, View::Digits),
    Medium InHouse HiddenSingle => singles::hidden(board, Reach::Houses),
    Medium NakedSingle NakedSingle => singles::naked(board),
    Medium RuleElimination RuleElimination => clue::follow(board, false, View::Candidates),
    Medium CageCombination CageCombination => clue::follow(board, true, View::Candidates),
    Medium InnieOutie InnieOutie => innies::sweep::<1>(board),
    Hard Pointing Pointing => locked::sweep(board, true),
    Hard Claiming Claiming => locked::sweep(board, false),
    Hard CagePointing CagePointing => cage::point(board),
    Hard NakedPair NakedPair => subsets::naked(board, 2),
    Hard InniesOuties InniesOuties => innies::sweep::<{ innies::MOST_BLANKS }>(board),
    Hard XWing XWing => subsets::fish(board, 2),
    Hard HiddenPair HiddenPair => subsets::hidden(board, 2),
    Hard Leftovers Leftovers => leftovers::sweep(board),
    Hard NakedTriple NakedTriple => subsets::naked(board, 3),
    Hard Swordfish Swordfish => subsets::fish(board, 3),
    Hard HiddenTriple HiddenTriple => subsets::hidden(board, 3),
    Diabolical NakedQuad NakedQuad => subsets::naked(board, 4),
    Diabolical Jellyfish Jellyfish => subsets::fish(board, 4),
    Diabolical HiddenQuad HiddenQuad => subsets::hidden(board, 4),
    Diabolical ShortTrial ShortTrial => trial::sweep(board, Length::Short),
    Extreme LongTrial LongTrial => trial::sweep(board, Length::Any),
    // Only the solver can take this step.
    Extreme Search Search => GO_ON,
}

impl Rung {
    pub(super) fn up_to(ceiling: Self) -> impl DoubleEndedIterator<Item = Self> {
        Self::ALL[..=ceiling as usize].iter().copied()
    }

    pub(crate) fn below(self) -> Option<Self> {
        Self::up_to(self).nth_back(1)
    }

    /// Whether it is worth a sweep only when all below it have failed.
    pub(super) fn is_dear(self) -> bool {
        self >= Self::InnieOutie
    }

    pub(super) fn needs_clues(self) -> bool {
        use Rung::*;
        matches!(
            self,
            DirectRule
                | CageSum
                | RuleElimination
                | CageCombination
                | InnieOutie
                | CagePointing
                | InniesOuties
        )
    }

    /// Whether other rungs up to `ceiling` find all that this one does.
    pub(super) fn is_covered_under(self, ceiling: Self) -> bool {
        match self {
            Self::LastCell => ceiling >= Self::InRegion,
            Self::InRegion => ceiling >= Self::InHouse,
            Self::DirectRule => ceiling >= Self::RuleElimination,
            Self::CageSum => ceiling >= Self::CageCombination,
            _ => false,
        }
    }
}

/// Which rungs have which difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bands {
    Usual,
    /// Singles in boxes solve every classic 4x4, so there they are medium, and nothing is harder.
    Smallest,
}

impl Bands {
    pub(crate) fn of(shape: Shape, is_classic: bool) -> Self {
        if is_classic && shape.side() == Shape::MIN_SIDE { Self::Smallest } else { Self::Usual }
    }

    pub(crate) fn difficulty(self, rung: Rung) -> Difficulty {
        if (self, rung) == (Self::Smallest, Rung::InRegion) { Difficulty::Medium } else { rung.difficulty() }
    }

    /// From the lowest to the highest of the rungs that have the technique and one of the difficulties.
    pub(crate) fn span(
        self,
        difficulties: &[Difficulty],
        technique: Option<Technique>,
    ) -> Option<RangeInclusive<Rung>> {
        let top = if self == Self::Smallest { Rung::InRegion } else { Rung::Search };
        let mut rungs = Rung::up_to(top).filter(|&rung| {
            (difficulties.is_empty() || difficulties.contains(&self.difficulty(rung)))
                && technique.is_none_or(|it| it == rung.technique())
        });
        let lowest = rungs.next()?;
        Some(lowest..=rungs.next_back().unwrap_or(lowest))
    }
}
