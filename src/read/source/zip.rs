//! Zip archives, by their directory or, where that fails, from the front.

use std::io::{self, BufRead, Read, Seek, SeekFrom};

use zip::read::{read_zipfile_from_stream_with_compressed_size, read_zipfile_from_stream_with_options};
use zip::{ZipArchive, ZipReadOptions};

use super::checked::Checked;
use super::container::check_depth;
use super::feed::{Feed, Origin};
use super::walk;
use crate::read::document::Stored;
use crate::read::fault::MAX_BYTES;
use crate::read::{Fault, SkipReason};

const ZIP: &str = "zip archive";

/// What ended a reading from the front.
#[derive(PartialEq)]
enum Stop {
    /// Every member has been read.
    Directory,
    /// A member broke off, which has been reported.
    BrokenMember,
    /// No further member could be made out.
    Lost,
}

impl Feed {
    pub(super) fn zip(&mut self, reader: Stored, origin: &Origin) -> Result<(), Fault> {
        let mut archive = match ZipArchive::new(reader as Stored) {
            // With an offset, it is the directory of a stored member that was found.
            Ok(archive) if archive.offset() == 0 => archive,
            _ => {
                return match self.zip_from_the_front(reader, origin)? {
                    Stop::BrokenMember => Ok(()),
                    _ => Err(Fault::damaged(ZIP, "its directory is missing")),
                };
            }
        };
        let kind = open_document_kind(&mut archive).unwrap_or_default();
        if archive.index_for_name("xl/workbook.xml").is_some() || kind.starts_with("spreadsheet") {
            check_unpacked_size(&mut archive)?;
            reader.rewind()?;
            self.workbook(reader, origin);
            Ok(())
        } else if !kind.is_empty() {
            self.pass_over(origin, "an OpenDocument file that is no spreadsheet")
        } else if !archive.has_duplicate_names() {
            self.zip_by_directory(archive, origin)
        } else if self.zip_from_the_front(reader, origin)? == Stop::Directory {
            Ok(())
        } else {
            Err(Fault::Unsupported(
                "members share a name, and not all can be reached: unpack the archive first",
            ))
        }
    }

    fn zip_by_directory(&mut self, mut archive: ZipArchive<Stored>, origin: &Origin) -> Result<(), Fault> {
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

    /// For an archive that has lost its directory, or that repeats a name: the library's directory keeps
    /// only one member of each.
    fn zip_from_the_front(&mut self, mut reader: Stored, origin: &Origin) -> Result<Stop, Fault> {
        check_depth(origin)?;
        reader.rewind()?;
        while !self.is_closed() {
            let extent = Extent::of_next_member(&mut reader)?;
            let file = match read_zipfile_from_stream_with_options(&mut reader, extent.options()) {
                Ok(Some(file)) => file,
                Ok(None) => return Ok(Stop::Directory),
                Err(_) => break,
            };
            let path = walk::escape(file.name_raw()).replace('\\', "/");
            if is_part_of_a_document(&path) {
                break;
            }
            let due = if extent == Extent::Cut { u64::MAX } else { file.size() };
            if file.is_dir() {
                drop(file);
            } else if !self.member(origin, &path, Ok(Checked::of_length(file, ZIP, due))) {
                return Ok(Stop::BrokenMember);
            }
            if let Extent::Described { .. } = extent {
                pass_descriptor(&mut reader)?;
            }
        }
        Ok(Stop::Lost)
    }
}

/// Where the bytes of a member end.
#[derive(Clone, Copy, PartialEq)]
enum Extent {
    /// Its header says.
    Declared,
    /// It was written to a pipe, so a descriptor after the bytes says.
    Described { length: u64, crc: u32 },
    /// The archive ends before that descriptor.
    Cut,
}

impl Extent {
    /// Leaves `reader` where it was.
    fn of_next_member(reader: &mut (impl BufRead + Seek)) -> io::Result<Self> {
        let start = reader.stream_position()?;
        let is_streamed = read_zipfile_from_stream_with_compressed_size(reader, 0)
            .is_ok_and(|file| file.is_some_and(|file| file.flags().is_using_data_descriptor()));
        let extent = if is_streamed { Self::by_descriptor(&mut *reader)? } else { Self::Declared };
        reader.seek(SeekFrom::Start(start)).map(|_| extent)
    }

    /// A descriptor is a mark, a checksum, and its own distance from the start of the bytes.
    fn by_descriptor(reader: impl BufRead) -> io::Result<Self> {
        let mut last_twelve = 0u128;
        for (byte, count) in reader.bytes().zip(1u64..) {
            last_twelve = last_twelve >> 8 | u128::from(byte?) << 88;
            let [mark, crc, distance] = [0, 32, 64].map(|shift| (last_twelve >> shift) as u32);
            if mark.to_le_bytes() == *b"PK\x07\x08" && distance == (count - 12) as u32 {
                return Ok(Self::Described { length: count - 12, crc });
            }
        }
        Ok(Self::Cut)
    }

    fn options(self) -> ZipReadOptions<'static> {
        let options = ZipReadOptions::new();
        match self {
            Self::Declared => options,
            Self::Described { length, crc } => options.override_compressed_size(length).override_crc(crc),
            Self::Cut => options.override_compressed_size(u64::MAX).ignore_crc32(true),
        }
    }
}

/// A descriptor has 16 bytes, or 24 in Zip64. Only the header that follows it tells which.
fn pass_descriptor(reader: &mut (impl Read + Seek)) -> io::Result<()> {
    let mut bytes = Vec::new();
    reader.take(20).read_to_end(&mut bytes)?;
    let is_short = bytes.ends_with(b"PK\x03\x04") || bytes.ends_with(b"PK\x01\x02");
    reader.seek_relative(if is_short { -4 } else { 4 })
}

/// The parts of a workbook mean nothing apart from it.
fn is_part_of_a_document(path: &str) -> bool {
    matches!(path, "[Content_Types].xml" | "mimetype")
        || ["xl/", "_rels/", "docProps/"].iter().any(|folder| path.starts_with(folder))
}

/// Such as `spreadsheet` or `text`.
fn open_document_kind(archive: &mut ZipArchive<Stored>) -> Option<String> {
    let media_type = io::read_to_string(archive.by_name("mimetype").ok()?.take(100)).ok()?;
    media_type.strip_prefix("application/vnd.oasis.opendocument.").map(Into::into)
}

/// Unpacks a workbook to nowhere, because the sizes that it declares may be false.
fn check_unpacked_size(archive: &mut ZipArchive<Stored>) -> Result<(), Fault> {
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
