//! `gridmill solve`: show verdicts and solutions to a person.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use anstyle::Style;
use anyhow::Result;
use rayon::prelude::*;

use super::console::{self, BAD, DOUBTFUL, GOOD};
use super::input::Input;
use super::options::positive;
use super::{Context, Status};
use crate::deadline::Deadline;
use crate::generate::repair;
use crate::grid::{Alphabet, Cell, Grid, ruled};
use crate::solve::{Solver, Verdict};
use crate::study::{Findings, Origin, Row, Study, Tally};
use crate::words::grouped;
use crate::write::text::for_terminal;

/// Show each puzzle's verdict and solution, and how to mend a broken one
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill solve puzzle.txt
  gridmill solve puzzles.txt --format line")]
pub(super) struct Solve {
    #[command(flatten)]
    input: Input,

    /// Write here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Ruled grids, or a line a puzzle: its solution if it is unique, else its verdict
    #[arg(long, default_value = "grid")]
    format: Format,

    /// List every solution, up to --max-solutions
    #[arg(long)]
    all: bool,

    /// The most solutions that --all lists for a puzzle
    #[arg(long, value_name = "N", default_value_t = Study::DEFAULT_MAX_SOLUTIONS, value_parser = positive::<u64>)]
    max_solutions: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Grid,
    Line,
}

/// Puzzles solved together under `--all`, which bounds the solutions held at once.
const LISTED_TOGETHER: usize = 16;

/// Nobody asked for the advice, so it must not keep them waiting.
const TIME_FOR_ADVICE: Duration = Duration::from_secs(3);

impl Solve {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        let for_people = self.format == Format::Grid;
        let mut source = self.input.source(context)?;
        source.options.want_labels = for_people;
        let mut output = source.open_output(self.output.as_deref())?;
        let listed = self.all.then(|| usize::try_from(self.max_solutions).unwrap_or(usize::MAX));
        let page = Page {
            format: self.format,
            listed,
            has_color: self.output.is_none() && console::stdout_has_color(),
        };
        // One more than is listed tells whether the list is whole.
        let solutions = listed.map_or(if for_people { 2 } else { 1 }, |listed| listed.saturating_add(1));
        let study = Study { solutions, ..context.study() };

        let mut total = Tally::default();
        let reading = source.for_each(
            move |batch| page.render(&study, &Origin::of_each(&batch).collect::<Vec<_>>()),
            |Rendered { text, errors, tally }| {
                errors.iter().for_each(console::error);
                let text = if total == Tally::default() { text.trim_start_matches('\n') } else { &text };
                total += tally;
                output.write(text.as_bytes()).map(ControlFlow::Continue)
            },
        )?;
        output.commit()?;
        Ok(reading.summarise_verdicts("Solved", &total))
    }
}

#[derive(Clone, Copy)]
struct Page {
    format: Format,
    /// With `--all`, the most solutions to list.
    listed: Option<usize>,
    has_color: bool,
}

#[derive(Default)]
struct Rendered {
    text: String,
    /// Causes that the text has no room for.
    errors: Vec<String>,
    tally: Tally,
}

impl Page {
    fn render(self, study: &Study, origins: &[Origin]) -> Rendered {
        let mut out = Rendered::default();
        for origins in origins.chunks(if self.listed.is_some() { LISTED_TOGETHER } else { usize::MAX }) {
            let puzzles: Vec<&Grid> =
                origins.iter().filter_map(|origin| origin.record.puzzle.as_ref().ok()).collect();
            let findings = study.of(&puzzles);
            let rows: Vec<Row> = Row::of_each(origins.iter().copied(), &findings).collect();
            rows.iter().for_each(|row| out.tally.count(row));
            if self.format == Format::Line {
                out.errors.extend(rows.iter().filter_map(Row::complaint));
                rows.iter().for_each(|row| self.line(&mut out.text, row));
            } else {
                let each = rows.par_iter().zip(origins).with_max_len(1);
                out.text.par_extend(each.map(|(row, origin)| self.section(row, origin, study.solver)));
            }
        }
        out
    }

    fn line(self, out: &mut String, row: &Row) {
        // An empty line sets lists apart. The one before the first is dropped on the way out.
        out.extend(self.listed.map(|_| '\n'));
        let solutions = row.puzzle.map_or(&[][..], |(_, findings)| self.shown(findings));
        let verdict = row.puzzle.map(|(_, findings)| findings.verdict());
        if verdict == Some(Verdict::Unique) || self.listed.is_some() && !solutions.is_empty() {
            solutions.iter().for_each(|solution| _ = writeln!(out, "{solution}"));
        } else {
            let _ = writeln!(out, "{}", verdict.map_or("error", Verdict::name));
        }
    }

    fn section(self, row: &Row, origin: &Origin, solver: Solver) -> String {
        let place = match origin.record.label() {
            "" => origin.to_string(),
            label => format!("{origin} ({label})"),
        };
        let mut out = self.paint(Style::new().bold(), for_terminal(&place)) + "\n";
        let Some((puzzle, findings)) = row.puzzle else {
            let cause = row.detail().unwrap_or_default();
            return format!("{out}{} {}\n\n", self.paint(BAD, "Not read:"), for_terminal(&cause));
        };
        let alphabet = origin.record.alphabet;
        let _ = writeln!(out, "{}", self.sentence(puzzle, findings, alphabet));
        let solutions = self.shown(findings);
        if findings.verdict() == Verdict::None {
            out += &self.draw(puzzle, puzzle, alphabet, |cell| puzzle.clashes_at(cell));
        }
        let varies = |cell| solutions.iter().any(|other| other.get(cell) != solutions[0].get(cell));
        let varying: Vec<bool> = puzzle.shape().cells().map(varies).collect();
        for solution in solutions {
            out += &self.draw(solution, puzzle, alphabet, |cell| varying[puzzle.shape().index_of(cell)]);
        }
        if matches!(findings.verdict(), Verdict::None | Verdict::Multiple) {
            let advice = match repair::fix(puzzle, solver, Deadline::after(Some(TIME_FOR_ADVICE))) {
                Some(fix) => fix.in_words(alphabet),
                None => "No quick fix was found; `gridmill check --with fix` searches longer.".into(),
            };
            let _ = writeln!(out, "{advice}");
        }
        out + "\n"
    }

    fn sentence(self, puzzle: &Grid, findings: &Findings, alphabet: Alphabet) -> String {
        let shown = self.shown(findings).len() as u64;
        let (style, verdict, rest) = match findings.verdict() {
            Verdict::Unique => (GOOD, "Exactly one solution.", String::new()),
            Verdict::Undecided => {
                (BAD, "Undecided.", " The time ran out; a longer --timeout may decide it.".into())
            }
            Verdict::None => (BAD, "No solution.", why_none(puzzle, alphabet)),
            Verdict::Multiple => {
                let is_whole = findings.solutions().len() as u64 == shown && !findings.is_unfinished();
                let rest = match (shown, self.listed.is_some() && is_whole) {
                    (1, _) => " Here is the first.".into(),
                    (_, true) => format!(" Here are all {}; * marks where they differ.", grouped(shown)),
                    (_, false) => format!(" Here are {} of them; * marks where they differ.", grouped(shown)),
                };
                (DOUBTFUL, "More than one solution.", rest)
            }
        };
        self.paint(style, verdict) + &rest
    }

    fn shown(self, findings: &Findings) -> &[Grid] {
        let solutions = findings.solutions();
        &solutions[..solutions.len().min(self.listed.unwrap_or(usize::MAX))]
    }

    /// Draws `grid` with the givens of `puzzle` in bold. Marks are stars, so they need no colour.
    fn draw(
        self,
        grid: &Grid,
        puzzle: &Grid,
        alphabet: Alphabet,
        is_marked: impl Fn(Cell) -> bool,
    ) -> String {
        let shape = grid.shape();
        let width = alphabet.width(shape.side());
        let has_marks = shape.cells().any(&is_marked);
        ruled::draw(shape, width + usize::from(has_marks), |cell| {
            let (style, mark) = match (is_marked(cell), puzzle.get(cell)) {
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

fn why_none(puzzle: &Grid, alphabet: Alphabet) -> String {
    let Some(clash) = puzzle.clash() else {
        return " No givens clash, but the grid cannot be completed.".into();
    };
    let advice = puzzle.shape_without_clash().map(|shape| format!(" With --box {shape} nothing clashes."));
    format!(" There is {}.{}", clash.in_words(alphabet), advice.unwrap_or_default())
}
