//! The answer that a record holds.

use super::record::Cast;
use super::survey::{Content, Field};
use super::{Value, is_rounded};
use crate::read::names::Meaning;
use crate::read::{Answer, Fault, Options, Record, reply, text};

impl<'s, 'a> Cast<'s, 'a> {
    /// Gives `record`, which is that of the field at `puzzle`, its answer.
    pub(super) fn add_answer(&self, record: &mut Record, puzzle: usize, options: &Options) {
        let is_open_question =
            options.is_grading && options.solution_column.is_none() && self.puzzles.len() == 1;
        let named = match is_open_question.then(|| self.named_answer(options)) {
            Some(Err(fault)) => return record.fail(fault),
            named => named
                .and_then(Result::ok)
                .flatten()
                .filter(|&it| !std::ptr::eq(it, &self.survey.fields[puzzle])),
        };
        let (Some(answer), Ok(own)) = (named.or(self.answer_to(puzzle)), record.sudoku()) else { return };
        let shape = own.givens().shape();
        let found = match &answer.content {
            _ if answer.member.value.as_str().is_some_and(is_rounded) => Some(Answer::Rounded),
            // A text of several puzzles has given each of them a grid, and kept no copy of itself.
            Content::Grid(Ok((grid, _))) if answer.member.value.is_missing() => Answer::to(shape, Ok(grid)),
            // What reads as a puzzle may have its solution after it.
            Content::Grid(Ok((grid, alphabet)))
                if *alphabet == record.alphabet
                    && !answer.at.is_quoted
                    && (grid.is_full() || answer.member.value.is_list()) =>
            {
                Answer::to(shape, Ok(grid))
            }
            _ => reply::answer_in(&self.text_of(answer), (shape, record.alphabet)),
        };
        if found.is_some() {
            record.extras_mut().answer = found;
        }
    }

    /// The record of an answer in a submission, if this is one. It comes with its puzzle, if that can be read.
    pub(super) fn submitted(
        &self,
        line_of: &mut dyn FnMut(&str) -> u64,
        options: &Options,
    ) -> Option<Record> {
        let line = line_of(self.survey.fields.first()?.member.place);
        let reading = match self.named_answer(options).transpose()? {
            Ok(answer)
                if answer.is_collection() && answer.member.value.is_list() && answer.at.object == 0 =>
            {
                return None;
            }
            Ok(answer) => {
                let stated = self
                    .puzzles
                    .iter()
                    .map(|&at| self.record(at, line, options))
                    .find(|it| it.answer().is_some());
                match (stated, &answer.content) {
                    (Some(record), _) => return Some(record),
                    (None, Content::Grid(Ok(grid))) if answer.member.value.has_members() => Ok(grid.clone()),
                    _ => reply::final_grid(&self.text_of(answer), &options.answers_to),
                }
            }
            Err(fault) => Err(fault),
        };
        Some(self.labelled(text::record_of(line, reading), options))
    }

    /// The one field that is named as an answer. Of several, one may be the reference and another the attempt.
    fn named_answer(&self, options: &Options) -> Result<Option<&'s Field<'a>>, Fault> {
        let is_asked = options.solution_column.is_some();
        let is_candidate = |field: &&Field| {
            let is_scalar =
                matches!(field.member.value, Value::Truth(_) | Value::Integer(_) | Value::Number(_));
            matches!(field.name.meaning, Meaning::Answer(_))
                && if is_asked { field.name.meaning.is_asked() } else { !is_scalar }
        };
        let mut candidates = self.survey.fields.iter().filter(is_candidate);
        let Some(first) = candidates.next() else { return Ok(None) };
        if is_asked || candidates.all(|other| is_same_text(first, other)) {
            Ok(Some(first))
        } else {
            Err(Fault::WHICH_ANSWER)
        }
    }

    /// All that is said in `answer`, and in the other turns of its chat or parts of its object.
    fn text_of(&self, answer: &Field) -> String {
        let is_part = |field: &&Field| {
            std::ptr::eq(*field, answer) || self.puzzles.len() <= 1 && is_same_text(field, answer)
        };
        let mut text = String::new();
        self.survey.fields.iter().filter(is_part).for_each(|field| push_text(&field.member.value, &mut text));
        text
    }
}

fn is_same_text(one: &Field, other: &Field) -> bool {
    (one.at.column, one.name.meaning) == (other.at.column, other.name.meaning)
        && (one.at.is_quoted && other.at.is_quoted || one.name.meaning.is_asked() && one.at.object > 0)
}

/// Appends each string in `value` on a line of its own, and lists of numbers as they are.
fn push_text(value: &Value, out: &mut String) {
    let is_nested = |member: &super::Member| {
        member.value.has_members() || member.value.as_str().is_some_and(|text| text.len() > 2)
    };
    if value.any(is_nested) {
        return value.each(|member| {
            push_text(&member.value, out);
            true
        });
    }
    out.extend([if out.is_empty() { "" } else { "\n" }, &value.text()]);
}
