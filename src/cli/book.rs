//! `gridmill book`: lay puzzles and answers out as a PDF.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::input::Input;
use super::options::{one_of, warn_of_foreign_extension};
use super::{Context, Status, console};
use crate::corpus::puzzles_of;
use crate::rate::Scale;
use crate::read::Batch;
use crate::solve::Verdict;
use crate::study::{Findings, Origin, Row, Study, Tally};
use crate::words::{counted, grouped};
use crate::write::book::{Arrangement, Design, Entry, Paper, Printed, Title};

/// Lay puzzles and their answers out as a print-ready PDF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill generate -n 200 --difficulty hard --symmetry rotate180 | gridmill book -o book.pdf
  gridmill book puzzles/unique -o book.pdf --paper 6x9 --title 'Winter Sudoku' --sort rating")]
pub(super) struct Book {
    #[command(flatten)]
    input: Input,

    /// Write the PDF here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The size of a page; 6x9 is in inches
    #[arg(long, default_value = "a4", value_parser = one_of(Paper::ALL, Paper::name))]
    paper: Paper,

    /// Puzzles on a page: 1, 2, 4 or 6. Grids that would be too small to write in get more room
    #[arg(long, value_name = "N", default_value = "2", value_parser = arrangement)]
    per_page: Arrangement,

    /// Add a title page, and put the title at the foot of left-hand pages
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// Reorder the puzzles [default: as in the input]
    #[arg(long, value_name = "KEY")]
    sort: Option<Sort>,

    /// The scale of ratings
    #[arg(long, default_value = "sukaku", value_parser = one_of(&Scale::ALL, Scale::name))]
    scale: Scale,

    /// Leave out what is not a puzzle with exactly one solution, instead of writing nothing
    #[arg(long)]
    skip_invalid: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    /// The smallest grids first, and 9x9 puzzles from the easiest
    Rating,
}

fn arrangement(text: &str) -> Result<Arrangement, &'static str> {
    let is_named = |arrangement: &Arrangement| text.parse() == Ok(arrangement.per_page());
    Arrangement::FOR_PUZZLES.into_iter().find(is_named).ok_or("expected 1, 2, 4 or 6")
}

impl Book {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        // Parsed here, since clap would echo a bad title to the terminal unescaped.
        let title = self.title.as_deref().map(str::parse::<Title>).transpose()?;
        let design = Design { paper: self.paper, arrangement: self.per_page, title };
        warn_of_foreign_extension(self.output.as_deref(), "pdf");
        let mut source = self.input.source(context)?;
        let mut output = source.open_output(self.output.as_deref())?;
        ensure!(!output.is_terminal(), "a PDF is not for a terminal; name a file with -o");

        let study = Study {
            solutions: 1,
            other_boxes: true,
            level: true,
            scale: self.scale,
            ..Study::new(context.solver)
        };
        let (mut entries, mut tally) = (Vec::new(), Tally::default());
        let reading = source.for_each(
            move |job, batch| Sifted::of(&batch, &job.study(study, &puzzles_of(&batch))),
            |sifted| {
                self.list_faults(&sifted);
                entries.extend(sifted.entries);
                tally += sifted.tally;
                Ok(ControlFlow::Continue(()))
            },
        )?;
        let status = reading.summarise_verdicts("Read", &tally);
        let invalid = reading.found.records - entries.len() as u64;
        ensure!(
            invalid == 0 || self.skip_invalid,
            "nothing was written, because of {}; --skip-invalid prints the rest",
            counted(invalid, "invalid puzzle")
        );
        ensure!(!entries.is_empty(), "nothing was written, because there is no puzzle to print");

        if let Some(Sort::Rating) = self.sort {
            entries.sort_by_key(|entry| {
                (
                    entry.side(),
                    entry.level.is_none(),
                    entry.level.map(|level| (level.difficulty, level.rating)),
                )
            });
        }
        let printed = design.print(&entries);
        output.write(&printed.pdf)?;
        output.commit()?;
        summarise(&design, &entries, &printed, invalid);
        Ok(status)
    }

    fn list_faults(&self, sifted: &Sifted) {
        for invalid in &sifted.invalid {
            if self.skip_invalid {
                console::warning(format_args!("left out {invalid}"));
            } else {
                console::error(invalid);
            }
        }
        sifted.warnings.iter().for_each(console::warning);
    }
}

fn summarise(design: &Design, entries: &[Entry], printed: &Printed, invalid: u64) {
    let (puzzles, pages) = (counted(entries.len() as u64, "puzzle"), counted(printed.pages as u64, "page"));
    let left_out = if invalid > 0 { format!("; left out {}", grouped(invalid)) } else { String::new() };
    console::summary(format_args!("Laid out {puzzles} on {pages}{left_out}"));
    let enlarged = printed.enlarged as u64;
    if enlarged > 0 {
        let (puzzles, per_page) = (counted(enlarged, "puzzle"), design.arrangement.per_page());
        console::summary(format_args!(
            "{puzzles} would be illegible at {per_page} a page, and got more room"
        ));
    }
}

/// One batch, parted into what can be printed and what cannot.
#[derive(Default)]
struct Sifted {
    entries: Vec<Entry>,
    tally: Tally,
    /// The place and the cause of each record that cannot be printed.
    invalid: Vec<String>,
    /// The same for each entry that lacks its difficulty or its drawings.
    warnings: Vec<String>,
}

impl Sifted {
    fn of(batch: &Batch, findings: &[Findings]) -> Self {
        let mut sifted = Self::default();
        for (row, origin) in Row::of_each(Origin::of_each(batch), findings).zip(Origin::of_each(batch)) {
            sifted.tally.count(&row);
            match entry(&row, origin) {
                Ok(entry) => {
                    sifted.entries.push(entry);
                    let unrated = row.puzzle.and_then(|(puzzle, findings)| findings.detail(puzzle));
                    sifted.warnings.extend(unrated.map(|why| format!("{origin} gets no difficulty: {why}")));
                    sifted.warnings.extend(
                        row.caveat().map(|why| format!("{origin} is printed without its drawings: {why}")),
                    );
                }
                Err(why) => sifted.invalid.push(format!("{origin}: {why}")),
            }
        }
        sifted
    }
}

/// The row's puzzle for the book, or why it must not be printed.
fn entry(row: &Row, origin: Origin) -> Result<Entry, String> {
    let Some((puzzle, findings)) = row.puzzle else { return Err(row.detail().unwrap_or_default()) };
    let verdict = match findings.verdict() {
        Verdict::Unique if puzzle.givens().is_full() => "a full grid, with nothing to solve",
        Verdict::Unique => {
            return Ok(Entry {
                puzzle: puzzle.into_owned(),
                solution: findings.solutions()[0].clone(),
                alphabet: origin.record.alphabet,
                level: findings.level(),
            });
        }
        Verdict::None => "no solution",
        Verdict::Multiple => "multiple solutions",
        Verdict::Undecided => "undecided",
    };
    Err(row.detail().map_or(verdict.into(), |detail| format!("{verdict}: {detail}")))
}
