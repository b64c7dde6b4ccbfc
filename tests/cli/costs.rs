//! Memory stays in proportion to the input, however that is shaped.

use std::process::Command;

use crate::support::{Run, Scratch, UNIQUE};

const MEGABYTES: usize = 4;

/// The verdicts on `content`, from a run that may use twenty times its size.
fn verdicts(content: &str) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.write("input", content);
    let script = format!("ulimit -d {}; exec \"$0\" check -j 1 --with label \"$1\"", 20 * MEGABYTES * 1024);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridmill")]).arg(scratch.path("input"));
    let run = Run::from(shell.output().unwrap());
    assert!(matches!(run.status, Some(0 | 2)), "{}", run.stderr);
    run.column("verdict")
}

#[test]
fn a_long_line_of_json_builds_no_tree() {
    let record = format!("{{\"puzzle\":\"{UNIQUE}\"}}\n");
    let zeros = ",0".repeat((MEGABYTES << 20) / 2);
    assert_eq!(verdicts(&format!("{record}[\"{UNIQUE}\"{zeros}]\n{record}")), ["unique"; 3]);
}

#[test]
fn a_long_id_is_not_copied_for_each_puzzle() {
    let id = "x".repeat(MEGABYTES << 20);
    let letters = |at: u8| [at / 26, at % 26].map(|letter| char::from(b'a' + letter));
    let numbered: String = (0..200).map(|at| format!(" p{at}='{UNIQUE}'")).collect();
    let named: String = (0..200).map(letters).map(|[a, b]| format!(" p{a}{b}='{UNIQUE}'")).collect();
    for attributes in [numbered, named] {
        assert_eq!(verdicts(&format!("<set id='{id}'{attributes}/>")), ["unique"; 200]);
    }
}
