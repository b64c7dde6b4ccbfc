//! From a dead end to a clause that rules it out.
//!
//! The blame starts with all values of the variable that has none left. Going back along the trail, each
//! blamed loss is replaced by its reasons, until only one variable is blamed for the last level. The
//! clause says that some blamed value stays.

use super::board::{Board, Cause, Literal, MAX_VARS, Sets};
use super::network::Network;

pub(super) struct Learner {
    /// Values that cannot all be lost.
    blamed: Sets,
    /// Every value that was blamed on the way.
    pub(super) involved: Sets,
    /// The variable of the last level comes first, and one of the next highest second.
    pub(super) clause: Vec<Literal>,
}

/// What a clause is good for.
pub(super) struct Lesson {
    /// The earliest level at which it narrows its first variable.
    pub(super) level: usize,
    /// How many levels it spans.
    pub(super) glue: u16,
}

impl Learner {
    pub(super) fn new() -> Self {
        Self { blamed: Sets::EMPTY, involved: Sets::EMPTY, clause: Vec::new() }
    }

    /// `None` if the levels up to `floor` are to blame. Either way, the board must be rewound afterwards.
    pub(super) fn learn(&mut self, board: &mut Board, network: &mut Network, floor: usize) -> Option<Lesson> {
        let level = self.trace(board, network, floor)?;
        // A digit that was lost to a peer need not be named beside that peer.
        for step in board.trail[board.steps_after(0)..board.steps_after(level - 1)].iter().rev() {
            if let Cause::Peer(peer) = step.cause
                && self.blamed[peer] == !step.lost
            {
                self.blamed[step.var] &= !step.lost;
            }
        }
        Some(self.write_clause(board, level))
    }

    /// Undoes steps and moves the blame. Returns the level for which one variable is left to blame.
    fn trace(&mut self, board: &mut Board, network: &mut Network, floor: usize) -> Option<usize> {
        let mut level = Some(board.level()).filter(|&level| level > floor)?;
        // What was lost before any guess needs no reason, so it is as good as blamed.
        self.blamed.0.iter_mut().zip(board.sets_after(0)).for_each(|(blamed, root)| *blamed = !root);
        self.involved.0[..board.vars].fill(0);
        self.blamed[board.trail.last()?.var] = !0;
        // At least so many variables are blamed for this level. A step settles one at most.
        let mut open: u16 = 0;
        for at in (board.steps_after(floor)..board.trail.len()).rev() {
            level -= usize::from(at < board.steps_after(level - 1));
            let step = board.trail[at];
            board.sets[step.var] |= step.lost;
            let values = self.blamed[step.var] & step.lost;
            if values == 0 {
                continue;
            }
            self.involved[step.var] |= values;
            if open <= 1 {
                let blames = self.blamed.0.iter().zip(board.sets_after(level - 1));
                open = blames.map(|(blamed, before)| u16::from(blamed & before != 0)).sum();
                if open == 1 && step.left != 0 {
                    return Some(level);
                }
            }
            open -= 1;
            network.explain(step, values, &board.sets, &mut self.blamed);
            self.blamed[step.var] |= !board.sets_after(0)[usize::from(step.var)];
            debug_assert!(
                self.blamed.0[..board.vars].iter().zip(board.sets.0).all(|(blamed, set)| blamed & set == 0)
            );
        }
        None
    }

    fn write_clause(&mut self, board: &Board, top: usize) -> Lesson {
        // A literal failed at the level that counts the earlier ones at which it could still hold.
        let mut levels = [0u16; MAX_VARS];
        for level in 0..top {
            for ((count, blamed), left) in levels.iter_mut().zip(&self.blamed.0).zip(board.sets_after(level))
            {
                *count += u16::from(blamed & left != 0);
            }
        }
        let level = |literal: &Literal| levels[usize::from(literal.var)];
        let mut len = 0;
        self.clause.resize(board.vars, Literal { var: 0, set: 0 });
        for (var, root) in (0..).zip(board.sets_after(0)) {
            let set = self.blamed[var] & root;
            self.involved[var] |= set;
            self.clause[len] = Literal { var, set };
            len += usize::from(set != 0);
        }
        self.clause.truncate(len);
        for place in 0..len.min(2) {
            let highest = (place..len).max_by_key(|&at| level(&self.clause[at])).unwrap_or(place);
            self.clause.swap(place, highest);
        }
        let spanned = self.clause.iter().fold(0u64, |spanned, literal| spanned | 1 << (level(literal) % 64));
        Lesson { level: self.clause.get(1).map_or(0, level).into(), glue: spanned.count_ones() as u16 }
    }
}
