//! The rows that follow one another in a file, and what lies between them.

use super::row::Kind;
use super::token::{self, DOT, Token, ZERO};
use crate::read::notation::spaces::Nine;

/// The kinds of line between two rows, as a set. Which kind bounds a grid differs from file to file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::read) struct Break(u16);

impl Break {
    pub(super) const NONE: Self = Self(0);
    pub(super) const GAP: Self = Self(1);
    const TWO_GAPS: Self = Self(1 << 1);
    const RULE: Self = Self(1 << 2);
    const TWO_RULES: Self = Self(1 << 3);
    const DOUBLE_RULE: Self = Self(1 << 4);
    const PLAIN_RULE: Self = Self(1 << 5);
    pub(super) const BRACKET: Self = Self(1 << 6);
    pub(super) const COMMENT: Self = Self(1 << 7);
    /// A [`Kind::Blank`] line, which may yet prove to be a row.
    pub(super) const BLANK_ROW: Self = Self(1 << 8);
    /// Any kind but the last.
    pub(super) const SURE: Self = Self((1 << 8) - 1);

    pub(super) fn kinds() -> impl Iterator<Item = Self> {
        (0..=8).map(|bit| Self(1 << bit))
    }

    pub(super) fn of_rule(text: &str) -> Self {
        let double = if text.contains('=') { Self::DOUBLE_RULE.0 } else { 0 };
        let plain = if text.contains(['+', '|']) { 0 } else { Self::PLAIN_RULE.0 };
        if text.trim().is_empty() { Self::GAP } else { Self(Self::RULE.0 | double | plain) }
    }

    /// These lines, and then `next`.
    pub(super) fn then(self, next: Self) -> Self {
        let twice = |one: Self, two: Self| if self.has(one) && next.has(one) { two.0 } else { 0 };
        Self(self.0 | next.0 | twice(Self::GAP, Self::TWO_GAPS) | twice(Self::RULE, Self::TWO_RULES))
    }

    pub(super) fn has(self, kinds: Self) -> bool {
        self.0 & kinds.0 != 0
    }

    /// Whether this has a kind of line that none of `others` has.
    pub(super) fn stands_out_from(self, others: impl Iterator<Item = Self>) -> bool {
        others.fold(self.0, |rest, other| rest & !other.0) != 0
    }
}

/// A line that is, or may be, a row of a grid.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Row {
    pub(super) line: u64,
    pub(super) tokens: Vec<Token>,
    pub(super) kind: Kind,
    /// Whether each character is a cell, as in `53..7....`, unlike `5 3 0 0 7`.
    pub(super) packed: bool,
    /// Into how many equal parts bars divide it.
    pub(super) stacks: usize,
    /// The line, if its spaces may be blanks.
    pub(super) nine: Option<Nine>,
    /// What lies between it and the row before.
    pub(super) before: Break,
    /// The title or comment above it, else the comment beside it.
    pub(super) label: String,
}

impl Row {
    pub(super) fn new(tokens: Vec<Token>, kind: Kind, packed: bool) -> Self {
        Self { tokens, kind, packed, ..Self::default() }
    }

    /// A row of a notation that gives each cell its place.
    pub(super) fn placed(tokens: Vec<Token>) -> Self {
        let kind = if tokens.iter().all(|&it| it == Token::Empty) { Kind::Blank } else { Kind::Row };
        Self::new(tokens, kind, false)
    }

    pub(super) fn width(&self) -> usize {
        self.tokens.len()
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = Token> + Clone {
        self.tokens.iter().copied().filter(|&token| token != Token::Empty)
    }

    /// Whether it may number the columns of a grid of this side.
    pub(super) fn is_heading(&self, side: usize) -> bool {
        matches!(self.filled().next(), Some(Token::Number(0 | 1) | Token::Letter(b'A')))
            && self.filled().zip(self.filled().skip(1)).all(|(last, next)| token::counts_on(last, next))
            && self.filled().count() == side
    }

    /// Whether it is no row of a grid whose lines are `width` wide, and may be passed over like a title.
    pub(super) fn is_aside(&self, width: usize) -> bool {
        let is_text = || self.packed && !self.tokens.iter().any(|token| matches!(token, Token::Number(_)));
        let is_size_line =
            !self.packed && self.width() * 2 < width && self.tokens[0].least_side(true) == width;
        match self.kind {
            Kind::Numbers => true,
            Kind::Blank => false,
            Kind::Row | Kind::Doubtful if self.width().abs_diff(width) <= 2 => false,
            Kind::Doubtful => self.width() < 2 * width,
            Kind::Row => is_text() || self.is_number() && self.width() < width || is_size_line,
        }
    }

    pub(super) fn is_solid(&self, width: usize) -> bool {
        self.kind != Kind::Blank && !self.is_aside(width)
    }

    /// Whether it also reads as one number, such as `2024` or `0.53`.
    pub(super) fn is_number(&self) -> bool {
        let others: Vec<Token> = self.filled().filter(|it| !matches!(it, Token::Number(_))).take(2).collect();
        self.packed
            && matches!(others[..], [] | [DOT])
            && !matches!(self.tokens[..], [DOT, ..] | [.., DOT] | [ZERO, Token::Number(_), ..])
    }
}

/// The commonest of `values`; of equally common ones, the largest.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> Option<usize> {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values.chunk_by(usize::eq).max_by_key(|equal| equal.len()).map(|equal| equal[0])
}

/// How wide most rows are, going by the surest kind of row that there is.
pub(super) fn usual_width(rows: &[Row]) -> usize {
    let of = |kinds: &[Kind]| commonest(rows.iter().filter(|row| kinds.contains(&row.kind)).map(Row::width));
    let sure = rows.iter().filter(|row| row.kind == Kind::Row).count();
    let kinds: &[Kind] = if sure >= 3 { &[Kind::Row] } else { &[Kind::Row, Kind::Doubtful] };
    of(kinds).or_else(|| of(&[Kind::Numbers])).or_else(|| of(&[Kind::Blank])).unwrap_or(0)
}

pub(super) fn tokens_of<'a>(rows: &[&'a Row]) -> impl Iterator<Item = &'a Token> + Clone {
    rows.iter().flat_map(|row| &row.tokens)
}
