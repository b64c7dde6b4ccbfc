//! Compressed files and archives, streamed and never unpacked to disk.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};

use super::checked::{Checked, named};
use super::compression::{Compression, Decompressed};
use super::feed::{Feed, Origin};
use super::input::Input;
use super::magic::Magic;
use super::{skip, walk};
use crate::read::document::Stored;
use crate::read::fault::MAX_ARCHIVE_DEPTH;
use crate::read::{Fault, SkipReason};

const TAR: &str = "tar archive";

impl Feed {
    /// Reads `input` as whatever it proves to be. `file` is the file that it reads, if it is one.
    pub(super) fn unpack(&mut self, mut input: Input, origin: Origin, file: Option<&File>) {
        let outcome = match (input.magic(), file) {
            (Magic::Text, _) => return self.text(input, origin),
            (Magic::Other, _) => {
                self.pass_over(&origin, "an image, a PDF or a program, not a file of puzzles")
            }
            (Magic::Unsupported(advice), _) => Err(Fault::Unsupported(advice)),
            (Magic::Compressed(_), _) if origin.layers == MAX_ARCHIVE_DEPTH => Err(Fault::DEEP_ARCHIVES),
            (Magic::Compressed(compression), _) => self.decompress(input, compression, &origin),
            (Magic::Ole, _) => input.hold_whole().and_then(|bytes| self.ole(bytes, &origin)),
            (Magic::Tar, _) => self.tar(input.into_reader(), &origin),
            (Magic::Zip, Some(file)) => self.zip(&mut BufReader::new(file), &origin),
            (Magic::Zip, None) => {
                input.hold_whole().and_then(|bytes| self.zip(&mut Cursor::new(bytes), &origin))
            }
            (Magic::Parquet, _) => self.parquet(input, &origin, file),
        };
        if let Err(fault) = outcome {
            self.fail(origin.name, fault);
        }
    }

    fn decompress(&mut self, input: Input, compression: Compression, origin: &Origin) -> Result<(), Fault> {
        let is_live = input.is_live();
        let reader = Checked::new(Decompressed::new(compression, input.into_reader())?, compression.format());
        let input = if is_live { Input::live(reader) } else { Input::stored(reader) };
        self.unpack(input, Origin { layers: origin.layers + 1, ..origin.clone() }, None);
        Ok(())
    }

    /// Reads a member of `archive`. Returns false if its bytes broke off, which has then been reported.
    pub(super) fn member(
        &mut self,
        archive: &Origin,
        path: &str,
        content: Result<Checked<impl Read>, Fault>,
    ) -> bool {
        let path = path.trim_start_matches("./");
        let name = format!("{}!/{}", archive.name, path.trim_start_matches('/'));
        match (skip::of_member(path, &archive.name, &self.options), content) {
            (Some(reason), _) => self.skip(name, reason),
            (None, Err(fault)) => self.fail(name, fault),
            (None, Ok(mut content)) => {
                let origin = Origin { name, named: false, depth: archive.depth + 1, layers: 0 };
                self.unpack(Input::stored(&mut content), origin, None);
                return !content.has_failed();
            }
        }
        true
    }

    fn tar(&mut self, reader: impl Read, origin: &Origin) -> Result<(), Fault> {
        check_depth(origin)?;
        let damaged = |error: io::Error| Fault::from(named(error, TAR));
        let mut archive = tar::Archive::new(reader);
        for entry in archive.entries().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let path = walk::escape(&entry.path_bytes());
            let kind = entry.header().entry_type();
            if kind.is_file() || kind.is_gnu_sparse() || kind.is_contiguous() {
                let due = entry.size();
                if !self.member(origin, &path, Ok(Checked::of_length(entry, TAR, due))) || self.is_closed() {
                    return Ok(());
                }
            } else if !kind.is_dir() && !kind.is_pax_global_extensions() {
                self.skip(format!("{}!/{path}", origin.name), SkipReason::Special);
            }
        }
        // Two blocks of zeros end an archive, and one has been read. A checksum may follow them.
        match io::copy(&mut archive.into_inner().take(1 << 20), &mut io::sink()).map_err(damaged)? {
            0 => Err(Fault::damaged(TAR, "its end is missing")),
            _ => Ok(()),
        }
    }

    /// Reads an `.xls` file. One that is encrypted or damaged goes the same way, to be told so.
    fn ole(&mut self, bytes: Vec<u8>, origin: &Origin) -> Result<(), Fault> {
        const STREAMS: [&str; 3] = ["Workbook", "Book", "EncryptedPackage"];
        let mut file = Cursor::new(bytes);
        let compound = cfb::CompoundFile::open(&mut file as Stored);
        if compound.is_ok_and(|compound| !STREAMS.iter().any(|name| compound.is_stream(name))) {
            return self.pass_over(origin, "an Office file that is no workbook");
        }
        file.set_position(0);
        self.workbook(&mut file, origin);
        Ok(())
    }

    /// Skips a file of another kind, unless the user named it.
    pub(super) fn pass_over(&mut self, origin: &Origin, kind: &'static str) -> Result<(), Fault> {
        if origin.named {
            return Err(Fault::Unsupported(kind));
        }
        self.skip(origin.name.clone(), SkipReason::OtherKind);
        Ok(())
    }
}

pub(super) fn check_depth(archive: &Origin) -> Result<(), Fault> {
    if archive.depth < MAX_ARCHIVE_DEPTH { Ok(()) } else { Err(Fault::DEEP_ARCHIVES) }
}
