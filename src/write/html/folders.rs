//! The table of verdicts by folder.

use std::collections::HashMap;
use std::path::is_separator;

use super::markup::{self, PLACE_LENGTH, name_of, plain};
use super::verdicts;
use crate::study::Tally;
use crate::words::grouped;

const MOST_LISTED: usize = 200;

#[derive(Default)]
pub(super) struct Folders {
    /// In the order met.
    listed: Vec<(String, Tally)>,
    /// A walk comes back to a folder after each folder within it.
    positions: HashMap<String, usize>,
    others: Tally,
    /// The file of the row before, and its folder's position if that is listed.
    latest: (String, Option<usize>),
}

impl Folders {
    /// The tally that a row of `file` counts in.
    pub(super) fn tally_of(&mut self, file: &str) -> &mut Tally {
        if self.latest.0 != file {
            self.latest = (file.into(), self.position_of(folder_of(file)));
        }
        self.latest.1.map_or(&mut self.others, |position| &mut self.listed[position].1)
    }

    fn position_of(&mut self, folder: &str) -> Option<usize> {
        if self.listed.len() < MOST_LISTED && !self.positions.contains_key(folder) {
            self.positions.insert(folder.into(), self.listed.len());
            self.listed.push((folder.into(), Tally::default()));
        }
        self.positions.get(folder).copied()
    }

    pub(super) fn section(&self) -> String {
        if self.listed.is_empty() {
            return String::new();
        }
        let listed = self.listed.iter().map(|(folder, tally)| row(&plain(folder, PLACE_LENGTH), tally));
        let (mut rows, mut note) = (listed.collect::<String>(), String::new());
        if self.others != Tally::default() {
            rows += &row("<em>All other folders</em>", &self.others);
            note = format!("Showing the first {MOST_LISTED} folders. The last row sums the rest.");
        }
        let headings = ["Folder", "Puzzles", "Unique", "Multiple", "None", "Undecided", "Error"];
        markup::section("By folder", &note, &markup::table("folders", &headings, &rows))
    }
}

/// An archive counts as a folder.
fn folder_of(file: &str) -> &str {
    match file.rfind(is_separator) {
        None if file == "-" => name_of(file),
        None => ".",
        Some(end) => file[..end.max(1)].strip_suffix('!').unwrap_or(&file[..end.max(1)]),
    }
}

fn row(name: &str, tally: &Tally) -> String {
    let cell = |(verdict, count)| match count {
        0 => "<td>–</td>".into(),
        count => format!("<td class=\"{verdict}\">{}</td>", grouped(count)),
    };
    let cells = verdicts(tally).map(cell).concat();
    format!("<tr><td>{name}</td><td>{}</td>{cells}</tr>\n", grouped(tally.puzzles()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_file_has_a_folder() {
        let folders =
            ["a/b/c.txt", "c.txt", "/c.txt", "set.zip!/c.txt", "set.zip!/a/c.txt", "-"].map(folder_of);
        assert_eq!(folders, ["a/b", ".", "/", "set.zip", "set.zip!/a", "standard input"]);
    }
}
