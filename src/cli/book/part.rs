//! A section of a book: its options, and the gathering of its puzzles.

use std::ops::ControlFlow;

use anyhow::{Result, anyhow, ensure};

use crate::cli::console::{self, Progress};
use crate::cli::generate::advice;
use crate::cli::input::Source;
use crate::cli::options::one_of;
use crate::cli::{Context, Status};
use crate::corpus::book::{Gatherer, Notice, Shelf, Terms};
use crate::corpus::{Error, Generation};
use crate::generate::Request;
use crate::rate::Scale;
use crate::words::counted;
use crate::write::Template;
use crate::write::book::{Arrangement, Prose, Section, Words};

/// The options in which the sections of a plan may differ.
#[derive(Clone, clap::Args)]
pub(super) struct Setup {
    /// Puzzles on a page: 1, 2, 4 or 6. Grids that would be too small get more room [default: 2; in large print 1]
    #[arg(long, value_name = "N", value_parser = arrangement)]
    per_page: Option<Arrangement>,

    /// Print this in place of each puzzle's level. It may have {number}, and any column, as {label}
    #[arg(long, value_name = "TEMPLATE", value_parser = super::Unechoed(caption))]
    caption: Option<Template>,

    /// Reorder the puzzles [default: as in the input]
    #[arg(long, value_name = "KEY")]
    sort: Option<Sort>,

    /// The scale of ratings
    #[arg(long, default_value = "sukaku", value_parser = one_of(&Scale::ALL, Scale::name))]
    scale: Scale,

    /// Leave out what is not a puzzle with exactly one solution, instead of writing nothing
    #[arg(long)]
    skip_invalid: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Sort {
    /// The smallest grids first, and 9x9 puzzles from the easiest
    Rating,
}

fn arrangement(text: &str) -> Result<Arrangement, &'static str> {
    let is_named = |arrangement: &Arrangement| text.parse() == Ok(arrangement.per_page());
    Arrangement::FOR_PUZZLES.into_iter().find(is_named).ok_or("expected 1, 2, 4 or 6")
}

fn caption(text: &str) -> Result<Template, String> {
    text.parse::<Words>().map_err(|why| why.to_string())?;
    text.parse()
}

pub(super) struct Part {
    /// What starts a message about it.
    pub(super) place: String,
    pub(super) title: Option<Words>,
    pub(super) text: Option<Prose>,
    pub(super) setup: Setup,
    pub(super) supply: Option<Supply>,
}

pub(super) enum Supply {
    /// With the number to take, unless that is all.
    Read(Box<Source>, Option<usize>),
    /// With its first request.
    Made(Box<Generation>, Request),
}

/// What the sections so far have come to.
pub(super) struct Gathered {
    pub(super) shelf: Shelf,
    pub(super) left_out: u64,
    pub(super) status: Status,
}

impl Part {
    pub(super) fn gather(
        self,
        so_far: &mut Gathered,
        is_large_print: bool,
        context: Context,
    ) -> Result<Section> {
        let Self { place, title, text, setup, supply } = self;
        let limit = if let Some(Supply::Read(_, count)) = supply { count } else { None };
        let terms = Terms { caption: setup.caption, scale: setup.scale, sorts: setup.sort.is_some(), limit };
        let mut tell = |notice| match notice {
            Notice::Invalid(why) if setup.skip_invalid => console::warning(format_args!("left out {why}")),
            Notice::Invalid(why) => console::error(why),
            Notice::Doubtful(why) => console::warning(why),
        };
        so_far.shelf.section = title.as_ref().map(|title| title.as_str().into());
        let mut gatherer = Gatherer::new(terms, &mut so_far.shelf, &mut tell);
        let wants_puzzles = supply.is_some();
        match supply {
            Some(Supply::Read(source, _)) => so_far.status = so_far.status.max(read(*source, &mut gatherer)?),
            Some(Supply::Made(generation, request)) => {
                let progress = Progress::start();
                let made = gatherer.make(&progress.runner(context.solver), *generation);
                made.map_err(|error| match error {
                    Error::Exhausted(cause) => {
                        let made = counted(gatherer.tally.unique, "puzzle");
                        anyhow!("{place}gave up after {made}: {cause}; {}", advice(&request, cause))
                    }
                    error => anyhow!("{place}{error}"),
                })?;
            }
            None => {}
        }
        let (invalid, missing) = (gatherer.invalid, gatherer.missing().unwrap_or(0));
        ensure!(
            invalid == 0 || setup.skip_invalid,
            "{place}nothing was written, because of {}; --skip-invalid prints the rest",
            counted(invalid, "invalid puzzle")
        );
        let entries = gatherer.finish();
        let found = counted(entries.len() as u64, "puzzle");
        ensure!(
            missing == 0,
            "{place}nothing was written, because `from` has only {found}, fewer than `count`"
        );
        ensure!(
            !entries.is_empty() || !wants_puzzles,
            "{place}nothing was written, because there is no puzzle to print"
        );
        so_far.left_out += invalid;
        let arrangement = setup.per_page.unwrap_or(Arrangement::FOR_PUZZLES[usize::from(!is_large_print)]);
        Ok(Section { title, text, entries, arrangement })
    }
}

fn read(mut source: Source, gatherer: &mut Gatherer) -> Result<Status> {
    gatherer.provide(&mut source.options);
    let reading = source.follow(
        |job, source| source.pass(job, |_, batch| batch),
        |job, batch| {
            gatherer.read(job, &batch);
            Ok(if gatherer.missing() == Some(0) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        },
    )?;
    Ok(reading.summarise_verdicts("Read", &gatherer.tally))
}
