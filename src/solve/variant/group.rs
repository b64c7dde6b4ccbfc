//! Cells that differ, and whose digits together are one of a few sets.
//!
//! A row has one such set, and a cage one for each way to make its total. Which of them it holds is
//! a variable like a cell, so the search can guess at it and learn about it.

use super::board::{Board, Cause, DeadEnd, Literal, Set, Sets, Var, bits, is_single};
use super::cells::Cells;

/// A choice's values must fit a set.
pub(super) const MAX_MIXES: usize = Set::BITS as usize;

pub(super) struct Group {
    pub(super) cells: Vec<Var>,
    pub(super) members: Cells,
    /// Its values are the places in `mixes`. `None` if there is only one.
    choice: Option<Var>,
    mixes: [Set; MAX_MIXES],
    /// For each digit, the mixes that hold it.
    holding: [Set; 16],
    pub(super) overlaps: Vec<Overlap>,
}

/// How a group meets another.
pub(super) struct Overlap {
    ours: Vec<Var>,
    theirs: Vec<Var>,
    other: u32,
}

impl Group {
    pub(super) fn new(members: Cells, sets: &[Set], board: &mut Board) -> Self {
        let (mut mixes, mut holding) = ([0; MAX_MIXES], [0; 16]);
        for (at, &mix) in sets.iter().enumerate() {
            mixes[at] = mix;
            bits(mix).for_each(|digit| holding[digit] |= 1 << at);
        }
        let choice = (sets.len() > 1).then(|| board.add_var(sets.len()));
        Self { cells: members.iter().collect(), members, choice, mixes, holding, overlaps: Vec::new() }
    }

    pub(super) fn vars(&self) -> impl Iterator<Item = Var> {
        self.cells.iter().copied().chain(self.choice)
    }

    pub(super) fn overlap(&self, other: &Self, id: u32) -> Option<Overlap> {
        self.choice.or(other.choice)?;
        let shared = self.members & other.members;
        (!shared.is_empty() && shared.len() > 1).then(|| Overlap {
            ours: (self.members - shared).iter().collect(),
            theirs: (other.members - shared).iter().collect(),
            other: id,
        })
    }

    #[inline]
    pub(super) fn propagate(&self, id: u32, groups: &[Group], board: &mut Board) -> Result<(), DeadEnd> {
        let (mut once, mut twice, mut placed) = (0, 0, 0);
        for &cell in &self.cells {
            let set = board.sets[cell];
            twice |= once & set;
            once |= set;
            placed |= if is_single(set) { set } else { 0 };
        }
        let (mut possible, mut needed) = (self.mixes[0], self.mixes[0]);
        if let Some(choice) = self.choice {
            let mut fitting = 0;
            (possible, needed) = (0, !0);
            for at in bits(board.sets[choice]) {
                let mix = self.mixes[at];
                let fits = self
                    .cells
                    .iter()
                    .fold(mix & !once == 0, |fits, &cell| fits & (board.sets[cell] & mix != 0));
                let mask = if fits { !0 } else { 0 };
                fitting |= 1 << at & mask;
                possible |= mix & mask;
                needed &= mix | !mask;
            }
            board.narrow(choice, fitting, Cause::Unfit(id))?;
        }
        if once & !possible != 0 {
            for &cell in &self.cells {
                board.narrow(cell, possible, Cause::Unchosen(id))?;
            }
        }
        needed &= !placed;
        for digit in bits(needed & !twice) {
            // With no place at all, the first cell is as good as any for the dead end.
            let place = self.cells.iter().find(|&&cell| board.sets[cell] >> digit & 1 != 0);
            board.narrow(*place.unwrap_or(&self.cells[0]), 1 << digit, Cause::LastPlace(id, digit as u8))?;
        }
        needed &= twice;
        if needed != 0 {
            for overlap in &self.overlaps {
                let confined = needed & !board.sets.union(&overlap.ours);
                if confined == 0 {
                    continue;
                }
                for digit in bits(confined & board.sets.union(&overlap.theirs)) {
                    for &cell in &overlap.theirs {
                        board.narrow(cell, !(1 << digit), Cause::Confined(id, digit as u8))?;
                    }
                }
                let other = &groups[overlap.other as usize];
                if let Some(choice) = other.choice {
                    for digit in bits(confined) {
                        board.narrow(choice, other.holding[digit], Cause::Confined(id, digit as u8))?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The group must hold `digit`, and no cell outside `places` can.
    pub(super) fn explain_places(
        &self,
        digit: u8,
        is_place: impl Fn(Var) -> bool,
        premises: &mut Vec<Literal>,
    ) {
        premises
            .extend(self.cells.iter().map(|&var| Literal { var, set: Set::from(!is_place(var)) << digit }));
        premises.extend(self.choice.map(|var| Literal { var, set: !self.holding[usize::from(digit)] }));
    }

    pub(super) fn explain_unchosen(&self, digits: Set, premises: &mut Vec<Literal>) {
        let set = bits(digits).fold(0, |set, digit| set | self.holding[digit]);
        premises.extend(self.choice.map(|var| Literal { var, set }));
    }

    pub(super) fn explain_unfit(
        &self,
        mut choices: Set,
        sets: &Sets,
        blamed: &Sets,
        premises: &mut Vec<Literal>,
    ) {
        let missing = !sets.union(&self.cells);
        while let Some(at) = bits(choices).next() {
            let mix = self.mixes[at];
            let barring = self.cells.iter().filter(|&&cell| sets[cell] & mix == 0);
            if let Some(&var) = barring.min_by_key(|&&cell| (blamed[cell] == 0, mix & !blamed[cell] != 0)) {
                premises.push(Literal { var, set: mix });
                choices &= !(1 << at);
            } else {
                let digit = (mix & missing).trailing_zeros() as usize;
                premises.extend(self.cells.iter().map(|&var| Literal { var, set: 1 << digit }));
                choices &= !self.holding[digit];
            }
        }
    }
}

/// The sets of `size` of `digits`, with this total if there is one. `None` if they are too many.
pub(super) fn mixes(digits: Set, size: usize, total: Option<i64>) -> Option<Vec<Set>> {
    fn extend(mix: Set, digits: Set, size: usize, total: Option<i64>, found: &mut Vec<Set>) -> Option<()> {
        if size == 0 {
            found.extend(total.is_none_or(|total| total == 0).then_some(mix));
            return (found.len() <= MAX_MIXES).then_some(());
        }
        let count = digits.count_ones() as usize;
        if count < size {
            return Some(());
        }
        let sum_from = |skipped| bits(digits).skip(skipped).take(size).map(|bit| bit as i64 + 1).sum::<i64>();
        if total.is_some_and(|total| total < sum_from(0) || sum_from(count - size) < total) {
            return Some(());
        }
        let (lowest, rest) = (digits.trailing_zeros(), digits & (digits - 1));
        extend(mix | 1 << lowest, rest, size - 1, total.map(|total| total - i64::from(lowest) - 1), found)?;
        extend(mix, rest, size, total, found)
    }
    let mut found = Vec::new();
    extend(0, digits, size, total, &mut found).map(|()| found)
}
