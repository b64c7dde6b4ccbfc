//! The report as a page to look at.
//!
//! A [`Digest`] takes rows in input order and keeps a bounded part of them, so the page depends
//! neither on the threads nor on where batches were cut. Every list and every text from the input
//! has a cap, and so has the page.

mod charts;
mod complaints;
mod decisions;
mod folders;
mod gallery;
mod markup;
mod repeats;

use charts::Distributions;
use complaints::Complaints;
use decisions::Decisions;
use folders::Folders;
use gallery::Gallery;
use repeats::Repeats;

use crate::read::{SkipReason, Skipped};
use crate::solve::{Solver, Verdict};
use crate::study::{AnswerCheck, Row, Tally};
use crate::words::{counted, grouped};

const CELL_NAMES: &str =
    "<p class=\"note\">Cells are named by their place from the top left: r4c2 is row 4, column 2.</p>\n";

/// What the page shows of a run.
#[derive(Default)]
pub(crate) struct Digest {
    tally: Tally,
    distributions: Distributions,
    folders: Folders,
    gallery: Gallery,
    unreadable: Complaints,
    undecided: Complaints,
    wrong_answers: Complaints,
    skipped: Complaints,
    /// Only a reply has these.
    decisions: Option<Decisions>,
    repeats: Repeats,
}

impl Digest {
    /// A reply is for whoever sent the puzzles, and accepts or rejects each.
    pub(crate) fn for_reply(has_whole_catalogue: bool) -> Self {
        Self { decisions: Some(Decisions::new(has_whole_catalogue)), ..Self::default() }
    }

    /// Takes the next row of the report.
    pub(crate) fn add(&mut self, row: &Row) {
        let Some(origin) = row.origin else { return };
        let detail = || row.detail().unwrap_or_default();
        self.tally.count(row);
        self.folders.tally_of(origin.file).count(row);
        let (mut figure, original) = (None, row.puzzle.and_then(|(_, findings)| findings.original()));
        if let Some((puzzle, findings)) = row.puzzle {
            self.distributions.add(puzzle.givens(), findings);
            figure = match findings.verdict() {
                Verdict::None | Verdict::Multiple => self.gallery.add(origin, puzzle, findings, row.caveat()),
                _ => original.and_then(|original| self.repeats.add(origin, puzzle, original)),
            };
            if findings.verdict() == Verdict::Undecided || findings.is_unfinished() {
                self.undecided.add(origin.file, origin, detail);
            }
        } else {
            self.unreadable.add(origin.file, origin, detail);
        }
        if let Some(answer) = row.answer().filter(|answer| !answer.is_right()) {
            let cause = if row.has_rounded_answer() { AnswerCheck::ROUNDING } else { answer.name() };
            self.wrong_answers.add(origin.file, origin, || cause.into());
        }
        if let Some(decisions) = &mut self.decisions {
            decisions.add(row, origin, original.map(repeats::in_words), figure);
        }
    }

    pub(crate) fn add_skipped(&mut self, skipped: &Skipped) {
        if skipped.reason != SkipReason::Litter {
            self.skipped.add(&skipped.path, &skipped.path, || skipped.reason.to_string());
            self.decisions.iter_mut().for_each(|decisions| decisions.add_skipped(skipped));
        }
    }

    /// The page. `solver` looks further into the puzzles of the gallery.
    pub(crate) fn page(&self, files: u64, solver: Solver) -> String {
        match &self.decisions {
            None => self.report(files, solver),
            Some(decisions) => self.reply(decisions, solver),
        }
    }

    fn report(&self, files: u64, solver: Solver) -> String {
        let subject = format!("{} from {}", counted(self.tally.puzzles(), "puzzle"), counted(files, "file"));
        let meanings = ["one solution", "several solutions", "no solution", "undecided", "unreadable"];
        let sections = [
            totals(verdicts(&self.tally).into_iter().zip(meanings)),
            self.distributions.section(Some(&self.tally)),
            CELL_NAMES.into(),
            self.gallery.section(solver, true),
            self.unreadable.section("Unreadable input", IN_REPORT),
            self.undecided.section("Out of time", IN_REPORT),
            self.wrong_answers.section("Wrong answers", IN_REPORT),
            self.skipped.section("Skipped files", "<code>-v</code> lists them all."),
            self.folders.section(),
        ];
        document("Sudoku report", &subject, &sections)
    }

    fn reply(&self, decisions: &Decisions, solver: Solver) -> String {
        let tally = &self.tally;
        let subject = format!(
            "{} of {} accepted",
            grouped(decisions.accepted),
            counted(tally.puzzles() + tally.errors, "puzzle")
        );
        let counts = [
            (("unique", decisions.accepted), "accepted"),
            (("multiple", decisions.repeats), "repeated"),
            (("none", tally.none + tally.multiple + decisions.full_grids), "broken"),
            (("error", tally.errors), "unreadable"),
            (("error", self.skipped.count()), "files skipped"),
        ];
        let undecided = (tally.undecided > 0).then_some((("undecided", tally.undecided), "undecided"));
        let sections = [
            totals(counts.into_iter().chain(undecided)),
            CELL_NAMES.into(),
            decisions.section(),
            self.gallery.section(solver, false),
            self.repeats.section(),
            self.wrong_answers.section("Wrong answers", IN_REPORT),
            self.distributions.section(None),
        ];
        document("Sudoku submission", &subject, &sections)
    }
}

const IN_REPORT: &str = "The report has them all.";

fn document(kind: &str, subject: &str, sections: &[String]) -> String {
    format!(
        r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{kind}: {subject}</title>
<style>
{style}</style>
</head>
<body>
<header><p>{kind}</p><h1>{subject}</h1></header>
<main>
{sections}</main>
<footer>Made by gridmill {version}</footer>
</body>
</html>
"#,
        style = include_str!("style.css"),
        sections = sections.concat(),
        version = env!("CARGO_PKG_VERSION"),
    )
}

/// Each count under the report's name for it, which is also its class in the style sheet.
fn verdicts(tally: &Tally) -> [(&'static str, u64); 5] {
    [
        ("unique", tally.unique),
        ("multiple", tally.multiple),
        ("none", tally.none),
        ("undecided", tally.undecided),
        ("error", tally.errors),
    ]
}

/// Each count, with its class and what it means.
fn totals<'a>(counts: impl Iterator<Item = ((&'a str, u64), &'a str)>) -> String {
    let total = |((name, count), meaning)| {
        let class = if count == 0 { "zero" } else { name };
        format!("<div class=\"{class}\"><dt>{meaning}</dt><dd>{}</dd></div>\n", grouped(count))
    };
    let totals: String = counts.map(total).collect();
    format!("<dl class=\"totals\">\n{totals}</dl>\n")
}
