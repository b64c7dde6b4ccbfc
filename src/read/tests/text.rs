//! The rules for plain text, one example each.

use super::*;
use crate::grid::{Alphabet, Shape};
use crate::read::InputFormat;

fn zeros(puzzle: &str) -> String {
    puzzle.replace('.', "0")
}

#[test]
fn the_rest_of_a_line_is_its_label_and_a_full_grid_its_answer() {
    let text = format!(
        "0000000000000001 {PUZZLE}  7.2\n{SOLUTION};{PUZZLE} # like {OTHER}\n{PUZZLE}:1:{SOLUTION}\n"
    );
    let records = read(text);
    assert_eq!(records.iter().map(outcome).collect::<Vec<_>>(), [PUZZLE; 3]);
    let labels: Vec<&str> = records.iter().map(Record::label).collect();
    assert_eq!(labels, ["0000000000000001 7.2", &format!("like {OTHER}"), "1"]);
    assert_eq!(
        records.iter().map(Record::answer).collect::<Vec<_>>(),
        [None, Some(&solved()), Some(&solved())]
    );
}

#[test]
fn comments_and_titles_are_never_scraped() {
    let text = format!(
        "# {OTHER}\n% 1 2 3 4\n// {OTHER}\nTop 95, 2005-06-12\nTime ................ 3 s\n{PUZZLE}\n"
    );
    assert_eq!(outcomes(text), [PUZZLE]);
    for title in [
        "Grid 01",
        "2012-06-12",
        "12/06/2012",
        "12:30:45",
        "2024",
        "Easy",
        "Seed: 123456789",
        "9",
        "3 3",
        "9x9",
        "1.",
        "*** 1 ***",
        "P007",
        "9 3 3 32",
    ] {
        assert_eq!(outcomes(format!("{title}\n{}", rows(PUZZLE, "", "."))), [PUZZLE], "{title}");
    }
}

#[test]
fn a_near_miss_is_an_error_and_its_neighbours_stand() {
    let cases = [
        (PUZZLE[1..].to_owned(), "80 cells, where a 9x9 puzzle has 81"),
        (format!("{PUZZLE}1"), "82 cells, where a 9x9 puzzle has 81"),
        (format!("q{}", &PUZZLE[1..]), "'Q' at r1c1 is not a digit of a 9x9 grid"),
        (format!("x{}", &PUZZLE[1..]), "'X' at r1c1 is not a digit of a 9x9 grid"),
        (format!("{},{SOLUTION}", &zeros(PUZZLE)[2..]), "79 cells, where a 9x9 puzzle has 81"),
        (format!("{} {}", ".".repeat(64), &PUZZLE[64..]), "a separator breaks up the cells of the line"),
        (PUZZLE.replace('.', "o"), "'O' at r1c2 is not a digit of a 9x9 grid"),
        ("12345".into(), "5 cells, where a 9x9 puzzle has 81"),
        ("7".into(), "1 cell, where a 9x9 puzzle has 81"),
        (
            format!("4.30021E+78,{SOLUTION}"),
            "4.30021E+78: a spreadsheet stored the puzzle as a number and dropped its digits",
        ),
    ];
    for (line, fault) in cases {
        assert_eq!(outcomes(format!("{PUZZLE}\n{line}\n{OTHER}")), [PUZZLE, &format!("2: {fault}"), OTHER]);
    }
}

#[test]
fn only_the_givens_of_a_saved_game_are_read() {
    assert_eq!(outcomes(format!(":0000:x:{}:::", PUZZLE.replacen('.', "+5", 19))), [PUZZLE]);
    let state = rows(SOLUTION, "", ".").replacen(|digit| digit != '\n', ".", 2);
    assert_eq!(outcomes(format!("[Puzzle]\n{}[State]\n{state}", rows(PUZZLE, "", "."))), [PUZZLE]);
    assert_eq!(outcomes(format!("[Puzzle]\n{PUZZLE}\n[State]\n{}\n", state.replace('\n', ""))), [PUZZLE]);
}

#[test]
fn candidate_lists_are_a_variant_unless_they_have_blanks() {
    let lists = rows(PUZZLE, " ", "129");
    let place = |cell: char| {
        ('1'..='9').map(move |it| if it == cell || cell == '.' && "129".contains(it) { it } else { '.' })
    };
    let places: String = PUZZLE.chars().flat_map(place).collect();
    let [one, other] = [&lists, &places].map(|text| read(text).remove(0).variant().cloned().unwrap());
    assert_eq!((one.givens().to_string(), one.pencilmarks[1]), (PUZZLE.into(), 0b1_0000_0011));
    assert_eq!(one, other);
    assert_eq!(
        outcomes(lists.replacen("129", "0", 1)),
        ["1: the cells hold candidate lists, in a layout that is not read"]
    );
}

#[test]
fn integers_go_by_width_and_else_by_their_total() {
    let spaced = rows(PUZZLE, " ", "0");
    assert_eq!(outcomes(spaced.repeat(4)), [PUZZLE; 4]);
    let cells: Vec<&str> = spaced.split_whitespace().collect();
    for width in [1, 2, 3, 7, 10, 16, 20, 27, 40, 81] {
        let wrapped: String = cells.chunks(width).map(|line| line.join(" ") + "\n").collect();
        assert_eq!(outcomes(&wrapped), [PUZZLE], "{width} wide");
        assert_eq!(outcomes(format!("{wrapped}\n{wrapped}")), [PUZZLE; 2], "{width} wide");
        assert!(read(format!("{wrapped}5\n")).iter().any(|record| record.puzzle.is_err()), "{width} wide");
    }
    assert_eq!(outcomes(cells.repeat(4).join(" ")), [PUZZLE; 4]);
    assert_eq!(outcomes(cells[1..].join(" ")), ["1: 80 cells, where a 9x9 puzzle has 81"]);
    assert_eq!(outcomes(format!("10{}", &spaced[1..])), ["1: 10 at r1c1 is too large for a 9x9 grid"]);
}

#[test]
fn a_size_line_must_match_and_may_give_the_boxes() {
    let grid = "1.....\n".to_owned() + &"......\n".repeat(5);
    let shape = |text: String| read(text)[0].puzzle.clone().map(|grid| grid.shape().to_string()).ok();
    assert_eq!(shape(format!("3\n2\n{grid}")).as_deref(), Some("3x2"));
    assert_eq!(shape(format!("6 6\n{grid}")).as_deref(), Some("2x3"));
    assert_eq!(shape(format!("7\n{grid}")), None);
    assert_eq!(outcomes(format!("2\n{0}\n{0}", rows(PUZZLE, " ", "0"))), [PUZZLE; 2]);
    assert_eq!(outcomes(format!("2\n{PUZZLE}\n{OTHER}\n")), [PUZZLE, OTHER]);
}

#[test]
fn array_literals_of_other_languages() {
    let lists = |open: &str, gap: &str, close: &str| -> String {
        rows(PUZZLE, gap, "0").lines().map(|row| format!("{open}{row}{close}\n")).collect()
    };
    let texts = [
        format!("int grid[9][9] = {{\n{}}};\n", lists("  {", ", ", "},")),
        format!("int[][] grid = new int[][] {{\n{}}};\n", lists("  {", ",", "}, // a row")),
        format!("array([{}], dtype=int8)", lists("[", ", ", "],").trim_end_matches([',', '\n'])),
        format!("[{}]", lists(" [", ". ", ".]").trim()),
        format!("board = ({})", lists("(", ", ", "),")),
        format!("[{}]", lists("['", "', '", "'],").replace("'0'", "''").replace('\n', " ")),
        format!("rows = [{}]", lists("\"", "", "\",")),
        lists("", ".000000000000000000e+00 ", ".000000000000000000e+00"),
    ];
    for text in texts {
        assert_eq!(outcomes(&text), [PUZZLE], "{text}");
    }
    assert_eq!(outcomes(format!("['{PUZZLE}', '{OTHER}']")), [PUZZLE, OTHER]);
}

#[test]
fn rows_may_share_a_line() {
    for gap in [" ", "/", "|", ","] {
        assert_eq!(outcomes(rows(PUZZLE, "", ".").trim().replace('\n', gap)), [PUZZLE], "{gap}");
    }
}

#[test]
fn labels_margins_and_decoration_are_dropped() {
    let each = |gap, blank, dress: &dyn Fn(usize, &str) -> String| -> String {
        rows(PUZZLE, gap, blank).lines().enumerate().map(|(at, row)| dress(at, row) + "\n").collect()
    };
    let letter = |at: usize| char::from(b"ABCDEFGHJ"[at]);
    let texts = [
        ",1,2,3,4,5,6,7,8,9\n".to_owned() + &each(",", "", &|at, row| format!("{},{row}", at + 1)),
        ",0,1,2,3,4,5,6,7,8\n".to_owned() + &each(",", "0", &|at, row| format!("{at},{row}")),
        ";A;B;C;D;E;F;G;H;I\n".to_owned() + &each(";", "", &|at, row| format!("Row {};{row};", at + 1)),
        "c1,c2,c3,c4,c5,c6,c7,c8,c9\n".to_owned() + &rows(PUZZLE, ",", "0"),
        "    1 2 3 4 5 6 7 8 9\n".to_owned()
            + &each(" ", ".", &|at, row| format!("{} | {row} |", letter(at))),
        "1 2 3 4 5 6 7 8 9\n-----------------\n".to_owned() + &rows(PUZZLE, " ", "."),
        "Monday,,,,,,,,\n,,,,,,,,\n".to_owned() + &rows(PUZZLE, ",", "") + ",,,,,,,,\n",
        each(",", "", &|_, row| format!(",,{row}")),
        each(",", " ", &|at, row| {
            format!(
                "{},,{},,{}{}",
                &row[..5],
                &row[6..11],
                &row[12..],
                if at % 3 == 2 { "\n,,,,,,,,,," } else { "" }
            )
        }),
        each("\t", "0", &|at, row| format!("\t{row}{}", "\t".repeat(at % 2))),
        each(" ", ".", &|_, row| format!("* {} * {} * {} *", &row[..5], &row[6..11], &row[12..])),
        each(" | ", " ", &|_, row| format!("| {row} |\n|---|---|---|---|---|---|---|---|---|")),
        each(" ", "0", &|at, row| format!("Row {}: {row}", at + 1)),
        each("\",\"", "", &|_, row| format!("\"{row}\"")),
        each("", "·", &|_, row| format!("{row}\n")),
    ];
    for text in texts {
        assert_eq!(outcomes(&text), [PUZZLE], "{text}");
    }
}

#[test]
fn a_lost_number_in_a_spreadsheet_is_no_blank() {
    let sheet = rows(PUZZLE, ",", "0");
    assert_eq!(outcomes(sheet.replace('0', "NaN")), [PUZZLE]);
    assert_eq!(outcomes(format!("NaN{}", &sheet[1..])), ["1: NaN at r1c1 is not a digit of a 9x9 grid"]);
    for text in [sheet.replacen("0\n", "#N/A\n", 1), rows(PUZZLE, ",", "").replacen('\n', "#REF!\n", 1)] {
        assert!(matches!(&read(&text)[..], [Record { puzzle: Err(_), .. }]), "{text}");
    }
}

#[test]
fn an_empty_row_is_blanks_only_if_that_is_the_one_reading() {
    let puzzle = format!("{}.........{}", &PUZZLE[..36], &PUZZLE[45..]);
    let sheet = rows(&puzzle, ",", "");
    assert_eq!(outcomes(&sheet), [puzzle.as_str()]);
    assert_eq!(outcomes(rows(&puzzle, "", "-")), [puzzle.as_str()]);
    assert_eq!(outcomes(sheet.repeat(3)), [puzzle.as_str(); 3]);
    assert!(outcomes(format!("{sheet},,,,,,,,\n"))[0].contains("may be a row of blanks"));

    let whole = rows(PUZZLE, ",", "") + ",,,,,,,,\n";
    assert_eq!(
        outcomes(whole.clone() + &without_line(&whole, 3)),
        [PUZZLE, "11: 8 rows, where a 9x9 grid has 9"]
    );
    assert_eq!(outcomes(without_line(&whole, 3) + &whole), ["1: 8 rows, where a 9x9 grid has 9", PUZZLE]);
}

#[test]
fn no_grid_crosses_a_recurring_separator() {
    let grid = rows(PUZZLE, "", "0");
    let (short, long) = (without_line(&grid, 2), format!("{grid}{}", &grid[..10]));
    let expected =
        [PUZZLE, "11: 8 rows, where a 9x9 grid has 9", "20: 10 rows, where a 9x9 grid has 9", PUZZLE];
    for separator in ["\n", "====\n", "# next\n", "Next\n"] {
        assert_eq!(outcomes([grid.as_str(), &short, &long, &grid].join(separator)), expected, "{separator}");
    }
    assert_eq!(outcomes(format!("{grid}{short}{grid}")), ["1: 26 rows, where a 9x9 grid has 9"]);
    assert_eq!(outcomes(format!("{grid}\n{}\n{}\n{grid}", &grid[..40], &grid[40..])), [PUZZLE; 3]);
}

#[test]
fn a_full_grid_answers_the_grid_before_it_but_not_a_line() {
    let records =
        read(format!("Monday\n{}\nSolution:\n{}", rows(PUZZLE, " ", "."), rows(SOLUTION, " ", ".")));
    assert_eq!(
        records.iter().map(|it| (it.label(), it.answer())).collect::<Vec<_>>(),
        [("Monday", Some(&solved()))]
    );
    assert_eq!(outcomes(rows(OTHER, "", ".") + &rows(SOLUTION, "", ".")), [OTHER, SOLUTION]);
    assert_eq!(outcomes(format!("{PUZZLE}\n{SOLUTION}\n")), [PUZZLE, SOLUTION]);
}

#[test]
fn sixteen_lines_of_sixteen() {
    let small = "12..34.........1\n";
    assert_eq!(outcomes(small.repeat(16)), [small.trim(); 16]);
    assert_eq!(outcomes(small.repeat(40)), [small.trim(); 40]);
    let large = small.repeat(15) + "5...............\n";
    assert_eq!(outcomes(&large), [large.replace('\n', "")]);
    assert_eq!(outcomes(format!("Puzzle\n{large}")), [large.replace('\n', "")]);
    let forced = Options { format: Some(InputFormat::Grid), ..keeping() };
    assert_eq!(outcome(&read_with(small.repeat(16), &forced)[0]), small.trim().repeat(16));
}

#[test]
fn zero_is_a_digit_or_a_blank_by_what_else_is_there() {
    let line = |start: &str, blank: &str| start.to_owned() + &blank.repeat(256 - start.len());
    assert_eq!(outcomes(line("0F", ".")), [line("1G", ".")]);
    assert_eq!(outcomes(line("1f", "0")), [line("1F", ".")]);
    assert_eq!(outcomes(line("AP", "-")), [line("1G", ".")]);
    let forced = Options { alphabet: Some(Alphabet::FromZero), shape: Shape::new(2, 8).ok(), ..keeping() };
    let grid = read_with(line("1F", "."), &forced).remove(0).puzzle.unwrap();
    assert_eq!((grid.to_string(), grid.shape().to_string()), (line("2G", "."), "2x8".into()));
}

#[test]
fn sides_that_make_no_grid_are_named() {
    assert_eq!(
        outcomes("1 0 0 0 0 0 0\n".repeat(7)),
        ["1: a side of 7 is prime, so it cannot be divided into boxes"]
    );
    for side in (5..=50).filter(|&side| Shape::with_side(side).is_err()) {
        let text = format!("1{}", &format!("{}\n", vec!["0"; side].join(" ")).repeat(side)[1..]);
        assert_eq!(outcomes(text), [format!("1: {}", Shape::with_side(side).unwrap_err())]);
    }
    assert_eq!(outcomes("7 0 0 0 0 0\n".repeat(6)), ["1: 7 at r1c1 is too large for a 6x6 grid"]);
    assert_eq!(outcomes("1.".repeat(450)), ["1: a side of 30 is not supported: sides run from 4 to 25"]);
}

#[test]
fn files_that_are_something_else_say_so() {
    assert_eq!(outcomes(" \n"), ["0: the file is empty"]);
    assert_eq!(outcomes("Dear reader,\nthere are 81 cells.\n"), ["0: no puzzle found"]);
    assert_eq!(outcomes(b"\x01\x02\x03\x04\x05"), ["0: binary data, not text"]);
    assert!(outcomes("version https://git-lfs.github.com/spec/v1\n")[0].contains("Git LFS"));
}

#[test]
fn a_file_is_given_up_after_a_thousand_errors_in_a_row() {
    let bad = format!("{}\n", &PUZZLE[1..]);
    let text = format!("{}{PUZZLE}\n{}{PUZZLE}\n", bad.repeat(1000), bad.repeat(1001));
    let records = stream(text.as_bytes(), 5000, &keeping());
    assert_eq!(records.len(), 2002);
    assert_eq!(outcome(&records[2001].1), "2002: file given up after the limit of 1,000 errors in a row");
}

#[test]
fn grids_with_nothing_between_them_stream_and_a_lost_row_is_never_misread() {
    let text = (rows(PUZZLE, "", ".") + &rows(OTHER, "", ".")).repeat(2000);
    let got = |text: &str| {
        stream(text.as_bytes(), 1 << 16, &keeping()).iter().map(|(_, it)| outcome(it)).collect::<Vec<_>>()
    };
    assert_eq!(got(&text), [PUZZLE, OTHER].repeat(2000));
    let damaged = got(&without_line(&text, 20_000));
    assert!(damaged.len() > 1000 && damaged.iter().any(|outcome| outcome.contains("rows")));
    assert!(
        damaged.iter().all(|outcome| [PUZZLE, OTHER].contains(&outcome.as_str()) || outcome.contains("rows"))
    );
}

#[test]
fn dates_and_phrases_are_titles_wherever_they_stand() {
    for title in ["2024-03-01", "01/03/2024", "01.03.2024 12:30", "number of hidden pairs: 0"] {
        for puzzle in [rows(PUZZLE, " ", "0"), rows(PUZZLE, "", "."), format!("{PUZZLE}\n")] {
            assert_eq!(outcomes(format!("{title}\n{puzzle}").repeat(3)), [PUZZLE; 3], "{title}");
        }
    }
}

#[test]
fn prints_of_data_frames_and_tensors() {
    let grid = rows(PUZZLE, " ", "0");
    let frame: String = grid.lines().enumerate().map(|(at, row)| format!("{at} {row}\n")).collect();
    assert_eq!(outcomes(format!("  0 1 2 3 4 5 6 7 8\n{frame}").repeat(3)), [PUZZLE; 3]);
    let lists = grid.trim().replace(' ', ", ").replace('\n', "],\n[");
    assert_eq!(outcomes(format!("tensor([[{lists}]], device='cuda:0')")), [PUZZLE]);
}

#[test]
fn a_word_processor_changes_no_puzzle() {
    assert_eq!(outcomes(PUZZLE.replace("...", "…")), [PUZZLE]);
    assert_eq!(outcomes(rows(PUZZLE, " ", "–")), [PUZZLE]);
}

#[test]
fn a_long_run_of_one_line_changes_no_neighbour() {
    let sheet = rows(PUZZLE, ",", "");
    for filler in [",,,,,,,,\n", "+---+\n", "Text\n"] {
        assert_eq!(outcomes(format!("{sheet}{}{sheet}", filler.repeat(200))), [PUZZLE; 2], "{filler}");
    }
    assert_eq!(
        outcomes(
            format!(
                "({})\n",
                rows(PUZZLE, ",", "0").lines().map(|row| format!("({row}),")).collect::<String>()
            )
            .repeat(60)
        ),
        [PUZZLE; 60]
    );
}
