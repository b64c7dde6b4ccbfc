//! A game as the page draws it. `page/api.js` has the same types.

use serde::Serialize;

use crate::grid::Cell;
use crate::play::{Game, Move, State};
use crate::rate::Difficulty;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct View {
    /// The saved game.
    game: String,
    box_rows: usize,
    box_columns: usize,
    /// That of digit 1 comes first.
    symbols: Vec<String>,
    difficulty: Option<&'static str>,
    /// In row order.
    cells: Vec<CellView>,
    /// The place in `cells` of the move just made, undone or redone.
    touched: Option<usize>,
    can_undo: bool,
    can_redo: bool,
    won: bool,
}

#[derive(Serialize)]
struct CellView {
    /// 0 for a blank.
    digit: u8,
    marks: Vec<u8>,
    r#box: usize,
    given: bool,
    clash: bool,
    wrong: bool,
}

impl View {
    pub(super) fn of(game: &Game, difficulty: Option<Difficulty>, made: Option<Move>) -> Self {
        let (shape, alphabet) = (game.puzzle().shape(), game.puzzle().alphabet());
        Self {
            game: game.save(),
            box_rows: shape.box_rows(),
            box_columns: shape.box_columns(),
            symbols: (1..=shape.side() as u8).map(|digit| alphabet.symbol(digit).to_string()).collect(),
            difficulty: difficulty.map(Difficulty::name),
            cells: shape.cells().map(|cell| CellView::of(game, cell)).collect(),
            touched: made.and_then(Move::cell).map(|cell| shape.index_of(cell)),
            can_undo: game.can_undo(),
            can_redo: game.can_redo(),
            won: game.state() == State::Won,
        }
    }
}

impl CellView {
    fn of(game: &Game, cell: Cell) -> Self {
        let grid = game.position().grid();
        Self {
            digit: grid.get(cell),
            marks: game.position().marks(cell).collect(),
            r#box: grid.shape().box_of(cell),
            given: game.puzzle().is_given(cell),
            clash: grid.clashes_at(cell),
            wrong: game.is_wrong(cell),
        }
    }
}
