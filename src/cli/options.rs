//! The options of every subcommand, and parsers for kinds of value that several have.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context as _, Result};
use clap::ColorChoice;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::console::{self, Verbosity};
use crate::generate::Request;
use crate::grid::{Shape, ShapeError};
use crate::solve::{Engine, Solver};
use crate::variant::{RuleKind, Variant};
use crate::write::TableFormat;

/// More threads than this only waste memory, and soon exceed what the system allows.
const MAX_THREADS: usize = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Common options", next_display_order = 100)]
pub(super) struct Common {
    /// Worker threads [default: one for each core]
    #[arg(short = 'j', long, global = true, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    threads: Option<NonZeroUsize>,

    /// Print no progress and no summary
    #[arg(short, long, global = true, overrides_with = "verbose")]
    quiet: bool,

    /// Also list each skipped file and each unreadable record
    #[arg(short, long, global = true)]
    verbose: bool,

    /// When to use colour; `auto` obeys NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,

    /// The solver; all give the same results
    #[arg(long, global = true, default_value = "auto", value_parser = engine())]
    engine: Engine,

    /// Time allowed for one puzzle, after which it is `undecided`
    #[arg(long, global = true, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    timeout: Duration,

    /// Box shape, such as 3x2 [default: the squarest, wider than tall]
    #[arg(long = "box", global = true, value_name = "ROWSxCOLS")]
    shape: Option<Shape>,
}

/// What the common options leave for a subcommand to use.
#[derive(Clone, Copy)]
pub(super) struct Context {
    pub(super) solver: Solver,
    pub(super) timeout: Duration,
    /// From `--box`.
    pub(super) shape: Option<Shape>,
}

impl Common {
    pub(super) fn apply(self) -> Result<Context> {
        let verbosity = match (self.quiet, self.verbose) {
            (true, _) => Verbosity::Quiet,
            (_, true) => Verbosity::Verbose,
            _ => Verbosity::Normal,
        };
        console::configure(verbosity, self.color);
        let threads = self.threads.map_or(0, |threads| threads.get().min(MAX_THREADS));
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_global()
            .context("cannot start the threads")?;
        let solver = Solver::new().with_engine(self.engine)?.with_timeout(self.timeout);
        Ok(Context { solver, timeout: self.timeout, shape: self.shape })
    }
}

impl Context {
    /// The shape that `--size` and `--box` ask for together; 9x9 if neither is given.
    /// The default request, with `rules` and the boxes that `--box` and `--size` ask for.
    pub(super) fn request(self, size: Option<usize>, rules: &[RuleKind]) -> Result<Request> {
        match (self.shape, size) {
            (None, Some(size)) => Request::of_side(size, rules.into()).map_err(|error| match error {
                ShapeError::PrimeSide(..=Variant::MAX_SIDE) => {
                    anyhow::anyhow!("{error}; add jigsaw to --rules")
                }
                error => error.into(),
            }),
            _ => Ok(Request { shape: self.shape_of_size(size)?, rules: rules.into(), ..Request::default() }),
        }
    }

    pub(super) fn shape_of_size(self, size: Option<usize>) -> Result<Shape> {
        match (self.shape, size) {
            (Some(shape), Some(size)) if shape.side() != size => {
                anyhow::bail!("--box {shape} makes a side of {}, but --size is {size}", shape.side())
            }
            (Some(shape), _) => Ok(shape),
            (None, size) => Ok(Shape::with_side(size.unwrap_or(9))?),
        }
    }
}

/// `--seed`, or else a fresh one from the system, so that two runs in one instant differ.
pub(super) fn seed_or_random(seed: Option<u64>) -> Result<u64> {
    seed.map_or_else(getrandom::u64, Ok)
        .map_err(|error| anyhow::anyhow!("cannot pick a seed; give --seed ({error})"))
}

/// Parses the name of one of `all`, and lists the names in the help.
pub(super) fn one_of<T: Copy + Send + Sync + 'static>(
    all: &[T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> + use<T> {
    let all = all.to_vec();
    PossibleValuesParser::new(all.iter().copied().map(name)).map(move |chosen| {
        all.iter().copied().find(|&item| name(item) == chosen).expect("clap checked the name")
    })
}

/// The one of `all` whose name is the extension of `path`.
pub(super) fn by_extension<T: Copy>(
    path: Option<&Path>,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Option<T> {
    let extension = path?.extension()?.to_str()?.to_ascii_lowercase().replace("ndjson", "jsonl");
    all.iter().copied().find(|&item| name(item) == extension)
}

/// The format that is `chosen` for the table at `path`, else the one that its extension names, else CSV.
pub(super) fn table_format(chosen: Option<TableFormat>, path: Option<&Path>) -> TableFormat {
    let format = chosen
        .or_else(|| by_extension(path, TableFormat::ALL, TableFormat::name))
        .unwrap_or(TableFormat::Csv);
    warn_of_foreign_extension(path, format.name());
    format
}

/// Warns if the name of `path` promises a kind of file that `format` is not, and cannot be.
pub(super) fn warn_of_foreign_extension(path: Option<&Path>, format: &str) {
    let Some((path, extension)) =
        path.and_then(|path| Some((path.display(), path.extension()?.to_ascii_lowercase())))
    else {
        return;
    };
    let advice = match extension.to_str().unwrap_or_default() {
        own if own == format || own == "htm" && format == "html" => return,
        "json" | "jsonl" | "ndjson" if matches!(format, "jsonl" | "fpuzzles") => return,
        "json" if matches!(format, "csv" | "line") => "name it .jsonl for JSON Lines",
        "json" | "jsonl" | "ndjson" => "--format jsonl writes JSON Lines, where the command has it",
        "parquet" => "--format parquet writes Parquet, where the command has it",
        "xlsx" | "xls" | "xlsm" | "xlsb" | "ods" | "numbers" => "name it .csv, which spreadsheets open",
        "npy" | "npz" | "arrow" | "feather" | "ipc" | "pq" | "orc" | "avro" | "h5" | "hdf5" | "pkl"
        | "pickle" | "pt" | "safetensors" | "tfrecord" | "mat" | "rds" | "db" | "sqlite" | "duckdb"
        | "xml" => "for a dataset, write .parquet or .csv and convert that",
        "png" | "jpg" | "jpeg" | "gif" | "bmp" | "webp" | "tif" | "tiff" | "eps" | "svg" => {
            "`gridmill filter --format svg --dir DIR` draws puzzles"
        }
        "html" | "htm" => "`gridmill check --html` writes a page",
        "pdf" | "ps" | "doc" | "docx" | "odt" | "rtf" | "epub" => "`gridmill book` writes a PDF",
        "gz" | "zst" | "zip" | "xz" | "bz2" | "tar" | "tgz" | "txz" | "tbz2" | "7z" | "lz4" | "br" => {
            "to compress it, pipe the output through a compressor"
        }
        _ => return,
    };
    console::warning(format_args!("{path} is written as {format}, whatever its name; {advice}"));
}

/// Parses `N`, `MIN..MAX`, `MIN..` or `..MAX`, with both ends included. An end that is left out is
/// that of `widest`.
pub(super) fn range<T>(text: &str, widest: RangeInclusive<T>) -> Result<RangeInclusive<T>, String>
where
    T: FromStr<Err: Display> + PartialOrd + Display + Copy,
{
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, open: T| match end.trim_start_matches('=').trim() {
        "" if text.contains("..") => Ok(open),
        end => end.parse().map_err(|error| format!("{error}; give a number or MIN..MAX")),
    };
    let (low, high) = (end(low, *widest.start())?, end(high, *widest.end())?);
    if low <= high { Ok(low..=high) } else { Err(format!("the range is reversed: write {high}..{low}")) }
}

pub(super) fn clue_range(text: &str) -> Result<RangeInclusive<usize>, String> {
    range(text, 0..=usize::MAX)
}

/// Parses a whole number from 1.
pub(super) fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    let number = text.parse().ok().filter(|_| text.parse() != Ok(0u64));
    number.ok_or("expected a whole number, 1 or more")
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    let choices: Vec<_> = [None].into_iter().chain(Engine::ALL.map(Some)).collect();
    one_of(&choices, |engine| engine.map_or("auto", Engine::name))
        .map(|engine| engine.unwrap_or_else(Engine::fastest))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|&seconds: &f64| seconds > 0.0)
        .ok_or("expected a number of seconds above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_may_be_one_number_or_open_at_an_end() {
        let ranges = ["24", "20..25", "20..=25", "..22", "30.."].map(|text| clue_range(text).unwrap());
        assert_eq!(ranges, [24..=24, 20..=25, 20..=25, 0..=22, 30..=usize::MAX]);
        assert_eq!(clue_range("30..20").unwrap_err(), "the range is reversed: write 20..30");
        assert!(clue_range("").is_err() && clue_range("a..b").is_err());
    }
}
