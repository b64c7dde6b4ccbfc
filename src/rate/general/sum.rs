//! A weighted sum whose digits may repeat, unless their cells see each other.

use super::Geometry;
use super::set::{self, Set};

/// With no more open cells than this, every way to fill them is considered. Otherwise only the bounds are.
const MOST_OPEN: usize = 5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Term {
    pub(super) cell: usize,
    pub(super) weight: i64,
    pub(super) set: Set,
}

impl Term {
    /// The least and the most that it can add.
    fn bounds(&self) -> [i64; 2] {
        let [a, b] =
            [set::lowest_digit(self.set), set::highest_digit(self.set)].map(|it| self.weight * i64::from(it));
        [a.min(b), a.max(b)]
    }

    /// The digits that leave the others a rest between their `bounds`.
    fn within(&self, total: i64, [least, most]: [i64; 2]) -> Set {
        let fits = |&digit: &u8| (least..=most).contains(&(total - self.weight * i64::from(digit)));
        set::digits(self.set).filter(fits).fold(0, |set, digit| set | set::only(digit))
    }
}

fn bounds(terms: &[Term]) -> [i64; 2] {
    terms.iter().map(Term::bounds).fold([0; 2], |[least, most], [low, high]| [least + low, most + high])
}

/// Keeps the digits with which the terms can make `total`. A cell may have several terms.
pub(super) fn narrow(terms: &mut [Term], total: i64, geometry: &Geometry) {
    if terms.iter().any(|term| term.set == 0) {
        return;
    }
    let [least, most] = bounds(terms);
    for term in terms.iter_mut() {
        let [low, high] = term.bounds();
        term.set = term.within(total, [least - low, most - high]);
    }
    let is_open = |term: &Term| !set::is_single(term.set);
    if terms.iter().any(|term| term.set == 0) || terms.iter().filter(|term| is_open(term)).count() > MOST_OPEN
    {
        return;
    }
    terms.sort_unstable_by_key(|term| !is_open(term));
    let (open, fixed) = terms.split_at_mut(terms.partition_point(is_open));
    for term in open.iter_mut() {
        let seen = fixed.iter().filter(|other| geometry.sees(term.cell, other.cell));
        term.set &= !seen.fold(0, |digits, other| digits | other.set);
    }
    let rest = total - bounds(fixed)[0];
    match open {
        [] if rest != 0 => fixed.iter_mut().for_each(|term| term.set = 0),
        _ => keep_supported(open, rest, geometry),
    }
}

/// Looks for one filling with each candidate. Each that it finds also vouches for the others' digits in it.
fn keep_supported(terms: &mut [Term], total: i64, geometry: &Geometry) {
    let mut differ = [[false; MOST_OPEN]; MOST_OPEN];
    for (at, term) in terms.iter().enumerate() {
        (0..at).for_each(|other| differ[at][other] = geometry.sees(term.cell, terms[other].cell));
    }
    let mut kept = [0; MOST_OPEN];
    for at in 0..terms.len() {
        for digit in set::digits(terms[at].set & !kept[at]) {
            let filling = &mut [Term::default(); MOST_OPEN][..terms.len()];
            filling.copy_from_slice(terms);
            filling[at].set = set::only(digit);
            if fill(filling, 0, total, &differ) {
                kept.iter_mut().zip(&*filling).for_each(|(kept, term)| *kept |= term.set);
            }
        }
        terms[at].set = kept[at];
    }
}

/// Picks a digit for each term from `at` on, if they can make `rest`.
fn fill(terms: &mut [Term], at: usize, rest: i64, differ: &[[bool; MOST_OPEN]; MOST_OPEN]) -> bool {
    let Some(&term) = terms.get(at) else { return true };
    let taken = (0..at).filter(|&other| differ[at][other]).fold(0, |taken, other| taken | terms[other].set);
    for digit in set::digits(term.within(rest, bounds(&terms[at + 1..])) & !taken) {
        terms[at].set = set::only(digit);
        if fill(terms, at + 1, rest - term.weight * i64::from(digit), differ) {
            return true;
        }
    }
    terms[at] = term;
    false
}
