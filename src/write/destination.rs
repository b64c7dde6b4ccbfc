//! Where output goes, and how a file is replaced without ever being half written.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

pub(crate) enum Destination {
    Stdout,
    /// A device or a pipe, which cannot be replaced.
    Direct(File),
    Replacement(Replacement),
}

/// New content for `path`. It grows in `path.partial`, so however the process ends, the old file
/// is intact and the new one does not look whole.
pub(crate) struct Replacement {
    file: File,
    path: PathBuf,
    partial: PathBuf,
    /// The length after the last write that succeeded.
    whole: u64,
}

impl Destination {
    /// Opens `path`. Nothing happens to an existing file until [`Destination::commit`].
    pub(crate) fn open(path: Option<&Path>) -> io::Result<Self> {
        let Some(path) = path.filter(|path| !names_stdout(path)) else {
            return Ok(Self::Stdout);
        };
        match fs::metadata(path) {
            Ok(existing) if !existing.is_file() => File::options().write(true).open(path).map(Self::Direct),
            _ => Replacement::begin(path).map(Self::Replacement),
        }
    }

    /// Where the new content of `path` is while it is written.
    pub(crate) fn partial_path(path: &Path) -> PathBuf {
        // Writing through a link replaces what it points to, not the link.
        let target = if path.is_symlink() { fs::canonicalize(path).ok() } else { None };
        target.as_deref().unwrap_or(path).with_added_extension("partial")
    }

    /// Copies `path` to a hidden file beside it. The name follows from the content, so a copy never
    /// replaces a different one, and repeating a run makes no more.
    pub(crate) fn keep_copy(path: &Path) -> io::Result<PathBuf> {
        let (name, (_, crc)) = (path.file_name().unwrap_or_default().display(), content_of(path)?);
        let copy = path.with_file_name(format!(".{name}.{crc:08x}.old"));
        fs::copy(path, &copy).map(|_| copy)
    }

    /// Writes whole rows.
    pub(crate) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        match self {
            Self::Stdout => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Self::Direct(file) => file.write_all(bytes),
            Self::Replacement(new) => new.file.write_all(bytes).map(|()| new.whole += bytes.len() as u64),
        }
    }

    /// Puts the new content in place, once it is on the disk.
    pub(crate) fn commit(&mut self) -> io::Result<()> {
        let Self::Replacement(new) = self else { return Ok(()) };
        new.file.sync_all()?;
        fs::rename(&new.partial, &new.path)?;
        // The rename is durable once the folder is synced, which not every system can do.
        let folder = new.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(())
    }

    /// Gives up, and returns the file that keeps the whole rows so far, if there are any.
    pub(crate) fn abandon(self) -> Option<PathBuf> {
        let Self::Replacement(Replacement { file, partial, whole, .. }) = self else { return None };
        if whole > 0 && file.set_len(whole).is_ok() {
            return Some(partial);
        }
        drop(file);
        let _ = fs::remove_file(partial);
        None
    }
}

impl Replacement {
    fn begin(path: &Path) -> io::Result<Self> {
        let partial = Destination::partial_path(path);
        if partial.symlink_metadata().is_ok_and(|stale| !stale.is_file()) {
            fs::remove_file(&partial)?;
        }
        let file = File::options().write(true).create(true).truncate(false).open(&partial)?;
        // A file system without locks is no reason to refuse.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another run is writing it"));
        }
        file.set_len(0)?;
        if let Ok(old) = fs::metadata(path) {
            let _ = file.set_permissions(old.permissions());
        }
        Ok(Self { file, path: partial.with_extension(""), partial, whole: 0 })
    }
}

/// The length and CRC-32 of a file.
pub(crate) fn content_of(file: &Path) -> io::Result<(u64, u32)> {
    let mut summed = flate2::CrcWriter::new(io::sink());
    let length = io::copy(&mut io::BufReader::with_capacity(1 << 16, File::open(file)?), &mut summed)?;
    Ok((length, summed.crc().sum()))
}

/// `-`, or a name such as `/dev/stdout` that leads to the file that standard output already is.
fn names_stdout(path: &Path) -> bool {
    let is_open_as_stdout =
        || Handle::from_path(path).is_ok_and(|file| Handle::stdout().is_ok_and(|out| out == file));
    path == Path::new("-") || path.is_file() && is_open_as_stdout()
}
