//! The kinds of rule, by the names that reports and options give them.

use super::{Edge, Line, Mark, Outside, Rule, Spot, Variant};
use crate::grid::Shape;
use crate::named::known_by_name;

macro_rules! kinds {
    ($($kind:ident $name:literal: $summary:literal,)*) => {
        /// A kind of variant rule. It is displayed and parsed by its name in a report, as `anti-knight`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RuleKind {
            $(#[doc = $summary] $kind),*
        }

        impl RuleKind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name),*
                }
            }
        }
    };
}

kinds! {
    AntiKing "anti-king": "Cells that touch at a corner differ.",
    AntiKnight "anti-knight": "Cells a knight's move apart differ.",
    Arrow "arrow": "An arrow sums to its circle.",
    Between "between": "A line's digits lie between its ends.",
    Clone "clone": "Two areas hold the same digits.",
    Diagonal "diagonal": "The digits of a long diagonal differ.",
    Disjoint "disjoint": "Cells in the same place of their regions differ.",
    DoubleArrow "double-arrow": "A line sums to the same as its ends.",
    Entropic "entropic": "Any three cells along a line are low, middle and high.",
    ExtraRegion "extra-region": "The digits of a further area differ.",
    Indexer "indexer": "A digit says where in its row, column or region another is.",
    Jigsaw "jigsaw": "The regions are not boxes.",
    Killer "killer": "The digits of a cage differ, and sum to its total.",
    Kropki "kropki": "Dots, or their absence, tell a difference or a ratio.",
    Latin "latin": "There are no regions.",
    LittleKiller "little-killer": "A clue outside the grid sums a diagonal.",
    Lockout "lockout": "A line's digits lie outside its ends.",
    MinMax "min-max": "A cell is below, or above, its neighbours.",
    Modular "modular": "Any three cells along a line differ modulo 3.",
    Nabner "nabner": "No two digits of a line are equal or consecutive.",
    NonConsecutive "non-consecutive": "Neighbours do not differ by 1.",
    OddEven "odd-even": "A cell is odd, or even.",
    Palindrome "palindrome": "A line reads the same both ways.",
    Pencilmarks "pencilmarks": "A cell holds one of its candidates.",
    Quadruple "quadruple": "Some digits occur around a corner.",
    RegionSum "region-sum": "A line has the same sum in each region.",
    Renban "renban": "A line holds a run of digits, in any order.",
    Sandwich "sandwich": "A clue sums the digits between the smallest and the largest.",
    Skyscraper "skyscraper": "A clue counts the digits that exceed all before them.",
    SlowThermo "slow-thermo": "A line never falls.",
    Thermo "thermo": "A line rises from its bulb.",
    Whispers "whispers": "Neighbours along a line are far apart.",
    Windoku "windoku": "The digits of each window between the boxes differ.",
    XSum "x-sum": "A clue sums as many digits as the first says.",
    Xv "xv": "Letters, or their absence, tell a sum of 10 or 5.",
    Zipper "zipper": "Cells equally far from a line's middle have one sum.",
}

known_by_name!(RuleKind);

impl RuleKind {
    /// Those that can be put on any puzzle.
    pub(crate) const WITHOUT_CLUES: [Self; 6] = [
        Self::Diagonal,
        Self::Windoku,
        Self::AntiKnight,
        Self::AntiKing,
        Self::Disjoint,
        Self::NonConsecutive,
    ];

    /// Those that can be [generated](crate::generate::Request::rules), in any mix.
    pub(crate) const GENERATED: [Self; 11] = [
        Self::Diagonal,
        Self::Windoku,
        Self::Jigsaw,
        Self::AntiKnight,
        Self::AntiKing,
        Self::Killer,
        Self::Thermo,
        Self::Arrow,
        Self::Kropki,
        Self::Xv,
        Self::OddEven,
    ];

    /// `classic`, or such as `diagonal+killer`.
    pub(crate) fn joined(kinds: &[Self]) -> String {
        if kinds.is_empty() {
            "classic".into()
        } else {
            Vec::from_iter(kinds.iter().map(|kind| kind.name())).join("+")
        }
    }

    pub(crate) fn of(rule: &Rule) -> Self {
        match rule {
            Rule::Diagonal(_) => Self::Diagonal,
            Rule::AntiKnight => Self::AntiKnight,
            Rule::AntiKing => Self::AntiKing,
            Rule::Disjoint => Self::Disjoint,
            Rule::NonConsecutive => Self::NonConsecutive,
            Rule::NegativeRatio | Rule::Edge(Edge::Difference(_) | Edge::Ratio(_), _) => Self::Kropki,
            Rule::NegativeXv | Rule::Edge(Edge::X | Edge::V, _) => Self::Xv,
            Rule::ExtraRegion(_) => Self::ExtraRegion,
            Rule::Cage { .. } => Self::Killer,
            Rule::Mark(Mark::Odd | Mark::Even, _) => Self::OddEven,
            Rule::Mark(Mark::Minimum | Mark::Maximum, _) => Self::MinMax,
            Rule::Mark(Mark::RowIndexer | Mark::ColumnIndexer | Mark::BoxIndexer, _) => Self::Indexer,
            Rule::Quadruple { .. } => Self::Quadruple,
            Rule::Clone(_) => Self::Clone,
            Rule::Arrow { .. } => Self::Arrow,
            Rule::Outside { kind, .. } => match kind {
                Outside::Sandwich => Self::Sandwich,
                Outside::XSum => Self::XSum,
                Outside::Skyscraper => Self::Skyscraper,
                Outside::LittleKiller => Self::LittleKiller,
            },
            Rule::Line(line, _) => match line {
                Line::Thermometer => Self::Thermo,
                Line::SlowThermometer => Self::SlowThermo,
                Line::Palindrome => Self::Palindrome,
                Line::Renban => Self::Renban,
                Line::Whispers(_) => Self::Whispers,
                Line::Between => Self::Between,
                Line::Lockout => Self::Lockout,
                Line::RegionSum => Self::RegionSum,
                Line::Entropic => Self::Entropic,
                Line::Modular => Self::Modular,
                Line::Nabner => Self::Nabner,
                Line::DoubleArrow => Self::DoubleArrow,
                Line::Zipper => Self::Zipper,
            },
        }
    }
}

impl Variant {
    /// The kinds of rule in use, in the order of their names. None, if it is a classic puzzle.
    pub fn kinds(&self) -> Vec<RuleKind> {
        let shape = self.givens.shape();
        let windows = windows(shape.side()).filter(|all| all.iter().all(|one| self.rules.contains(one)));
        let kind_of = |rule| match &windows {
            Some(windows) if windows.contains(rule) => RuleKind::Windoku,
            _ => RuleKind::of(rule),
        };
        let mut kinds: Vec<RuleKind> = self.rules.iter().map(kind_of).collect();
        kinds.extend((!self.pencilmarks.is_empty()).then_some(RuleKind::Pencilmarks));
        let other_regions = if self.regions.is_empty() { RuleKind::Latin } else { RuleKind::Jigsaw };
        kinds.extend(shape.is_flat().then_some(other_regions));
        kinds.sort_unstable_by_key(|kind| kind.name());
        kinds.dedup();
        kinds
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.rules.is_empty() && self.pencilmarks.is_empty() && !self.givens.shape().is_flat()
    }
}

/// The windows of a windoku: boxes with a line of cells around each. Only square boxes leave room for that.
pub(super) fn windows(side: usize) -> Option<Vec<Rule>> {
    let width = Shape::with_side(side).ok().filter(|it| it.box_rows() == it.box_columns())?.box_rows();
    let starts = || (1..side - width).step_by(width + 1);
    let window = |top: usize, left: usize| {
        Rule::ExtraRegion(
            (0..side).map(|at| ((top + at / width) * side + left + at % width) as Spot).collect(),
        )
    };
    Some(starts().flat_map(|top| starts().map(move |left| window(top, left))).collect())
}
