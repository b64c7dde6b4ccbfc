//! The options that select puzzles by how hard they are.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::options::{one_of, range};
use crate::rate::{Difficulty, Rating, Technique};

#[derive(clap::Args)]
pub(super) struct Grading {
    /// A band of ratings
    #[arg(long, value_name = "NAME", value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// A rating on the Sudoku Explainer scale, or a range such as 3.0..4.5
    #[arg(long, value_name = "MIN..MAX", value_parser = |text: &str| range(text, Rating::default()..=Rating::MAX))]
    rating: Option<RangeInclusive<Rating>>,

    /// The technique of the hardest step, such as naked-pair or x-wing
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = one_of(&Technique::ALL, Technique::name))]
    pub(super) technique: Option<Technique>,
}

impl Grading {
    /// The ratings that both `--difficulty` and `--rating` allow, if either is given.
    pub(super) fn ratings(&self) -> Result<Option<RangeInclusive<Rating>>> {
        let (Some(difficulty), Some(rating)) = (self.difficulty, &self.rating) else {
            return Ok(self.difficulty.map(Difficulty::ratings).or(self.rating.clone()));
        };
        let both = difficulty.ratings_among(Some(rating));
        ensure!(!both.is_empty(), "no {difficulty} puzzle has a rating in the range of --rating");
        Ok(Some(both))
    }
}
