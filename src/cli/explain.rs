//! `gridmill explain`: solve puzzles step by step, as a person would.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::path::PathBuf;

use anstyle::Style;
use anyhow::{Result, anyhow, ensure};

use super::console::{self, BAD, DOUBTFUL, GOOD, Progress};
use super::input::{Input, Source};
use super::options::{by_extension, one_of, positive, warn_of_foreign_extension};
use super::output::Output;
use super::puzzle_output::Resolution;
use super::puzzle_sink::open_folder;
use super::{Context, Status};
use crate::corpus::trace::{Form, Refusal, Tracer};
use crate::rate::{RateError, Scale};
use crate::words::counted;
use crate::write::{Layout, Slip, Template};

/// Solve a puzzle step by step, as a person would
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill explain puzzle.txt
  gridmill explain puzzles.txt --index 12 --candidates
  gridmill explain puzzle.txt --dir steps --format png
  gridmill generate -n 10000 | gridmill explain --all -o steps.jsonl")]
pub(super) struct Explain {
    #[command(flatten)]
    input: Input,

    /// Which puzzle of the input to explain, from 1 [default: 1]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroU64>)]
    index: Option<NonZeroU64>,

    /// Explain every puzzle of the input
    #[arg(long, conflicts_with = "index")]
    all: bool,

    /// The techniques to use on a classic 9x9
    #[arg(long, default_value = "sukaku", value_parser = one_of(&Scale::ALL, Scale::name))]
    scale: Scale,

    /// Plain words, a JSON object for each step, or the kind of picture [default: by the extension of -o, else text]
    #[arg(long, value_parser = one_of(&Format::all(), Format::name))]
    format: Option<Format>,

    /// Also draw each step into this folder, as SVG unless --format says png, overwriting nothing
    #[arg(long, conflicts_with = "all")]
    dir: Option<PathBuf>,

    #[command(flatten)]
    resolution: Resolution,

    /// Show the pencil marks as they stand before each step that uses them
    #[arg(long)]
    candidates: bool,

    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Jsonl,
    /// With text beside the pictures.
    Picture(Layout),
}

impl Format {
    fn all() -> Vec<Self> {
        let pictures = Layout::ALL.iter().copied().filter(|layout| layout.is_picture()).map(Self::Picture);
        [Self::Text, Self::Jsonl].into_iter().chain(pictures).collect()
    }

    fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Jsonl => "jsonl",
            Self::Picture(layout) => layout.name(),
        }
    }
}

impl Explain {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        let mut source = self.input.source(context)?;
        let output = source.open_output(self.output.as_deref())?;
        let (pictures, format) = match self.format {
            Some(Format::Picture(layout)) => (Some(self.resolution.of(layout)), None),
            format => (self.dir.as_ref().map(|_| Layout::Svg), format),
        };
        ensure!(pictures.is_none() || self.dir.is_some(), "each step is a picture; name a folder with --dir");
        let by_name = by_extension(self.output.as_deref(), &[Format::Text, Format::Jsonl], Format::name);
        let format = format.or(by_name).unwrap_or(Format::Text);
        self.resolution.check(pictures.map_or(format.name(), Layout::name))?;
        warn_of_foreign_extension(self.output.as_deref(), format.name());
        source.options.ignore.extend(self.dir.clone());
        let form = match format {
            Format::Jsonl => Form::JsonLines,
            _ if self.output.is_none() && console::stdout_has_color() => Form::Text(Style::new().bold()),
            _ => Form::Text(Style::new()),
        };
        let tracer = Tracer { scale: self.scale, form, shows_marks: self.candidates, pictures };
        if self.all {
            explain_all(tracer, source, output)
        } else {
            self.explain_one(tracer, source, output, context)
        }
    }

    fn explain_one(
        &self,
        tracer: Tracer,
        source: Source,
        mut output: Output,
        context: Context,
    ) -> Result<Status> {
        let (entry, mut later) = source.pick(self.index.unwrap_or(NonZeroU64::MIN))?;
        // Solving before writing keeps a slow reader, such as a pager, from using up the timeout.
        let progress = Progress::start();
        let traced = tracer.trace(&progress.runner(context.solver).start(), entry.origin());
        drop(progress);
        traced.caveat.iter().for_each(console::warning);
        if let Some((path, layout)) = self.dir.as_ref().zip(tracer.pictures) {
            let mut folder = open_folder(path, layout.extension())?;
            for (picture, step) in traced.pictures.iter().zip(1..) {
                folder.add(&Template::of(format!("step-{step:03}")), &Slip::default(), picture)?;
            }
            console::summary(format_args!("Drew {} in {}", counted(traced.steps, "step"), path.display()));
        }
        output.write(&traced.bytes)?;
        let verdict = traced.verdict.map_err(|refusal| anyhow!(with_advice(refusal)))?;
        output.commit()?;
        if tracer.form == Form::JsonLines {
            console::summary(verdict);
        }
        if self.index.is_none() && later.next().is_some() {
            console::summary(
                "The input has more puzzles: --all explains every one, and --index picks another.",
            );
        }
        Ok(Status::Success)
    }
}

/// Only whole solves are written, so that a training set has no trace that stops short.
fn explain_all(tracer: Tracer, source: Source, mut output: Output) -> Result<Status> {
    let (mut explained, mut refused, mut unreadable, mut steps) = (0, 0, 0, 0);
    let reading = source.follow(
        |job, source| tracer.pass(job, source),
        |_, piece| {
            for traced in piece {
                traced.caveat.iter().for_each(console::warning);
                if let Err(refusal) = traced.verdict {
                    *(if traced.is_readable { &mut refused } else { &mut unreadable }) += 1;
                    console::error(with_advice(refusal));
                    continue;
                }
                if explained > 0 && tracer.form != Form::JsonLines {
                    output.write(b"\n")?;
                }
                output.write(&traced.bytes)?;
                explained += 1;
                steps += traced.steps;
            }
            Ok(ControlFlow::Continue(()))
        },
    )?;
    // A run with nothing to show must not replace an older file.
    if explained > 0 {
        output.commit()?;
    }
    let status = reading.summarise("Read", explained + refused);
    let in_steps = format!("explained in {}", counted(steps, "step"));
    console::summary_counts(&[
        (explained, &in_steps, GOOD),
        (refused, "left out", DOUBTFUL),
        (unreadable, "unreadable", BAD),
    ]);
    Ok(status.max(Status::Trouble.when(refused + unreadable > 0)))
}

fn with_advice(Refusal { words, cause }: Refusal) -> String {
    match cause {
        Some(RateError::NoSolution | RateError::MultipleSolutions) => {
            words + "; `gridmill solve` suggests a fix"
        }
        Some(RateError::TimedOut { .. } | RateError::GradingTimedOut) => words + "; try a longer --timeout",
        _ => words,
    }
}
