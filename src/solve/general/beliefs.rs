//! Educated guesses, by belief propagation.
//!
//! Each group tells each of its candidates how much room the others leave it, judging them by what
//! their other three groups say. The product of a candidate's four messages estimates the odds that
//! a solution holds it. Bad estimates cost time, never correctness.
//!
//! Only `+`, `-`, `*` and `/` are used, in a fixed order, so every platform makes the same guesses.

use super::board::Board;
use super::geometry::Candidate;

/// How much a candidate counts as its own rival. Exact propagation has 0, but a line and a box
/// share several cells and echo each other, which this damps.
const SELF_DOUBT: f32 = 0.15;

/// Keeps a product of four messages within the range of `f32`.
const STRONGEST_MESSAGE: f32 = 1e6;

struct Belief {
    candidate: Candidate,
    groups: [u16; 4],
    /// From each of `groups`.
    messages: [f32; 4],
}

impl Belief {
    fn odds(&self) -> f32 {
        self.odds_without(0) * self.messages[0]
    }

    fn odds_without(&self, kind: usize) -> f32 {
        self.messages[(kind + 1) % 4] * self.messages[(kind + 2) % 4] * self.messages[(kind + 3) % 4]
    }
}

/// Estimates for the candidates of a board. They carry over from guess to guess, so one round of
/// messages for each is enough, and no two searches go the same way.
pub(super) struct Beliefs {
    all: Vec<Belief>,
    /// Indices into `all`.
    allowed: Vec<usize>,
    /// By group: the sum of its candidates' odds.
    totals: Vec<f32>,
}

impl Beliefs {
    pub(super) fn new(board: &Board) -> Self {
        let belief = |candidate| {
            let groups = board.geometry.groups_of(candidate).map(|(group, _)| group as u16);
            Belief { candidate, groups, messages: [1.0; 4] }
        };
        Self {
            all: board.candidates().map(belief).collect(),
            allowed: Vec::new(),
            totals: vec![0.0; board.sets().len()],
        }
    }

    /// The candidate most likely to be right, or `None` if the grid is solved. `board` must have
    /// gained none since [`Self::new`].
    pub(super) fn likeliest(&mut self, board: &Board) -> Option<Candidate> {
        self.allowed.clear();
        self.allowed.extend((0..self.all.len()).filter(|&at| board.allows(self.all[at].candidate)));
        self.totals.fill(0.0);
        for kind in 0..4 {
            self.renew_messages(kind);
        }
        // Positive floats are in the same order as their bits.
        let allowed = self.allowed.iter().map(|&at| &self.all[at]);
        allowed.max_by_key(|belief| belief.odds().to_bits()).map(|belief| belief.candidate)
    }

    /// Hears from all cells, all rows, all columns or all boxes.
    fn renew_messages(&mut self, kind: usize) {
        for belief in self.allowed.iter().map(|&at| &self.all[at]) {
            self.totals[usize::from(belief.groups[kind])] += belief.odds_without(kind);
        }
        for &at in &self.allowed {
            let belief = &mut self.all[at];
            let total = self.totals[usize::from(belief.groups[kind])];
            let rivals = total - (1.0 - SELF_DOUBT) * belief.odds_without(kind);
            belief.messages[kind] = 1.0 / rivals.clamp(1.0 / STRONGEST_MESSAGE, STRONGEST_MESSAGE);
        }
    }
}
