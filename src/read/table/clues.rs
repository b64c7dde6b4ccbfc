//! Tables with a given a row: `row,col,value`, and perhaps the id of its puzzle.

use crate::read::fields::Value;
use crate::read::names::{self, Meaning};
use crate::read::text::{self, Spelled, Token};
use crate::read::{Fault, Options, Record};

pub(super) struct ClueColumns {
    /// The row, the column and the digit.
    clue: [usize; 3],
    id: Option<usize>,
    /// Whether some other column may say which of the clues are givens.
    has_more: bool,
}

impl ClueColumns {
    pub(super) fn of(names: &[String], first: &[Value]) -> Option<Self> {
        let find = |known: &[&str]| {
            let at = names.iter().position(|name| known.contains(&names::normal(name).as_str()))?;
            Token::of_word(first[at].text().trim()).map(|_| at)
        };
        let clue = [
            find(&["row", "r"])?,
            find(&["col", "column", "c"])?,
            find(&["value", "val", "v", "digit", "d", "number", "num", "clue"])?,
        ];
        // A nameless column numbers the rows of the table.
        let mut others = (0..names.len()).filter(|at| !clue.contains(at) && !names[*at].is_empty());
        let (id, has_more) = (others.next(), others.next().is_some());
        let is_id = |at: usize| match Meaning::of(&names[at]) {
            Meaning::Label(_) => true,
            meaning => {
                meaning.is_surely_puzzle() || ["grid", "board", "sudoku"].contains(&names[at].as_str())
            }
        };
        // Beside a whole puzzle, these are a move.
        let has_puzzle = first.iter().any(|value| value.size() >= 81);
        (!has_puzzle).then(|| Self { clue, id, has_more: has_more || !id.is_none_or(is_id) })
    }
}

/// Gathers the rows of one puzzle after another.
pub(super) struct Clues<'t> {
    columns: &'t ClueColumns,
    options: &'t Options,
    open: Option<Puzzle>,
}

struct Puzzle {
    id: String,
    line: u64,
    clues: Result<Vec<(usize, usize, Token)>, Fault>,
}

impl<'t> Clues<'t> {
    pub(super) fn new(columns: &'t ClueColumns, options: &'t Options) -> Self {
        Self { columns, options, open: None }
    }

    /// Takes a row, and returns the puzzle before it if the row starts another.
    pub(super) fn push<'a>(&mut self, field: &impl Fn(usize) -> Value<'a>, line: u64) -> Option<Record> {
        let values = self.columns.clue.map(field);
        if values.iter().all(Value::is_missing) {
            return None;
        }
        let id = self.columns.id.map(|at| field(at).text().trim().to_owned()).unwrap_or_default();
        let done = self.open.as_ref().is_some_and(|open| open.id != id).then(|| self.finish()).flatten();
        let open = self.open.get_or_insert(Puzzle { id, line, clues: Ok(Vec::new()) });
        match (values.map(|value| Token::of_word(value.text().trim())), &mut open.clues) {
            (_, Err(_)) => {}
            (_, Ok(_)) if self.columns.has_more => open.clues = Err(MORE_COLUMNS),
            (_, Ok(clues)) if clues.len() == 25 * 25 => open.clues = Err(REPEATED),
            ([Some(Token::Number(row)), Some(Token::Number(column)), Some(digit)], Ok(clues)) => {
                clues.push((row as usize, column as usize, digit));
            }
            _ => (open.line, open.clues) = (line, Err(NO_CLUE)),
        }
        done
    }

    pub(super) fn finish(&mut self) -> Option<Record> {
        let Puzzle { id, line, clues } = self.open.take()?;
        let record = text::record_of(line, clues.and_then(|clues| grid_of(&clues, self.options)));
        Some(record.labelled(if self.options.want_labels { &id } else { "" }))
    }
}

/// The clues must touch a first and a last row or column, or else their origin or the side is a guess.
fn grid_of(clues: &[(usize, usize, Token)], options: &Options) -> Result<Spelled, Fault> {
    let places = || clues.iter().flat_map(|&(row, column, _)| [row, column]);
    let origin = places().min().filter(|&least| least <= 1).ok_or(UNPLACED)?;
    let side = places().max().unwrap_or(0) - origin + 1;
    let is_stated = options.shape.is_some_and(|shape| shape.side() == side);
    if !is_stated && ![4, 6, 9, 12, 16, 25].contains(&side) {
        return Err(UNPLACED);
    }
    let mut cells = vec![None; side * side];
    for &(row, column, digit) in clues {
        if cells[(row - origin) * side + column - origin].replace(digit).is_some() {
            return Err(REPEATED);
        }
    }
    text::grid_of(&cells.into_iter().map(|cell| cell.unwrap_or(Token::Empty)).collect::<Vec<_>>(), options)
}

const UNPLACED: Fault = Fault::Ambiguous(
    "the listed cells do not show the size of the grid, or whether its rows count from 0 or 1",
);
const REPEATED: Fault = Fault::Ambiguous("a cell is listed twice; a column 'id' tells puzzles apart");
const NO_CLUE: Fault = Fault::Unsupported("a row that is not a row number, a column number and a digit");
const MORE_COLUMNS: Fault = Fault::Ambiguous(
    "a list of cells with columns other than id, row, col and value: which cells are givens?",
);
