//! What puzzles to make, and the requests that no puzzle can meet.

use std::ops::RangeInclusive;

use crate::grid::{Shape, ShapeError, Symmetry};
use crate::named::known_by_name;
use crate::rate::general::{Bands, Rung};
use crate::rate::{Difficulty, Rating, Scale, Technique, Wanted};
use crate::variant::RuleKind;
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
    /// The kinds of variant rule, in any mix: diagonal, windoku, jigsaw, anti-knight, anti-king, killer,
    /// thermo, arrow, kropki, XV and odd-even.
    pub rules: Vec<RuleKind>,
    /// The symmetry of the pattern of givens, and of a killer's cages.
    pub symmetry: Symmetry,
    /// The number of givens. Without it, digging goes on until no given can go.
    pub clues: Option<RangeInclusive<usize>>,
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
            method: Method::Dig,
            difficulty: None,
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
pub struct Impossible(pub(super) String);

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

    pub(super) fn check(&self) -> Result<(), Impossible> {
        self.check_rules()
            .and_then(|()| self.check_clues())
            .and_then(|()| if self.is_rated() { self.check_rating() } else { self.check_level() })
            .map_err(Impossible)
    }

    /// Whether its puzzles can be held against a catalogue.
    pub(crate) fn check_against(&self) -> Result<(), Impossible> {
        let refusal =
            || Impossible("a variant has no isomorphs, so it cannot be made against a catalogue".into());
        if self.rules.is_empty() { Ok(()) } else { Err(refusal()) }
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
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The attempts allowed for each puzzle. An attempt at a large one can take seconds.
    pub(super) fn attempts(&self) -> u64 {
        let is_quick = self.needs_setter() && *self.rungs().end() < Rung::ShortTrial;
        self.effort.unwrap_or(match self.shape.side() {
            9 if self.rules.is_empty() => 100_000,
            // On a small grid, a hard puzzle is rare.
            ..=6 if is_quick => 10_000,
            4 if !self.needs_setter() => 10_000,
            ..=6 => 1000,
            ..=9 if self.needs_setter() && self.technique.is_some() => 1000,
            ..=9 if self.needs_setter() => 200,
            ..=11 => 100,
            ..=16 => 20,
            _ => 5,
        })
    }

    /// The part of `clues` that a unique puzzle could have.
    pub(super) fn possible_clues(&self) -> Option<RangeInclusive<usize>> {
        let clues = self.clues.as_ref()?;
        Some(self.fewest_clues().max(*clues.start())..=self.shape.cell_count().min(*clues.end()))
    }

    /// A proved lower bound. In general, two digits that are never given could be swapped.
    fn fewest_clues(&self) -> usize {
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
        Wanted { difficulty, ratings: self.rating.clone(), technique, scale }
    }

    /// Whether the puzzles are classic 9x9, which have ratings.
    pub(crate) fn is_rated(&self) -> bool {
        self.shape == Shape::CLASSIC && self.rules.is_empty()
    }

    /// Whether the general ladder digs the puzzles.
    pub(super) fn needs_setter(&self) -> bool {
        !self.rules.is_empty() || !self.is_rated() && self.method == Method::Dig && !self.wanted().is_any()
    }

    fn bands(&self) -> Bands {
        Bands::of(self.shape, self.rules.is_empty())
    }

    /// The hardest band that such puzzles can have.
    pub(crate) fn hardest(&self) -> Difficulty {
        let is_possible = |&band: &Difficulty| self.bands().span(Some(band), None).is_some();
        Difficulty::ALL.into_iter().rfind(is_possible).unwrap_or(Difficulty::Easy)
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

    fn check_rules(&self) -> Result<(), String> {
        if let Some(kind) = self.rules.iter().find(|kind| !RuleKind::GENERATED.contains(kind)) {
            Err(format!("{kind} puzzles cannot be generated, only {}", list(RuleKind::GENERATED, "and")))
        } else if self.shape.is_flat() && !self.rules.contains(&RuleKind::Jigsaw) {
            Err(ShapeError::FlatBox.to_string())
        } else if self.method == Method::Grow && !self.rules.is_empty() {
            Err("variants are dug, not grown".into())
        } else {
            Ok(())
        }
    }

    fn check_level(&self) -> Result<(), String> {
        match (self.difficulty, self.technique) {
            _ if self.rating.is_some() => {
                Err("only a classic 9x9 has a rating; other puzzles have a difficulty".into())
            }
            (_, Some(technique)) if !self.can_need(technique) => {
                Err(format!("{technique} is never the hardest step of such a puzzle"))
            }
            (Some(difficulty), _) if difficulty > self.hardest() => {
                Err(format!("no classic {0}x{0} is harder than {1}", self.shape.side(), self.hardest()))
            }
            (Some(difficulty), Some(technique)) if self.wanted().rungs(self.bands()).is_none() => {
                Err(format!("{technique} is not a step of the difficulty {difficulty}"))
            }
            _ => Ok(()),
        }
    }

    fn can_need(&self, technique: Technique) -> bool {
        use RuleKind::{Arrow, Jigsaw, Killer, Kropki, OddEven, Thermo, Xv};
        use Technique::*;
        let has_any = |kinds: &[RuleKind]| kinds.iter().any(|kind| self.rules.contains(kind));
        match technique {
            CageSum | CageCombination | InnieOutie | CagePointing | InniesOuties => has_any(&[Killer]),
            DirectRule | RuleElimination => has_any(&[Thermo, Arrow, Kropki, Xv, OddEven]),
            Leftovers => has_any(&[Jigsaw]),
            Search => false,
            _ => self.bands().span(None, Some(technique)).is_some(),
        }
    }

    fn check_clues(&self) -> Result<(), String> {
        let (Some(asked), Some(possible)) = (&self.clues, self.possible_clues()) else { return Ok(()) };
        let (side, cells, fewest) = (self.shape.side(), self.shape.cell_count(), self.fewest_clues());
        if asked.is_empty() {
            return Err("the range of clues is reversed".into());
        } else if *asked.end() < fewest {
            return Err(format!(
                "no {side}x{side} puzzle with fewer than {fewest} clues has exactly one solution"
            ));
        } else if *asked.start() > cells {
            return Err(format!("a {side}x{side} grid has only {cells} cells"));
        } else if *asked.start() + 4 > cells && !self.rules.is_empty() {
            return Err("with fewer than four blanks, a puzzle has no use for further rules".into());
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
        let Some(ratings) = self.wanted().all_ratings() else { return Ok(()) };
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
