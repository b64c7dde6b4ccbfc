//! The saved game, as `docs/playing.md` describes it. Every later release must open version 1.

use std::fmt::Write;
use std::str::FromStr;

use super::{Game, Mode, Move, Position, Puzzle};
use crate::grid::{Alphabet, Grid, Shape};

const ALPHABETS: [(&str, Alphabet); 4] = [
    ("standard", Alphabet::Standard),
    ("from-zero", Alphabet::FromZero),
    ("letters", Alphabet::Letters),
    ("integers", Alphabet::Integers),
];

/// A saved game that is well formed. Its puzzle has yet to be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Saved {
    pub(crate) givens: Grid,
    pub(crate) alphabet: Alphabet,
    moves: Vec<Move>,
    undone: Vec<Move>,
}

/// Why text is no saved game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum SavedError {
    #[error("the saved game has a version that this release does not know")]
    Version,
    #[error("the saved game's `{0}` line is missing or damaged")]
    Line(&'static str),
    #[error("the saved game goes on after its last line")]
    Excess,
}

impl FromStr for Saved {
    type Err = SavedError;

    fn from_str(text: &str) -> Result<Self, SavedError> {
        let lines = &mut text.trim().lines();
        if !field(lines, "gridmill-game", |version| Some(version == "1"))? {
            return Err(SavedError::Version);
        }
        let shape = field(lines, "box", |text| text.parse().ok())?;
        let (_, alphabet) =
            field(lines, "alphabet", |text| ALPHABETS.into_iter().find(|&(name, _)| name == text))?;
        let givens = field(lines, "givens", |text| read_givens(text, shape))?;
        let moves = field(lines, "moves", |text| read_moves(text, &givens))?;
        let undone = field(lines, "undone", |text| read_moves(text, &givens))?;
        lines.next().map_or(Ok(Self { givens, alphabet, moves, undone }), |_| Err(SavedError::Excess))
    }
}

/// Reads the next line, which must be `name` and a value.
fn field<'a, T>(
    lines: &mut impl Iterator<Item = &'a str>,
    name: &'static str,
    read: impl FnOnce(&str) -> Option<T>,
) -> Result<T, SavedError> {
    let parts = lines.next().map(|line| line.split_once(' ').unwrap_or((line, "")));
    parts
        .filter(|&(key, _)| key == name)
        .and_then(|(_, value)| read(value.trim()))
        .ok_or(SavedError::Line(name))
}

/// Not the general reader, which guesses, and whose guesses may change.
fn read_givens(text: &str, shape: Shape) -> Option<Grid> {
    let digit = |symbol: char| if symbol == '.' { Some(0) } else { symbol.to_digit(26).map(|n| n as u8) };
    Grid::new(shape, &text.chars().map(digit).collect::<Option<Vec<u8>>>()?).ok()
}

fn read_moves(text: &str, givens: &Grid) -> Option<Vec<Move>> {
    let spares_givens = |made: &Move| made.cell().is_none_or(|cell| givens.get(cell) == 0);
    text.split_whitespace().map(|word| Move::parse(word, givens.shape()).filter(spares_givens)).collect()
}

impl Game {
    /// Takes up a saved game in [`Mode::Free`]. `puzzle` must have its givens.
    pub(crate) fn resume(puzzle: Puzzle, saved: Saved) -> Self {
        debug_assert_eq!(puzzle.givens(), &saved.givens);
        let Saved { moves, undone, .. } = saved;
        let position = Position::after(puzzle.givens(), &moves);
        Self { moves, undone, position, ..Self::new(puzzle, Mode::Free) }
    }

    /// The text that [`Saved`] reads.
    pub(crate) fn save(&self) -> String {
        let (givens, shape) = (self.puzzle.givens(), self.puzzle.shape());
        let named = ALPHABETS.into_iter().find(|&(_, alphabet)| alphabet == self.puzzle.alphabet());
        let (alphabet, _) = named.expect("every alphabet has a name");
        let mut text = format!("gridmill-game 1\nbox {shape}\nalphabet {alphabet}\ngivens {givens}\n");
        for (name, moves) in [("moves", &self.moves), ("undone", &self.undone)] {
            text += name;
            moves.iter().for_each(|made| _ = write!(text, " {made}"));
            text += "\n";
        }
        text
    }
}
