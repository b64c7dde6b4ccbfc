//! Keeping text from the input harmless in a terminal or a spreadsheet.

use std::borrow::Cow;

use crate::read::needs_guard;

/// Spells out the characters with which text could steer a terminal or reorder what it shows.
pub(crate) fn for_terminal(text: &str) -> Cow<'_, str> {
    if !text.contains(steers_terminal) {
        return text.into();
    }
    let spell = |c: char| if steers_terminal(c) { c.escape_default().to_string() } else { c.to_string() };
    text.chars().map(spell).collect()
}

pub(super) fn steers_terminal(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `text` is something, and is written as it is in any table, on any output.
pub(super) fn is_word(text: &str) -> bool {
    let is_special = |c| steers_terminal(c) || matches!(c, '"' | '\\' | ',' | ';');
    !text.is_empty() && !text.contains(is_special) && !needs_guard(text)
}

/// Puts `guard` before text that a spreadsheet would run as a formula.
pub(super) fn for_spreadsheet<'a>(text: &'a str, guard: &str) -> Cow<'a, str> {
    if needs_guard(text) { format!("{guard}{text}").into() } else { text.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formulas_are_guarded_and_numbers_are_not() {
        let guarded =
            ["=1+1", "+x", "-inf", "@A1", "-", "-7.5", "+3", "a=b"].map(|text| for_spreadsheet(text, "'"));
        assert_eq!(guarded, ["'=1+1", "'+x", "'-inf", "'@A1", "-", "-7.5", "+3", "a=b"]);
    }

    #[test]
    fn escapes_are_spelled_out_and_letters_kept() {
        assert_eq!(for_terminal("é\x1b[2J\n\u{9b}"), r"é\u{1b}[2J\n\u{9b}");
    }
}
