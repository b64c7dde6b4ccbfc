//! `gridmill check`: classify every puzzle and write a report.

use std::ops::ControlFlow;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};

use super::console::{self, Verbosity};
use super::input::{Input, Source};
use super::options::{by_extension, one_of, warn_of_foreign_extension};
use super::output::Output;
use super::report::ColumnOptions;
use super::{Context, Status, boxes, mark};
use crate::batch::{Shard, Share};
use crate::corpus::report::Reporter;
use crate::corpus::shards::{Run, Terms, Work, hash_of};
use crate::study::{Origin, Row, Tally};
use crate::words::counted;
use crate::write::html::Digest;
use crate::write::{Column, Format, Table, TableFormat};

/// Classify every puzzle as having no, one or several solutions, and write a report
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill check puzzles -o report.csv
  gridmill check submissions.zip --with fix,rating --require-unique
  gridmill check links.txt --with rules,solution
  gridmill check puzzles -o report.csv --html report.html")]
pub(super) struct Check {
    #[command(flatten)]
    input: Input,

    /// Write the report here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The report's format [default: by the extension of FILE, else csv]
    #[arg(long, value_parser = one_of(TableFormat::ALL, TableFormat::name))]
    format: Option<TableFormat>,

    /// Write these columns instead of the default ones; see --with for the names
    #[arg(long, value_delimiter = ',', hide_possible_values = true, value_parser = one_of(Column::ALL, Column::name))]
    columns: Option<Vec<Column>>,

    #[command(flatten)]
    column_options: ColumnOptions,

    /// Also write a page to look at, with charts and the defective puzzles drawn
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Exit with status 1 if a puzzle has no solution or several
    #[arg(long)]
    require_unique: bool,

    /// Check only share I of N of the puzzles, for `gridmill merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

/// How many unreadable or timed-out records are also shown on standard error, unless all are asked for.
const ERRORS_SHOWN: u64 = 5;

impl Check {
    pub(super) fn run(mut self, context: Context) -> Result<Status> {
        if self.columns.is_none() {
            self.column_options.carry_boxes(context);
        }
        let by_name = || by_extension(self.output.as_deref(), TableFormat::ALL, TableFormat::name);
        let format = self.format.or_else(by_name).unwrap_or(TableFormat::Csv);
        warn_of_foreign_extension(self.output.as_deref(), format.name());
        let columns = self.column_options.after(self.columns.as_deref().unwrap_or(&Column::DEFAULT));
        let fields = self.column_options.fields(&columns, Some(format))?;
        let study = self.column_options.study(&columns, context);
        let checks_answers = columns.contains(&Column::Answer);

        let mut source = self.input.source(context)?;
        source.share = self.shard.map(|shard| Share { shard, columns: columns.clone() });
        source.outlasts_readers = self.require_unique || self.html.is_some();
        self.column_options.provide(&columns, &mut source);
        let mut output = source.open_output(self.output.as_deref())?;
        let mut page = self.html.as_deref().map(|path| self.open_page(path, &mut source)).transpose()?;
        let table = Table::new(format, fields.clone(), output.is_terminal());
        output.begin(&table)?;

        let errors_shown = match console::verbosity() {
            Verbosity::Verbose => u64::MAX,
            Verbosity::Normal if !output.is_terminal() => ERRORS_SHOWN,
            _ => 0,
        };
        let reporter = Reporter { study, columns: columns.clone(), table, keeps_batches: page.is_some() };
        let (mut tally, mut wrong_answers, mut rounded_answers) = (Tally::default(), 0, 0);
        let has_failed = |tally: &Tally| self.require_unique && tally.none + tally.multiple > 0;
        let reading = source.for_each(
            move |job, batch| reporter.report(job, batch),
            |checked| {
                boxes::warn_if_lost(checked.unusual_shape, Format::Table(format), &columns);
                let troubles = tally.errors + tally.undecided + tally.unfinished;
                (troubles..errors_shown).zip(&checked.errors).for_each(|(_, error)| console::error(error));
                tally += checked.tally;
                wrong_answers += checked.wrong_answers;
                rounded_answers += checked.rounded_answers;
                if let (Some((_, digest)), Some((batch, findings))) = (&mut page, &checked.batch) {
                    Row::of_each(Origin::of_each(batch), findings).for_each(|row| digest.add(&row));
                }
                output.write(&checked.rows)?;
                // With nobody reading, only the page and the status are left to settle.
                let is_settled = page.is_none() && (has_failed(&tally) || tally.has_trouble());
                Ok(if is_settled && output.is_unread() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                })
            },
        )?;
        output.commit()?;
        if let Some((mut output, digest)) = page {
            output.write(digest.page(reading.found.files, context.solver).as_bytes())?;
            output.commit()?;
        }

        let status = reading.summarise_verdicts("Checked", &tally);
        if checks_answers {
            console::summary(counted(wrong_answers, "wrong answer"));
        }
        if rounded_answers > 0 {
            let answers = counted(rounded_answers, "answer");
            console::summary(format_args!("{answers} cannot be judged: a spreadsheet dropped the digits"));
        }
        let status = status.max(Status::ConditionFailed.when(has_failed(&tally)));
        if let (Some(shard), Some(file)) = (self.shard, &self.output) {
            let options = hash_of((&self.input, &self.column_options, context.shape, format, &fields));
            let run = Run {
                work: Work::Check,
                format: format.name().into(),
                fields,
                options,
                input: reading.found.checksums.puzzles,
                terms: Some(Terms {
                    require_unique: self.require_unique,
                    timeout: context.timeout,
                    trimmings: reading.found.checksums.trimmings,
                }),
            };
            mark::write(file, shard, run, reading.found.records, status)?;
        }
        Ok(status)
    }

    fn open_page(&self, path: &Path, source: &mut Source) -> Result<(Output, Digest)> {
        let report = self.output.as_deref().unwrap_or(Path::new("-"));
        ensure!(
            path::absolute(path).ok() != path::absolute(report).ok(),
            "the report and the page cannot both go to {}",
            path.display()
        );
        warn_of_foreign_extension(Some(path), "html");
        source.provide(&[Column::Label]);
        Ok((source.open_output(Some(path))?, Digest::default()))
    }
}
