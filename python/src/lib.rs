//! `gridmill._native`, the half of the Python package that calls the library. The other half checks
//! the arguments, and gives the results their types.

mod batch;
mod failure;
mod files;
mod generate;
mod grade;
mod near;
mod one;
mod pool;
mod rows;
mod wanted;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// Runs the command line, and returns its exit status.
#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    let status = py.detach(|| gridmill::cli::main_with(arguments));
    // A Rust program does this as it ends, and the interpreter does not.
    let _ = std::io::stdout().flush();
    status
}

// The pool relies on the GIL to keep its lock from being held across a fork.
#[pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use super::batch::{augment, canonical, rate, solve, verdicts};
    #[pymodule_export]
    use super::files::{Entries, Files, check, measure};
    #[pymodule_export]
    use super::generate::generate;
    #[pymodule_export]
    use super::grade::grade;
    #[pymodule_export]
    use super::near::near;
    #[pymodule_export]
    use super::one::Puzzle;
    #[pymodule_export]
    use super::run_command;

    #[pymodule_init]
    fn init(_module: &pyo3::Bound<'_, pyo3::types::PyModule>) -> pyo3::PyResult<()> {
        gridmill::cli::prepare_process();
        Ok(())
    }

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
