//! Why input could not be read.

/// Why a record or a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The system could not open or read the file.
    #[error("cannot be read: {0}")]
    Unreadable(String),
    /// There is no puzzle.
    #[error("no puzzle found")]
    NoPuzzle,
    /// There are too few or too many cells.
    #[error("{0} cells make no grid")]
    CellCount(usize),
}
