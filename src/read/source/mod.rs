//! The reading thread: from paths to chunks. It walks, unpacks and cuts, and leaves parsing to the workers.

mod checked;
mod compression;
mod container;
mod feed;
mod input;
mod magic;
mod prefetch;
mod skip;
mod stream;
mod typed;
mod walk;
mod zip;

use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::{fs, panic};

use feed::{Feed, Origin};
use input::Input;
pub(crate) use skip::{SkipReason, Skipped, without_compression};
use walk::{Entry, Kind, Walk};

use super::{Chunk, Fault, Options};

/// The input in order, in pieces that can be parsed apart.
///
/// The reading runs on a thread of its own, a chunk or two ahead, until this is dropped.
pub(crate) struct Chunks {
    receiver: mpsc::Receiver<Chunk>,
    thread: Option<JoinHandle<()>>,
}

/// The input under `paths`. `-` is standard input.
pub(crate) fn chunks(paths: Vec<PathBuf>, options: Arc<Options>) -> Chunks {
    Chunks::spawn(options, move |feed| {
        let options = Arc::clone(&feed.options);
        for (entry, bytes) in prefetch::Prefetch::new(Walk::new(&paths, &options)) {
            if feed.is_closed() {
                break;
            }
            feed.entry(entry, bytes);
        }
    })
}

/// The input from `reader`, which is called `-`.
pub(super) fn chunks_of_reader(reader: impl Read + Send + 'static, options: Arc<Options>) -> Chunks {
    Chunks::spawn(options, |feed| feed.unpack(Input::live(reader), Origin::new("-".into(), true), None))
}

/// The size on disk of what [`chunks`] will read, or `None` if a stream is among it.
pub(crate) fn total_bytes(paths: &[PathBuf], options: &Options) -> Option<u64> {
    let size = |entry: Entry| match entry.kind {
        Kind::File => Some(fs::metadata(entry.path).map_or(0, |metadata| metadata.len())),
        Kind::Stream => None,
        Kind::Skipped(_) | Kind::Failed(_) => Some(0),
    };
    Walk::new(paths, options).map(size).sum()
}

impl Chunks {
    fn spawn(options: Arc<Options>, read: impl FnOnce(&mut Feed) + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::sync_channel(1);
        let mut spare = Feed::new(sender.clone(), Arc::clone(&options));
        let thread = thread::Builder::new().name("read".into()).spawn(move || {
            let mut feed = Feed::new(sender, options);
            read(&mut feed);
            feed.flush();
        });
        let thread = thread.map_err(|error| {
            spare.fail("-".into(), Fault::Unreadable(format!("no thread to read with: {error}")));
            spare.flush();
        });
        Self { receiver, thread: thread.ok() }
    }
}

impl Iterator for Chunks {
    type Item = Chunk;

    fn next(&mut self) -> Option<Chunk> {
        let chunk = self.receiver.recv().ok();
        // A panic while reading must not pass for the end of the input.
        if let Some(Err(cause)) = self.thread.take_if(|_| chunk.is_none()).map(JoinHandle::join) {
            panic::resume_unwind(cause);
        }
        chunk
    }
}
