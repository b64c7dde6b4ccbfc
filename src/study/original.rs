//! The puzzle that another repeats.

use std::fmt;

use crate::grid::Grid;
use crate::read::Location;

#[derive(Clone, Debug)]
pub(crate) struct Original {
    pub(crate) location: Location,
    /// `None` for a variant, whose repeats are the very same.
    pub(crate) puzzle: Option<Grid>,
    pub(crate) is_catalogued: bool,
}

/// Writes the place as an [`Origin`](super::Origin) does.
impl fmt::Display for Original {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { file, index, line } = &self.location;
        if line.is_some() { self.location.fmt(f) } else { write!(f, "{file}, puzzle {index}") }
    }
}
