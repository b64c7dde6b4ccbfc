//! A line as a row of cells: packed, spaced, ruled, or from a spreadsheet.

use super::block::Row;
use super::fields;
use super::token::{self, DOT, Token, ZERO};
use crate::grid::Shape;
use crate::read::notation::prose;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Row,
    /// A damaged row, or a title that looks like one, such as a date.
    Doubtful,
    /// A row of blanks or a rule: `---------`, or an empty row of a spreadsheet.
    Blank,
    /// Up to three numbers: a size, a count, or the end of a wrapped list.
    Numbers,
}

pub(super) enum Reading {
    Cells(Row),
    Rule,
    Prose,
}

/// Past this many bytes, a line is not spelled out into cells.
pub(super) const LONGEST_LINE: usize = 1 << 20;

/// Reads a line that has no comment and no brackets. In a list, commas do not make empty cells.
pub(super) fn read(text: &str, in_list: bool) -> Reading {
    let mut reading = delimited(text, in_list).map_or_else(|| undelimited(text), judge_apart);
    // No rule is drawn in a list, or with commas.
    if let Reading::Cells(row @ Row { kind: Kind::Blank, packed: false, .. }) = &mut reading
        && (in_list || text.contains(',') && row.tokens[0] != Token::Empty)
    {
        row.kind = Kind::Row;
    }
    reading
}

/// The fields of a spreadsheet row, if some are empty or hold text, so that their places matter.
fn delimited(text: &str, in_list: bool) -> Option<Vec<Token>> {
    let count = |delimiter: &char| text.matches(*delimiter).count();
    let delimiter = [',', ';', '\t'].into_iter().filter(|delimiter| count(delimiter) >= 3).max_by_key(count);
    let delimiter = delimiter.or(Some('|').filter(|bar| count(bar) >= 3))?;
    let text = if delimiter == '|' { text.trim() } else { text };
    let is_cell = |field: &&str| match delimiter {
        '|' => !field.is_empty(),
        _ => !in_list || !field.trim().is_empty(),
    };
    let token = |field: &str| {
        let field = field.trim().trim_matches(['"', '\'']).trim();
        Token::of_word(field).or_else(|| is_text(field).then_some(Token::Word))
    };
    let tokens: Vec<Token> = text
        .split([delimiter, if delimiter == '|' { ':' } else { delimiter }])
        .filter(is_cell)
        .map(token)
        .collect::<Option<_>>()?;
    let has_places = tokens.iter().any(|token| matches!(token, Token::Empty | Token::Word));
    let in_groups = tokens.iter().any(|token| matches!(token, Token::Number(100..)));
    (has_places && !in_groups && tokens.len() >= Shape::MIN_SIDE).then_some(tokens)
}

/// Whether a field is a word or a name such as `R1`, unlike a group of cells such as `4.A.` or `a b c`.
fn is_text(field: &str) -> bool {
    let is_word = |word: &str| word.starts_with(char::is_alphabetic) && word.chars().nth(1).is_some();
    let is_cells = |word: &str| word.contains(['.', '*']) || word.starts_with(['x', 'X']);
    field.split_whitespace().any(|word| is_word(word) && !is_cells(word))
}

fn undelimited(text: &str) -> Reading {
    let is_gap = |symbol: char| symbol.is_whitespace() || ",;|!:\"'".contains(symbol);
    let words: Vec<&str> = text.split(is_gap).filter(|word| !matches!(*word, "" | "/")).collect();
    if words.is_empty() {
        Reading::Rule
    } else if prose::are_a_title(&words) {
        Reading::Prose
    } else if let Some(tokens) = few_numbers(&words) {
        Reading::Cells(Row::new(tokens, Kind::Numbers, false))
    } else if let Some(run) = labelled_run(&words) {
        judge_packed(run, false)
    } else if are_groups(&words)
        || !text.contains(char::is_alphanumeric) && words.iter().any(|word| word.len() > 2)
    {
        judge_packed(&words.concat(), text.contains(':'))
    } else {
        let token = |word: &&str| Token::of_word(word).unwrap_or_else(|| not_a_cell(word));
        judge_apart(words.iter().map(token).collect())
    }
}

/// The one word that is longer than any box is wide. What stands beside it is a label, and not more cells.
fn labelled_run<'a>(words: &[&'a str]) -> Option<&'a str> {
    let mut long = words.iter().filter(|word| word.len() > Shape::MAX_SIDE / 2);
    long.next().copied().filter(|_| long.next().is_none() && words.len() < Shape::MIN_SIDE)
}

fn not_a_cell(word: &str) -> Token {
    let stray = word.chars().find(|symbol| !symbol.is_ascii_digit()).unwrap_or('?');
    if is_text(word) { Token::Word } else { Token::Stray(stray) }
}

/// Up to three short numbers, unless they are the boxes of a small grid's row, as in `12 00`.
fn few_numbers(words: &[&str]) -> Option<Vec<Token>> {
    let in_range =
        |word: &&str| word.bytes().all(|byte| usize::from(byte) <= usize::from(b'0') + 2 * words.len());
    let are_boxes = words.len() > 1
        && words.iter().all(|word| word.len() == 2 && in_range(word))
        && (words[0] != words[1] || !words[0].contains(|digit| ('1'..='9').contains(&digit)));
    let longest = if words.len() == 1 { 3 } else { 2 };
    if words.len() >= Shape::MIN_SIDE || are_boxes && !words.contains(&"-1") {
        return None;
    }
    let number = |word: &&str| match Token::of_word(word)? {
        DOT if word.len() == 1 || *word == "-1" => Some(DOT),
        number @ Token::Number(_) if !word.contains('.') && word.len() <= longest => Some(number),
        _ => None,
    };
    words.iter().map(number).collect()
}

/// Whether each word is several cells, as in `53. .7. ...`, and not one.
fn are_groups(words: &[&str]) -> bool {
    let longer_than = |length| words.iter().filter(|word| word.len() > length).count() * 2 > words.len();
    let is_small = |word: &&str| match Token::of_word(word) {
        Some(Token::Number(number)) => number as usize <= words.len(),
        token => token == Some(DOT) && *word != "..",
    };
    match words.len() {
        ..Shape::MIN_SIDE => true,
        // Padded numbers and floats: `01`, `5.`, `5.0`.
        _ if words.iter().all(is_small) && !words.iter().any(|word| word.starts_with("000")) => false,
        4 | 5 => longer_than(1),
        // The row's label, and a group that lost a cell, may be shorter.
        6 => longer_than(2),
        _ => false,
    }
}

/// Judges cells that stand apart.
fn judge_apart(tokens: Vec<Token>) -> Reading {
    let (mut words, mut strays, mut symbols, mut marks, mut empty) = (0, 0, 0, 0, 0);
    for token in &tokens {
        match token {
            Token::Word => words += 1,
            Token::Stray(_) => strays += 1,
            Token::Mark(_) => marks += 1,
            Token::Empty => empty += 1,
            _ => symbols += 1,
        }
    }
    let kind = match (words, symbols) {
        (0, 0) if strays < Shape::MIN_SIDE || marks > 0 => return judge_marks(tokens, false),
        (0, _) if strays == 0 => Kind::Row,
        (0, _) => Kind::Doubtful,
        // A row's name or a note, beside cells that may all be empty.
        (1, 1..) if empty > 0 => Kind::Doubtful,
        _ if words * 3 <= symbols + marks => Kind::Doubtful,
        _ => return Reading::Prose,
    };
    Reading::Cells(Row::new(tokens, kind, false))
}

fn judge_packed(text: &str, has_colon: bool) -> Reading {
    let tokens = token::packed(text);
    if !text.contains(char::is_alphanumeric) {
        return judge_marks(tokens, true);
    }
    let width = tokens.len();
    let after_digits = token::has_digits(&tokens);
    // One small letter among many capitals is a slip, not a word.
    let mixed_case =
        fields::has_mixed_case(text) && (width < 8 || text.matches(char::is_lowercase).count() > 1);
    let is_foreign = |token: &&Token| match token {
        Token::Letter(b'X') => false,
        Token::Letter(_) => token.least_side(after_digits) > width + 1,
        Token::Stray(_) => true,
        _ => false,
    };
    let mut foreign = tokens.iter().filter(is_foreign);
    let marks = tokens.iter().filter(|token| matches!(token, Token::Mark(_))).count();
    let like_a_date = width <= 10 && (has_colon || tokens.contains(&ZERO) && marks == 2);
    let letters = fields::letters(text);
    let is_word = mixed_case && marks * 4 < width && letters * 2 > width
        || width < Shape::MIN_SIDE && letters > 0 && marks == 0;
    let is_checksum = width > Shape::MAX_SIDE + 1 && letters >= 4 && marks * 8 < width;
    let kind = match foreign.next() {
        _ if is_word || is_checksum => return Reading::Prose,
        None if !like_a_date && width >= Shape::MIN_SIDE => Kind::Row,
        None => Kind::Doubtful,
        Some(_) if marks == 0 && letters > 1 && !after_digits => return Reading::Prose,
        Some(first) if foreign.all(|other| other == first) || marks * 3 >= width => Kind::Doubtful,
        Some(_) => return Reading::Prose,
    };
    Reading::Cells(Row::new(tokens, kind, true))
}

/// Judges a line with no digit and no letter.
fn judge_marks(tokens: Vec<Token>, packed: bool) -> Reading {
    let mut marks = tokens.iter().filter(|&&token| token != Token::Empty);
    let first = marks.next().copied().unwrap_or(Token::Empty);
    let uniform = marks.all(|&mark| mark == first);
    let dots = tokens.iter().filter(|&&token| token == DOT).count();
    let kind = match first {
        DOT | Token::Mark(b'?') if uniform => Kind::Row,
        Token::Mark(_) | Token::Empty if uniform && tokens.len() <= 2 * Shape::MAX_SIDE => Kind::Blank,
        // Dots between decorations, as in `* . . . * . . . *`.
        _ if dots * 2 > tokens.len() => Kind::Row,
        _ => return Reading::Rule,
    };
    Reading::Cells(Row::new(tokens, kind, packed))
}
