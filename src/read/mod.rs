//! Puzzles from files, folders, archives and streams, in the layouts that people keep them in.

mod chunk;
mod fault;
mod feed;
mod options;
mod record;
mod sequence;
mod skip;
mod text;
mod walk;

pub(crate) use chunk::{Chunk, Parsed};
pub use fault::Fault;
pub(crate) use feed::{chunks, total_bytes};
pub(crate) use options::{InputFormat, Options, glob_set};
pub(crate) use record::{Answer, Record, TableRow};
pub(crate) use sequence::{Batch, Run, Sequencer};
pub(crate) use skip::{SkipReason, Skipped};
