//! Records with variant rules, which must never be judged as classic.

use serde_json::json;

use super::records::in_each_format;
use super::*;
use crate::read::Fault;

const BOXES: &str = "111222333111222333111222333444555666444555666444555666777888999777888999777888999";
const JIGSAW: &str = "111122333111222333112222333444555666444555666444555666777888999777888999777888999";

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
