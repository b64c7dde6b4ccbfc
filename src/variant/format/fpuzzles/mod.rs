//! The JSON of f-puzzles, which SudokuPad and most variant solvers also take.
//!
//! It has no specification, and anyone may add a key, so whatever is not known is refused.

mod clue;
mod grid;
mod write;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use clue::Clue;
use memchr::memmem;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

pub(crate) use write::write;

use super::names::{self, NEGATIVES, SWITCHES};
use super::{Caveat, Reading, Stated, quoted};
use crate::variant::build::need;
use crate::variant::{Draft, Flaw};

const WITHOUT_RULES: [&str; 9] = [
    "size",
    "grid",
    "author",
    "successMessage",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
];

/// The puzzle of an object with a `size`, and a `grid` that has an object for each cell. `None` for other text.
pub(crate) fn read(json: &str) -> Option<Reading> {
    let json = Some(json.trim_ascii()).filter(|json| json.starts_with('{'))?;
    memmem::find_iter(json.as_bytes(), b"\"grid\"").find(|at| starts_a_grid(&json[at + 6..], ":[[{"))?;
    let Members(members) = serde_json::from_str(json).ok()?;
    let member = |name| members.iter().find(|(key, _)| key == name).map(|(_, value)| value.get());
    let (size, grid) = (member("size")?, member("grid").filter(|grid| starts_a_grid(grid, "[[{"))?);
    let reading = puzzle(size, grid, &members).map(|stated| Stated { json: Some(json.into()), ..stated });
    Some(reading.map_err(|flaw| flaw.within("f-puzzles")))
}

/// The first object in `text` from `from` on, and where it is. One that is not sound takes the rest.
pub(super) fn find(text: &str, from: usize) -> Option<(Reading, Range<usize>)> {
    let start = from + text[from..].find('{')?;
    let rest = &text[start..];
    // However its quotes were mangled.
    let is_key = |at: usize| starts_a_grid(rest[at + 4..].trim_start_matches(['"', '\'', '\\', '”']), ":[[{");
    memmem::find_iter(rest.as_bytes(), "grid").find(|&at| is_key(at)).filter(|_| rest.contains("size"))?;
    let object = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok();
    Some(match object.and_then(|json| Some((read(json.get())?, json.get().len()))) {
        Some((reading, length)) => (reading, start..start + length),
        None => {
            let flaw = Flaw("the JSON is damaged, cut short or part of something else".into());
            (Err(flaw.within("f-puzzles")), start..text.len())
        }
    })
}

fn starts_a_grid(json: &str, start: &str) -> bool {
    json.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(start.len()).eq(start.bytes())
}

fn puzzle(size: &str, grid: &str, members: &[Member]) -> Reading {
    let mut draft = parse(size).and_then(Draft::of_side).map_err(|flaw| flaw.within("'size'"))?;
    let has_only_entries = grid::fill(&mut draft, grid).map_err(|flaw| flaw.within("'grid'"))?;
    let (mut title, mut answer, mut caveat) = (String::new(), None, None);
    for (at, (key, value)) in members.iter().enumerate() {
        let (key, json) = (&**key, value.get());
        need!(members[..at].iter().all(|(other, _)| other != key), "{} occurs twice", quoted(key));
        match key {
            "title" => title = parse(json).unwrap_or_default(),
            "solution" => answer = Some(json.into()).filter(|_| json.contains(char::is_numeric)),
            "ruleset" => caveat = caveat.max((!matches!(json, "null" | "\"\"")).then_some(Caveat::RuleText)),
            "line" | "rectangle" | "circle" | "text" | "cage" => caveat = caveat.max(caveat_of(key, json)),
            _ if WITHOUT_RULES.contains(&key) => {}
            _ => add_rules(&mut draft, key, json).map_err(|flaw| flaw.within(quoted(key)))?,
        }
    }
    let variant = draft.finish();
    // Other programs save games in this shape, with no word of which digits are givens.
    need!(!(has_only_entries && variant.is_classic()), "no digit of the grid is marked as given");
    Ok(Stated { title, answer, caveat, ..Stated::whole(variant) })
}

fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Flaw> {
    serde_json::from_str(json).map_err(|error| {
        // The place is in the value and not the file, and a list of all fields would mislead.
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let cause = cause.split_once(", expected one of").map_or(cause, |(cause, _)| cause);
        Flaw(cause.chars().take(120).collect())
    })
}

fn add_rules(draft: &mut Draft, key: &str, json: &str) -> Result<(), Flaw> {
    if let Some(rule) = names::by_key(&SWITCHES, key) {
        return if parse::<Option<bool>>(json)? == Some(true) { draft.add(rule) } else { Ok(()) };
    }
    if key == "negative" {
        for name in parse::<Option<Vec<String>>>(json)?.unwrap_or_default() {
            let unknown = || Flaw(format!("unknown rule {}", quoted(&name)));
            draft.add(names::by_key(&NEGATIVES, &name).ok_or_else(unknown)?)?;
        }
        return Ok(());
    }
    let kind = clue::Kind::of(key).ok_or_else(|| Flaw("unknown key".into()))?;
    parse::<Option<Vec<Clue>>>(json)?.into_iter().flatten().try_for_each(|clue| clue.add_to(draft, kind))
}

#[derive(Deserialize)]
struct Drawing {
    value: Option<serde_json::Value>,
    #[serde(rename = "fromConstraint")]
    from: Option<IgnoredAny>,
    #[serde(rename = "isNewConstraint")]
    is_new: Option<bool>,
    #[serde(rename = "isLLConstraint")]
    is_lockout: Option<bool>,
}

/// A drawing may stand for a rule, unless it pictures a key, or is a cage that carries a note or a light.
fn caveat_of(key: &str, json: &str) -> Option<Caveat> {
    let Ok(drawings) = parse::<Option<Vec<Drawing>>>(json) else { return Some(Caveat::Drawings) };
    let caveat = |Drawing { value, from, is_new, is_lockout }| {
        let note = value.as_ref().and_then(serde_json::Value::as_str).filter(|_| key == "cage");
        match note.unwrap_or_default() {
            _ if from.is_some() || is_new == Some(true) || is_lockout == Some(true) => None,
            note if note.starts_with("rules:") => Some(Caveat::RuleText),
            note if note.contains(": ") || matches!(note, "FOW" | "FOGLIGHT") => None,
            _ => Some(Caveat::Drawings),
        }
    };
    drawings.into_iter().flatten().filter_map(caveat).max()
}

type Member<'a> = (Cow<'a, str>, &'a RawValue);

/// An object, opened one level. The side must be known before the rest is read, and may come last.
struct Members<'a>(Vec<Member<'a>>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(object: D) -> Result<Self, D::Error> {
        object.deserialize_map(Self(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((clue::Text(key), value)) = members.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}
