use super::node::Node;
use super::vector::Vector;

const ALL_CELLS: u128 = (1 << 81) - 1;

pub(crate) const PEERS: [u128; 81] = {
    let mut peers = [0; 81];
    let mut pair = 0;
    while pair < 81 * 81 {
        let (a, b) = (pair / 81, pair % 81);
        if a != b && (a / 9 == b / 9 || a % 9 == b % 9 || a / 27 == b / 27 && a % 9 / 3 == b % 9 / 3) {
            peers[a] |= 1 << b;
        }
        pair += 1;
    }
    peers
};

#[inline(always)]
fn zeros<V: Vector>(node: &Node) -> u128 {
    let mut cells = 0;
    for number in 0..6 {
        cells |= u128::from(V::zero_bytes(node.0[number])) << (16 * number);
    }
    cells
}

#[inline(always)]
fn drop_lowest(node: &mut Node) {
    for byte in node.0.as_flattened_mut() {
        *byte &= byte.wrapping_sub(1);
    }
}

#[inline(always)]
pub(super) fn best_cell<V: Vector>(node: &Node) -> usize {
    let nines = node.nines();
    let mut rest = *node;
    let mut fewer = zeros::<V>(&rest);
    let mut at_most = || {
        drop_lowest(&mut rest);
        let now = zeros::<V>(&rest);
        let cells = (fewer | now & !nines) & ALL_CELLS;
        fewer = now;
        cells
    };
    let open = !at_most() & ALL_CELLS;
    let mut narrowest = at_most() & open;
    while narrowest == 0 {
        narrowest = at_most() & open;
    }
    let mut best = 0;
    let mut cells = narrowest;
    while cells != 0 {
        let cell = cells.trailing_zeros() as usize;
        cells &= cells - 1;
        let score = (PEERS[cell] & open).count_ones() as usize;
        best = best.max(score << 8 | (127 - cell));
    }
    127 - (best & 127)
}

/// The first cell in row order that has several candidates. There must be one.
pub(super) fn first_open_cell(node: &Node) -> usize {
    (0..81).take_while(|&cell| node.candidates(cell).is_power_of_two()).count()
}
