//! Runs whose reader leaves while they still owe a status or a file.

use std::io::Write;

use crate::support::*;

/// Runs with a standard output that nobody reads.
fn unread(scratch: &Scratch, arguments: &str) -> Run {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    scratch.command(arguments).stdout(writer).output().unwrap().into()
}

/// Many batches, with `last` in the last.
fn ending_in(last: &str) -> String {
    lines(&[UNIQUE; 20_000]) + last
}

#[test]
fn a_required_condition_is_settled_for_the_whole_input() {
    let scratch = Scratch::new();
    for (last, status) in [(UNIQUE, 0), (MULTIPLE, 1), (&UNIQUE[1..], 2)] {
        unread(scratch.write("p.txt", ending_in(last)), "check p.txt --require-unique").exits(status);
    }
}

#[test]
fn a_failed_condition_ends_an_endless_run() {
    let scratch = Scratch::new();
    let mut child = scratch.command("check --require-unique").spawn().unwrap();
    drop(child.stdout.take());
    let (mut stdin, puzzles) = (child.stdin.take().unwrap(), lines(&[NONE; 100]));
    std::thread::spawn(move || while stdin.write_all(puzzles.as_bytes()).is_ok() {});
    Run::from(child.wait_with_output().unwrap()).exits(1);
}

#[test]
fn a_second_output_is_written_whole() {
    let scratch = Scratch::new();
    scratch.write("p.txt", lines(&[NONE]) + &ending_in(MULTIPLE));
    for (command, name) in [("check p.txt --html", "html"), ("dedupe p.txt --by exact --report", "csv")] {
        scratch.run(&format!("{command} read.{name}")).exits(0);
        unread(&scratch, &format!("{command} unread.{name}")).exits(0);
        assert!(
            scratch.read(&format!("read.{name}")) == scratch.read(&format!("unread.{name}")),
            "{command}"
        );
    }
}

#[test]
fn merge_keeps_the_status_of_its_shards() {
    let scratch = Scratch::new();
    scratch.pipe(MULTIPLE, "check --require-unique --shard 1/1 -o part.csv").exits(1);
    unread(&scratch, "merge part.csv").exits(1);
}
