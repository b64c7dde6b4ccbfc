use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, column, lines};

/// The grid after a half turn.
fn turned(puzzle: &str) -> String {
    puzzle.chars().rev().collect()
}

#[test]
fn each_comparison_keeps_the_first_of_its_classes() {
    let (copy, broken_copy) = (turned(UNIQUE), turned(MULTIPLE));
    let input = lines(&[UNIQUE, &copy, UNIQUE, SOLUTION, MULTIPLE, &broken_copy, NONE]);
    for (options, expected) in [
        ("--by exact", &[UNIQUE, &copy, SOLUTION, MULTIPLE, &broken_copy, NONE][..]),
        ("", &[UNIQUE, SOLUTION, MULTIPLE, NONE]),
        ("--by solution", &[UNIQUE, MULTIPLE, NONE]),
    ] {
        assert_eq!(Scratch::new().pipe(&input, &format!("dedupe {options}")).exits(0).lines(), expected);
    }
}

#[test]
fn a_corpus_and_its_isomorphs_dedupe_to_the_corpus() {
    let scratch = Scratch::new();
    scratch.run("generate -n 1000 --seed 1 -o a.txt").exits(0);
    scratch.run("filter a.txt --isomorphs 10 -o b.txt").exits(0);
    for options in ["-j 1", "-j 3 --by solution"] {
        let run = scratch.run(&format!("dedupe a.txt b.txt --report r.csv {options}")).exits(0);
        assert_eq!(run.says("1,000 kept, 10,000 repeated").stdout, scratch.read("a.txt"));
        let (report, originals) = (scratch.read("r.csv"), scratch.read("a.txt"));
        assert!(originals.lines().flat_map(|puzzle| [puzzle; 10]).eq(column(&report, "original_puzzle")));
        assert!((1..=1000).flat_map(|line| vec![line.to_string(); 10]).eq(column(&report, "original_line")));
    }
}

#[test]
fn the_report_sets_each_dropped_puzzle_beside_its_original() {
    let (scratch, copy) = (Scratch::new(), turned(UNIQUE));
    scratch.write("old/a.txt", lines(&[MULTIPLE, UNIQUE])).write("new.txt", lines(&[NONE, &copy, NONE]));
    let run = scratch.run("dedupe new.txt --against old --report old/copies.csv").exits(0);
    assert_eq!(run.says("1 kept, 1 repeated, 1 in --against, 0 unreadable").lines(), [NONE]);
    let expected = lines(&[
        "file,index,line,puzzle,original_file,original_index,original_line,original_puzzle,against",
        &format!("new.txt,2,2,{copy},old/a.txt,2,2,{UNIQUE},true"),
        &format!("new.txt,3,3,{NONE},new.txt,1,1,{NONE},false"),
    ]);
    assert_eq!(scratch.read("old/copies.csv").replace('\\', "/"), expected);
}

#[test]
fn a_table_keeps_its_other_columns() {
    let table = format!("id,puzzle,by\n1,{UNIQUE},Ann\n2,{},Bob\n3,{NONE},Cy\n", turned(UNIQUE));
    let run = Scratch::new().pipe(table, "dedupe --format csv").exits(0);
    assert_eq!(run.stdout, format!("id,puzzle,by\n1,{UNIQUE},Ann\n3,{NONE},Cy\n"));
}

#[test]
fn large_grids_are_compared_up_to_relabelling_and_that_is_said() {
    let large = |start: &str| format!("{start:.<256}");
    let [one, renamed, moved] = ["12G", "G12", "1.2G"].map(large);
    let run = Scratch::new().pipe(lines(&[&one, &renamed, &moved]), "dedupe -q").exits(0);
    assert_eq!(run.says("3 puzzles above 9x9: compared up to relabelling only").lines(), [one, moved]);
}

#[test]
fn unreadable_records_on_either_side_are_reported_and_counted() {
    let scratch = Scratch::new();
    scratch
        .write("old.txt", lines(&[NONE, &NONE[1..]]))
        .write("new.txt", lines(&[UNIQUE, NONE, &UNIQUE[1..]]));
    let run =
        scratch.run("dedupe new.txt --against old.txt").exits(2).says("old.txt:2: ").says("new.txt:3: ");
    assert_eq!(run.says("2 unreadable").lines(), [UNIQUE]);
}

#[test]
fn paths_that_would_lose_data_or_pass_copies_are_refused() {
    let scratch = Scratch::new();
    scratch.write("old.txt", NONE).write("new.txt", UNIQUE);
    for (options, message) in [
        ("new.txt --against old.txt -o old.txt", "also an input"),
        ("new.txt --against old.txt --report old.txt", "also an input"),
        ("new.txt -o x.csv --report ./x.csv", "the same file"),
        ("--against -", "standard input"),
        ("new.txt --against missing.txt", "--against holds no puzzle"),
    ] {
        assert_eq!(scratch.run(&format!("dedupe {options}")).exits(2).says(message).stdout, "");
    }
    assert_eq!(scratch.read("old.txt"), NONE);
}

#[test]
fn a_report_in_the_catalogue_counts() {
    let scratch = Scratch::new();
    scratch.write("back/2024.txt", NONE).pipe(UNIQUE, "check -o back/2025.csv").exits(0);
    assert_eq!(
        scratch.pipe(lines(&[UNIQUE, MULTIPLE]), "dedupe --against back").exits(0).lines(),
        [MULTIPLE]
    );
}
