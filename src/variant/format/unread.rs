//! Links and games that stand for a puzzle, but have no rules that could be read.

use std::ops::Range;

use super::{link, words};
use crate::variant::Flaw;

const ANY_SITE: &str = "tinyurl.com/";

/// What such a word has in it, and why it is not read. The first that fits counts.
const CAUSES: [(&[&str], &str); 6] = [
    (&["sclN4", "ctcN4"], "the link is in SudokuPad's own format, which holds drawings and not rules"),
    (&["SumoCueV1"], "a game of SumoCue, which is not read"),
    (&["f-puzzles.com/?load="], link::DAMAGED),
    (
        &["penpa-edit/", "sudokumaker.app/?puzzle=", "Interactive-Sudoku-Solver/?q="],
        "the link is in another program's format, which is not read: export the puzzle for f-puzzles",
    ),
    (&["/solo.html#"], "the link to Solo has no plain game ID: open it, and copy that"),
    (
        &["sudokupad.app/", "app.crackingthecryptic.com/sudoku/", "f-puzzles.com/?id=", ANY_SITE],
        "a short link, whose puzzle is on a server: open it, and copy the full link",
    ),
];

/// Each of them in a `text` where [`find`](super::find) finds nothing, and where it is.
pub(crate) fn find(text: &str) -> impl Iterator<Item = (Flaw, Range<usize>)> {
    words(text, 0).filter_map(|place| {
        let word = &text[place.clone()];
        // In a sentence, a link that could lead anywhere is likelier a credit.
        let is_credit = || word.contains(ANY_SITE) && word.len() < text.trim().len();
        let may_be_one =
            word.len() > 12 && (word.starts_with(['s', 'S', 'c']) || word.contains('/')) && !is_credit();
        let has =
            |mark: &&str| word.split_once(mark).is_some_and(|(_, id)| id.contains(char::is_alphanumeric));
        let (_, cause) = may_be_one.then(|| CAUSES.iter().find(|(marks, _)| marks.iter().any(has)))??;
        Some((Flaw((*cause).into()), place))
    })
}
