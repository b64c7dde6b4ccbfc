//! From bytes to text: encodings, line ends, and characters that stand for plainer ones.

use std::borrow::Cow;

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Brings a stream to one byte for each ASCII character, with `\n` or `\r\n` after each line.
pub(super) struct Recoder {
    utf16: Option<Decoder>,
}

impl Recoder {
    /// Recodes the first bytes of a stream, which decide its encoding, and drops a byte order mark.
    pub(super) fn start(bytes: &mut Vec<u8>, ended: bool) -> Self {
        let (encoding, mark) = match (Encoding::for_bom(bytes), bytes.as_slice()) {
            (Some((encoding, mark)), _) => (Some(encoding).filter(|_| mark == 2), mark),
            (None, [b'\n'..=b'~', 0, b'\n'..=b'~', 0, ..]) => (Some(UTF_16LE), 0),
            (None, [0, b'\n'..=b'~', 0, b'\n'..=b'~', ..]) => (Some(UTF_16BE), 0),
            _ => (None, 0),
        };
        bytes.drain(..mark);
        let mut recoder = Self { utf16: encoding.map(Encoding::new_decoder_without_bom_handling) };
        recoder.recode(bytes, 0, ended);
        recoder
    }

    /// Recodes the bytes from `start` on, which are new.
    pub(super) fn recode(&mut self, bytes: &mut Vec<u8>, start: usize, ended: bool) {
        if let Some(decoder) = &mut self.utf16 {
            let raw = bytes.split_off(start);
            let mut text = String::with_capacity(2 * raw.len() + 16);
            let _ = decoder.decode_to_string(&raw, &mut text, ended);
            bytes.extend_from_slice(text.as_bytes());
        }
        // A carriage return at the end of the old bytes could not be judged before now.
        replace_lone_returns(&mut bytes[start.saturating_sub(1)..]);
    }
}

fn replace_lone_returns(bytes: &mut [u8]) {
    let Some(first) = memchr::memchr(b'\r', bytes) else { return };
    let is_lone = |byte: u8, next: u8| (byte == b'\r') & (next != b'\n');
    // No early exit, so that the search through a whole file of CRLF is vectorised.
    let pairs = bytes[first..].iter().zip(&bytes[first + 1..]);
    if pairs.fold(0, |found, (&byte, &next)| found | u8::from(is_lone(byte, next))) != 0 {
        for at in first..bytes.len() - 1 {
            if is_lone(bytes[at], bytes[at + 1]) {
                bytes[at] = b'\n';
            }
        }
    }
}

/// `bytes` as UTF-8 if they are that, else as Windows-1252.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
}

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
    fn recoding_does_not_depend_on_where_reads_end() {
        let text = "é 1\r2\r\n3\r\r4 𝟙\n";
        let utf16: Vec<u8> =
            [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
        for input in [text.as_bytes(), &utf16] {
            for cut in 2..input.len() {
                let mut bytes = input[..cut].to_vec();
                let mut recoder = Recoder::start(&mut bytes, false);
                let start = bytes.len();
                bytes.extend(&input[cut..]);
                recoder.recode(&mut bytes, start, true);
                assert_eq!(str::from_utf8(&bytes), Ok("é 1\n2\r\n3\n\n4 𝟙\n"), "cut at {cut}");
            }
        }
    }

    #[test]
    fn typography_becomes_ascii() {
        assert_eq!(plain("\x1b[1;31m５\x1b[0m\u{a0}·│−1".as_bytes()), "5 .|-1");
        assert_eq!(plain(b"caf\xe9\xa01"), "café 1");
    }
}
