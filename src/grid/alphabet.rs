//! The symbols that stand for digits.

use std::fmt;

/// How a file spells the digits 1 to 25.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Alphabet {
    /// `1`-`9`, then `A`-`P`.
    #[default]
    Standard,
    /// `0`-`9`, then `A`-`O`: hexadecimal in a 16x16.
    FromZero,
    /// `A`-`Y`.
    Letters,
    /// `1`-`25`.
    Integers,
}

/// A digit or a blank as an alphabet spells it. It obeys width and alignment when displayed.
#[derive(Clone, Copy)]
pub(crate) struct Symbol(Alphabet, u8);

impl Alphabet {
    /// The symbol for `digit`, or a dot for 0.
    pub(crate) fn symbol(self, digit: u8) -> Symbol {
        Symbol(self, digit)
    }

    /// The width of the widest symbol in a grid of this side.
    pub(crate) fn width(self, side: usize) -> usize {
        if self == Self::Integers && side > 9 { 2 } else { 1 }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match *self {
            Self(_, 0) => b'.',
            Self(Alphabet::Standard, digit) => standard_symbol(digit),
            Self(Alphabet::FromZero, 1) => b'0',
            Self(Alphabet::FromZero, digit) => standard_symbol(digit - 1),
            Self(Alphabet::Letters, digit) => b'A' + digit - 1,
            Self(Alphabet::Integers, digit) => return digit.fmt(f),
        };
        char::from(letter).fmt(f)
    }
}

/// Arithmetic instead of a table, so that a loop over a grid is vectorised.
#[inline]
pub(super) fn standard_symbol(digit: u8) -> u8 {
    let offset = match digit {
        0 => b'.',
        1..=9 => b'0',
        _ => b'A' - 10,
    };
    digit.wrapping_add(offset)
}

#[cfg(test)]
mod tests {
    use super::Alphabet::*;

    #[test]
    fn each_alphabet_spells_the_ends_of_its_range() {
        let spelled = [Standard, FromZero, Letters, Integers]
            .map(|alphabet| [0, 1, 10, 16].map(|digit| alphabet.symbol(digit).to_string()).join(" "));
        assert_eq!(spelled, [". 1 A G", ". 0 9 F", ". A J P", ". 1 10 16"]);
    }
}
