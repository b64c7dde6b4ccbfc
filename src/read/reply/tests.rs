//! One solution, as people and models write it.

use super::{answer_in, final_grid};
use crate::generate::{Generator, Request};
use crate::grid::{Alphabet, Grid, Shape, Unit};
use crate::random::Random;
use crate::read::{Answer, Fault};
use crate::solve::Solver;

const REASONING: &str =
    "Row 1 has 1, 2 and 3, so r1c4 = 4.\n1. Box 3 lacks 2.\n- (3,2) is 1, I am 100% sure.\n";

/// The symbols of each row.
struct Rows(Vec<Vec<String>>);

impl Rows {
    fn of(grid: &Grid, alphabet: Alphabet) -> Self {
        let spelled = |row: &[u8]| row.iter().map(|&digit| alphabet.symbol(digit).to_string()).collect();
        Self(grid.digits().chunks(grid.shape().side()).map(spelled).collect())
    }

    /// Each row by `pattern`, in which `@` stands for its cells and `§` for its number.
    fn as_in(&self, pattern: &str, between_cells: &str) -> String {
        let row = |(row, number): (&Vec<String>, usize)| {
            pattern.replace('§', &number.to_string()).replace('@', &row.join(between_cells))
        };
        self.0.iter().zip(1..).map(row).collect()
    }

    /// With every other cell as in `pattern`.
    fn marked(&self, pattern: &str) -> Self {
        let cell = |(at, cell): (usize, &String)| {
            if at % 2 == 0 { pattern.replace('@', cell) } else { cell.clone() }
        };
        Self(self.0.iter().map(|row| row.iter().enumerate().map(cell).collect()).collect())
    }

    fn blanks_as(&self, blank: &str) -> Self {
        Self(self.0.iter().map(|row| row.iter().map(|cell| cell.replace('.', blank)).collect()).collect())
    }
}

/// Layouts that hold any grid, whose cells are `gap` apart at least.
fn layouts(rows: &Rows, gap: &str) -> Vec<String> {
    let side = rows.0.len();
    let numbers = Vec::from_iter((1..=side).map(|number| number.to_string())).join(" | ");
    let (rule, spaced) = ("|:-:".repeat(side) + "|\n", rows.as_in("@\n", " "));
    let (empty, zeros) = (rows.blanks_as(""), rows.blanks_as("0"));
    let lists = format!("[{}]", zeros.as_in("[@], ", ", ").trim_end_matches(", "));
    vec![
        spaced.clone(),
        spaced.replace('\n', "\r\n"),
        spaced.replace('\n', "\n\n"),
        spaced.replace('\n', "\\n"),
        spaced.replace('\n', "<br>"),
        format!("```text\n{}```", rows.as_in("@\n", gap)),
        format!("<answer>{}</answer>", spaced.trim_end()),
        format!("The solution is: {} I hope that helps!", spaced.trim_end()),
        format!("2026-12-01\n{spaced}42"),
        rows.as_in("Row §: @ ✓\n", " "),
        rows.as_in("- **Row §:** @\n", ", "),
        rows.as_in("Now look at box 2.\nR§ = [@]\n", ", "),
        rows.as_in("§. @\n", " "),
        rows.as_in("**Row §**\n@\n", " "),
        rows.as_in("> @\n", " "),
        rows.blanks_as("_").as_in("│ @ │\n├───┼───┤\n", " "),
        empty.as_in("@\n", ","),
        empty.as_in("@\n", "\t"),
        format!("| {numbers} |\n{rule}{}", empty.as_in("| @ |\n", " | ")),
        format!("| | {numbers} |\n{rule}{}", empty.as_in("| **§** | @ |\n", " | ")),
        format!("{}|\n{rule}{}", "| ".repeat(side), zeros.marked("**@**").as_in("| @ |\n", " | ")),
        format!(
            "$$\\begin{{array}}{{|*{{9}}{{c|}}}}\n{}\\end{{array}}$$",
            empty.as_in("\\hline @ \\\\[2pt]\n", " & ")
        ),
        format!(
            "\\boxed{{\\begin{{bmatrix}}{}\\end{{bmatrix}}}}",
            zeros.marked("\\color{red}{@}").as_in("@ \\\\ ", " & ")
        ),
        format!("<table>{}</table>", rows.as_in("<tr><td>@</td></tr>", "</td><td>")),
        format!("The final grid is {lists}."),
        format!("```json\n{{\"grid\": {}}}\n```", lists.replace(", ", ",\n")),
        format!("So we get {}and we are done", rows.as_in("@ ", " ")),
        format!("Answer 12: {}", rows.as_in("@/", gap)),
    ]
}

fn made(side: usize) -> (Grid, Grid) {
    let request = Request {
        clues: Some(side * side * 3 / 5..=side * side),
        ..Request::of_side(side, Vec::new()).unwrap()
    };
    let made = Generator::new(request, 1, Solver::new()).unwrap().puzzles().next().unwrap().unwrap();
    (made.puzzle, made.solution)
}

#[track_caller]
fn assert_finds(text: &str, grid: &Grid, alphabet: Alphabet) {
    assert_eq!(answer_in(text, (grid.shape(), alphabet)), Some(Answer::Grid(grid.clone())), "in:\n{text}");
}

#[test]
fn the_last_full_grid_is_found_in_any_layout_whatever_stands_around_it() {
    let mut random = Random::branch(1, 0, 0);
    let sizes = [4, 6, 9, 16].map(|side| (side, Alphabet::Standard));
    for (side, alphabet) in sizes.into_iter().chain([(12, Alphabet::Integers)]) {
        let (puzzle, solution) = made(side);
        let draft =
            Grid::new(solution.shape(), &Vec::from_iter(solution.digits().iter().rev().copied())).unwrap();
        let gap = if alphabet == Alphabet::Integers { " " } else { "" };
        let [restated, drafts, answers] =
            [&puzzle, &draft, &solution].map(|grid| layouts(&Rows::of(grid, alphabet), gap));
        for (partial, answer) in restated.iter().zip(&answers) {
            let mut any = |layouts: &[String]| layouts[random.below(layouts.len())].clone();
            let (before, draft, after) = (any(&restated), any(&drafts), any(&restated));
            assert_finds(answer, &solution, alphabet);
            assert_finds(&format!("{REASONING}{partial}\nThen I am stuck."), &puzzle, alphabet);
            let reply = format!(
                "Puzzle:\n{before}\n{REASONING}{draft}\nNo, wait.\n{answer}\nIt agrees with\n{after}"
            );
            assert_finds(&reply, &solution, alphabet);
        }
    }
}

#[test]
fn a_line_of_cells_is_found_in_any_sentence() {
    let (puzzle, solution) = made(9);
    let sentences = [
        "@.",
        "The answer is @.",
        "ANSWER=@!",
        "**@**",
        "_@_",
        "#### @",
        "$\\boxed{\\text{@}}$",
        "“@”",
        "答案是：@。",
        "§ -> @",
        "It is @, for the puzzle §.",
        "Puzzle #3 (killer): @",
        "{\"answer\": \"@\"}",
        "17 @ 3.4",
    ];
    for sentence in sentences {
        let text = sentence.replace('@', &solution.to_string()).replace('§', &puzzle.to_string());
        assert_finds(&text, &solution, Alphabet::Standard);
    }
    for width in [27, 40, 80] {
        let lines = Vec::from_iter(
            solution
                .to_string()
                .as_bytes()
                .chunks(width)
                .map(|line| String::from_utf8_lossy(line).into_owned()),
        );
        assert_finds(&format!("Answer:\n{}", lines.join("\n")), &solution, Alphabet::Standard);
    }
}

#[test]
fn what_stands_beside_the_cells_is_not_mixed_with_them() {
    for side in [4, 9] {
        let (puzzle, solution) = made(side);
        let [before, after] =
            [&puzzle, &solution].map(|grid| Rows::of(grid, Alphabet::Standard).as_in("@\n", " "));
        let abreast = |between: &str| {
            String::from_iter(before.lines().zip(after.lines()).map(|(a, b)| format!("{a}{between}{b}\n")))
        };
        let bands = after
            .lines()
            .enumerate()
            .map(|(at, row)| format!("{}{row}\n", if at % side.isqrt() == 0 { "Next band:\n" } else { "" }));
        let texts = [
            abreast("     "),
            abreast("\t").replace(' ', ""),
            abreast(" → "),
            abreast(" becomes "),
            bands.collect(),
            format!("{after}Cells filled: {}", "(1,3), ".repeat(side * side / 2)),
            format!("It is {}({side}x{side})", after.replace('\n', " ")),
        ];
        texts.iter().for_each(|text| assert_finds(text, &solution, Alphabet::Standard));
    }
}

#[test]
fn a_check_of_the_units_after_the_answer_is_no_answer() {
    let (_, solution) = made(9);
    let rows = Rows::of(&solution, Alphabet::Standard);
    let columns = Rows((0..9).map(|at| rows.0.iter().map(|row| row[at].clone()).collect()).collect());
    let in_box =
        |at| solution.shape().cells_of(Unit::Box(at)).map(|cell| solution.get(cell).to_string()).collect();
    let boxes = Rows((0..9).map(in_box).collect());
    let checks = [
        columns.as_in("Column §: @\n", " "),
        columns.as_in("§. @\n", ", "),
        rows.as_in("Row § has 1,2,3,4,5,6,7,8,9\n", ""),
        boxes.as_in("- Top left: @ ✓\n", ","),
        rows.as_in("Row §: @ → {1,2,3,4,5,6,7,8,9}\n", ","),
        "1 2 3 4\n3 4 1 2\n2 1 4 3\n4 3 2 1".into(),
    ];
    for check in checks {
        let text = format!("Digits: 1 2 3 4 5 6 7 8 9\n{}\nTo be sure:\n{check}", rows.as_in("@\n", " "));
        assert_finds(&text, &solution, Alphabet::Standard);
    }
}

#[test]
fn a_near_miss_is_no_grid_and_gives_its_cause() {
    let line = made(9).1.to_string();
    let rows = Vec::from_iter((0..9).map(|row| &line[9 * row..][..9]));
    let cause = |text: String| {
        final_grid(&format!("Here goes:\n{text}"), &[(Shape::CLASSIC, Alphabet::Standard)]).unwrap_err()
    };
    assert_eq!(cause(line[1..].into()), Fault::CellCount(80));
    assert_eq!(cause(format!("{line}1")), Fault::CellCount(82));
    assert_eq!(cause(rows[1..].join("\n")), Fault::RowCount { found: 8, side: 9 });
    assert_eq!(cause(rows.join("\n") + "\n" + rows[3]), Fault::RowCount { found: 10, side: 9 });
    assert_eq!(
        cause(rows.join("\n").replacen(rows[3], &rows[3][1..], 1)),
        Fault::RowWidth { row: 4, found: 8, expected: 9 }
    );
    assert!(matches!(cause(format!("l{}", &line[1..])), Fault::Symbol { .. }));
    assert_eq!(cause(REASONING.into()), Fault::NoPuzzle);
}
