//! `gridmill merge`: join the outputs of a sharded run.

mod repeats;
mod rows;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context as _, Result, bail, ensure};

use self::repeats::Repeats;
use super::console::{self, Progress};
use super::mark::Mark;
use super::options::{by_extension, warn_of_foreign_extension};
use super::output::Output;
use super::puzzle_output::Format;
use super::{Context, Status};
use crate::words::{counted, grouped};
use crate::write::Table;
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

const BYTES_PER_WRITE: usize = 1 << 18;

impl Merge {
    pub(super) fn run(self, _: Context) -> Result<Status> {
        let (files, marks): (Vec<_>, Vec<_>) = complete_set(self.files())?.into_iter().unzip();
        let run = &marks[0].run;
        let format = Format::all().into_iter().find(|format| format.name() == run.format);
        let format = format.with_context(|| format!("this gridmill cannot write {}", run.format))?;
        let implied = by_extension(self.output.as_deref(), &Format::all(), Format::name);
        ensure!(
            implied.is_none_or(|implied| implied == format),
            "the shards are {}, and merge does not convert",
            run.format
        );

        let inputs: Vec<_> = files.iter().flat_map(|file| [file.clone(), Mark::path_for(file)]).collect();
        warn_of_foreign_extension(self.output.as_deref(), format.name());
        let status = marks.iter().map(Mark::status).max().unwrap_or(Status::Success);
        let mut output = Output::open(self.output.as_deref(), &inputs)?;
        output.outlasts_reader = status != Status::Success;
        if let Some(format) = format.table() {
            output.begin(&Table::new(format, run.fields.clone(), false))?;
        }
        let mut repeats = Repeats::of(run, format)?;
        let open = |file: &PathBuf| {
            rows::of(file, format).with_context(|| format!("cannot read {}", file.display()))
        };
        let mut readers = files.iter().map(open).collect::<Result<Vec<_>>>()?;

        let separator = if let Format::Layout(layout) = format { layout.separator() } else { b"" };
        let total: u64 = marks.iter().map(|mark| mark.rows).sum();
        let progress = Progress::start(move || Some(total));
        let (mut joined, mut pending, mut kept) = (Vec::new(), 0, 0);
        for (position, turn) in (1..=total).zip((0..files.len()).cycle()) {
            let name = files[turn].display();
            let row = readers[turn].next().with_context(|| format!("{name} has too few rows"))?;
            let row = row.with_context(|| format!("cannot read {name}"))?;
            if repeats.as_mut().map_or(Ok(false), |repeats| repeats.has(&row))? {
                console::warning(format_args!(
                    "dropped puzzle {position}, from {name}: another shard made it too"
                ));
            } else {
                joined.extend(if kept > 0 { separator } else { b"" }.iter().chain(&row));
                kept += 1;
            }
            pending += 1;
            if joined.len() >= BYTES_PER_WRITE || position == total {
                write(&mut output, &std::mem::take(&mut joined))?;
                progress.advance(pending, std::mem::take(&mut pending));
            }
        }
        drop(progress);
        output.commit()?;

        let (shards, dropped) = (counted(files.len() as u64, "shard"), counted(total - kept, "repeat"));
        console::summary(format_args!("Merged {} from {shards}; {dropped} dropped", counted(kept, "row")));
        if status == Status::Trouble {
            console::error("some puzzles could not be read or decided; see the `detail` column");
        }
        Ok(status)
    }

    /// The shards' own files. A pattern such as `part-*` names each mark too, which is no repeat.
    fn files(&self) -> Vec<PathBuf> {
        let is_mark = |path: &&PathBuf| path.extension().is_some_and(|extension| extension == "shard");
        let (marks, mut files): (Vec<_>, Vec<_>) =
            self.shards.iter().cloned().partition(|path| is_mark(&path));
        let marked: Vec<_> =
            marks.iter().map(|mark| mark.with_extension("")).filter(|file| !files.contains(file)).collect();
        files.extend(marked);
        files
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

/// The shards in order, if they are all of one run, and each is there once.
fn complete_set(files: Vec<PathBuf>) -> Result<Vec<(PathBuf, Mark)>> {
    let mut marks =
        files.into_iter().map(|file| Ok((Mark::read(&file)?, file))).collect::<Result<Vec<_>>>()?;
    // The newest mark states the most, so the others are held against it.
    marks.sort_by_key(|(mark, _)| Reverse(mark.version));
    for ((mark, file), (theirs, other)) in marks.iter().zip(marks.first().into_iter().cycle()) {
        let counts_differ = (mark.shard.of != theirs.shard.of).then_some("the number of shards differs");
        if let Some(difference) = counts_differ.or_else(|| mark.run.difference(&theirs.run)) {
            bail!("{} and {} are from different runs: {difference}", file.display(), other.display());
        }
    }
    let mut set: BTreeMap<u64, (PathBuf, Mark)> = BTreeMap::new();
    for (mark, file) in marks {
        let name = file.display();
        if let Some((twin, _)) = set.get(&mark.shard.number) {
            bail!("shard {} is repeated: {} and {name}", mark.shard, twin.display());
        }
        set.insert(mark.shard.number, (file, mark));
    }
    let of = set.values().next().map_or(0, |(_, mark)| mark.shard.of);
    let missing: Vec<String> = (1..=of)
        .filter(|number| !set.contains_key(number))
        .take(20)
        .map(|number| number.to_string())
        .collect();
    ensure!(
        missing.is_empty(),
        "{} of {of} shards missing: {}",
        grouped(of - set.len() as u64),
        missing.join(", ")
    );
    Ok(set.into_values().collect())
}
