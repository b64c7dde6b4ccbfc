//! Whole games through a pipe.

use crate::support::{CAGED, CAGED_SOLUTION, MULTIPLE, NONE, Run, SOLUTION, Scratch, UNIQUE, lines};

/// In [`UNIQUE`], row 1 has a 6 already.
const ILLEGAL: &str = "1 1 6\n";
/// In [`UNIQUE`], this breaks no rule, but the solution has 9 there.
const INCORRECT: &str = "1 1 5\n";

fn play(input: impl AsRef<[u8]>, options: &str) -> Run {
    Scratch::new().write("p.txt", UNIQUE).pipe(input, &format!("play p.txt {options}"))
}

/// The moves that turn `puzzle` into `filled`, in each of the spellings by turns.
fn moves(puzzle: &str, filled: &str) -> String {
    let side = puzzle.len().isqrt();
    let changes = puzzle.chars().zip(filled.chars()).enumerate().filter(|(_, (old, new))| old != new);
    let spell = |(at, (_, value)): (usize, (char, char))| match (at % 3, at / side + 1, at % side + 1) {
        (0, row, column) => format!("{row} {column} {value}\n"),
        (1, row, column) => format!(" {row}, {column},{value}\r\n"),
        (_, row, column) => format!("R{row}c{column}={value}\n"),
    };
    changes.map(spell).collect()
}

#[track_caller]
fn assert_shows(run: &Run, text: &str) {
    assert!(run.stdout.contains(text), "no {text:?} in {}", run.stdout);
}

#[test]
fn finishing_earns_congratulations_in_every_mode() {
    for mode in ["normal", "hard", "frustrating"] {
        let run = play(moves(UNIQUE, SOLUTION), &format!("--mode {mode}")).exits(0);
        assert_eq!(run.lines().last(), Some(&"Congratulations! You solved the puzzle."));
    }
}

#[test]
fn normal_mode_refuses_bad_moves_and_asks_again() {
    let run = play(format!("{ILLEGAL}{INCORRECT}1 3 9\n{}", moves(UNIQUE, SOLUTION)), "").exits(0);
    assert_shows(&run, "Illegal: row 1 already has 6, at r1c3.\nMove>");
    assert_shows(&run, "Incorrect: 5 at r1c1 breaks no rule, but cannot lead to the solution.\nMove>");
    assert_shows(&run, "Illegal: r1c3 is a given.");
    assert_shows(&run, "Congratulations");
}

#[test]
fn hard_mode_is_lost_at_the_first_bad_move() {
    for bad in [ILLEGAL, INCORRECT] {
        let run = play(format!("{bad}undo\n{}", moves(UNIQUE, SOLUTION)), "--mode hard").exits(1);
        assert_eq!(run.lines().last(), Some(&"You lost."));
        assert_eq!(run.stdout.matches("Move>").count(), 1);
    }
}

#[test]
fn frustrating_mode_says_nothing_until_no_legal_move_is_left() {
    let run = play(format!("{INCORRECT}{ILLEGAL}"), "--mode frustrating").exits(0);
    assert_shows(&run, "1 | 5* .  6  |");
    assert!(!run.stdout.contains("Incorrect") && run.stdout.contains("Illegal"));

    let every_move: String =
        (0..729).map(|n| format!("{} {} {}\n", n / 81 + 1, n / 9 % 9 + 1, n % 9 + 1)).collect();
    let run = play(format!("{INCORRECT}{every_move}"), "--mode frustrating").exits(1);
    assert_eq!(run.lines().last(), Some(&"No legal move is left. You lost."));
}

#[test]
fn nonsense_is_never_a_move() {
    let long = format!("1 1 5{}x", " ".repeat(5000));
    let nonsense = [
        "116", "1 1", "1 1 5 5", "0 1 5", "1 10 5", "1 1 0", "1 1 10", "-1 1 5", "r1c1", "1.0 1 5",
        "\x1b[2J", &long,
    ];
    let input = [lines(&nonsense).as_bytes(), b"\xff\xfe\n\n"].concat();
    let run = play(input, "--mode hard").exits(0);
    assert_eq!(run.stdout.matches("Not a move").count(), nonsense.len() + 1);
    assert!(!run.stdout.contains('\x1b'));
    assert_eq!(run.lines().last(), Some(&"Goodbye."));
}

#[test]
fn the_grid_has_coordinates_and_sets_entries_apart() {
    let scratch = Scratch::new();
    let run = scratch.write("p.txt", "1.....2..3.....4").pipe("1 2 2\nquit\n1 3 4\n", "play p.txt").exits(0);
    let expected = "
    1  2    3  4
  +-------+-------+
1 | 1  2* | .  .  |
2 | .  .  | 2  .  |
  +-------+-------+
3 | .  3  | .  .  |
4 | .  .  | .  4  |
  +-------+-------+
11 cells to fill; * marks your entries.

Move> quit
Goodbye.
";
    assert!(run.stdout.ends_with(expected), "{}", run.stdout);
}

#[test]
fn hints_undo_and_help_answer() {
    let run =
        play(format!("undo\nhelp\n{INCORRECT}hint\nundo\nhint\nredo\nredo\n"), "--mode frustrating").exits(0);
    assert_shows(&run, "There is nothing to undo.");
    assert_shows(&run, "r4c2=1");
    assert_shows(&run, "Mistake: The 5 at r1c1 cannot lead to the solution.");
    assert_shows(&run, "Hidden single: In box ");
    assert_eq!(run.stdout.matches("5*").count(), 2);
    assert_eq!(run.stdout.matches("There is nothing to redo.").count(), 1);
}

#[test]
fn a_puzzle_that_is_not_unique_is_refused_with_its_verdict() {
    let scratch = Scratch::new();
    scratch.write("set.txt", lines(&[MULTIPLE, NONE, &UNIQUE.replacen('.', "6", 1), SOLUTION, UNIQUE]));
    for command in ["play", "gui --no-open"] {
        let pick = |index| scratch.run(&format!("{command} set.txt --index {index}"));
        pick(1).exits(2).says("verdict: multiple");
        pick(2).exits(2).says("verdict: none");
        pick(3).exits(2).says("6 twice in row 1");
        pick(4).exits(2).says("already full");
        pick(6).exits(2).says("holds 5 puzzles");
    }
    scratch.run("play set.txt --index 5").exits(0);
    scratch.run("play set.txt --seed 5").exits(2).says("--seed");
    scratch.run("play --index 5").exits(2).says("PATH");
}

#[test]
fn a_seed_gives_the_puzzle_that_generate_makes() {
    let scratch = Scratch::new();
    for options in [
        "--seed 3 --difficulty hard",
        "--seed 4 --size 6",
        "--seed 5 --size 12 --box 4x3",
        "--seed 6 --size 6 --difficulty hard",
        "--seed 7 --size 5 --rules killer,jigsaw",
    ] {
        let made = scratch.run(&format!("generate {options} --format csv --with solution")).exits(0);
        let input = moves(made.column("puzzle")[0].split('~').next().unwrap(), &made.column("solution")[0]);
        assert_shows(
            &scratch.pipe(input, &format!("play --mode hard {options}")).exits(0),
            "Congratulations",
        );
    }
}

#[test]
fn a_variant_states_its_rules_and_a_refusal_names_one() {
    let input = format!("1 2 3\n4 2 3\nrules\n{}", moves(&CAGED[..16], CAGED_SOLUTION));
    let run = Scratch::new().write("p.txt", CAGED).pipe(input, "play p.txt").exits(0);
    assert_eq!(run.stdout.matches("from its bulb.\n  r4c2 r4c3 r4c4\n").count(), 2);
    assert_shows(&run, "    1    2    3    4\n  ┏3━━━━━━━━┳━━━━━━━━━┓\n1 ┃ 1    2* ┃ .    .  ┃\n  ┠──");
    assert_shows(&run, "Illegal: the cage at r1c1 cannot sum to 3.");
    assert_shows(&run, "Illegal: 3 at r4c2 is ruled out by the thermometer from r4c2.");
    assert_shows(&run, "Congratulations");
}

#[test]
fn with_a_path_the_rules_are_put_on_its_puzzle() {
    let scratch = Scratch::new();
    scratch.write("x.txt", "1.2...4.........").run("play x.txt").exits(2).says("verdict: multiple");
    let run = scratch.pipe("4 4 1\n", "play x.txt --rules diagonal").exits(0);
    assert_shows(&run, "Illegal: the diagonal from the top left already has 1, at r1c1.");
    scratch.run("play x.txt --rules killer").exits(2).says("killer needs clues");
    scratch.run("play --rules disjoint").exits(2).says("cannot be generated");
}

#[test]
fn rules_that_were_not_read_are_mentioned() {
    let scratch = Scratch::new();
    let with = |keys: &str, puzzle: &str| {
        let object = scratch.pipe(puzzle, "filter --format fpuzzles").stdout;
        scratch.write("p.json", object.replacen('{', &format!("{{{keys},"), 1)).run("play p.json")
    };
    let (drawing, text) = (r#""circle":[{"cells":["R1C1"]}]"#, r#""ruleset":"Circles are prime.""#);
    with(drawing, CAGED).exits(0).says("drawings that are not shown");
    assert_eq!(with(text, CAGED).exits(0).stderr, "");
    with(text, MULTIPLE).exits(2).says("more than one solution").says("the rule text may state others");
}
