//! Cells that differ and have a total: the sets of digits that can fill them.

use std::sync::LazyLock;

use super::board::{Board, Flow, GO_ON};
use super::reason::Narrator;
use super::set::{self, Set};
use crate::variant::{Digits, Variant};
use crate::words::{capitalised, list};

const MOST_CELLS: usize = Variant::MAX_SIDE;
const TOTALS: usize = MOST_CELLS * (MOST_CELLS + 1) / 2 + 1;

/// More ways than this are counted, not listed.
const MOST_WAYS_NAMED: usize = 5;

/// Every set of digits, by its size and its total, in rising order.
static COMBINATIONS: LazyLock<Vec<Vec<Digits>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); (MOST_CELLS + 1) * TOTALS];
    for digits in 0..=Digits::MAX {
        let total: usize = set::digits(digits.into()).map(usize::from).sum();
        table[set::size(digits.into()) * TOTALS + total].push(digits);
    }
    table
});

/// The combinations that pass a first look at `sets`.
#[inline]
fn combinations(sets: &[Set], total: usize) -> impl Iterator<Item = Set> + use<> {
    let any = sets.iter().fold(0, |any, set| any | set);
    let fixed = sets.iter().filter(|&&set| set::is_single(set)).fold(0, |fixed, set| fixed | set);
    let all = COMBINATIONS.get(sets.len() * TOTALS + total).filter(|_| total < TOTALS);
    let within =
        all.into_iter().flatten().map(|&digits| Set::from(digits)).take_while(move |&digits| digits <= any);
    within.filter(move |digits| digits & !any == 0 && fixed & !digits == 0)
}

/// Keeps the digits that some combination needs in each cell, and returns whether there is one.
#[inline]
pub(super) fn narrow(sets: &mut [Set], total: usize) -> bool {
    // Most cages have three open cells at most, and need no combinations.
    let (mut open, mut count, mut fixed, mut rest) = ([0; 4], 0, 0, total as i32);
    for (at, &set) in sets.iter().enumerate() {
        open[count % 4] = at;
        count += usize::from(!set::is_single(set));
        let own = if set::is_single(set) { set } else { 0 };
        (fixed, rest) = (fixed | own, rest - i32::from(set::highest_digit(own)));
    }
    if set::size(fixed) + count != sets.len() {
        return false;
    }
    let [a, b, c, _] = open.map(|at| sets[at] & !fixed);
    let kept = match count {
        0 => return rest == 0,
        1 => [a & partners(1, rest + 1), 0, 0],
        2 => {
            let [a, b] = pair(a, b, rest);
            [a, b, 0]
        }
        3 => set::digits(c).fold([0; 3], |kept, digit| {
            let own = set::only(digit);
            let [a, b] = pair(a & !own, b & !own, rest - i32::from(digit));
            [kept[0] | a, kept[1] | b, kept[2] | if a == 0 { 0 } else { own }]
        }),
        _ => return narrow_to_any(sets, combinations(sets, total)),
    };
    open.into_iter().zip(kept).take(count).for_each(|(at, kept)| sets[at] = kept);
    kept[0] != 0
}

/// What is left of two cells that differ and make `total`.
#[inline]
fn pair(a: Set, b: Set, total: i32) -> [Set; 2] {
    let half = if total % 2 == 0 { partners(1, total / 2 + 1) } else { 0 };
    [a & partners(b, total) & !half, b & partners(a, total) & !half]
}

/// The digits that make `total` with one of `digits`.
#[inline]
fn partners(digits: Set, total: i32) -> Set {
    digits.reverse_bits().checked_shr((33 - total) as u32).unwrap_or(0)
}

/// The same, for any `combinations` with a digit for each cell.
#[inline]
pub(super) fn narrow_to_any(sets: &mut [Set], combinations: impl Iterator<Item = Set>) -> bool {
    let mut kept = [0; MOST_CELLS];
    for fitted in combinations.filter_map(|digits| fit(sets, digits)) {
        kept.iter_mut().zip(fitted).for_each(|(kept, fitted)| *kept |= fitted);
    }
    sets.iter_mut().zip(kept.into_iter().chain(std::iter::repeat(0))).for_each(|(set, kept)| *set = kept);
    kept[0] != 0
}

/// What singles leave of `sets`, if the cells are to hold exactly `digits`.
#[inline]
fn fit(sets: &[Set], digits: Set) -> Option<[Set; MOST_CELLS]> {
    let mut room = [0; MOST_CELLS];
    let own = &mut room[..sets.len()];
    own.iter_mut().zip(sets).for_each(|(own, set)| *own = set & digits);
    loop {
        let (any, hidden) = set::tally(own.iter().copied());
        let (naked, once) = set::tally(own.iter().map(|&set| if set::is_single(set) { set } else { 0 }));
        let (mut is_sound, mut is_settled) = (any == digits && naked == once, true);
        for set in own.iter_mut() {
            let left = match *set & hidden {
                0 if set::is_single(*set) => *set,
                0 => *set & !naked,
                lone => lone,
            };
            is_sound &= left != 0 && set::is_single(*set & hidden);
            is_settled &= left == *set;
            *set = left;
        }
        if is_settled || !is_sound {
            return is_sound.then_some(room);
        }
    }
}

fn ways(sets: &[Set], total: usize) -> impl Iterator<Item = Set> {
    combinations(sets, total).filter(|&digits| fit(sets, digits).is_some())
}

/// As in `can make 7 only as 1+2+4`.
pub(super) fn ways_in_words(say: Narrator, sets: &[Set], total: usize) -> String {
    match Vec::from_iter(ways(sets, total).map(|digits| say.symbols(digits, "+"))) {
        ways if ways.len() > MOST_WAYS_NAMED => format!("can make {total} in only {} ways", ways.len()),
        ways => format!("can make {total} only as {}", list(ways.iter().rev(), "or")),
    }
}

/// A digit that a cage needs is in none of the cells that see all its places there.
pub(super) fn point(board: &mut Board) -> Flow {
    for at in 0..board.clues.len() {
        let clue = board.clues[at].clue;
        let Some(total) = clue.total().filter(|_| clue.cells.len() <= MOST_CELLS) else { continue };
        let sets = &mut [0; MOST_CELLS][..clue.cells.len()];
        sets.iter_mut().zip(&clue.cells).for_each(|(set, &cell)| *set = board.set(cell));
        let open = clue.cells.iter().fold(0, |open, &cell| open | board.open[cell]);
        let needed =
            if open == 0 { 0 } else { ways(sets, total).fold(open, |needed, digits| needed & digits) };
        for digit in set::digits(needed).map(set::only) {
            let places =
                clue.cells.iter().zip(&*sets).filter(|&(_, set)| set & digit != 0).map(|(&cell, _)| cell);
            if board.lock(set::lowest_digit(digit), places.clone()) {
                board.because(|say| {
                    let (name, ways) = (capitalised(&say.name(clue)), ways_in_words(say, sets, total));
                    let (symbol, cells) = (say.digits(digit, "and"), say.any_of(places.clone()));
                    let words = format!("{name} {ways}, and has {symbol} in {cells}");
                    say.reason(words, places, digit).reading(clue.cells.clone(), Set::MAX)
                })?;
            }
        }
    }
    GO_ON
}
