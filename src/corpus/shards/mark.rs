//! `FILE.shard`: the mark beside a shard that says which share of which run it is.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context as _, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::Status;
use super::output::Output;
use crate::batch::Shard;
use crate::write::{Field, content_of};

/// Marks are stored, so a change to their fields needs a new version, and the old must still load.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
pub(super) struct Mark {
    pub(super) version: u32,
    pub(super) shard: Shard,
    pub(super) run: Run,
    pub(super) whole: bool,
    pub(super) rows: u64,
    /// The exit status of the shard's process.
    status: u8,
    /// The length and CRC-32 of the shard's file.
    content: (u64, u32),
}

/// What all shards of one run have in common.
#[derive(Serialize, Deserialize)]
pub(super) struct Run {
    pub(super) work: Work,
    /// The name of the output's format.
    pub(super) format: String,
    pub(super) fields: Vec<Field>,
    /// A hash of the version and of the options that bear on the output, other than the `terms`.
    pub(super) options: u32,
    /// A checksum of the puzzles that were read.
    pub(super) input: u64,
    /// `None` for `generate`, on which they have no bearing, and in a mark of version 1.
    pub(super) terms: Option<Terms>,
}

/// What else bears on the rows and the status of `check`.
#[derive(Serialize, Deserialize)]
pub(super) struct Terms {
    pub(super) require_unique: bool,
    pub(super) timeout: Duration,
    /// A checksum of the boxes, and of the names, labels and answers that the columns show.
    pub(super) trimmings: u64,
}

impl Run {
    /// What shows that `other` is another run. Terms that one of them does not state cannot.
    pub(super) fn difference(&self, other: &Self) -> Option<&'static str> {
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
pub(super) enum Work {
    Check,
    Generate {
        #[serde(rename = "box")]
        shape: String,
        /// Whether an isomorphic copy counts as a repeat.
        isomorphs: bool,
    },
}

/// The value for [`Run::options`].
pub(super) fn hash_of(options: impl std::fmt::Debug) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(format!("{} {options:?}", env!("CARGO_PKG_VERSION")).as_bytes());
    crc.sum()
}

impl Mark {
    /// Marks `file`, which has just been put in place. A device or a pipe gets no mark.
    pub(super) fn write(file: &Path, shard: Shard, run: Run, rows: u64, status: Status) -> Result<()> {
        if !file.is_file() {
            return Ok(());
        }
        // Trouble in `check` is a row like any other; in `generate` it means that rows are missing.
        let whole = run.work == Work::Check || status == Status::Success;
        let content = content_of(file).with_context(|| format!("cannot read {} back", file.display()))?;
        let mark = Self { version: VERSION, shard, run, whole, rows, status: status as u8, content };
        let mut output = Output::open(Some(&Self::path_for(file)), &[])?;
        output.write((serde_json::to_string(&mark)? + "\n").as_bytes())?;
        output.commit()
    }

    /// The mark of `file`, if that is a whole shard.
    pub(super) fn read(file: &Path) -> Result<Self> {
        let (name, path) = (file.display(), Self::path_for(file));
        let text = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                bail!("{name} is unfinished or no shard: there is no {}", path.display())
            }
            text => text.with_context(|| format!("cannot read {}", path.display()))?,
        };
        let mark: Self =
            serde_json::from_slice(&text).with_context(|| format!("{} is damaged", path.display()))?;
        ensure!(mark.version <= VERSION, "{name} was made by a newer gridmill");
        ensure!((1..=mark.shard.of).contains(&mark.shard.number), "{} is damaged", path.display());
        ensure!(mark.whole, "{name} is unfinished: shard {} gave up early", mark.shard);
        let content = content_of(file).with_context(|| format!("cannot read {name}"))?;
        ensure!(
            content == mark.content,
            "{name} is unfinished or has changed; run shard {} again",
            mark.shard
        );
        Ok(mark)
    }

    pub(super) fn status(&self) -> Status {
        match self.status {
            0 => Status::Success,
            1 => Status::ConditionFailed,
            _ => Status::Trouble,
        }
    }

    pub(super) fn path_for(file: &Path) -> PathBuf {
        file.with_added_extension("shard")
    }
}
