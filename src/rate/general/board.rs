//! A solve in progress.

use std::ops::ControlFlow;

use super::reason::{Narrator, Reason};
use super::set::{self, Set};
use super::{Clue, Geometry, Rung};
use crate::deadline::Deadline;
use crate::grid::{Alphabet, Grid};
use crate::random::Random;

/// A sweep breaks off only to give the reason for a step.
pub(super) type Flow = ControlFlow<Box<Reason>>;

pub(super) const GO_ON: Flow = ControlFlow::Continue(());

/// Digits, candidates, and the clues that bear on them. Givens and clues may be added at any time.
#[derive(Clone)]
pub(crate) struct Board<'a> {
    pub(super) geometry: &'a Geometry,
    /// The candidates of each cell. A filled one has none.
    pub(super) open: Vec<Set>,
    pub(super) digits: Vec<u8>,
    /// The digits that each house lacks.
    pub(super) missing: Vec<Set>,
    blanks: usize,
    pub(super) clues: Vec<Watched<'a>>,
    /// With an alphabet, each sweep stops at its first step and explains it.
    pub(super) alphabet: Option<Alphabet>,
    pub(super) deadline: Deadline,
    has_progressed: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Watched<'a> {
    pub(super) clue: &'a Clue,
    /// For each [`View`](super::clue::View), a measure of the clue's cells when it last had nothing to say.
    pub(super) settled: [Option<u32>; 2],
}

impl<'a> Board<'a> {
    /// An empty grid. Once `deadline` has passed, solves stop short.
    pub(crate) fn new(geometry: &'a Geometry, deadline: Deadline) -> Self {
        let blanks = geometry.shape.cell_count();
        let (open, digits) = (vec![set::first(geometry.side()); blanks], vec![0; blanks]);
        Self {
            geometry,
            open,
            digits,
            missing: vec![set::first(geometry.side()); geometry.houses.len()],
            blanks,
            clues: Vec::new(),
            alphabet: None,
            deadline,
            has_progressed: false,
        }
    }

    pub(crate) fn add(&mut self, clue: &'a Clue) {
        self.clues.push(Watched { clue, settled: [None; 2] });
    }

    /// Fills `cell`, unless it is filled already or `digit` is 0.
    #[inline]
    pub(crate) fn give(&mut self, cell: usize, digit: u8) {
        if self.digits[cell] == 0 && digit != 0 {
            self.place(cell, digit);
        }
    }

    /// Fills the blank `cell` with any of its candidates, if it has one.
    pub(crate) fn give_at_random(&mut self, cell: usize, random: &mut Random) {
        if self.open[cell] != 0 {
            self.place(cell, random.bit_of(self.open[cell]) as u8 + 1);
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.blanks == 0
    }

    /// How many candidates `cell` has: none, if it is filled.
    pub(crate) fn choices(&self, cell: usize) -> usize {
        set::size(self.open[cell])
    }

    pub(crate) fn grid(&self) -> Grid {
        Grid::new(self.geometry.shape, &self.digits).expect("the board has its shape's cells and digits")
    }

    /// Takes every step up to `ceiling`, and returns whether that fills the board.
    pub(crate) fn solve(&mut self, ceiling: Rung) -> bool {
        loop {
            self.has_progressed = false;
            for rung in Rung::up_to(ceiling) {
                if self.is_full() || self.has_progressed && rung.is_dear() {
                    break;
                } else if !rung.is_covered_under(ceiling) {
                    let _ = rung.sweep(self);
                }
            }
            if self.is_full() || !self.has_progressed {
                return self.is_full();
            }
        }
    }

    /// Solves with ever higher rungs up to `ceiling`, and gives the one that fills the board.
    pub(crate) fn climb(&mut self, ceiling: Rung) -> Option<Rung> {
        Rung::up_to(ceiling).find(|&rung| self.solve(rung))
    }

    /// The digit of a filled cell, or else its candidates.
    #[inline]
    pub(super) fn set(&self, cell: usize) -> Set {
        self.open[cell] | set::only(self.digits[cell])
    }

    #[inline]
    pub(super) fn place(&mut self, cell: usize, digit: u8) {
        (self.digits[cell], self.open[cell]) = (digit, 0);
        self.blanks -= 1;
        let (open, missing, others) = (&mut self.open[..], &mut self.missing[..], !set::only(digit));
        self.geometry.homes[cell].iter().for_each(|&house| missing[house] &= others);
        self.geometry.peers[cell].iter().for_each(|&peer| open[peer] &= others);
    }

    /// Removes `digits` from the candidates of `cell`, and returns whether it had any of them.
    #[inline]
    pub(super) fn strike(&mut self, cell: usize, digits: Set) -> bool {
        let had = self.open[cell] & digits != 0;
        self.open[cell] &= !digits;
        had
    }

    pub(super) fn strike_all(&mut self, cells: impl IntoIterator<Item = usize>, digits: Set) -> bool {
        cells.into_iter().fold(false, |had, cell| self.strike(cell, digits) | had)
    }

    /// Ends a step that changed the board.
    #[inline]
    pub(super) fn because(&mut self, reason: impl FnOnce(Narrator) -> Reason) -> Flow {
        self.has_progressed = true;
        match self.alphabet {
            Some(alphabet) => ControlFlow::Break(Box::new(reason(Narrator::new(self.geometry, alphabet)))),
            None => GO_ON,
        }
    }
}
