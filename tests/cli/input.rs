//! Finding and reading input: folders, pipes, archives, options and limits.

use std::io::{BufRead, BufReader, Write};

use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, column, lines};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Paths as the report writes them on any system.
fn files(run: &crate::support::Run) -> Vec<String> {
    run.column("file").iter().map(|file| file.replace('\\', "/")).collect()
}

#[test]
fn a_walk_is_in_natural_order_and_skips_what_is_something_else() {
    let scratch = Scratch::new();
    for name in ["p10", "p2/b.sdk", "p2/a.txt", "README", "x.md", "r.csv.partial", ".git/p", "__MACOSX/p"] {
        scratch.write(&format!("set/{name}"), UNIQUE);
    }
    scratch.write("set/scan", b"\x89PNG\r\n");
    let run = scratch.run("check set -v").exits(0).says("6 skipped").says("README: not a puzzle file");
    assert_eq!(files(&run), ["set/p2/a.txt", "set/p2/b.sdk", "set/p10"]);

    assert_eq!(
        files(&scratch.run("check set --include *.md --include p2/*.sdk")),
        ["set/p2/b.sdk", "set/x.md"]
    );
    assert_eq!(files(&scratch.run("check set --hidden --exclude p2")), ["set/.git/p", "set/p10"]);
    assert_eq!(files(&scratch.run("check set/README").exits(0)), ["set/README"]);
}

#[test]
fn a_file_with_no_puzzle_is_an_error_and_the_walk_goes_on() {
    let scratch = Scratch::new();
    scratch.write("set/a", "").write("set/b", "to do\n").write("set/c", lines(&[UNIQUE, &UNIQUE[1..], NONE]));
    let run = scratch.run("check set gone").exits(2);
    assert_eq!(run.column("verdict"), ["error", "error", "unique", "error", "none", "error"]);
    assert_eq!(run.column("index"), ["1", "1", "1", "2", "3", "1"]);
    assert_eq!(run.column("line"), ["", "", "1", "2", "3", ""]);
    assert_eq!(run.column("detail")[..2], ["the file is empty", "no puzzle found"]);
}

#[test]
fn reports_are_skipped_in_a_walk_and_read_when_named() {
    let scratch = Scratch::new();
    scratch.write("set/a.txt", lines(&[&format!("{UNIQUE} =1+1"), "12345", MULTIPLE]));
    let formats = ["csv", "tsv", "jsonl", "parquet"];
    for format in &formats[..if cfg!(feature = "parquet") { 4 } else { 3 }] {
        scratch.run(&format!("check set --with label,solutions -o set/report.{format}")).exits(2);
        let again = scratch.run(&format!("check set/report.{format} --with label")).exits(2);
        assert_eq!(again.column("puzzle"), [UNIQUE, "", MULTIPLE], "{format}");
        assert_eq!(again.column("detail")[1], "5 cells, where a 9x9 puzzle has 81", "{format}");
        assert_eq!(again.column("label")[0], "'=1+1", "{format}");
    }
    assert_eq!(files(&scratch.run("check set")), ["set/a.txt"; 3]);
}

#[test]
fn the_output_is_not_read_by_any_spelling_of_its_path() {
    let scratch = Scratch::new();
    scratch.write("set/a.txt", UNIQUE).write("set/z/out.csv", NONE);
    scratch.run("check set --columns puzzle -o ./set/z/../z/out.csv").exits(0);
    assert_eq!(column(&scratch.read("set/z/out.csv"), "puzzle"), [UNIQUE]);
}

#[test]
fn a_large_file_keeps_its_lines_and_indices_across_chunks() {
    let grid: String = (0..9).map(|row| format!("{}\r\n", &NONE[row * 9..][..9])).collect();
    let text = format!("{UNIQUE}\r\n# next\r\n{grid}").repeat(4000);
    let scratch = Scratch::new();
    scratch.write("big.txt", &text).write("big.txt.gz", gzip(text.as_bytes()));
    let rows = (0..4000).flat_map(|at| {
        [format!("{},{},unique", 2 * at + 1, 11 * at + 1), format!("{},{},none", 2 * at + 2, 11 * at + 3)]
    });
    let expected: Vec<String> = rows.collect();
    for path in ["big.txt", "big.txt.gz", "-"] {
        let run = scratch.pipe(&text, &format!("check {path} --columns index,line,verdict")).exits(0);
        assert!(run.lines()[1..] == expected, "{path}");
    }
}

#[test]
fn a_slow_pipe_gets_its_rows_before_it_closes() {
    let scratch = Scratch::new();
    let mut child = scratch.command("check --columns verdict").spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let (sender, received) = std::sync::mpsc::channel();
    std::thread::spawn(move || rows.try_for_each(|row| sender.send(row)));
    writeln!(stdin, "{UNIQUE}").unwrap();
    // The wait only keeps a failure from hanging.
    let next = || received.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    assert_eq!([next(), next()], ["verdict", "unique"]);
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn supplied_answers_are_checked() {
    let wrong = format!("{}{}{}", &SOLUTION[1..2], &SOLUTION[..1], &SOLUTION[2..]);
    let rows = [SOLUTION, &wrong, &SOLUTION[1..], ""].map(|answer| format!("{UNIQUE},{answer}\n"));
    let run =
        Scratch::new().pipe(format!("quizzes,solutions\n{}", rows.concat()), "check --with answer").exits(0);
    assert_eq!(run.column("answer"), ["correct", "breaks-rules", "incomplete", ""]);
}

#[test]
fn options_overrule_detection() {
    let scratch = Scratch::new();
    let table = format!("a,b\n{UNIQUE},{NONE}\n");
    assert_eq!(scratch.pipe(&table, "check --puzzle-column b").column("verdict"), ["none"]);
    let sixteen = "1...............\n".repeat(16);
    assert_eq!(scratch.pipe(&sixteen, "check").column("size"), ["4"; 16]);
    assert_eq!(scratch.pipe(&sixteen, "check --input-format grid").column("size"), ["16"]);
    let letters = format!("AB{}", ".".repeat(254));
    assert!(scratch.pipe(&letters, "check --alphabet A-Y").column("puzzle")[0].starts_with("12."));
}

#[test]
fn a_small_file_that_expands_past_a_limit_is_refused_and_the_next_is_read() {
    let scratch = Scratch::new();
    scratch.write("set/a.gz", gzip(&vec![b'1'; 1 << 20]).repeat(300)).write("set/b.txt", UNIQUE);
    let run = scratch.run("check set").exits(2);
    assert_eq!(run.column("verdict"), ["error", "unique"]);
    assert_eq!(run.column("detail")[0], "a line is longer than the limit of 256 MiB");
}

#[cfg(unix)]
mod unix {
    use std::ffi::OsStr;
    use std::fs;
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;
    use std::process::Command;

    use super::*;
    use crate::support::Run;

    #[test]
    fn links_are_read_and_a_broken_one_or_a_loop_is_an_error() {
        let scratch = Scratch::new();
        scratch.write("set/a", UNIQUE).write("elsewhere/p", NONE);
        for (name, target) in [("b", "a"), ("c", "gone"), ("d", "d"), ("e", "../elsewhere"), ("f", ".")] {
            symlink(target, scratch.path("set").join(name)).unwrap();
        }
        let run = scratch.run("check set").exits(2).says("2 skipped");
        assert_eq!(run.column("verdict"), ["unique", "unique", "error", "error"]);
        assert_eq!(run.column("detail")[2], "cannot be read: a broken link to gone");

        let run = scratch.run("check set --follow-links").exits(2);
        assert_eq!(files(&run)[4..], ["set/e/p", "set/f"]);
        assert!(run.column("detail")[5].contains("leads back"));
    }

    #[test]
    fn a_fifo_is_skipped_in_a_walk_and_read_when_named() {
        let scratch = Scratch::new();
        let fifo = scratch.write("set/a", UNIQUE).path("set/fifo");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        assert_eq!(files(&scratch.run("check set").exits(0).says("1 skipped")), ["set/a"]);
        std::thread::spawn(move || fs::write(fifo, NONE));
        assert_eq!(scratch.run("check set/fifo").exits(0).column("verdict"), ["none"]);
    }

    #[test]
    fn a_file_that_vanishes_after_its_folder_is_listed_is_an_error() {
        let scratch = Scratch::new();
        let fifo = scratch.write("set/a", UNIQUE).write("set/b", NONE).path("fifo");
        assert!(Command::new("mkfifo").arg(&fifo).status().unwrap().success());
        let child = scratch.command("check fifo set").spawn().unwrap();
        // The walk runs ahead of the reading, so the folder has been listed once the pipe is open.
        let mut pipe = fs::File::create(fifo).unwrap();
        fs::remove_file(scratch.path("set/a")).unwrap();
        writeln!(pipe, "{MULTIPLE}").unwrap();
        drop(pipe);
        let run = Run::from(child.wait_with_output().unwrap()).exits(2);
        assert_eq!(run.column("verdict"), ["multiple", "error", "none"]);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn names_that_are_not_utf8_stay_distinct() {
        let scratch = Scratch::new();
        for name in [b"caf\xe9", b"caf\xe8"] {
            fs::write(scratch.path("").join(OsStr::from_bytes(name)), UNIQUE).unwrap();
        }
        assert_eq!(scratch.run("check .").exits(0).column("file"), ["./caf\\xE8", "./caf\\xE9"]);
    }

    #[test]
    fn many_files_and_deep_folders_need_few_descriptors() {
        let scratch = Scratch::new();
        for number in 0..2000 {
            scratch.write(&format!("set/{}{number}", "d/".repeat(number % 40)), UNIQUE);
        }
        let script = format!("ulimit -n 20 && exec '{}' check set", env!("CARGO_BIN_EXE_gridmill"));
        let output = Command::new("sh").args(["-c", &script]).current_dir(scratch.path("")).output().unwrap();
        assert_eq!(Run::from(output).exits(0).column("verdict"), ["unique"; 2000]);
    }
}
