//! An exact set of grids, small enough for tens of millions.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::packed::pack;
use crate::grid::Grid;

/// A set of grids, each with a few bytes of the caller's own. Grids are compared in full: a hash
/// only says where to look.
#[derive(Default)]
pub(crate) struct GridSet {
    /// For each member: the packed grid, two bytes for the length of its note, and the note.
    arena: Vec<u8>,
    table: HashTable<Slot>,
    hasher: RandomState,
}

/// Nine bytes with no padding. Keeping the hash lets the table grow without reading the arena.
struct Slot {
    hash: [u8; 4],
    start: [u8; 5],
}

impl GridSet {
    /// Adds `grid`, and returns whether it is new.
    pub(crate) fn insert(&mut self, grid: &Grid) -> bool {
        self.insert_noted(grid, |_| ()).is_none()
    }

    /// If `grid` is a member, returns its note. Otherwise adds it, with the note that `write_note`
    /// appends to its argument, which must be under 64 KiB.
    pub(crate) fn insert_noted(
        &mut self,
        grid: &Grid,
        write_note: impl FnOnce(&mut Vec<u8>),
    ) -> Option<&[u8]> {
        let start = self.arena.len();
        pack(grid, &mut self.arena);
        let (members, key) = self.arena.split_at(start);
        let hash = (self.hasher.hash_one(key) as u32).to_le_bytes();
        let is_same = |slot: &Slot| slot.hash == hash && members[slot.start()..].starts_with(key);
        match self.table.entry(spread(hash), is_same, |slot| spread(slot.hash)) {
            Entry::Occupied(member) => {
                let note = member.get().start() + key.len();
                self.arena.truncate(start);
                let (length, rest) = self.arena[note..].split_first_chunk().expect("a length follows a grid");
                Some(&rest[..usize::from(u16::from_le_bytes(*length))])
            }
            Entry::Vacant(place) => {
                place.insert(Slot::new(hash, start));
                self.arena.extend([0; 2]);
                let note = self.arena.len();
                write_note(&mut self.arena);
                let length = u16::try_from(self.arena.len() - note).expect("a note is under 64 KiB");
                self.arena[note - 2..note].copy_from_slice(&length.to_le_bytes());
                None
            }
        }
    }
}

impl Slot {
    fn new(hash: [u8; 4], start: usize) -> Self {
        let [start @ .., 0, 0, 0] = (start as u64).to_le_bytes() else {
            panic!("a set of grids holds at most a terabyte");
        };
        Self { hash, start }
    }

    fn start(&self) -> usize {
        self.start.iter().rfold(0, |start, &byte| start << 8 | usize::from(byte))
    }
}

/// The table takes its position from the low bits of a hash and its tag from the high ones.
fn spread(hash: [u8; 4]) -> u64 {
    u64::from(u32::from_le_bytes(hash)) * 0x1_0000_0001
}
