//! The scales, the ratings on them, and the bands that ratings fall in.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::named::{ParseError, known_by_name};

/// The set of techniques that a puzzle is rated with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scale {
    /// Sukaku Explainer's techniques as Sudoku Exchange's published ratings use them: the classic
    /// ones, with two and three strong links, and wings of four and five cells.
    #[default]
    Sukaku,
    /// Sudoku Explainer 1.2.1's techniques, which forum ratings use.
    Classic,
    /// All of Sukaku Explainer 1.18.1's defaults, which add four strong links, and wings of six and
    /// seven cells.
    SukakuFull,
}

impl Scale {
    pub(crate) const ALL: [Self; 3] = [Self::Sukaku, Self::Classic, Self::SukakuFull];

    /// Whether this scale has every technique of `other`.
    pub(super) fn includes(self, other: Self) -> bool {
        self == other || self == Self::SukakuFull || other == Self::Classic
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Sukaku => "sukaku",
            Self::Classic => "classic",
            Self::SukakuFull => "sukaku-full",
        }
    }
}

/// How hard a step or a puzzle is, in tenths: from 1.0 to about 12, and 0.0 for a full grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Rating(pub(super) u8);

impl Rating {
    /// Higher than the rating of any puzzle.
    pub const MAX: Self = Self(u8::MAX);

    /// The rating of `tenths` tenths: 72 makes 7.2.
    pub const fn from_tenths(tenths: u8) -> Self {
        Self(tenths)
    }

    /// Ten times the rating.
    pub const fn tenths(self) -> u8 {
        self.0
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> Self {
        Self::from(rating.0) / 10.0
    }
}

/// Writes one decimal, such as `7.2`.
impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// Reads a whole number of tenths, such as `7`, `7.2` or `7.20`.
impl FromStr for Rating {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
        let tenth = fraction.trim_end_matches('0');
        let tenths = format!("{whole}{tenth:0>1}").parse().ok();
        tenths.filter(|_| !whole.is_empty() && tenth.len() <= 1).map(Self).ok_or_else(|| {
            ParseError("a rating from 0.0 to 25.5 with one decimal at most, such as 7.2".into())
        })
    }
}

/// How hard a puzzle is, in a word. For a classic 9x9 it is a band of ratings, and all but the last are
/// Sudoku Exchange's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Difficulty {
    /// Under 1.5.
    Easy,
    /// From 1.5 to 2.4.
    Medium,
    /// From 2.5 to 4.9.
    Hard,
    /// From 5.0 to 8.9.
    Diabolical,
    /// From 9.0.
    Extreme,
}

impl Difficulty {
    /// Every band, the easiest first.
    pub(crate) const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Diabolical, Self::Extreme];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Diabolical => "diabolical",
            Self::Extreme => "extreme",
        }
    }

    /// The ratings in this band.
    pub fn ratings(self) -> RangeInclusive<Rating> {
        match self {
            Self::Easy => Rating(0)..=Rating(14),
            Self::Medium => Rating(15)..=Rating(24),
            Self::Hard => Rating(25)..=Rating(49),
            Self::Diabolical => Rating(50)..=Rating(89),
            Self::Extreme => Rating(90)..=Rating::MAX,
        }
    }
}

impl From<Rating> for Difficulty {
    fn from(rating: Rating) -> Self {
        Self::ALL.into_iter().find(|band| band.ratings().contains(&rating)).unwrap_or(Self::Extreme)
    }
}

known_by_name!(Scale, Difficulty, super::Technique);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rate::Technique;

    #[test]
    fn ratings_are_read_in_tenths_and_never_rounded() {
        for (text, tenths) in [("7.2", 72), ("7", 70), ("7.", 70), ("11.90", 119), ("0", 0)] {
            assert_eq!(text.parse(), Ok(Rating(tenths)), "{text}");
        }
        for text in ["", ".", "7.25", "7.02", "-1", "7.x", "26", "7,2", "7.2.1", "hard"] {
            assert!(text.parse::<Rating>().is_err(), "{text}");
        }
        assert_eq!(format!("{:>4}", Rating(70)), " 7.0");
    }

    #[test]
    fn bands_meet_without_gaps() {
        let bands = [14, 15, 24, 25, 49, 50, 89, 90].map(|tenths| Difficulty::from(Rating(tenths)).name());
        assert_eq!(bands.join(" "), "easy medium medium hard hard diabolical diabolical extreme");
    }

    #[test]
    fn names_read_back_and_a_wrong_one_lists_the_right_ones() {
        for technique in Technique::ALL {
            assert_eq!(technique.to_string().parse(), Ok(technique));
        }
        assert_eq!("Hard".parse(), Ok(Difficulty::Hard));
        assert_eq!(
            "se".parse::<Scale>().unwrap_err().to_string(),
            "expected one of sukaku, classic, sukaku-full"
        );
    }
}
