//! Remembering the first puzzle of each class.
//!
//! Any puzzle may turn out to be repeated, so each new one leaves a note of about 30 bytes in the
//! set: the number of its file, its index, its line, and the packed puzzle.

use crate::canon::packed::{pack, unpack};
use crate::grid::Grid;
use crate::read::Location;
use crate::study::{Origin, Original};

#[derive(Default)]
pub(super) struct Notes {
    /// The files that notes refer to.
    files: Vec<Box<str>>,
}

impl Notes {
    pub(super) fn write(&mut self, origin: Origin, puzzle: Option<&Grid>, note: &mut Vec<u8>) {
        if self.files.last().is_none_or(|file| **file != *origin.file) {
            self.files.push(origin.file.into());
        }
        for number in [self.files.len() as u64 - 1, origin.index, origin.record.line.map_or(0, u64::from)] {
            push_number(number, note);
        }
        puzzle.into_iter().for_each(|puzzle| pack(puzzle, note));
    }

    pub(super) fn read(&self, mut note: &[u8], is_catalogued: bool) -> Original {
        let [file, index, line] = [(); 3].map(|()| take_number(&mut note));
        let location =
            Location { file: self.files[file as usize].to_string(), index, line: (line > 0).then_some(line) };
        Original { location, puzzle: (!note.is_empty()).then(|| unpack(note)), is_catalogued }
    }
}

/// Seven bits a byte, lowest first, with the top bit set on all but the last.
fn push_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn take_number(bytes: &mut &[u8]) -> u64 {
    let number;
    (number, *bytes) = bytes.split_at(1 + bytes.iter().take_while(|&&byte| byte >= 0x80).count());
    number.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F))
}
