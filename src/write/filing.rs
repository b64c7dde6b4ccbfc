//! What goes with each puzzle of a folder: the columns of its name, its answer, and its row of the manifest.

use super::file_name::{MOST_SHARED, harmless};
use super::folder::Filed;
use super::{Column, Field, Kind, Layout, Template, Value};
use crate::solve::Verdict;
use crate::study::Findings;
use crate::variant::Sudoku;

/// What a folder is to know of each puzzle besides its bytes.
#[derive(Clone)]
pub(crate) struct Filing {
    pub(crate) name: Template,
    /// That of the answers, if they are written.
    pub(crate) answers: Option<Layout>,
    /// The manifest's, after the names.
    pub(crate) listed: Vec<Column>,
}

/// That knowledge, for one puzzle.
#[derive(Default)]
pub(crate) struct Slip {
    pub(super) fields: Vec<String>,
    pub(super) answer: Option<Vec<u8>>,
    listed: Vec<Value<'static>>,
}

impl Filing {
    /// The columns that a slip is made from.
    pub(crate) fn columns(&self) -> impl Iterator<Item = Column> {
        self.name.columns().chain(self.answers.map(|_| Column::Solution)).chain(self.listed.iter().copied())
    }

    /// Only a puzzle with exactly one solution has an answer.
    pub(crate) fn slip<'a>(
        &self,
        puzzle: Sudoku,
        findings: &Findings,
        value: impl Fn(Column) -> Value<'a>,
    ) -> Slip {
        let fields = self.name.fields(&value);
        let solution = findings.solutions().first().filter(|_| findings.verdict() == Verdict::Unique);
        Slip {
            fields: fields.iter().map(|field| harmless(field, MOST_SHARED / fields.len())).collect(),
            answer: self.answers.zip(solution).map(|(layout, solution)| layout.answer(puzzle, solution)),
            listed: self.listed.iter().map(|&column| value(column).into_owned()).collect(),
        }
    }

    /// The manifest's first columns.
    pub(crate) fn first_fields(&self) -> impl Iterator<Item = Field> {
        let names = [("number", Kind::Count), ("name", Kind::Text), ("answer_name", Kind::Text)];
        let names = names.into_iter().take(2 + usize::from(self.answers.is_some()));
        names.map(|(name, kind)| Field { name: name.into(), kind })
    }

    /// A row of the manifest.
    pub(crate) fn row<'a>(&self, filed: &'a Filed, slip: &'a Slip) -> Vec<Value<'a>> {
        let answer = self.answers.map(|_| filed.answer.as_deref().map_or(Value::Empty, Value::Path));
        let first = [Value::Count(filed.number), Value::Path(&filed.name)];
        first.into_iter().chain(answer).chain(slip.listed.iter().cloned()).collect()
    }
}
