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

/// What a name says that its field holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Meaning {
    Puzzle(Rank),
    Answer(Rank),
    /// A prediction or a player's board.
    Attempt,
    /// Candidates, masks, other solutions: a grid here is neither the puzzle nor its answer.
    Aside,
    Label(Rank),
    #[default]
    Unknown,
}

/// How well a name suits its meaning: by its tier, and then by its place in a list. Less is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(Tier, u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Tier {
    /// An option names the field.
    Asked,
    Sure,
    /// The name is also given to ids, counts and the state of a game.
    Likely,
    Unnamed,
    Last,
}

impl Rank {
    pub(super) const ASKED: Self = Self(Tier::Asked, 0);
    pub(super) const UNNAMED: Self = Self(Tier::Unnamed, 0);
    pub(super) const LAST: Self = Self(Tier::Last, 0);

    pub(super) fn is_sure(self) -> bool {
        self.0 <= Tier::Sure
    }

    pub(super) fn tier(self) -> Tier {
        self.0
    }
}

impl Meaning {
    /// The meaning of a column's name, a key, or a title such as `Solution 3`.
    pub(super) fn of(name: &str) -> Self {
        let words = words(name);
        let place = |list: &str| {
            list.split_whitespace()
                .position(|known| words.iter().any(|word| word == known))
                .map(|at| at as u8)
        };
        let whole = words.join("_");
        let exact = |list: &str| list.split_whitespace().position(|known| known == whole).map(|at| at as u8);
        // The first state of a game is its puzzle, and the last its solution.
        let is_first = place("initial start starting original unsolved").is_some();
        if let Some(at) = exact(PUZZLES) {
            Self::Puzzle(Rank(Tier::Sure, at))
        } else if let Some(at) = exact(ANSWERS) {
            Self::Answer(Rank(Tier::Sure, at))
        } else if let Some(at) = exact(PROMPTS) {
            Self::Puzzle(Rank(Tier::Likely, 100 + at))
        } else if place(ASIDES).is_some() {
            Self::Aside
        } else if place(ATTEMPTS).is_some() {
            Self::Attempt
        } else if let Some(at) = place(LIKELY_ANSWERS).filter(|_| !is_first) {
            Self::Answer(Rank(Tier::Likely, at))
        } else if let Some(at) =
            LABELS.split(' ').position(|label| words.last().is_some_and(|last| last == label))
        {
            Self::Label(Rank(Tier::Likely, at as u8))
        } else if let Some(at) = place(DERIVED).filter(|_| !is_first) {
            Self::Puzzle(Rank(Tier::Last, at))
        } else if let Some(at) = place(LIKELY_PUZZLES) {
            Self::Puzzle(Rank(Tier::Likely, at))
        } else {
            Self::Unknown
        }
    }
}

const PUZZLES: &str = "puzzle puzzles quiz quizzes mission question questions";
const LIKELY_PUZZLES: &str = "puzzle puzzles quiz quizzes mission question questions givens given clues initial \
    original start starting unsolved problem problems masked input inputs prompt sudoku sudokus grid grids board \
    boards cells game data";
/// Who or what asks, in a chat.
const PROMPTS: &str = "prompt user human user_prompt user_message instruction query messages conversations";
const ANSWERS: &str = "solution ground_truth answer";
/// References first, then replies.
const LIKELY_ANSWERS: &str = "solution solutions truth answer answers soln sol target targets gold expected \
    reference solved goal complete completed final assistant gpt completion output outputs response chosen";
const ATTEMPTS: &str = "current progress user player entries saved moves history steps prediction predictions \
    predicted pred model attempt attempts guess submission submitted rejected reasoning thinking trace";
const ASIDES: &str = "other mask notes note candidates pencil pencilmarks marks system";
/// Made from a puzzle, and taken for one only where a record has nothing better.
const DERIVED: &str = "state canonical minlex";
const LABELS: &str = "label id uid name title comment source";

/// The words of a name in lower case, without its numbers: `initialBoard2` is `initial` and `board`.
pub(super) fn words(name: &str) -> Vec<String> {
    /// A longer name is data.
    const LONGEST: usize = 200;
    let mut words = vec![String::new()];
    let mut after_small = false;
    for symbol in name.chars().take(LONGEST) {
        if !symbol.is_alphabetic() || after_small && symbol.is_uppercase() {
            words.push(String::new());
        }
        after_small = symbol.is_lowercase();
        words
            .last_mut()
            .into_iter()
            .for_each(|word| word.extend(symbol.to_lowercase().filter(|it| it.is_alphabetic())));
    }
    words.retain(|word| !word.is_empty());
    words
}
