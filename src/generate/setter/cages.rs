//! A killer's cages: cut at random, and cut again in places until the puzzle is of the right level.

use std::cmp::Reverse;

use super::dig::Digger;
use super::regions::neighbours;
use crate::random::Random;
use crate::rate::general::{Board, Clue, Rung};
use crate::variant::constraint::only;
use crate::variant::{Digits, Rule, Spot, Variant};

const LARGEST: u32 = 5;

/// Each join of two cages takes one of these as the most cells that it may make.
type Sizes = &'static [u32];

const SMALL: Sizes = &[2, 2, 2, 3];
const MIXED: Sizes = &[2, 2, 2, 3, 3, 4, 5];
const LARGE: Sizes = &[2, 3, 3, 4, 4, 5];

/// Where the ladder sticks, the cages are cut again around one blank in so many. Later rounds cut less.
const BLANKS_PER_CUT: usize = 10;

/// The cuts that one grid is given, for each of its cells.
const PATIENCE: usize = 2;

/// Adds cages over the whole grid to `clues`.
pub(super) fn add(
    mut clues: Vec<Clue>,
    frame: &Variant,
    digger: &Digger,
    random: &mut Random,
) -> Option<Vec<Clue>> {
    let (cutter, count) = (Cutter { digger, frame }, digger.solution.digits().len());
    let sizes = if *digger.setter.rungs.start() >= Rung::Pointing { LARGE } else { MIXED };
    let mut cages = (0..count).find_map(|_| cutter.cut(&Vec::from_iter(0..count), sizes, random))?;
    if digger.setter.is_bare_killer {
        cages = cutter.tune(cages, &clues, random)?;
    }
    clues.extend(cages);
    Some(clues)
}

struct Cutter<'a> {
    digger: &'a Digger<'a>,
    frame: &'a Variant,
}

/// How the ladder fares with no givens.
enum Standing<'a> {
    Stuck(Box<Impasse<'a>>),
    TooEasy,
    Right,
}

struct Impasse<'a> {
    blanks: Vec<usize>,
    /// Of all the blanks together.
    candidates: usize,
    /// If it comes near the end: a board with the digits that were found, and no clues.
    endgame: Option<Board<'a>>,
}

impl<'a> Cutter<'a> {
    /// Keeps each new cut that gets the ladder no less far.
    fn tune(&self, mut cages: Vec<Clue>, others: &[Clue], random: &mut Random) -> Option<Vec<Clue>> {
        let count = self.digger.solution.digits().len();
        let mut standing = self.judge(cages.iter().chain(others));
        for round in (0..PATIENCE * count).take_while(|_| !self.digger.deadline.is_halted()) {
            let (is_near, sizes, to_beat) = match &standing {
                Standing::Right => return Some(cages),
                Standing::TooEasy => (self.around([random.below(count)]), LARGE, 0),
                Standing::Stuck(impasse) => {
                    let Impasse { blanks, candidates, .. } = &**impasse;
                    let centres = (0..=blanks.len() / (BLANKS_PER_CUT + round * round))
                        .map(|_| blanks[random.below(blanks.len())]);
                    (self.around(centres), SMALL, *candidates)
                }
            };
            let is_old = |cage: &Clue| cage.cells.iter().any(|&cell| is_near[cell]);
            let cells = Vec::from_iter(
                cages.iter().filter(|cage| is_old(cage)).flat_map(|cage| &cage.cells).copied(),
            );
            let Some(new) = self.cut(&cells, sizes, random) else { continue };
            let clues = cages.iter().filter(|cage| !is_old(cage)).chain(&new).chain(others);
            if matches!(&standing, Standing::Stuck(impasse) if self.is_still_stuck(impasse, clues.clone())) {
                continue;
            }
            let next = self.judge(clues);
            if !matches!(&next, Standing::Stuck(impasse) if impasse.candidates > to_beat) {
                cages.retain(|cage| !is_old(cage));
                cages.extend(new);
                standing = next;
            }
        }
        None
    }

    fn judge<'c>(&self, clues: impl Iterator<Item = &'c Clue>) -> Standing<'a> {
        let (mut board, rungs) = (self.digger.board(), &self.digger.setter.rungs);
        clues.for_each(|clue| board.add(clue));
        if rungs.start().below().is_some_and(|below| board.solve(below)) {
            return Standing::TooEasy;
        } else if board.solve(*rungs.end()) {
            return Standing::Right;
        }
        let digits = self.digger.solution.digits();
        let (filled, blanks): (Vec<usize>, Vec<usize>) =
            (0..digits.len()).partition(|&cell| board.is_filled(cell));
        let endgame = (filled.len() >= 2 * blanks.len()).then(|| {
            let mut endgame = self.digger.board();
            filled.into_iter().for_each(|cell| endgame.give(cell, digits[cell]));
            endgame
        });
        let candidates = blanks.iter().map(|&cell| board.choices(cell)).sum();
        Standing::Stuck(Box::new(Impasse { blanks, candidates, endgame }))
    }

    /// Whether `clues` do nothing for an endgame. That is far quicker to see than how they fare.
    fn is_still_stuck<'c>(&self, impasse: &Impasse, clues: impl Iterator<Item = &'c Clue>) -> bool {
        let Some(endgame) = &impasse.endgame else { return false };
        let mut board = endgame.clone();
        clues
            .filter(|clue| !clue.cells.iter().all(|&cell| endgame.is_filled(cell)))
            .for_each(|clue| board.add(clue));
        let has_moved = |board: &Board| impasse.blanks.iter().any(|&cell| board.is_filled(cell));
        !board.solve_until(*self.digger.setter.rungs.end(), has_moved)
    }

    /// For each cell, whether it is one of `centres`, a neighbour, or an image of one of those.
    fn around(&self, centres: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let side = self.digger.solution.shape().side();
        let mut is_near = vec![false; side * side];
        let near = centres
            .into_iter()
            .flat_map(|centre| neighbours(centre, side).into_iter().flatten().chain([centre]));
        near.flat_map(|cell| self.digger.images(cell)).for_each(|cell| is_near[cell] = true);
        is_near
    }

    /// Cages over `cells`, in the puzzle's symmetry, which `cells` must have too. `None` if one is left alone.
    fn cut(&self, cells: &[usize], sizes: Sizes, random: &mut Random) -> Option<Vec<Clue>> {
        let (side, digits) = (self.digger.solution.shape().side(), self.digger.solution.digits());
        let mut forest = Forest {
            leader: Vec::from_iter(0..digits.len()),
            digits: vec![0; digits.len()],
            joins: Vec::new(),
        };
        cells.iter().for_each(|&cell| forest.digits[cell] = only(digits[cell].into()));
        let onward = |&cell: &usize| {
            neighbours(cell, side).into_iter().skip(2).flatten().map(move |next| [cell, next])
        };
        let mut edges =
            Vec::from_iter(cells.iter().flat_map(onward).filter(|&[_, next]| forest.digits[next] != 0));
        random.shuffle(&mut edges);
        if cells.len() == digits.len() {
            // Low digits together, or high ones, make the totals that give a solver a start.
            let lopsided = |[a, b]: [usize; 2]| usize::from(digits[a] + digits[b]).abs_diff(side + 1);
            edges.sort_by_cached_key(|&edge| Reverse(3 * lopsided(edge) + random.below(side)));
        }
        // The later rounds only take in the cells that are still alone.
        for sizes in [sizes, &[3], &[LARGEST]] {
            for &[a, b] in &edges {
                if forest.size(a) == 1 || forest.size(b) == 1 {
                    forest.join_all(
                        self.digger.images(a).zip(self.digger.images(b)),
                        sizes[random.below(sizes.len())],
                    );
                }
            }
        }
        let mut members = Vec::from_iter(cells.iter().map(|&cell| (forest.root(cell), cell as Spot)));
        members.sort_unstable();
        let cage = |members: &[(usize, Spot)]| {
            let cells = Vec::from_iter(members.iter().map(|&(_, cell)| cell));
            let total = cells.iter().map(|&cell| u16::from(digits[usize::from(cell)])).sum();
            (cells.len() > 1).then(|| Clue::new(Rule::Cage { cells, total: Some(total) }, self.frame))
        };
        members.chunk_by(|a, b| a.0 == b.0).map(cage).collect()
    }
}

/// Cages in the making, each a tree of cells.
struct Forest {
    leader: Vec<usize>,
    /// Of the tree under each cell. They differ, so they also count its cells.
    digits: Vec<Digits>,
    /// The cells that were put under another in the last [`Self::join_all`].
    joins: Vec<usize>,
}

impl Forest {
    fn root(&self, cell: usize) -> usize {
        if self.leader[cell] == cell { cell } else { self.root(self.leader[cell]) }
    }

    fn size(&self, cell: usize) -> u32 {
        self.digits[self.root(cell)].count_ones()
    }

    /// Joins the cages of each pair or, if one would repeat a digit or pass `most` cells, of none.
    fn join_all(&mut self, pairs: impl Iterator<Item = (usize, usize)>, most: u32) {
        self.joins.clear();
        for (a, b) in pairs {
            let (a, b) = (self.root(a), self.root(b));
            if a == b {
                continue;
            } else if self.digits[a] & self.digits[b] != 0
                || (self.digits[a] | self.digits[b]).count_ones() > most
            {
                return self.undo();
            }
            self.digits[a] |= self.digits[b];
            self.leader[b] = a;
            self.joins.push(b);
        }
    }

    fn undo(&mut self) {
        while let Some(cell) = self.joins.pop() {
            self.digits[self.leader[cell]] &= !self.digits[cell];
            self.leader[cell] = cell;
        }
    }
}
