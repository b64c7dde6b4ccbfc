//! A solve one step at a time, each with its reason.

use super::reason::{Narrator, Reason};
use super::set::{self, Set};
use super::{Bands, Board, Problem, Rung};
use crate::deadline::Deadline;
use crate::grid::{Alphabet, Grid};
use crate::rate::{RateError, Step, wording};

/// A step, and the candidates whose absence it may rest on.
struct Taken {
    step: Step,
    read: Vec<(usize, Set)>,
}

/// The candidates of each cell at one point of a solve. A filled cell has none.
pub(crate) struct Marks(Vec<Set>);

impl Marks {
    /// The digits of each cell, in row order.
    pub(crate) fn each(&self) -> impl Iterator<Item = impl Iterator<Item = u8> + Clone> + Clone {
        self.0.iter().map(|&set| set::digits(set))
    }
}

impl Problem<'_> {
    /// The steps to `solution`, which must be the only one. They end early only with an error.
    pub(in crate::rate) fn steps(
        &self,
        solution: &Grid,
        alphabet: Alphabet,
        deadline: Deadline,
    ) -> impl Iterator<Item = Result<Step, RateError>> {
        self.take_steps(solution, alphabet, deadline).map(|taken| Ok(taken?.step))
    }

    /// The steps up to the first placement, without those that it has no need of.
    pub(in crate::rate) fn hint(
        &self,
        solution: &Grid,
        alphabet: Alphabet,
        deadline: Deadline,
    ) -> Result<Vec<Step>, RateError> {
        let mut all = Vec::new();
        for taken in self.take_steps(solution, alphabet, deadline) {
            all.push(taken?);
            if all.last().is_some_and(|taken| taken.step.placement.is_some()) {
                break;
            }
        }
        let (shape, mut needed) = (self.geometry.shape, Vec::new());
        let mut read: Vec<Set> = vec![0; shape.cell_count()];
        for Taken { step, read: grounds } in all.into_iter().rev() {
            let is_read = |&(cell, digit): &(_, u8)| read[shape.index_of(cell)] & set::only(digit) != 0;
            if needed.is_empty() || step.eliminations.iter().any(is_read) {
                grounds.into_iter().for_each(|(cell, digits)| read[cell] |= digits);
                needed.push(step);
            }
        }
        needed.reverse();
        Ok(needed)
    }

    pub(in crate::rate) fn marks_before_each(&self, steps: &[Step]) -> Vec<Marks> {
        let (mut board, shape) = (self.board(Deadline::NEVER), self.geometry.shape);
        let take = |step: &Step| {
            let before = Marks(board.open.clone());
            step.placement.iter().for_each(|&(cell, digit)| board.place(shape.index_of(cell), digit));
            for &(cell, digit) in &step.eliminations {
                board.strike(shape.index_of(cell), set::only(digit));
            }
            before
        };
        steps.iter().map(take).collect()
    }

    fn take_steps(
        &self,
        solution: &Grid,
        alphabet: Alphabet,
        deadline: Deadline,
    ) -> impl Iterator<Item = Result<Taken, RateError>> {
        let (mut board, mut has_failed) = (self.board(deadline), false);
        board.alphabet = Some(alphabet);
        std::iter::from_fn(move || {
            if board.is_full() || has_failed {
                return None;
            }
            let before = (board.open.clone(), board.digits.clone());
            let found = Rung::up_to(Rung::Search)
                .find_map(|rung| Some((rung, *rung.sweep(&mut board).break_value()?)));
            has_failed = deadline.has_passed();
            let say = Narrator::new(board.geometry, alphabet);
            let (rung, reason) = found.unwrap_or_else(|| (Rung::Search, search(&mut board, solution, say)));
            Some(if has_failed {
                Err(RateError::GradingTimedOut)
            } else {
                Ok(describe(rung, self.bands(), reason, &before, &board, alphabet))
            })
        })
    }
}

/// Takes the digit of the cell with the fewest candidates from the solution.
fn search(board: &mut Board, solution: &Grid, say: Narrator) -> Reason {
    let cell = board.tightest_cell();
    let digit = solution.digits()[cell];
    board.place(cell, digit);
    let words = format!(
        "No trial gets further, but a search finds no solution with another digit in {}",
        say.cells([cell])
    );
    say.reason(words, [cell], set::only(digit)).reading(Vec::new(), 0)
}

/// The step that turned these candidates and digits into `board`.
fn describe(
    rung: Rung,
    bands: Bands,
    reason: Reason,
    (open, digits): &(Vec<Set>, Vec<u8>),
    board: &Board,
    alphabet: Alphabet,
) -> Taken {
    let shape = board.geometry.shape;
    let placed = (0..digits.len()).find(|&cell| digits[cell] != board.digits[cell]);
    let placement = placed.map(|cell| (shape.cell_at(cell), board.digits[cell]));
    let lost = |cell: usize| {
        set::digits(open[cell] & !board.open[cell]).map(move |digit| (shape.cell_at(cell), digit))
    };
    let eliminations = if placed.is_some() { Vec::new() } else { (0..open.len()).flat_map(lost).collect() };
    let concluded = |reason: &str| wording::concluded(reason, placement, &eliminations, alphabet);
    let claim = |&(cell, digit): &(usize, u8)| (shape.cell_at(cell), digit, true);
    let step = Step {
        technique: rung.technique(),
        difficulty: bands.difficulty(rung),
        rating: None,
        rank: rung as u8,
        words: concluded(&reason.words),
        upshot: reason.trial.as_ref().map(|trial| concluded(&format!("Then {}", trial.ending))),
        placement,
        eliminations,
        cells: reason.cells.iter().map(|&cell| shape.cell_at(cell)).collect(),
        digits: set::digits(reason.digits).collect(),
        areas: reason.areas,
        chains: reason.trial.iter().map(|trial| trial.chain.iter().map(claim).collect()).collect(),
        links: reason.trial.into_iter().map(|trial| trial.links).collect(),
    };
    Taken { step, read: reason.read }
}
