//! The ordered, bounded, parallel pipeline that every batch command shares.
//!
//! ```text
//! feeder thread  ->  rayon: a task for each item  ->  the caller, in input order
//! ```
//!
//! Both ends are plain threads, so the pool never waits for either of them.

mod shard;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::{iter, thread};

pub(crate) use shard::{Checksums, Shard, Share};

use crate::read::{Batch, Chunk, Sequencer};

/// Applies `work` to each item on the global rayon pool, and yields the results in order.
///
/// Only a few items for each thread are in flight, however slow one of them or the caller is.
/// Dropping the iterator stops the feeding, and waits for nothing.
pub(crate) fn map_in_order<T: Send + 'static, U: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    work: impl Fn(T) -> U + Send + Sync + 'static,
) -> impl Iterator<Item = U> {
    let work = Arc::new(work);
    let (queue, results) = mpsc::sync_channel::<Receiver<U>>(3 * rayon::current_num_threads());
    let mut feeder = Some(thread::spawn(move || {
        for item in items {
            let (sender, result) = mpsc::sync_channel(1);
            if queue.send(result).is_err() {
                break;
            }
            let work = Arc::clone(&work);
            rayon::spawn_fifo(move || drop(sender.send(work(item))));
        }
    }));
    iter::from_fn(move || match results.recv() {
        Ok(result) => Some(result.recv().expect("a task sends its result")),
        Err(_) => {
            // A feeder that died must not pass for the end of the input.
            feeder.take()?.join().expect("the input was read to its end");
            None
        }
    })
}

/// Parses chunks of input in parallel, applies `work` to each batch of records, and yields the
/// results in input order. With a `share`, a batch has only its records, and comes with checksums
/// of all that it had.
pub(crate) fn map_batches<U: Send + 'static>(
    chunks: impl Iterator<Item = Chunk> + Send + 'static,
    share: Option<Share>,
    work: impl Fn(Batch, Checksums) -> U + Send + Sync + 'static,
) -> impl Iterator<Item = U> {
    // Between parsing and working, the sequencer passes from task to task like a baton. Tasks
    // start in order, so the one that is waited for is always running, and is only parsing.
    let (first, mut baton) = mpsc::sync_channel(1);
    first.send((Sequencer::default(), 0)).expect("the receiver is here");
    let legs = chunks.map(move |chunk| {
        let (onward, next) = mpsc::sync_channel(1);
        (chunk, std::mem::replace(&mut baton, next), onward)
    });
    map_in_order(legs, move |(chunk, baton, onward)| {
        let parsed = chunk.parse();
        let (mut sequencer, before) = baton.recv().expect("the task before passes the baton");
        let mut batch = sequencer.admit(parsed);
        // Nobody waits after the last chunk.
        let _ = onward.send((sequencer, before + batch.records.len() as u64));
        let checksums = share.as_ref().map(|share| share.thin(&mut batch, before));
        work(batch, checksums.unwrap_or_default())
    })
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::time::Duration;

    use super::*;

    #[test]
    fn results_keep_their_order_when_early_items_are_slow() {
        let slow_start = |n: u64| {
            thread::sleep(Duration::from_millis(10u64.saturating_sub(n)));
            n
        };
        assert!(map_in_order(0..500, slow_start).eq(0..500));
    }

    #[test]
    fn a_slow_caller_holds_back_the_input() {
        static TAKEN: AtomicUsize = AtomicUsize::new(0);
        let endless = iter::repeat_with(|| TAKEN.fetch_add(1, Ordering::Relaxed));
        let mut results = map_in_order(endless, |n| n);
        assert_eq!(results.next(), Some(0));
        thread::sleep(Duration::from_millis(50));
        assert!(TAKEN.load(Ordering::Relaxed) <= 3 * rayon::current_num_threads() + 2);
    }
}
