//! A short cut for the usual row or object: a plain 9x9, and nothing that could qualify it.

use super::{Name, Note, Value, classic, is_rounded};
use crate::grid::{Alphabet, Grid};
use crate::read::names::{Meaning, Rank};
use crate::read::notation::title;
use crate::read::{Answer, Options, Record, variant};
use crate::variant::format;

/// Takes the fields of a record one by one, and gives what the general rules would give, or declines.
///
/// The puzzle and its answer are the fields whose names have the rank [`Rank::ASKED`].
pub(in crate::read) struct Usual<'o> {
    options: &'o Options,
    puzzle: Option<Grid>,
    answer: Option<Grid>,
    label: Option<(Rank, String)>,
}

impl<'o> Usual<'o> {
    #[inline(always)]
    pub(in crate::read) fn new(options: &'o Options) -> Option<Self> {
        let may_apply = options.is_classic_plain() && !options.want_rows;
        may_apply.then_some(Self { options, puzzle: None, answer: None, label: None })
    }

    /// Returns whether the record may still be usual.
    #[inline(always)]
    pub(in crate::read) fn add(&mut self, name: Name, value: &Value) -> bool {
        match name.meaning {
            Meaning::Puzzle(Rank::ASKED) if self.puzzle.is_none() => {
                self.puzzle = classic(value);
                self.puzzle.is_some() && !is_rounded_puzzle(value)
            }
            Meaning::Answer(Rank::ASKED) if self.answer.is_none() => {
                self.answer = classic(value);
                self.answer.as_ref().is_some_and(Grid::is_full)
            }
            meaning if meaning.is_asked() || !is_idle(name, value) => false,
            Meaning::Label(rank) if self.options.want_labels => {
                let text = value.text();
                if self.label.as_ref().is_none_or(|(best, _)| rank < *best) {
                    self.label = Some((rank, text.trim().into()));
                }
                // A long number may be a small grid.
                name.topic.is_none() && (!value.is_roomy() || text.contains(char::is_alphabetic))
            }
            _ => true,
        }
    }

    /// Whether fields that no table has settled leave no doubt: a puzzle with blanks, and any answer that is asked for.
    pub(in crate::read) fn is_complete(&self) -> bool {
        self.puzzle.as_ref().is_some_and(|puzzle| !puzzle.is_full())
            && (self.answer.is_some() || self.options.solution_column.is_none())
    }

    #[inline(always)]
    pub(in crate::read) fn record(self, line: u64) -> Option<Record> {
        let mut record = Record::new(line, Ok(self.puzzle?), Alphabet::Standard);
        if let Some(answer) = self.answer.filter(|_| self.options.want_answers) {
            record.extras_mut().answer = Some(Answer::Grid(answer));
        }
        if let Some((_, label)) = self.label.filter(|(_, label)| !label.is_empty()) {
            record.extras_mut().label = label;
        }
        Some(record)
    }
}

/// Whether a field beside a 9x9 surely says nothing about it.
#[inline(always)]
fn is_idle(name: Name, value: &Value) -> bool {
    let is_short = !value.has_members() && value.size() < 81;
    match (name.topic, name.note) {
        (_, Some(Note::Boxes)) => value.is_missing(),
        _ if is_short && value.as_str().is_some_and(may_hold_rules) => false,
        (Some(topic), _) => is_short && topic.refusal("", value, || None).is_none(),
        _ if matches!(name.meaning, Meaning::Answer(_) | Meaning::Attempt) => false,
        _ => is_short && value.as_str().and_then(|text| title::variant_in_prose(text, &[])).is_none(),
    }
}

/// Whether a text too short for a 9x9 may yet be a damaged map of regions, or a small variant.
#[inline(always)]
fn may_hold_rules(text: &str) -> bool {
    let has = |marks: &[u8]| text.bytes().any(|byte| marks.contains(&byte));
    text.len() >= variant::SHORTEST_ODD_MAP
        || text.len() >= 14 && has(b"xj~") && has(b":~") && format::find(text).next().is_some()
}

/// Whether `value` is a puzzle that a spreadsheet has rounded, and not a first row alone that tests a solver.
#[inline(always)]
pub(in crate::read) fn is_rounded_puzzle(value: &Value) -> bool {
    let has_scattered_givens = |digits: &[u8]| digits[..9].contains(&b'0') && digits[2..15] != [b'0'; 13];
    value.as_str().is_some_and(|text| is_rounded(text) && has_scattered_givens(text.as_bytes()))
}
