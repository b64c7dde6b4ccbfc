//! The files under the paths that the user named, in natural name order.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::fs::{self, FileType};
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::skip;
use crate::read::{Fault, Options, SkipReason};

/// Something that the walk met.
#[derive(Clone)]
pub(super) struct Entry {
    pub(super) path: PathBuf,
    /// Whether the user named it, so that it is read whatever it seems to be.
    pub(super) named: bool,
    pub(super) kind: Kind,
}

#[derive(Clone)]
pub(super) enum Kind {
    File,
    /// Standard input, or a pipe or a device that was named.
    Stream,
    Skipped(SkipReason),
    Failed(Fault),
}

pub(super) struct Walk<'a> {
    roots: std::slice::Iter<'a, PathBuf>,
    /// From the root down. They are listed whole and closed, so depth costs no file descriptors.
    folders: Vec<Folder>,
    ignored: Vec<PathBuf>,
    options: &'a Options,
}

impl<'a> Walk<'a> {
    pub(super) fn new(roots: &'a [PathBuf], options: &'a Options) -> Self {
        let spellings = options.ignore.iter().flat_map(|path| [in_real_folder(path), path.canonicalize()]);
        Self { roots: roots.iter(), folders: Vec::new(), ignored: spellings.flatten().collect(), options }
    }

    fn visit_root(&mut self, path: &Path) -> Option<Kind> {
        if path == Path::new("-") {
            return Some(Kind::Stream);
        }
        match fs::metadata(path) {
            Ok(metadata) if metadata.is_dir() => self.enter(path, String::new()),
            Ok(metadata) if metadata.is_file() => Some(Kind::File),
            Ok(_) => Some(Kind::Stream),
            Err(error) => Some(Kind::Failed(fault_at(path, &error))),
        }
    }

    fn visit(&mut self, path: &Path, relative: String, listed: Type) -> Option<Kind> {
        if self.is_ignored(path, listed) {
            return None;
        }
        if let Some(reason) = skip::of_entry(&relative, self.options) {
            return Some(Kind::Skipped(reason));
        }
        let target = match listed {
            Type::Link => fs::metadata(path).map(|metadata| Type::of(metadata.file_type())),
            other => Ok(other),
        };
        Some(match (target, skip::of_file(&relative, self.options)) {
            (Ok(Type::Folder), _) if listed == Type::Link && !self.options.follow_links => {
                Kind::Skipped(SkipReason::LinkedFolder)
            }
            (Ok(Type::Folder), _) if self.options.follow_links && self.is_inside(path) => {
                Kind::Failed(Fault::Unreadable("the link leads back to a folder that holds it".into()))
            }
            (Ok(Type::Folder), _) => return self.enter(path, relative + "/"),
            (_, Some(reason)) => Kind::Skipped(reason),
            (Ok(Type::File), None) => Kind::File,
            (Ok(_), None) => Kind::Skipped(SkipReason::Special),
            (Err(error), None) => Kind::Failed(fault_at(path, &error)),
        })
    }

    fn enter(&mut self, path: &Path, prefix: String) -> Option<Kind> {
        match Listing::of(path) {
            Ok(listing) => self.folders.push(Folder { path: path.to_owned(), prefix, listing }),
            Err(error) => return Some(Kind::Failed(fault_at(path, &error))),
        }
        None
    }

    /// Whether the walk is already within `folder`.
    fn is_inside(&self, folder: &Path) -> bool {
        self.folders.iter().any(|open| same_file::is_same_file(&open.path, folder).unwrap_or(false))
    }

    /// Names are compared first, so that other files cost no system call.
    fn is_ignored(&self, path: &Path, listed: Type) -> bool {
        self.ignored.iter().any(|ignored| match listed {
            Type::Link => path.canonicalize().is_ok_and(|real| real == *ignored),
            _ => {
                path.file_name() == ignored.file_name()
                    && in_real_folder(path).is_ok_and(|real| real == *ignored)
            }
        })
    }
}

impl Iterator for Walk<'_> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            let named = self.folders.is_empty();
            let (kind, path) = match self.folders.last_mut().map(Folder::pop) {
                None => self.roots.next().map(|root| (self.visit_root(root), root.clone()))?,
                Some(Some((path, relative, listed))) => (self.visit(&path, relative, listed), path),
                Some(None) => {
                    self.folders.pop();
                    continue;
                }
            };
            if let Some(kind) = kind {
                return Some(Entry { path, named, kind });
            }
        }
    }
}

/// `path` with the links in its folder resolved. The file itself need not exist.
fn in_real_folder(path: &Path) -> io::Result<PathBuf> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    Ok(folder.canonicalize()?.join(path.file_name().unwrap_or_default()))
}

fn fault_at(path: &Path, error: &io::Error) -> Fault {
    match fs::read_link(path) {
        Ok(target) if error.kind() == io::ErrorKind::NotFound => {
            Fault::Unreadable(format!("a broken link to {}", text_of(target.into_os_string())))
        }
        _ => Fault::Unreadable(error.to_string()),
    }
}

/// A path as the report shows it. Bytes that are not UTF-8 become `\xE9`, so that names stay distinct.
pub(super) fn text_of(path: OsString) -> String {
    path.into_string().unwrap_or_else(|path| escape(path.as_encoded_bytes()))
}

pub(super) fn escape(name: &[u8]) -> String {
    let mut text = String::new();
    for piece in name.utf8_chunks() {
        text += piece.valid();
        for byte in piece.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

struct Folder {
    path: PathBuf,
    /// Its path from the root of the walk, for globs.
    prefix: String,
    listing: Listing,
}

impl Folder {
    /// The next entry: its path, its path from the root, and its type.
    fn pop(&mut self) -> Option<(PathBuf, String, Type)> {
        let slot = self.listing.slots.pop()?;
        let name = slot.name(&self.listing.names);
        let exact = self.listing.not_utf8.get(&slot.start).map_or(OsStr::new(name), OsString::as_os_str);
        let mut path = PathBuf::with_capacity(self.path.as_os_str().len() + 1 + exact.len());
        path.extend([self.path.as_os_str(), exact]);
        Some((path, [&self.prefix, name].concat(), slot.listed))
    }
}

/// The sorted entries of one folder, packed, because it may have a million.
#[derive(Default)]
struct Listing {
    names: String,
    /// The last in order comes first.
    slots: Vec<Slot>,
    /// The names that `names` can only approximate, by where they start in it.
    not_utf8: HashMap<u32, OsString>,
}

#[derive(Clone, Copy)]
struct Slot {
    start: u32,
    length: u16,
    listed: Type,
}

#[derive(Clone, Copy, PartialEq)]
enum Type {
    File,
    Folder,
    Link,
    Special,
}

impl Listing {
    fn of(folder: &Path) -> io::Result<Self> {
        let mut listing = Self::default();
        for entry in WalkDir::new(folder).min_depth(1).max_depth(1) {
            match entry {
                Ok(entry) => listing.push(entry.file_name(), Type::of(entry.file_type()))?,
                Err(error) => match error.path().and_then(Path::file_name) {
                    // Visiting it as a link asks the system again, and reports what is wrong in its place.
                    Some(name) if error.depth() > 0 => listing.push(name, Type::Link)?,
                    _ => return Err(error.into_io_error().unwrap_or(io::ErrorKind::Other.into())),
                },
            }
        }
        let Self { names, slots, .. } = &mut listing;
        slots.sort_unstable_by(|a, b| natural_order(b.name(names), a.name(names)));
        Ok(listing)
    }

    fn push(&mut self, name: &OsStr, listed: Type) -> io::Result<()> {
        let start = u32::try_from(self.names.len()).map_err(|_| io::ErrorKind::OutOfMemory)?;
        if let Some(name) = name.to_str() {
            self.names += name;
        } else {
            self.names += &escape(name.as_encoded_bytes());
            self.not_utf8.insert(start, name.to_owned());
        }
        self.slots.push(Slot { start, length: (self.names.len() - start as usize) as u16, listed });
        Ok(())
    }
}

impl Slot {
    fn name(self, names: &str) -> &str {
        &names[self.start as usize..][..self.length.into()]
    }
}

impl Type {
    fn of(file_type: FileType) -> Self {
        match (file_type.is_file(), file_type.is_dir(), file_type.is_symlink()) {
            (true, ..) => Self::File,
            (_, true, _) => Self::Folder,
            (.., true) => Self::Link,
            _ => Self::Special,
        }
    }
}

/// Orders names by their bytes, except that runs of digits go by value: `p2` before `p10`.
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    let (mut left, mut right) = (a.as_bytes(), b.as_bytes());
    while let (Some(x), Some(y)) = (left.first(), right.first()) {
        let order = if x.is_ascii_digit() && y.is_ascii_digit() {
            let (x, y) = (take_number(&mut left), take_number(&mut right));
            x.len().cmp(&y.len()).then_with(|| x.iter().cmp(y))
        } else {
            (left, right) = (&left[1..], &right[1..]);
            x.cmp(y)
        };
        if order.is_ne() {
            return order;
        }
    }
    left.len().cmp(&right.len()).then_with(|| a.cmp(b))
}

/// Splits the leading digits off `text`, and returns them without their leading zeros.
fn take_number<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let (digits, rest) = text.split_at(text.iter().take_while(|byte| byte.is_ascii_digit()).count());
    *text = rest;
    &digits[digits.iter().take_while(|&&digit| digit == b'0').count()..]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_in_names_go_by_value() {
        let sorted =
            ["01", "1", "2", "10", "p", "p2", "p2a", "p10", "p10.txt", "p99999999999999999999", "q1"];
        for (at, a) in sorted.iter().enumerate() {
            for (other, b) in sorted.iter().enumerate() {
                assert_eq!(natural_order(a, b), at.cmp(&other), "{a} and {b}");
            }
        }
    }
}
