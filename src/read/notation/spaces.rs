//! Rows whose blanks are spaces, so that only its place tells which cell a digit is in.

use crate::grid::Shape;
use crate::read::text::Token;

/// The cells of `| 5 3   |   7   |       |`, with or without the outer bars, if any is a space.
pub(super) fn framed(line: &str) -> Option<Vec<Token>> {
    memchr::memchr(b'|', line.as_bytes()).filter(|_| line.len() < 8 * Shape::MAX_SIDE && line.is_ascii())?;
    let cells = match line.trim_end().split('|').collect::<Vec<_>>()[..] {
        // What lies outside the bars may have lost its spaces.
        [left, middle, right] if middle.len() > 2 => {
            let width = middle.len();
            let left = &left[left.len().saturating_sub(width)..];
            let is_whole =
                left.len() + 1 >= width && line.len() - line.trim_start().len() + width >= line.find('|')?;
            cells_of(&[&format!("{left:>width$}"), middle, &format!("{right:width$}")])
                .filter(|_| is_whole)?
        }
        [label, ref boxes @ .., ""] if label.trim().len() <= 2 && boxes.len() > 1 => cells_of(boxes)?,
        _ => return None,
    };
    cells.contains(&Token::Empty).then_some(cells)
}

/// The cells of a row's boxes, if these are equally wide and every symbol stands in a cell's place.
fn cells_of(boxes: &[&str]) -> Option<Vec<Token>> {
    let (count, length) = (boxes.len(), boxes[0].len());
    if boxes.iter().any(|other| other.len() != length) {
        return None;
    }
    if (count, length) == (3, 3) {
        return (0..9).map(|at| cell(&boxes[at / 3][at % 3..=at % 3])).collect();
    }
    // A space, and then each cell with a space after it. Tall, narrow boxes are the padded columns of a table.
    let in_box = |pitch: usize| length / pitch;
    let fits = |&pitch: &usize| {
        length % pitch == 1
            && (in_box(pitch) >= count || (count, in_box(pitch)) == (3, 2))
            && Shape::new(count, in_box(pitch)).is_ok_and(|shape| pitch == 2 || shape.side() > 9)
    };
    let pitch = [3, 2].into_iter().find(fits)?;
    let places = boxes.iter().flat_map(|text| (0..in_box(pitch)).map(move |at| &text[at * pitch..][..pitch]));
    let cells = places.map(|place| cell(place.strip_prefix(' ')?)).collect();
    boxes.iter().all(|text| text.ends_with(' ')).then_some(cells)?
}

/// A digit or a space. Where blanks are written out, a space is a cell that was lost.
fn cell(text: &str) -> Option<Token> {
    let is_digit =
        |token: &Token| matches!(token, Token::Number(_) | Token::Letter(_)) && !token.may_be_blank();
    Token::of_word(text.trim()).filter(|token| *token == Token::Empty || is_digit(token))
}

/// A line of exactly nine digits and spaces. Alone it may as well be a short row or a title.
#[derive(Clone, Copy, Debug)]
pub(in crate::read) struct Nine([u8; 9]);

impl Nine {
    pub(in crate::read) fn of(line: &[u8]) -> Option<Self> {
        let (symbols, end) = line.split_first_chunk()?;
        let is_cell = |symbol: &u8| matches!(symbol, b' ' | b'1'..=b'9');
        (matches!(end, b"" | b"\n" | b"\r" | b"\r\n") && symbols.iter().all(is_cell))
            .then_some(Self(*symbols))
    }

    /// The cells of `lines`, unless their spaces only set cells apart, and so are in the same places in each.
    pub(in crate::read) fn as_rows(lines: [Option<Self>; 9]) -> Option<Vec<Vec<Token>>> {
        let spaces = lines.iter().flatten().map(|line| line.0.map(|symbol| symbol == b' '));
        let mut patterns = spaces.filter(|spaces| spaces.contains(&false));
        let first = patterns.next().filter(|_| lines.iter().all(Option::is_some))?;
        patterns.filter(|other| *other != first).nth(1)?;
        lines.into_iter().map(|line| line.map(Self::cells)).collect()
    }

    pub(in crate::read) fn cells(self) -> Vec<Token> {
        let cell =
            |symbol: u8| if symbol == b' ' { Token::Empty } else { Token::Number((symbol - b'0').into()) };
        self.0.map(cell).into()
    }
}
