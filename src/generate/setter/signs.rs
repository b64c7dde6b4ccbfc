//! Signs in a cell or between two: odd and even, dots, X and V.

use super::regions::neighbours;
use crate::grid::Grid;
use crate::random::Random;
use crate::variant::{Edge, Mark, Rule, RuleKind, Spot};

/// Marks `room` free cells as odd or even.
pub(super) fn parities(solution: &Grid, room: usize, is_taken: &[bool], random: &mut Random) -> Vec<Rule> {
    let mut cells = Vec::from_iter((0..is_taken.len()).filter(|&cell| !is_taken[cell]));
    random.shuffle(&mut cells);
    cells.truncate(room);
    let mark = |cell: usize| if solution.digits()[cell].is_multiple_of(2) { Mark::Even } else { Mark::Odd };
    cells.into_iter().map(|cell| Rule::Mark(mark(cell), cell as Spot)).collect()
}

/// Adds every dot, or every X and V, that fits an edge with no sign on it and no line that might cross it.
pub(super) fn add_edges(kind: RuleKind, solution: &Grid, is_taken: &[bool], rules: &mut Vec<Rule>) {
    let signs = if kind == RuleKind::Xv { [Edge::X, Edge::V] } else { [Edge::Ratio(2), Edge::Difference(1)] };
    let (side, digit) = (solution.shape().side(), |cell: usize| usize::from(solution.digits()[cell]));
    for cell in 0..side * side {
        for other in neighbours(cell, side).into_iter().flatten().filter(|&other| other > cell) {
            let cells = [cell as Spot, other as Spot];
            let has_sign = rules.iter().any(|rule| matches!(rule, Rule::Edge(_, signed) if *signed == cells));
            let is_free = !(has_sign || is_taken[cell] && is_taken[other]);
            let sign = signs.into_iter().find(|sign| is_free && sign.holds(digit(cell), digit(other)));
            rules.extend(sign.map(|sign| Rule::Edge(sign, cells)));
        }
    }
}
