//! Writing sets of puzzles: the output options of `generate`, `filter`, `dedupe` and `near`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::options::{by_extension, one_of, warn_of_foreign_extension};
use super::output::Output;
use super::puzzle_sink::{Files, Place, PuzzleSink, open_folder, overfull};
use super::report::ColumnOptions;
use super::{Context, boxes};
use crate::grid::Shape;
use crate::study::Study;
use crate::write::{
    Column, Encoder, Field, Filing, Form, Format, Layout, Table, TableFormat, Template, name_template,
};

#[derive(clap::Args)]
pub(super) struct PuzzleOutput {
    /// Write the puzzles here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,

    /// Write a numbered file for each puzzle into this folder, overwriting nothing
    #[arg(long, conflicts_with = "output")]
    pub(super) dir: Option<PathBuf>,

    /// Name the files of --dir so, with {number} and any column, as in {label}-{difficulty} [default: {number}]
    #[arg(long, value_name = "TEMPLATE", value_parser = name_template)]
    name: Option<Template>,

    /// Also write each solution into --dir, as NAME-answer; a picture has the givens in bold
    #[arg(long)]
    answers: bool,

    /// List the files of --dir, with the columns of --with, as a table by the extension of FILE
    #[arg(long, value_name = "FILE")]
    manifest: Option<PathBuf>,

    /// The layout or table format [default: by the extension of FILE, else line]
    #[arg(long, value_parser = one_of(&Format::all(), Format::name))]
    format: Option<Format>,

    #[command(flatten)]
    resolution: Resolution,

    #[command(flatten)]
    pub(super) column_options: ColumnOptions,
}

#[derive(clap::Args)]
pub(super) struct Resolution {
    /// Dots per inch of --format png, in which a cell is 10 mm wide [default: 300]
    #[cfg(feature = "png")]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(36..=2400))]
    dpi: Option<u16>,
}

impl Resolution {
    pub(super) fn of(&self, layout: Layout) -> Layout {
        match layout {
            #[cfg(feature = "png")]
            Layout::Png { dpi } => Layout::Png { dpi: self.dpi.unwrap_or(dpi) },
            layout => layout,
        }
    }

    /// Fails if it is given for a format that has no dots.
    #[cfg_attr(not(feature = "png"), expect(unused, reason = "only PNG has dots"))]
    pub(super) fn check(&self, format: &str) -> Result<()> {
        #[cfg(feature = "png")]
        ensure!(self.dpi.is_none() || format == "png", "--dpi is for --format png, not {format}");
        Ok(())
    }
}

impl PuzzleOutput {
    pub(super) fn format(&self) -> Format {
        let by_name = || by_extension(self.output.as_deref(), &Format::all(), Format::name);
        match self.format.or_else(by_name).unwrap_or(Format::Layout(Layout::Line)) {
            Format::Layout(layout) => Format::Layout(self.resolution.of(layout)),
            table => table,
        }
    }

    fn extension(&self) -> &'static str {
        let format = self.format();
        format.layout().map_or(format.name(), Layout::extension)
    }

    fn manifest_format(&self) -> Option<TableFormat> {
        let by_name = |path| by_extension(Some(path), TableFormat::ALL, TableFormat::name);
        self.manifest.as_deref().map(|path| by_name(path).unwrap_or(TableFormat::Csv))
    }

    /// `None` unless the puzzles go into a folder.
    pub(super) fn filing(&self) -> Option<Filing> {
        self.dir.as_ref().map(|_| Filing {
            name: self.name.clone().unwrap_or_else(Template::number).without_extension(self.extension()),
            answers: self.format().layout().filter(|_| self.answers),
            listed: if self.manifest.is_some() { self.columns() } else { Vec::new() },
        })
    }

    /// The columns that are written, and those that names and answers are made from.
    pub(super) fn needs(&self) -> Vec<Column> {
        self.columns().into_iter().chain(self.filing().iter().flat_map(Filing::columns)).collect()
    }

    /// `None` if nothing needs one.
    pub(super) fn study(&self, context: Context) -> Option<Study> {
        let needs = self.needs();
        needs.iter().any(|column| column.needs_solving()).then(|| self.column_options.study(&needs, context))
    }

    /// Gives a table the column `box` if `--box` is unusual. Call it before anything is opened.
    pub(super) fn carry_boxes(&mut self, context: Context) {
        if self.format().table().or(self.manifest_format()).is_some() {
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

    /// Fails if `count` puzzles are too many for the file of `-o`.
    pub(super) fn check_room(&self, count: usize) -> Result<()> {
        let format = self.format();
        ensure!(count <= 1 || self.output.is_none() || !format.is_picture(), overfull(format));
        Ok(())
    }

    /// Checks the options and opens the place that they name. `open` opens a single file.
    pub(super) fn open(
        &self,
        open: impl FnOnce(Option<&Path>) -> Result<Output>,
    ) -> Result<(Encoder, PuzzleSink)> {
        let mut sink = self.open_sink(open)?;
        let form = match self.format() {
            Format::Layout(layout) => Form::Layout(layout),
            Format::Table(format) => {
                let table = Table::new(format, self.fields()?, sink.is_terminal());
                sink.begin(&table)?;
                Form::Table(table, self.columns())
            }
        };
        Ok((Encoder { form, filing: self.filing() }, sink))
    }

    /// As [`Self::open`], but leaves it to the caller to begin a table.
    pub(super) fn open_sink(&self, open: impl FnOnce(Option<&Path>) -> Result<Output>) -> Result<PuzzleSink> {
        let format = self.format();
        self.fields()?;
        warn_of_foreign_extension(self.output.as_deref(), format.name());
        self.resolution.check(format.name())?;
        let is_for_folder = self.name.is_some() || self.answers || self.manifest.is_some();
        ensure!(
            self.dir.is_some() || !is_for_folder,
            "--name, --answers and --manifest need a folder, from --dir"
        );
        ensure!(
            self.dir.is_some() || self.output.is_some() || !format.is_picture(),
            "a file of {} holds one puzzle; name it with -o, or name a folder with --dir",
            format.name()
        );
        let place = match self.dir.as_ref().zip(self.filing()) {
            Some((path, filing)) => Place::Folder(self.open_folder(path, filing, open)?.into()),
            None => Place::File(open(self.output.as_deref())?),
        };
        Ok(PuzzleSink::new(place, format))
    }

    fn open_folder(
        &self,
        path: &Path,
        filing: Filing,
        open: impl FnOnce(Option<&Path>) -> Result<Output>,
    ) -> Result<Files> {
        let format = self.format();
        ensure!(
            format.table().is_none_or(TableFormat::is_text),
            "Parquet is for whole sets; use -o instead of --dir"
        );
        ensure!(
            !self.answers || filing.answers.is_some(),
            "a table has its answers in a column: --with solution"
        );
        let mut folder = open_folder(path, self.extension())?;
        folder.reserve_numbers(&filing.name);
        let mut manifest = None;
        if let Some((path, format)) = self.manifest.as_deref().zip(self.manifest_format()) {
            warn_of_foreign_extension(Some(path), format.name());
            folder.reserve(path);
            let mut output = open(Some(path))?;
            let fields =
                filing.first_fields().chain(self.column_options.fields(&filing.listed, Some(format))?);
            let table = Table::new(format, fields.collect(), output.is_terminal());
            output.begin(&table)?;
            output.outlasts_reader = true;
            manifest = Some((output, table));
        }
        Ok(Files { folder, filing, header: Vec::new(), manifest })
    }

    /// The names and types of [`Self::columns`], if the format allows them.
    pub(super) fn fields(&self) -> Result<Vec<Field>> {
        let (columns, format) = (self.columns(), self.format().table().or(self.manifest_format()));
        ensure!(
            format.is_some() || self.dir.is_none() || columns == [Column::Puzzle],
            "--with needs a table for its columns; list the files in one with --manifest FILE"
        );
        self.column_options.fields(&columns, format)
    }
}
