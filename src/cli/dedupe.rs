//! `gridmill dedupe`: drop or list repeats, within a set or against another.

mod report;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anstyle::Style;
use anyhow::{Result, ensure};
use report::Report;

use super::console::{self, BAD, DOUBTFUL, GOOD};
use super::curate::{Pick, Writer, open_output};
use super::input::{Input, Reading, Source};
use super::options::one_of;
use super::puzzle_output::PuzzleOutput;
use super::{Context, Status};
use crate::canon::{GridSet, MAX_MINLEX_SIDE};
use crate::grid::Grid;
use crate::read::Batch;
use crate::solve::{Goal, Outcome, Solver, Verdict};
use crate::study::Origin;
use crate::words::counted;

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
    #[arg(long, default_value = "isomorph", value_parser = one_of(&By::ALL, By::name))]
    by: By,

    /// Also drop whatever occurs here; may be given more than once
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,

    /// List each dropped puzzle beside the one that it repeats, as a table by the extension of FILE
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,

    #[command(flatten)]
    output: PuzzleOutput,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum By {
    Exact,
    Isomorph,
    Solution,
}

/// What a puzzle is compared by.
struct Key {
    grid: Grid,
    /// Known only by [`By::Solution`].
    verdict: Option<Verdict>,
}

impl By {
    const ALL: [Self; 3] = [Self::Exact, Self::Isomorph, Self::Solution];

    fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Isomorph => "isomorph",
            Self::Solution => "solution",
        }
    }

    /// A key for each puzzle of `batch`.
    fn keys(self, batch: &Batch, solver: Solver) -> Vec<Key> {
        let puzzles = batch.records.iter().filter_map(|record| record.puzzle.as_ref().ok());
        match self {
            Self::Exact => puzzles.map(|puzzle| Key { grid: puzzle.clone(), verdict: None }).collect(),
            Self::Isomorph => {
                puzzles.map(|puzzle| Key { grid: puzzle.representative(), verdict: None }).collect()
            }
            Self::Solution => {
                // A puzzle without a single solution stands for itself. It is no solved grid, so it
                // cannot be taken for another's solution.
                let key = |(puzzle, outcome): (&Grid, Outcome)| {
                    let verdict = outcome.verdict();
                    let grid = if verdict == Verdict::Unique { &outcome.solutions()[0] } else { puzzle };
                    Key { grid: grid.representative(), verdict: Some(verdict) }
                };
                puzzles.clone().zip(solver.solve_all(puzzles, Goal::VERDICT.keeping(1))).map(key).collect()
            }
        }
    }
}

impl Dedupe {
    pub(super) fn run(mut self, context: Context) -> Result<Status> {
        self.output.carry_boxes(context);
        let mut source = self.input.source(context)?;
        let mut catalogue = self.input.catalogue(self.against.clone(), context)?;
        self.check_paths(&source)?;
        source.outlasts_readers = self.report.is_some();
        let writer = Writer::open(&self.output, &mut source, &self.against, context)?;
        let open_report = |path| Report::begin(open_output(Some(path), &mut source, &self.against)?, path);
        let report = self.report.as_deref().map(open_report).transpose()?;
        catalogue.options.ignore.clone_from(&source.options.ignore);

        let (seen, counts) = Default::default();
        let mut sieve = Sieve { by: self.by, solver: context.solver, seen, writer, report, counts };
        if !self.against.is_empty() {
            let reading = sieve.read(catalogue, Role::Catalogue)?;
            ensure!(sieve.counts.catalogued > 0, "--against holds no puzzle");
            reading.summarise("Catalogued", sieve.counts.catalogued);
        }
        let reading = sieve.read(source, Role::Input)?;
        sieve.finish(&reading)
    }

    fn check_paths(&self, source: &Source) -> Result<()> {
        let has_stdin = |paths: &[PathBuf]| paths.iter().any(|path| path == Path::new("-"));
        ensure!(
            !(has_stdin(&source.paths) && has_stdin(&self.against)),
            "standard input cannot be both the input and --against"
        );
        if let (Some(report), None) = (&self.report, &self.output.dir) {
            let output = self.output.output.as_deref().unwrap_or(Path::new("-"));
            ensure!(
                place_of(report) != place_of(output),
                "--report and the puzzles would go to the same file"
            );
        }
        Ok(())
    }
}

/// One spelling for a file that need not exist yet.
fn place_of(path: &Path) -> PathBuf {
    let in_folder = || Some(Path::new(".").join(path).parent()?.canonicalize().ok()?.join(path.file_name()?));
    let resolved = path.canonicalize().ok().filter(|path| path.is_file());
    resolved.or_else(in_folder).unwrap_or_else(|| path.into())
}

/// Where a puzzle was met. It is the first byte of the puzzle's note in the set.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Input,
    Catalogue,
}

/// The classes met so far, and where their puzzles go.
struct Sieve {
    by: By,
    solver: Solver,
    seen: GridSet,
    writer: Writer,
    report: Option<Report>,
    counts: Counts,
}

#[derive(Default)]
struct Counts {
    catalogued: u64,
    repeats: u64,
    in_catalogue: u64,
    too_large: u64,
    without_one_solution: u64,
}

impl Sieve {
    fn read(&mut self, source: Source, role: Role) -> Result<Reading> {
        let (by, solver) = (self.by, self.solver);
        source.for_each(
            move |batch| (by.keys(&batch, solver), batch),
            |(keys, batch)| self.sift(&batch, &keys, role).map(ControlFlow::Continue),
        )
    }

    fn sift(&mut self, batch: &Batch, keys: &[Key], role: Role) -> Result<()> {
        let (mut firsts, mut keys) = (Vec::new(), keys.iter());
        for origin in Origin::of_each(batch) {
            let Some(puzzle) = self.writer.admit(origin) else { continue };
            let key = keys.next().expect("each puzzle has a key");
            self.count_weak_key(origin, key);
            let earlier = self.seen.insert_noted(&key.grid, |note| {
                note.push(role as u8);
                self.report.iter_mut().for_each(|report| report.write_note(origin, puzzle, note));
            });
            match (role, earlier.and_then(<[u8]>::split_first)) {
                (Role::Catalogue, _) => self.counts.catalogued += 1,
                (Role::Input, None) => firsts.push(Pick { origin, puzzle, disguise: None }),
                (Role::Input, Some((&earlier_role, note))) => {
                    let in_catalogue = earlier_role == Role::Catalogue as u8;
                    *if in_catalogue { &mut self.counts.in_catalogue } else { &mut self.counts.repeats } += 1;
                    self.report.iter_mut().for_each(|report| report.add(origin, puzzle, note, in_catalogue));
                }
            }
        }
        if role == Role::Input {
            self.writer.meet(&batch.records)?;
            self.writer.write(firsts)?;
        }
        self.report.as_mut().map_or(Ok(()), Report::flush)
    }

    /// Notes a key that finds fewer repeats than the user asked for.
    fn count_weak_key(&mut self, origin: Origin, key: &Key) {
        self.counts.too_large += u64::from(self.by != By::Exact && key.grid.shape().side() > MAX_MINLEX_SIDE);
        match key.verdict {
            Some(Verdict::Undecided) => {
                self.writer.complain(origin, "solving timed out, so it is compared by its givens");
            }
            Some(Verdict::None | Verdict::Multiple) => self.counts.without_one_solution += 1,
            Some(Verdict::Unique) | None => {}
        }
    }

    fn finish(self, reading: &Reading) -> Result<Status> {
        let Self { writer, report, counts, .. } = self;
        let (kept, unreadable) = (writer.written(), writer.unreadable);
        let puzzles = kept + counts.repeats + counts.in_catalogue;
        let status = writer.finish(puzzles)?;
        report.filter(|_| puzzles > 0).map_or(Ok(()), Report::commit)?;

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
        Ok(status)
    }
}
