//! What one constraint leaves of the digits of its cells. If it cannot be met, some cell is left with none.

use super::clue::MOST_CELLS;
use super::set::{self, Set};
use super::sum::{self, Term};
use super::{Geometry, cage};
use crate::variant::Spot;
use crate::variant::constraint::{Automaton, Constraint, Relation};

type Sets = [Set; MOST_CELLS];

pub(super) fn apply(constraint: &Constraint, sets: &mut Sets, geometry: &Geometry) {
    match constraint {
        &Constraint::Within(cell, digits) => sets[usize::from(cell)] &= Set::from(digits),
        Constraint::Distinct(cells) => distinct(cells, sets),
        Constraint::Run(cells) => run(cells, sets, geometry.side()),
        Constraint::Pair(cells, relation) => pair(cells.map(usize::from), relation, sets, geometry),
        Constraint::Sum { terms, total } => {
            let term = |&(cell, weight): &(Spot, i64)| Term {
                cell: cell.into(),
                weight,
                set: sets[usize::from(cell)],
            };
            let mut terms: Vec<Term> = terms.iter().map(term).collect();
            sum::narrow(&mut terms, *total, geometry);
            terms.iter().for_each(|term| sets[term.cell] &= term.set);
        }
        Constraint::Walk(cells, automaton) => walk(cells, *automaton, sets, geometry.side()),
    }
}

fn distinct(cells: &[Spot], sets: &mut Sets) {
    for &cell in cells {
        let own = sets[usize::from(cell)];
        if set::is_single(own) {
            cells.iter().filter(|&&other| other != cell).for_each(|&other| sets[usize::from(other)] &= !own);
        }
    }
}

fn run(cells: &[Spot], sets: &mut Sets, side: usize) {
    let mut own: Vec<Set> = cells.iter().map(|&cell| sets[usize::from(cell)]).collect();
    let runs = (0..(side + 1).saturating_sub(cells.len())).map(|low| set::first(cells.len()) << low);
    cage::narrow_to_any(&mut own, runs);
    cells.iter().zip(own).for_each(|(&cell, set)| sets[usize::from(cell)] = set);
}

fn pair([a, b]: [usize; 2], relation: &Relation, sets: &mut Sets, geometry: &Geometry) {
    let (mut first, mut second, differ) = (0, 0, Set::from(geometry.sees(a, b)));
    for place in set::places(sets[a]) {
        let partners =
            Set::from(relation.0[place]) & if a == b { 1 << place } else { sets[b] & !(differ << place) };
        first |= Set::from(partners != 0) << place;
        second |= partners;
    }
    (sets[a], sets[b]) = (first, second);
}

/// Forward for the states that can be reached, and back for those from which the line can end well.
fn walk(cells: &[Spot], automaton: Automaton, sets: &mut Sets, side: usize) {
    let moves = |state, digits| {
        set::digits(digits).filter_map(move |digit| Some((digit, automaton.step(side, state, digit.into())?)))
    };
    let mut layers = vec![automaton.starts(side)];
    for (at, &cell) in cells.iter().enumerate() {
        let next = layers[at].iter().flat_map(|&state| moves(state, sets[usize::from(cell)]));
        let mut next = Vec::from_iter(next.map(|(_, state)| state));
        next.sort_unstable();
        next.dedup();
        layers.push(next);
    }
    let mut alive = layers.pop().unwrap_or_default();
    alive.retain(|&state| automaton.accepts(side, state));
    for (&cell, mut layer) in cells.iter().zip(layers).rev() {
        let mut kept = 0;
        layer.retain(|&state| {
            let onward =
                moves(state, sets[usize::from(cell)]).filter(|(_, next)| alive.binary_search(next).is_ok());
            let digits = onward.fold(0, |digits, (digit, _)| digits | set::only(digit));
            kept |= digits;
            digits != 0
        });
        (sets[usize::from(cell)], alive) = (kept, layer);
    }
}
