//! The rules that are read along a line, one digit at a time.

use std::cmp::Ordering;

/// Two numbers that an automaton remembers. Both start at 0.
pub(crate) type State = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Automaton {
    /// Remembers how often it has met the digit.
    AtLeast { digit: usize, times: usize },
    /// Reads a whole row or column. Remembers the crusts that it has met, and the sum between them.
    Sandwich(usize),
    /// Reads a whole row or column. Remembers how many digits are still to add, and the sum so far.
    XSum(usize),
    /// Reads a whole row or column. Remembers the tallest digit, and how many were in sight.
    Skyscraper(usize),
    /// Reads both ends, remembers the lower and the higher, and wants the rest between them.
    Between,
    /// The same, but wants the rest outside them.
    Lockout,
}

impl Automaton {
    pub(crate) const START: State = [0, 0];

    /// The state after `digit`, or `None` if the rule is broken whatever follows.
    pub(crate) fn step(self, side: usize, state: State, digit: usize) -> Option<State> {
        let is_crust = digit == 1 || digit == side;
        match (self, state) {
            (Self::AtLeast { digit: wanted, times }, [met, _]) => {
                Some([times.min(met + usize::from(digit == wanted)), 0])
            }

            (Self::Sandwich(_), [0, _]) if is_crust => Some([1, 0]),
            (Self::Sandwich(total), [1, sum]) if is_crust => (sum == total).then_some([2, 0]),
            (Self::Sandwich(total), [1, sum]) => (sum + digit <= total).then_some([1, sum + digit]),
            (Self::Sandwich(_), _) => (!is_crust).then_some(state),

            (Self::XSum(_), Self::START) => Some([digit - 1, digit]),
            (Self::XSum(total), [0, sum]) => (sum == total).then_some(state),
            (Self::XSum(total), [left, sum]) => (sum + digit <= total).then_some([left - 1, sum + digit]),

            (Self::Skyscraper(count), [tallest, seen]) => match digit.cmp(&tallest) {
                Ordering::Less => Some(state),
                Ordering::Equal => None,
                Ordering::Greater => (seen < count).then_some([digit, seen + 1]),
            },

            (Self::Between | Self::Lockout, Self::START) => Some([digit, 0]),
            (Self::Between | Self::Lockout, [end, 0]) => Some([end.min(digit), end.max(digit)]),
            (Self::Between, [low, high]) => (low < digit && digit < high).then_some(state),
            (Self::Lockout, [low, high]) => (digit < low || high < digit).then_some(state),
        }
    }

    /// Whether the line may end in `state`.
    pub(crate) fn accepts(self, side: usize, state: State) -> bool {
        match self {
            Self::AtLeast { times, .. } => state[0] == times,
            Self::Sandwich(_) => state[0] == 2,
            Self::XSum(total) => state == [0, total],
            Self::Skyscraper(count) => state == [side, count],
            Self::Between | Self::Lockout => true,
        }
    }
}
