//! A list of places with something wrong, and the causes.

use std::fmt::Display;

use super::markup::{self, CAUSE_LENGTH, PLACE_LENGTH, plain};
use crate::words::grouped;

const MOST_LISTED: usize = 100;
/// Few, so that one bad file does not crowd out the others.
const MOST_OF_ONE_FILE: usize = 3;

#[derive(Default)]
pub(super) struct Complaints {
    count: u64,
    listed: Vec<Complaint>,
}

struct Complaint {
    file: String,
    /// As a table's cells.
    place_and_cause: String,
    /// How many follow in the same file without being listed.
    more: u64,
}

impl Complaints {
    pub(super) fn add(&mut self, file: &str, place: impl Display, cause: impl FnOnce() -> String) {
        self.count += 1;
        let of_file = self.listed.iter().rev().take_while(|listed| listed.file == file).count();
        if of_file < MOST_OF_ONE_FILE && self.listed.len() < MOST_LISTED {
            let (place, cause) = (plain(&place.to_string(), PLACE_LENGTH), plain(&cause(), CAUSE_LENGTH));
            let place_and_cause = format!("<td>{place}</td><td>{cause}</td>");
            self.listed.push(Complaint { file: file.into(), place_and_cause, more: 0 });
        } else if let Some(last) = self.listed.last_mut().filter(|_| of_file > 0) {
            last.more += 1;
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// Nothing, if there is no complaint. `elsewhere` says where to find those that are left out.
    pub(super) fn section(&self, heading: &str, elsewhere: &str) -> String {
        let note = match self.count {
            0 => return String::new(),
            count if count == self.listed.len() as u64 => String::new(),
            count => format!("Showing {} of {}. {elsewhere}", self.listed.len(), grouped(count)),
        };
        let rows: String = self.listed.iter().map(Complaint::rows).collect();
        markup::section(heading, &note, &markup::table("complaints", &["Place", "Cause"], &rows))
    }
}

impl Complaint {
    fn rows(&self) -> String {
        let more = match self.more {
            0 => String::new(),
            more => format!(
                "<tr class=\"rest\"><td colspan=\"2\">and {} more in this file</td></tr>\n",
                grouped(more)
            ),
        };
        format!("<tr>{}</tr>\n{more}", self.place_and_cause)
    }
}
