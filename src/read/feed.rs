//! The reading thread: from paths to chunks.

use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::{fs, io, thread};

use super::walk::{Entry, Kind, Walk, text_of};
use super::{Chunk, Fault, Options};

/// The input under `paths`, in order, in pieces that can be parsed apart. `-` is standard input.
///
/// The reading runs on a thread of its own, a chunk or two ahead, until the iterator is dropped.
pub(crate) fn chunks(
    paths: Vec<PathBuf>,
    options: Arc<Options>,
) -> impl Iterator<Item = Chunk> + Send + 'static {
    let (sender, receiver) = mpsc::sync_channel(1);
    thread::spawn(move || Walk::new(&paths, &options).try_for_each(|entry| sender.send(load(entry))));
    receiver.into_iter()
}

fn load(entry: Entry) -> Chunk {
    let mut bytes = Vec::new();
    let read = match &entry.kind {
        Kind::Stream if entry.path.as_os_str() == "-" => io::stdin().read_to_end(&mut bytes),
        Kind::File | Kind::Stream => fs::File::open(&entry.path).and_then(|mut f| f.read_to_end(&mut bytes)),
        _ => Ok(0),
    };
    let kind = read.map_or_else(|error| Kind::Failed(Fault::Unreadable(error.to_string())), |_| entry.kind);
    Chunk { file: text_of(entry.path.into_os_string()), kind, bytes }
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
