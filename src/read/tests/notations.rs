//! Layouts that could pass for another puzzle, and grids among words.

use super::damage::with_blank_row;
use super::*;
use crate::read::text;

/// What a field of prose holds, which no detection of tables or documents sees.
fn in_prose(text: &str) -> Vec<String> {
    text::read(text.as_bytes(), &Arc::default()).0.iter().map(outcome).collect()
}

fn nested(puzzle: &str, blank: &str) -> String {
    format!("[[{}]]", rows(puzzle, ", ", blank).trim().replace('\n', "], ["))
}

#[test]
fn a_prompt_gives_just_its_grid() {
    let (spaced, zeros) = (rows(PUZZLE, " ", "_"), PUZZLE.replace('.', "0"));
    let spaced = spaced.trim();
    for text in [
        format!("Solve {PUZZLE}. Give only the digits."),
        format!("Can you solve {zeros}?"),
        format!("The puzzle is **{PUZZLE}**."),
        format!("Solve this: `{zeros}`, please."),
        format!("Complete this 9x9 grid {} so that each row (and column) has 1-9.", nested(PUZZLE, "0")),
        format!("Solve {}.", nested(PUZZLE, "None")),
        format!("Each row must hold [1, 2, 3, 4, 5, 6, 7, 8, 9] once.\nHere it is: {}", nested(PUZZLE, "0")),
        format!("Here is the board we have: {} Good luck!", nested(PUZZLE, "0").replace("], ", "],\n")),
        format!("Solve this 9x9 Sudoku, using digits 1-9:\n{spaced}\nReply with 9 rows of 9 digits."),
        format!("Use 1, 2, 3, 4, 5, 6, 7, 8 and 9.\n\n{spaced}\n\n1. No repeats.\n2. Be brief."),
        format!("Solve it.\n```text\n{spaced}\n```\nPut the answer in <answer></answer> tags."),
        format!("<puzzle>{spaced}</puzzle>"),
    ] {
        assert_eq!(in_prose(&text), [PUZZLE], "{text}");
    }
    for reply in [SOLUTION.into(), rows(SOLUTION, " ", "").trim().into(), nested(SOLUTION, "")] {
        assert_eq!(in_prose(&format!("<think>r1c2 is 7</think> So: <answer>{reply}</answer>")), [SOLUTION]);
    }
}

#[test]
fn a_full_stop_is_neither_a_cell_nor_an_excuse_for_one_too_many() {
    let zeros = PUZZLE.replace('.', "0");
    assert_eq!(
        in_prose(&format!("Please solve {}.", &zeros[1..])),
        ["1: 80 cells, where a 9x9 puzzle has 81"]
    );
    assert_eq!(in_prose(&format!("Easy {PUZZLE}.")), ["1: 82 cells, where a 9x9 puzzle has 81"]);
}

#[test]
fn a_link_may_have_other_parameters() {
    for query in ["?s=P&d=2", "?d=2&s=P", "?P", "/P?lang=en", "?a=1&amp;s=P&t=1712345678901#top"] {
        assert_eq!(
            outcomes(format!("https://example.org/play{}\n", query.replace('P', PUZZLE))),
            [PUZZLE],
            "{query}"
        );
    }
    let records = read(format!("https://example.org/?solution={SOLUTION}&puzzle={PUZZLE}&d=2\n"));
    assert_eq!((records.len(), records[0].answer()), (1, Some(&solved())));
}

#[test]
fn a_blank_row_stays_in_its_place() {
    for row in 0..9 {
        let puzzle = with_blank_row(PUZZLE, row);
        let sheet = rows(&puzzle, ",", "");
        let table = format!("{}|\n{}|\n", "|   ".repeat(9), "|---".repeat(9));
        for text in [
            nested(&puzzle, "*"),
            format!("0,1,2,3,4,5,6,7,8\n{sheet}"),
            format!("A,B,C,D,E,F,G,H,I\n{sheet}"),
            table + &rows(&puzzle, " | ", " ").lines().map(|row| format!("| {row} |\n")).collect::<String>(),
            rows(&puzzle, "", " "),
        ] {
            assert_eq!(outcomes(&text), [puzzle.as_str()], "{text}");
        }
    }
    let puzzle = with_blank_row(PUZZLE, 4);
    assert_eq!(outcomes(format!("1,2,3,4,5,6,7,8,9\n{}", rows(&puzzle, ",", ""))), [puzzle]);
}

#[test]
fn stacked_sheets_may_have_blank_rows_anywhere() {
    let mut puzzles = [PUZZLE, OTHER].repeat(12).into_iter().map(String::from).collect::<Vec<_>>();
    for at in [2, 9, 19] {
        puzzles[at] = with_blank_row(&puzzles[at], (9 + 10 * at - 9 * at) % 9);
    }
    assert_eq!(outcomes(puzzles.iter().map(|puzzle| rows(puzzle, ",", "")).collect::<String>()), puzzles);
}

#[test]
fn grids_side_by_side_are_no_larger_grid() {
    let abreast = |left: &str, right: &str| -> String {
        let (left, right) = (rows(left, " ", "."), rows(right, " ", "."));
        left.lines().zip(right.lines()).map(|(left, right)| format!("{left}     {right}\n")).collect()
    };
    assert_eq!(
        outcomes(abreast(PUZZLE, OTHER) + "\n" + &abreast(OTHER, PUZZLE)),
        [PUZZLE, OTHER, OTHER, PUZZLE]
    );
    assert_eq!(read(abreast(PUZZLE, SOLUTION))[0].answer(), Some(&solved()));
    let wrong = PUZZLE.replacen('.', "2", 1);
    assert!(read(abreast(&wrong, OTHER).repeat(2)).iter().all(|record| record.puzzle.is_err()));
}

#[test]
fn latex_and_frames_may_leave_blanks_empty() {
    let each = |gap, blank, dress: &dyn Fn(&str) -> String| {
        rows(PUZZLE, gap, blank).lines().map(dress).collect::<String>()
    };
    for text in [
        format!("\\begin{{sudoku}}\n{}\\end{{sudoku}}\n", each("|", "", &|row| format!("|{row}|.\n"))),
        each(" & ", " ", &|row| format!("{row} \\\\\n\\hline\n")),
        each("", " ", &|row| format!("|{}|{}|{}|\n", &row[..3], &row[3..6], &row[6..])),
        each(" ", " ", &|row| {
            format!("{} | {} | {}", &row[..5], &row[6..11], &row[12..]).trim_end().to_owned() + "\n"
        }),
    ] {
        assert_eq!(outcomes(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn numbers_that_are_no_givens_are_refused_by_name() {
    let marked = rows(PUZZLE, ". ", "0").replace("0.", "0").replacen('0', "7", 1);
    for (text, cause) in [
        (marked.as_str(), "only some numbers have a dot"),
        ("113 0\n334 0\n411 0\n443 0\n", "a list of clues"),
        ("given(1,1,3). given(3,3,4).\ngiven(4,1,1).\ngiven(4,4,3).\n", "a list of clues"),
        (&PUZZLE.replace(['1', '9'], "0"), "0 may be a blank"),
    ] {
        assert!(matches!(&outcomes(text)[..], [only] if only.contains(cause)), "{:?}", outcomes(text));
    }
    assert_eq!(outcomes(PUZZLE.replacen('.', "0", 5)), [PUZZLE]);
}
