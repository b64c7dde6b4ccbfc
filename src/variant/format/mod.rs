//! The formats that state a variant's rules. Each is sure of itself from its first few bytes.

pub(crate) mod fpuzzles;
pub(crate) mod jigsaw;
mod killer;
mod line;
pub(crate) mod link;
mod lz;
mod names;
pub(crate) mod pencilmarks;
mod solo;
pub(crate) mod symbols;
#[cfg(test)]
mod tests;
pub(crate) mod unread;

use std::ops::Range;

use super::{Flaw, OwnedSudoku};

/// A puzzle in one of these formats, which may prove to be classic.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stated {
    pub(crate) puzzle: OwnedSudoku,
    /// Whether the format has room for every rule, so that the text around it adds none.
    pub(crate) is_whole: bool,
    pub(crate) title: String,
    /// The solution that came with it, as it is written.
    pub(crate) answer: Option<String>,
    pub(crate) caveat: Option<Caveat>,
    /// The f-puzzles object that it came from, with its drawings and credits.
    pub(crate) json: Option<String>,
}

/// What may hide a rule that was not read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Caveat {
    /// Most puzzles have one, and it seldom says more than their keys do.
    RuleText,
    Drawings,
}

impl Stated {
    fn whole(puzzle: impl Into<OwnedSudoku>) -> Self {
        let (title, answer, caveat, json) = Default::default();
        Self { puzzle: puzzle.into(), is_whole: true, title, answer, caveat, json }
    }

    pub(crate) fn open(puzzle: impl Into<OwnedSudoku>) -> Self {
        Self { is_whole: false, ..Self::whole(puzzle) }
    }
}

pub(crate) type Reading = Result<Stated, Flaw>;

/// What a format makes of the start of a text, and how many bytes that took. `None` if it is not that format.
type Found = Option<(Reading, usize)>;

/// Each puzzle that `text` states, and where. The rest may be labels and answers.
pub(crate) fn find(text: &str) -> impl Iterator<Item = (Reading, Range<usize>)> {
    let whole = pencilmarks::grid(text);
    let mut end = if whole.is_some() { text.len() } else { 0 };
    let mut object = fpuzzles::find(text, end);
    let others = std::iter::from_fn(move || {
        // The words of an object are its own.
        let before = &text[..object.as_ref().map_or(text.len(), |(_, place)| place.start)];
        let found = words(before, end).find_map(|word| in_word(before, word)).or_else(|| {
            let found = object.take()?;
            object = fpuzzles::find(text, found.1.end);
            Some(found)
        })?;
        end = found.1.end;
        Some(found)
    });
    whole.map(|reading| (reading, 0..text.len())).into_iter().chain(others)
}

/// The puzzle that starts in a `word` of `text`. A label or an address may touch it, as in `id=3x3:a3d1...`.
fn in_word(text: &str, word: Range<usize>) -> Option<(Reading, Range<usize>)> {
    const FORMATS: [fn(&str, &str) -> Found; 5] =
        [line::read, killer::read, solo::read, pencilmarks::read, jigsaw::read];
    let whole = Some(&text[word.clone()]).filter(|whole| whole.len() > 3)?;
    let place = |start: usize, (reading, length)| (reading, start..start + length);
    if let Some(found) = link::read(whole, &text[word.start..]) {
        return Some(place(word.start, found));
    }
    let labels = memchr::memchr3_iter(b':', b'=', b'#', whole.as_bytes()).take(3).map(|at| at + 1);
    let emphasis = whole.bytes().take(3).take_while(|&byte| byte == b'*').count();
    [emphasis].into_iter().chain(labels).map(|at| word.start + at).find_map(|start| {
        let own = unpunctuated(&text[start..word.end]);
        FORMATS.iter().find_map(|read| read(own, &text[start..])).map(|found| place(start, found))
    })
}

/// Where each word of `text` is, from `end` on.
fn words(text: &str, mut end: usize) -> impl Iterator<Item = Range<usize>> {
    std::iter::from_fn(move || {
        let start = end + text[end..].bytes().position(|byte| !ends_a_word(byte))?;
        end = start + first_word(&text[start..]).len();
        Some(start..end)
    })
}

/// A full stop stays, as it may be a blank.
fn unpunctuated(word: &str) -> &str {
    word.trim_end_matches(['*', '?', '!'])
}

fn ends_a_word(byte: u8) -> bool {
    matches!(
        byte,
        0..=b' ' | b',' | b';' | b'|' | b'"' | b'\'' | b'`' | b'(' | b')' | b'[' | b']' | b'<' | b'>'
    )
}

fn first_word(text: &str) -> &str {
    &text[..text.bytes().position(ends_a_word).unwrap_or(text.len())]
}

/// Enough of a piece of the input to find it by.
fn quoted(text: &str) -> String {
    format!("'{}'", text.chars().take(40).collect::<String>())
}
