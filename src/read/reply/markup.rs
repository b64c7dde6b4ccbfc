//! Text without its markup. Markdown, LaTeX, HTML and brackets only set things apart.

/// What is left of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece<'a> {
    /// Letters, digits and marks with nothing between them.
    Chunk(&'a str),
    /// What stands between the fields of a table, so that two in a row leave an empty one.
    Delimiter(u8),
    /// What comes before it is no part of what follows, as in `3: ` and ` = 45`.
    Stop,
    /// The end of a row that markup states.
    RowEnd,
    LineEnd,
}

/// Signs that may mark a blank, or be emphasis, a rule or punctuation.
pub(super) fn is_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'*' | b'-' | b'?' | b'+' | b'~')
}

fn is_in_chunk(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || is_mark(byte)
}

pub(super) fn pieces(mut text: &str) -> impl Iterator<Item = Piece<'_>> {
    std::iter::from_fn(move || {
        while !text.is_empty() {
            let piece;
            (piece, text) = take(text);
            if piece.is_some() {
                return piece;
            }
        }
        None
    })
}

/// What `text` starts with, if that counts, and the rest.
#[inline]
fn take(text: &str) -> (Option<Piece<'_>>, &str) {
    let (piece, length) = match *text.as_bytes() {
        // These are words, even where a grid has letters.
        [b'I' | b'A' | b'a', b' ', b'a'..=b'z', b'a'..=b'z', ..] | [b'I', b'\'', b'a'..=b'z', ..] => {
            (None, 1)
        }
        [first, ..] if is_in_chunk(first) => {
            let length = text.bytes().take_while(|&byte| is_in_chunk(byte)).count();
            (Some(Piece::Chunk(&text[..length])), length)
        }
        // A colon that stands alone is drawn between boxes.
        [b' ', b':', ..] => (None, 2),
        [b':' | b'=' | b'>', ..] => (Some(Piece::Stop), 1),
        [b'\n', ..] => (Some(Piece::LineEnd), 1),
        [b'|', b'|', ..] => (None, 1),
        [delimiter @ (b'|' | b',' | b';' | b'&' | b'\t'), ..] => (Some(Piece::Delimiter(delimiter)), 1),
        [b'(', ..] => match group(text, ['(', ')']).filter(|(inner, _)| is_remark(inner)) {
            Some((_, rest)) => return (Some(Piece::Stop), rest),
            None => (None, 1),
        },
        [b'\\', ..] => return command(&text[1..]),
        [b'<', ..] => return tag(&text[1..]),
        [..=0x7f, ..] => (None, 1),
        _ => {
            let symbol = text.chars().next().unwrap_or_default();
            let letter = symbol.is_alphabetic().then(|| Piece::Chunk(&text[..symbol.len_utf8()]));
            (letter.or((symbol == '→').then_some(Piece::Stop)), symbol.len_utf8())
        }
    };
    (piece, &text[length..])
}

/// Whether what stands in parentheses is like `4,2`, `9x9` or `81 digits`, whose numbers are no cells.
fn is_remark(text: &str) -> bool {
    text.len() <= 12
        && text.starts_with(|first: char| first.is_ascii_digit())
        && (text.contains(char::is_alphabetic) || text.matches(',').count() == 1)
}

/// Takes what follows a backslash: a command of LaTeX, or a line end as a program's string has it.
fn command(text: &str) -> (Option<Piece<'_>>, &str) {
    if let Some(rest) = text.strip_prefix('\\') {
        let spacing = group(rest, ['[', ']']).filter(|(size, _)| size.ends_with(char::is_alphabetic));
        return (Some(Piece::RowEnd), spacing.map_or(rest, |(_, rest)| rest));
    }
    let (name, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_lowercase).count());
    let after_argument = |text| group(text, ['{', '}']).map_or(text, |(_, rest)| rest);
    match name {
        "n" | "newline" | "cr" => (Some(Piece::RowEnd), rest),
        "cdot" | "square" => (Some(Piece::Chunk(".")), rest),
        "begin" if rest.starts_with("{array}") || rest.starts_with("{tabular}") => {
            (Some(Piece::RowEnd), after_argument(after_argument(rest)))
        }
        "begin" | "end" => (Some(Piece::RowEnd), after_argument(rest)),
        "color" | "textcolor" | "cellcolor" | "colorbox" | "cline" | "hhline" | "hspace" | "phantom" => {
            (None, after_argument(rest))
        }
        "" => (None, rest.strip_prefix([',', ';', ':']).unwrap_or(rest)),
        _ => (None, rest),
    }
}

/// The longest argument or tag. A bound keeps the time linear, however many are left open.
const LONGEST_MARKUP: usize = 128;

/// What the brackets that start `text` hold, and what follows them.
fn group(text: &str, [open, close]: [char; 2]) -> Option<(&str, &str)> {
    let (inner, mut depth) = (text.strip_prefix(open)?, 1);
    let (end, _) = inner.char_indices().take(LONGEST_MARKUP).find(|&(_, symbol)| {
        depth += i32::from(symbol == open) - i32::from(symbol == close);
        depth == 0
    })?;
    Some((&inner[..end], &inner[end + 1..]))
}

/// Takes what follows a `<`.
fn tag(text: &str) -> (Option<Piece<'_>>, &str) {
    let named = text.trim_start_matches('/');
    let name = &named[..named.bytes().take_while(u8::is_ascii_alphabetic).count()];
    let end = text.bytes().take(LONGEST_MARKUP).position(|byte| matches!(byte, b'>' | b'<' | b'\n'));
    match end.filter(|&end| !name.is_empty() && text.as_bytes()[end] == b'>') {
        Some(end) => {
            let ends_row =
                ["br", "tr", "p", "div", "li", "row"].iter().any(|it| it.eq_ignore_ascii_case(name));
            (ends_row.then_some(Piece::RowEnd), &text[end + 1..])
        }
        None => (None, text),
    }
}
