//! `gridmill generate`: make puzzles that have exactly one solution.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};

use super::console::{self, Progress};
use super::grading::Grading;
use super::input::Source;
use super::options::{clue_range, one_of, positive, seed_or_random};
use super::puzzle_output::PuzzleOutput;
use super::{Context, Status, catalogue, mark};
use crate::batch::{Shard, Share};
use crate::corpus;
use crate::corpus::dedupe::Sieve;
use crate::corpus::generate::Order;
use crate::corpus::shards::{Run, Work, hash_of};
use crate::corpus::{Generation, Job, Likeness};
use crate::generate::distinct::Seen;
use crate::generate::{Exhausted, Generated, Generator, Method, Pattern, Request};
use crate::grid::Symmetry;
use crate::rate::Wanted;
use crate::variant::RuleKind;
use crate::words::{counted, grouped};
use crate::write::Format;

/// Make puzzles that have exactly one solution, none of them twice
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill generate -n 1000000 -o puzzles.txt
  gridmill generate -n 200 --difficulty hard --symmetry rotate180 --format grid
  gridmill generate -n 100 --rules killer,diagonal --format link
  gridmill generate -n 50 --size 16 --seed 7 --with solution -o set.csv")]
pub(super) struct Generate {
    /// How many puzzles to make
    #[arg(short = 'n', long, value_name = "N", default_value = "1")]
    pub(super) count: u64,

    /// The same seed gives the same puzzles [default: random, and shown in the summary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The side of the grid, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// Make variants with these rules; several are separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = one_of(&RuleKind::GENERATED, RuleKind::name))]
    rules: Vec<RuleKind>,

    /// The symmetry of the pattern of givens, and of a killer's cages
    #[arg(long, default_value = "none", value_parser = one_of(&Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,

    /// The number of givens, or a range such as 26..30 [default: until none can go]
    #[arg(long, value_name = "N|MIN..MAX", value_parser = clue_range)]
    clues: Option<RangeInclusive<usize>>,

    /// Give exactly these cells: a file, or the cells themselves, with . or 0 for a blank and any other mark for a given
    #[arg(long, value_name = "FILE|CELLS", value_parser = pattern, allow_hyphen_values = true)]
    pattern: Option<Pattern>,

    #[command(flatten)]
    grading: Grading,

    /// Remove givens from a full grid, or add them to an empty one
    #[arg(long, default_value = "dig", value_parser = one_of(&Method::ALL, Method::name))]
    method: Method,

    /// Make no repeat of the puzzles here
    #[arg(long, value_name = "PATH", conflicts_with = "rules")]
    against: Vec<PathBuf>,

    /// What makes a repeat, as in `dedupe` [default: isomorph with --against, else exact]
    #[arg(long, conflicts_with = "rules", value_parser = one_of(&Likeness::ALL, Likeness::name))]
    by: Option<Likeness>,

    /// Attempts allowed for each puzzle [default: 100000 for classic 9x9, 300 with --pattern, fewer for others]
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
        let requests = self.requests(context)?;
        let generator = |request: &Request| Generator::new(request.clone(), seed, context.solver);
        let rota: Vec<Generator> = requests.iter().map(generator).collect::<Result<_, _>>()?;
        let (request, generator) = (&requests[0], &rota[0]);
        let rules = (!self.rules.is_empty()).then_some(|| RuleKind::joined(&request.kinds()));
        if let Format::Layout(layout) = self.output.format()
            && let Some(cause) = layout.refusal_of(request.shape, rules)
        {
            anyhow::bail!(cause);
        }
        let holds_rules = request.rules.is_empty() || !self.output.column_options.lists;
        ensure!(holds_rules, "a list of integers has no room for a variant's rules; drop --lists");
        let shard = self.shard.unwrap_or(Shard::WHOLE);
        self.output.check_room(shard.indices(self.count).take(2).count())?;
        let study = self.output.study(Context { solver: generator.solver(), ..context });

        let mut catalogue = Source::plain(self.against.clone(), context).into_catalogue();
        let (encoder, mut sink) = self.output.open(|path| catalogue.open_output(path))?;
        self.output.warn_of_lost_boxes(request.rules.is_empty().then_some(request.shape));
        let (seen, input) = self.read_catalogue(catalogue)?;
        let run = self.run_of(&requests, generator, input)?;

        let order = Order { rota, count: self.count, shard, seen };
        let (count, mut failure) = (order.len(), None);
        let progress = Progress::start();
        let job = progress.runner(context.solver).start();
        let encode = move |job: &Job, made: &[Generated]| {
            job.encode(made.iter().map(|made| (made.sudoku(), None)), study, &encoder)
        };
        for block in order.fill(&job, encode) {
            sink.write(&block.finished)?;
            failure = block.failure;
        }
        let (made, pace) = (sink.written(), console::pace(sink.written(), progress.elapsed()));
        drop(progress);
        let status = Status::Trouble.when(failure.is_some());
        // A failure with nothing to show must not replace an older file.
        if failure.is_none() || made > 0 {
            sink.commit()?;
            if let (Some(shard), Some(file)) = (self.shard, &self.output.output) {
                mark::write(file, shard, run, made, status)?;
            }
        }
        let version = env!("CARGO_PKG_VERSION");
        console::summary(format_args!(
            "Made {} {pace}; seed {seed}, gridmill {version}",
            counted(made, "puzzle")
        ));
        if let Some(cause) = failure {
            let (made, count) = (grouped(made), counted(count, "puzzle"));
            console::error(format_args!(
                "gave up after {made} of {count}: {cause}; {}",
                advice(request, cause)
            ));
        }
        Ok(status)
    }

    /// What the shards of this run have in common.
    fn run_of(&self, requests: &[Request], generator: &Generator, input: u64) -> Result<Run> {
        let (format, options) = (self.output.format(), &self.output.column_options);
        let seed = Some(generator.mixed_seed());
        Ok(Run {
            work: Work::Generate {
                shape: requests[0].shape.to_string(),
                isomorphs: self.likeness().is_some_and(|likeness| likeness != Likeness::Exact),
                solutions: self.by == Some(Likeness::Solution),
                variants: !self.rules.is_empty(),
            },
            format: format.name().into(),
            fields: self.output.fields()?,
            options: hash_of((requests, self.count, seed, format, options, &self.against)),
            input,
            terms: None,
        })
    }

    /// One for each turn of the rota.
    pub(super) fn requests(&self, context: Context) -> Result<Vec<Request>> {
        let Wanted { difficulties, ratings, technique, scale } =
            self.grading.wanted(self.output.column_options.scale)?;
        let request = Request {
            symmetry: self.symmetry,
            clues: self.clues.clone(),
            pattern: self.pattern.clone(),
            method: self.method,
            rating: ratings,
            technique,
            scale,
            effort: self.effort,
            ..context.request(self.size.or(self.pattern.as_ref().map(Pattern::side)), &self.rules)?
        };
        Ok(request.rota(&difficulties))
    }

    /// What these options make, which is `requests`. `seed` stands in for a missing --seed.
    pub(super) fn generation(&self, requests: &[Request], seed: u64, context: Context) -> Generation {
        let mut generation = Generation::new(requests[0].clone(), self.seed.unwrap_or(seed), self.count)
            .with_difficulties(requests.iter().filter_map(|request| request.difficulty));
        if !self.against.is_empty() {
            let Source { paths, options, .. } = Source::plain(self.against.clone(), context);
            generation = generation.against(corpus::Source::new(paths, options, None));
        }
        self.by.into_iter().fold(generation, Generation::by)
    }

    fn likeness(&self) -> Option<Likeness> {
        self.by.or(self.against.first().map(|_| Likeness::default()))
    }

    /// What the run must avoid, and a checksum of the puzzles of `--against`. A record that cannot be
    /// read might be the very puzzle to avoid, so that ends the run.
    fn read_catalogue(&self, mut source: Source) -> Result<(Seen, u64)> {
        let Some(likeness) = self.likeness() else { return Ok((Seen::nothing(), 0)) };
        let mut sieve = Sieve::new(false);
        if self.against.is_empty() {
            return Ok((likeness.seen(sieve), 0));
        }
        source.share = Some(Share { shard: Shard::WHOLE, columns: Vec::new() });
        let (reading, unreadable) = catalogue::read(source, likeness, &mut sieve)?;
        ensure!(
            unreadable == 0,
            "{} of --against could not be read, so copies cannot be ruled out",
            counted(unreadable, "record")
        );
        Ok((likeness.seen(sieve), reading.found.checksums.puzzles))
    }
}

fn pattern(text: &str) -> Result<Pattern> {
    // Any mark is a given, so a mistyped name of 16 characters would pass for a 4x4.
    let has_extension = text.rsplit_once('.').is_some_and(|(stem, end)| {
        !stem.contains("..")
            && end.len() <= 4
            && end.bytes().all(|it| it.is_ascii_lowercase())
            && end.contains(|it| it != 'x')
    });
    if Path::new(text).exists() || has_extension {
        return Ok(Pattern::from_file(text)?);
    }
    text.parse().map_err(|cause| anyhow!("there is no such file, and as cells: {cause}"))
}

/// What to relax.
pub(super) fn advice(request: &Request, cause: Exhausted) -> String {
    let is_narrow = request.rating.is_some() || request.technique.is_some();
    let ratings = request.wanted().all_ratings().filter(|_| request.is_rated() && request.clues.is_none());
    let is_too_easy = ratings.is_some_and(|ratings| ratings.end().tenths() < 12);
    let options = [
        (matches!(cause, Exhausted::OnlyRepeats(_)), "ask for fewer puzzles"),
        (request.clues.is_some(), "widen --clues"),
        (request.pattern.is_some(), "change the --pattern"),
        (is_too_easy && request.pattern.is_none(), "give many --clues"),
        (is_narrow && request.is_rated(), "allow other ratings or techniques"),
        (is_narrow && !request.is_rated(), "try another --technique"),
        (request.difficulty.is_some(), "try another --difficulty"),
        (request.rules.len() > 1, "mix fewer --rules"),
        (request.symmetry != Symmetry::None, "drop --symmetry"),
    ];
    let options = options.into_iter().filter_map(|(applies, text)| applies.then_some(format!("{text}, ")));
    match String::from_iter(options) {
        none if none.is_empty() => "raise --effort".into(),
        options => options + "or raise --effort",
    }
}
