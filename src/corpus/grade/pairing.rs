//! Which of the answers in a file goes with which of its puzzles.
//!
//! An answer goes by its position, unless its record says which puzzle it is for. Only where the counts differ do
//! the givens decide, so that one answer that is left out does not spoil all those after it.

use super::fit::{self, REACH, grid_of, likeness, solves};
use crate::grid::Grid;
use crate::read::{self, Fault};
use crate::study::{Origin, Row};

pub(super) struct Pairing {
    /// For each puzzle, the answer that counts.
    pub(super) chosen: Vec<Place>,
    /// The answers that have no puzzle.
    pub(super) strays: Vec<usize>,
}

/// The place of one half of a pair, as the other has it.
type Place = Option<(usize, Option<Doubt>)>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// It does not keep the givens of its own puzzle, but those of this one.
    Fits(usize),
    /// Its position would have given it another puzzle.
    Moved,
    /// It keeps nobody's givens, and its neighbours leave it more puzzles than one, or fewer.
    Guessed,
    /// The puzzle has other answers.
    Rivalled,
}

/// `fits` has the puzzle that each answer fits. Answers that come from several files are not `in_order`.
pub(super) fn pair(puzzles: &[Row], answers: &[Origin], fits: &[Option<usize>], in_order: bool) -> Pairing {
    let stated = fit::stated(puzzles, answers, fits);
    // A puzzle that is restated, or half done, on the way to its answer takes no position.
    let is_working = |at: usize| {
        let is_partial = grid_of(&answers[at]).is_some_and(|grid| !grid.is_full());
        stated.is_none() && is_partial && fits[at].is_some() && fits.get(at + 1) == Some(&fits[at])
    };
    let counted = Vec::from_iter((0..answers.len()).filter(|&at| !is_working(at)));
    let fitted = Vec::from_iter(counted.iter().map(|&at| (answers[at], fits[at])));
    let places = match &stated {
        Some(owners) => owners.iter().map(|&owner| Some((owner?, None))).collect(),
        None if in_order && go_by_position(puzzles, &fitted) => {
            (0..fitted.len()).map(|at| Some((at.min(puzzles.len() - 1), None))).collect()
        }
        None => by_givens(puzzles, &fitted),
    };

    let (mut groups, mut strays) = (vec![Vec::new(); puzzles.len()], Vec::new());
    for (place, at) in places.into_iter().zip(counted) {
        match place {
            Some((puzzle, doubt)) => groups[puzzle].push((at, doubt)),
            None => strays.extend((answers[at].record.puzzle != Err(Fault::Empty)).then_some(at)),
        }
    }
    let choose = |(puzzle, group): (&Row, Vec<(usize, Option<Doubt>)>)| {
        let (at, doubt) = group[read::final_one(group.iter().map(|&(at, _)| grid_of(&answers[at])))?];
        let is_rival = |other: &Origin| match puzzles.len() {
            _ if stated.is_some() => true,
            // Drafts are usual in a text that has only one puzzle to answer.
            1 => solves(other, puzzle) && !solves(&answers[at], puzzle),
            _ => grid_of(other).is_some_and(Grid::is_full),
        };
        let is_rivalled = group.iter().any(|&(other, _)| other != at && is_rival(&answers[other]));
        let misfit = fits[at].filter(|_| likeness(&answers[at], puzzle).is_none()).map(Doubt::Fits);
        Some((at, misfit.or(is_rivalled.then_some(Doubt::Rivalled)).or(doubt)))
    };
    Pairing { chosen: puzzles.iter().zip(groups).map(choose).collect(), strays }
}

/// An answer, and the puzzle that it fits.
type Fitted<'a> = (Origin<'a>, Option<usize>);

/// For each puzzle, whether some answer fits it.
fn are_fitted(puzzles: &[Row], answers: &[Fitted]) -> Vec<bool> {
    let mut are_fitted = vec![false; puzzles.len()];
    answers.iter().filter_map(|&(_, fit)| fit).for_each(|puzzle| are_fitted[puzzle] = true);
    are_fitted
}

fn go_by_position(puzzles: &[Row], answers: &[Fitted]) -> bool {
    let lack_only_the_last = || {
        let in_place =
            answers.iter().zip(puzzles).filter_map(|((answer, _), puzzle)| likeness(answer, puzzle));
        in_place.count() >= are_fitted(puzzles, answers).into_iter().filter(|&is_fitted| is_fitted).count()
    };
    puzzles.len() == 1
        || answers.len() == puzzles.len()
        || answers.len() < puzzles.len() && lack_only_the_last()
}

fn by_givens(puzzles: &[Row], answers: &[Fitted]) -> Vec<Place> {
    let (mut places, mut are_taken) = (Vec::with_capacity(answers.len()), are_fitted(puzzles, answers));
    let (mut next, mut answered) = (0, 0);
    let mut runs = answers.chunk_by(|a, b| a.1 == b.1).peekable();
    while let Some(mut run) = runs.next() {
        if let [.., (last, Some(puzzle))] = *run {
            places.extend(run.iter().map(|_| Some((puzzle, (puzzle != answered).then_some(Doubt::Moved)))));
            (next, answered) = (puzzle + 1, answered + 1);
            // What follows a puzzle that is restated is its answer, however poor.
            let is_restated = grid_of(&last) == puzzles[puzzle].puzzle.map(|(it, _)| it.givens());
            let Some(misfits) = runs.next_if(|next| is_restated && next[0].1.is_none()) else { continue };
            places.push(Some((puzzle, None)));
            run = &misfits[1..];
        }
        // Answers that fit nothing go to the puzzles that lie between their neighbours'.
        let between = next..runs.peek().and_then(|next| next[0].1).unwrap_or(puzzles.len());
        let free = Vec::from_iter(between.take(run.len() + REACH).filter(|&at| !are_taken[at]));
        let doubt = (free.len() != run.len()).then_some(Doubt::Guessed);
        places.extend((0..run.len()).map(|at| Some((*free.get(at)?, doubt))));
        free.iter().take(run.len()).for_each(|&puzzle| are_taken[puzzle] = true);
        answered += free.len().min(run.len());
    }
    places
}
