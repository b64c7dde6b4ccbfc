//! `book --plan`: which options a plan and its sections have, and what they add up to.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, Result, bail, ensure};

use super::settings::{Reader, keys};
use super::{Book, Part, Setup, Supply, printable};
use crate::cli::generate::Generate;
use crate::cli::input::How;
use crate::cli::options::{positive, seed_or_random};
use crate::cli::puzzle_output::PuzzleOutput;
use crate::cli::{Context, console};
use crate::corpus::book::plan::{Mistake, Plan, SECTION, Setting};
use crate::generate::Request;
use crate::grid::Shape;
use crate::random::Random;
use crate::variant::RuleKind;
use crate::words::{counted, grouped};
use crate::write::book::{Prose, Words};

/// Ten times what the thickest paperback holds.
const MOST_GENERATED: u64 = 50_000;
const SOLVED_4X4S: u64 = 288;

/// What any section may have besides a [`Setup`].
#[derive(clap::Args)]
struct Heading {
    #[arg(long, value_parser = printable::<Words>())]
    title: Option<Words>,
    #[arg(long, value_parser = printable::<Prose>())]
    text: Option<Prose>,
}

/// `--box`, which is no option of any one command.
#[derive(clap::Args)]
struct Boxes {
    #[arg(long = "box")]
    shape: Option<Shape>,
}

/// A section that reads its puzzles.
#[derive(clap::Args)]
struct Reading {
    #[arg(long)]
    from: Vec<PathBuf>,
    #[arg(long, value_parser = positive::<usize>)]
    count: Option<usize>,
    #[command(flatten)]
    how: How,
}

/// The book's options, of which those that were typed overrule the plan's, and its sections.
pub(super) fn read(path: &Path, typed: &Book, context: Context) -> Result<(Book, Vec<Part>)> {
    let name = path.display();
    let text = Plan::text_of(path).with_context(|| format!("cannot read {name}"))?;
    let mut planner = Planner {
        reader: Reader { folder: path.parent().unwrap_or(path), mistakes: Vec::new() },
        path,
        context,
        seed: seed_or_random(None)?,
        requests: Vec::new(),
        generated: 0,
        generated_4x4s: 0,
    };
    let planned = match Plan::parse(&text) {
        Ok(plan) => planner.plan(plan, typed),
        Err(mistake) => {
            planner.reader.mistakes.push(mistake);
            None
        }
    };
    // A setting of the book is read again by each section.
    let mut mistakes = planner.reader.mistakes;
    mistakes.sort();
    mistakes.dedup();
    mistakes
        .iter()
        .for_each(|Mistake { line, cause }| console::error(format_args!("{name}:{line}: {cause}")));
    let Some((book, parts)) = planned.filter(|_| mistakes.is_empty()) else {
        bail!("nothing was written, because of {} in the plan", counted(mistakes.len() as u64, "mistake"));
    };
    let has_puzzles = parts.iter().any(|part| part.supply.is_some());
    ensure!(has_puzzles, "{name} has no puzzles; add a [[{SECTION}]] with a `count` or a `from`");
    Ok((book, parts))
}

struct Planner<'a> {
    reader: Reader<'a>,
    path: &'a Path,
    context: Context,
    seed: u64,
    /// Those of each section so far, and the number of their puzzles.
    requests: Vec<Request>,
    generated: u64,
    generated_4x4s: u64,
}

impl Planner<'_> {
    fn plan(&mut self, Plan { book: top, sections }: Plan, typed: &Book) -> Option<(Book, Vec<Part>)> {
        let mut known = [keys::<Book>(), keys::<Boxes>(), vec![SECTION.into()]].concat();
        known.retain(|key| key != "plan");
        let of_section = [making_keys(), keys::<Reading>(), keys::<Heading>()].concat();
        self.reader.admit(&top, &known, |key| of_section.contains(key).then_some("belongs in a [[section]]"));

        let settings = overruled(&top, &typed.given.settings::<Book>());
        let book: Option<Book> = self.reader.parse(&settings, 1);
        self.seed = book.as_ref().and_then(|book| book.seed).unwrap_or(self.seed);
        if book.as_ref().is_some_and(|book| book.title.is_none()) {
            let needs_title = |it: &&Setting| ["subtitle", "author", "copyright", "isbn"].contains(&&*it.key);
            for Setting { key, line, .. } in top.iter().filter(needs_title) {
                self.reader.object(*line, format_args!("`{key}` needs a `title` for the book"));
            }
        }
        let mut bare = sections.iter().filter(|(_, own)| matches!(&own[..], [only] if only.key == "title"));
        if let Some((first, _)) = bare.next() {
            let cause = format!(
                "this section has only a title, so it would print the rules, as that of line {first} does; \
                 give one of them a `text`, a `count` or a `from`"
            );
            bare.for_each(|(line, _)| self.reader.object(*line, &cause));
        }
        let handed_down = [keys::<Setup>(), keys::<How>(), keys::<Boxes>()].concat();
        let defaults = Vec::from_iter(settings.into_iter().filter(|it| handed_down.contains(&it.key)));
        let parts = Vec::from_iter(sections.iter().map(|(line, own)| self.part(*line, own, &defaults)));
        let seed = (self.generated > 0).then_some(self.seed);
        Some((Book { seed, ..book? }, parts.into_iter().collect::<Option<_>>()?))
    }

    fn part(&mut self, line: usize, own: &[Setting], defaults: &[Setting]) -> Option<Part> {
        let has = |key: &str| own.iter().any(|setting| setting.key == key);
        let (reading, making, of_book) = (keys::<Reading>(), making_keys(), keys::<Book>());
        let common = [keys::<Heading>(), keys::<Setup>(), keys::<Boxes>()].concat();
        let known = [&common[..], if has("from") { &reading } else { &making }, &["from".into()]].concat();
        self.reader.admit(own, &known, |key| match key {
            _ if making.contains(key) => Some("is for generated puzzles, and this section has `from`"),
            _ if reading.contains(key) => Some("is for reading puzzles, and this section has no `from`"),
            _ if of_book.contains(key) => {
                Some("is for the whole book, and belongs above the first [[section]]")
            }
            _ if keys::<Generate>().contains(key) => {
                Some("says where puzzles are written, which a book does not need")
            }
            _ => None,
        });
        if !has("title") {
            self.reader.object(line, "this section has no `title`");
        }

        let settings =
            Vec::from_iter(overruled(defaults, own).into_iter().filter(|it| known.contains(&it.key)));
        let (heading, setup) =
            (self.reader.parse::<Heading>(&settings, line), self.reader.parse(&settings, line));
        let shape = self.reader.parse::<Boxes>(&settings, line).and_then(|boxes| boxes.shape);
        let context = Context { shape: shape.or(self.context.shape), ..self.context };
        let supply = if has("from") {
            let Reading { from, count, how } = self.reader.parse(&settings, line)?;
            how.source(from, context).map(|source| Some(Supply::Read(source.into(), count)))
        } else if own.iter().any(|it| known.contains(&it.key) && !keys::<Heading>().contains(&it.key)) {
            if !has("count") {
                self.reader
                    .object(line, "this section has neither a `count` of puzzles to make, nor a `from`");
            }
            self.reader.parse(&settings, line).map(|options| self.generated(options, context).map(Some))?
        } else {
            Ok(None)
        };
        let supply = supply.map_err(|error| self.reader.object(line, format_args!("{error:#}"))).ok()?;
        let (Heading { title, text }, place) = (heading?, format!("{}:{line}: ", self.path.display()));
        Some(Part { place, title, text, setup: setup?, supply })
    }

    fn generated(&mut self, options: Generate, context: Context) -> Result<Supply> {
        ensure!(options.count > 0, "`count` must be 1 or more");
        ensure!(
            options.count <= MOST_GENERATED - self.generated,
            "a plan may generate {} puzzles at most",
            grouped(MOST_GENERATED)
        );
        self.generated += options.count;
        let requests = options.requests(context)?;
        let Request { shape, rules, .. } = &requests[0];
        if shape.side() == 4 && !shape.is_flat() && !rules.contains(&RuleKind::Jigsaw) {
            self.generated_4x4s += options.count;
            ensure!(
                self.generated_4x4s <= SOLVED_4X4S,
                "this section brings the 4x4 puzzles to {}, and only {SOLVED_4X4S} have different solutions",
                grouped(self.generated_4x4s)
            );
        }
        // A section keeps its puzzles when others are edited, but two that are alike must differ.
        let seed = match self.requests.iter().filter(|earlier| requests.contains(earlier)).count() {
            0 => self.seed,
            alike => Random::seed_for(&format!("after {alike}"), self.seed),
        };
        let generation = options.generation(&requests, seed, context).with_shop_givens();
        generation.rota(context.solver)?;
        self.requests.extend(requests.iter().cloned());
        Ok(Supply::Made(Box::new(generation), requests[0].clone()))
    }
}

/// The options of `generate` that say what to make, and not where it goes.
fn making_keys() -> Vec<String> {
    let others = [keys::<PuzzleOutput>(), vec!["shard".into()]].concat();
    keys::<Generate>().into_iter().filter(|key| !others.contains(key)).collect()
}

fn overruled(settings: &[Setting], by: &[Setting]) -> Vec<Setting> {
    let stands = |setting: &&Setting| by.iter().all(|other| other.key != setting.key);
    settings.iter().filter(stands).chain(by).cloned().collect()
}
