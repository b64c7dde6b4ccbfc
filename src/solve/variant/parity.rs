//! Refutation by counting modulo 2, which learnt clauses would take exponentially long over.
//!
//! Each value of each variable is an unknown bit. A variable takes one value, and a group holds a digit
//! as often as its mix does. Those are linear equations, and elimination shows whether they agree.

use super::board::{Sets, Var, bits};
use super::group::Group;
use crate::deadline::Deadline;

/// A bit for each unknown, after bit 0 for the constant. They add up to 0.
type Equation = Vec<u64>;

/// Whether the equations contradict each other. `false` if the time runs out.
pub(super) fn refutes(sets: &Sets, vars: usize, groups: &[Group], deadline: Deadline) -> bool {
    let unknown = |var: Var, value: usize| 1 + usize::from(var) * 16 + value;
    let equation = |terms: &mut dyn Iterator<Item = usize>| {
        let mut equation = vec![0; vars / 4 + 1];
        terms.for_each(|term| equation[term / 64] ^= 1 << (term % 64));
        equation
    };
    let values = |var: Var, among| bits(sets[var] & among).map(move |value| unknown(var, value));
    let one_value = (0..vars as Var).map(|var| equation(&mut values(var, !0).chain([0])));
    let as_often = groups.iter().flat_map(|group| {
        group.holding.iter().enumerate().map(move |(digit, &mixes)| {
            let held = group.cells.iter().flat_map(|&cell| values(cell, 1 << digit));
            match group.choice {
                Some(choice) => equation(&mut held.chain(values(choice, mixes))),
                None => equation(&mut held.chain((mixes != 0).then_some(0))),
            }
        })
    });
    let mut pivots = vec![Equation::new(); 1 + vars * 16];
    let mut in_time = as_often.chain(one_value).take_while(|_| !deadline.has_passed());
    in_time.any(|equation| eliminate(equation, &mut pivots) == Some(0))
}

/// Reduces `equation` until its highest term is new, and keeps it as the pivot of that term, which is returned.
fn eliminate(mut equation: Equation, pivots: &mut [Equation]) -> Option<usize> {
    loop {
        let word = equation.iter().rposition(|&word| word != 0)?;
        equation.truncate(word + 1);
        let highest = word * 64 + equation[word].ilog2() as usize;
        if pivots[highest].is_empty() {
            pivots[highest] = equation;
            return Some(highest);
        }
        equation.iter_mut().zip(&pivots[highest]).for_each(|(word, pivot)| *word ^= pivot);
    }
}
