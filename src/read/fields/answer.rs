//! The answer that a record holds.

use std::ptr;

use super::flatten::speaker;
use super::record::Cast;
use super::survey::{Content, Field};
use super::{Member, Value, is_rounded};
use crate::grid::Grid;
use crate::read::names::{self, Meaning, Rank};
use crate::read::roles::Role;
use crate::read::{Answer, Fault, Options, Record, reply, text};

impl<'s, 'a> Cast<'s, 'a> {
    /// Gives `record`, which is that of the field at `puzzle`, its answer.
    pub(super) fn add_answer(&self, record: &mut Record, puzzle: usize, options: &Options) {
        let answer = match (options.is_grading && self.puzzles.len() == 1).then(|| self.named_answer(options))
        {
            Some(Err(fault)) => return record.fail(fault),
            Some(Ok(Some(named))) if !ptr::eq(named, &self.survey.fields[puzzle]) => Some(named),
            _ => self.answer_to(puzzle).or_else(|| self.unread_reply()),
        };
        let (Some(answer), Ok(own)) = (answer, record.sudoku()) else { return };
        let (shape, value) = (own.givens().shape(), &answer.member.value);
        // What reads as a puzzle may have its solution after it.
        let is_all = |grid: &Grid| !answer.at.is_quoted && (grid.is_full() || value.is_list());
        let found = match &answer.content {
            _ if value.as_str().is_some_and(is_rounded) => Some(Answer::Rounded),
            Content::Grid(Ok((grid, alphabet))) if *alphabet == record.alphabet && is_all(grid) => {
                Answer::to(shape, Ok(grid))
            }
            // A text of several puzzles has given each of them a grid, and kept no copy of itself.
            Content::Grid(Ok((grid, _))) if value.is_missing() => Answer::to(shape, Ok(grid)),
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
        let with_puzzle =
            || self.puzzles.iter().map(|&at| self.record(at, line, options)).find(|it| it.answer().is_some());
        let reading = match self.named_answer(options).transpose()? {
            // Its items are the answers.
            Ok(list) if list.is_collection() && list.at.object == 0 => return None,
            Ok(answer) => match (with_puzzle(), &answer.content) {
                (Some(record), _) => return Some(record),
                (None, Content::Grid(Ok(grid))) if answer.member.value.has_members() => Ok(grid.clone()),
                _ => reply::final_grid(&self.text_of(answer), &options.answers_to),
            },
            Err(fault) => Err(fault),
        };
        Some(self.labelled(text::record_of(line, reading), options))
    }

    /// Of the puzzles of a prompt, keeps only the one that it asks for: the last that it does not solve as an example.
    pub(super) fn without_examples(mut self) -> Self {
        let fields = &self.survey.fields;
        if self.puzzles.len() > 1 && self.puzzles.iter().all(|&at| fields[at].at.is_quoted) {
            let is_example = |&at: &usize| {
                self.answer_to(at).is_some_and(|answer| answer.name.meaning == fields[at].name.meaning)
            };
            let asked =
                self.puzzles.iter().copied().rfind(|at| !is_example(at)).or(self.puzzles.last().copied());
            self.puzzles
                .iter()
                .filter(|&&at| Some(at) != asked)
                .for_each(|&at| self.roles[at] = Role::Attempt);
            self.puzzles = Vec::from_iter(asked);
        }
        self
    }

    /// The field that is named as the answer. Beside another that may hold one, it might be the reference.
    fn named_answer(&self, options: &Options) -> Result<Option<&'s Field<'a>>, Fault> {
        let is_answer = |field: &&Field| match field.name.meaning {
            meaning if options.solution_column.is_some() => meaning == Meaning::Answer(Rank::ASKED),
            Meaning::Answer(_) => {
                !matches!(field.member.value, Value::Truth(_) | Value::Integer(_) | Value::Number(_))
            }
            _ => false,
        };
        let Some(answer) = self.replies().find(is_answer) else { return Ok(None) };
        let is_rival = |(at, field): (usize, &Field)| {
            let has_cells = field.is_grid()
                || matches!(field.content, Content::Unread) && field.member.value.as_str().is_some();
            let is_unnamed = matches!(field.name.meaning, Meaning::Unknown | Meaning::Attempt)
                && self.roles[at] != Role::Puzzle;
            !ptr::eq(field, answer)
                && !is_same_text(field, answer)
                && (is_answer(&field) || is_unnamed && has_cells && !names::is_thinking(&field.member.name))
        };
        let is_in_doubt =
            options.solution_column.is_none() && self.survey.fields.iter().enumerate().any(is_rival);
        if is_in_doubt { Err(Fault::WHICH_ANSWER) } else { Ok(Some(answer)) }
    }

    /// A prediction has no role until a grid is seen in it, which may take more than a survey's glance.
    fn unread_reply(&self) -> Option<&'s Field<'a>> {
        let is_unread = |field: &&Field| {
            matches!(field.content, Content::Unread) || field.is_grid() && field.at.is_quoted
        };
        self.replies()
            .filter(|_| self.puzzles.len() == 1)
            .find(|it| is_unread(it) && names::is_reply(&it.member.name))
    }

    /// The fields, but for the turns of a chat that come before its only puzzle.
    fn replies(&self) -> impl Iterator<Item = &'s Field<'a>> {
        let (fields, puzzle) =
            (&self.survey.fields, self.puzzles.first().copied().filter(|_| self.puzzles.len() == 1));
        let is_earlier_turn = move |at: usize| {
            puzzle.is_some_and(|puzzle| {
                at < puzzle && fields[at].at.is_in_chat && fields[at].at.column == fields[puzzle].at.column
            })
        };
        (0..fields.len()).filter(move |&at| !is_earlier_turn(at)).map(|at| &fields[at])
    }

    /// All that is said in `answer`, and in the later turns of its chat or the other parts of its object.
    fn text_of(&self, answer: &Field) -> String {
        let mut text = String::new();
        if self.puzzles.len() <= 1 && is_part(answer) {
            self.replies()
                .filter(|it| is_same_text(it, answer))
                .for_each(|it| push_said(&it.member, &mut text));
        } else {
            push_text(&answer.member.value, &mut text);
        }
        text
    }
}

/// Whether it is a turn of a chat, or lies in an object that is asked for.
fn is_part(field: &Field) -> bool {
    field.at.is_in_chat || field.name.meaning.is_asked() && field.at.object > 0
}

fn is_same_text(one: &Field, other: &Field) -> bool {
    (one.at.column, one.name.meaning) == (other.at.column, other.name.meaning)
        && is_part(one)
        && is_part(other)
}

/// Appends the text of a part of an answer, unless that is a model's private thinking, or a turn of its user.
fn push_said(member: &Member, out: &mut String) {
    let is_user =
        |speaker: String| !matches!(Meaning::of(&speaker), Meaning::Answer(_)) && speaker != "model";
    if !names::is_thinking(&member.name) && !speaker(&member.value).is_some_and(is_user) {
        push_text(&member.value, out);
    }
}

/// Appends each string in `value` on a line of its own, and lists of cells as they are.
fn push_text(value: &Value, out: &mut String) {
    if value
        .any(|member| member.value.has_members() || member.value.as_str().is_some_and(|text| text.len() > 2))
    {
        return value.each(|member| {
            push_said(&member, out);
            true
        });
    }
    out.extend([if out.is_empty() { "" } else { "\n" }, &value.text()]);
}
