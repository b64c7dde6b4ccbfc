//! A damaged record among good ones is one error, and the good ones stand.

use std::collections::HashSet;

use super::*;
use crate::random::Random;

/// The puzzles of `text`, with `error` for each fault.
fn gist(text: impl AsRef<[u8]>) -> Vec<String> {
    read(text).iter().map(|record| record.puzzle.as_ref().map_or("error".into(), Grid::to_string)).collect()
}

pub(super) fn with_blank_row(puzzle: &str, row: usize) -> String {
    format!("{}.........{}", &puzzle[..9 * row], &puzzle[9 * row + 9..])
}

#[test]
fn a_row_of_blanks_hides_no_lost_or_repeated_row() {
    let sparse = with_blank_row(OTHER, 1);
    let sheet = rows(&sparse, ",", "");
    let whole = rows(PUZZLE, ",", "");
    assert_eq!(gist(format!("{}\n{sheet}\n{whole}", without_line(&whole, 3))), ["error", &sparse, PUZZLE]);
    let last_blank = rows(&with_blank_row(OTHER, 8), ",", "");
    assert_eq!(gist(format!("{}\n{last_blank}", last_blank.lines().next().unwrap())), ["error"]);
    assert_eq!(gist(format!("{sheet}{}\n", sheet.lines().last().unwrap())), ["error"]);
}

#[test]
fn a_row_of_blanks_is_no_separator() {
    let (top, middle, bottom) =
        (with_blank_row(OTHER, 0), with_blank_row(OTHER, 7), with_blank_row(PUZZLE, 8));
    assert_eq!(gist([PUZZLE, &top, PUZZLE].map(|it| rows(it, " ", "-")).join("\n")), [PUZZLE, &top, PUZZLE]);
    assert_eq!(
        gist([PUZZLE, &middle, &bottom].map(|it| rows(it, ",", "")).concat()),
        [PUZZLE, &middle, &bottom]
    );
}

/// The rows of `count` seeded puzzles.
fn rows_of_many(side: usize, count: u64) -> (Vec<String>, Vec<String>) {
    let puzzles: Vec<String> =
        (0..count).map(|index| layouts::puzzle(&mut Random::stream(5, index), side).to_string()).collect();
    let rows =
        puzzles.iter().flat_map(|it| (0..side).map(move |row| format!("{}\n", &it[row * side..][..side])));
    (rows.collect(), puzzles)
}

#[test]
fn a_lost_band_splices_no_grids_however_long_the_file() {
    for (side, band, count) in [(4, 2, 30), (4, 2, 6000), (6, 2, 30), (6, 2, 3300), (9, 3, 30)] {
        let (rows, puzzles) = rows_of_many(side, count);
        let written: HashSet<&String> = puzzles.iter().collect();
        for gap in ["", "\n"] {
            let got = |rows: &[String]| {
                let text: String = rows.chunks(band).map(|band| band.concat() + gap).collect();
                let records = crate::read::text::read(text.as_bytes(), &Arc::default()).0;
                records.into_iter().map(|record| record.puzzle.map(|it| it.to_string())).collect::<Vec<_>>()
            };
            assert!(got(&rows).into_iter().eq(puzzles.iter().cloned().map(Ok)), "{side} x {count}");
            for lost in [11 * side, rows.len() / 2 + band] {
                let got = got(&[&rows[..lost], &rows[lost + band..]].concat());
                assert!(got.iter().any(Result::is_err), "{side} x {count}, at {lost}");
                assert!(got.iter().flatten().all(|it| written.contains(it)), "{side} x {count}, at {lost}");
            }
        }
    }
}

#[test]
fn losses_that_add_up_to_a_whole_grid_show_by_their_clashes() {
    let (rows, puzzles) = rows_of_many(9, 40);
    let text = [&rows[..45], &rows[48..270], &rows[276..]].concat().concat();
    assert!(matches!(&outcomes(text)[..], [only] if only.contains("as if some were lost")));
    // Puzzles with mistakes of their own are in step.
    let wrong: Vec<String> = puzzles.iter().map(|puzzle| format!("11{}", &puzzle[2..])).collect();
    assert_eq!(outcomes(wrong.iter().map(|it| super::rows(it, "", ".")).collect::<String>()), wrong);
}

#[test]
fn a_rule_through_every_grid_is_no_separator() {
    let grid = "2 * | 3 4\n* * | * *\n===\n1 3 | * *\n* * | 1 3\n";
    let last = "4 3 | * *\n* 1 | * *\n===\n* 2 | 3 *\n* * | * *\n";
    assert_eq!(gist(format!("{grid}{last}")), ["2.34....13....13", "43...1...23....."]);
}

#[test]
fn rows_with_spaces_for_blanks_that_break_off_are_an_error() {
    let text = format!("{}Next\n3   2  51\n2   41   \n8       6\n", rows(PUZZLE, "", " "));
    assert_eq!(gist(text), [PUZZLE, "error"]);
}

#[test]
fn a_band_is_no_smaller_grid() {
    let band = "1 0 0 0 0 0 0 0 0 3 0 2\n0 2 0 0 0 4 0 0 0 0 5 0\n3 0 0 0 0 0 0 0 0 6 4 0\n";
    assert_eq!(outcomes(band), ["1: 3 rows, where a 12x12 grid has 12"]);
}

#[test]
fn a_stray_letter_spoils_one_puzzle() {
    let small = "12..34.........1";
    assert_eq!(gist(format!("{small}\n12..34...z.....1\n{small}\n")), [small, "error", small]);
    let row = "ABCDEFGHIJKLMNOP123456...\n";
    assert_eq!(gist(row.repeat(12) + &row.replace('C', "z") + &row.repeat(12)), ["error"]);
}

#[test]
fn a_scrap_among_puzzles_is_not_lost() {
    let grid = rows(PUZZLE, " ", "0");
    assert_eq!(gist(format!("{grid}\n1 2 3\n2 0 1\n3 1 0\n\n{grid}")), [PUZZLE, "error", PUZZLE]);
    assert_eq!(gist(format!("{:?}", [PUZZLE, &PUZZLE[..12], OTHER])), [PUZZLE, "error", OTHER]);
    let list = format!("{:?}", Grid::of(PUZZLE).digits());
    assert_eq!(gist(format!("[{list}, [], {list}]")), [PUZZLE, "error", PUZZLE]);
}

#[test]
fn a_json_grid_that_is_too_large_is_one_error() {
    let row: Vec<usize> = (1..=36).collect();
    assert_eq!(
        outcomes(format!("{:?}", vec![row; 36])),
        ["1: a side of 36 is not supported: sides run from 4 to 25"]
    );
}

#[test]
fn a_surplus_row_after_the_last_band_spoils_the_grid() {
    let text = rows(PUZZLE, " ", "0") + "1 0 0 0 0 0 0 0 0\n";
    let bands: Vec<String> = text.lines().collect::<Vec<_>>().chunks(3).map(|band| band.join("\n")).collect();
    assert_eq!(gist(bands.join("\n\n")), ["error"]);
}

#[test]
fn a_file_of_few_but_long_errors_is_given_up() {
    let text = format!("{PUZZLE}\n{}{PUZZLE}\n", ("1".repeat(1 << 16) + "\n").repeat(200));
    let records = stream(text.as_bytes(), 1 << 16, &keeping());
    assert_eq!(outcome(&records[0].1), PUZZLE);
    assert_eq!(
        outcome(&records[records.len() - 1].1),
        "0: file given up: only errors within the limit of 8 MiB"
    );
}

#[test]
fn the_start_of_a_puzzle_that_breaks_off_is_an_error() {
    let grid = rows(PUZZLE, "", "0");
    for length in 9..grid.len() - 1 {
        assert_eq!(gist(format!("{grid}\n{}", &grid[..length])), [PUZZLE, "error"], "{length}");
    }
    assert_eq!(gist(format!("{PUZZLE}\n{}", "G2315BF006ED70AC".repeat(5))), [PUZZLE, "error"]);
}
