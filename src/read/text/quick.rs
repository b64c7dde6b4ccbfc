//! Short cuts for the commonest input. Each gives what the general rules would give, or declines.

use super::block::Row;
use super::row::Kind;
use super::token::Token;
use super::{digits, fields};
use crate::grid::{Alphabet, Grid};
use crate::read::notation::title;
use crate::read::{Options, Record, roles};

/// Whether the symbols are digits, with the dots or the zeros that they start with. This takes no branch.
#[inline(always)]
pub(super) fn are_plain<const N: usize>(symbols: &[u8; N]) -> bool {
    let dots = symbols[..N.min(16)].iter().fold(0, |dots, &it| dots | u8::from(it == b'.'));
    let blank = if dots == 0 { b'0' } else { b'.' };
    symbols.iter().fold(0, |strays, &it| strays | u8::from((it.wrapping_sub(b'1') > 8) & (it != blank))) == 0
}

#[inline(always)]
fn grid_of_plain(symbols: &[u8; 81]) -> Grid {
    let mut digits = *symbols;
    // A dot lies below '0', and so becomes 0.
    digits.iter_mut().for_each(|symbol| *symbol = symbol.saturating_sub(b'0'));
    Grid::classic(digits)
}

/// The 9x9 grid of 81 symbols, if they are plain.
#[inline(always)]
pub(in crate::read) fn classic(symbols: &[u8; 81]) -> Option<Grid> {
    are_plain(symbols).then(|| grid_of_plain(symbols))
}

/// Takes the leading lines of `text` that are 81 symbols and a line end, `N` bytes in all. Returns how many.
///
/// Counting them first lets each record be built in its place, and not copied there.
pub(super) fn bare_lines<const N: usize>(
    text: &mut &[u8],
    first_line: u64,
    records: &mut Vec<Record>,
) -> u64 {
    let symbols = |line: &[u8; N]| *line.first_chunk().expect("a line has 81 symbols");
    let is_bare = |line: &&[u8; N]| line[81..] == b"\r\n"[83 - N..] && are_plain(&symbols(line));
    let lines = text.as_chunks::<N>().0;
    let lines = &lines[..lines.iter().take_while(is_bare).count()];
    let record = |(at, line)| {
        Record::new(first_line + at as u64, Ok(grid_of_plain(&symbols(line))), Alphabet::Standard)
    };
    records.extend(lines.iter().enumerate().map(record));
    *text = &text[lines.len() * N..];
    lines.len() as u64
}

/// The record of a 9x9 with its solution after it, or among short fields.
pub(super) fn labelled(line: &[u8], number: u64, options: &Options) -> Option<Record> {
    let is_apart = |it: &u8| matches!(it, b' ' | b'\t' | b',' | b';');
    let id = line.iter().take(fields::SHORTEST_RUN).position(|it| !it.is_ascii_hexdigit() && *it != b'.');
    let (before, rest) = line.split_at(id.filter(|&at| is_apart(&line[at])).map_or(0, |at| at + 1));
    let (symbols, after) = rest.split_first_chunk()?;
    let puzzle = classic(symbols).filter(|it| options.is_classic_plain() && !it.is_full())?;
    let rest = match after.trim_ascii_end() {
        [first, rest @ ..] => is_apart(first).then_some(rest)?,
        nothing => nothing,
    };
    let answer = rest.try_into().ok().and_then(classic);
    let answer = answer.filter(|it| before.is_empty() && roles::answers(it, &puzzle));
    let mut record = Record::new(number, Ok(puzzle), Alphabet::Standard);
    if let Some(answer) = answer {
        options.want_answers.then(|| digits::add_answer(&mut record, Ok(&answer)));
        return Some(record);
    }
    let is_tame =
        |it: &u8| it.is_ascii_alphanumeric() || is_apart(it) || matches!(it, b'.' | b'#' | b'_' | b'-');
    let after = str::from_utf8(after).ok().filter(|_| rest.iter().all(is_tame))?;
    let gaps = [str::from_utf8(before).ok()?, after.trim_end_matches(['\n', '\r'])];
    let is_short = |field: &str| field.len() < fields::SHORTEST_RUN;
    if !(is_short(after) || fields::split(after).all(is_short)) || title::variant_in(after).is_some() {
        return None;
    }
    if options.want_labels || options.want_margins {
        record.annotate(title::label_of(gaps), || Some(gaps.map(String::from)), options);
    }
    Some(record)
}

/// Splits nine digits or dots off `text`, if they are packed or a space apart, and end their line.
fn take_row(text: &mut &[u8], spaced: bool) -> Option<[u8; 9]> {
    let row = if spaced {
        let line = text.split_off(..17)?;
        line[1..]
            .iter()
            .step_by(2)
            .all(|&byte| byte == b' ')
            .then(|| std::array::from_fn(|at| line[2 * at]))?
    } else {
        text.split_off(..9)?.try_into().ok()?
    };
    *text = match text.strip_prefix(b" ").unwrap_or(text) {
        [b'\n', rest @ ..] | [b'\r', b'\n', rest @ ..] | rest @ [] => rest,
        _ => return None,
    };
    Some(row)
}

/// The line as a plain row of a 9x9.
pub(super) fn row(mut line: &[u8]) -> Option<Row> {
    let spaced = *line.get(1)? == b' ';
    let row = take_row(&mut line, spaced).filter(are_plain)?;
    Some(Row::new(row.map(|symbol| Token::of_symbol(symbol.into())).into(), Kind::Row, !spaced))
}

/// The grid of a file that is nine plain rows.
pub(in crate::read) fn nine_rows(mut text: &[u8]) -> Option<Grid> {
    let spaced = *text.get(1)? == b' ';
    let mut symbols = [0; 81];
    for row in symbols.as_chunks_mut().0 {
        *row = take_row(&mut text, spaced)?;
    }
    classic(&symbols).filter(|_| text.trim_ascii().is_empty())
}
