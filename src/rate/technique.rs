//! The techniques' names and ratings.

use std::ops::RangeInclusive;

use super::{Rating, Scale};

/// The top rating of a chain, which has no limit to its length.
const OPEN: u8 = Rating::MAX.0;

macro_rules! techniques {
    ($($variant:ident $name:literal $lowest:literal..=$highest:tt $($only:ident)?: $summary:literal,)*;
     $($unrated:ident $unrated_name:literal: $unrated_summary:literal,)*) => {
        /// A way in which a person makes progress. It is displayed in kebab case, as `naked-pair`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $summary] $variant,)*
            $(#[doc = $unrated_summary] $unrated,)*
        }

        impl Technique {
            /// Those of the scales, in the order in which they are tried, and then those of the general ladder alone.
            pub(crate) const ALL: [Self; [$($name,)* $($unrated_name),*].len()] =
                [$(Self::$variant,)* $(Self::$unrated),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    $(Self::$unrated => $unrated_name,)*
                }
            }

            /// No step of this technique is rated outside this range, which is empty if it is on no scale.
            pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
                match self {
                    $(Self::$variant => Rating($lowest)..=Rating($highest),)*
                    $(Self::$unrated)|* => Rating::MAX..=Rating(0),
                }
            }

            /// Whether `scale` uses this technique.
            pub(crate) fn is_on(self, scale: Scale) -> bool {
                match self {
                    $($(Self::$variant => scale.includes(Scale::$only),)?)*
                    $(Self::$unrated)|* => false,
                    _ => true,
                }
            }
        }
    };
}

techniques! {
    LastCell "last-cell" 10..=10: "A unit has one empty cell.",
    HiddenSingle "hidden-single" 12..=15: "A digit has one place in a unit.",
    DirectPointing "direct-pointing" 17..=17: "Pointing that leaves a hidden single.",
    DirectClaiming "direct-claiming" 19..=19: "Claiming that leaves a hidden single.",
    DirectHiddenPair "direct-hidden-pair" 20..=20: "A hidden pair that leaves a hidden single.",
    NakedSingle "naked-single" 23..=23: "A cell has one candidate.",
    DirectHiddenTriple "direct-hidden-triple" 25..=25: "A hidden triple that leaves a hidden single.",
    Pointing "pointing" 26..=26: "A digit's places in a box lie in one line.",
    Claiming "claiming" 28..=28: "A digit's places in a line lie in one box.",
    NakedPair "naked-pair" 30..=30: "Two cells of a unit have two candidates between them.",
    XWing "x-wing" 32..=32: "A digit's places in two lines lie in two crossing lines.",
    HiddenPair "hidden-pair" 34..=34: "Two digits have two places in a unit between them.",
    NakedTriple "naked-triple" 36..=36: "Three cells of a unit have three candidates between them.",
    Swordfish "swordfish" 38..=38: "A digit's places in three lines lie in three crossing lines.",
    HiddenTriple "hidden-triple" 40..=40: "Three digits have three places in a unit between them.",
    Skyscraper "skyscraper" 40..=40 Sukaku: "Two strong links on a digit, in parallel lines.",
    TwoStringKite "two-string-kite" 41..=41 Sukaku: "Two strong links on a digit, in a row and a column.",
    TurbotFish "turbot-fish" 41..=41 Sukaku: "Two strong links on a digit, with one in a box.",
    EmptyRectangle "empty-rectangle" 43..=43 Sukaku: "Two strong links on a digit, with groups of cells.",
    XyWing "xy-wing" 42..=42: "Three cells with two candidates each force a digit into one of two.",
    XyzWing "xyz-wing" 44..=44: "An XY-Wing whose middle cell may hold the digit too.",
    UniqueRectangle "unique-rectangle" 45..=48: "Four cells must not be left with two digits to swap.",
    UniqueLoop "unique-loop" 46..=53: "Six or more cells must not be left with two digits to swap.",
    NakedQuad "naked-quad" 50..=50: "Four cells of a unit have four candidates between them.",
    Jellyfish "jellyfish" 52..=52: "A digit's places in four lines lie in four crossing lines.",
    HiddenQuad "hidden-quad" 54..=54: "Four digits have four places in a unit between them.",
    ThreeStrongLinks "three-strong-links" 54..=57 Sukaku: "Three strong links on a digit.",
    WxyzWing "wxyz-wing" 55..=56 Sukaku: "A wing of four cells and four digits.",
    Bug "bug" 56..=65: "The grid must not be left as a bivalue universal grave.",
    FourStrongLinks "four-strong-links" 58..=61 SukakuFull: "Four strong links on a digit.",
    VwxyzWing "vwxyz-wing" 62..=64 Sukaku: "A wing of five cells and five digits.",
    AlignedPairExclusion "aligned-pair-exclusion" 62..=62: "Trying every way to fill two cells.",
    UvwxyzWing "uvwxyz-wing" 66..=66 SukakuFull: "A wing of six cells and six digits.",
    XCycle "x-cycle" 65..=OPEN: "A closed chain on one digit.",
    YCycle "y-cycle" 65..=OPEN: "A closed chain of cells with two candidates.",
    XChain "x-chain" 66..=OPEN: "A chain on one digit that refutes its own start.",
    MixedCycle "mixed-cycle" 70..=OPEN: "A closed chain through both cells and units.",
    ForcingChain "forcing-chain" 70..=OPEN: "A chain through both cells and units that refutes its start.",
    TuvwxyzWing "tuvwxyz-wing" 75..=75 SukakuFull: "A wing of seven cells and seven digits.",
    AlignedTripleExclusion "aligned-triple-exclusion" 75..=75: "Trying every way to fill three cells.",
    Nishio "nishio" 75..=OPEN: "An assumption leads to a contradiction on one digit.",
    CellForcingChains "cell-forcing-chains" 80..=OPEN: "Chains from all candidates of a cell agree.",
    RegionForcingChains "region-forcing-chains" 80..=OPEN: "Chains from all places of a digit agree.",
    DynamicChains "dynamic-chains" 85..=OPEN: "Chains that build on their own eliminations.",
    DynamicChainsPlus "dynamic-chains-plus" 90..=OPEN: "Dynamic chains with simple patterns inside.",
    NestedChains "nested-chains" 95..=OPEN: "Dynamic chains with single chains inside.",
    NestedMultipleChains "nested-multiple-chains" 100..=OPEN: "Dynamic chains with multiple chains inside.",
    NestedDynamicChains "nested-dynamic-chains" 105..=OPEN: "Dynamic chains with dynamic chains inside.",
    ;
    DirectRule "direct-rule": "A clue rules digits out by itself, or by the digits that are written in it.",
    CageSum "cage-sum": "A cage's total rules digits out by itself, or by the digits that are written in it.",
    RuleElimination "rule-elimination": "A clue rules digits out by the candidates of its cells.",
    CageCombination "cage-combination": "The candidates of a cage allow only some ways to make its total.",
    InnieOutie "innie-outie": "Some houses and the cages over them differ by one blank cell.",
    CagePointing "cage-pointing": "A cell sees all places of a digit that a cage needs.",
    InniesOuties "innies-outies": "Some houses and the cages over them differ by two to four blank cells.",
    Leftovers "leftovers": "Some lines and as many jigsaw regions differ by cells with the same digits.",
    ShortTrial "short-trial": "A digit leads to a contradiction within three waves of singles.",
    LongTrial "long-trial": "A digit leads to a contradiction by any number of singles.",
    Search "search": "No trial helps, and only a search finds the digit.",
}

impl Technique {
    pub(super) fn lowest_rating(self) -> Rating {
        *self.ratings().start()
    }
}
