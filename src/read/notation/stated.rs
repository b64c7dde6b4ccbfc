//! Puzzles that state their own rules, on a line or as a block of candidates.

use super::title;
use crate::read::text::Token;
use crate::read::{Answer, Options, Record, decode};
use crate::variant::format::{self, pencilmarks, symbols};

const APART: [char; 6] = [' ', '\t', ',', ';', '|', '"'];

/// The records of a line that has such puzzles. One alone has the label and the answer that stand beside it.
pub(in crate::read) fn records(line: &[u8], number: u64, options: &Options) -> Option<Vec<Record>> {
    let line = decode::text(line);
    let line = line.trim_end_matches(['\n', '\r']);
    let found: Vec<_> = format::find(before_comment(line).trim_end()).collect();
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

/// Links have `#`, `%` and `//` too, and JSON has anything.
fn before_comment(line: &str) -> &str {
    match line.trim_start().as_bytes() {
        [b'#' | b'%', ..] | [b'/', b'/', ..] => "",
        [b'{', ..] => line,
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
