//! Records with variant rules, which are read whole or refused, and never judged as classic.

use serde_json::json;

use super::records::in_each_format;
use super::*;
use crate::read::Fault;

const BOXES: &str = "111222333111222333111222333444555666444555666444555666777888999777888999777888999";
pub(super) const JIGSAW: &str =
    "111122333111222333112222333444555666444555666444555666777888999777888999777888999";

#[track_caller]
fn assert_refused(text: &str, count: usize) {
    let records = read(text);
    let is_refused = |record: &Record| matches!(record.puzzle, Err(Fault::Variant(_)));
    assert!(records.len() == count && records.iter().all(is_refused), "{records:?} from {text}");
}

#[test]
fn a_field_that_states_rules_refuses_its_record() {
    let fields = [
        ("killerCages", "[[0,1],[2,3]]"),
        ("anti_knight", "true"),
        ("isDiagonal", "1"),
        ("regions", JIGSAW),
        ("layout", JIGSAW),
        ("type", "Killer9x9"),
        ("variant", "x"),
        ("variant", "something new"),
        ("rules", "Normal rules apply. Digits on a line increase."),
        ("title", "Jigsaw Sudoku 4"),
        ("prompt", "Both diagonals must also differ."),
    ];
    for field in fields {
        in_each_format(&[("puzzle", PUZZLE), field]).iter().for_each(|text| assert_refused(text, 1));
    }
}

#[test]
fn a_field_that_states_none_does_not() {
    let fields = [
        ("cages", ""),
        ("cages", "[]"),
        ("diagonal", "False"),
        ("regions", BOXES),
        ("region", "Europe"),
        ("symmetry", "diagonal"),
        ("diagonal_symmetry", "true"),
        ("difficulty", "killer"),
        ("type", "Default9x9"),
        ("variant", "classic"),
        ("rules", "Each row, column and 3x3 box must contain the digits 1 to 9 exactly once."),
    ];
    for text in fields.into_iter().flat_map(|field| in_each_format(&[("puzzle", PUZZLE), field])) {
        assert_eq!(outcomes(&text), [PUZZLE], "{text}");
    }
    let unused = json!({"puzzle": PUZZLE, "constraints": {"diagonal": false, "cages": []}, "thermos": null});
    assert_eq!(outcomes(unused.to_string()), [PUZZLE]);
}

#[test]
fn rules_reach_the_puzzles_around_and_below_them() {
    let documents = [
        (json!({"puzzle": PUZZLE, "meta": {"thermos": [[0, 1, 2]]}}), 1),
        (json!({"puzzle": PUZZLE, "elements": [{"type": "arrow", "cells": [1, 2]}]}), 1),
        (json!({"puzzle": PUZZLE, "kind": ["http://ipuz.org/sudoku/diagonalsudoku#1"]}), 1),
        (json!({"puzzle": PUZZLE, "boxes": false}), 1),
        (json!([["a", PUZZLE, JIGSAW]]), 1),
        (json!({"cages": [[0, 1]], "solution": SOLUTION}), 1),
        (json!({"puzzles": [PUZZLE, OTHER], "variant": "killer"}), 2),
        (json!({"a": {"puzzle": PUZZLE}, "b": {"puzzle": OTHER}, "settings": {"windoku": true}}), 2),
    ];
    for (document, count) in documents {
        assert_refused(&document.to_string(), count);
    }
    let mixed = outcomes(json!([{"puzzle": PUZZLE, "diagonal": true}, {"puzzle": OTHER}]).to_string());
    assert!(mixed[0].contains("'diagonal'") && mixed[1] == OTHER, "{mixed:?}");
}

/// The `rules` column of each record, or `error`.
pub(super) fn rules(text: impl AsRef<[u8]>) -> Vec<String> {
    read(text).iter().map(|record| record.sudoku().map_or("error".into(), |it| it.rule_names())).collect()
}

#[test]
fn a_map_beside_a_puzzle_gives_its_regions_unless_more_is_said() {
    let letters: String = JIGSAW.bytes().map(|digit| char::from(digit + 16)).collect();
    let cases: [(&[(&str, &str)], &str); 5] = [
        (&[("regions", JIGSAW), ("type", "jigsaw")], "jigsaw"),
        (&[("regions", &letters)], "jigsaw"),
        (&[("layout", JIGSAW), ("title", "Jigsaw Sudoku 4")], "jigsaw"),
        (&[("regions", JIGSAW), ("title", "Jigsaw Sudoku X")], "error"),
        (&[("extra_regions", JIGSAW)], "error"),
    ];
    for (fields, expected) in cases {
        for text in in_each_format(&[&[("puzzle", PUZZLE)], fields].concat()) {
            assert_eq!(rules(&text), [expected], "{text}");
        }
    }
    let [puzzle, map] = [PUZZLE, JIGSAW].map(|grid| rows(grid, "", ".") + "\n");
    assert_eq!(rules(format!("Jigsaw\n{puzzle}{map}")), ["jigsaw"]);
    assert_eq!(rules(format!("Sudoku X\n{PUZZLE}{JIGSAW}\n2x2x:1o\n")), ["error", "diagonal"]);
    assert_eq!(rules(format!("{PUZZLE} {SOLUTION} {JIGSAW}")), ["error"]);
}

#[test]
fn ipuz_states_diagonals_and_no_other_zones() {
    let zone = |cells: Vec<[usize; 2]>| json!({"puzzle": PUZZLE, "zones": [{"cells": cells}]}).to_string();
    assert_eq!(rules(zone((1..=9).map(|at| [at, 10 - at]).collect())), ["diagonal"]);
    assert_eq!(rules(zone((1..=8).map(|at| [at, at]).collect())), ["error"]);
    let kind = |kind: &str| {
        json!({"puzzle": PUZZLE, "kind": [format!("http://ipuz.org/sudoku/{kind}#1")]}).to_string()
    };
    assert_eq!([rules(kind("diagonalsudoku")), rules(kind("killersudoku"))], [["diagonal"], ["error"]]);
}

#[test]
fn bare_givens_beside_a_link_to_a_variant_are_not_classic() {
    let link = format!("{PUZZLE}~1(anti-king)").parse::<crate::Variant>().unwrap().to_link();
    assert_refused(&format!("puzzle,url\n{PUZZLE},{link}\n"), 1);
    assert_eq!(rules(format!("name,url\na,{link}\n")), ["anti-king"]);
    assert_eq!(rules(format!("# {link}\n{PUZZLE}\nNext:{link}\n")), ["classic", "anti-king"]);
}

#[test]
fn the_functions_for_classic_puzzles_refuse_what_may_be_a_variant() {
    let classic = PUZZLE.parse::<crate::Variant>().unwrap().to_fpuzzles();
    assert_eq!(classic.parse(), Ok(Grid::of(PUZZLE)));
    for text in [format!("{PUZZLE}~1(anti-king)"), classic.replacen('{', r#"{"ruleset":"Anti-king","#, 1)] {
        assert!(matches!(text.parse::<Grid>().unwrap_err().fault, Fault::Variant(_)));
        assert!(crate::read::bytes(text).all(|puzzle| puzzle.is_err()));
    }
}
