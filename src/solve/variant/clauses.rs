//! Learnt clauses. Each says that one of several variables has a value in its literal's set.
//!
//! A clause watches two literals that can still hold, and is not looked at until one cannot.

use super::board::{Board, Cause, DeadEnd, Literal, Var};

pub(super) struct Clauses {
    /// The first two of each clause are watched.
    literals: Vec<Literal>,
    clauses: Vec<Clause>,
    /// By variable.
    watches: Vec<Vec<Watch>>,
    woken: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Clause {
    start: u32,
    len: u16,
    /// The number of levels that it spanned when it was learnt. Few means useful.
    glue: u16,
    used: u32,
}

#[derive(Clone, Copy)]
struct Watch {
    set: u16,
    /// Another literal of the clause. While it holds, there is nothing to do.
    blocker: Literal,
    clause: u32,
}

impl Clauses {
    pub(super) fn new(vars: usize) -> Self {
        Self { literals: Vec::new(), clauses: Vec::new(), watches: vec![Vec::new(); vars], woken: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.clauses.len()
    }

    pub(super) fn literals(&self, id: u32) -> &[Literal] {
        let Clause { start, len, .. } = self.clauses[id as usize];
        &self.literals[start as usize..][..len.into()]
    }

    pub(super) fn touch(&mut self, id: u32, now: u32) {
        self.clauses[id as usize].used = now;
    }

    pub(super) fn add(&mut self, literals: &[Literal], glue: u16, used: u32) -> u32 {
        let id = self.clauses.len() as u32;
        self.clauses.push(Clause {
            start: self.literals.len() as u32,
            len: literals.len() as u16,
            glue,
            used,
        });
        self.literals.extend_from_slice(literals);
        if let [a, b, ..] = *literals {
            self.watches[usize::from(a.var)].push(Watch { set: a.set, blocker: b, clause: id });
            self.watches[usize::from(b.var)].push(Watch { set: b.set, blocker: a, clause: id });
        }
        id
    }

    /// Forgets half of the clauses, and gives the rest new numbers.
    pub(super) fn halve(&mut self, now: u32) {
        let (mut clauses, literals) = (std::mem::take(&mut self.clauses), std::mem::take(&mut self.literals));
        let k = 100;
        clauses.sort_by_key(|clause| {
            (u64::from(now.wrapping_sub(clause.used)) + k) * u64::from(clause.glue).pow(2)
        });
        self.watches.iter_mut().for_each(Vec::clear);
        for clause in &clauses[..clauses.len() / 2] {
            self.add(&literals[clause.start as usize..][..clause.len.into()], clause.glue, clause.used);
        }
    }

    /// Follows up the loss of values by `var`.
    #[inline]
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
                std::mem::swap(failed, next);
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
