//! From a dead end to a clause that rules it out.
//!
//! The blame starts with all values of the variable that has none left. Going back along the trail,
//! each blamed loss is replaced by its reasons, until one variable alone is blamed for the last level.

use super::board::{Board, Cause, Literal, Set, Sets, Var};
use super::network::Network;

pub(super) struct Learner {
    /// Values that cannot all be lost together.
    blamed: Sets,
    premises: Vec<Literal>,
    /// The variable of the last level comes first, and one of the next highest second.
    pub(super) clause: Vec<Literal>,
    /// Every value that was blamed on the way.
    pub(super) involved: Sets,
    pub(super) now: u32,
}

/// What a clause is good for.
pub(super) struct Lesson {
    /// The earliest level at which it narrows its first variable.
    pub(super) level: usize,
    pub(super) glue: u16,
}

impl Learner {
    pub(super) fn new() -> Self {
        Self { blamed: Sets::EMPTY, premises: Vec::new(), clause: Vec::new(), involved: Sets::EMPTY, now: 0 }
    }

    /// `None` if the levels up to `floor` are to blame. Either way, the board must be rewound afterwards.
    pub(super) fn learn(&mut self, board: &mut Board, network: &mut Network, floor: usize) -> Option<Lesson> {
        let vars = board.vars;
        if board.level() <= floor {
            return None;
        }
        self.now = self.now.wrapping_add(1);
        // What was lost before any guess needs no reason, so it is as good as blamed.
        self.blamed.0.iter_mut().zip(board.sets_after(0)).for_each(|(blamed, root)| *blamed = !root);
        self.involved.0[..vars].fill(0);
        let (mut at, mut level) = (board.trail.len(), board.level());
        self.blamed[board.trail[at - 1].var] = !0;
        let last = loop {
            at -= 1;
            let step = board.trail[at];
            if at < board.steps_after(level - 1) {
                level -= 1;
                if level <= floor {
                    return None;
                }
            }
            board.sets[step.var] |= step.lost;
            let values = self.blamed[step.var] & step.lost;
            if values == 0 {
                continue;
            }
            self.involved[step.var] |= values;
            let before = board.sets_after(level - 1);
            let open: u16 = self
                .blamed
                .0
                .iter()
                .zip(before)
                .map(|(blamed, before)| u16::from(blamed & before != 0))
                .sum();
            if open == 1 && step.left != 0 {
                break step.var;
            }
            if let Cause::Clause(id) = step.cause {
                network.clauses.touch(id, self.now);
            }
            let ruled_out = network.explain(step, values, &board.sets, &self.blamed, &mut self.premises);
            debug_assert_eq!(values & !ruled_out, 0);
            self.blamed[step.var] &= !(ruled_out & board.sets_after(0)[usize::from(step.var)]);
            for &Literal { var, set } in &self.premises {
                debug_assert_eq!(set & board.sets[var], 0, "{step:?}");
                self.blamed[var] |= set;
            }
        };

        self.shorten(board, network, at, floor, last);

        Some(self.write_clause(board, last, level))
    }

    /// Drops each loss before step `end` whose reasons are blamed anyway.
    fn shorten(&mut self, board: &mut Board, network: &mut Network, end: usize, floor: usize, last: Var) {
        for at in (board.steps_after(floor)..end).rev() {
            let step = board.trail[at];
            board.sets[step.var] |= step.lost;
            let values = self.blamed[step.var] & step.lost;
            if values != 0 && step.cause != Cause::Assumed && step.var != last {
                let ruled_out = network.explain(step, values, &board.sets, &self.blamed, &mut self.premises);
                if self.premises.iter().all(|premise| premise.set & !self.blamed[premise.var] == 0) {
                    self.blamed[step.var] &= !(ruled_out & board.sets_after(0)[usize::from(step.var)]);
                }
            }
        }
    }

    fn write_clause(&mut self, board: &Board, last: Var, top: usize) -> Lesson {
        let root = board.sets_after(0);
        let (mut highest, mut levels) = (0, 0u64);
        self.clause.clear();
        self.clause.push(Literal { var: last, set: self.blamed[last] & root[usize::from(last)] });
        for (var, root) in (0..).zip(root) {
            let set: Set = self.blamed[var] & root;
            self.involved[var] |= set;
            if set != 0 && var != last {
                let level = (1..top)
                    .find(|&level| board.sets_after(level)[usize::from(var)] & set == 0)
                    .expect("it was lost before the last level");
                levels |= 1 << (level % 64);
                self.clause.push(Literal { var, set });
                if level > highest {
                    highest = level;
                    let end = self.clause.len() - 1;
                    self.clause.swap(1, end);
                }
            }
        }
        Lesson { level: highest, glue: levels.count_ones() as u16 + 1 }
    }
}
