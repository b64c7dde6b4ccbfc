//! The candidates that are left, as a bit set for each group, and the singles that follow from them.

use super::gaps::Gaps;
use super::geometry::{Candidate, Geometry, positions};
use crate::grid::Grid;

/// A group has lost its last candidate.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeadEnd {
    pub(super) group: usize,
}

/// A state of a [`Board`] that it can go back to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Mark(usize);

/// A puzzle in the course of being solved.
///
/// Between calls every group is either settled, with an empty set, or has two or more candidates.
/// After a [`DeadEnd`] that holds again only once the board is rewound.
pub(super) struct Board {
    pub(super) geometry: &'static Geometry,
    /// By group.
    sets: Vec<u32>,
    /// A rewind leaves stale digits in the cells that it opens.
    grid: Grid,
    /// The candidates taken out of the sets, oldest first.
    trail: Vec<Candidate>,
    /// Groups that have come down to one candidate.
    singles: Vec<u16>,
}

impl Board {
    /// `puzzle` with all singles placed, or `None` if that already shows it to have no solution.
    pub(super) fn new(puzzle: &Grid) -> Option<Self> {
        let mut board = Self::unsettled(puzzle)?;
        board.place_singles().ok()?;
        Some(board)
    }

    /// The same, for the solutions that lack `unwanted`, whose cell must be blank.
    pub(super) fn without(puzzle: &Grid, unwanted: Candidate) -> Option<Self> {
        let mut board = Self::unsettled(puzzle)?;
        board.deny(&[unwanted]).ok()?;
        Some(board)
    }

    fn unsettled(puzzle: &Grid) -> Option<Self> {
        let (shape, digits) = (puzzle.shape(), puzzle.digits());
        let (side, cells) = (shape.side(), shape.cell_count());
        let geometry = Geometry::of(shape);
        let gaps = Gaps::of(puzzle)?;
        let mut sets = vec![0; 4 * cells];
        let blanks = (0..cells).filter(|&cell| digits[cell] == 0);
        for cell in blanks.clone() {
            for digit in positions(gaps.in_cell(cell)) {
                for (group, bit) in geometry.groups_of(Candidate::new(cell, digit)) {
                    sets[group] |= bit;
                }
            }
        }
        let unplaced = (0..3 * side)
            .flat_map(|unit| positions(gaps.in_unit(unit)).map(move |digit| geometry.group_of(unit, digit)));
        let mut singles = Vec::with_capacity(sets.len());
        blanks.chain(unplaced).try_for_each(|group| {
            if has_one_at_most(sets[group]) {
                singles.push(group as u16);
            }
            (sets[group] != 0).then_some(())
        })?;
        Some(Self { geometry, sets, grid: puzzle.clone(), trail: Vec::with_capacity(4 * cells), singles })
    }

    /// The candidates of each group; none once it is settled.
    pub(super) fn sets(&self) -> &[u32] {
        &self.sets
    }

    /// The digits of the settled cells. Those of the other cells mean nothing.
    pub(super) fn grid(&self) -> &Grid {
        &self.grid
    }

    pub(super) fn allows(&self, candidate: Candidate) -> bool {
        self.sets[candidate.cell()] >> candidate.digit() & 1 != 0
    }

    /// Every candidate, cell by cell in row order, smallest digit first.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let cells = self.sets[..self.geometry.shape.cell_count()].iter().enumerate();
        cells.flat_map(|(cell, &set)| self.geometry.members(cell, set))
    }

    /// The first of the open groups with the fewest candidates, or `None` if the grid is solved.
    pub(super) fn smallest_group(&self) -> Option<usize> {
        let is_pair = |&set: &u32| set != 0 && has_one_at_most(set & (set - 1));
        self.sets.iter().position(is_pair).or_else(|| {
            // Less one, a settled group's size wraps round to the largest of all.
            let key = |(group, set): (u32, &u32)| set.count_ones().wrapping_sub(1) << 16 | group;
            let group = usize::from((0..).zip(&self.sets).map(key).min()? as u16);
            (self.sets[group] != 0).then_some(group)
        })
    }

    /// Places `candidate`, which must be allowed, and the singles that follow.
    pub(super) fn assume(&mut self, candidate: Candidate) -> Result<(), DeadEnd> {
        self.place(candidate)?;
        self.place_singles()
    }

    /// Rules out `candidates`, none of which may be placed, and places the singles that follow.
    pub(super) fn deny(&mut self, candidates: &[Candidate]) -> Result<(), DeadEnd> {
        for &candidate in candidates {
            if self.allows(candidate) {
                self.remove(candidate)?;
            }
        }
        self.place_singles()
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub(super) fn rewind(&mut self, mark: Mark) {
        self.singles.clear();
        for candidate in self.trail.drain(mark.0..) {
            for (group, bit) in self.geometry.groups_of(candidate) {
                self.sets[group] |= bit;
            }
        }
    }

    fn place_singles(&mut self) -> Result<(), DeadEnd> {
        while let Some(group) = self.singles.pop().map(usize::from) {
            // The same candidate is often the last of several groups, and settles them all.
            if let Some(position) = positions(self.sets[group]).next() {
                self.place(self.geometry.member(group, position))?;
            }
        }
        Ok(())
    }

    fn place(&mut self, candidate: Candidate) -> Result<(), DeadEnd> {
        let groups = self.geometry.groups_of(candidate);
        for (group, bit) in groups {
            for rival in self.geometry.members(group, self.sets[group] & !bit) {
                self.remove(rival)?;
            }
        }
        for (group, _) in groups {
            self.sets[group] = 0;
        }
        self.trail.push(candidate);
        self.grid.digits_mut()[candidate.cell()] = candidate.digit() as u8 + 1;
        Ok(())
    }

    #[inline(always)]
    fn remove(&mut self, candidate: Candidate) -> Result<(), DeadEnd> {
        self.trail.push(candidate);
        for (group, bit) in self.geometry.groups_of(candidate) {
            let left = self.sets[group] & !bit;
            self.sets[group] = left;
            if has_one_at_most(left) {
                if left == 0 {
                    return Err(DeadEnd { group });
                }
                self.singles.push(group as u16);
            }
        }
        Ok(())
    }
}

fn has_one_at_most(set: u32) -> bool {
    set & set.wrapping_sub(1) == 0
}
