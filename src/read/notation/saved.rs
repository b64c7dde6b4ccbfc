//! What saved games hold besides the givens: the player's entries and pencil marks.

use std::borrow::Cow;

use crate::read::text::Token;

/// `run` with a blank for each entry, if it is a line of HoDoKu's, where an entry is written `+5`.
pub(in crate::read) fn without_entries(run: &str) -> Cow<'_, str> {
    let entries = run.as_bytes().windows(2).filter(|pair| matches!(pair, [b'+', b'1'..=b'9'])).count();
    let is_saved_game = entries > 0
        && entries == run.matches('+').count()
        && !run.contains(char::is_alphabetic)
        && (run.len() - entries == 81 || run.contains(['.', '0']));
    match run.split_once('+').filter(|_| is_saved_game) {
        Some((first, rest)) => {
            [first].into_iter().chain(rest.split('+').flat_map(|it| [".", &it[1..]])).collect()
        }
        None => run.into(),
    }
}

/// `6 1. 0 0 3`, if some numbers have a dot and some have none. The dots may mark the givens, or be slips.
pub(super) fn dotted_row(line: &str) -> Option<Vec<Token>> {
    // The number of a row has a dot too.
    let rest = line.trim().split_once(' ')?.1.as_bytes();
    memchr::memchr_iter(b'.', rest)
        .find(|&at| at > 0 && rest[at - 1].is_ascii_digit() && at + 1 < rest.len())?;
    let cell = |word: &str| match word.trim_end_matches('.').parse() {
        Ok(1..) if !word.ends_with('.') => Some(Token::Unmarked),
        number => number.ok().filter(|_| word.len() <= 3).map(Token::Number),
    };
    let cells: Vec<Token> = line.split_whitespace().take(26).map(cell).collect::<Option<_>>()?;
    ((4..26).contains(&cells.len()) && cells.contains(&Token::Unmarked)).then_some(cells)
}

/// Whether these are groups of nine places, each holding its own digit or nothing, and no group empty.
pub(in crate::read) fn is_pencil_marks(tokens: &[Token]) -> bool {
    tokens.chunks(9).all(|group| {
        let in_place = |(token, place): (&Token, u32)| token.may_be_blank() || *token == Token::Number(place);
        group.iter().any(|token| !token.may_be_blank()) && group.iter().zip(1..).all(in_place)
    })
}

/// Whether several numbers are too large, and read as lists of rising digits.
pub(in crate::read) fn holds_candidates<'a>(
    tokens: impl IntoIterator<Item = &'a Token>,
    side: usize,
) -> bool {
    let is_list = |token: &&Token| match **token {
        Token::Number(number @ 10..) => number.to_string().as_bytes().is_sorted_by(|a, b| a < b),
        _ => false,
    };
    side <= 9 && tokens.into_iter().filter(is_list).nth(1).is_some()
}
