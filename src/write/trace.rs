//! The steps of a solve, as text or as JSON Lines.

use std::fmt::Write;

use anstyle::Style;
use serde::{Serialize, Serializer};

use super::terminal;
use super::text::for_terminal;
use crate::grid::{Alphabet, Cell, Grid};
use crate::rate::{self, Explanation, Marks, RateError, Scale, Step, Technique};
use crate::study::Origin;
use crate::variant::Sudoku;
use crate::words::counted;

/// A puzzle, and how it is solved.
pub(crate) struct Trace<'a> {
    pub(crate) origin: Origin<'a>,
    pub(crate) puzzle: Sudoku<'a>,
    pub(crate) explanation: &'a Explanation,
    pub(crate) scale: Scale,
    pub(crate) shows_marks: bool,
}

impl Trace<'_> {
    /// The last line: how hard the puzzle is, and why. It fails if the steps stop short.
    pub(crate) fn verdict(&self) -> Result<String, RateError> {
        let level = self.explanation.level()?;
        let Some((index, hardest)) = self.explanation.hardest() else {
            return Ok("The grid is full already, so there is nothing to explain.".into());
        };
        let steps = counted(self.explanation.steps().len() as u64, "step");
        let grade = match level.rating {
            Some(rating) => format!("Rated {rating} ({}) on the {} scale", level.difficulty, self.scale),
            None => format!("Graded {}", level.difficulty),
        };
        Ok(format!("Solved in {steps}. {grade}, for step {}: {}.", index + 1, hardest.technique))
    }

    /// The puzzle, its rules, the steps, and the grid that they lead to.
    pub(crate) fn text(&self, bold: Style) -> String {
        let (steps, marks) = (self.explanation.steps(), self.marks());
        let mut grid = self.puzzle.givens().clone();
        let mut out =
            format!("{bold}{}{bold:#}\n{}", for_terminal(&self.origin.to_string()), self.digits(&grid));
        if self.puzzle.variant().is_some() {
            out += &terminal::key(self.puzzle);
            out += &terminal::rules(&self.puzzle.statements(self.alphabet()), bold);
        }
        let (width, mut follows_elimination) = (steps.len().to_string().len(), false);
        for (at, step) in steps.iter().enumerate() {
            if let Some(marks) = marks.get(at).filter(|_| follows_elimination || !is_single(step)) {
                out += &self.pencil_marks(&grid, marks);
            }
            let _ = write!(out, "{:>width$}. {bold}{}", at + 1, step.technique);
            let _ = step.rating.map(|rating| write!(out, " {rating}"));
            let _ = writeln!(out, "{bold:#}: {step}");
            follows_elimination = step.placement.is_none();
            step.placement.into_iter().for_each(|(cell, digit)| grid.set(cell, digit));
        }
        if !steps.is_empty() {
            out += &self.digits(&grid);
        }
        out.extend(self.verdict().map(|verdict| verdict + "\n"));
        out
    }

    /// An object for each step.
    pub(crate) fn json_lines(&self) -> Vec<u8> {
        let (mut board, marks) = (self.puzzle.givens().clone(), self.marks());
        let (mut out, mut line) = (Vec::with_capacity(512 * self.explanation.steps().len()), Vec::new());
        for (at, step) in self.explanation.steps().iter().enumerate() {
            line.clear();
            self.puzzle.with_givens(board.clone()).as_ref().write_line(&mut line);
            let json = JsonStep {
                step: at + 1,
                technique: step.technique.name(),
                rating: step.rating.map(f64::from),
                placements: List(step.placement.iter().map(JsonCandidate::of)),
                eliminations: List(step.eliminations.iter().map(JsonCandidate::of)),
                cells: List(step.cells.iter().map(|&cell| Name(cell))),
                digits: &step.digits,
                units: List(step.areas.iter().map(|area| &area.name)),
                chains: List(step.chains.iter().map(|chain| List(chain.iter().map(JsonCandidate::claimed)))),
                text: &step.words,
                file: self.origin.file,
                index: self.origin.index,
                board: str::from_utf8(&line).expect("a line is text"),
                candidates: marks.get(at).map(|marks| List(marks.each().map(List))),
            };
            serde_json::to_writer(&mut out, &json).expect("a step is plain data");
            out.push(b'\n');
            step.placement.into_iter().for_each(|(cell, digit)| board.set(cell, digit));
        }
        out
    }

    fn marks(&self) -> Vec<Marks> {
        if self.shows_marks {
            rate::marks_before_each(self.puzzle, self.explanation.steps())
        } else {
            Vec::new()
        }
    }

    fn alphabet(&self) -> Alphabet {
        self.origin.record.alphabet
    }

    fn digits(&self, grid: &Grid) -> String {
        let (alphabet, side) = (self.alphabet(), grid.shape().side());
        let width = alphabet.width(side);
        terminal::grid(self.puzzle, width, |cell| format!("{:>width$}", alphabet.symbol(grid.get(cell))))
    }

    /// Each cell's digit, or else its candidates.
    fn pencil_marks(&self, grid: &Grid, marks: &Marks) -> String {
        let (alphabet, shape) = (self.alphabet(), grid.shape());
        let gap = if alphabet.width(shape.side()) > 1 { "," } else { "" };
        let spelled = |(candidates, &digit): (_, &u8)| {
            let digits = Iterator::chain(candidates, (digit > 0).then_some(digit));
            Vec::from_iter(digits.map(|digit| alphabet.symbol(digit).to_string())).join(gap)
        };
        let cells = Vec::from_iter(marks.each().zip(grid.digits()).map(spelled));
        let width = cells.iter().map(String::len).max().unwrap_or(1);
        terminal::grid(self.puzzle, width, |cell| format!("{:width$}", cells[shape.index_of(cell)]))
    }
}

/// A reader sees these without marks, unless an elimination has led to them.
fn is_single(step: &Step) -> bool {
    matches!(step.technique, Technique::LastCell | Technique::HiddenSingle | Technique::NakedSingle)
}

#[derive(Serialize)]
struct JsonStep<'a, P, E, C, U, L, M> {
    step: usize,
    technique: &'static str,
    rating: Option<f64>,
    placements: P,
    eliminations: E,
    cells: C,
    digits: &'a [u8],
    units: U,
    chains: L,
    text: &'a str,
    file: &'a str,
    index: u64,
    board: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<M>,
}

#[derive(Serialize)]
struct JsonCandidate {
    cell: Name,
    digit: u8,
    /// In a chain, whether the cell holds the digit.
    #[serde(skip_serializing_if = "Option::is_none")]
    holds: Option<bool>,
}

impl JsonCandidate {
    fn of(&(cell, digit): &(Cell, u8)) -> Self {
        Self { cell: Name(cell), digit, holds: None }
    }

    fn claimed(&(cell, digit, holds): &(Cell, u8, bool)) -> Self {
        Self { cell: Name(cell), digit, holds: Some(holds) }
    }
}

/// A corpus has millions of steps, so their parts are written without being collected first.
struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

struct Name(Cell);

impl Serialize for Name {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
