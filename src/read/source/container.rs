//! Compressed files and archives, streamed and never unpacked to disk.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};

use zip::ZipArchive;

use super::feed::{Feed, Origin};
use super::input::Input;
use super::magic::Magic;
use super::{skip, walk};
use crate::read::fault::{MAX_ARCHIVE_DEPTH, MAX_BYTES};
use crate::read::{Fault, SkipReason};

const ZIP: &str = "zip archive";
const TAR: &str = "tar archive";

impl Feed {
    /// Reads `input` as whatever it proves to be. `file` is the file that it reads, if it is one.
    pub(super) fn unpack(&mut self, mut input: Input, origin: Origin, file: Option<&File>) {
        let outcome = match (input.magic(), file) {
            (Magic::Text, _) => return self.text(input, origin),
            (Magic::Other, _) if !origin.named => return self.skip(origin.name, SkipReason::OtherKind),
            (Magic::Other, _) => {
                Err(Fault::Unsupported("an image, a PDF or a program, not a file of puzzles"))
            }
            (Magic::Unsupported(advice), _) => Err(Fault::Unsupported(advice)),
            (Magic::Gzip | Magic::Zstd, _) if origin.layers == MAX_ARCHIVE_DEPTH => Err(Fault::DEEP_ARCHIVES),
            (magic @ (Magic::Gzip | Magic::Zstd), _) => self.decompress(input, magic, &origin),
            (Magic::Tar, _) => self.tar(input.into_reader(), &origin),
            (Magic::Zip, Some(file)) => self.zip(BufReader::new(file), &origin),
            (Magic::Zip, None) => input.hold_whole().and_then(|bytes| self.zip(Cursor::new(bytes), &origin)),
            (Magic::Parquet, _) => self.parquet(input, &origin, file),
        };
        if let Err(fault) = outcome {
            self.fail(origin.name, fault);
        }
    }

    fn decompress(&mut self, input: Input, magic: Magic, origin: &Origin) -> Result<(), Fault> {
        let is_live = input.is_live();
        let packed = input.into_reader();
        let reader: Box<dyn Read> = match magic {
            Magic::Gzip => Box::new(Checked::new(flate2::read::MultiGzDecoder::new(packed), "gzip file")),
            _ => Box::new(Checked::new(zstd::Decoder::new(packed)?, "zstd file")),
        };
        let input = if is_live { Input::live(reader) } else { Input::stored(reader) };
        self.unpack(input, Origin { layers: origin.layers + 1, ..origin.clone() }, None);
        Ok(())
    }

    /// Reads a member of `archive`. Returns false if its bytes broke off, which has then been reported.
    fn member(&mut self, archive: &Origin, path: &str, content: Result<Checked<impl Read>, Fault>) -> bool {
        let path = path.trim_start_matches("./");
        let name = format!("{}!/{}", archive.name, path.trim_start_matches('/'));
        match (skip::of_member(path, &archive.name, &self.options), content) {
            (Some(reason), _) => self.skip(name, reason),
            (None, Err(fault)) => self.fail(name, fault),
            (None, Ok(mut content)) => {
                let origin = Origin { name, named: false, depth: archive.depth + 1, layers: 0 };
                self.unpack(Input::stored(&mut content), origin, None);
                return !content.failed;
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
                if !self.member(origin, &path, Ok(Checked { due, ..Checked::new(entry, TAR) }))
                    || self.is_closed()
                {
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

    fn zip(&mut self, mut reader: impl Read + Seek, origin: &Origin) -> Result<(), Fault> {
        let mut archive = match ZipArchive::new(&mut reader) {
            // With an offset, it is the directory of a stored member that was found.
            Ok(archive) if archive.offset() == 0 => archive,
            _ => return self.zip_without_directory(reader, origin),
        };
        if archive.index_for_name("xl/workbook.xml").is_some() {
            check_unpacked_size(&mut archive)?;
            reader.rewind()?;
            self.workbook(reader, origin);
            return Ok(());
        }
        if archive.index_for_name("mimetype").and(archive.index_for_name("content.xml")).is_some() {
            return Err(Fault::Unsupported("an OpenDocument file: save it as .xlsx or .csv"));
        }
        check_depth(origin)?;
        let path = |index| archive.name_for_index(index)?.ok().map(|path| (path.replace('\\', "/"), index));
        let mut members = (0..archive.len())
            .map(path)
            .collect::<Option<Vec<_>>>()
            .ok_or(Fault::damaged(ZIP, "a name is unreadable"))?;
        members.retain(|(path, _)| !path.ends_with('/'));
        members.sort_by(|(a, _), (b, _)| path_order(a, b));
        for (path, index) in &members {
            if self.is_closed() {
                break;
            }
            match archive.by_index(*index) {
                Ok(link) if link.is_symlink() => {
                    self.skip(format!("{}!/{path}", origin.name), SkipReason::Special)
                }
                opened => {
                    let content = opened.map(|file| Checked::new(file, ZIP));
                    self.member(origin, path, content.map_err(|error| Fault::Unreadable(error.to_string())));
                }
            }
        }
        if members.is_empty() { Err(Fault::Empty) } else { Ok(()) }
    }

    /// Reads what is left of a zip archive that has lost its end, from the front.
    fn zip_without_directory(&mut self, mut reader: impl Read + Seek, origin: &Origin) -> Result<(), Fault> {
        check_depth(origin)?;
        reader.rewind()?;
        while let Ok(Some(file)) = zip::read::read_zipfile_from_stream(&mut reader) {
            let (path, due) = (walk::escape(file.name_raw()), file.size());
            if path.starts_with(['[', '_']) && path.contains("xml")
                || path.starts_with("xl/")
                || self.is_closed()
            {
                break;
            }
            if !file.is_dir() && !self.member(origin, &path, Ok(Checked { due, ..Checked::new(file, ZIP) })) {
                return Ok(());
            }
        }
        Err(Fault::damaged(ZIP, "its directory is missing"))
    }
}

fn check_depth(archive: &Origin) -> Result<(), Fault> {
    if archive.depth < MAX_ARCHIVE_DEPTH { Ok(()) } else { Err(Fault::DEEP_ARCHIVES) }
}

/// Unpacks a workbook to nowhere, because the sizes that it declares may be false.
fn check_unpacked_size(archive: &mut ZipArchive<impl Read + Seek>) -> Result<(), Fault> {
    let mut left = MAX_BYTES as u64;
    for index in 0..archive.len() {
        let file = archive.by_index(index).map_err(|error| Fault::damaged("workbook", error))?;
        let size = match file.size() {
            declared if declared > left => declared,
            _ => io::copy(&mut Checked::new(file, "workbook").take(left + 1), &mut io::sink())?,
        };
        left = left.checked_sub(size).ok_or(Fault::LARGE_DOCUMENT)?;
    }
    Ok(())
}

/// The order in which a walk would meet two paths.
fn path_order(a: &str, b: &str) -> std::cmp::Ordering {
    let mut parts = a.split('/').zip(b.split('/')).map(|(a, b)| walk::natural_order(a, b));
    parts.find(|order| order.is_ne()).unwrap_or_else(|| a.len().cmp(&b.len()))
}

/// A reader whose errors name their format, and which fails if it ends too soon.
struct Checked<R> {
    reader: R,
    format: &'static str,
    /// How many more bytes must come.
    due: u64,
    failed: bool,
}

impl<R> Checked<R> {
    fn new(reader: R, format: &'static str) -> Self {
        Self { reader, format, due: 0, failed: false }
    }
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let outcome = match self.reader.read(buffer) {
            Ok(0) if self.due > 0 && !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            outcome => outcome,
        };
        self.due = self.due.saturating_sub(*outcome.as_ref().unwrap_or(&0) as u64);
        self.failed |= outcome.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::Interrupted);
        outcome.map_err(|error| named(error, self.format))
    }
}

/// Blames `format` for an error, unless the system or an outer container has been blamed already.
fn named(error: io::Error, format: &'static str) -> io::Error {
    let is_blamed =
        error.raw_os_error().is_some() || error.get_ref().is_some_and(|cause| cause.is::<Fault>());
    if is_blamed { error } else { io::Error::other(Fault::damaged(format, error)) }
}
