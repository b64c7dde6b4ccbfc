//! Compressed streams, any number of them end to end.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

use crate::read::Fault;

/// The largest window of xz or zstd, as a power of two. It takes memory only as it is filled.
const WINDOW_BITS: u32 = if usize::BITS < 64 { 30 } else { 31 };
const LARGE_WINDOW: Fault =
    Fault::Limit("decompressing it takes more memory than is free, or than the limit of 2 GiB");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

impl Compression {
    pub(super) const EXTENSIONS: [&str; 4] = [".gz", ".zst", ".xz", ".bz2"];

    pub(super) fn format(self) -> &'static str {
        match self {
            Self::Gzip => "gzip file",
            Self::Zstd => "zstd file",
            Self::Xz => "xz file",
            Self::Bzip2 => "bzip2 file",
        }
    }
}

/// The content of each stream in turn. The libraries' own readers of several streams take it for damage
/// when zeros follow one, as they do where `tar` has filled its last block.
pub(super) struct Decompressed<'a> {
    compression: Compression,
    stream: Stream<'a>,
}

type Packed<'a> = Box<dyn BufRead + 'a>;

enum Stream<'a> {
    Gzip(Box<GzDecoder<Packed<'a>>>),
    Zstd(zstd::Decoder<'static, Packed<'a>>),
    Xz(Box<XzReader<Packed<'a>>>),
    Bzip2(BzDecoder<Packed<'a>>),
}

impl<'a> Decompressed<'a> {
    pub(super) fn new(compression: Compression, packed: impl Read + 'a) -> io::Result<Self> {
        let packed = Box::new(BufReader::with_capacity(128 << 10, packed));
        Ok(Self { compression, stream: Stream::open(compression, packed)? })
    }
}

impl Read for Decompressed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.stream.read(buffer)?;
            if count > 0 || buffer.is_empty() || !more_follows_zeros(self.stream.packed())? {
                return Ok(count);
            }
            let rest = mem::replace(self.stream.packed(), Box::new(io::empty()));
            self.stream = Stream::open(self.compression, rest)?;
        }
    }
}

impl<'a> Stream<'a> {
    fn open(compression: Compression, packed: Packed<'a>) -> io::Result<Self> {
        Ok(match compression {
            Compression::Gzip => Self::Gzip(GzDecoder::new(packed).into()),
            Compression::Zstd => {
                let mut decoder = zstd::Decoder::with_buffer(packed)?.single_frame();
                decoder.window_log_max(WINDOW_BITS)?;
                Self::Zstd(decoder)
            }
            Compression::Xz => {
                Self::Xz(XzReader::new_mem_limit(packed, false, 1 << (WINDOW_BITS - 10)).into())
            }
            Compression::Bzip2 => Self::Bzip2(BzDecoder::new(packed)),
        })
    }

    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let outcome = match self {
            Self::Gzip(decoder) => decoder.read(buffer),
            Self::Zstd(decoder) => decoder.read(buffer),
            Self::Xz(decoder) => decoder.read(buffer),
            Self::Bzip2(decoder) => decoder.read(buffer),
        };
        // zstd tells its errors apart only by their text.
        let lacks_memory = |error: &io::Error| {
            error.kind() == io::ErrorKind::OutOfMemory || error.to_string().contains("memory")
        };
        outcome.map_err(|error| if lacks_memory(&error) { io::Error::other(LARGE_WINDOW) } else { error })
    }

    fn packed(&mut self) -> &mut Packed<'a> {
        match self {
            Self::Gzip(decoder) => decoder.get_mut(),
            Self::Zstd(decoder) => decoder.get_mut(),
            Self::Xz(decoder) => decoder.inner_mut(),
            Self::Bzip2(decoder) => decoder.get_mut(),
        }
    }
}

/// Passes any zeros, and says whether anything comes after them.
fn more_follows_zeros(packed: &mut Packed) -> io::Result<bool> {
    loop {
        let bytes = packed.fill_buf()?;
        match bytes.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!bytes.is_empty()),
            zeros => packed.consume(zeros),
        }
    }
}
