//! How hard any puzzle is: a classic 9x9 by its rating, and every other by the general ladder.

use std::ops::RangeInclusive;

use super::general::{Bands, Problem, Rung};
use super::{Difficulty, Grade, RateError, Rating, Scale, Technique, rate_unique, rated};
use crate::deadline::Deadline;
use crate::variant::Sudoku;

/// How hard a puzzle of any size or variant is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Level {
    /// The band of the hardest step.
    pub difficulty: Difficulty,
    /// The technique of that step. Only a full grid has none.
    pub technique: Option<Technique>,
    /// Its rating. Only a classic 9x9 has one.
    pub rating: Option<Rating>,
}

impl From<Grade> for Level {
    fn from(Grade { rating, technique }: Grade) -> Self {
        Self { difficulty: rating.into(), technique, rating: Some(rating) }
    }
}

/// The level of a puzzle that is known to have exactly one solution.
pub(crate) fn level(puzzle: Sudoku, scale: Scale, deadline: Deadline) -> Result<Level, RateError> {
    let wanted = Wanted { scale, ..Wanted::default() };
    wanted.level_of(puzzle, deadline)?.ok_or(RateError::BeyondScale)
}

/// The same as the difficulty of its [`level`], but an extreme classic 9x9 is not solved to the end.
pub(crate) fn difficulty(puzzle: Sudoku, deadline: Deadline) -> Result<Difficulty, RateError> {
    let wanted =
        Wanted { ratings: rated(puzzle).map(|_| Difficulty::Diabolical.ratings()), ..Wanted::default() };
    Ok(wanted.level_of(puzzle, deadline)?.map_or(Difficulty::Extreme, |level| level.difficulty))
}

/// Conditions on a level, all of which must hold.
#[derive(Clone, Debug, Default)]
pub(crate) struct Wanted {
    /// Any of these will do, and anything if there are none.
    pub(crate) difficulties: Vec<Difficulty>,
    pub(crate) ratings: Option<RangeInclusive<Rating>>,
    pub(crate) technique: Option<Technique>,
    pub(crate) scale: Scale,
}

impl Wanted {
    pub(crate) fn is_any(&self) -> bool {
        self.difficulties.is_empty() && self.ratings.is_none() && self.technique.is_none()
    }

    /// A range that holds the ratings that a classic 9x9 may have, if there is any condition. The range may be empty.
    pub(crate) fn all_ratings(&self) -> Option<RangeInclusive<Rating>> {
        let hull = |a: RangeInclusive<Rating>, b: RangeInclusive<Rating>| {
            *a.start().min(b.start())..=*a.end().max(b.end())
        };
        let each = [
            self.difficulties.iter().map(|band| band.ratings()).reduce(hull),
            self.ratings.clone(),
            self.technique.map(Technique::ratings),
        ];
        each.into_iter().flatten().reduce(|a, b| *a.start().max(b.start())..=*a.end().min(b.end()))
    }

    /// The rungs that any other puzzle may end on, if there are some.
    pub(crate) fn rungs(&self, bands: Bands) -> Option<RangeInclusive<Rung>> {
        bands.span(&self.difficulties, self.technique).filter(|_| self.ratings.is_none())
    }

    /// Whether a puzzle that is known to have exactly one solution meets the conditions.
    pub(crate) fn admits(&self, puzzle: Sudoku, deadline: Deadline) -> Result<bool, RateError> {
        Ok(self.level_of(puzzle, deadline)?.is_some_and(|level| {
            (self.difficulties.is_empty() || self.difficulties.contains(&level.difficulty))
                && self.technique.is_none_or(|wanted| Some(wanted) == level.technique)
                && self
                    .ratings
                    .as_ref()
                    .is_none_or(|wanted| level.rating.is_some_and(|it| wanted.contains(&it)))
        }))
    }

    /// `None` as soon as the level must be above all that is wanted.
    fn level_of(&self, puzzle: Sudoku, deadline: Deadline) -> Result<Option<Level>, RateError> {
        if let Some(grid) = rated(puzzle) {
            let ceiling = self.all_ratings().map_or(Rating::MAX, |ratings| *ratings.end());
            return Ok(rate_unique(grid, self.scale, ceiling, deadline)?.map(Level::from));
        }
        let problem = Problem::new(puzzle);
        let Some((_, ceiling)) = self.rungs(problem.bands()).map(RangeInclusive::into_inner) else {
            return Ok(None);
        };
        let rung = problem.board(deadline).climb(ceiling);
        if rung.is_none() && deadline.has_passed() {
            return Err(RateError::GradingTimedOut);
        }
        Ok(rung.or((ceiling == Rung::Search).then_some(ceiling)).map(|rung| Level {
            difficulty: problem.bands().difficulty(rung),
            technique: (!puzzle.givens().is_full()).then(|| rung.technique()),
            rating: None,
        }))
    }
}
