//! Grids inside a sentence or a link.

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
