//! The saved game, as `docs/playing.md` describes it. Every later release must open all versions:
//! 1 holds a classic puzzle, 2 a variant, and 3 either, with moves that give covered marks back.

use std::fmt::Write;
use std::str::FromStr;

use super::{Game, Mode, Move, Puzzle};
use crate::grid::{Alphabet, Grid, Shape};
use crate::variant::{OwnedSudoku, Sudoku, format};

const ALPHABETS: [(&str, Alphabet); 4] = [
    ("standard", Alphabet::Standard),
    ("from-zero", Alphabet::FromZero),
    ("letters", Alphabet::Letters),
    ("integers", Alphabet::Integers),
];

/// A saved game that is well formed. Its puzzle has yet to be solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Saved {
    pub(crate) sudoku: OwnedSudoku,
    pub(crate) alphabet: Alphabet,
    moves: Vec<Move>,
    undone: Vec<Move>,
    inherited: usize,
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
        let lines = &mut text.trim().lines().peekable();
        let version = field(lines, "gridmill-game", Some)?;
        let is_classic = match version {
            "1" => true,
            "2" => false,
            "3" => lines.peek().is_some_and(|line| line.starts_with("box")),
            _ => return Err(SavedError::Version),
        };
        let shape = is_classic.then(|| field(lines, "box", |text| text.parse().ok())).transpose()?;
        let alphabet = field(lines, "alphabet", read_alphabet)?;
        let sudoku = match shape {
            Some(shape) => OwnedSudoku::Classic(field(lines, "givens", |text| read_givens(text, shape))?),
            None => field(lines, "puzzle", read_variant)?,
        };
        let givens = sudoku.as_ref().givens();
        let moves = field(lines, "moves", |text| read_moves(text, givens))?;
        let undone = field(lines, "undone", |text| read_moves(text, givens))?;
        let all = moves.len() + undone.len();
        let inherited = match version {
            "3" => field(lines, "inherited", |text| text.parse().ok().filter(|&count| count <= all))?,
            _ => all,
        };
        let saved = Self { sudoku, alphabet, moves, undone, inherited };
        lines.next().map_or(Ok(saved), |_| Err(SavedError::Excess))
    }
}

/// Reads the next line, which must be `name` and a value.
fn field<'a, T>(
    lines: &mut impl Iterator<Item = &'a str>,
    name: &'static str,
    read: impl FnOnce(&'a str) -> Option<T>,
) -> Result<T, SavedError> {
    let parts = lines.next().map(|line| line.split_once(' ').unwrap_or((line, "")));
    parts
        .filter(|&(key, _)| key == name)
        .and_then(|(_, value)| read(value.trim()))
        .ok_or(SavedError::Line(name))
}

fn read_alphabet(text: &str) -> Option<Alphabet> {
    ALPHABETS.into_iter().find(|&(name, _)| name == text).map(|(_, alphabet)| alphabet)
}

/// A variant's one-line form, which has a version of its own.
fn read_variant(text: &str) -> Option<OwnedSudoku> {
    let (reading, span) = format::find(text).next()?;
    reading.ok().filter(|_| span == (0..text.len())).map(|stated| stated.puzzle)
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

impl Puzzle {
    /// The saved game before any move.
    pub(crate) fn unplayed(&self) -> String {
        Game::new(self.clone(), Mode::Free).save()
    }
}

impl Game {
    /// Takes up a saved game in [`Mode::Free`]. `puzzle` must be its own.
    pub(crate) fn resume(puzzle: Puzzle, saved: Saved) -> Self {
        debug_assert_eq!(puzzle.sudoku(), saved.sudoku.as_ref());
        let Saved { moves, undone, inherited, .. } = saved;
        let mut game = Self { moves, undone, inherited, ..Self::new(puzzle, Mode::Free) };
        game.replay();
        game
    }

    /// The text that [`Saved`] reads, in the first version that can hold it.
    pub(crate) fn save(&self) -> String {
        let named = ALPHABETS.into_iter().find(|&(_, alphabet)| alphabet == self.puzzle.alphabet());
        let (alphabet, _) = named.expect("every alphabet has a name");
        let (version, mut text) = match self.puzzle.sudoku() {
            Sudoku::Classic(givens) => {
                (1, format!("box {}\nalphabet {alphabet}\ngivens {givens}\n", givens.shape()))
            }
            Sudoku::Variant(variant) => (2, format!("alphabet {alphabet}\npuzzle {variant}\n")),
        };
        for (name, moves) in [("moves", &self.moves), ("undone", &self.undone)] {
            text += name;
            moves.iter().for_each(|made| _ = write!(text, " {made}"));
            text += "\n";
        }
        if self.inherited == self.moves.len() + self.undone.len() {
            format!("gridmill-game {version}\n{text}")
        } else {
            format!("gridmill-game 3\n{text}inherited {}\n", self.inherited)
        }
    }
}
