//! Keeping repeats out of a run.

use std::collections::HashSet;

use crate::canon::GridSet;
use crate::grid::Grid;
use crate::variant::Sudoku;

/// The puzzles that a run must not make again.
pub(crate) enum Seen {
    /// Fingerprints of the puzzles so far, eight bytes each. Should two puzzles share one, the
    /// second is needlessly replaced; a repeat can never get through.
    Copies(HashSet<u64, foldhash::fast::RandomState>),
    /// The representatives of the puzzles so far, and of any that were there before the run.
    Isomorphs(GridSet),
}

/// What [`Seen`] needs to know of a puzzle. It can be worked out on any thread.
pub(crate) enum Key {
    Fingerprint(u64),
    Representative(Box<Grid>),
}

impl Seen {
    pub(crate) fn nothing() -> Self {
        Self::Copies(HashSet::default())
    }

    /// The function that gives the keys of this set.
    pub(crate) fn keying(&self) -> fn(Sudoku) -> Key {
        match self {
            Self::Copies(_) => |puzzle| match puzzle {
                Sudoku::Classic(grid) => Key::of_bytes(grid.digits()),
                Sudoku::Variant(variant) => Key::of_bytes(variant.to_string().as_bytes()),
            },
            Self::Isomorphs(_) => |puzzle| Key::Representative(Box::new(puzzle.givens().representative())),
        }
    }

    /// Adds a key from [`Seen::keying`], and returns whether it is new.
    pub(crate) fn insert(&mut self, key: &Key) -> bool {
        match (self, key) {
            (Self::Copies(seen), Key::Fingerprint(fingerprint)) => seen.insert(*fingerprint),
            (Self::Isomorphs(seen), Key::Representative(grid)) => seen.insert(grid),
            _ => unreachable!("a key of another set"),
        }
    }
}

impl Key {
    /// Our own hash, and unseeded, because output must be the same everywhere even if two collide.
    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        Self::Fingerprint(bytes.chunks(8).fold(0, |hash: u64, bytes| {
            let word = bytes.iter().fold(1, |word: u64, &byte| word << 7 | u64::from(byte));
            let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
            (product >> 64) as u64 ^ product as u64
        }))
    }
}
