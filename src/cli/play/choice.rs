//! The options with which `play` and `gui` pick a puzzle or make one.

use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

use crate::cli::console;
use crate::cli::input::How;
use crate::cli::options::{Context, one_of, positive, seed_or_random};
use crate::generate::Request;
use crate::halt::Halt;
use crate::play::{Puzzle, deal};
use crate::rate::Difficulty;
use crate::variant::RuleKind;

#[derive(clap::Args)]
#[command(mut_arg("rules", for_both_uses))]
pub(in crate::cli) struct Choice {
    /// A file, folder or archive to take the puzzle from [default: make a new one]
    #[arg(value_name = "PATH", conflicts_with_all = ["size", "difficulty", "seed"])]
    path: Option<PathBuf>,

    /// Which puzzle of PATH, from 1 [default: 1]
    #[arg(long, value_name = "N", requires = "path", conflicts_with_all = ["size", "difficulty", "seed"], value_parser = positive::<NonZeroU64>)]
    index: Option<NonZeroU64>,

    /// The side of a new puzzle, from 4 to 25, or to 16 for a variant [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,

    /// How hard a new puzzle is [default: medium, or any with --seed]
    #[arg(long, value_name = "NAME", value_parser = one_of(&Difficulty::ALL, Difficulty::name))]
    difficulty: Option<Difficulty>,

    /// The same seed gives the same puzzle [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    #[command(flatten)]
    how: How,
}

impl Choice {
    /// Whether the user left the puzzle wholly open.
    pub(in crate::cli) fn is_open(&self, context: Context) -> bool {
        let Self { path, size, difficulty, seed, .. } = self;
        self.how.rules().is_empty()
            && path.is_none()
            && size.is_none()
            && difficulty.is_none()
            && seed.is_none()
            && context.shape.is_none()
    }

    pub(super) fn reads_stdin(&self) -> bool {
        self.path.as_deref() == Some(Path::new("-"))
    }

    /// The puzzle, and words by which to find it again.
    pub(in crate::cli) fn puzzle(&self, context: Context) -> Result<(Puzzle, String)> {
        let Some(path) = &self.path else { return self.make(context) };
        let source = self.how.source(vec![path.clone()], context)?;
        let (entry, _) = source.pick(self.index.unwrap_or(NonZeroU64::MIN))?;
        let (record, place) = (entry.origin().record, entry.origin().to_string());
        let (puzzle, warning) = Puzzle::read(record, context.solver).map_err(|why| {
            let verdict = why.verdict().map(|verdict| format!(" (verdict: {verdict})")).unwrap_or_default();
            anyhow!("cannot play {place}{verdict}: {why}")
        })?;
        warning.iter().for_each(|warning| console::warning(format_args!("{place}: {warning}")));
        Ok((puzzle, place))
    }

    fn make(&self, context: Context) -> Result<(Puzzle, String)> {
        // A seed alone names the puzzle that `generate` makes of it.
        let difficulty = self.difficulty.or(self.seed.is_none().then_some(Difficulty::Medium));
        let request = Request { difficulty, ..context.request(self.size, self.how.rules())? };
        let (side, seed) = (request.shape.side(), seed_or_random(self.seed)?);
        let rules = Vec::from_iter(request.rules.iter().map(|kind| kind.name())).join(",");
        let band = difficulty.map(|difficulty| format!(", {difficulty}")).unwrap_or_default();
        let name = format!("{}{band}, seed {seed}", format!("{side}x{side} {rules}").trim_end());
        Ok((deal(request, seed, context.solver, Halt::NEVER)?, name))
    }
}

/// `--rules` is the reader's with a PATH, and the generator's without. Each refuses what it cannot do.
fn for_both_uses(rules: clap::Arg) -> clap::Arg {
    let only_read = RuleKind::WITHOUT_CLUES.into_iter().filter(|kind| !RuleKind::GENERATED.contains(kind));
    let kinds = Vec::from_iter(RuleKind::GENERATED.into_iter().chain(only_read));
    rules
        .help("The rules of a new puzzle, or rules that need no clues to put on PATH's; several are separated by commas")
        .help_heading(None)
        .value_parser(one_of(&kinds, RuleKind::name))
}
