//! From a solution and too many clues to a puzzle: what may go, and in which order.

use super::Setter;
use super::sieve::{Piece, Sieve};
use crate::deadline::Deadline;
use crate::grid::Grid;
use crate::random::Random;
use crate::rate::general::{Board, Clue, Geometry, Rung};
use crate::variant::RuleKind::{self, Arrow, Killer, Kropki, OddEven, Thermo, Xv};

/// The kinds of clue, in the order in which they are thinned. Those that shape a puzzle most come last.
const THINNED: [RuleKind; 6] = [Killer, Kropki, Xv, OddEven, Arrow, Thermo];

/// One attempt's solution, and what the puzzle is to be like.
pub(super) struct Digger<'a> {
    pub(super) setter: &'a Setter,
    pub(super) geometry: &'a Geometry,
    pub(super) solution: &'a Grid,
    pub(super) deadline: Deadline,
}

impl<'a> Digger<'a> {
    /// The givens and those of `clues` that make a puzzle of the right level, with `fewest` givens or more.
    pub(super) fn dig(
        &self,
        clues: Vec<Clue>,
        fewest: usize,
        random: &mut Random,
    ) -> Option<(Grid, Vec<Clue>)> {
        let (orbits, allowances) = (self.orbits_in_order(&clues, random), self.allowances(&clues, fewest));
        let groups = self.groups_in_order(clues, random);
        let mut pieces =
            Vec::from_iter(orbits.iter().map(|givens| Piece { givens, clues: &[], sort: THINNED.len() }));
        pieces.extend(groups.iter().map(|clues| Piece { givens: &[], clues, sort: sort_of(&clues[0]) }));
        let (count, (floor, ceiling)) = (pieces.len(), self.setter.rungs.clone().into_inner());
        let mut sieve = Sieve::new(self, pieces, allowances);

        // What can go after all that lower rungs can spare is sure to need a higher one.
        let is_rare = floor >= Rung::Pointing && fewest == 0 && !self.setter.is_bare_killer;
        if let Some(below) = floor.below().filter(|_| is_rare) {
            let needs_trials = ceiling >= Rung::ShortTrial;
            sieve.sift(if needs_trials { count } else { orbits.len() }, below);
            // Each that goes makes more trials, which are slow for us and dull for a person.
            sieve.removals = if needs_trials { 1 } else { usize::MAX };
        }
        sieve.sift(count, ceiling);

        let mut board = sieve.board();
        let givens = board.grid();
        let is_right = !floor.below().is_some_and(|below| board.solve(below)) && board.solve(ceiling);
        let is_kept = sieve.is_kept.split_off(orbits.len());
        let clues = Vec::from_iter(
            groups.into_iter().zip(is_kept).filter(|&(_, it)| it).flat_map(|(clues, _)| clues),
        );
        let is_idle = |clue: &Clue| clue.cells.iter().all(|&cell| givens.digits()[cell] != 0);
        (is_right && !clues.iter().any(is_idle)).then_some((givens, clues))
    }

    pub(super) fn board(&self) -> Board<'a> {
        Board::new(self.geometry, self.deadline)
    }

    /// The cells that `cell` maps to under the symmetry, itself included.
    pub(super) fn images(&self, cell: usize) -> impl Iterator<Item = usize> + use<> {
        let shape = self.solution.shape();
        self.setter.symmetry.images(shape, shape.cell_at(cell)).map(move |image| shape.index_of(image))
    }

    /// The first nearly always go. They are those on lines, where a given would hide a bulb or a bend, and one
    /// in each other clue, which would be idle if all its cells were given.
    fn orbits_in_order(&self, clues: &[Clue], random: &mut Random) -> Vec<&'a Vec<usize>> {
        let mut orbits = Vec::from_iter(self.setter.orbits.iter().filter(|_| !self.setter.is_bare_killer));
        random.shuffle(&mut orbits);
        let mut goes_first = vec![false; self.solution.digits().len()];
        for clue in clues {
            let count = if matches!(RuleKind::of(&clue.rule), Thermo | Arrow) { clue.cells.len() } else { 1 };
            clue.cells[..count].iter().for_each(|&cell| goes_first[cell] = true);
        }
        orbits.sort_by_key(|orbit| !orbit.iter().any(|&cell| goes_first[cell]));
        orbits
    }

    /// Each cage with its images, and each other clue alone.
    fn groups_in_order(&self, mut clues: Vec<Clue>, random: &mut Random) -> Vec<Vec<Clue>> {
        if clues.iter().all(is_cage) {
            return Vec::from_iter((!clues.is_empty()).then_some(clues));
        }
        random.shuffle(&mut clues);
        let mut groups: Vec<Vec<Clue>> = Vec::new();
        for clue in clues {
            let is_image = |group: &&mut Vec<Clue>| {
                is_cage(&clue)
                    && is_cage(&group[0])
                    && self.images(clue.cells[0]).any(|it| group[0].cells.contains(&it))
            };
            match groups.iter_mut().find(is_image) {
                Some(group) => group.push(clue),
                None => groups.push(vec![clue]),
            }
        }
        crowded_first(&mut groups, self.solution.shape().side());
        groups.sort_by_key(|group| sort_of(&group[0]));
        groups
    }

    /// For each kind of clue, and then for the givens. A few clues of each kind stay, so cages that are the only
    /// clues, and one group, stay all over the grid.
    fn allowances(&self, clues: &[Clue], fewest: usize) -> Vec<usize> {
        let side = self.solution.shape().side();
        let spare = |sort| clues.iter().filter(|clue| sort_of(clue) == sort).count().saturating_sub(side / 3);
        (0..THINNED.len()).map(spare).chain([(side * side).saturating_sub(fewest)]).collect()
    }
}

fn is_cage(clue: &Clue) -> bool {
    RuleKind::of(&clue.rule) == Killer
}

fn sort_of(clue: &Clue) -> usize {
    THINNED.iter().position(|&kind| kind == RuleKind::of(&clue.rule)).expect("only these kinds are laid")
}

/// Puts last the groups that lie far from each other. The last tend to stay, so what is left is spread out.
fn crowded_first(groups: &mut [Vec<Clue>], side: usize) {
    let middle = |group: &[Clue]| group[0].cells[group[0].cells.len() / 2];
    let distance =
        |a: usize, b: usize| (a / side).abs_diff(b / side).pow(2) + (a % side).abs_diff(b % side).pow(2);
    let mut gaps = vec![usize::MAX; groups.len()];
    for last in (0..groups.len()).rev() {
        let farthest = (0..=last).max_by_key(|&at| gaps[at]).unwrap_or(last);
        groups.swap(farthest, last);
        gaps.swap(farthest, last);
        (0..last)
            .for_each(|at| gaps[at] = gaps[at].min(distance(middle(&groups[at]), middle(&groups[last]))));
    }
}
