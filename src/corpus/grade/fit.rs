//! The puzzle that an answer is meant for: by the givens that it keeps, or by what its record says.

use std::cell::LazyCell;
use std::cmp::Reverse;

use foldhash::HashMap;

use crate::grid::Grid;
use crate::read::{Answer, Record};
use crate::study::{Origin, Row};

/// How far from its place an answer is looked for, unless it is right.
pub(super) const REACH: usize = 32;

/// A record of a submission is the answer itself, unless it has the puzzle too.
pub(super) fn grid_of<'a>(answer: &Origin<'a>) -> Option<&'a Grid> {
    match answer.record.answer() {
        Some(Answer::Grid(grid)) => Some(grid),
        Some(_) => None,
        None => answer.record.sudoku().ok().map(|it| it.givens()),
    }
}

pub(super) fn solves(answer: &Origin, puzzle: &Row) -> bool {
    grid_of(answer)
        .zip(solution_of(puzzle))
        .is_some_and(|(grid, solution)| grid.digits() == solution.digits())
}

/// In thousandths, how surely `answer` is meant for `puzzle`, if it seems to be. A variant may have no givens to go by.
pub(super) fn likeness(answer: &Origin, puzzle: &Row) -> Option<usize> {
    let (grid, givens) = (grid_of(answer)?, puzzle.puzzle?.0.givens());
    let share = |model: &Grid, of: usize| {
        let agreeing =
            model.digits().iter().zip(grid.digits()).filter(|&(&a, &b)| (a != 0) & (a == b)).count();
        let is_telling = model.digits().len() == grid.digits().len() && of >= model.shape().side();
        if is_telling { 1000 * agreeing / of } else { 0 }
    };
    let shares = [share(givens, givens.clues()), solution_of(puzzle).map_or(0, |it| share(it, grid.clues()))];
    shares.iter().any(|&share| share > 750).then(|| shares.iter().sum())
}

/// The puzzle whose givens each answer keeps, if there is one. `solved_by` knows the puzzle of each solution.
pub(super) fn fitting(
    puzzles: &[Row],
    answers: &[Origin],
    solved_by: impl Fn(&Grid) -> Option<usize>,
) -> Vec<Option<usize>> {
    let mut due = 0_usize;
    let fit = |answer: &Origin| {
        let likeliest = || {
            let solved = solved_by(grid_of(answer)?);
            let likely = (due.saturating_sub(REACH)..puzzles.len().min(due + REACH)).chain(solved);
            let merit = |at: usize| Some((likeness(answer, &puzzles[at])?, Reverse(at.abs_diff(due)), at));
            likely.filter_map(merit).max().map(|(.., at)| at)
        };
        let found =
            if puzzles.get(due).is_some_and(|it| solves(answer, it)) { Some(due) } else { likeliest() };
        due = found.unwrap_or(due) + 1;
        found
    };
    answers.iter().map(fit).collect()
}

/// The puzzle that each record comes with, or whose label or number it has. That is believed only if most records
/// name one, and what their answers fit bears them out: the two sides may count their ids differently.
pub(super) fn stated(
    puzzles: &[Row],
    answers: &[Origin],
    fits: &[Option<usize>],
) -> Option<Vec<Option<usize>>> {
    let index = |key_of: &dyn Fn(Origin) -> Option<String>| {
        let mut places = HashMap::<_, Vec<usize>>::default();
        let keys = puzzles.iter().enumerate().rev().filter_map(|(at, row)| Some((key_of(row.origin?)?, at)));
        keys.for_each(|(key, at)| places.entry(key).or_default().push(at));
        places
    };
    let counts_from_zero = answers.iter().any(|it| it.record.label() == "0");
    let label = |it: Origin| match it.record.label() {
        "" => Some((it.index - u64::from(counts_from_zero)).to_string()),
        label => Some(label.into()),
    };
    let (by_label, mut by_line) = (LazyCell::new(|| index(&label)), None);
    let mut by_puzzle = |record: &Record| {
        let line = record.answer().and(line_of(record))?;
        let places = by_line.get_or_insert_with(|| index(&|it| line_of(it.record))).get_mut(&line)?;
        // Where a puzzle is set twice, its answers are taken in turn.
        if places.len() > 1 { places.pop() } else { places.first().copied() }
    };
    // A label that all have is no puzzle's, as with the `index` of each reply of an API.
    let labels_tell =
        answers.len() == 1 || answers.iter().any(|it| it.record.label() != answers[0].record.label());
    let by_name = |record: &Record| match by_label
        .get(Some(record.label()).filter(|it| labels_tell && !it.is_empty())?)?[..]
    {
        [only] => Some(only),
        _ => None,
    };
    let owners = Vec::from_iter(answers.iter().map(|it| by_puzzle(it.record).or_else(|| by_name(it.record))));
    let compared = || owners.iter().zip(fits).filter_map(|(owner, fit)| owner.zip(*fit));
    let is_borne_out = 10 * compared().filter(|(owner, fit)| owner != fit).count() <= compared().count();
    (2 * owners.iter().flatten().count() > owners.len() && is_borne_out).then_some(owners)
}

fn line_of(record: &Record) -> Option<String> {
    record.sudoku().ok().map(|puzzle| puzzle.to_string())
}

pub(super) fn solution_of<'a>(puzzle: &Row<'a>) -> Option<&'a Grid> {
    puzzle.puzzle?.1.solutions().first()
}
