//! `gridmill explain`: solve one puzzle step by step, as a person would.

use std::collections::HashSet;
use std::fmt::{Display, Write};
use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::slice;

use anstyle::Style;
use anyhow::{Result, anyhow, ensure};
use serde::Serialize;

use super::console::{self, Progress};
use super::input::{How, Picked};
use super::options::{by_extension, one_of, positive, warn_of_foreign_extension};
use super::{Context, Status};
use crate::corpus::{Explanation, Runner};
use crate::grid::{Cell, Grid, ruled};
use crate::rate::{Deduction, Difficulty, RateError, Scale};
use crate::words::counted;
use crate::write::text::for_terminal;

/// Solve a 9x9 puzzle step by step, as a person would
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill explain puzzle.txt
  gridmill explain puzzles.txt --index 12 --candidates
  gridmill generate --technique x-wing | gridmill explain --format jsonl")]
pub(super) struct Explain {
    /// A file, folder or archive; `-` or nothing for standard input
    path: Option<PathBuf>,

    /// Which puzzle of the input to explain, from 1
    #[arg(long, value_name = "N", default_value = "1", value_parser = positive::<NonZeroU64>)]
    index: NonZeroU64,

    /// The techniques to use
    #[arg(long, default_value = "sukaku", value_parser = one_of(&Scale::ALL, Scale::name))]
    scale: Scale,

    /// Plain words, or a JSON object for each step [default: by the extension of -o, else text]
    #[arg(long, value_parser = one_of(&Format::ALL, Format::name))]
    format: Option<Format>,

    /// In text, draw the pencil marks before each run of eliminations
    #[arg(long)]
    candidates: bool,

    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    how: How,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Text,
    Jsonl,
}

impl Format {
    const ALL: [Self; 2] = [Self::Text, Self::Jsonl];

    fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Jsonl => "jsonl",
        }
    }
}

impl Explain {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        ensure!(
            self.path.is_some() || !io::stdin().is_terminal(),
            "nothing to read: name a file, as in `gridmill explain puzzle.txt`, or pipe a puzzle in"
        );
        let mut source = self.how.source(vec![self.path.clone().unwrap_or_else(|| "-".into())], context)?;
        let mut output = source.open_output(self.output.as_deref())?;
        let picked = source.pick(self.index, "explain")?;

        // Solving before writing keeps a slow reader, such as a pager, from using up the timeout.
        let progress = Progress::start();
        let runner = Runner::new().with_solver(context.solver);
        let explained = runner.explain(slice::from_ref(&picked.puzzle), self.scale)?.remove(0);
        drop(progress);
        let explanation = explained.map_err(|error| refusal(&picked, error))?;
        let (steps, solved) = (explanation.steps(), explanation.grade());

        let format = self.format.or(by_extension(self.output.as_deref(), &Format::ALL, Format::name));
        warn_of_foreign_extension(self.output.as_deref(), format.unwrap_or(Format::Text).name());
        let verdict = solved.map(|_| self.verdict(&explanation));
        if format == Some(Format::Jsonl) {
            output.write(&json_lines(steps)?)?;
            verdict.iter().for_each(console::summary);
        } else {
            output.write(self.text(&picked, steps, verdict.as_deref().ok()).as_bytes())?;
        }
        solved.map_err(|error| refusal(&picked, error))?;
        output.commit()?;
        Ok(Status::Success)
    }

    fn verdict(&self, explanation: &Explanation) -> String {
        let Some((index, hardest)) = explanation.hardest() else {
            return "The grid is full already, so there is nothing to explain.".into();
        };
        format!(
            "Solved in {}. Rated {} ({}) on the {} scale, for step {}: {}.",
            counted(explanation.steps().len() as u64, "step"),
            hardest.rating,
            Difficulty::from(hardest.rating),
            self.scale,
            index + 1,
            hardest.technique
        )
    }

    /// The puzzle, the steps, and the grid that they lead to.
    fn text(&self, picked: &Picked, steps: &[Deduction], verdict: Option<&str>) -> String {
        let has_color = self.output.is_none() && console::stdout_has_color();
        let bold = if has_color { Style::new().bold() } else { Style::new() };
        let mut sheet = Sheet { picked, grid: picked.puzzle.clone(), struck: HashSet::new() };
        let mut out = format!("{bold}{}{bold:#}\n{}", for_terminal(&picked.place), sheet.digits());
        let width = steps.len().to_string().len();
        let mut after_placement = true;
        for (number, step) in (1..).zip(steps) {
            if self.candidates && after_placement && step.placement().is_none() {
                out += &sheet.pencil_marks();
            }
            let (technique, words) = (step.technique, step.in_words(picked.alphabet));
            let _ = writeln!(out, "{number:>width$}. {bold}{technique} {}{bold:#}: {words}", step.rating);
            after_placement = step.placement().is_some();
            sheet.apply(step);
        }
        if !steps.is_empty() {
            out += &sheet.digits();
        }
        out + &verdict.map_or(String::new(), |verdict| format!("{verdict}\n"))
    }
}

fn refusal(picked: &Picked, error: RateError) -> anyhow::Error {
    let advice = match (error, picked.puzzle.clash()) {
        (RateError::NoSolution, Some(clash)) => format!(": there is {}", clash.in_words(picked.alphabet)),
        (RateError::NoSolution | RateError::MultipleSolutions, _) => {
            "; `gridmill solve` suggests a fix".into()
        }
        (RateError::TimedOut { .. }, _) => "; try a longer --timeout".into(),
        _ => String::new(),
    };
    anyhow!("cannot explain {}: {error}{advice}", picked.place)
}

/// The puzzle as a reader who follows the steps has it.
struct Sheet<'a> {
    picked: &'a Picked,
    grid: Grid,
    struck: HashSet<(Cell, u8)>,
}

impl Sheet<'_> {
    fn apply(&mut self, step: &Deduction) {
        step.placement().into_iter().for_each(|(cell, digit)| self.grid.set(cell, digit));
        self.struck.extend(step.eliminations());
    }

    fn digits(&self) -> String {
        ruled::draw(self.grid.shape(), 1, |cell| self.picked.alphabet.symbol(self.grid.get(cell)))
    }

    /// A lone digit is placed: a cell with one candidate is filled before anything is eliminated.
    fn pencil_marks(&self) -> String {
        let marks = |cell| -> String {
            let is_open =
                |digit| self.grid.is_valid_move(cell, digit) && !self.struck.contains(&(cell, digit));
            let digits = (1..=9).filter(|&digit| self.grid.get(cell) == digit || is_open(digit));
            digits.map(|digit| self.picked.alphabet.symbol(digit).to_string()).collect()
        };
        let shape = self.grid.shape();
        let width = shape.cells().map(|cell| marks(cell).len()).max().unwrap_or(1);
        ruled::draw(shape, width, |cell| format!("{:width$}", marks(cell)))
    }
}

#[derive(Serialize)]
struct JsonStep {
    step: usize,
    technique: &'static str,
    rating: f64,
    placements: Vec<JsonCandidate>,
    eliminations: Vec<JsonCandidate>,
    cells: Vec<String>,
    digits: Vec<u8>,
    units: Vec<String>,
    chains: Vec<Vec<JsonCandidate>>,
    text: String,
}

#[derive(Serialize)]
struct JsonCandidate {
    cell: String,
    digit: u8,
    /// In a chain, whether the cell holds the digit.
    #[serde(skip_serializing_if = "Option::is_none")]
    holds: Option<bool>,
}

fn json_lines(steps: &[Deduction]) -> Result<Vec<u8>> {
    fn names(items: Vec<impl Display>) -> Vec<String> {
        items.iter().map(ToString::to_string).collect()
    }
    let candidate = |(cell, digit): (Cell, u8)| JsonCandidate { cell: cell.to_string(), digit, holds: None };
    let claim = |(cell, digit, holds)| JsonCandidate { holds: Some(holds), ..candidate((cell, digit)) };
    let mut out = Vec::new();
    for (number, step) in (1..).zip(steps) {
        let step = JsonStep {
            step: number,
            technique: step.technique.name(),
            rating: step.rating.into(),
            placements: step.placement().into_iter().map(candidate).collect(),
            eliminations: step.eliminations().into_iter().map(candidate).collect(),
            cells: names(step.cells()),
            digits: step.digits(),
            units: names(step.units()),
            chains: step.chains().into_iter().map(|chain| chain.into_iter().map(claim).collect()).collect(),
            text: step.to_string(),
        };
        serde_json::to_writer(&mut out, &step)?;
        out.push(b'\n');
    }
    Ok(out)
}
