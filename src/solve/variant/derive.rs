//! Sums that follow from the puzzle's own, and that narrow cells sooner than those do.
//!
//! - Short ones, the innies and outies: some houses, less the sums that mostly lie in them.
//! - Tight ones: sums added together whose cells see each other, and so cannot all be low or all be high.

use std::collections::BTreeSet;

use super::board::{Sets, Var};
use super::cells::Cells;
use super::equation::Equation;
use super::sum::Sum;

/// Longer innies and outies cost more than they find.
const LONGEST: usize = 6;

const HOUSES_IN_CLUSTER: u32 = 3;

// These bound the work on a puzzle with very many rules.
const MOST_SOURCES: usize = 128;
const MOST_CLUSTERS: usize = 300;
const MOST_DERIVED: usize = 128;
const MOST_MERGED: usize = 20;
const SWEEPS: usize = 4;

/// What the sums are derived from.
pub(super) struct Sources<'a> {
    pub(super) sums: &'a [Equation],
    /// The rows, the columns, and then any others.
    pub(super) houses: &'a [Cells],
    pub(super) sees: &'a [Cells],
    pub(super) sets: &'a Sets,
}

impl Sources<'_> {
    pub(super) fn derive(&self) -> Vec<Equation> {
        let open = |sum: &Equation| sum.without_filled(self.sets).normalised();
        let sums: Vec<_> =
            self.sums.iter().map(open).filter(|sum| !sum.terms.is_empty()).take(MOST_SOURCES).collect();
        if sums.is_empty() {
            return Vec::new();
        }
        let side = self.houses[0].len() as i64;
        let whole = |house: &Cells| Equation {
            terms: house.iter().map(|cell| (cell, 1)).collect(),
            total: side * (side + 1) / 2,
        };
        let houses: Vec<_> = self.houses.iter().map(|house| open(&whole(house))).collect();
        let mut found = self.innies_and_outies(&sums, &houses);
        for (at, sum) in sums.iter().enumerate() {
            let mut tally = Tally::new(self.sees.len());
            tally.add(sum, 1);
            tally.shorten(sums[..at].iter().chain(&sums[at + 1..]).chain(&houses));
            found.push(tally.equation());
        }
        found.extend(self.tight_sums(&sums));
        found.sort_unstable_by(|a, b| (a.terms.len(), a).cmp(&(b.terms.len(), b)));
        found.dedup();
        found.retain(|sum| !sums.contains(sum) && !houses.contains(sum));
        found.truncate(MOST_DERIVED);
        found
    }

    fn innies_and_outies(&self, sums: &[Equation], houses: &[Equation]) -> Vec<Equation> {
        let mut found = Vec::new();
        for area in self.areas(sums) {
            let mut tally = Tally::new(self.sees.len());
            let chosen = houses.iter().enumerate().filter(|&(house, _)| area >> house & 1 != 0);
            chosen.for_each(|(_, house)| tally.add(house, 1));
            for sum in sums {
                if sum.terms.iter().all(|&(cell, weight)| tally.weights[usize::from(cell)] == weight) {
                    tally.add(sum, -1);
                }
            }
            // What is left of one house is a cage, however long.
            found.extend((area.is_power_of_two() || tally.len() <= LONGEST).then(|| tally.equation()));
            tally.shorten(sums.iter());
            found.extend((tally.len() <= LONGEST).then(|| tally.equation()));
        }
        found
    }

    /// Sets of houses: each run of rows or of columns, and small clusters of the others that sums join.
    fn areas(&self, sums: &[Equation]) -> impl Iterator<Item = u64> {
        let side = self.houses[0].len();
        let runs =
            (1..=side).flat_map(move |len| (0..=side - len).map(move |from| ((1u64 << len) - 1) << from));
        let others = || self.houses.iter().enumerate().skip(2 * side);
        let touched = |sum: &Equation| {
            let cells: Cells = sum.cells().collect();
            others().fold(0, |touched, (at, &house)| touched | u64::from(!(house & cells).is_empty()) << at)
        };
        let joins: Vec<u64> = sums.iter().map(touched).collect();
        let mut clusters: Vec<u64> = others().map(|(at, _)| 1 << at).collect();
        let (mut met, mut next) = (BTreeSet::new(), 0);
        while let Some(&cluster) = clusters.get(next)
            && cluster.count_ones() < HOUSES_IN_CLUSTER
            && clusters.len() < MOST_CLUSTERS
        {
            let near =
                joins.iter().filter(|&join| join & cluster != 0).fold(0, |near, join| near | join) & !cluster;
            let grown = others().filter(|&(at, _)| near >> at & 1 != 0).map(|(at, _)| cluster | 1 << at);
            clusters.extend(grown.filter(|&grown| met.insert(grown)));
            next += 1;
        }
        runs.flat_map(move |rows| [rows, rows << side]).chain(clusters)
    }

    /// Merges the two sums that lose the most room by it, again and again. It keeps each result that has
    /// not much more room than its looser half.
    fn tight_sums(&self, sums: &[Equation]) -> Vec<Equation> {
        let measured =
            |sum: Equation| (Sum::new(sum.clone(), self.sees, self.houses).room(self.sets, false), sum);
        let loose = sums.iter().filter(|sum| sum.terms.len() > 2 && !sum.is_distinct(self.sees));
        let mut pool: Vec<_> =
            loose.map(|sum| measured(sum.clone()).min(measured(sum.clone().negated()))).collect();
        pool.sort_unstable();
        pool.truncate(MOST_MERGED);
        let (mut offers, mut found, mut next) = (Vec::new(), Vec::new(), 0);
        let mut unmerged: Vec<usize> = Vec::new();
        loop {
            while let Some((own_room, sum)) = pool.get(next) {
                for &other in &unmerged {
                    let (room, merged) = measured(sum.plus(&pool[other].1));
                    offers.push((own_room + pool[other].0 - room, [next, other], (room, merged)));
                }
                unmerged.push(next);
                next += 1;
            }
            let Some((1.., pair, (room, merged))) = offers.iter().max().cloned() else { return found };
            if pair.iter().any(|&at| 2 * room <= 3 * pool[at].0) {
                found.push(merged.clone().normalised());
            }
            offers.retain(|(_, [a, b], _)| !pair.contains(a) && !pair.contains(b));
            unmerged.retain(|at| !pair.contains(at));
            pool.push((room, merged));
        }
    }
}

/// An equation with a weight for every cell.
struct Tally {
    weights: Vec<i64>,
    total: i64,
}

impl Tally {
    fn new(cells: usize) -> Self {
        Self { weights: vec![0; cells], total: 0 }
    }

    fn len(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight != 0).count()
    }

    fn add(&mut self, sum: &Equation, times: i64) {
        sum.terms.iter().for_each(|&(cell, weight)| self.weights[usize::from(cell)] += times * weight);
        self.total += times * sum.total;
    }

    /// Adds or takes away each of `sums` that leaves less weight.
    fn shorten<'a>(&mut self, sums: impl Iterator<Item = &'a Equation> + Clone) {
        for _ in 0..SWEEPS {
            let mut is_shorter = false;
            for sum in sums.clone() {
                let gain = |times: i64| -> i64 {
                    let weights =
                        sum.terms.iter().map(|&(cell, weight)| (self.weights[usize::from(cell)], weight));
                    weights.map(|(own, weight)| own.abs() - (own + times * weight).abs()).sum()
                };
                if let Some(times) = [-1, 1].into_iter().find(|&times| gain(times) > 0) {
                    self.add(sum, times);
                    is_shorter = true;
                }
            }
            if !is_shorter {
                return;
            }
        }
    }

    fn equation(&self) -> Equation {
        let terms = (0..).zip(self.weights.iter().copied()).filter(|&(_, weight): &(Var, i64)| weight != 0);
        Equation { terms: terms.collect(), total: self.total }.normalised()
    }
}
