//! Variants, through every command.

use crate::support::*;

const X_GIVENS: &str = "1.2...4.........";
const X: &str = "1.2...4.........~1(diagonal-down+diagonal-up)";
const X_SOLUTION: &str = "1423324141322314";
const JIGSAW_GIVENS: &str = "2..5.3..1...1............";
const JIGSAW_MAP: &str = "1112211222333443354455554";
const JIGSAW_SOLUTION: &str = "2145335214531424253114325";
const KILLER: &str = "1...............~1(killer.3.r1c1r1c2+thermo.r4c1r4c2r4c3)";

fn written_as(format: &str, puzzle: &str) -> String {
    Scratch::new().pipe(puzzle, &format!("filter --format {format}")).exits(0).stdout.trim_end().into()
}

/// `puzzle` as an f-puzzles object, with more keys.
fn with_keys(puzzle: &str, keys: &str) -> String {
    written_as("fpuzzles", puzzle).replacen('{', &format!("{{{keys},"), 1)
}

#[test]
fn the_sample_variants_are_unique() {
    let scratch = Scratch::new();
    let mut command = scratch.command("check --require-unique --with rules");
    let run =
        Run::from(command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/puzzles/variants")).output().unwrap());
    let rules =
        ["jigsaw", "killer", "diagonal", "anti-knight", "windoku", "kropki+non-consecutive", "thermo"];
    assert_eq!(run.exits(0).column("rules"), rules);
}

#[test]
fn variants_mix_with_classics_in_text_tables_and_documents() {
    let (link, json) = (written_as("link", KILLER), written_as("fpuzzles", X));
    let scratch = Scratch::new();
    scratch
        .write("set/a.txt", format!("\u{feff}{UNIQUE}\r\n{link} \r\nid7 {JIGSAW_GIVENS} {JIGSAW_MAP}\r\n{X}"))
        .write(
            "set/b.csv",
            format!("id,puzzle,regions\n1,{link},\n2,{JIGSAW_GIVENS},{JIGSAW_MAP}\n3,{UNIQUE},\n"),
        )
        .write("set/c.jsonl", format!("{json}\n{{\"puzzle\":{json}}}\n{{\"puzzle\":\"{UNIQUE}\"}}\n"))
        .write("set/d.json", format!("[\n{json},\n\"{link}\"\n]\n"));
    let run = scratch.run("check set --with rules --require-unique").exits(0);
    let [classic, killer, jigsaw, x] = ["classic", "killer+thermo", "jigsaw", "diagonal"];
    assert_eq!(
        run.column("rules"),
        [classic, killer, jigsaw, x, killer, jigsaw, classic, x, x, classic, x, killer]
    );
    scratch.write("report.csv", &run.stdout);
    assert_eq!(scratch.run("check report.csv --with rules").exits(0).column("puzzle"), run.column("puzzle"));
}

#[test]
fn a_report_has_every_column_that_has_a_meaning() {
    let (wrong, loose) =
        (X_SOLUTION.replace('1', "a").replace('2', "1").replace('a', "2"), X.replace('4', "."));
    let broken = X.replace("....~", "...1~");
    let input = format!("{X} {X_SOLUTION}\n{loose} {wrong}\n{broken} 1234341221434321\n");
    let columns = "verdict,detail,solution,other_solution,solutions,answer,minimal,fix,rating,canonical";
    let run = Scratch::new().pipe(input, &format!("check --columns {columns}")).exits(0);
    assert_eq!(run.lines()[1], format!("unique,,{X_SOLUTION},,1,correct,true,,,"));
    assert_eq!(
        run.lines()[3],
        "none,1 twice in the diagonal from the top left: r1c1 and r4c4,,,0,breaks-rules,,,,"
    );
    assert_eq!([&run.column("verdict")[1], &run.column("answer")[1]], ["multiple", "contradicts-clues"]);
    assert_ne!(run.column("solution")[1], run.column("other_solution")[1]);

    let fix = run.column("fix")[1].clone();
    let [row, column, digit] = [5, 7, 9].map(|at| usize::from(fix.as_bytes()[at] - b'0'));
    let (mut mended, at) = (loose, 4 * (row - 1) + column - 1);
    mended.replace_range(at..=at, &digit.to_string());
    Scratch::new().pipe(mended, "check --require-unique").exits(0);
}

#[test]
fn the_answer_to_a_prime_jigsaw_is_checked() {
    let table = format!("puzzle,regions,solution\n{JIGSAW_GIVENS},{JIGSAW_MAP},{JIGSAW_SOLUTION}\n");
    let run = Scratch::new().pipe(table, "check --columns size,box,answer,solution").exits(0);
    assert_eq!(run.lines()[1], format!("5,,correct,{JIGSAW_SOLUTION}"));
}

#[test]
fn detail_says_what_a_verdict_covers() {
    let (drawing, text) = (r#""circle":[{"cells":["R1C1"]}]"#, r#""ruleset":"Circles are prime.""#);
    let objects = [with_keys(X, drawing), with_keys(X, text), with_keys(X_GIVENS, text)].join("\n");
    let details = [
        "the verdict covers only the diagonal rules, and the drawings may stand for others",
        "",
        "the verdict covers only the classic rules, and the rule text may state others",
    ];
    let scratch = Scratch::new();
    assert_eq!(scratch.pipe(&objects, "check").exits(0).column("detail"), details);
    let links = scratch.pipe(&objects, "filter --format link").exits(0).stdout;
    assert_eq!(scratch.pipe(links, "check").exits(0).column("detail"), details);
    scratch.pipe(&objects, "filter").exits(0).says("drawings and rule text");
    assert!(scratch.pipe(&objects, "solve").exits(0).stdout.contains(details[0]));
}

#[test]
fn a_damaged_variant_is_a_row_and_the_rest_follow() {
    let input = lines(&[X, &with_keys(X, r#""chaos":true"#), &written_as("link", X)[..70], KILLER]);
    let run = Scratch::new().pipe(input, "check").exits(2);
    assert_eq!(
        run.column("detail"),
        ["", "f-puzzles: 'chaos': unknown key", "the link is damaged or cut short", ""]
    );
}

#[test]
fn rules_are_put_on_every_puzzle_and_account_for_its_title() {
    let scratch = Scratch::new();
    let input = format!("# Sudoku X\n{X_GIVENS} one\n{X_GIVENS} with cages\n");
    let run = scratch.pipe(input, "check --rules diagonal").exits(2);
    assert_eq!(run.column("puzzle"), [X, ""]);
    let run = scratch.pipe(".".repeat(36), "check --rules windoku").exits(2);
    assert_eq!(run.column("detail"), ["windoku needs a side of 4, 9 or 16"]);
    scratch.pipe(X_GIVENS, "check --rules killer").exits(2).says("possible values");
    let link = written_as("link", X_GIVENS);
    let run = scratch.pipe(format!("id,puzzle\n1,{link}\n"), "filter --rules diagonal --format csv").exits(0);
    assert_eq!(run.column("puzzle"), [X]);
}

#[test]
fn a_format_carries_the_rules_or_says_that_it_cannot() {
    let (scratch, set) = (Scratch::new(), lines(&[X, UNIQUE, KILLER]));
    let parquet = cfg!(feature = "parquet").then_some("parquet");
    for format in ["line", "fpuzzles", "link", "csv", "tsv", "jsonl"].into_iter().chain(parquet) {
        scratch.pipe(&set, &format!("filter --format {format} -o out")).exits(0);
        assert_eq!(scratch.run("filter out").exits(0).stdout, set, "{format}");
    }
    for format in ["grid", "ints", "sdk"] {
        scratch
            .pipe(&set, &format!("filter --format {format}"))
            .exits(2)
            .says("cannot show its diagonal rules");
    }
    scratch.run("generate --size 25 --format link").exits(2).says("no grid above 16x16");
}

#[test]
fn what_takes_only_classic_puzzles_refuses_a_variant_by_name() {
    let scratch = Scratch::new();
    scratch.write("x.txt", X);
    for command in ["filter --isomorphs 2", "filter --rating 1.2", "check --format jsonl --lists"] {
        let run = scratch.run(&format!("{command} x.txt")).exits(2);
        run.says("takes only classic puzzles, and its rules are diagonal");
    }
}

#[test]
fn dedupe_finds_exact_copies_in_any_format_and_says_so() {
    let drawn = |cell| with_keys(X_GIVENS, &format!(r#""circle":[{{"cells":["{cell}"]}}]"#));
    let input = lines(&[X, X_GIVENS, &written_as("link", X), KILLER, &drawn("R1C1"), &drawn("R2C2")]);
    let scratch = Scratch::new();
    let run = scratch.pipe(input, "dedupe --report copies.csv").exits(0).says("only exact copies");
    assert_eq!(run.lines(), [X, X_GIVENS, KILLER, X_GIVENS, X_GIVENS]);
    assert_eq!(column(&scratch.read("copies.csv"), "original_puzzle"), [X]);
}

#[test]
fn solve_and_minimize_keep_to_the_rules() {
    let scratch = Scratch::new();
    assert_eq!(scratch.pipe(X, "solve --format line").exits(0).lines(), [X_SOLUTION]);
    assert!(scratch.pipe(X, "solve").exits(0).stdout.contains("Rules: diagonal\nExactly one solution."));
    let all = scratch.pipe("................~1(latin)", "solve --all --format line").exits(0);
    assert_eq!(all.lines().len(), 576);
    let minimal = scratch.pipe(X.replace(X_GIVENS, X_SOLUTION), "filter --minimize").exits(0).stdout;
    let run = scratch.pipe(minimal, "check --columns rules,minimal,solution").exits(0);
    assert_eq!(run.lines()[1], format!("diagonal,true,{X_SOLUTION}"));
}

#[test]
fn counting_a_variant_stops_at_the_timeout() {
    let run = Scratch::new().pipe(
        ".".repeat(81),
        "check --rules anti-king --with solutions --max-solutions 1000000000000 --timeout 0.5",
    );
    assert!(run.exits(2).column("detail")[0].contains("timed out"));
}

#[test]
fn shards_carry_variants_and_tell_them_apart() {
    let scratch = Scratch::new();
    scratch.write("set.txt", lines(&[X, UNIQUE, KILLER]));
    let shard = |number| scratch.run(&format!("check set.txt --shard {number}/2 -o {number}.csv")).exits(0);
    let _ = [1, 2].map(shard);
    assert_eq!(scratch.run("merge 1.csv 2.csv").exits(0).stdout, scratch.run("check set.txt").stdout);
    scratch.write("set.txt", lines(&[&X.replace("+diagonal-up", ""), UNIQUE, KILLER]));
    shard(2);
    scratch.run("merge 1.csv 2.csv").exits(2);

    for number in [1, 2] {
        scratch
            .run(&format!("generate -n 3 --seed 1 --format link --shard {number}/2 -o {number}.txt"))
            .exits(0);
    }
    assert_eq!(
        scratch.run("merge 1.txt 2.txt").exits(0).stdout,
        scratch.run("generate -n 3 --seed 1 --format link").stdout
    );
}

#[test]
fn the_page_draws_a_defective_variant_with_its_rules() {
    let scratch = Scratch::new();
    let input = lines(&[&X.replace('4', "."), "12..............~1(anti-king+killer.7.r1c1r1c2)"]);
    scratch.pipe(input, "check --html page.html").exits(0);
    let page = scratch.read("page.html");
    let [_, loose, broken] = page.split("<figure id=").collect::<Vec<_>>()[..] else { panic!("{page}") };
    for part in ["M0 0L160 160", "differs-fill", "fix-stroke", "Rules: diagonal.", "Several solutions"] {
        assert!(loose.contains(part), "{part}");
    }
    for part in [">7</text>", "Anti-king: cells", "the cage at r1c1 cannot sum to 7"] {
        assert!(broken.contains(part), "{part}");
    }
}
