//! `gridmill book --plan`.

use std::collections::BTreeSet;
use std::fs;

use crate::pdf::{Page, grids, read_book};
use crate::support::{CAGED, CAGED_SOLUTION, MULTIPLE, Scratch, UNIQUE, lines};

const PLAN: &str = r#"title = "Winter"
subtitle = "Für lange Abende"
author = "The Club"
isbn = "978-0-306-40615-7"
paper = "6x9in"
seed = 5
per_page = 4

[[section]]
title = "How to play"

[[section]]
title = "Gentle"
count = 6
difficulty = ["easy", "medium"]

[[section]]
title = "Théirs"
text = "Sent in."
from = "in/sent.txt"
count = 2
caption = "Day {number}"
per-page = 1

[[section]]
title = "Little"
count = 3
size = 6
box = "3x2"
"#;

fn planned(scratch: &Scratch, plan: impl AsRef<[u8]>, options: &str) -> Vec<Page> {
    scratch.write("plans/plan.toml", plan).write("plans/in/sent.txt", lines(&[CAGED, UNIQUE, MULTIPLE]));
    scratch.run(&format!("book --plan plans/plan.toml -o book.pdf {options}")).exits(0);
    read_book(scratch)
}

/// The word after `word` on `page`, without anything that is not a digit.
fn number_after(page: &Page, word: &str) -> Option<usize> {
    let next = page.words.iter().skip_while(|it| *it != word).nth(1)?;
    next.trim_start_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}

#[test]
fn a_plan_makes_a_whole_book_whose_page_numbers_are_true() {
    let scratch = Scratch::new();
    let pages = planned(&scratch, PLAN, "");
    let text = |page: usize| pages[page - 1].words.join(" ");
    assert!(text(1).starts_with("Winter Für lange Abende") && text(1).ends_with("The Club"));
    assert!(text(2).contains("Copyright © The Club") && text(2).contains("ISBN 978-0-306-40615-7"));
    let starts = ["How to play", "Gentle", "Théirs", "Little", "Answers"].map(|title| {
        let start = number_after(&pages[2], title).unwrap();
        assert!(start % 2 == 1 && pages[start - 1].words.contains(&title.into()), "{title}");
        start
    });
    assert!(starts.is_sorted() && pages.len().is_multiple_of(2));
    let rules = Vec::from_iter((starts[0]..starts[1]).map(text)).join(" ");
    assert!(rules.contains("add up to its total") && rules.contains("from its bulb"), "{rules}");
    assert!(text(starts[2]).contains("Puzzles 7–8 Sent in.") && text(starts[2] + 2).contains("Day 2 Théirs"));
    assert!(text(starts[2] + 1).contains("Winter") && pages[starts[1]].grids.len() == 4);

    let (body, back) = pages.split_at(starts[4]);
    let puzzles = grids(&body[starts[1]..]);
    assert_eq!(puzzles[6..8], [&CAGED[..16], UNIQUE]);
    assert_eq!((puzzles.len(), body[starts[3]].grids[0].boxes), (11, (3, 2)));
    let report =
        scratch.pipe(puzzles[..6].join("\n"), "check --with solution,difficulty --require-unique").exits(0);
    assert_eq!(report.column("difficulty"), ["easy", "medium"].repeat(3));
    for (clues, least) in report.column("clues").iter().zip([36, 30].repeat(3)) {
        assert!((least..=least + 2).contains(&clues.parse().unwrap()));
    }
    assert_eq!(grids(back)[..7], [report.column("solution"), vec![CAGED_SOLUTION.into()]].concat());
    for name in (1..=11).map(|number| format!("Puzzle {number}")) {
        let (answer, home) = back
            .iter()
            .zip(starts[4] + 1..)
            .find_map(|(page, at)| Some((at, number_after(page, &name)?)))
            .unwrap();
        assert!(pages[home - 1].words.contains(&name) && text(home).contains(&answer.to_string()), "{name}");
    }
}

#[test]
fn the_bytes_depend_on_the_plan_alone_however_it_is_saved_and_options_overrule_it() {
    let scratch = Scratch::new();
    let bytes = |plan: &[u8], options| {
        planned(&scratch, plan, options);
        fs::read(scratch.path("book.pdf")).unwrap()
    };
    let windows = format!("\u{feff}{}", PLAN.replace('\n', "\r\n"));
    let utf16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    let first = bytes(PLAN.as_bytes(), "-j1");
    assert!(first == bytes(&utf16, "-j3") && first == bytes(windows.as_bytes(), "--engine portable"));
    assert!(first == bytes(PLAN.replace('\n', "\r").replace('é', "e\u{301}").as_bytes(), ""));
    let other = PLAN.replace("6x9in", "a5").replace("seed = 5", "seed = 6");
    let overruled = bytes(PLAN.as_bytes(), "--paper a5 --seed 6");
    assert!(overruled != first && overruled == bytes(other.as_bytes(), ""));
}

#[test]
fn a_pattern_and_a_catalogue_are_found_beside_the_plan() {
    let scratch = Scratch::new();
    let pattern = "xx..x..x.xx..x.x";
    let first = |plan: &str| grids(&planned(&scratch, plan, "")).remove(0);
    let plan =
        "seed = 1\n[[section]]\ntitle = 'A'\ncount = 1\ndifficulty = 'medium'\npattern = 'shape.txt'\n";
    scratch.write("plans/shape.txt", pattern);
    let puzzle = first(plan);
    assert_eq!(puzzle.replace(|c: char| c.is_ascii_digit(), "x"), pattern);
    scratch.write("plans/old.txt", &puzzle);
    assert_ne!(first(&format!("{plan}against = 'old.txt'\nby = 'exact'")), puzzle);
}

#[test]
fn no_two_puzzles_share_a_solution_even_where_there_are_few() {
    let scratch = Scratch::new();
    let plan = |count| {
        let made = format!("[[section]]\ntitle = 'A'\nsize = 4\ncount = {count}\n");
        format!("seed = 1\n{made}{made}[[section]]\ntitle = 'B'\nfrom = 'in/sent.txt'\ncount = 1\n")
    };
    let all = grids(&planned(&scratch, plan(143), ""));
    assert_eq!(BTreeSet::from_iter(&all[287..]).len(), 287);
    scratch.write("plans/plan.toml", plan(144));
    scratch
        .run("book --plan plans/plan.toml -o more.pdf")
        .exits(2)
        .says("plan.toml:6: gave up after 143 puzzles");
}

#[test]
fn every_mistake_is_named_with_its_line_before_any_work() {
    let scratch = Scratch::new();
    let lines = [
        ("titel = 'A'", "unknown key `titel`; did you mean `title`?"),
        ("paper = '5x8'", "`paper`: expected a4"),
        ("large-print = 'yes'", "`large-print`: expected true or false"),
        ("count = 3", "`count` belongs in a [[section]]"),
        ("isbn = 9780306406158", "`isbn`: its check digit is wrong"),
        ("[[section]]", "this section has no `title`"),
        ("count = 1", ""),
        ("difficulty = 'eazy'", "`difficulty`: unknown value 'eazy'; did you mean 'easy'?"),
        ("size = [4, 6]", "`size`: expected one value"),
        ("author = 'Me'", "`author` is for the whole book"),
        ("[[section]]", "no 9x9 puzzle with fewer than 17 clues"),
        ("title = '数'", "`title`: cannot print the title: the book's font cannot draw '数'"),
        ("count = 1", ""),
        ("clues = 12", ""),
        ("[[section]]", ""),
        ("title = 'C'", ""),
        ("from = 'nowhere.txt'", "`from`: there is no nowhere.txt"),
        ("symmetry = 'mirror'", "`symmetry` is for generated puzzles"),
        ("[[section]]", "a plan may generate 50,000 puzzles at most"),
        ("title = 'D'", ""),
        ("count = 9000000000", ""),
        ("[[section]]", "this section has neither a `count`"),
        ("title = 'E'", ""),
        ("difficulty = 'easy'", ""),
    ];
    scratch.write("plan.toml", lines.map(|(line, _)| line).join("\n"));
    let mut run = scratch.run("book --plan plan.toml -o book.pdf").exits(2).says("15 mistakes");
    for ((_, cause), line) in lines.iter().zip(1..).filter(|((_, cause), _)| !cause.is_empty()) {
        run = run.says(&format!("plan.toml:{line}: {cause}"));
    }
    assert!(!scratch.path("book.pdf").exists() && !scratch.path("book.pdf.partial").exists());
    for (plan, cause) in [
        ("\ntitle = “A”", "must be straight ones"),
        ("[[sections]]\ncount = 1", "plan.toml:1: `sections` cannot be a table"),
        ("title = 'A'", "has no puzzles"),
        ("\nauthor = 'Me'", "plan.toml:2: `author` needs a `title`"),
        ("[[section]]\ntitle = 'A'\n[[section]]\ntitle = 'B'", "plan.toml:3: this section has only a title"),
        ("[[section]]\ntitle = 'A'\ncount = 'ten'", "plan.toml:3: `count`: expected a whole number"),
        (
            &"[[section]]\ntitle = 'A'\nsize = 4\ncount = 145\n".repeat(2),
            "plan.toml:5: this section brings the 4x4 puzzles to 290",
        ),
    ] {
        scratch.write("plan.toml", plan).run("book --plan plan.toml -o book.pdf").exits(2).says(cause);
    }
}

#[test]
fn a_plan_s_inputs_are_never_its_output_and_too_few_or_invalid_puzzles_stop_it() {
    let scratch = Scratch::new();
    planned(&scratch, PLAN, "");
    for input in ["plans/plan.toml", "plans/in/sent.txt"] {
        scratch.run(&format!("book --plan plans/plan.toml -o {input}")).exits(2).says("is also an input");
    }
    scratch.write("plans/plan.toml", PLAN.replace("count = 2", "count = 3"));
    scratch
        .run("book --plan plans/plan.toml -o b.pdf")
        .exits(2)
        .says("sent.txt:3: multiple")
        .says("plan.toml:17: ");
    scratch.run("book --plan plans/plan.toml -o b.pdf --skip-invalid").exits(2).says("has only 2 puzzles");
}

#[test]
fn a_repeat_names_the_section_of_the_first() {
    let scratch = Scratch::new();
    let plan = ["A", "B"].map(|title| format!("[[section]]\ntitle = '{title}'\nfrom = 'one.txt'\n")).concat();
    scratch.write("one.txt", UNIQUE).write("plan.toml", plan);
    scratch
        .run("book --plan plan.toml -o b.pdf")
        .exits(0)
        .says(r#"one.txt:1 repeats one.txt:1 in the section "A""#);
}
