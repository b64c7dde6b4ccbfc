//! What puzzles to make.

use std::ops::RangeInclusive;

use super::Pattern;
use crate::grid::{Shape, ShapeError, Symmetry};
use crate::named::known_by_name;
use crate::rate::general::{Bands, Rung};
use crate::rate::{Difficulty, Rating, Scale, Technique, Wanted};
use crate::variant::RuleKind;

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
    /// The kinds of variant rule, in any mix: diagonal, windoku, jigsaw, anti-knight, anti-king, killer,
    /// thermo, arrow, kropki, XV and odd-even.
    pub rules: Vec<RuleKind>,
    /// The symmetry of the pattern of givens, and of a killer's cages.
    pub symmetry: Symmetry,
    /// The number of givens. Without it, digging goes on until no given can go.
    pub clues: Option<RangeInclusive<usize>>,
    /// The cells that are given, in a classic puzzle. It must have the side of `shape`.
    pub pattern: Option<Pattern>,
    /// How the givens are chosen.
    pub method: Method,
    /// The band of the hardest step. Without it or a technique, a variant is easy or medium.
    pub difficulty: Option<Difficulty>,
    /// The rating, for a classic 9x9 alone.
    pub rating: Option<RangeInclusive<Rating>>,
    /// The technique of the hardest step.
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
            rules: Vec::new(),
            symmetry: Symmetry::None,
            clues: None,
            pattern: None,
            method: Method::Dig,
            difficulty: None,
            rating: None,
            technique: None,
            scale: Scale::default(),
            effort: None,
        }
    }
}

impl Request {
    /// The default request, but with `rules` and the usual boxes of `side`.
    ///
    /// # Errors
    ///
    /// Unless `side` is from 4 to 25. Only a jigsaw's may be prime.
    pub fn of_side(side: usize, rules: Vec<RuleKind>) -> Result<Self, ShapeError> {
        let shape = match Shape::with_side(side) {
            Err(ShapeError::PrimeSide(_)) if rules.contains(&RuleKind::Jigsaw) => Shape::flat(side),
            shape => shape?,
        };
        Ok(Self { shape, rules, ..Self::default() })
    }

    /// This request with each of `difficulties`, or itself if there are none.
    pub(crate) fn rota(&self, difficulties: &[Difficulty]) -> Vec<Self> {
        let of_band = |&band| Self { difficulty: Some(band), ..self.clone() };
        if difficulties.is_empty() { vec![self.clone()] } else { difficulties.iter().map(of_band).collect() }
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
            (!self.rules.is_empty()).then(|| format!("rules={}", RuleKind::joined(&self.kinds()))),
            match self.is_rated() {
                true => self.wanted().all_ratings().map(ratings),
                false => self.difficulty.map(|difficulty| format!("difficulty={difficulty}")),
            },
            self.technique.map(|technique| format!("technique={}", technique.name())),
            self.pattern.as_ref().map(|pattern| format!("pattern={pattern}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The attempts allowed for each puzzle. An attempt at a large one can take seconds.
    pub(super) fn attempts(&self) -> u64 {
        let usual = match (self.shape.side(), self.needs_setter()) {
            (9, false) if self.pattern.is_some() => 300,
            (9, false) => 100_000,
            // A hard puzzle is rare on a small grid, but an attempt is quick unless it needs trials.
            (..=6, true) if *self.rungs().end() < Rung::ShortTrial => 10_000,
            (4, false) => 10_000,
            (..=6, _) => 1000,
            (7..=9, true) if self.technique.is_some() => 1000,
            (7..=9, true) => 200,
            (7..=11, _) => 100,
            (12..=16, _) => 20,
            _ => 5,
        };
        self.effort.unwrap_or(usual)
    }

    /// The part of `clues` that a unique puzzle could have.
    pub(super) fn possible_clues(&self) -> Option<RangeInclusive<usize>> {
        let clues = self.clues.as_ref()?;
        Some(self.fewest_clues().max(*clues.start())..=self.shape.cell_count().min(*clues.end()))
    }

    /// A proved lower bound. In general, two digits that are never given could be swapped.
    pub(super) fn fewest_clues(&self) -> usize {
        match self.shape.side() {
            _ if !self.rules.is_empty() => 0,
            4 => 4,
            6 => 8,
            9 => 17,
            side => side - 1,
        }
    }

    /// Each of `rules` once, in the order of their names.
    pub(crate) fn kinds(&self) -> Vec<RuleKind> {
        let mut kinds = self.rules.clone();
        kinds.sort_unstable_by_key(|kind| kind.name());
        kinds.dedup();
        kinds
    }

    pub(crate) fn wanted(&self) -> Wanted {
        let Self { difficulty, technique, scale, .. } = *self;
        Wanted { difficulties: Vec::from_iter(difficulty), ratings: self.rating.clone(), technique, scale }
    }

    /// Whether the puzzles are classic 9x9, which have ratings.
    pub(crate) fn is_rated(&self) -> bool {
        self.shape == Shape::CLASSIC && self.rules.is_empty()
    }

    /// Whether the general ladder digs the puzzles.
    pub(super) fn needs_setter(&self) -> bool {
        let is_dug = self.method == Method::Dig && self.pattern.is_none();
        !self.rules.is_empty() || !self.is_rated() && is_dug && !self.wanted().is_any()
    }

    pub(super) fn bands(&self) -> Bands {
        Bands::of(self.shape, self.rules.is_empty())
    }

    /// Those that the setter may end on. A search is no proof that it could give.
    pub(super) fn rungs(&self) -> RangeInclusive<Rung> {
        let wanted = Some(self.wanted())
            .filter(|wanted| !wanted.is_any())
            .and_then(|wanted| wanted.rungs(self.bands()));
        wanted.map_or(Rung::LastCell..=Rung::InnieOutie, |rungs| {
            *rungs.start()..=Rung::LongTrial.min(*rungs.end())
        })
    }
}
