//! What is on the paper: digits and pencil marks.
//!
//! An entry covers the marks that it rules out, and they come back when it goes. Up to version 2 of the saved
//! game they did not, and the moves of such games keep that meaning.

use super::{Move, Puzzle};
use crate::grid::{Cell, Grid};
use crate::variant::Marks;

#[derive(Clone, Debug)]
pub(crate) struct Position {
    grid: Grid,
    /// For each cell. An entry hides its own cell's marks, but keeps them.
    marks: Vec<Marks>,
    /// The oldest first.
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    cell: Cell,
    digit: u8,
    /// For each cell, the marks that this entry was the first to rule out.
    covered: Vec<Marks>,
    /// And those that the player has written since, which it has no say in.
    later: Vec<Marks>,
}

/// What is covered makes no difference that a player could see.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        (&self.grid, &self.marks) == (&other.grid, &other.marks)
    }
}

impl Position {
    /// The first `inherited` of `moves` have their old meaning.
    pub(super) fn after(puzzle: &Puzzle, moves: &[Move], inherited: usize) -> Self {
        let marks = vec![0; puzzle.shape().cell_count()];
        let mut position = Self { grid: puzzle.givens().clone(), marks, entries: Vec::new() };
        let (old, new) = moves.split_at(inherited.min(moves.len()));
        old.iter().for_each(|&made| position.apply_inherited(made, puzzle));
        new.iter().for_each(|&made| position.apply(made, puzzle));
        position
    }

    /// The givens and the entries.
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The pencil marks on show in `cell`, smallest first.
    pub(crate) fn marks(&self, cell: Cell) -> impl Iterator<Item = u8> {
        let shape = self.grid.shape();
        let marks = if self.grid.get(cell) == 0 { self.marks[shape.index_of(cell)] } else { 0 };
        (1..=shape.side() as u8).filter(move |digit| marks & 1 << digit != 0)
    }

    pub(super) fn apply(&mut self, next: Move, puzzle: &Puzzle) {
        let shape = self.grid.shape();
        match next {
            Move::Place(cell, digit) if self.grid.get(cell) == digit => {}
            Move::Place(cell, digit) => {
                self.lift(cell, puzzle);
                self.enter(cell, digit, vec![0; self.marks.len()], puzzle);
            }
            Move::Erase(cell) if self.grid.get(cell) != 0 => self.lift(cell, puzzle),
            Move::Erase(cell) => self.write(cell, Marks::MAX, 0),
            Move::Mark(cell, digit) => self.write(cell, 1 << digit, !self.marks[shape.index_of(cell)]),
            Move::MarkAll => {
                let entries = self.take_back(0);
                self.marks = puzzle.referee().candidates(&self.grid);
                for Entry { cell, digit, .. } in entries {
                    self.enter(cell, digit, vec![0; self.marks.len()], puzzle);
                }
            }
            Move::Restart => *self = Self::after(puzzle, &[], 0),
        }
    }

    fn apply_inherited(&mut self, next: Move, puzzle: &Puzzle) {
        match next {
            Move::Place(cell, _) | Move::Erase(cell) if self.grid.get(cell) != 0 => {
                self.entries.retain(|entry| entry.cell != cell);
                self.grid.set(cell, 0);
                if let Move::Place(..) = next {
                    self.apply(next, puzzle);
                }
            }
            Move::MarkAll => {
                self.entries.iter_mut().for_each(|entry| entry.covered.fill(0));
                self.marks = puzzle.referee().candidates(&self.grid);
            }
            _ => self.apply(next, puzzle),
        }
    }

    /// Sets the marks `which` of `cell` as they are in `marks`. That overrules what is covered.
    fn write(&mut self, cell: Cell, which: Marks, marks: Marks) {
        let at = self.grid.shape().index_of(cell);
        self.marks[at] = self.marks[at] & !which | marks & which;
        for entry in &mut self.entries {
            entry.covered[at] &= !which;
            entry.later[at] |= which;
        }
    }

    fn enter(&mut self, cell: Cell, digit: u8, later: Vec<Marks>, puzzle: &Puzzle) {
        let mut covered = self.marks.clone();
        self.grid.set(cell, digit);
        puzzle.referee().rule_out(&self.grid, cell, &mut self.marks);
        for ((covered, marks), later) in covered.iter_mut().zip(&mut self.marks).zip(&later) {
            *marks |= *covered & later;
            *covered &= !*marks;
        }
        self.entries.push(Entry { cell, digit, covered, later });
    }

    /// Removes the entries from `first` on, and uncovers their marks.
    fn take_back(&mut self, first: usize) -> Vec<Entry> {
        let entries = self.entries.split_off(first);
        for entry in &entries {
            self.grid.set(entry.cell, 0);
            self.marks.iter_mut().zip(&entry.covered).for_each(|(marks, covered)| *marks |= covered);
        }
        entries
    }

    /// Removes the entry in `cell`, if there is one, as if it had never been made. The entries after it are
    /// made again, since they may cover the same marks, or have covered others only with its help.
    fn lift(&mut self, cell: Cell, puzzle: &Puzzle) {
        let Some(first) = self.entries.iter().position(|entry| entry.cell == cell) else { return };
        for Entry { cell, digit, later, .. } in self.take_back(first).into_iter().skip(1) {
            self.enter(cell, digit, later, puzzle);
        }
    }
}
