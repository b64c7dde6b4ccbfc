//! What can go wrong in a job.

use crate::generate::{Exhausted, Impossible};
use crate::read::{self, Location};

/// Why a job ended early, or why one record gave no result.
///
/// An iterator goes on after `Unreadable` and `Undecided`, which are about one record, and ends after
/// any other.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The runner's [`Cancel`](super::Cancel) was used.
    #[error("cancelled")]
    Cancelled,
    /// A record or a file could not be read.
    #[error(transparent)]
    Unreadable(#[from] read::Error),
    /// The time ran out for a puzzle, so there is no telling whether it is wanted.
    #[error("{location}: {cause}")]
    #[non_exhaustive]
    Undecided {
        /// Where the puzzle is.
        location: Location,
        /// What ran out of time.
        cause: String,
    },
    /// A catalogue to avoid has no puzzle, which is more likely a wrong path than meant.
    #[error("the catalogue holds no puzzle")]
    EmptyCatalogue,
    /// No puzzle can meet the request.
    #[error(transparent)]
    Impossible(#[from] Impossible),
    /// The attempts for the next puzzle ran out.
    #[error(transparent)]
    Exhausted(#[from] Exhausted),
}
