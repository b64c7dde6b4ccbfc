//! The bytes of a Parquet file.

use std::fs::File;
use std::io::{Cursor, Read};

use bytes::Bytes;
use parquet::errors::{ParquetError, Result};
use parquet::file::reader::{ChunkReader, Length};

use crate::read::Fault;
use crate::read::fault::MAX_BYTES;

const LARGE_PAGE: Fault = Fault::Limit("a Parquet page declares more than the limit of 256 MiB");

pub(crate) enum Source {
    File(File),
    Held(Bytes),
}

impl Length for Source {
    fn len(&self) -> u64 {
        match self {
            Self::File(file) => Length::len(file),
            Self::Held(bytes) => Length::len(bytes),
        }
    }
}

impl ChunkReader for Source {
    type T = Box<dyn Read>;

    /// The library asks for each page header in this way, and then allocates the size that it declares.
    fn get_read(&self, start: u64) -> Result<Self::T> {
        let mut reader: Self::T = match self {
            Self::File(file) => Box::new(file.get_read(start)?),
            Self::Held(bytes) => Box::new(bytes.get_read(start)?),
        };
        let mut header = Vec::new();
        reader.by_ref().take(16).read_to_end(&mut header)?;
        // In Thrift: a tag, the page's type, a tag, and twice its unpacked size.
        if varints(&header).nth(3).is_some_and(|size| size / 2 > MAX_BYTES as u64) {
            return Err(refusal(LARGE_PAGE));
        }
        Ok(Box::new(Cursor::new(header).chain(reader)))
    }

    fn get_bytes(&self, start: u64, length: usize) -> Result<Bytes> {
        match self {
            Self::File(file) => file.get_bytes(start, length),
            Self::Held(bytes) => bytes.get_bytes(start, length),
        }
    }
}

/// A fault of our own, on its way through the library.
pub(super) fn refusal(fault: Fault) -> ParquetError {
    ParquetError::External(Box::new(fault))
}

pub(super) fn varints(bytes: &[u8]) -> impl Iterator<Item = u64> {
    let push = |number: u64, byte: &u8| number.saturating_mul(128) | u64::from(byte & 127);
    bytes.split_inclusive(|&byte| byte < 128).map(move |bytes| bytes.iter().rev().fold(0, push))
}
