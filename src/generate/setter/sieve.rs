//! Taking away the pieces of a puzzle that the ladder can do without.
//!
//! The plain way tries each in turn, with a solve from scratch. This gives the same result by halves: a board
//! that holds all but some pieces is solved as far as it goes, and each half of them starts from there.

use std::ops::Range;

use super::dig::Digger;
use crate::rate::general::{Board, Clue, Rung};

/// What is kept or taken away as one: an orbit of givens, a clue, or a cage and its images.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    pub(super) givens: &'a [usize],
    pub(super) clues: &'a [Clue],
    /// The allowance that it is taken from.
    pub(super) sort: usize,
}

pub(super) struct Sieve<'a> {
    digger: &'a Digger<'a>,
    pieces: Vec<Piece<'a>>,
    pub(super) is_kept: Vec<bool>,
    /// How many more givens or clues of each sort may go.
    allowances: Vec<usize>,
    /// How many more pieces may go in all.
    pub(super) removals: usize,
}

impl Piece<'_> {
    fn size(self) -> usize {
        self.givens.len() + self.clues.len()
    }

    /// Whether `board` has got as far without it as it would with it.
    fn is_spent_on(self, board: &Board) -> bool {
        let are_filled = |cells: &[usize]| cells.iter().all(|&cell| board.is_filled(cell));
        are_filled(self.givens) && self.clues.iter().all(|clue| are_filled(&clue.cells))
    }
}

impl<'a> Sieve<'a> {
    /// The ladder must solve the puzzle that has all `pieces`.
    pub(super) fn new(digger: &'a Digger<'a>, pieces: Vec<Piece<'a>>, allowances: Vec<usize>) -> Self {
        Self { digger, is_kept: vec![true; pieces.len()], pieces, allowances, removals: usize::MAX }
    }

    /// Takes away, in order, each of the first `count` pieces that is not needed under `ceiling`.
    pub(super) fn sift(&mut self, count: usize, ceiling: Rung) {
        self.sift_among(0..count, self.with(self.digger.board(), count..self.pieces.len()), ceiling);
    }

    /// The puzzle as it stands.
    pub(super) fn board(&self) -> Board<'a> {
        self.with(self.digger.board(), 0..self.pieces.len())
    }

    /// `board` holds what is kept outside `range`.
    fn sift_among(&mut self, range: Range<usize>, mut board: Board<'a>, ceiling: Rung) {
        if !range.clone().any(|at| self.may_go(at)) || self.digger.deadline.is_halted() {
            return;
        }
        let are_spent = |board: &Board| self.kept(range.clone()).all(|piece| piece.is_spent_on(board));
        // Dear rungs seldom help while several pieces are missing.
        let highest = if range.len() == 1 { ceiling } else { ceiling.min(Rung::CageCombination) };
        if board.solve_until(highest, are_spent) {
            range.for_each(|at| self.remove_if_allowed(at));
        } else if range.len() > 1 {
            let middle = range.start.midpoint(range.end);
            let (first, second) = (range.start..middle, middle..range.end);
            self.sift_among(first.clone(), self.with(board.clone(), second.clone()), ceiling);
            self.sift_among(second, self.with(board, first), ceiling);
        }
    }

    fn may_go(&self, at: usize) -> bool {
        let piece = self.pieces[at];
        self.is_kept[at] && piece.size() <= self.allowances[piece.sort] && self.removals > 0
    }

    fn remove_if_allowed(&mut self, at: usize) {
        if self.may_go(at) {
            self.allowances[self.pieces[at].sort] -= self.pieces[at].size();
            self.removals -= 1;
            self.is_kept[at] = false;
        }
    }

    fn kept(&self, range: Range<usize>) -> impl Iterator<Item = Piece<'a>> {
        range.filter(|&at| self.is_kept[at]).map(|at| self.pieces[at])
    }

    /// Adds what is kept of `range`.
    fn with(&self, mut board: Board<'a>, range: Range<usize>) -> Board<'a> {
        let digits = self.digger.solution.digits();
        for Piece { givens, clues, .. } in self.kept(range) {
            givens.iter().for_each(|&cell| board.give(cell, digits[cell]));
            clues.iter().for_each(|clue| board.add(clue));
        }
        board
    }
}
