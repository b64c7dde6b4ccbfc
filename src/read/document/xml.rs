//! XML. An element is an object of its attributes and children, or a list if its children are all alike.
//!
//! As with JSON, elements are borrowed as raw text and opened a level at a time.

use std::borrow::Cow;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::{LineFinder, opensudoku};
use crate::read::fault::MAX_NESTING;
use crate::read::fields::{self, Member, Members, Names, Value, Visit};
use crate::read::{Fault, Options, Record, decode};

/// Finding a repeated attribute takes quadratic time.
const MOST_ATTRIBUTES: usize = 256;

/// Passes on the records of a document.
pub(in crate::read) fn read(bytes: &[u8], options: &Options, emit: &mut dyn FnMut(Record)) {
    let text = decode::text(bytes);
    let mut lines = LineFinder::new(&text, 1);
    let damage = check(&text).err();
    let sound = &text[..damage.as_ref().map_or(text.len(), |damage| damage.0)];
    if !matches!(damage, Some((_, Fault::DEEP_NESTING))) {
        let (mut names, mut line_of) = (Names::default(), |place: &str| lines.line_of(place));
        let mut reader = fields::Reader::new(options, &mut names, &mut line_of, emit).of_markup();
        children(sound, &mut |root| {
            reader.document(root);
            true
        });
    }
    if let Some((offset, fault)) = damage {
        emit(Record::fault(lines.line_at(offset), fault));
    }
}

/// Where the document first breaks the rules, and how.
fn check(text: &str) -> Result<(), (usize, Fault)> {
    let (mut reader, mut depth) = (Reader::from_str(text), 0);
    loop {
        let offset = offset(&reader, text);
        let damaged = |cause: &dyn ToString| (offset, Fault::damaged("XML", cause.to_string()));
        let event = reader.read_event().map_err(|error| damaged(&error))?;
        if let Event::Start(element) | Event::Empty(element) = &event {
            for attribute in element.attributes().take(MOST_ATTRIBUTES) {
                let attribute = attribute.map_err(|error| damaged(&error))?;
                attribute.normalized_value(XmlVersion::Implicit1_0).map_err(|error| damaged(&error))?;
            }
        }
        match event {
            Event::Start(_) if depth == MAX_NESTING => return Err((offset, Fault::DEEP_NESTING)),
            Event::Start(_) => depth += 1,
            Event::End(_) => depth -= 1,
            Event::Eof if depth == 0 => return Ok(()),
            Event::Eof => return Err(damaged(&"an element is never closed")),
            _ => {}
        }
    }
}

fn offset(reader: &Reader<&[u8]>, text: &str) -> usize {
    text.floor_char_boundary(reader.buffer_position() as usize)
}

/// Visits the elements at the top of `text`, and any text among them. A cut element ends with `text`.
fn children<'a>(text: &'a str, visit: Visit<'_, 'a>) {
    let mut reader = Reader::from_str(text);
    let mut words = Words::default();
    loop {
        let start = offset(&reader, text);
        let event = reader.read_event().unwrap_or(Event::Eof);
        if words.add(&event, &text[start..]) {
            continue;
        }
        if words.take().is_some_and(|words| !visit(words)) {
            return;
        }
        let child = match event {
            Event::Start(tag) => {
                let inside = offset(&reader, text);
                let content = Content::read(&mut reader, text);
                element(&tag, &text[start..content.end], &text[inside..content.end], content)
            }
            Event::Empty(tag) => element(&tag, &text[start..offset(&reader, text)], "", Content::default()),
            _ => return,
        };
        if !visit(child) {
            return;
        }
    }
}

/// The member for an element, where `whole` runs from its start tag to the end of what is `inside`.
fn element<'a>(tag: &BytesStart, whole: &'a str, inside: &'a str, content: Content<'a>) -> Member<'a> {
    let name = tag.local_name().as_ref().to_owned();
    // A row may give its number, and is still a row.
    let is_plain = tag.attributes().next().is_none() || name == "row" && content.is_cells();
    let (value, place) = match content.children {
        _ if !is_plain => (Value::Object(Members::Written(whole, attributes_and_content)), whole),
        0 => content.words.map_or((Value::Null, whole), |words| (words.value, words.place)),
        2.. if content.are_alike => (Value::List(Members::Written(inside, children)), whole),
        _ => (Value::Object(Members::Written(inside, children)), whole),
    };
    Member { name: name.into(), value, place }
}

fn attributes_and_content<'a>(element: &'a str, visit: Visit<'_, 'a>) {
    let mut reader = Reader::from_str(element);
    let Ok(Event::Start(tag) | Event::Empty(tag)) = reader.read_event() else { return };
    for attribute in tag.attributes().take(MOST_ATTRIBUTES).flatten() {
        let text = attribute.normalized_value(XmlVersion::Implicit1_0).unwrap_or_default().into_owned();
        let (name, value) = match (tag.local_name().as_ref(), attribute.key.local_name().as_ref()) {
            ("game", "data") => ("puzzle".into(), opensudoku::givens(text)),
            (_, name) => (name.to_owned().into(), Value::Text(text.into())),
        };
        if !visit(Member { name, value, place: element }) {
            return;
        }
    }
    let inside = &element[offset(&reader, element)..];
    let content = Content::read(&mut reader, element);
    if content.children > 1 && content.are_alike {
        visit(Member {
            name: "".into(),
            value: Value::List(Members::Written(inside, children)),
            place: element,
        });
    } else {
        children(inside, visit);
    }
}

/// What lies between the tags of an element.
#[derive(Default)]
struct Content<'a> {
    end: usize,
    children: usize,
    /// Whether all children have one name.
    are_alike: bool,
    words: Option<Member<'a>>,
}

impl<'a> Content<'a> {
    /// Reads up to the end of the element that `reader` has just opened.
    fn read(reader: &mut Reader<&'a [u8]>, text: &'a str) -> Self {
        let (mut words, mut first, mut depth) = (Words::default(), None, 0_usize);
        let (mut children, mut are_alike) = (0, true);
        loop {
            let end = offset(reader, text);
            let event = reader.read_event().unwrap_or(Event::Eof);
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    if depth == 0 {
                        children += 1;
                        are_alike &= first.get_or_insert_with(|| tag.clone()).name() == tag.name();
                    }
                    depth += usize::from(matches!(event, Event::Start(_)));
                }
                Event::End(_) if depth > 0 => depth -= 1,
                Event::End(_) => return Self { end, children, are_alike, words: words.take() },
                // Text that is cut off may be the start of a longer puzzle.
                Event::Eof => return Self { end, children, are_alike, words: None },
                _ if children == 0 => drop(words.add(&event, &text[end..])),
                _ => {}
            }
        }
    }

    fn is_cells(&self) -> bool {
        self.words.as_ref().is_some_and(|words| words.value.size() < 81)
            || self.children > 3 && self.are_alike
    }
}

/// The text between two tags, which references and comments may break up.
#[derive(Default)]
struct Words<'a> {
    text: String,
    place: &'a str,
}

impl<'a> Words<'a> {
    /// Takes `event`, which starts `rest`, unless it is a tag or the end.
    fn add(&mut self, event: &Event, rest: &'a str) -> bool {
        let piece = match event {
            Event::Start(_) | Event::Empty(_) | Event::End(_) | Event::Eof => return false,
            Event::Text(text) => Cow::Borrowed(&**text),
            Event::CData(text) => Cow::Borrowed(&**text),
            Event::GeneralRef(reference) => resolve(reference),
            _ => return true,
        };
        if self.place.is_empty() && !piece.trim().is_empty() {
            self.place = rest.trim_start();
        }
        self.text.push_str(&piece);
        true
    }

    fn take(&mut self) -> Option<Member<'a>> {
        let Self { text, place } = std::mem::take(self);
        (!place.is_empty()).then(|| Member { name: "".into(), value: Value::Text(text.into()), place })
    }
}

/// An unknown reference stays as it is written, and so spoils any puzzle that it is in.
fn resolve(reference: &BytesRef) -> Cow<'static, str> {
    match (reference.resolve_char_ref(), resolve_predefined_entity(reference)) {
        (Ok(Some(symbol)), _) => symbol.to_string().into(),
        (_, Some(text)) => text.into(),
        _ => format!("&{};", &**reference).into(),
    }
}
