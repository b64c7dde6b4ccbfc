//! The row or the object that a puzzle came from, kept so that it can be copied.

use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct TableRow {
    /// Shared by the rows of a table.
    pub(crate) heading: Arc<Heading>,
    /// As many as the heading has names.
    pub(crate) cells: Vec<Copied>,
    /// Each cell as Parquet stores it, if the options ask for that.
    pub(crate) stored: Vec<Vec<u8>>,
    /// `None` if the puzzle has no column to itself, as in a sentence or a chat.
    pub(crate) puzzle_column: Option<usize>,
    pub(crate) solution_column: Option<usize>,
    /// The columns that hold a grid inside something else, where a change to the puzzle cannot reach it.
    pub(crate) enclosing_columns: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Heading {
    /// Unnamed columns are `column3` and so on.
    pub(crate) names: Vec<String>,
    #[cfg(feature = "parquet")]
    pub(crate) stored: Option<super::stored::Schema>,
}

/// A value as a format of text can carry it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Copied {
    Null,
    Text(String),
    /// JSON other than a string, such as a number or a list.
    Json(String),
    /// A value that has no text, such as a picture.
    Lost,
}

impl Heading {
    pub(super) fn of(names: Vec<String>) -> Self {
        Self {
            names,
            #[cfg(feature = "parquet")]
            stored: None,
        }
    }
}

/// Whether CSV puts an apostrophe before `text`, which a spreadsheet would run as a formula. Text that
/// already starts so gets another, so that reading can always take one off.
pub(crate) fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    // The float parser also takes words such as `inf`.
    let is_number =
        || text.parse::<f64>().is_ok() && text.ends_with(|c: char| c.is_ascii_digit() || c == '.');
    text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text != "-" && !is_number()
}
