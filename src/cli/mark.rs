//! Leaving the mark beside a shard's output.

use std::path::Path;

use anyhow::Result;

use super::Status;
use super::output::Output;
use crate::batch::Shard;
use crate::corpus::shards::{Mark, Run};

/// Marks `file`, which has just been put in place.
pub(super) fn write(file: &Path, shard: Shard, run: Run, rows: u64, status: Status) -> Result<()> {
    let Some(text) = Mark::text_for(file, shard, run, rows, status as u8)? else { return Ok(()) };
    let mut output = Output::open(Some(&Mark::path_for(file)), &[])?;
    output.write(text.as_bytes())?;
    output.commit()
}

/// How the run that left `mark` ended.
pub(super) fn status_of(mark: &Mark) -> Status {
    match mark.status {
        0 => Status::Success,
        1 => Status::ConditionFailed,
        _ => Status::Trouble,
    }
}
