//! Words that leave no doubt that a puzzle has other rules than the classic ones.
//!
//! `Killer` alone is also a grade, `diagonal` a symmetry and `X` part of a technique, so those need a second word.

use crate::read::Fault;

/// What a title or a label says of the rules.
#[derive(Debug)]
pub(in crate::read) enum Statement {
    /// The name of a variant, which stands over its puzzles.
    Name(Fault),
    /// A rule or a clue of one, which often stands under its puzzle.
    Rule(Fault),
    Classic,
}

pub(in crate::read) const REGION_MAP: &str = "a map of jigsaw regions comes with the grid";

/// What `text` states, if anything. Links are passed over, and so is what is denied: `no cages`, `jigsaw: false`.
pub(in crate::read) fn stated_in(text: &str) -> Option<Statement> {
    /// Far more than any prompt takes to state its rules.
    const MOST_WORDS: usize = 2000;
    if !text.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let pieces = text.split_whitespace().filter(|piece| !piece.contains("://"));
    let words = pieces.flat_map(|piece| piece.split(|symbol: char| !symbol.is_alphanumeric()));
    let words = words.filter(|word| !word.is_empty()).take(MOST_WORDS).map(str::to_ascii_lowercase);
    let words: Vec<String> = words.collect();
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let statement = |at: usize| {
        let is_denial = |word: &str| matches!(word, "no" | "not" | "non" | "without" | "unlike" | "nor");
        let (length, statement) = phrase([word(at), word(at + 1), word(at + 2)])?;
        let is_denied = words[at.saturating_sub(3)..at].iter().any(|word| is_denial(word))
            || words.len() == at + length + 1
                && matches!(word(at + length), "no" | "false" | "none" | "off" | "0");
        (!is_denied).then(|| {
            statement(Fault::Variant(format!("the text says '{}'", words[at..at + length].join(" "))))
        })
    };
    let is_classic = |word: &String| matches!(word.as_str(), "classic" | "standard" | "regular" | "vanilla");
    (0..words.len())
        .find_map(statement)
        .or_else(|| words.iter().any(is_classic).then_some(Statement::Classic))
}

/// How many of `words` state a variant, and in which way.
fn phrase(words: [&str; 3]) -> Option<(usize, fn(Fault) -> Statement)> {
    match words {
        ["sudoku", "x", "wing" | "wings" | "chain" | "chains" | "cycle" | "cycles" | "y"] => None,
        ["killer", "cage" | "cages", _]
        | ["diagonal" | "diagonals", "must" | "constraint" | "rule" | "contain", _] => {
            Some((2, Statement::Rule))
        }
        ["diagonal" | "diagonals", "also" | "each" | "should", "must" | "contain" | "contains"]
        | ["knight" | "king", "s", "move"] => Some((3, Statement::Rule)),
        ["cage" | "cages" | "thermometer" | "thermometers", ..] => Some((1, Statement::Rule)),
        ["sudoku", "x", _] | ["anti", "knight" | "king", _] | ["non", "consecutive", _] => {
            Some((2, Statement::Name))
        }
        [kind, "sudoku" | "sudokus", _] | ["variant" | "rules", kind, _] if is_kind(kind) => {
            Some((2, Statement::Name))
        }
        [name, ..] => is_name(name).then_some((1, Statement::Name)),
    }
}

fn is_kind(word: &str) -> bool {
    matches!(word, "killer" | "x" | "diagonal" | "hyper" | "irregular" | "squiggly" | "arrow" | "sandwich")
        || matches!(word, "consecutive" | "samurai" | "xv" | "asterisk" | "disjoint" | "inequality")
}

fn is_name(word: &str) -> bool {
    matches!(
        word,
        "jigsaw" | "nonomino" | "windoku" | "hypersudoku" | "sudokux" | "xsudoku" | "kropki" | "thermo"
    ) || matches!(word, "antiknight" | "antiking" | "nonconsecutive" | "renban" | "futoshiki" | "sumdoku")
}
