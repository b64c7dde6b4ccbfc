//! From cells to a grid: which alphabet they are in, and what marks a blank.

use super::token::{self, DOT, Token, ZERO};
use crate::grid::{Alphabet, Grid, Shape};
use crate::read::notation::saved::{holds_candidates, is_pencil_marks};
use crate::read::{Answer, Fault, Options, Record};

/// A grid, and how it was spelled.
pub(in crate::read) type Spelled = (Grid, Alphabet);

/// A reading, and the line on which it starts.
pub(super) type Placed = (u64, Result<Spelled, Fault>);

pub(super) fn is_sound(reading: &Result<Spelled, Fault>) -> bool {
    matches!(reading, Ok((grid, _)) if grid.clash().is_none())
}

const X: Token = Token::Letter(b'X');

/// The grid that `tokens` fill in row order.
pub(in crate::read) fn grid_of(tokens: &[Token], options: &Options) -> Result<Spelled, Fault> {
    let side = tokens.len().isqrt();
    if side * side != tokens.len() || side < Shape::MIN_SIDE {
        return Err(Fault::CellCount(tokens.len()));
    }
    if side == 27 && is_pencil_marks(tokens) {
        return Err(Fault::Candidates);
    }
    let shape = options.shape_for(side)?;
    let alphabet = options.alphabet.unwrap_or_else(|| detect(tokens, side));
    let grid = spell(tokens, shape, alphabet)?;
    let lacks_top = alphabet != Alphabet::FromZero && !grid.digits().contains(&(side as u8));
    if lacks_top && options.alphabet.is_none() && tokens.contains(&ZERO) && has_other_blanks(tokens) {
        return Err(Fault::Ambiguous(
            "0 may be a blank, or a digit beside the other blanks: name the alphabet",
        ));
    }
    Ok((grid, alphabet))
}

pub(in crate::read) fn record_of(line: u64, reading: Result<Spelled, Fault>) -> Record {
    match reading {
        Ok((grid, alphabet)) => Record::new(line, Ok(grid), alphabet),
        Err(fault) => Record::fault(line, fault),
    }
}

/// Keeps what was read where the answer to `record` belongs.
pub(super) fn add_answer(record: &mut Record, reading: Result<&Grid, &Fault>) {
    let Ok(shape) = record.sudoku().map(|it| it.givens().shape()) else { return };
    record.extras_mut().answer = Answer::to(shape, reading);
}

fn detect(tokens: &[Token], side: usize) -> Alphabet {
    let largest = token::largest(tokens);
    if !token::has_digits(tokens) && largest > side.saturating_sub(9) {
        Alphabet::Letters
    } else if side > 9
        && largest < side
        && tokens.contains(&ZERO)
        && (has_other_blanks(tokens) || !a_row_repeats(tokens, side, ZERO))
    {
        Alphabet::FromZero
    } else if tokens.iter().any(|token| matches!(token, Token::Number(10..))) {
        Alphabet::Integers
    } else {
        Alphabet::Standard
    }
}

fn has_other_blanks(tokens: &[Token]) -> bool {
    tokens.iter().any(|&token| token != ZERO && token.may_be_blank())
}

fn a_row_repeats(tokens: &[Token], side: usize, repeated: Token) -> bool {
    tokens.chunks(side).any(|row| row.iter().filter(|&&token| token == repeated).count() > 1)
}

fn spell(tokens: &[Token], shape: Shape, alphabet: Alphabet) -> Result<Grid, Fault> {
    let side = shape.side();
    let mut grid = Grid::empty(shape);
    for (index, (&token, digit)) in tokens.iter().zip(grid.digits_mut()).enumerate() {
        let value = value(token, side, alphabet).filter(|&value| value <= side);
        *digit = value.ok_or_else(|| fault_at(tokens, index, shape))? as u8;
    }
    // `.`, `0` and empty fields mix freely. Any other mark must be the only one: among dots, an `x` is a slip.
    let blanks = || (0..tokens.len()).filter(|&at| grid.digits()[at] == 0);
    let unusual = blanks().find(|&at| !matches!(tokens[at], DOT | ZERO | Token::Empty));
    if let Some(index) = unusual.filter(|&first| blanks().any(|at| tokens[at] != tokens[first])) {
        return Err(fault_at(tokens, index, shape));
    }
    if alphabet == Alphabet::Letters && side >= 24 && grid.is_full() && a_row_repeats(tokens, side, X) {
        return Err(Fault::Ambiguous("X is both a letter of this grid and its blank: use . for blanks"));
    }
    Ok(grid)
}

/// The digit that `token` stands for, or 0 for a blank.
fn value(token: Token, side: usize, alphabet: Alphabet) -> Option<usize> {
    match (token, alphabet) {
        (X, Alphabet::Letters) if side >= 24 => Some(24),
        (X | Token::Mark(_) | Token::Empty, _) => Some(0),
        (Token::Word | Token::Stray(_) | Token::Unmarked, _) => None,
        (Token::Number(1..), Alphabet::Letters) | (Token::Letter(_), Alphabet::Integers) => None,
        (_, Alphabet::FromZero) => token.least_side(true).checked_add(1),
        (_, Alphabet::Letters) => Some(token.least_side(false)),
        (_, Alphabet::Standard | Alphabet::Integers) => Some(token.least_side(true)),
    }
}

fn fault_at(tokens: &[Token], index: usize, shape: Shape) -> Fault {
    let (cell, side) = (shape.cell_at(index), shape.side());
    let symbol = match tokens[index] {
        Token::Number(_) if holds_candidates(tokens, side) => return Fault::Candidates,
        Token::Number(number) if number as usize > side => return Fault::TooLarge { number, cell, side },
        Token::Unmarked => {
            return Fault::Ambiguous("only some numbers have a dot: the rest may be no givens");
        }
        Token::Number(number) => number.to_string(),
        Token::Mark(b'N') => "NaN".into(),
        Token::Letter(symbol) | Token::Mark(symbol) => format!("'{}'", char::from(symbol)),
        Token::Stray(symbol) => format!("{symbol:?}"),
        Token::Word | Token::Empty => "the text".into(),
    };
    Fault::Symbol { symbol, cell, side }
}
