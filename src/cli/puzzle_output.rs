//! Writing sets of puzzles: the output options of `generate`, `filter` and `dedupe`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};

use super::options::{by_extension, one_of, warn_of_foreign_extension};
use super::output::Output;
use super::report::ColumnOptions;
use super::{Context, boxes};
use crate::grid::Shape;
use crate::write::{Column, Encoder, Field, Format, Layout, Table, TableFormat};

#[derive(clap::Args)]
pub(super) struct PuzzleOutput {
    /// Write the puzzles here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,

    /// Write a numbered file for each puzzle into this folder, overwriting nothing
    #[arg(long, conflicts_with = "output")]
    pub(super) dir: Option<PathBuf>,

    /// The layout or table format [default: by the extension of FILE, else line]
    #[arg(long, value_parser = one_of(&Format::all(), Format::name))]
    format: Option<Format>,

    /// Dots per inch of --format png, in which a cell is 10 mm wide [default: 300]
    #[cfg(feature = "png")]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(36..=2400))]
    dpi: Option<u16>,

    #[command(flatten)]
    pub(super) column_options: ColumnOptions,
}

impl PuzzleOutput {
    pub(super) fn format(&self) -> Format {
        let by_name = || by_extension(self.output.as_deref(), &Format::all(), Format::name);
        match self.format.or_else(by_name) {
            #[cfg(feature = "png")]
            Some(Format::Layout(Layout::Png { dpi })) => {
                Format::Layout(Layout::Png { dpi: self.dpi.unwrap_or(dpi) })
            }
            format => format.unwrap_or(Format::Layout(Layout::Line)),
        }
    }

    /// Gives a table the column `box` if `--box` is unusual. Call it before anything is opened.
    pub(super) fn carry_boxes(&mut self, context: Context) {
        if self.format().table().is_some() {
            self.column_options.carry_boxes(context);
        }
    }

    /// Warns, once in a run, if a puzzle of one of `shapes` would be read back with other boxes.
    pub(super) fn warn_of_lost_boxes(&self, shapes: impl IntoIterator<Item = Shape>) {
        boxes::warn_if_lost(shapes, self.format(), &self.columns());
    }

    /// `puzzle`, then the columns of `--with`.
    pub(super) fn columns(&self) -> Vec<Column> {
        self.column_options.after(&[Column::Puzzle])
    }

    /// Checks the options and opens the place that they name. `open` opens a single file.
    pub(super) fn open(
        &self,
        open: impl FnOnce(Option<&Path>) -> Result<Output>,
    ) -> Result<(Encoder, PuzzleSink)> {
        let mut sink = self.open_sink(open)?;
        let encoder = match self.format() {
            Format::Layout(layout) => Encoder::Layout(layout),
            Format::Table(format) => {
                let table = Table::new(format, self.fields()?, sink.is_terminal());
                sink.begin(&table)?;
                Encoder::Table(table, self.columns())
            }
        };
        Ok((encoder, sink))
    }

    /// As [`Self::open`], but leaves it to the caller to begin a table.
    pub(super) fn open_sink(&self, open: impl FnOnce(Option<&Path>) -> Result<Output>) -> Result<PuzzleSink> {
        let format = self.format();
        self.fields()?;
        warn_of_foreign_extension(self.output.as_deref(), format.name());
        #[cfg(feature = "png")]
        ensure!(
            self.dpi.is_none() || matches!(format, Format::Layout(Layout::Png { .. })),
            "--dpi is for --format png, not {}",
            format.name()
        );
        ensure!(
            self.dir.is_some() || self.output.is_some() || !format.is_picture(),
            "a file of {} holds one puzzle; name it with -o, or name a folder with --dir",
            format.name()
        );
        let place = match &self.dir {
            Some(folder) => Place::Folder(Folder::open(folder, format)?),
            None => Place::File(open(self.output.as_deref())?),
        };
        Ok(PuzzleSink { place, format, written: 0 })
    }

    /// The names and types of [`Self::columns`], if the format allows them.
    pub(super) fn fields(&self) -> Result<Vec<Field>> {
        self.column_options.fields(&self.columns(), self.format().table())
    }
}

/// Takes encoded puzzles in order.
pub(super) struct PuzzleSink {
    place: Place,
    format: Format,
    written: u64,
}

enum Place {
    File(Output),
    Folder(Folder),
}

impl PuzzleSink {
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

    pub(super) fn write<'a>(&mut self, puzzles: impl IntoIterator<Item = &'a [u8]>) -> Result<()> {
        let mut joined = Vec::new();
        for puzzle in puzzles {
            match &mut self.place {
                Place::Folder(folder) => folder.add(puzzle)?,
                Place::File(_) if self.written == 0 => joined.extend(puzzle),
                Place::File(_) if self.format.is_picture() => bail!(
                    "a file of {} holds one puzzle, and there are more; name a folder with --dir",
                    self.format.name()
                ),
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
            Place::Folder(_) => Ok(()),
        }
    }
}

/// A folder of numbered files.
struct Folder {
    path: PathBuf,
    extension: &'static str,
    header: Vec<u8>,
    last_number: u64,
}

impl Folder {
    fn open(path: &Path, format: Format) -> Result<Self> {
        ensure!(
            format.table().is_none_or(TableFormat::is_text),
            "Parquet is for whole sets; use -o instead of --dir"
        );
        fs::create_dir_all(path).with_context(|| format!("cannot make the folder {}", path.display()))?;
        let extension = if let Format::Layout(layout) = format { layout.extension() } else { format.name() };
        Ok(Self { path: path.into(), extension, header: Vec::new(), last_number: 0 })
    }

    /// Writes a file under the next number that is free.
    fn add(&mut self, puzzle: &[u8]) -> Result<()> {
        loop {
            self.last_number += 1;
            let path = self.path.join(format!("{:06}.{}", self.last_number, self.extension));
            let written = match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => continue,
                Err(error) => Err(error),
                // Half a puzzle is worse than none.
                Ok(mut file) => file
                    .write_all(&[&self.header, puzzle].concat())
                    .inspect_err(|_| drop(fs::remove_file(&path))),
            };
            return written.with_context(|| format!("cannot write {}", path.display()));
        }
    }
}
