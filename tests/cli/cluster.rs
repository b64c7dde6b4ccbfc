//! `cluster/submit`, with a stand-in for `sbatch`.

use std::fs;
use std::process::Command;

use crate::support::*;

/// Submits tasks 1 and 2 of three that have all run before, and returns the marks that are left.
fn submit(sbatch: &str, status: i32) -> Vec<String> {
    let scratch = Scratch::new();
    for task in 1..=3 {
        scratch.write(&format!("out.csv.shards/{task}-out.csv.shard"), format!("old {task}"));
    }
    let script =
        format!("sbatch() {{ {sbatch}; }}; export -f sbatch; TASKS=1,2 \"$0\" 3 out.csv check corpus");
    let mut shell = Command::new("bash");
    shell.args(["-c", &script, concat!(env!("CARGO_MANIFEST_DIR"), "/cluster/submit")]);
    Run::from(shell.current_dir(scratch.path("")).output().unwrap()).exits(status);
    let entries = fs::read_dir(scratch.path("out.csv.shards")).unwrap();
    let mut marks: Vec<_> = entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect();
    marks.sort();
    marks
}

#[test]
fn a_refused_job_leaves_every_mark() {
    assert_eq!(submit("return 1", 1), ["old 1", "old 2", "old 3"]);
}

#[test]
fn an_accepted_job_drops_the_old_marks_of_its_tasks_but_not_a_new_one() {
    assert_eq!(submit("echo new > out.csv.shards/1-out.csv.shard; echo 7", 0), ["new\n", "old 3"]);
}
