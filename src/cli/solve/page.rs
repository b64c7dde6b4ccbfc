//! The text that `solve` shows.

use std::borrow::Cow;
use std::fmt::Write;
use std::time::Duration;

use anstyle::Style;
use rayon::prelude::*;

use super::Format;
use crate::cli::boxes;
use crate::cli::console::{BAD, DOUBTFUL, GOOD};
use crate::deadline::Deadline;
use crate::generate::repair;
use crate::grid::{Alphabet, Cell, Grid};
use crate::solve::Verdict;
use crate::study::{Findings, List, LongList, Origin, Row, Solutions, Study, Tally};
use crate::variant::{OwnedSudoku, Referee, Sudoku};
use crate::words::grouped;
use crate::write::text::for_terminal;
use crate::write::{self, Layout, terminal};

/// Nobody asked for the advice, so it must not keep them waiting.
const TIME_FOR_ADVICE: Duration = Duration::from_secs(3);

#[derive(Clone, Copy)]
pub(super) struct Page {
    pub(super) format: Format,
    pub(super) study: Study,
    pub(super) has_color: bool,
    pub(super) timeout: Duration,
}

#[derive(Default)]
pub(super) struct Rendered {
    pub(super) pieces: Vec<Piece>,
    /// Causes that the text has no room for.
    pub(super) errors: Vec<String>,
    /// The same, for verdicts that may not cover every rule.
    pub(super) notes: Vec<String>,
    pub(super) tally: Tally,
}

pub(super) enum Piece {
    Text(String),
    /// Too many solutions to hold. They go to [`Page::show`] as they are found.
    Long(Box<LongList>, Box<Look>),
}

/// How the solutions of one puzzle are drawn.
pub(super) struct Look {
    puzzle: OwnedSudoku,
    alphabet: Alphabet,
    varying: Vec<bool>,
}

impl Rendered {
    /// The text at the end, to be added to.
    fn text(&mut self) -> &mut String {
        if !matches!(self.pieces.last(), Some(Piece::Text(_))) {
            self.pieces.push(Piece::Text(String::new()));
        }
        let Some(Piece::Text(text)) = self.pieces.last_mut() else { unreachable!("a text comes last") };
        text
    }

    fn push(&mut self, piece: Piece) {
        match piece {
            Piece::Text(text) => *self.text() += &text,
            long => self.pieces.push(long),
        }
    }
}

impl Page {
    pub(super) fn render(self, origins: &[Origin]) -> Rendered {
        let mut out = Rendered::default();
        let puzzles: Vec<Sudoku> = origins.iter().filter_map(|origin| origin.record.sudoku().ok()).collect();
        let findings = self.study.of(&puzzles, &|| ());
        let rows: Vec<Row> = Row::of_each(origins.iter().copied(), &findings).collect();
        rows.iter().for_each(|row| out.tally.count(row));
        if self.format == Format::Line {
            let shapes = puzzles.iter().filter_map(|puzzle| puzzle.unusual_boxes());
            boxes::warn_if_lost(shapes, write::Format::Layout(Layout::Line), &[]);
            out.errors.extend(rows.iter().filter_map(Row::complaint));
            out.notes
                .extend(rows.iter().filter_map(|row| Some(format!("{}: {}", row.origin?, row.caveat()?))));
            rows.iter().for_each(|row| self.line(&mut out, row));
        } else {
            let each = rows.par_iter().zip(origins).with_max_len(1);
            let sections: Vec<_> = each.map(|(row, origin)| self.section(row, origin)).collect();
            sections.into_iter().flatten().for_each(|piece| out.push(piece));
        }
        out
    }

    pub(super) fn show(self, solutions: &[Grid], Look { puzzle, alphabet, varying }: &Look) -> String {
        let show = |solution: &Grid| match self.format {
            Format::Line => format!("{solution}\n"),
            Format::Grid => self
                .draw(solution, puzzle.as_ref(), *alphabet, |cell| varying[solution.shape().index_of(cell)]),
        };
        solutions.iter().map(show).collect()
    }

    fn line(self, out: &mut Rendered, row: &Row) {
        // An empty line sets lists apart. The one before the first is dropped on the way out.
        out.text().extend(self.study.listed.map(|_| '\n'));
        let Some((puzzle, findings)) = row.puzzle else { return *out.text() += "error\n" };
        match findings.verdict() {
            Verdict::Unique => _ = writeln!(out.text(), "{}", findings.solutions()[0]),
            Verdict::Multiple if self.study.listed.is_some() => {
                out.push(self.piece(&self.shown(findings), puzzle, Alphabet::Standard));
            }
            verdict => _ = writeln!(out.text(), "{verdict}"),
        }
    }

    fn section(self, row: &Row, origin: &Origin) -> Vec<Piece> {
        let place = match origin.record.label() {
            "" => origin.to_string(),
            label => format!("{origin} ({label})"),
        };
        let mut head = self.paint(Style::new().bold(), for_terminal(&place)) + "\n";
        let Some((puzzle, findings)) = row.puzzle else {
            let cause = row.detail().unwrap_or_default();
            let _ = writeln!(head, "{} {}\n", self.paint(BAD, "Not read:"), for_terminal(&cause));
            return vec![Piece::Text(head)];
        };
        let (alphabet, list) = (origin.record.alphabet, self.shown(findings));
        head.extend(puzzle.variant().map(|_| format!("Rules: {}\n", puzzle.rule_names())));
        head.extend(row.caveat().map(|caveat| format!("{} {caveat}.\n", self.paint(DOUBTFUL, "Note:"))));
        let _ = writeln!(head, "{}", self.sentence(puzzle, findings, &list, alphabet));
        if findings.verdict() == Verdict::None {
            let (givens, referee) = (puzzle.givens(), Referee::new(puzzle));
            let blamed = Vec::from_iter(referee.breaches(givens).flat_map(|breach| breach.cells));
            head +=
                &self.draw(givens, puzzle, alphabet, |cell| givens.get(cell) != 0 && blamed.contains(&cell));
        }
        let advice = match (findings.verdict(), puzzle) {
            (Verdict::None, Sudoku::Classic(_)) | (Verdict::Multiple, _) => {
                self.advice(puzzle, alphabet) + "\n\n"
            }
            _ => "\n".into(),
        };
        let foot = self.further_rules(puzzle, alphabet) + &advice;
        vec![Piece::Text(head), self.piece(&list, puzzle, alphabet), Piece::Text(foot)]
    }

    /// The rules beyond those of rows, columns and regions, which the grid shows.
    fn further_rules(self, puzzle: Sudoku, alphabet: Alphabet) -> String {
        let style = if self.has_color { Style::new().bold() } else { Style::new() };
        let listed = |_| terminal::key(puzzle) + &terminal::rules(&puzzle.statements(alphabet)[1..], style);
        puzzle.variant().map(listed).unwrap_or_default()
    }

    fn sentence(self, puzzle: Sudoku, findings: &Findings, list: &List, alphabet: Alphabet) -> String {
        let other_boxes =
            findings.unique_in().map(|shape| format!(" With --box {shape} it has exactly one solution."));
        let (style, verdict, rest) = match findings.verdict() {
            Verdict::Unique => (GOOD, "Exactly one solution.", String::new()),
            Verdict::Undecided => {
                (BAD, "Undecided.", " The time ran out; a longer --timeout may decide it.".into())
            }
            Verdict::None => (BAD, "No solution.", why_none(puzzle, alphabet, other_boxes)),
            Verdict::Multiple => {
                let shown = grouped(list.length as u64);
                let rest = match (list.length, list.is_whole) {
                    (1, _) => " Here is the first.".into(),
                    (_, true) => format!(" Here are all {shown}; * marks where they differ."),
                    (_, false) => format!(" Here are {shown} of them; * marks where they differ."),
                };
                (DOUBTFUL, "More than one solution.", rest + &other_boxes.unwrap_or_default())
            }
        };
        self.paint(style, verdict) + &rest
    }

    fn advice(self, puzzle: Sudoku, alphabet: Alphabet) -> String {
        let deadline = Deadline::after(Some(TIME_FOR_ADVICE.min(self.timeout)));
        match repair::fix(puzzle, self.study.solver, deadline) {
            Some(fix) => fix.in_words(alphabet),
            None if self.timeout < TIME_FOR_ADVICE => "No quick fix was found within the --timeout.".into(),
            None => "No quick fix was found; `gridmill check --with fix` searches longer.".into(),
        }
    }

    /// The list, or failing that the solutions that came with the verdict.
    fn shown(self, findings: &Findings) -> Cow<'_, List> {
        let few = findings.solutions().iter().take(self.study.listed.unwrap_or(usize::MAX));
        findings.list().map_or_else(|| Cow::Owned(List::of(few.cloned().collect())), Cow::Borrowed)
    }

    fn piece(self, list: &List, puzzle: Sudoku, alphabet: Alphabet) -> Piece {
        let look = Look { puzzle: puzzle.into_owned(), alphabet, varying: list.varying.clone() };
        match &list.solutions {
            Solutions::Held(solutions) => Piece::Text(self.show(solutions, &look)),
            Solutions::Long(list) => Piece::Long(list.clone().into(), look.into()),
        }
    }

    /// Draws `grid` with the givens of `puzzle` in bold. Marks are stars, so they need no colour.
    fn draw(
        self,
        grid: &Grid,
        puzzle: Sudoku,
        alphabet: Alphabet,
        is_marked: impl Fn(Cell) -> bool,
    ) -> String {
        let shape = grid.shape();
        let width = alphabet.width(shape.side());
        let has_marks = shape.cells().any(&is_marked);
        terminal::grid(puzzle, width + usize::from(has_marks), |cell| {
            let (style, mark) = match (is_marked(cell), puzzle.givens().get(cell)) {
                (true, _) => (DOUBTFUL, "*"),
                (false, 0) => (anstyle::AnsiColor::Cyan.on_default(), " "),
                (false, _) => (Style::new().bold(), " "),
            };
            self.paint(
                style,
                format_args!(
                    "{:>width$}{}",
                    alphabet.symbol(grid.get(cell)),
                    if has_marks { mark } else { "" }
                ),
            )
        })
    }

    fn paint(self, style: Style, text: impl std::fmt::Display) -> String {
        if self.has_color { format!("{style}{text}{style:#}") } else { text.to_string() }
    }
}

fn why_none(sudoku: Sudoku, alphabet: Alphabet, other_boxes: Option<String>) -> String {
    let puzzle = sudoku.givens();
    if let Some(breach) = sudoku.variant().and_then(|variant| variant.breach(puzzle)) {
        return format!(" A rule is broken: {}.", breach.in_words(alphabet));
    }
    let Some(clash) = puzzle.clash() else {
        return format!(
            " No givens clash, but the grid cannot be completed.{}",
            other_boxes.unwrap_or_default()
        );
    };
    let without_clash =
        || puzzle.shape_without_clash().map(|shape| format!(" With --box {shape} nothing clashes."));
    format!(
        " There is {}.{}",
        clash.in_words(alphabet),
        other_boxes.or_else(without_clash).unwrap_or_default()
    )
}
