//! Reads a value as one record, and passes the collections in it on.

use std::sync::Arc;

use super::flatten::{Surveyor, stated_in};
use super::record::Cast;
use super::survey::{Content, Field, Position, Survey};
use super::{Member, Name, Named, Names, Value};
use crate::grid::Grid;
use crate::read::names::{Meaning, Rank};
use crate::read::{Fault, Heading, Options, Record, roles};

pub(in crate::read) struct Reader<'r> {
    pub(super) options: &'r Options,
    pub(super) names: &'r mut Names,
    /// The line on which a member's place lies.
    pub(super) line_of: &'r mut dyn FnMut(&str) -> u64,
    pub(super) emit: &'r mut dyn FnMut(Record),
    /// Whether the names are keys that the user chose, and not markup: they then label puzzles and head columns.
    has_keys: bool,
    pub(super) emitted: u64,
    /// Items that hold no puzzle. They are errors once another item of their list holds one.
    pub(super) barren: Vec<Record>,
    /// Why the last record gave no puzzle, if there is more to say than that.
    pub(super) excuse: Option<Fault>,
}

/// What the records around a value say of it.
#[derive(Clone, Copy, Default)]
pub(super) struct Setting<'s> {
    pub(super) meaning: Meaning,
    pub(super) refusal: Option<&'s Fault>,
    /// The puzzle of a record around it.
    pub(super) beside: Option<&'s Grid>,
    /// Whether they have the fields that the options name.
    pub(super) has_puzzle_column: bool,
    pub(super) has_solution_column: bool,
}

impl Setting<'_> {
    /// Whether a record with no puzzle is amiss. Among answers, saved games and the like, it is not.
    pub(super) fn expects_puzzles(self) -> bool {
        self.meaning.puzzle_rank().is_some() && self.beside.is_none()
    }
}

/// What a record's members belong to.
#[derive(Clone, Copy)]
pub(super) enum Owner<'h> {
    Table(&'h Arc<Heading>),
    Object,
    List,
}

impl<'r> Reader<'r> {
    pub(in crate::read) fn new(
        options: &'r Options,
        names: &'r mut Names,
        line_of: &'r mut dyn FnMut(&str) -> u64,
        emit: &'r mut dyn FnMut(Record),
    ) -> Self {
        Self { options, names, line_of, emit, has_keys: true, emitted: 0, barren: Vec::new(), excuse: None }
    }

    pub(in crate::read) fn of_markup(self) -> Self {
        Self { has_keys: false, ..self }
    }

    /// Reads a whole document, or a line of one.
    pub(in crate::read) fn document(&mut self, root: Member) {
        let (place, before) = (root.place, self.emitted);
        self.item(root, Setting { meaning: Meaning::Puzzle(Rank::UNNAMED), ..Setting::default() });
        if let Some(fault) = self.excuse.take().filter(|_| self.emitted == before) {
            (self.emit)(Record::fault((self.line_of)(place), fault));
        }
    }

    /// Reads a row of a table, which gives at least one record.
    pub(in crate::read) fn row(&mut self, members: &[Named], heading: &Arc<Heading>) {
        self.record(members, Owner::Table(heading), Setting::default());
        if self.emitted == 0 {
            (self.emit)(Record::fault((self.line_of)(""), self.excuse.take().unwrap_or(Fault::NoPuzzle)));
        }
    }

    /// Reads an object as a record, and anything else as a record's only field.
    pub(super) fn item(&mut self, member: Member, setting: Setting) {
        let may_be_one = matches!(member.value, Value::Object(_)) && setting.meaning.puzzle_rank().is_some();
        if let Some(reading) = may_be_one.then(|| stated_in(&member.value, self.options)).flatten() {
            let (mut survey, name) = (Survey::default(), Name::meaning(setting.meaning));
            self.surveyor(&mut survey).keep(
                &member,
                name,
                Content::Stated(reading.into()),
                Position::default(),
            );
            self.cast(&Cast::of(&survey), &[], Owner::List, setting);
        } else if !self.object(&member.value, setting) {
            self.record(&[(member, Name::meaning(setting.meaning))], Owner::List, setting);
        }
    }

    /// Reads `value` if it is an object that makes one record.
    pub(super) fn object(&mut self, value: &Value, setting: Setting) -> bool {
        let Some(mut members) = self.surveyor(&mut Survey::default()).members_of_record(value) else {
            return false;
        };
        // In a list of puzzles, an object still has to say which of its members is the puzzle.
        let outer = Some(setting.meaning).filter(|it| it.puzzle_rank().is_none()).unwrap_or_default();
        for (member, name) in &mut members {
            name.meaning = name.meaning.within(if member.name.is_empty() { setting.meaning } else { outer });
        }
        self.record(&members, Owner::Object, setting);
        true
    }

    pub(super) fn surveyor<'s, 'a>(&'s mut self, survey: &'s mut Survey<'a>) -> Surveyor<'s, 'a> {
        Surveyor { survey, names: self.names, options: self.options }
    }

    fn record(&mut self, members: &[Named], owner: Owner, setting: Setting) {
        let survey = Survey::of(members, &[], self.names, self.options);
        let cast = Cast::of(&survey);
        let cast = if self.options.is_grading { cast.without_examples() } else { cast };
        match survey.columns_apart(&cast.roles).as_slice() {
            [] => self.cast(&cast, members, owner, setting),
            apart => {
                let survey = Survey::of(members, apart, self.names, self.options);
                self.cast(&Cast::of(&survey), members, owner, setting);
            }
        }
    }

    /// Passes on the puzzles of a record and of the collections in it, in the order of the input.
    pub(super) fn cast(&mut self, cast: &Cast, members: &[Named], owner: Owner, setting: Setting) {
        if let Some(record) =
            self.options.is_submission().then(|| cast.submitted(self.line_of, self.options)).flatten()
        {
            return self.pass_on(record);
        }
        let fields = &cast.survey.fields;
        let is_real = |at: usize| fields[at].is_grid() && !cast.is_lone_answer(at);
        let beside = cast.puzzles.iter().filter(|&&at| is_real(at)).find_map(|&at| fields[at].grid());
        // The rules in the record's own fields may be read for its own puzzles, but not for those below it.
        let refusal = setting.refusal.cloned().or_else(|| beside.and_then(|_| self.rules_in_lists(fields)));
        let inner_refusal = refusal.clone().or(cast.refusal());
        let place_of = |meaning| fields.iter().position(|field| field.name.meaning == meaning);
        let asked = place_of(Meaning::Puzzle(Rank::ASKED));
        let own = Setting {
            refusal: refusal.as_ref(),
            has_puzzle_column: setting.has_puzzle_column || asked.is_some(),
            has_solution_column: setting.has_solution_column
                || place_of(Meaning::Answer(Rank::ASKED)).is_some(),
            ..setting
        };
        let inner = Setting { beside: beside.or(setting.beside), refusal: inner_refusal.as_ref(), ..own };

        let (before, parallel) = (self.emitted, self.parallel_lists(fields));
        for (at, field) in fields.iter().enumerate() {
            let is_wanted = asked.is_none_or(|_| field.name.meaning == Meaning::Puzzle(Rank::ASKED));
            if cast.roles[at] == roles::Role::Puzzle && is_real(at) {
                self.puzzle(cast, at, members, owner, own);
            } else if field.is_collection() && is_wanted && parallel.iter().all(|pair| pair.1 != at) {
                let by_content = parallel.iter().find(|pair| pair.0 == at).map(|pair| &fields[pair.1]);
                let by_name = cast.answer_to(at).filter(|answers| answers.is_collection());
                self.collection(field, by_name.or(by_content), inner);
            }
        }
        if self.emitted == before && setting.expects_puzzles() {
            // Only now is a field that has no puzzle an error, and a list of solutions a list of grids to check.
            let is_solutions =
                |it: &&Field| it.is_collection() && matches!(it.name.meaning, Meaning::Answer(_));
            match (cast.puzzles.as_slice(), fields.iter().find(is_solutions)) {
                ([], Some(list)) => self.items(list, None, Setting { meaning: Meaning::Unknown, ..inner }),
                ([], None) => self.excuse = cast.excuse().or(self.excuse.take()),
                (puzzles, _) => puzzles.iter().for_each(|&at| self.puzzle(cast, at, members, owner, own)),
            }
        }
    }

    /// Passes on the record of the field at `at`, unless it only belongs to the puzzle of a record around it.
    fn puzzle(&mut self, cast: &Cast, at: usize, members: &[Named], owner: Owner, setting: Setting) {
        let mut record = self.own_record(cast, at, members, owner);
        let is_attempt = |puzzle| match &record.puzzle {
            Ok(grid) => roles::is_attempt_at(grid, puzzle),
            Err(_) if record.is_whole() => false,
            Err(_) => !cast.survey.fields[at].name.meaning.is_surely_puzzle(),
        };
        if setting.beside.is_some_and(is_attempt) {
            return;
        }
        // A list has no names to choose among, but its answer must not pass for the one that was asked for.
        let has_names = !matches!(owner, Owner::List);
        let lacks_answer = (has_names || cast.answer_to(at).is_some()) && !setting.has_solution_column;
        if lacks_answer && self.options.is_grading && self.options.solution_column.is_some() {
            // That is a missing answer, and no fault of the record.
            record.extras_mut().answer = None;
            self.options.is_submission().then(|| record.fail(Fault::Empty));
        }
        let missing = [
            (&self.options.puzzle_column, has_names && !setting.has_puzzle_column),
            (&self.options.solution_column, lacks_answer && !self.options.is_grading),
        ];
        let missing = missing.into_iter().find_map(|(name, is_missing)| name.as_ref().filter(|_| is_missing));
        let fault = missing.map(|name| Fault::NoColumn(format!("'{name}'"))).or(setting.refusal.cloned());
        if let Some(fault) = fault.filter(|_| !matches!(record.puzzle, Err(Fault::Reported(_)))) {
            record.refuse(&fault);
        }
        self.pass_on(record);
    }

    fn pass_on(&mut self, record: Record) {
        self.barren.drain(..).chain([record]).for_each(&mut *self.emit);
        (self.emitted, self.excuse) = (self.emitted + 1, None);
    }

    fn own_record(&mut self, cast: &Cast, at: usize, members: &[Named], owner: Owner) -> Record {
        let member = &cast.survey.fields[at].member;
        let mut record = cast.record(at, (self.line_of)(member.place), self.options);
        let is_alone = cast.puzzles.len() == 1;
        let is_keyed = matches!(owner, Owner::List) || !is_alone && matches!(owner, Owner::Object);
        if self.options.want_labels && self.has_keys && is_keyed {
            record = record.labelled(&member.name);
        }
        if self.options.want_rows && self.has_keys && is_alone && record.sudoku().is_ok() {
            let members = members.iter().map(|(member, _)| member);
            record.extras_mut().row = match owner {
                Owner::Table(heading) => Some(cast.row(members, Arc::clone(heading))),
                Owner::Object if members.clone().all(|member| !member.name.is_empty()) => {
                    let names = members.clone().map(|member| member.name.as_ref().into()).collect();
                    let mut row = cast.row(members, Arc::new(Heading::of(names)));
                    cast.unwrap_into(&mut row);
                    Some(row)
                }
                _ => None,
            };
        }
        record
    }

    /// The rules that the items of a list beside a puzzle state, as `[{"type": "thermo", ...}]` does.
    fn rules_in_lists(&mut self, fields: &[Field]) -> Option<Fault> {
        let mut refusal = None;
        for list in fields.iter().filter(|it| it.is_collection() && it.name.meaning.puzzle_rank().is_some()) {
            list.member.value.any(|item| {
                refusal = refusal.take().or_else(|| self.rules_among(&item.value));
                refusal.is_some()
            });
        }
        refusal
    }
}
