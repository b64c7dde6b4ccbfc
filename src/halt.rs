//! Stopping work from another thread, however deep in a search it is.
//!
//! A solver and a deadline are `Copy`, so they cannot own a share of a flag. They watch a counter
//! that lives for ever instead, and that is used again once its work is over.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// Counters that no [`Switch`] has. Nobody waits for the lock, which a fork may have left held.
static SPARE: Mutex<Vec<&'static AtomicU64>> = Mutex::new(Vec::new());

/// A signal to give up: a counter, and its value until the signal is raised.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Halt(Option<(&'static AtomicU64, u64)>);

/// The owner of a [`Halt`], which is raised when this is dropped.
#[derive(Debug)]
pub(crate) struct Switch(Halt);

impl Halt {
    pub(crate) const NEVER: Self = Self(None);

    #[inline]
    pub(crate) fn is_raised(self) -> bool {
        self.0.is_some_and(|(counter, calm)| counter.load(Ordering::Acquire) != calm)
    }

    /// Raising it again does nothing, so it cannot reach the counter's next owner.
    pub(crate) fn raise(self) {
        if let Some((counter, calm)) = self.0 {
            let _ = counter.compare_exchange(calm, calm + 1, Ordering::AcqRel, Ordering::Acquire);
        }
    }
}

impl Switch {
    pub(crate) fn new() -> Self {
        let spare = SPARE.try_lock().ok().and_then(|mut spare| spare.pop());
        let counter = spare.unwrap_or_else(|| Box::leak(Box::default()));
        Self(Halt(Some((counter, counter.load(Ordering::Acquire)))))
    }

    pub(crate) fn halt(&self) -> Halt {
        self.0
    }
}

impl Drop for Switch {
    fn drop(&mut self) {
        self.0.raise();
        if let (Halt(Some((counter, _))), Ok(mut spare)) = (self.0, SPARE.try_lock()) {
            spare.push(counter);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_counter_that_is_used_again_keeps_its_owners_apart() {
        let old = Switch::new().halt();
        let switch = Switch::new();
        old.raise();
        assert!(old.is_raised() && !switch.halt().is_raised());
        switch.halt().raise();
        assert!(switch.halt().is_raised());
    }
}
