//! Which of the answers in a file goes with which of its puzzles.
//!
//! An answer goes by its position, unless its record says which puzzle it is for. Only where the counts differ do
//! the givens decide, so that one answer that is left out does not spoil all those after it.

use std::cell::LazyCell;
use std::cmp::Reverse;

use foldhash::HashMap;

use crate::grid::Grid;
use crate::read::{Answer, Record, finality};
use crate::study::Row;

/// How far from its place an answer is looked for, unless it is right.
const REACH: usize = 32;

pub(super) struct Pairing {
    /// For each puzzle, the answer that counts.
    pub(super) chosen: Vec<Option<(usize, Option<Doubt>)>>,
    /// The answers that have no puzzle.
    pub(super) strays: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// It does not keep the givens of its own puzzle, but those of this one.
    Fits(usize),
    /// Its position would have given it another puzzle.
    Moved,
    /// It keeps nobody's givens, and the puzzles around it lack more answers than it.
    Guessed,
    /// It is the last of several full grids.
    Rivalled,
}

pub(super) fn pair(puzzles: &[Row], answers: &[&Record]) -> Pairing {
    let fits = fitting(puzzles, answers);
    // A puzzle that is restated, or half done, on the way to its answer takes no position.
    let is_working = |&at: &usize| {
        let is_partial = finality(grid_of(answers[at])) == Some(false);
        is_partial && fits[at].is_some() && fits.get(at + 1) == Some(&fits[at])
    };
    let counted = Vec::from_iter((0..answers.len()).filter(|at| !is_working(at)));
    let (places, counted) = match stated(puzzles, answers) {
        Some(owners) => {
            (owners.into_iter().map(|owner| Some((owner?, None))).collect(), Vec::from_iter(0..answers.len()))
        }
        None => {
            (places(puzzles, &Vec::from_iter(counted.iter().map(|&at| (answers[at], fits[at])))), counted)
        }
    };

    let (mut groups, mut strays) = (vec![Vec::new(); puzzles.len()], Vec::new());
    for (place, at) in places.into_iter().zip(counted) {
        match place {
            Some((puzzle, doubt)) => groups[puzzle].push((at, doubt)),
            None => strays.push(at),
        }
    }
    let choose = |(puzzle, group): (usize, Vec<(usize, Option<Doubt>)>)| {
        let &(at, doubt) = group.iter().max_by_key(|&&(at, _)| finality(grid_of(answers[at])))?;
        let is_own =
            |at: usize| grid_of(answers[at]).is_some_and(|grid| likeness(grid, &puzzles[puzzle]).is_some());
        let mut rivals = group
            .iter()
            .filter(|&&(other, _)| other != at && grid_of(answers[other]).is_some_and(Grid::is_full));
        // Drafts are usual in a file that has only one puzzle to answer.
        let is_rivalled = rivals.any(|&(other, _)| puzzles.len() > 1 || is_own(other) && !is_own(at));
        let misfit = fits[at].filter(|_| !is_own(at)).map(Doubt::Fits);
        Some((at, misfit.or(is_rivalled.then_some(Doubt::Rivalled)).or(doubt)))
    };
    Pairing { chosen: groups.into_iter().enumerate().map(choose).collect(), strays }
}

/// The puzzle whose givens each answer keeps, if there is one.
pub(super) fn fitting(puzzles: &[Row], answers: &[&Record]) -> Vec<Option<usize>> {
    let by_solution = LazyCell::new(|| -> HashMap<&[u8], usize> {
        puzzles.iter().enumerate().filter_map(|(at, row)| Some((solution_of(row)?.digits(), at))).collect()
    });
    let mut due = 0;
    let mut fit = |grid: &Grid| {
        let is_solved =
            puzzles.get(due).and_then(solution_of).is_some_and(|solution| solution.digits() == grid.digits());
        let near = due.saturating_sub(REACH)..puzzles.len().min(due + REACH);
        let likeliest = || {
            let likely = near.chain(by_solution.get(grid.digits()).copied());
            let merits =
                likely.filter_map(|at| Some((likeness(grid, &puzzles[at])?, Reverse(at.abs_diff(due)), at)));
            merits.max().map(|(.., at)| at)
        };
        let found = if is_solved { Some(due) } else { likeliest() };
        due = found.unwrap_or(due) + 1;
        found
    };
    answers.iter().map(|answer| fit(grid_of(answer)?)).collect()
}

/// The puzzle that each answer names, if all of them come with their puzzle or with the label of one.
fn stated(puzzles: &[Row], answers: &[&Record]) -> Option<Vec<Option<usize>>> {
    let by_key = |key: fn(&Record) -> Option<String>| {
        let mut places = HashMap::<_, Vec<usize>>::default();
        for (at, row) in puzzles.iter().enumerate().rev() {
            row.origin
                .and_then(|origin| key(origin.record))
                .into_iter()
                .for_each(|key| places.entry(key).or_default().push(at));
        }
        places
    };
    let label: fn(&Record) -> _ =
        |record| Some(record.label()).filter(|label| !label.is_empty()).map(String::from);
    let line: fn(&Record) -> _ = |record| record.sudoku().ok().map(|puzzle| puzzle.to_string());
    let (by_label, mut by_line) = (LazyCell::new(|| by_key(label)), None);
    let owner = |answer: &&Record| match answer.answer().and(line(answer)) {
        // Where a puzzle is set twice, its answers are taken in turn.
        Some(line_of_own) => Some(
            by_line
                .get_or_insert_with(|| by_key(line))
                .get_mut(&line_of_own)
                .and_then(|places| if places.len() > 1 { places.pop() } else { places.first().copied() }),
        ),
        None => match by_label.get(&label(answer)?)?[..] {
            [only] => Some(Some(only)),
            _ => None,
        },
    };
    answers.iter().map(owner).collect()
}

type Place = Option<(usize, Option<Doubt>)>;

/// The puzzle of each answer, given the one that it fits.
fn places(puzzles: &[Row], answers: &[(&Record, Option<usize>)]) -> Vec<Place> {
    let mut is_fitted = vec![false; puzzles.len()];
    answers.iter().filter_map(|&(_, fit)| fit).for_each(|puzzle| is_fitted[puzzle] = true);
    let is_in_place = |&(&(answer, _), row): &(&(&Record, _), &Row)| {
        grid_of(answer).is_some_and(|grid| likeness(grid, row).is_some())
    };
    let in_place = answers.iter().zip(puzzles).filter(is_in_place).count();
    let are_first =
        answers.len() < puzzles.len() && in_place >= is_fitted.iter().filter(|&&is_fitted| is_fitted).count();
    if puzzles.len() == 1 || answers.len() == puzzles.len() || are_first {
        return (0..answers.len()).map(|at| Some((at.min(puzzles.len() - 1), None))).collect();
    }

    let (mut places, mut next, mut answered) = (Vec::with_capacity(answers.len()), 0, 0);
    let mut runs = answers.chunk_by(|a, b| a.1 == b.1).peekable();
    while let Some(mut run) = runs.next() {
        if let Some(puzzle) = run[0].1 {
            let last_is_restated =
                grid_of(run[run.len() - 1].0) == puzzles[puzzle].puzzle.map(|(it, _)| it.givens());
            places.extend(run.iter().map(|_| Some((puzzle, (puzzle != answered).then_some(Doubt::Moved)))));
            (next, answered) = (puzzle + 1, answered + 1);
            // What follows a puzzle that is restated is its answer, however poor.
            let Some(misfits) = runs.next_if(|next| last_is_restated && next[0].1.is_none()) else {
                continue;
            };
            places.push(Some((puzzle, None)));
            run = &misfits[1..];
        }
        // Answers that fit nothing go to the puzzles that lie between their neighbours'.
        let end = runs.peek().and_then(|next| next[0].1).unwrap_or(puzzles.len());
        let free = Vec::from_iter((next..end).filter(|&at| !is_fitted[at]).take(run.len() + 1));
        let doubt = (free.len() != run.len()).then_some(Doubt::Guessed);
        places.extend((0..run.len()).map(|at| Some((*free.get(at)?, doubt))));
        free.iter().take(run.len()).for_each(|&puzzle| is_fitted[puzzle] = true);
        answered += free.len().min(run.len());
    }
    places
}

/// A record of a submission is the answer itself, unless it has the puzzle too.
fn grid_of(record: &Record) -> Option<&Grid> {
    match record.answer() {
        Some(Answer::Grid(grid)) => Some(grid),
        Some(_) => None,
        None => record.sudoku().ok().map(|it| it.givens()),
    }
}

fn solution_of<'a>(row: &Row<'a>) -> Option<&'a Grid> {
    row.puzzle?.1.solutions().first()
}

/// In thousandths, how surely `answer` is meant for a puzzle, if it seems to be. A variant may have no givens to go by.
fn likeness(answer: &Grid, row: &Row) -> Option<usize> {
    let givens =
        Some(row.puzzle?.0.givens()).filter(|givens| givens.digits().len() == answer.digits().len())?;
    let share = |model: &Grid, of: usize| {
        let agreeing =
            model.digits().iter().zip(answer.digits()).filter(|&(&a, &b)| (a != 0) & (a == b)).count();
        if of < givens.shape().side() { 0 } else { 1000 * agreeing / of }
    };
    let shares = [
        share(givens, givens.clues()),
        solution_of(row).map_or(0, |solution| share(solution, answer.clues())),
    ];
    shares.iter().any(|&share| share > 750).then(|| shares.iter().sum())
}
