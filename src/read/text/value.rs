//! One puzzle in a field of a table, or in a string of a document.

use std::sync::Arc;

use super::digits::{self, Spelled};
use super::fields;
use super::token::Token;
use crate::read::{Fault, Options, decode};

/// The one puzzle that `value` holds, in any layout of plain text.
pub(in crate::read) fn puzzle_in(value: &str, options: &Options) -> Result<Spelled, Fault> {
    let value = decode::plain(value.as_bytes());
    // A spreadsheet is told by an apostrophe or by `="..."` that digits are text.
    let bare = value.trim().trim_start_matches(['\'', '=', '"']).trim_end_matches('"');
    if bare.is_empty() {
        return Err(Fault::NoPuzzle);
    }
    if fields::is_one_run(bare) {
        let is_word = bare.len() < fields::SHORTEST_RUN && fields::letters(bare) > 1;
        return if is_word { Err(Fault::NoPuzzle) } else { fields::read_run(bare, options) };
    }
    if let Some(tokens) = flat_list(bare) {
        return digits::grid_of(&tokens, options);
    }
    let options =
        Arc::new(Options { shape: options.shape, alphabet: options.alphabet, ..Options::default() });
    let mut records = super::read(value.replace("\\n", "\n").as_bytes(), &options).0.into_iter();
    match (records.next(), records.next()) {
        (None, _) => Err(Fault::NoPuzzle),
        (Some(record), None) => Ok((record.puzzle?, record.alphabet)),
        (Some(first), Some(second)) => first.puzzle.and(second.puzzle).and(Err(Fault::SeveralPuzzles)),
    }
}

/// Whether `text` has words, so that it is more than the grid in it.
pub(in crate::read) fn is_prose(text: &str) -> bool {
    let is_word = |word: &str| word.len() > 3 && word.contains(['a', 'e', 'i', 'o', 'u']) && word != "None";
    text.contains(char::is_whitespace) && text.split(|symbol: char| !symbol.is_alphabetic()).any(is_word)
}

/// The cells of `[5, 3, 0, ...]`, whose number alone gives the side.
fn flat_list(value: &str) -> Option<Vec<Token>> {
    let list = value.strip_prefix('[')?.strip_suffix(']').filter(|list| list.len() < 1 << 16)?;
    let cell = |word: &str| Token::of_word(word).filter(|_| word.len() <= 4);
    list.split([',', ' ']).filter(|word| !word.is_empty()).map(cell).collect()
}

/// The puzzle in `value`, or the fault in a near miss. `None` if it is a name, a number or prose.
pub(in crate::read) fn seems_a_puzzle(value: &str, options: &Options) -> Option<Result<Spelled, Fault>> {
    let value = value.trim();
    let symbols = || value.bytes().filter(|byte| byte.is_ascii_digit() || b"._*-".contains(byte)).count();
    let reading = (value.len() >= 5).then(|| puzzle_in(value, options))?;
    let is_run = fields::is_one_run(value);
    match reading {
        Ok(_) => value.contains(|symbol: char| symbol.is_alphanumeric() || symbol == '.'),
        Err(Fault::NoPuzzle) => false,
        Err(_) if is_run => {
            fields::is_near_miss(value) || value.len() >= 14 && value.matches('.').count() >= 4
        }
        Err(_) => symbols() >= 30 && value.matches(char::is_alphabetic).count() * 2 < symbols(),
    }
    .then_some(reading)
}
