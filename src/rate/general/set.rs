//! Small sets as bits: of digits, with bit 0 for digit 1, or of places in a house.

use std::iter;

pub(super) type Set = u32;

/// The set of one digit, or the empty set for a blank.
pub(super) fn only(digit: u8) -> Set {
    1 << digit >> 1
}

/// The first `count` members.
pub(super) fn first(count: usize) -> Set {
    (1 << count) - 1
}

pub(super) fn lowest_digit(set: Set) -> u8 {
    set.trailing_zeros() as u8 + 1
}

pub(super) fn highest_digit(set: Set) -> u8 {
    (Set::BITS - set.leading_zeros()) as u8
}

/// Whether it has one member at most.
pub(super) fn is_single(set: Set) -> bool {
    set & set.wrapping_sub(1) == 0
}

pub(super) fn size(set: Set) -> usize {
    set.count_ones() as usize
}

/// The positions of the bits that are set.
pub(super) fn members(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    iter::from_fn(move || {
        let member = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        member
    })
}

/// The members, counted from 0.
pub(super) fn places(set: Set) -> impl Iterator<Item = usize> + Clone {
    members(set.into())
}

pub(super) fn digits(set: Set) -> impl Iterator<Item = u8> + Clone {
    places(set).map(|place| place as u8 + 1)
}

/// The members of any of `sets`, and those of exactly one.
#[inline]
pub(super) fn tally(sets: impl Iterator<Item = Set>) -> (Set, Set) {
    let (any, twice) = sets.fold((0, 0), |(any, twice), set| (any | set, twice | any & set));
    (any, any & !twice)
}
