//! Flattens nested objects and chats into the fields of one record.

use super::grid::{self, Reading};
use super::name::stem;
use super::survey::{Content, Field, Position, Survey};
use super::{Member, Members, Name, Named, Names, Value};
use crate::grid::Alphabet;
use crate::read::names::{Meaning, Rank, Tier};
use crate::read::notation::{stated, title};
use crate::read::{Fault, Options, reply, text, variant};
use crate::variant::format;

/// An object with more members is a map of records.
const MOST_MEMBERS: usize = 256;
/// Nested objects are no longer flattened into a record that has this many fields.
const MOST_FIELDS: usize = 1024;

/// Adds fields to a survey.
pub(super) struct Surveyor<'s, 'a> {
    pub(super) survey: &'s mut Survey<'a>,
    pub(super) names: &'s mut Names,
    pub(super) options: &'s Options,
}

impl<'a> Surveyor<'_, 'a> {
    /// Adds `member`, whose name already has the meaning that its place gives it.
    pub(super) fn add(&mut self, member: &Member<'a>, name: Name, at: Position) {
        let (value, meaning) = (&member.value, name.meaning);
        let topic = name.topic.filter(|_| meaning != Meaning::Aside);
        // Whatever its name, a variant with all its rules is no note on a puzzle, nor a go at one.
        if !matches!(meaning, Meaning::Answer(_))
            && let Some(reading) = stated_in(value, self.options)
            && (topic.is_none() && meaning.puzzle_rank().is_some() || stated::is_whole_variant(&reading))
        {
            return self.keep(member, name, Content::Stated(reading.into()), at);
        }
        if let Some(topic) = topic
            && let Some(fault) = topic.refusal(&member.name, value, || self.grid(value, meaning)?.ok())
        {
            return self.keep(member, name, Content::Refusal(fault), at);
        }
        match value {
            // What is left of the rules may be the usual boxes, which look like a grid.
            _ if topic.is_some_and(variant::Topic::is_only_rules) => {}
            _ if value.is_missing() => self.keep(member, name, Content::Missing, at),
            Value::Text(text) => self.add_text(member, text, name, at),
            Value::Object(_) => self.add_object(member, name, at),
            Value::List(_) | Value::Digits(_) => self.add_list(member, name, at),
            Value::Opaque(_) => self.keep(member, name, Content::Unread, at),
            _ => self.keep(member, name, if value.is_roomy() { Content::Unread } else { Content::Other }, at),
        }
    }

    pub(super) fn keep(&mut self, member: &Member<'a>, name: Name, content: Content, at: Position) {
        let can_have_role = match (&content, name.meaning) {
            (Content::Missing, Meaning::Unknown) => {
                self.survey.has_gap = true;
                false
            }
            (Content::Missing | Content::Other, Meaning::Attempt | Meaning::Aside) => false,
            (Content::Other, Meaning::Unknown) => false,
            _ => true,
        };
        if can_have_role || name.note.is_some() {
            self.survey.fields.push(Field { member: member.clone(), name, content, at });
        }
    }

    fn grid(&self, value: &Value, meaning: Meaning) -> Option<Reading> {
        grid::grid_in(value, matches!(meaning, Meaning::Puzzle(_)), self.options)
    }

    fn add_text(&mut self, member: &Member<'a>, text: &str, name: Name, at: Position) {
        if let Some(grid) = grid::classic(&member.value).filter(|_| self.options.is_classic_plain()) {
            return self.keep(member, name, Content::Grid(Ok((grid, Alphabet::Standard))), at);
        }
        if name.meaning == Meaning::Unknown && variant::is_odd_map(text, self.options) {
            return self.keep(member, name, Content::Refusal(variant::rules_under(&member.name)), at);
        }
        let is_prose = member.value.is_roomy() && text::is_prose(text);
        // Its role is settled, and its grid is best looked for once the size of the puzzle is known.
        let is_answer =
            matches!(name.meaning, Meaning::Answer(rank) if rank == Rank::ASKED || self.options.is_grading);
        if is_prose && is_answer && !self.options.want_rows {
            return self.keep(member, name, Content::Unread, at);
        }
        if self.options.is_submission()
            && name.meaning.puzzle_rank() == Some(Rank::UNNAMED)
            && let Ok(grid) = reply::final_grid(text, &self.options.answers_to)
        {
            return self.keep(member, name, Content::Grid(Ok(grid)), at);
        }
        let reading = match name.meaning {
            _ if is_prose => Some(Err(Fault::SeveralPuzzles)),
            Meaning::Label(_) if text.len() < 81 && text.contains(char::is_alphabetic) => None,
            meaning => self.grid(&member.value, meaning),
        };
        let at = Position { is_quoted: at.is_quoted || reading == Some(Err(Fault::SeveralPuzzles)), ..at };
        let mut readings = match reading {
            Some(Err(Fault::SeveralPuzzles)) => grid::grids_among(text, self.options),
            Some(reading) => return self.keep(member, name, Content::Grid(reading), at),
            None => Vec::new(),
        };
        let is_said = name.meaning.puzzle_rank().is_some() || name.meaning == Meaning::Aside;
        if let Some(fault) = is_said.then(|| title::variant_in_prose(text, &self.options.rules)).flatten() {
            self.keep(member, Name::default(), Content::Refusal(fault), at);
        }
        if name.meaning.puzzle_rank().is_none() {
            // A reply may restate the puzzle and show its working. It ends on its answer.
            let last = readings.iter().rposition(Result::is_ok).unwrap_or(readings.len().saturating_sub(1));
            readings = Vec::from_iter(readings.into_iter().nth(last));
        }
        if readings.is_empty() {
            let has_digits = text.bytes().filter(u8::is_ascii_digit).nth(16).is_some();
            let is_due = match name.meaning {
                Meaning::Answer(rank) => rank.tier() <= Tier::Sure,
                meaning => matches!(meaning, Meaning::Puzzle(_)),
            };
            let is_unread = has_digits || is_due && member.value.is_roomy();
            let at = Position { is_quoted: at.is_quoted && !is_prose, ..at };
            return self.keep(member, name, if is_unread { Content::Unread } else { Content::Other }, at);
        }
        // A text may hold thousands of grids, and each field would keep a copy of it.
        let bare = Member { name: member.name.clone(), value: Value::Null, place: member.place };
        let member = if readings.len() == 1 { member } else { &bare };
        readings.into_iter().for_each(|reading| self.keep(member, name, Content::Grid(reading), at));
    }

    fn add_list(&mut self, member: &Member<'a>, name: Name, at: Position) {
        let reading = self.grid(&member.value, name.meaning);
        let may_be_rules = !matches!(reading, Some(Ok(_))) && name.meaning == Meaning::Unknown;
        if may_be_rules && variant::lists_regions(&member.value) {
            return self.keep(member, name, Content::Refusal(variant::rules_under(&member.name)), at);
        }
        if let Some(reading) = reading {
            return self.keep(member, name, Content::Grid(reading), at);
        }
        let mut is_chat = at.is_quoted;
        member.value.each(|first| {
            is_chat |= speaker(&first.value).is_some();
            false
        });
        match is_chat.then(|| member.value.members(MOST_MEMBERS)).flatten() {
            Some(turns) => {
                for turn in &turns {
                    let own =
                        speaker(&turn.value).map(|speaker| self.names.get(&speaker, self.options).meaning);
                    let meaning = match own {
                        // What a model is told is no part of its answer.
                        Some(own @ (Meaning::Puzzle(_) | Meaning::Aside | Meaning::Unknown))
                            if name.meaning == Meaning::Answer(Rank::ASKED) =>
                        {
                            own
                        }
                        Some(own) if name.meaning.is_asked() => own.within(name.meaning),
                        own => own.unwrap_or(name.meaning),
                    };
                    self.add(
                        turn,
                        Name::meaning(meaning),
                        Position { is_quoted: true, is_in_chat: true, ..at },
                    );
                }
            }
            None => self.keep(member, name, Content::Collection, at),
        }
    }

    fn add_object(&mut self, member: &Member<'a>, name: Name, mut at: Position) {
        let has_room = self.survey.fields.len() < MOST_FIELDS;
        let Some(members) = has_room.then(|| self.members_of_record(&member.value)).flatten() else {
            return self.keep(member, name, Content::Collection, at);
        };
        if !at.is_quoted {
            self.survey.objects += 1;
            at.object = self.survey.objects;
        }
        let before = self.survey.fields.len();
        for (inner, own) in &members {
            // An element's text is what the element's name says.
            let meaning = if inner.name.is_empty() { name.meaning } else { own.meaning.within(name.meaning) };
            self.add(inner, Name { meaning, ..*own }, at);
        }
        let added = &self.survey.fields[before..];
        let holds_none = added.iter().all(|it| !it.is_grid() && it.name.meaning != name.meaning);
        if holds_none && (name.meaning.is_surely_puzzle() || name.meaning.is_asked()) {
            self.keep(member, name, Content::Unread, at);
        }
    }

    /// The members of an object with their names, unless it is a map or a run of several records.
    pub(super) fn members_of_record(&mut self, object: &Value<'a>) -> Option<Vec<Named<'a>>> {
        let mut members = matches!(object, Value::Object(_)).then(|| object.members(MOST_MEMBERS))??;
        self.join_rows(&mut members);
        let named: Vec<_> =
            members.into_iter().map(|it| (self.names.get(&it.name, self.options), it)).collect();
        let rank = |(name, member): &(Name, Member)| {
            let is_numbered = member.name.starts_with(|first: char| first.is_ascii_digit());
            let may_hold_one = member.value.is_roomy() || name.meaning.is_surely_puzzle() || is_numbered;
            name.meaning.puzzle_rank().filter(|&rank| may_hold_one && rank != Rank::LAST)
        };
        let best = named.iter().filter_map(rank).min();
        let rivals = named.iter().filter(|it| best.is_some() && rank(it) == best);
        let mut stems: Vec<_> = rivals.map(|(_, member)| stem(&member.name)).collect();
        stems.sort_unstable();
        let has_repeats = stems.windows(2).any(|pair| pair[0] == pair[1]);
        (!has_repeats).then(|| named.into_iter().map(|(name, member)| (member, name)).collect())
    }

    /// Makes one grid of members called `row`, or `row1`, `row2` and so on.
    fn join_rows(&self, members: &mut Vec<Member<'a>>) {
        let number = |member: &Member| {
            let number = member.name.strip_prefix("row").or(member.name.strip_prefix("Row"))?;
            if number.is_empty() { Some(0) } else { number.trim_start_matches(['_', ' ']).parse::<u8>().ok() }
        };
        let Some(first) = members.iter().position(|member| number(member).is_some()) else { return };
        let mut rows: Vec<&Member> = members.iter().filter(|member| number(member).is_some()).collect();
        rows.sort_by_key(|row| number(row));
        let value = Value::list(rows.iter().map(|row| row.value.clone()));
        if rows.len() > 2 && grid::grid_in(&value, true, self.options).is_some() {
            members[first] = Member { name: "".into(), value, place: members[first].place };
            members.retain(|member| number(member).is_none());
        }
    }
}

/// The puzzle of a value that is a link, an f-puzzles object or the like.
pub(super) fn stated_in(value: &Value, options: &Options) -> Option<format::Reading> {
    match Some(value).filter(|it| it.is_roomy())? {
        Value::Text(text) if grid::classic(value).is_none() => stated::in_field(text, options),
        Value::Object(Members::Written(json, _)) => format::fpuzzles::read(json),
        _ => None,
    }
}

/// Who speaks, if `turn` is a message of a chat.
pub(super) fn speaker(turn: &Value) -> Option<String> {
    let members = matches!(turn, Value::Object(_)).then(|| turn.members(16))??;
    let speaker = members.iter().find(|member| matches!(&*member.name, "role" | "from"))?.value.as_str()?;
    let known = ["system", "developer", "user", "human", "assistant", "gpt", "model", "tool"];
    known.contains(&&*speaker.to_lowercase()).then(|| speaker.into())
}
