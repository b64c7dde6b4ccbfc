//! `gridmill near`: find the unique puzzles that differ from others by a few givens.

use std::ops::ControlFlow;

use anstyle::Style;
use anyhow::{Result, ensure};
use rayon::prelude::*;

use super::conditions::Conditions;
use super::console::{self, BAD, DOUBTFUL, GOOD};
use super::input::Input;
use super::puzzle_output::PuzzleOutput;
use super::{Context, Status};
use crate::corpus::Neighbourhood;
use crate::corpus::near::Hunt;
use crate::generate::near::Reach;
use crate::grid::Grid;
use crate::study::Origin;
use crate::write::Column;

/// Neighbours are studied and encoded this many to a task.
const ENCODED_TOGETHER: usize = 512;

/// Find the unique puzzles that come of removing a few givens and adding a few
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill near puzzles.txt --minimal -o neighbours.txt
  gridmill near puzzles.txt --remove 2 --add 1 --with file,index -o smaller.csv
  gridmill near hard.txt --rating 9.0.. --limit 100

The conditions select among the neighbours. The columns file, index, line and label are those of the \
puzzle that a neighbour came from.")]
pub(super) struct Near {
    #[command(flatten)]
    input: Input,

    /// How many givens to remove, from 0 to 2
    #[arg(long, value_name = "R", default_value = "1", value_parser = few())]
    remove: u8,

    /// How many to add, from 0 to 2; a given may return to its cell with another digit
    #[arg(long, value_name = "A", default_value = "1", value_parser = few())]
    add: u8,

    #[command(flatten)]
    conditions: Conditions,

    #[command(flatten)]
    output: PuzzleOutput,
}

fn few() -> clap::builder::RangedI64ValueParser<u8> {
    clap::value_parser!(u8).range(0..=Reach::MOST as i64)
}

#[derive(Default)]
struct Counts {
    puzzles: u64,
    unreadable: u64,
    /// Puzzles, some of whose neighbours may be missing.
    undecided: u64,
    rejected: u64,
    repeats: u64,
}

impl Near {
    pub(super) fn run(mut self, context: Context) -> Result<Status> {
        self.output.carry_boxes(context);
        let selection = self.conditions.selection(self.output.column_options.scale)?;
        let neighbourhood =
            Neighbourhood::new(self.remove.into(), self.add.into())?.with_selection(selection);
        let (needs, study) = (self.output.needs(), self.output.study(context));
        ensure!(
            !needs.contains(&Column::Answer),
            "a neighbour comes with no answer to check; try --with solution"
        );
        let mut source = self.input.source(context)?;
        self.output.column_options.provide(&needs, &mut source);
        source.options.ignore.extend(self.output.dir.clone());
        let (encoder, mut sink) = self.output.open(|path| source.open_output(path))?;

        let (mut counts, mut hunt) = (Counts::default(), Hunt::new(neighbourhood));
        let reading = source.follow(Hunt::read, |job, batch| {
            let origins = Vec::from_iter(Origin::of_each(&batch));
            let unreadable =
                origins.iter().filter_map(|origin| origin.complaint()).map(console::error).count();
            counts.unreadable += unreadable as u64;
            hunt.explore(job, &batch);
            while let Some(haul) = hunt.next_haul(job) {
                for (at, cause) in &haul.undecided {
                    let advice = "try a longer --timeout";
                    console::error(format_args!(
                        "{}: neighbours may be missing: {cause}; {advice}",
                        origins[*at]
                    ));
                }
                counts.undecided += haul.undecided.len() as u64;
                counts.rejected += haul.rejected;
                counts.repeats += haul.repeats;
                self.output.warn_of_lost_boxes(haul.selected.iter().map(|(_, puzzle)| puzzle.shape()));
                let encode = |found: &[(usize, Grid)]| {
                    job.encode(found.iter().map(|(at, it)| (it.into(), Some(origins[*at]))), study, &encoder)
                };
                for encoded in haul.selected.par_chunks(ENCODED_TOGETHER).map(encode).collect::<Vec<_>>() {
                    sink.write(&encoded)?;
                }
            }
            counts.puzzles +=
                origins[..hunt.records_reached()].iter().filter(|it| it.record.sudoku().is_ok()).count()
                    as u64;
            Ok(if hunt.is_over() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;

        let written = sink.written();
        // Input without one puzzle must not replace an older file.
        if counts.puzzles > 0 {
            sink.commit()?;
        }
        let status = reading.summarise("Searched near", counts.puzzles);
        console::summary_counts(&[
            (written, "selected", GOOD),
            (counts.rejected, "rejected", Style::new()),
            (counts.repeats, "repeated", Style::new()),
            (counts.undecided, "undecided", DOUBTFUL),
            (counts.unreadable, "unreadable", BAD),
        ]);
        Ok(status.max(Status::Trouble.when(counts.undecided + counts.unreadable > 0)))
    }
}
