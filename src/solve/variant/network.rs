//! A puzzle's propagators: running them until nothing changes, and asking one for its reasons.

use std::array;

use super::bank::Bank;
use super::board::{Board, Cause, DeadEnd, MAX_VARS, Set, Sets, Step, Var, is_single};
use super::cells::Cells;
use super::clauses::Clauses;
use super::group::Group;
use super::link::{Link, Partners};
use super::row::WIDTH;
use super::sum::Sum;
use super::walk::Walk;

/// The kinds of propagator that wait their turn, cheapest first.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Singles,
    Cage,
    Locks,
    Sum,
    Walk,
}

/// For each [`Kind`], a bit for each propagator. Beyond 64 of a kind, several share a bit.
#[derive(Clone, Copy, Default)]
pub(super) struct Agenda([u64; 5]);

impl Agenda {
    pub(super) fn insert(&mut self, kind: Kind, id: usize) {
        self.0[kind as usize] |= 1 << (id % 64);
    }

    fn has(&self, kind: Kind) -> bool {
        self.0[kind as usize] != 0
    }
}

/// What follows from a change to one variable.
#[derive(Clone, Default)]
pub(super) struct Wiring {
    /// The cells that differ from it.
    pub(super) peers: Vec<Var>,
    pub(super) links: Vec<u32>,
    pub(super) wakes: Agenda,
}

#[derive(Default)]
pub(super) struct Network {
    pub(super) wiring: Vec<Wiring>,
    /// The peers again, as sets.
    pub(super) sees: Vec<Cells>,
    pub(super) links: Vec<Link>,
    pub(super) partners: Vec<Partners>,
    /// The houses, and then the cages.
    pub(super) groups: Vec<Group>,
    pub(super) houses: usize,
    /// Those of the houses, and then those of the cages.
    pub(super) banks: Vec<Bank>,
    pub(super) sums: Vec<Sum>,
    /// In a strong network, how many of those are the puzzle's own. The rest follow from them.
    pub(super) own_sums: usize,
    pub(super) walks: Vec<Walk>,
    pub(super) clauses: Clauses,
}

/// Who has yet to hear of the steps on the trail.
struct Backlog {
    /// How many steps have been followed.
    seen: usize,
    due: Agenda,
    /// A bit for each variable that has changed since the clauses looked at it.
    changed: [u64; MAX_VARS / 64],
}

impl Backlog {
    fn pop_changed(&mut self) -> Option<Var> {
        let (at, word) = self.changed.iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let var = at as Var * 64 + word.trailing_zeros() as Var;
        *word &= *word - 1;
        Some(var)
    }
}

impl Network {
    /// Draws every consequence of the steps from `seen` on, and runs what is `due` in any case.
    pub(super) fn propagate(&mut self, board: &mut Board, seen: usize, due: Agenda) -> Result<(), DeadEnd> {
        let backlog = &mut Backlog { seen, due, changed: [0; _] };
        let house_banks = self.houses.div_ceil(WIDTH);
        self.follow(board, backlog)?;
        loop {
            let (groups, banks) = (&self.groups, &self.banks);
            if backlog.due.has(Kind::Singles) || backlog.due.has(Kind::Cage) {
                self.take_turns(Kind::Singles, house_banks, board, backlog, |id, board| {
                    banks[id].place_singles(groups, board)
                })?;
                self.take_turns(Kind::Cage, groups.len() - self.houses, board, backlog, |cage, board| {
                    let needed = groups[self.houses + cage].fit_mixes(self.houses + cage, board)?;
                    board.notes[banks[house_banks + cage / WIDTH].needed].0[cage % WIDTH] = needed;
                    Ok(())
                })?;
            } else if backlog.due.has(Kind::Locks) {
                self.take_turns(Kind::Locks, banks.len(), board, backlog, |id, board| {
                    banks[id].lock_candidates(groups, board)
                })?;
            } else if let Some(var) = backlog.pop_changed() {
                self.clauses.propagate(var, board)?;
                self.follow(board, backlog)?;
            } else if backlog.due.has(Kind::Sum) {
                self.take_turns(Kind::Sum, self.sums.len(), board, backlog, |id, board| {
                    self.sums[id].propagate(id as u32, &self.sees, board)
                })?;
            } else if backlog.due.has(Kind::Walk) {
                self.take_turns(Kind::Walk, self.walks.len(), board, backlog, |id, board| {
                    self.walks[id].propagate(id as u32, board)
                })?;
            } else {
                return Ok(());
            }
        }
    }

    /// Runs once each of the `count` propagators of a kind that is due.
    #[inline(always)]
    fn take_turns(
        &self,
        kind: Kind,
        count: usize,
        board: &mut Board,
        backlog: &mut Backlog,
        run: impl Fn(usize, &mut Board) -> Result<(), DeadEnd>,
    ) -> Result<(), DeadEnd> {
        let mut waiting = backlog.due.0[kind as usize];
        while waiting != 0 {
            let mut id = waiting.trailing_zeros() as usize;
            waiting &= waiting - 1;
            backlog.due.0[kind as usize] &= !(1 << id);
            while id < count {
                run(id, board)?;
                id += 64;
            }
            self.follow(board, backlog)?;
        }
        Ok(())
    }

    /// Passes each new step on to the variable's peers and links, and wakes the rest.
    #[inline]
    fn follow(&self, board: &mut Board, backlog: &mut Backlog) -> Result<(), DeadEnd> {
        while let Some(&Step { var, left, .. }) = board.trail.get(backlog.seen) {
            let Wiring { peers, links, wakes } = &self.wiring[usize::from(var)];
            backlog.seen += 1;
            backlog.due.0 = array::from_fn(|kind| backlog.due.0[kind] | wakes.0[kind]);
            backlog.changed[usize::from(var) % MAX_VARS / 64] |= 1 << (var % 64);
            if is_single(left) {
                board.remove_from(peers, left, Cause::Peer(var))?;
            }
            for &id in links {
                let link = self.links[id as usize];
                board.narrow(
                    link.to,
                    self.partners[link.forth as usize].of(board.sets[var]),
                    Cause::Link(id),
                )?;
            }
        }
        Ok(())
    }

    /// Moves the blame from `values`, which `step` took, to earlier losses from which that followed.
    /// `sets` are as they were before the step.
    pub(super) fn explain(&mut self, step: Step, values: Set, sets: &Sets, blamed: &mut Sets) {
        let var = step.var;
        // The same losses often rule out more than was asked.
        let mut explained = values;
        match step.cause {
            Cause::Assumed => unreachable!("an assumption is the first step of its level"),
            Cause::Peer(peer) => blamed[peer] |= !values,
            Cause::Link(id) => {
                let link = self.links[id as usize];
                blamed[link.from] |= self.partners[link.back as usize].of(values);
                explained = !self.partners[link.forth as usize].of(!blamed[link.from]);
            }
            Cause::LastPlace(id, digit) => {
                self.groups[id as usize].explain_places(digit, |cell| cell == var, blamed);
                explained = !(1 << digit);
            }
            Cause::Locked(id, digit) => {
                let is_place =
                    |cell| sets[cell] >> digit & 1 != 0 || self.sees[usize::from(var)].contains(cell);
                self.groups[id as usize].explain_places(digit, is_place, blamed);
            }
            Cause::Unmixed(id) => self.groups[id as usize].explain_unmixed(var, values, sets, blamed),
            Cause::Unfit(id) => self.groups[id as usize].explain_unfit(values, sets, blamed),
            Cause::Sum(id) => self.sums[id as usize].explain(var, values, sets, blamed),
            Cause::LastThree(id) => self.sums[id as usize].explain_last_three(var, values, sets, blamed),
            Cause::Walk(id) => self.walks[id as usize].explain(var, values, sets, blamed),
            Cause::Clause(id) => {
                for literal in self.clauses.consult(id) {
                    if literal.var == var {
                        explained = !literal.set
                    } else {
                        blamed[literal.var] |= literal.set
                    }
                }
            }
        }
        blamed[var] &= !explained;
    }
}
