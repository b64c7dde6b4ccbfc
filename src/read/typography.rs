//! Characters that stand for plainer ones in a grid.

use std::borrow::Cow;

use super::decode::text;

/// The text with ASCII in place of typographic spaces, dots, digits and rules, and without colour codes.
pub(super) fn plain(bytes: &[u8]) -> Cow<'_, str> {
    let text = text(bytes);
    if text.is_ascii() && memchr::memchr3(ESCAPE as u8, END_OF_FILE as u8, 0, bytes).is_none() {
        return text;
    }
    // A word processor makes one character of three dots.
    let text = text.replace('…', "...");
    let mut pieces = text.split(ESCAPE);
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(after_colour_code))
        .flat_map(str::chars)
        .filter_map(plain_char)
        .collect()
}

const ESCAPE: char = '\x1b';
/// DOS ended text files with this.
const END_OF_FILE: char = '\x1a';

fn after_colour_code(text: &str) -> &str {
    let is_parameter = |symbol: char| symbol.is_ascii_digit() || symbol == ';';
    text.strip_prefix('[')
        .and_then(|code| code.trim_start_matches(is_parameter).strip_prefix('m'))
        .unwrap_or(text)
}

fn plain_char(symbol: char) -> Option<char> {
    Some(match symbol {
        '\0' | END_OF_FILE | '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' => return None,
        '·' | '•' | '∙' | '⋅' | '□' => '.',
        '−' | '‐' | '‑' | '–' => '-',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '─' | '┄' | '┈' | '╌' => '~',
        '━' | '═' | '┅' | '┉' | '╍' => '=',
        '\u{2500}'..='\u{257f}' | '¦' | '‖' => '|',
        '！'..='～' => char::from_u32(u32::from(symbol) - u32::from('！') + u32::from('!'))?,
        _ if symbol.is_whitespace() && !symbol.is_ascii() => ' ',
        _ => symbol,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typography_becomes_ascii() {
        assert_eq!(plain("\x1b[1;31m５\x1b[0m\u{a0}·│−1".as_bytes()), "5 .|-1");
        assert_eq!(plain(b"caf\xe9\xa01"), "café 1");
    }
}
