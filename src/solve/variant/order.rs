//! What to guess next: where the dead ends have been, and where there are the fewest options.

use super::board::{Board, Literal, Set, Sets, Var};
use super::network::Network;

/// By the number of options, what activity counts for.
const URGENCY: [f32; 17] = {
    let (mut table, mut count) = ([0.0; 17], 2);
    while count < table.len() {
        table[count] = 1.0 / (count - 1) as f32;
        count += 1;
    }
    table
};

/// The activity of every variable at the start, and what a rule then shares out among its cells.
const BASE: f32 = 3.0;
const RULE: f32 = 11.0;

/// What a part in a dead end earns, where its last narrowing earns 1.
const INVOLVEMENT: f32 = 0.05;

/// A digit's two places tend to split the search more evenly than a cell's two digits.
const TWO_PLACES: f32 = 1.3;

/// What is left of activity after a restart. To forget at every dead end does harm.
const FADING: f32 = 0.3;

pub(super) struct Order {
    /// For each variable, its share in the dead ends so far.
    pub(super) activity: Vec<f32>,
}

impl Order {
    /// Before any dead end, the cells under short or tight rules come first.
    pub(super) fn new(board: &Board, network: &Network) -> Self {
        let mut activity = vec![BASE; board.vars];
        let mut share = |cells: &mut dyn Iterator<Item = Var>, among: usize| {
            cells.for_each(|cell| activity[usize::from(cell)] += RULE / among as f32);
        };
        for cage in &network.groups[network.houses..] {
            share(&mut cage.cells.iter().copied(), cage.cells.len());
        }
        for sum in &network.sums {
            let room = sum.room(&board.sets, false).min(sum.room(&board.sets, true));
            share(&mut sum.cells(), 1 + room.clamp(0, 1000) as usize / 2);
        }
        network.walks.iter().for_each(|walk| share(&mut walk.cells(), walk.cells().len()));
        share(&mut network.links.iter().map(|link| link.from), 4);
        Self { activity }
    }

    /// Narrowing `var` led straight to a dead end, in which those with values in `involved` had a part.
    pub(super) fn reward(&mut self, var: Var, involved: &Sets) {
        for (activity, &involved) in self.activity.iter_mut().zip(&involved.0) {
            *activity += if involved != 0 { INVOLVEMENT } else { 0.0 };
        }
        self.activity[usize::from(var)] += 1.0;
    }

    pub(super) fn fade(&mut self) {
        self.activity.iter_mut().for_each(|activity| *activity = BASE.max(*activity * FADING));
    }

    /// One value of a variable, or one of a digit's two places in a house. `None` if all is filled.
    pub(super) fn choose(&self, board: &Board, network: &Network) -> Option<Literal> {
        let (mut best, mut best_score) = (None, 0.0);
        for (var, (&set, activity)) in (0..).zip(board.sets.0.iter().zip(&self.activity)) {
            let score = activity * URGENCY[set.count_ones() as usize];
            if score > best_score {
                (best, best_score) = (Some(Literal { var, set }), score);
            }
        }
        let mut best = best?;
        let houses = if best.set.count_ones() > 2 { network.houses } else { 0 };
        for house in &network.groups[..houses] {
            let [mut once, mut twice, mut thrice]: [Set; 3] = [0; 3];
            for set in house.cells.iter().map(|&cell| board.sets[cell]) {
                (once, twice, thrice) = (once | set, twice | once & set, thrice | twice & set);
            }
            for &var in house.cells.iter().filter(|_| twice != thrice) {
                let (set, score) =
                    (board.sets[var] & twice & !thrice, self.activity[usize::from(var)] * TWO_PLACES);
                if (set != 0) & (score > best_score) {
                    (best, best_score) = (Literal { var, set }, score);
                }
            }
        }
        Some(Literal { set: best.set & best.set.wrapping_neg(), ..best })
    }
}
