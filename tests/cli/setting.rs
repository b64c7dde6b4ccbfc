//! `generate --rules`, and the grades of variants and of other sizes.

use crate::support::Scratch;

#[test]
fn variants_read_back_unique_at_their_level_from_every_format_that_holds_them() {
    let scratch = Scratch::new();
    let make = "generate -n 5 --seed 1 --rules thermo,jigsaw --size 7 --difficulty hard";
    let lines = scratch.run(make).exits(0);
    for format in ["line", "fpuzzles", "link", "csv", "tsv", "jsonl"] {
        let made = scratch.run(&format!("{make} --format {format}")).exits(0);
        let report = scratch.pipe(made.stdout, "check --with rules,difficulty,rating").exits(0);
        assert_eq!(report.column("puzzle"), lines.lines(), "{format}");
        for (column, value) in
            [("verdict", "unique"), ("rules", "jigsaw+thermo"), ("difficulty", "hard"), ("rating", "")]
        {
            assert_eq!(report.column(column), [value; 5], "{format}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_variants_however_the_work_is_divided() {
    let scratch = Scratch::new();
    let make = "generate -n 40 --seed 2 --size 6 --with solution --rules";
    let whole = scratch.run(&format!("{make} killer,xv --format csv -j 1")).exits(0).stdout;
    assert_eq!(
        scratch.run(&format!("{make} xv,killer,xv --format csv -j 2 --engine portable")).stdout,
        whole
    );
    for shard in 1..=3 {
        scratch.run(&format!("{make} killer,xv --shard {shard}/3 -o part{shard}.csv")).exits(0);
    }
    assert_eq!(scratch.run("merge part1.csv part2.csv part3.csv").exits(0).stdout, whole);
}

#[test]
fn merge_drops_a_variant_that_two_shards_made() {
    let scratch = Scratch::new();
    for shard in 1..=2 {
        let make = "generate -n 300 --seed 1 --size 4 --rules anti-knight";
        scratch.run(&format!("{make} --shard {shard}/2 -o part{shard}.txt")).exits(0);
    }
    let both = scratch.read("part1.txt") + &scratch.read("part2.txt");
    let distinct = std::collections::HashSet::<&str>::from_iter(both.lines());
    assert!(distinct.len() < 300);
    assert_eq!(scratch.run("merge part1.txt part2.txt").lines().len(), distinct.len());
}

#[test]
fn what_cannot_be_set_or_written_is_refused() {
    for (options, cause) in [
        ("--rules anti-king --size 4", "no 4x4 grid keeps the anti-king rules"),
        ("--rules killer --size 7", "prime"),
        ("--rules renban", "possible values"),
        ("--rules killer --format sdk", "cannot show its killer rules"),
        ("--rules killer --format jsonl --lists", "no room for a variant's rules"),
        ("--rules killer --rating 3", "only a classic 9x9 has a rating"),
        ("--rules killer --against x", "cannot be used with"),
        ("--size 4 --difficulty hard", "no classic 4x4 is harder than medium"),
    ] {
        let run = Scratch::new().run(&format!("generate {options}")).exits(2).says(cause);
        assert_eq!(run.stdout, "");
    }
}

#[test]
fn filter_selects_by_the_grade_of_any_puzzle() {
    let scratch = Scratch::new();
    let made = |options: &str| scratch.run(&format!("generate -n 2 --seed 1 {options}")).exits(0).stdout;
    let easy =
        ["--size 6", "--rules killer", ""].map(|kind| made(&format!("{kind} --difficulty easy"))).concat();
    let innies = made("--rules killer --technique innies-outies");
    scratch.write("all.txt", format!("{innies}{easy}{}", made("--size 8 --difficulty hard")));
    assert_eq!(scratch.run("filter all.txt --difficulty easy").exits(0).stdout, easy);
    assert_eq!(scratch.run("filter all.txt --technique innies-outies").exits(0).stdout, innies);
}

#[test]
fn explain_states_the_rules_and_solves_without_a_rating() {
    let (scratch, puzzle) = (Scratch::new(), "1.2...4.........~1(diagonal-down+diagonal-up)");
    let text = scratch.pipe(puzzle, "explain --candidates").exits(0).stdout;
    assert!(text.contains("No digit repeats along either long diagonal."), "{text}");
    assert!(text.contains("Solved in 13 steps. Graded "), "{text}");
    let steps = scratch.pipe(puzzle, "explain --format jsonl").exits(0);
    assert!(steps.lines().len() == 13 && steps.lines().iter().all(|step| step.contains(r#""rating":null"#)));
}

#[test]
fn the_page_of_a_solved_variant_is_never_read_back_as_a_classic() {
    let scratch = Scratch::new();
    for kind in
        "diagonal windoku jigsaw anti-knight anti-king killer thermo arrow kropki xv odd-even".split(' ')
    {
        let puzzle = scratch.run(&format!("generate --seed 1 --rules {kind}")).stdout;
        let verdicts = scratch.pipe(scratch.pipe(puzzle, "solve").stdout, "check").column("verdict");
        assert!(verdicts.iter().all(|verdict| verdict == "error"), "{kind}: {verdicts:?}");
    }
}
