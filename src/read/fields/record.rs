//! The records that surveyed fields make, once they have their roles.

use std::sync::Arc;

use super::name::Note;
use super::survey::{Content, Field, Survey};
use super::{Member, Named, Names, Value, rules};
use crate::read::names::{Meaning, Rank};
use crate::read::roles::Role;
use crate::read::{Fault, Heading, Options, Record, TableRow, text};

/// Surveyed fields with their roles.
pub(super) struct Cast<'s, 'a> {
    pub(super) survey: &'s Survey<'a>,
    pub(super) roles: Vec<Role>,
    pub(super) puzzles: Vec<usize>,
    /// The answer of each field, by its place.
    answers: Vec<Option<usize>>,
}

impl<'s, 'a> Cast<'s, 'a> {
    pub(super) fn of(survey: &'s Survey<'a>) -> Self {
        let roles = survey.roles();
        let (mut puzzles, mut answers) = (Vec::new(), vec![None; roles.len()]);
        for (at, role) in roles.iter().enumerate() {
            match *role {
                Role::Puzzle => puzzles.push(at),
                Role::Answer(puzzle) => answers[puzzle] = Some(at),
                _ => {}
            }
        }
        Self { survey, roles, puzzles, answers }
    }

    fn with_role(&self, role: Role) -> Option<&'s Field<'a>> {
        self.roles.iter().position(|&own| own == role).map(|at| &self.survey.fields[at])
    }

    pub(super) fn answer_to(&self, puzzle: usize) -> Option<&'s Field<'a>> {
        self.answers[puzzle].map(|at| &self.survey.fields[at])
    }

    /// The fields that state rules. A link to a variant does so for the bare givens beside it.
    fn rules(&self) -> impl Iterator<Item = &'s Field<'a>> {
        let states_rules = |(field, role): &(&Field, &Role)| {
            let is_beside = **role != Role::Puzzle && field.name.meaning != Meaning::Attempt;
            **role == Role::Rules || is_beside && field.is_variant()
        };
        self.survey.fields.iter().zip(&self.roles).filter(states_rules).map(|(field, _)| field)
    }

    /// Why the puzzles of the record are not classic, if they are not.
    pub(super) fn refusal(&self) -> Option<Fault> {
        self.rules().next().map(Field::refusal)
    }

    /// Why a record that has no puzzle may seem to have one.
    pub(super) fn excuse(&self) -> Option<Fault> {
        const ATTEMPT: Fault = Fault::Ambiguous(
            "the grid's name says that it is not the puzzle; --puzzle-column reads it as one",
        );
        self.refusal().or(self.with_role(Role::Attempt).map(|_| ATTEMPT))
    }

    /// Whether the field at `puzzle` is a full grid that has the role only for want of a real puzzle.
    pub(super) fn is_lone_answer(&self, puzzle: usize) -> bool {
        let field = &self.survey.fields[puzzle];
        field.grid().is_some_and(|grid| grid.is_full())
            && match field.name.meaning {
                Meaning::Answer(_) | Meaning::Attempt => true,
                meaning => self.survey.has_gap && meaning.puzzle_rank() >= Some(Rank::UNNAMED),
            }
    }

    /// The record of the field at `puzzle`.
    pub(super) fn record(&self, puzzle: usize, line: u64, options: &Options) -> Record {
        let field = &self.survey.fields[puzzle];
        let mut record = match &field.content {
            Content::Stated(reading) => Record::stated(line, (**reading).clone(), options),
            _ => text::record_of(line, self.reading(field, options)),
        };
        if let Some(boxes) = self.survey.note(Note::Boxes).filter(|_| !record.is_whole()) {
            record.use_boxes(&boxes.text(), options);
        }
        if !matches!(record.puzzle, Err(Fault::Reported(_) | Fault::Rules(_))) {
            rules::apply(&Vec::from_iter(self.rules()), field, &mut record, options);
        }
        if options.want_answers {
            self.add_answer(&mut record, puzzle, options);
        }
        if self.is_lone_answer(puzzle) && record.sudoku().is_ok() {
            record.extras_mut().is_lone_answer = true;
        }
        self.labelled(record, options)
    }

    pub(super) fn labelled(&self, record: Record, options: &Options) -> Record {
        // Each puzzle gets a copy.
        let is_short = |label: &&Field| self.puzzles.len() <= 1 || label.member.value.size() <= 256;
        match self.with_role(Role::Label).filter(|label| options.want_labels && is_short(label)) {
            Some(label) => record.labelled(label.member.value.text().trim()),
            None => record,
        }
    }

    fn reading(&self, field: &Field, options: &Options) -> super::grid::Reading {
        let note = |note| self.survey.note(note).map(Value::text).unwrap_or_default();
        match (&field.content, &field.member.value) {
            (Content::Grid(reading), _) => reading.clone(),
            _ if note(Note::Verdict) == "error" && !note(Note::Detail).is_empty() => {
                Err(Fault::Reported(note(Note::Detail).into()))
            }
            (_, Value::Opaque(kind)) => Err(Fault::Unsupported(kind)),
            (_, value) if value.has_members() => Err(Fault::NoPuzzle),
            (_, value) => text::puzzle_in(&value.text(), options),
        }
    }

    /// The row of the only puzzle, whose record has these `members`.
    pub(super) fn row<'m>(
        &self,
        members: impl Iterator<Item = &'m Member<'a>>,
        heading: Arc<Heading>,
    ) -> TableRow
    where
        'a: 'm,
    {
        let puzzle = self.puzzles[0];
        let enclosed =
            self.survey.fields.iter().filter(|field| field.is_grid() && field.own_column().is_none());
        let mut enclosing_columns: Vec<usize> = enclosed.map(|field| field.at.column).collect();
        enclosing_columns.dedup();
        TableRow {
            heading,
            cells: members.map(|member| member.value.copied()).collect(),
            stored: Vec::new(),
            puzzle_column: self.survey.fields[puzzle].own_column(),
            solution_column: self.answer_to(puzzle).and_then(Field::own_column),
            enclosing_columns,
        }
    }

    /// Gives columns of their own to a puzzle and an answer that an object only wraps.
    pub(super) fn unwrap_into(&self, row: &mut TableRow) {
        let puzzle = self.puzzles[0];
        if self
            .survey
            .fields
            .iter()
            .any(|field| field.is_grid() && (field.at.object == 0 || field.at.is_quoted))
        {
            return;
        }
        let TableRow { heading, cells, puzzle_column, solution_column, .. } = row;
        let fields = [Some(&self.survey.fields[puzzle]), self.answer_to(puzzle)];
        for (field, column) in fields.into_iter().zip([puzzle_column, solution_column]) {
            let Some(Field { member, .. }) = field else { continue };
            if !heading.names.iter().any(|name| *name == member.name) {
                *column = Some(cells.len());
                cells.push(member.value.copied());
                Arc::make_mut(heading).names.push(member.name.as_ref().into());
            }
        }
    }
}

/// What the first rows of a table say of its columns.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Settled {
    pub(in crate::read) has_grids: bool,
    /// The column that holds nothing but the puzzle, if that is beyond doubt.
    pub(in crate::read) puzzle: Option<usize>,
    pub(in crate::read) answer: Option<usize>,
}

impl Settled {
    pub(in crate::read) fn by(row: &[Named], options: &Options) -> Self {
        let survey = Survey::of(row, &[], &mut Names::default(), options);
        let cast = Cast::of(&survey);
        let has_grids = survey.fields.iter().any(Field::is_grid);
        let [at] = cast.puzzles[..] else { return Self { has_grids, ..Self::default() } };
        let is_clear = |field: &&Field| match field.content {
            Content::Grid(_) | Content::Stated(_) => !cast.is_lone_answer(at),
            Content::Missing => field.name.meaning.is_surely_puzzle(),
            _ => field.name.meaning.is_asked(),
        };
        let puzzle = Some(&survey.fields[at]).filter(is_clear).and_then(Field::own_column);
        let is_answer = |field: &&Field| {
            field.is_grid() || matches!(field.name.meaning, Meaning::Answer(rank) if rank.is_sure())
        };
        let answer = cast.answer_to(at).filter(is_answer).and_then(Field::own_column);
        Self { has_grids, puzzle, answer: puzzle.and(answer) }
    }
}
