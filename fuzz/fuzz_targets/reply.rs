//! Any text is graded without a panic, and a right answer has full credit.

#![no_main]

use gridmill::corpus::{Attempt, Runner};
use gridmill::{Grid, Shape};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    // Blank, so that any sound grid is right. Above 9x9, letters and longer numbers are cells too.
    let puzzles = [4, 9, 12].map(|side| Grid::empty(Shape::with_side(side).unwrap()));
    let attempts = puzzles.each_ref().map(|puzzle| Attempt::at(puzzle).with_text(&text));
    for mark in Runner::new().grade(&attempts).unwrap() {
        assert!(mark.blanks_right <= mark.blanks, "{mark:?}");
        assert!(!mark.answer.is_right() || mark.blanks_right == mark.blanks, "{mark:?}");
    }
});
