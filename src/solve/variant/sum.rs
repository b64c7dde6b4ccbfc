//! A weighted sum, which bounds each of its cells by the bounds of the others.
//!
//! It is cut into parts whose cells see each other, since their bounds are tighter: see [`Least`]. When
//! three cells or two are open, each keeps only the digits that make the total with the others'.

use super::board::{Board, Cause, DeadEnd, NO_VAR, Set, Sets, Var, bits, first, is_single, kept_if};
use super::cells::Cells;
use super::equation::Equation;
use super::least::{Least, turn};

/// A cell of up to this weight may spread it over several parts. The places of a decimal number do not.
const MOST_SPREAD: i64 = 4;

pub(super) struct Sum {
    equation: Equation,
    parts: Vec<Part>,
    /// The total, in the terms of [`Part::least`] from the bottom and from the top.
    totals: [i64; 2],
    /// About how much tighter the parts' bounds are than the cells' own.
    crowding: i64,
}

/// Cells that differ, and have one weight.
struct Part {
    cells: Vec<Var>,
    /// Without its sign.
    weight: i64,
    is_negative: bool,
}

impl Part {
    fn is_mirrored(&self, from_top: bool) -> bool {
        from_top != self.is_negative
    }

    #[inline]
    fn least(&self, from_top: bool, set_of: impl Fn(Var) -> Set + Copy) -> Least {
        Least::of(self.cells.iter().map(move |&cell| turn(set_of(cell), self.is_mirrored(from_top))))
    }

    /// Blames what its least rests on, but for `var`. It spares the cells that `slack` can pay for.
    fn blame(
        &self,
        var: Var,
        from_top: bool,
        set_of: impl Fn(Var) -> Set,
        slack: &mut i64,
        blamed: &mut Sets,
    ) {
        let turned = |set| turn(set, self.is_mirrored(from_top));
        let sets = &mut [0; 16][..self.cells.len()];
        sets.iter_mut().zip(&self.cells).for_each(|(set, &cell)| *set = turned(set_of(cell)));
        let others = self.cells.iter().enumerate().filter(|&(_, &cell)| cell != var);
        let mut least = Least::of(sets.iter().copied());
        for (at, &cell) in others.clone() {
            let own = sets[at];
            sets[at] |= turned(!blamed[cell]);
            let eased = Least::of(sets.iter().copied());
            match *slack - self.weight * (least.sum - eased.sum) {
                left @ 0.. => (least, *slack) = (eased, left),
                _ => sets[at] = own,
            }
        }
        others.for_each(|(at, &cell)| blamed[cell] |= turned(least.rests_on(sets[at])));
    }
}

impl Sum {
    pub(super) fn new(equation: Equation, sees: &[Cells], houses: &[Cells]) -> Self {
        let (mut parts, mut totals, mut crowding) = (Vec::new(), [equation.total, -equation.total], 0);
        let mut left = equation.terms.clone();
        while let Some(&(_, model)) = left.first() {
            let may_spread = |weight: i64| {
                weight.signum() == model.signum() && weight.abs().max(model.abs()) <= MOST_SPREAD
            };
            let alike = left.iter().filter(|&&(_, weight)| weight == model || may_spread(weight));
            let members = clique(alike.map(|&(cell, _)| cell).collect(), sees, houses);
            let weights =
                left.iter().filter(|&&(cell, _)| members.contains(cell)).map(|&(_, weight)| weight.abs());
            let (weight, is_negative, size) =
                (weights.min().unwrap_or(model.abs()), model < 0, members.len() as i64);
            left.retain_mut(|(cell, own)| {
                *own -= if members.contains(*cell) { weight * model.signum() } else { 0 };
                *own != 0
            });
            // A digit is 1 more than its bit's position, or 16 less its mirrored position.
            totals[usize::from(is_negative)] -= weight * size;
            totals[usize::from(!is_negative)] += weight * size * 16;
            crowding += weight * size * (size - 1) / 2;
            parts.push(Part { cells: members.to_vec(), weight, is_negative });
        }
        Self { equation, parts, totals, crowding }
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Var> {
        self.equation.cells()
    }

    /// Its cells and their weights, with those that differ next to each other, and its total.
    pub(super) fn terms_by_part(&self) -> (Vec<(Var, i64)>, i64) {
        let mut terms = self.equation.terms.clone();
        terms.sort_by_key(|(cell, _)| self.parts.iter().position(|part| part.cells.contains(cell)));
        (terms, self.equation.total)
    }

    /// How far the total lies above the lower bound, or below the upper.
    #[inline]
    pub(super) fn room(&self, sets: &Sets, from_top: bool) -> i64 {
        self.room_with(from_top, |cell| sets[cell])
    }

    #[inline]
    fn room_with(&self, from_top: bool, set_of: impl Fn(Var) -> Set + Copy) -> i64 {
        let least = self.parts.iter().map(|part| part.weight * part.least(from_top, set_of).sum);
        self.totals[usize::from(from_top)] - least.sum::<i64>()
    }

    pub(super) fn propagate(&self, id: u32, sees: &[Cells], board: &mut Board) -> Result<(), DeadEnd> {
        // The cells' own bounds are quicker, and mostly show that there is nothing to find.
        let (mut rise, mut fall, mut widest, mut open) = (self.equation.total, -self.equation.total, 0, 0);
        for &(cell, weight) in &self.equation.terms {
            let set = board.sets[cell];
            let [a, b] = [set.trailing_zeros(), (set | 1).ilog2()].map(|bit| weight * i64::from(bit + 1));
            (rise, fall, widest) = (rise - a.min(b), fall + a.max(b), widest.max((a - b).abs()));
            open += usize::from(a != b);
        }
        for (from_top, room) in [(false, rise), (true, fall)] {
            if room < widest + self.crowding {
                self.bound(Cause::Sum(id), from_top, board)?;
            }
        }
        if matches!(open, 2 | 3) { self.match_last_three(Cause::LastThree(id), sees, board) } else { Ok(()) }
    }

    fn bound(&self, cause: Cause, from_top: bool, board: &mut Board) -> Result<(), DeadEnd> {
        let room = self.room(&board.sets, from_top);
        if room < 0 {
            return board.narrow(self.parts[0].cells[0], 0, cause);
        }
        for part in self.parts.iter().filter(|part| room < part.weight * 15) {
            let (least, is_mirrored) =
                (part.least(from_top, |cell| board.sets[cell]), part.is_mirrored(from_top));
            let rise = if part.weight == 1 { room } else { room / part.weight } as u32;
            for &cell in &part.cells {
                let highest = least.freed(turn(board.sets[cell], is_mirrored)) + rise;
                board.narrow(cell, turn(first(highest.min(15) as usize + 1), is_mirrored), cause)?;
            }
        }
        Ok(())
    }

    /// Tries each digit of one cell, and matches up the other two.
    fn match_last_three(&self, cause: Cause, sees: &[Cells], board: &mut Board) -> Result<(), DeadEnd> {
        let (mut open, mut count, mut rest) = ([(NO_VAR, 0); 4], 0, self.equation.total);
        for &(cell, weight) in &self.equation.terms {
            let set = board.sets[cell];
            open[count % 4] = (cell, weight);
            count += usize::from(!is_single(set));
            rest -= i64::from(is_single(set)) * weight * i64::from(set.trailing_zeros() + 1);
        }
        let differ = |p: Var, q: Var| sees[usize::from(p)].contains(q);
        let [(a, x), (b, y), (c, z), _] = open;
        let matched = |barred: [Set; 2], rest: i64| {
            let is_halved = differ(a, b) && (x, y) == (1, 1) && rest % 2 == 0 && (2..=32).contains(&rest);
            let half = if is_halved { 1 << (rest / 2 - 1) } else { 0 };
            let first = board.sets[a] & !barred[0] & !half & partners(board.sets[b] & !barred[1], y, x, rest);
            [first, partners(first, x, y, rest)]
        };
        let kept = match count {
            ..2 => return Ok(()),
            2 => {
                let [first, second] = matched([0; 2], rest);
                [first, second, 0]
            }
            _ => bits(board.sets[c]).fold([0; 3], |kept, bit| {
                let barred = [a, b].map(|cell| Set::from(differ(cell, c)) << bit);
                let [first, second] = matched(barred, rest - z * (bit as i64 + 1));
                [kept[0] | first, kept[1] | second, kept[2] | Set::from(first != 0) << bit]
            }),
        };
        [a, b, c]
            .into_iter()
            .zip(kept)
            .take(count)
            .try_for_each(|(cell, keep)| board.narrow(cell, keep, cause))
    }

    /// Why `var` cannot be any of `digits`, with few cells open. One of those is blamed only for the digits
    /// that could make the total, and the rest for all that they lack.
    pub(super) fn explain_last_three(&self, var: Var, digits: Set, sets: &Sets, blamed: &mut Sets) {
        let terms = &self.equation.terms;
        let others = terms.iter().filter(|&&(cell, _)| cell != var);
        let Some(&(spared, weight)) = others.max_by_key(|&&(cell, _)| sets[cell].count_ones()) else {
            return;
        };
        let (mut own, mut third, mut rest) = (0, (1, 0), self.equation.total);
        for &(cell, weight) in terms.iter().filter(|&&(cell, _)| cell != spared) {
            match sets[cell] {
                _ if cell == var => own = weight,
                set if is_single(set) => rest -= weight * i64::from(set.trailing_zeros() + 1),
                set => third = (set, weight),
            }
            blamed[cell] |= kept_if(cell != var, !sets[cell]);
        }
        let wanted =
            bits(third.0).map(|bit| partners(digits, own, weight, rest - third.1 * (bit as i64 + 1)));
        blamed[spared] |= wanted.fold(0, |union, set| union | set) & !sets[spared];
    }

    /// Why `var` cannot be any of `digits`: each makes the sum too high or too low.
    pub(super) fn explain(&self, var: Var, mut digits: Set, sets: &Sets, blamed: &mut Sets) {
        let is_negative = self.equation.terms.iter().any(|&(cell, weight)| cell == var && weight < 0);
        for from_top in [false, true] {
            let turned = |set| turn(set, from_top != is_negative);
            let mut beyond = digits;
            while beyond != 0 {
                let set_of = |cell| if cell == var { beyond } else { sets[cell] };
                let mut slack = -self.room_with(from_top, set_of) - 1;
                if slack >= 0 {
                    self.parts.iter().for_each(|part| part.blame(var, from_top, set_of, &mut slack, blamed));
                    digits &= !beyond;
                    break;
                }
                beyond = turned(turned(beyond) & (turned(beyond) - 1));
            }
        }
        debug_assert_eq!(digits, 0);
    }
}

/// Some of `cells` that all see each other: the most that one house has, and any that see those.
fn clique(cells: Cells, sees: &[Cells], houses: &[Cells]) -> Cells {
    let mut members =
        houses.iter().map(|&house| house & cells).max_by_key(|shared| shared.len()).unwrap_or_default();
    let mut joinable = members.iter().fold(cells, |joinable, cell| joinable & sees[usize::from(cell)]);
    while let Some(cell) = joinable.iter().next()
        && members.len() < 16
    {
        members.insert(cell);
        joinable = joinable & sees[usize::from(cell)];
    }
    members
}

/// The digits that, times `weight`, make `total` with one of `digits` times `their_weight`.
fn partners(digits: Set, their_weight: i64, weight: i64, total: i64) -> Set {
    if their_weight.abs() == 1 && weight.abs() == 1 {
        // The partners rise with the digits, or fall, one for one.
        let is_mirrored = their_weight == weight;
        let shift = total * weight - if is_mirrored { 17 } else { 0 };
        return (u64::from(turn(digits, is_mirrored)) << (shift.clamp(-16, 16) + 16) >> 16) as Set;
    }
    bits(digits).fold(0, |set, bit| {
        let rest = total - their_weight * (bit as i64 + 1);
        let digit = rest / weight;
        set | if digit * weight == rest && (1..=16).contains(&digit) { 1 << (digit - 1) } else { 0 }
    })
}
