//! A stream of bytes, and what has been read of it but not yet used.

use std::io::{self, Cursor, Read};

use super::magic::{self, Magic};
use crate::read::Fault;
use crate::read::fault::MAX_BYTES;

/// About how many bytes go to a worker at once.
pub(super) const CHUNK: usize = 256 << 10;

pub(super) struct Input<'a> {
    pub(super) buffer: Vec<u8>,
    /// Whether the buffer has all that is left, or all that could be read.
    pub(super) ended: bool,
    /// Why the stream ended early.
    pub(super) failure: Option<Fault>,
    reader: Box<dyn Read + 'a>,
    /// Where a pipe is read to, a read at a time, so that a slow writer's lines do not wait for a full chunk.
    landing: Option<Box<[u8]>>,
}

impl<'a> Input<'a> {
    /// Input that is all there, such as a file.
    pub(super) fn stored(reader: impl Read + 'a) -> Self {
        Self { buffer: Vec::new(), ended: false, failure: None, reader: Box::new(reader), landing: None }
    }

    /// Input that may be slow to come.
    pub(super) fn live(reader: impl Read + 'a) -> Self {
        Self { landing: Some(vec![0; CHUNK].into()), ..Self::stored(reader) }
    }

    pub(super) fn whole(buffer: Vec<u8>) -> Self {
        Self { buffer, ended: true, ..Self::stored(io::empty()) }
    }

    pub(super) fn is_live(&self) -> bool {
        self.landing.is_some()
    }

    /// Reads enough to say what kind of file this is.
    pub(super) fn magic(&mut self) -> Magic {
        while !self.ended && self.buffer.len() < magic::LENGTH && !self.buffer.contains(&b'\n') {
            self.read_more();
        }
        Magic::of(&self.buffer)
    }

    /// Adds up to a chunk to the buffer.
    pub(super) fn read_more(&mut self) {
        let outcome = self.make_room().and_then(|()| match &mut self.landing {
            None => self
                .reader
                .by_ref()
                .take(CHUNK as u64)
                .read_to_end(&mut self.buffer)
                .map(|count| count < CHUNK),
            Some(landing) => self.reader.read(landing).map(|count| {
                self.buffer.extend_from_slice(&landing[..count]);
                count == 0
            }),
        });
        match outcome {
            Ok(ended) => self.ended = ended,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.fail(error.into()),
        }
    }

    /// Grows a long buffer without doubling it past the limit, and without aborting if memory is short.
    fn make_room(&mut self) -> io::Result<()> {
        let length = self.buffer.len();
        if length > CHUNK && self.buffer.capacity() - length <= CHUNK {
            self.buffer.try_reserve_exact((length / 2).min(MAX_BYTES.saturating_sub(length)) + CHUNK + 1)?;
        }
        Ok(())
    }

    pub(super) fn fail(&mut self, fault: Fault) {
        self.ended = true;
        self.failure.get_or_insert(fault);
    }

    /// Everything, up to the limit for a document.
    pub(super) fn hold_whole(mut self) -> Result<Vec<u8>, Fault> {
        while !self.ended && self.buffer.len() <= MAX_BYTES {
            self.read_more();
        }
        match self.failure {
            _ if self.buffer.len() > MAX_BYTES => Err(Fault::LARGE_DOCUMENT),
            Some(fault) => Err(fault),
            None => Ok(self.buffer),
        }
    }

    /// The stream from the start of the buffer on.
    pub(super) fn into_reader(self) -> impl Read + 'a {
        let rest: Box<dyn Read> = match self.failure {
            Some(fault) => Box::new(Failed(fault)),
            None if self.ended => Box::new(io::empty()),
            None => self.reader,
        };
        Cursor::new(self.buffer).chain(rest)
    }
}

struct Failed(Fault);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other(self.0.clone()))
    }
}
