//! JSON and JSON Lines: every grid, wherever it sits, with the answer and the label beside it.
//!
//! Values are borrowed as raw text and opened a level at a time. That keeps their place in the file,
//! and builds no tree of a large document.

mod grid;
mod members;

use grid::grid_in;
use members::{Member, Roles, each_member, mark_scraps, members, scalar};
use serde::de::{Deserialize, IgnoredAny};
use serde_json::value::RawValue;

use super::LineFinder;
use crate::read::fault::{MAX_ERRORS_IN_A_ROW, MAX_NESTING};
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
    // With no keys it is JSON only if it stays valid: Python and C write arrays almost alike.
    let is_json =
        has_keys || parse(head.text).map_or_else(|error| error.is_eof() && head.text[0] == b'[', |_| true);
    let is_settled = head.is_final || second.is_some() && (has_keys || !is_json);
    is_settled.then_some(if is_json { Layout::Json } else { Layout::TEXT })
}

/// `text` from its first line that is not empty, a comment, or the fence of a Markdown code block.
pub(in crate::read) fn after_comments(mut text: &[u8]) -> &[u8] {
    while let line @ ([b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]) = text.trim_ascii_start() {
        text = &line[memchr::memchr(b'\n', line).unwrap_or(line.len())..];
    }
    text.trim_ascii_start()
}

/// The records of some lines of JSON Lines.
pub(in crate::read) fn read_lines(text: &[u8], first_line: u64, options: &Options) -> Vec<Record> {
    let mut records = Vec::new();
    for (line, number) in text.split(|&byte| byte == b'\n').zip(first_line..) {
        if !after_comments(line).is_empty() {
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
    let lines = LineFinder::new(text.as_bytes(), first_line);
    let mut reader = Reader { text: &text, lines, options, emit, emitted: 0, barren: Vec::new() };
    if let Some(offset) = too_deep(text.as_bytes()) {
        let line = reader.lines.line_at(offset);
        return emit(Record::fault(line, Fault::DEEP_NESTING));
    }
    let mut rest = &*text;
    while let length @ 1.. = after_comments(rest.as_bytes()).len() {
        rest = &rest[rest.len() - length..];
        match <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)) {
            Ok(value) => {
                reader.value(value.get(), None, true);
                rest = &rest[value.get().len()..];
            }
            Err(error) => {
                let line = reader.line_of(rest) + error.line().saturating_sub(1) as u64;
                reader.salvage(rest);
                let message = error.to_string();
                let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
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
    emitted: u64,
    /// The lines of a list's items that hold no puzzle. They are errors once another item holds one.
    barren: Vec<u64>,
}

/// A longer object or array is a collection, and not one record.
const LARGEST_RECORD: usize = 1 << 16;

impl<'a> Reader<'a> {
    fn push(&mut self, record: Record) {
        for line in self.barren.drain(..) {
            (self.emit)(Record::fault(line, Fault::NoPuzzle));
        }
        (self.emit)(record);
        self.emitted += 1;
    }

    /// Reads a value, where `answers` is the value that holds its answers in the same arrangement.
    fn value(&mut self, json: &'a str, answers: Option<&'a str>, expected: bool) {
        let is_list_of_objects =
            json.strip_prefix('[').is_some_and(|items| items.trim_start().starts_with('{'));
        if let Some(reading) = grid_in(json, expected, self.options) {
            let record = self.record(json, reading, answers);
            self.push(record);
        } else if json.len() > LARGEST_RECORD || answers.is_some() || is_list_of_objects {
            self.collection(json, answers, expected);
        } else {
            self.group(json, expected);
        }
    }

    fn collection(&mut self, json: &'a str, answers: Option<&'a str>, expected: bool) {
        let mut all_answers = Vec::new();
        let mut count = 0;
        if json.starts_with('{') || answers.is_some() {
            each_member(json, |_, _| count += 1);
            each_member(answers.unwrap_or(""), |_, answer| all_answers.push(answer));
        }
        if json.starts_with('{') && count < 64 && answers.is_none() {
            return self.group(json, expected);
        }
        let mut answers = all_answers.iter().copied().filter(|_| all_answers.len() == count);
        let (emitted, barren) = (self.emitted, self.barren.len());
        each_member(json, |key, item| {
            let before = self.emitted;
            self.value(item, answers.next(), expected);
            if self.emitted == before && key.is_empty() {
                let line = self.line_of(item);
                if self.emitted > emitted {
                    self.push(Record::fault(line, Fault::NoPuzzle));
                } else if self.barren.len() <= MAX_ERRORS_IN_A_ROW {
                    self.barren.push(line);
                }
            }
        });
        self.barren.truncate(barren);
    }

    /// Reads the whole items of an array that breaks off.
    fn salvage(&mut self, json: &'a str) {
        // The rows of one grid are no puzzles.
        let is_row = |item: &str| item.starts_with('[') && item.matches(',').count() < 35 || item.len() < 36;
        each_member(json, |_, item| {
            if json.starts_with('[') && !is_row(item) {
                self.value(item, None, true);
            }
        });
    }

    /// Reads members that may belong together: a puzzle, its answer, its label.
    fn group(&mut self, json: &'a str, expected: bool) {
        let mut members = members(json);
        let expects =
            |member: &Member| json.starts_with('[') && expected || names::puzzle_rank(&member.name).is_some();
        for member in &mut members {
            member.grid = grid_in(member.json, expects(member), self.options);
        }
        if json.starts_with('[') {
            mark_scraps(&mut members);
        }
        let Roles { named, solution, own } = Roles::of(&members, self.options);
        let is_alone = own.iter().filter(|&&at| !members[at].is_collection()).count() == 1;
        for at in own {
            let answer = solution.filter(|&other| other != at && (is_alone || Some(at) == named));
            if members[at].is_collection() {
                let answers = answer.filter(|_| Some(at) == named).map(|at| members[at].json);
                self.value(members[at].json, answers, expects(&members[at]));
            } else {
                let reading = members[at].grid.take().unwrap_or_else(|| self.refusal(&members, at));
                let record = self.member_record(&members, at, answer, reading, is_alone);
                self.push(record);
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
        let reading = match reading {
            Ok(_) if members.iter().any(Member::is_given_mask) => Err(SAVED_GAME),
            Ok(_) if members.iter().any(Member::is_variant_rule) => Err(VARIANT),
            reading => reading,
        };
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
                types: Vec::new(),
                puzzle_column: at,
                solution_column: answer,
            });
        }
        record
    }

    /// The line on which a slice of the text starts.
    fn line_of(&mut self, slice: &str) -> u64 {
        self.lines.line_at(slice.as_ptr().addr() - self.text.as_ptr().addr())
    }

    fn record(&mut self, json: &str, reading: Result<Spelled, Fault>, answer: Option<&str>) -> Record {
        let mut record = text::record_of(self.line_of(json), reading);
        if let Some(answer) = answer.filter(|_| self.options.want_answers) {
            record.answer_from(scalar(answer).as_bytes());
        }
        record
    }
}

const SAVED_GAME: Fault =
    Fault::Unsupported("a saved game whose grid mixes givens with the player's entries");
const VARIANT: Fault = Fault::Unsupported("a variant with regions or cages of its own, which is not read");
