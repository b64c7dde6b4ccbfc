//! The order in which the techniques are tried.

use super::board::{Board, Focus};
use super::chains::forcing::Method;
use super::chains::single;
use super::deduction::Deduction;
use super::patterns::locked::Lock;
use super::patterns::singles::Single;
use super::patterns::{bug, exclusion, fish, strong_links, subsets, unique_loops, wings};
use super::{Rating, Technique};

/// One search. The first rung that finds anything gives the next step, even if a later one would
/// find a step with a lower rating.
#[derive(Clone, Copy)]
pub(super) enum Rung {
    Single(Single),
    /// A search, with the easiest technique that it finds.
    Pattern(Technique, fn(&Board, Focus) -> Option<Deduction>),
    Forcing(Method),
}

impl Rung {
    pub(super) fn technique(self) -> Technique {
        match self {
            Self::Single(single) => single.technique(),
            Self::Pattern(technique, _) => technique,
            Self::Forcing(method) => method.technique(),
        }
    }

    pub(super) fn lowest_rating(self) -> Rating {
        match self {
            Self::Single(single) => single.rating(),
            _ => self.technique().lowest_rating(),
        }
    }
}

/// The ladder starts with this many singles.
pub(super) const LEADING_SINGLES: usize = 3;

/// This many rungs only place digits, and lead to the same grid in whatever order they meet them.
pub(super) const DIRECT_RUNGS: usize = 8;

pub(super) const LADDER: &[Rung] = {
    use Rung::{Forcing, Pattern};
    use Technique::*;
    &[
        Rung::Single(Single::LastCell),
        Rung::Single(Single::HiddenInBox),
        Rung::Single(Single::HiddenInLine),
        Pattern(DirectPointing, |board, focus| Lock::Pointing.find_direct(board, focus.digits)),
        Pattern(DirectClaiming, |board, focus| Lock::Claiming.find_direct(board, focus.digits)),
        Pattern(DirectHiddenPair, |board, focus| subsets::direct_hidden(board, focus.units, 2)),
        Rung::Single(Single::Naked),
        Pattern(DirectHiddenTriple, |board, focus| subsets::direct_hidden(board, focus.units, 3)),
        Pattern(Pointing, |board, focus| Lock::Pointing.find(board, focus.digits)),
        Pattern(Claiming, |board, focus| Lock::Claiming.find(board, focus.digits)),
        Pattern(NakedPair, |board, focus| subsets::naked(board, focus.units, 2)),
        Pattern(XWing, |board, focus| fish::find(board, focus.digits, 2)),
        Pattern(HiddenPair, |board, focus| subsets::hidden(board, focus.units, 2)),
        Pattern(NakedTriple, |board, focus| subsets::naked(board, focus.units, 3)),
        Pattern(Swordfish, |board, focus| fish::find(board, focus.digits, 3)),
        Pattern(HiddenTriple, |board, focus| subsets::hidden(board, focus.units, 3)),
        Pattern(Skyscraper, |board, focus| strong_links::find(board, focus.digits, 2)),
        Pattern(XyWing, |board, _| wings::xy(board)),
        Pattern(XyzWing, |board, _| wings::xyz(board)),
        Pattern(UniqueRectangle, |board, _| unique_loops::find(board)),
        Pattern(NakedQuad, |board, focus| subsets::naked(board, focus.units, 4)),
        Pattern(Jellyfish, |board, focus| fish::find(board, focus.digits, 4)),
        Pattern(HiddenQuad, |board, focus| subsets::hidden(board, focus.units, 4)),
        Pattern(ThreeStrongLinks, |board, focus| strong_links::find(board, focus.digits, 3)),
        Pattern(WxyzWing, |board, _| wings::large(board, 4)),
        Pattern(Bug, |board, _| bug::find(board)),
        Pattern(FourStrongLinks, |board, focus| strong_links::find(board, focus.digits, 4)),
        Pattern(VwxyzWing, |board, _| wings::large(board, 5)),
        Pattern(AlignedPairExclusion, |board, _| exclusion::pair(board)),
        Pattern(UvwxyzWing, |board, _| wings::large(board, 6)),
        Pattern(XCycle, |board, _| single::find(board)),
        Pattern(TuvwxyzWing, |board, _| wings::large(board, 7)),
        Pattern(AlignedTripleExclusion, |board, _| exclusion::triple(board)),
        Forcing(Method::Nishio),
        Forcing(Method::Static),
        Forcing(Method::Dynamic),
        Forcing(Method::Plus),
        Forcing(Method::NestingSingle),
        Forcing(Method::NestingStatic),
        Forcing(Method::Nesting(&Method::Dynamic)),
        Forcing(Method::Nesting(&Method::Plus)),
        Forcing(Method::Nesting(&Method::NestingSingle)),
        Forcing(Method::Nesting(&Method::NestingStatic)),
    ]
};
