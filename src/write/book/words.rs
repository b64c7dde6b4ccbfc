//! Text from the user: whether it can be printed, and how it is fitted to a line or a page.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use crate::draw::{Font, Type};

const MOST_CHARACTERS: usize = 200;
/// Display type shrinks to keep within this many lines, and its words whole.
const MOST_LINES: usize = 4;

/// A title or the like: words that the fonts can draw, with one space between them.
#[derive(Clone, Debug)]
pub(crate) struct Words(String);

/// Paragraphs of such words. A blank line starts one, and so does a line that starts as a list's item does.
#[derive(Clone, Debug)]
pub(crate) struct Prose(pub(super) Vec<String>);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unprintable {
    #[error("it is empty")]
    Empty,
    #[error("it has {0} characters, and {MOST_CHARACTERS} is the most")]
    TooLong(usize),
    #[error("the book's font cannot draw {:?} (U+{:04X}); it has Latin, Greek and Cyrillic", .0, u32::from(*.0))]
    NotInFont(char),
}

fn printable(text: &str) -> Result<String, Unprintable> {
    // The fonts have accented letters whole, and a Mac may write the accents apart.
    let text = String::from_iter(text.nfc());
    // French sets narrow no-break spaces, for which the font's wider one stands in.
    let text = text.replace('\u{202f}', "\u{a0}").replace(['\u{ad}', '\u{200b}', '\u{feff}'], "");
    let words = text.trim().split(|c: char| c.is_whitespace() && c != '\u{a0}');
    let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
    match text.chars().find(|&character| !Font::Regular.has(character)) {
        Some(character) => Err(Unprintable::NotInFont(character)),
        None => Ok(text),
    }
}

impl FromStr for Words {
    type Err = Unprintable;

    fn from_str(text: &str) -> Result<Self, Unprintable> {
        let text = printable(text)?;
        match text.chars().count() {
            0 => Err(Unprintable::Empty),
            1..=MOST_CHARACTERS => Ok(Self(text)),
            count => Err(Unprintable::TooLong(count)),
        }
    }
}

impl FromStr for Prose {
    type Err = Unprintable;

    fn from_str(text: &str) -> Result<Self, Unprintable> {
        let lines = text.lines().map(printable).collect::<Result<Vec<_>, _>>()?;
        let paragraphs =
            lines.chunk_by(|one, next| !one.is_empty() && !next.is_empty() && item(next).is_none());
        Ok(Self(paragraphs.map(|lines| lines.join(" ")).filter(|it| !it.is_empty()).collect()))
    }
}

/// The bullet or the number of a list's item, and the rest of it.
pub(super) fn item(line: &str) -> Option<(&str, &str)> {
    match line.split_once(' ')? {
        ("-" | "*" | "•", rest) => Some(("•", rest)),
        (number, rest) => number.strip_suffix('.')?.parse::<u8>().is_ok().then_some((number, rest)),
    }
}

impl Words {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

/// As much of `text` as fits in one line of `width`, with an ellipsis for the rest.
pub(super) fn shortened(text: &str, style: Type, width: f32) -> String {
    match &style.font.wrapped(text, style.size, (width - style.width("…")).max(style.size))[..] {
        [first, _, ..] if style.width(text) > width => {
            format!("{}…", first.trim_end_matches([',', ';', ':', '.']))
        }
        _ => text.into(),
    }
}

/// `style`, shrunk as far as `least` if need be, and lines of even length that are no wider than `width`.
pub(super) fn displayed(text: &str, style: Type, least: f32, mut width: f32) -> (Type, Vec<&str>) {
    let Type { font, mut size, .. } = style;
    let fits = |size, width, most_lines| {
        text.split(' ').all(|word| font.width(word, size) <= width)
            && font.wrapped(text, size, width).len() <= most_lines
    };
    while size - 1.0 >= least && !fits(size, width, MOST_LINES) {
        size -= 1.0;
    }
    let lines = font.wrapped(text, size, width).len();
    while width > size && fits(size, width - size, lines) {
        width -= size;
    }
    (Type { size, ..style }, font.wrapped(text, size, width))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Anchor;

    const STYLE: Type = Type::new(Font::Regular, 30.0, Anchor::Left);

    #[test]
    fn words_are_refused_with_their_cause() {
        let error = |text: &str| text.parse::<Words>().unwrap_err();
        assert_eq!(error("Sudoku 数独"), Unprintable::NotInFont('数'));
        assert_eq!(error("a\x1b"), Unprintable::NotInFont('\x1b'));
        assert_eq!(error(" \n"), Unprintable::Empty);
        assert_eq!(error(&"é".repeat(201)), Unprintable::TooLong(201));
    }

    #[test]
    fn prose_is_parted_at_blank_lines_and_items() {
        let prose: Prose = "\nCafe\u{301}\r\n  two.\n\n\nTips:\n- a\n  b\n2. c\n".parse().unwrap();
        assert_eq!(prose.0, ["Café two.", "Tips:", "- a b", "2. c"]);
    }

    #[test]
    fn any_title_fits_and_loses_nothing_on_its_page() {
        for text in ["I", "Ж".repeat(200).as_str(), "Long winter evenings, ".repeat(9).trim()] {
            let (style, lines) = displayed(text, STYLE, 14.0, 300.0);
            assert!(lines.iter().all(|line| style.width(line) <= 300.0));
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            assert!(STYLE.width(&shortened(text, STYLE, 200.0)) <= 200.0);
        }
    }

    #[test]
    fn lines_are_even() {
        let title: Words = "The Big\tBook of  Hard Sudoku".parse().unwrap();
        assert_eq!(displayed(title.as_str(), STYLE, 14.0, 330.0).1, ["The Big Book of", "Hard Sudoku"]);
    }
}
