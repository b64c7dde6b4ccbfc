//! `gridmill check`: the report, the summary and the exit status.

use crate::support::*;

fn one_of_each() -> String {
    lines(&[UNIQUE, MULTIPLE, NONE])
}

#[test]
fn the_default_report_has_a_row_for_each_puzzle() {
    let scratch = Scratch::new();
    let run = scratch.write("a.txt", format!("# three\n{}", one_of_each())).run("check a.txt").exits(0);
    let expected = format!(
        "file,index,line,size,clues,verdict,detail,puzzle\n\
         a.txt,1,2,9,32,unique,,{UNIQUE}\na.txt,2,3,9,31,multiple,,{MULTIPLE}\na.txt,3,4,9,32,none,,{NONE}\n"
    );
    assert_eq!(run.stdout, expected);
    let run =
        run.says("Checked 3 puzzles from 1 file").says("1 unique, 1 multiple, 1 none, 0 undecided, 0 error");
    assert!(!run.stderr.contains(['\r', '\x1b']), "a progress bar or colour went into a pipe");
}

#[test]
fn the_bundled_puzzles_are_what_their_folders_say() {
    let run: Run = Scratch::new()
        .command("check puzzles --exclude variants")
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap()
        .into();
    let run = run.exits(0);
    for (file, verdict) in run.column("file").iter().zip(run.column("verdict")) {
        assert_eq!(file.split(['/', '\\']).nth(1), Some(verdict.as_str()), "{file}");
    }
    assert!(run.lines().len() > 100);
}

#[test]
fn full_empty_and_clashing_grids_get_their_verdicts() {
    let wrong = format!("{}{}", &SOLUTION[1..2].repeat(2), &SOLUTION[2..]);
    let clash = format!("{:.<81}", format!("{:.>19}.....5", 5));
    let run = Scratch::new().pipe(lines(&[SOLUTION, &wrong, &".".repeat(81), &clash]), "check").exits(0);
    assert_eq!(run.column("verdict"), ["unique", "none", "multiple", "none"]);
    assert_eq!(run.column("detail")[3], "5 twice in row 3: r3c1 and r3c7");
}

#[test]
fn a_bad_line_is_one_error_row_and_outranks_a_failed_condition() {
    let scratch = Scratch::new();
    scratch.pipe(lines(&[UNIQUE]), "check --require-unique").exits(0);
    scratch.pipe(one_of_each(), "check --require-unique").exits(1);
    let run =
        scratch.pipe(lines(&[UNIQUE, &UNIQUE[1..], NONE]), "check --require-unique").exits(2).says("-:2: ");
    assert_eq!(run.column("verdict"), ["unique", "error", "none"]);
}

#[test]
fn no_puzzle_at_all_is_trouble() {
    Scratch::new()
        .write("folder/README.md", "Nothing yet")
        .run("check folder")
        .exits(2)
        .says("no puzzle found");
}

#[test]
fn every_engine_and_thread_count_writes_the_same_report() {
    let scratch = Scratch::new();
    scratch.write("a.txt", one_of_each().repeat(3));
    let check = |options: &str| {
        scratch.run(&format!("check a.txt --with solution,other_solution,solutions {options}"))
    };
    let expected = check("--engine textbook-recursive").exits(0);
    assert_eq!(expected.column("solution")[0], SOLUTION);
    for engine in gridmill::Engine::available() {
        for threads in [1, 3] {
            assert_eq!(check(&format!("--engine {engine} -j {threads}")).stdout, expected.stdout, "{engine}");
        }
    }
}

#[test]
fn rows_stay_in_order_across_chunks() {
    let run = Scratch::new().pipe(one_of_each().repeat(5000), "check -j 4 --columns index,verdict").exits(0);
    let expected = (1..=15_000)
        .zip(["unique", "multiple", "none"].iter().cycle())
        .map(|(n, verdict)| format!("{n},{verdict}"));
    assert!(run.lines()[1..].iter().copied().eq(expected.collect::<Vec<_>>().iter().map(String::as_str)));
}

#[test]
fn counting_stops_at_the_limit() {
    let input = lines(&[UNIQUE, NONE, &".".repeat(81)]);
    assert_eq!(Scratch::new().pipe(&input, "check --with solutions").column("solutions"), ["1", "0", "1000"]);
    let run = Scratch::new().pipe(&input, "check --with solutions --max-solutions 1");
    assert_eq!((run.column("solutions")[2].as_str(), run.column("verdict")[2].as_str()), ("1", "multiple"));
}

#[test]
fn a_count_that_times_out_leaves_the_verdict() {
    let run = Scratch::new()
        .pipe(".".repeat(81), "check --with solutions --max-solutions 99999999999999 --timeout 0.2")
        .exits(2);
    assert_eq!(
        [run.column("verdict"), run.column("solutions"), run.column("detail")],
        [["multiple"], [""], ["counting timed out"]]
    );
}

#[test]
fn the_format_follows_the_extension_and_json_is_typed() {
    let scratch = Scratch::new();
    scratch.pipe(UNIQUE, "check -o r.tsv --columns size,verdict").exits(0);
    assert_eq!(scratch.read("r.tsv"), "size\tverdict\n9\tunique\n");
    scratch.pipe(UNIQUE, "check -o r.jsonl --columns clues,detail,minimal,rating,difficulty,box").exits(0);
    let expected =
        r#"{"clues":32,"detail":null,"minimal":false,"rating":1.2,"difficulty":"easy","box":"3x3"}"#;
    assert_eq!(scratch.read("r.jsonl").trim_end(), expected);
}

#[cfg(feature = "parquet")]
#[test]
fn a_parquet_report_reads_back() {
    let scratch = Scratch::new();
    for options in ["", "--lists"] {
        scratch.pipe(one_of_each(), &format!("check -o r.parquet --with rating,minimal {options}")).exits(0);
        assert_eq!(scratch.run("check r.parquet").exits(0).column("puzzle"), [UNIQUE, MULTIPLE, NONE]);
    }
}

#[test]
fn supplied_answers_are_checked() {
    let other_grid: String = SOLUTION.chars().rev().collect();
    let (broken, unfinished) = (SOLUTION.replacen('9', "8", 1), SOLUTION.replacen('9', ".", 1));
    let rows = [
        (UNIQUE, SOLUTION),
        (MULTIPLE, SOLUTION),
        (UNIQUE, &broken),
        (UNIQUE, &other_grid),
        (UNIQUE, &unfinished),
    ];
    let table: String = rows.iter().map(|(puzzle, answer)| format!("{puzzle},{answer}\n")).collect();
    let run = Scratch::new()
        .pipe(format!("puzzle,solution\n{table}"), "check --with answer")
        .exits(0)
        .says("3 wrong answers");
    assert_eq!(
        run.column("answer"),
        ["correct", "one-of-many", "breaks-rules", "contradicts-clues", "incomplete"]
    );
}

#[test]
fn a_name_that_promises_another_format_earns_a_warning() {
    Scratch::new().pipe(UNIQUE, "check -o r.json").exits(0).says("r.json is written as csv");
}

#[test]
fn a_name_never_becomes_a_formula() {
    assert_eq!(Scratch::new().write("=1+1.txt", UNIQUE).run("check =1+1.txt").column("file"), ["./=1+1.txt"]);
}

#[test]
fn an_input_is_never_the_output() {
    let scratch = Scratch::new();
    scratch.write("a.txt", UNIQUE).run("check a.txt -o ./a.txt").exits(2).says("is also an input");
    assert_eq!(scratch.read("a.txt"), UNIQUE);
}

#[test]
fn puzzles_that_an_output_replaces_in_a_walked_folder_are_kept() {
    let scratch = Scratch::new();
    let run = scratch
        .write("set/all.txt", UNIQUE)
        .write("set/new.txt", NONE)
        .run("dedupe -q set -o set/all.txt")
        .exits(0);
    let (_, copy) = run.stderr.trim_end().split_once("they are kept in ").unwrap();
    assert_eq!([scratch.read(copy), scratch.read("set/all.txt")], [UNIQUE.into(), lines(&[NONE])]);
}

#[test]
fn an_engine_that_the_cpu_lacks_is_an_error_and_the_version_names_the_best() {
    let foreign = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    Scratch::new().pipe(UNIQUE, &format!("check --engine {foreign}")).exits(2).says("this CPU cannot run");
    assert!(Scratch::new().run("--version").stdout.contains(&gridmill::Engine::fastest().to_string()));
}

#[test]
fn an_answer_that_a_spreadsheet_rounded_is_not_blamed_on_the_solver() {
    let scratch = Scratch::new();
    let clashing = UNIQUE.replacen('.', "6", 1);
    let table =
        format!("puzzle,solution\n{UNIQUE},{}\n{UNIQUE},9.86E+80\n{clashing},8.1E+80\n", &SOLUTION[1..]);
    let run = scratch.pipe(table, "check --with answer --html page.html").exits(0);
    let cause = "a spreadsheet stored the answer as a number and dropped its digits";
    assert_eq!(run.column("answer"), ["incomplete"; 3]);
    assert_eq!(run.column("detail"), ["", cause, &format!("6 twice in row 1: r1c1 and r1c3; {cause}")]);
    run.says("1 wrong answer\n").says("2 answers cannot be judged");
    assert!(scratch.read("page.html").contains(cause));
}
