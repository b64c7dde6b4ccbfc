//! `--shard` and `gridmill merge`.

use std::fs;

use crate::support::*;

fn run_shards(scratch: &Scratch, command: &str, shards: u32) {
    for number in 1..=shards {
        let run = scratch.run(&format!("{command} --shard {number}/{shards} -o part-{number}"));
        assert!(scratch.path(&format!("part-{number}.shard")).exists(), "{}", run.stderr);
    }
}

#[track_caller]
fn assert_merges_to_a_single_run(scratch: &Scratch, command: &str) {
    let single = scratch.run(&format!("{command} -o single"));
    run_shards(scratch, command, 3);
    assert_eq!(scratch.run("merge part-3 part-1 part-1.shard part-2.shard -o merged").status, single.status);
    assert!(
        fs::read(scratch.path("merged")).unwrap() == fs::read(scratch.path("single")).unwrap(),
        "{command}"
    );
}

const TABLES: &[&str] = &[
    "csv",
    "tsv",
    "jsonl",
    #[cfg(feature = "parquet")]
    "parquet",
    #[cfg(feature = "parquet")]
    "parquet --lists",
];

#[test]
fn reports_merge_to_the_bytes_of_a_single_run() {
    let scratch = Scratch::new();
    scratch.write("in/big.txt", lines(&[UNIQUE, MULTIPLE, NONE, UNIQUE]).repeat(1000));
    scratch
        .write("in/bad.txt", &UNIQUE[1..])
        .write("in/table.csv", format!("id,puzzle\n\"two\n\"\"lines\",{UNIQUE}\n"));
    for format in TABLES {
        assert_merges_to_a_single_run(&scratch, &format!("check in --with label,solution --format {format}"));
    }
}

#[test]
fn puzzle_sets_merge_to_the_bytes_of_a_single_run() {
    for format in TABLES.iter().chain(&["line", "grid", "ints", "sdk"]) {
        assert_merges_to_a_single_run(&Scratch::new(), &format!("generate -n 20 --seed 3 --format {format}"));
    }
}

#[test]
fn a_shard_may_have_no_rows() {
    assert_merges_to_a_single_run(Scratch::new().write("a.txt", UNIQUE), "check a.txt");
}

#[test]
fn a_puzzle_that_two_shards_made_is_dropped_and_reported() {
    let scratch = Scratch::new();
    run_shards(&scratch, "generate -n 200 --seed 1 --size 4 --clues 16", 2);
    let both = scratch.read("part-1") + &scratch.read("part-2");
    let distinct = both.lines().collect::<std::collections::HashSet<_>>().len();
    let run =
        scratch.run("merge part-1 part-2").exits(0).says(&format!("{} repeats dropped", 200 - distinct));
    assert!(run.lines().len() == distinct && distinct < 200);
}

#[test]
fn a_missing_repeated_foreign_or_unfinished_shard_is_refused() {
    let scratch = Scratch::new();
    let refuses = |shards: &str, reason| {
        scratch.run(&format!("merge {shards} -o merged")).exits(2).says(reason);
        assert!(!scratch.path("merged").exists());
    };
    run_shards(scratch.write("a.txt", lines(&[UNIQUE, NONE, NONE])), "check a.txt", 2);
    refuses("part-1", "missing: 2");
    refuses("part-1 part-2 part-2", "shard 2/2 is repeated");
    scratch.run("check a.txt --with solution --shard 2/2 -o other");
    refuses("part-1 other", "the options or the version differ");
    scratch.write("a.txt", lines(&[NONE, NONE, NONE])).run("check a.txt --shard 2/2 -o other");
    refuses("part-1 other", "the input differs");
    scratch.write("part-2", scratch.read("part-2").trim_end());
    refuses("part-1 part-2", "unfinished");
    fs::remove_file(scratch.path("part-2.shard")).unwrap();
    refuses("part-1 part-2", "unfinished");
    run_shards(&scratch, "generate -n 600 --seed 1 --size 4 --clues 16", 2);
    refuses("part-1 part-2", "gave up early");
}

#[test]
fn a_mark_of_version_1_still_loads() {
    let mark = concat!(
        r#"{"version":1,"shard":{"number":1,"of":1},"run":{"work":"check","format":"csv","#,
        r#""fields":[{"name":"verdict","kind":"text"}],"options":1,"input":2},"#,
        r#""whole":true,"rows":1,"status":0,"content":[15,1180398782]}"#
    );
    let scratch = Scratch::new();
    scratch.write("part", "verdict\nunique\n").write("part.shard", mark);
    assert_eq!(scratch.run("merge part").exits(0).stdout, "verdict\nunique\n");
}

#[test]
fn shards_of_other_terms_or_trimmings_are_refused() {
    let table =
        |label: &str, answer: &str| format!("id,puzzle,solution\n{label},{UNIQUE},{answer}\nb,{NONE},\n");
    for (both, second, input, reason) in [
        ("", "--require-unique", table("a", SOLUTION), Some("only one has --require-unique")),
        ("", "--timeout 5", table("a", SOLUTION), Some("--timeout differs")),
        ("--with label", "", table("z", SOLUTION), Some("labels")),
        ("--with answer", "", table("a", UNIQUE), Some("answers")),
        ("", "", "\n".to_owned() + &table("a", SOLUTION), Some("lines")),
        ("", "--timeout 60 -j 1 --engine portable --html page.html", table("z", UNIQUE), None),
    ] {
        let scratch = Scratch::new();
        scratch.write("in.csv", table("a", SOLUTION)).run(&format!("check in.csv {both} --shard 1/2 -o one"));
        scratch.write("in.csv", input).run(&format!("check in.csv {both} {second} --shard 2/2 -o two"));
        let run = scratch.run("merge one two");
        match reason {
            Some(reason) => assert_eq!(run.exits(2).says(reason).stdout, ""),
            None => assert_eq!(run.exits(0).column("verdict"), ["unique", "none"]),
        }
    }
}

#[test]
fn a_shard_with_a_mark_of_version_1_merges_with_new_ones_that_agree() {
    let mark = concat!(
        r#"{"version":1,"shard":{"number":1,"of":3},"run":{"work":"check","format":"csv","#,
        r#""fields":[{"name":"verdict","kind":"text"}],"options":1345372799,"input":6555107105},"#,
        r#""whole":true,"rows":1,"status":0,"content":[15,1180398782]}"#
    );
    let scratch = Scratch::new();
    scratch.write("in.txt", lines(&[UNIQUE, NONE, MULTIPLE]));
    scratch.write("one", "verdict\nunique\n").write("one.shard", mark);
    scratch.run("check in.txt --columns verdict --shard 2/3 -o two").exits(0);
    scratch.run("check in.txt --columns verdict --shard 3/3 -o three").exits(0);
    // Marks from another release never matched, and the hash of the options covers the release.
    let json = |name| serde_json::from_str::<serde_json::Value>(&scratch.read(name)).unwrap();
    let mut old = json("one.shard");
    old["run"]["options"] = json("two.shard")["run"]["options"].clone();
    scratch.write("one.shard", old.to_string());
    assert_eq!(scratch.run("merge one two three").exits(0).column("verdict"), ["unique", "none", "multiple"]);

    scratch.run("check in.txt --columns verdict --timeout 5 --shard 3/3 -o three").exits(0);
    scratch.run("merge one two three").exits(2).says("--timeout differs");
}

#[test]
fn a_mark_of_version_2_loads_and_a_later_one_is_refused() {
    let mark = concat!(
        r#"{"version":2,"shard":{"number":1,"of":1},"run":{"work":"check","format":"csv","#,
        r#""fields":[{"name":"verdict","kind":"text"}],"options":1,"input":2,"#,
        r#""terms":{"require_unique":true,"timeout":{"secs":60,"nanos":0},"trimmings":3}},"#,
        r#""whole":true,"rows":1,"status":0,"content":[15,1180398782]}"#
    );
    let scratch = Scratch::new();
    scratch.write("part", "verdict\nunique\n").write("part.shard", mark);
    assert_eq!(scratch.run("merge part").exits(0).stdout, "verdict\nunique\n");
    scratch.write("part.shard", mark.replacen('2', "3", 1)).run("merge part").exits(2).says("newer gridmill");
}
