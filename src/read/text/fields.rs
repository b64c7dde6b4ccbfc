//! The runs of symbols on a line that are whole puzzles, among ids, ratings, comments and prose.

use std::cell::LazyCell;

use super::digits::{self, Spelled};
use super::quick;
use super::token::{self, Token};
use crate::grid::Alphabet;
use crate::read::notation::rounded::{exponent, is_mangled};
use crate::read::notation::{prose, saved};
use crate::read::{Fault, InputFormat, Options};

/// A 4x4 that has lost two cells.
pub(super) const SHORTEST_RUN: usize = 14;
/// No puzzle is half as long, so a longer run is not worth spelling out.
pub(super) const LONGEST_RUN: usize = 4096;

/// A part of a line that is a grid, or nearly one.
pub(super) struct Field<'a> {
    pub(super) text: &'a str,
    pub(super) reading: Result<Spelled, Fault>,
}

/// Where `part`, which is a slice of `line`, starts.
pub(super) fn offset(part: &str, line: &str) -> usize {
    part.as_ptr().addr() - line.as_ptr().addr()
}

/// Whether `byte` lies between fields.
#[inline]
fn separates(byte: u8) -> bool {
    const SEPARATES: [bool; 256] = {
        let (mut table, mut separators) = ([false; 256], b" \t\n\r\x0b\x0c,;:|/=#%\"'`()[]{}<>".as_slice());
        while let [separator, rest @ ..] = separators {
            (table[*separator as usize], separators) = (true, rest);
        }
        table
    };
    SEPARATES[usize::from(byte)]
}

pub(super) fn is_one_run(text: &str) -> bool {
    !text.bytes().any(separates)
}

pub(super) fn split(mut line: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        line = &line[line.bytes().position(|byte| !separates(byte))?..];
        let known = if line.as_bytes().first_chunk::<81>().is_some_and(quick::are_plain) { 81 } else { 0 };
        let field;
        (field, line) = line.split_at(known + line[known..].bytes().take_while(|&it| !separates(it)).count());
        Some(field)
    })
}

/// Where a comment starts in `text`.
pub(super) fn comment_start(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    memchr::memchr3_iter(b'#', b'%', b'/', bytes).find(|&at| match (&bytes[..at], &bytes[at..]) {
        // A spreadsheet's `#N/A` or `#REF!` is a damaged cell.
        ([.., b',' | b';' | b'\t'], [b'#', b'A'..=b'Z', b'A'..=b'Z' | b'/', ..]) => false,
        (_, [b'/', rest @ ..]) => rest.starts_with(b"/"),
        _ => true,
    })
}

/// Reads a run of symbols that is known to stand for a puzzle.
pub(super) fn read_run(run: &str, options: &Options) -> Result<Spelled, Fault> {
    if options.is_classic_plain()
        && let Some(grid) = run.as_bytes().try_into().ok().and_then(quick::classic)
    {
        Ok((grid, Alphabet::Standard))
    } else if exponent(run).is_some() {
        Err(Fault::DigitsDropped(run.into()))
    } else if run.len() > LONGEST_RUN {
        Err(Fault::CellCount(run.chars().count()))
    } else {
        digits::grid_of(&token::packed(&saved::without_entries(run)), options)
    }
}

/// The grids and near misses on the line.
pub(super) fn find<'a>(line: &'a str, options: &Options) -> Vec<Field<'a>> {
    // One run that is too short for a 6x6 may be a row.
    let longest_row = if options.format == Some(InputFormat::Grid) { 80 } else { 35 };
    let body = &line[..comment_start(line).unwrap_or(line.len())];
    if split(body).map(|run| (12..=longest_row).contains(&run.len())).eq([true]) {
        return Vec::new();
    }
    let (mut fields, mut end) = (Vec::new(), line.len());
    let has_letters = LazyCell::new(|| line.contains(char::is_alphabetic));
    let is_prose = LazyCell::new(|| prose::is_link_or_sentence(line));
    for text in split(line).filter(|text| text.len() >= SHORTEST_RUN || is_mangled(text)) {
        let start = offset(text, line);
        if start >= end {
            break;
        }
        // A rule, or a leader of dots in prose.
        if !text.contains(char::is_alphanumeric)
            && (dots(text) < text.len() || text.len() != 81 && *has_letters)
        {
            continue;
        }
        let text = prose::unpunctuated(text, || *is_prose);
        let reading = read_run(text, options);
        if reading.is_ok() || is_near_miss(text) || is_short_suspect(text) {
            // `Puzzle #3: ...` is a label, but after a puzzle `#` starts a comment, which may quote others.
            if fields.is_empty() {
                end = comment_start(&line[start..]).map_or(end, |at| start + at);
            }
            fields.push(Field { text, reading });
        }
    }
    keep_longest(&mut fields);
    // A stray space may cut 64 or so cells off from 81.
    let is_cells = || line.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.' || separates(byte));
    if let [only @ Field { reading: Ok(_), .. }] = &mut fields[..]
        && only.text.len() < 80
        && (80..=81).contains(&split(line).map(str::len).sum::<usize>())
        && is_cells()
    {
        only.reading = Err(Fault::Ambiguous("a separator breaks up the cells of the line"));
    }
    fields
}

/// Drops ids and hashes that happen to have the length of a smaller puzzle.
fn keep_longest(fields: &mut Vec<Field>) {
    let length = |field: &Field| exponent(field.text).unwrap_or(field.text.len());
    let longest = fields.iter().map(length).max().unwrap_or(0);
    let beside_a_puzzle = fields.iter().any(|field| field.reading.is_ok());
    fields.retain(|field| {
        let among_longest = length(field) + 4 >= longest;
        match field.reading {
            Ok(_) => among_longest || length(field) >= 81 || dots(field.text) >= 3,
            Err(_) => is_near_miss(field.text) || among_longest && (beside_a_puzzle || dots(field.text) >= 3),
        }
    });
}

/// Whether a run that is no puzzle was meant to be one, unlike a word, a hash or an address.
pub(super) fn is_near_miss(run: &str) -> bool {
    let (length, letters) = (run.len(), letters(run));
    if letters * 10 <= length || is_mangled(run) {
        return length >= 40 || length >= 20 && dots(run) >= 3 || is_mangled(run);
    }
    // Some other letter may stand for a blank.
    let is_blank = |symbol: &char| Token::of_symbol(*symbol).may_be_blank();
    let first_letter =
        run.chars().find(|symbol| symbol.is_alphabetic()).map_or(0, |it| run.matches(it).count());
    let blanks = run.chars().filter(is_blank).count().max(first_letter);
    let near_a_square = (10..=25_usize).any(|side| (side * side).abs_diff(length) <= 2);
    length >= 34 && blanks * 3 >= length
        || length > 64 && blanks * 8 >= length && !run.contains(char::is_lowercase)
        || length >= 96 && (blanks * 6 >= length || near_a_square && !has_mixed_case(run))
}

/// About the length of a 4x4 or a 6x6. Alone that is weak evidence, as ids are that long too.
fn is_short_suspect(run: &str) -> bool {
    matches!(run.len(), 14..=18 | 34..=38)
        && (letters(run) <= 2 || dots(run) >= 3 && letters(run) * 2 < run.len())
}

/// How many letters there are, but for `x`, which may be a blank.
pub(super) fn letters(run: &str) -> usize {
    run.chars().filter(|symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X')).count()
}

pub(super) fn has_mixed_case(run: &str) -> bool {
    let letters = || run.chars().filter(|symbol| !matches!(symbol, 'x' | 'X'));
    letters().any(char::is_uppercase) && letters().any(char::is_lowercase)
}

fn dots(run: &str) -> usize {
    run.bytes().filter(|&byte| byte == b'.').count()
}
