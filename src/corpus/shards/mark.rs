//! `FILE.shard`: the mark beside a shard that says which share of which run it is.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::ShardError;
use crate::batch::Shard;
use crate::write::{Field, content_of};

/// Marks are stored, so a change to their fields needs a new version, and the old must still load.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(crate) struct Mark {
    pub(crate) version: u32,
    pub(crate) shard: Shard,
    pub(crate) run: Run,
    pub(crate) whole: bool,
    pub(crate) rows: u64,
    /// The exit status of the shard's process.
    pub(crate) status: u8,
    /// The length and CRC-32 of the shard's file.
    content: (u64, u32),
}

/// What all shards of one run have in common.
#[derive(Serialize, Deserialize)]
pub(crate) struct Run {
    pub(crate) work: Work,
    /// The name of the output's format.
    pub(crate) format: String,
    pub(crate) fields: Vec<Field>,
    /// A hash of the version and of the options that bear on the output, other than the `terms`.
    pub(crate) options: u32,
    /// A checksum of the puzzles that were read.
    pub(crate) input: u64,
    /// `None` for `generate`, on which they have no bearing, and in a mark of version 1.
    pub(crate) terms: Option<Terms>,
}

/// What else bears on the rows and the status of `check`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Terms {
    pub(crate) require_unique: bool,
    pub(crate) timeout: Duration,
    /// A checksum of the boxes, and of the names, labels and answers that the columns show.
    pub(crate) trimmings: u64,
}

impl Run {
    /// What shows that `other` is another run. Terms that one of them does not state cannot.
    pub(crate) fn difference(&self, other: &Self) -> Option<&'static str> {
        if self.options != other.options {
            return Some("the paths, the options or the version differ");
        }
        if (&self.work, &self.format, &self.fields, self.input)
            != (&other.work, &other.format, &other.fields, other.input)
        {
            return Some("the input differs");
        }
        let (ours, theirs) = self.terms.as_ref().zip(other.terms.as_ref())?;
        let differences = [
            (ours.require_unique != theirs.require_unique, "only one has --require-unique"),
            (ours.timeout != theirs.timeout, "--timeout differs"),
            (
                ours.trimmings != theirs.trimmings,
                "the input differs in its labels, answers, boxes, names or lines",
            ),
        ];
        differences.into_iter().find_map(|(differs, what)| differs.then_some(what))
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Work {
    Check,
    Generate {
        #[serde(rename = "box")]
        shape: String,
        /// Whether an isomorphic copy counts as a repeat.
        isomorphs: bool,
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        variants: bool,
        /// Whether it is the solutions that are compared.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        solutions: bool,
    },
}

/// The value for [`Run::options`].
pub(crate) fn hash_of(options: impl std::fmt::Debug) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(format!("{} {options:?}", env!("CARGO_PKG_VERSION")).as_bytes());
    crc.sum()
}

impl Mark {
    /// The content of the mark for `file`, which has just been put in place. A device or a pipe gets none.
    pub(crate) fn text_for(
        file: &Path,
        shard: Shard,
        run: Run,
        rows: u64,
        status: u8,
    ) -> Result<Option<String>, ShardError> {
        if !file.is_file() {
            return Ok(None);
        }
        // Trouble in `check` is a row like any other; in `generate` it means that rows are missing.
        let whole = run.work == Work::Check || status == 0;
        let content = content_of(file).map_err(|cause| ShardError::UnreadableOutput(file.into(), cause))?;
        let mark = Self { version: VERSION, shard, run, whole, rows, status, content };
        Ok(Some(serde_json::to_string(&mark).expect("a mark is plain data") + "\n"))
    }

    /// The mark of `file`, if that is a whole shard.
    pub(super) fn read(file: &Path) -> Result<Self, ShardError> {
        let path = Self::path_for(file);
        let text = fs::read(&path).map_err(|cause| match cause.kind() {
            io::ErrorKind::NotFound => ShardError::Unmarked(file.into()),
            _ => ShardError::Unreadable(path.clone(), cause),
        })?;
        let mark: Self = serde_json::from_slice(&text)
            .map_err(|cause| ShardError::DamagedMark(path.clone(), Some(cause)))?;
        if mark.version > VERSION {
            Err(ShardError::TooNew(file.into()))
        } else if !(1..=mark.shard.of).contains(&mark.shard.number) {
            Err(ShardError::DamagedMark(path, None))
        } else if !mark.whole {
            Err(ShardError::GaveUp(file.into(), mark.shard))
        } else if content_of(file).map_err(ShardError::reading(file))? != mark.content {
            Err(ShardError::Changed(file.into(), mark.shard))
        } else {
            Ok(mark)
        }
    }

    pub(crate) fn path_for(file: &Path) -> PathBuf {
        file.with_added_extension("shard")
    }
}
