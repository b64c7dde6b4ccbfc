//! `explain`.

use serde_json::{Value, json};

use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, lines};

/// Its first elimination is by an X-Wing.
const X_WING: &str = "1..4..8..7....812.........4.26.3.49.418...2..9.31..5....79...5..9.3.....2....5.4.";
/// Needs dynamic chains.
const EXTREME: &str = "6..8......47....2..2....3.95..........49.6..5.1..54....8...7.3...1...67....62....";

fn steps(jsonl: &str) -> Vec<Value> {
    jsonl.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_steps_are_in_plain_words_and_end_with_the_rating() {
    let run = Scratch::new().write("p.txt", lines(&[UNIQUE, X_WING])).run("explain p.txt --index 2").exits(0);
    let lines = run.lines();
    assert_eq!(lines[0], "p.txt:2");
    assert!(lines.contains(&" 1. hidden-single 1.2: In box 4, 5 fits only in r4c1, so r4c1 is 5."));
    assert!(lines.contains(&"| 2 6 1 | 7 8 5 | 9 4 3 |"));
    assert_eq!(
        lines.last(),
        Some(&"Solved in 55 steps. Rated 3.2 (hard) on the sukaku scale, for step 19: x-wing.")
    );
}

#[test]
fn pencil_marks_are_drawn_on_request_and_lose_what_is_eliminated() {
    let run = Scratch::new().pipe(X_WING, "explain --candidates").exits(0);
    assert!(run.lines().contains(&"| 2    368  1    | 7    68   5    | 9    4    38   |"));
    assert!(run.lines().contains(&"| 68   568  9    | 2    1567 16   | 3    67   4    |"));
}

#[test]
fn the_marks_before_an_x_wing_show_it() {
    let run = Scratch::new().pipe(X_WING, "explain --candidates").exits(0);
    let lines = run.lines();
    let step = lines.iter().position(|line| line.contains("x-wing 3.2: In row 2 and row 9, 3 fits")).unwrap();
    let rows = Vec::from_iter(lines[step - 13..step].iter().filter(|line| line.starts_with('|')));
    for row in [rows[1], rows[8]] {
        let cells = row.split([' ', '|']).filter(|cell| !cell.is_empty());
        let with_3 = (1..).zip(cells).filter(|(_, cell)| cell.contains('3')).map(|(column, _)| column);
        assert_eq!(Vec::from_iter(with_3), [2, 9], "{row}");
    }
}

#[test]
fn every_puzzle_is_explained_in_order_with_the_board_and_the_marks_before_each_step() {
    let scratch = Scratch::new();
    scratch.run("generate -n 40 --seed 3 --difficulty easy,hard -o set.txt").exits(0);
    let run = scratch.run("explain set.txt --all --candidates --format jsonl").exits(0).says("40 explained");
    assert_eq!(run.stdout, scratch.run("explain set.txt --all --candidates --format jsonl -j 1").stdout);
    let (all, set) = (steps(&run.stdout), scratch.read("set.txt"));
    let traces = Vec::from_iter(all.chunk_by(|a, b| a["index"] == b["index"]));
    assert_eq!(traces.len(), 40);
    let place = |candidate: &Value| {
        let name = candidate["cell"].as_str().unwrap().as_bytes();
        (usize::from((name[1] - b'1') * 9 + name[3] - b'1'), candidate["digit"].as_u64().unwrap() as u8)
    };
    let sees =
        |a: usize, b: usize| a / 9 == b / 9 || a % 9 == b % 9 || (a / 27, a % 9 / 3) == (b / 27, b % 9 / 3);
    for ((trace, puzzle), index) in traces.into_iter().zip(set.lines()).zip(1..) {
        let (mut board, mut struck) = (puzzle.as_bytes().to_vec(), Vec::new());
        for step in trace {
            let is_open = |cell: usize, digit: u8| {
                let is_seen = (0..81).any(|other| sees(cell, other) && board[other] == b'0' + digit);
                board[cell] == b'.' && !is_seen && !struck.contains(&(cell, digit))
            };
            let marks = (0..81).map(|cell| Vec::from_iter((1..=9).filter(|&digit| is_open(cell, digit))));
            assert_eq!(step["candidates"], json!(Vec::from_iter(marks)));
            assert_eq!((&step["file"], &step["index"]), (&json!("set.txt"), &json!(index)));
            assert_eq!(step["board"].as_str().unwrap().as_bytes(), board);
            struck.extend(step["eliminations"].as_array().unwrap().iter().map(place));
            for (cell, digit) in step["placements"].as_array().unwrap().iter().map(place) {
                board[cell] = b'0' + digit;
            }
        }
        assert!(!board.contains(&b'.'));
    }
}

#[test]
fn of_a_corpus_what_cannot_be_explained_is_named_and_left_out() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines(&[UNIQUE, MULTIPLE, &UNIQUE[1..], X_WING]));
    let run =
        scratch.run("explain p.txt --all").exits(2).says("cannot explain p.txt:2").says("p.txt:3: 80 cells");
    let each = ["", "--index 4"].map(|index| scratch.run(&format!("explain p.txt {index}")).stdout);
    assert_eq!(run.stdout, each.join("\n"));
}

#[test]
fn it_says_when_there_are_more_puzzles() {
    let scratch = Scratch::new();
    scratch.pipe(lines(&[UNIQUE, X_WING]), "explain").exits(0).says("more puzzles: --all");
    assert_eq!(scratch.pipe(UNIQUE, "explain").exits(0).stderr, "");
}

#[test]
fn json_placements_fill_the_grid_with_its_solution() {
    let scratch = Scratch::new();
    scratch.pipe(UNIQUE, "explain -o steps.jsonl").exits(0).says("Solved in");
    let mut grid = UNIQUE.as_bytes().to_vec();
    for step in steps(&scratch.read("steps.jsonl")) {
        for placement in step["placements"].as_array().unwrap() {
            let &[b'r', row, b'c', column] = placement["cell"].as_str().unwrap().as_bytes() else {
                panic!("{step}")
            };
            grid[usize::from((row - b'1') * 9 + column - b'1')] =
                b'0' + placement["digit"].as_u64().unwrap() as u8;
        }
    }
    assert_eq!(grid, SOLUTION.as_bytes());
}

#[test]
fn a_json_step_has_its_pattern_and_its_effect() {
    let step = &steps(&Scratch::new().pipe(X_WING, "explain --format jsonl").stdout)[18];
    assert_eq!(
        (&step["step"], &step["technique"], &step["rating"]),
        (&json!(19), &json!("x-wing"), &json!(3.2))
    );
    assert_eq!(step["cells"], json!(["r2c2", "r2c9", "r9c2", "r9c9"]));
    assert_eq!(step["units"], json!(["column 2", "column 9", "row 2", "row 9"]));
    assert_eq!(step["eliminations"][0], json!({"cell": "r1c2", "digit": 3}));
}

#[test]
fn the_hardest_step_is_what_check_reports_on_each_scale() {
    let scratch = Scratch::new();
    for scale in ["sukaku", "classic", "sukaku-full"] {
        let report = scratch.pipe(EXTREME, &format!("check --with rating,technique --scale {scale}"));
        let (rating, technique) = (&report.column("rating")[0], &report.column("technique")[0]);
        let run = scratch.pipe(EXTREME, &format!("explain --format jsonl --scale {scale}")).exits(0);
        run.says(&format!("Rated {rating} (extreme) on the {scale} scale")).says(&format!(": {technique}."));
    }
}

#[test]
fn digits_keep_the_alphabet_of_the_input() {
    let letters: String =
        X_WING.bytes().map(|cell| if cell == b'.' { '.' } else { (cell - b'1' + b'A').into() }).collect();
    let run = Scratch::new().pipe(letters, "explain --alphabet letters").exits(0);
    assert!(run.stdout.contains("In box 4, E fits only in r4c1, so r4c1 is E."), "{}", run.stdout);
}

#[test]
fn a_puzzle_that_cannot_be_explained_is_refused_with_the_cause() {
    let clash = UNIQUE.replacen('.', "6", 1);
    let scratch = Scratch::new();
    scratch.write("p.txt", lines(&[MULTIPLE, NONE, &clash])).write("small.txt", "12..34.........1\n");
    for (arguments, cause) in [
        ("p.txt", "cannot explain p.txt:1: the puzzle has more than one solution"),
        ("p.txt --index 2", "cannot explain p.txt:2: the puzzle has no solution"),
        ("p.txt --index 3", "6 twice in row 1: r1c1 and r1c3"),
        ("p.txt --index 4", "p.txt holds 3 puzzles"),
        ("small.txt", "cannot explain small.txt:1: the puzzle has more than one solution"),
    ] {
        assert_eq!(scratch.run(&format!("explain {arguments}")).exits(2).says(cause).stdout, "");
    }
}

#[test]
fn a_timeout_gives_a_lower_bound_and_keeps_the_old_file() {
    let scratch = Scratch::new();
    scratch.write("steps.txt", "old");
    scratch
        .pipe(EXTREME, "explain --timeout 0.000001 -o steps.txt")
        .exits(2)
        .says("timed out: it is at least");
    assert_eq!(scratch.read("steps.txt"), "old");
}

#[test]
fn a_full_grid_needs_no_steps() {
    assert!(Scratch::new().pipe(SOLUTION, "explain").exits(0).stdout.ends_with("nothing to explain.\n"));
}

#[test]
fn what_cannot_be_read_is_not_counted_as_a_puzzle() {
    let scratch = Scratch::new();
    let run = scratch.run("explain nosuch.txt --index 2").exits(2).says("nosuch.txt: cannot be read");
    assert!(!run.stderr.contains("holds"), "{}", run.stderr);
    let run = scratch.pipe(lines(&[UNIQUE, &UNIQUE[1..]]), "explain --index 3").exits(2);
    run.says("holds 1 puzzle and 1 unreadable record").says("-:2: 80 cells");
}
