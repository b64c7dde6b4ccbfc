//! Grids inside a sentence or a link, and words that only look like cells.

use std::ops::Range;

/// Whether the marks around a run of cells on this line may be punctuation. Elsewhere they are cells too many.
pub(in crate::read) fn is_link_or_sentence(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    let mut words = line.split([' ', ',', ':']).filter(is_word).skip(1);
    line.contains("://") || line.contains('&') || words.any(|word| word.starts_with(char::is_lowercase))
}

/// `run` without its full stop, its emphasis, or the other parameters of its link, if it `is_prose`.
pub(in crate::read) fn unpunctuated(run: &str, is_prose: impl Fn() -> bool) -> &str {
    let is_square = |text: &&str| text.len() >= 16 && text.len().isqrt().pow(2) == text.len();
    let bare = run.strip_suffix(['.', '?', '!']).unwrap_or(run);
    // Among zeros, one dot at the end is no blank, however many cells that leaves.
    let is_stop = bare.len() < run.len() && bare.bytes().all(|it| it.is_ascii_digit()) && bare.contains('0');
    if is_square(&run) && !is_stop || !is_prose() {
        return run;
    }
    let mut parts = [bare.trim_matches('*')].into_iter().chain(run.split(['?', '&']));
    if is_stop { bare } else { parts.find(is_square).unwrap_or(run) }
}

/// The lists between the words of `line` that are nested, or too long for one row of a 9x9.
pub(in crate::read) fn lists(line: &str) -> Vec<Range<usize>> {
    let masked = line.replace("None", "    ").replace("null", "    ").replace('x', " ");
    let mut start = 0;
    let list = |text: &str| {
        let at = start;
        start += text.len();
        let list =
            text.get(text.find('[')?..=text.rfind(']')?).filter(|list| list.matches(',').count() >= 3)?;
        let first = at + text.find('[')?;
        (list.contains("[[") || list.contains("]]") || list.matches(',').count() > 9)
            .then(|| first..first + list.len())
    };
    masked.split_inclusive(char::is_alphabetic).filter_map(list).collect()
}

/// Whether the `words` of a line, of which there are some, are a title that could pass for a row.
pub(in crate::read) fn are_a_title(words: &[&str]) -> bool {
    is_heading(words) || is_phrase(words) || words.len() <= 4 && is_date(words[0])
}

/// Whether the words are like `*** 7 ***` or `P007`, which have few enough letters to pass for a row.
fn is_heading(words: &[&str]) -> bool {
    match words {
        [left, number, right] => {
            left == right && left.len() > number.len() && !left.contains(|symbol| !"*-+_".contains(symbol))
        }
        [name] => {
            name.len() < 8
                && matches!(name.as_bytes(), [b'E'..=b'W' | b'i'..=b'w', number @ ..] if number.len() > 1 && number.iter().all(u8::is_ascii_digit))
        }
        _ => false,
    }
}

/// Whether most words are letters alone and, unlike the boxes of a row, of many lengths.
fn is_phrase(words: &[&str]) -> bool {
    let spelled = || words.iter().filter(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic()));
    let lengths = spelled().fold(0_u32, |lengths, word| lengths | 1 << word.len().min(31));
    lengths.count_ones() >= 3 && spelled().count() * 2 > words.len()
}

/// Whether `word` is like `2024-03-01` or `01/03/2024`, which are about as wide as a row.
fn is_date(word: &str) -> bool {
    let is_year = |part: &str| matches!(part.parse(), Ok(1900..2100_u32)) && part.len() == 4;
    let is_day = |part: &str| matches!(part.parse(), Ok(1..=31_u32)) && part.len() == 2;
    word.len() == 10
        && ['-', '/', '.'].into_iter().any(|mark| match word.split(mark).collect::<Vec<_>>()[..] {
            [first, middle, last] => {
                is_day(middle) && (is_year(first) && is_day(last) || is_day(first) && is_year(last))
            }
            _ => false,
        })
}
