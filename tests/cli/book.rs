//! `gridmill book`, read back out of the PDF.

use std::fs;

use lopdf::content::Content;
use lopdf::{Document, Object, ObjectId};

use crate::support::{MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, lines};

const MM: f32 = 72.0 / 25.4;

/// What a reader sees on a page.
#[derive(Default)]
struct Page {
    size: (f32, f32),
    grids: Vec<Drawn>,
    /// Each text outside the grids.
    words: Vec<String>,
}

/// A grid as its lines and the symbols between them show it.
struct Drawn {
    left: f32,
    top: f32,
    step: f32,
    side: usize,
    /// The rows and columns between heavier lines.
    boxes: (usize, usize),
    cells: Vec<String>,
    /// The smaller texts in it, each after the index of its cell.
    clues: Vec<(usize, String)>,
}

/// A stroked path: its weight, and where each of its lines starts.
type Rules = (f32, Vec<(f32, f32)>);

impl Drawn {
    fn new((thin, lines): &Rules, (heavy, borders): &Rules) -> Self {
        assert!(*heavy > 2.0 * thin && *thin >= 0.25);
        let ((left, top), side) = (lines[0], lines.len() / 2 - 1);
        let step = (lines[lines.len() - 1].0 - left) / side as f32;
        let bands = borders.iter().filter(|start| start.1 < top).count();
        let stacks = borders.iter().filter(|start| start.0 > left).count();
        Self {
            left,
            top,
            step,
            side,
            boxes: (side / bands, side / stacks),
            cells: vec![".".into(); side * side],
            clues: Vec::new(),
        }
    }

    fn cell_at(&self, (x, y): (f32, f32)) -> Option<usize> {
        let index =
            |offset: f32| Some((offset / self.step) as usize).filter(|&at| offset > 0.0 && at < self.side);
        Some(index(self.top - y)? * self.side + index(x - self.left)?)
    }
}

fn read_page(document: &Document, id: ObjectId) -> Page {
    let fonts = document.get_page_fonts(id).unwrap();
    let number = |operands: &[Object], at: usize| operands[at].as_float().unwrap();
    let sheet = document.get_dictionary(id).unwrap().get(b"MediaBox").unwrap().as_array().unwrap();
    let mut page = Page { size: (number(sheet, 2), number(sheet, 3)), ..Page::default() };
    let encodings: Vec<_> =
        fonts.iter().map(|(name, font)| (name, font.get_font_encoding(document).unwrap())).collect();
    let (mut rules, mut encoding, mut place) = (Vec::<Rules>::new(), None, (0.0, 0.0));
    let (mut weight, mut starts, mut has_square_ends, mut size) = (0.0, Vec::new(), false, 0.0);
    for operation in Content::decode(&document.get_page_content(id)).unwrap().operations {
        let operands = &operation.operands;
        match operation.operator.as_str() {
            "w" => (weight, starts) = (number(operands, 0), Vec::new()),
            "J" => has_square_ends = number(operands, 0) == 2.0,
            "m" => starts.push((number(operands, 0), number(operands, 1))),
            "S" if has_square_ends => rules.push((weight, starts.clone())),
            "BT" => page.grids = rules.chunks_exact(2).map(|pair| Drawn::new(&pair[0], &pair[1])).collect(),
            "Tf" => {
                encoding = encodings.iter().find(|(name, _)| *name == operands[0].as_name().unwrap());
                size = number(operands, 1);
            }
            "Tm" => place = (number(operands, 4), number(operands, 5)),
            "TJ" => {
                let codes = operands[0].as_array().unwrap().iter().filter_map(|item| item.as_str().ok());
                let text =
                    codes.map(|codes| Document::decode_text(&encoding.unwrap().1, codes).unwrap()).collect();
                match page.grids.iter_mut().find_map(|grid| Some((grid.cell_at(place)?, grid))) {
                    Some((cell, grid)) if size < grid.step / 2.0 => grid.clues.push((cell, text)),
                    Some((cell, grid)) => assert_eq!(std::mem::replace(&mut grid.cells[cell], text), "."),
                    None => page.words.push(text),
                }
            }
            _ => {}
        }
    }
    page
}

fn read_book(scratch: &Scratch) -> Vec<Page> {
    let document = Document::load(scratch.path("book.pdf")).unwrap();
    document.page_iter().map(|id| read_page(&document, id)).collect()
}

fn book(scratch: &Scratch, puzzles: &str, options: &str) -> Vec<Page> {
    scratch.pipe(puzzles, &format!("book -o book.pdf {options}")).exits(0);
    read_book(scratch)
}

/// Every grid of the book, in the one-line form.
fn grids(pages: &[Page]) -> Vec<String> {
    pages.iter().flat_map(|page| &page.grids).map(|grid| grid.cells.concat()).collect()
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
    assert!(recto.0 > recto.1 + 5.0 * MM && (recto.0 - verso.1).abs() < 0.1);
    assert_eq!(pages[3].words, ["Answers", "Puzzle 1", "Puzzle 2", "Puzzle 3", "4", "Answers"]);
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
    assert_eq!(pages[0].words, [title, "1 puzzle with its answer"]);
    assert!(pages[1].words.is_empty() && pages[3].words.contains(&title.into()));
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
