//! What each line is. Nothing here looks at another line, so any share of a file can be read alone.

use std::mem;

use super::block::{Break, Row};
use super::fields::{self, Field};
use super::inline::Inline;
use super::row::{self, Kind, Reading};
use super::token::{self, Token};
use super::{digits, quick, wrapped};
use crate::grid::{Shape, ruled};
use crate::read::notation::lists::{BRACKETS, is_name, list_in};
use crate::read::notation::title::{self, Statement};
use crate::read::notation::{self, Notation, prose, saved, spaces::Nine, stated};
use crate::read::{Fault, InputFormat, Options, Record, decode};
use crate::variant::format::jigsaw;

/// Some lines, classified.
#[derive(Debug)]
pub(in crate::read) enum Item {
    /// Consecutive lines of whole puzzles, or nearly.
    Puzzles(Vec<Record>),
    /// The records of a table or a document, which need no assembly.
    Records(Vec<Record>),
    Row(Row),
    /// An empty line or a rule.
    Break(Break),
    /// The text is kept only if labels are wanted.
    Comment(String),
    Title(String),
    /// What a title says of the grids near it.
    Said(Statement),
    /// A line of something that is not read. Only the first in a text is reported.
    Unread(u64, Fault),
    /// A map of regions that is no grid.
    Map(Vec<u8>),
}

/// Classifies the lines of `text`, the first of which has the number `first_line`.
pub(in crate::read) fn classify(mut text: &[u8], first_line: u64, options: &Options) -> Vec<Item> {
    let mut lines =
        Lines { items: Vec::new(), puzzles: Vec::new(), number: first_line, written: b"", options };
    let mut repeats = 0;
    loop {
        if options.is_classic_plain() {
            lines.number += quick::bare_lines::<82>(&mut text, lines.number, &mut lines.puzzles);
            lines.number += quick::bare_lines::<83>(&mut text, lines.number, &mut lines.puzzles);
        }
        let end = memchr::memchr(b'\n', text).map_or(text.len(), |at| at + 1);
        let Some(line) = text.split_off(..end).filter(|line| !line.is_empty()) else { break };
        // What compresses best is one line repeated, and text that says nothing must pass quickly.
        repeats = if lines.puzzles.is_empty() && line == lines.written { repeats + 1 } else { 0 };
        lines.written = line;
        if repeats < 2 || !lines.adds_nothing(line, repeats) {
            lines.take(line);
        }
        lines.number += 1;
    }
    lines.close_puzzles();
    lines.items
}

struct Lines<'a> {
    items: Vec<Item>,
    /// The one-line puzzles since the last item.
    puzzles: Vec<Record>,
    number: u64,
    written: &'a [u8],
    options: &'a Options,
}

impl Lines<'_> {
    /// Whether `line`, which the last `repeats` lines were too, is text, a rule or a blank row past any use.
    fn adds_nothing(&self, line: &[u8], repeats: usize) -> bool {
        match self.items.last() {
            Some(Item::Comment(_) | Item::Said(_)) => true,
            Some(Item::Break(_) | Item::Row(Row { kind: Kind::Blank, .. })) => {
                repeats > 2 * Shape::MAX_SIDE && !line.iter().any(|byte| b"[]{}()".contains(byte))
            }
            _ => false,
        }
    }

    fn take(&mut self, line: &[u8]) {
        if let Some(record) = quick::labelled(line, self.number, self.options) {
            self.puzzles.push(record);
        } else if line.trim_ascii().is_empty() && !line.contains(&b'\t') {
            match Nine::of(line) {
                Some(blanks) => self.push_row(Row::placed(blanks.cells()), ""),
                None => self.push(Item::Break(Break::GAP)),
            }
        } else if let Some(row) = quick::row(line).filter(|_| self.options.format.is_none()) {
            self.push_row(row, "");
        } else if let Some(records) = stated::records(line, self.number, self.options) {
            self.puzzles.extend(records);
        } else {
            let line = decode::plain(line);
            match stated::odd_map(&line, self.options) {
                Some(labels) => self.push(Item::Map(labels.into())),
                None => self.classify(line.trim_end_matches(['\n', '\r'])),
            }
        }
    }

    fn push_row(&mut self, row: Row, text: &str) {
        let (nine, stacks) = (Nine::of(self.written), ruled::stacks(text));
        self.push(Item::Row(Row { line: self.number, nine, stacks, ..row }));
    }

    /// A map of regions is an item of its own, since the middle of one gets no further look.
    fn close_puzzles(&mut self) {
        let is_map = |record: &Record| record.puzzle.as_ref().is_ok_and(jigsaw::looks_like_map);
        let mut puzzles = mem::take(&mut self.puzzles);
        let first = self.items.len();
        while let Some(map) = puzzles.iter().rposition(is_map) {
            let after = puzzles.split_off(map + 1);
            self.items.extend(
                [after, puzzles.split_off(map)].into_iter().filter(|it| !it.is_empty()).map(Item::Puzzles),
            );
        }
        self.items.extend((!puzzles.is_empty()).then_some(Item::Puzzles(puzzles)));
        self.items[first..].reverse();
    }

    fn push(&mut self, item: Item) {
        self.close_puzzles();
        self.items.push(item);
    }

    fn label(&self, text: &str) -> String {
        if self.options.want_labels { title::tidy(text).into() } else { String::new() }
    }

    fn push_said(&mut self, text: &str, is_comment: bool) {
        title::statements(text, is_comment, &self.options.rules).for_each(|said| self.push(Item::Said(said)));
    }

    fn push_title(&mut self, text: &str) {
        self.push(Item::Title(self.label(text)));
        self.push_said(text, false);
    }

    fn push_fields(&mut self, line: &str, fields: &[Field]) {
        let inline = Inline { written: self.written, line, fields };
        inline.name().and_then(title::part_under).into_iter().for_each(|said| self.push(Item::Said(said)));
        inline.add_records(self.number, self.options, &mut self.puzzles);
    }

    fn classify(&mut self, mut line: &str) {
        while let Some(notation) = notation::recognise(line) {
            match notation {
                Notation::Row(tokens) => return self.push_row(Row::placed(tokens), line),
                Notation::Plain(text) => return self.classify(&text),
                Notation::Unread(fault) => return self.push(Item::Unread(self.number, fault)),
                Notation::Tagged(before, name, after) => {
                    self.classify_plain(before);
                    self.push_said(name, false);
                    line = after;
                }
            }
        }
        self.classify_plain(line);
    }

    fn classify_plain(&mut self, line: &str) {
        let (body, comment) = line.split_at(fields::comment_start(line).unwrap_or(line.len()));
        if body.trim().trim_start_matches('"').is_empty() && !comment.is_empty() {
            self.push(Item::Comment(self.label(comment)));
            return self.push_said(comment, true);
        }
        let fields = self.grouped(body).map_or_else(|| fields::find(line, self.options), |field| vec![field]);
        if !fields.is_empty() {
            self.push_fields(line, &fields);
        } else if !self.push_rows(line, body, comment) {
            self.push_sentence(line);
        }
    }

    /// Takes prose, and the lists of a grid between its words.
    fn push_sentence(&mut self, line: &str) {
        let mut start = 0;
        for list in prose::lists(line) {
            if is_name(&line[start..list.start]) {
                self.push_title(&line[start..list.start]);
            }
            start = list.end;
            self.push_list(&line[list]);
        }
        if start == 0 || is_name(&line[start..]) {
            self.push_title(&line[start..]);
        }
    }

    /// A whole puzzle whose rows or bands are set apart, as in `53..7..../6..195.../...`.
    fn grouped<'a>(&self, body: &'a str) -> Option<Field<'a>> {
        let groups = fields::split(body);
        let length = groups.clone().next().map(str::len).filter(|&length| length <= 27)?;
        let count =
            groups.clone().try_fold(0, |count, group| (group.len() == length).then_some(count + 1))?;
        if !matches!((count, length), (3, 27) | (27, 3)) && (count != length || !(6..=25).contains(&count)) {
            return None;
        }
        let tokens = token::packed(&groups.collect::<String>());
        let largest = token::largest(&tokens);
        // Sixteen 4x4 puzzles, a row of floats, or rules.
        if count == 16 && largest <= 4 || largest == 0 && tokens[0] != token::DOT || body.contains("e+0") {
            return None;
        }
        let pencil_marks = count == 9 && saved::is_pencil_marks(&tokens);
        let reading =
            if pencil_marks { Err(Fault::Candidates) } else { digits::grid_of(&tokens, self.options) };
        Some(Field { text: body.trim(), reading })
    }

    /// Takes the line as rows, a rule, or puzzles whose cells stand apart. False if it is prose.
    fn push_rows(&mut self, line: &str, body: &str, comment: &str) -> bool {
        if let Some(list) = list_in(body) {
            let name = &body[..fields::offset(list, body)];
            let is_prose =
                |it: &str| it.len() < row::LONGEST_LINE && matches!(row::read(it, true), Reading::Prose);
            if !name.contains('=') && name.split_whitespace().nth(3).is_some()
                || list.contains(char::is_alphabetic) && list.split(BRACKETS).any(is_prose)
            {
                return false;
            }
            // The name of a list is a title, unless the list is one row.
            if is_name(name)
                && (list.len() > 100 || list.matches(['[', '{']).count() > list.matches([']', '}']).count())
            {
                self.push_said(name, false);
            }
            self.push_list(list);
            return true;
        }
        let named = body
            .split_once(':')
            .filter(|(name, cells)| is_name(name) && fields::split(cells).nth(3).is_some());
        let (name, cells) = named.unwrap_or(("", body));
        self.push_cells(cells, line, if name.is_empty() { comment } else { name }, false)
    }

    /// Takes each innermost list of an array literal as a row.
    fn push_list(&mut self, list: &str) {
        let is_cells = |piece: &str| !matches!(piece.trim_matches([' ', '\t', ',', ';']), "" | "." | "?");
        if list.len() > 8 * row::LONGEST_LINE {
            let fault =
                Fault::Limit("an array literal that is not JSON has a line longer than the limit of 8 MiB");
            return self.puzzles.push(Record::fault(self.number, fault));
        }
        // Two brackets of a kind in a row, or one with no cells on its line, lie between grids.
        let mut last = None;
        for piece in list.split_inclusive(BRACKETS) {
            let cells = piece.trim_end_matches(BRACKETS);
            let opens = piece[cells.len()..].chars().next().map(|bracket| "[{(".contains(bracket));
            if is_cells(cells) {
                self.push_cells(cells, cells, "", true);
            } else if opens.is_some() && (opens == last || opens == Some(false) && last.is_none()) {
                self.push(Item::Break(Break::BRACKET));
            }
            last = opens;
        }
    }

    fn push_cells(&mut self, text: &str, line: &str, label: &str, in_list: bool) -> bool {
        if text.len() > row::LONGEST_LINE {
            let is_cells = !text.contains(char::is_alphabetic) && text.contains(char::is_numeric);
            if is_cells {
                self.puzzles.push(Record::fault(self.number, Fault::CellCount(fields::split(text).count())));
            }
            return is_cells;
        }
        match row::read(text, in_list) {
            Reading::Prose => return false,
            Reading::Rule => self.push(Item::Break(Break::of_rule(text))),
            Reading::Cells(row) => match self.whole_puzzles(&row, text.trim()) {
                Some(fields) => self.push_fields(line, &fields),
                None => self.push_row(Row { label: self.label(label), ..row }, text),
            },
        }
        true
    }

    /// The grids of a line that has all their cells, as 81 integers are. All of `text` goes with the first.
    fn whole_puzzles<'a>(&self, cells: &Row, mut text: &'a str) -> Option<Vec<Field<'a>>> {
        let by_line = self.options.format == Some(InputFormat::Line) && cells.kind != Kind::Blank;
        // A shorter line may be a row of a grid that is too large.
        if !by_line && (cells.packed || cells.tokens.len() < 64) {
            return None;
        }
        let is_label = |token: &Token| *token == Token::Word;
        let start = cells.tokens.iter().position(|token| !is_label(token))?;
        let end = cells.tokens.iter().rposition(|token| !is_label(token))?;
        let tokens = wrapped::without_spare_fields(&cells.tokens[start..=end]);
        let side = wrapped::side_for(&tokens).or(by_line.then_some(tokens.len().max(1)))?;
        let field = |cells| {
            let rest = &text[text.len()..];
            Field { text: mem::replace(&mut text, rest), reading: digits::grid_of(cells, self.options) }
        };
        (!tokens.is_empty()).then(|| tokens.chunks(side * side).map(field).collect())
    }
}
