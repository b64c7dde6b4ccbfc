//! Taking away the givens and the clues that the ladder can do without.
//!
//! The plain way tries each in turn, with a solve from scratch. This gives the same result by halves: a board
//! that holds all but some pieces is solved as far as it goes, and each half of them starts from there.

use std::ops::Range;

use super::Setter;
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::random::Random;
use crate::rate::general::{Board, Clue, Geometry, Rung};
use crate::variant::{Rule, RuleKind};

/// The kinds of clue, in the order in which they are thinned. Those that shape a puzzle most come last.
const THINNED: [RuleKind; 6] =
    [RuleKind::Killer, RuleKind::Kropki, RuleKind::Xv, RuleKind::OddEven, RuleKind::Arrow, RuleKind::Thermo];

/// One attempt's solution, and what the puzzle is to be like.
pub(super) struct Digger<'a> {
    pub(super) setter: &'a Setter,
    pub(super) geometry: &'a Geometry,
    pub(super) solution: &'a Grid,
    pub(super) deadline: Deadline,
}

/// What is kept or taken away as one.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Givens(&'a [usize]),
    /// With the place of its kind in [`THINNED`].
    Clue(&'a Clue, usize),
}

/// How much more may go.
struct Allowance {
    givens: usize,
    clues: [usize; THINNED.len()],
    pieces: usize,
}

struct Sieve<'a> {
    digger: &'a Digger<'a>,
    pieces: Vec<Piece<'a>>,
    is_kept: Vec<bool>,
    allowance: Allowance,
}

impl<'a> Digger<'a> {
    /// The givens and those of `clues` that make a puzzle of the right level, with `fewest` givens or more.
    pub(super) fn dig(
        &self,
        mut clues: Vec<Clue>,
        fewest: usize,
        random: &mut Random,
    ) -> Option<(Grid, Vec<Clue>)> {
        let (floor, ceiling) = self.setter.rungs.clone().into_inner();
        random.shuffle(&mut clues);
        if !are_all_cages(&clues) {
            crowded_first(&mut clues, self.solution.shape().side());
        }
        clues.sort_by_key(|clue| kind_of(&clue.rule));
        let mut orbits = Vec::from_iter(self.setter.orbits.iter().filter(|_| !self.setter.is_bare_killer));
        random.shuffle(&mut orbits);
        // The first nearly always go, and a given would hide a bulb or a bend.
        let lines = Vec::from_iter(
            clues.iter().filter(|clue| matches!(clue.rule, Rule::Line(..) | Rule::Arrow { .. })),
        );
        orbits.sort_by_key(|orbit| {
            !lines.iter().any(|line| orbit.iter().any(|cell| line.cells.contains(cell)))
        });
        let mut sieve = self.sieve(&orbits, &clues, fewest);

        // What can go after all that lower rungs can spare is sure to need a higher one.
        let is_rare = floor >= Rung::Pointing && fewest == 0 && !self.setter.is_bare_killer;
        if let Some(below) = floor.below().filter(|_| is_rare) {
            let needs_trials = ceiling >= Rung::ShortTrial;
            sieve.sift(below, if needs_trials { sieve.pieces.len() } else { orbits.len() });
            // Each that goes makes more trials, which are slow for us and dull for a person.
            sieve.allowance.pieces = if needs_trials { 1 } else { usize::MAX };
        }
        sieve.sift(ceiling, sieve.pieces.len());

        let board = sieve.board_without(0..0);
        let givens = board.grid();
        let is_idle = |clue: &Clue| clue.cells.iter().all(|&cell| givens.digits()[cell] != 0);
        let is_right = self.is_of_level(board);
        let mut is_kept = sieve.is_kept.split_off(orbits.len()).into_iter();
        clues.retain(|_| is_kept.next() == Some(true));
        (is_right && !clues.iter().any(is_idle)).then_some((givens, clues))
    }

    pub(super) fn board(&self) -> Board<'a> {
        Board::new(self.geometry, self.deadline)
    }

    fn is_of_level(&self, mut board: Board) -> bool {
        let rungs = &self.setter.rungs;
        !rungs.start().below().is_some_and(|below| board.solve(below)) && board.solve(*rungs.end())
    }

    fn sieve(&'a self, orbits: &[&'a Vec<usize>], clues: &'a [Clue], fewest: usize) -> Sieve<'a> {
        let mut pieces = Vec::from_iter(orbits.iter().map(|orbit| Piece::Givens(orbit)));
        pieces.extend(clues.iter().map(|clue| Piece::Clue(clue, kind_of(&clue.rule))));
        let mut counts = [0_usize; THINNED.len()];
        clues.iter().for_each(|clue| counts[kind_of(&clue.rule)] += 1);
        // A few of each kind stay, and cages that are the only clues stay all over the grid.
        let side = self.solution.shape().side();
        let stay = if are_all_cages(clues) { usize::MAX } else { side / 3 };
        let allowance = Allowance {
            givens: (side * side).saturating_sub(fewest),
            clues: counts.map(|count| count.saturating_sub(stay)),
            pieces: usize::MAX,
        };
        Sieve { digger: self, is_kept: vec![true; pieces.len()], pieces, allowance }
    }
}

fn are_all_cages(clues: &[Clue]) -> bool {
    clues.iter().all(|clue| matches!(clue.rule, Rule::Cage { .. }))
}

/// Puts last the clues that lie far from each other. The last tend to stay, so what is left is spread out.
fn crowded_first(clues: &mut [Clue], side: usize) {
    let middle = |clue: &Clue| clue.cells[clue.cells.len() / 2];
    let distance =
        |a: usize, b: usize| (a / side).abs_diff(b / side).pow(2) + (a % side).abs_diff(b % side).pow(2);
    let mut gaps = vec![usize::MAX; clues.len()];
    for last in (0..clues.len()).rev() {
        let farthest = (0..=last).max_by_key(|&at| gaps[at]).unwrap_or(last);
        clues.swap(farthest, last);
        gaps.swap(farthest, last);
        (0..last).for_each(|at| gaps[at] = gaps[at].min(distance(middle(&clues[at]), middle(&clues[last]))));
    }
}

fn kind_of(rule: &Rule) -> usize {
    THINNED.iter().position(|&kind| kind == RuleKind::of(rule)).expect("only these kinds are laid")
}

impl Piece<'_> {
    /// Whether `board` has got as far without it as it would with it.
    fn is_spent_on(self, board: &Board) -> bool {
        let cells = match self {
            Self::Givens(cells) => cells,
            Self::Clue(clue, _) => &clue.cells,
        };
        cells.iter().all(|&cell| board.is_filled(cell))
    }
}

impl Allowance {
    /// What `piece` would be taken from, and how much.
    fn account(&mut self, piece: Piece) -> (&mut usize, usize) {
        match piece {
            Piece::Givens(cells) => (&mut self.givens, cells.len()),
            Piece::Clue(_, kind) => (&mut self.clues[kind], 1),
        }
    }

    fn covers(&mut self, piece: Piece) -> bool {
        let (&mut left, cost) = self.account(piece);
        cost <= left && self.pieces > 0
    }

    fn spend(&mut self, piece: Piece) {
        self.pieces -= 1;
        let (left, cost) = self.account(piece);
        *left -= cost;
    }
}

impl<'a> Sieve<'a> {
    /// Takes away, in order, each of the first `count` pieces that is not needed under `ceiling`.
    fn sift(&mut self, ceiling: Rung, count: usize) {
        self.sift_among(0..count, self.board_without(0..count), ceiling);
    }

    /// `board` holds what is kept outside `range`.
    fn sift_among(&mut self, range: Range<usize>, mut board: Board<'a>, ceiling: Rung) {
        let may_go =
            |sieve: &mut Self, at: usize| sieve.is_kept[at] && sieve.allowance.covers(sieve.pieces[at]);
        if !range.clone().any(|at| may_go(self, at)) || self.digger.deadline.is_halted() {
            return;
        }
        // Dear rungs seldom help while several pieces are missing.
        let highest = if range.len() == 1 { ceiling } else { ceiling.min(Rung::CageCombination) };
        if board.solve_until(highest, |board| {
            range.clone().all(|at| !self.is_kept[at] || self.pieces[at].is_spent_on(board))
        }) {
            for at in range {
                if may_go(self, at) {
                    self.allowance.spend(self.pieces[at]);
                    self.is_kept[at] = false;
                }
            }
        } else if range.len() > 1 {
            let middle = range.start.midpoint(range.end);
            let (first, second) = (range.start..middle, middle..range.end);
            self.sift_among(first.clone(), self.with(board.clone(), second.clone()), ceiling);
            self.sift_among(second, self.with(board, first), ceiling);
        }
    }

    fn board_without(&self, range: Range<usize>) -> Board<'a> {
        self.with(self.with(self.digger.board(), 0..range.start), range.end..self.pieces.len())
    }

    /// Adds what is kept of `range`.
    fn with(&self, mut board: Board<'a>, range: Range<usize>) -> Board<'a> {
        let digits = self.digger.solution.digits();
        for at in range.filter(|&at| self.is_kept[at]) {
            match self.pieces[at] {
                Piece::Givens(cells) => cells.iter().for_each(|&cell| board.give(cell, digits[cell])),
                Piece::Clue(clue, _) => board.add(clue),
            }
        }
        board
    }
}
