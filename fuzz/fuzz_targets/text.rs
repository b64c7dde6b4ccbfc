//! Any text is read without a panic, and a puzzle found in it reads back as itself.

#![no_main]

use gridmill::Grid;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(grid) = String::from_utf8_lossy(bytes).parse::<Grid>() {
        let line = grid.to_string();
        assert_eq!(line.parse::<Grid>().expect(&line).digits(), grid.digits());
    }
});
