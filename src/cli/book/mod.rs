//! `gridmill book`: lay puzzles and answers out as a PDF.

mod part;
mod plan;
mod settings;

use std::ffi::OsStr;
use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Result, ensure};
use clap::builder::TypedValueParser;
use clap::error::ErrorKind;
use part::{Gathered, Part, Setup, Supply};
use settings::Given;

use super::input::{Input, Source};
use super::options::warn_of_foreign_extension;
use super::output::Output;
use super::{Context, Status, console};
use crate::words::{counted, grouped};
use crate::write::book::{self, Design, Front, Isbn, Paper, Printed, Prose, Words, press};

/// Lay puzzles and their answers out as a print-ready PDF
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill book --plan plans/pocket.toml -o book.pdf
  gridmill generate -n 200 --difficulty hard --symmetry rotate180 | gridmill book -o book.pdf
  gridmill book puzzles/unique -o book.pdf --paper 6x9 --title 'Winter Sudoku' --sort rating")]
pub(super) struct Book {
    // It is first, because each field takes its values out of the command line.
    #[command(flatten)]
    given: Given,

    #[command(flatten)]
    input: Input,

    /// Make a whole book, with contents, rules and sections, from this TOML file. Options overrule it
    #[arg(long, value_name = "FILE", conflicts_with = "paths")]
    plan: Option<PathBuf>,

    /// The same seed gives a plan the same puzzles [default: random, and shown in the summary]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Write the PDF here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The trim size: a4, a5, letter, 6x9, or any other as 5x8in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,

    /// Set no digit or text under 16 pt, answers included
    #[arg(long)]
    large_print: bool,

    #[command(flatten)]
    setup: Setup,

    /// Add a title page, and put the title at the head of left-hand pages
    #[arg(long, value_name = "TEXT", help_heading = FRONT, value_parser = printable::<Words>())]
    title: Option<Words>,

    /// A line under the title
    #[arg(long, value_name = "TEXT", help_heading = FRONT, value_parser = printable::<Words>())]
    subtitle: Option<Words>,

    /// A name for the title page
    #[arg(long, value_name = "TEXT", help_heading = FRONT, value_parser = printable::<Words>())]
    author: Option<Words>,

    /// The notice on the back of the title page
    #[arg(long, value_name = "TEXT", help_heading = FRONT, value_parser = printable::<Prose>())]
    copyright: Option<Prose>,

    /// Printed under that notice
    #[arg(long, value_name = "NUMBER", help_heading = FRONT)]
    isbn: Option<Isbn>,
}

const FRONT: &str = "First pages";

/// A parser whose refusal leaves the value out, which clap would echo to the terminal unescaped.
#[derive(Clone)]
struct Unechoed<F>(F);

impl<T, E, F> TypedValueParser for Unechoed<F>
where
    T: Clone + Send + Sync + 'static,
    E: Display,
    F: Fn(&str) -> Result<T, E> + Clone + Send + Sync + 'static,
{
    type Value = T;

    fn parse_ref(
        &self,
        _: &clap::Command,
        option: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        let name = option.and_then(clap::Arg::get_long).unwrap_or_default();
        let refusal =
            |why| clap::Error::raw(ErrorKind::ValueValidation, format!("cannot print the {name}: {why}\n"));
        self.0(&text.to_string_lossy()).map_err(refusal)
    }
}

fn printable<T: FromStr<Err: Display> + Clone + Send + Sync + 'static>() -> impl TypedValueParser<Value = T> {
    Unechoed(|text: &str| text.parse::<T>())
}

impl Book {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        let Some(path) = &self.plan else {
            ensure!(self.seed.is_none(), "--seed is for --plan; without one, nothing is generated");
            let supply = Some(Supply::Read(self.input.source(context)?.into(), None));
            let part =
                Part { place: String::new(), title: None, text: None, setup: self.setup.clone(), supply };
            return self.make(vec![part], context);
        };
        let (planned, parts) = plan::read(path, &self, context)?;
        Self { plan: self.plan, output: self.output.or(planned.output), ..planned }.make(parts, context)
    }

    fn make(self, mut parts: Vec<Part>, context: Context) -> Result<Status> {
        let needs_title = self.subtitle.is_some()
            || self.author.is_some()
            || self.copyright.is_some()
            || self.isbn.is_some();
        ensure!(
            self.title.is_some() || !needs_title,
            "a subtitle, an author, a copyright or an ISBN needs a title"
        );
        let mut output = self.open_output(&mut parts, context)?;

        // What is read comes first, so that what is generated can avoid it.
        let mut parts = Vec::from_iter(parts.into_iter().enumerate());
        parts.sort_by_key(|(_, part)| matches!(part.supply, Some(Supply::Made(..))));
        let mut so_far = Gathered { shelf: Default::default(), left_out: 0, status: Status::Success };
        let gather =
            |(at, part): (usize, Part)| Ok((at, part.gather(&mut so_far, self.large_print, context)?));
        let mut sections = parts.into_iter().map(gather).collect::<Result<Vec<_>>>()?;
        sections.sort_by_key(|&(at, _)| at);

        let Self { paper, large_print, title, subtitle, author, copyright, isbn, .. } = self;
        let book = book::Book {
            design: Design { paper, is_large_print: large_print },
            front: Front { title, subtitle, author, copyright, isbn },
            sections: sections.into_iter().map(|(_, section)| section).collect(),
        };
        let printed = book.print();
        if let [first, ..] = printed.crowded[..] {
            let puzzles = counted(printed.crowded.len() as u64, "puzzle");
            let cause = format!("the paper is too small for the type of {puzzles}, from puzzle {first}");
            ensure!(!large_print, "nothing was written, because {cause}; take a larger --paper");
            console::warning(format_args!("{cause}, so that is crowded; take a larger --paper"));
        }
        output.write(&printed.pdf)?;
        output.commit()?;
        summarise(&printed, paper, so_far.left_out, self.seed);
        Ok(so_far.status)
    }

    /// Opens an output that is no input, and keeps each section from reading it or the plan.
    fn open_output(&self, parts: &mut [Part], context: Context) -> Result<Output> {
        warn_of_foreign_extension(self.output.as_deref(), "pdf");
        let sources = parts.iter_mut().filter_map(|part| match &mut part.supply {
            Some(Supply::Read(source, _)) => Some(source),
            _ => None,
        });
        let sources = Vec::from_iter(sources);
        let inputs = sources.iter().flat_map(|source| &source.paths).chain(&self.plan);
        let mut all = Source::plain(inputs.cloned().collect(), context);
        let output = all.open_output(self.output.as_deref())?;
        ensure!(!output.is_terminal(), "a PDF is not for a terminal; name a file with -o");
        all.options.ignore.extend(self.plan.clone());
        sources.into_iter().for_each(|source| source.options.ignore.clone_from(&all.options.ignore));
        Ok(output)
    }
}

fn summarise(printed: &Printed, paper: Paper, left_out: u64, seed: Option<u64>) {
    let (puzzles, pages) = (counted(printed.puzzles as u64, "puzzle"), counted(printed.pages as u64, "page"));
    let left_out = if left_out > 0 { format!("; left out {}", grouped(left_out)) } else { String::new() };
    let seed = seed.map(|seed| format!("; seed {seed}, gridmill {}", env!("CARGO_PKG_VERSION")));
    console::summary(format_args!("Laid out {puzzles} on {pages}{left_out}{}", seed.unwrap_or_default()));
    if printed.enlarged > 0 {
        let puzzles = counted(printed.enlarged as u64, "puzzle");
        console::summary(format_args!(
            "{puzzles} would be illegible with so many on a page, and got more room"
        ));
    }
    if let [first, ..] = printed.cut[..] {
        let captions = counted(printed.cut.len() as u64, "caption");
        console::warning(format_args!("cut {captions} short for want of room, from that of puzzle {first}"));
    }
    let [white, cream] =
        press::spine(printed.pages).map(|inches| format!("{inches:.3} in ({:.1} mm)", 25.4 * inches));
    console::summary(format_args!("The spine is {white} wide on white paper, and {cream} on cream"));
    let (fewest, most) = (press::FEWEST_PAGES, press::most_pages(paper));
    if !press::takes(paper) {
        console::warning(format_args!("KDP does not print this size, only {}", press::TRIMS));
    } else if !(fewest..=most).contains(&printed.pages) {
        console::warning(format_args!(
            "the book has {pages}, and KDP binds from {fewest} to {most} of this size"
        ));
    }
}
