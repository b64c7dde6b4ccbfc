//! From the propagators of a 9x9 with boxes to a circuit for the lanes.

use super::board::{Set, Sets, Var, bits, is_single};
use super::cells::Cells;
use super::diagram::Diagram;
use super::group::Group;
use super::network::Network;
use super::sum::Sum;
use crate::grid::Shape;
use crate::solve::lanes::circuit::Circuit;

/// More edges are not spent on the cells of a sum being different, or on a derived sum at all.
const MOST_EXTRA_EDGES: usize = 600;

/// All that `network` asks beyond the classic rules of a grid within `sets`, to which it has been propagated.
/// `None` if a rule has too large a diagram.
pub(super) fn of(network: &Network, sets: &Sets) -> Option<Circuit> {
    let mut circuit = Circuit::default();
    let is_open = |cell: Var| !is_single(sets[cell]);
    let units = |cell: Var| Shape::CLASSIC.units_of(Shape::CLASSIC.cell_at(cell.into()));
    for a in (0..81).filter(|&a| is_open(a)) {
        let is_apart =
            |&b: &Var| a < b && is_open(b) && units(a).into_iter().zip(units(b)).all(|(x, y)| x != y);
        network.sees[usize::from(a)]
            .iter()
            .filter(is_apart)
            .for_each(|b| circuit.add_rivals([a as u8, b as u8]));
    }
    // Every other link is the one before in reverse. A node is the digits that the second cell may hold.
    for link in network.links.iter().step_by(2) {
        let step = |at, allowed: u32, digit: Set| match at {
            0 => Some(network.partners[link.forth as usize].of(digit).into()),
            _ => (allowed as Set & digit != 0).then_some(0),
        };
        Diagram::of(&[link.from, link.to], sets, 0, step)?.add_to(&mut circuit);
    }
    for cage in &network.groups[network.houses..] {
        of_cage(cage, sets)?.add_to(&mut circuit);
    }
    let is_small = |diagram: &Diagram| diagram.edges() <= MOST_EXTRA_EDGES;
    for (at, sum) in network.sums.iter().enumerate() {
        let diagram =
            of_sum(sum, Some(&network.sees), sets).filter(is_small).or_else(|| of_sum(sum, None, sets));
        if at < network.own_sums || diagram.as_ref().is_some_and(is_small) {
            diagram?.add_to(&mut circuit);
        }
    }
    for walk in &network.walks {
        let steps = |at, node, digit| walk.steps(at, node, digit);
        Diagram::of(&Vec::from_iter(walk.cells()), sets, 0, steps)?.add_to(&mut circuit);
    }
    Some(circuit)
}

/// A node is the digits so far.
fn of_cage(cage: &Group, sets: &Sets) -> Option<Diagram> {
    let (live, mut cells) = (sets[cage.choice?], cage.cells.clone());
    cells.sort_by_key(|&cell| sets[cell].count_ones());
    Diagram::of(&cells, sets, 0, |_, held, digit| {
        let fits = bits(held as Set | digit).fold(live, |mixes, bit| mixes & cage.holding[bit]) != 0;
        (fits && held as Set & digit == 0).then_some(held | u32::from(digit))
    })
}

/// A node is what is still to add. With `sees`, it is also the digits of the last few cells, if those and the
/// next all differ.
fn of_sum(sum: &Sum, sees: Option<&[Cells]>, sets: &Sets) -> Option<Diagram> {
    let (terms, total) = sum.terms_by_part();
    let cells: Vec<Var> = terms.iter().map(|&(cell, _)| cell).collect();
    let (mut is_remembered, mut first) = (vec![false; cells.len()], 0);
    for (at, &cell) in cells.iter().enumerate().skip(1) {
        let differs =
            |sees: &[Cells]| cells[first..at].iter().all(|&it| sees[usize::from(it)].contains(cell));
        is_remembered[at - 1] = sees.is_some_and(differs);
        first = if is_remembered[at - 1] { first } else { at };
    }
    // The least and the most that the cells from each place on can add.
    let mut bounds = vec![[0, 0]; cells.len() + 1];
    for (at, &(cell, weight)) in terms.iter().enumerate().rev() {
        let [a, b] = [sets[cell].trailing_zeros(), sets[cell].ilog2()].map(|bit| weight * i64::from(bit + 1));
        bounds[at] = [bounds[at + 1][0] + a.min(b), bounds[at + 1][1] + a.max(b)];
    }
    if bounds.as_flattened().iter().chain([&total]).any(|&bound| i16::try_from(bound).is_err()) {
        return None;
    }
    let node = |rest: i64, held: Set| (rest as u32) << Set::BITS | u32::from(held);
    Diagram::of(&cells, sets, node(total, 0), |at, before, digit| {
        let (held, [least, most]) = (before as Set, bounds[at + 1]);
        let rest = i64::from((before >> Set::BITS) as i16) - terms[at].1 * i64::from(digit.ilog2() + 1);
        (held & digit == 0 && (least..=most).contains(&rest))
            .then(|| node(rest, if is_remembered[at] { held | digit } else { 0 }))
    })
}
