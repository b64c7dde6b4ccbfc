//! A solve in progress.

use std::ops::ControlFlow;
use std::{iter, mem};

use super::geometry::{Focus, SHARED_BIT};
use super::reason::{Narrator, Reason};
use super::set::{self, Set};
use super::{Clue, Geometry, Rung};
use crate::deadline::Deadline;
use crate::grid::{Alphabet, Grid};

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
    /// As bits, like [`Geometry::sight`]: the blanks, and then for each digit the cells that see none of it.
    room: Vec<u64>,
    /// The digits that each house lacks.
    pub(super) missing: Vec<Set>,
    pub(super) blanks: usize,
    pub(super) clues: Vec<Watched<'a>>,
    /// With an alphabet, each sweep stops at its first step and explains it.
    pub(super) alphabet: Option<Alphabet>,
    pub(super) deadline: Deadline,
    /// The houses that have lost a candidate since the last sweep began.
    changed: Focus,
    /// For each rung, those that it has yet to look at again.
    unswept: [Focus; Rung::COUNT],
    /// Those that the present sweep is to look at.
    focus: Focus,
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
            room: vec![u64::MAX; (geometry.side() + 1) * geometry.words],
            missing: vec![set::first(geometry.side()); geometry.houses.len()],
            blanks,
            clues: Vec::new(),
            alphabet: None,
            deadline,
            changed: 0,
            unswept: [Focus::MAX; Rung::COUNT],
            focus: Focus::MAX,
        }
    }

    pub(crate) fn add(&mut self, clue: &'a Clue) {
        self.clues.push(Watched { clue, settled: [None; 2] });
        clue.cells.iter().for_each(|&cell| self.changed |= self.geometry.wakes[cell]);
    }

    /// Fills `cell`, unless it is filled already or `digit` is 0.
    #[inline]
    pub(crate) fn give(&mut self, cell: usize, digit: u8) {
        if self.digits[cell] == 0 && digit != 0 {
            self.place(cell, digit);
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.blanks == 0
    }

    pub(crate) fn is_filled(&self, cell: usize) -> bool {
        self.digits[cell] != 0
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
        self.solve_until(ceiling, Self::is_full)
    }

    /// The same, but it is enough to reach `goal`, which a full board must meet.
    #[inline]
    pub(crate) fn solve_until(&mut self, ceiling: Rung, goal: impl Fn(&Self) -> bool) -> bool {
        let mut has_progressed = true;
        while mem::take(&mut has_progressed) {
            if goal(self) {
                return true;
            }
            for rung in self.rungs_up_to(ceiling) {
                if self.is_full() || has_progressed && rung.is_dear() {
                    break;
                }
                has_progressed |= self.sweep(rung);
            }
        }
        false
    }

    /// Those that could find what no other does.
    fn rungs_up_to(&self, ceiling: Rung) -> impl Iterator<Item = Rung> + use<> {
        let has_clues = !self.clues.is_empty();
        Rung::up_to(ceiling)
            .filter(move |rung| !rung.is_covered_under(ceiling) && (has_clues || !rung.needs_clues()))
    }

    /// Takes the steps of `rung` that have arisen since its last sweep, and returns whether there were any.
    pub(super) fn sweep(&mut self, rung: Rung) -> bool {
        if self.changed != 0 {
            let changed = mem::take(&mut self.changed);
            self.unswept.iter_mut().for_each(|unswept| *unswept |= changed);
        }
        self.focus = mem::take(&mut self.unswept[rung as usize]);
        if self.focus != 0 {
            let _ = rung.sweep(self);
        }
        self.changed != 0
    }

    /// The numbers of the houses that the sweep is to look at.
    #[inline]
    pub(super) fn houses(&self) -> impl Iterator<Item = usize> + use<> {
        let count = self.geometry.houses.len();
        let (mut focus, mut next) = (self.focus, SHARED_BIT);
        iter::from_fn(move || {
            let number = match focus.trailing_zeros() as usize {
                SHARED_BIT => {
                    next += 1;
                    next - 1
                }
                own @ ..SHARED_BIT => {
                    focus &= focus - 1;
                    own
                }
                _ => return None,
            };
            (number < count).then_some(number)
        })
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
        let (geometry, others) = (self.geometry, !set::only(digit));
        geometry.homes[cell].iter().for_each(|&house| self.missing[house] &= others);
        let sight = geometry.sight(cell);
        let (blank, unseen) = self.room.split_at_mut(usize::from(digit) * sight.len());
        blank[cell / 64] &= !(1 << (cell % 64));
        let mut changed = geometry.wakes[cell];
        for (word, ((&sight, blank), unseen)) in sight.iter().zip(blank).zip(unseen).enumerate() {
            for peer in set::members(sight & *blank & *unseen).map(|bit| 64 * word + bit) {
                self.open[peer] &= others;
                changed |= geometry.wakes[peer];
            }
            *unseen &= !sight;
        }
        self.changed |= changed;
    }

    /// Strikes `digit` from the cells that see all of `places`, and returns whether any had it.
    #[inline]
    pub(super) fn lock(&mut self, digit: u8, places: impl Iterator<Item = usize> + Clone) -> bool {
        let (geometry, words, mut is_useful) = (self.geometry, self.geometry.words, false);
        for word in 0..words {
            let holders = self.room[word] & self.room[usize::from(digit) * words + word];
            let onlookers = places.clone().fold(holders, |cells, place| cells & geometry.sight(place)[word]);
            is_useful |=
                self.strike_all(set::members(onlookers).map(|bit| 64 * word + bit), set::only(digit));
        }
        is_useful
    }

    /// Removes `digits` from the candidates of `cell`, and returns whether it had any of them.
    #[inline]
    pub(super) fn strike(&mut self, cell: usize, digits: Set) -> bool {
        let had = self.open[cell] & digits != 0;
        self.open[cell] &= !digits;
        self.changed |= if had { self.geometry.wakes[cell] } else { 0 };
        had
    }

    pub(super) fn strike_all(&mut self, cells: impl IntoIterator<Item = usize>, digits: Set) -> bool {
        cells.into_iter().fold(false, |had, cell| self.strike(cell, digits) | had)
    }

    /// Ends a step that changed the board.
    #[inline]
    pub(super) fn because(&mut self, reason: impl FnOnce(Narrator) -> Reason) -> Flow {
        match self.alphabet {
            Some(alphabet) => ControlFlow::Break(Box::new(reason(Narrator::new(self.geometry, alphabet)))),
            None => GO_ON,
        }
    }
}
