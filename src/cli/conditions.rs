//! The options by which `filter` and `near` select puzzles.

use std::ops::RangeInclusive;

use anyhow::Result;

use super::grading::Grading;
use super::options::{clue_range, one_of, positive};
use crate::corpus::Selection;
use crate::grid::Shape;
use crate::rate::Scale;
use crate::solve::Verdict;
use crate::variant::Variant;

#[derive(clap::Args)]
pub(super) struct Conditions {
    /// Select by verdict; several are separated by commas
    #[arg(long, value_delimiter = ',', value_parser = one_of(&VERDICTS, Verdict::name))]
    verdict: Vec<Verdict>,

    /// Select by the side of the grid; several are separated by commas
    #[arg(long, value_name = "N", value_delimiter = ',', value_parser = side)]
    size: Vec<usize>,

    /// Select by the number of givens, or a range such as 26..30
    #[arg(long, value_name = "N|MIN..MAX", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,

    /// Select the unique puzzles that need all their givens
    #[arg(long)]
    minimal: bool,

    #[command(flatten)]
    grading: Grading,

    /// Stop once this many are selected
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    limit: Option<u64>,

    /// Drop the needless givens of each selected puzzle that has one solution
    #[arg(long)]
    pub(super) minimize: bool,
}

const VERDICTS: [Verdict; 4] = [Verdict::None, Verdict::Unique, Verdict::Multiple, Verdict::Undecided];

fn side(text: &str) -> Result<usize> {
    match text.parse()? {
        // A variant's may be prime.
        side @ Shape::MIN_SIDE..=Variant::MAX_SIDE => Ok(side),
        side => Ok(Shape::with_side(side)?.side()),
    }
}

impl Conditions {
    pub(super) fn selection(&self, scale: Scale) -> Result<Selection> {
        let level = self.grading.wanted(scale)?;
        if let Some(technique) = level.technique.filter(|technique| !technique.ratings().is_empty()) {
            anyhow::ensure!(technique.is_on(scale), "the {scale} scale does not use {technique}");
        }
        Ok(Selection {
            sides: self.size.clone(),
            clues: self.clues.clone(),
            verdicts: self.verdict.clone(),
            is_minimal: self.minimal,
            level,
            limit: self.limit,
            minimizes: self.minimize,
        })
    }
}
