//! One pass over a text for the grids of one side.

use std::mem;

use super::loose::{Loose, most_of_a_grid};
use super::markup::{self, Piece, is_mark};
use super::rows::{self, Block, Row};
use super::run::Run;

/// The cells of each grid in `text`, and why each near miss is none. Cells may be letters if `has_letters`.
pub(super) fn blocks(text: &str, side: usize, has_letters: bool) -> Vec<Block> {
    let mut scan = Scan { side, has_letters, line_number: 1, ..Scan::default() };
    for piece in markup::pieces(text).chain([Piece::LineEnd]) {
        match piece {
            Piece::Chunk(chunk) => scan.take_chunk(chunk),
            Piece::Delimiter(delimiter) => scan.run.push_delimiter(delimiter),
            Piece::Stop => scan.stop(),
            Piece::RowEnd => scan.end_row(),
            Piece::LineEnd => scan.end_line(),
        }
        scan.has_text = piece != Piece::LineEnd;
    }
    scan.end_loose();
    scan.end_rows();
    scan.blocks
}

#[derive(Default)]
struct Scan {
    side: usize,
    has_letters: bool,
    blocks: Vec<Block>,
    line_number: u64,
    /// Whether anything has stood on this line.
    has_text: bool,
    line: Line,
    /// The cells since the last word or the start of the line.
    run: Run,
    /// Whether a word is what ends them.
    is_before_word: bool,
    loose: Loose,
    rows: Vec<Row>,
    /// The number that the last of them was given, as in `Row 4`.
    last_number: Option<u32>,
    since_row: Interval,
}

/// What a line has held since its start, or since its last row.
#[derive(Default)]
struct Line {
    has_row: bool,
    words: usize,
    has_other_cells: bool,
    subject: Option<(Subject, Option<u32>)>,
}

/// What the words say that the next cells are.
#[derive(Clone, Copy, PartialEq)]
enum Subject {
    Row,
    Band,
    OtherUnit,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Interval {
    #[default]
    Nothing,
    Gap,
    Prose,
}

impl Scan {
    fn take_chunk(&mut self, chunk: &str) {
        let is_long = chunk.len() >= most_of_a_grid(self.side);
        if self.is_word(chunk, is_long) {
            self.is_before_word = true;
            self.stop();
            (self.is_before_word, self.line.words) = (false, self.line.words + 1);
            self.line.subject = subject(chunk).or(self.line.subject);
        } else if is_long && !chunk.bytes().all(is_mark) {
            self.end_run();
            self.run.push_chunk(chunk, false);
            self.end_run();
        } else {
            self.run.push_chunk(chunk, self.side > 9);
        }
    }

    /// A long chunk with a stray letter is a damaged grid.
    fn is_word(&self, chunk: &str, is_long: bool) -> bool {
        let is_letter = |byte: &u8| !byte.is_ascii_digit() && !is_mark(*byte) && !matches!(byte, b'x' | b'X');
        let letters = || chunk.bytes().filter(is_letter);
        let is_digit =
            |letter: u8| letter.is_ascii() && usize::from(letter.to_ascii_uppercase() - b'A') < self.side;
        // `bad` is a word, and `b`, `BAD` and `b4d` are cells.
        let is_spelled = || {
            chunk.len() > 1
                && !chunk.contains(char::is_numeric)
                && letters().any(|it| it.is_ascii_lowercase())
        };
        let is_cells =
            self.has_letters && letters().all(is_digit) && !is_spelled() || matches!(chunk, "null" | "None");
        !is_cells && letters().nth(if is_long { chunk.len() / 16 } else { 0 }).is_some()
    }

    #[inline]
    fn stop(&mut self) {
        // Most words follow another.
        if self.run.len() == 0 && self.loose.is_empty() {
            return self.run.clear();
        }
        self.end_run();
        self.end_loose();
    }

    fn end_run(&mut self) {
        self.run.close();
        if self.run.len() == 0 || self.run.is_rule() {
            return self.run.clear();
        }
        if let Some(row) = self.row() {
            self.end_loose();
            self.push_row(row);
            return self.run.clear();
        }
        if let Some((_, number @ None)) = &mut self.line.subject {
            *number = self.run.number();
        }
        self.line.has_other_cells |= self.run.width() > 0;
        let is_long = self.run.width() >= most_of_a_grid(self.side);
        if is_long {
            self.end_loose();
        }
        self.loose.append(&mut self.run, self.line_number);
        if is_long && self.loose.is_whole(self.side) {
            self.end_loose();
        }
    }

    /// The run as a row, sound or damaged, unless the words call it a column or a box.
    fn row(&self) -> Option<Row> {
        let (run, side) = (Some(&self.run).filter(|run| run.len() >= self.side * 3 / 4)?, self.side);
        let (plain, labelled) = (run.read(|count| count == side), run.read_labelled(|count| count == side));
        let is_other_unit = matches!(self.line.subject, Some((Subject::OtherUnit, number)) if number.is_some() || labelled.is_some());
        let is_worded = self.line.words > 0 || self.is_before_word;
        let is_said = !is_worded || matches!(self.line.subject, Some((Subject::Row, Some(_))));
        let is_near =
            plain.is_some() || labelled.is_some() || is_said && run.width().abs_diff(side) <= side / 4;
        let (line, width) = (self.line_number, run.width());
        (is_near && !is_other_unit).then_some(Row {
            line,
            plain,
            labelled,
            width,
            is_worded,
            is_apart: false,
        })
    }

    fn push_row(&mut self, mut row: Row) {
        /// Rows wait for a word, but not for ever. So many grids fill this, with or without their headers.
        const MOST_WAITING: usize = 512;
        let number =
            self.line.subject.filter(|&(subject, _)| subject == Subject::Row).and_then(|(_, number)| number);
        if let Some(earlier) = self.rows.last_mut().filter(|_| self.line.has_row && number.is_none()) {
            // The same row again on its line: filled in, put right, or sorted to show that it has every digit.
            if row.is_in_order() {
                return;
            } else if self.line.words == 0 || !earlier.is_full() || earlier.plain == row.plain {
                (earlier.plain, earlier.labelled, earlier.width) = (row.plain, row.labelled, row.width);
                return;
            }
        }
        // Reasoning may stand between rows that are numbered.
        let goes_on = number.is_some() && number == self.last_number.map(|last| last + 1);
        let interval = mem::take(&mut self.since_row);
        if interval == Interval::Prose && !goes_on
            || self.rows.len() == MOST_WAITING * self.side * (self.side + 1)
        {
            self.end_rows();
        }
        let changes_wording = self.rows.last().is_some_and(|last| last.is_worded != row.is_worded);
        row.is_apart =
            !goes_on && (interval == Interval::Gap || changes_wording || number.is_some() || row.is_blank());
        self.rows.push(row);
        (self.last_number, self.line) = (number, Line { has_row: true, ..Line::default() });
    }

    fn end_row(&mut self) {
        self.end_run();
        let line = mem::take(&mut self.line);
        let is_heading =
            line.words <= 2 && matches!(line.subject, Some((Subject::Row, Some(_)) | (Subject::Band, _)));
        if !line.has_row && (line.words > 0 || line.has_other_cells) {
            self.since_row = self.since_row.max(if is_heading { Interval::Gap } else { Interval::Prose });
        }
    }

    fn end_line(&mut self) {
        self.end_row();
        if !self.has_text {
            self.since_row = self.since_row.max(Interval::Gap);
        }
        self.line_number += 1;
    }

    fn end_loose(&mut self) {
        let blocks = self.loose.take(self.side);
        if !blocks.is_empty() {
            self.end_rows();
            self.blocks.extend(blocks);
        }
    }

    fn end_rows(&mut self) {
        self.blocks.extend(rows::blocks(&self.rows, self.side));
        self.rows.clear();
    }
}

/// What a word such as `Row`, `R4` or `column` speaks of, and its number.
fn subject(word: &str) -> Option<(Subject, Option<u32>)> {
    let initial = word.bytes().find(u8::is_ascii_alphabetic)?.to_ascii_lowercase();
    let word = b"rcbs".contains(&initial).then(|| word.trim_matches(['*', '_']))?;
    let name = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    let number = word[name.len()..].parse().ok();
    let is = |names: &[&str]| {
        (name.len() > 1 || number.is_some()) && names.iter().any(|it| it.eq_ignore_ascii_case(name))
    };
    if is(&["r", "row"]) {
        Some((Subject::Row, number))
    } else if is(&["band", "rows"]) {
        Some((Subject::Band, None))
    } else {
        is(&["c", "col", "column", "b", "box", "block", "subgrid", "region"])
            .then_some((Subject::OtherUnit, number))
    }
}
