//! What `filter` and `dedupe` copy comes through unchanged, or with a warning.

use crate::support::{MULTIPLE, SOLUTION, Scratch, UNIQUE};

#[test]
fn a_label_stays_on_its_line_and_other_formats_say_that_it_does_not() {
    let text = format!("{UNIQUE};11.1;1.2;GP\nid7\t{MULTIPLE} # two, at least\n");
    let scratch = Scratch::new();
    for command in ["filter -q", "dedupe -q", "filter -q --format csv --with label"] {
        let run = scratch.pipe(&text, command).exits(0);
        assert_eq!(run.stderr, "");
        assert!(run.stdout == text || run.column("label")[0] == "11.1;1.2;GP", "{}", run.stdout);
    }
    for format in ["grid", "csv", "jsonl"] {
        scratch.pipe(&text, &format!("filter --format {format}")).exits(0).says("labels are left out");
    }
}

#[test]
fn the_guard_against_formulas_comes_off_again() {
    let scratch = Scratch::new();
    let json =
        format!("{{\"puzzle\":\"{UNIQUE}\",\"a\":\"=1+1\",\"b\":\"'@x\",\"c\":\"'-5\",\"d\":\"'tis\"}}\n");
    let csv =
        scratch.pipe(&json, "filter --format csv").says("the column 'a' has text that a spreadsheet").stdout;
    assert_eq!(csv, format!("puzzle,a,b,c,d\n{UNIQUE},'=1+1,''@x,'-5,'tis\n"));
    assert_eq!(scratch.pipe(&csv, "filter --format csv").stdout, csv);
    assert_eq!(scratch.pipe(&csv, "filter --format jsonl").stdout, json);
}

#[test]
fn a_chat_is_copied_whole_and_a_changed_puzzle_gets_a_column() {
    let chat = format!(
        "{{\"id\":\"\",\"messages\":[{{\"role\":\"user\",\"content\":\"Solve {UNIQUE} now\"}},\
         {{\"role\":\"assistant\",\"content\":\"{SOLUTION}\"}}],\"score\":0.0}}\n"
    );
    let scratch = Scratch::new();
    assert_eq!(scratch.pipe(chat.repeat(2), "dedupe --format jsonl").exits(0).stdout, chat);
    let copy = scratch.pipe(&chat, "filter --isomorphs 1 --seed 1 --format csv").exits(0);
    let copy = copy.says("the column 'messages' still holds the grid as it was read");
    assert_ne!(copy.column("puzzle"), [UNIQUE]);
    assert_eq!(scratch.pipe(&copy.stdout, "check --with answer").column("answer"), ["correct"]);

    scratch.write("a.jsonl", &chat).write("b.txt", UNIQUE);
    scratch.run("filter a.jsonl b.txt --format csv").exits(2).says("b.txt:1: left out");
}

#[test]
fn a_wrapped_puzzle_keeps_its_wrapping_and_has_its_own_column() {
    let wrapped = format!("{{\"id\":1,\"data\":{{\"puzzle\":\"{UNIQUE}\"}}");
    let run = Scratch::new().pipe(format!("{wrapped}}}"), "filter --format jsonl").exits(0);
    assert_eq!(run.lines(), [format!("{wrapped},\"puzzle\":\"{UNIQUE}\"}}")]);
}

#[test]
fn repeated_names_are_numbered_where_a_format_needs_that() {
    let scratch = Scratch::new();
    let csv = format!("puzzle,note,note,Note\n{UNIQUE},a,b,c\n");
    scratch.write("a.csv", &csv).write("b.csv", format!("note,puzzle,note\nd,{UNIQUE},e\n"));
    assert_eq!(scratch.run("filter a.csv b.csv --format csv").stdout, format!("{csv}{UNIQUE},d,e,\n"));
    let run = scratch.run("filter a.csv --format jsonl").says("'note' is repeated, and becomes 'note_2'");
    assert_eq!(run.lines(), [format!(r#"{{"puzzle":"{UNIQUE}","note":"a","note_2":"b","Note":"c"}}"#)]);
    if cfg!(feature = "parquet") {
        scratch.run("filter a.csv -o a.parquet").exits(0);
        assert_eq!(scratch.run("filter a.parquet --format csv").lines()[0], "puzzle,note,note_2,Note_3");
    }
}

#[cfg(feature = "parquet")]
#[test]
fn parquet_keeps_lists_long_text_and_empty_strings() {
    let scratch = Scratch::new();
    let long = r"line\n".repeat(5000);
    let json = format!(r#"{{"puzzle":"{UNIQUE}","empty":"","none":null,"long":"{long}","n":1}}"#);
    scratch.pipe(json, "filter --with other_solution,solution --lists -o a.parquet").says("'n' becomes text");
    scratch.pipe(MULTIPLE, "filter --with other_solution --lists -o b.parquet").exits(0);
    for name in ["a", "b"] {
        let run = scratch.run(&format!("dedupe -q {name}.parquet --lists -o copy.parquet")).exits(0);
        assert_eq!(run.stderr, "");
        assert_eq!(
            std::fs::read(scratch.path("copy.parquet")).unwrap(),
            std::fs::read(scratch.path(&format!("{name}.parquet"))).unwrap()
        );
    }
    let read_back = scratch.run("filter a.parquet --format jsonl").stdout;
    assert!(read_back.contains(&format!(r#""empty":"","none":null,"long":"{long}","n":"1""#)), "{read_back}");
}

#[test]
fn unusual_boxes_come_through_or_get_a_warning() {
    let scratch = Scratch::new();
    scratch.run("generate -n 20 --seed 1 --box 3x2 --format grid -o set.txt").exits(0);
    for format in ["grid", "csv", "jsonl"] {
        let copy = scratch.run(&format!("dedupe set.txt --by exact --format {format}")).exits(0);
        assert_eq!(scratch.pipe(copy.stdout, "check").column("verdict"), ["unique"; 20], "{format}");
    }
    scratch.run("filter set.txt").says("does not show its 3x2 boxes");
}
