//! Puzzles that state their own rules, on a line or as a block of candidates.

use std::ops::Range;

use super::title;
use crate::read::text::{self, Token};
use crate::read::{Answer, Fault, Options, Record, decode};
use crate::variant::format::{self, Reading, jigsaw, pencilmarks, symbols, unread};

const APART: [char; 6] = [' ', '\t', ',', ';', '|', '"'];

pub(super) const SPREAD_OBJECT: Fault = Fault::Unsupported(
    "an f-puzzles object on several lines among other text, which is not read: give it one line, or a file",
);

/// The records of a line that has such puzzles. One alone has the label and the answer that stand beside it.
pub(in crate::read) fn records(written: &[u8], number: u64, options: &Options) -> Option<Vec<Record>> {
    let mut line = decode::text(written);
    // A table doubles the quotes of an object.
    if line.contains('{') && line.contains(r#"""grid"""#) {
        line = line.replace(r#""""#, "\"").into();
    }
    let mut found = puzzles_on(&line);
    if !line.is_ascii() && found.first().is_none_or(|(reading, _)| reading.is_err()) && !line.contains('{') {
        line = decode::plain(written);
        found = puzzles_on(&line);
    }
    let line = line.trim_end_matches(['\n', '\r']);
    if found.is_empty() {
        found = unread_on(before_comment(line), options)?;
    }
    let (start, end) = (found.first()?.1.start, found.last()?.1.end);
    let mut margins = [&line[..start], &line[end..]].map(String::from);
    let mut records = Vec::from_iter(found.into_iter().map(|(it, _)| Record::stated(number, it, options)));
    if let Some(fault) = margins.iter().find_map(|margin| title::variant_besides(margin, &options.rules)) {
        records.iter_mut().filter(|record| record.sudoku().is_ok()).for_each(|record| record.refuse(&fault));
    }
    if let [record] = &mut records[..] {
        margins.iter_mut().try_for_each(|margin| take_answer(margin, record, options))?;
        record.annotate(
            title::label_of(margins.iter().map(String::as_str)),
            || Some(margins.clone()),
            options,
        );
    }
    Some(records)
}

fn puzzles_on(line: &str) -> Vec<(Reading, Range<usize>)> {
    let mut found: Vec<_> = format::find(before_comment(line).trim_end()).collect();
    // Markdown and Slack may show a link as its own text.
    found.dedup_by(|(reading, place), (first, both)| {
        let is_copy = reading == first && matches!(&line[both.end..place.start], "](" | "|");
        both.end = if is_copy { place.end } else { both.end };
        is_copy
    });
    found
}

/// The links of a line that cannot be read, unless they only tell where a grid came from.
fn unread_on(line: &str, options: &Options) -> Option<Vec<(Reading, Range<usize>)>> {
    let links = Vec::from_iter(unread::find(line).map(|(flaw, place)| (Err(flaw), place)));
    let before = &line[..links.first()?.1.start];
    let is_source = before.trim().eq_ignore_ascii_case("source:");
    (!is_source && !has_grid_besides(line, &links, options)).then_some(links)
}

fn has_grid_besides(text: &str, found: &[(Reading, Range<usize>)], options: &Options) -> bool {
    let starts = [0].into_iter().chain(found.iter().map(|(_, place)| place.end));
    let ends = found.iter().map(|(_, place)| place.start).chain([text.len()]);
    let rest = Vec::from_iter(starts.zip(ends).map(|(start, end)| &text[start..end])).join(" ");
    text::seems_a_puzzle(&rest, options).is_some()
}

/// The puzzle of a field that has nothing else, or only words around a variant that states all its rules.
pub(in crate::read) fn in_field(text: &str, options: &Options) -> Option<Reading> {
    let text = text.trim();
    let mut found = Vec::from_iter(format::find(text).take(2));
    if found.is_empty() {
        found.extend(unread::find(text).next().map(|(flaw, place)| (Err(flaw), place)));
    }
    let [(reading, place)] = &found[..] else { return None };
    let is_all =
        place.len() == text.len() || is_whole_variant(reading) && !has_grid_besides(text, &found, options);
    found.pop().filter(|_| is_all).map(|(reading, _)| reading)
}

pub(in crate::read) fn is_whole_variant(reading: &Reading) -> bool {
    reading.as_ref().is_ok_and(|stated| stated.is_whole && stated.puzzle.as_ref().variant().is_some())
}

/// The labels of a map of regions that is no grid, as it is damaged or has symbols of its own. It may be named.
pub(in crate::read) fn odd_map<'a>(text: &'a str, options: &Options) -> Option<&'a [u8]> {
    const LONGEST_NAME: usize = 20;
    let word =
        text.split_ascii_whitespace().next_back().filter(|it| text.len() <= it.len() + LONGEST_NAME)?;
    let is_grid =
        || word.bytes().all(|it| it.is_ascii_alphanumeric()) && text::puzzle_in(word, options).is_ok();
    (jigsaw::is_nearly_map(word.as_bytes()) && !is_grid()).then_some(word.as_bytes())
}

/// Whether `line` is a cell or a row of an f-puzzles object that was printed on many lines.
pub(super) fn is_part_of_object(line: &str) -> bool {
    ["{},", "[{},", "\"given\": true"].iter().any(|start| line.trim_start().starts_with(start))
}

/// Links have `#`, `%` and `//` too, and JSON has anything.
fn before_comment(line: &str) -> &str {
    match line.trim_start().as_bytes() {
        [b'#' | b'%', ..] | [b'/', b'/', ..] => "",
        _ if line.contains("{\"") => line,
        _ => line.split_once(" # ").map_or(line, |(body, _)| body),
    }
}

/// Moves a full grid from `margin` to `record`. `None` if it has a grid with blanks, which may be the real puzzle.
fn take_answer(margin: &mut String, record: &mut Record, options: &Options) -> Option<()> {
    let Ok(shape) = record.sudoku().map(|puzzle| puzzle.givens().shape()) else { return Some(()) };
    let mut words = margin.split(APART).filter(|word| word.len() == shape.cell_count());
    match words.find_map(|word| Some((margin.split_once(word)?, symbols::grid(word, shape)?))) {
        Some(((before, after), grid)) if grid.is_full() => {
            record.extras_mut().answer = options.want_answers.then_some(Answer::Grid(grid));
            *margin = before.trim_end_matches(APART).to_owned() + after;
        }
        Some(_) if !record.is_whole() => return None,
        _ => {}
    }
    Some(())
}

/// `| 135 19 6 | 24 27 247 | 8 1359 39 |`, with a group that is too long to be a cell.
pub(super) fn row_of_candidates(line: &str) -> Option<Vec<Token>> {
    let groups = pencilmarks::groups(line).filter(|groups| groups.len() == 9)?;
    // Groups of one length may be the rows or the boxes of a solution.
    let are_uneven = groups.iter().any(|group| group.len() != groups[0].len());
    let are_lists = are_uneven || groups.iter().all(|group| group.as_bytes().is_sorted());
    let tokens = groups.iter().map(|group| group.parse().ok().map(Token::Number));
    (are_lists && groups.iter().any(|group| group.len() > 2)).then(|| tokens.collect())?
}

/// The records of `rows`, each with its line, if every nine are a grid of candidates.
pub(in crate::read) fn candidate_grids<'a>(
    rows: impl Iterator<Item = (u64, &'a str, &'a [Token])> + Clone,
    options: &Options,
) -> Option<Vec<Record>> {
    rows.clone().find(|row| row.2.len() == 9 && row.2.iter().any(|it| matches!(it, Token::Number(12..))))?;
    let is_frame =
        |tokens: &[Token]| tokens.len() != 9 && tokens.iter().all(|it| matches!(it, Token::Mark(_)));
    let rows: Vec<_> = rows.filter(|row| !is_frame(row.2)).collect();
    let grid = |rows: &[(u64, &str, &[Token])]| {
        let groups: String = rows.iter().map(|row| groups_in(row.2)).collect::<Option<_>>()?;
        Some(Record::stated(rows[0].0, pencilmarks::grid(&groups)?, options).labelled(rows[0].1))
    };
    rows.chunks(9).map(grid).collect()
}

/// The text of nine groups. In a row of solved cells, the padding may have passed for blanks.
fn groups_in(row: &[Token]) -> Option<String> {
    let group =
        |token: &Token| if let Token::Number(group) = token { Some(format!("{group} ")) } else { None };
    let filled = || row.iter().filter(|token| **token != Token::Empty);
    (filled().count() == 9).then(|| filled().map(group).collect())?
}
