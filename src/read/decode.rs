//! From bytes to text: encodings and line ends.

use std::borrow::Cow;

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

pub(super) use super::typography::plain;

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

/// The text of a whole file.
pub(crate) fn decoded(mut bytes: Vec<u8>) -> String {
    Recoder::start(&mut bytes, true);
    bytes.extend(bytes.ends_with(b"\r").then_some(b'\n'));
    text(&bytes).into()
}

/// `bytes` as UTF-8 if they are that, else as Windows-1252.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::Borrowed)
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
}
