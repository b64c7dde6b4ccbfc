//! The values that each variable may still take, and the steps that led there.

use std::iter;
use std::ops::{Index, IndexMut};

use super::row::Row;

/// A cell's place in row order or, after the cells, a group's choice of digits.
pub(super) type Var = u16;

/// Values of a variable, a bit for each.
pub(super) type Set = u16;

/// The cells of the largest grid, and as many choices.
pub(super) const MAX_VARS: usize = 512;

/// Padding. Its set is always empty.
pub(super) const NO_VAR: Var = MAX_VARS as Var - 1;

/// A set for each variable.
#[derive(Clone)]
pub(super) struct Sets(pub(super) [Set; MAX_VARS]);

/// Some values of one variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal {
    pub(super) var: Var,
    pub(super) set: Set,
}

/// What took values away: enough to work out later which earlier losses it rested on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// A guess, or a fact of the puzzle. Nothing explains it.
    Assumed,
    /// The digit stands in this cell, which sees the variable.
    Peer(Var),
    Link(u32),
    /// The group must hold the digit of this bit, and has no other place for it.
    LastPlace(u32, u8),
    /// No mix of the group lets the cell hold the digits.
    Unmixed(u32),
    /// The group's cells cannot hold the choices.
    Unfit(u32),
    /// The group must hold the digit of this bit, and only in cells that the variable sees.
    Locked(u32, u8),
    Sum(u32),
    /// All but three cells of the sum, or two, are filled.
    LastThree(u32),
    Walk(u32),
    Clause(u32),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) var: Var,
    pub(super) lost: Set,
    pub(super) left: Set,
    pub(super) cause: Cause,
}

/// The last step left its variable no value.
#[derive(Debug)]
pub(super) struct DeadEnd;

pub(super) struct Board {
    pub(super) sets: Sets,
    pub(super) vars: usize,
    pub(super) trail: Vec<Step>,
    /// For each level, the length of the trail before its guess.
    starts: Vec<usize>,
    /// For each level, the sets before its guess.
    saved: Vec<Set>,
    /// What propagators remember. It is rewound with the sets.
    pub(super) notes: Vec<Row>,
    saved_notes: Vec<Row>,
}

impl Board {
    /// A board of cells that may hold any digit.
    pub(super) fn new(side: usize) -> Self {
        let mut sets = Sets::EMPTY;
        sets.0[..side * side].fill(first(side));
        let (trail, starts) = (Vec::with_capacity(1024), Vec::new());
        Self {
            sets,
            vars: side * side,
            trail,
            starts,
            saved: Vec::new(),
            notes: Vec::new(),
            saved_notes: Vec::new(),
        }
    }

    pub(super) fn add_note(&mut self, note: Row) -> usize {
        self.notes.push(note);
        self.notes.len() - 1
    }

    /// A new variable with so many values, from 1 to 16.
    pub(super) fn add_var(&mut self, values: usize) -> Var {
        self.sets.0[self.vars] = first(values);
        self.vars += 1;
        (self.vars - 1) as Var
    }

    /// Leaves `var` only values in `keep`.
    #[inline]
    pub(super) fn narrow(&mut self, var: Var, keep: Set, cause: Cause) -> Result<(), DeadEnd> {
        let (lost, left) = (self.sets[var] & !keep, self.sets[var] & keep);
        if lost == 0 {
            return Ok(());
        }
        self.sets[var] = left;
        self.trail.push(Step { var, lost, left, cause });
        if left == 0 { Err(DeadEnd) } else { Ok(()) }
    }

    /// Takes `digit`, a set of one, from each of `cells`.
    #[inline]
    pub(super) fn remove_from(&mut self, cells: &[Var], digit: Set, cause: Cause) -> Result<(), DeadEnd> {
        for cells in cells.chunks(64) {
            // Which of them have it is unpredictable, so they are found with no branch.
            let has_digit = |cell: Var| u64::from(self.sets[cell] & digit != 0);
            let mut holders = cells.iter().rfold(0, |holders, &cell| holders << 1 | has_digit(cell));
            while holders != 0 {
                self.narrow(cells[holders.trailing_zeros() as usize], !digit, cause)?;
                holders &= holders - 1;
            }
        }
        Ok(())
    }

    /// The number of guesses in force.
    pub(super) fn level(&self) -> usize {
        self.starts.len()
    }

    pub(super) fn open_level(&mut self) {
        self.starts.push(self.trail.len());
        self.saved_notes.extend_from_slice(&self.notes);
        self.saved.extend_from_slice(&self.sets.0[..self.vars]);
    }

    /// The sets as they were at the end of an earlier level.
    pub(super) fn sets_after(&self, level: usize) -> &[Set] {
        &self.saved[level * self.vars..][..self.vars]
    }

    /// The length of the trail at the end of an earlier level.
    pub(super) fn steps_after(&self, level: usize) -> usize {
        self.starts[level]
    }

    /// Goes back to the end of `level`.
    pub(super) fn rewind(&mut self, level: usize) {
        if level < self.level() {
            self.sets.0[..self.vars].copy_from_slice(&self.saved[level * self.vars..][..self.vars]);
            self.trail.truncate(self.starts[level]);
            self.starts.truncate(level);
            let notes = self.notes.len();
            self.notes.copy_from_slice(&self.saved_notes[level * notes..][..notes]);
            self.saved_notes.truncate(level * notes);
            self.saved.truncate(level * self.vars);
        }
    }
}

impl Sets {
    pub(super) const EMPTY: Self = Self([0; MAX_VARS]);

    /// The values that any of `vars` has.
    #[inline]
    pub(super) fn union(&self, vars: &[Var]) -> Set {
        vars.iter().fold(0, |union, &var| union | self[var])
    }
}

// The remainder changes nothing, and costs less than a bounds check.
impl Index<Var> for Sets {
    type Output = Set;

    #[inline]
    fn index(&self, var: Var) -> &Set {
        &self.0[usize::from(var) % MAX_VARS]
    }
}

impl IndexMut<Var> for Sets {
    #[inline]
    fn index_mut(&mut self, var: Var) -> &mut Set {
        &mut self.0[usize::from(var) % MAX_VARS]
    }
}

/// The lowest `count` values, from 0 to 16 of them.
#[inline]
pub(super) fn first(count: usize) -> Set {
    ((1u32 << count) - 1) as Set
}

/// Whether `set` has one value at most.
#[inline]
pub(super) fn is_single(set: Set) -> bool {
    set & set.wrapping_sub(1) == 0
}

/// `set` if `is_wanted`, or else nothing, with no branch.
#[inline]
pub(super) fn kept_if(is_wanted: bool, set: Set) -> Set {
    std::hint::select_unpredictable(is_wanted, set, 0)
}

/// The positions of a set's bits, lowest first.
#[inline]
pub(super) fn bits(mut set: Set) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let bit = (set != 0).then(|| set.trailing_zeros() as usize % 16);
        set &= set.wrapping_sub(1);
        bit
    })
}
