//! Any text is graded without a panic, and a right answer has full credit.

#![no_main]

use std::sync::LazyLock;

use gridmill::Grid;
use gridmill::corpus::{Attempt, Runner};

static RUNNER: LazyLock<Runner> = LazyLock::new(Runner::new);

/// Blank, so that any sound grid is right. Above 9x9, letters and longer numbers are cells too.
static PUZZLES: LazyLock<[Grid; 3]> =
    LazyLock::new(|| [4, 9, 12].map(|side| ".".repeat(side * side).parse().unwrap()));

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let attempts = PUZZLES.each_ref().map(|puzzle| Attempt::at(puzzle).with_text(&text));
    for mark in RUNNER.grade(&attempts).unwrap() {
        assert!(mark.blanks_right <= mark.blanks, "{mark:?}");
        assert!(!mark.answer.is_right() || mark.blanks_right == mark.blanks, "{mark:?}");
    }
});
