//! Naming the container that a failed read is to be blamed on.

use std::io::{self, Read};

use crate::read::Fault;

/// A reader whose errors name their format, and which fails if it ends too soon.
pub(super) struct Checked<R> {
    reader: R,
    format: &'static str,
    /// How many more bytes must come.
    due: u64,
    failed: bool,
}

impl<R> Checked<R> {
    pub(super) fn new(reader: R, format: &'static str) -> Self {
        Self::of_length(reader, format, 0)
    }

    pub(super) fn of_length(reader: R, format: &'static str, due: u64) -> Self {
        Self { reader, format, due, failed: false }
    }

    pub(super) fn has_failed(&self) -> bool {
        self.failed
    }
}

impl<R: Read> Read for Checked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let outcome = match self.reader.read(buffer) {
            Ok(0) if self.due > 0 && !buffer.is_empty() => Err(io::ErrorKind::UnexpectedEof.into()),
            outcome => outcome,
        };
        self.due = self.due.saturating_sub(*outcome.as_ref().unwrap_or(&0) as u64);
        self.failed |= outcome.as_ref().is_err_and(|error| error.kind() != io::ErrorKind::Interrupted);
        outcome.map_err(|error| named(error, self.format))
    }
}

/// Blames `format` for an error, unless the system or an outer container has been blamed already.
pub(super) fn named(error: io::Error, format: &'static str) -> io::Error {
    let is_blamed =
        error.raw_os_error().is_some() || error.get_ref().is_some_and(|cause| cause.is::<Fault>());
    match error.kind() {
        _ if is_blamed => error,
        io::ErrorKind::Unsupported => {
            io::Error::other(Fault::Unreadable(format!("{error}; unpack the {format} first")))
        }
        _ => io::Error::other(Fault::damaged(format, error)),
    }
}
