//! `check --against`, and the reply to a contributor.

use crate::support::{CAGED, MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, lines};

/// A catalogue of one puzzle. What is sent has a disguise of it, a new puzzle twice, and its solution with a blank.
fn submission() -> Scratch {
    let scratch = Scratch::new();
    let disguised = scratch.pipe(UNIQUE, "filter --isomorphs 1 --seed 1").stdout;
    let (new, nearly_full) = (scratch.run("generate --seed 1").stdout, format!(".{}", &SOLUTION[1..]));
    scratch.write("catalogue/old.txt", lines(&[CAGED, UNIQUE]));
    scratch.write("sent/a.txt", format!("{disguised}{new}{new}{nearly_full}\n"));
    scratch
}

#[test]
fn the_column_names_the_first_copy_in_the_catalogue_or_the_input() {
    let scratch = submission();
    let repeats = |options: &str| scratch.run(&format!("check sent {options}")).exits(0).column("repeats");
    assert_eq!(repeats("--against catalogue"), ["catalogue/old.txt:2", "", "sent/a.txt:2", ""]);
    assert_eq!(repeats("--against catalogue --by exact"), ["", "", "sent/a.txt:2", ""]);
    assert_eq!(repeats("--against catalogue --by solution")[3], "catalogue/old.txt:2");
    assert_eq!(repeats("--with repeats"), ["", "", "sent/a.txt:2", ""]);
    scratch.run("check sent --require-unique").exits(0);
    scratch.run("check sent --require-unique --against catalogue").exits(1).says("2 repeats");
}

#[test]
fn what_could_hide_a_repeat_is_refused_or_named() {
    let scratch = submission();
    scratch.run("check sent --against catalogue --shard 1/2").exits(2).says("a shard cannot find repeats");
    scratch.run("filter sent --format csv --with repeats").exits(2).says("only `gridmill check`");
    scratch.run("check sent --against catalogue/old.txt -o catalogue/old.txt").exits(2).says("also an input");
    let run = scratch.pipe(CAGED, "check --against catalogue").exits(0).says("of variants only exact ones");
    assert_eq!(run.column("repeats"), ["catalogue/old.txt:1"]);
    scratch.write("catalogue/torn.txt", &UNIQUE[1..]);
    assert_eq!(
        scratch
            .run("check sent --against catalogue --html reply.html")
            .exits(2)
            .says("torn.txt:1")
            .lines()
            .len(),
        5
    );
    assert!(scratch.read("reply.html").contains("so it may not be new"));
    assert_eq!(scratch.run("check sent --against nowhere").exits(2).says("holds no puzzle").stdout, "");
}

#[test]
fn the_reply_accepts_or_rejects_each_puzzle_in_plain_words() {
    let scratch = submission();
    scratch.write("sent/<b>.txt", lines(&[MULTIPLE, NONE, &UNIQUE[1..], "12..34.........1", SOLUTION]));
    scratch.write("sent/scan.pdf", "%PDF-1.4").write("sent/.DS_Store", "");
    scratch.run("check sent --against catalogue --html reply.html").exits(2);
    let page = scratch.read("reply.html");
    let counts = [
        ("2 of 9 puzzles accepted", 2),
        (">Accepted<", 2),
        (">Rejected<", 7),
        ("nothing to solve", 1),
        (">Skipped<", 1),
        ("It could not be read: 80 cells", 1),
        ("It repeats one in the catalogue: <bdi>catalogue/old.txt</bdi>, puzzle 2", 1),
        ("one puzzle in disguise", 1),
        ("cell for cell", 1),
        ("aria-label=\"A 9×9 puzzle\"", 2 + 2 * 2),
        ("r4c2 is row 4, column 2", 1),
        ("Clues, 9×9", 1),
        ("Clues, 4×4", 0),
        ("<code>--", 0),
        ("sent/<b>", 0),
    ];
    assert_eq!(counts.map(|(text, _)| (text, page.matches(text).count())), counts);
    for link in page.split("href=\"#").skip(1) {
        assert!(page.contains(&format!("id=\"{}\"", &link[..link.find('"').unwrap()])));
    }
}
