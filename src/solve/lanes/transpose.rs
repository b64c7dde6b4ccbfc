//! Turning the kernel's memory between its two views, in place.
//!
//! Each run of 128 vectors is, block by block, a 128x128 matrix of bits. Seen as *planes*, vector
//! `n` holds bit `n` of every lane's node. Seen as *nodes*, it holds 128 bits of lane `n`'s node.
//! One view is the transpose of the other, made of 8x8 bit and 16x16 byte transposes.

use super::node::CHOICE;
use super::planes::Planes;
use super::vector::Vector;

const USED_BYTES: usize = CHOICE / 8 + 1;

#[inline(always)]
pub(super) fn to_planes<V: Vector>(memory: &mut Planes<V>) {
    bytes(memory);
    bits(memory);
}

#[inline(always)]
pub(super) fn to_nodes<V: Vector>(memory: &mut Planes<V>) {
    bits(memory);
    bytes(memory);
}

/// Exchanges the low three bits of a vector's number with a bit's place in its byte.
#[inline(always)]
fn bits<V: Vector>(memory: &mut Planes<V>) {
    for eight in &mut memory.as_chunks_mut::<8>().0[..USED_BYTES] {
        let mut rows = *eight;
        exchange::<V, 1>(&mut rows, 0x55);
        exchange::<V, 2>(&mut rows, 0x33);
        exchange::<V, 4>(&mut rows, 0x0f);
        *eight = rows;
    }
}

/// Between rows `N` apart, swaps the bits of `mask` in the later with those above in the earlier.
#[inline(always)]
fn exchange<V: Vector, const N: i32>(rows: &mut [V; 8], mask: u8) {
    let distance = N as usize;
    for early in 0..8 {
        if early & distance == 0 {
            let late = early + distance;
            let difference = (rows[early].shift_down::<N>() ^ rows[late]) & V::splat(mask);
            rows[late] = rows[late] ^ difference;
            rows[early] = rows[early] ^ difference.shift_up::<N>();
        }
    }
}

/// Exchanges the next four bits of a vector's number with a byte's place in its block.
#[inline(always)]
fn bytes<V: Vector>(memory: &mut Planes<V>) {
    for matrix in memory.as_chunks_mut::<128>().0 {
        for first in 0..8 {
            let mut rows = [V::none(); 16];
            for row in 0..16 {
                rows[row] = matrix[first + 8 * row];
            }
            // Four perfect shuffles of 256 bytes transpose them.
            rows = shuffle(shuffle(shuffle(shuffle(rows))));
            for row in 0..16 {
                matrix[first + 8 * row] = rows[row];
            }
        }
    }
}

#[inline(always)]
fn shuffle<V: Vector>(rows: [V; 16]) -> [V; 16] {
    let mut shuffled = rows;
    for row in 0..8 {
        [shuffled[2 * row], shuffled[2 * row + 1]] = rows[row].interleave(rows[row + 8]);
    }
    shuffled
}
