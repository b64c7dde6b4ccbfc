//! XML, such as OpenSudoku's: the puzzles in attributes and in the text of elements.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::LineFinder;
use crate::read::fault::MAX_NESTING;
use crate::read::{Fault, Options, Record, decode, names, text};

/// Passes on the records of a document.
pub(in crate::read) fn read(bytes: &[u8], options: &Options, emit: &mut dyn FnMut(Record)) {
    let text = decode::text(bytes);
    let lines = LineFinder::new(text.as_bytes(), 1);
    let mut finder = Finder { lines, open: Vec::new(), last: None, options, emit };
    let outcome = finder.read(&text);
    finder.hold(outcome.err());
    finder.hold(None);
}

struct Finder<'a> {
    lines: LineFinder<'a>,
    /// The normal names of the elements that are open.
    open: Vec<String>,
    /// The last puzzle, whose solution may follow.
    last: Option<Record>,
    options: &'a Options,
    emit: &'a mut dyn FnMut(Record),
}

impl Finder<'_> {
    /// Reads to the end, or to the record of a fault in the document itself.
    fn read(&mut self, text: &str) -> Result<(), Record> {
        let mut reader = Reader::from_str(text);
        loop {
            let line = self.lines.line_at(reader.buffer_position() as usize);
            let damaged =
                |cause: &dyn ToString| Record::fault(line, Fault::damaged("XML", cause.to_string()));
            match reader.read_event().map_err(|error| damaged(&error))? {
                Event::Start(_) if self.open.len() == MAX_NESTING => {
                    return Err(Record::fault(line, Fault::DEEP_NESTING));
                }
                Event::Start(element) => {
                    self.attributes(&element, line).map_err(|error| damaged(&error))?;
                    self.open.push(name_of(&element));
                }
                Event::Empty(element) => self.attributes(&element, line).map_err(|error| damaged(&error))?,
                Event::End(_) => drop(self.open.pop()),
                Event::Text(content) => self.content(&content, line),
                Event::CData(content) => self.content(&content, line),
                Event::Eof if self.open.is_empty() => return Ok(()),
                Event::Eof => return Err(damaged(&"an element is never closed")),
                _ => {}
            }
        }
    }

    fn attributes(&mut self, element: &BytesStart, line: u64) -> quick_xml::Result<()> {
        let mut attributes = Vec::new();
        for attribute in element.attributes().take(256) {
            let attribute = attribute?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0)?;
            attributes.push((names::normal(attribute.key.local_name().as_ref()), value));
        }
        let label = names::best_label(attributes.iter().map(|(name, _)| name.as_str()));
        let label = label.filter(|_| self.options.want_labels).map_or("", |at| &attributes[at].1).to_owned();
        let element = name_of(element);
        // Whatever their order, a solution must find its puzzle.
        attributes.sort_by_key(|(name, _)| names::is_solution(name));
        for (name, value) in &attributes {
            let is_due = element == "game" && name == "data";
            self.value(
                if names::is_solution(&element) { &element } else { name },
                value,
                line,
                is_due,
                &label,
            );
        }
        Ok(())
    }

    fn content(&mut self, content: &str, line: u64) {
        let indent = &content[..content.len() - content.trim_start().len()];
        if let Some(name) = self.open.last().filter(|_| indent.len() < content.len()).cloned() {
            self.value(&name, content, line + indent.matches('\n').count() as u64, false, "");
        }
    }

    /// Reads a value under its name. If a puzzle `is_due`, anything else is an error.
    fn value(&mut self, name: &str, value: &str, line: u64, is_due: bool, label: &str) {
        if names::is_derived(name) || matches!(name, "description" | "comment" | "note" | "row") {
            return;
        }
        let reading = match text::seems_a_puzzle(value, self.options) {
            None if is_due => text::puzzle_in(value, self.options),
            None => return,
            Some(reading) => reading,
        };
        match &mut self.last {
            Some(last) if names::is_solution(name) && self.options.want_answers => {
                last.answer_from(value.as_bytes())
            }
            Some(_) if names::is_solution(name) => {}
            _ => self.hold(Some(text::record_of(line, reading).labelled(label))),
        }
    }

    fn hold(&mut self, record: Option<Record>) {
        if let Some(last) = std::mem::replace(&mut self.last, record) {
            (self.emit)(last);
        }
    }
}

fn name_of(element: &BytesStart) -> String {
    names::normal(element.local_name().as_ref())
}
