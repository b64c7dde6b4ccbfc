//! Whole commands, each beside the one that it is measured against.

use std::fs;
use std::process::{Command, Stdio};

use divan::Bencher;
use gridmill::Solver;
use gridmill::generate::{Generated, Generator, Request};
use serde_json::json;
use tempfile::TempDir;

/// A test build only shows that the commands run.
fn made(count: usize) -> Vec<Generated> {
    let generator = Generator::new(Request::default(), 1, Solver::new()).unwrap();
    generator.puzzles().take(if cfg!(debug_assertions) { 10 } else { count }).map(Result::unwrap).collect()
}

fn run(bencher: Bencher, input: impl Iterator<Item = String>, arguments: &str) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("input");
    fs::write(&path, String::from_iter(input.map(|line| line + "\n"))).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridmill"));
    command.args(arguments.split(' ')).arg("-q").arg(&path).stdout(Stdio::null());
    bencher.bench_local(|| assert!(command.status().unwrap().success()));
}

/// About 2 KB: the puzzle restated, a sentence for some of its blanks, and the solution in rows.
fn reply(made: &Generated) -> String {
    let rows = |line: String| {
        let spaced =
            |row: &[u8]| Vec::from_iter(row.iter().map(|&cell| char::from(cell).to_string())).join(" ");
        Vec::from_iter(line.as_bytes().chunks(9).map(spaced)).join("\n")
    };
    let blanks = made.puzzle.shape().cells().filter(|&cell| made.puzzle.get(cell) == 0);
    let steps = blanks.take(26).map(|cell| {
        let (row, digit) = (cell.row() + 1, made.solution.get(cell));
        format!("- In row {row}, only one cell is left for {digit}, so {cell} must be **{digit}**.\n")
    });
    let (puzzle, solution) = (rows(made.puzzle.to_string()), rows(made.solution.to_string()));
    format!("The puzzle is:\n{puzzle}\n\n{}\nThe final grid:\n```\n{solution}\n```", String::from_iter(steps))
}

#[divan::bench(args = ["check --with answer --solution-column pred", "grade --answer-column pred --require-correct"], sample_count = 5)]
fn replies(bencher: Bencher, arguments: &str) {
    let record =
        |made: Generated| json!({"puzzle": made.puzzle.to_string(), "pred": reply(&made)}).to_string();
    run(bencher, made(100_000).into_iter().map(record), arguments);
}

#[divan::bench(args = ["check --with rating", "explain --all --format jsonl", "explain --all --format jsonl --candidates", "explain --all"], sample_count = 5)]
fn traces(bencher: Bencher, arguments: &str) {
    run(bencher, made(10_000).iter().map(|made| made.puzzle.to_string()), arguments);
}

fn main() {
    divan::main();
}
