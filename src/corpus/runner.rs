//! The settings and hooks that all jobs share.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::job::Hook;
use super::{Error, Job, Progress};
use crate::halt::Halt;
use crate::solve::Solver;

/// Does the jobs of this module. It holds only settings, so it is cheap to make and to clone.
#[derive(Clone, Default)]
pub struct Runner {
    solver: Solver,
    hook: Option<Hook>,
    cancel: Cancel,
}

impl Runner {
    /// A runner with the fastest solver, no time limit and no hooks.
    pub fn new() -> Self {
        Self::default()
    }

    /// The same runner with another solver. Its timeout also limits each rating, fix and count.
    #[must_use]
    pub fn with_solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// The same runner, which tells `hook` how far each job is.
    ///
    /// The calls for a job come one at a time, from any thread, and as often as once for each slow
    /// puzzle. Other threads may wait for them, so they should be quick.
    ///
    /// ```
    /// use gridmill::corpus::Runner;
    /// use gridmill::{Goal, Grid};
    ///
    /// let (sender, reports) = std::sync::mpsc::channel();
    /// let runner = Runner::new().with_progress(move |progress| _ = sender.send(progress));
    /// runner.solve(&vec!["1.....2..3.....4".parse::<Grid>()?; 10], Goal::VERDICT)?;
    /// let last = reports.try_iter().last().unwrap();
    /// assert_eq!((last.puzzles(), last.fraction()), (10, Some(1.0)));
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    #[must_use]
    pub fn with_progress(self, hook: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { hook: Some(Arc::new(hook)), ..self }
    }

    /// The same runner, whose jobs end with [`Error::Cancelled`] once `cancel` is used.
    #[must_use]
    pub fn with_cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: cancel.clone(), ..self }
    }

    pub(crate) fn start(&self) -> Job {
        let job = Job::new(self.solver, self.hook.clone());
        self.cancel.reach(job.halt());
        job
    }

    pub(super) fn solver(&self) -> Solver {
        self.solver
    }

    /// To a search, being cancelled is a timeout. This keeps what came of that from the caller.
    pub(super) fn unless_cancelled<T>(&self, result: T) -> Result<T, Error> {
        if self.cancel.is_cancelled() { Err(Error::Cancelled) } else { Ok(result) }
    }

    /// The results of each batch, one at a time.
    pub(super) fn until_cancelled<T, I: Iterator<Item = Vec<Result<T, Error>>>>(
        &self,
        batches: I,
    ) -> impl Iterator<Item = Result<T, Error>> + use<T, I> {
        UntilCancelled { results: Some(batches.flatten()), cancel: self.cancel.clone() }
    }
}

/// Its size hint counts the results that are ready, and need no wait.
struct UntilCancelled<I> {
    /// `None` once the caller has been told.
    results: Option<I>,
    cancel: Cancel,
}

impl<T, I: Iterator<Item = Result<T, Error>>> Iterator for UntilCancelled<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let next = self.results.as_mut()?.next();
        if self.cancel.is_cancelled() { self.results.take().map(|_| Err(Error::Cancelled)) } else { next }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.results.as_ref().map_or(0, |results| results.size_hint().0), None)
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("solver", &self.solver).finish_non_exhaustive()
    }
}

/// Stops jobs from any thread, even in the middle of one slow puzzle. Its clones are the same switch.
///
/// ```
/// use gridmill::corpus::{Cancel, Error, Runner};
/// use gridmill::{Goal, Grid, Shape};
///
/// let cancel = Cancel::new();
/// let runner = Runner::new().with_cancel(&cancel);
/// std::thread::spawn(move || cancel.cancel());
/// let endless = Goal::VERDICT.counting_to(u64::MAX);
/// assert_eq!(runner.solve(&[Grid::empty(Shape::CLASSIC)], endless), Err(Error::Cancelled));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Jobs>);

#[derive(Debug, Default)]
struct Jobs {
    are_cancelled: AtomicBool,
    running: Mutex<Vec<Halt>>,
}

impl Cancel {
    /// A switch that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every job of the runners that have this, now and from now on. It does not wait for them.
    pub fn cancel(&self) {
        self.0.are_cancelled.store(true, Ordering::SeqCst);
        self.0.running.lock().unwrap_or_else(PoisonError::into_inner).drain(..).for_each(Halt::raise);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.are_cancelled.load(Ordering::SeqCst)
    }

    fn reach(&self, halt: Halt) {
        let mut running = self.0.running.lock().unwrap_or_else(PoisonError::into_inner);
        running.retain(|halt| !halt.is_raised());
        if self.is_cancelled() { halt.raise() } else { running.push(halt) }
    }
}
