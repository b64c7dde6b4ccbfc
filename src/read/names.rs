//! What the names of columns, keys and elements say about their values.

/// A name in lower case, with `_` between its words.
pub(super) fn normal(name: &str) -> String {
    name.trim().trim_matches('"').to_lowercase().replace([' ', '-', '.'], "_")
}

/// Names for a puzzle, surest first. The rest also name ids, counts and the state of a game.
const SURE: [&str; 7] = ["puzzle", "puzzles", "quiz", "quizzes", "question", "questions", "mission"];
#[rustfmt::skip]
const LIKELY: [&str; 19] = [
    "givens", "given", "clues", "initial", "original", "start", "unsolved", "problem", "problems", "input", "sudoku",
    "sudokus", "grid", "grids", "board", "boards", "cells", "game", "data",
];

/// How well a normal name suits a puzzle, from 0 for the best.
pub(super) fn puzzle_rank(name: &str) -> Option<usize> {
    let exact = SURE.iter().position(|known| *known == name);
    let rank = |word: &str| SURE.iter().chain(&LIKELY).position(|known| *known == word);
    let by_word = || name.split('_').filter_map(rank).min().map(|rank| rank + SURE.len());
    exact.or_else(by_word).filter(|_| !is_solution(name) && !is_derived(name))
}

pub(super) fn is_surely_puzzle(name: &str) -> bool {
    SURE.contains(&name)
}

pub(super) fn is_solution(name: &str) -> bool {
    let words = ["solution", "solutions", "answer", "answers", "solved", "soln", "target", "goal"];
    name.split('_').any(|word| words.contains(&word)) && !is_derived(name)
}

/// Whether a grid under this name is made from the puzzle beside it, and is none of its own.
pub(super) fn is_derived(name: &str) -> bool {
    #[rustfmt::skip]
    let words = [
        "canonical", "minlex", "other", "current", "state", "progress", "user", "player", "entries", "mask", "moves",
        "history", "steps", "notes", "candidates", "pencil", "pencilmarks",
    ];
    // The first state of a game is its puzzle, and the last its solution.
    let ends = ["initial", "start", "starting", "original", "goal", "final", "solved"];
    let is_an_end = name.strip_suffix("_state").is_some_and(|name| ends.contains(&name));
    !is_an_end && name.split('_').any(|word| words.contains(&word))
}

/// How well a normal name suits a label, from 0 for the best.
pub(super) fn label_rank(name: &str) -> Option<usize> {
    let words = ["label", "id", "name", "title", "comment", "source"];
    words.iter().position(|word| name.rsplit('_').next() == Some(word))
}

/// Which of these normal names suits a label best.
pub(super) fn best_label<'a>(names: impl Iterator<Item = &'a str>) -> Option<usize> {
    names.enumerate().filter_map(|(at, name)| Some((label_rank(name)?, at))).min().map(|(_, at)| at)
}

/// Whether these are the columns of a report that gridmill wrote.
pub(super) fn are_a_report<'a>(mut names: impl Iterator<Item = &'a str> + Clone) -> bool {
    #[rustfmt::skip]
    let columns = [
        "file", "index", "line", "size", "clues", "verdict", "detail", "puzzle", "solution", "other_solution",
        "solutions", "box", "label", "answer", "minimal", "symmetry", "fix", "canonical", "rating", "difficulty",
        "technique",
    ];
    ["file", "verdict"].iter().all(|needed| names.clone().any(|name| name == *needed))
        && names.all(|name| columns.contains(&name))
}
