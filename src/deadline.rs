//! The time limit on one puzzle.

use std::time::{Duration, Instant};

/// The moment at which work on a puzzle is given up, if there is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    /// For work whose result must not depend on the clock.
    pub(crate) const NEVER: Self = Self(None);

    /// `timeout` from now.
    pub(crate) fn after(timeout: Option<Duration>) -> Self {
        Self(timeout.and_then(|timeout| Instant::now().checked_add(timeout)))
    }

    pub(crate) fn remaining(self) -> Option<Duration> {
        self.0.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Reads the clock, so a hot loop should ask only now and then.
    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|deadline| Instant::now() >= deadline)
    }
}
