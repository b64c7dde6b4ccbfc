//! Game IDs of Solo, in Simon Tatham's collection: `PARAMS:GIVENS[,REGIONS][,CAGES,TOTALS]`.

use std::iter;

use super::{Found, Stated, first_word, jigsaw, unpunctuated};
use crate::grid::{Grid, Shape};
use crate::variant::build::need;
use crate::variant::{Draft, Flaw, OwnedSudoku, Rule, RuleKind, Spot};

/// Jigsaw, diagonals and killer, and then the grades and symmetries that only the generator heeds.
const OPTIONS: &str = "jxk dtbiaeu rm248";

/// `3x3`, `9j` or `2x3xk`.
struct Parameters {
    /// Flat for a jigsaw.
    shape: Shape,
    has_diagonals: bool,
    has_cages: bool,
}

pub(super) fn read(word: &str, text: &str) -> Found {
    let at = word.bytes().take(16).position(|byte| matches!(byte, b':' | b'#'))?;
    let parameters = Parameters::of(&word[..at])?;
    let (mut parts, mut length) = (vec![&word[at + 1..]], word.len());
    while let Some(rest) = text[length..].strip_prefix(',').filter(|_| parts.len() < parameters.parts()) {
        let part = unpunctuated(first_word(rest));
        parts.push(part);
        length += 1 + part.len();
    }
    parts.iter_mut().for_each(|part| *part = part.strip_suffix('.').unwrap_or(part));
    let reading = match word[at..].starts_with('#') {
        true if parts[0].len() < 12 => return None,
        true => Err(Flaw("a seed is no puzzle: copy the game's ID, which has a colon".into())),
        false => match parameters.puzzle(&parts) {
            Err(_) if parameters.is_classic() && !looks_like_givens(parts[0]) => return None,
            reading => reading,
        },
    };
    Some((reading.map(Stated::whole).map_err(|flaw| flaw.within("Solo ID")), length))
}

/// `3x3:` and `4x4:` also stand before titles and classic lines.
fn looks_like_givens(code: &str) -> bool {
    let is_square = code.len().isqrt().pow(2) == code.len();
    let has_skips = code.bytes().any(|byte| matches!(byte, b'a'..=b'w'));
    has_skips && code.matches(char::is_numeric).count() >= 4 && !code.contains('.') && !is_square
}

impl Parameters {
    fn of(text: &str) -> Option<Self> {
        let (rows, rest) = leading_number(text)?;
        let (columns, options) = rest.strip_prefix('x').and_then(leading_number).unwrap_or((1, rest));
        let (rows, columns) = (rows as usize, columns as usize);
        let is_side = (Shape::MIN_SIDE..=Shape::MAX_SIDE).contains(&rows.saturating_mul(columns));
        let shape = match options.contains('j') {
            true => is_side.then(|| Shape::flat(rows * columns)),
            false => Shape::new(rows, columns).ok(),
        };
        let shape = shape.filter(|_| options.chars().all(|option| OPTIONS.contains(option)))?;
        Some(Self { shape, has_diagonals: options.contains('x'), has_cages: options.contains('k') })
    }

    fn parts(&self) -> usize {
        1 + usize::from(self.shape.is_flat()) + 2 * usize::from(self.has_cages)
    }

    fn is_classic(&self) -> bool {
        self.parts() == 1 && !self.has_diagonals
    }

    fn puzzle(&self, parts: &[&str]) -> Result<OwnedSudoku, Flaw> {
        let (shape, side) = (self.shape, self.shape.side());
        need!(parts.len() == self.parts(), "it has {} of its {} parts", parts.len(), self.parts());
        let numbers = numbers(parts[0], side).map_err(|flaw| flaw.within("the givens"))?;
        let digits: Vec<u8> = numbers.into_iter().map(|it| it.try_into().unwrap_or(u8::MAX)).collect();
        let givens = Grid::new(shape, &digits).map_err(|error| Flaw(error.to_string()))?;
        if self.is_classic() {
            return Ok(OwnedSudoku::Classic(givens));
        }
        let mut draft = Draft::of(givens)?;
        if shape.is_flat() {
            let regions = areas(parts[1], side).map_err(|flaw| flaw.within("the regions"))?;
            draft.divide(&Vec::from_iter(regions.into_iter().map(Some)))?;
        }
        if self.has_diagonals {
            draft.impose(RuleKind::Diagonal)?;
        }
        if let ([.., cages, totals], true) = (parts, self.has_cages) {
            add_cages(&mut draft, cages, totals).map_err(|flaw| flaw.within("the cages"))?;
        }
        Ok(draft.finish().into())
    }
}

fn add_cages(draft: &mut Draft, cages: &str, totals: &str) -> Result<(), Flaw> {
    let (cages, totals) = (areas(cages, draft.side())?, numbers(totals, draft.side())?);
    for first in (0..cages.len()).filter(|&cell| cages[cell] == cell) {
        let cells: Vec<usize> = (first..cages.len()).filter(|&cell| cages[cell] == first).collect();
        let stated: Vec<u32> = cells.iter().map(|&cell| totals[cell]).filter(|&total| total > 0).collect();
        let total = if let [total] = stated[..] { u16::try_from(total).ok() } else { None };
        need!(total.is_some(), "the one at {} lacks its one total", Shape::flat(draft.side()).cell_at(first));
        draft.add(Rule::Cage { cells: cells.into_iter().map(|cell| cell as Spot).collect(), total })?;
    }
    Ok(())
}

fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    Some((digits.parse().ok()?, rest))
}

/// A number for each cell, or 0. A letter skips up to 26 cells, and `_` only sets numbers apart.
fn numbers(mut code: &str, side: usize) -> Result<Vec<u32>, Flaw> {
    let mut numbers = Vec::new();
    while let Some(symbol) = code.chars().next().filter(|_| numbers.len() <= side * side) {
        match (symbol, leading_number(code)) {
            (_, Some((number, rest))) => {
                numbers.push(number);
                code = rest;
                continue;
            }
            ('a'..='z', _) => numbers.extend(iter::repeat_n(0, usize::from(symbol as u8 - b'a') + 1)),
            _ => need!(symbol == '_', "{symbol:?} has no meaning"),
        }
        code = &code[1..];
    }
    need!(numbers.len() == side * side, "they do not fill the {} cells", side * side);
    Ok(numbers)
}

/// For each cell, the first of its area. The code runs along the edges between columns, row by row, then
/// those between rows, column by column. A letter opens some edges, and each symbol but `z` ends in a wall.
fn areas(code: &str, side: usize) -> Result<Vec<usize>, Flaw> {
    let inner = || (0..side).flat_map(|line| (0..side - 1).map(move |at| (line, at)));
    let across = inner().map(|(row, at)| (row * side + at, 1));
    let edges: Vec<_> = across.chain(inner().map(|(column, at)| (at * side + column, side))).collect();
    let mut are_open = Vec::new();
    for symbol in code.chars().take(edges.len() + 2) {
        need!(matches!(symbol, '_' | 'a'..='z'), "{symbol:?} has no meaning");
        are_open.extend(iter::repeat_n(true, usize::from((symbol as u8).saturating_sub(b'a' - 1)).min(25)));
        are_open.extend((symbol != 'z').then_some(false));
    }
    need!(are_open.pop() == Some(false) && are_open.len() == edges.len(), "their walls do not fit the grid");
    let open = edges.into_iter().zip(are_open).filter(|(_, is_open)| *is_open);
    Ok(jigsaw::pieces(side, open.map(|((cell, step), _)| [cell, cell + step])))
}
