//! Wings: some cells with as many digits between them, of which only one could appear twice.
//! That digit must then appear at least once.

use super::tuples;
use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::{PEERS, cells_at, seeing_all};
use crate::rate::sets::{Candidates, Cells, Nine};

pub(in crate::rate) fn xy(board: &Board) -> Option<Deduction> {
    with_pivot(board, board.candidates.cells_with::<2>(), Technique::XyWing)
}

pub(in crate::rate) fn xyz(board: &Board) -> Option<Deduction> {
    with_pivot(board, board.candidates.cells_with::<3>(), Technique::XyzWing)
}

/// A pivot that sees two cells of two candidates, which share one digit.
fn with_pivot(board: &Board, pivots: Cells, technique: Technique) -> Option<Deduction> {
    let pairs = board.candidates.cells_with::<2>();
    pivots.iter().find_map(|pivot| {
        let pincers = pairs & PEERS[pivot];
        let (xy, mut others) = (board.digits[pivot], pincers);
        pincers.iter().find_map(|first| {
            others = others.without_first();
            others.iter().find_map(|second| {
                let (xz, yz) = (board.digits[first], board.digits[second]);
                let z = xz & yz;
                if z.len() != 1 || xy | z != xz | yz {
                    return None;
                }
                let pincers = Cells::of(first) | Cells::of(second);
                let holders = (pincers | Cells::of(pivot)) & board.candidates[z.first()];
                let effect =
                    Effect::removing(Candidates::product(seeing_all(holders), z), &board.candidates)?;
                let terms = vec![Term::cell(pivot), Term::Digits(xy), Term::Digits(z), Term::Cells(holders)];
                Some(Deduction::new(technique, effect, "Whether {0} is {1?}, there is a {2} in {3?}", terms))
            })
        })
    })
}

/// The easiest wing of `size` cells, from 4 to 7: a body in one unit, with one digit more than it
/// has cells, and a tip with two of those digits.
pub(in crate::rate) fn large(board: &Board, size: usize) -> Option<Deduction> {
    let pairs = board.candidates.cells_with::<2>();
    let mut best = None;
    for unit in (0..27).filter(|&unit| board.blanks_in(unit) >= size) {
        tuples::search(&board.digits_in(unit), size - 1, size, |spots, digits| {
            let body = cells_at(unit, spots);
            let foreign =
                (Nine::ALL - digits).iter().fold(body, |cells, digit| cells | board.candidates[digit]);
            for tip in (pairs - foreign).iter() {
                if let Some(wing) = (Wing { body, digits, tip }).deduction(board) {
                    wing.challenge(&mut best);
                }
            }
            None::<()>
        });
    }
    best
}

struct Wing {
    body: Cells,
    digits: Nine,
    tip: usize,
}

impl Wing {
    fn deduction(&self, board: &Board) -> Option<Deduction> {
        let cannot_repeat =
            |&digit: &usize| ((self.body & board.candidates[digit]) - PEERS[self.tip]).is_empty();
        let repeatable =
            board.digits[self.tip] - board.digits[self.tip].iter().filter(cannot_repeat).collect();
        let (certain, wording) = match repeatable.len() {
            0 => (self.digits, "{0} can hold only {1}, none of them twice"),
            1 => (repeatable, "{0} can hold only {1}, and only {2} twice; one of them must be {2}"),
            _ => return None,
        };
        let cells = self.body | Cells::of(self.tip);
        let victims_of = |digit: usize| seeing_all(cells & board.candidates[digit]) & board.candidates[digit];
        if certain.iter().all(|digit| victims_of(digit).is_empty()) {
            return None;
        }
        let mut victims = Candidates::NONE;
        certain.iter().for_each(|digit| victims[digit] = victims_of(digit));
        let fullest = self.body.iter().map(|cell| board.digits[cell].len()).max()?;
        let (technique, surcharge) = match self.digits.len() {
            4 => (Technique::WxyzWing, 1 - fullest.abs_diff(3)),
            5 => (Technique::VwxyzWing, 2 - fullest.abs_diff(3)),
            6 => (Technique::UvwxyzWing, 0),
            _ => (Technique::TuvwxyzWing, 0),
        };
        let terms = vec![Term::Cells(cells), Term::Digits(self.digits), Term::Digits(certain)];
        Some(Deduction::new(technique, Effect::Remove(victims), wording, terms).harder_by(surcharge))
    }
}
