//! The rules that are read along a line, one digit at a time.

use std::cmp::Ordering;

/// Two numbers that an automaton remembers.
pub(crate) type State = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Automaton {
    /// Remembers how often it has met the digit.
    AtLeast { digit: usize, times: usize },
    /// Reads a whole row or column. Remembers the set of digits between the crusts, and how many cells it
    /// has read from the first crust to the second.
    Sandwich(usize),
    /// Reads a whole row or column. Remembers the set of digits that are added, and how many it has read.
    XSum(usize),
    /// Reads a whole row or column. Remembers the tallest digit, and how many were in sight.
    Skyscraper(usize),
    /// Reads both ends, remembers the lower and the higher, and wants the rest between them.
    Between,
    /// The same, but wants the rest outside them.
    Lockout,
}

impl Automaton {
    /// A sum starts once for each set of digits that makes it, which is stricter than adding them up as
    /// they come, and needs fewer states.
    pub(crate) fn starts(self, side: usize) -> Vec<State> {
        match self {
            Self::Sandwich(total) => sets_with_total(2, side - 1, total),
            Self::XSum(total) => sets_with_total(1, side, total),
            _ => vec![[0, 0]],
        }
    }

    /// The state after `digit`, or `None` if the rule is broken whatever follows.
    pub(crate) fn step(self, side: usize, state: State, digit: usize) -> Option<State> {
        let is_crust = digit == 1 || digit == side;
        let holds = |set: usize| set >> digit & 1 != 0;
        match (self, state) {
            (Self::AtLeast { digit: wanted, times }, [met, _]) => {
                Some([times.min(met + usize::from(digit == wanted)), 0])
            }

            (Self::Sandwich(_), [set, read]) => match read {
                0 if is_crust => Some([set, 1]),
                0 => (!holds(set)).then_some(state),
                _ if read <= size(set) => holds(set).then_some([set, read + 1]),
                _ if read == size(set) + 1 => is_crust.then_some([set, read + 1]),
                _ => (!is_crust && !holds(set)).then_some(state),
            },

            (Self::XSum(_), [set, 0]) => (holds(set) && digit == size(set)).then_some([set, 1]),
            (Self::XSum(_), [set, read]) if read < size(set) => holds(set).then_some([set, read + 1]),
            (Self::XSum(_), [set, _]) => (!holds(set)).then_some(state),

            (Self::Skyscraper(count), [tallest, seen]) => match digit.cmp(&tallest) {
                Ordering::Less => Some(state),
                Ordering::Equal => None,
                Ordering::Greater => (seen < count).then_some([digit, seen + 1]),
            },

            (Self::Between | Self::Lockout, [0, 0]) => Some([digit, 0]),
            (Self::Between | Self::Lockout, [end, 0]) => Some([end.min(digit), end.max(digit)]),
            (Self::Between, [low, high]) => (low < digit && digit < high).then_some(state),
            (Self::Lockout, [low, high]) => (digit < low || high < digit).then_some(state),
        }
    }

    /// Whether the line may end in `state`.
    pub(crate) fn accepts(self, side: usize, state: State) -> bool {
        match self {
            Self::AtLeast { times, .. } => state[0] == times,
            Self::Sandwich(_) => state[1] == size(state[0]) + 2,
            Self::XSum(_) => state[1] == size(state[0]),
            Self::Skyscraper(count) => state == [side, count],
            Self::Between | Self::Lockout => true,
        }
    }
}

fn size(set: usize) -> usize {
    set.count_ones() as usize
}

/// A first state for each set of the digits from `low` to `high` that adds up to `total`.
fn sets_with_total(low: usize, high: usize, total: usize) -> Vec<State> {
    let mut sets = vec![[0, total]];
    for digit in (low..=high).rev() {
        for at in 0..sets.len() {
            let [set, lacking] = sets[at];
            sets.extend(lacking.checked_sub(digit).map(|lacking| [set | 1 << digit, lacking]));
        }
        sets.retain(|&[_, lacking]| lacking <= (low..digit).sum());
    }
    sets
}
