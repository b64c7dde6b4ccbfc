//! `grade`.

use serde_json::json;

use crate::support::{CAGED, CAGED_SOLUTION, MULTIPLE, NONE, SOLUTION, Scratch, UNIQUE, column, lines};

/// Writes `set.txt`, and returns its puzzles and their solutions.
fn set_of(count: usize, scratch: &Scratch) -> (Vec<String>, Vec<String>) {
    let made = scratch.run(&format!("generate -n {count} --seed 5 --format csv --with solution"));
    scratch.write("set.txt", made.column("puzzle").join("\n"));
    (made.column("puzzle"), made.column("solution"))
}

fn in_rows(grid: &str) -> String {
    (0..9).map(|row| format!("{}\n", &grid[9 * row..][..9])).collect()
}

/// `solution` with `digit` in the first blank of `puzzle`.
fn with_first_blank(puzzle: &str, solution: &str, digit: &str) -> String {
    let at = puzzle.find('.').unwrap();
    [&solution[..at], digit, &solution[at + 1..]].concat()
}

#[test]
fn each_kind_of_answer_gets_its_mark_its_credit_and_its_cause() {
    let relabelled = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    let blanks = UNIQUE.matches('.').count();
    let kept =
        UNIQUE.bytes().zip(SOLUTION.bytes()).filter(|&(given, digit)| given == b'.' && digit > b'2').count();
    let cases = [
        (json!(format!("The answer is {SOLUTION}.")), "correct", blanks, ""),
        (json!(SOLUTION.bytes().map(|digit| digit - b'0').collect::<Vec<_>>()), "correct", blanks, ""),
        (
            json!({"choices": [{"message": {"content": in_rows(SOLUTION)}}], "id": "a1"}),
            "correct",
            blanks,
            "",
        ),
        (
            json!(with_first_blank(UNIQUE, SOLUTION, "8")),
            "breaks-rules",
            blanks - 1,
            "8 twice in row 1: r1c1 and r1c2",
        ),
        (json!(relabelled), "contradicts-clues", kept, "r1c4 is given as 1, not 2"),
        (json!(with_first_blank(UNIQUE, SOLUTION, ".")), "incomplete", blanks - 1, "1 blank left"),
        (
            json!(format!("Hmm.\n{}", in_rows(UNIQUE))),
            "incomplete",
            0,
            "it is the puzzle, with nothing filled in",
        ),
        (
            json!(format!("It must be {}", &SOLUTION[1..])),
            "unreadable",
            0,
            "80 cells, where a 9x9 puzzle has 81",
        ),
        (json!(CAGED_SOLUTION), "unreadable", 0, "a 4x4 grid, where the puzzle is 9x9"),
        (json!("I give up"), "unreadable", 0, "it holds no 9x9 grid"),
        (json!(" "), "missing", 0, ""),
        (json!(null), "missing", 0, ""),
    ];
    let record = |pred| format!("{}\n", json!({"puzzle": UNIQUE, "solution": SOLUTION, "pred": pred}));
    let log: String = cases.iter().map(|case| record(&case.0)).collect();
    let log = format!("{log}{}\n", json!({"puzzle": UNIQUE, "solution": SOLUTION}));
    let run = Scratch::new().write("log.jsonl", log).run("grade log.jsonl --answer-column pred").exits(0);
    assert_eq!(run.lines()[0], "submission,file,index,answer,blanks,blanks_right,detail");
    let rows = run.column("answer").into_iter().zip(run.column("blanks_right")).zip(run.column("detail"));
    let expected = cases.iter().map(|case| (case.1, case.2, case.3)).chain([("missing", 0, "")]);
    let expected =
        expected.map(|(answer, right, detail)| ((answer.to_string(), right.to_string()), detail.to_string()));
    assert_eq!(Vec::from_iter(rows), Vec::from_iter(expected));
    run.says("log.jsonl   3 of 13 correct").says("3 missing, 3 unreadable");
}

#[test]
fn the_rules_decide_and_never_the_reference() {
    let scratch = Scratch::new();
    let other = scratch.pipe(MULTIPLE, "check --with solution,other_solution");
    let other = ["solution", "other_solution"]
        .map(|name| other.column(name).remove(0))
        .into_iter()
        .find(|it| it != SOLUTION);
    let (other, wrong) = (other.unwrap(), with_first_blank(UNIQUE, SOLUTION, "8"));
    let rows = [
        (UNIQUE, &*wrong, &*wrong),
        (UNIQUE, &wrong, SOLUTION),
        (MULTIPLE, SOLUTION, &other),
        (MULTIPLE, &other, &format!("{}.", &SOLUTION[..80])),
        (MULTIPLE, SOLUTION, &format!("{}.", &other[..80])),
        (NONE, SOLUTION, SOLUTION),
        (CAGED, CAGED_SOLUTION, CAGED_SOLUTION),
        (CAGED, CAGED_SOLUTION, "1243342143122134"),
    ];
    let log: String = rows.map(|(puzzle, gold, pred)| format!("{puzzle},{gold},{pred}\n")).concat();
    scratch.write("log.csv", format!("puzzle,solution,pred\n{log}"));
    let run = scratch.run("grade log.csv --answer-column pred --require-correct").exits(1);
    let marks = [
        "breaks-rules",
        "correct",
        "one-of-many",
        "incomplete",
        "incomplete",
        "contradicts-clues",
        "correct",
        "breaks-rules",
    ];
    assert_eq!(run.column("answer"), marks);
    let all_but_one = (MULTIPLE.matches('.').count() - 1).to_string();
    assert_eq!(run.column("blanks_right")[3..6], [&all_but_one, &all_but_one, "0"]);
    assert!(run.column("detail")[7].contains("cage"), "{}", run.stdout);
    run.says("no answer can be right for 1 puzzle");

    assert_eq!(scratch.run("grade log.csv").exits(0).column("answer"), marks);
    scratch.run("grade log.csv --answer-column typo").exits(2).says("there is no column 'typo'");
    let json = json!({"puzzle": UNIQUE, "solution": SOLUTION}).to_string();
    scratch.pipe(json, "grade --answer-column typo").exits(2).says("no puzzle has an answer under 'typo'");
    scratch
        .pipe(json!({"puzzle": UNIQUE, "solution": SOLUTION}).to_string(), "grade")
        .exits(2)
        .says("no puzzle has an answer");
    let record = json!({"puzzle": UNIQUE, "answer": SOLUTION, "llama": format!("It must be {wrong}")});
    scratch.pipe(record.to_string(), "grade").exits(2).says("name one with --answer-column");
}

#[test]
fn only_what_the_model_answers_to_the_puzzle_that_is_asked_counts() {
    let (scratch, wrong) = (Scratch::new(), with_first_blank(UNIQUE, SOLUTION, "8"));
    let (puzzles, solutions) = set_of(1, &scratch);
    let (example, solved) = (in_rows(&puzzles[0]), in_rows(&solutions[0]));
    let turn = |role: &str, content: &str| json!({"role": role, "content": content});
    let thinking =
        |content: &str, reasoning: &str| json!({"content": content, "reasoning_content": reasoning});
    let records = [
        (
            json!({"puzzle": UNIQUE, "pred": [turn("assistant", &wrong), turn("user", &format!("It was {SOLUTION}"))]}),
            "breaks-rules",
        ),
        (json!({"puzzle": UNIQUE, "pred": {"message": thinking(SOLUTION, &wrong)}}), "correct"),
        (
            json!({"puzzle": UNIQUE, "pred": {"choices": [{"message": thinking(&wrong, SOLUTION)}]}}),
            "breaks-rules",
        ),
        (
            json!({"prompt": format!("Example:\n{example}Solution:\n{solved}Now solve:\n{}", in_rows(UNIQUE)), "pred": "I give up"}),
            "unreadable",
        ),
        (
            json!({"pred": [turn("user", &example), turn("assistant", &solved), turn("user", UNIQUE), turn("assistant", "Sorry")]}),
            "unreadable",
        ),
    ];
    for (record, mark) in records {
        assert_eq!(
            scratch.pipe(record.to_string(), "grade --answer-column pred").column("answer"),
            [mark],
            "{record}"
        );
    }
    let chat = json!({"messages": [
        {"role": "user", "content": format!("Solve {UNIQUE}")},
        {"role": "assistant", "content": format!("It is {wrong}")},
        {"role": "user", "content": "Try again"},
        {"role": "assistant", "content": format!("**{SOLUTION}**")},
    ]});
    assert_eq!(
        scratch.pipe(chat.to_string(), "grade --require-correct").exits(0).column("answer"),
        ["correct"]
    );
}

#[test]
fn check_finds_answers_in_the_same_way() {
    let replies = [
        format!("#### {SOLUTION}"),
        format!("{UNIQUE} -> {SOLUTION}"),
        format!("{}so far, then\n{}", in_rows(SOLUTION), in_rows(UNIQUE)),
        "No idea, sorry about that.".into(),
    ];
    let record = |(name, reply): (&str, String)| format!("{}\n", json!({"puzzle": UNIQUE, name: reply}));
    let log =
        String::from_iter(["pred", "answer", "response", "answer"].into_iter().zip(replies).map(record));
    for command in ["check --with answer", "grade"] {
        assert_eq!(
            Scratch::new().pipe(&log, command).column("answer"),
            ["correct", "correct", "correct", "unreadable"]
        );
    }
}

#[test]
fn every_puzzle_has_a_row_for_every_student() {
    let scratch = Scratch::new();
    let (puzzles, solutions) = set_of(3, &scratch);
    for (number, (puzzle, solution)) in (1..).zip(puzzles.iter().zip(&solutions)) {
        scratch.write(&format!("set/p{number}.sdk"), in_rows(puzzle));
        scratch.write(
            &format!("class/ann/P{number}.md"),
            format!("# Mine\n{}\nDone:\n{}", in_rows(puzzle), in_rows(solution)),
        );
    }
    scratch
        .write("class/bob/p1.txt", &solutions[1])
        .write("class/bob/p2.pdf", "%PDF-1.4")
        .write("class/bob/extra.txt", &solutions[2]);
    scratch.write("class/cy/p1.txt", "The dog ate it").write("class/cy/p3.txt", "");
    let command = "grade set --answers class/ann/ class/bob class/cy --totals totals.csv --with clues";
    let run = scratch
        .run(command)
        .exits(0)
        .says("class/bob/extra.txt: 1 answer with no puzzle")
        .says("class/ann  3 of 3 correct");
    assert_eq!(
        run.column("answer").chunks(3).collect::<Vec<_>>(),
        [
            ["correct"; 3],
            ["contradicts-clues", "unreadable", "missing"],
            ["unreadable", "missing", "missing"]
        ]
    );
    assert_eq!(run.column("file")[3..6], ["set/p1.sdk", "set/p2.sdk", "set/p3.sdk"]);
    let blanks = (3 * 81
        - run.column("clues")[..3].iter().map(|clues| clues.parse::<usize>().unwrap()).sum::<usize>())
    .to_string();
    let totals = scratch.read("totals.csv");
    assert!(totals.starts_with(&format!(
        "submission,puzzles,correct,blanks,blanks_right\nclass/ann,3,3,{blanks},{blanks}\n"
    )));
    assert_eq!(column(&totals, "correct"), ["3", "0", "0"]);

    scratch
        .write("class/ann/p1.txt~", &solutions[1])
        .run("grade set --answers class/ann --require-correct")
        .exits(0);
    scratch.write("dee/p1.sdk", in_rows(&puzzles[0])).write("dee/p1_solution.txt", &solutions[0]);
    assert_eq!(scratch.run("grade set --answers dee").says("in doubt").column("answer")[0], "correct");
    scratch
        .write("eve/one.txt", &solutions[0])
        .write("eve/two.txt", &solutions[1])
        .write("eve/three.txt", &solutions[2]);
    scratch.write("eve/note.txt", "Hello").run("grade set --answers eve --require-correct").exits(0);
    scratch.run("grade set --answers class/ann class/cy --require-correct").exits(1);
    let run = scratch.run("grade set --answers nobody -q").exits(2).says("nobody: cannot be read");
    assert_eq!(run.column("answer"), ["missing"; 3]);
    scratch.run("grade set --answers class/bob/p1.txt -o class/bob/p1.txt").exits(2).says("is also an input");
}

#[test]
fn answers_go_by_position_and_a_doubt_is_named() {
    let scratch = Scratch::new();
    let (puzzles, s) = set_of(4, &scratch);
    let (short, foolish) = (&s[1][1..], "123456789".repeat(9));
    let worked: String = puzzles
        .iter()
        .zip(&s)
        .map(|(it, solution)| format!("Puzzle:\n{}\n{}\n", in_rows(it), in_rows(solution)))
        .collect();
    let cases = [
        (lines(&[&s[0], short, &s[2]]), "correct unreadable correct missing", ""),
        (worked, "correct correct correct correct", ""),
        (
            lines(&[&s[0], &s[2], &s[1], &s[3]]),
            "correct contradicts-clues contradicts-clues correct",
            "in doubt: it fits set.txt:3",
        ),
        (
            lines(&[&s[0], &s[2], &s[3]]),
            "correct missing correct correct",
            "mine.txt:2: its pairing with set.txt:3 is in doubt",
        ),
        (lines(&[&s[1], &foolish, &s[3]]), "missing correct breaks-rules correct", "goes by its givens"),
        (
            lines(&[&s[0], &s[1], &s[2], &s[3], SOLUTION]),
            "correct correct correct correct",
            "mine.txt:5: an answer with no puzzle",
        ),
        (lines(&[&s[0], &puzzles[1], &foolish, &s[2], &s[3]]), "correct breaks-rules correct correct", ""),
    ];
    for (answers, marks, warning) in cases {
        let run = scratch
            .write("mine.txt", &answers)
            .run("grade set.txt --answers mine.txt -q")
            .exits(0)
            .says(warning);
        assert_eq!(run.column("answer").join(" "), marks, "{answers}");
        assert_eq!(run.stderr.is_empty(), warning.is_empty(), "{}", run.stderr);
        assert_eq!(run.stdout.contains("in doubt"), run.stderr.contains("in doubt"));
    }
}

#[test]
fn records_that_name_their_puzzle_may_come_in_any_order() {
    let scratch = Scratch::new();
    let (puzzles, solutions) = set_of(3, &scratch);
    scratch.write("set.csv", format!("id,puzzle\na,{}\nb,{}\nc,{}\n", puzzles[0], puzzles[1], puzzles[2]));
    let reply = format!("Let me see.\n{}", in_rows(&solutions[0]));
    scratch.write("ids.csv", format!("id,response\nc,No idea\na,\"{reply}\"\n"));
    scratch.write(
        "ids.jsonl",
        format!("{}\n{}\n", json!({"id": "c", "pred": "No idea"}), json!({"id": "a", "pred": reply})),
    );
    scratch.write(
        "whole.json",
        json!([{"puzzle": puzzles[2], "output": "No idea"}, {"puzzle": puzzles[0], "output": reply}])
            .to_string(),
    );
    let run = scratch.run("grade set.csv --answers ids.csv ids.jsonl whole.json -q").exits(0);
    assert_eq!(run.column("answer"), ["correct", "missing", "unreadable"].repeat(3));
    assert_eq!(run.stderr, "");
    scratch.write(
        "more.csv",
        format!("id,answer\nc,{}\nz,{SOLUTION}\na,No\na,{}\n", solutions[2], solutions[0]),
    );
    let run = scratch
        .run("grade set.csv --answers more.csv")
        .says("more.csv:3: an answer with no puzzle")
        .says("several answers");
    assert_eq!(run.column("answer"), ["correct", "missing", "correct"]);
}

#[test]
fn an_index_may_count_from_zero_or_from_one() {
    let scratch = Scratch::new();
    let (_, solutions) = set_of(3, &scratch);
    let replies = [(2, "No idea"), (0, &solutions[0]), (1, &solutions[1])];
    let log = |record: &dyn Fn(usize, &str) -> serde_json::Value| {
        String::from_iter(replies.map(|(at, reply)| format!("{}\n", record(at, reply))))
    };
    scratch.write("zero.jsonl", log(&|at, reply| json!({"idx": at, "response": reply})));
    scratch.write("one.jsonl", log(&|at, reply| json!({"index": at + 1, "response": reply})));
    let run = scratch.run("grade set.txt --answers zero.jsonl one.jsonl -q").exits(0);
    assert_eq!(run.column("answer"), ["correct", "correct", "unreadable"].repeat(2));
    assert_eq!(run.stderr, "");
    scratch.write("alike.jsonl", log(&|_, _| json!({"index": 0, "response": "No idea"})));
    assert_eq!(scratch.run("grade set.txt --answers alike.jsonl").column("answer"), ["unreadable"; 3]);
}

#[test]
fn any_number_of_replies_in_a_row_may_hold_no_grid() {
    let scratch = Scratch::new();
    let (_, solutions) = set_of(1100, &scratch);
    let reply = |text: &str| format!("{}\n", json!({"response": text}));
    scratch.write("cut.jsonl", reply("Let me think about this").repeat(1099) + &reply(&solutions[1099]));
    let marks = scratch.run("grade set.txt --answers cut.jsonl").exits(0).column("answer");
    assert_eq!(marks, [vec!["unreadable"; 1099], vec!["correct"]].concat());
}

#[test]
fn a_set_may_mix_sizes_and_variants_and_an_unreadable_puzzle_keeps_its_place() {
    let scratch = Scratch::new();
    let made = scratch.run("generate --size 7 --rules jigsaw --seed 1 --format csv --with solution");
    let (jigsaw, solution) = (made.column("puzzle").remove(0), made.column("solution").remove(0));
    scratch.write("set.txt", lines(&[CAGED, &UNIQUE[1..], UNIQUE, &jigsaw]));
    scratch.write("mine.txt", format!("{CAGED_SOLUTION}\n{SOLUTION}\n{}\n{solution}", in_rows(SOLUTION)));
    let run = scratch
        .run("grade set.txt --answers mine.txt --columns answer,attempt")
        .exits(2)
        .says("set.txt:2: 80 cells");
    assert_eq!(run.column("answer"), ["correct", "", "correct", "correct"]);
    assert_eq!(run.column("attempt")[3], solution);
}
