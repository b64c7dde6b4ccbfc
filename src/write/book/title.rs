//! The title: whether it can be printed, and how it is fitted to a line or a page.

use std::str::FromStr;

use crate::draw::Font;

const FONT: Font = Font::Regular;
const MOST_CHARACTERS: usize = 200;
/// Type shrinks to keep a title within this many lines, and its words whole.
const MOST_LINES: usize = 4;
const SMALLEST_SIZE: f32 = 14.0;

/// Words that the font can draw, with one space between them.
#[derive(Clone, Debug)]
pub(crate) struct Title(String);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum TitleError {
    #[error("the title is empty")]
    Empty,
    #[error("the title has {0} characters, and {MOST_CHARACTERS} is the most")]
    TooLong(usize),
    #[error("the book's font cannot draw {:?} (U+{:04X}); it has Latin, Greek and Cyrillic", .0, u32::from(*.0))]
    NotInFont(char),
    #[error("the book's font cannot draw the separate accent U+{:04X}; write the accented letter as one character", u32::from(*.0))]
    SeparateAccent(char),
}

impl FromStr for Title {
    type Err = TitleError;

    fn from_str(text: &str) -> Result<Self, TitleError> {
        // French sets narrow no-break spaces, for which the font's wider one stands in.
        let text = text.replace('\u{202f}', "\u{a0}");
        let words = text.trim().split(|c: char| c.is_whitespace() && c != '\u{a0}');
        let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        match (text.chars().find(|&character| !FONT.has(character)), text.chars().count()) {
            (Some(accent @ '\u{300}'..='\u{36f}'), _) => Err(TitleError::SeparateAccent(accent)),
            (Some(character), _) => Err(TitleError::NotInFont(character)),
            (None, 0) => Err(TitleError::Empty),
            (None, 1..=MOST_CHARACTERS) => Ok(Self(text)),
            (None, count) => Err(TitleError::TooLong(count)),
        }
    }
}

impl Title {
    pub(super) fn as_str(&self) -> &str {
        &self.0
    }

    /// As much as fits in one line of `width`, with an ellipsis for the rest.
    pub(super) fn shortened(&self, size: f32, width: f32) -> String {
        match &FONT.wrapped(&self.0, size, width - FONT.width("…", size))[..] {
            [first, _, ..] => format!("{}…", first.trim_end_matches([',', ';', ':', '.'])),
            _ => self.0.clone(),
        }
    }

    /// The size of type, up to `size`, and lines of even length that are no wider than `width`.
    pub(super) fn displayed(&self, mut size: f32, mut width: f32) -> (f32, Vec<&str>) {
        let fits = |size, width, most_lines| {
            self.0.split(' ').all(|word| FONT.width(word, size) <= width)
                && FONT.wrapped(&self.0, size, width).len() <= most_lines
        };
        while size > SMALLEST_SIZE && !fits(size, width, MOST_LINES) {
            size -= 1.0;
        }
        let lines = FONT.wrapped(&self.0, size, width).len();
        while fits(size, width - size, lines) {
            width -= size;
        }
        (size, FONT.wrapped(&self.0, size, width))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_is_refused_with_its_cause() {
        let error = |text: &str| text.parse::<Title>().unwrap_err();
        assert_eq!(error("Sudoku 数独"), TitleError::NotInFont('数'));
        assert_eq!(error("a\x1b"), TitleError::NotInFont('\x1b'));
        assert_eq!(error("Cafe\u{301}"), TitleError::SeparateAccent('\u{301}'));
        assert_eq!(error(" \n"), TitleError::Empty);
        assert_eq!(error(&"é".repeat(201)), TitleError::TooLong(201));
    }

    #[test]
    fn any_title_fits_and_loses_nothing_on_its_page() {
        for text in ["I", "Ж".repeat(200).as_str(), "Long winter evenings, ".repeat(9).as_str()] {
            let title: Title = text.parse().unwrap();
            let (size, lines) = title.displayed(30.0, 300.0);
            assert!(lines.iter().all(|line| FONT.width(line, size) <= 300.0));
            assert_eq!(lines.concat().replace(' ', ""), text.replace(' ', ""));
            assert!(FONT.width(&title.shortened(9.0, 200.0), 9.0) <= 200.0);
        }
    }

    #[test]
    fn lines_are_even() {
        let title: Title = "The Big\tBook of  Hard Sudoku".parse().unwrap();
        let (_, lines) = title.displayed(30.0, 330.0);
        assert_eq!(lines, ["The Big Book of", "Hard Sudoku"]);
    }
}
