//! The search: guess, propagate, and learn from each dead end.
//!
//! Solutions are not blocked by clauses, so counting them takes no memory. After each, the last guess
//! gives way to its opposite, and that level is a floor which no jump or restart passes.

use super::board::{Board, Cause, Literal};
use super::learn::Learner;
use super::network::{Agenda, Network};
use super::order::Order;
use crate::deadline::Deadline;

const NODES_BETWEEN_CLOCK_READINGS: u64 = 16;

/// The dead ends before the first restart. Later ones also wait half as many as all so far.
const RESTART: u64 = 500;

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Event {
    /// The board holds one that was not met before.
    Solution,
    Exhausted,
    /// The dead ends that were allowed are spent. The search can go on.
    Stalled,
    TimedOut,
}

pub(super) struct Search {
    pub(super) board: Board,
    pub(super) network: Network,
    learner: Learner,
    order: Order,
    /// For each level its guess, or `None` for the opposite of one that was searched to the end.
    guesses: Vec<Option<Literal>>,
    /// The highest level with no guess.
    floor: usize,
    is_on_solution: bool,
    nodes: u64,
    dead_ends: u64,
    next_restart: u64,
}

/// What to narrow next, and why.
type Move = (Literal, Cause);

impl Search {
    /// The board must be propagated.
    pub(super) fn new(board: Board, network: Network) -> Self {
        Self {
            order: Order::new(&board, &network),
            board,
            network,
            learner: Learner::new(),
            guesses: Vec::new(),
            floor: 0,
            is_on_solution: false,
            nodes: 0,
            dead_ends: 0,
            next_restart: RESTART,
        }
    }

    /// For each variable, its share in the dead ends so far. It is above 0.
    pub(super) fn activity(&self) -> &[f32] {
        &self.order.activity
    }

    /// Goes on to the next solution, unless the dead ends so far reach `patience`.
    pub(super) fn next(&mut self, patience: u64, deadline: Deadline) -> Event {
        loop {
            let mut next = if self.is_on_solution {
                self.is_on_solution = false;
                self.turn_back(self.board.level())
            } else if self.dead_ends >= patience {
                return Event::Stalled;
            } else if let Some(guess) = self.guess() {
                Some(guess)
            } else {
                self.is_on_solution = true;
                return Event::Solution;
            };
            loop {
                let Some((literal, cause)) = next else { return Event::Exhausted };
                self.nodes += 1;
                if self.nodes.is_multiple_of(NODES_BETWEEN_CLOCK_READINGS) && deadline.has_passed() {
                    return Event::TimedOut;
                }
                if self.survives(literal, cause) {
                    break;
                }
                next = self.retreat(literal);
            }
        }
    }

    fn survives(&mut self, Literal { var, set }: Literal, cause: Cause) -> bool {
        let seen = self.board.trail.len();
        self.board.narrow(var, set, cause).is_ok()
            && self.network.propagate(&mut self.board, seen, Agenda::default()).is_ok()
    }

    /// Opens a level, unless all is filled.
    fn guess(&mut self) -> Option<Move> {
        if self.dead_ends >= self.next_restart {
            self.rewind(self.floor);
            self.order.fade();
            self.next_restart = self.dead_ends + RESTART + self.dead_ends / 2;
        }
        self.network.clauses.tidy(&mut self.board.trail);
        let guess = self.order.choose(&self.board, &self.network)?;
        self.board.open_level();
        self.guesses.push(Some(guess));
        Some((guess, Cause::Assumed))
    }

    /// Leaves the dead end that `failed` led to.
    fn retreat(&mut self, failed: Literal) -> Option<Move> {
        self.dead_ends += 1;
        let Some(lesson) = self.learner.learn(&mut self.board, &mut self.network, self.floor) else {
            return self.turn_back(self.floor);
        };
        self.order.reward(failed.var, &self.learner.involved);
        self.rewind(lesson.level.max(self.floor));
        let id = self.network.clauses.learn(&self.learner.clause, lesson.glue);
        Some((self.learner.clause[0], Cause::Clause(id)))
    }

    /// With nothing more to find under `level`, opens a level for the opposite of the last guess up to it.
    fn turn_back(&mut self, level: usize) -> Option<Move> {
        let below = self.guesses[..level].iter().rposition(Option::is_some)?;
        let guess = self.guesses[below]?;
        self.rewind(below);
        self.board.open_level();
        self.guesses.push(None);
        self.floor = below + 1;
        Some((Literal { set: !guess.set, ..guess }, Cause::Assumed))
    }

    fn rewind(&mut self, level: usize) {
        self.board.rewind(level);
        self.guesses.truncate(level);
    }
}
