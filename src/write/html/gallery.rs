//! The defective puzzles, drawn with what is wrong and what would mend it.

use std::time::Duration;

use rayon::prelude::*;

use super::markup;
use crate::deadline::Deadline;
use crate::draw::{Anchor, Figure, Font, Ink, Look, Path, Pen, Type, centre_of};
use crate::generate::repair::{self, Fix};
use crate::grid::{Alphabet, Cell, Grid};
use crate::solve::{Goal, Solver, Verdict, general};
use crate::study::{Findings, Origin};
use crate::variant::{OwnedSudoku, Sudoku};
use crate::words::{counted, grouped};

const MOST_SHOWN: usize = 200;
/// Larger grids take more of the page, so fewer of them are shown.
const MOST_CELLS: usize = MOST_SHOWN * 81;
/// What a cell adds to the page at most, on average. A variant's rules count as so many more cells.
const BYTES_OF_A_CELL: usize = 64;
/// A longer fix makes another puzzle, and is only counted.
const MOST_EDITS: usize = 12;
const TIME_FOR_FIX: Duration = Duration::from_secs(1);

const LEGEND: &str = "<ul class=\"legend\"><li class=\"clash\">Givens that clash</li>\
    <li class=\"differs\">Where two solutions differ, with the digit of each</li>\
    <li class=\"fix\">Where the fix applies</li></ul>\n";

#[derive(Default)]
pub(super) struct Gallery {
    room: Room,
    exhibits: Vec<Exhibit>,
}

/// How much of a section its drawings have taken.
#[derive(Default)]
pub(super) struct Room {
    /// The puzzles that have asked for some, and those that got it.
    count: u64,
    shown: u64,
    grids: usize,
    cells: usize,
}

impl Room {
    /// The number of `puzzle`, from 1, if so many `copies` of it still fit.
    pub(super) fn admit(&mut self, puzzle: Sudoku, copies: usize) -> Option<u64> {
        self.count += 1;
        self.grids += copies;
        if self.grids > MOST_SHOWN || self.cells > MOST_CELLS {
            return None;
        }
        let rules = |_| Figure::blank(puzzle, Look::default()).with_key().to_svg().len() / BYTES_OF_A_CELL;
        self.cells += copies * (puzzle.givens().shape().cell_count() + puzzle.variant().map_or(0, rules));
        self.shown += u64::from(self.cells <= MOST_CELLS);
        (self.cells <= MOST_CELLS).then_some(self.shown)
    }

    /// What a section says of the puzzles that are left out. `None` if there is no need of the section.
    pub(super) fn note(&self) -> Option<String> {
        let (shown, count) = (self.shown, grouped(self.count));
        let capped =
            format!("Showing the first {shown} of {count}: the gallery is capped. The report has them all.");
        (self.count > 0).then(|| if shown == self.count { String::new() } else { capped })
    }
}

struct Exhibit {
    id: String,
    /// The place and the label, as HTML.
    source: String,
    puzzle: OwnedSudoku,
    alphabet: Alphabet,
    findings: Findings,
    /// What the verdict covers, if the puzzle may have more rules than were read.
    caveat: Option<String>,
}

impl Gallery {
    /// Takes a puzzle that has no solution or several. Returns the id of its drawing, if there is room for one.
    pub(super) fn add(
        &mut self,
        origin: Origin,
        puzzle: Sudoku,
        findings: &Findings,
        caveat: Option<String>,
    ) -> Option<String> {
        let id = format!("defect-{}", self.room.admit(puzzle, 1)?);
        self.exhibits.push(Exhibit {
            id: id.clone(),
            source: markup::place(origin, true),
            puzzle: puzzle.into_owned(),
            alphabet: origin.record.alphabet,
            findings: findings.clone(),
            caveat,
        });
        Some(id)
    }

    /// Nothing, if no puzzle is defective. A reader who `has_options` is told which would help.
    pub(super) fn section(&self, solver: Solver, has_options: bool) -> String {
        let Some(note) = self.room.note() else { return String::new() };
        let figures: String = self
            .exhibits
            .par_iter()
            .with_max_len(1)
            .map(|exhibit| exhibit.figure(solver, has_options))
            .collect();
        markup::section(
            "Defective puzzles",
            &note,
            &format!("{LEGEND}<div class=\"gallery\">\n{figures}</div>\n"),
        )
    }
}

impl Exhibit {
    fn figure(&self, solver: Solver, has_options: bool) -> String {
        let (solutions, fix) = (self.solutions(solver), self.fix(solver));
        let ending = |advice: &str| {
            if has_options { format!("; <code>--with fix</code> {advice}.") } else { ".".into() }
        };
        let advice = match &fix {
            Some(fix) if fix.cells().len() <= MOST_EDITS => fix.in_words(self.alphabet),
            Some(fix) => format!(
                "The fix found takes {}{}",
                counted(fix.cells().len() as u64, "edit"),
                ending("lists them")
            ),
            None if self.is_beyond_repair() => String::new(),
            None => format!("No quick fix was found{}", ending("searches longer")),
        };
        let puzzle = self.puzzle.as_ref();
        let rules = puzzle.variant().map(|_| format!("Rules: {}.", puzzle.rule_names().replace('+', ", ")));
        let caveat = self.caveat.as_ref().map(|caveat| format!("Note that {caveat}."));
        let paragraphs =
            [rules, Some(self.diagnosis(has_options)), Some(advice).filter(|it| !it.is_empty()), caveat];
        format!(
            "<figure{class} id=\"{id}\">{drawing}<figcaption>{source}{text}</figcaption></figure>\n",
            id = self.id,
            class = if puzzle.givens().shape().side() > 12 { " class=\"large\"" } else { "" },
            drawing = self.draw(&solutions, fix.filter(|fix| fix.cells().len() <= MOST_EDITS)),
            source = self.source,
            text = String::from_iter(paragraphs.into_iter().flatten().map(|it| format!("<p>{it}</p>"))),
        )
    }

    /// Two, unless there are none or the time runs out.
    fn solutions(&self, solver: Solver) -> Vec<Grid> {
        match self.findings.solutions() {
            [] | [_] if self.findings.verdict() == Verdict::Multiple => {
                let goal = Goal::VERDICT.keeping(2);
                let outcome = match &self.puzzle {
                    // A lone puzzle would leave the vector lanes idle.
                    OwnedSudoku::Classic(grid) => general::solve(grid, goal, solver.deadline()),
                    OwnedSudoku::Variant(variant) => solver.solve_variant(variant, goal),
                };
                outcome.solutions().to_vec()
            }
            known => known.to_vec(),
        }
    }

    /// The report's fix, or else one that is found quickly.
    fn fix(&self, solver: Solver) -> Option<Fix> {
        // A nearly empty grid takes the longest, and its fix would be too long to show.
        let is_nearly_empty = |grid: &Grid| grid.clues() < grid.shape().cell_count() / 8;
        let puzzle = self.puzzle.as_ref();
        if self.findings.fix().is_some()
            || puzzle.classic().is_some_and(is_nearly_empty)
            || self.is_beyond_repair()
        {
            return self.findings.fix().cloned();
        }
        let time = solver.deadline().remaining().timeout.map_or(TIME_FOR_FIX, |time| time.min(TIME_FOR_FIX));
        repair::fix(puzzle, solver, Deadline::after(Some(time)))
    }

    /// A variant with no solution may have a wrong clue, which no edit of its givens would mend.
    fn is_beyond_repair(&self) -> bool {
        self.puzzle.as_ref().variant().is_some() && self.findings.verdict() == Verdict::None
    }

    fn diagnosis(&self, has_options: bool) -> String {
        if self.findings.verdict() == Verdict::Multiple {
            return "<b class=\"multiple\">Several solutions.</b>".into();
        }
        let why = match &self.puzzle {
            OwnedSudoku::Classic(grid) => grid.clash().map(|clash| {
                let advice = grid.shape_without_clash().map(|shape| match has_options {
                    true => format!(" Try <code>--box {shape}</code>."),
                    false => format!(" Are its boxes {shape}? Then nothing clashes."),
                });
                format!("There is {}.{}", clash.in_words(self.alphabet), advice.unwrap_or_default())
            }),
            OwnedSudoku::Variant(variant) => {
                variant.breach(variant.givens()).map(|breach| format!("Cause: {breach}."))
            }
        };
        let why = why.as_deref().unwrap_or("No givens clash, but the grid cannot be completed.");
        format!("<b class=\"none\">No solution.</b> {why}")
    }

    /// The style sheet colours the cells that are marked, and lets the rules show through them.
    fn draw(&self, solutions: &[Grid], fix: Option<Fix>) -> String {
        let (puzzle, alphabet) = (self.puzzle.as_ref(), self.alphabet);
        let (givens, shape) = (puzzle.givens(), puzzle.givens().shape());
        let mut figure = Figure::puzzle(puzzle, Look { alphabet, ..Look::default() });
        let drawing = &mut figure.drawing;
        let whole = |cell| Path::square(centre_of(cell), 0.5);
        drawing.fill(shape.cells().filter(|&cell| givens.clashes_at(cell)).map(whole).collect(), Ink::Clash);
        if let [one, other] = solutions {
            let differing: Vec<Cell> =
                shape.cells().filter(|&cell| one.get(cell) != other.get(cell)).collect();
            drawing.fill(differing.iter().copied().map(whole).collect(), Ink::Differs);
            let size = if alphabet.width(shape.side()) == 1 { 0.4 } else { 0.3 };
            for cell in differing {
                let both = format!("{}/{}", alphabet.symbol(one.get(cell)), alphabet.symbol(other.get(cell)));
                drawing.label(both, Type::new(Font::Regular, size, Anchor::Centre), centre_of(cell));
            }
        }
        let edited = fix.iter().flat_map(Fix::cells).map(|cell| Path::square(centre_of(cell), 0.425));
        drawing.stroke(edited.collect(), Pen::square(Ink::Fix, 0.09));
        markup::drawing(figure, puzzle)
    }
}
