//! A game as the page draws it. `page/api.js` has the same types.

use serde::Serialize;

use super::drawing::Drawing;
use crate::grid::{Cell, Shape};
use crate::play::{Game, Move, Puzzle, State};
use crate::rate::Difficulty;
use crate::variant::{RuleKind, Statement, Variant};

/// Cells are given by their place in row order.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    /// The saved game.
    game: String,
    /// The same before any move, which tells whether two games have one puzzle.
    puzzle: String,
    /// Where the regions are not boxes, a box is a row.
    box_rows: usize,
    box_columns: usize,
    /// That of digit 1 comes first.
    symbols: Vec<String>,
    difficulty: Option<&'static str>,
    /// As in the `rules` column; none for a classic puzzle.
    kinds: Vec<&'static str>,
    /// That of rows, columns and regions comes first.
    rules: Vec<RuleView>,
    drawing: Drawing,
    cells: Vec<CellView>,
    breaches: Vec<Remark>,
    /// The cell of the move just made, undone or redone.
    touched: Option<usize>,
    can_undo: bool,
    can_redo: bool,
    won: bool,
    /// How many of the moves that stand are restarts.
    restarts: usize,
    /// About a puzzle that was just pasted.
    warning: Option<String>,
}

#[derive(Serialize)]
struct RuleView {
    title: String,
    text: String,
    clues: Vec<Remark>,
}

/// Words about some cells.
#[derive(Serialize)]
struct Remark {
    text: String,
    cells: Vec<usize>,
}

#[derive(Serialize)]
struct CellView {
    /// 0 for a blank.
    digit: u8,
    marks: Vec<u8>,
    /// Or its region, if it is in one.
    r#box: Option<usize>,
    given: bool,
    /// Whether a breach names it.
    clash: bool,
    wrong: bool,
}

impl View {
    pub(super) fn of(game: &Game, difficulty: Option<Difficulty>, made: Option<Move>) -> Self {
        let puzzle = game.puzzle();
        let (shape, alphabet) = (puzzle.shape(), puzzle.alphabet());
        let breaches =
            Vec::from_iter(game.breaches().map(|it| Remark::of(it.in_words(alphabet), &it.cells, shape)));
        let cell = |(cell, r#box): (Cell, Option<usize>)| CellView {
            digit: game.position().grid().get(cell),
            marks: game.position().marks(cell).collect(),
            r#box,
            given: puzzle.is_given(cell),
            clash: breaches.iter().any(|breach| breach.cells.contains(&shape.index_of(cell))),
            wrong: game.is_wrong(cell),
        };
        Self {
            game: game.save(),
            puzzle: puzzle.unplayed(),
            box_rows: shape.box_rows(),
            box_columns: shape.box_columns(),
            symbols: (1..=shape.side() as u8).map(|digit| alphabet.symbol(digit).to_string()).collect(),
            difficulty: difficulty.map(Difficulty::name),
            kinds: puzzle
                .sudoku()
                .variant()
                .into_iter()
                .flat_map(Variant::kinds)
                .map(RuleKind::name)
                .collect(),
            rules: puzzle.statements().into_iter().map(|statement| RuleView::of(statement, shape)).collect(),
            drawing: Drawing::of(game),
            cells: shape.cells().zip(regions(puzzle)).map(cell).collect(),
            breaches,
            touched: made.and_then(Move::cell).map(|cell| shape.index_of(cell)),
            can_undo: game.can_undo(),
            can_redo: game.can_redo(),
            won: game.state() == State::Won,
            restarts: game.restarts(),
            warning: None,
        }
    }

    pub(super) fn with_warning(self, warning: Option<String>) -> Self {
        Self { warning, ..self }
    }
}

impl RuleView {
    fn of(Statement { title, text, clues }: Statement, shape: Shape) -> Self {
        let clues = clues.into_iter().map(|clue| Remark::of(clue.words, &clue.cells, shape)).collect();
        Self { title, text, clues }
    }
}

impl Remark {
    fn of(text: String, cells: &[Cell], shape: Shape) -> Self {
        Self { text, cells: cells.iter().map(|&cell| shape.index_of(cell)).collect() }
    }
}

/// The number of each cell's region.
fn regions(puzzle: &Puzzle) -> Vec<Option<usize>> {
    let shape = puzzle.shape();
    let boxes = || shape.cells().map(|cell| Some(shape.box_of(cell))).collect();
    puzzle.sudoku().variant().map_or_else(boxes, Variant::region_of_each)
}
