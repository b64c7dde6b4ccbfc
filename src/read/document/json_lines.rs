//! JSON Lines: a document on each line, which is nearly always one flat object.

use std::cmp::Ordering;
use std::{fmt, mem};

use serde::de::{Deserializer, Error, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::json;
use crate::read::chunk::most_usual_lines;
use crate::read::fault::MAX_ERRORS_IN_A_ROW;
use crate::read::fields::{Name, Names, Usual};
use crate::read::notation::stated;
use crate::read::{Fault, Options, Record};
use crate::variant::format::fpuzzles;

/// The records of some whole lines.
pub(in crate::read) fn read(text: &[u8], first_line: u64, options: &Options) -> Vec<Record> {
    let records = Vec::with_capacity(most_usual_lines(text));
    let (mut lines, mut start) = (Lines { options, names: Names::default(), keys: Vec::new(), records }, 0);
    for (end, number) in memchr::memchr_iter(b'\n', text).chain([text.len()]).zip(first_line..) {
        let line = &text[mem::replace(&mut start, end + 1)..end];
        let took_short_cut = str::from_utf8(line)
            .is_ok_and(|line| lines.add_usual(line, number) || lines.add_fpuzzles(line, number));
        if !took_short_cut && !json::after_comments(line).is_empty() {
            lines.add_any(line, number);
        }
    }
    lines.records
}

fn names_no_key(options: &Options) -> bool {
    options.puzzle_column.is_none() && options.solution_column.is_none()
}

struct Lines<'a> {
    options: &'a Options,
    names: Names,
    /// The keys of the lines before, in order, each with the name that [`Usual`] knows it by, if it has one.
    keys: Vec<(&'a str, Option<Name>)>,
    records: Vec<Record>,
}

impl<'a> Lines<'a> {
    fn add_usual(&mut self, line: &'a str, number: u64) -> bool {
        let Some(mut usual) = Usual::new(self.options) else { return false };
        let mut parser = serde_json::Deserializer::from_str(line);
        let is_usual = parser.deserialize_map(Object(self, &mut usual)).and_then(|()| parser.end()).is_ok()
            && usual.is_complete();
        is_usual && usual.record(number).map(|record| self.records.push(record)).is_some()
    }

    /// Does what the general rules would, in fewer passes over the line.
    fn add_fpuzzles(&mut self, line: &str, number: u64) -> bool {
        let options = self.options;
        let reading =
            (names_no_key(options) && options.is_classic_plain()).then(|| fpuzzles::read(line)).flatten();
        reading.map(|reading| self.records.push(Record::stated(number, reading, options))).is_some()
    }

    fn add_any(&mut self, line: &[u8], number: u64) {
        let Self { options, names, records, .. } = self;
        // A link or the like may stand among the objects. With a quote or a brace, it is part of a damaged one.
        let is_bare = names_no_key(options) && !line.iter().any(|byte| b"\"{}".contains(byte));
        if let Some(stated) = is_bare.then(|| stated::records(line, number, options)).flatten() {
            return records.extend(stated);
        }
        let (before, mut errors) = (records.len(), 0);
        json::read_with(line, number, options, names, &mut |record| {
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

    /// The name of an object's key number `at`, after those of the keys before it.
    #[inline]
    fn name(&mut self, at: usize, key: &'a str) -> Option<Name> {
        const MOST_KEYS: usize = 64;
        if self.keys.get(at).is_none_or(|&(known, _)| known != key) {
            let name = self.names.get(key, self.options).as_usual(key, self.options);
            self.keys.truncate(at);
            self.keys.push((key, name.filter(|_| at < MOST_KEYS)));
        }
        self.keys[at].1
    }
}

/// Shows [`Usual`] the members of an object, and fails at the first that it declines.
struct Object<'o, 'a>(&'o mut Lines<'a>, &'o mut Usual<'a>);

impl<'a> Visitor<'a> for Object<'_, 'a> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        let (Self(lines, usual), unusual, mut at) = (self, || A::Error::custom("unusual"), 0);
        while let Some(key) = members.next_key()? {
            let name = lines.name(at, key).ok_or_else(unusual)?;
            let json: &RawValue = members.next_value()?;
            if !usual.add(name, &json::member("".into(), json.get()).value) {
                return Err(unusual());
            }
            at += 1;
        }
        Ok(())
    }
}
