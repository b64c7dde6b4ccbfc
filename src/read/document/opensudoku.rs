//! The games that the OpenSudoku app exports.

use crate::read::fields::Value;

/// The puzzle in a game's `data`. After a line `version: N`, each cell is its value, one or two fields of
/// notes, and whether it is editable, each closed by `|`. What the player may edit is no given.
pub(super) fn givens(data: String) -> Value<'static> {
    let Some(saved) = data.strip_prefix("version:") else { return Value::Text(data.into()) };
    let cells = saved.trim_start().trim_start_matches(|symbol: char| symbol.is_ascii_digit()).trim();
    let fields: Vec<&str> = cells.split('|').filter(|field| !field.is_empty()).take(4 * 81 + 1).collect();
    let given = |cell: &[&str]| match *cell {
        [value, .., "0"] if value.len() == 1 => value.chars().next(),
        [_, .., "1"] => Some('.'),
        _ => None,
    };
    let width = [3, 4].into_iter().find(|width| fields.len() == width * 81);
    match width.and_then(|width| fields.chunks(width).map(given).collect::<Option<String>>()) {
        Some(puzzle) => Value::Text(puzzle.into()),
        None => Value::Opaque("an OpenSudoku game that is not 81 times value|notes|editable"),
    }
}
