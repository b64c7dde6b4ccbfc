//! JSON and JSON Lines: every grid, wherever it sits, with the answer and the label beside it.
//!
//! Values are borrowed as raw text and opened a level at a time. That keeps their place in the file,
//! and builds no tree of a large document.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::LineFinder;
use super::json_grid::grid_in;
use crate::read::fault::MAX_NESTING;
use crate::read::layout::{Head, Layout, Lines};
use crate::read::text::{self, Spelled};
use crate::read::{Fault, Options, Record, TableRow, decode, names};

/// The layout of a text that starts with a bracket: JSON, JSON Lines, or an array literal of another language.
pub(in crate::read) fn layout(head: Head) -> Option<Layout> {
    let parse = |text: &[u8]| serde_json::from_str::<IgnoredAny>(&decode::text(text));
    let mut lines = head.text.split(|&byte| byte == b'\n').filter(|line| !line.trim_ascii().is_empty());
    let (first, second) = (lines.next()?, lines.next());
    let mut symbols = head.text.iter().filter(|byte| !byte.is_ascii_whitespace() && **byte != b'[');
    let has_keys = matches!((symbols.next(), symbols.next()), (Some(b'{'), Some(b'"')));
    let is_record = |line: &[u8]| line.starts_with(b"{") && parse(line).is_ok();
    if is_record(first)
        || has_keys && first.starts_with(b"{") && first.len() > 8 && second.is_some_and(is_record)
    {
        let text = decode::text(first);
        let is_report = names::are_a_report(members(&text).iter().map(|member| member.name.as_str()));
        return Some(Layout::Lines(Lines::Json { is_report }));
    }
    if !head.is_final
        && (second.is_none() || !has_keys && parse(head.text).is_err_and(|error| error.is_eof()))
    {
        return None;
    }
    let is_json =
        has_keys || parse(head.text).map_or_else(|error| error.is_eof() && head.text[0] == b'[', |_| true);
    Some(if is_json { Layout::Json } else { Layout::TEXT })
}

/// The records of some lines of JSON Lines.
pub(in crate::read) fn read_lines(text: &[u8], first_line: u64, options: &Options) -> Vec<Record> {
    let mut records = Vec::new();
    for (line, number) in text.split(|&byte| byte == b'\n').zip(first_line..) {
        if !matches!(line.trim_ascii(), [] | [b'#', ..] | [b'/', b'/', ..]) {
            let before = records.len();
            read(line, number, options, &mut |record| records.push(record));
            if records.len() == before {
                records.push(Record::fault(number, Fault::NoPuzzle));
            }
        }
    }
    records
}

/// Passes on the records of a document, or of several in a row.
pub(in crate::read) fn read(bytes: &[u8], first_line: u64, options: &Options, emit: &mut dyn FnMut(Record)) {
    let text = decode::text(bytes);
    let mut reader =
        Reader { text: &text, lines: LineFinder::new(text.as_bytes(), first_line), options, emit };
    if let Some(offset) = too_deep(text.as_bytes()) {
        let line = reader.lines.line_at(offset);
        return emit(Record::fault(line, Fault::DEEP_NESTING));
    }
    let mut values = serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>();
    loop {
        let start = values.byte_offset();
        match values.next() {
            None => return,
            Some(Ok(value)) => reader.value(value.get(), None, true),
            Some(Err(error)) => {
                reader.salvage(&text[start..]);
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
                let line = first_line + error.line().saturating_sub(1) as u64;
                return emit(Record::fault(line, Fault::damaged("JSON", cause)));
            }
        }
    }
}

/// Where the nesting passes the limit.
fn too_deep(text: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string, mut escaped) = (0_usize, false, false);
    text.iter().position(|&byte| {
        match byte {
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_NESTING
    })
}

struct Reader<'a> {
    text: &'a str,
    lines: LineFinder<'a>,
    options: &'a Options,
    emit: &'a mut dyn FnMut(Record),
}

/// A member of an object, or with no name an item of an array.
struct Member<'a> {
    key: String,
    /// The key in its normal form.
    name: String,
    json: &'a str,
}

/// With more members, an object or an array is a collection, and not one record.
const LARGEST_RECORD: usize = 1 << 16;

impl<'a> Reader<'a> {
    /// Reads a value, where `answers` is the value that holds its answers in the same arrangement.
    fn value(&mut self, json: &'a str, answers: Option<&'a str>, expected: bool) {
        if let Some(reading) = grid_in(json, expected, self.options) {
            let record = self.record(json, reading, answers);
            (self.emit)(record);
        } else if json.len() > LARGEST_RECORD || answers.is_some() {
            self.collection(json, answers, expected);
        } else {
            self.group(json, &members(json), expected);
        }
    }

    fn collection(&mut self, json: &'a str, answers: Option<&'a str>, expected: bool) {
        let mut count = 0;
        let _ = each_member(json, &mut |_, _| count += 1);
        if json.starts_with('{') && count < 64 && answers.is_none() {
            return self.group(json, &members(json), expected);
        }
        let mut all_answers = Vec::new();
        let _ = each_member(answers.unwrap_or(""), &mut |_, answer| all_answers.push(answer));
        let mut answers = all_answers.iter().copied().filter(|_| all_answers.len() == count);
        let _ = each_member(json, &mut |_, member| self.value(member, answers.next(), expected));
    }

    /// Reads the whole items of an array that breaks off.
    fn salvage(&mut self, json: &'a str) {
        if json.trim_start().starts_with('[') {
            // The rows of one grid are no puzzles.
            let is_row =
                |item: &str| item.starts_with('[') && item.matches(',').count() < 35 || item.len() < 36;
            let _ = each_member(json, &mut |_, item| {
                if !is_row(item) {
                    self.value(item, None, true)
                }
            });
        }
    }

    /// Reads members that may belong together: a puzzle, its answer, its label.
    fn group(&mut self, json: &'a str, members: &[Member<'a>], expected: bool) {
        let is_array = json.starts_with('[');
        let asked = |column: &Option<String>| {
            column
                .as_deref()
                .map(names::normal)
                .and_then(|name| members.iter().position(|member| member.name == name))
        };
        let expects = |member: &Member| is_array && expected || names::puzzle_rank(&member.name).is_some();
        let mut grids: Vec<_> =
            members.iter().map(|member| grid_in(member.json, expects(member), self.options)).collect();
        let is_container = |at: usize| members[at].json.starts_with(['[', '{']);
        let holds_grids = |at: &usize| grids[*at].is_some() || is_container(*at);

        let places = || 0..members.len();
        let ranked = places()
            .filter(holds_grids)
            .filter_map(|at| Some((grids[at].is_none(), names::puzzle_rank(&members[at].name)?, at)));
        let named = asked(&self.options.puzzle_column).or(ranked.min().map(|(.., at)| at));
        let solution = asked(&self.options.solution_column)
            .or_else(|| places().filter(holds_grids).find(|&at| names::is_solution(&members[at].name)))
            .or_else(|| full_partner(&grids).filter(|&at| !names::is_derived(&members[at].name)))
            .filter(|&at| Some(at) != named);
        let is_own = |at: &usize| match named {
            Some(named) if named == *at => true,
            Some(_) if asked(&self.options.puzzle_column).is_some() => false,
            _ if Some(*at) == solution || names::is_solution(&members[*at].name) => false,
            Some(_) if grids[*at].is_some() && names::puzzle_rank(&members[*at].name).is_some() => false,
            _ => !names::is_derived(&members[*at].name) || named.is_none() && !is_marks(&members[*at].name),
        };
        let mut own: Vec<usize> =
            places().filter(is_own).filter(|at| holds_grids(at) || Some(*at) == named).collect();
        if own.iter().all(|&at| grids[at].is_none() && members[at].json.len() < 32) {
            // With nothing to read, a key that names a puzzle holds a damaged one.
            let sure = places().find(|&at| names::is_surely_puzzle(&members[at].name) && !is_container(at));
            own = sure.or(named).or(solution).into_iter().collect();
        }
        let count = own.iter().filter(|&&at| grids[at].is_some() || !is_container(at)).count();
        for &at in &own {
            let answer = solution.filter(|&other| other != at && (count == 1 || Some(at) == named));
            match grids[at].take() {
                None if is_container(at) => {
                    let answers = answer.filter(|_| Some(at) == named).map(|at| members[at].json);
                    self.value(members[at].json, answers, expects(&members[at]));
                }
                reading => {
                    let reading = reading.unwrap_or_else(|| self.refusal(members, at));
                    let record = self.member_record(members, at, answer, reading, count == 1);
                    (self.emit)(record);
                }
            }
        }
    }

    /// What is wrong with a member that should hold a puzzle.
    fn refusal(&self, members: &[Member], at: usize) -> Result<Spelled, Fault> {
        let field =
            |name: &str| members.iter().find(|member| member.name == name).map(|member| scalar(member.json));
        match field("detail")
            .filter(|detail| !detail.is_empty() && field("verdict").is_some_and(|it| it == "error"))
        {
            Some(detail) => Err(Fault::Reported(detail.into())),
            None => text::puzzle_in(&scalar(members[at].json), self.options),
        }
    }

    fn member_record(
        &mut self,
        members: &[Member<'a>],
        at: usize,
        answer: Option<usize>,
        reading: Result<Spelled, Fault>,
        is_alone: bool,
    ) -> Record {
        let is_mask = |member: &Member| is_given_mask(member) && reading.is_ok();
        let reading = if members.iter().any(is_mask) { Err(SAVED_GAME) } else { reading };
        let mut record = self.record(members[at].json, reading, answer.map(|at| members[at].json));
        if let Some(boxes) = members.iter().find(|member| member.name == "box") {
            record.use_boxes(&scalar(boxes.json), self.options);
        }
        if self.options.want_labels {
            let label =
                names::best_label(members.iter().map(|member| member.name.as_str())).filter(|_| is_alone);
            let key = Some(members[at].key.as_str()).filter(|_| !is_alone).unwrap_or_default();
            record = record.labelled(&label.map_or(key.into(), |at| scalar(members[at].json)));
        }
        if self.options.want_rows && is_alone && !members[at].key.is_empty() && record.puzzle.is_ok() {
            record.extras_mut().row = Some(TableRow {
                header: members.iter().map(|member| member.key.clone()).collect(),
                fields: members.iter().map(|member| scalar(member.json).into()).collect(),
                json_columns: (0..members.len())
                    .filter(|&at| !members[at].json.starts_with(['"', 'n']))
                    .collect(),
                puzzle_column: at,
                solution_column: answer,
            });
        }
        record
    }

    fn record(&mut self, json: &str, reading: Result<Spelled, Fault>, answer: Option<&str>) -> Record {
        let line = self.lines.line_at(json.as_ptr().addr() - self.text.as_ptr().addr());
        let mut record = text::record_of(line, reading);
        if let Some(answer) = answer.filter(|_| self.options.want_answers) {
            record.answer_from(scalar(answer).as_bytes());
        }
        record
    }
}

const SAVED_GAME: Fault =
    Fault::Unsupported("a saved game whose grid mixes givens with the player's entries");

fn is_given_mask(member: &Member) -> bool {
    let words = ["fixed", "given", "locked", "editable", "readonly", "initial"];
    member.json.starts_with('[')
        && member.json.contains("true")
        && words.iter().any(|word| member.name.contains(word))
}

fn is_marks(name: &str) -> bool {
    ["candidates", "notes", "pencil", "mask"].iter().any(|word| name.contains(word))
}

/// Of just two grids, the full one, if it agrees with the other.
fn full_partner(grids: &[Option<Result<Spelled, Fault>>]) -> Option<usize> {
    let found: Vec<_> =
        grids.iter().enumerate().filter_map(|(at, grid)| Some((at, grid.as_ref()?))).collect();
    let [(first, Ok((a, _))), (second, Ok((b, _)))] = found[..] else { return None };
    let answers = |full: &crate::Grid, puzzle: &crate::Grid| {
        full.is_full() && !puzzle.is_full() && puzzle.is_part_of(full)
    };
    answers(b, a).then_some(second).or(answers(a, b).then_some(first))
}

/// The text of a string, nothing for `null`, and any other value as it is written.
fn scalar(json: &str) -> Cow<'_, str> {
    if json == "null" {
        "".into()
    } else {
        serde_json::from_str::<String>(json).map_or(json.into(), Cow::Owned)
    }
}

fn members(json: &str) -> Vec<Member<'_>> {
    let mut members = Vec::new();
    let _ = each_member(json, &mut |key, json| members.push(Member { name: names::normal(&key), key, json }));
    members
}

/// Calls `visit` with the key and the text of each member or item, up to the first error.
fn each_member<'a>(json: &'a str, visit: &mut dyn FnMut(String, &'a str)) -> serde_json::Result<()> {
    struct Each<'a, 'v>(&'v mut dyn FnMut(String, &'a str));

    impl<'a> Visitor<'a> for Each<'a, '_> {
        type Value = ();

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an object or an array")
        }

        fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
            while let Some(item) = items.next_element::<&RawValue>()? {
                self.0(String::new(), item.get());
            }
            Ok(())
        }

        fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
            while let Some((key, value)) = members.next_entry::<String, &RawValue>()? {
                self.0(key, value.get());
            }
            Ok(())
        }
    }

    serde_json::Deserializer::from_str(json).deserialize_any(Each(visit))
}
