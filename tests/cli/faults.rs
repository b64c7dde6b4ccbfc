//! Runs that meet a full disk, a closed pipe, a signal, their own output, or very many files.
//!
//! Links, FIFOs, odd names and vanishing files are among the tests of input.

use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::{MULTIPLE, NONE, Run, Scratch, UNIQUE, column, lines};

const OLDER: &str = "an older report\n";

/// Polls for `condition`. The deadline only keeps a failure from hanging.
#[track_caller]
fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !condition() {
        assert!(Instant::now() < deadline, "the condition never came true");
        thread::sleep(Duration::from_millis(5));
    }
}

#[track_caller]
fn finish(mut child: Child) -> Run {
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait_with_output().unwrap().into()
}

fn three_puzzles() -> String {
    lines(&[UNIQUE, NONE, MULTIPLE])
}

/// A run that has written three rows towards `report.csv`, and waits for more input.
fn start_replacing_the_report(scratch: &Scratch) -> Child {
    let mut child = scratch.write("report.csv", OLDER).command("check -o report.csv").spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(three_puzzles().as_bytes()).unwrap();
    let partial = || fs::read_to_string(scratch.path("report.csv.partial")).unwrap_or_default();
    wait_until(|| partial().ends_with(&lines(&[MULTIPLE])));
    child
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let scratch = Scratch::new();
    for arguments in ["check", "solve --format line", "filter", "generate -n 1000000000"] {
        let mut child = scratch.command(arguments).spawn().unwrap();
        let (mut stdin, puzzles) = (child.stdin.take().unwrap(), lines(&[UNIQUE; 100]));
        thread::spawn(move || while stdin.write_all(puzzles.as_bytes()).is_ok() {});
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next();
        assert!(first.is_some(), "{arguments}");
        assert_eq!(finish(child).exits(0).stderr, "", "{arguments}");
    }
}

#[test]
fn a_closed_pipe_for_messages_does_not_cost_the_report() {
    let scratch = Scratch::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    scratch.write("set/a.txt", "12345").write("set/b.txt", UNIQUE);
    finish(scratch.command("check set -o report.csv").stderr(writer).spawn().unwrap()).exits(2);
    assert_eq!(column(&scratch.read("report.csv"), "verdict"), ["error", "unique"]);
}

#[test]
fn a_second_run_cannot_write_the_same_report() {
    let scratch = Scratch::new();
    let mut first = start_replacing_the_report(&scratch);
    scratch.pipe(NONE, "check -o report.csv").exits(2).says("cannot write report.csv");
    drop(first.stdin.take());
    finish(first).exits(0);
    assert_eq!(column(&scratch.read("report.csv"), "verdict"), ["unique", "none", "multiple"]);
}

#[test]
fn a_killed_run_leaves_the_older_report_and_hinders_no_later_run() {
    let scratch = Scratch::new();
    let mut child = start_replacing_the_report(&scratch);
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(scratch.read("report.csv"), OLDER);

    scratch.pipe(NONE, "check -o report.csv").exits(0);
    assert_eq!(scratch.read("report.csv"), scratch.pipe(NONE, "check").stdout);
    assert!(!scratch.path("report.csv.partial").exists());
}

#[test]
fn an_output_inside_the_walked_folder_is_not_read_on_any_run() {
    for (command, name) in
        [("check", "z.csv"), ("check", "a.jsonl"), ("filter", "z.txt"), ("dedupe", "a.txt")]
    {
        let scratch = Scratch::new();
        scratch.write("set/m.txt", three_puzzles()).run(&format!("{command} set -o {name}")).exits(0);
        scratch.write(&format!("set/{name}.partial"), UNIQUE);
        for run in 1..=2 {
            scratch.run(&format!("{command} set -o set/{name}")).exits(0);
            assert_eq!(scratch.read(&format!("set/{name}")), scratch.read(name), "{command}, run {run}");
        }
    }
}

#[test]
fn a_name_that_promises_another_kind_of_file_gets_a_warning() {
    let scratch = Scratch::new();
    scratch.write("p.txt", UNIQUE).run("check p.txt --shard 1/1 -o part.csv").exits(0);
    let commands = [
        "check p.txt -o",
        "check p.txt --html",
        "solve p.txt -o",
        "explain p.txt -o",
        "book p.txt -o",
        "generate -o",
        "merge part.csv -o",
        "dedupe p.txt --report",
    ];
    for command in commands {
        for name in ["x.npz", "x.JPG", "x.arrow"] {
            scratch.run(&format!("{command} {name}")).exits(0).says(&format!("{name} is written as"));
        }
    }
    scratch.run("solve p.txt -o x.parquet").says("x.parquet is written as text");
    for command in ["book p.txt -o x.pdf", "check p.txt -o x.jsonl --html x.htm", "generate -o x.dat"] {
        assert!(!scratch.run(command).exits(0).stderr.contains("is written as"), "{command}");
    }
}

#[cfg(unix)]
mod unix {
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Command, Stdio};
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use signal_hook::consts::SIGINT;

    use super::*;

    /// Runs the binary from a shell that has first run `setup`.
    fn run_after(scratch: &Scratch, setup: &str, arguments: &str) -> Run {
        let script = format!("{setup} && exec \"$0\" {arguments}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_gridmill")]).current_dir(scratch.path(""));
        shell.output().unwrap().into()
    }

    /// A write past the limit is cut short and then fails, as on a full disk.
    fn run_with_room_for(scratch: &Scratch, blocks: u32, arguments: &str) -> Run {
        run_after(scratch, &format!("ulimit -f {blocks}"), arguments)
    }

    /// A handled signal is not ignored in a child, as it would be if the tests ran as a background job.
    fn let_children_be_interrupted() {
        signal_hook::flag::register_conditional_default(SIGINT, Arc::new(AtomicBool::new(true))).unwrap();
    }

    fn send_interrupt(child: &Child) {
        let kill = format!("kill -INT {}", child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    #[track_caller]
    fn interrupt(mut child: Child) -> Run {
        // Waiting would close standard input, and the run could end by itself.
        let _stdin = child.stdin.take();
        send_interrupt(&child);
        wait_until(|| child.try_wait().unwrap().is_some());
        assert_eq!(child.wait().unwrap().signal(), Some(SIGINT));
        finish(child)
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_full_device_is_trouble_for_every_command() {
        let scratch = Scratch::new();
        scratch.write("p.txt", UNIQUE).run("check p.txt --shard 1/1 -o part.csv").exits(0);
        let commands =
            ["check p.txt", "solve p.txt", "filter p.txt", "dedupe p.txt", "generate", "merge part.csv"];
        for command in commands {
            let named = scratch.run(&format!("{command} -o /dev/full"));
            named.exits(2).says("cannot write /dev/full: No space left");
            let redirected = run_after(&scratch, "exec > /dev/full", command);
            redirected.exits(2).says("cannot write standard output: No space left");
        }
    }

    #[test]
    fn a_disk_that_fills_leaves_the_older_report_and_whole_rows() {
        let scratch = Scratch::new();
        scratch.write("report.csv", OLDER).write("p.txt", lines(&[UNIQUE; 40_000]));
        let run = run_with_room_for(&scratch, 4001, "check p.txt -o report.csv").exits(2);
        run.says("cannot write report.csv: File too large").says("report.csv.partial");
        assert_eq!(scratch.read("report.csv"), OLDER);

        let (partial, whole) = (scratch.read("report.csv.partial"), scratch.run("check p.txt").stdout);
        assert!(partial.ends_with(&lines(&[UNIQUE])), "the last row is cut");
        assert!(whole.starts_with(&partial) && partial.len() < whole.len());
    }

    #[test]
    fn a_disk_that_is_already_full_leaves_only_the_older_file() {
        let commands =
            [("check p.txt --shard 1/1", "out.csv"), ("generate", "out.txt"), ("book p.txt", "out.pdf")];
        for (command, name) in commands {
            let scratch = Scratch::new();
            scratch.write(name, OLDER).write("p.txt", UNIQUE);
            run_with_room_for(&scratch, 0, &format!("{command} -o {name}")).exits(2).says("File too large");
            assert_eq!(scratch.read(name), OLDER);
            assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2, "{command}");
        }
    }

    #[test]
    fn ctrl_c_leaves_the_older_report_and_the_rows_so_far() {
        let_children_be_interrupted();
        let scratch = Scratch::new();
        interrupt(start_replacing_the_report(&scratch)).says("report.csv.partial");
        assert_eq!(scratch.read("report.csv"), OLDER);
        assert_eq!(scratch.read("report.csv.partial"), scratch.pipe(three_puzzles(), "check").stdout);
    }

    #[test]
    fn ctrl_c_in_a_busy_shard_leaves_whole_rows_that_merge_refuses() {
        let_children_be_interrupted();
        let scratch = Scratch::new();
        let child =
            scratch.command("generate -n 1000000000 --seed 1 --shard 1/1 -o set.txt").spawn().unwrap();
        wait_until(|| fs::metadata(scratch.path("set.txt.partial")).is_ok_and(|file| file.len() > 0));
        interrupt(child).says("set.txt.partial");

        let partial = scratch.read("set.txt.partial");
        assert_eq!(partial, scratch.run(&format!("generate -n {} --seed 1", partial.lines().count())).stdout);
        scratch.run("merge set.txt").exits(2).says("unfinished");
    }

    #[test]
    fn ctrl_c_stops_a_run_whose_reader_has_stalled() {
        let_children_be_interrupted();
        let scratch = Scratch::new();
        let mut child =
            scratch.write("p.txt", lines(&[UNIQUE; 10_000])).command("check p.txt").spawn().unwrap();
        let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(rows.nth(1).unwrap().unwrap().ends_with(UNIQUE));
        assert_eq!(interrupt(child).stderr, "");
    }

    #[test]
    fn ctrl_c_stays_ignored_where_it_was() {
        let scratch = Scratch::new();
        let mut shell = Command::new("sh");
        shell.args([
            "-c",
            "trap '' INT && exec \"$0\" check -q -o report.csv",
            env!("CARGO_BIN_EXE_gridmill"),
        ]);
        let mut child = shell.current_dir(scratch.path("")).stdin(Stdio::piped()).spawn().unwrap();
        wait_until(|| scratch.path("report.csv.partial").exists());
        send_interrupt(&child);
        child.stdin.take().unwrap().write_all(lines(&[UNIQUE; 10_000]).as_bytes()).unwrap();
        finish(child).exits(0);
        assert_eq!(scratch.read("report.csv").lines().count(), 10_001);
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn lists_of_solutions_are_written_without_being_held() {
        let empty = ".".repeat(81);
        for (puzzles, most) in [(1000, 1000), (1, 1_000_000)] {
            let scratch = Scratch::new();
            scratch.write("p.txt", lines(&vec![empty.as_str(); puzzles]));
            let arguments =
                format!("solve p.txt --all --format line -j 2 --timeout 600 --max-solutions {most}");
            let mut child = scratch.command(&arguments).spawn().unwrap();
            let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
            // The rest is too much for the pipe, so the process is still there to be measured.
            assert!(rows.nth(990_000).is_some());
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let peak = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap();
            assert!(peak.parse::<u64>().unwrap() < 75_000, "{peak} kB, for 82,000 kB of output");
            drop(rows);
            finish(child).exits(0);
        }
    }

    /// `GRIDMILL_TEST_FILES=1000000` makes this a test of scale.
    #[test]
    fn every_file_of_a_huge_folder_gets_its_row_with_few_descriptors() {
        let count = std::env::var("GRIDMILL_TEST_FILES").map_or(3000, |count| count.parse().unwrap());
        let kinds = [(UNIQUE, "unique"), (NONE, "none"), (MULTIPLE, "multiple")];
        let scratch = Scratch::new();
        let mut expected = String::from("file,verdict\n");
        for (number, (puzzle, verdict)) in (0..count).zip(kinds.iter().cycle()) {
            scratch.write(&format!("set/{number}.txt"), puzzle);
            expected += &format!("set/{number}.txt,{verdict}\n");
        }
        let run = run_after(&scratch, "ulimit -n 256", "check set --columns file,verdict").exits(0);
        assert!(run.stdout == expected, "{} lines for {count} files", run.lines().len());
    }
}
