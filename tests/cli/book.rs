//! `gridmill book`, read back out of the PDF.

use std::fs;

use crate::pdf::{Drawn, MM, Page, grids, read_book};
use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, lines};

fn book(scratch: &Scratch, puzzles: &str, options: &str) -> Vec<Page> {
    scratch.pipe(puzzles, &format!("book -o book.pdf {options}")).exits(0);
    read_book(scratch)
}

fn generated(scratch: &Scratch, options: &str) -> String {
    scratch.run(&format!("generate --seed 1 {options}")).exits(0).stdout
}

/// A patterned grid with one blank in each row, and so with one solution.
fn nearly_full(box_side: usize) -> String {
    let side = box_side * box_side;
    let symbol = |(row, column): (usize, usize)| match (row * box_side + row / box_side + column) % side {
        _ if row == column => '.',
        digit => char::from_digit(digit as u32 + 1, 26).unwrap().to_ascii_uppercase(),
    };
    (0..side * side).map(|cell| symbol((cell / side, cell % side))).chain(['\n']).collect()
}

#[test]
fn every_puzzle_and_answer_reads_back_legibly_on_every_paper() {
    let scratch = Scratch::new();
    let puzzles = [
        generated(&scratch, "-n 13"),
        nearly_full(4),
        generated(&scratch, "--size 6"),
        nearly_full(5),
        nearly_full(2),
    ]
    .concat();
    let report = scratch.pipe(&puzzles, "check --with solution");
    let expected = [report.column("puzzle"), report.column("solution")].concat();
    let papers =
        [("a4", 210.0, 297.0), ("a5", 148.0, 210.0), ("letter", 215.9, 279.4), ("6x9", 152.4, 228.6)];
    for (paper, width, height) in papers {
        for per_page in [1, 2, 4, 6] {
            let pages = book(&scratch, &puzzles, &format!("--paper {paper} --per-page {per_page}"));
            assert_eq!(grids(&pages), expected, "{paper}, {per_page}");
            assert_eq!(pages[0].grids.len(), per_page);
            assert!((pages[0].size.0 / MM - width).abs() + (pages[0].size.1 / MM - height).abs() < 0.01);
            let drawn: Vec<&Drawn> = pages.iter().flat_map(|page| &page.grids).collect();
            assert_eq!([12, 13, 14, 15].map(|at| drawn[at].boxes), [(3, 3), (4, 4), (2, 3), (5, 5)]);
            assert!(drawn[..17].iter().all(|grid| grid.step > 4.5 * MM));
            assert!(drawn.iter().all(|grid| grid.step > 3.4 * MM));
        }
    }
}

#[test]
fn pages_are_numbered_and_leave_room_at_the_binding() {
    let pages = book(&Scratch::new(), &lines(&[UNIQUE; 3]), "--per-page 1");
    for (page, number) in pages.iter().zip(1..) {
        assert!(page.words.contains(&number.to_string()), "{:?}", page.words);
    }
    let margins =
        |page: &Page| (page.grids[0].left, page.size.0 - page.grids[0].left - 9.0 * page.grids[0].step);
    let (recto, verso) = (margins(&pages[0]), margins(&pages[1]));
    assert!(recto.0 > recto.1 + 3.0 * MM && (recto.0 - verso.1).abs() < 0.1);
    assert!(pages[0].words.contains(&"Answer on page 4".into()));
    assert_eq!(pages[3].words.join("|"), "Puzzle 1|page 1|Puzzle 2|page 2|Puzzle 3|page 3|Answers|4");
}

#[test]
fn the_gutter_and_the_spine_grow_with_the_pages_and_a_shop_s_limits_are_named() {
    let (scratch, puzzle) = (Scratch::new(), nearly_full(2));
    let run =
        |count| scratch.pipe(puzzle.repeat(count), "book -o book.pdf --paper 4x6in --per-page 1").exits(0);
    run(1).says("has 2 pages, and KDP binds from 24 to 828");
    let thin = read_book(&scratch)[0].grids[0].left;
    let (thick, pages) = (run(640), read_book(&scratch));
    assert!((701..=828).contains(&pages.len()) && !thick.stderr.contains("KDP"));
    thick.says(&format!("spine is {:.3} in", 0.002252 * pages.len().next_multiple_of(2) as f64));
    assert!((pages[0].grids[0].left - thin - (22.3 - 9.6) * MM).abs() < 0.1);
    run(800).says("pages, and KDP binds");
    for (paper, warning) in [("12x18in", "does not print"), ("8x5in", "does not print"), ("a4", "binds")] {
        scratch.pipe(&puzzle, &format!("book -o book.pdf --paper {paper}")).says(&format!("KDP {warning}"));
    }
}

#[test]
fn grids_stand_side_by_side_on_a_wide_page() {
    let scratch = Scratch::new();
    scratch.pipe(lines(&[UNIQUE; 4]), "book -o book.pdf --paper 8.25x6in").exits(0);
    let pages = read_book(&scratch);
    assert_eq!(Vec::from_iter(pages.iter().map(|page| page.grids.len())), [2, 2, 4]);
    assert!(pages.iter().all(|page| page.grids.is_sorted_by(|a, b| a.left + 9.0 * a.step < b.left)));
    assert!(pages[0].grids[0].step > 9.0 * MM);
}

#[test]
fn no_line_or_type_is_too_fine_and_large_print_is_refused_where_it_cannot_be() {
    let scratch = Scratch::new();
    let input = format!("{UNIQUE}~1(killer.17.r1c1r1c2)\n{}", nearly_full(4));
    for (options, least) in [("--paper 5x8in --per-page 6", 7.0), ("--paper letter --large-print", 16.0)] {
        let pages = book(&scratch, &input, &format!("{options} --title Fine --author Me --copyright 2027"));
        assert!(pages.iter().flat_map(|page| &page.sizes).all(|&size| size >= least), "{options}");
        assert!(pages.iter().flat_map(|page| &page.weights).all(|&weight| weight >= 0.75), "{options}");
        assert!(pages[1].words.contains(&"Copyright © 2027".into()));
    }
    scratch.pipe(&input, "book -o small.pdf --paper a5 --large-print").exits(2).says("from puzzle 1");
    assert!(!scratch.path("small.pdf").exists());
    scratch.pipe(nearly_full(5), "book -o small.pdf --paper 90x90mm").exits(0).says("crowded");
}

#[test]
fn repeats_are_printed_with_a_warning() {
    let scratch = Scratch::new();
    let disguised = scratch.pipe(UNIQUE, "filter --isomorphs 1 --seed 1").stdout;
    let input = lines(&[UNIQUE, UNIQUE, disguised.trim(), &UNIQUE.replacen('.', "9", 1)]);
    let run = scratch.pipe(input, "book -o book.pdf").exits(0).says("Laid out 4 puzzles");
    run.says("-:2 repeats -:1")
        .says("-:3 is a disguised repeat of -:1")
        .says("-:4 has the same solution as -:1");
}

#[test]
fn a_caption_comes_from_a_label_if_that_can_be_printed() {
    let scratch = Scratch::new();
    let input =
        format!("puzzle,title\n{UNIQUE},Łódź\n{UNIQUE},\n{UNIQUE},数独\n{UNIQUE},{}\n", "long ".repeat(35));
    scratch
        .pipe(input, "book -o book.pdf --per-page 1 --caption {label}")
        .exits(0)
        .says("-:4 gets no caption")
        .says("cut 1 caption short for want of room, from that of puzzle 4");
    let captions = Vec::from_iter(read_book(&scratch)[..4].iter().map(|page| page.words[1].clone()));
    let level = scratch.pipe(UNIQUE, "check --with difficulty").column("difficulty").remove(0);
    assert!(captions[0] == "Łódź" && captions[3].ends_with("long…"), "{captions:?}");
    assert_eq!([captions[1].to_lowercase(), captions[2].to_lowercase()], [level.clone(), level]);
}

#[test]
fn sorting_keeps_each_puzzle_with_its_number_difficulty_and_answer() {
    let scratch = Scratch::new();
    let puzzles = generated(&scratch, "-n 12");
    let report = scratch.pipe(&puzzles, "check --with solution,rating,difficulty");
    let ratings: Vec<f64> = report.column("rating").iter().map(|rating| rating.parse().unwrap()).collect();
    assert!(!ratings.is_sorted());
    let mut order: Vec<usize> = (0..12).collect();
    order.sort_by(|&one, &other| ratings[one].total_cmp(&ratings[other]));
    let sorted = |name| order.iter().map(|&at| report.column(name).remove(at)).collect::<Vec<_>>();

    let pages = book(&scratch, &puzzles, "--sort rating --per-page 1");
    assert_eq!(grids(&pages), [sorted("puzzle"), sorted("solution")].concat());
    for ((page, band), number) in pages.iter().zip(sorted("difficulty")).zip(1..) {
        assert_eq!((&page.words[0], page.words[1].to_lowercase()), (&format!("Puzzle {number}"), band));
    }
}

#[test]
fn digits_are_spelled_as_in_the_input() {
    let scratch = Scratch::new();
    let integers = scratch.pipe(nearly_full(4), "filter --format ints").exits(0).stdout;
    let pages = book(&scratch, &integers, "");
    assert_eq!(pages[0].grids[0].cells[..16].join(" "), ". 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16");
}

#[test]
fn what_is_not_unique_is_listed_and_never_printed() {
    let scratch = Scratch::new();
    scratch.write("in.txt", lines(&[MULTIPLE, UNIQUE, NONE, SOLUTION])).write("book.pdf", "old");
    let refused = scratch.run("book in.txt -o book.pdf -q").exits(2).says("--skip-invalid");
    refused.says("in.txt:1: multiple solutions").says("in.txt:3: no solution").says("in.txt:4: a full grid");
    assert!(scratch.read("book.pdf") == "old" && !scratch.path("book.pdf.partial").exists());

    scratch.run("book in.txt -o book.pdf --skip-invalid").exits(0).says("left out in.txt:3");
    assert_eq!(grids(&read_book(&scratch)), [UNIQUE, SOLUTION]);
    scratch.pipe(NONE, "book -o empty.pdf --skip-invalid").exits(2).says("no puzzle to print");
    assert!(!scratch.path("empty.pdf").exists());
}

#[test]
fn an_unreadable_record_is_trouble_even_when_skipped() {
    let (scratch, input) = (Scratch::new(), lines(&[UNIQUE, &UNIQUE[1..], UNIQUE]));
    scratch.pipe(&input, "book -o book.pdf").exits(2).says("-:2: ");
    assert!(!scratch.path("book.pdf").exists());
    scratch.pipe(&input, "book -o book.pdf --skip-invalid").exits(2).says("Laid out 2 puzzles");
    assert_eq!(grids(&read_book(&scratch)), [UNIQUE, UNIQUE, SOLUTION, SOLUTION]);
}

#[test]
fn a_title_reads_back_or_is_refused() {
    let (scratch, title) = (Scratch::new(), r"Łódź(Ελλάδα)\Київ");
    let pages = book(&scratch, UNIQUE, &format!("--title {title}"));
    assert_eq!(pages[0].words, [title, "1", "5", "9", "1 puzzle with its answer"]);
    assert!(pages[1].words.is_empty());
    assert!(
        book(&scratch, &lines(&[UNIQUE; 3]), &format!("--title {title}"))[3].words.contains(&title.into())
    );
    scratch.pipe(UNIQUE, "book -o other.pdf --title 数独").exits(2).says("cannot draw '数' (U+6570)");
    assert!(!scratch.path("other.pdf").exists());
}

#[test]
fn the_bytes_depend_on_the_input_alone() {
    let scratch = Scratch::new();
    scratch.write("in.txt", generated(&scratch, "-n 30"));
    scratch.run("book in.txt -j1 -o book.pdf").exits(0);
    let piped = scratch.command("book in.txt -j4").output().unwrap().stdout;
    assert!(piped == fs::read(scratch.path("book.pdf")).unwrap());
}

#[test]
fn variants_mix_with_classics_and_keep_their_clues_names_and_answers() {
    let scratch = Scratch::new();
    let puzzles = [
        format!("{UNIQUE}~1(killer.17.r1c1r1c2+sandwich.14.r1c0)"),
        UNIQUE.into(),
        "2..5.3..1...1............~1(jigsaw.1112211222333443354455554)".into(),
        "1.2...4.........~1(diagonal-down+diagonal-up+disjoint)".into(),
    ];
    let input = puzzles.join("\n");
    let answers = scratch.pipe(&input, "check --with solution --require-unique").exits(0).column("solution");
    let givens = puzzles.map(|puzzle| puzzle.split('~').next().unwrap().to_owned());
    for options in ["--per-page 1", "--per-page 6 --paper a5"] {
        let pages = book(&scratch, &input, options);
        assert_eq!(grids(&pages), [&givens[..], &answers].concat());
        let killer = &pages[0].grids[0];
        assert!(killer.clues == [(0, "17".into())] && killer.step > 7.4 * MM);
        let words = Vec::from_iter(pages.iter().flat_map(|page| page.words.clone())).join(" ");
        for said in ["Killer, Sandwich", " 14 ", "between 1 and 9", "Jigsaw", "same place of their regions"] {
            assert!(words.contains(said), "{said} in {words}");
        }
    }
}

#[test]
fn drawings_that_are_not_printed_get_a_warning() {
    let scratch = Scratch::new();
    let object = scratch.pipe(UNIQUE, "filter --format fpuzzles").stdout;
    let drawn = object.replacen('{', r#"{"circle":[{"cells":["R1C1"]}],"#, 1);
    scratch.pipe(drawn, "book -o book.pdf").exits(0).says("is printed without its drawings");
}
