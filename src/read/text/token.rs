//! What stands in one cell, before the alphabet is known.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::read) enum Token {
    /// 0 may yet be a blank or a digit.
    Number(u32),
    /// Upper case. `X` may yet be a blank.
    Letter(u8),
    /// A mark for a blank. `-1` and `null` count as a dot.
    Mark(u8),
    /// An empty field.
    Empty,
    /// Text, such as a row's name.
    Word,
    Stray(char),
    /// A number with no dot after it, among numbers that have one.
    Unmarked,
}

pub(super) const DOT: Token = Token::Mark(b'.');
pub(super) const ZERO: Token = Token::Number(0);

impl Token {
    /// A cell that is one character wide.
    pub(in crate::read) fn of_symbol(symbol: char) -> Self {
        match symbol {
            '0'..='9' => Self::Number(u32::from(symbol) - u32::from('0')),
            'a'..='z' | 'A'..='Z' => Self::Letter(symbol.to_ascii_uppercase() as u8),
            '.' | '_' | '-' | '*' | '+' | '?' => Self::Mark(symbol as u8),
            _ => Self::Stray(symbol),
        }
    }

    /// A cell that is set apart from its neighbours, if `word` can be one.
    pub(in crate::read) fn of_word(word: &str) -> Option<Self> {
        let mut symbols = word.chars();
        match (symbols.next(), symbols.next()) {
            (None, _) => return Some(Self::Empty),
            (Some(symbol), None) => return Some(Self::of_symbol(symbol)),
            _ => {}
        }
        match word {
            ".." | "--" | "__" | "**" | "xx" | "XX" => word.chars().next().map(Self::of_symbol),
            "null" | "None" | "nil" => Some(DOT),
            // Beside other blanks, this is a number that was lost.
            "nan" | "NaN" | "NA" => Some(Self::Mark(b'N')),
            _ if !word.starts_with(|first: char| first.is_ascii_digit() || first == '-') => None,
            _ => word.parse().map(Self::Number).ok().or_else(|| Self::of_float(word.parse().ok()?)),
        }
    }

    fn of_float(value: f64) -> Option<Self> {
        match value {
            -1.0 => Some(DOT),
            0.0..100.0 if value.fract() == 0.0 => Some(Self::Number(value as u32)),
            _ => None,
        }
    }

    /// Whether it marks a blank in some alphabet.
    pub(in crate::read) fn may_be_blank(self) -> bool {
        matches!(self, ZERO | Self::Mark(_) | Self::Empty | Self::Letter(b'X'))
    }

    /// The least side that has this digit, where letters follow 9 if `after_digits`.
    pub(super) fn least_side(self, after_digits: bool) -> usize {
        match self {
            Self::Number(number) => number as usize,
            Self::Letter(letter) if letter != b'X' => {
                usize::from(letter - b'A') + if after_digits { 10 } else { 1 }
            }
            _ => 0,
        }
    }
}

/// The cells of a run of symbols with nothing between them.
pub(super) fn packed(text: &str) -> Vec<Token> {
    text.chars().map(Token::of_symbol).collect()
}

pub(super) fn has_digits<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> bool {
    tokens.into_iter().any(|token| matches!(token, Token::Number(1..)))
}

/// The least side that has every digit among `tokens`.
pub(in crate::read) fn largest<'a>(tokens: impl IntoIterator<Item = &'a Token> + Clone) -> usize {
    let after_digits = has_digits(tokens.clone());
    tokens.into_iter().map(|token| token.least_side(after_digits)).max().unwrap_or(0)
}

/// Whether blanks are written out, so that an empty field is likely no cell at all.
pub(super) fn spells_blanks<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> bool {
    tokens.into_iter().any(|&token| token != Token::Empty && token.may_be_blank())
}

/// Whether `next` follows `previous` as the labels of rows and columns do.
pub(in crate::read) fn counts_on(previous: Token, next: Token) -> bool {
    match (previous, next) {
        (Token::Number(previous), Token::Number(next)) => next.checked_sub(1) == Some(previous),
        // Lettered rows often pass over I, which looks like 1.
        (Token::Letter(previous), Token::Letter(next)) => {
            next == previous + 1 || (previous, next) == (b'H', b'J')
        }
        _ => false,
    }
}
