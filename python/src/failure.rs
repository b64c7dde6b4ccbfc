//! What goes wrong, and the exception that it becomes.

use std::fmt::Display;
use std::str::FromStr;

use gridmill::corpus;
use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;

/// It needs no interpreter until it is raised, so any thread may make one.
pub(crate) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub(crate) fn of_job(error: corpus::Error) -> PyErr {
    match error {
        corpus::Error::Cancelled | corpus::Error::Exhausted(_) => PyRuntimeError::new_err(error.to_string()),
        error => invalid(error),
    }
}

/// The value of the argument `name`.
pub(crate) fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> PyResult<T> {
    text.parse().map_err(|cause| invalid(format_args!("{name}={text:?}: {cause}")))
}

pub(crate) fn parse_if_given<T: FromStr<Err: Display>>(
    name: &str,
    text: Option<&str>,
) -> PyResult<Option<T>> {
    text.map(|text| parse(name, text)).transpose()
}
