//! A solve as a person would make it: the easiest step first, again and again.

use std::ops::Range;

use super::board::{Board, Focus, Position};
use super::chains::forcing;
use super::deduction::{Deduction, Effect};
use super::ladder::{DIRECT_RUNGS, LADDER, LEADING_SINGLES, Rung};
use super::patterns::singles::Single;
use super::sets::Cells;
use super::{Grade, RateError, Rating, Scale, Technique};
use crate::canon::{self, Transform};
use crate::deadline::Deadline;
use crate::grid::{Grid, Shape};

/// The steps that solve a puzzle. They end with the last placement, or with an error.
pub(super) struct Steps {
    position: Position,
    /// Made when singles first fail, and brought up to date whenever they do.
    board: Option<Board>,
    /// Where each rung has yet to look.
    unsearched: [Focus; LADDER.len()],
    /// Which of two equal steps is taken can change a rating, so past the direct rungs the solve
    /// goes on in the canonical form. This leads back from there.
    way_back: Option<Transform>,
    grade: Grade,
    scale: Scale,
    deadline: Deadline,
    failed: bool,
}

impl Steps {
    /// `puzzle` must have exactly one solution.
    pub(super) fn new(puzzle: &Grid, scale: Scale, deadline: Deadline) -> Result<Self, RateError> {
        Ok(Self {
            position: Position::new(puzzle.as_classic().ok_or(RateError::NotClassic(puzzle.shape()))?),
            board: None,
            unsearched: [Focus::EVERYWHERE; LADDER.len()],
            way_back: None,
            grade: Grade::default(),
            scale,
            deadline,
            failed: false,
        })
    }

    /// Solves to the end, or until the rating must exceed `ceiling`.
    pub(super) fn finish(&mut self, ceiling: Rating) -> Result<Option<Grade>, RateError> {
        let end = LADDER.iter().rposition(|rung| rung.lowest_rating() <= ceiling).map_or(0, |last| last + 1);
        while self.grade.rating <= ceiling {
            if self.position.blanks.is_empty() {
                return Ok(Some(self.grade));
            }
            if !self.place_singles() && self.take_step(LEADING_SINGLES..end)?.is_none() {
                break;
            }
        }
        Ok(None)
    }

    /// The steps up to and including the next placement; none if the grid is full.
    pub(super) fn up_to_placement(self) -> Result<Vec<Deduction>, RateError> {
        let mut steps = Vec::new();
        for step in self {
            steps.push(step?);
            if steps.last().and_then(Deduction::placement).is_some() {
                break;
            }
        }
        Ok(steps)
    }

    /// The quick way through the singles, where their order and their reasons do not matter.
    fn place_singles(&mut self) -> bool {
        // Until the rating is a naked single's, easier patterns must be tried before one.
        let allowed = LEADING_SINGLES + usize::from(self.grade.rating >= Single::Naked.rating());
        let singles = [Single::LastCell, Single::HiddenInBox, Single::HiddenInLine, Single::Naked];
        let placed = singles[..allowed].iter().find(|single| single.place_all(&mut self.position));
        placed.inspect(|single| self.note(single.rating(), single.technique())).is_some()
    }

    /// Applies the first step that any of `rungs` finds. To find none is an error only at the top
    /// of the ladder.
    fn take_step(&mut self, rungs: Range<usize>) -> Result<Option<Deduction>, RateError> {
        let mut board_is_current = false;
        for index in rungs.clone() {
            if index == DIRECT_RUNGS && self.way_back.is_none() {
                self.move_to_canonical_form();
                board_is_current = false;
            }
            if !board_is_current && !matches!(LADDER[index], Rung::Single(_)) {
                self.update_board();
                board_is_current = true;
            }
            if let Some(deduction) = self.search(index)? {
                self.apply(&deduction);
                return Ok(Some(deduction));
            }
        }
        if rungs.end == LADDER.len() { Err(RateError::BeyondScale) } else { Ok(None) }
    }

    fn search(&mut self, index: usize) -> Result<Option<Deduction>, RateError> {
        let (rung, focus) = (LADDER[index], self.unsearched[index]);
        let found = match (rung, &self.board) {
            (Rung::Single(single), _) => single.find(&self.position),
            (Rung::Pattern(technique, find), Some(board)) if technique.is_on(self.scale) => {
                find(board, focus)
            }
            (Rung::Forcing(method), Some(board)) => {
                let found = forcing::find(board, focus, method, self.deadline);
                if self.deadline.has_passed() {
                    return Err(RateError::TimedOut {
                        at_least: self.grade.rating.max(rung.lowest_rating()),
                    });
                }
                found
            }
            _ => None,
        };
        if found.is_none() {
            self.unsearched[index] = Focus::NOWHERE;
        }
        Ok(found)
    }

    fn update_board(&mut self) {
        let candidates = &self.position.candidates;
        let changed = self.board.get_or_insert_with(|| Board::new(candidates)).retain(candidates);
        self.unsearched.iter_mut().for_each(|focus| focus.widen(changed));
    }

    /// Nothing has been eliminated yet but by placing digits, so the digits are the whole position.
    fn move_to_canonical_form(&mut self) {
        let (form, transform) = canon::minlex(&Grid::classic(self.position.digits));
        self.position = Position::new(form.as_classic().expect("a transform keeps the shape"));
        self.board = None;
        self.unsearched[..DIRECT_RUNGS].fill(Focus::NOWHERE);
        self.way_back = Some(transform.inverse());
    }

    fn apply(&mut self, deduction: &Deduction) {
        match deduction.effect {
            Effect::Place(placed) => self.position.place(Cells::of(placed.cell()), placed.digit()),
            Effect::Remove(victims) => self.position.candidates -= victims,
        }
        self.note(deduction.rating, deduction.technique);
    }

    fn note(&mut self, rating: Rating, technique: Technique) {
        if rating > self.grade.rating {
            self.grade = Grade { rating, technique: Some(technique) };
        }
    }

    fn in_given_grid(&self, deduction: Deduction) -> Deduction {
        let Some(back) = &self.way_back else { return deduction };
        deduction.moved(
            |cell| Shape::CLASSIC.index_of(back.cell(Shape::CLASSIC.cell_at(cell))),
            |digit| usize::from(back.digit(digit as u8 + 1)) - 1,
        )
    }
}

impl Iterator for Steps {
    type Item = Result<Deduction, RateError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed || self.position.blanks.is_empty() {
            return None;
        }
        let step = self.take_step(0..LADDER.len()).transpose()?;
        self.failed = step.is_err();
        Some(step.map(|deduction| self.in_given_grid(deduction)))
    }
}
