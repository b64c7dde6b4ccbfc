//! The time limit on one puzzle.

use std::time::{Duration, Instant};

use crate::halt::Halt;

/// What each puzzle is allowed. A halt ends its time at once.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub(crate) timeout: Option<Duration>,
    pub(crate) halt: Halt,
}

impl Limit {
    pub(crate) const NONE: Self = Self { timeout: None, halt: Halt::NEVER };

    /// The deadline for work that starts now.
    pub(crate) fn start(self) -> Deadline {
        let moment = self.timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Deadline { moment, halt: self.halt }
    }
}

/// The moment at which work on a puzzle is given up, if there is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline {
    moment: Option<Instant>,
    halt: Halt,
}

impl Deadline {
    /// For work whose result must not depend on the clock.
    pub(crate) const NEVER: Self = Self { moment: None, halt: Halt::NEVER };

    /// `timeout` from now.
    pub(crate) fn after(timeout: Option<Duration>) -> Self {
        Limit { timeout, ..Limit::NONE }.start()
    }

    pub(crate) fn remaining(self) -> Limit {
        let timeout = self.moment.map(|moment| moment.saturating_duration_since(Instant::now()));
        Limit { timeout, halt: self.halt }
    }

    /// The deadline at which half of the remaining time is spent.
    pub(crate) fn halfway(self) -> Self {
        let left = self.remaining();
        Limit { timeout: left.timeout.map(|time| time / 2), ..left }.start()
    }

    /// Whether it has passed by a halt, which takes no look at the clock.
    pub(crate) fn is_halted(self) -> bool {
        self.halt.is_raised()
    }

    /// Reads the clock, so a hot loop should ask only now and then.
    pub(crate) fn has_passed(self) -> bool {
        self.is_halted() || self.moment.is_some_and(|moment| Instant::now() >= moment)
    }
}
