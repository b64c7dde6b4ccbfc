//! Propagation: naked singles, hidden singles and locked candidates, for all lanes at once.
//!
//! A *triad* is the three cells where a row or a column crosses a box. Within a band or a stack,
//! a digit's three triads pair off the lines with the boxes, and there are only six such pairings.
//! Keeping just the triads of the pairings that are still possible finds every locked candidate.
//!
//! ```text
//!          box 0   box 1   box 2
//! line 0  [x x x] [. . .] [. . .]     one of the six pairings
//! line 1  [. . .] [. . .] [x x x]
//! line 2  [. . .] [x x x] [. . .]
//! ```
//!
//! A *sweep* does that for each digit in turn, first in the bands and then in the stacks. A digit
//! left with one place in a column *claims* the cell, and the later digits leave it at once. The
//! earlier ones leave it when the sweep ends by counting the cells' candidates.

use super::planes::{Places, Planes, any, others, three};
use super::vector::Vector;

/// What is known about each cell, and scratch space, for the lanes of one round.
pub(super) struct Propagation<V> {
    /// The cell had several candidates at the last count.
    pub(super) open: [V; 81],
    /// No digit has claimed the cell in this sweep.
    free: [V; 81],
    /// By band and column, for the digit at hand.
    vertical: [[Triad<V>; 9]; 3],
    /// No contradiction has shown.
    pub(super) alive: V,
    /// Some cell was open at the last count.
    pub(super) unsolved: V,
    /// A cell has closed since the last rest.
    pub(super) stirring: V,
    /// Several have. After only one, a guess gains more than another sweep.
    pub(super) moving: V,
}

/// One digit in one triad.
#[derive(Clone, Copy)]
struct Triad<V> {
    /// It is a candidate there.
    has: V,
    /// It is the only candidate of a cell there.
    fixed: V,
}

impl<V: Vector> Propagation<V> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let all = V::all();
        let vertical = [[Triad { has: all, fixed: all }; 9]; 3];
        Self {
            open: [all; 81],
            free: [all; 81],
            vertical,
            alive: all,
            unsolved: all,
            stirring: all,
            moving: all,
        }
    }

    #[inline(always)]
    pub(super) fn start(&mut self, planes: &mut Planes<V>, busy: V) {
        self.alive = busy;
        self.recount(planes);
        self.rest();
    }

    /// Takes note of candidates that were removed from outside.
    #[inline(always)]
    pub(super) fn recount(&mut self, planes: &mut Planes<V>) {
        self.count::<false>(planes);
    }

    #[inline(always)]
    pub(super) fn rest(&mut self) {
        [self.stirring, self.moving] = [V::opaque_none(); 2];
    }

    #[inline(always)]
    pub(super) fn sweep(&mut self, planes: &mut Planes<V>) {
        for digit in planes.iter_mut() {
            self.sweep_digit(digit);
        }
        self.count::<true>(planes);
    }

    #[inline(always)]
    fn sweep_digit(&mut self, planes: &mut Places<V>) {
        for band in 0..3 {
            self.sweep_band(planes, band);
        }
        for stack in 0..3 {
            self.sweep_stack(planes, stack);
        }
    }

    #[inline(always)]
    fn sweep_band(&mut self, planes: &mut Places<V>, band: usize) {
        let by_stack = three!(stack => {
            let cells = three!(row => three!(k => band * 27 + row * 9 + stack * 3 + k));
            let has = three!(row => three!(k => planes[cells[row][k]] & self.free[cells[row][k]]));
            three!(row => three!(k => planes[cells[row][k]] = has[row][k]));
            let fixed = three!(row => three!(k => has[row][k].without(self.open[cells[row][k]])));
            three!(k => self.vertical[band][stack * 3 + k].fixed = any(three!(row => fixed[row][k])));
            three!(row => Triad { has: any(has[row]), fixed: any(fixed[row]) })
        });
        let possible = pair_off(three!(row => three!(stack => by_stack[stack][row])));
        // Loading the planes again is quicker than the spills of keeping them.
        std::hint::black_box(&mut *planes);
        three!(stack => three!(k => {
            self.vertical[band][stack * 3 + k].has = any(three!(row => {
                let cell = band * 27 + row * 9 + stack * 3 + k;
                planes[cell] = planes[cell] & possible[row][stack];
                planes[cell]
            }));
        }));
    }

    #[inline(always)]
    fn sweep_stack(&mut self, planes: &mut Places<V>, stack: usize) {
        let possible = pair_off(three!(k => three!(band => self.vertical[band][stack * 3 + k])));
        self.alive = self.alive & any(possible[0]);
        three!(k => three!(band => {
            let cells = three!(row => band * 27 + row * 9 + stack * 3 + k);
            let has = three!(row => planes[cells[row]] & possible[k][band]);
            let elsewhere = either(others(possible[k], band));
            three!(row => {
                planes[cells[row]] = has[row];
                self.free[cells[row]] = self.free[cells[row]] & (elsewhere | either(others(has, row)));
            });
        }));
    }

    /// Finds the open cells. `AFTER_SWEEP`, it also leaves each claimed cell to its claimant, which
    /// is its highest candidate.
    #[inline(always)]
    fn count<const AFTER_SWEEP: bool>(&mut self, planes: &mut Planes<V>) {
        let (mut alive, mut unsolved) = (self.alive, V::none());
        let (mut stirring, mut moving) = (self.stirring, self.moving);
        for (cell, was_open) in self.open.iter_mut().enumerate() {
            let free = if AFTER_SWEEP { std::mem::replace(&mut self.free[cell], V::all()) } else { V::all() };
            let (mut once, mut twice) = (planes[8][cell], V::none());
            for digit in (0..8).rev() {
                let has = planes[digit][cell];
                let shared = has & once;
                if AFTER_SWEEP {
                    planes[digit][cell] = has ^ shared.without(free);
                }
                (once, twice) = (once | has, twice | shared);
            }
            let open = twice & free;
            let closes = std::mem::replace(was_open, open).without(open);
            (alive, unsolved) = (alive & once, unsolved | open);
            (stirring, moving) = (stirring | closes, moving | stirring & closes);
        }
        (self.alive, self.unsolved, self.stirring, self.moving) = (alive, unsolved, stirring, moving);
    }

    /// Ends a round by checking that every unit still has every digit. After that, a lane that is
    /// alive and has no open cell holds a solution, whatever the sweeps did.
    #[inline(always)]
    pub(super) fn finish(&mut self, planes: &Planes<V>) {
        for digit in planes {
            self.alive = self.alive & in_every_unit(digit);
        }
    }
}

#[inline(always)]
fn either<V: Vector>([a, b]: [V; 2]) -> V {
    a | b
}

/// Of a band's or a stack's triads, by line and box, those that belong to a possible pairing.
#[inline(always)]
fn pair_off<V: Vector>(triads: [[Triad<V>; 3]; 3]) -> [[V; 3]; 3] {
    let fixed = three!(line => three!(at => triads[line][at].fixed));
    let can = three!(line => three!(at => triads[line][at].has.without(either(others(fixed[line], at)))));
    // The pairings are the three wrapped diagonals in each direction, by their box in line 0.
    let rightward = three!(at => can[0][at] & can[1][(at + 1) % 3] & can[2][(at + 2) % 3]);
    let leftward = three!(at => can[0][at] & can[1][(at + 2) % 3] & can[2][(at + 1) % 3]);
    three!(line => three!(at => rightward[(at + 3 - line) % 3] | leftward[(at + line) % 3]))
}

#[inline(always)]
fn in_every_unit<V: Vector>(planes: &Places<V>) -> V {
    let (mut found, mut in_column) = (V::all(), [V::none(); 9]);
    for band in 0..3 {
        let mut in_row = [V::none(); 3];
        three!(stack => {
            let has = three!(row => three!(k => planes[band * 27 + row * 9 + stack * 3 + k]));
            let down = three!(k => any(three!(row => has[row][k])));
            three!(k => in_column[stack * 3 + k] = in_column[stack * 3 + k] | down[k]);
            in_row = three!(row => in_row[row] | any(has[row]));
            found = found & any(down);
        });
        found = found & in_row[0] & in_row[1] & in_row[2];
    }
    for column in in_column {
        found = found & column;
    }
    found
}
