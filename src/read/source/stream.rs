//! Cuts a long text into chunks of whole records, or holds a document and reads it.

use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::feed::{Feed, Origin};
use super::input::{CHUNK, Input};
use crate::read::chunk::{OpenFile, Part, Step, count_lines, is_only_line_ends};
use crate::read::decode::Recoder;
use crate::read::document::{json, xml};
use crate::read::fault::MAX_BYTES;
use crate::read::layout::{HEAD, Layout, Lines};
use crate::read::{Fault, Options, Record, SkipReason, reply, table};

/// A parsed line is larger than a short line of text, so a chunk has at most this many.
const MAX_LINES: u64 = 4096;

/// A text whose encoding is known.
pub(super) struct Text<'a> {
    input: Input<'a>,
    recoder: Recoder,
}

impl<'a> Text<'a> {
    pub(super) fn new(mut input: Input<'a>) -> Self {
        Self { recoder: Recoder::start(&mut input.buffer, input.ended), input }
    }

    fn read_more(&mut self) {
        let start = self.input.buffer.len();
        self.input.read_more();
        self.recoder.recode(&mut self.input.buffer, start, self.input.ended);
    }

    /// Reads until the layout shows.
    pub(super) fn layout(&mut self, options: &Options) -> Layout {
        let mut lines_seen = None;
        loop {
            let Input { buffer, ended, failure, .. } = &self.input;
            if let Some(fault) = failure.as_ref().filter(|_| !buffer.contains(&b'\n')) {
                return Layout::Refused(fault.clone());
            }
            let lines = Some(count_lines(&buffer[..buffer.len().min(HEAD)]));
            let has_news = mem::replace(&mut lines_seen, lines) != lines || *ended || buffer.len() > HEAD;
            match has_news.then(|| Layout::of(buffer, *ended, options)).flatten() {
                Some(layout) => return layout,
                None => self.read_more(),
            }
        }
    }
}

impl Feed {
    /// Reads a file of text.
    pub(super) fn text(&mut self, input: Input, origin: Origin) {
        if input.ended && input.failure.is_none() && input.buffer.len() <= HEAD {
            let bytes = input.buffer.len();
            return self
                .push(Part::File { name: origin.name, bytes: input.buffer, named: origin.named }, bytes);
        }
        let mut text = Text::new(input);
        let layout = text.layout(&self.options);
        if layout.is_report() && !origin.named && !self.options.read_reports {
            return self.skip(origin.name, SkipReason::Report);
        }
        let given_up = self.open(origin.name);
        self.body(text, layout, &given_up);
        self.step(Step::Close);
    }

    /// Starts a file that comes in pieces. The flag is set when the rest of it is not wanted.
    pub(super) fn open(&mut self, name: String) -> Arc<AtomicBool> {
        let given_up = Arc::new(AtomicBool::new(false));
        self.step(Step::Open(OpenFile { name, given_up: Arc::clone(&given_up) }));
        given_up
    }

    /// Reads a text as part of the open file.
    pub(super) fn body(&mut self, mut text: Text, layout: Layout, given_up: &AtomicBool) {
        match layout.checked(&self.options) {
            Layout::Lines(layout) => self.lines(&mut text, &layout, given_up),
            Layout::Json => self.document(&mut text, json::read),
            Layout::Clues(table) => self.document(&mut text, |bytes, options, emit| {
                table.read_whole(bytes, options).into_iter().for_each(emit);
            }),
            Layout::Xml => self.document(&mut text, xml::read),
            Layout::Answers => self.document(&mut text, reply::read),
            Layout::Refused(fault) => text.input.failure = Some(fault),
        }
        self.step(Step::EndOfText);
        if let Some(fault) = text.input.failure {
            self.step(Step::records(vec![Record::fault(0, fault)], 0));
        }
    }

    fn lines(&mut self, text: &mut Text, layout: &Lines, given_up: &AtomicBool) {
        let header = if let Lines::Table(table) = layout { table.start } else { 0 };
        let mut line = 1 + count_lines(&text.input.buffer[..header]);
        text.input.buffer.drain(..header);
        // Bytes with no line end among them are not searched again.
        let mut searched = 0;
        loop {
            let input = &mut text.input;
            // The last line before a failure may be cut short.
            let is_complete = input.ended && input.failure.is_none();
            let line_end = memchr::memchr(b'\n', &input.buffer[searched..]).map(|at| searched + at);
            if line_end.unwrap_or(input.buffer.len()) > MAX_BYTES {
                return input.fail(Fault::LONG_LINE);
            }
            if is_complete || line_end.is_some() {
                line = self.send_records(&mut input.buffer, layout, line, is_complete);
            }
            if input.is_live() {
                self.flush();
            }
            if input.ended || self.is_closed() || given_up.load(Ordering::Relaxed) {
                return;
            }
            searched = input.buffer.len().saturating_sub(1);
            text.read_more();
        }
    }

    /// Sends the whole records in `buffer`, of which the first is on `line`. Returns the line after them.
    fn send_records(
        &mut self,
        buffer: &mut Vec<u8>,
        layout: &Lines,
        mut line: u64,
        is_complete: bool,
    ) -> u64 {
        let mut start = 0;
        while let (length @ 1.., lines) = next_cut(&buffer[start..], layout, is_complete) {
            let bytes = if start == 0 && length * 2 > buffer.len() && length >= CHUNK / 2 {
                // The usual case: the buffer itself goes, and only the broken line at its end is copied.
                let mut rest = Vec::with_capacity(if is_complete { 0 } else { CHUNK + 4096 });
                rest.extend(buffer.drain(length..));
                mem::replace(buffer, rest)
            } else {
                start += length;
                buffer[start - length..start].to_vec()
            };
            let weight = length.max(lines as usize * CHUNK / MAX_LINES as usize);
            self.push(Part::Lines { layout: layout.clone(), bytes, first_line: line }, weight);
            line += lines;
        }
        buffer.drain(..start);
        line
    }

    fn document(&mut self, text: &mut Text, read: impl FnOnce(&[u8], &Options, &mut dyn FnMut(Record))) {
        while !text.input.ended && text.input.buffer.len() <= MAX_BYTES {
            text.read_more();
        }
        if text.input.buffer.len() > MAX_BYTES {
            return text.input.fail(Fault::LARGE_DOCUMENT);
        }
        let options = Arc::clone(&self.options);
        let mut records = Vec::new();
        read(&text.input.buffer, &options, &mut |record| {
            records.push(record);
            if records.len() as u64 == MAX_LINES {
                self.records(mem::take(&mut records));
            }
        });
        self.records(records);
    }

    /// Adds records that are already read to the open file.
    pub(super) fn records(&mut self, records: Vec<Record>) {
        let weight = records.len() * CHUNK / MAX_LINES as usize;
        self.push(Part::Ready(Step::records(records, 0)), weight);
    }
}

/// The length and the line count of the whole records that start `text` and may share a chunk.
fn next_cut(text: &[u8], layout: &Lines, is_complete: bool) -> (usize, u64) {
    if let Lines::Table(table) = layout
        && memchr::memchr(b'"', text).is_some()
    {
        let mut length = 0;
        for _ in 0..MAX_LINES {
            length += table::record_length(&text[length..], table.delimiter, is_complete).unwrap_or(0);
        }
        return (length, count_lines(&text[..length]));
    }
    let length = if is_complete { text.len() } else { memchr::memrchr(b'\n', text).map_or(0, |at| at + 1) };
    match count_lines(&text[..length.min(2 * CHUNK)]) {
        lines @ ..=MAX_LINES if length <= 2 * CHUNK => (length, lines),
        lines if length <= 2 * CHUNK && is_only_line_ends(&text[..length]) => (length, lines),
        _ => {
            let ends = memchr::memchr_iter(b'\n', text).zip(1..=MAX_LINES).last();
            ends.map_or((length, 0), |(at, lines)| (at + 1, lines))
        }
    }
}
