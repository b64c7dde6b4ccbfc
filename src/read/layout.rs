//! Which family of layouts a text belongs to.
//!
//! The choice rests on the first lines alone, so it is the same however the text arrives.

use std::sync::Arc;

use super::document::json;
use super::table::{self, Table};
use super::{Fault, InputFormat, Options};

/// How much of a text may be looked at.
pub(super) const HEAD: usize = 64 << 10;

#[derive(Clone)]
pub(super) enum Layout {
    /// Can be cut between any two records.
    Lines(Lines),
    /// Must be held whole.
    Json,
    Xml,
    /// The text of a submission.
    Answers,
    /// A table with a given a row.
    Clues(Arc<Table>),
    Refused(Fault),
}

#[derive(Clone)]
pub(super) enum Lines {
    Text,
    Table(Arc<Table>),
    Json { is_report: bool },
}

/// The first whole lines of a text.
#[derive(Clone, Copy)]
pub(super) struct Head<'a> {
    pub(super) text: &'a [u8],
    /// Whether no more will be looked at, so that the choice is due.
    pub(super) is_final: bool,
}

impl Layout {
    /// The layout of the text that starts with `start`, or `None` if that takes more lines to tell.
    pub(super) fn of(start: &[u8], ended: bool, options: &Options) -> Option<Self> {
        let seen = &start[..start.len().min(HEAD)];
        let is_whole = ended && start.len() <= HEAD;
        let whole_lines = memchr::memrchr(b'\n', seen).map_or(0, |at| at + 1);
        let end = if is_whole || start.len() > HEAD && whole_lines == 0 { seen.len() } else { whole_lines };
        let head = Head { text: &seen[..end], is_final: ended || start.len() > HEAD };
        let text = head.text.trim_ascii_start();
        if text.is_empty() {
            return head.is_final.then_some(if is_whole { Self::Refused(Fault::Empty) } else { Self::TEXT });
        }
        match options.format {
            Some(InputFormat::Line | InputFormat::Grid) => Some(Self::TEXT),
            Some(InputFormat::Csv) => Self::table_or_text(head, options),
            Some(InputFormat::Json) => Some(Self::Json),
            Some(InputFormat::JsonLines) => Some(Self::Lines(Lines::Json { is_report: false })),
            Some(InputFormat::Xml) => Some(Self::Xml),
            None => match (refusal(text), text) {
                (Some(fault), _) => Some(Self::Refused(fault)),
                // Mail and Markdown put a link in angle brackets, and a reply has tags among its words.
                (None, [b'<', b'?' | b'!' | b'a'..=b'z' | b'A'..=b'Z', ..])
                    if !text.starts_with(b"<http") && (!options.is_submission() || text[1] == b'?') =>
                {
                    Some(Self::Xml)
                }
                _ => match json::after_comments(text) {
                    text @ [b'[' | b'{', ..] => json::layout(Head { text, ..head }),
                    _ => Self::table_or_text(head, options),
                },
            },
        }
    }

    pub(super) const TEXT: Self = Self::Lines(Lines::Text);

    fn table_or_text(head: Head, options: &Options) -> Option<Self> {
        Some(match table::detect(head, options)? {
            Some(table) if table.must_be_whole() => Self::Clues(Arc::new(table)),
            Some(table) => Self::Lines(Lines::Table(Arc::new(table))),
            None => Self::TEXT,
        })
    }

    /// This layout as `options` have it read, or its refusal if it is a table with no column to read.
    pub(super) fn checked(self, options: &Options) -> Self {
        match &self {
            Self::Lines(Lines::Text) if options.is_submission() => Self::Answers,
            Self::Lines(Lines::Table(table)) => table.columns.fault.clone().map_or(self, Self::Refused),
            _ => self,
        }
    }

    pub(super) fn is_report(&self) -> bool {
        match self {
            Self::Lines(Lines::Table(table)) => table.columns.is_report,
            Self::Lines(Lines::Json { is_report }) => *is_report,
            _ => false,
        }
    }
}

/// What the first line shows to be no text of puzzles.
fn refusal(text: &[u8]) -> Option<Fault> {
    let line = &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())];
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace() && **byte != 0x1b;
    let controls = line.iter().filter(is_control).count();
    let kind = if line.starts_with(b"version https://git-lfs") {
        "a Git LFS pointer: the file itself was never downloaded (run git lfs pull)"
    } else if line.starts_with(b"SAVEFILE:") {
        "a saved game of Simon Tatham's puzzle collection, which is not read"
    } else if controls >= 4 && controls * 16 >= line.len() {
        "binary data, not text"
    } else {
        return None;
    };
    Some(Fault::Unsupported(kind))
}
