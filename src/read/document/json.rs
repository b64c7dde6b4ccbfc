//! JSON documents.
//!
//! Values are borrowed as raw text and opened a level at a time. That keeps their place in the file,
//! and builds no tree of a large document.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::LineFinder;
use crate::read::fault::MAX_NESTING;
use crate::read::fields::{Member, Members, Names, Reader, Value, Visit};
use crate::read::layout::{Head, Layout, Lines};
use crate::read::{Fault, Options, Record, decode, names};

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
/// ipuz may wrap its object in a call, whose ends go too.
pub(in crate::read) fn after_comments(mut text: &[u8]) -> &[u8] {
    while let line @ ([b'#', ..] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..]) = text.trim_ascii_start() {
        text = &line[memchr::memchr(b'\n', line).unwrap_or(line.len())..];
    }
    match text.trim_ascii() {
        b")" | b");" => &[],
        _ => text.trim_ascii_start().strip_prefix(b"ipuz(").unwrap_or(text).trim_ascii_start(),
    }
}

/// Passes on the records of a document, or of several in a row.
pub(in crate::read) fn read(bytes: &[u8], options: &Options, emit: &mut dyn FnMut(Record)) {
    read_with(bytes, 1, options, &mut Names::default(), emit);
}

pub(super) fn read_with(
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

#[inline]
pub(super) fn member<'a>(name: Cow<'a, str>, json: &'a str) -> Member<'a> {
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
