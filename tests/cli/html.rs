//! `check --html`.

use crate::support::{MULTIPLE, NONE, Scratch, UNIQUE, lines};

const MOST_BYTES: usize = 2 << 20;

/// The page for the folder `in`.
fn page(scratch: &Scratch, options: &str, status: i32) -> String {
    scratch.run(&format!("check in -o report.csv --html page.html {options}")).exits(status);
    scratch.read("page.html")
}

/// Each stretch of `text` that lies between `start` and `end`.
fn between<'a>(text: &'a str, start: &str, end: &str) -> Vec<&'a str> {
    text.split(start).skip(1).map(|rest| rest.split(end).next().unwrap()).collect()
}

/// The cells of a 9x9 drawing that are marked with `class`, as indices in row order.
fn marked(figure: &str, class: &str) -> Vec<usize> {
    let squares = between(figure, &format!("<path class=\"{class}-"), "/>").concat();
    let index = |corner: &str| {
        let (x, y) = corner.split_once(' ').unwrap();
        y.parse::<usize>().unwrap() / 40 * 9 + x.parse::<usize>().unwrap() / 40
    };
    between(&squares, "M", "L").into_iter().map(index).collect()
}

fn gallery(page: &str) -> Vec<&str> {
    between(between(page, "<div class=\"gallery\">", "</div>")[0], "<figure", "</figure>")
}

/// The text of each cell of the table row that starts with `name`.
fn table_row<'a>(page: &'a str, name: &str) -> Vec<&'a str> {
    let row = between(page, &format!("<tr><td>{name}</td>"), "</tr>")[0];
    between(row, "<td", "</td>").into_iter().map(|cell| cell.split_once('>').unwrap().1).collect()
}

#[test]
fn totals_folders_and_causes_agree_with_the_report() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", lines(&[UNIQUE, MULTIPLE])).write("in/z.txt", lines(&[UNIQUE]));
    scratch.write("in/sub/b.txt", lines(&[UNIQUE, NONE, &UNIQUE[1..], UNIQUE]));
    let page = page(&scratch, "", 2);
    let plain = scratch.run("check in");
    assert_eq!(scratch.read("report.csv"), plain.stdout);
    assert!(page.contains("<h1>6 puzzles from 3 files</h1>"));
    assert_eq!(between(&page, "<dd>", "</dd>"), ["4", "1", "1", "0", "1"]);
    assert_eq!(table_row(&page, "in"), ["3", "2", "1", "–", "–", "–"]);
    assert_eq!(table_row(&page, "in/sub"), ["3", "2", "–", "1", "–", "1"]);
    assert_eq!(table_row(&page, "in/sub/b.txt:3"), [&plain.column("detail")[4]]);
    assert!(page.contains("<title>31 clues: 1</title>") && page.contains("<title>32 clues: 5</title>"));
    for outside in ["<script", "src=", "href=", "url(", "@import"] {
        assert!(!page.contains(outside), "{outside}");
    }
}

#[test]
fn difficulty_is_charted_only_when_asked_for() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", lines(&[UNIQUE]));
    assert!(!page(&scratch, "", 0).contains("Difficulty"));
    let page = page(&scratch, "--with difficulty", 0);
    let band = &scratch.run("check in --with difficulty").column("difficulty")[0];
    assert!(between(&page, &format!("<rect class=\"{band}\""), "\n")[0].ends_with(">1</text>"));
}

#[test]
fn the_gallery_marks_clashes_differences_and_fixes() {
    let scratch = Scratch::new();
    let clashing = format!("7{}", &UNIQUE[1..]);
    scratch.write("in/a.txt", lines(&[MULTIPLE, UNIQUE, &clashing, NONE]));
    let page = page(&scratch, "", 0);
    let report = scratch.run("check in --with solution,other_solution,fix");
    let (one, other) = (&report.column("solution")[0], &report.column("other_solution")[0]);
    let differing: Vec<usize> = (0..81).filter(|&cell| one[cell..=cell] != other[cell..=cell]).collect();

    let figures = gallery(&page);
    assert_eq!(
        between(&page, "<h3>in/a.txt</h3><p class=\"label\">", "</p>"),
        [1, 3, 4].map(|n| format!("Puzzle {n}, line {n}"))
    );
    assert_eq!(marked(figures[0], "differs"), differing);
    assert_eq!(
        figures.iter().map(|figure| marked(figure, "clash")).collect::<Vec<_>>(),
        [vec![], vec![0, 7], vec![]]
    );
    for (figure, fix) in figures.iter().zip(report.column("fix").iter().filter(|fix| !fix.is_empty())) {
        let [cell] = marked(figure, "fix")[..] else { panic!("{fix} is one edit") };
        let name = format!("r{}c{}", cell / 9 + 1, cell % 9 + 1);
        assert!(fix.contains(&name) && between(figure, "To leave", "</p>")[0].contains(&name), "{fix}");
    }
}

#[test]
fn names_and_labels_stay_text() {
    let scratch = Scratch::new();
    scratch.write("in/a&amp;b/c.csv", format!("id,puzzle\n<script>alert(1)</script>,{NONE}\n"));
    let page = page(&scratch, "", 0);
    assert!(page.contains("a&amp;amp;b") && !page.contains("a&amp;b"));
    assert!(page.contains("&lt;script&gt;alert(1)") && !page.contains("<script"));
}

#[test]
fn caps_are_announced_and_threads_change_nothing() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", lines(&[UNIQUE, UNIQUE, MULTIPLE, &UNIQUE[1..]]).repeat(5000));
    for folder in 0..300 {
        scratch.write(&format!("in/f{folder}/p.txt"), lines(&[UNIQUE]));
    }
    let alone = page(&scratch, "-j1", 2);
    assert!(alone == page(&scratch, "-j5", 2));
    assert_eq!(gallery(&alone).len(), 200);
    assert!(
        alone.contains("Showing the first 200 of 5,000") && alone.contains("and 4,997 more in this file")
    );
    assert_eq!(table_row(&alone, "<em>All other folders</em>")[0], "101");
}

#[test]
fn the_page_stays_small_with_every_list_full_of_long_names() {
    let scratch = Scratch::new();
    let (long, empty) = ("&".repeat(150), ".".repeat(81));
    for folder in 0..210 {
        let rows = format!("id,puzzle,solution\n{long},{empty},{UNIQUE}\n{long},123,\n");
        scratch.write(&format!("in/{long}{folder}/p.csv"), rows);
    }
    let page = page(&scratch, "--with answer", 2);
    assert!(page.contains("Unreadable input") && page.contains("Wrong answers"));
    assert!(gallery(&page).len() == 200 && page.len() < MOST_BYTES, "{} bytes", page.len());
}

#[test]
fn large_grids_fill_the_gallery_sooner_and_a_slow_fix_is_left_out() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", lines(&[&"123456789ABCDEFGHIJKLMNOP".repeat(25)]).repeat(30));
    let page = page(&scratch, "--timeout 0.02", 0);
    assert!(page.contains("Showing the first 25 of 30") && page.contains("No quick fix was found"));
    assert!(page.len() < MOST_BYTES);
}

#[test]
fn variants_with_many_rules_fill_the_gallery_sooner() {
    let scratch = Scratch::new();
    let dots = (1..=9).flat_map(|row| (1..9).map(move |at| format!("ratio.2.r{row}c{at}r{row}c{}", at + 1)));
    scratch.write("in/a.txt", format!("{UNIQUE}~1({})\n", Vec::from_iter(dots).join("+")).repeat(200));
    let page = page(&scratch, "", 0);
    assert!(page.contains("of 200: the gallery is capped") && page.len() < MOST_BYTES);
}

#[test]
fn the_page_is_neither_the_report_nor_an_input() {
    let scratch = Scratch::new();
    scratch.write("in/a.txt", lines(&[UNIQUE]));
    scratch.run("check in -o same --html ./same").exits(2).says("cannot both go to");
    scratch.run("check in/a.txt --html in/a.txt").exits(2).says("is also an input");
    for _ in 0..2 {
        assert_eq!(scratch.run("check in --html in/page.txt").exits(0).column("verdict"), ["unique"]);
    }
}
