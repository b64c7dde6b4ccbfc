//! `gridmill solve`.

use crate::support::*;

#[test]
fn a_line_is_the_solution_or_else_the_verdict() {
    let run = Scratch::new().pipe(lines(&[UNIQUE, MULTIPLE, NONE, &UNIQUE[1..]]), "solve --format line");
    assert_eq!(run.exits(2).says("-:4: ").lines(), [SOLUTION, "multiple", "none", "error"]);
}

#[test]
fn the_solution_is_ruled_and_in_the_input_alphabet() {
    let run = Scratch::new().pipe("a,+,+,+\n+,+,b,+\n+,c,+,+\n+,+,+,d\n", "solve").exits(0);
    let expected = "-:1\nExactly one solution.\n+-----+-----+\n| A B | D C |\n| C D | B A |\n+-----+-----+\n\
                    | D C | A B |\n| B A | C D |\n+-----+-----+\n\n";
    assert_eq!(run.stdout, expected);
}

#[test]
fn two_solutions_are_marked_where_they_differ_and_advice_follows() {
    let scratch = Scratch::new();
    let report = scratch.pipe(MULTIPLE, "check --with solution,other_solution,fix");
    let (first, second) = (report.column("solution").remove(0), report.column("other_solution").remove(0));
    let differing = first.chars().zip(second.chars()).filter(|(a, b)| a != b).count();
    let run = scratch.pipe(MULTIPLE, "solve").exits(0);
    let marks: usize =
        run.lines().iter().filter(|line| line.starts_with('|')).map(|line| line.matches('*').count()).sum();
    assert_eq!(marks, 2 * differing);
    let cell = &report.column("fix")[0]["add ".len()..][..4];
    assert!(run.stdout.contains(cell), "{}", run.stdout);
}

#[test]
fn a_clash_is_named() {
    let run = Scratch::new().pipe(UNIQUE.replacen('.', "6", 1), "solve").exits(0);
    assert_eq!(run.lines()[1], "No solution. There is 6 twice in row 1: r1c1 and r1c3.");
}

#[test]
fn all_lists_solutions_up_to_the_limit() {
    let empty = ".".repeat(16);
    assert_eq!(Scratch::new().pipe(&empty, "solve --all --format line").lines().len(), 288);
    let run = Scratch::new().pipe(&empty, "solve --all --format line --max-solutions 2");
    assert_eq!(run.lines(), ["1234341221434321", "1234341223414123"]);
}

#[test]
fn lists_are_set_apart_and_one_that_times_out_leaves_the_verdict() {
    let run = Scratch::new().pipe(lines(&[UNIQUE, NONE]), "solve --all --format line");
    assert_eq!(run.lines(), [SOLUTION, "", "none"]);
    let run = Scratch::new()
        .pipe(".".repeat(81), "solve --all --format line --max-solutions 99999999999 --timeout 0.5");
    run.exits(2).says("listing the solutions timed out").says("1 multiple");
}

#[test]
fn colour_appears_only_when_it_is_wanted() {
    assert!(Scratch::new().pipe(UNIQUE, "solve --color always").stdout.contains("\x1b[1m6"));
    assert!(!Scratch::new().pipe(UNIQUE, "solve").stdout.contains('\x1b'));
}

#[test]
fn a_long_list_goes_on_where_a_short_one_ends() {
    let scratch = Scratch::new();
    let puzzle = format!("{}{}", &SOLUTION[..37], ".".repeat(44));
    let count = scratch.pipe(&puzzle, "check --with solutions --max-solutions 99999999").column("solutions");
    let list = |most: u32| {
        scratch.pipe(&puzzle, &format!("solve --all --format line --max-solutions {most}")).stdout
    };
    let whole = list(99_999_999);
    let solutions: Vec<&str> = whole.lines().collect();
    assert!(solutions.len() > 100_000 && solutions.len().to_string() == count[0], "{count:?}");
    assert!(solutions.is_sorted_by(|a, b| a < b));
    let fits = |line: &&str| {
        line.starts_with(&SOLUTION[..37]) && line.parse::<gridmill::Grid>().unwrap().is_solved()
    };
    assert!(solutions.iter().step_by(97).all(fits));
    for most in [1000, 1024, 1025, 65_536, 70_000] {
        assert!(list(most).lines().eq(solutions[..most as usize].iter().copied()), "{most}");
    }
}

#[test]
fn a_long_list_is_counted_and_marked_before_it_is_drawn() {
    let (scratch, puzzle) = (Scratch::new(), format!("123456456123{}", ".".repeat(24)));
    let count: usize =
        scratch.pipe(&puzzle, "check --with solutions --max-solutions 9999").column("solutions")[0]
            .parse()
            .unwrap();
    assert!(count > 1025);
    for (most, words) in [(count, "Here are all"), (count - 1, "of them")] {
        let run = scratch.pipe(&puzzle, &format!("solve --all --max-solutions {most}")).exits(0);
        assert!(run.lines()[1].contains(words), "{}", run.lines()[1]);
        assert_eq!(run.stdout.matches('*').count(), 1 + 24 * most);
    }
}

#[test]
fn the_search_for_a_fix_obeys_the_timeout() {
    let clashing = UNIQUE.replacen('.', "6", 1);
    let run = Scratch::new().pipe(&clashing, "solve --timeout 0.000000001").exits(0);
    assert!(run.stdout.contains("No quick fix was found within the --timeout."), "{}", run.stdout);
    assert!(!Scratch::new().pipe(&clashing, "solve").stdout.contains("No quick fix"));
}

#[test]
fn cages_are_drawn_and_every_clue_is_listed() {
    let expected = "-:1
Rules: killer+thermo
Exactly one solution.
┏3━━━━━━┳━━━━━━━┓
┃ 1   2 ┃ 3   4 ┃
┠───────╂5──┐   ┃
┃ 3   4 ┃ 1 │ 2 ┃
┣━━━━━━━╋┈┈┈┿━━━┫
┃ 2   3 ┃ 4 │ 1 ┃
┃       ┠───┘   ┃
┃ 4   1 ┃ 2   3 ┃
┗━━━━━━━┻━━━━━━━┛
A cage goes on across a dotted line.
Cage: The digits in a cage add up to its total, and none repeats.
  3 in r1c1 r1c2, 5 in r2c3 r3c3
Thermometer: Digits rise along a thermometer, from its bulb.
  r4c2 r4c3 r4c4

";
    assert_eq!(Scratch::new().pipe(CAGED, "solve").exits(0).stdout, expected);
}

#[test]
fn a_jigsaw_shows_its_regions_and_the_givens_that_break_one() {
    let run = Scratch::new().pipe("..1..1...................~1(jigsaw.1112211222333443354455554)", "solve");
    let expected = [
        "No solution. A rule is broken: 1 twice in region 1: r1c3 and r2c1.",
        "┏━━━━━━━━━━━━━━┳━━━━━━━━━┓",
        "┃ .    .    1* ┃ .    .  ┃",
        "┃         ┏━━━━┛         ┃",
        "┃ 1*   .  ┃ .    .    .  ┃",
        "┣━━━━━━━━━┻━━━━┳━━━━━━━━━┫",
    ];
    assert_eq!(run.exits(0).lines()[2..8], expected);
}
