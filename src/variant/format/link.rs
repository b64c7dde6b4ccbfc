//! Links to f-puzzles and SudokuPad, which hold a whole f-puzzles object.

use super::{Found, Reading, first_word, fpuzzles, lz};
use crate::variant::{Flaw, Variant};

/// Some hundred times what a large puzzle takes.
const LONGEST_JSON: usize = 1 << 20;
const BASE64: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// How `{"` is packed.
const USUAL_START: &str = "N4Ig";

pub(super) fn read(word: &str, text: &str) -> Found {
    let start = payload_in(word)?;
    let mut rest = &text.as_bytes()[start..];
    let json = lz::unpack(std::iter::from_fn(|| take_piece(&mut rest)), LONGEST_JSON);
    let damaged = || Flaw("the link is damaged or cut short".into());
    let reading = match &json {
        Ok(json) => fpuzzles::read(json).unwrap_or_else(|| Err(damaged())),
        Err(lz::Error::Damaged) => Err(damaged()),
        Err(lz::Error::TooLong) => Err(Flaw("the link unpacks past the limit of 1 MiB".into())),
    };
    if json.is_err() {
        while take_piece(&mut rest).is_some() {}
    }
    let end = text.len() - rest.len();
    Some((reading, end + first_word(&text[end..]).len()))
}

/// Where the packed JSON starts.
fn payload_in(word: &str) -> Option<usize> {
    let after = |mark: &str| word.find(mark).map(|at| at + mark.len());
    if word.starts_with(USUAL_START) {
        return Some(0);
    }
    // Few other words have one, and none of the usual cells.
    memchr::memchr(b'z', word.as_bytes())?;
    let after_tag = |at: usize| {
        let tag = ["fpuzzles", "fpuz"].into_iter().find(|tag| word[at..].starts_with(tag))?;
        Some(at + tag.len()).filter(|&start| word[start..].starts_with("N4"))
    };
    let ids = [
        Some(0),
        after("puzzleid="),
        after("://").and(after(".app/")),
        after("/sudoku/"),
        after("sudokupad.app/"),
    ];
    after("f-puzzles.com/?load=").or_else(|| ids.into_iter().flatten().find_map(after_tag))
}

/// Links lose their `+` to a space, and have `%2B` and `%2F` where they were escaped.
fn take_piece(text: &mut &[u8]) -> Option<u8> {
    let (symbol, rest) = match *text {
        [b'%', b'2', b'0' | b'B' | b'b', rest @ ..] | [b' ', rest @ ..] => (b'+', rest),
        [b'%', b'2', b'F' | b'f', rest @ ..] => (b'/', rest),
        [symbol, rest @ ..] => (*symbol, rest),
        [] => return None,
    };
    let piece = match symbol {
        b'A'..=b'Z' => symbol - b'A',
        b'a'..=b'z' => symbol - b'a' + 26,
        b'0'..=b'9' => symbol - b'0' + 52,
        b'+' => 62,
        b'/' => 63,
        _ => return None,
    };
    *text = rest;
    Some(piece)
}

/// Why `text` is not read, if it is nothing but a link or a game that has no rules that could be.
pub(super) fn refusal(text: &str) -> Option<Reading> {
    let word = Some(text.trim()).filter(|word| word.starts_with(['h', 'w', 's', 'S', 'c', 'f']))?;
    let address = word.split_once("://").map_or(word, |(_, address)| address).trim_start_matches("www.");
    let id = ["sudokupad.app/", "app.crackingthecryptic.com/sudoku/", "f-puzzles.com/?id="]
        .into_iter()
        .find_map(|site| address.strip_prefix(site))
        .map(|id| id.trim_start_matches("?puzzleid="));
    let cause = match id {
        _ if ["sclN4", "ctcN4"].iter().any(|tag| id.unwrap_or(word).starts_with(tag)) => {
            "the link is in SudokuPad's own format, which holds drawings and not rules"
        }
        _ if word.starts_with("SumoCueV1") => "a game of SumoCue, which is not read",
        Some(id) if !id.is_empty() && first_word(word) == word && payload_in(word).is_none() => {
            "a short link, whose puzzle is on a server: open it, and copy the full link"
        }
        _ => return None,
    };
    Some(Err(Flaw(cause.into())))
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
