//! Notations that a single line gives away. Each is sure of itself, and is tried before the heuristics of `text`.

pub(super) mod abreast;
pub(super) mod lists;
pub(super) mod prose;
pub(super) mod rounded;
pub(super) mod saved;
pub(super) mod spaces;
pub(super) mod stated;
pub(super) mod title;

use super::Fault;
use super::text::Token;

/// What a line is, in a notation that is known.
pub(super) enum Notation<'a> {
    /// One row of a grid.
    Row(Vec<Token>),
    /// The line says no more than this text does.
    Plain(String),
    /// What stands before a tag such as `<answer>`, the name of the part that it opens, and the rest.
    Tagged(&'a str, &'a str, &'a str),
    /// Part of something that is not read, and whose numbers are no cells.
    Unread(Fault),
}

/// Nothing in such a list says how large the grid is, nor whether the row or the column comes first.
const CLUE_LIST: Fault =
    Fault::Unsupported("a list of clues by row, column and digit, which is not read: write the grid out");

pub(super) fn recognise(line: &str) -> Option<Notation<'_>> {
    let row = latex_sudoku(line).or_else(|| latex_table(line)).or_else(|| spaces::framed(line));
    row.or_else(|| saved::dotted_row(line))
        .or_else(|| stated::row_of_candidates(line))
        .map(Notation::Row)
        .or_else(|| latex_rule(line).or_else(|| minizinc(line)).map(Notation::Plain))
        .or_else(|| tagged(line))
        .or_else(|| (is_facts(line) || is_clause(line)).then_some(Notation::Unread(CLUE_LIST)))
        .or_else(|| stated::is_part_of_object(line).then_some(Notation::Unread(stated::SPREAD_OBJECT)))
}

/// `|5|3| | |7||||.`, in LaTeX's `sudoku` package.
fn latex_sudoku(line: &str) -> Option<Vec<Token>> {
    let cells = line.trim().strip_suffix("|.")?.strip_prefix('|')?.split('|');
    let cell =
        |cell: &str| Token::of_word(cell.trim()).filter(|it| matches!(it, Token::Empty | Token::Number(_)));
    cells.take(10).map(cell).collect::<Option<Vec<_>>>().filter(|cells| cells.len() == 9)
}

/// `5 & 3 & & \\ \hline`.
fn latex_table(line: &str) -> Option<Vec<Token>> {
    memchr::memchr(b'&', line.as_bytes())?;
    let (cells, rest) = line.split_once(r"\\").unwrap_or((line, ""));
    let is_ended = rest.trim().is_empty() || latex_rule(rest).is_some();
    let cells: Vec<Token> =
        cells.split('&').map(|cell| Token::of_word(cell.trim())).collect::<Option<_>>()?;
    (is_ended && cells.len() > 3).then_some(cells)
}

fn latex_rule(line: &str) -> Option<String> {
    let line = line.trim();
    (line.starts_with(r"\hline") && line.split(r"\hline").all(|rest| rest.trim().is_empty()))
        .then(|| "+-+".into())
}

/// `array2d(1..9, 1..9, [`, without the ranges, and with `_` for the absent value `<>`.
fn minizinc(line: &str) -> Option<String> {
    memchr::memchr2(b'(', b'<', line.as_bytes())?;
    let line = match line.split_once("array2d(") {
        Some((name, call)) => format!("{name}{}", call.find('[').map_or("", |list| &call[list..])),
        None if line.contains("<>,") => line.into(),
        None => return None,
    };
    Some(line.replace("<>", "_")).filter(|line| !line.contains("array2d("))
}

/// The tags that prompts and replies put around a grid, often on the line of its first or last row.
fn tagged(line: &str) -> Option<Notation<'_>> {
    const TAGS: &str =
        "answer final_answer solution output puzzle question input sudoku board grid think pre code";
    memchr::memchr_iter(b'<', line.as_bytes()).find_map(|at| {
        let rest = &line[at + 1..];
        let (tag, after) = rest.split_at(rest.bytes().take(16).position(|byte| byte == b'>')?);
        let is_known = TAGS.split(' ').any(|known| tag.trim_start_matches('/').eq_ignore_ascii_case(known));
        is_known
            .then(|| Notation::Tagged(&line[..at], if tag.starts_with('/') { "" } else { tag }, &after[1..]))
    })
}

/// `initial(1,6,4). initial(1,8,3).`, in Prolog or answer set programming.
fn is_facts(line: &str) -> bool {
    let is_fact = |fact: &str| {
        fact.trim().split_once('(').is_some_and(|(name, numbers)| {
            name.starts_with(|first: char| first.is_ascii_lowercase())
                && numbers.split(',').map(|number| number.trim().parse::<u8>().is_ok()).eq([true; 3])
        })
    };
    line.trim_end().strip_suffix(").").is_some_and(|facts| facts.split(").").all(is_fact))
}

/// `p cnf 729 3240` or `-113 -114 0`, in DIMACS.
fn is_clause(line: &str) -> bool {
    let is_literal = |word: &str| {
        matches!(word.trim_start_matches('-').as_bytes(), [b'1'..=b'9', b'1'..=b'9', b'1'..=b'9'])
    };
    line.starts_with("p cnf ")
        || line.trim().strip_suffix(" 0").is_some_and(|it| it.split(' ').all(is_literal))
}
