//! `gridmill generate`.

use crate::support::*;

#[test]
fn a_seed_gives_these_puzzles_on_every_engine_and_thread_count() {
    let pinned = [
        ".9..2..3.6..8.1....2..5.8...5...2...7...3...5.....54.3571.9..6...6.8.......2..7..",
        "948..3..5..7......3.....1.......89..46.5......8.3.7.52.....1.8.2..6.9.1..5.......",
    ];
    for engine in gridmill::Engine::available() {
        for (threads, count) in [(1, 2), (3, 700)] {
            let run =
                Scratch::new().run(&format!("generate --seed 1 -n {count} -j {threads} --engine {engine}"));
            assert_eq!(run.exits(0).says("seed 1, gridmill ").lines()[..2], pinned, "{engine}");
        }
    }
}

#[test]
fn a_textbook_engine_does_not_hold_generation_up() {
    let run = Scratch::new().run("generate --size 16 --engine textbook-stack --format csv --with verdict");
    assert_eq!(run.exits(0).column("verdict"), ["unique"]);
}

#[test]
fn runs_without_a_seed_differ() {
    assert_ne!(
        Scratch::new().run("generate").exits(0).stdout,
        Scratch::new().run("generate").exits(0).stdout
    );
}

#[test]
fn every_format_reads_back_from_a_file_and_from_a_folder() {
    let scratch = Scratch::new();
    for size in [4, 6, 9, 16] {
        let generate = format!("generate -n 4 --seed 5 --size {size}");
        let expected = scratch.run(&generate).exits(0);
        for format in [
            "line",
            "grid",
            "ints",
            "sdk",
            "csv --with solution",
            "tsv",
            "jsonl --with solution",
            "jsonl --lists",
        ] {
            let folder = format!("{size}{}", format.replace(' ', ""));
            scratch.run(&format!("{generate} --format {format} -o set")).exits(0);
            scratch.run(&format!("{generate} --format {format} --dir {folder}")).exits(0);
            for path in ["set", &folder] {
                let run = scratch.run(&format!("check {path} --require-unique")).exits(0);
                assert_eq!(run.column("puzzle"), expected.lines(), "{size} {format} {path}");
            }
        }
    }
}

#[test]
fn a_folder_is_added_to_and_nothing_in_it_is_overwritten() {
    let scratch = Scratch::new();
    scratch.write("set/000001.txt", "mine").run("generate -n 2 --dir set").exits(0);
    assert_eq!(scratch.read("set/000001.txt"), "mine");
    assert_eq!(scratch.read("set/000003.txt").len(), 82);
}

#[test]
fn puzzles_are_rated_by_check_as_they_were_ordered() {
    let scratch = Scratch::new();
    for (option, value) in
        [("difficulty", "easy"), ("difficulty", "hard"), ("rating", "2.6"), ("technique", "xy-wing")]
    {
        let made =
            scratch.run(&format!("generate -n 5 --seed 2 --symmetry rotate180 --{option} {value}")).exits(0);
        assert_eq!(scratch.pipe(made.stdout, &format!("check --with {option}")).column(option), [value; 5]);
    }
}

#[test]
fn nothing_isomorphic_to_the_catalogue_is_made() {
    let scratch = Scratch::new();
    let first = scratch.run("generate -n 3 --seed 1").exits(0);
    let turned: Vec<String> =
        first.lines().iter().map(|line| line.chars().rev().collect::<String>() + "\n").collect();
    let second =
        scratch.write("old.txt", turned.concat()).run("generate -n 3 --seed 1 --against old.txt").exits(0);
    assert_eq!(second.lines().iter().filter(|line| !first.lines().contains(line)).count(), 3);
    scratch
        .write("old.txt", format!("{UNIQUE}\n{}", &UNIQUE[1..]))
        .run("generate --against old.txt")
        .exits(2)
        .says("copies cannot be ruled out");
}

#[test]
fn impossible_requests_are_refused_with_the_reason() {
    for (options, reason) in [
        ("--clues 16", "fewer than 17 clues"),
        ("--clues 82", "only 81 cells"),
        ("--clues 30..25", "reversed"),
        ("--clues 26 --symmetry rotate90", "try 25 or 28"),
        ("--size 7", "prime"),
        ("--size 6 --box 3x3", "--size is 6"),
        ("--size 6 --rating 1.2", "only a classic 9x9 has a rating"),
        ("--difficulty easy --rating 5..6", "no easy puzzle"),
        ("--difficulty easy --technique x-wing", "rates from 3.2"),
        ("--rating 0.1..0.9", "no puzzle has such a rating"),
        ("--with solution", "--format csv"),
        ("--shard 1/2", "--seed"),
    ] {
        assert_eq!(Scratch::new().run(&format!("generate {options}")).exits(2).says(reason).stdout, "");
    }
}

#[test]
fn a_rare_request_ends_with_advice_and_keeps_what_was_made() {
    let scratch = Scratch::new();
    scratch
        .run("generate -n 1000 --seed 1 --clues 23..26 --effort 1 -o set.txt")
        .exits(2)
        .says("widen --clues");
    assert!((1..1000).contains(&scratch.read("set.txt").lines().count()));
    scratch.write("set.txt", "older").run("generate --clues 17 --effort 9 -o set.txt").exits(2);
    assert_eq!(scratch.read("set.txt"), "older");
}

fn solutions(options: &str) -> Vec<String> {
    let run = Scratch::new().run(&format!("generate -n 30 --seed 1 --format csv --with solution {options}"));
    run.exits(0).column("solution")
}

#[test]
fn other_requests_draw_other_grids_from_one_seed() {
    let requests = [
        "",
        "--clues 25",
        "--clues 30",
        "--clues 25..30",
        "--symmetry rotate180",
        "--symmetry mirror",
        "--method grow",
        "--difficulty medium",
        "--difficulty hard",
        "--difficulty hard --scale classic",
        "--rating 1.5..3.0",
        "--technique hidden-single",
    ];
    let grids: std::collections::HashSet<String> = requests.into_iter().flat_map(solutions).collect();
    assert_eq!(grids.len(), 30 * requests.len());
}

#[test]
fn what_does_not_change_the_request_does_not_change_the_puzzles() {
    let expected = solutions("--clues 17..30");
    assert_eq!(
        expected[0],
        "396745821874321965215896347149567238527983614638214759452678193981432576763159482"
    );
    for options in
        ["--effort 999", "--timeout 1 -j 3", "--scale classic --with rating", "--box 3x3", "--method dig"]
    {
        assert_eq!(solutions(&format!("--clues ..30 {options}")), expected, "{options}");
    }
}

#[test]
fn difficulties_are_made_in_turn_and_any_of_them_is_selected() {
    let scratch = Scratch::new();
    for size in [9, 6] {
        let made =
            format!("generate -n 7 --seed 1 --size {size} --difficulty easy,easy,medium,hard -o set.txt");
        scratch.run(&made).exits(0);
        let levels = scratch.run("check set.txt --with difficulty").column("difficulty");
        assert_eq!(levels, ["easy", "easy", "medium", "hard", "easy", "easy", "medium"]);
        let selected = scratch.run("filter set.txt --difficulty hard,easy --format csv --with index");
        assert_eq!(selected.column("index"), ["1", "2", "4", "5", "6"]);
    }
}

#[test]
fn by_solution_no_puzzle_has_the_solution_of_another() {
    let scratch = Scratch::new();
    scratch.run("generate -n 4 --size 6 --seed 1 --by solution -o old.txt").exits(0);
    let more = "generate -n 12 --size 6 --seed 2 --against old.txt";
    scratch.run(&format!("{more} -o any.txt")).exits(0);
    assert!(scratch.run("dedupe old.txt any.txt --by solution").lines().len() < 16);
    scratch.run(&format!("{more} --by solution -o new.txt")).exits(0);
    assert_eq!(scratch.run("dedupe old.txt new.txt --by solution").lines().len(), 16);

    for shard in 1..=2 {
        scratch.run(&format!("{more} --by solution --shard {shard}/2 -o {shard}.txt")).exits(0);
    }
    let merged = scratch.run("merge 1.txt 2.txt").stdout;
    assert_eq!(scratch.pipe(&merged, "dedupe --by solution").stdout, merged);
    scratch.run("generate -n 3 --size 4 --by solution").exits(2).says("only repeats");
}
