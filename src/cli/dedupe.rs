//! `gridmill dedupe`: drop or list repeats, within a set or against another.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anstyle::Style;
use anyhow::{Result, ensure};

use super::console::{self, BAD, DOUBTFUL, GOOD};
use super::curate::{self, Writer, open_output};
use super::input::{Input, Reading, Source};
use super::options::{one_of, table_format};
use super::output::{Output, is_same_place};
use super::puzzle_output::PuzzleOutput;
use super::{Context, Status};
use crate::corpus::copy::Pick;
use crate::corpus::dedupe::{Fate, Keyed, Role, Sieve, report};
use crate::corpus::{Job, Likeness};
use crate::solve::Verdict;
use crate::study::Origin;
use crate::words::counted;
use crate::write::Table;

/// Drop repeats and disguised copies, within a set or against another
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill dedupe collection -o distinct.txt
  gridmill dedupe submissions --against catalogue --report copies.csv -o new.txt
  gridmill dedupe test.csv --against train.csv --by solution -o clean.csv")]
pub(super) struct Dedupe {
    #[command(flatten)]
    input: Input,

    /// What makes a repeat: the same cells, a disguised copy, or an isomorphic solution
    #[arg(long, default_value = "isomorph", value_parser = one_of(&Likeness::ALL, Likeness::name))]
    by: Likeness,

    /// Also drop whatever occurs here; may be given more than once
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,

    /// List each dropped puzzle beside the one that it repeats, as a table by the extension of FILE
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    #[command(flatten)]
    output: PuzzleOutput,
}

impl Dedupe {
    pub(super) fn run(mut self, context: Context) -> Result<Status> {
        self.output.carry_boxes(context);
        let mut source = self.input.source(context)?;
        let mut catalogue = self.input.catalogue(self.against.clone(), context)?;
        self.check_paths(&source)?;
        source.outlasts_readers = self.report.is_some();
        let writer = curate::open(&self.output, &mut source, &self.against, context)?;
        let open_report = |path| begin_report(open_output(Some(path), &mut source, &self.against)?, path);
        let report = self.report.as_deref().map(open_report).transpose()?;
        catalogue.options.ignore.clone_from(&source.options.ignore);

        let sieve = Sieve::new(report.is_some());
        let mut sifting = Sifting { by: self.by, sieve, writer, report, counts: Counts::default() };
        if !self.against.is_empty() {
            let reading = sifting.read(catalogue, Role::Catalogue)?;
            ensure!(sifting.counts.catalogued > 0, "--against holds no puzzle");
            reading.summarise("Catalogued", sifting.counts.catalogued);
        }
        let reading = sifting.read(source, Role::Input)?;
        sifting.finish(&reading)
    }

    fn check_paths(&self, source: &Source) -> Result<()> {
        source.check_stdin(&self.against, "--against")?;
        let is_taken = |report: &&PathBuf| {
            self.output.dir.is_none() && is_same_place(report, self.output.output.as_deref())
        };
        ensure!(
            self.report.as_ref().filter(is_taken).is_none(),
            "--report and the puzzles would go to the same file"
        );
        Ok(())
    }
}

fn begin_report(mut output: Output, path: &Path) -> Result<(Output, Table)> {
    let table = report::table(table_format(None, Some(path)), output.is_terminal());
    output.begin(&table)?;
    Ok((output, table))
}

/// The sieve, and where its puzzles go.
struct Sifting {
    by: Likeness,
    sieve: Sieve,
    writer: Writer,
    report: Option<(Output, Table)>,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    catalogued: u64,
    firsts: u64,
    repeats: u64,
    in_catalogue: u64,
    too_large: u64,
    variants: u64,
    without_one_solution: u64,
}

impl Sifting {
    fn read(&mut self, source: Source, role: Role) -> Result<Reading> {
        let by = self.by;
        source.follow(
            |job, source| by.pass(job, source),
            |job, keyed| self.take(job, &keyed, role).map(ControlFlow::Continue),
        )
    }

    fn take(&mut self, job: &Job, keyed: &Keyed, role: Role) -> Result<()> {
        let (mut firsts, mut rows) = (Vec::new(), Vec::new());
        let mut fates = self.sieve.sift(keyed, role).into_iter();
        for origin in Origin::of_each(&keyed.batch) {
            let Some(puzzle) = self.writer.admit(origin) else { continue };
            let fate = fates.next().expect("each puzzle has a fate");
            self.count_weak_comparison(origin, &fate);
            match (role, fate.earlier) {
                (Role::Catalogue, _) => self.counts.catalogued += 1,
                (Role::Input, None) => firsts.push(Pick { origin, puzzle, disguise: None }),
                (Role::Input, Some(Role::Input)) => self.counts.repeats += 1,
                (Role::Input, Some(Role::Catalogue)) => self.counts.in_catalogue += 1,
            }
            if let (Role::Input, Some((_, table))) = (role, &self.report) {
                report::write_row(table, origin, puzzle, &fate, &mut rows);
            }
        }
        if role == Role::Input {
            self.counts.firsts += firsts.len() as u64;
            self.writer.meet(&keyed.batch.records)?;
            self.writer.write(job, firsts)?;
        }
        self.report.as_mut().map_or(Ok(()), |(output, _)| output.write(&rows))
    }

    /// Notes a comparison that finds fewer repeats than the user asked for.
    fn count_weak_comparison(&mut self, origin: Origin, fate: &Fate) {
        self.counts.too_large += u64::from(fate.is_too_large);
        self.counts.variants += u64::from(origin.record.variant().is_some() && self.by != Likeness::Exact);
        match fate.lacks_solution {
            Some(Verdict::Undecided) => {
                self.writer.complain(origin, "solving timed out, so it is compared by its givens");
            }
            verdict => self.counts.without_one_solution += u64::from(verdict.is_some()),
        }
    }

    fn finish(self, reading: &Reading) -> Result<Status> {
        let Self { writer, report, counts, .. } = self;
        let (kept, unreadable) = (writer.outlet.written(), writer.unreadable);
        let puzzles = counts.firsts + counts.repeats + counts.in_catalogue;
        let status = curate::finish(writer, puzzles)?;
        report.filter(|_| puzzles > 0).map_or(Ok(()), |(output, _)| output.commit())?;

        let status = status.max(reading.summarise("Compared", puzzles));
        let mut line = vec![(kept, "kept", GOOD), (counts.repeats, "repeated", Style::new())];
        line.extend((counts.catalogued > 0).then_some((counts.in_catalogue, "in --against", DOUBTFUL)));
        line.push((unreadable, "unreadable", BAD));
        console::summary_counts(&line);
        if counts.without_one_solution > 0 {
            let puzzles = counted(counts.without_one_solution, "puzzle");
            console::summary(format_args!("{puzzles} without exactly one solution: compared by the givens"));
        }
        if counts.too_large > 0 {
            console::warning(format_args!(
                "{} above 9x9: compared up to relabelling only, so copies with moved rows or columns are kept",
                counted(counts.too_large, "puzzle")
            ));
        }
        if counts.variants > 0 {
            let variants = counted(counts.variants, "variant");
            console::warning(format_args!(
                "{variants}: only exact copies are found, so disguised ones are kept"
            ));
        }
        Ok(status)
    }
}
