//! `gridmill filter`: select puzzles and write them in another layout.

use std::ops::ControlFlow;

use anstyle::Style;
use anyhow::Result;

use super::conditions::Conditions;
use super::console::{self, BAD, DOUBTFUL, GOOD};
use super::curate::{self, Writer};
use super::input::Input;
use super::options::{positive, seed_or_random};
use super::puzzle_output::PuzzleOutput;
use super::{Context, Status};
use crate::corpus::copy::Pick;
use crate::corpus::disguise;
use crate::corpus::select::{Judged, Ruling};
use crate::solve::Verdict;
use crate::study::Origin;
use crate::variant::{OwnedSudoku, Sudoku};
use crate::words::counted;
use crate::write::Column;

/// Select puzzles, and write them in another layout
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill filter corpus --verdict unique --difficulty hard --limit 100 -o hard.txt
  gridmill filter train.csv --isomorphs 10 --seed 1 -o augmented.csv
  gridmill filter collection.zip --format grid
  gridmill filter killers.txt --format link")]
pub(super) struct Filter {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    conditions: Conditions,

    /// Write this many random isomorphic copies in place of each selected puzzle
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    isomorphs: Option<u64>,

    /// The same seed gives the same copies [default: random, and shown in the summary]
    #[arg(long, value_name = "N", requires = "isomorphs")]
    seed: Option<u64>,

    #[command(flatten)]
    output: PuzzleOutput,
}

#[derive(Default)]
struct Counts {
    selected: u64,
    rejected: u64,
    /// Neither selected nor rejected, because the time ran out.
    undecided: u64,
    /// Selected, but without the one solution that minimising needs.
    not_unique: u64,
}

impl Filter {
    pub(super) fn run(mut self, context: Context) -> Result<Status> {
        self.output.carry_boxes(context);
        let selection = self.conditions.selection(self.output.column_options.scale)?;
        let seed = self.isomorphs.map(|_| seed_or_random(self.seed)).transpose()?;
        let mut source = self.input.source(context)?;
        source.options.classic_only = self.isomorphs.map(|_| "--isomorphs");
        let mut writer = curate::open(&self.output, &mut source, &[], context)?;
        writer.expect_changes(self.outdated_columns());

        let mut counts = Counts::default();
        let reading = source.follow(
            |job, source| selection.pass(job, source),
            |job, judged| {
                let selected = self.account_for(&judged, &mut counts, &mut writer);
                writer.meet(&judged.batch.records)?;
                writer.write(
                    job,
                    selected.into_iter().flat_map(|(origin, puzzle)| {
                        let disguise =
                            move |copy| seed.map(|seed| disguise(seed, origin.index, puzzle.givens(), copy));
                        (0..self.isomorphs.unwrap_or(1)).map(move |copy| Pick {
                            origin,
                            puzzle,
                            disguise: disguise(copy),
                        })
                    }),
                )?;
                Ok(ControlFlow::Continue(()))
            },
        )?;

        let (written, unreadable) = (writer.outlet.written(), writer.unreadable);
        let puzzles = counts.selected + counts.rejected + counts.undecided;
        let status = curate::finish(writer, puzzles)?.max(reading.summarise("Filtered", puzzles));
        console::summary_counts(&[
            (counts.selected, "selected", GOOD),
            (counts.rejected, "rejected", Style::new()),
            (counts.undecided, "undecided", DOUBTFUL),
            (unreadable, "unreadable", BAD),
        ]);
        if let Some(seed) = seed {
            let (copies, version) = (counted(written, "isomorph"), env!("CARGO_PKG_VERSION"));
            console::summary(format_args!("Wrote {copies}; seed {seed}, gridmill {version}"));
        }
        if counts.not_unique > 0 {
            console::warning(format_args!(
                "{} without exactly one solution could not be minimized; --verdict unique leaves those out",
                counted(counts.not_unique, "puzzle")
            ));
        }
        Ok(status)
    }

    fn outdated_columns(&self) -> Vec<Column> {
        use Column::*;
        let is_outdated = |column: &Column| match column {
            Clues | Minimal | Canonical | Rating | Difficulty | Technique => self.conditions.minimize,
            Pearl | Diamond | Backdoor | TrialDepth | Automorphisms => self.conditions.minimize,
            Detail | OtherSolution | Fix => self.isomorphs.is_some(),
            Symmetry => self.conditions.minimize || self.isomorphs.is_some(),
            _ => false,
        };
        Column::ALL.iter().copied().filter(is_outdated).collect()
    }

    /// Counts each record of a batch, and returns the puzzles to write.
    fn account_for<'a>(
        &self,
        judged: &'a Judged,
        counts: &mut Counts,
        writer: &mut Writer,
    ) -> Vec<(Origin<'a>, Sudoku<'a>)> {
        let mut selected = Vec::new();
        for (origin, ruling) in judged.each() {
            let Some(puzzle) = writer.admit(origin) else { continue };
            match ruling.expect("there are rulings up to the limit") {
                Ruling::Rejected => counts.rejected += 1,
                Ruling::Undecided(cause) => {
                    counts.undecided += 1;
                    writer.complain(origin, format_args!("left out: {cause}; try a longer --timeout"));
                }
                Ruling::Minimized(minimal) => {
                    counts.selected += 1;
                    selected.push((origin, OwnedSudoku::as_ref(minimal)));
                }
                Ruling::Selected(verdict) => {
                    counts.selected += 1;
                    counts.not_unique += u64::from(self.conditions.minimize);
                    if *verdict == Some(Verdict::Undecided) {
                        writer.complain(origin, "solving timed out");
                    }
                    selected.push((origin, puzzle));
                }
            }
        }
        selected
    }
}
