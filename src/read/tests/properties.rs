//! Any grid in any layout reads back the same, and damage never passes for another puzzle.

use super::layouts::{Cells, Family, Style, awkward_puzzle, pick, puzzle};
use super::{outcome, read, read_with};
use crate::grid::{Grid, Shape};
use crate::random::Random;
use crate::read::{Options, Record};

/// Runs `check` on seeded cases. It gives the reason for a failure, and the shortest few are shown.
fn check_cases(seed: u64, check: impl Fn(&mut Random) -> Option<String>) {
    let cases = std::env::var("GRIDMILL_READ_CASES").map_or(1000, |cases| cases.parse().unwrap());
    let mut failures: Vec<String> =
        (0..cases).filter_map(|index| check(&mut Random::stream(seed, index))).collect();
    failures.sort_by_key(String::len);
    assert!(
        failures.is_empty(),
        "{} failures\n{}",
        failures.len(),
        failures[..failures.len().min(3)].join("\n")
    );
}

fn describe(problem: &str, records: &[Record], style: &Style, file: &str) -> String {
    let got: Vec<String> = records.iter().map(outcome).collect();
    format!("{problem}: {got:?}\n{style:?}\n{}", file.replace(style.line_end, "$\n"))
}

/// Some puzzles of one size, and a way to write them.
fn case(random: &mut Random) -> (Vec<Grid>, Style) {
    let side = pick(random, &[4, 4, 6, 8, 9, 9, 9, 9, 9, 10, 12, 15, 16, 16, 20, 25]);
    let style = Style::random(random, side);
    let count = pick(random, &[1, 1, 2, 3, 5]);
    ((0..count).map(|_| awkward_puzzle(random, side)).collect(), style)
}

/// Whether a row of blanks may as well be a rule or a separator, so that a refusal is fair.
fn leaves_a_doubt(grids: &[Grid], style: &Style) -> bool {
    let has_blank_row = |grid: &Grid| {
        grid.digits().chunks(grid.shape().side()).any(|row| row.iter().all(|&digit| digit == 0))
    };
    matches!(style.blank, "" | " " | "-" | "_" | "*")
        && grids.len() > 1
        && !has_titles(style)
        && grids.iter().any(has_blank_row)
}

fn has_titles(style: &Style) -> bool {
    style.heading.contains(['G', 'P'])
        || matches!(style.family, Family::Json | Family::Table | Family::Sentence)
}

#[test]
fn any_grid_in_any_layout_reads_back_the_same() {
    check_cases(1, |random| {
        let (grids, style) = case(random);
        let file = style.file(&grids.iter().map(|grid| style.cells(grid)).collect::<Vec<_>>());
        let records = read(&file);
        let same = records.iter().map(|record| record.puzzle.as_ref()).eq(grids.iter().map(Ok));
        let is_refused = records.iter().any(|record| record.puzzle.is_err())
            && records.iter().flat_map(|record| &record.puzzle).all(|grid| grids.contains(grid));
        (!(same || is_refused && leaves_a_doubt(&grids, &style)))
            .then(|| describe("not read back", &records, &style, &file))
    });
}

fn damage(random: &mut Random, cells: &mut Cells) {
    let (row, column) = (random.below(cells.len()), random.below(cells.len()));
    let band = Shape::with_side(cells.len()).unwrap().box_rows();
    match random.below(4) {
        0 => drop(cells[row].remove(column)),
        1 => drop(cells.remove(row)),
        2 => drop(cells.drain(row - row % band..row - row % band + band)),
        _ => cells.insert(row, cells[row].clone()),
    }
}

#[test]
fn a_lost_cell_row_or_band_or_a_repeated_row_is_an_error_and_never_another_puzzle() {
    check_cases(2, |random| {
        let (mut grids, style) = case(random);
        // With nothing between the grids, a row of blanks can make up for the damage.
        if style.heading.is_empty() && leaves_a_doubt(&grids, &style) {
            return None;
        }
        let mut cells: Vec<Cells> = grids.iter().map(|grid| style.cells(grid)).collect();
        let damaged = random.below(grids.len());
        damage(random, &mut cells[damaged]);
        // Where only a row of blanks was repeated or cut short, the puzzle may still come out as it was.
        let intact = grids.remove(damaged);

        let file = style.file(&cells);
        let records = read(&file);
        let puzzles: Vec<&Grid> = records.iter().filter_map(|record| record.puzzle.as_ref().ok()).collect();
        let is_bounded = has_titles(&style) || style.family == Family::Line && cells[0].len() > 7;
        // What is left may be no more than an id in a link, or a few rules.
        let is_scrap = style.family == Family::Link && intact.shape().side() < 8
            || cells[damaged].iter().filter(|row| row.iter().any(|cell| cell != style.blank)).count() < 2;
        let problem =
            if puzzles.contains(&&intact) && puzzles.iter().all(|it| **it == intact || grids.contains(it)) {
                return None;
            } else if !puzzles.iter().all(|puzzle| grids.contains(puzzle)) {
                "misread"
            } else if is_scrap {
                return None;
            } else if puzzles.len() == records.len() {
                "no error"
            } else if is_bounded && !(puzzles.iter().copied().eq(&grids) && records.len() == cells.len()) {
                "a neighbour was lost"
            } else {
                return None;
            };
        Some(describe(problem, &records, &style, &file))
    });
}

#[test]
fn what_gridmill_writes_reads_back_in_every_size() {
    let sides = (4..=25).filter(|&side| Shape::with_side(side).is_ok());
    for (side, index) in sides.zip(0..) {
        let random = &mut Random::stream(3, index);
        let grids: Vec<Grid> = (0..3)
            .map(|_| puzzle(random, side))
            .chain([Grid::empty(Shape::with_side(side).unwrap())])
            .collect();
        let rows = |gap: &str, symbol: &dyn Fn(usize) -> String| -> String {
            (0..side)
                .map(|row| {
                    (0..side).map(|column| symbol(row * side + column)).collect::<Vec<_>>().join(gap) + "\n"
                })
                .collect()
        };
        let layouts: [&dyn Fn(&Grid) -> String; 4] = [
            &|grid| grid.to_string(),
            &|grid| format!("{grid:#}"),
            &|grid| rows(" ", &|at| grid.digits()[at].to_string()),
            &|grid| rows("", &|at| grid.to_string()[at..=at].to_owned()),
        ];
        for layout in layouts {
            let texts: Vec<String> = grids.iter().map(layout).collect();
            let got: Vec<String> = read(texts.join("\n")).iter().map(outcome).collect();
            assert_eq!(got, grids.iter().map(Grid::to_string).collect::<Vec<_>>(), "{}", texts.join("\n"));
            for (text, grid) in texts.iter().zip(&grids) {
                assert_eq!(text.parse().as_ref(), Ok(grid), "{text}");
            }
        }
    }
}

#[test]
fn a_frame_carries_its_boxes_unless_the_options_give_others() {
    for side in (4..=25).filter(|&side| Shape::with_side(side).is_ok()) {
        let usual = puzzle(&mut Random::stream(6, side as u64), side);
        for shape in usual.shape().with_same_side() {
            let grid = usual.with_shape(shape).unwrap();
            let text = format!("{grid:#}\n{grid:#}");
            let got =
                |options| read_with(&text, &options).into_iter().map(|it| it.puzzle).collect::<Vec<_>>();
            assert_eq!(got(Options::default()), [Ok(grid.clone()), Ok(grid)]);
            let asked = Options { shape: Some(usual.shape()), ..Options::default() };
            assert_eq!(got(asked), [Ok(usual.clone()), Ok(usual.clone())]);
        }
    }
}

#[test]
fn scrambled_text_reads_the_same_in_any_pieces_and_never_panics() {
    #[rustfmt::skip]
    let scraps = [
        "\n", "\n\n", ",", "\t", "|", " ", "\"", "[", "]", "{", "}", "#", "x", "0", ".", "-", "17", "é", "\u{a0}", "=", ":",
        "\n---------\n", "\n,,,,\n", "\n3 3\n", "\npuzzle,id\n", "4.3E+78", "99999999999", "<a>", "+5", "\r",
    ];
    check_cases(4, |random| {
        let side = pick(random, &[4, 6, 9]);
        let (grids, style) = ([puzzle(random, side), puzzle(random, side)], Style::random(random, side));
        let mut text =
            style.file(&grids.iter().map(|grid| style.cells(grid)).collect::<Vec<_>>()).into_bytes();
        for _ in 0..=random.below(6) {
            let start = random.below(text.len());
            let end = text.len().min(start + pick(random, &[0, 1, 2, 9, 40]));
            text.splice(start..end, pick(random, &scraps).bytes());
        }
        read(&text).is_empty().then(|| format!("no record from {}", String::from_utf8_lossy(&text)))
    });
}
