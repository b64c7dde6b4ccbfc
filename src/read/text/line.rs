//! What each line is. Nothing here looks at another line, so any share of a file can be read alone.

use super::block::{Break, Row};
use super::row::{self, Cells, Kind, Reading};
use super::token::{self, Token};
use super::{digits, fields, quick, wrapped};
use crate::grid::{Alphabet, Grid, Shape};
use crate::read::{Answer, Fault, InputFormat, Options, Record, decode};

/// Some lines, classified.
#[derive(Debug)]
pub(in crate::read) enum Item {
    /// Consecutive lines that each hold whole puzzles, or nearly.
    Puzzles(Vec<Record>),
    /// The records of a table or a document, which need no assembly.
    Records(Vec<Record>),
    Row(Row),
    /// An empty line or a rule.
    Break(Break),
    /// The text is kept only if labels are wanted.
    Comment(String),
    Title(String),
    /// The title of a part of a saved game that holds the player's work, such as `[State]`.
    PlayerSection,
}

/// Classifies the lines of `text`, the first of which has the number `first_line`.
pub(in crate::read) fn classify(mut text: &[u8], first_line: u64, options: &Options) -> Vec<Item> {
    let mut lines = Lines { items: Vec::new(), puzzles: Vec::new(), number: first_line, options };
    let (mut earlier, mut repeats) = (b"".as_slice(), 0);
    loop {
        if options.is_classic_plain() {
            lines.number += quick::bare_lines::<82>(&mut text, lines.number, &mut lines.puzzles);
            lines.number += quick::bare_lines::<83>(&mut text, lines.number, &mut lines.puzzles);
        }
        let end = memchr::memchr(b'\n', text).map_or(text.len(), |at| at + 1);
        let Some(line) = text.split_off(..end).filter(|line| !line.is_empty()) else { break };
        // What compresses best is one line repeated, and text that says nothing must pass quickly.
        repeats = if lines.puzzles.is_empty() && line == earlier { repeats + 1 } else { 0 };
        if !(repeats >= 2 && lines.adds_nothing(line, repeats) || lines.take_quickly(line)) {
            lines.classify(decode::plain(line).trim_end_matches(['\n', '\r']));
        }
        earlier = line;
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
    options: &'a Options,
}

impl Lines<'_> {
    /// Whether `line`, which the last `repeats` lines were too, is text, a rule or a blank row past any use.
    fn adds_nothing(&self, line: &[u8], repeats: usize) -> bool {
        match self.items.last() {
            Some(Item::Title(_) | Item::Comment(_)) => true,
            Some(Item::Break(_) | Item::Row(Row { kind: Kind::Blank, .. })) => {
                repeats > 2 * Shape::MAX_SIDE && !line.iter().any(|byte| b"[]{}()".contains(byte))
            }
            _ => false,
        }
    }

    /// Takes the line if it is of a common kind that needs no closer look.
    fn take_quickly(&mut self, line: &[u8]) -> bool {
        let Options { want_labels, want_answers, format, .. } = *self.options;
        if line.trim_ascii().is_empty() && !line.contains(&b'\t') {
            self.push(Item::Break(Break::GAP));
        } else if let Some((tokens, packed)) = quick::row(line).filter(|_| format.is_none()) {
            self.push(Item::Row(Row::new(
                self.number,
                Cells { tokens, kind: Kind::Row, packed },
                String::new(),
            )));
        } else if !want_labels
            && self.options.is_classic_plain()
            && let Some((puzzle, answer)) = quick::among_fields(line)
        {
            let mut record = Record::new(self.number, Ok(puzzle), Alphabet::Standard);
            if let Some(answer) = answer.filter(|_| want_answers) {
                record.extras_mut().answer = Some(Answer::Grid(answer));
            }
            self.puzzles.push(record);
        } else {
            return false;
        }
        true
    }

    fn close_puzzles(&mut self) {
        if !self.puzzles.is_empty() {
            self.items.push(Item::Puzzles(std::mem::take(&mut self.puzzles)));
        }
    }

    fn push(&mut self, item: Item) {
        self.close_puzzles();
        // A third line of a kind says nothing new.
        let is_said = matches!(
            (&self.items[..], &item),
            ([.., Item::Break(first), Item::Break(second)], Item::Break(third)) if first == third && second == third
        );
        if !is_said {
            self.items.push(item);
        }
    }

    fn label(&self, text: &str) -> String {
        if self.options.want_labels { fields::tidy(text).into() } else { String::new() }
    }

    fn classify(&mut self, line: &str) {
        let comment = fields::comment_start(line).unwrap_or(line.len());
        let (body, comment) = line.split_at(comment);
        if body.trim().trim_start_matches('"').is_empty() && !comment.is_empty() {
            return self.push(Item::Comment(self.label(comment)));
        }
        if let Some(record) = self.grouped(body) {
            return self.puzzles.push(record.labelled(&self.label(comment)));
        }
        if !self.may_be_packed_row(body) {
            let mut records = fields::read(line, self.number, self.options);
            if !records.is_empty() {
                return self.puzzles.append(&mut records);
            }
        }
        if !self.push_rows(body, comment) {
            self.push(if is_player_section(body) {
                Item::PlayerSection
            } else {
                Item::Title(self.label(line))
            });
        }
    }

    /// Whether the line is one run of symbols that is too short for a 6x6.
    fn may_be_packed_row(&self, body: &str) -> bool {
        let mut runs = fields::split(body);
        let longest = if self.options.format == Some(InputFormat::Grid) { 80 } else { 35 };
        runs.next().is_some_and(|run| (12..=longest).contains(&run.len())) && runs.next().is_none()
    }

    /// A whole puzzle whose rows or bands are set apart, as in `53..7..../6..195.../...`.
    fn grouped(&self, body: &str) -> Option<Record> {
        let groups = fields::split(body);
        let length = groups.clone().next()?.len();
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
        let pencil_marks = count == 9 && digits::is_pencil_marks(&tokens);
        let reading =
            if pencil_marks { Err(Fault::Candidates) } else { digits::grid_of(&tokens, self.options) };
        Some(digits::record_of(self.number, reading))
    }

    /// Takes the line as rows, a rule, or puzzles whose cells stand apart. False if it is prose.
    fn push_rows(&mut self, body: &str, comment: &str) -> bool {
        if let Some(list) = list_in(body) {
            return self.push_list(list);
        }
        let named = body
            .split_once(':')
            .filter(|(name, cells)| is_name(name) && fields::split(cells).nth(3).is_some());
        let (name, cells) = named.unwrap_or(("", body));
        let label = self.label(if name.is_empty() { comment } else { name });
        self.push_cells(cells, false, label)
    }

    /// Takes each innermost list of an array literal as a row.
    fn push_list(&mut self, list: &str) -> bool {
        let is_cells =
            |piece: &str| piece.contains(|symbol: char| !symbol.is_whitespace() && !",;".contains(symbol));
        let pieces = list.split_inclusive(BRACKETS);
        let is_prose =
            |piece: &str| piece.len() < row::LONGEST_LINE && matches!(row::read(piece, true), Reading::Prose);
        if list.contains(char::is_alphabetic) && list.split(BRACKETS).any(is_prose) {
            return false;
        }
        if list.len() > 8 * row::LONGEST_LINE {
            let fault =
                Fault::Limit("an array literal that is not JSON has a line longer than the limit of 8 MiB");
            self.puzzles.push(Record::fault(self.number, fault));
            return true;
        }
        // Two brackets of a kind in a row, or one with no cells on its line, lie between grids.
        let mut last = None;
        for piece in pieces {
            let cells = piece.trim_end_matches(BRACKETS);
            let opens = piece[cells.len()..].chars().next().map(|bracket| "[{(".contains(bracket));
            if is_cells(cells) {
                self.push_cells(cells, true, String::new());
            } else if opens.is_some() && (opens == last || opens == Some(false) && last.is_none()) {
                self.push(Item::Break(Break::BRACKET));
            }
            last = opens;
        }
        true
    }

    fn push_cells(&mut self, text: &str, in_list: bool, label: String) -> bool {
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
            Reading::Cells(cells) => match self.whole_puzzles(&cells) {
                Some(records) => {
                    self.puzzles.extend(records.into_iter().map(|record| record.labelled(&label)))
                }
                None => self.push(Item::Row(Row::new(self.number, cells, label))),
            },
        }
        true
    }

    /// The puzzles of a line that has all their cells, as 81 integers are.
    fn whole_puzzles(&self, cells: &Cells) -> Option<Vec<Record>> {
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
        let grids = tokens.chunks(side * side).map(|cells| (cells, digits::grid_of(cells, self.options)));
        let is_full =
            |(_, reading): &(_, Result<(Grid, _), _>)| matches!(reading, Ok((grid, _)) if grid.is_full());
        let pairs = fields::pair_up(grids.collect(), is_full, |a, b| a.0 == b.0);
        let records = pairs.into_iter().map(|((_, reading), answer)| {
            let mut record = digits::record_of(self.number, reading);
            if let Some((tokens, _)) = answer.filter(|_| self.options.want_answers) {
                record.answer_with(tokens);
            }
            record
        });
        Some(records.collect())
    }
}

const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

/// The part of a line that belongs to an array literal, without `grid = np.array(` or `dtype=int8)`.
fn list_in(body: &str) -> Option<&str> {
    if !body.contains(['[', ']', '{', '}'])
        && !body.trim_start().starts_with(['(', ')'])
        && !body.contains("((")
    {
        return None;
    }
    let body =
        &body[..["dtype", "device="].iter().filter_map(|word| body.find(word)).min().unwrap_or(body.len())];
    let value = body.split_once('=').map_or(body, |(_, value)| value);
    let value = value.rsplit_once("[]").map_or(value, |(_, value)| value);
    let opening = value.find(['[', '{', '(']).filter(|&at| is_name(&value[..at]));
    Some(&value[opening.unwrap_or(0)..]).filter(|list| list.contains(BRACKETS))
}

fn is_name(text: &str) -> bool {
    text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
}

fn is_player_section(title: &str) -> bool {
    ["[State]", "[PencilMarks]", "[Colours]", "[Colors]"]
        .iter()
        .any(|name| title.trim().eq_ignore_ascii_case(name))
}
