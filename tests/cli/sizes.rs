//! Grids other than 9x9.

use gridmill::{Cell, Grid, Shape};

use crate::support::{Scratch, lines};

const SIDES: [usize; 15] = [4, 6, 8, 9, 10, 12, 14, 15, 16, 18, 20, 21, 22, 24, 25];

/// A full grid whose rows are the first, shifted.
fn shifted(shape: Shape) -> Grid {
    let (side, high, wide) = (shape.side(), shape.box_rows(), shape.box_columns());
    let digit = |row: usize, column| ((row % high * wide + row / high + column) % side + 1) as u8;
    let digits: Vec<u8> = shape.cells().map(|cell| digit(cell.row(), cell.column())).collect();
    Grid::new(shape, &digits).unwrap()
}

fn blank(side: usize) -> String {
    ".".repeat(side * side)
}

fn grid(shape: Shape, line: &str) -> Grid {
    let digits: Vec<u8> = line.chars().map(|symbol| symbol.to_digit(26).unwrap_or(0) as u8).collect();
    Grid::new(shape, &digits).unwrap()
}

#[test]
fn one_run_gives_every_verdict_in_every_size() {
    let scratch = Scratch::new();
    let shapes = SIDES.map(|side| Shape::with_side(side).unwrap());
    for shape in shapes {
        let (side, full) = (shape.side(), shifted(shape).to_string());
        let unique = format!("{}{}", ".".repeat(side), &full[side..]);
        // The first row has a place for its 1 only where the box has one already.
        let mut none = grid(shape, &format!(".{}{}", &full[1..side], &blank(side)[side..]));
        none.set(Cell::new(1, 1), 1);
        scratch.write(&format!("set/{side}.txt"), lines(&[&unique, &blank(side), &none.to_string()]));
    }
    let run = scratch.run("check set --with box,solution").exits(0);
    assert_eq!(run.column("verdict"), ["unique", "multiple", "none"].repeat(SIDES.len()));
    let (boxes, solutions) = (run.column("box"), run.column("solution"));
    for (row, shape) in (0..).step_by(3).zip(shapes) {
        assert_eq!(boxes[row], shape.to_string());
        assert_eq!(solutions[row], shifted(shape).to_string());
        assert!(grid(shape, &solutions[row + 1]).is_solved());
    }
}

#[test]
fn solutions_are_counted_up_to_the_limit() {
    let run = Scratch::new().pipe(lines(&[&blank(4), &blank(6), &blank(25)]), "check --with solutions");
    assert_eq!(run.exits(0).column("solutions"), ["288", "1000", "1000"]);
}

#[test]
fn a_clash_under_the_usual_boxes_names_the_box_to_try() {
    let (scratch, tall) = (Scratch::new(), lines(&[&shifted("3x2".parse().unwrap()).to_string()]));
    let usual = scratch.pipe(&tall, "check").exits(0);
    assert_eq!(usual.column("verdict"), ["none"]);
    assert!(usual.column("detail")[0].contains("--box 3x2"), "{usual:?}");
    assert_eq!(scratch.pipe(&tall, "check --box 3x2").exits(0).column("verdict"), ["unique"]);
}

#[test]
fn impossible_sides_and_digits_are_errors_that_say_why() {
    let rows = |side: usize, digit: usize| format!("{digit}{}\n", " 0".repeat(side - 1)).repeat(side);
    for (input, cause) in
        [(rows(7, 1), "prime"), (rows(30, 1), "25"), (rows(6, 0).replacen('0', "7", 1), "too large")]
    {
        let run = Scratch::new().pipe(input, "check").exits(2);
        assert_eq!(run.column("verdict"), ["error"]);
        assert!(run.column("detail")[0].contains(cause), "{run:?}");
    }
}

#[test]
fn a_puzzle_that_outlasts_the_timeout_gets_no_count_and_the_run_goes_on() {
    let arguments = "check --with solutions --max-solutions 1000000000000 --timeout 0.3";
    let run = Scratch::new().pipe(lines(&[&blank(25), &blank(4)]), arguments).exits(2);
    assert_eq!(run.column("solutions"), ["", "288"]);
}

#[test]
fn generated_puzzles_are_unique_and_as_requested_on_any_number_of_threads() {
    let scratch = Scratch::new();
    for (boxes, clues, method) in
        [("3x2", 14, "dig"), ("3x4", 70, "grow"), ("4x4", 96, "dig"), ("5x5", 301, "dig")]
    {
        let request = format!(
            "generate -n 2 --seed 1 --box {boxes} --clues {clues} --method {method} --symmetry rotate180"
        );
        let made = scratch.run(&format!("{request} -j 1")).exits(0).stdout;
        assert_eq!(scratch.run(&format!("{request} -j 3")).stdout, made);
        let run =
            scratch.pipe(&made, &format!("check --require-unique --box {boxes} --with symmetry")).exits(0);
        assert_eq!(run.column("clues"), [clues.to_string(), clues.to_string()]);
        assert_eq!(run.column("symmetry"), ["rotate180"; 2]);
    }
}

#[test]
fn running_out_of_4x4_puzzles_ends_the_run_and_keeps_those_made() {
    let run = Scratch::new().run("generate -n 300 --seed 1 --size 4 --clues 16").exits(2);
    let mut made = run.lines();
    let count = made.len();
    made.sort_unstable();
    made.dedup();
    assert!(made.len() == count && count == 288, "{count}: {}", run.stderr);
}
