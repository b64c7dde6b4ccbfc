//! Why shards cannot be marked or joined.

use std::io;
use std::path::{Path, PathBuf};

use super::Mark;
use crate::batch::Shard;
use crate::grid::{GridError, ShapeError};
use crate::words::grouped;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ShardError {
    #[error("cannot read {0}")]
    Unreadable(PathBuf, #[source] io::Error),
    #[error("cannot read {0} back")]
    UnreadableOutput(PathBuf, #[source] io::Error),
    #[error("{0} is unfinished or no shard: there is no {mark}", mark = Mark::path_for(.0).display())]
    Unmarked(PathBuf),
    #[error("{0} is damaged")]
    DamagedMark(PathBuf, #[source] Option<serde_json::Error>),
    #[error("{0} was made by a newer gridmill")]
    TooNew(PathBuf),
    #[error("{0} is unfinished: shard {1} gave up early")]
    GaveUp(PathBuf, Shard),
    #[error("{0} is unfinished or has changed; run shard {1} again")]
    Changed(PathBuf, Shard),
    #[error("{0} and {1} are from different runs: {2}")]
    DifferentRuns(PathBuf, PathBuf, &'static str),
    #[error("shard {0} is repeated: {1} and {2}")]
    Repeated(Shard, PathBuf, PathBuf),
    #[error("{} of {of} shards missing: {}", grouped(*count), first.join(", "))]
    Missing { count: u64, of: u64, first: Vec<String> },
    #[error("this gridmill cannot merge shards of {0}")]
    Format(String),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error("{0} has too few rows")]
    TooFewRows(PathBuf),
    #[error("a row holds no puzzle")]
    NoPuzzle(#[from] GridError),
}

impl ShardError {
    pub(super) fn reading(file: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Unreadable(file.into(), cause)
    }
}
