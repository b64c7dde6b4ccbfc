//! JSON and XML.

use super::*;

pub(super) fn nested(grid: &str) -> String {
    format!("[{}]", rows(grid, ",", "0").lines().map(|row| format!("[{row}]")).collect::<Vec<_>>().join(","))
}

#[test]
fn json_gives_each_grid_with_its_answer() {
    let (puzzle, solution) = (nested(PUZZLE), nested(SOLUTION));
    let strings: Vec<String> = rows(PUZZLE, "", ".").lines().map(String::from).collect();
    let texts = [
        format!("{{\"solution\": \"{SOLUTION}\", \"Puzzle\": \"{PUZZLE}\", \"current\": \"{OTHER}\"}}"),
        format!(
            "{{\n\"new\": {{\"grids\": [{{\"value\": {puzzle}, \"solution\": {solution}, \"size\": [3, 3]}}]}}}}"
        ),
        format!("{{\"quizzes\": {{\"0\": \"{PUZZLE}\"}},\n\"solutions\": {{\"0\": \"{SOLUTION}\"}}}}"),
        format!("[[7, \"{PUZZLE}\", \"{SOLUTION}\"]]"),
        format!(
            "[{{\"puzzle\": \"No. 7\", \"rows\": {strings:?}, \"answer\": {}}}]",
            solution.replace("],[", ",").replace("[[", "[").replace("]]", "]")
        ),
    ];
    for text in texts {
        let records = read(&text);
        let got: Vec<_> = records.iter().map(|record| (outcome(record), record.answer())).collect();
        assert_eq!(got, [(PUZZLE.to_owned(), Some(&solved()))], "{text}");
    }
    assert_eq!(outcomes(format!("[{puzzle},\n{}]", nested(OTHER))), [PUZZLE, OTHER]);
    assert_eq!(outcomes(format!("{puzzle}\n{puzzle}\n")), [PUZZLE; 2]);
    assert_eq!(
        outcomes(format!("```json\n// one\n{{\n\"grid\": {puzzle}, \"answer\": {solution}}}\n```\n")),
        [PUZZLE]
    );
}

#[test]
fn a_damaged_line_of_json_lines_is_one_error() {
    let good = format!("{{\"puzzle\": \"{PUZZLE}\"}}\n");
    let text =
        format!("{{\"puzzle\": \"12\n{good}{{\"puzzle\": null, \"solution\": \"{SOLUTION}\"}}\n{{}}\n{good}");
    let errors = [
        "1: damaged or truncated JSON: EOF while parsing a string",
        "3: no puzzle found",
        "4: no puzzle found",
    ];
    assert_eq!(outcomes(text), [errors[0], PUZZLE, errors[1], errors[2], PUZZLE]);
}

#[test]
fn an_item_with_no_puzzle_among_items_with_one_is_an_error() {
    let text = format!(
        "[{{\"id\": 1}},\n{{\"id\": \"1020304010203040\", \"puzzle\": \"{PUZZLE}\", \"by\": [{{}}]}},\n{{}}]"
    );
    assert_eq!(outcomes(text), ["1: no puzzle found", PUZZLE, "3: no puzzle found"]);
}

#[test]
fn a_truncated_array_keeps_its_whole_items() {
    let got = outcomes(format!("[\n{},\n{}", nested(PUZZLE), &nested(OTHER)[..90]));
    assert!(
        got.len() == 2 && got[0] == PUZZLE && got[1].starts_with("3: damaged or truncated JSON"),
        "{got:?}"
    );
}

#[test]
fn a_saved_game_with_a_mask_is_refused() {
    let got = outcomes(format!("{{\"board\": {}, \"fixed\": [[true, false]]}}", nested(PUZZLE)));
    assert!(got.len() == 1 && got[0].contains("saved game"), "{got:?}");
}

#[test]
fn nesting_has_a_limit() {
    let json = |depth: usize| format!("{}\"{PUZZLE}\"{}", "{\"a\":".repeat(depth), "}".repeat(depth));
    let xml = |depth: usize| format!("{}{PUZZLE}{}", "<a>".repeat(depth), "</a>".repeat(depth));
    for document in [json, xml] {
        assert_eq!(outcomes(document(64)), [PUZZLE]);
        assert_eq!(outcomes(document(65)), ["1: nested deeper than the limit of 64 levels"]);
    }
}

#[test]
fn xml_gives_attributes_and_text_but_not_comments() {
    let text = format!(
        "<?xml version='1.0'?>\n<opensudoku><!-- {OTHER} --><comment>{OTHER}</comment>\n<game id='a&amp;b' data='{PUZZLE}'/>\n\
         <game data='123'/>\n<item><puzzle>{PUZZLE}</puzzle><solution>{SOLUTION}</solution></item>"
    );
    let records = read(text);
    let errors =
        ["4: 3 cells, where a 9x9 puzzle has 81", "5: damaged or truncated XML: an element is never closed"];
    assert_eq!(records.iter().map(outcome).collect::<Vec<_>>(), [PUZZLE, errors[0], PUZZLE, errors[1]]);
    assert_eq!((records[0].label(), records[2].answer()), ("a&b", Some(&solved())));
}

#[test]
fn flags_and_regions_are_no_puzzles() {
    let flags = nested(&PUZZLE.replace(|cell| cell != '.', "1"));
    for (key, value, cause) in [("fixed", flags, "saved game"), ("regions", nested(SOLUTION), "variant")] {
        let got = outcomes(format!("{{\"board\": {}, \"{key}\": {value}}}", nested(PUZZLE)));
        assert!(got.len() == 1 && got[0].contains(cause), "{got:?}");
    }
}

#[test]
fn xml_has_rows_references_and_short_puzzles() {
    let each_row = |row: fn(&str) -> String| rows(PUZZLE, "", "0").lines().map(row).collect::<String>();
    let cells = |row: &str| {
        format!(
            "<row>{}</row>",
            row.chars().map(|it| format!("<c>{it}</c>").replace('0', "")).collect::<String>()
        )
    };
    let texts = [
        format!("<board>{}</board>", each_row(|row| format!("<row>{row}</row>"))),
        format!("<s id='1'><by>Us</by>{}</s>", each_row(|row| format!("<row n='1'>{row}</row>"))),
        format!("<s><puzzle size='9'>{}</puzzle></s>", each_row(cells)),
        format!("<puzzle>{}</puzzle>", PUZZLE.replacen('.', "&#46;", 1).replacen('8', "<!-- -->8", 1)),
    ];
    for text in texts {
        assert_eq!(outcomes(&text), [PUZZLE], "{text}");
    }
    let text = format!("<r><puzzle>{PUZZLE}</puzzle>\n<puzzle>5..81</puzzle><puzzle>{PUZZLE}</puzzle></r>");
    assert_eq!(outcomes(text), [PUZZLE, "2: 5 cells, where a 9x9 puzzle has 81", PUZZLE]);
}

#[test]
fn an_opensudoku_export_gives_the_givens_and_not_the_entries() {
    for (version, notes) in [(1, "1,2,"), (2, "0"), (3, "384"), (4, "3|12")] {
        let cell = |(given, entry)| format!("{entry}|{notes}|{}|", u8::from(given == '.'));
        let cells: String = PUZZLE.chars().zip(SOLUTION.chars()).map(cell).collect();
        let game = |cells: &str| format!("<game state='0' data='version: {version}&#10;{cells}' note=''/>");
        let got = outcomes(format!(
            "<opensudoku><folder name='a'>{}{}</folder></opensudoku>",
            game(&cells),
            game(&cells[2..])
        ));
        assert!(got.len() == 2 && got[0] == PUZZLE && got[1].contains("OpenSudoku"), "{got:?}");
    }
}

#[test]
fn a_line_of_scraps_is_given_up_and_the_next_is_read() {
    let good = format!("{{\"puzzle\": \"{PUZZLE}\"}}\n");
    let got = outcomes(format!("{good}[\"{OTHER}\"{}]\n{good}", ",{}".repeat(5000)));
    assert_eq!((got.len(), &*got[1], &*got[1002]), (1003, OTHER, PUZZLE));
    assert_eq!(got[1001], "2: line given up after the limit of 1,000 errors");
}

#[test]
fn the_short_cut_for_json_lines_takes_only_what_is_plain() {
    let list =
        |cells: &str| format!("{:?}", Vec::from_iter(cells.chars().map(|it| it.to_digit(10).unwrap_or(0))));
    let nested = format!("[{}]", Vec::from_iter((0..9).map(|row| list(&PUZZLE[9 * row..][..9]))).join(", "));
    let puzzles = [format!("\"{PUZZLE}\""), list(PUZZLE), nested, list(&PUZZLE[1..]).replacen('0', "123", 1)];
    let others = [
        "\"id\": 7, \"name\": \" a b \"".into(),
        "\"id\": 1234341221434321".into(),
        "\"name\": null, \"id\": \"x\"".into(),
        "\"note\": \"a killer sudoku\"".into(),
        "\"antiknight\": true".into(),
        "\"box\": \"3x3\"".into(),
        format!("\"solution\": \"{SOLUTION}\""),
        format!("\"solution\": \"{OTHER}\""),
        format!("\"puzzle\": \"{OTHER}\""),
        format!("\"grid\": \"{OTHER}\""),
    ];
    for (puzzle, is_sound) in puzzles.iter().zip([true, true, true, false]) {
        let line = |other| format!("{{\"puzzle\": {puzzle}, {other}}}\n{{{other}, \"puzzle\": {puzzle}}}\n");
        // Reading compares the short cut with the general rules.
        let got = outcomes(String::from_iter(others.iter().map(line)));
        assert_eq!(got[0] == PUZZLE, is_sound, "{puzzle}");
        assert!(!is_sound || got[6..10].iter().all(|it| it.contains("variant")), "{got:?}");
    }
}
