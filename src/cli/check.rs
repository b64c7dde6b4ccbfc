//! `gridmill check`: classify every puzzle and write a report.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use super::console::{self, Errors};
use super::curate::open_output;
use super::input::{Input, Source};
use super::options::{one_of, table_format, warn_of_foreign_extension};
use super::output::{Output, is_same_place};
use super::report::ColumnOptions;
use super::{Context, Status, boxes, catalogue, mark};
use crate::batch::{Shard, Share};
use crate::corpus::Likeness;
use crate::corpus::dedupe::Comparison;
use crate::corpus::report::{Counts, Reporter};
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
  gridmill check submissions.zip --against catalogue --html reply.html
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

    /// Find the repeats of the puzzles here, and within the input; may be given more than once
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,

    /// What makes a repeat, as in `dedupe` [default: isomorph]
    #[arg(long, value_parser = one_of(&Likeness::ALL, Likeness::name))]
    by: Option<Likeness>,

    /// Also write a page to look at; with --against or --by, one that accepts or rejects each puzzle
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,

    /// Exit with status 1 if a puzzle has no solution or several, or is found to be a repeat
    #[arg(long)]
    require_unique: bool,

    /// Check only share I of N of the puzzles, for `gridmill merge` to join
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
}

impl Check {
    pub(super) fn run(mut self, context: Context) -> Result<Status> {
        let format = table_format(self.format, self.output.as_deref());
        let columns = self.choose_columns(context);
        let likeness = self.likeness(&columns)?;
        let fields = self.column_options.fields(&columns, Some(format))?;

        let mut source = self.input.source(context)?;
        source.check_stdin(&self.against, "--against")?;
        source.share = self.shard.map(|shard| Share { shard, columns: columns.clone() });
        source.outlasts_readers = self.require_unique || self.html.is_some();
        self.column_options.provide(&columns, &mut source);
        let mut output = open_output(self.output.as_deref(), &mut source, &self.against)?;
        let page = self.html.as_deref().map(|path| self.open_page(path, &mut source)).transpose()?;
        let mut comparison = likeness.map(Comparison::new);
        let status = comparison
            .as_mut()
            .map_or(Ok(Status::Success), |it| self.read_catalogue(it, &source, context))?;
        let mut page = page.map(|output| {
            (output, likeness.map_or_else(Digest::default, |_| Digest::for_reply(status == Status::Success)))
        });
        let table = Table::new(format, fields.clone(), output.is_terminal());
        output.begin(&table)?;

        let study = self.column_options.study(&columns, context);
        let reporter = Reporter { study, columns: columns.clone(), table, keeps_batches: page.is_some() };
        let (mut errors, mut counts) = (Errors::beside(output.is_terminal()), Counts::default());
        let has_failed =
            |tally: &Tally| self.require_unique && tally.none + tally.multiple + tally.repeats > 0;
        let reading = source.follow(
            |job, source| reporter.pass(job, source, comparison),
            |_, checked| {
                boxes::warn_if_lost(checked.unusual_shape, Format::Table(format), &columns);
                checked.errors.iter().for_each(|error| errors.add(error));
                counts += checked.counts;
                if let (Some((_, digest)), Some((batch, findings))) = (&mut page, &checked.batch) {
                    Row::of_each(Origin::of_each(batch), findings).for_each(|row| digest.add(&row));
                    batch.skipped.iter().for_each(|skipped| digest.add_skipped(skipped));
                }
                output.write(&checked.rows)?;
                // With nobody reading, only the page and the status are left to settle.
                let is_settled = page.is_none() && (has_failed(&counts.tally) || counts.tally.has_trouble());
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

        let status = status.max(reading.summarise_verdicts("Checked", &counts.tally));
        summarise(&counts, &columns, likeness);
        let status = status.max(Status::ConditionFailed.when(has_failed(&counts.tally)));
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

    /// `--columns` picks exactly. Without it, what other options bring to light gets a column.
    fn choose_columns(&mut self, context: Context) -> Vec<Column> {
        let options = &mut self.column_options;
        if self.columns.is_none() {
            options.carry_boxes(context);
            options.with.extend((self.by.is_some() || !self.against.is_empty()).then_some(Column::Repeats));
        }
        options.compares = true;
        options.after(self.columns.as_deref().unwrap_or(&Column::DEFAULT))
    }

    /// What makes a repeat, if any are to be found.
    fn likeness(&self, columns: &[Column]) -> Result<Option<Likeness>> {
        let compares = self.by.is_some() || !self.against.is_empty() || columns.contains(&Column::Repeats);
        ensure!(
            !compares || self.shard.is_none(),
            "a shard cannot find repeats, since it sees only its own puzzles"
        );
        Ok(compares.then(|| self.by.unwrap_or_default()))
    }

    fn read_catalogue(
        &self,
        comparison: &mut Comparison,
        source: &Source,
        context: Context,
    ) -> Result<Status> {
        if self.against.is_empty() {
            return Ok(Status::Success);
        }
        let mut catalogue = self.input.catalogue(self.against.clone(), context)?;
        catalogue.options.ignore.clone_from(&source.options.ignore);
        let (reading, unreadable) = catalogue::read(catalogue, comparison.likeness, &mut comparison.sieve)?;
        reading.summarise("Catalogued", reading.found.records - unreadable);
        Ok(Status::Trouble.when(unreadable > 0))
    }

    fn open_page(&self, path: &Path, source: &mut Source) -> Result<Output> {
        let is_taken = is_same_place(path, self.output.as_deref());
        ensure!(!is_taken, "the report and the page cannot both go to {}", path.display());
        warn_of_foreign_extension(Some(path), "html");
        source.provide(&[Column::Label]);
        open_output(Some(path), source, &self.against)
    }
}

/// The lines of the summary that follow the verdicts.
fn summarise(counts: &Counts, columns: &[Column], likeness: Option<Likeness>) {
    if likeness.is_some() {
        console::summary(counted(counts.tally.repeats, "repeat"));
    }
    if counts.without_class > 0 && likeness.is_some_and(|likeness| likeness != Likeness::Exact) {
        console::warning(format_args!(
            "{} may repeat another in disguise: above 9x9 only relabelled copies are found, and of variants only exact ones",
            counted(counts.without_class, "puzzle")
        ));
    }
    if columns.contains(&Column::Answer) {
        console::summary(counted(counts.wrong_answers, "wrong answer"));
    }
    if counts.rounded_answers > 0 {
        let answers = counted(counts.rounded_answers, "answer");
        console::summary(format_args!("{answers} cannot be judged: a spreadsheet dropped the digits"));
    }
}
