//! All that a field's name says, worked out once for each name.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::read::Options;
use crate::read::names::{self, Meaning, Rank};
use crate::read::variant::Topic;

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Name {
    pub(in crate::read) meaning: Meaning,
    pub(in crate::read) topic: Option<Topic>,
    pub(in crate::read) note: Option<Note>,
}

/// A column of gridmill's own tables that bears on how the puzzle is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Note {
    Boxes,
    Verdict,
    Detail,
}

impl Name {
    pub(in crate::read) fn of(name: &str) -> Self {
        let note = match names::normal(name).as_str() {
            "box" => Some(Note::Boxes),
            "verdict" => Some(Note::Verdict),
            "detail" => Some(Note::Detail),
            _ => None,
        };
        Self { meaning: Meaning::of(name), topic: Topic::of(name), note }
    }

    /// A field that has this meaning, whatever it is called.
    pub(in crate::read) fn meaning(meaning: Meaning) -> Self {
        Self { meaning, ..Self::default() }
    }
}

/// The names met so far.
#[derive(Default)]
pub(in crate::read) struct Names(HashMap<String, Name>);

impl Names {
    pub(super) fn get(&mut self, name: &str, options: &Options) -> Name {
        /// A map may have a new key for each of millions of puzzles.
        const MOST_KEPT: usize = 1024;
        if name.is_empty() {
            return Name::default();
        }
        let is = |asked: &Option<String>| {
            asked.as_deref().is_some_and(|it| names::normal(it) == names::normal(name))
        };
        if is(&options.puzzle_column) {
            return Name::meaning(Meaning::Puzzle(Rank::ASKED));
        } else if is(&options.solution_column) {
            return Name::meaning(Meaning::Answer(Rank::ASKED));
        }
        let stem = stem(name);
        self.0.get(&*stem).copied().unwrap_or_else(|| {
            let known = Name::of(name);
            if self.0.len() < MOST_KEPT {
                self.0.insert(stem.into(), known);
            }
            known
        })
    }
}

/// A name with `#` for each number, so that `level1` and `level12` are alike.
pub(super) fn stem(name: &str) -> Cow<'_, str> {
    if !name.bytes().any(|byte| byte.is_ascii_digit()) {
        return name.into();
    }
    let mut stem = String::new();
    for symbol in name.chars().map(|symbol| if symbol.is_ascii_digit() { '#' } else { symbol }) {
        if symbol != '#' || !stem.ends_with('#') {
            stem.push(symbol);
        }
    }
    stem.into()
}
