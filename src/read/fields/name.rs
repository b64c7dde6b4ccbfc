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
    pub(in crate::read) fn of(name: &str, options: &Options) -> Self {
        let note = match names::normal(name).as_str() {
            "box" => Some(Note::Boxes),
            "verdict" => Some(Note::Verdict),
            "detail" => Some(Note::Detail),
            _ => None,
        };
        let is_log = options.is_grading && !options.is_submission();
        let meaning = match Meaning::of(name) {
            _ if options.is_grading && names::is_reply(name) => Meaning::Answer(Rank::UNNAMED),
            Meaning::Answer(_) if is_log && names::is_reference(name) => Meaning::Aside,
            Meaning::Unknown if options.is_grading && names::is_index(name) => Meaning::Label(Rank::LAST),
            meaning => meaning,
        };
        Self { meaning, topic: Topic::of(name), note }
    }

    /// A field that has this meaning, whatever it is called.
    pub(in crate::read) fn meaning(meaning: Meaning) -> Self {
        Self { meaning, ..Self::default() }
    }

    /// How [`Usual`](super::Usual) must take a member of an object. `None` if only the general rules can tell.
    pub(in crate::read) fn as_usual(self, key: &str, options: &Options) -> Option<Self> {
        let meaning = match self.meaning {
            meaning if meaning.is_asked() => meaning,
            Meaning::Puzzle(rank) if rank.is_sure() && options.puzzle_column.is_none() => {
                Meaning::Puzzle(Rank::ASKED)
            }
            Meaning::Answer(rank) if rank.is_sure() && options.solution_column.is_none() => {
                Meaning::Answer(Rank::ASKED)
            }
            Meaning::Puzzle(_) => return None,
            meaning => meaning,
        };
        // Rows may add up to a grid, and numbered keys make a map.
        let is_part = key.starts_with(char::is_numeric) || key.starts_with("row") || key.starts_with("Row");
        let is_doubtful = meaning.is_asked() && (self.topic.is_some() || self.note.is_some());
        (!key.is_empty() && !is_part && !is_doubtful).then_some(Self { meaning, ..self })
    }
}

/// The names met so far.
#[derive(Default)]
pub(in crate::read) struct Names(HashMap<String, Name>);

impl Names {
    pub(in crate::read) fn get(&mut self, name: &str, options: &Options) -> Name {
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
            let known = Name::of(name, options);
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
