//! The search: guess, propagate, and learn from each dead end.

use super::board::{Board, Cause, Literal, Set, Var, bits, is_single};
use super::learn::Learner;
use super::network::Network;
use crate::deadline::Deadline;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// The board holds one that was not met before.
    Solution,
    Exhausted,
    /// The dead ends that were allowed are spent.
    Stalled,
    TimedOut,
}

pub(super) struct Search {
    pub(super) board: Board,
    network: Network,
    learner: Learner,
    /// For each level its guess, or `None` if that is the opposite of one that was searched to the end.
    guesses: Vec<Option<Literal>>,
    /// The highest such level. Nothing may jump back over it, or solutions would be met again.
    floor: usize,
    activity: Vec<f32>,
    bump: f32,
    phase: Vec<Set>,
    pub(super) dead_ends: u64,
    pub(super) nodes: u64,
    pub(super) lits: u64,
    next_restart: u64,
    restarts: u64,
    room: usize,
    is_on_solution: bool,
}

impl Search {
    pub(super) fn new(board: Board, network: Network) -> Self {
        let vars = board.vars;
        Self {
            board,
            network,
            learner: Learner::new(),
            guesses: Vec::new(),
            floor: 0,
            activity: vec![1.0; vars],
            bump: 1.0,
            phase: vec![0; vars],
            dead_ends: 0,
            nodes: 0,
            lits: 0,
            next_restart: 100,
            restarts: 0,
            room: 2000,
            is_on_solution: false,
        }
    }

    pub(super) fn next(&mut self, patience: u64, deadline: Deadline) -> Event {
        let mut literal = None;
        if std::mem::take(&mut self.is_on_solution) {
            let Some(opposite) = self.turn_back(self.board.level()) else { return Event::Exhausted };
            literal = Some((opposite, Cause::Assumed));
        }
        loop {
            self.nodes += 1;
            if self.nodes.is_multiple_of(32) && deadline.has_passed() {
                return Event::TimedOut;
            }
            let (Literal { var, set }, cause) = match literal.take() {
                Some(literal) => literal,
                None => {
                    if self.dead_ends >= patience {
                        return Event::Stalled;
                    }
                    if self.dead_ends >= self.next_restart {
                        self.restart();
                    }
                    let Some(guess) = self.choose() else {
                        self.is_on_solution = true;
                        return Event::Solution;
                    };
                    self.board.open_level();
                    self.guesses.push(Some(guess));
                    (guess, Cause::Assumed)
                }
            };
            let seen = self.board.trail.len();
            if self
                .board
                .narrow(var, set, cause)
                .and_then(|()| self.network.propagate(&mut self.board, seen))
                .is_ok()
            {
                continue;
            }
            self.dead_ends += 1;
            for (phase, &set) in self.phase.iter_mut().zip(&self.board.sets.0) {
                *phase = if is_single(set) { set } else { *phase };
            }
            literal = Some(match self.learner.learn(&mut self.board, &mut self.network, self.floor) {
                Some(lesson) => {
                    self.reward();
                    self.rewind(lesson.level.max(self.floor));
                    self.lits += self.learner.clause.len() as u64;
                    let id = self.network.clauses.add(&self.learner.clause, lesson.glue, self.learner.now);
                    (self.learner.clause[0], Cause::Clause(id))
                }
                None => match self.turn_back(self.floor) {
                    Some(opposite) => (opposite, Cause::Assumed),
                    None => return Event::Exhausted,
                },
            });
        }
    }

    fn rewind(&mut self, level: usize) {
        self.board.rewind(level);
        self.guesses.truncate(level);
    }

    /// With nothing more to find under `level`, opens a level for the opposite of the last guess up to it.
    fn turn_back(&mut self, level: usize) -> Option<Literal> {
        let (below, guess) =
            self.guesses[..level].iter().enumerate().rev().find_map(|(at, guess)| Some((at, (*guess)?)))?;
        self.rewind(below);
        self.board.open_level();
        self.guesses.push(None);
        self.floor = below + 1;
        Some(Literal { set: !guess.set, ..guess })
    }

    fn restart(&mut self) {
        self.rewind(self.floor);
        self.restarts += 1;
        self.next_restart = self.dead_ends + 100;
        if self.network.clauses.len() > self.room {
            self.network.clauses.halve(self.learner.now);
            self.room += 100;
        }
    }

    fn reward(&mut self) {
        for (activity, &involved) in self.activity.iter_mut().zip(&self.learner.involved.0) {
            *activity += if involved != 0 { self.bump } else { 0.0 };
        }
        self.bump *= 1.05;
        if self.bump > 1e20 {
            self.bump *= 1e-20;
            self.activity.iter_mut().for_each(|activity| *activity = *activity * 1e-20 + 1e-10);
        }
    }

    fn choose(&self) -> Option<Literal> {
        let weights: [f32; 17] = std::array::from_fn(|n| if n < 2 { 0.0 } else { 1.0 / n as f32 });
        let (mut best, mut best_score) = (None, 0.0);
        for (var, (&set, activity)) in self.board.sets.0.iter().zip(&self.activity).enumerate() {
            let score = activity * weights[set.count_ones() as usize];
            if score > best_score {
                (best, best_score) = (Some(var), score);
            }
        }
        let var = best?;
        let set = self.board.sets.0[var];
        let liked = if set & self.phase[var] != 0 { self.phase[var] } else { set };
        let bit = bits(liked).next()?;
        Some(Literal { var: var as Var, set: 1 << bit })
    }
}
