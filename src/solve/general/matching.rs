//! Counting arguments: subsets, fish and locked candidates of every size.
//!
//! A solution pairs off a unit's cells with the digits, and a digit's rows, columns and boxes with
//! one another. A candidate that is in no perfect matching of such a pairing can go (Régin's rule).
//! Neither guessing nor clause learning can count: to see that twelve digits do not fit in eleven
//! cells, both try nearly every way.

use std::array;

use super::board::{Board, DeadEnd};
use super::geometry::{Candidate, positions};
use crate::grid::Shape;

/// For each vertex on the left, a set of vertices on the right.
type Edges = [u32; Shape::MAX_SIDE];

/// Removes candidates until every one that is left has a place in all its matchings.
pub(super) fn narrow(board: &mut Board) -> Result<(), DeadEnd> {
    let (geometry, side) = (board.geometry, board.geometry.shape.side());
    loop {
        let before = board.mark();
        for unit in 0..3 * side {
            narrow_pairing(board, geometry.cells_of(unit), Candidate::digit)?;
        }
        for digit in 0..side {
            // Rows with columns, rows with boxes, and columns with boxes.
            for (left, right) in [(0, 1), (0, 2), (1, 2)] {
                let groups = (0..side).map(|number| geometry.group_of(left * side + number, digit));
                narrow_pairing(board, groups, |member| {
                    geometry.units_of(member.cell())[right] - right * side
                })?;
            }
        }
        if board.mark() == before {
            return Ok(());
        }
    }
}

/// Each of `groups` needs a candidate with a `partner` of its own.
fn narrow_pairing(
    board: &mut Board,
    groups: impl Iterator<Item = usize>,
    partner: impl Fn(Candidate) -> usize,
) -> Result<(), DeadEnd> {
    let geometry = board.geometry;
    let open: Vec<(usize, u32)> =
        groups.map(|group| (group, board.sets()[group])).filter(|&(_, set)| set != 0).collect();
    let partners = |&(group, set): &(usize, u32)| {
        geometry.members(group, set).fold(0, |all, member| all | 1 << partner(member))
    };
    let edges: Vec<u32> = open.iter().map(partners).collect();
    let usable = usable_edges(&edges).map_err(|left| DeadEnd { group: open[left].0 })?;
    let mut unusable = Vec::new();
    for (&(group, set), usable) in open.iter().zip(usable) {
        unusable.extend(geometry.members(group, set).filter(|&member| usable >> partner(member) & 1 == 0));
    }
    board.deny(&unusable)
}

/// The edges that are in some perfect matching, or a left vertex that cannot be matched. Both
/// sides must have equally many vertices.
fn usable_edges(edges: &[u32]) -> Result<Edges, usize> {
    let mut owners = [None; Shape::MAX_SIDE];
    if let Some(left) = (0..edges.len()).find(|&left| !augment(edges, left, &mut owners, &mut 0)) {
        return Err(left);
    }
    // From a right vertex, go to its owner and on by any edge. An edge is usable if it is on a cycle.
    let mut reach: Edges = array::from_fn(|right| owners[right].map_or(0, |left| edges[left]));
    for via in 0..reach.len() {
        let onward = reach[via];
        reach.iter_mut().filter(|set| **set >> via & 1 != 0).for_each(|set| *set |= onward);
    }
    let mut usable = [0; Shape::MAX_SIDE];
    for (held, left) in owners.into_iter().enumerate().filter_map(|(right, owner)| Some((right, owner?))) {
        let leads_back = |&right: &usize| reach[right] >> held & 1 != 0;
        usable[left] = positions(edges[left]).filter(leads_back).fold(0, |all, right| all | 1 << right);
    }
    Ok(usable)
}

/// Finds `left` a partner, moving others if need be.
fn augment(edges: &[u32], left: usize, owners: &mut [Option<usize>], tried: &mut u32) -> bool {
    while let Some(right) = positions(edges[left] & !*tried).next() {
        *tried |= 1 << right;
        if owners[right].is_none_or(|owner| augment(edges, owner, owners, tried)) {
            owners[right] = Some(left);
            return true;
        }
    }
    false
}
