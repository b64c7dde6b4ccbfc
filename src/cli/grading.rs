//! The options that select puzzles by how hard they are.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};

use super::options::{one_of, range};
use crate::rate::{Difficulty, Rating, Scale, Technique, Wanted};
use crate::words::list;

#[derive(clap::Args)]
pub(super) struct Grading {
    /// How hard, for any size or variant; of several, `generate` takes each in turn
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
    difficulty: Vec<Difficulty>,

    /// A rating on the Sudoku Explainer scale, or a range such as 3.0..4.5; for classic 9x9
    #[arg(long, value_name = "MIN..MAX", value_parser = |text: &str| range(text, Rating::default()..=Rating::MAX))]
    rating: Option<RangeInclusive<Rating>>,

    /// The technique of the hardest step, such as naked-pair or x-wing
    #[arg(long, value_name = "NAME", hide_possible_values = true, value_parser = one_of(&Technique::ALL, Technique::name))]
    technique: Option<Technique>,
}

impl Grading {
    pub(super) fn wanted(&self, scale: Scale) -> Result<Wanted> {
        let (difficulties, ratings) = (self.difficulty.clone(), self.rating.clone());
        let has_rating = |&band: &Difficulty| {
            let wanted = Wanted { difficulties: vec![band], ratings: ratings.clone(), ..Wanted::default() };
            wanted.all_ratings().is_some_and(|ratings| !ratings.is_empty())
        };
        ensure!(
            difficulties.is_empty() || difficulties.iter().any(has_rating),
            "no {} puzzle has a rating in the range of --rating",
            list(&difficulties, "or")
        );
        Ok(Wanted { difficulties, ratings, technique: self.technique, scale })
    }
}
