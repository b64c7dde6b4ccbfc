//! Where a set of puzzles goes: one file, or a folder with a file for each.

use std::path::Path;

use anyhow::{Context as _, Result, bail};

use super::output::Output;
use crate::write::{Encoded, Filing, Folder, Format, Slip, Table};

/// Takes encoded puzzles in order.
pub(super) struct PuzzleSink {
    place: Place,
    format: Format,
    written: u64,
}

pub(super) enum Place {
    File(Output),
    Folder(Box<Files>),
}

impl PuzzleSink {
    pub(super) fn new(place: Place, format: Format) -> Self {
        Self { place, format, written: 0 }
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(&self.place, Place::File(output) if output.is_terminal())
    }

    /// Starts a table. Whatever is written next must be its rows.
    pub(super) fn begin(&mut self, table: &Table) -> Result<()> {
        match &mut self.place {
            Place::File(output) => output.begin(table)?,
            Place::Folder(folder) => folder.header = table.header(),
        }
        Ok(())
    }

    pub(super) fn write(&mut self, puzzles: &Encoded) -> Result<()> {
        let mut joined = Vec::new();
        for (at, puzzle) in puzzles.iter().enumerate() {
            match &mut self.place {
                Place::Folder(folder) => folder.add(puzzle, &puzzles.slips[at])?,
                Place::File(_) if self.written == 0 => joined.extend(puzzle),
                Place::File(_) if self.format.is_picture() => bail!(overfull(self.format)),
                Place::File(_) => {
                    [self.format.separator(), puzzle].iter().for_each(|part| joined.extend(*part))
                }
            }
            self.written += 1;
        }
        match &mut self.place {
            Place::File(output) => output.write(&joined),
            Place::Folder(_) => Ok(()),
        }
    }

    /// The number of puzzles so far.
    pub(super) fn written(&self) -> u64 {
        self.written
    }

    pub(super) fn commit(self) -> Result<()> {
        match self.place {
            Place::File(_) if self.written == 0 && self.format.is_picture() => {
                bail!("nothing was written, because there is no puzzle to draw")
            }
            Place::File(output) => output.commit(),
            Place::Folder(files) => files.manifest.map_or(Ok(()), |(output, _)| output.commit()),
        }
    }
}

pub(super) fn overfull(format: Format) -> String {
    format!("a file of {} holds one puzzle, and there are more; name a folder with --dir", format.name())
}

pub(super) fn open_folder(path: &Path, extension: &'static str) -> Result<Folder> {
    Folder::open(path, extension).with_context(|| format!("cannot make the folder {}", path.display()))
}

/// A folder, and the manifest of what goes into it.
pub(super) struct Files {
    pub(super) folder: Folder,
    pub(super) filing: Filing,
    /// That of a table, which each file starts with.
    pub(super) header: Vec<u8>,
    pub(super) manifest: Option<(Output, Table)>,
}

impl Files {
    fn add(&mut self, puzzle: &[u8], slip: &Slip) -> Result<()> {
        let filed = self.folder.add(&self.filing.name, slip, &[&self.header, puzzle].concat())?;
        let Some((output, table)) = &mut self.manifest else { return Ok(()) };
        let (values, mut row) = (self.filing.row(&filed, slip), Vec::new());
        table.row(&mut row, |column| values[column].clone());
        output.write(&row)
    }
}
