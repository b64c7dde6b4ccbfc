//! Plain text that could pass for other puzzles.

use crate::support::{SOLUTION, Scratch, UNIQUE};

#[test]
fn a_lost_band_gives_no_verdict_on_a_spliced_grid() {
    let scratch = Scratch::new();
    let generated = scratch.run("generate -n 2000 --seed 1 -q").exits(0);
    let puzzles = generated.lines();
    let mut bands: Vec<String> = puzzles
        .iter()
        .flat_map(|puzzle| [0, 27, 54].map(|at| [0, 9, 18].map(|row| &puzzle[at + row..][..9]).join("\n")))
        .collect();
    assert_eq!(scratch.pipe(bands.join("\n\n"), "check").exits(0).column("puzzle"), puzzles);

    bands.remove(33);
    let run = scratch.pipe(bands.join("\n\n"), "check").exits(2);
    let read = run.column("puzzle");
    assert!(read.iter().all(|puzzle| puzzle.is_empty() || puzzles.contains(&puzzle.as_str())));
    assert!(run.column("detail").iter().any(|detail| detail.contains("rows")));
}

#[test]
fn a_drawn_grid_reads_back_in_its_boxes() {
    let scratch = Scratch::new();
    let drawn = scratch.run("generate -n 5 --seed 1 --box 3x2 --format grid").exits(0).stdout;
    let run = scratch.pipe(&drawn, "check --with box --require-unique").exits(0);
    assert_eq!(run.column("box"), ["3x2"; 5]);
    assert_eq!(scratch.pipe(&drawn, "check --with box --box 2x3").column("box"), ["2x3"; 5]);
}

#[test]
fn a_labelled_solution_is_graded_and_a_variant_is_refused() {
    let scratch = Scratch::new();
    let text = format!("Puzzle: {UNIQUE}\nSolution: {SOLUTION}\n\nSudoku X\nPuzzle: {UNIQUE}\n");
    let run = scratch.pipe(text, "check --with answer").exits(2);
    assert_eq!(run.column("verdict"), ["unique", "error"]);
    assert_eq!(run.column("answer"), ["correct", ""]);
    assert!(run.column("detail")[1].contains("a variant"));
}
