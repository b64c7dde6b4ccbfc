//! Gathers what is read into chunks, and sends them on.

use std::fs::File;
use std::io::{self, Seek};
use std::mem;
use std::sync::{Arc, mpsc};

use super::input::{CHUNK, Input};
use super::walk::{Entry, Kind, text_of};
use crate::read::chunk::{Part, Step};
use crate::read::{Chunk, Fault, Options, Record, SkipReason, Skipped};

/// How many small files make a chunk: enough to fill the solver's lanes.
const MAX_PARTS: usize = 512;

pub(super) struct Feed {
    pub(super) options: Arc<Options>,
    /// `None` once nobody listens.
    sender: Option<mpsc::SyncSender<Chunk>>,
    parts: Vec<Part>,
    bytes: usize,
    disk_bytes: u64,
    /// The large file being read, and how much of it earlier chunks account for.
    on_disk: Option<(Arc<File>, u64)>,
}

/// Where some bytes come from.
#[derive(Clone)]
pub(super) struct Origin {
    /// The report's `file`.
    pub(super) name: String,
    /// Whether the user named it, so that it is never skipped.
    pub(super) named: bool,
    /// How many archives hold it.
    pub(super) depth: usize,
    /// How often it has been decompressed since the innermost of those.
    pub(super) layers: usize,
}

impl Origin {
    pub(super) fn new(name: String, named: bool) -> Self {
        Self { name, named, depth: 0, layers: 0 }
    }
}

impl Feed {
    pub(super) fn new(sender: mpsc::SyncSender<Chunk>, options: Arc<Options>) -> Self {
        Self { options, sender: Some(sender), parts: Vec::new(), bytes: 0, disk_bytes: 0, on_disk: None }
    }

    pub(super) fn is_closed(&self) -> bool {
        self.sender.is_none()
    }

    /// Reads an entry of the walk, whose `content` may have been loaded.
    pub(super) fn entry(&mut self, Entry { path, named, kind }: Entry, content: Option<Vec<u8>>) {
        let origin = |path: std::path::PathBuf| Origin::new(text_of(path.into_os_string()), named);
        match (kind, content) {
            (Kind::Skipped(reason), _) => self.skip(origin(path).name, reason),
            (Kind::Failed(fault), _) => self.fail(origin(path).name, fault),
            (Kind::File, Some(content)) => {
                self.disk_bytes += content.len() as u64;
                self.unpack(Input::whole(content), origin(path), None);
            }
            (Kind::File, None) => match File::open(&path) {
                Ok(file) => self.file(Arc::new(file), origin(path)),
                Err(error) => self.fail(origin(path).name, error.into()),
            },
            (Kind::Stream, _) => {
                // Opening or reading it may take any time.
                self.flush();
                let opened = if path.as_os_str() == "-" {
                    Ok(Input::live(io::stdin()))
                } else {
                    File::open(&path).map(Input::live)
                };
                match opened {
                    Ok(input) => self.unpack(input, origin(path), None),
                    Err(error) => self.fail(origin(path).name, error.into()),
                }
            }
        }
    }

    fn file(&mut self, file: Arc<File>, origin: Origin) {
        self.on_disk = Some((Arc::clone(&file), 0));
        self.unpack(Input::stored(&*file), origin, Some(&file));
        let counted = self.on_disk.take().map_or(0, |(_, counted)| counted);
        self.disk_bytes += file.metadata().map_or(0, |metadata| metadata.len().saturating_sub(counted));
    }

    pub(super) fn skip(&mut self, path: String, reason: SkipReason) {
        self.step(Step::Skip(Skipped { path, reason }));
    }

    /// Reports a file of which nothing can be read.
    pub(super) fn fail(&mut self, name: String, fault: Fault) {
        self.step(Step::File { name, records: vec![Record::fault(0, fault)], pairs_assumed: 0 });
    }

    pub(super) fn step(&mut self, step: Step) {
        self.push(Part::Ready(step), 0);
    }

    /// Adds a part that weighs as much as `bytes` of text.
    pub(super) fn push(&mut self, part: Part, bytes: usize) {
        self.parts.push(part);
        self.bytes += bytes;
        if self.bytes >= CHUNK / 2 || self.parts.len() >= MAX_PARTS {
            self.flush();
        }
    }

    pub(super) fn flush(&mut self) {
        // Asking for the position spares a counting reader, through which buffers would have to be zeroed.
        if let Some((file, counted)) = &mut self.on_disk {
            let position = file.stream_position().unwrap_or(0).max(*counted);
            self.disk_bytes += position - mem::replace(counted, position);
        }
        if self.parts.is_empty() && self.disk_bytes == 0 {
            return;
        }
        let (parts, disk_bytes) = (mem::take(&mut self.parts), mem::take(&mut self.disk_bytes));
        let chunk = Chunk { parts, disk_bytes, options: Arc::clone(&self.options) };
        self.sender.take_if(|sender| sender.send(chunk).is_err());
        self.bytes = 0;
    }
}
