//! `gridmill generate`: make puzzles that have exactly one solution.

use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::console::{self, Progress};
use super::grading::Grading;
use super::input::Source;
use super::mark::{Mark, Run, Work, hash_of};
use super::options::{clue_range, one_of, positive, seed_or_random};
use super::puzzle_output::{Encoded, Encoder, PuzzleOutput, PuzzleSink};
use super::{Context, Status};
use crate::batch::{self, Shard, Share};
use crate::canon::GridSet;
use crate::generate::distinct::{Key, Seen};
use crate::generate::{Exhausted, Generated, Generator, Method, Request};
use crate::grid::{Grid, Symmetry};
use crate::study::{Origin, Row, Study};
use crate::words::{counted, grouped};

/// Make puzzles that have exactly one solution, none of them twice
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill generate -n 1000000 -o puzzles.txt
  gridmill generate -n 200 --difficulty hard --symmetry rotate180 --format grid
  gridmill generate -n 50 --size 16 --seed 7 --with solution -o set.csv")]
pub(super) struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    count: u64,

    /// The same seed gives the same puzzles [default: random, and shown in the summary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The side of the grid, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// The symmetry of the pattern of givens
    #[arg(long, default_value = "none", value_parser = one_of(&Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// The number of givens, or a range such as 26..30 [default: until none can go]
    #[arg(long, value_name = "N|MIN..MAX", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,

    #[command(flatten)]
    grading: Grading,

    /// Remove givens from a full grid, or add them to an empty one
    #[arg(long, default_value = "dig", value_parser = one_of(&Method::ALL, Method::name))]
    method: Method,

    /// Make nothing isomorphic to the puzzles here, or to another of this run
    #[arg(long, value_name = "PATH")]
    against: Vec<PathBuf>,

    /// Attempts allowed for each puzzle [default: 100000 for 9x9, fewer for other sizes]
    #[arg(long, value_name = "N", value_parser = positive::<u64>)]
    effort: Option<u64>,

    /// Make only share I of N of the puzzles, for `gridmill merge` to join
    #[arg(long, value_name = "I/N", requires = "seed", conflicts_with = "dir")]
    shard: Option<Shard>,

    #[command(flatten)]
    output: PuzzleOutput,
}

impl Generate {
    pub(super) fn run(mut self, context: Context) -> Result<Status> {
        self.output.carry_boxes(context);
        let seed = seed_or_random(self.seed)?;
        let request = self.request(context)?;
        let generator = Generator::new(request.clone(), seed, context.solver)?;
        let columns = self.output.columns();
        let untimed = Context { solver: generator.solver(), ..context };
        let study = columns
            .iter()
            .any(|column| column.needs_solving())
            .then(|| self.output.column_options.study(&columns, untimed));

        let mut catalogue = Source::plain(self.against.clone(), context).into_catalogue();
        let (encoder, mut sink) = self.output.open(|path| catalogue.open_output(path))?;
        self.output.warn_of_lost_boxes([request.shape]);
        let (seen, input) = read_catalogue(catalogue)?;
        let run = self.run_of(&request, &generator, input)?;
        let worker = Arc::new(Worker { generator, study, encoder, key_of: seen.keying() });

        let indices = self.shard.unwrap_or(Shard::WHOLE).indices(self.count);
        let count = indices.size_hint().0 as u64;
        let progress = Progress::start(move || Some(count));
        let ending = worker.write_all(indices, seen, &mut sink, &progress)?;
        let (made, pace) = (sink.written(), console::pace(sink.written(), progress.elapsed()));
        drop(progress);
        let status = Status::Trouble.when(ending.is_break());
        // A failure with nothing to show must not replace an older file.
        if ending.is_continue() || made > 0 {
            sink.commit()?;
            if let (Some(shard), Some(file)) = (self.shard, &self.output.output) {
                Mark::write(file, shard, run, made, status)?;
            }
        }
        let version = env!("CARGO_PKG_VERSION");
        console::summary(format_args!(
            "Made {} {pace}; seed {seed}, gridmill {version}",
            counted(made, "puzzle")
        ));
        if let ControlFlow::Break(cause) = ending {
            let (made, count) = (grouped(made), counted(count, "puzzle"));
            console::error(format_args!(
                "gave up after {made} of {count}: {cause}; {}",
                advice(&request, cause)
            ));
        }
        Ok(status)
    }

    /// What the shards of this run have in common.
    fn run_of(&self, request: &Request, generator: &Generator, input: u64) -> Result<Run> {
        let (format, options) = (self.output.format(), &self.output.column_options);
        let seed = Some(generator.mixed_seed());
        Ok(Run {
            work: Work::Generate { shape: request.shape.to_string(), isomorphs: !self.against.is_empty() },
            format: format.name().into(),
            fields: options.fields(&self.output.columns(), format.table())?,
            options: hash_of((request, self.count, seed, format, options, &self.against)),
            input,
            terms: None,
        })
    }

    fn request(&self, context: Context) -> Result<Request> {
        Ok(Request {
            shape: context.shape_of_size(self.size)?,
            symmetry: self.symmetry,
            clues: self.clues.clone(),
            method: self.method,
            rating: self.grading.ratings()?,
            technique: self.grading.technique,
            scale: self.output.column_options.scale,
            effort: self.effort,
        })
    }
}

/// What to relax.
fn advice(request: &Request, cause: Exhausted) -> String {
    let is_rated = request.rating.is_some() || request.technique.is_some();
    let is_too_easy = request.rating.clone().or(request.technique.map(|technique| technique.ratings()));
    let is_too_easy =
        is_too_easy.is_some_and(|ratings| ratings.end().tenths() < 12) && request.clues.is_none();
    let options = [
        (matches!(cause, Exhausted::OnlyRepeats(_)), "ask for fewer puzzles"),
        (request.clues.is_some(), "widen --clues"),
        (is_too_easy, "give many --clues"),
        (is_rated, "allow other ratings or techniques"),
        (request.symmetry != Symmetry::None, "drop --symmetry"),
    ];
    let options: Vec<&str> =
        options.into_iter().filter_map(|(applies, text)| applies.then_some(text)).collect();
    format!("{}, or raise --effort", options.join(", "))
}

/// The puzzles of `--against`, and a checksum of them. A record that cannot be read might be the
/// very puzzle to avoid, so that ends the run.
fn read_catalogue(mut source: Source) -> Result<(Seen, u64)> {
    if source.paths.is_empty() {
        return Ok((Seen::nothing(), 0));
    }
    source.share = Some(Share { shard: Shard::WHOLE, columns: Vec::new() });
    let (mut catalogue, mut unreadable) = (GridSet::default(), 0);
    let reading = source.for_each(
        |batch| {
            let puzzles = batch.records.iter().filter_map(|record| record.puzzle.as_ref().ok());
            let forms: Vec<Grid> = puzzles.map(Grid::representative).collect();
            (forms, Origin::of_each(&batch).filter_map(Origin::complaint).collect::<Vec<_>>())
        },
        |(forms, complaints)| {
            forms.iter().for_each(|form| _ = catalogue.insert(form));
            complaints.iter().for_each(console::error);
            unreadable += complaints.len() as u64;
            Ok(ControlFlow::Continue(()))
        },
    )?;
    ensure!(
        unreadable == 0,
        "{} of --against could not be read, so copies cannot be ruled out",
        counted(unreadable, "record")
    );
    ensure!(reading.records > 0, "--against holds no puzzle");
    Ok((Seen::Isomorphs(catalogue), reading.checksums.puzzles))
}

struct Worker {
    generator: Generator,
    /// `None` if no column needs one.
    study: Option<Study>,
    encoder: Encoder,
    key_of: fn(&Grid) -> Key,
}

/// Consecutive puzzles of a run, and the failure that follows them, if any.
struct Block {
    indices: Vec<u64>,
    made: Vec<Generated>,
    keys: Vec<Key>,
    encoded: Encoded,
    failure: Option<Exhausted>,
}

impl Worker {
    /// Writes the puzzle of each index, until one cannot be made.
    fn write_all(
        self: Arc<Self>,
        mut indices: impl Iterator<Item = u64> + Send + 'static,
        mut seen: Seen,
        sink: &mut PuzzleSink,
        progress: &Progress,
    ) -> Result<ControlFlow<Exhausted>> {
        // Even a short run is cut into blocks for all threads.
        let share = indices.size_hint().0.div_ceil(2 * rayon::current_num_threads());
        let size = share.clamp(1, self.generator.block_size() as usize);
        let blocks = std::iter::from_fn(move || {
            Some(Vec::from_iter(indices.by_ref().take(size))).filter(|block| !block.is_empty())
        });
        let worker = Arc::clone(&self);
        for block in batch::map_in_order(blocks, move |indices| worker.make(indices)) {
            let mut ready = Vec::new();
            for (place, encoded) in block.encoded.iter().enumerate() {
                if seen.insert(&block.keys[place]) {
                    ready.push(encoded);
                    continue;
                }
                sink.write(ready.drain(..))?;
                match self.generator.replace(block.indices[place], &block.made[place], &mut seen) {
                    Ok(made) => sink.write(self.encode(&[made]).iter())?,
                    Err(cause) => return Ok(ControlFlow::Break(cause)),
                }
            }
            sink.write(ready)?;
            progress.advance(block.made.len() as u64, block.made.len() as u64);
            if let Some(cause) = block.failure {
                return Ok(ControlFlow::Break(cause));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn make(&self, indices: Vec<u64>) -> Block {
        let results = self.generator.make(&indices);
        let failure = results.last().and_then(|last| last.as_ref().err()).copied();
        let made: Vec<Generated> = results.into_iter().flatten().collect();
        let keys = made.iter().map(|made| (self.key_of)(&made.puzzle)).collect();
        Block { indices, encoded: self.encode(&made), made, keys, failure }
    }

    fn encode(&self, made: &[Generated]) -> Encoded {
        let puzzles: Vec<&Grid> = made.iter().map(|made| &made.puzzle).collect();
        let findings =
            self.study.map_or_else(|| vec![Default::default(); puzzles.len()], |study| study.of(&puzzles));
        let mut encoded = Encoded::default();
        for puzzle in puzzles.into_iter().zip(&findings) {
            self.encoder.push(&Row { puzzle: Some(puzzle), origin: None }, &mut encoded);
        }
        encoded
    }
}
