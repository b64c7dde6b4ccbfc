//! What a player may type.

use crate::grid::{Alphabet, Cell};
use crate::play::{Move, Puzzle};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Play(Move),
    Hint,
    Undo,
    Redo,
    Show,
    Rules,
    Help,
    Quit,
    Nothing,
}

impl Command {
    /// Reads a trimmed line, or says why it is no command.
    pub(super) fn parse(line: &str, puzzle: &Puzzle) -> Result<Self, String> {
        Ok(match line.to_ascii_lowercase().as_str() {
            "" => Self::Nothing,
            "hint" => Self::Hint,
            "undo" | "u" => Self::Undo,
            "redo" => Self::Redo,
            "show" => Self::Show,
            "rules" => Self::Rules,
            "help" | "?" => Self::Help,
            "quit" | "q" | "exit" => Self::Quit,
            line => Self::Play(placement(line, puzzle)?),
        })
    }
}

fn placement(line: &str, puzzle: &Puzzle) -> Result<Move, String> {
    let [row, column, value] =
        parts(line).ok_or("give a row, a column and a value, as in `4 2 1`, or type `help`")?;
    let (side, alphabet) = (puzzle.shape().side(), puzzle.alphabet());
    let number = |text: &str| {
        let is_plain = text.bytes().all(|byte| byte.is_ascii_digit());
        text.parse().ok().filter(|number: &usize| is_plain && (1..=side).contains(number))
    };
    let row = number(row).ok_or(format!("rows run from 1 to {side}"))?;
    let column = number(column).ok_or(format!("columns run from 1 to {side}"))?;
    let spelled =
        (1..=side as u8).find(|&digit| alphabet.symbol(digit).to_string().eq_ignore_ascii_case(value));
    // In hexadecimal, `10` could mean either of two digits.
    let counted = number(value).filter(|_| alphabet != Alphabet::FromZero).map(|digit| digit as u8);
    let digit = spelled.or(counted).ok_or_else(|| {
        format!("values run from {} to {}", alphabet.symbol(1), alphabet.symbol(side as u8))
    })?;
    Ok(Move::Place(Cell::new(row - 1, column - 1), digit))
}

/// The three parts of `4 2 7`, `4,2,7` or `r4c2=7`.
fn parts(line: &str) -> Option<[&str; 3]> {
    if let Some((cell, value)) = line.strip_prefix('r').and_then(|rest| rest.split_once('=')) {
        let (row, column) = cell.split_once('c')?;
        return Some([row, column, value].map(str::trim));
    }
    let words: Vec<&str> = line.split(',').flat_map(str::split_whitespace).collect();
    words.try_into().ok().filter(|words: &[&str; 3]| words[0].starts_with(|c: char| c.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generate::Request;
    use crate::halt::Halt;
    use crate::play::deal;
    use crate::solve::Solver;

    #[test]
    fn a_value_is_read_in_the_alphabet_of_the_puzzle() {
        let dealt = deal(Request::of_side(16, Vec::new()).unwrap(), 1, Solver::new(), Halt::NEVER).unwrap();
        let digits = |alphabet| {
            let puzzle = Puzzle::new(dealt.sudoku(), alphabet, Solver::new()).unwrap();
            ["0", "a", "G", "10", "17"].map(|value| match Command::parse(&format!("16 1 {value}"), &puzzle) {
                Ok(Command::Play(Move::Place(_, digit))) => Some(digit),
                _ => None,
            })
        };
        assert_eq!(digits(Alphabet::Standard), [None, Some(10), Some(16), Some(10), None]);
        assert_eq!(digits(Alphabet::FromZero), [Some(1), Some(11), None, None, None]);
        assert_eq!(digits(Alphabet::Letters), [None, Some(1), Some(7), Some(10), None]);
        assert_eq!(digits(Alphabet::Integers), [None, None, None, Some(10), None]);
    }
}
