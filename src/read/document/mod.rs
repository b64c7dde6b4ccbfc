//! Documents with a syntax of their own, read by real parsers.

pub(super) mod json;
pub(super) mod json_lines;
mod opensudoku;
#[cfg(feature = "parquet")]
pub(crate) mod parquet;
pub(super) mod sheet;
pub(super) mod workbook;
pub(super) mod xml;

use std::cell::Cell;
use std::io::{BufRead, Seek};
use std::panic::{self, AssertUnwindSafe};

use super::Fault;

/// A file on disk or in memory. The parsers of archives and workbooks are large, and are compiled for this alone.
pub(super) type Stored<'a> = &'a mut dyn Seekable;

pub(super) trait Seekable: BufRead + Seek {}

impl<T: BufRead + Seek> Seekable for T {}

/// Finds the line of a place in a text. It is quick when places are asked for in order.
struct LineFinder<'a> {
    text: &'a [u8],
    offset: usize,
    line: u64,
}

impl<'a> LineFinder<'a> {
    fn new(text: &'a str, first_line: u64) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: first_line }
    }

    /// The line on which a slice of the text starts.
    fn line_of(&mut self, slice: &str) -> u64 {
        self.line_at(slice.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()))
    }

    fn line_at(&mut self, offset: usize) -> u64 {
        let offset = offset.min(self.text.len());
        let passed = &self.text[self.offset.min(offset)..self.offset.max(offset)];
        let lines = memchr::memchr_iter(b'\n', passed).count() as u64;
        self.line = if offset >= self.offset { self.line + lines } else { self.line - lines };
        self.offset = offset;
        self.line
    }
}

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a panic on this thread would become an error that names its file, and so needs no message.
pub(crate) fn is_guarded() -> bool {
    IS_GUARDED.get()
}

/// Runs a parser that is known to panic on some damaged files.
fn guarded<T>(format: &'static str, parse: impl FnOnce() -> Result<T, Fault>) -> Result<T, Fault> {
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(parse));
    IS_GUARDED.set(false);
    outcome.unwrap_or_else(|_| Err(Fault::damaged(format, "its parser gave up")))
}
