//! `gridmill solve`: show verdicts and solutions to a person.

mod page;

use std::ops::{ControlFlow, Range};
use std::path::PathBuf;

use anyhow::Result;

use self::page::{Page, Piece, Rendered};
use super::input::Input;
use super::options::{positive, warn_of_foreign_extension};
use super::output::Output;
use super::{Context, Status, console};
use crate::batch;
use crate::halt::Halt;
use crate::read::Batch;
use crate::study::{Origin, Study, Tally};

/// Show each puzzle's verdict and solution, and how to mend a broken one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill solve puzzle.txt
  gridmill solve puzzles.txt --format line")]
pub(super) struct Solve {
    #[command(flatten)]
    input: Input,

    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Ruled grids, or a line a puzzle: its solution if it is unique, else its verdict
    #[arg(long, default_value = "grid")]
    format: Format,

    /// List every solution, up to --max-solutions
    #[arg(long)]
    all: bool,

    /// The most solutions that --all lists for a puzzle
    #[arg(long, value_name = "N", default_value_t = Study::DEFAULT_MAX_SOLUTIONS, value_parser = positive::<u64>)]
    max_solutions: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Grid,
    Line,
}

/// Puzzles solved together under `--all`, which bounds the solutions held at once.
const LISTED_TOGETHER: usize = 16;

/// Solutions of a long list that are drawn and written together.
const DRAWN_TOGETHER: usize = 4096;

impl Solve {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        let for_people = self.format == Format::Grid;
        warn_of_foreign_extension(self.output.as_deref(), "text");
        let mut source = self.input.source(context)?;
        source.options.want_labels = for_people;
        let output = source.open_output(self.output.as_deref())?;
        let study = Study {
            solutions: if for_people || self.all { 2 } else { 1 },
            listed: self.all.then(|| usize::try_from(self.max_solutions).unwrap_or(usize::MAX)),
            other_boxes: for_people,
            ..Study::new(context.solver)
        };
        let has_color = self.output.is_none() && console::stdout_has_color();
        let page = Page { format: self.format, study, has_color, timeout: context.timeout };

        let mut printer = Printer { page, output, tally: Tally::default() };
        let reading = if self.all {
            source.for_each(
                |_, batch| batch,
                |batch| {
                    in_groups(page, batch)
                        .try_for_each(|group| printer.print(group))
                        .map(ControlFlow::Continue)
                },
            )
        } else {
            source.for_each(
                move |_, batch| render(page, &batch, 0..batch.records.len()),
                |rendered| printer.print(rendered).map(ControlFlow::Continue),
            )
        }?;
        printer.output.commit()?;
        Ok(reading.summarise_verdicts("Solved", &printer.tally))
    }
}

/// The lists of a whole batch would fill the memory, so its groups go through a pipeline of their own.
fn in_groups(page: Page, batch: Batch) -> impl Iterator<Item = Rendered> {
    let starts = (0..batch.records.len()).step_by(LISTED_TOGETHER);
    batch::map_in_order(starts, Halt::NEVER, move |start| {
        render(page, &batch, start..start + LISTED_TOGETHER)
    })
}

fn render(page: Page, batch: &Batch, records: Range<usize>) -> Rendered {
    page.render(&Origin::of_each(batch).skip(records.start).take(records.len()).collect::<Vec<_>>())
}

/// Writes what was rendered, in order.
struct Printer {
    page: Page,
    output: Output,
    tally: Tally,
}

impl Printer {
    fn print(&mut self, Rendered { pieces, errors, notes, tally }: Rendered) -> Result<()> {
        errors.iter().for_each(console::error);
        notes.iter().for_each(console::warning);
        for (place, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Text(text) if place == 0 && self.tally == Tally::default() => {
                    self.output.write(text.trim_start_matches('\n').as_bytes())?;
                }
                Piece::Text(text) => self.output.write(text.as_bytes())?,
                Piece::Long(list, look) => {
                    for solutions in list.pages() {
                        for solutions in solutions.chunks(DRAWN_TOGETHER) {
                            self.output.write(self.page.show(solutions, look).as_bytes())?;
                        }
                    }
                }
            }
        }
        self.tally += tally;
        Ok(())
    }
}
