//! What titles and labels say of the grids near them: that they are answers, or that they have other rules.

use crate::read::Fault;
use crate::read::names::{self, Meaning, Rank};
use crate::variant::RuleKind;

const SAYS: &str = "the text says ";

#[derive(Debug)]
pub(in crate::read) enum Statement {
    /// What the grids from here on are, and whether the title says nothing else.
    Part(Part, bool),
    /// A variant's name stands over its puzzles, but a rule or a clue of one often stands under its puzzle.
    Variant {
        fault: Fault,
        is_rule: bool,
    },
    Classic,
    /// Every title ends the rows above it, and the part of a saved game.
    Title,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read) enum Part {
    #[default]
    Puzzles,
    Answers,
    /// Predictions, or a player's boards.
    Attempts,
    /// The part of a saved game that is the player's, whatever it holds.
    Saved,
}

/// What the titles so far say of the next grid.
#[derive(Default)]
pub(in crate::read) struct InForce {
    pub(in crate::read) part: Part,
    /// Whether it is right under a title that only names its part.
    pub(in crate::read) is_named: bool,
    pub(in crate::read) variant: Option<Fault>,
    /// Whether the variant was stated after the last puzzle.
    is_new: bool,
    /// Whether a title has announced a new puzzle, so that the rules stated next are not the last one's.
    is_announced: bool,
}

impl InForce {
    /// Takes a statement, and returns what it holds against the last puzzle.
    pub(in crate::read) fn note(&mut self, statement: Statement, are_answers_due: bool) -> Option<Fault> {
        match statement {
            // A key may give each answer its puzzle's title.
            Statement::Part(Part::Puzzles, _) if self.part == Part::Answers && are_answers_due => {}
            Statement::Part(part, is_named) => {
                (self.part, self.is_named) = (part, is_named);
                self.is_announced |= part == Part::Puzzles;
            }
            Statement::Title if self.part == Part::Saved => self.part = Part::Puzzles,
            Statement::Title => {}
            // The rules of a variant start by saying that the standard ones apply.
            Statement::Classic if self.is_new => {}
            Statement::Classic => self.variant = None,
            Statement::Variant { fault, is_rule } => {
                let is_of_last = is_rule && !self.is_announced;
                (self.variant, self.is_new, self.is_announced) = (Some(fault), true, true);
                return self.variant.clone().filter(|_| is_of_last);
            }
        }
        None
    }

    /// A puzzle ends any other part. A variant holds until a later title calls a puzzle classic.
    pub(in crate::read) fn pass_puzzle(&mut self) {
        *self = Self { variant: self.variant.take(), ..Self::default() };
    }

    /// The variant that was stated with no puzzle after it.
    pub(in crate::read) fn left_over(&self) -> Option<Fault> {
        self.variant.clone().filter(|_| self.is_new)
    }
}

pub(in crate::read) fn region_map() -> Fault {
    Fault::Variant("a map of jigsaw regions comes with the grid".into())
}

/// The part that `title` opens. A figure such as `Solutions: 1` opens none, nor does a sentence with no colon.
pub(in crate::read) fn part_under(title: &str) -> Option<Statement> {
    const SAVED: [&str; 4] = ["[State]", "[PencilMarks]", "[Colours]", "[Colors]"];
    let title = title.trim();
    let is_figure = || title.rsplit_once(':').is_some_and(|(_, value)| value.trim().parse::<f64>().is_ok());
    let is_short = || title.split_whitespace().nth(4).is_none() || title.trim_end_matches('*').ends_with(':');
    if !title.contains(char::is_alphabetic) || is_figure() || !is_short() {
        return None;
    }
    // The commonest titles stand over every grid of a long file, and looking a name up takes longer than a grid.
    if matches!(title.trim_matches(|it: char| !it.is_alphabetic()), "Grid" | "Puzzle" | "Sudoku") {
        return Some(Statement::Part(Part::Puzzles, true));
    }
    let part = match Meaning::of(title) {
        _ if SAVED.iter().any(|name| title.eq_ignore_ascii_case(name)) => Part::Saved,
        Meaning::Answer(_) => Part::Answers,
        Meaning::Puzzle(rank) if rank < Rank::UNNAMED => Part::Puzzles,
        Meaning::Puzzle(_) | Meaning::Attempt | Meaning::Aside => Part::Attempts,
        Meaning::Label(_) | Meaning::Unknown => return None,
    };
    Some(Statement::Part(part, names::words(title).len() == 1))
}

/// All that a title or a comment says. Any statement ends the rows above it, which a comment on a puzzle must not.
pub(in crate::read) fn statements(
    text: &str,
    is_comment: bool,
    known: &[RuleKind],
) -> impl Iterator<Item = Statement> + use<> {
    let part =
        part_under(text).filter(|part| !is_comment || !matches!(part, Statement::Part(Part::Puzzles, _)));
    [(!is_comment).then_some(Statement::Title), rules_in(text, known), part].into_iter().flatten()
}

/// The variant that `label` gives to the puzzle on its line.
pub(in crate::read) fn variant_in(label: &str) -> Option<Fault> {
    variant_besides(label, &[])
}

/// The same, where the puzzle is `known` to have some rules.
pub(in crate::read) fn variant_besides(label: &str, known: &[RuleKind]) -> Option<Fault> {
    if let Statement::Variant { fault, .. } = rules_in(label, known)? { Some(fault) } else { None }
}

/// Whether the words behind `fault` call a puzzle a jigsaw, and nothing else.
pub(in crate::read) fn says_only_jigsaw(fault: &Fault) -> bool {
    matches!(fault, Fault::Variant(cause) if cause.strip_prefix(SAYS).and_then(kind_named) == Some(RuleKind::Jigsaw))
}

/// The kind of rule without clues that a name or a phrase stands for, if it says nothing else.
pub(in crate::read) fn kind_named(text: &str) -> Option<RuleKind> {
    const FILLERS: &str =
        "sudoku sudokus variant rule rules constraint is must also each should contain contains s move";
    let mut words = names::words(text);
    words.retain(|word| FILLERS.split(' ').all(|filler| filler != word));
    Some(match words.concat().as_str() {
        "x" | "sudokux" | "xsudoku" | "diagonal" | "diagonals" => RuleKind::Diagonal,
        "windoku" | "hyper" | "hypersudoku" => RuleKind::Windoku,
        "knight" | "antiknight" => RuleKind::AntiKnight,
        "king" | "antiking" => RuleKind::AntiKing,
        "disjoint" | "disjointgroups" => RuleKind::Disjoint,
        "nonconsecutive" => RuleKind::NonConsecutive,
        "jigsaw" | "irregular" | "squiggly" | "nonomino" => RuleKind::Jigsaw,
        _ => return None,
    })
}

/// The variant that the text of a field states. One word there may be a name or a grade.
#[inline]
pub(in crate::read) fn variant_in_prose(text: &str, known: &[RuleKind]) -> Option<Fault> {
    text.contains(char::is_whitespace).then(|| variant_besides(text, known))?
}

/// The rules that `text` states. Links are passed over, and so is what is denied: `no cages`, `jigsaw: false`.
fn rules_in(text: &str, known: &[RuleKind]) -> Option<Statement> {
    /// Far more than any prompt takes to state its rules.
    const MOST_WORDS: usize = 2000;
    if text.contains('~') && text.contains("~1(") {
        let fault = Fault::Variant("the rules after ~1 have come apart from the cells".into());
        return Some(Statement::Variant { fault, is_rule: true });
    }
    if !text.as_bytes().windows(4).any(starts_a_key_word) {
        return None;
    }
    let pieces = text.split_whitespace().filter(|piece| !piece.contains("://"));
    let words = pieces.flat_map(|piece| piece.split(|symbol: char| !symbol.is_alphanumeric()));
    let words = words.filter(|word| !word.is_empty()).take(MOST_WORDS).map(str::to_ascii_lowercase);
    let words: Vec<String> = words.collect();
    let word = |at: usize| words.get(at).map_or("", String::as_str);
    let statement = |at: usize| {
        let is_denial = |word: &str| matches!(word, "no" | "not" | "non" | "without" | "unlike" | "nor");
        let (length, is_rule) = phrase([word(at), word(at + 1), word(at + 2)])?;
        let is_denied = words[at.saturating_sub(3)..at].iter().any(|word| is_denial(word))
            || words.len() == at + length + 1
                && matches!(word(at + length), "no" | "false" | "none" | "off" | "0");
        let phrase = words[at..at + length].join(" ");
        let (kind, fault) = (kind_named(&phrase), Fault::Variant(format!("{SAYS}'{phrase}'")));
        let is_news = !is_denied && kind.is_none_or(|kind| !known.contains(&kind));
        is_news.then_some((kind == Some(RuleKind::Jigsaw), Statement::Variant { fault, is_rule }))
    };
    let is_classic = |word: &String| matches!(word.as_str(), "classic" | "standard" | "regular" | "vanilla");
    // A map may account for a jigsaw, so any other rule comes first.
    ((0..words.len()).filter_map(statement).min_by_key(|(is_jigsaw, _)| *is_jigsaw).map(|(_, it)| it))
        .or_else(|| listed_rule(text, known))
        .or_else(|| words.iter().any(is_classic).then_some(Statement::Classic))
}

/// A kind in a list such as `Rules: latin+odd-even`. Some of their names are too common to count anywhere else.
fn listed_rule(text: &str, known: &[RuleKind]) -> Option<Statement> {
    let (_, names) = text.split_once(':').filter(|(key, _)| tidy(key).eq_ignore_ascii_case("rules"))?;
    let mut kinds = names.split(['+', ',']).filter_map(|name| name.trim().parse::<RuleKind>().ok());
    let kind = kinds.find(|kind| !known.contains(kind))?;
    Some(Statement::Variant { fault: Fault::Variant(format!("{SAYS}'{kind}'")), is_rule: false })
}

/// How many of `words` state a variant, and whether as a rule.
///
/// `Killer` alone is also a grade, `diagonal` a symmetry and `X` part of a technique, so those need a second word.
fn phrase(words: [&str; 3]) -> Option<(usize, bool)> {
    match words {
        ["sudoku", "x", "wing" | "wings" | "chain" | "chains" | "cycle" | "cycles" | "y"] => None,
        ["killer", "cage" | "cages", _]
        | ["diagonal" | "diagonals", "must" | "constraint" | "rule" | "contain", _] => Some((2, true)),
        ["diagonal" | "diagonals", "also" | "each" | "should", "must" | "contain" | "contains"]
        | ["knight" | "king", "s", "move"] => Some((3, true)),
        ["cage" | "cages" | "thermometer" | "thermometers", ..] => Some((1, true)),
        ["sudoku", "x", _] | ["anti", "knight" | "king", _] | ["non", "consecutive", _] => Some((2, false)),
        [kind, "sudoku" | "sudokus", _] | ["variant" | "rules", kind, _] if is_kind(kind) => Some((2, false)),
        [name, ..] => is_name(name).then_some((1, false)),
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

/// Whether the letters may start a word that every statement of rules has. Most labels are let go by this alone.
fn starts_a_key_word(letters: &[u8]) -> bool {
    let letters: [u8; 4] = std::array::from_fn(|at| letters[at].to_ascii_lowercase());
    matches!(
        &letters,
        b"sudo" | b"cage" | b"diag" | b"knig" | b"king" | b"ther" | b"cons" | b"vari" | b"rule"
    ) || matches!(&letters, b"jigs" | b"nono" | b"wind" | b"krop" | b"renb" | b"futo" | b"sumd")
        || matches!(&letters, b"clas" | b"stan" | b"regu" | b"vani")
}

/// The label that the pieces of text around a puzzle make.
pub(in crate::read) fn label_of<'a>(pieces: impl IntoIterator<Item = &'a str>) -> String {
    let mut pieces = pieces.into_iter().map(tidy).filter(|piece| !piece.is_empty());
    let first = pieces.next().map(String::from).unwrap_or_default();
    pieces.fold(first, |label, piece| label + " " + piece)
}

/// A title or a label, without the punctuation that sets it apart.
pub(in crate::read) fn tidy(text: &str) -> &str {
    let is_edge =
        |symbol: char| symbol.is_whitespace() || matches!(symbol, ',' | ';' | ':' | '|' | '"' | '\'');
    let text = text.trim_matches(is_edge).trim_start_matches(['#', '%', '/']).trim();
    if text.contains(char::is_alphanumeric) { text } else { "" }
}
