//! Reads the items of a list or a map, each as a record, with the answers that go with them.

use super::grid::grid_in;
use super::record::Cast;
use super::survey::{Content, Field, Position, Survey};
use super::walk::{Owner, Reader, Setting};
use super::{Member, Name, Value};
use crate::grid::Grid;
use crate::read::fault::MAX_ERRORS_IN_A_ROW;
use crate::read::names::{Meaning, Rank};
use crate::read::{Fault, Record, roles};

/// A list with more items is not one record, such as an id, a puzzle and its answer.
const LONGEST_TUPLE: usize = 16;

impl Reader<'_> {
    /// Reads `field`, where `answers` has its answers in the same order.
    pub(super) fn collection<'a>(
        &mut self,
        field: &Field<'a>,
        answers: Option<&Field<'a>>,
        setting: Setting,
    ) {
        let meaning = match field.name.meaning {
            Meaning::Puzzle(_) => Meaning::Puzzle(Rank::UNNAMED),
            Meaning::Label(_) => Meaning::Unknown,
            meaning => meaning,
        };
        let (value, setting) = (&field.member.value, Setting { meaning, ..setting });
        if answers.is_some() || !self.object(value, setting) && !self.tuple(value, setting) {
            self.items(field, answers, setting);
        }
    }

    /// Reads `list` if it is one record.
    fn tuple(&mut self, list: &Value, setting: Setting) -> bool {
        let is_flat = |items: &Vec<Member>| items.iter().all(|item| !matches!(item.value, Value::Object(_)));
        let Some(items) = list.members(LONGEST_TUPLE).filter(|items| list.is_list() && is_flat(items)) else {
            return false;
        };
        let items: Vec<_> = items.into_iter().map(|item| (item, Name::meaning(setting.meaning))).collect();
        let survey = Survey::of(&items, &[], self.names, self.options);
        let is_map = |field: &Field| field.grid().is_some_and(|grid| grid.is_region_map());
        let grids = || survey.fields.iter().filter(|field| field.is_grid() && !is_map(field));
        let is_tuple = match grids().find(|field| field.is_open()).and_then(Field::grid) {
            Some(puzzle) => {
                let has_more = grids().count() < items.len();
                let is_answer = |grid| roles::keeps_most_givens(grid, puzzle) || has_more;
                let answers =
                    grids().filter_map(Field::grid).filter(|grid| grid.is_full() && is_answer(grid));
                answers.count() + 1 == grids().count()
            }
            None => grids().count() == 1,
        };
        if is_tuple {
            self.cast(&Cast::of(&survey), &[], Owner::List, setting);
        }
        is_tuple
    }

    pub(super) fn items<'a>(&mut self, field: &Field<'a>, answers: Option<&Field<'a>>, setting: Setting) {
        let value = &field.member.value;
        let refusal = setting.refusal.cloned().or_else(|| self.rules_among(value));
        let setting = Setting { refusal: refusal.as_ref(), ..setting };
        let mut partners = answers.map(|answers| partners(value, &answers.member.value)).unwrap_or_default();
        let (first, barren) = (self.emitted, self.barren.len());
        let (mut held, mut index) = (None::<(Member, Survey)>, 0);
        value.each(|item| {
            let partner = partners.pop_if(|(at, _)| *at == index).zip(answers);
            index += 1;
            let is_scalar = matches!(item.value, Value::Truth(_) | Value::Integer(_) | Value::Number(_));
            if is_scalar && partner.is_none() {
                return true;
            }
            let own = self.names.get(&item.name, self.options);
            let name = Name { meaning: own.meaning.within(setting.meaning), ..own };
            if matches!(own.meaning, Meaning::Label(_)) && !item.value.has_members() {
                return true;
            }
            let is_answer = |name: Name| matches!(name.meaning, Meaning::Answer(_));
            let takes_answers = |survey: &Survey| {
                survey.fields.len() < LONGEST_TUPLE
                    && survey.fields.first().is_some_and(|it| !is_answer(it.name))
            };
            if let Some((_, survey)) = held.as_mut().filter(|(_, held)| is_answer(own) && takes_answers(held))
            {
                self.surveyor(survey).add(&item, name, Position::default());
            } else if matches!(item.value, Value::Object(_)) && partner.is_none() {
                self.release(held.take(), first, setting);
                let before = self.emitted;
                self.item(item.clone(), Setting { meaning: name.meaning, ..setting });
                self.account_for(&item, before, first, setting);
            } else {
                let mut survey = Survey::default();
                self.surveyor(&mut survey).add(&item, name, Position::default());
                if let Some(((_, answer), answers)) = partner {
                    self.surveyor(&mut survey).add(&answer, answer_name(answers), Position::default());
                }
                match &mut held {
                    Some((_, earlier)) if are_a_pair(earlier, &survey) => {
                        earlier.fields.append(&mut survey.fields)
                    }
                    _ => self.release(held.replace((item, survey)), first, setting),
                }
            }
            true
        });
        self.release(held, first, setting);
        self.barren.truncate(barren);
    }

    /// The places of two collections among `fields`, for each that starts with the answer to another's first puzzle.
    pub(super) fn parallel_lists(&mut self, fields: &[Field]) -> Vec<(usize, usize)> {
        let lists: Vec<usize> = (0..fields.len()).filter(|&at| fields[at].is_collection()).collect();
        let mut firsts = Vec::new();
        for &at in lists.iter().filter(|_| (2..=LONGEST_TUPLE).contains(&lists.len())) {
            fields[at].member.value.each(|first| {
                firsts.extend(
                    grid_in(&first.value, false, self.options).and_then(Result::ok).map(|it| (at, it.0)),
                );
                false
            });
        }
        let puzzle_of = |(at, grid): &(usize, Grid)| {
            Some((firsts.iter().find(|(_, puzzle)| roles::answers(grid, puzzle))?.0, *at))
        };
        firsts.iter().filter_map(puzzle_of).collect()
    }

    /// The rules that some member of an object states.
    pub(super) fn rules_among(&mut self, object: &Value) -> Option<Fault> {
        let mut refusal = None;
        if matches!(object, Value::Object(_)) {
            object.any(|member| {
                let topic = self.names.get(&member.name, self.options).topic;
                refusal = topic.and_then(|topic| topic.refusal(&member.name, &member.value, || None));
                refusal.is_some()
            });
        }
        refusal
    }

    /// Reads an item that was held in case its answer followed.
    fn release(&mut self, held: Option<(Member, Survey)>, first: u64, setting: Setting) {
        if let Some((item, survey)) = held {
            let before = self.emitted;
            self.cast(&Cast::of(&survey), &[], Owner::List, setting);
            self.account_for(&item, before, first, setting);
        }
    }

    /// Makes an error of an item that gave nothing, if another item of its list gives something.
    fn account_for(&mut self, item: &Member, before: u64, first: u64, setting: Setting) {
        let is_wanted = self.emitted > first || self.barren.len() <= MAX_ERRORS_IN_A_ROW;
        if self.emitted == before && is_wanted && setting.expects_puzzles() && is_scrap(item) {
            let fault = self.excuse.clone().unwrap_or(Fault::NoPuzzle);
            self.barren.push(Record::fault((self.line_of)(item.place), fault));
            if self.emitted > first {
                self.excuse = None;
                self.barren.drain(..).for_each(&mut *self.emit);
            }
        }
    }
}

/// Whether an item with no puzzle stands where one would, unlike a heading or a named member.
fn is_scrap(item: &Member) -> bool {
    let is_heading = || {
        let text = item.value.text();
        text.contains(char::is_alphabetic) && text.matches(char::is_numeric).nth(13).is_none()
    };
    item.name.bytes().all(|byte| byte.is_ascii_digit())
        && (matches!(item.value, Value::Object(_)) || !is_heading())
}

/// Whether two items are a puzzle and its answer, in either order.
fn are_a_pair(earlier: &Survey, later: &Survey) -> bool {
    let ([earlier], [later]) = (earlier.fields.as_slice(), later.fields.as_slice()) else { return false };
    let (Content::Grid(Ok((one, _))), Content::Grid(Ok((other, _)))) = (&earlier.content, &later.content)
    else {
        return false;
    };
    roles::answers(other, one) && !later.name.meaning.is_surely_puzzle()
        || roles::answers(one, other) && !earlier.name.meaning.is_surely_puzzle()
}

/// What the items of a list of answers are, whatever it is called.
fn answer_name(answers: &Field) -> Name {
    let is_named = matches!(answers.name.meaning, Meaning::Answer(_));
    Name::meaning(if is_named { answers.name.meaning } else { Meaning::Answer(Rank::UNNAMED) })
}

/// The items of `answers` by their places, last first, if there is one for each item of `puzzles`.
fn partners<'a>(puzzles: &Value, answers: &Value<'a>) -> Vec<(usize, Member<'a>)> {
    let (mut partners, mut count, mut wanted) = (Vec::new(), 0, 0);
    answers.each(|answer| {
        if answer.value.is_roomy() {
            partners.push((count, answer));
        }
        count += 1;
        true
    });
    puzzles.each(|_| {
        wanted += 1;
        true
    });
    partners.reverse();
    if count == wanted { partners } else { Vec::new() }
}
