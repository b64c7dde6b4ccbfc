//! What each rule is called: its word in our one-line form, and its key in f-puzzles.

use std::mem::discriminant;

use crate::variant::{Line, Mark, Outside, Rule, Slope};

pub(super) struct Named<T> {
    pub(super) rule: T,
    pub(super) word: &'static str,
    pub(super) key: &'static str,
}

const fn named<T>(rule: T, word: &'static str, key: &'static str) -> Named<T> {
    Named { rule, word, key }
}

pub(super) static SWITCHES: [Named<Rule>; 6] = [
    named(Rule::Diagonal(Slope::Falling), "diagonal-down", "diagonal-"),
    named(Rule::Diagonal(Slope::Rising), "diagonal-up", "diagonal+"),
    named(Rule::AntiKnight, "anti-knight", "antiknight"),
    named(Rule::AntiKing, "anti-king", "antiking"),
    named(Rule::Disjoint, "disjoint", "disjointgroups"),
    named(Rule::NonConsecutive, "non-consecutive", "nonconsecutive"),
];

/// These keys are the items of `negative`.
pub(super) static NEGATIVES: [Named<Rule>; 2] =
    [named(Rule::NegativeRatio, "negative-ratio", "ratio"), named(Rule::NegativeXv, "negative-xv", "xv")];

pub(super) static MARKS: [Named<Mark>; 7] = [
    named(Mark::Odd, "odd", "odd"),
    named(Mark::Even, "even", "even"),
    named(Mark::Minimum, "minimum", "minimum"),
    named(Mark::Maximum, "maximum", "maximum"),
    named(Mark::RowIndexer, "row-indexer", "rowindexer"),
    named(Mark::ColumnIndexer, "column-indexer", "columnindexer"),
    named(Mark::BoxIndexer, "box-indexer", "boxindexer"),
];

pub(super) static OUTSIDE: [Named<Outside>; 4] = [
    named(Outside::Sandwich, "sandwich", "sandwichsum"),
    named(Outside::XSum, "x-sum", "xsum"),
    named(Outside::Skyscraper, "skyscraper", "skyscraper"),
    named(Outside::LittleKiller, "little-killer", "littlekillersum"),
];

pub(super) static LINES: [Named<Line>; 13] = [
    named(Line::Thermometer, "thermo", "thermometer"),
    named(Line::SlowThermometer, "slow-thermo", "slowthermometer"),
    named(Line::Palindrome, "palindrome", "palindrome"),
    named(Line::Renban, "renban", "renban"),
    named(Line::Whispers(0), "whispers", "whispers"),
    named(Line::Between, "between", "betweenline"),
    named(Line::Lockout, "lockout", "lockout"),
    named(Line::RegionSum, "region-sum", "regionsumline"),
    named(Line::Entropic, "entropic", "entropicline"),
    named(Line::Modular, "modular", "modularline"),
    named(Line::Nabner, "nabner", "nabner"),
    named(Line::DoubleArrow, "double-arrow", "doublearrow"),
    named(Line::Zipper, "zipper", "zipperline"),
];

/// The ways in which a little killer's arrow points, as steps down and to the right.
pub(super) const DIRECTIONS: [(&str, [i8; 2]); 4] =
    [("UL", [-1, -1]), ("UR", [-1, 1]), ("DL", [1, -1]), ("DR", [1, 1])];

pub(super) fn by_word<T: Clone>(table: &[Named<T>], word: &str) -> Option<T> {
    table.iter().find(|named| named.word == word).map(|named| named.rule.clone())
}

pub(super) fn by_key<T: Clone>(table: &[Named<T>], key: &str) -> Option<T> {
    table.iter().find(|named| named.key == key).map(|named| named.rule.clone())
}

/// The entry of a mark, an outside clue or a line, whatever number it carries.
pub(super) fn of<T>(table: &'static [Named<T>], rule: &T) -> &'static Named<T> {
    table.iter().find(|named| discriminant(&named.rule) == discriminant(rule)).expect("each has an entry")
}

/// The row and the column of a cell, from 1.
pub(super) fn place_of(spot: u8, side: usize) -> [u8; 2] {
    [spot / side as u8 + 1, spot % side as u8 + 1]
}

/// The row and the column of `3c12`, which is what follows the `r` of a cell's name.
pub(super) fn place_in(name: &str) -> Option<[u8; 2]> {
    let number = |digits: &[u8]| match *digits {
        [ones @ b'0'..=b'9'] => Some(ones - b'0'),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Some((tens - b'0') * 10 + (ones - b'0')),
        _ => None,
    };
    let (row, rest) = name.as_bytes().split_at(name.bytes().position(|byte| matches!(byte, b'c' | b'C'))?);
    Some([number(row)?, number(&rest[1..])?])
}

pub(super) fn step_between(from: [u8; 2], to: [u8; 2]) -> [i8; 2] {
    [0, 1].map(|axis| to[axis].wrapping_sub(from[axis]).cast_signed())
}
