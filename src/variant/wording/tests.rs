use super::*;

/// Each statement as `Title: text [clue, clue]`.
fn stated(side: usize, items: &str) -> Vec<String> {
    let puzzle: Variant = format!("{}~1({items})", ".".repeat(side * side)).parse().unwrap();
    let spell = |Statement { title, text, clues }| {
        format!("{title}: {text} [{}]", Vec::from_iter(clues.into_iter().map(|clue| clue.words)).join(", "))
    };
    Sudoku::Variant(&puzzle).statements(Alphabet::Standard).into_iter().map(spell).collect()
}

#[test]
fn a_kind_is_stated_once_with_all_its_clues() {
    let items = "diagonal-down+diagonal-up+killer.3.r1c1r1c2+killer.7.r2c1r3c1+arrow.r4c4.r4c4r3c3r3c2";
    let expected = [
        "Sudoku: Every row, column and box needs each of 1 to 4 once. []",
        "Diagonals: No digit repeats along either long diagonal. []",
        "Cage: The digits in a cage add up to its total, and none repeats. [3 in r1c1 r1c2, 7 in r2c1 r3c1]",
        "Arrow: The digits along an arrow add up to the digit in its circle, and may repeat. [r4c4 = r3c3+r3c2]",
    ];
    assert_eq!(stated(4, items), expected);
}

#[test]
fn the_words_follow_the_side_and_the_clues() {
    for (side, items, expected) in [
        (5, "latin", "Every row and column needs each of 1 to 5 once. ["),
        (4, "jigsaw.1112312233424434", "row, column and outlined region"),
        (12, "anti-king", "1 to C once. []\nAnti-king"),
        (12, "killer.20.r1c1r1c2", "Letters: A to C count as 10 to 12."),
        (10, "odd.r1c1", "Letters: A counts as 10."),
        (6, "diagonal-up", "the long diagonal from the bottom left"),
        (6, "entropic.r1c1r1c2r1c3", "1-2, 3-4 and 5-6. [r1c1 r1c2 r1c3]"),
        (6, "lockout.r1c1r1c2r1c3", "differ by at least 3,"),
        (6, "whispers.4.r1c1r1c2", "differ by at least 4."),
        (
            6,
            "sandwich.0.r7c2+sandwich.5.r3c0",
            "the 1 and the 6 of its row or column. [5 left of row 3, 0 below column 2]",
        ),
        (6, "little-killer.7.r0c4r1c5", "[7 from r1c5 to r2c6]"),
        (6, "difference.1.r1c1r1c2", "differ by 1. Not every such pair need be marked. [r1c1 r1c2]"),
        (6, "difference.1.r1c1r1c2+non-consecutive", "a white dot differ by 1. [r1c1 r1c2]"),
        (6, "difference.1.r1c1r1c2+non-consecutive", "share a side but no dot never differ by 1."),
        (6, "non-consecutive", "share a side never differ by 1."),
        (6, "ratio.3.r1c1r1c2+ratio.2.r2c1r2c2+negative-ratio", "neither is double or 3 times the other"),
        (4, "extra-region.r2c2r2c3r3c2r3c3", "Window: "),
        (4, "extra-region.r2c2r2c3r3c2", "Extra region: "),
        (4, "pencilmarks.13...............", "[1 3 in r1c1]"),
    ] {
        let all = stated(side, items).join("\n");
        assert!(all.contains(expected), "no {expected:?} in {all}");
    }
}
