//! Boxes other than the usual ones, on their way out and back in.

use crate::support::*;

const TALL: &str = "generate -n 60 --seed 1 --box 3x2";
const LOST: &str = "does not show its 3x2 boxes";

const TABLES: &[&str] = &[
    "csv",
    "tsv",
    "jsonl",
    "jsonl --lists",
    #[cfg(feature = "parquet")]
    "parquet",
];

#[test]
fn tables_carry_unusual_boxes_and_read_back_with_them() {
    let scratch = Scratch::new();
    scratch.run(&format!("{TALL} -o tall.txt")).exits(0);
    for format in TABLES {
        for command in [TALL, "check tall.txt --box 3x2"] {
            assert_eq!(scratch.run(&format!("{command} -q --format {format} -o table")).exits(0).stderr, "");
            let run = scratch.run("check table --require-unique --with box").exits(0);
            assert_eq!(run.column("box"), ["3x2"; 60], "{command} as {format}");
        }
    }
}

#[test]
fn the_column_comes_last_and_only_for_unusual_boxes() {
    for (options, header) in [
        ("--box 3x2 --with clues", "puzzle,clues,box"),
        ("--box 3x2 --with box,clues", "puzzle,box,clues"),
        ("--box 2x3", "puzzle"),
        ("--box 3x3", "puzzle"),
    ] {
        assert_eq!(Scratch::new().run(&format!("generate --format csv {options}")).lines()[0], header);
    }
}

#[test]
fn output_that_loses_the_boxes_gets_one_warning() {
    let scratch = Scratch::new();
    let table = scratch.run(&format!("{TALL} --format csv")).stdout;
    // Enough for several batches.
    scratch.write("tall.csv", table.clone() + &table["puzzle,box\n".len()..].repeat(200));
    let warnings = |command: &str| scratch.run(command).exits(0).stderr.matches(LOST).count();
    for (format, count) in [("line", 1), ("ints", 1), ("sdk", 1), ("grid", 0), ("svg --dir out", 0)] {
        assert_eq!(warnings(&format!("{TALL} -q --format {format}")), count, "{format}");
    }
    for (command, count) in [
        ("check tall.csv", 1),
        ("check tall.csv --box 3x2 --columns puzzle", 1),
        ("check tall.csv --columns verdict", 0),
        ("check tall.csv --with box", 0),
        ("solve tall.csv --format line", 1),
    ] {
        assert_eq!(warnings(command), count, "{command}");
    }
}

#[test]
fn a_puzzle_that_only_other_boxes_make_unique_says_so() {
    let scratch = Scratch::new();
    let tall = scratch.run("generate -n 600 --seed 1 --box 3x2").stdout;
    let run = scratch.pipe(&tall, "check").exits(0);
    let (verdicts, details) = (run.column("verdict"), run.column("detail"));
    for (verdict, detail) in verdicts.iter().zip(&details) {
        assert_eq!(detail.ends_with("unique with 3x2 boxes: try --box 3x2"), verdict != "unique", "{detail}");
    }
    assert!(verdicts.contains(&"multiple".into()) && details.iter().any(|detail| detail.contains("twice")));
    let told =
        scratch.pipe(&tall, "solve").stdout.matches("With --box 3x2 it has exactly one solution.").count();
    assert_eq!(told, verdicts.iter().filter(|verdict| *verdict != "unique").count());

    let wide = scratch.run("generate --seed 1 --size 12").stdout;
    assert!(scratch.pipe(wide, "check --box 4x3").column("detail")[0].contains("unique with 3x4 boxes"));
    assert_eq!(scratch.pipe(".".repeat(36), "check").column("detail"), [""]);
}
