//! The report as a page to look at.
//!
//! A [`Digest`] takes rows in input order and keeps a bounded part of them, so the page depends
//! neither on the threads nor on where batches were cut. Every list and every text from the input
//! has a cap, and the caps together keep the page under 2 MiB.

mod charts;
mod complaints;
mod folders;
mod gallery;
mod markup;

use charts::Distributions;
use complaints::Complaints;
use folders::Folders;
use gallery::Gallery;

use crate::solve::{Solver, Verdict};
use crate::study::{Row, Tally};
use crate::words::{counted, grouped};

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
}

impl Digest {
    /// Takes the next row of the report.
    pub(crate) fn add(&mut self, row: &Row) {
        let Some(origin) = row.origin else { return };
        let detail = || row.detail().unwrap_or_default();
        self.tally.count(row);
        self.folders.tally_of(origin.file).count(row);
        let Some((puzzle, findings)) = row.puzzle else { return self.unreadable.add(origin, detail) };
        self.distributions.add(puzzle.givens(), findings);
        if matches!(findings.verdict(), Verdict::None | Verdict::Multiple) {
            self.gallery.add(origin, puzzle, findings, row.caveat());
        }
        if findings.verdict() == Verdict::Undecided || findings.is_unfinished() {
            self.undecided.add(origin, detail);
        }
        if let Some(answer) = row.answer().filter(|answer| answer.is_wrong()) {
            self.wrong_answers.add(origin, || answer.reason().into());
        }
    }

    /// The page. `solver` looks further into the puzzles of the gallery.
    pub(crate) fn page(&self, files: u64, solver: Solver) -> String {
        let subject = format!("{} from {}", counted(self.tally.puzzles(), "puzzle"), counted(files, "file"));
        let sections = [
            totals(&self.tally),
            self.distributions.section(&self.tally),
            self.gallery.section(solver),
            self.unreadable.section("Unreadable input"),
            self.undecided.section("Out of time"),
            self.wrong_answers.section("Wrong answers"),
            self.folders.section(),
        ];
        format!(
            r#"<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Sudoku report: {subject}</title>
<style>
{style}</style>
</head>
<body>
<header><p>Sudoku report</p><h1>{subject}</h1></header>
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

fn totals(tally: &Tally) -> String {
    let meanings = ["one solution", "several solutions", "no solution", "undecided", "unreadable"];
    let total = |((name, count), meaning)| {
        let class = if count == 0 { "zero" } else { name };
        format!("<div class=\"{class}\"><dt>{meaning}</dt><dd>{}</dd></div>\n", grouped(count))
    };
    let totals: String = verdicts(tally).into_iter().zip(meanings).map(total).collect();
    format!("<dl class=\"totals\">\n{totals}</dl>\n")
}
