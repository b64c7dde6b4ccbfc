//! Tables with a puzzle a row.

use super::*;
use crate::read::{Copied, Fault};

fn read_column(text: &str, column: &str) -> Vec<String> {
    read_with(text, &Options { puzzle_column: Some(column.into()), ..keeping() })
        .iter()
        .map(outcome)
        .collect()
}

#[test]
fn names_are_checked_against_content() {
    let texts = [
        format!("id,clues,solution\nA7,{PUZZLE},{SOLUTION}\n"),
        format!("Puzzle;Solution;Clues;Name;\r\n{PUZZLE};{SOLUTION};32;A7;\r\n"),
        format!(
            "My set\n\n\"answer\"\t\"puzzle\"\t\"grid\"\t\"id\"\n\"{SOLUTION}\"\t\"12\"\t\"{PUZZLE}\"\t\"A7\"\n"
        ),
        format!("puzzle,solution,id\n{SOLUTION},{PUZZLE},A7\n"),
        format!("id,a,b\nA7,\"{}\",\"{}\"\n", rows(PUZZLE, " ", "0"), rows(SOLUTION, "", ".")),
    ];
    for text in texts {
        let records = read(&text);
        let got: Vec<_> = records.iter().map(|it| (outcome(it), it.label(), it.answer())).collect();
        assert_eq!(got, [(PUZZLE.to_owned(), "A7", Some(&solved()))], "{text}");
    }
}

#[test]
fn a_damaged_row_is_one_error_and_other_lines_are_no_rows() {
    let row = format!("1,{PUZZLE},{SOLUTION}");
    let text = format!(
        "id,puzzle,solution\n2,,{SOLUTION}\n{row}\n,,\n\n# later\n3,\"{PUZZLE},x\nid,puzzle,solution\n{PUZZLE},{SOLUTION}\n{row}\n2 puzzles in 0.7 s\n"
    );
    let got = outcomes(text);
    assert_eq!(got, ["2: no puzzle found", PUZZLE, PUZZLE, "9: 2 fields, where the header has 3", PUZZLE]);
}

#[test]
fn a_row_of_junk_is_no_rule() {
    let got = outcomes(format!("id,puzzle\n---,:--\na,{PUZZLE}\n&&,&&&\n"));
    assert_eq!(got, [PUZZLE, "4: 3 cells, where a 9x9 puzzle has 81"]);
}

#[test]
fn a_name_does_not_make_a_whole_row_a_note_or_a_comment() {
    let list = rows(PUZZLE, " ", "0").replace('\n', " ");
    let text =
        format!("name,quizzes\nDaily two,\n#12 from the Sunday paper,{list}\n#13,123\n# a note, or two\n");
    assert_eq!(outcomes(text), ["2: no puzzle found", PUZZLE, "4: 3 cells, where a 9x9 puzzle has 81"]);
    assert_eq!(outcomes(format!("puzzle,id\n{PUZZLE},1\n#{OTHER},2\n# {OTHER},3\n")), [PUZZLE]);
}

#[test]
fn an_answer_is_kept_as_it_is() {
    let text = format!(
        "puzzle,solution\n{PUZZLE},{PUZZLE}\n{PUZZLE},{}\n{PUZZLE},{SOLUTION}1\n{PUZZLE},\n",
        &SOLUTION[1..]
    );
    let answers: Vec<_> = read(text).iter().map(|record| record.answer().cloned()).collect();
    assert_eq!(
        answers,
        [
            Some(Answer::Grid(Grid::of(PUZZLE))),
            Some(Answer::Short(Fault::CellCount(80))),
            Some(Answer::Malformed(Fault::CellCount(82))),
            None
        ]
    );
}

#[test]
fn a_column_a_cell() {
    let names = |prefix: &str| (0..81).map(|at| format!("{prefix}{at}")).collect::<Vec<_>>().join(",");
    let cells = |grid| rows(grid, ",", "0").trim().replace('\n', ",");
    let (puzzle, solution) = (cells(PUZZLE), cells(SOLUTION));
    let records = read(format!(
        "id,{},{}\n7,{puzzle},{solution}\n8,{},{solution}\n",
        names("p"),
        names("s"),
        &puzzle[2..]
    ));
    assert_eq!(
        records.iter().map(outcome).collect::<Vec<_>>(),
        [PUZZLE, "3: 162 fields, where the header has 163"]
    );
    assert_eq!((records[0].label(), records[0].answer()), ("7", Some(&solved())));
    assert_eq!(records[0].table_row().unwrap().heading.names, ["id", "puzzle", "solution"]);
    assert_eq!(outcomes(format!(",{}\n0,{puzzle}\n", names(""))), [PUZZLE]);
    assert_eq!(outcomes(format!(",0,1\n0,{PUZZLE},{SOLUTION}\n")), [PUZZLE]);
    assert_eq!(read(format!("{puzzle},{solution}\n"))[0].answer(), Some(&solved()));
}

#[test]
fn options_choose_the_column() {
    let text = format!("first,second\n{PUZZLE},{OTHER}\n");
    assert_eq!(outcomes(&text), [PUZZLE, OTHER]);
    assert_eq!(read_column(&text, "Second"), [OTHER]);
    assert_eq!(read_column(&format!("{PUZZLE},{OTHER}\n"), "2"), [OTHER]);
    assert_eq!(read_column(&text, "third"), ["0: there is no column 'third'"]);
}

#[test]
fn a_row_keeps_its_fields() {
    let records = read(format!("note,puzzle,\n\"a, \"\"b\"\"\nc\",{PUZZLE},\nd,{OTHER},\n"));
    let row = records[0].table_row().unwrap();
    assert_eq!(
        (&*row.heading.names, row.puzzle_column),
        (&["note".to_owned(), "puzzle".to_owned()][..], Some(1))
    );
    assert_eq!(row.cells, ["a, \"b\"\nc", PUZZLE].map(|text| Copied::Text(text.into())));
    assert_eq!(records[1].line.map(u64::from), Some(4));
}

#[test]
fn a_report_reads_back_with_its_errors_labels_and_boxes() {
    let small = format!("1{}", ".".repeat(35));
    let text =
        format!("file,verdict,detail,puzzle,label,box\na,error,\"a, b\",,,\na,multiple,,{small},'=1+1,3x2\n");
    let records = read(text);
    assert_eq!(records.iter().map(outcome).collect::<Vec<_>>(), ["2: a, b", &small]);
    assert_eq!((records[1].label(), records[1].puzzle.as_ref().unwrap().shape().box_rows()), ("=1+1", 3));
    assert_eq!(outcomes("file,verdict\na,unique\n"), ["0: there is no column 'puzzle' in this report"]);
}

#[test]
fn a_table_with_no_header_may_hold_lists_and_blocks() {
    let layouts: [fn(&str) -> String; 3] = [
        |grid| format!("\"{:?}\"", Grid::of(grid).digits()),
        |grid| format!("\"{}\"", rows(grid, " ", "0")),
        |grid| rows(grid, " ", "0").replace('\n', " "),
    ];
    for layout in layouts {
        let text = format!("7,{},{}\n", layout(PUZZLE), layout(SOLUTION)).repeat(2);
        let records = read(&text);
        let got: Vec<_> = records.iter().map(|it| (outcome(it), it.answer().cloned())).collect();
        assert_eq!(got, vec![(PUZZLE.to_owned(), Some(solved())); 2], "{text}");
    }
}

#[test]
fn the_first_state_of_a_game_is_its_puzzle() {
    for (puzzle, answer) in
        [("start_state", "goal_state"), ("initial_state", "final_state"), ("masked", "full")]
    {
        let table = format!("{answer},{puzzle}\n{SOLUTION},{PUZZLE}\n");
        let json = format!("{{\"{puzzle}\": \"{PUZZLE}\", \"{answer}\": \"{SOLUTION}\"}}");
        for text in [table, json] {
            assert_eq!(outcomes(&text), [PUZZLE], "{text}");
        }
    }
}

#[test]
fn a_walk_reads_reports_only_if_told_to() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("report.csv"), format!("file,verdict,puzzle\na,unique,{PUZZLE}\n"))
        .unwrap();
    for read_reports in [false, true] {
        let options = Arc::new(Options { read_reports, ..Options::default() });
        let mut sequencer = Sequencer::default();
        let batches =
            source::chunks(vec![folder.path().into()], options).map(|chunk| sequencer.admit(chunk.parse()));
        assert_eq!(batches.map(|batch| batch.records.len()).sum::<usize>(), usize::from(read_reports));
    }
}

#[test]
fn a_missing_value_in_the_only_column_is_an_error() {
    for missing in ["NaN", "\"\"", "#N/A", "NULL"] {
        let got = outcomes(format!("puzzle\n{PUZZLE}\n{missing}\n\nHarder\n{OTHER}\n"));
        assert!(got.len() == 3 && got[1].starts_with("3: ") && got[2] == OTHER, "{got:?}");
    }
}

#[test]
fn a_number_that_a_spreadsheet_padded_with_zeros_is_refused() {
    let rounded = format!("{:0<81}", &PUZZLE.replace('.', "0")[..15]);
    let first_row = format!("{:0<81}", "123456789");
    let got = outcomes(format!("id,puzzle\n1,{rounded}\n2,{first_row}\n"));
    assert!(got[0].contains("dropped its digits") && got[1] == first_row.replace('0', "."), "{got:?}");
    let records = read(format!("puzzle,solution\n{PUZZLE},{:0<81}\n{PUZZLE},2.73685E+80\n", &SOLUTION[..15]));
    assert!(records.iter().all(|record| record.answer() == Some(&Answer::Rounded)), "{records:?}");
}

#[test]
fn numbers_with_exponents_are_no_header() {
    let line = |grid| {
        Grid::of(grid).digits().iter().map(|digit| format!("{digit}.000e+00")).collect::<Vec<_>>().join(",")
    };
    assert_eq!(outcomes(format!("{}\n{}\n", line(PUZZLE), line(OTHER))), [PUZZLE, OTHER]);
}

#[test]
fn a_column_a_row() {
    let names: Vec<String> = (1..=9).map(|row| format!("row{row}")).collect();
    let text = format!("id,{}\n7,{}\n", names.join(","), rows(PUZZLE, "", "0").trim().replace('\n', ","));
    assert_eq!(outcomes(text), [PUZZLE]);
}

#[test]
fn a_given_a_row() {
    let clues = |id: &str, grid: &str, origin: usize| -> String {
        let givens = grid.char_indices().filter(|cell| cell.1 != '.');
        givens.map(|(at, digit)| format!("{id}{},{},{digit}\n", at / 9 + origin, at % 9 + origin)).collect()
    };
    for origin in [0, 1] {
        assert_eq!(outcomes(format!("row,col,value\n{}", clues("", PUZZLE, origin))), [PUZZLE]);
        let records =
            read(format!("id,r,c,digit\n{}{}", clues("a,", PUZZLE, origin), clues("b,", OTHER, origin)));
        let got: Vec<_> = records.iter().map(|record| (outcome(record), record.label())).collect();
        assert_eq!(got, [(PUZZLE.into(), "a"), (OTHER.into(), "b")]);
    }
    let refused = [
        ("row,col,value\n1,1,5\n8,8,3\n".into(), "count from 0 or 1"),
        (format!("row,col,value\n{}{}", clues("", PUZZLE, 1), clues("", OTHER, 1)), "listed twice"),
        (format!("given,row,col,value\n{}", clues("1,", PUZZLE, 1)), "which cells are givens"),
    ];
    for (text, cause) in refused {
        let got = outcomes(text);
        assert!(got.len() == 1 && got[0].contains(cause), "{got:?}");
    }
}

#[test]
fn what_is_asked_for_never_changes_what_is_read() {
    let mut random = crate::random::Random::stream(1, 0);
    let names = ["id", "solution", "prediction", "grid", "rules", "box", "title", "x", "type"];
    let values =
        [PUZZLE, OTHER, SOLUTION, &PUZZLE[3..], "", "#N/A", "7", "killer", "Killer Sudoku", "classic"];
    for _ in 0..300 {
        let mut header = vec!["puzzle"];
        header.extend((0..3).map(|_| names[random.below(names.len())]));
        let mut text = header.join(",");
        for _ in 0..6 {
            let others = [(); 3].map(|()| values[random.below(values.len())]);
            text += &format!("\n{},{}", values[random.below(6) % 5], others.join(","));
        }
        let puzzles = |options| read_with(&text, &options).iter().map(outcome).collect::<Vec<_>>();
        assert_eq!(puzzles(Options::default()), puzzles(keeping()), "{text}");
        let answers =
            |options| read_with(&text, &options).iter().map(|it| it.answer().cloned()).collect::<Vec<_>>();
        assert_eq!(
            answers(Options { want_answers: true, ..Options::default() }),
            answers(keeping()),
            "{text}"
        );
    }
}
