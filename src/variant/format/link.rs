//! Links to f-puzzles and SudokuPad, which hold a whole f-puzzles object.

use memchr::memmem;

use super::{Found, first_word, fpuzzles, lz};
use crate::variant::{Flaw, Variant};

/// Some hundred times what a large puzzle takes.
const LONGEST_JSON: usize = 1 << 20;
const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// How `{"` is packed.
const USUAL_START: &str = "N4Ig";
pub(super) const DAMAGED: &str = "the link is damaged or cut short";

pub(super) fn read(word: &str, text: &str) -> Found {
    let start = payload_in(word)?;
    let mut rest = &text.as_bytes()[start..];
    let json = lz::unpack(std::iter::from_fn(|| take_piece(&mut rest)), LONGEST_JSON);
    let reading = match &json {
        Ok(json) => fpuzzles::read(json).unwrap_or_else(|| Err(Flaw(DAMAGED.into()))),
        Err(lz::Error::Damaged) => Err(Flaw(DAMAGED.into())),
        Err(lz::Error::TooLong) => Err(Flaw("the link unpacks past the limit of 1 MiB".into())),
    };
    let end = text.len() - rest.len();
    let length = if json.is_ok() { end + first_word(&text[end..]).len() } else { damaged_length(word, text) };
    Some((reading, length))
}

/// Nothing marks the end of a damaged link whose `+` became spaces, but it must not swallow the next.
fn damaged_length(word: &str, text: &str) -> usize {
    let goes_on = |piece: &str| {
        payload_in(piece).is_none() && piece.bytes().all(|it| BASE64.contains(&it) || b"%=".contains(&it))
    };
    let mut end = word.len();
    while let Some(piece) = text[end..].strip_prefix(' ').map(first_word).filter(|piece| goes_on(piece)) {
        end += 1 + piece.len();
    }
    end
}

/// Where the packed JSON starts. Many sites take it, and mail and search engines wrap links in their own.
fn payload_in(word: &str) -> Option<usize> {
    memchr::memchr(b'N', word.as_bytes())?;
    memmem::find_iter(word.as_bytes(), "N4").take(8).find(|&at| {
        let before = word[..at].to_ascii_lowercase();
        let is_bare = !before.contains('/') && !before.ends_with(|last: char| last.is_ascii_alphanumeric());
        is_bare && word[at..].starts_with(USUAL_START)
            || ["fpuzzles", "fpuz"].iter().any(|tag| before.ends_with(tag))
            || ["load=", "load%3d"].iter().any(|key| before.ends_with(key)) && before.contains("f-puzzles")
    })
}

/// Links lose their `+` to a space, and have `%2B` and `%2F` where they were escaped, or `%252B` if twice.
fn take_piece(text: &mut &[u8]) -> Option<u8> {
    let (symbol, rest) = match *text {
        [b'%', escape @ ..] => match escape.strip_prefix(b"25").unwrap_or(escape) {
            [b'2', b'0' | b'B' | b'b', rest @ ..] => (b'+', rest),
            [b'2', b'F' | b'f', rest @ ..] => (b'/', rest),
            _ => return None,
        },
        [symbol, rest @ ..] => (*symbol, rest),
        [] => return None,
    };
    let piece = match symbol {
        b'A'..=b'Z' => symbol - b'A',
        b'a'..=b'z' => symbol - b'a' + 26,
        b'0'..=b'9' => symbol - b'0' + 52,
        b'+' | b' ' => 62,
        // lz-string has a second alphabet, for addresses.
        b'/' | b'-' => 63,
        _ => return None,
    };
    *text = rest;
    Some(piece)
}

/// The link that opens an f-puzzles object in SudokuPad.
pub(crate) fn to(json: &str) -> String {
    let payload: String = lz::pack(json).into_iter().map(|it| char::from(BASE64[usize::from(it)])).collect();
    // Some sites collapse `//`.
    format!("https://sudokupad.app/fpuzzles{}", payload.replace('+', "%2B").replace('/', "%2F"))
}

impl Variant {
    /// A link that opens the puzzle in SudokuPad. It holds all of [`to_fpuzzles`](Self::to_fpuzzles).
    pub fn to_link(&self) -> String {
        to(&self.to_fpuzzles())
    }
}
