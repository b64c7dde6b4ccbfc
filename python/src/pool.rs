//! Long work: on all cores, without the GIL, and only until Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use gridmill::Solver;
use gridmill::corpus::{Cancel, Runner};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(25);

/// The pool, and the process that has its threads. A fork copies the pool without them, which is why
/// rayon's global pool, which cannot be replaced, is never used.
static POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);

/// One call from Python.
pub(crate) struct Call {
    pub(crate) runner: Runner,
    pub(crate) cancel: Cancel,
}

impl Call {
    /// `timeout` is in seconds, for each puzzle.
    pub(crate) fn new(timeout: Option<f64>) -> Self {
        let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let solver = timeout.map_or_else(Solver::new, |timeout| Solver::new().with_timeout(timeout));
        let cancel = Cancel::new();
        Self { runner: Runner::new().with_solver(solver).with_cancel(&cancel), cancel }
    }

    /// Does `work` in the pool, while this thread lets Python handle its signals. If a handler raises,
    /// the runner is cancelled, and that exception follows once the work has let go of what it borrows.
    pub(crate) fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.check_signals()?;
        let pool = pool_of_this_process(py)?;
        py.detach(|| {
            let (sender, done) = mpsc::sync_channel(1);
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(work())));
                loop {
                    match done.recv_timeout(BETWEEN_SIGNAL_CHECKS) {
                        Ok(result) => return result,
                        // The scope passes on the panic that did this.
                        Err(RecvTimeoutError::Disconnected) => {
                            return Err(PyRuntimeError::new_err("the work failed"));
                        }
                        Err(RecvTimeoutError::Timeout) => {
                            let signals = Python::try_attach(|py| py.check_signals());
                            signals.transpose().inspect_err(|_| self.cancel.cancel())?;
                        }
                    }
                }
            })
        })
    }
}

/// Python forks only while it holds the GIL, so it never does while the lock is held.
fn pool_of_this_process(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    let (mut slot, process) = (POOL.lock().unwrap_or_else(PoisonError::into_inner), std::process::id());
    if let Some((_, pool)) = slot.filter(|&(owner, _)| owner == process) {
        return Ok(pool);
    }
    let pool = ThreadPoolBuilder::new().thread_name(|_| "gridmill".into()).build();
    let pool = pool.map_err(|cause| PyRuntimeError::new_err(format!("cannot start the threads: {cause}")))?;
    Ok(slot.insert((process, Box::leak(Box::new(pool)))).1)
}
