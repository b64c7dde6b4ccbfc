//! Keeping repeats out of a run.

use std::collections::HashSet;

use super::Generated;
use crate::canon::GridSet;
use crate::grid::Grid;
use crate::variant::Sudoku;

/// The puzzles that a run must not make again.
pub(crate) struct Seen {
    /// What a puzzle is compared by. It can be worked out on any thread.
    pub(crate) key_of: fn(&Generated) -> Key,
    fingerprints: HashSet<u64, foldhash::fast::RandomState>,
    grids: GridSet,
    /// The digits of each solution, if no two puzzles may share one.
    solutions: Option<HashSet<Box<[u8]>>>,
}

pub(crate) enum Key {
    /// Eight bytes. Should two puzzles share them, the second is needlessly replaced; a repeat can never
    /// get through.
    Fingerprint(u64),
    Grid(Box<Grid>),
}

impl Seen {
    /// Only a copy is a repeat.
    pub(crate) fn nothing() -> Self {
        Self::new(|made| Key::of_puzzle(made.sudoku()), GridSet::default())
    }

    /// `grids` are the keys of the puzzles that were there before the run.
    pub(crate) fn new(key_of: fn(&Generated) -> Key, grids: GridSet) -> Self {
        Self { key_of, fingerprints: HashSet::default(), grids, solutions: None }
    }

    /// From now on a puzzle is also a repeat if its solution is among `solutions`, or an earlier puzzle's.
    pub(crate) fn avoid_solutions<'a>(&mut self, solutions: impl Iterator<Item = &'a [u8]>) {
        self.solutions = Some(solutions.map(Box::from).collect());
    }

    /// Adds `made`, whose key is `key`, and returns whether it is new.
    pub(super) fn admit(&mut self, made: &Generated, key: &Key) -> bool {
        let solution = made.solution.digits();
        self.solutions.as_ref().is_none_or(|all| !all.contains(solution))
            && self.insert(key)
            && self.solutions.as_mut().is_none_or(|all| all.insert(solution.into()))
    }

    /// Adds `key`, and returns whether it is new.
    pub(crate) fn insert(&mut self, key: &Key) -> bool {
        match key {
            Key::Fingerprint(fingerprint) => self.fingerprints.insert(*fingerprint),
            Key::Grid(grid) => self.grids.insert(grid),
        }
    }
}

impl Key {
    pub(crate) fn of_puzzle(puzzle: Sudoku) -> Self {
        match puzzle {
            Sudoku::Classic(grid) => Self::of_bytes(grid.digits()),
            Sudoku::Variant(variant) => Self::of_bytes(variant.to_string().as_bytes()),
        }
    }

    /// The key that `grid` shares with its isomorphs.
    pub(crate) fn of_class(grid: &Grid) -> Self {
        Self::Grid(Box::new(grid.representative()))
    }

    /// Our own hash, and unseeded, because output must be the same everywhere even if two collide.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self::Fingerprint(bytes.chunks(8).fold(0, |hash: u64, bytes| {
            let word = bytes.iter().fold(1, |word: u64, &byte| word << 7 | u64::from(byte));
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        }))
    }
}
