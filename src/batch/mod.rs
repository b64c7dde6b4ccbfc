//! The ordered, bounded, parallel pipeline that every batch command shares.

mod ordered;
mod shard;

use std::sync::mpsc;

pub(crate) use ordered::map_in_order;
pub(crate) use shard::{Checksums, Shard, Share};

use crate::halt::Halt;
use crate::read::{Batch, Chunk, Sequencer};

/// Parses chunks of input in parallel, applies `work` to each batch of records, and yields the
/// results in input order. With a `share`, a batch has only its records, and comes with checksums
/// of all that it had.
pub(crate) fn map_batches<U: Send + 'static>(
    chunks: impl Iterator<Item = Chunk> + Send + 'static,
    share: Option<Share>,
    halt: Halt,
    work: impl Fn(Batch, Checksums) -> U + Send + Sync + 'static,
) -> Box<dyn Iterator<Item = U> + Send> {
    // Between parsing and working, the sequencer passes from task to task like a baton. Tasks
    // start in order, so the one that is waited for is always running, and is only parsing.
    let (first, mut baton) = mpsc::sync_channel(1);
    first.send((Sequencer::default(), 0)).expect("the receiver is here");
    let legs = chunks.map(move |chunk| {
        let (onward, next) = mpsc::sync_channel(1);
        (chunk, std::mem::replace(&mut baton, next), onward)
    });
    map_in_order(legs, halt, move |(chunk, baton, onward)| {
        let parsed = chunk.parse();
        let (mut sequencer, before) = baton.recv().expect("the task before passes the baton");
        let mut batch = sequencer.admit(parsed);
        // Nobody waits after the last chunk.
        let _ = onward.send((sequencer, before + batch.records.len() as u64));
        let checksums = share.as_ref().map(|share| share.thin(&mut batch, before));
        work(batch, checksums.unwrap_or_default())
    })
}
