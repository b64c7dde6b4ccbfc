//! `--dir` with `--name`, `--answers` and `--manifest`.

use std::collections::BTreeSet;
use std::fs;

use crate::support::{MULTIPLE, SOLUTION, Scratch, UNIQUE, column, lines};

fn listing(scratch: &Scratch, folder: &str) -> BTreeSet<String> {
    let entries = fs::read_dir(scratch.path(folder)).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

#[test]
fn the_manifest_lists_each_file_with_its_columns_and_its_answer() {
    let scratch = Scratch::new();
    let options = "generate -n 3 --seed 1 --size 6 --difficulty easy,medium --with solution";
    let files = "--dir out --answers --name day{number:2}-{difficulty} --manifest out/list.csv";
    scratch.run(&format!("{options} {files}")).exits(0);
    let manifest = scratch.read("out/list.csv");
    assert!(
        manifest
            .starts_with("number,name,answer_name,puzzle,solution\n1,day01-easy.txt,day01-easy-answer.txt,")
    );
    assert_eq!(column(&manifest, "name"), ["day01-easy.txt", "day02-medium.txt", "day03-easy.txt"]);
    let table = scratch.run(&format!("{options} --format csv"));
    for (files, grids) in [("name", "puzzle"), ("answer_name", "solution")] {
        let read = |name: &String| scratch.read(&format!("out/{name}")).trim().to_owned();
        assert_eq!(Vec::from_iter(column(&manifest, files).iter().map(read)), table.column(grids));
        assert_eq!(column(&manifest, grids), table.column(grids));
    }
    assert_eq!(listing(&scratch, "out").len(), 7);
}

#[test]
fn a_label_cannot_leave_the_folder_or_take_another_file_s_name() {
    let scratch = Scratch::new();
    let long = "éé été".repeat(40);
    let labels =
        ["../up", "/root", "CON", "", "..", "same", "SAME", "same-answer", "Old", "b", "list", &long];
    let rows = labels.map(|label| format!("{UNIQUE},{label}\n")).concat();
    scratch.write("in.csv", format!("puzzle,label\n{rows}"));
    scratch.write("a/out/old.TXT", "old").write("a/out/b-answer.txt", "old");
    scratch.run("filter in.csv --dir a/out --answers --name {label} --manifest a/out/list.txt").exits(0);
    let stems = [
        "_up",
        "_root",
        "_CON",
        "000004",
        "000005",
        "same",
        "SAME-2",
        "same-answer-2",
        "Old-2",
        "b-2",
        "list-2",
    ];
    let names = Vec::from_iter(stems.into_iter().chain([&long[..90]]).map(|stem| format!("{stem}.txt")));
    assert_eq!(column(&scratch.read("a/out/list.txt"), "name"), names);
    assert_eq!((listing(&scratch, "a").len(), listing(&scratch, "a/out").len()), (1, 2 * labels.len() + 3));
    assert!(scratch.read("a/out/old.TXT") == "old" && scratch.read("a/out/b-answer.txt") == "old");
    assert_eq!(scratch.read("a/out/b-2-answer.txt").trim(), SOLUTION);
}

#[test]
fn an_answer_picture_has_just_the_givens_in_bold_and_needs_one_solution() {
    let scratch = Scratch::new();
    let run = scratch.pipe(lines(&[UNIQUE, MULTIPLE]), "filter --format svg --dir out --answers");
    run.exits(2).says("-:2: it gets no answer");
    assert!(listing(&scratch, "out").iter().eq(["000001-answer.svg", "000001.svg", "000002.svg"]));
    let svg = scratch.read("out/000001-answer.svg");
    let digits = |text: &str| {
        String::from_iter(text.split("</text>").filter_map(|it| it.rsplit_once('>')).map(|it| it.1))
    };
    let (plain, bold) = svg.split_once("bold").unwrap();
    let found =
        UNIQUE.chars().zip(SOLUTION.chars()).filter(|&(given, _)| given == '.').map(|(_, digit)| digit);
    assert_eq!(digits(bold).trim(), UNIQUE.replace('.', ""));
    assert!(digits(plain).starts_with(&String::from_iter(found)));
}

#[test]
fn options_that_cannot_work_are_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    for (options, cause) in [
        ("--dir out --name ../{number}", "cannot have '/'"),
        ("--dir out --name {lable}", "label"),
        ("--dir out --answers --format csv", "--with solution"),
        ("--dir out --with rating --format svg", "--manifest FILE"),
        ("-n 2 -o two.svg", "--dir"),
        ("--answers -o one.svg", "--dir"),
    ] {
        scratch.run(&format!("generate {options}")).exits(2).says(cause);
    }
    assert!(listing(&scratch, ".").is_empty());
}

#[test]
fn each_step_gets_a_picture_with_its_placement_or_its_eliminations() {
    let scratch = Scratch::new();
    let puzzle = scratch.run("generate --seed 1 --technique naked-pair").exits(0).stdout;
    let steps = scratch.pipe(&puzzle, "explain --dir out --format jsonl").exits(0);
    let mut struck = 0;
    for (step, number) in steps.lines().into_iter().zip(1..) {
        let step: serde_json::Value = serde_json::from_str(step).unwrap();
        let svg = scratch.read(&format!("out/step-{number:03}.svg"));
        let marks = |class| svg.lines().filter(move |line| line.contains(class));
        let slashes: usize =
            marks("fix-stroke").filter(|it| !it.contains('z')).map(|it| it.matches('M').count()).sum();
        assert_eq!(slashes, step["eliminations"].as_array().unwrap().len(), "{number}");
        assert_eq!(marks("paper-fill").count(), step["placements"].as_array().unwrap().len(), "{number}");
        assert!(svg.contains(&format!(">{number}. ")));
        struck += slashes;
    }
    assert!(struck > 0 && listing(&scratch, "out").len() == steps.lines().len());
    scratch.pipe(&puzzle, "explain --dir out").exits(0);
    assert!(
        listing(&scratch, "out").len() == 2 * steps.lines().len()
            && scratch.path("out/step-001-2.svg").exists()
    );
    scratch.pipe(&puzzle, "explain --format svg").exits(2).says("--dir");
}

#[test]
fn a_second_run_takes_other_numbers_whatever_its_columns_and_an_extension_is_not_doubled() {
    let scratch = Scratch::new();
    for (name, expected) in [
        ("{number:3}-{label}.TXT", ["001-7-a.txt", "002.txt", "003-é.txt"]),
        ("{label}-Day{number:1}", ["7-a-Day1.txt", "Day2.txt", "é-Day3.txt"]),
    ] {
        let _ = fs::remove_dir_all(scratch.path("out"));
        for label in ["7-a", "", "é"] {
            let input = format!("puzzle,label\n{UNIQUE},{label}\n");
            scratch.pipe(input, &format!("filter --dir out --name {name}")).exits(0);
        }
        assert_eq!(Vec::from_iter(listing(&scratch, "out")), expected);
    }
}
