//! Turning the kernel's memory between its two views, in place.
//!
//! Seen as *planes*, `memory[bit][byte]` holds that bit of that byte of every lane's node. Seen as *nodes*,
//! a block of a vector holds 16 bytes of one lane's node, at the place that [`block_of`] gives. One view
//! is the transpose of the other, made of 8x8 bit and 16x16 byte transposes. The nines then get a row
//! of their own, like the other digits.

use super::node::{CHOICE, NINES};
use super::planes::{Places, Planes};
use super::vector::Vector;

/// Where block `number` of a lane's node is: a row of the memory, a vector in it, and a block in that.
#[inline(always)]
pub(super) fn block_of<V: Vector>(lane: usize, number: usize) -> [usize; 3] {
    [lane % 8, number * 16 + lane / 8 % 16, lane / 128 % V::BLOCKS]
}

#[inline(always)]
pub(super) fn to_planes<V: Vector>(memory: &mut Planes<V>) {
    let [rows @ .., nines] = memory;
    bytes(rows);
    bits(rows);
    for (byte, nines) in NINES.zip(nines.as_chunks_mut::<8>().0) {
        nines.iter_mut().zip(&*rows).for_each(|(nine, row)| *nine = row[byte]);
    }
}

#[inline(always)]
pub(super) fn to_nodes<V: Vector>(memory: &mut Planes<V>) {
    let [rows @ .., nines] = memory;
    for (byte, nines) in NINES.zip(nines.as_chunks::<8>().0) {
        nines.iter().zip(&mut *rows).for_each(|(nine, row)| row[byte] = *nine);
    }
    bits(rows);
    bytes(rows);
}

/// Exchanges a vector's row with a bit's place in its byte.
#[inline(always)]
fn bits<V: Vector>(memory: &mut [Places<V>; 8]) {
    for byte in 0..CHOICE + 1 {
        let mut rows = [V::none(); 8];
        for (row, places) in rows.iter_mut().zip(&*memory) {
            *row = places[byte];
        }
        exchange::<V, 1>(&mut rows, 0x55);
        exchange::<V, 2>(&mut rows, 0x33);
        exchange::<V, 4>(&mut rows, 0x0f);
        for (row, places) in rows.into_iter().zip(&mut *memory) {
            places[byte] = row;
        }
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

/// Exchanges a vector's place among sixteen with a byte's place in its block.
#[inline(always)]
fn bytes<V: Vector>(memory: &mut [Places<V>; 8]) {
    for rows in memory.as_flattened_mut().as_chunks_mut::<16>().0 {
        // Four perfect shuffles of 256 bytes transpose them.
        *rows = shuffle(shuffle(shuffle(shuffle(*rows))));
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
