//! A weighted sum, which bounds each of its cells by the bounds of the others.

use super::board::{Board, Cause, DeadEnd, Literal, Set, Sets, Var, first};

pub(super) struct Sum {
    /// No cell twice, and no weight of 0.
    pub(super) terms: Vec<(Var, i64)>,
    pub(super) total: i64,
}

impl Sum {
    pub(super) fn propagate(&self, id: u32, board: &mut Board) -> Result<(), DeadEnd> {
        let (mut least, mut most, mut widest) = (0, 0, 0);
        for &(cell, weight) in &self.terms {
            let [low, high] = bounds(board.sets[cell], weight);
            (least, most, widest) = (least + low, most + high, widest.max(high - low));
        }
        let (rise, fall) = (self.total - least, most - self.total);
        if rise < 0 || fall < 0 {
            return board.narrow(self.terms[0].0, 0, Cause::Sum(id));
        }
        if widest > rise.min(fall) {
            for &(cell, weight) in &self.terms {
                let set = board.sets[cell];
                let (up, down) = if weight > 0 { (rise, fall) } else { (fall, rise) };
                let keep = first((lowest(set) + digits_in(up, weight)).min(16) as usize)
                    & !first((highest(set) - digits_in(down, weight) - 1).max(0) as usize);
                board.narrow(cell, keep, Cause::Sum(id))?;
            }
        }
        Ok(())
    }

    /// Why `var` cannot be any of `digits`. Returns all the digits that this rules out.
    pub(super) fn explain(
        &self,
        var: Var,
        digits: Set,
        sets: &Sets,
        blamed: &Sets,
        premises: &mut Vec<Literal>,
    ) -> Set {
        let (mut least, mut most, mut own) = (0, 0, 0);
        for &(cell, weight) in &self.terms {
            if cell == var {
                own = weight;
            } else {
                let [low, high] = bounds(sets[cell], weight);
                (least, most) = (least + low, most + high);
            }
        }
        let mut explained = 0;
        for (sign, others) in [(1, least), (-1, most)] {
            let excess = |bit: usize| sign * (others + own * (bit as i64 + 1) - self.total);
            let Some(least_excess) =
                super::board::bits(digits).map(excess).filter(|&excess| excess > 0).min()
            else {
                continue;
            };
            let mut slack = least_excess - 1;
            for &(cell, weight) in self.terms.iter().filter(|term| term.0 != var) {
                // Turned so that the digits to blame are the lowest.
                let turn = |set: Set| if sign * weight > 0 { set } else { set.reverse_bits() };
                let gone = i64::from(turn(sets[cell]).trailing_zeros());
                let known = i64::from(turn(blamed[cell]).trailing_ones()).min(gone);
                let spared = if (gone - known) * weight.abs() <= slack { gone - known } else { 0 };
                slack -= spared * weight.abs();
                premises.push(Literal { var: cell, set: turn(first((gone - spared) as usize)) });
            }
            explained |=
                (0..16).fold(0, |set, bit| set | Set::from(excess(bit) >= least_excess - slack) << bit);
        }
        explained
    }
}

fn lowest(set: Set) -> i64 {
    i64::from(set.trailing_zeros()) + 1
}

fn highest(set: Set) -> i64 {
    i64::from(Set::BITS - set.leading_zeros())
}

/// The least and the most that a term can add.
fn bounds(set: Set, weight: i64) -> [i64; 2] {
    let (a, b) = (weight * lowest(set), weight * highest(set));
    [a.min(b), a.max(b)]
}

/// How far a digit may move before its term has moved by more than `room`.
fn digits_in(room: i64, weight: i64) -> i64 {
    if weight.abs() == 1 { room } else { room / weight.abs() }
}
