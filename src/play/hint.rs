//! The way to the next move.

use super::{Game, Move};
use crate::deadline::Deadline;
use crate::rate::{self, Step, Technique};
use crate::words::capitalised;

/// A move that brings the solution nearer, and the reasoning behind it.
#[derive(Clone, Debug)]
pub(crate) struct Hint {
    /// The steps that only rule candidates out, in order.
    pub(crate) eliminations: Vec<Step>,
    pub(crate) conclusion: Conclusion,
    pub(crate) remedy: Move,
}

/// What gives a hint's move.
#[derive(Clone, Debug)]
pub(crate) enum Conclusion {
    Step(Box<Step>),
    /// These two are only words.
    Mistake(String),
    Revelation(String),
}

impl Conclusion {
    pub(crate) fn step(&self) -> Option<&Step> {
        if let Self::Step(step) = self { Some(step) } else { None }
    }

    pub(crate) fn title(&self) -> String {
        match self {
            Self::Step(step) => heading(step.technique),
            Self::Mistake(_) => "Mistake".into(),
            Self::Revelation(_) => "Revealed cell".into(),
        }
    }

    /// Whole sentences, which name the move.
    pub(crate) fn words(&self) -> &str {
        match self {
            Self::Step(step) => &step.words,
            Self::Mistake(words) | Self::Revelation(words) => words,
        }
    }
}

/// As in `Naked pair` or `XY-wing`.
pub(crate) fn heading(technique: Technique) -> String {
    let name = technique.name();
    match (technique, name.split_once('-')) {
        (Technique::Bug, _) => name.to_uppercase(),
        (Technique::InnieOutie, _) => "Innie or outie".into(),
        (Technique::InniesOuties, _) => "Innies and outies".into(),
        (_, Some((letters, rest))) if rest == "wing" || letters.len() == 1 => {
            format!("{}-{rest}", letters.to_uppercase())
        }
        _ => capitalised(&name.replace('-', " ")),
    }
}

impl Game {
    /// The first that applies of: a wrong entry to erase, the steps to a digit if they are found by
    /// `deadline`, a cell of the solution. `None` once the puzzle is solved.
    pub(crate) fn hint(&self, deadline: Deadline) -> Option<Hint> {
        self.mistake().or_else(|| self.deduction(deadline)).or_else(|| self.revelation())
    }

    /// The earliest wrong entry, from which the others may have followed.
    fn mistake(&self) -> Option<Hint> {
        let (cell, digit) = self.moves.iter().find_map(|&made| match made {
            Move::Place(cell, digit) if self.is_wrong(cell) && self.position.grid().get(cell) == digit => {
                Some((cell, self.puzzle.alphabet().symbol(digit)))
            }
            _ => None,
        })?;
        let conclusion = Conclusion::Mistake(format!("The {digit} at {cell} cannot lead to the solution."));
        Some(Hint { eliminations: Vec::new(), conclusion, remedy: Move::Erase(cell) })
    }

    fn deduction(&self, deadline: Deadline) -> Option<Hint> {
        let (puzzle, position) =
            (&self.puzzle, self.puzzle.sudoku().with_givens(self.position.grid().clone()));
        let mut eliminations =
            rate::hint(position.as_ref(), puzzle.solution(), puzzle.alphabet(), deadline).ok()?;
        let last = eliminations.pop()?;
        let (cell, digit) = last.placement?;
        Some(Hint {
            eliminations,
            conclusion: Conclusion::Step(last.into()),
            remedy: Move::Place(cell, digit),
        })
    }

    /// The digit of the cell with the fewest candidates.
    fn revelation(&self) -> Option<Hint> {
        let grid = self.position.grid();
        let cells = grid.shape().cells().zip(self.puzzle.referee().candidates(grid));
        let (cell, _) =
            cells.filter(|&(cell, _)| grid.get(cell) == 0).min_by_key(|(_, marks)| marks.count_ones())?;
        let digit = self.puzzle.solution().get(cell);
        let symbol = self.puzzle.alphabet().symbol(digit);
        let conclusion = Conclusion::Revelation(format!(
            "No step was found in time. In the solution, {cell} is {symbol}."
        ));
        Some(Hint { eliminations: Vec::new(), conclusion, remedy: Move::Place(cell, digit) })
    }
}
