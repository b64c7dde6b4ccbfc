//! The cells between two words, and the ways in which they can be counted.

use super::markup::is_mark;
use crate::grid::Shape;
use crate::read::text::Token;

const BLANK: Token = Token::Mark(b'.');

/// How sure it is that something is a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Symbol,
    /// A dot, or another mark that stands alone.
    Blank,
    /// A mark that touches something, as emphasis does.
    Glued,
    /// Nothing between two delimiters.
    Empty,
    /// Nothing before the first delimiter or after the last, or what may be a full stop.
    Edge,
}

/// The kinds that may be meant as cells. The first reading that gives the right number of them holds.
const READINGS: [&[Kind]; 7] = {
    use Kind::*;
    [
        &[Symbol, Blank, Glued, Empty, Edge],
        &[Symbol, Blank, Glued, Empty],
        &[Symbol, Blank, Glued],
        &[Symbol, Blank, Empty, Edge],
        &[Symbol, Blank, Empty],
        &[Symbol, Blank],
        &[Symbol],
    ]
};

#[derive(Default)]
pub(super) struct Run {
    cells: Vec<(Token, Kind)>,
    /// Where the first chunk ends, since it may be a label.
    first_chunk: usize,
    /// The delimiter since the last chunk.
    delimiter: Option<u8>,
    ends_in_dot: bool,
}

impl Run {
    /// Adds the cells of a chunk that is no word. Where there are `numbers` above 9, two digits are one of them.
    pub(super) fn push_chunk(&mut self, chunk: &str, has_numbers: bool) {
        let bare = if chunk.len() > 2 { chunk.trim_matches(['*', '_']) } else { chunk };
        let is_one_cell = matches!(bare.as_bytes(), b"-1" | b"null" | b"None" | [b'0'..=b'9', b'.', b'0'])
            || has_numbers
                && matches!(bare.as_bytes(), [b'0'..=b'9', b'0'..=b'9'] | [b'0'..=b'9', b'0'..=b'9', b'.']);
        match is_one_cell.then(|| Token::of_word(bare)).flatten() {
            Some(BLANK) => self.cells.push((BLANK, Kind::Blank)),
            Some(number) => self.cells.push((number, Kind::Symbol)),
            None => self.cells.extend(chunk.bytes().map(|byte| match byte {
                b'.' => (BLANK, Kind::Blank),
                _ if is_mark(byte) => {
                    (Token::Mark(byte), if chunk.len() == 1 { Kind::Blank } else { Kind::Glued })
                }
                _ => (Token::of_symbol(byte.into()), Kind::Symbol),
            })),
        }
        if self.first_chunk == 0 {
            self.first_chunk = self.cells.len();
        }
        (self.delimiter, self.ends_in_dot) = (None, !is_one_cell && chunk.len() > 1 && chunk.ends_with('.'));
    }

    pub(super) fn push_delimiter(&mut self, delimiter: u8) {
        match self.delimiter.replace(delimiter) {
            Some(_) => self.cells.push((BLANK, Kind::Empty)),
            None if self.cells.is_empty() && delimiter != b'|' => self.cells.push((BLANK, Kind::Edge)),
            None => {}
        }
    }

    /// No more will be pushed.
    pub(super) fn close(&mut self) {
        match (self.delimiter.take(), self.cells.last_mut()) {
            (None, Some(last)) if self.ends_in_dot => last.1 = Kind::Edge,
            (None | Some(b'|'), _) => {}
            (Some(_), _) => self.cells.push((BLANK, Kind::Edge)),
        }
    }

    /// Moves the cells of `other` to the end of this.
    pub(super) fn append(&mut self, other: &mut Self) {
        self.cells.append(&mut other.cells);
        other.clear();
    }

    pub(super) fn clear(&mut self) {
        self.cells.clear();
        (self.first_chunk, self.delimiter, self.ends_in_dot) = (0, None, false);
    }

    /// The most cells that it can be read to have.
    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// How many cells it plainly has.
    pub(super) fn width(&self) -> usize {
        width(&self.cells)
    }

    /// Whether it is a line drawn between rows.
    pub(super) fn is_rule(&self) -> bool {
        self.cells.iter().all(|&(_, kind)| kind != Kind::Symbol)
            && self.cells.iter().any(|&(token, kind)| kind == Kind::Glued || token == Token::Mark(b'-'))
    }

    /// The cells, if they can be read so that their number `fits`.
    pub(super) fn read(&self, fits: impl Fn(usize) -> bool) -> Option<Vec<Token>> {
        read(&self.cells, fits)
    }

    /// The same after a label, and the number or the letter of that.
    pub(super) fn read_labelled(&self, fits: impl Fn(usize) -> bool) -> Option<(u32, Vec<Token>)> {
        let (label, rest) = self.cells.split_at(self.first_chunk);
        Some((number_in(label)?, read(rest, fits)?))
    }

    /// The number that is all of it.
    pub(super) fn number(&self) -> Option<u32> {
        number_in(&self.cells)
    }
}

fn read(cells: &[(Token, Kind)], fits: impl Fn(usize) -> bool) -> Option<Vec<Token>> {
    let mut counts = [0; 5];
    cells.iter().for_each(|&(_, kind)| counts[kind as usize] += 1);
    let kinds =
        READINGS.into_iter().find(|kinds| fits(kinds.iter().map(|&kind| counts[kind as usize]).sum()))?;
    let taken = cells.iter().filter(|(_, kind)| kinds.contains(kind));
    Some(taken.map(|&(token, kind)| if kind == Kind::Symbol { token } else { BLANK }).collect())
}

/// The number or the letter that `cells` are, unless they are enough for a row.
fn number_in(cells: &[(Token, Kind)]) -> Option<u32> {
    let symbols =
        Some(cells).filter(|cells| width(cells) < Shape::MIN_SIDE)?.iter().filter_map(|&(token, _)| {
            match token {
                Token::Number(number) => Some(number),
                Token::Letter(letter) => Some(letter.into()),
                _ => None,
            }
        });
    symbols.reduce(|number, digit| 10 * number + digit)
}

fn width(cells: &[(Token, Kind)]) -> usize {
    cells.iter().filter(|(_, kind)| matches!(kind, Kind::Symbol | Kind::Blank)).count()
}
