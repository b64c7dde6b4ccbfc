//! Any bytes, archives included, read without a panic, and the same in whatever pieces they arrive.

#![no_main]

use std::io::{self, Cursor, Read};

use gridmill::read::{self, Error, Fault, Puzzle};

/// Gives at most so many bytes at a time, as a slow pipe does.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let step = self.1.min(buffer.len());
        self.0.read(&mut buffer[..step])
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole: Vec<_> = read::bytes(bytes).collect();
    let pieces: Vec<_> = read::reader(Trickle(Cursor::new(bytes.into()), bytes.len() / 3 + 1)).collect();
    // Rules under a one-line puzzle refuse it only if it has not been passed on yet. An error then follows it.
    let has_rules = |read: &[Result<Puzzle, Error>]| {
        read.iter().any(|item| item.as_ref().is_err_and(|error| matches!(error.fault, Fault::Variant(_))))
    };
    assert!(whole == pieces || has_rules(&whole) && has_rules(&pieces), "{whole:?} is not {pieces:?}");
});
