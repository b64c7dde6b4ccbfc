//! Learnt clauses. Each says that one of several variables has a value in its literal's set.
//!
//! A clause watches two literals that can still hold, and is not looked at until one cannot.

use std::mem;

use super::board::{Board, Cause, DeadEnd, Literal, Set, Step, Var};

/// How many clauses are kept at first, and how many more each time that they are halved.
const FIRST_ROOM: usize = 1000;
const MORE_ROOM: usize = 30;

/// Added to the time since a clause was used, so that among recent ones the glue decides.
const GRACE: u64 = 100;

#[derive(Default)]
pub(super) struct Clauses {
    /// How many have been learnt.
    now: u32,
    halvings: usize,
    /// The first two of each clause are watched.
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// By variable.
    watches: Vec<Vec<Watch>>,
    /// Scratch: the places of the watches that need a look.
    woken: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u16,
    /// The number of levels that it spanned when it was learnt. Few means useful.
    glue: u16,
    /// When it was last the reason for a dead end.
    used: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    set: Set,
    /// Another literal of the clause. While it holds, there is nothing to do.
    blocker: Literal,
    clause: u32,
}

impl Clauses {
    pub(super) fn new(vars: usize) -> Self {
        Self { watches: vec![Vec::new(); vars], ..Self::default() }
    }

    /// The literals of a clause that has proved useful.
    pub(super) fn consult(&mut self, id: u32) -> &[Literal] {
        let clause = &mut self.clauses[id as usize];
        clause.used = self.now;
        &self.literals[clause.start as usize..][..clause.len.into()]
    }

    pub(super) fn learn(&mut self, literals: &[Literal], glue: u16) -> u32 {
        self.now = self.now.wrapping_add(1);
        self.add(literals, glue, self.now)
    }

    fn add(&mut self, literals: &[Literal], glue: u16, used: u32) -> u32 {
        let id = self.clauses.len() as u32;
        let (start, len) = (self.literals.len() as u32, literals.len() as u16);
        self.clauses.push(Clause { start, len, glue, used });
        self.literals.extend_from_slice(literals);
        if let [a, b, ..] = *literals {
            self.watches[usize::from(a.var)].push(Watch { set: a.set, blocker: b, clause: id });
            self.watches[usize::from(b.var)].push(Watch { set: b.set, blocker: a, clause: id });
        }
        id
    }

    /// If the clauses are too many, forgets the worse half, but none that is the cause of a step.
    pub(super) fn tidy(&mut self, trail: &mut [Step]) {
        if self.clauses.len() < FIRST_ROOM + self.halvings * MORE_ROOM {
            return;
        }
        self.halvings += 1;
        let (clauses, literals) = (mem::take(&mut self.clauses), mem::take(&mut self.literals));
        let staleness = |clause: &Clause| {
            (u64::from(self.now.wrapping_sub(clause.used)) + GRACE) * u64::from(clause.glue).pow(2)
        };
        let mut order: Vec<usize> = (0..clauses.len()).collect();
        order.sort_by_cached_key(|&id| staleness(&clauses[id]));
        self.watches.iter_mut().for_each(Vec::clear);
        let mut new_ids = vec![None; clauses.len()];
        let mut keep = |id: usize| {
            let Clause { start, len, glue, used } = clauses[id];
            *new_ids[id]
                .get_or_insert_with(|| self.add(&literals[start as usize..][..len.into()], glue, used))
        };
        for &id in &order[..order.len() / 2] {
            keep(id);
        }
        for step in trail {
            if let Cause::Clause(id) = &mut step.cause {
                *id = keep(*id as usize);
            }
        }
    }

    /// Follows up the loss of values by `var`.
    pub(super) fn propagate(&mut self, var: Var, board: &mut Board) -> Result<(), DeadEnd> {
        let (list, left) = (usize::from(var), board.sets[var]);
        if self.watches[list].is_empty() {
            return Ok(());
        }
        // Sifting first, with no branch, spares a misprediction for most watches.
        let mut count = 0;
        if self.woken.len() < self.watches[list].len() {
            self.woken.resize(self.watches[list].len() * 2, 0);
        }
        for (at, watch) in self.watches[list].iter().enumerate() {
            self.woken[count] = at as u32;
            count += usize::from(
                (watch.set & left == 0) & (board.sets[watch.blocker.var] & !watch.blocker.set != 0),
            );
        }
        for &at in self.woken[..count].iter().rev() {
            let id = self.watches[list][at as usize].clause;
            let Clause { start, len, .. } = self.clauses[id as usize];
            let [a, b, rest @ ..] = &mut self.literals[start as usize..][..len.into()] else { continue };
            let (failed, other) = if a.var == var { (a, *b) } else { (b, *a) };
            if board.sets[other.var] & !other.set == 0 {
                self.watches[list][at as usize].blocker = other;
            } else if let Some(next) =
                rest.iter_mut().find(|literal| board.sets[literal.var] & literal.set != 0)
            {
                if board.sets[next.var] & !next.set == 0 {
                    self.watches[list][at as usize].blocker = *next;
                    continue;
                }
                mem::swap(failed, next);
                self.watches[list].swap_remove(at as usize);
                self.watches[usize::from(failed.var)].push(Watch {
                    set: failed.set,
                    blocker: other,
                    clause: id,
                });
            } else {
                board.narrow(other.var, other.set, Cause::Clause(id))?;
            }
        }
        Ok(())
    }
}
