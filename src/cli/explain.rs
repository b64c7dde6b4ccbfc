//! `gridmill explain`: solve one puzzle step by step, as a person would.

use std::fmt::Write;
use std::io::{self, IsTerminal};
use std::num::NonZeroU64;
use std::path::PathBuf;

use anstyle::Style;
use anyhow::{Result, anyhow, ensure};
use serde::Serialize;

use super::console::{self, Progress};
use super::input::How;
use super::options::{by_extension, one_of, positive, warn_of_foreign_extension};
use super::{Context, Status};
use crate::corpus::Runner;
use crate::grid::{Alphabet, Cell, Grid};
use crate::rate::{self, Explanation, RateError, Scale, Step};
use crate::variant::Sudoku;
use crate::words::counted;
use crate::write::terminal;
use crate::write::text::for_terminal;

/// Solve a puzzle step by step, as a person would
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

    /// The techniques to use on a classic 9x9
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
        let (record, place) = source.pick_record(self.index)?;
        let picked =
            Picked { puzzle: record.sudoku().map_err(Clone::clone)?, alphabet: record.alphabet, place };
        let format = self.format.or(by_extension(self.output.as_deref(), &Format::ALL, Format::name));
        let alphabet = if format == Some(Format::Jsonl) { Alphabet::Standard } else { picked.alphabet };

        // Solving before writing keeps a slow reader, such as a pager, from using up the timeout.
        let progress = Progress::start();
        let runner = Runner::new().with_solver(context.solver);
        let explained = runner.explain_each(&[picked.puzzle], self.scale, alphabet)?.remove(0);
        drop(progress);
        let explanation = explained.map_err(|error| refusal(&picked, error))?;
        let remark = record.caveat().and_then(|caveat| caveat.remark(picked.puzzle, true));
        remark.iter().for_each(console::warning);
        let (steps, solved) = (explanation.steps(), explanation.level());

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
        let (steps, level) = (counted(explanation.steps().len() as u64, "step"), hardest.level());
        let grade = match level.rating {
            Some(rating) => format!("Rated {rating} ({}) on the {} scale", level.difficulty, self.scale),
            None => format!("Graded {}", level.difficulty),
        };
        format!("Solved in {steps}. {grade}, for step {}: {}.", index + 1, hardest.technique)
    }

    /// The puzzle, its rules, the steps, and the grid that they lead to.
    fn text(&self, picked: &Picked, steps: &[Step], verdict: Option<&str>) -> String {
        let has_color = self.output.is_none() && console::stdout_has_color();
        let bold = if has_color { Style::new().bold() } else { Style::new() };
        let mut grid = picked.puzzle.givens().clone();
        let mut out = format!("{bold}{}{bold:#}\n{}", for_terminal(&picked.place), picked.digits(&grid));
        if picked.puzzle.variant().is_some() {
            out += &(terminal::key(picked.puzzle)
                + &terminal::rules(&picked.puzzle.statements(picked.alphabet), bold));
        }
        let width = steps.len().to_string().len();
        let mut after_placement = true;
        for (at, step) in steps.iter().enumerate() {
            if self.candidates && after_placement && step.placement.is_none() {
                out += &picked.pencil_marks(&steps[..at]);
            }
            let rating = step.rating.map(|rating| format!(" {rating}")).unwrap_or_default();
            let _ = writeln!(out, "{:>width$}. {bold}{}{rating}{bold:#}: {step}", at + 1, step.technique);
            after_placement = step.placement.is_some();
            step.placement.into_iter().for_each(|(cell, digit)| grid.set(cell, digit));
        }
        if !steps.is_empty() {
            out += &picked.digits(&grid);
        }
        out + &verdict.map_or(String::new(), |verdict| format!("{verdict}\n"))
    }
}

fn refusal(picked: &Picked, error: RateError) -> anyhow::Error {
    let advice = match (error, picked.puzzle.classic().and_then(Grid::clash)) {
        (RateError::NoSolution, Some(clash)) => format!(": there is {}", clash.in_words(picked.alphabet)),
        (RateError::NoSolution, _) if picked.puzzle.variant().is_some() => String::new(),
        (RateError::NoSolution | RateError::MultipleSolutions, _) => {
            "; `gridmill solve` suggests a fix".into()
        }
        (RateError::TimedOut { .. } | RateError::GradingTimedOut, _) => "; try a longer --timeout".into(),
        _ => String::new(),
    };
    anyhow!("cannot explain {}: {error}{advice}", picked.place)
}

/// One puzzle out of the input.
struct Picked<'a> {
    puzzle: Sudoku<'a>,
    alphabet: Alphabet,
    place: String,
}

impl Picked<'_> {
    fn digits(&self, grid: &Grid) -> String {
        let width = self.alphabet.width(grid.shape().side());
        terminal::grid(self.puzzle, width, |cell| format!("{:>width$}", self.alphabet.symbol(grid.get(cell))))
    }

    fn pencil_marks(&self, steps: &[Step]) -> String {
        let shape = self.puzzle.givens().shape();
        let gap = if self.alphabet.width(shape.side()) > 1 { "," } else { "" };
        let spelled = |digits: Vec<u8>| {
            Vec::from_iter(digits.into_iter().map(|digit| self.alphabet.symbol(digit).to_string())).join(gap)
        };
        let marks = Vec::from_iter(rate::marks_after(self.puzzle, steps).into_iter().map(spelled));
        let width = marks.iter().map(String::len).max().unwrap_or(1);
        terminal::grid(self.puzzle, width, |cell| format!("{:width$}", marks[shape.index_of(cell)]))
    }
}

#[derive(Serialize)]
struct JsonStep {
    step: usize,
    technique: &'static str,
    rating: Option<f64>,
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

fn json_lines(steps: &[Step]) -> Result<Vec<u8>> {
    let candidate = |(cell, digit): (Cell, u8)| JsonCandidate { cell: cell.to_string(), digit, holds: None };
    let claim = |(cell, digit, holds)| JsonCandidate { holds: Some(holds), ..candidate((cell, digit)) };
    let mut out = Vec::new();
    for (number, step) in (1..).zip(steps) {
        let step = JsonStep {
            step: number,
            technique: step.technique.name(),
            rating: step.rating.map(f64::from),
            placements: step.placement().into_iter().map(candidate).collect(),
            eliminations: step.eliminations.iter().copied().map(candidate).collect(),
            cells: step.cells.iter().map(Cell::to_string).collect(),
            digits: step.digits.clone(),
            units: step.areas.iter().map(|area| area.name.clone()).collect(),
            chains: step.chains.iter().map(|chain| chain.iter().copied().map(claim).collect()).collect(),
            text: step.to_string(),
        };
        serde_json::to_writer(&mut out, &step)?;
        out.push(b'\n');
    }
    Ok(out)
}
