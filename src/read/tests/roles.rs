//! Which grids of a text are puzzles, and what comes with them.

use super::*;
use crate::read::{Fault, text};

const OTHER_SOLUTION: &str =
    "651938247247615983983274651395782164164359728728146395879421536536897412412563879";
const JIGSAW: &str = "111122333111222333112222333444555666444555666447555666477888999777888999777888999";

/// The records of a text, which must be the same whatever is asked for.
fn whole(text: &str) -> Vec<Record> {
    let (kept, bare) =
        (text::read(text.as_bytes(), &Arc::new(keeping())), text::read(text.as_bytes(), &Arc::default()));
    assert!(kept.0.iter().map(outcome).eq(bare.0.iter().map(outcome)) && kept.1 == bare.1, "{text}");
    kept.0
}

fn pairs(text: &str) -> Vec<(String, Option<Answer>)> {
    whole(text).iter().map(|record| (outcome(record), record.answer().cloned())).collect()
}

fn variants(text: &str) -> Vec<bool> {
    whole(text).iter().map(|record| matches!(record.puzzle, Err(Fault::Variant(_)))).collect()
}

/// The ways to write a grid after a name.
const LAYOUTS: [fn(&str) -> String; 4] = [
    |grid| format!(" {grid}\n"),
    |grid| format!("\n{grid}\n\n"),
    |grid| format!("\n{}\n", rows(grid, " ", ".")),
    |grid| format!(" {:?}\n", Grid::of(grid).digits().chunks(9).collect::<Vec<_>>()),
];

#[test]
fn named_grids_make_one_record_in_either_order() {
    let expected =
        [(PUZZLE.into(), Some(solved())), (OTHER.into(), Some(Answer::Grid(Grid::of(OTHER_SOLUTION))))];
    for layout in LAYOUTS {
        let [first, solution, second, other] = [PUZZLE, SOLUTION, OTHER, OTHER_SOLUTION].map(layout);
        for text in [
            format!("Puzzle:{first}Solution:{solution}Puzzle:{second}Solution:{other}"),
            format!("Solution:{solution}Puzzle:{first}Solution:{other}Puzzle:{second}"),
            format!("Puzzle 1:{first}Puzzle 2:{second}Solution 1:{solution}Solution 2:{other}"),
            format!("Puzzle 1:{first}Puzzle 2:{second}# Answers\n\nPuzzle 1:{solution}Puzzle 2:{other}"),
            format!("Puzzle:{first}Prediction:{other}Ground truth:{solution}Puzzle:{second}Answer:{other}"),
        ] {
            assert_eq!(pairs(&text), expected, "{text}");
        }
    }
}

#[test]
fn an_answer_never_takes_the_place_of_its_puzzle() {
    let short = &PUZZLE[1..];
    let error = [("1: 80 cells, where a 9x9 puzzle has 81".into(), None)];
    assert_eq!(pairs(&format!("Puzzle: {short}\nSolution: {SOLUTION}\n")), error);
    assert_eq!(pairs(&format!("Puzzle: {short} Solution: {SOLUTION}\n")), error);
    assert_eq!(whole(&format!("17,4.30021E+78,{SOLUTION}\n")).len(), 1);
}

#[test]
fn a_damaged_answer_is_named_as_that() {
    for (answer, kind) in
        [("8.1E+80", Answer::Rounded), (&SOLUTION[1..], Answer::Short(Fault::CellCount(80)))]
    {
        for text in [format!("{PUZZLE},{answer}\n"), format!("Puzzle: {PUZZLE}\nSolution: {answer}\n")] {
            assert_eq!(pairs(&text), [(PUZZLE.into(), Some(kind.clone()))], "{text}");
        }
    }
}

#[test]
fn full_grids_that_answer_nothing_are_puzzles() {
    for text in [
        format!("Solution 1\n{}Solution 2\n{}", rows(SOLUTION, " ", ""), rows(OTHER_SOLUTION, " ", "")),
        format!("Solution: {SOLUTION}\nSolution: {OTHER_SOLUTION}\n"),
    ] {
        assert_eq!(pairs(&text), [(SOLUTION.into(), None), (OTHER_SOLUTION.into(), None)]);
    }
    let text =
        format!("Puzzles and solutions\n{PUZZLE}\nNumber of solutions: 1\n{SOLUTION}\nSolution:\n{OTHER}\n");
    assert_eq!(whole(&text).iter().map(outcome).collect::<Vec<_>>(), [PUZZLE, SOLUTION, OTHER]);
}

#[test]
fn a_board_in_play_is_no_puzzle_but_another_puzzle_under_its_name_is() {
    let board = format!("{}{}", &SOLUTION[..20], &PUZZLE[20..]);
    for layout in LAYOUTS {
        let [puzzle, board, other] = [PUZZLE, &board, OTHER].map(layout);
        let text = format!("Puzzle:{puzzle}Current board:{board}Current board:{other}");
        assert_eq!(whole(&text).iter().map(outcome).collect::<Vec<_>>(), [PUZZLE, OTHER], "{text}");
    }
    assert_eq!(pairs(&format!("{PUZZLE};{board}\n")), [(PUZZLE.into(), None)]);
}

#[test]
fn a_map_of_regions_makes_a_variant_wherever_it_stands() {
    assert!(Grid::of(JIGSAW).is_region_map());
    let beside: String =
        (0..81).step_by(9).map(|at| format!("{} {}\n", &PUZZLE[at..at + 9], &JIGSAW[at..at + 9])).collect();
    let [puzzle, map] = [PUZZLE, JIGSAW].map(|grid| rows(grid, " ", "0") + "\n");
    for text in [
        format!("{PUZZLE} {JIGSAW}\n"),
        format!("{PUZZLE}\n{JIGSAW}\n"),
        format!("{puzzle}{map}"),
        format!("{map}{puzzle}"),
        format!(
            "{puzzle}Regions\n{}",
            rows(&JIGSAW.bytes().map(|it| char::from(it + 16)).collect::<String>(), "", "")
        ),
        beside + "\n",
    ] {
        assert_eq!(variants(&text.repeat(3)), [true; 3], "{text}");
    }
}

#[test]
fn only_sure_words_make_a_variant() {
    for layout in LAYOUTS {
        let grid = layout(PUZZLE);
        for title in ["Sudoku X", "Killer Sudoku 12", "Jigsaw", "Both diagonals must also hold 1 to 9"] {
            assert_eq!(variants(&format!("{title}:{grid}")), [true], "{title}{grid}");
            assert_eq!(variants(&format!("Solve:{grid}{title}\n")), [true], "{grid}{title}");
            assert_eq!(
                variants(&format!(
                    "Classic:{grid}Puzzles\n{title}\nNo. 1:{grid}No. 2:{grid}Classic Sudoku\nNo. 3:{grid}"
                )),
                [false, true, true, false]
            );
        }
        assert_eq!(variants(&format!("Grid:{grid}cage 15: r1c1 r1c2\n").repeat(2)), [true; 2], "{grid}");
        for title in
            ["Killer", "Sudoku X-Wing drill", "Diagonal symmetry", "No cages, no jigsaw", "Jigsaw: false"]
        {
            assert_eq!(pairs(&format!("{title}\nGrid:{grid}")), [(PUZZLE.into(), None)], "{title}");
        }
    }
    assert_eq!(variants(&format!("2x2x:1o\n3x3:{PUZZLE}\n")), [true, false]);
    assert_eq!(variants(&format!("{PUZZLE} # windoku\n{OTHER} # hard\n")), [true, false]);
}

#[test]
fn a_line_keeps_its_margins() {
    let margins = |line: String| whole(&line)[0].extras.as_ref().and_then(|extras| extras.margins.clone());
    for (line, expected) in [
        (format!("{PUZZLE};11.1;1.2;GP\r\n"), ["", ";11.1;1.2;GP"]),
        (format!("id42 {PUZZLE} # Zoë’s – hard"), ["id42 ", " # Zoë’s – hard"]),
        (format!("7,{PUZZLE},{SOLUTION},3.4"), ["7,", ",3.4"]),
        (format!("7,{SOLUTION},{PUZZLE},3.4"), ["7,", ",3.4"]),
        (
            format!("a17: {} # x", rows(PUZZLE, " ", "0").trim().replace('\n', " ")).replace("a17", "Monday"),
            ["Monday: ", " # x"],
        ),
    ] {
        assert_eq!(margins(line), Some(expected.map(String::from)));
    }
    assert_eq!(margins(format!("{PUZZLE},{SOLUTION}")), None);
}

#[test]
fn a_spreadsheet_error_between_puzzles_is_no_comment() {
    assert_eq!(pairs(&format!("{PUZZLE},#N/A,{OTHER}\n")), [(PUZZLE.into(), None), (OTHER.into(), None)]);
}

#[test]
fn a_line_may_hold_any_number_of_puzzles() {
    let records = whole(&"12..34.........1 ".repeat(20_000));
    assert!(records.len() == 20_000 && records.iter().all(|record| outcome(record) == "12..34.........1"));
}
