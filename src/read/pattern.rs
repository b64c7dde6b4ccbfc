//! Reading a pattern of givens: a picture in any marks, or a puzzle in any layout.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use super::decode::{decoded, plain};
use crate::generate::Pattern;
use crate::grid::Grid;
use crate::words::counted;

/// No picture of 25x25 cells comes near this.
const MOST_BYTES: u64 = 1 << 16;

/// What may stand between the cells.
const FRAME: &str = "|+-=~,;\"";

/// Why a text or a file holds no [`Pattern`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PatternError(String);

impl Pattern {
    /// Reads a file that holds what [`str::parse`] takes, or one puzzle in any format.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or holds neither.
    pub fn from_file(file: impl AsRef<Path>) -> Result<Self, PatternError> {
        let (file, mut bytes) = (file.as_ref(), Vec::new());
        let in_file = |cause: String| PatternError(format!("{}: {cause}", file.display()));
        File::open(file)
            .and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|cause| in_file(cause.to_string()))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(in_file(format!("a pattern's file has at most {} KiB", MOST_BYTES >> 10)));
        }
        // A pipe cannot be read twice.
        let as_puzzle = || file.is_file().then(|| Grid::from_file(file).ok()).flatten();
        parse(&decoded(bytes))
            .or_else(|cause| as_puzzle().map(|grid| Self::of(&grid)).ok_or_else(|| in_file(cause)))
    }
}

/// Reads a mark for each cell: `.` and `0` are blanks, and any other is a given. Spaces, line ends and the rules of a
/// drawn grid do not count. A puzzle in any layout of text stands for its givens.
impl FromStr for Pattern {
    type Err = PatternError;

    fn from_str(text: &str) -> Result<Self, PatternError> {
        parse(text).map_err(PatternError)
    }
}

fn parse(text: &str) -> Result<Pattern, String> {
    // An emoji may bring a selector of its style.
    let text = plain(text.as_bytes()).replace(['\u{fe0e}', '\u{fe0f}'], "");
    let text = Vec::from_iter(text.lines().map(|line| if is_comment(line) { "" } else { line })).join("\n");
    let is_frame = |mark| FRAME.contains(mark);
    let is_rule = |line: &str| line.contains(['-', '=', '~']) && line.trim().chars().all(is_frame);
    let has_other_givens =
        text.chars().any(|mark| !(mark.is_whitespace() || is_frame(mark) || is_blank(mark)));
    let as_drawn = if has_other_givens && text.lines().any(is_rule) { None } else { picture(&text).ok() };
    let puzzle = || text.parse().ok().filter(|grid: &Grid| grid.clues() > 0).map(|grid| Pattern::of(&grid));
    as_drawn.map_or_else(|| picture(&text.replace(is_frame, "")), Ok).or_else(|cause| puzzle().ok_or(cause))
}

/// `#` is also a mark for a given, but one that no letters follow.
fn is_comment(line: &str) -> bool {
    line.starts_with('#') && line.contains(char::is_alphabetic)
}

fn is_blank(mark: char) -> bool {
    matches!(mark, '.' | '0')
}

/// The pattern of a text that has nothing but cells and white space.
fn picture(text: &str) -> Result<Pattern, String> {
    let marks =
        |text: &str| Vec::from_iter(text.chars().filter(|it| !it.is_whitespace()).map(|it| !is_blank(it)));
    let lines = (1..).zip(text.lines().map(marks)).filter(|(_, marks)| !marks.is_empty());
    let (numbers, rows): (Vec<usize>, Vec<Vec<bool>>) = lines.unzip();
    if !rows.is_empty() && !text.contains(is_blank) {
        return Err("there is no blank; write each as . or 0".into());
    } else if let Some(odd) = rows.iter().position(|row| row.len() != rows[0].len()) {
        let [first, other] =
            [0, odd].map(|at| format!("line {} has {}", numbers[at], counted(rows[at].len() as u64, "cell")));
        return Err(format!("{first}, but {other}; write each blank as . or 0"));
    }
    let (Some(first), cells) = (rows.first(), rows.concat()) else { return Err("it is empty".into()) };
    let width = counted(first.len() as u64, "cell");
    if rows.len() > 1 && rows.len() != first.len() {
        return Err(format!("{} lines of {width} are no square; write each blank as . or 0", rows.len()));
    }
    // Above 9x9, a cell may be a number of two digits.
    let by_word = text.split_whitespace().map(|word| word.parse::<u8>().ok().map(|number| number != 0));
    let found = counted(cells.len() as u64, "cell");
    let by_word = by_word.collect::<Option<_>>().and_then(Pattern::new);
    by_word.or_else(|| Pattern::new(cells)).ok_or_else(|| format!("no grid has {found}; a 9x9 has 81"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_is_the_same_however_it_is_drawn() {
        let texts = [
            "x..x.x....x.x..x",
            "#00#\r\n0#00\r\n00#0\r\n#00#\r\n",
            "-..+ .|.. ..=. ,..~",
            "\u{feff}❤\u{fe0f} · · ❤\u{fe0f}\n· ❤\u{fe0f} · ·\n· · ♥ ·\n♥ · · ♥",
            "x..x.x….x.x..x",
            "# My pattern, no. 1\n#..#\n.#..\n..#.\n#..#",
            "x .|. x\n. x|. .\n---+---\n. .|x .\nx .|. x",
            "┌──┬──┐\n│x.│.x│\n│.x│..│\n├──┼──┤\n│..│x.│\n│x.│.x│\n└──┴──┘",
            "x,0,0,x\n0,x,0,0\n0,0,x,0\nx,0,0,x",
            "# A puzzle\n1..4.3....2.2..1",
            "[[1,0,0,4],[0,3,0,0],[0,0,2,0],[2,0,0,1]]",
        ];
        for text in texts {
            assert_eq!(
                text.parse::<Pattern>().map(|it| it.to_string()).as_deref(),
                Ok("x..x.x....x.x..x"),
                "{text}"
            );
        }
    }

    #[test]
    fn numbers_of_two_digits_are_one_cell() {
        // Digit by digit, these would be the 324 cells of an 18x18.
        let pattern: Pattern = ("10 ".repeat(68) + &"0 ".repeat(188)).parse().unwrap();
        assert_eq!(pattern.to_string(), "x".repeat(68) + &".".repeat(188));
    }

    #[test]
    fn a_wrong_count_is_named() {
        let cause = |text: &str| text.parse::<Pattern>().unwrap_err().to_string();
        assert!(cause("x..x\n\n.x.\n..x..\nx..x").starts_with("line 1 has 4 cells, but line 3 has 3 cells"));
        assert!(cause(&"x.".repeat(40)).starts_with("no grid has 80 cells"));
        // With its commas, this has as many marks as a 12x12.
        assert!(cause(&"x,0,0,0,x,0,0,0,\n".repeat(9)).starts_with("9 lines of 8 cells are no square"));
        assert_eq!(cause(" \n"), "it is empty");
        assert!(cause(&"x-x------\n--x-x-x-x\nxx-------\n".repeat(3)).starts_with("there is no blank"));
        assert!(cause(&"x--".repeat(27)).starts_with("there is no blank"));
    }
}
