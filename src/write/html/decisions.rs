//! The table that accepts or rejects each puzzle, in words for whoever sent it.

use super::markup::{self, CAUSE_LENGTH, PLACE_LENGTH, plain};
use crate::read::Skipped;
use crate::solve::Verdict;
use crate::study::{Origin, Row};
use crate::words::grouped;

/// Of the accepted and of the others, so that many good puzzles do not crowd out a bad one.
const MOST_LISTED: u64 = 1000;

#[derive(Default)]
pub(super) struct Decisions {
    pub(super) accepted: u64,
    /// Those that are rejected only as repeats.
    pub(super) repeats: u64,
    pub(super) full_grids: u64,
    others: u64,
    has_whole_catalogue: bool,
    rows: String,
}

impl Decisions {
    pub(super) fn new(has_whole_catalogue: bool) -> Self {
        Self { has_whole_catalogue, ..Self::default() }
    }

    /// `repeat` says which puzzle it repeats, as HTML, and `figure` the id of its drawing.
    pub(super) fn add(&mut self, row: &Row, origin: Origin, repeat: Option<String>, figure: Option<String>) {
        let verdict = row.puzzle.map(|(_, findings)| findings.verdict());
        let is_solved =
            verdict == Some(Verdict::Unique) && row.puzzle.is_some_and(|(it, _)| it.givens().is_full());
        let is_sound = verdict == Some(Verdict::Unique) && !is_solved;
        let is_accepted = is_sound && repeat.is_none();
        self.repeats += u64::from(is_sound && !is_accepted);
        self.full_grids += u64::from(is_solved);
        let count = if is_accepted { &mut self.accepted } else { &mut self.others };
        *count += 1;
        if *count > MOST_LISTED {
            return;
        }
        let cause = || plain(&row.detail().unwrap_or_default(), CAUSE_LENGTH);
        let (class, decision, reason) = match verdict {
            _ if is_accepted && self.has_whole_catalogue => {
                ("unique", "Accepted", "It has exactly one solution, and is new.".into())
            }
            _ if is_accepted => (
                "unique",
                "Accepted",
                "It has exactly one solution. Part of the catalogue could not be read, so it may not be new."
                    .into(),
            ),
            _ if is_solved => ("none", "Rejected", "It is a full grid, with nothing to solve.".into()),
            Some(Verdict::Unique) => ("none", "Rejected", String::new()),
            Some(Verdict::Multiple) => ("none", "Rejected", "It has more than one solution.".into()),
            Some(Verdict::None) => ("none", "Rejected", "It has no solution.".into()),
            Some(Verdict::Undecided) => ("undecided", "Undecided", "It took too long to solve.".into()),
            None => ("none", "Rejected", format!("It could not be read: {}.", cause())),
        };
        let caveat = row.caveat().map(|caveat| format!("Note that {caveat}."));
        let link = figure.map(|id| format!("<a href=\"#{id}\">See it drawn.</a>"));
        let reasons = Vec::from_iter([reason].into_iter().chain(repeat).chain(caveat).chain(link)).join(" ");
        self.push(&markup::place(origin, row.puzzle.is_some()), class, decision, reasons.trim());
    }

    pub(super) fn add_skipped(&mut self, skipped: &Skipped) {
        self.others += 1;
        if self.others <= MOST_LISTED {
            let place = format!("<h3>{}</h3>", plain(&skipped.path, PLACE_LENGTH));
            self.push(&place, "error", "Skipped", skipped.reason.for_sender());
        }
    }

    fn push(&mut self, place: &str, class: &str, decision: &str, reasons: &str) {
        self.rows +=
            &format!("<tr><td>{place}</td><td class=\"{class}\">{decision}</td><td>{reasons}</td></tr>\n");
    }

    pub(super) fn section(&self) -> String {
        let note = match (
            self.accepted + self.others,
            self.accepted.min(MOST_LISTED) + self.others.min(MOST_LISTED),
        ) {
            (0, _) => return String::new(),
            (count, shown) if count == shown => String::new(),
            (count, shown) => {
                format!("Showing {} of {}. The report has every puzzle.", grouped(shown), grouped(count))
            }
        };
        markup::section(
            "Each puzzle",
            &note,
            &markup::table("decisions", &["Puzzle", "Decision", "Why"], &self.rows),
        )
    }
}
