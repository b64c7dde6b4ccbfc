//! Puzzles that state their own rules, on a line or as a block of candidates.

use super::title;
use crate::read::text::Token;
use crate::read::{Answer, Options, Record, decode};
use crate::variant::format::{self, pencilmarks, symbols};

/// The records of a line that has such puzzles, with the label and the answer that stand beside them.
pub(in crate::read) fn records(line: &[u8], number: u64, options: &Options) -> Option<Vec<Record>> {
    let line = decode::text(line);
    let line = line.trim_end_matches(['\n', '\r']);
    let is_comment = ["#", "%", "//"].iter().any(|mark| line.trim_start().starts_with(mark));
    let body = line.split_once(" # ").filter(|_| !line.starts_with('{')).map_or(line, |(body, _)| body);
    let mut found: Vec<_> = format::find(Some(body).filter(|_| !is_comment)?).collect();
    if found.len() != 1 {
        let records = found.into_iter().map(|(reading, _)| Record::stated(number, reading, options));
        return Some(Vec::from_iter(records)).filter(|records| !records.is_empty());
    }
    let (reading, place) = found.remove(0);
    let mut record = Record::stated(number, reading, options);
    let mut margins = [&line[..place.start], &line[place.end..]].map(String::from);
    let Ok(shape) = record.sudoku().map(|puzzle| puzzle.givens().shape()) else { return Some(vec![record]) };
    for margin in &mut margins {
        let grid_in = |word: &str| {
            Some(word).filter(|it| it.len() == shape.cell_count()).and_then(|it| symbols::grid(it, shape))
        };
        let Some((word, grid)) = margin.split(APART).find_map(|word| Some((word, grid_in(word)?))) else {
            continue;
        };
        if !grid.is_full() {
            // Of two puzzles on a line, only a link or the like is surely the fuller account.
            record.is_whole().then_some(())?;
        } else if let Some((before, after)) = margin.split_once(word) {
            record.extras_mut().answer = options.want_answers.then_some(Answer::Grid(grid));
            *margin = before.trim_end_matches(APART).to_owned() + after;
        }
    }
    margins
        .iter()
        .filter_map(|it| title::variant_besides(it, &options.rules))
        .for_each(|it| record.refuse(&it));
    record.annotate(title::label_of(margins.iter().map(String::as_str)), || Some(margins.clone()), options);
    Some(vec![record])
}

const APART: [char; 6] = [' ', '\t', ',', ';', '|', '"'];

/// `| 135 19 6 | 24 27 247 | 8 1359 39 |`. Groups of one length may be the rows or boxes of a solution.
pub(super) fn row_of_candidates(line: &str) -> Option<Vec<Token>> {
    let groups = pencilmarks::groups(line).filter(|groups| groups.len() == 9)?;
    let are_even = groups.iter().all(|group| group.len() == groups[0].len());
    let are_lists = groups[0].len() > 1 && groups.iter().all(|group| group.as_bytes().is_sorted());
    groups
        .iter()
        .filter(|_| !are_even || are_lists)
        .map(|group| group.parse().ok().map(Token::Number))
        .collect::<Option<Vec<_>>>()
        .filter(|row| !row.is_empty())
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
        let group =
            |token: &Token| if let Token::Number(group) = token { Some(format!("{group} ")) } else { None };
        let groups: String = rows
            .iter()
            .filter(|row| row.2.len() == 9)
            .flat_map(|row| row.2)
            .map(group)
            .collect::<Option<_>>()?;
        Some(Record::stated(rows[0].0, pencilmarks::grid(&groups)?, options).labelled(rows[0].1))
    };
    rows.chunks(9).map(grid).collect()
}
