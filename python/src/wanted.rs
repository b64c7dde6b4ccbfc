//! The keywords that say how many givens a puzzle is to have, and how hard it is to be.

use std::ops::RangeInclusive;

use gridmill::rate::{Difficulty, Rating, Technique};
use pyo3::prelude::*;

use crate::failure::{parse, parse_if_given};

/// A range may be open at either end.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Wanted {
    clues: Option<(Option<usize>, Option<usize>)>,
    difficulties: Vec<String>,
    rating: Option<(Option<String>, Option<String>)>,
    technique: Option<String>,
    pub(crate) scale: String,
}

impl Wanted {
    pub(crate) fn clues(&self) -> Option<RangeInclusive<usize>> {
        self.clues.map(|(fewest, most)| fewest.unwrap_or(0)..=most.unwrap_or(usize::MAX))
    }

    pub(crate) fn difficulties(&self) -> PyResult<Vec<Difficulty>> {
        self.difficulties.iter().map(|name| parse("difficulty", name)).collect()
    }

    pub(crate) fn ratings(&self) -> PyResult<Option<RangeInclusive<Rating>>> {
        let Some((low, high)) = &self.rating else { return Ok(None) };
        let end = |end: &Option<String>| parse_if_given("rating", end.as_deref());
        Ok(Some(end(low)?.unwrap_or_default()..=end(high)?.unwrap_or(Rating::MAX)))
    }

    pub(crate) fn technique(&self) -> PyResult<Option<Technique>> {
        parse_if_given("technique", self.technique.as_deref())
    }
}
