//! The options that shape report columns, wherever they are written.

use anyhow::{Result, ensure};

use super::Context;
use super::input::Source;
use super::options::{one_of, positive};
use crate::corpus::Check;
use crate::grid::Shape;
use crate::rate::Scale;
use crate::study::Study;
use crate::write::{Column, Field, TableFormat};

#[derive(Debug, clap::Args)]
pub(super) struct ColumnOptions {
    /// Append these columns
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', value_parser = one_of(Column::ALL, Column::name))]
    pub(super) with: Vec<Column>,

    /// Stop counting for the `solutions` column here
    #[arg(long, value_name = "N", default_value_t = Study::DEFAULT_MAX_SOLUTIONS, value_parser = positive::<u64>)]
    max_solutions: u64,

    /// The scale of ratings
    #[arg(long, default_value = "sukaku", value_parser = one_of(&Scale::ALL, Scale::name))]
    pub(super) scale: Scale,

    /// Write grids as lists of integers, with 0 for a blank (JSON Lines and Parquet)
    #[arg(long)]
    pub(super) lists: bool,

    /// Whether the command compares its puzzles, as the column `repeats` needs.
    #[arg(skip)]
    pub(super) compares: bool,
}

impl ColumnOptions {
    /// Appends the column `box` if `--box` gives boxes that a reader would not assume.
    pub(super) fn carry_boxes(&mut self, context: Context) {
        self.with.extend(context.shape.is_some_and(Shape::is_unusual).then_some(Column::Box));
    }

    /// `first`, then the columns of `--with`, each once.
    pub(super) fn after<C: From<Column> + Copy + PartialEq>(&self, first: &[C]) -> Vec<C> {
        let mut columns = Vec::new();
        for column in first.iter().copied().chain(self.with.iter().map(|&column| column.into())) {
            if !columns.contains(&column) {
                columns.push(column);
            }
        }
        columns
    }

    /// Makes `source` carry what `columns` need. A list of integers has no room for a variant's rules.
    pub(super) fn provide(&self, columns: &[Column], source: &mut Source) {
        source.provide(columns);
        if self.lists && columns.contains(&Column::Puzzle) {
            source.options.classic_only = Some("--lists");
        }
    }

    /// What has to be found out for `columns`.
    pub(super) fn study(&self, columns: &[Column], context: Context) -> Study {
        let check = Check::new(columns.iter().copied()).with_scale(self.scale);
        check.with_max_solutions(self.max_solutions).study(context.solver)
    }

    /// The names and types of `columns`. `format` is `None` for output that is no table.
    pub(super) fn fields(&self, columns: &[Column], format: Option<TableFormat>) -> Result<Vec<Field>> {
        ensure!(
            format.is_some() || self.with.is_empty(),
            "--with needs a format with columns, such as --format csv"
        );
        ensure!(
            self.compares || !columns.contains(&Column::Repeats),
            "only `gridmill check` has the column repeats"
        );
        let has_lists = format.is_some_and(|format| !matches!(format, TableFormat::Csv | TableFormat::Tsv));
        ensure!(has_lists || !self.lists, "--lists needs --format jsonl or parquet");
        Ok(columns.iter().map(|column| column.field(self.lists)).collect())
    }
}
