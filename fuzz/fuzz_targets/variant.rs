//! Any text is read without a panic, and a variant found in it reads back from each format and can be solved.

#![no_main]

use std::time::Duration;

use gridmill::{Goal, Solver, Variant, Verdict};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(variant) = String::from_utf8_lossy(bytes).parse::<Variant>() else { return };
    let line = variant.to_string();
    assert_eq!(line.parse::<Variant>().expect(&line), variant);
    let verdict =
        Solver::new().with_timeout(Duration::from_millis(5)).solve_variant(&variant, Goal::VERDICT).verdict();
    for text in [variant.to_fpuzzles(), variant.to_link()] {
        // f-puzzles has no way to say that a cell has no candidate, so that is said in other words.
        let is_hopeless = matches!(verdict, Verdict::None | Verdict::Undecided) && line.contains(".-");
        assert!(text.parse::<Variant>().expect(&text) == variant || is_hopeless, "{text}");
    }
});
