//! The defective puzzles, drawn with what is wrong and what would mend it.

use std::time::Duration;

use rayon::prelude::*;

use super::markup::{self, PLACE_LENGTH, name_of, plain};
use crate::deadline::Deadline;
use crate::generate::repair::{self, Fix};
use crate::grid::{Alphabet, Grid};
use crate::solve::{Goal, Solver, Verdict, general};
use crate::study::{Findings, Origin};
use crate::words::{counted, grouped};
use crate::write::svg::Drawing;

const MOST_SHOWN: usize = 200;
/// Larger grids take more of the page, so fewer of them are shown.
const MOST_CELLS: usize = MOST_SHOWN * 81;
const LABEL_LENGTH: usize = 80;
/// A longer fix makes another puzzle, and is only counted.
const MOST_EDITS: usize = 12;
const TIME_FOR_FIX: Duration = Duration::from_secs(1);

const LEGEND: &str = "<ul class=\"legend\"><li class=\"clash\">Givens that clash</li>\
    <li class=\"differs\">Where two solutions differ, with the digit of each</li>\
    <li class=\"fix\">Where the fix applies</li></ul>\n";

#[derive(Default)]
pub(super) struct Gallery {
    /// Of every defective puzzle so far, shown or not.
    count: u64,
    cells: usize,
    exhibits: Vec<Exhibit>,
}

struct Exhibit {
    /// The place and the label, as HTML.
    source: String,
    puzzle: Grid,
    alphabet: Alphabet,
    findings: Findings,
}

impl Gallery {
    /// Takes a puzzle that has no solution or several.
    pub(super) fn add(&mut self, origin: Origin, puzzle: &Grid, findings: &Findings) {
        self.count += 1;
        self.cells = self.cells.saturating_add(puzzle.shape().cell_count());
        if self.exhibits.len() < MOST_SHOWN && self.cells <= MOST_CELLS {
            let (source, alphabet) = (source(origin), origin.record.alphabet);
            self.exhibits.push(Exhibit {
                source,
                puzzle: puzzle.clone(),
                alphabet,
                findings: findings.clone(),
            });
        }
    }

    /// Nothing, if no puzzle is defective.
    pub(super) fn section(&self, solver: Solver) -> String {
        let note = match (self.exhibits.len(), self.count) {
            (_, 0) => return String::new(),
            (shown, count) if shown as u64 == count => String::new(),
            (shown, count) => format!(
                "Showing the first {shown} of {}: the gallery is capped. The report has them all.",
                grouped(count)
            ),
        };
        let figures: String =
            self.exhibits.par_iter().with_max_len(1).map(|exhibit| exhibit.figure(solver)).collect();
        markup::section(
            "Defective puzzles",
            &note,
            &format!("{LEGEND}<div class=\"gallery\">\n{figures}</div>\n"),
        )
    }
}

fn source(origin: Origin) -> String {
    let mut place = format!("Puzzle {}", origin.index);
    place.extend(origin.record.line.map(|line| format!(", line {line}")));
    if !origin.record.label().is_empty() {
        place += &format!(": <bdi>{}</bdi>", plain(origin.record.label(), LABEL_LENGTH));
    }
    format!("<h3>{}</h3><p class=\"label\">{place}</p>", plain(name_of(origin.file), PLACE_LENGTH))
}

impl Exhibit {
    fn figure(&self, solver: Solver) -> String {
        let (solutions, fix) = (self.solutions(solver), self.fix(solver));
        let advice = match &fix {
            Some(fix) if fix.cells().len() <= MOST_EDITS => fix.in_words(self.alphabet),
            Some(fix) => format!(
                "The fix found takes {}; <code>--with fix</code> lists them.",
                counted(fix.cells().len() as u64, "edit")
            ),
            None => "No quick fix was found; <code>--with fix</code> searches longer.".into(),
        };
        format!(
            "<figure{class}>{drawing}<figcaption>{source}<p>{diagnosis}</p><p>{advice}</p></figcaption></figure>\n",
            class = if self.puzzle.shape().side() > 12 { " class=\"large\"" } else { "" },
            drawing = self.draw(&solutions, fix.filter(|fix| fix.cells().len() <= MOST_EDITS)),
            source = self.source,
            diagnosis = self.diagnosis(),
        )
    }

    /// Two, unless there are none or the time runs out.
    fn solutions(&self, solver: Solver) -> Vec<Grid> {
        match self.findings.solutions() {
            [] | [_] if self.findings.verdict() == Verdict::Multiple => {
                // A lone puzzle would leave the vector lanes idle.
                general::solve(&self.puzzle, Goal::VERDICT.keeping(2), solver.deadline()).solutions().to_vec()
            }
            known => known.to_vec(),
        }
    }

    /// The report's fix, or else one that is found quickly.
    fn fix(&self, solver: Solver) -> Option<Fix> {
        // A nearly empty grid takes the longest, and its fix would be too long to show.
        let is_nearly_empty = self.puzzle.clues() < self.puzzle.shape().cell_count() / 8;
        if self.findings.fix().is_some() || is_nearly_empty {
            return self.findings.fix().cloned();
        }
        let time = solver.deadline().remaining().timeout.map_or(TIME_FOR_FIX, |time| time.min(TIME_FOR_FIX));
        repair::fix(&self.puzzle, solver, Deadline::after(Some(time)))
    }

    fn diagnosis(&self) -> String {
        if self.findings.verdict() == Verdict::Multiple {
            return "<b class=\"multiple\">Several solutions.</b>".into();
        }
        let mut why = "No givens clash, but the grid cannot be completed.".to_owned();
        if let Some(clash) = self.puzzle.clash() {
            why = format!("There is {}.", clash.in_words(self.alphabet));
            why.extend(
                self.puzzle.shape_without_clash().map(|shape| format!(" Try <code>--box {shape}</code>.")),
            );
        }
        format!("<b class=\"none\">No solution.</b> {why}")
    }

    fn draw(&self, solutions: &[Grid], fix: Option<Fix>) -> String {
        let (shape, alphabet) = (self.puzzle.shape(), self.alphabet);
        let mut drawing = Drawing::new(shape);
        drawing.squares(shape.cells().filter(|&cell| self.puzzle.clashes_at(cell)), 0, r#"class="clash""#);
        if let [one, other] = solutions {
            let differing = shape.cells().filter(|&cell| one.get(cell) != other.get(cell));
            drawing.squares(differing.clone(), 0, r#"class="differs""#);
            let both =
                |cell| format!("{}/{}", alphabet.symbol(one.get(cell)), alphabet.symbol(other.get(cell)));
            let size = if alphabet.width(shape.side()) == 1 { 16 } else { 12 };
            drawing.texts(differing.map(|cell| (cell, both(cell))), size, "#6b4a00");
        }
        drawing.squares(fix.iter().flat_map(Fix::cells), 3, r#"class="fix""#);
        drawing.givens(&self.puzzle, alphabet);
        drawing.finish(&format!(r#"role="img" aria-label="A {0}×{0} puzzle""#, shape.side()))
    }
}
