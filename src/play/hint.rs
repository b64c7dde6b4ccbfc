//! The way to the next move.

use super::singles::{self, Single};
use super::{Game, Move};
use crate::deadline::Deadline;
use crate::grid::{Cell, Shape, Unit};
use crate::rate::{self, Technique};

/// A move that brings the solution nearer, and the reasoning behind it.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    /// The steps that only rule candidates out, in order.
    pub(crate) eliminations: Vec<Step>,
    /// The step that gives the move.
    pub(crate) conclusion: Step,
    pub(crate) remedy: Move,
}

/// One piece of reasoning.
#[derive(Clone, Debug, Default)]
pub(crate) struct Step {
    /// None for a mistake or a revealed cell.
    pub(crate) technique: Option<Technique>,
    /// Whole sentences, outcome included.
    pub(crate) words: String,
    /// The units that the pattern lies in, if any.
    pub(crate) units: Vec<Unit>,
    /// The cells of the pattern; at least one.
    pub(crate) cells: Vec<Cell>,
    pub(crate) ruled_out: Vec<(Cell, u8)>,
}

impl From<&rate::Step> for Step {
    fn from(deduction: &rate::Step) -> Self {
        Self {
            technique: Some(deduction.technique),
            words: deduction.to_string(),
            units: Shape::CLASSIC
                .units()
                .filter(|unit| deduction.areas.iter().any(|it| it.name == unit.to_string()))
                .collect(),
            cells: deduction.cells.clone(),
            ruled_out: deduction.eliminations.clone(),
        }
    }
}

impl Hint {
    fn plain(conclusion: Step, remedy: Move) -> Self {
        Self { eliminations: Vec::new(), conclusion, remedy }
    }

    /// A heading for the step that gives the move.
    pub(crate) fn title(&self) -> String {
        match self.remedy {
            Move::Erase(_) => "Mistake".into(),
            _ => self.conclusion.title(),
        }
    }
}

impl Step {
    /// The technique as a heading, such as `Naked pair` or `XY-wing`.
    pub(crate) fn title(&self) -> String {
        let name = self.technique.map_or("revealed-cell", Technique::name);
        match name.split_once('-') {
            Some((letters, rest)) if rest == "wing" || letters.len() == 1 => {
                format!("{}-{rest}", letters.to_uppercase())
            }
            _ if self.technique == Some(Technique::Bug) => name.to_uppercase(),
            _ => name[..1].to_uppercase() + &name[1..].replace('-', " "),
        }
    }
}

impl Game {
    /// The first that applies of: a wrong entry to erase, the 9x9 techniques if they find a digit
    /// by `deadline`, a single, a cell of the solution. `None` once the puzzle is solved.
    pub(crate) fn hint(&self, deadline: Deadline) -> Option<Hint> {
        self.mistake()
            .or_else(|| self.deduction(deadline))
            .or_else(|| {
                singles::easiest(self.position.grid(), self.puzzle.referee())
                    .map(|single| self.explain(single))
            })
            .or_else(|| self.revelation())
    }

    /// The earliest wrong entry, from which the others may have followed.
    fn mistake(&self) -> Option<Hint> {
        let (cell, digit) = self.moves.iter().find_map(|&made| match made {
            Move::Place(cell, digit) if self.is_wrong(cell) && self.position.grid().get(cell) == digit => {
                Some((cell, self.puzzle.alphabet().symbol(digit)))
            }
            _ => None,
        })?;
        let words = format!("The {digit} at {cell} cannot lead to the solution.");
        Some(Hint::plain(Step { words, cells: vec![cell], ..Step::default() }, Move::Erase(cell)))
    }

    fn deduction(&self, deadline: Deadline) -> Option<Hint> {
        rate::rated(self.puzzle.sudoku())?;
        let (position, solution) = (self.position.grid().into(), self.puzzle.solution());
        let deductions = rate::hint(position, solution, self.puzzle.alphabet(), deadline).ok()?;
        let (last, earlier) = deductions.split_last()?;
        let (cell, digit) = last.placement()?;
        let eliminations = earlier.iter().map(Step::from).collect();
        Some(Hint { eliminations, conclusion: last.into(), remedy: Move::Place(cell, digit) })
    }

    fn explain(&self, Single { technique, unit, cell, digit }: Single) -> Hint {
        let symbol = self.puzzle.alphabet().symbol(digit);
        let reason = match (technique, unit) {
            (Technique::LastCell, Some(unit)) => format!("Only {symbol} is missing from {unit}"),
            (_, Some(unit)) => format!("In {unit}, {symbol} fits only in {cell}"),
            (_, None) => format!("Every digit but {symbol} is ruled out for {cell}"),
        };
        let step = Step {
            technique: Some(technique),
            words: format!("{reason}, so {cell} is {symbol}."),
            units: Vec::from_iter(unit),
            cells: vec![cell],
            ruled_out: Vec::new(),
        };
        Hint::plain(step, Move::Place(cell, digit))
    }

    fn revelation(&self) -> Option<Hint> {
        let cell = singles::tightest_cell(self.position.grid(), self.puzzle.referee())?;
        let digit = self.puzzle.solution().get(cell);
        let words = format!(
            "No single is left. In the solution, {cell} is {}.",
            self.puzzle.alphabet().symbol(digit)
        );
        Some(Hint::plain(Step { words, cells: vec![cell], ..Step::default() }, Move::Place(cell, digit)))
    }
}
