//! Eight groups side by side, for what follows from the places of a digit in each.
//!
//! Those are hidden singles, and locked candidates in any geometry: if a group must hold a digit, and can
//! only in a certain part, then no cell that sees all of that part holds it, and any cage that covers the
//! part does. Most looks find nothing, so all eight are taken at once and with no branch.

use std::ops::Range;

use super::board::{Board, Cause, DeadEnd, NO_VAR, Set, Sets, Var, bits, is_single};
use super::cells::Cells;
use super::group::Group;
use super::row::{Row, WIDTH};

pub(super) struct Bank {
    pub(super) groups: Range<usize>,
    /// The first cell of each group, then the second, and so on.
    cells: Vec<[Var; WIDTH]>,
    /// The board's note of the digits that each group must hold.
    pub(super) needed: usize,
    locks: Vec<Lock>,
}

/// One part of each group, or of those that have so many.
struct Lock {
    parts: [Part; WIDTH],
    /// For each of the bank's rows of cells, all ones in the lanes where the cell is outside the part.
    outside: Vec<Row>,
    /// The board's note of the digits that are known to be locked in each part.
    known: usize,
}

#[derive(Default)]
struct Part {
    /// A bit for each of its places in the group.
    places: Set,
    /// The other cells that see these, and no more of the group.
    watchers: Vec<Var>,
    /// The cages that share these cells with it, and no more.
    covers: Vec<usize>,
}

impl Bank {
    pub(super) fn new(ids: Range<usize>, groups: &[Group], board: &mut Board) -> Self {
        let (mut cells, mut needed) = (Vec::with_capacity(16), Row::EMPTY);
        for (lane, group) in groups[ids.clone()].iter().enumerate() {
            cells.resize(cells.len().max(group.cells.len()), [NO_VAR; WIDTH]);
            cells.iter_mut().zip(&group.cells).for_each(|(row, &cell)| row[lane] = cell);
            needed.0[lane] = group.always_needed();
        }
        Self { groups: ids, cells, needed: board.add_note(needed), locks: Vec::new() }
    }

    /// `cages` are the groups with a choice.
    pub(super) fn add_locks(
        &mut self,
        groups: &[Group],
        cages: Range<usize>,
        sees: &[Cells],
        board: &mut Board,
    ) {
        let parts_of = |group: &Group| {
            let covers = if group.choice.is_none() { cages.clone() } else { 0..0 };
            parts(group, covers.map(|id| (id, groups[id].members)), sees, &board.sets)
        };
        let mut left: Vec<_> = groups[self.groups.clone()].iter().map(parts_of).collect();
        while left.iter().any(|parts| !parts.is_empty()) {
            let parts: [Part; WIDTH] =
                std::array::from_fn(|lane| left.get_mut(lane).and_then(Vec::pop).unwrap_or_default());
            let places = Row(parts.each_ref().map(|part| part.places));
            let outside =
                (0..self.cells.len()).map(|at| (places & Row::splat(1 << at)).where_empty()).collect();
            self.locks.push(Lock { parts, outside, known: board.add_note(places.where_empty()) });
        }
    }

    /// The groups must be houses.
    #[inline(never)]
    pub(super) fn place_singles(&self, groups: &[Group], board: &mut Board) -> Result<(), DeadEnd> {
        let [mut once, mut twice, mut open] = [Row::EMPTY; 3];
        for &sets in self.gather(&board.sets, &mut [Row::EMPTY; 16]) {
            open = open | sets & !sets.without_lowest().where_empty();
            twice = twice | once & sets;
            once = once | sets;
        }
        let singles = board.notes[self.needed] & !once | open & !twice;
        if singles.union() == 0 { Ok(()) } else { self.place(&singles, groups, board) }
    }

    #[inline(never)]
    pub(super) fn lock_candidates(&self, groups: &[Group], board: &mut Board) -> Result<(), DeadEnd> {
        let mut buffer = [Row::EMPTY; 16];
        let rows = self.gather(&board.sets, &mut buffer);
        let (mut once, mut twice) = (Row::EMPTY, Row::EMPTY);
        for &sets in rows {
            twice = twice | once & sets;
            once = once | sets;
        }
        let unplaced = board.notes[self.needed] & twice;
        for lock in &self.locks {
            let known = board.notes[lock.known];
            let free =
                rows.iter().zip(&lock.outside).fold(known, |free, (&sets, &outside)| free | sets & outside);
            let locked = unplaced & !free;
            if locked.union() != 0 {
                board.notes[lock.known] = known | locked;
                self.lock(lock, &locked, groups, board)?;
            }
        }
        Ok(())
    }

    // What works lane by lane is out of line. Inlined, it makes the compiler take the callers' rows apart.

    #[inline(never)]
    fn gather<'a>(&self, sets: &Sets, buffer: &'a mut [Row; 16]) -> &'a [Row] {
        for (row, cells) in buffer.iter_mut().zip(&self.cells) {
            row.0.iter_mut().zip(cells).for_each(|(set, &cell)| *set = sets[cell]);
        }
        &buffer[..self.cells.len()]
    }

    #[inline(never)]
    fn place(&self, singles: &Row, groups: &[Group], board: &mut Board) -> Result<(), DeadEnd> {
        for lane in singles.lanes() {
            let id = self.groups.start + lane;
            bits(singles.0[lane]).try_for_each(|digit| groups[id].place(id, digit, board))?;
        }
        Ok(())
    }

    #[inline(never)]
    fn lock(&self, lock: &Lock, locked: &Row, groups: &[Group], board: &mut Board) -> Result<(), DeadEnd> {
        for lane in locked.lanes() {
            let Part { watchers, covers, .. } = &lock.parts[lane];
            for digit in bits(locked.0[lane]) {
                let cause = Cause::Locked((self.groups.start + lane) as u32, digit as u8);
                board.remove_from(watchers, 1 << digit, cause)?;
                covers.iter().try_for_each(|&cage| groups[cage].require(digit, cause, board))?;
            }
        }
        Ok(())
    }
}

/// The parts of `group` that a cell sees or a cage covers, of two open cells or more.
fn parts(
    group: &Group,
    cages: impl Iterator<Item = (usize, Cells)>,
    sees: &[Cells],
    sets: &Sets,
) -> Vec<Part> {
    let open = || group.cells.iter().enumerate().filter(|&(_, &cell)| !is_single(sets[cell]));
    let places_in =
        |cells: Cells| open().fold(0, |places, (at, &cell)| places | Set::from(cells.contains(cell)) << at);
    let [mut once, mut twice] = [Cells::default(); 2];
    for (_, &cell) in open() {
        twice = twice | once & sees[usize::from(cell)];
        once = once | sees[usize::from(cell)];
    }
    let (mut parts, mut left) = (Vec::new(), twice - group.members);
    while let Some(watcher) = left.iter().next() {
        let alike = open().fold(left, |alike, (_, &cell)| {
            let seen = sees[usize::from(cell)];
            if seen.contains(watcher) { alike & seen } else { alike - seen }
        });
        left = left - alike;
        parts.push(Part {
            places: places_in(sees[usize::from(watcher)]),
            watchers: alike.to_vec(),
            covers: Vec::new(),
        });
    }
    for (cage, cells) in cages.filter(|&(_, cells)| !(cells & group.members).is_empty()) {
        let places = places_in(cells);
        match parts.iter_mut().find(|part| part.places == places) {
            Some(part) => part.covers.push(cage),
            None if is_single(places) => {}
            None => parts.push(Part { places, watchers: Vec::new(), covers: vec![cage] }),
        }
    }
    parts
}
