//! What puzzles to make, and the requests that no puzzle can meet.

use std::ops::RangeInclusive;

use crate::grid::{Shape, ShapeError, Symmetry};
use crate::named::known_by_name;
use crate::rate::{Rating, Scale, Technique};
use crate::words::list;

/// How the givens are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Remove givens from a random full grid while the puzzle stays unique.
    #[default]
    Dig,
    /// Add random givens to an empty grid until it is unique.
    Grow,
}

impl Method {
    pub(crate) const ALL: [Self; 2] = [Self::Dig, Self::Grow];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Dig => "dig",
            Self::Grow => "grow",
        }
    }
}

known_by_name!(Method);

/// What puzzles to make. Start from the default, a minimal 9x9, and set fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Request {
    /// The size of the boxes, and so of the grid.
    pub shape: Shape,
    /// The symmetry of the pattern of givens.
    pub symmetry: Symmetry,
    /// The number of givens. Without it, digging goes on until no given can go.
    pub clues: Option<RangeInclusive<usize>>,
    /// How the givens are chosen.
    pub method: Method,
    /// The rating, for 9x9 alone.
    pub rating: Option<RangeInclusive<Rating>>,
    /// The technique of the hardest step, for 9x9 alone.
    pub technique: Option<Technique>,
    /// The scale of `rating` and `technique`.
    pub scale: Scale,
    /// The attempts allowed for each puzzle. Without it, a number that suits the size.
    pub effort: Option<u64>,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            shape: Shape::CLASSIC,
            symmetry: Symmetry::None,
            clues: None,
            method: Method::Dig,
            rating: None,
            technique: None,
            scale: Scale::default(),
            effort: None,
        }
    }
}

/// Why no puzzle can meet a [`Request`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(String);

impl Request {
    pub(super) fn check(&self) -> Result<(), Impossible> {
        self.check_shape()
            .and_then(|()| self.check_clues())
            .and_then(|()| self.check_rating())
            .map_err(Impossible)
    }

    /// What sets this request apart from the default, to be mixed into the seed. Respelling it changes
    /// every seed's puzzles, but a new field that says nothing at its default changes none.
    ///
    /// The effort is left out, so that raising it continues a run that gave up.
    pub(super) fn signature(&self) -> String {
        let ratings = |ratings: RangeInclusive<Rating>| {
            format!(
                "rating={}..{} scale={}",
                ratings.start().tenths(),
                ratings.end().tenths(),
                self.scale.name()
            )
        };
        let parts = [
            (self.shape != Shape::CLASSIC)
                .then(|| format!("box={}x{}", self.shape.box_rows(), self.shape.box_columns())),
            (self.symmetry != Symmetry::None).then(|| format!("symmetry={}", self.symmetry.name())),
            self.possible_clues().map(|clues| format!("clues={}..{}", clues.start(), clues.end())),
            (self.method != Method::Dig).then(|| format!("method={}", self.method.name())),
            self.ratings().map(ratings),
            self.technique.map(|technique| format!("technique={}", technique.name())),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The attempts allowed for each puzzle. An attempt at a large one can take seconds.
    pub(super) fn attempts(&self) -> u64 {
        self.effort.unwrap_or(match self.shape.side() {
            9 => 100_000,
            4 => 10_000,
            6 => 1000,
            8 | 10 => 100,
            12..=16 => 20,
            _ => 5,
        })
    }

    /// The part of `clues` that a unique puzzle could have.
    pub(super) fn possible_clues(&self) -> Option<RangeInclusive<usize>> {
        let clues = self.clues.as_ref()?;
        Some(fewest_clues(self.shape).max(*clues.start())..=self.shape.cell_count().min(*clues.end()))
    }

    /// The ratings that both `rating` and `technique` allow, if either is given.
    pub(super) fn ratings(&self) -> Option<RangeInclusive<Rating>> {
        let both = self.rating.clone().into_iter().chain(self.technique.map(Technique::ratings));
        both.reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    fn check_shape(&self) -> Result<(), String> {
        if self.shape.is_flat() { Err(ShapeError::FlatBox.to_string()) } else { Ok(()) }
    }

    fn check_clues(&self) -> Result<(), String> {
        let (Some(asked), Some(possible)) = (&self.clues, self.possible_clues()) else { return Ok(()) };
        let (side, cells, fewest) = (self.shape.side(), self.shape.cell_count(), fewest_clues(self.shape));
        if asked.is_empty() {
            return Err("the range of clues is reversed".into());
        } else if *asked.end() < fewest {
            return Err(format!(
                "no {side}x{side} puzzle with fewer than {fewest} clues has exactly one solution"
            ));
        } else if *asked.start() > cells {
            return Err(format!("a {side}x{side} grid has only {cells} cells"));
        }
        let counts = symmetric_counts(self.symmetry, self.shape);
        if counts.iter().any(|count| possible.contains(count)) {
            return Ok(());
        }
        let below = counts.iter().rfind(|&count| (fewest + 1..*possible.start()).contains(count));
        let above = counts.iter().find(|&count| count > possible.end());
        let nearest = list(below.into_iter().chain(above), "or");
        Err(format!("no pattern with {} symmetry has that many clues; try {}", self.symmetry, nearest))
    }

    fn check_rating(&self) -> Result<(), String> {
        let Some(ratings) = self.ratings() else { return Ok(()) };
        if self.shape != Shape::CLASSIC {
            return Err(format!("only 9x9 puzzles can be rated, not {0}x{0}", self.shape.side()));
        }
        let overlaps = |technique: &Technique| {
            let own = technique.ratings();
            technique.is_on(self.scale) && own.start().max(ratings.start()) <= own.end().min(ratings.end())
        };
        match self.technique {
            Some(technique) if !technique.is_on(self.scale) => {
                Err(format!("the {} scale does not use {technique}", self.scale))
            }
            Some(Technique::DirectClaiming) => {
                Err("direct-claiming is never the hardest step: direct-pointing finds its singles first"
                    .into())
            }
            Some(technique) if !overlaps(&technique) => Err(format!(
                "{technique} rates from {} to {}, outside the ratings asked for",
                technique.ratings().start(),
                technique.ratings().end()
            )),
            _ if !Technique::ALL.iter().any(overlaps) => {
                Err(format!("no puzzle has such a rating on the {} scale", self.scale))
            }
            _ => Ok(()),
        }
    }
}

/// A proved lower bound. In general, two digits that are never given could be swapped.
fn fewest_clues(shape: Shape) -> usize {
    match shape.side() {
        4 => 4,
        6 => 8,
        9 => 17,
        side => side - 1,
    }
}

/// The numbers of givens that whole orbits add up to, in rising order.
fn symmetric_counts(symmetry: Symmetry, shape: Shape) -> Vec<usize> {
    let mut is_sum = vec![false; shape.cell_count() + 1];
    is_sum[0] = true;
    for orbit in symmetry.orbits(shape) {
        for count in (orbit.len()..is_sum.len()).rev() {
            is_sum[count] |= is_sum[count - orbit.len()];
        }
    }
    (0..is_sum.len()).filter(|&count| is_sum[count]).collect()
}
