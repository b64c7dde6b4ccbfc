//! One game, under both the terminal and the browser.
//!
//! A game is a puzzle and a list of moves. The position follows from them, so undoing is playing
//! the list again without its last move, and saving is writing the list down.

mod deal;
mod hint;
mod moves;
mod position;
mod puzzle;
mod saved;
#[cfg(test)]
mod tests;

pub(crate) use deal::{DealError, deal};
pub(crate) use hint::{Conclusion, Hint, heading};
pub(crate) use moves::Move;
pub(crate) use position::Position;
pub(crate) use puzzle::{Puzzle, Unplayable};
pub(crate) use saved::Saved;

use crate::grid::{Alphabet, Cell};
use crate::variant::Breach;

/// What becomes of a bad move. An illegal one breaks the rules; an incorrect one keeps them, but
/// differs from the solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    /// Both are refused.
    Normal,
    /// Either loses the game.
    Hard,
    /// An illegal move is refused, and an incorrect one stands. Having no legal move loses.
    Frustrating,
    /// As on paper: any digit may go in any cell but a given's.
    Free,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum State {
    Playing,
    Won,
    Lost,
}

/// Why a move was not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    Given(Cell),
    Filled(Cell),
    Breaks(Breach),
    Incorrect(Cell, u8),
    Over,
}

impl Refusal {
    pub(crate) fn in_words(&self, alphabet: Alphabet) -> String {
        match *self {
            Self::Given(cell) => format!("{cell} is a given"),
            Self::Filled(cell) => format!("{cell} is already filled"),
            Self::Breaks(ref breach) => breach.in_words(alphabet),
            Self::Incorrect(cell, digit) => {
                format!(
                    "{} at {cell} breaks no rule, but cannot lead to the solution",
                    alphabet.symbol(digit)
                )
            }
            Self::Over => "the game is over".into(),
        }
    }
}

/// A game in progress. The cells and digits that it is given must lie within the puzzle's shape.
#[derive(Clone, Debug)]
pub(crate) struct Game {
    puzzle: Puzzle,
    mode: Mode,
    moves: Vec<Move>,
    /// The last of these is the next to be redone.
    undone: Vec<Move>,
    /// This many moves, made or undone, come from a saved game of version 1 or 2. They are the first.
    inherited: usize,
    position: Position,
    is_forfeit: bool,
}

impl Game {
    pub(crate) fn new(puzzle: Puzzle, mode: Mode) -> Self {
        let position = Position::after(&puzzle, &[], 0);
        Self {
            puzzle,
            mode,
            moves: Vec::new(),
            undone: Vec::new(),
            inherited: 0,
            position,
            is_forfeit: false,
        }
    }

    pub(crate) fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn state(&self) -> State {
        if self.position.grid() == self.puzzle.solution() {
            State::Won
        } else if self.is_forfeit || self.mode == Mode::Frustrating && !self.has_legal_move() {
            State::Lost
        } else {
            State::Playing
        }
    }

    pub(crate) fn has_legal_move(&self) -> bool {
        self.puzzle.referee().candidates(self.position.grid()).iter().any(|&digits| digits != 0)
    }

    /// Every way in which the entries break a rule.
    pub(crate) fn breaches(&self) -> impl Iterator<Item = Breach> {
        self.puzzle.referee().breaches(self.position.grid())
    }

    /// Whether `cell` holds an entry that cannot lead to the solution.
    pub(crate) fn is_wrong(&self, cell: Cell) -> bool {
        ![0, self.puzzle.solution().get(cell)].contains(&self.position.grid().get(cell))
    }

    /// Makes a move, if the mode allows it. One that changes nothing is not remembered.
    pub(crate) fn play(&mut self, next: Move) -> Result<(), Refusal> {
        if !matches!((self.state(), next), (State::Playing, _) | (State::Won, Move::Restart)) {
            return Err(Refusal::Over);
        }
        self.judge(next).inspect_err(|_| self.is_forfeit = self.mode == Mode::Hard)?;
        let mut after = self.position.clone();
        after.apply(next, &self.puzzle);
        if after != self.position {
            (self.position, self.inherited) = (after, self.inherited.min(self.moves.len()));
            self.moves.push(next);
            self.undone.clear();
        }
        Ok(())
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.moves.is_empty() && self.state() != State::Lost
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty() && self.state() != State::Lost
    }

    /// Takes back the last move and returns it. A lost game stays lost.
    pub(crate) fn undo(&mut self) -> Option<Move> {
        let last = self.can_undo().then(|| self.moves.pop())??;
        self.undone.push(last);
        self.replay();
        Some(last)
    }

    /// Makes again the move that was last taken back, and returns it.
    pub(crate) fn redo(&mut self) -> Option<Move> {
        let next = self.can_redo().then(|| self.undone.pop())??;
        self.moves.push(next);
        self.replay();
        Some(next)
    }

    /// How many of the moves that stand are restarts.
    pub(crate) fn restarts(&self) -> usize {
        self.moves.iter().filter(|&&made| made == Move::Restart).count()
    }

    fn replay(&mut self) {
        self.position = Position::after(&self.puzzle, &self.moves, self.inherited);
    }

    fn judge(&self, next: Move) -> Result<(), Refusal> {
        let is_filled = |cell| self.position.grid().get(cell) != 0;
        match (next, next.cell()) {
            (_, Some(cell)) if self.puzzle.is_given(cell) => Err(Refusal::Given(cell)),
            (Move::Place(..), _) if self.mode == Mode::Free => Ok(()),
            (Move::Place(cell, _) | Move::Mark(cell, _), _) if is_filled(cell) => Err(Refusal::Filled(cell)),
            (Move::Place(cell, digit), _) => self.judge_digit(cell, digit),
            _ => Ok(()),
        }
    }

    fn judge_digit(&self, cell: Cell, digit: u8) -> Result<(), Refusal> {
        match self.puzzle.referee().objection(self.position.grid(), cell, digit) {
            Some(breach) => Err(Refusal::Breaks(breach)),
            None if self.mode == Mode::Frustrating || self.puzzle.solution().get(cell) == digit => Ok(()),
            None => Err(Refusal::Incorrect(cell, digit)),
        }
    }
}
