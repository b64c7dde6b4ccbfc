//! A share of the input that a worker can parse on its own.

use super::walk::Kind;
use super::{Record, Skipped, text};

pub(crate) struct Chunk {
    pub(super) file: String,
    pub(super) kind: Kind,
    pub(super) bytes: Vec<u8>,
}

/// A parsed chunk, for [`Sequencer::admit`](super::Sequencer::admit).
pub(crate) struct Parsed {
    pub(super) file: Result<(String, Vec<Record>), Skipped>,
    pub(super) disk_bytes: u64,
}

impl Chunk {
    pub(crate) fn parse(self) -> Parsed {
        let file = match self.kind {
            Kind::Skipped(reason) => Err(Skipped { path: self.file, reason }),
            Kind::Failed(fault) => Ok((self.file, vec![Record::fault(0, fault)])),
            Kind::File | Kind::Stream => Ok((self.file, text::read(&self.bytes))),
        };
        Parsed { file, disk_bytes: self.bytes.len() as u64 }
    }
}
