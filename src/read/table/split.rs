//! Where the records and fields of a table end.
//!
//! A CSV parser lets one unclosed quote swallow the rest of a file. So records are found here, where
//! such a quote costs only its own line, and the `csv` parser gets one record at a time.

use std::borrow::Cow;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::variant::format;

/// A quote that is still open after this many bytes is a stray one.
const LONGEST_QUOTE: usize = 1 << 15;

/// The length of the first record of `text`, with its line end, or `None` if more text must come first.
pub(in crate::read) fn record_length(text: &[u8], delimiter: u8, ended: bool) -> Option<usize> {
    let line_from = |start| {
        memchr::memchr(b'\n', &text[start..]).map(|at| start + at + 1).or(ended.then_some(text.len()))
    };
    let first_line = line_from(0)?;
    let (mut at, mut end) = (0, first_line);
    while let Some(quote) = memchr::memchr(b'"', &text[at..end]).map(|found| at + found) {
        at = quote + 1;
        if quote > 0 && text[quote - 1] != delimiter {
            continue;
        }
        let reach = end.max(at + LONGEST_QUOTE).min(text.len());
        let Some(closed) = closing_quote(&text[at..reach]).map(|found| at + found) else {
            return (ended || reach < text.len()).then_some(first_line);
        };
        at = closed;
        if at > end {
            end = line_from(at)?;
            if !matches!(text.get(at), None | Some(b'\r' | b'\n')) && text[at] != delimiter {
                return Some(first_line);
            }
        }
    }
    Some(end)
}

/// The place after the quote that closes a field.
fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr(b'"', &text[at..])? + 1;
        if text.get(at) != Some(&b'"') {
            return Some(at);
        }
        at += 1;
    }
}

/// Splits records into fields.
pub(super) struct Splitter {
    delimiter: u8,
    /// Built at the first quote, since that takes as long as a hundred records.
    parser: Option<csv_core::Reader>,
}

impl Splitter {
    pub(super) fn new(delimiter: u8) -> Self {
        Self { delimiter, parser: None }
    }

    /// Replaces `fields` with those of `record`, at most `MAX_FIELDS` of them.
    pub(super) fn split<'a>(&mut self, record: &'a [u8], may_quote: bool, fields: &mut Vec<Cow<'a, [u8]>>) {
        const MAX_FIELDS: usize = 1 << 15;
        let record = record.strip_suffix(b"\n").unwrap_or(record);
        let mut record = record.strip_suffix(b"\r").unwrap_or(record);
        fields.clear();
        if !may_quote || memchr::memchr(b'"', record).is_none() {
            let mut start = 0;
            for end in memchr::memchr_iter(self.delimiter, record).take(MAX_FIELDS) {
                fields.push(record[start..end].into());
                start = end + 1;
            }
            return fields.push(record[start..].into());
        }
        let parser =
            self.parser.get_or_insert_with(|| ReaderBuilder::new().delimiter(self.delimiter).build());
        parser.reset();
        let mut unquoted = vec![0; record.len() + 1];
        let mut length = 0;
        while fields.len() < MAX_FIELDS {
            let (result, read, written) = parser.read_field(record, &mut unquoted[length..]);
            (record, length) = (&record[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::Field { .. } => {
                    fields.push(unquoted[..std::mem::take(&mut length)].to_vec().into())
                }
                ReadFieldResult::OutputFull | ReadFieldResult::End => break,
            }
        }
    }

    /// Splits `record` again if it has a Solo ID or an f-puzzles object that lacks its quotes.
    pub(super) fn rejoin<'a>(&mut self, record: &'a [u8], fields: &mut Vec<Cow<'a, [u8]>>) {
        let is_whole = |reading: &format::Reading| reading.as_ref().is_ok_and(|stated| stated.is_whole);
        let found = str::from_utf8(record).ok().and_then(|text| format::find(text).next());
        let Some((_, place)) = found.filter(|(reading, _)| is_whole(reading)) else { return };
        let (before, own, after) = (&record[..place.start], &record[place.clone()], &record[place.end..]);
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|byte| *byte == self.delimiter);
        if is_edge(before.last()) && is_edge(after.trim_ascii_end().first()) && own.contains(&self.delimiter)
        {
            let mut rest = Vec::new();
            self.split(after, true, &mut rest);
            self.split(before, true, fields);
            fields.pop();
            fields.extend([own.into()].into_iter().chain(rest.into_iter().skip(1)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn records(mut text: &str) -> Vec<&str> {
        std::iter::from_fn(|| {
            let record;
            (record, text) = text.split_at(record_length(text.as_bytes(), b',', true)?);
            Some(record).filter(|record| !record.is_empty())
        })
        .collect()
    }

    #[test]
    fn a_quoted_field_may_span_lines() {
        assert_eq!(records("a,\"b\n\"\"c\",d\n5\" disk,e\nf"), ["a,\"b\n\"\"c\",d\n", "5\" disk,e\n", "f"]);
        assert_eq!(record_length(b"a,\"b\nc", b',', false), None);
    }

    #[test]
    fn an_unclosed_quote_costs_one_line() {
        assert_eq!(records("a,\"b\nc,d\ne,\"f\"\n"), ["a,\"b\n", "c,d\n", "e,\"f\"\n"]);
        assert_eq!(records("a,\"b\nc,d\n"), ["a,\"b\n", "c,d\n"]);
    }
}
