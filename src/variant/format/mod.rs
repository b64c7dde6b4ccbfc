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
    const FORMATS: [fn(&str, &str) -> Found; 6] =
        [line::read, link::read, killer::read, solo::read, pencilmarks::read, jigsaw::read];
    let whole = fpuzzles::read(text).or_else(|| pencilmarks::grid(text)).or_else(|| link::refusal(text));
    let mut end = if whole.is_some() { text.len() } else { 0 };
    let words = std::iter::from_fn(move || {
        loop {
            let start = end + text[end..].bytes().position(|byte| !ends_a_word(byte))?;
            let (word, rest) = (first_word(&text[start..]), &text[start..]);
            let found = FORMATS.iter().filter(|_| word.len() > 3).find_map(|read| read(word, rest));
            // A label may touch its puzzle, as in `Puzzle:3x3:a3d1...`.
            let label = word.find(':').filter(|_| !text[..start].ends_with(':'));
            end = start + found.as_ref().map_or(label.map_or(word.len(), |at| at + 1), |found| found.1);
            if let Some((reading, _)) = found {
                return Some((reading, start..end));
            }
        }
    });
    whole.map(|reading| (reading, 0..text.len())).into_iter().chain(words)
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
