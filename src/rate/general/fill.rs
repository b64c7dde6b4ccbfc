//! Filling an empty board by guesses, for a puzzle's solution.

use super::set::{self, Set};
use super::{Board, Rung};
use crate::random::Random;

impl Board<'_> {
    /// Fills the blank `cell` with any of its candidates, if it has one.
    pub(crate) fn give_at_random(&mut self, cell: usize, random: &mut Random) {
        if self.open[cell] != 0 {
            self.place(cell, random.bit_of(self.open[cell]) as u8 + 1);
        }
    }

    /// A random full board, unless more than `dead_ends` are met. It heeds no clues.
    pub(crate) fn fill_at_random(self, mut dead_ends: usize, random: &mut Random) -> Option<Self> {
        let (mut board, mut others) = (self, Vec::new());
        while !board.is_full() {
            let cell = board.tightest_cell();
            // Hidden singles are still too rare to look for.
            let is_early = 3 * board.blanks > 2 * board.digits.len();
            if board.open[cell] == 0 {
                dead_ends = dead_ends.checked_sub(1)?;
                board = others.pop()?;
            } else if set::is_single(board.open[cell]) {
                board.place(cell, set::lowest_digit(board.open[cell]));
                board.sweep(Rung::NakedSingle);
            } else if is_early || !board.sweep(Rung::InHouse) {
                let digit = random.bit_of(board.open[cell]) as u8 + 1;
                board.strike(cell, set::only(digit));
                others.push(board.clone());
                board.place(cell, digit);
            }
        }
        Some(board)
    }

    /// A blank with the fewest candidates. There must be one.
    pub(super) fn tightest_cell(&self) -> usize {
        let key = |(cell, (&open, &digit)): (u32, (&Set, &u8))| {
            u32::from(digit != 0) << 24 | open.count_ones() << 16 | cell
        };
        let keys = (0..).zip(self.open.iter().zip(&self.digits)).map(key);
        (keys.min().unwrap_or(0) & 0xffff) as usize
    }
}
