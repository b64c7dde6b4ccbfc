//! Aligned exclusion: try every way to fill two or three cells, and drop the ways that would leave
//! nothing for a cell that sees them all. A candidate that is in no way left can go.

use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::geometry::PEERS;
use crate::rate::sets::{Candidate, Candidates, Cells, Nine};

pub(in crate::rate) fn pair(board: &Board) -> Option<Deduction> {
    let small = board.candidates.cells_with::<2>();
    watched(board.candidates.cells(), small).find_map(|(first, rest, watchers)| {
        watched(rest, watchers).find_map(|(second, _, watchers)| {
            Group { board, cells: [first, second], watchers }.deduction(Technique::AlignedPairExclusion)
        })
    })
}

pub(in crate::rate) fn triple(board: &Board) -> Option<Deduction> {
    let small = board.candidates.cells_with::<2>() | board.candidates.cells_with::<3>();
    watched(board.candidates.cells(), small).find_map(|(first, rest, watchers)| {
        watched(rest, watchers).find_map(|(second, rest, watchers)| {
            watched(rest, watchers).find_map(|(third, _, watchers)| {
                let cells = [first, second, third];
                // The scale asks that one of the three be small itself, and see another.
                let all: Cells = cells.into_iter().collect();
                (all & small).iter().find(|&cell| PEERS[cell].meets(all))?;
                Group { board, cells, watchers }.deduction(Technique::AlignedTripleExclusion)
            })
        })
    })
}

/// Each of `cells` that two or more `watchers` see, with the cells after it and those watchers.
fn watched(mut cells: Cells, watchers: Cells) -> impl Iterator<Item = (usize, Cells, Cells)> {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    for watcher in watchers.iter() {
        twice |= once & PEERS[watcher];
        once |= PEERS[watcher];
    }
    cells &= twice;
    cells.iter().map(move |cell| {
        cells = cells.without_first();
        (cell, cells, watchers & PEERS[cell])
    })
}

struct Group<'a, const N: usize> {
    board: &'a Board,
    cells: [usize; N],
    /// Cells of at most `N` candidates that see all of `cells`.
    watchers: Cells,
}

impl<const N: usize> Group<'_, N> {
    fn deduction(&self, technique: Technique) -> Option<Deduction> {
        let mut unused = self.cells.map(|cell| self.board.digits[cell]);
        // With one watcher that the cells could empty, this would be a subset or a small wing.
        let all = unused.iter().fold(Nine::NONE, |all, &digits| all | digits);
        let (mut needs, mut count) = ([Nine::NONE; 20], 0);
        for watcher in self.watchers.iter() {
            needs[count] = self.board.digits[watcher];
            count += usize::from((needs[count] - all).is_empty());
        }
        if count < 2 {
            return None;
        }
        self.fill(0, [Nine::NONE; N], &needs[..count], &mut unused);
        if unused == [Nine::NONE; N] {
            return None;
        }
        let victims = self.cells.iter().zip(unused);
        let victims: Candidates = victims
            .flat_map(|(&cell, digits)| digits.iter().map(move |digit| Candidate::new(cell, digit)))
            .collect();
        let terms = vec![Term::Cells(self.cells.into_iter().collect()), Term::Cells(self.watchers)];
        let wording = "{0} must be filled in a way that leaves a digit for each of {1}";
        Some(Deduction::new(technique, Effect::Remove(victims), wording, terms))
    }

    /// Strikes from `unused` the digits of every way that starts with the first `filled` of `way`,
    /// and leaves a digit of each of `needs`.
    fn fill(&self, filled: usize, mut way: [Nine; N], needs: &[Nine], unused: &mut [Nine; N]) {
        let cell = self.cells[filled];
        let (mut options, mut taken) = (self.board.digits[cell], Nine::NONE);
        for (&earlier, &digit) in self.cells.iter().zip(&way).take(filled) {
            taken |= digit;
            options -= if PEERS[cell].has(earlier) { digit } else { Nine::NONE };
        }
        for &need in needs {
            let left = need - taken;
            options -= if left.without_first().is_empty() { left } else { Nine::NONE };
        }
        if filled + 1 < N {
            for digit in options.iter() {
                way[filled] = Nine::of(digit);
                way[filled + 1..].fill(Nine::ALL);
                if way.iter().zip(&*unused).any(|(&way, &unused)| !(way & unused).is_empty()) {
                    self.fill(filled + 1, way, needs, unused);
                }
            }
        } else if !options.is_empty() {
            way[filled] = options;
            unused.iter_mut().zip(way).for_each(|(unused, used)| *unused -= used);
        }
    }
}
