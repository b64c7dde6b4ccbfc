//! Parallel work on a stream of items, with the results in order.
//!
//! ```text
//! feeder thread  ->  waiting  ->  rayon: a task for each item  ->  results  ->  the caller
//! ```
//!
//! The feeder is a plain thread, so the pool never waits for input. The caller spawns the tasks,
//! which puts them in its own pool. If it is one of that pool's threads, it works while it waits.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use crate::halt::Halt;

const ITEMS_PER_THREAD: usize = 3;

/// How soon a caller that waits for stalled input notices a halt.
const NAP: Duration = Duration::from_millis(50);

/// Applies `work` to each item in the current rayon pool, and yields the results in order. Work on
/// the items also starts in order, and a panic in it is the caller's.
///
/// Only a few items for each thread are in flight, however slow one of them or the caller is. Once
/// `halt` is raised nothing more is yielded. Dropping the iterator raises it, and waits for nothing.
pub(crate) fn map_in_order<T: Send + 'static, U: Send + 'static>(
    items: impl Iterator<Item = T> + Send + 'static,
    halt: Halt,
    work: impl Fn(T) -> U + Send + Sync + 'static,
) -> Box<dyn Iterator<Item = U> + Send> {
    let (waiting, results) = Default::default();
    let state = State { waiting, results, taken: 0, without_task: 0, is_fed: false, is_dropped: false };
    let (has_news, has_room) = Default::default();
    let line = Arc::new(Line { state: Mutex::new(state), has_news, has_room, work: Box::new(work) });
    let (feeder, window) = (Arc::clone(&line), ITEMS_PER_THREAD * rayon::current_num_threads());
    thread::spawn(move || feeder.feed(items, window));
    Box::new(Results { line, halt })
}

struct Line<T, U> {
    state: Mutex<State<T, U>>,
    /// Wakes the caller.
    has_news: Condvar,
    /// Wakes the feeder.
    has_room: Condvar,
    work: Box<dyn Fn(T) -> U + Send + Sync>,
}

struct State<T, U> {
    /// Items that nobody has started, each with its number.
    waiting: VecDeque<(usize, T)>,
    /// A place for each item that is in flight.
    results: VecDeque<Option<thread::Result<U>>>,
    /// The number of the first of those.
    taken: usize,
    without_task: usize,
    is_fed: bool,
    is_dropped: bool,
}

impl<T, U> Line<T, U> {
    fn lock(&self) -> MutexGuard<'_, State<T, U>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn feed(&self, items: impl Iterator<Item = T>, window: usize) {
        let is_full = |state: &mut State<T, U>| state.results.len() >= window && !state.is_dropped;
        let ending = panic::catch_unwind(AssertUnwindSafe(|| {
            for numbered in items.enumerate() {
                let state = self.has_room.wait_while(self.lock(), is_full);
                let mut state = state.unwrap_or_else(PoisonError::into_inner);
                if state.is_dropped {
                    break;
                }
                state.waiting.push_back(numbered);
                state.results.push_back(None);
                state.without_task += 1;
                self.has_news.notify_one();
            }
        }));
        let mut state = self.lock();
        // A feeder that died must not pass for the end of the input.
        state.results.extend(ending.err().map(|cause| Some(Err(cause))));
        state.is_fed = true;
        self.has_news.notify_one();
    }

    /// Works on the earliest item that is waiting, if one is.
    fn work_on_next(&self) {
        let Some((number, item)) = self.lock().waiting.pop_front() else { return };
        let result = panic::catch_unwind(AssertUnwindSafe(|| (self.work)(item)));
        let mut state = self.lock();
        let place = number - state.taken;
        state.results[place] = Some(result);
        if place == 0 {
            self.has_news.notify_one();
        }
    }
}

struct Results<T, U> {
    line: Arc<Line<T, U>>,
    halt: Halt,
}

impl<T: Send + 'static, U: Send + 'static> Iterator for Results<T, U> {
    type Item = U;

    fn next(&mut self) -> Option<U> {
        let mut state = self.line.lock();
        // Work that was halted stores its result under the lock, so no such result gets past this test.
        while !self.halt.is_raised() {
            for _ in 0..mem::take(&mut state.without_task) {
                let line = Arc::clone(&self.line);
                rayon::spawn_fifo(move || line.work_on_next());
            }
            if let Some(result) = state.results.front_mut().and_then(Option::take) {
                state.results.pop_front();
                state.taken += 1;
                drop(state);
                self.line.has_room.notify_one();
                return Some(result.unwrap_or_else(|cause| panic::resume_unwind(cause)));
            } else if state.is_fed && state.results.is_empty() {
                break;
            } else if rayon::current_thread_index().is_some() && !state.waiting.is_empty() {
                drop(state);
                self.line.work_on_next();
                state = self.line.lock();
            } else {
                state = self.line.has_news.wait_timeout(state, NAP).unwrap_or_else(PoisonError::into_inner).0;
            }
        }
        None
    }
}

impl<T, U> Drop for Results<T, U> {
    fn drop(&mut self) {
        self.halt.raise();
        let mut state = self.line.lock();
        state.is_dropped = true;
        state.waiting.clear();
        self.line.has_room.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::iter;
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::mpsc;

    use super::*;
    use crate::halt::Switch;

    #[test]
    fn results_keep_their_order_when_early_items_are_slow() {
        let slow_start = |n: u64| {
            thread::sleep(Duration::from_millis(10u64.saturating_sub(n)));
            n
        };
        assert!(map_in_order(0..500, Halt::NEVER, slow_start).eq(0..500));
    }

    #[test]
    fn a_slow_caller_holds_back_the_input() {
        static TAKEN: AtomicUsize = AtomicUsize::new(0);
        let endless = iter::repeat_with(|| TAKEN.fetch_add(1, Ordering::Relaxed));
        let mut results = map_in_order(endless, Halt::NEVER, |n| n);
        assert_eq!(results.next(), Some(0));
        thread::sleep(Duration::from_millis(50));
        assert!(TAKEN.load(Ordering::Relaxed) <= ITEMS_PER_THREAD * rayon::current_num_threads() + 2);
    }

    #[test]
    fn the_work_stays_in_the_pool_of_the_caller_even_if_that_is_its_only_thread() {
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).thread_name(|_| "own".into());
            let is_own = |_| thread::current().name() == Some("own");
            let count = || map_in_order(0..200, Halt::NEVER, is_own).filter(|&is_own| is_own).count();
            assert_eq!(pool.build().unwrap().install(count), 200);
        }
    }

    #[test]
    fn a_panic_in_the_work_or_the_input_reaches_the_caller() {
        let fails = |n: u32| assert!(n < 5);
        assert!(panic::catch_unwind(|| map_in_order(0..9, Halt::NEVER, fails).count()).is_err());
        assert!(panic::catch_unwind(|| map_in_order((0..9).map(fails), Halt::NEVER, drop).count()).is_err());
    }

    #[test]
    fn a_halt_ends_the_wait_for_input_that_has_stalled() {
        let ((_sender, stalled), switch) = (mpsc::channel::<()>(), Switch::new());
        let mut results = map_in_order(stalled.into_iter(), switch.halt(), drop);
        thread::spawn(move || {
            thread::sleep(NAP);
            drop(switch);
        });
        assert_eq!(results.next(), None);
    }
}
