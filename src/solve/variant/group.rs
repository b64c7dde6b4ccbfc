//! Cells that differ, and whose digits together are one of a few mixes.
//!
//! A house has one mix, and a cage one for each way to make its total. Which of them it holds is a
//! variable like a cell, so the search can guess at it and learn about it.

use std::hint::select_unpredictable;

use super::board::{Board, Cause, DeadEnd, Set, Sets, Var, bits, is_single};
use super::cells::Cells;
use super::mixes::Mixes;

pub(super) struct Group {
    pub(super) cells: Vec<Var>,
    pub(super) members: Cells,
    /// Its values are the places in `mixes`. A house has none.
    pub(super) choice: Option<Var>,
    mixes: Mixes,
    /// For each digit, the mixes that hold it.
    pub(super) holding: [Set; 16],
}

impl Group {
    pub(super) fn new(members: Cells, mixes: Mixes, choice: Option<Var>) -> Self {
        let mut holding = [0; 16];
        for (at, &mix) in mixes.all().iter().enumerate() {
            bits(mix).for_each(|digit| holding[digit] |= 1 << at);
        }
        Self { cells: members.to_vec(), members, choice, mixes, holding }
    }

    pub(super) fn vars(&self) -> impl Iterator<Item = Var> {
        self.cells.iter().copied().chain(self.choice)
    }

    /// The digits that all its mixes hold.
    pub(super) fn always_needed(&self) -> Set {
        self.mixes.all().iter().fold(!0, |needed, mix| needed & mix)
    }

    /// Puts `digit`, which the group must hold, in its only place.
    #[inline]
    pub(super) fn place(&self, id: usize, digit: usize, board: &mut Board) -> Result<(), DeadEnd> {
        // With no place at all, the first cell is as good as any for the dead end.
        let place = self.cells.iter().fold(self.cells[0], |place, &cell| {
            select_unpredictable(board.sets[cell] >> digit & 1 != 0, cell, place)
        });
        board.narrow(place, 1 << digit, Cause::LastPlace(id as u32, digit as u8))
    }

    /// Keeps only the mixes that hold `digit`.
    pub(super) fn require(&self, digit: usize, cause: Cause, board: &mut Board) -> Result<(), DeadEnd> {
        self.choice.map_or(Ok(()), |choice| board.narrow(choice, self.holding[digit], cause))
    }

    /// Narrows the choice and the cells by each other. Returns the digits that the group must now hold.
    pub(super) fn fit_mixes(&self, id: usize, board: &mut Board) -> Result<Set, DeadEnd> {
        let Some(choice) = self.choice else { return Ok(self.always_needed()) };
        let mut sets = [0; 16];
        sets.iter_mut().zip(&self.cells).for_each(|(set, &cell)| *set = board.sets[cell]);
        let fit = self.mixes.fit(board.sets[choice], &sets[..self.cells.len()]);
        board.narrow(choice, fit.mixes, Cause::Unfit(id as u32))?;
        for at in bits(fit.narrowed) {
            board.narrow(self.cells[at], fit.sets[at], Cause::Unmixed(id as u32))?;
        }
        Ok(fit.needed)
    }

    /// The group must hold `digit`, and can only where `is_place`.
    pub(super) fn explain_places(&self, digit: u8, is_place: impl Fn(Var) -> bool, blamed: &mut Sets) {
        self.cells.iter().for_each(|&cell| blamed[cell] |= Set::from(!is_place(cell)) << digit);
        self.choice.iter().for_each(|&choice| blamed[choice] |= !self.holding[usize::from(digit)]);
    }

    /// Why no mix lets `cell` hold any of `digits`.
    pub(super) fn explain_unmixed(&self, cell: Var, digits: Set, sets: &Sets, blamed: &mut Sets) {
        let Some(choice) = self.choice else { return };
        let holding = bits(digits).fold(0, |mixes, digit| mixes | self.holding[digit]);
        blamed[choice] |= holding & !sets[choice];
        let mixed = bits(holding & sets[choice]).fold(0, |mixed, at| mixed | self.mixes.all()[at]);
        let wanted = if is_single(digits) { mixed & !digits } else { mixed };
        for &other in self.cells.iter().filter(|&&other| other != cell) {
            blamed[other] |= wanted & !sets[other];
        }
    }

    /// Why the cells can hold none of `mixes`.
    pub(super) fn explain_unfit(&self, mut mixes: Set, sets: &Sets, blamed: &mut Sets) {
        let missing = !sets.union(&self.cells);
        while let Some(at) = bits(mixes).next() {
            let mix = self.mixes.all()[at];
            mixes &= !(1 << at);
            let barring = self.cells.iter().filter(|&&cell| sets[cell] & mix == 0);
            if let Some(&cell) = barring.min_by_key(|&&cell| mix & !blamed[cell] != 0) {
                blamed[cell] |= mix;
            } else if let Some(digit) = bits(mix & missing).next() {
                self.cells.iter().for_each(|&cell| blamed[cell] |= 1 << digit);
                mixes &= !self.holding[digit];
            } else {
                self.cells.iter().for_each(|&cell| blamed[cell] |= mix & !sets[cell]);
            }
        }
    }
}
