use std::collections::HashSet;

use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, column, lines};

const SMALL: &str = "1.....2..3.....4";

fn mixed() -> String {
    lines(&[UNIQUE, MULTIPLE, SMALL, NONE, SOLUTION])
}

#[test]
fn each_option_selects_and_they_combine() {
    for (options, expected) in [
        ("", &[UNIQUE, MULTIPLE, SMALL, NONE, SOLUTION][..]),
        ("--verdict none,multiple", &[MULTIPLE, NONE]),
        ("--size 4", &[SMALL]),
        ("--clues 40..", &[SOLUTION]),
        ("--verdict unique --size 9 --clues ..80", &[UNIQUE]),
        ("--verdict unique --limit 2", &[UNIQUE, SMALL]),
        ("--size 6", &[]),
    ] {
        let run = Scratch::new().pipe(mixed(), &format!("filter {options}")).exits(0);
        assert_eq!(run.lines(), expected, "{options}");
    }
}

#[test]
fn selection_by_grade_agrees_with_the_report() {
    let scratch = Scratch::new();
    scratch.write("all.txt", scratch.run("generate -n 60 --seed 1").stdout + &mixed());
    let report = scratch.run("check all.txt --with rating,difficulty,technique").exits(0);
    for name in ["rating", "difficulty", "technique"] {
        let values = report.column(name);
        for value in values[..4].iter().collect::<HashSet<_>>() {
            let rows = report.column("puzzle").into_iter().zip(&values);
            let expected: Vec<String> = rows.filter(|row| row.1 == value).map(|row| row.0).collect();
            assert_eq!(scratch.run(&format!("filter all.txt --{name} {value}")).exits(0).lines(), expected);
        }
    }
}

#[test]
fn a_limit_takes_the_first_of_many_batches() {
    let input = lines(&[MULTIPLE, UNIQUE, NONE]).repeat(5000);
    let run = Scratch::new().pipe(input, "filter --verdict unique --limit 4000").exits(0);
    assert_eq!(run.says("4,000 selected, 7,999 rejected").lines(), [UNIQUE; 4000]);
}

#[test]
fn every_format_converts_back() {
    let scratch = Scratch::new();
    let puzzles = lines(&[UNIQUE, MULTIPLE, NONE]);
    for format in ["grid", "ints", "sdk", "csv", "tsv", "jsonl"] {
        let converted = scratch.pipe(&puzzles, &format!("filter --format {format}")).exits(0).stdout;
        assert_ne!(converted, puzzles);
        assert_eq!(scratch.pipe(converted, "filter").exits(0).stdout, puzzles, "{format}");
    }
}

#[test]
fn an_unreadable_record_is_reported_and_counted() {
    let run = Scratch::new().pipe(lines(&[UNIQUE, &UNIQUE[1..], NONE]), "filter --verdict unique").exits(2);
    let run = run.says("error: -:2: ").says("1 selected, 1 rejected, 0 undecided, 1 unreadable");
    assert_eq!(run.lines(), [UNIQUE]);
}

#[test]
fn a_timeout_is_counted_and_never_guessed() {
    let run = Scratch::new()
        .pipe(".".repeat(625), "filter --verdict multiple --engine textbook-stack --timeout 0.01");
    assert_eq!(run.exits(2).says("left out: solving timed out").says("1 undecided").stdout, "");
}

#[test]
fn a_missing_input_leaves_the_old_output() {
    let scratch = Scratch::new();
    scratch.write("out.txt", "old").run("filter missing.txt -o out.txt").exits(2).says("missing.txt");
    assert_eq!(scratch.read("out.txt"), "old");
}

#[test]
fn minimizing_gives_minimal_puzzles_and_spares_broken_ones() {
    let scratch = Scratch::new();
    let run =
        scratch.pipe(mixed(), "filter --minimize").exits(0).says("2 puzzles without exactly one solution");
    assert_eq!([run.lines()[1], run.lines()[3]], [MULTIPLE, NONE]);
    let report = scratch.pipe(run.stdout, "check --with minimal,solution");
    assert_eq!(report.column("minimal"), ["true", "", "true", "", "true"]);
    assert_eq!(report.column("solution"), scratch.pipe(mixed(), "check --with solution").column("solution"));
}

#[test]
fn isomorphs_keep_the_verdict_and_the_form_and_follow_the_seed() {
    let scratch = Scratch::new();
    let copies = |options| scratch.pipe(mixed(), &format!("filter --isomorphs 3 {options}")).exits(0);
    let run = copies("--seed 7").says("Wrote 15 isomorphs; seed 7");
    assert_eq!(run.lines().into_iter().collect::<HashSet<_>>().len(), 15);
    assert_eq!(run.stdout, copies("--seed 7 -j 1").stdout);
    assert_ne!(run.stdout, copies("--seed 8").stdout);
    let report = |input| scratch.pipe(input, "check --columns verdict,canonical").stdout;
    let (before, after) = (report(mixed()), report(run.stdout));
    assert!(before.lines().skip(1).flat_map(|row| [row; 3]).eq(after.lines().skip(1)));
}

#[test]
fn a_table_keeps_its_columns_and_its_zeros() {
    let [unique, none] = [UNIQUE, NONE].map(|puzzle| puzzle.replace('.', "0"));
    let table = format!("id,quizzes,note\n1,{none},x\n2,{unique},\"a, \"\"b\"\"\"\n");
    let run = Scratch::new().pipe(table, "filter --verdict unique --format csv --with size").exits(0);
    assert_eq!(run.stdout, format!("id,quizzes,note,size\n2,{unique},\"a, \"\"b\"\"\",9\n"));
}

#[test]
fn json_values_keep_their_types() {
    let row = format!(r#"{{"id":7,"code":"7","puzzle":"{UNIQUE}","tags":["a",1.50],"ok":true,"by":null}}"#);
    let spread = format!("[{}]", row.replace(',', ",\n"));
    for input in [&row, &spread] {
        assert_eq!(Scratch::new().pipe(input, "filter --format jsonl").exits(0).lines(), [&row]);
    }
    assert_eq!(Scratch::new().pipe(&row, "filter --format csv").column("tags"), [r#"["a",1.50]"#]);
}

#[test]
fn a_supplied_solution_is_transformed_with_its_puzzle() {
    let scratch = Scratch::new();
    for input in [format!("id,puzzle,solution\n7,{UNIQUE},{SOLUTION}\n"), format!("{UNIQUE} {SOLUTION}\n")] {
        let run = scratch.pipe(input, "filter --isomorphs 4 --format csv --with answer").exits(0);
        assert_eq!(run.column("answer"), ["correct"; 4]);
        assert_eq!(
            scratch.pipe(&run.stdout, "check --with solution").column("solution"),
            run.column("solution")
        );
    }
}

#[test]
fn an_outdated_column_is_pointed_out_and_can_be_worked_out_anew() {
    let (scratch, table) = (Scratch::new(), format!("puzzle,clues\n{UNIQUE},34\n"));
    scratch.pipe(&table, "filter --minimize --format csv").says("--with clues works them out anew");
    let run = scratch.pipe(&table, "filter --minimize --format csv --with clues");
    assert_eq!(run.lines()[0], "puzzle,clues");
    assert_eq!(run.column("clues"), [run.column("puzzle")[0].replace('.', "").len().to_string()]);
}

#[test]
fn later_tables_are_matched_to_the_first_by_name() {
    let scratch = Scratch::new();
    scratch.write("in/1.csv", format!("id,puzzle\na,{UNIQUE}\n"));
    scratch.write("in/2.csv", format!("quiz,author,id\n{NONE},Ann,b\n")).write("in/3.txt", MULTIPLE);
    scratch.run("filter in -o out.csv").exits(0).says("the column 'author' is left out");
    assert_eq!(column(&scratch.read("out.csv"), "id"), ["a", "b", ""]);
    assert_eq!(column(&scratch.read("out.csv"), "puzzle"), [UNIQUE, NONE, MULTIPLE]);
    assert!(scratch.run("filter in --format jsonl").lines()[1].contains(r#""author":"Ann""#));
}

#[test]
fn a_folder_of_output_is_not_read_back() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", lines(&[UNIQUE, NONE])).write("in/z/000001.txt", MULTIPLE);
    scratch.run("filter in --dir in/z").exits(0).says("2 selected");
    assert_eq!(scratch.read("in/z/000003.txt"), lines(&[NONE]));
    scratch.run("filter in --format svg").exits(2).says("--dir");
}

#[cfg(feature = "parquet")]
#[test]
fn columns_copied_from_parquet_keep_their_types() {
    let scratch = Scratch::new();
    scratch.pipe(UNIQUE, "filter --with clues,rating,minimal,box -o first.parquet").exits(0);
    scratch.run("filter first.parquet -o second.parquet").exits(0);
    let expected = format!(r#"{{"puzzle":"{UNIQUE}","clues":32,"rating":1.2,"minimal":false,"box":"3x3"}}"#);
    assert_eq!(scratch.run("filter second.parquet --format jsonl").exits(0).lines(), [expected]);
}
