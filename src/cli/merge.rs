//! `gridmill merge`: join the outputs of a sharded run.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::console::{self, Progress};
use super::options::{by_extension, warn_of_foreign_extension};
use super::output::Output;
use super::{Context, Status, mark};
use crate::corpus::shards::{Mark, Shards};
use crate::words::counted;
use crate::write::Format;
use crate::write::text::for_terminal;

/// Join the outputs of a run that --shard split, into what a single run would have written
#[derive(clap::Args)]
#[command(after_help = "Example:
  gridmill check corpus --shard 1/2 -o part-1.csv
  gridmill check corpus --shard 2/2 -o part-2.csv
  gridmill merge part-*.csv -o report.csv")]
pub(super) struct Merge {
    /// The output of every shard, in any order, each with its .shard file beside it
    #[arg(value_name = "SHARD", required = true)]
    shards: Vec<PathBuf>,

    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Merge {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        let shards = Shards::open(&self.shards)?;
        let Shards { files, marks, format } = &shards;
        let implied = by_extension(self.output.as_deref(), &Format::all(), Format::name);
        ensure!(
            implied.is_none_or(|implied| implied == *format),
            "the shards are {}, and merge does not convert",
            format.name()
        );

        let inputs: Vec<_> = files.iter().flat_map(|file| [file.clone(), Mark::path_for(file)]).collect();
        warn_of_foreign_extension(self.output.as_deref(), format.name());
        let status = marks.iter().map(mark::status_of).max().unwrap_or(Status::Success);
        let mut output = Output::open(self.output.as_deref(), &inputs)?;
        output.outlasts_reader = status != Status::Success;
        shards.table().map_or(Ok(()), |table| output.begin(&table))?;

        let progress = Progress::start();
        let (mut kept, mut dropped) = (0, 0);
        for joined in shards.join(progress.runner(context.solver).start())? {
            let joined = joined?;
            for (position, file) in &joined.dropped {
                let name = file.display();
                console::warning(format_args!(
                    "dropped puzzle {position}, from {name}: another shard made it too"
                ));
            }
            write(&mut output, &joined.bytes)?;
            kept += joined.rows;
            dropped += joined.dropped.len() as u64;
        }
        drop(progress);
        output.commit()?;

        let (shards, dropped) = (counted(files.len() as u64, "shard"), counted(dropped, "repeat"));
        console::summary(format_args!("Merged {} from {shards}; {dropped} dropped", counted(kept, "row")));
        if status == Status::Trouble {
            console::error("some puzzles could not be read or decided; see the `detail` column");
        }
        Ok(status)
    }
}

/// Another run's text reaches a terminal here, and its rows were not encoded for one.
fn write(output: &mut Output, rows: &[u8]) -> Result<()> {
    if !output.is_terminal() {
        return output.write(rows);
    }
    let escape = |line: &str| line.split('\t').map(for_terminal).collect::<Vec<_>>().join("\t") + "\n";
    output.write(String::from_utf8_lossy(rows).lines().map(escape).collect::<String>().as_bytes())
}
