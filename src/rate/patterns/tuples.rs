//! The search under subsets and fish: some sets that have only as many members as they are many.

use crate::rate::sets::Nine;

/// Offers `visit` each choice of `count` of `sets` that has `size` members in all, as the choice
/// and those members, until it returns something. Sets of fewer than two members are left out.
pub(super) fn search<T>(
    sets: &[Nine; 9],
    count: usize,
    size: usize,
    mut visit: impl FnMut(Nine, Nine) -> Option<T>,
) -> Option<T> {
    let usable = (0..9).fold(0, |usable, at| usable | u16::from((2..=size).contains(&sets[at].len())) << at);
    Search { sets, size, visit: &mut visit }.extend(Nine::NONE, Nine::NONE, Nine(usable), count)
}

struct Search<'a, V> {
    sets: &'a [Nine; 9],
    size: usize,
    visit: &'a mut V,
}

impl<T, V: FnMut(Nine, Nine) -> Option<T>> Search<'_, V> {
    fn extend(&mut self, chosen: Nine, members: Nine, mut rest: Nine, missing: usize) -> Option<T> {
        while rest.len() >= missing {
            let next = rest.first();
            rest = rest.without_first();
            let (chosen, members) = (chosen | Nine::of(next), members | self.sets[next]);
            let found = match missing {
                1 if members.len() == self.size => (self.visit)(chosen, members),
                2.. if members.len() <= self.size => self.extend(chosen, members, rest, missing - 1),
                _ => None,
            };
            if found.is_some() {
                return found;
            }
        }
        None
    }
}
