//! What the first bytes of a file say that it is.

use super::compression::Compression;

/// How many bytes are needed to tell: a tar file's mark comes last.
pub(super) const LENGTH: usize = 262;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Magic {
    Compressed(Compression),
    Zip,
    Tar,
    Parquet,
    /// The container of `.xls`, `.doc` and other files of old Office programs.
    Ole,
    /// An image, a program or the like, which a walk skips.
    Other,
    /// It may hold puzzles, but they are not read. The text says what to do.
    Unsupported(&'static str),
    Text,
}

impl Magic {
    pub(super) fn of(start: &[u8]) -> Self {
        match start {
            [0x1f, 0x8b, ..] => Self::Compressed(Compression::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Self::Compressed(Compression::Zstd)
            }
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Self::Zip,
            [b'P', b'A', b'R', b'1', ..=0x1f, ..] => Self::Parquet,
            _ if start.get(257..LENGTH) == Some(b"ustar") && start[..257].contains(&0) => Self::Tar,
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Self::Compressed(Compression::Xz),
            // A block comes first, or the end of an empty stream.
            [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] | [b'B', b'Z', b'h', _, 0x17, b'r', b'E', ..] => {
                Self::Compressed(Compression::Bzip2)
            }
            [b'7', b'z', 0xbc, 0xaf, ..] | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
                Self::Unsupported("7z and RAR archives are not read: unpack it first")
            }
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Self::Ole,
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => {
                Self::Unsupported("a binary NumPy array: write it with numpy.savetxt")
            }
            _ if OTHERS.iter().any(|mark| start.starts_with(mark)) => Self::Other,
            _ => Self::Text,
        }
    }
}

const OTHERS: [&[u8]; 8] = [
    b"\x89PNG",
    b"\xff\xd8\xff",
    b"GIF8",
    b"%PDF-",
    b"\x7fELF",
    b"\xcf\xfa\xed\xfe",
    b"MZ\x90",
    b"\0\x05\x16\x07",
];
