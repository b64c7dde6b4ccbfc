//! JSON and JSON Lines.
//!
//! Values are borrowed as raw text and opened a level at a time. That keeps their place in the file,
//! and builds no tree of a large document.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::{fmt, mem};

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::LineFinder;
use crate::read::chunk::most_usual_lines;
use crate::read::fault::{MAX_ERRORS_IN_A_ROW, MAX_NESTING};
use crate::read::fields::{Member, Members, Name, Names, Reader, Usual, Value, Visit};
use crate::read::layout::{Head, Layout, Lines};
use crate::read::{Fault, Options, Record, decode, names};
use crate::variant::format::{Reading, fpuzzles};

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
        let members = member("".into(), &text).value.members(64).unwrap_or_default();
        let is_report = names::are_a_report(members.iter().map(|member| &*member.name));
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
    let (mut records, mut names) = (Vec::new(), Names::default());
    let (mut keys, mut start) = (Vec::new(), 0);
    records.reserve(most_usual_lines(text));
    for (end, number) in memchr::memchr_iter(b'\n', text).chain([text.len()]).zip(first_line..) {
        let line = &text[mem::replace(&mut start, end + 1)..end];
        if let Some(record) = usual(line, number, options, &mut names, &mut keys) {
            records.push(record);
        } else if let Some(reading) = fpuzzles_in(line, options) {
            records.push(Record::stated(number, reading, options));
        } else if !after_comments(line).is_empty() {
            let (before, mut errors) = (records.len(), 0);
            read_with(line, number, options, &mut names, &mut |record| {
                // The records of a line are held together, and an error takes far more room than its cause.
                match (errors + 1).cmp(&MAX_ERRORS_IN_A_ROW) {
                    Ordering::Less => {
                        errors += usize::from(record.sudoku().is_err());
                        records.push(record);
                    }
                    Ordering::Equal => {
                        errors += 1;
                        records.push(Record::fault(number, Fault::ERRORS_ON_A_LINE));
                    }
                    Ordering::Greater => {}
                }
            });
            if records.len() == before {
                records.push(Record::fault(number, Fault::NoPuzzle));
            }
        }
    }
    records
}

/// The record of the usual line. `keys` are those of the lines before, in order, with what they mean.
fn usual<'a>(
    line: &'a [u8],
    number: u64,
    options: &Options,
    names: &mut Names,
    keys: &mut Vec<(Cow<'a, str>, Option<Name>)>,
) -> Option<Record> {
    const MOST_KEYS: usize = 64;
    let mut usual = Usual::new(options)?;
    let mut parser = serde_json::Deserializer::from_str(str::from_utf8(line).ok()?);
    let (mut at, mut is_usual) = (0, true);
    let mut add = |Member { name: key, value, .. }: Member<'a>| {
        if keys.get(at).is_none_or(|(known, _)| *known != key) {
            let name = names.get(&key, options).as_usual(&key, options).filter(|_| at < MOST_KEYS);
            keys.truncate(at);
            keys.push((key, name));
        }
        is_usual = keys[at].1.is_some_and(|name| usual.add(name, &value));
        at += 1;
        is_usual
    };
    parser.deserialize_map(Each(&mut add)).and_then(|()| parser.end()).ok()?;
    let is_whole = is_usual && (usual.has_answer() || options.solution_column.is_none());
    usual.record(number).filter(|it| is_whole && it.puzzle.as_ref().is_ok_and(|grid| !grid.is_full()))
}

/// What the general rules would make of a line that is an f-puzzles object, in fewer passes over it.
fn fpuzzles_in(line: &[u8], options: &Options) -> Option<Reading> {
    let names_no_key = options.puzzle_column.is_none() && options.solution_column.is_none();
    fpuzzles::read(str::from_utf8(line).ok().filter(|_| names_no_key && options.is_classic_plain())?)
}

/// Passes on the records of a document, or of several in a row.
pub(in crate::read) fn read(bytes: &[u8], options: &Options, emit: &mut dyn FnMut(Record)) {
    read_with(bytes, 1, options, &mut Names::default(), emit);
}

fn read_with(
    bytes: &[u8],
    first_line: u64,
    options: &Options,
    names: &mut Names,
    emit: &mut dyn FnMut(Record),
) {
    let text = decode::text(bytes);
    let mut lines = LineFinder::new(&text, first_line);
    if let Some(offset) = too_deep(text.as_bytes()) {
        return emit(Record::fault(lines.line_at(offset), Fault::DEEP_NESTING));
    }
    let mut rest = &*text;
    while let length @ 1.. = after_comments(rest.as_bytes()).len() {
        rest = &rest[rest.len() - length..];
        let parsed = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest));
        let mut line_of = |place: &str| lines.line_of(place);
        let mut reader = Reader::new(options, names, &mut line_of, emit);
        match parsed {
            Ok(value) => {
                reader.document(member("".into(), value.get()));
                rest = &rest[value.get().len()..];
            }
            Err(error) => {
                if rest.starts_with('[') {
                    // The whole items of an array that breaks off. The rows of one grid are no puzzles.
                    let is_row = |item: &str| {
                        item.starts_with('[') && item.matches(',').count() < 35 || item.len() < 36
                    };
                    open(rest, &mut |item| {
                        if !is_row(item.place) {
                            reader.document(item);
                        }
                        true
                    });
                }
                let line = lines.line_of(rest) + error.line().saturating_sub(1) as u64;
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

fn member<'a>(name: Cow<'a, str>, json: &'a str) -> Member<'a> {
    let value = match json.as_bytes() {
        b"null" => Value::Null,
        b"true" | b"false" => Value::Truth(json == "true"),
        [b'"', ..] => Value::Text(string(json)),
        [b'[', ..] => Value::List(Members::Written(json, open)),
        [b'{', ..] => Value::Object(Members::Written(json, open)),
        [digit @ b'0'..=b'9'] => Value::Integer((digit - b'0').into()),
        _ => Value::Number(json.into()),
    };
    Member { name, value, place: json }
}

/// The text of a JSON string. One with half a surrogate pair has none, and stays as it is written.
fn string(json: &str) -> Cow<'_, str> {
    let inner = &json[1..json.len() - 1];
    if inner.bytes().fold(false, |any, byte| any | (byte == b'\\')) {
        serde_json::from_str(json).map_or(inner.into(), Cow::Owned)
    } else {
        inner.into()
    }
}

/// Visits each member or item, up to the first error.
fn open<'a>(json: &'a str, visit: Visit<'_, 'a>) {
    let _ = serde_json::Deserializer::from_str(json).deserialize_any(Each(visit));
}

struct Each<'v, 'a>(Visit<'v, 'a>);

impl<'a> Visitor<'a> for Each<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()?
            && self.0(member("".into(), item.get()))
        {}
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()?
            && self.0(member(string(key.get()), value.get()))
        {}
        Ok(())
    }
}
