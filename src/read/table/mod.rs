//! Tables with a header and a puzzle a row: in one column, or a column a cell.

mod header;
mod split;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

pub(super) use header::detect;
use split::Splitter;
pub(super) use split::record_length;

use super::text::{self, Spelled, Token, quick};
use super::{Fault, Options, Record, Scalar, TableRow, decode};
use crate::grid::Alphabet;

/// What the columns of a table hold.
pub(super) struct Table {
    pub(super) delimiter: u8,
    /// Where the rows start in the text.
    pub(super) start: usize,
    names: Arc<[String]>,
    /// One column, or one for each cell. A report may have none.
    puzzle: Range<usize>,
    solution: Option<Range<usize>>,
    label: Option<usize>,
    boxes: Option<usize>,
    verdict: Option<usize>,
    detail: Option<usize>,
    is_report: bool,
    /// Whether comments, rules and footers may lie among the rows, as they may in text.
    pub(super) has_asides: bool,
    /// The columns for which the file declares a type other than text.
    pub(super) types: Vec<(usize, Scalar)>,
}

type Fields<'a> = [Cow<'a, [u8]>];

impl Table {
    pub(super) fn is_report(&self) -> bool {
        self.is_report
    }

    /// Why no row can be read, if none can.
    pub(super) fn fault(&self) -> Option<Fault> {
        self.puzzle.is_empty().then(|| Fault::NoColumn("'puzzle' in this report".into()))
    }

    /// The records of some whole rows, the first of which is on `line`.
    pub(super) fn read(&self, mut text: &[u8], mut line: u64, options: &Options) -> Vec<Record> {
        let has_quotes = memchr::memchr(b'"', text).is_some();
        let mut splitter = Splitter::new(self.delimiter);
        let mut records = Vec::with_capacity(text.len() / 160);
        let mut fields = Vec::new();
        while !text.is_empty() {
            let length = if has_quotes {
                record_length(text, self.delimiter, true)
            } else {
                memchr::memchr(b'\n', text).map(|at| at + 1)
            };
            let row;
            (row, text) = text.split_at(length.unwrap_or(text.len()));
            splitter.split(row, has_quotes, &mut fields);
            records.extend(self.record(&fields, line, options));
            line += if has_quotes { memchr::memchr_iter(b'\n', row).count() as u64 } else { 1 };
        }
        records
    }

    #[inline]
    fn record(&self, fields: &Fields, line: u64, options: &Options) -> Option<Record> {
        let mut record = match self.classic(fields, options) {
            Some(grid) => Record::new(line, Ok(grid), Alphabet::Standard),
            None => text::record_of(line, self.puzzle(fields, options)?),
        };
        if let Some(boxes) = self.boxes.and_then(|at| fields.get(at)) {
            record.use_boxes(&decode::text(boxes), options);
        }
        if options.want_answers {
            self.add_answer(&mut record, fields);
        }
        if let Some(label) = self.label.filter(|_| options.want_labels).and_then(|at| fields.get(at)) {
            record = record.labelled(unguarded(decode::text(label).trim()));
        }
        if options.want_rows && record.puzzle.is_ok() {
            record.extras_mut().row = Some(self.row(fields));
        }
        Some(record)
    }

    /// The grid of the usual row: as wide as the header, with 81 digits and dots in their place.
    #[inline]
    fn classic(&self, fields: &Fields, options: &Options) -> Option<crate::Grid> {
        let is_usual =
            fields.len() == self.names.len() && self.puzzle.len() == 1 && options.is_classic_plain();
        quick::classic(fields.get(self.puzzle.start).filter(|_| is_usual)?.as_ref().try_into().ok()?)
    }

    /// The puzzle of a row, or its fault. `None` for a line that is no row of data.
    fn puzzle(&self, fields: &Fields, options: &Options) -> Option<Result<Spelled, Fault>> {
        let field = |at: Option<usize>| {
            at.and_then(|at| fields.get(at)).map_or("".into(), |field| decode::text(field))
        };
        if field(self.verdict) == "error" && field(Some(self.puzzle.start)).is_empty() {
            let detail = field(self.detail);
            return Some(Err(if detail.is_empty() {
                Fault::NoPuzzle
            } else {
                Fault::Reported(unguarded(&detail).into())
            }));
        }
        let reading = match fields.get(self.puzzle.clone()) {
            None => Err(Fault::NoPuzzle),
            Some([field]) => text::puzzle_in(&decode::text(field), options),
            Some(cells) => text::grid_of(&tokens(cells), options),
        };
        let used = fields.iter().rposition(|field| !field.trim_ascii().is_empty()).map_or(0, |last| last + 1);
        let fits = fields.len() >= self.names.len() && used <= self.names.len();
        // With a field too few or too many, the solution may be in the puzzle's place, or each cell in the next.
        let is_sure = |(grid, _): &Spelled| used > 0 && (fits || self.puzzle.len() == 1 && !grid.is_full());
        let is_comment = self.has_asides && starts_a_comment(fields);
        match reading {
            // An id such as `#12` does not make its row a comment.
            Ok(spelled) if is_sure(&spelled) && (fits || !is_comment) => Some(Ok(spelled)),
            _ if self.has_asides && self.is_aside(fields, options) => None,
            Err(fault) if fits || fault != Fault::NoPuzzle && self.puzzle.len() == 1 => Some(Err(fault)),
            _ => Some(Err(Fault::FieldCount { found: fields.len(), expected: self.names.len() })),
        }
    }

    /// Whether a line is empty, a comment, a rule, the header again, or a footer.
    fn is_aside(&self, fields: &Fields, options: &Options) -> bool {
        let texts = || fields.iter().map(|field| decode::text(field));
        let is_header =
            texts().nth(self.puzzle.start).is_some_and(|name| name.trim() == self.names[self.puzzle.start]);
        let is_rule = texts()
            .all(|text| text.chars().all(|symbol| symbol.is_whitespace() || "-=_*+|:`".contains(symbol)));
        let is_prose = |text: Cow<str>| {
            let is_words = text.trim().contains(char::is_whitespace)
                || self.names.len() == 1 && !text.contains(char::is_numeric);
            is_words && text.contains(char::is_alphabetic) && text::seems_a_puzzle(&text, options).is_none()
        };
        let is_id =
            fields.len() >= self.names.len() && self.puzzle.start > 0 && fields[0].get(1) != Some(&b' ');
        is_header
            || is_rule
            || starts_a_comment(fields) && !is_id
            || fields.len() == 1 && texts().all(is_prose)
    }

    fn add_answer(&self, record: &mut Record, fields: &Fields) {
        match self.solution.clone().and_then(|columns| fields.get(columns)) {
            None => {}
            Some([field]) => record.answer_from(field),
            Some(cells) => record.answer_with(&tokens(cells)),
        }
    }

    /// The row, in which columns of cells are one column.
    fn row(&self, fields: &Fields) -> TableRow {
        let solution = self.solution.clone().unwrap_or_default();
        let is_kept = |at: &usize| {
            [&self.puzzle, &solution].iter().all(|cells| !cells.contains(at) || cells.start == *at)
        };
        let kept = || (0..self.names.len()).filter(is_kept);
        let name = |at: usize| match at {
            _ if at == self.puzzle.start => "puzzle".into(),
            _ if solution.contains(&at) => "solution".into(),
            _ => self.names[at].clone(),
        };
        let text = |at: usize| fields.get(at).map_or("".into(), |field| decode::text(field).into_owned());
        let field = |at: usize| match [&self.puzzle, &solution].into_iter().find(|cells| cells.contains(&at))
        {
            Some(cells) => cells.clone().map(text).collect::<Vec<String>>().join(" "),
            None => text(at),
        };
        let place = |column: usize| kept().take_while(|&at| at < column).count();
        let typed = || self.types.iter().filter(|(at, _)| is_kept(at));
        // JSON has no word for an infinite number, or for one that is not a number.
        let is_json = |at: usize| serde_json::from_str::<serde::de::IgnoredAny>(&text(at)).is_ok();
        TableRow {
            header: if self.puzzle.len() == 1 { Arc::clone(&self.names) } else { kept().map(name).collect() },
            fields: kept().map(field).collect(),
            json_columns: typed().filter(|&&(at, _)| is_json(at)).map(|&(at, _)| place(at)).collect(),
            types: typed().map(|&(at, scalar)| (place(at), scalar)).collect(),
            puzzle_column: place(self.puzzle.start),
            solution_column: self.solution.as_ref().map(|cells| place(cells.start)),
        }
    }
}

fn tokens(cells: &Fields) -> Vec<Token> {
    cells.iter().map(|cell| Token::of_word(decode::plain(cell).trim()).unwrap_or(Token::Word)).collect()
}

fn starts_a_comment(fields: &Fields) -> bool {
    fields
        .first()
        .is_some_and(|first| matches!(first.trim_ascii_start(), [b'#' | b'%', ..] | [b'/', b'/', ..]))
}

/// `text` without the apostrophe that keeps a spreadsheet from taking it for a formula.
fn unguarded(text: &str) -> &str {
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@', '\t', '\r'])).unwrap_or(text)
}
