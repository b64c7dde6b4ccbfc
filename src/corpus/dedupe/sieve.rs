//! Workers find the key of each puzzle, and one set then takes the keys in input order.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::Likeness;
use super::notes::Notes;
use crate::canon::GridSet;
use crate::corpus::{Job, Pass, Source, puzzles_of};
use crate::grid::Grid;
use crate::read::Batch;
use crate::solve::{Goal, Outcome, Verdict};
use crate::study::{Origin, Original};
use crate::variant::Sudoku;
use crate::variant::format::Caveat;

/// A batch, and a key for each of its puzzles.
pub(crate) struct Keyed {
    pub(crate) batch: Batch,
    keys: Vec<Key>,
}

/// What a puzzle is compared by.
#[derive(Default)]
struct Key {
    /// `None` for a variant, which is compared as it is.
    grid: Option<Grid>,
    is_too_large: bool,
    lacks_solution: Option<Verdict>,
}

impl Likeness {
    pub(crate) fn pass(self, job: &Job, source: Source) -> Pass<Keyed> {
        source.pass(job, move |job, batch| self.keyed(job, batch))
    }

    pub(super) fn keyed(self, job: &Job, batch: Batch) -> Keyed {
        Keyed { keys: self.keys(job, puzzles_of(&batch)), batch }
    }

    fn keys(self, job: &Job, puzzles: Vec<Sudoku>) -> Vec<Key> {
        let mut keys = self.classic_keys(job, puzzles.iter().filter_map(|it| it.classic()).collect());
        if keys.len() < puzzles.len() {
            let mut classic = keys.into_iter();
            let key = |puzzle: &Sudoku| puzzle.classic().and_then(|_| classic.next()).unwrap_or_default();
            keys = puzzles.iter().map(key).collect();
        }
        keys
    }

    fn classic_keys(self, job: &Job, puzzles: Vec<&Grid>) -> Vec<Key> {
        let key = |grid: &Grid, lacks_solution| Key {
            grid: Some(if self == Self::Exact { grid.clone() } else { grid.representative() }),
            is_too_large: self != Self::Exact && !grid.has_minlex_form(),
            lacks_solution,
        };
        if self != Self::Solution {
            return puzzles.into_iter().map(|puzzle| key(puzzle, None)).collect();
        }
        // A puzzle without a single solution stands for itself. It is no solved grid, so it cannot be
        // taken for another's solution.
        let by_solution = |(puzzle, outcome): (&Grid, Outcome)| match outcome.verdict() {
            Verdict::Unique => key(&outcome.solutions()[0], None),
            verdict => key(puzzle, Some(verdict)),
        };
        let outcomes = job.solver.solve_all(puzzles.iter().copied(), Goal::VERDICT.keeping(1));
        puzzles.into_iter().zip(outcomes).map(by_solution).collect()
    }
}

/// Where a puzzle was met. It is the first byte of the puzzle's note in the set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Input,
    Catalogue,
}

/// What the sieve says of one puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Fate {
    /// Where its class was met before, if it was.
    pub(crate) earlier: Option<Role>,
    /// The first of its class, if the sieve keeps originals.
    pub(crate) original: Option<Box<Original>>,
    /// Whether it is compared up to relabelling only.
    pub(crate) is_too_large: bool,
    /// The verdict that left it to be compared by its givens, and not by its solution.
    pub(crate) lacks_solution: Option<Verdict>,
}

/// The classes met so far.
pub(crate) struct Sieve {
    seen: GridSet,
    /// The note of each variant, by its text.
    variants: HashMap<Box<str>, Vec<u8>>,
    notes: Option<Notes>,
}

impl Sieve {
    pub(crate) fn new(keeps_originals: bool) -> Self {
        Self {
            seen: GridSet::default(),
            variants: HashMap::default(),
            notes: keeps_originals.then(Notes::default),
        }
    }

    /// The fate of each puzzle of the next batch.
    pub(crate) fn sift(&mut self, Keyed { batch, keys }: &Keyed, role: Role) -> Vec<Fate> {
        let puzzles =
            Origin::of_each(batch).filter_map(|origin| Some((origin, origin.record.sudoku().ok()?)));
        let mut fates = Vec::with_capacity(keys.len());
        for ((origin, puzzle), key) in puzzles.zip(keys) {
            let mut write_note = |note: &mut Vec<u8>| {
                note.push(role as u8);
                self.notes.iter_mut().for_each(|notes| notes.write(origin, puzzle.classic(), note));
            };
            // Puzzles that differ only in their drawings may have other rules.
            let drawn = origin.record.fpuzzles().filter(|_| origin.record.caveat() == Some(Caveat::Drawings));
            let note = match key.grid.as_ref().filter(|_| drawn.is_none()) {
                Some(grid) => self.seen.insert_noted(grid, write_note),
                None => {
                    match self.variants.entry(drawn.map_or_else(|| puzzle.to_string(), String::from).into()) {
                        Entry::Occupied(note) => Some(note.into_mut().as_slice()),
                        Entry::Vacant(place) => {
                            write_note(place.insert(Vec::new()));
                            None
                        }
                    }
                }
            };
            let role_in =
                |note: &[u8]| if note[0] == Role::Input as u8 { Role::Input } else { Role::Catalogue };
            fates.push(Fate {
                earlier: note.map(role_in),
                original: note
                    .zip(self.notes.as_ref())
                    .map(|(note, notes)| notes.read(&note[1..], role_in(note) == Role::Catalogue).into()),
                is_too_large: key.is_too_large,
                lacks_solution: key.lacks_solution,
            });
        }
        fates
    }

    /// The key of each class of classic puzzles.
    pub(crate) fn into_keys(self) -> GridSet {
        self.seen
    }
}
