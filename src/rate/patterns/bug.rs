//! The bivalue universal grave: two candidates in every empty cell, and two places for every digit
//! that a unit lacks. Such a grid has no solution or several.

use super::deadly::Escape;
use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::{CELLS_OF, units_holding};
use crate::rate::sets::{Candidates, Cells, Nine};

/// Each wording starts with the threat.
macro_rules! wording {
    ($rest:literal) => {
        concat!(
            "Unless {0?}, every empty cell has two candidates and every digit two places in a unit, ",
            "which never leaves just one solution",
            $rest
        )
    };
}

pub(in crate::rate) fn find(board: &Board) -> Option<Deduction> {
    let extras = extras(board)?;

    let escape = Escape { cells: extras.cells(), digits: extras.digits() };
    let deduction = |effect, wording, more: &[Term]| {
        let terms = [&[Term::Candidates(Box::new(extras))], more].concat();
        Deduction::new(Technique::Bug, effect, wording, terms)
    };
    if let Some(effect) = escape.plain_effect(board) {
        return Some(deduction(effect, wording!(""), &[]).harder_by(usize::from(escape.cells.len() > 1)));
    }
    if let Some((unit, digit)) = shared_digit(board, escape) {
        let victims = Candidates::product(escape.cells, Nine::ALL - Nine::of(digit)) - extras;
        let wording = wording!(". The other of those cells must be the {2} of {1}");
        let effect = Effect::removing(victims, &board.candidates)?;
        return Some(deduction(effect, wording, &[Term::unit(unit), Term::digit(digit)]).harder_by(1));
    }
    let subset = escape.naked_subsets(board).min_by_key(|subset| subset.digits.len())?;
    let terms = [Term::unit(subset.unit), Term::Cells(subset.cells), Term::Digits(subset.digits)];
    let wording = wording!(". That cell, with {2}, takes {3} in {1}");
    Some(deduction(subset.effect, wording, &terms).harder_by(subset.digits.len()))
}

/// The candidates without which the board would be a grave.
fn extras(board: &Board) -> Option<Candidates> {
    let blanks = board.candidates.cells();
    let crowded = blanks - board.candidates.cells_with::<2>();
    let (mut extras, mut suspects) = (Candidates::NONE, Candidates::NONE);
    for (unit, digit) in uneven(board) {
        let cells = board.candidates[digit] & CELLS_OF[unit] & crowded;
        if cells.is_empty() {
            return None;
        }
        // Among several cells, another unit must tell which it is.
        extras[digit] |= cells.only().map_or(Cells::NONE, Cells::of);
        suspects[digit] |= cells;
    }
    // With one digit in question, every suspect is an extra.
    if suspects.digits().len() == 1 {
        extras = suspects;
    }
    let rest = board.candidates - extras;
    (rest.cells_with::<2>() == blanks && uneven(&Board::new(&rest)).next().is_none()).then_some(extras)
}

/// Each unit with a digit that it lacks, and has other than two places for.
fn uneven(board: &Board) -> impl Iterator<Item = (usize, usize)> {
    let all = (0..27).flat_map(|unit| (0..9).map(move |digit| (unit, digit)));
    all.filter(|&(unit, digit)| !matches!(board.spots[unit][digit].len(), 0 | 2))
}

/// Type 4: a unit and the one digit of the grave that the escape's two cells both have.
fn shared_digit(board: &Board, escape: Escape) -> Option<(usize, usize)> {
    let shared =
        escape.cells.iter().fold(Nine::ALL - escape.digits, |digits, cell| digits & board.digits[cell]);
    let unit = units_holding(escape.cells).iter().next()?;
    (escape.cells.len() == 2 && shared.len() == 1).then(|| (unit, shared.first()))
}
