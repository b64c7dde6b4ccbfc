//! Choosing the cell to guess at.
//!
//! The best is a cell with two candidates whose value bears on many open cells. Its score is 1 for
//! each open cell of its row or column outside its box, and 2 for each of its box outside its row
//! and column. The four cells that share two units with it count for nothing, which on the
//! hardest puzzles takes a sixth fewer guesses than counting all peers, and half those of the first pair.
//!
//! ```text
//! [? . .] [1 1 1] [1 1 1]
//! [. 2 2]
//! [. 2 2]
//! [1    ] and so on down
//! ```

use super::node::{CHOICE, Node};
use super::number::{add, assign, challenge, count};
use super::planes::{Planes, others, three};
use super::vector::Vector;

/// Writes the best cell of each lane into its node, as `row << 4 | column`. A lane that has no cell
/// with two candidates gets 255.
#[inline(always)]
pub(super) fn choose<V: Vector>(planes: &mut Planes<V>, open: &[V; 81]) {
    let (mut best_score, mut best_row, mut best_column) = ([V::none(); 5], [V::all(); 4], [V::all(); 4]);
    let mut down = [[[V::none(); 3]; 3]; 9];
    for (column, down) in down.iter_mut().enumerate() {
        *down = beyond_each_triad(open, column, 9);
    }
    for row in 0..9 {
        let across = beyond_each_triad(open, row * 9, 1);
        let [above, below] = others(three!(k => (row / 3 * 3 + k) * 9), row % 3);
        let mut won = V::none();
        three!(stack => three!(k => {
            let column = stack * 3 + k;
            let [left, right] = others(three!(k => stack * 3 + k), k);
            let corners = count([open[above + left], open[above + right], open[below + left]]);
            let [ones, twos, fours] = add(corners, [open[below + right]]);
            let in_lines: [V; 4] = add(across[stack], down[column][row / 3]);
            let score = add(in_lines, [V::none(), ones, twos, fours]);
            let wins = challenge(&mut best_score, score, has_two_candidates(planes, row * 9 + column));
            assign(&mut best_column, column, wins);
            won = won | wins;
        }));
        assign(&mut best_row, row, won);
    }
    for bit in 0..4 {
        (planes[bit][CHOICE], planes[4 + bit][CHOICE]) = (best_column[bit], best_row[bit]);
    }
}

/// For each triad of a line, the number of open cells in the other two.
#[inline(always)]
fn beyond_each_triad<V: Vector>(open: &[V; 81], first: usize, step: usize) -> [[V; 3]; 3] {
    let triads = three!(triad => count(three!(k => open[first + (triad * 3 + k) * step])));
    three!(triad => add(others(triads, triad)[0], others(triads, triad)[1]))
}

#[inline(always)]
fn has_two_candidates<V: Vector>(planes: &Planes<V>, cell: usize) -> V {
    let thirds = three!(third => count(three!(k => planes[third * 3 + k][cell])));
    let [ones, carry] = count(three!(third => thirds[third][0]));
    let [twos, fours] = count(three!(third => thirds[third][1]));
    (twos ^ carry).without(ones | fours)
}

/// The cell that [`choose`] picked, or failing that the first with the fewest candidates.
#[inline(always)]
pub(crate) fn best_cell(node: &Node) -> usize {
    match usize::from(node.choice()) {
        255 => narrowest_cell(node),
        choice => (choice >> 4) * 9 + (choice & 15),
    }
}

/// No cell has two candidates, so the nines can be left out: an open cell has two others.
#[inline(always)]
fn narrowest_cell(node: &Node) -> usize {
    let mut widths = [0; 81];
    for (width, byte) in widths.iter_mut().zip(node.0.as_flattened()) {
        // Wrapping round puts the closed cells last.
        *width = (byte.count_ones() as u8).wrapping_sub(2);
    }
    let least = widths.iter().copied().fold(u8::MAX, u8::min);
    widths.iter().position(|&width| width == least).unwrap_or(0)
}

/// The first cell in row order that has several candidates. There must be one.
pub(in crate::solve) fn first_open_cell(node: &Node) -> usize {
    (0..81).take_while(|&cell| node.candidates(cell).is_power_of_two()).count()
}
