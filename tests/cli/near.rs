use std::collections::BTreeSet;

use crate::support::{CAGED, MULTIPLE, Scratch, UNIQUE, lines};

const SMALL: &str = "1.....2..3.....4";

/// Each grid with one given less than `puzzle`, and then one more, that is not `puzzle`.
fn swaps(puzzle: &str) -> String {
    let (mut grids, side) = (String::new(), puzzle.len().isqrt() as u8);
    for (gone, _) in puzzle.match_indices(|symbol| symbol != '.') {
        for (cell, digit) in (0..puzzle.len()).flat_map(|cell| (1..=side).map(move |it| (cell, b'0' + it))) {
            let mut grid = puzzle.as_bytes().to_vec();
            grid[gone] = b'.';
            if std::mem::replace(&mut grid[cell], digit) == b'.' && grid != puzzle.as_bytes() {
                grids += &lines(&[str::from_utf8(&grid).unwrap()]);
            }
        }
    }
    grids
}

#[test]
fn the_neighbours_are_those_that_filter_finds_among_all_edits_and_come_once() {
    let (scratch, puzzles) = (Scratch::new(), [UNIQUE, SMALL, MULTIPLE, UNIQUE]);
    scratch.write("in.txt", lines(&puzzles)).write("edits.txt", puzzles.map(swaps).concat());
    for options in ["", "--minimal", "--size 4", "--difficulty hard", "--clues 4", "--minimize"] {
        let expected = scratch.run(&format!("filter edits.txt --verdict unique {options}")).exits(0);
        let run = scratch.run(&format!("near in.txt {options}")).exits(0);
        let mut found = run.lines();
        found.sort();
        assert_eq!(found, Vec::from_iter(BTreeSet::from_iter(expected.lines())), "{options}");
    }
}

#[test]
fn minimal_agrees_with_the_column() {
    let scratch = Scratch::new();
    scratch.write("in.txt", lines(&[SMALL, "12....2..3.....4", "1.....2.........", UNIQUE]));
    assert_eq!(scratch.run("check in.txt --with minimal").column("minimal"), ["true", "false", "", "false"]);
    assert_eq!(scratch.run("filter in.txt --minimal").exits(0).lines(), [SMALL]);
}

#[test]
fn the_output_is_the_same_on_any_engine_and_thread_count_and_a_limit_cuts_it_short() {
    let scratch = Scratch::new();
    scratch.write("in.txt", scratch.run("generate -n 12 --seed 1").stdout);
    let all = scratch.run("near in.txt -j 1").exits(0).says("Searched near 12 puzzles");
    assert_eq!(scratch.run("near in.txt -j 5 --engine portable").exits(0).stdout, all.stdout);
    assert_eq!(scratch.run("near in.txt --limit 70").exits(0).says("70 selected").lines(), all.lines()[..70]);
}

#[test]
fn a_table_says_where_each_neighbour_came_from() {
    let input = format!("{SMALL} first\n1.....2..3...... second\n");
    let run =
        Scratch::new().pipe(input, "near --remove 0 --format csv --with index,label,clues,verdict").exits(0);
    assert_eq!(run.lines()[..2], ["puzzle,index,label,clues,verdict", "12....2..3.....4,1,first,5,unique"]);
    assert!(run.lines().contains(&&*format!("{SMALL},2,second,4,unique")));
}

#[test]
fn what_cannot_be_searched_is_named_and_the_rest_follows() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", CAGED).write("in/b.txt", SMALL).write("old.txt", "kept");
    let run = scratch.run("near in --remove 0").exits(2).says("near takes only classic puzzles");
    assert_eq!(run.lines().len(), 12);
    scratch.run("near in/a.txt -o old.txt").exits(2);
    assert_eq!(scratch.read("old.txt"), "kept");
    scratch.run("near in --remove 3").exits(2).says("0..=2");
    scratch.run("near in/b.txt --timeout 0.000000001").exits(2).says("b.txt:1: neighbours may be missing");
}
