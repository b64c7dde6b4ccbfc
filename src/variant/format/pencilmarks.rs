//! The candidates of a 9x9: a line of 729 places, or a grid of groups of digits.

use super::{Found, Reading, Stated};
use crate::variant::{Draft, Flaw};

/// Each cell has nine places, which hold their own digit, or `.` or `0` if the cell cannot.
pub(super) fn read(word: &str, _: &str) -> Found {
    let is_own = |(at, symbol): (usize, u8)| symbol == b'1' + (at % 9) as u8;
    let is_marks = word.len().abs_diff(729) < 9 && word.bytes().all(|it| it == b'.' || it.is_ascii_digit());
    let marks = || word.bytes().enumerate().filter(|(_, symbol)| !matches!(symbol, b'.' | b'0'));
    // A grid of 27x27, were there one, would start with few digits in such places.
    if !is_marks || marks().take(9).filter(|&mark| is_own(mark)).count() < 5 {
        return None;
    }
    let reading = match marks().find(|&mark| !is_own(mark)) {
        _ if word.len() != 729 => Err(Flaw(format!("it has {} places, not 729", word.len()))),
        Some((at, symbol)) => {
            let (digit, row, column) = (char::from(symbol), at / 81 + 1, at / 9 % 9 + 1);
            Err(Flaw(format!("the {digit} of r{row}c{column} is out of its place")))
        }
        None => puzzle((0..81).map(|cell| &word[9 * cell..][..9])),
    };
    Some((reading.map_err(|flaw| flaw.within("pencilmark line")), word.len()))
}

/// The groups of `text`, if it has nothing else but spaces and a frame.
pub(crate) fn groups(text: &str) -> Option<Vec<&str>> {
    let is_frame = |symbol: char| symbol.is_whitespace() || "|-+*.:'".contains(symbol);
    // Within a row, a dot is a blank, which such a grid has no use for.
    let rows = text.lines().filter(|line| !line.chars().all(is_frame));
    let words = rows.flat_map(|row| row.split([' ', '\t', '|', ':'])).filter(|word| !word.is_empty());
    words.take(82).map(|word| is_group(word).then_some(word)).collect()
}

fn is_group(word: &str) -> bool {
    let add = |seen: u16, symbol: u8| {
        let bit = matches!(symbol, b'1'..=b'9').then(|| 1 << (symbol - b'1'))?;
        (seen & bit == 0).then_some(seen | bit)
    };
    word.bytes().try_fold(0, add).is_some()
}

/// The puzzle of a text that is 81 groups, unless each is one digit.
pub(crate) fn grid(text: &str) -> Option<Reading> {
    let groups = (text.len() > 2 * 80).then(|| groups(text))??;
    (groups.len() == 81 && groups.iter().any(|group| group.len() > 1)).then(|| puzzle(groups.into_iter()))
}

/// A cell with one candidate is a given.
fn puzzle<'a>(cells: impl Iterator<Item = &'a str>) -> Reading {
    let mut draft = Draft::of_side(9)?;
    for (cell, symbols) in cells.enumerate() {
        let digits =
            || symbols.bytes().filter(|symbol| *symbol > b'0').map(|symbol| u32::from(symbol - b'0'));
        match (digits().next(), digits().nth(1)) {
            (Some(digit), None) => draft.give(cell, digit)?,
            _ => draft.pencil(cell, digits())?,
        }
    }
    Ok(Stated::open(draft.finish()))
}
