//! The roles of a record's fields, which must be the same in every format.

use serde_json::{Value, json};

use super::documents::nested;
use super::*;

/// [`PUZZLE`] with its first row filled in.
fn played() -> String {
    format!("{}{}", &SOLUTION[..9], &PUZZLE[9..])
}

/// [`SOLUTION`] with its last two digits swapped.
fn mistaken() -> String {
    format!("{}45", &SOLUTION[..79])
}

/// The same fields as CSV, JSON Lines, a JSON list and both kinds of XML.
pub(super) fn in_each_format(fields: &[(&str, &str)]) -> [String; 5] {
    let each = |spell: fn(&str, &str) -> String| fields.iter().map(move |&(name, value)| spell(name, value));
    let joined = |spell| each(spell).collect::<Vec<_>>().join(",");
    let object = joined(|name, value| format!("{}:{}", json!(name), json!(value)));
    let attributes: String =
        each(|name, value| format!(" {name}='{}'", value.replace('\n', "&#10;"))).collect();
    [
        format!("{}\n{}\n", joined(|name, _| name.into()), joined(|_, value| format!("\"{value}\""))),
        format!("{{{object}}}\n"),
        format!("[\n{{{object}}}\n]"),
        format!(
            "<set><item>{}</item></set>",
            each(|name, value| format!("<{name}>{value}</{name}>")).collect::<String>()
        ),
        format!("<set><item{attributes}/></set>"),
    ]
}

fn puzzles_and_answers(text: &str) -> Vec<(String, Option<Answer>)> {
    read(text).iter().map(|record| (outcome(record), record.answer().cloned())).collect()
}

#[test]
fn a_record_has_one_puzzle_whatever_stands_beside_it() {
    let (played, mistaken) = (played(), mistaken());
    let prompt = format!("Solve this, using the digits 1-9:\n{}Reply with the grid.", rows(PUZZLE, " ", "_"));
    let sentence = format!("Complete {} and stop.", nested(PUZZLE));
    let reply = format!("You gave\n{}So it is\n{}", rows(PUZZLE, " ", "0"), rows(SOLUTION, " ", "0"));
    let records: [&[(&str, &str)]; 7] = [
        &[("prediction", &mistaken), ("puzzle", PUZZLE), ("ground_truth", SOLUTION)],
        &[("currentBoard", &played), ("initialBoard", PUZZLE), ("solvedBoard", SOLUTION)],
        &[("first", &played), ("second", PUZZLE), ("third", SOLUTION)],
        &[("puzzle", PUZZLE), ("saved", OTHER), ("solution", SOLUTION)],
        &[("question", &prompt), ("puzzle", PUZZLE), ("answer", SOLUTION)],
        &[("prompt", &prompt), ("completion", &reply)],
        &[("text", &sentence), ("target", SOLUTION)],
    ];
    for text in records.into_iter().flat_map(in_each_format) {
        assert_eq!(puzzles_and_answers(&text), [(PUZZLE.into(), Some(solved()))], "{text}");
    }
}

#[test]
fn an_answer_never_takes_the_place_of_a_puzzle() {
    let cut = format!("Solve this:\n{}", without_line(&rows(PUZZLE, " ", "0"), 4));
    let puzzles = [
        ("puzzle", ""),
        ("puzzle", &PUZZLE[..70]),
        ("prompt", &cut),
        ("prompt", "Solve the one in the picture"),
    ];
    for text in puzzles.into_iter().flat_map(|puzzle| in_each_format(&[puzzle, ("answer", SOLUTION)])) {
        let records = read(&text);
        assert!(records.len() == 1 && records[0].puzzle.is_err(), "{records:?} from {text}");
    }
}

#[test]
fn an_answer_alone_is_a_puzzle_only_among_its_like() {
    let (lone, pair) = (json!({"solution": SOLUTION}), json!({"puzzle": PUZZLE, "solution": SOLUTION}));
    let error = |line| format!("{line}: an answer with no puzzle");
    assert_eq!(outcomes(format!("{lone}\n{pair}\n{lone}\n")), [error(1), PUZZLE.into(), error(3)]);
    assert_eq!(outcomes(format!("{lone}\n").repeat(20)), [SOLUTION; 20]);
    assert_eq!(outcomes(json!({"solutions": [SOLUTION, SOLUTION]}).to_string()), [SOLUTION; 2]);
    assert_eq!(outcomes(format!("a,b\n,{SOLUTION}\n{PUZZLE},{SOLUTION}\n")), [error(2), PUZZLE.into()]);
    assert!(outcomes(json!({"currentBoard": played()}).to_string())[0].contains("--puzzle-column"));
}

#[test]
fn chats_and_nested_objects_are_one_record() {
    let (played, mistaken) = (played(), mistaken());
    let turn = |role: &str, content: Value| json!({"role": role, "content": content});
    let ask = || json!(format!("Fill in the zeros.\n{}", rows(PUZZLE, " ", "0")));
    let documents = [
        json!({"messages": [turn("system", json!("Be brief.")), turn("user", ask()), turn("assistant", json!(SOLUTION))]}),
        json!([{"from": "human", "value": ask()}, {"from": "gpt", "value": SOLUTION}]),
        json!({"prompt": [turn("user", json!([{"type": "text", "text": ask()}]))], "reward_model": {"ground_truth": SOLUTION}}),
        json!({"question": ask(), "answer": SOLUTION, "metadata": {"puzzle": PUZZLE, "solution": SOLUTION}}),
        json!({"puzzle": {"grid": PUZZLE}, "solution": {"grid": SOLUTION}}),
        json!({"puzzle": PUZZLE, "solution": SOLUTION, "samples": [mistaken, played, &SOLUTION[..70]]}),
        json!({"boards": [{"initial": PUZZLE, "solved": SOLUTION}], "savedGames": [{"uid": 1, "board": played}]}),
    ];
    for document in documents {
        assert_eq!(
            puzzles_and_answers(&document.to_string()),
            [(PUZZLE.into(), Some(solved()))],
            "{document}"
        );
    }
}

#[test]
fn lists_and_maps_keep_every_puzzle_and_pair_the_answers() {
    let documents = [
        json!([PUZZLE, SOLUTION, PUZZLE, SOLUTION]),
        json!([[1, PUZZLE, SOLUTION], [2, SOLUTION, PUZZLE]]),
        json!({"x": [PUZZLE, PUZZLE], "y": [SOLUTION, SOLUTION]}),
        json!({"quizzes": {"0": PUZZLE, "1": PUZZLE}, "solutions": {"0": SOLUTION, "1": SOLUTION}}),
        json!({"level1": {"puzzle": PUZZLE, "answer": SOLUTION}, "level2": {"puzzle": PUZZLE, "answer": SOLUTION}}),
    ];
    let xml =
        format!("<s>{}</s>", format!("<puzzle>{PUZZLE}</puzzle><solution>{SOLUTION}</solution>").repeat(2));
    for text in documents.iter().map(Value::to_string).chain([xml]) {
        assert_eq!(puzzles_and_answers(&text), vec![(PUZZLE.into(), Some(solved())); 2], "{text}");
    }
    let levels = json!({"a": [OTHER], "b": {"easy": {"puzzle": PUZZLE}, "hard": {"grid": OTHER}, "new": {"puzzle": null}}});
    assert_eq!(outcomes(levels.to_string()), [OTHER, PUZZLE, OTHER, "1: no puzzle found"]);
    assert_eq!(
        outcomes(json!([SOLUTION, OTHER, played(), PUZZLE]).to_string()),
        [SOLUTION, OTHER, &played(), PUZZLE]
    );
}

#[test]
fn an_option_chooses_the_answer_or_is_an_error() {
    let mistaken = mistaken();
    let with = |text: &str, column: &str| {
        read_with(text, &Options { solution_column: Some(column.into()), ..keeping() })
    };
    let columns = json!({"puzzle": [PUZZLE], "solution": [SOLUTION], "prediction": [mistaken]}).to_string();
    let texts = in_each_format(&[("puzzle", PUZZLE), ("solution", SOLUTION), ("prediction", &mistaken)]);
    for text in texts.iter().chain([&columns]) {
        assert_eq!(with(text, "prediction")[0].answer(), Some(&Answer::Grid(Grid::of(&mistaken))), "{text}");
        assert_eq!(
            with(text, "predicton")[0].puzzle,
            Err(crate::read::Fault::NoColumn("'predicton'".into())),
            "{text}"
        );
    }
}
