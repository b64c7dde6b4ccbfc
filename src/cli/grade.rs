//! `gridmill grade`: mark the answers of a class or of a model.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::console::{self, Errors};
use super::curate::open_output;
use super::input::{Input, Source};
use super::options::{one_of, table_format};
use super::output::{Output, is_same_place};
use super::report::ColumnOptions;
use super::{Context, Status};
use crate::corpus::grade::{GradeColumn, Marker, Paper, Part, Score};
use crate::corpus::{Runner, puzzles_of};
use crate::words::{counted, grouped};
use crate::write::{Column, Field, Table, TableFormat};

/// Mark answers by the rules of their puzzles, in whatever text they stand
#[derive(clap::Args)]
#[command(after_help = "Examples:
  gridmill grade homework --answers class/* --totals scores.csv -o marks.csv
  gridmill grade test.txt --answers replies.jsonl --require-correct
  gridmill grade log.jsonl --answer-column pred --with difficulty")]
pub(super) struct Grade {
    #[command(flatten)]
    input: Input,

    /// The submissions: each a file, folder or archive, with files that are named after the puzzles'
    #[arg(long, value_name = "PATH", num_args = 1..)]
    answers: Vec<PathBuf>,

    /// The column or JSON key that holds the answers: beside the puzzles, or in the submissions
    #[arg(long, value_name = "COLUMN")]
    answer_column: Option<String>,

    /// Write the report here instead of to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The report's format [default: by the extension of FILE, else csv]
    #[arg(long, value_parser = one_of(TableFormat::ALL, TableFormat::name))]
    format: Option<TableFormat>,

    /// Write these columns instead of the default ones; `attempt` is the grid that was marked
    #[arg(long, value_delimiter = ',', hide_possible_values = true, value_parser = one_of(&GradeColumn::all(), GradeColumn::name))]
    columns: Option<Vec<GradeColumn>>,

    #[command(flatten)]
    column_options: ColumnOptions,

    /// Also write each submission's score, as a table by the extension of FILE
    #[arg(long, value_name = "FILE")]
    totals: Option<PathBuf>,

    /// Exit with status 1 unless every answer is right
    #[arg(long)]
    require_correct: bool,
}

/// Where the marks go, and what they come to.
struct Register {
    output: Output,
    errors: Errors,
    scores: Vec<(String, Score)>,
}

impl Grade {
    pub(super) fn run(self, context: Context) -> Result<Status> {
        let started = Instant::now();
        let format = table_format(self.format, self.output.as_deref());
        let columns = self.column_options.after(self.columns.as_deref().unwrap_or(&GradeColumn::DEFAULT));
        let models = Vec::from_iter(columns.iter().map(|column| column.model()));
        let named = |(field, column): (Field, &GradeColumn)| Field { name: column.name().into(), ..field };
        let fields =
            self.column_options.fields(&models, Some(format))?.into_iter().zip(&columns).map(named).collect();

        let mut source = self.input.source(context)?;
        source.check_stdin(&self.answers, "--answers")?;
        source.outlasts_readers = self.require_correct || self.totals.is_some();
        self.column_options.provide(&models, &mut source);
        let mut output = open_output(self.output.as_deref(), &mut source, &self.answers)?;
        let totals = self.totals.as_deref().map(|path| self.open_totals(path, &mut source)).transpose()?;
        let table = Table::new(format, fields, output.is_terminal());
        output.begin(&table)?;

        let marker =
            Marker { study: self.column_options.study(&models, context).for_marks(), columns, table };
        // A submission that cannot be opened has no row of its own.
        let errors =
            if self.answers.is_empty() { Errors::beside(output.is_terminal()) } else { Errors::all() };
        let mut register = Register { errors, output, scores: Vec::new() };
        if self.answers.is_empty() {
            self.grade_logs(source, marker, &mut register)?;
        } else {
            self.grade_submissions(source, &marker, &mut register, context)?;
        }
        register.output.commit()?;
        if let Some((mut output, table)) = totals {
            register.scores.iter().try_for_each(|(name, score)| output.write(&score.row(&table, name)))?;
            output.commit()?;
        }

        let all = summarise(&register.scores, started);
        let has_failed = self.require_correct && all.correct < all.puzzles;
        Ok(Status::Trouble.when(register.errors.has_any()).max(Status::ConditionFailed.when(has_failed)))
    }

    fn open_totals(&self, path: &Path, source: &mut Source) -> Result<(Output, Table)> {
        ensure!(
            !is_same_place(path, self.output.as_deref()),
            "--totals and the report would go to the same file"
        );
        let mut output = open_output(Some(path), source, &self.answers)?;
        let table = Score::table(table_format(None, Some(path)), output.is_terminal());
        output.begin(&table)?;
        Ok((output, table))
    }

    /// Each path is a submission, and has the answers beside its puzzles.
    fn grade_logs(&self, mut source: Source, marker: Marker, register: &mut Register) -> Result<()> {
        source.expect_answers(self.answer_column.clone(), Vec::new());
        let marker = Arc::new(marker);
        for path in &source.paths {
            let (name, marker) = (register.begin(path), Arc::clone(&marker));
            source.at(path).for_each(
                move |job, batch| marker.mark_log(job, &name, &batch),
                |part| register.add(part).map(ControlFlow::Continue),
            )?;
        }
        if register.errors.has_any() {
            return Ok(());
        }
        let has_any = |count: fn(&Score) -> u64| register.scores.iter().any(|(_, score)| count(score) > 0);
        ensure!(has_any(|score| score.puzzles), "no puzzle found");
        ensure!(
            has_any(|score| score.puzzles - score.missing),
            match &self.answer_column {
                Some(column) => format!("no puzzle has an answer under '{column}'"),
                None => "no puzzle has an answer beside it; name the submissions with --answers, or their column with --answer-column".into(),
            }
        );
        Ok(())
    }

    fn grade_submissions(
        &self,
        mut source: Source,
        marker: &Marker,
        register: &mut Register,
        context: Context,
    ) -> Result<()> {
        source.provide(&[Column::Label]);
        let mut submissions = source.at(Path::new(""));
        // Answers that lie in the folder of the puzzles are none of them.
        source.options.ignore.extend_from_slice(&self.answers);
        let (study, mut studied) = (marker.study, Vec::new());
        source.for_each(
            move |job, batch| (job.study(study, &puzzles_of(&batch)), batch),
            |(findings, batch)| {
                studied.push((batch, findings));
                Ok(ControlFlow::Continue(()))
            },
        )?;
        let paper = Paper::new(&studied);
        paper.rows().iter().filter_map(|row| row.complaint()).for_each(|error| register.errors.add(error));
        ensure!(!paper.moulds().is_empty(), "no puzzle found");

        submissions.expect_answers(self.answer_column.clone(), paper.moulds());
        let job = Runner::new().with_solver(context.solver).start();
        for path in &self.answers {
            let (name, mut batches) = (register.begin(path), Vec::new());
            submissions.at(path).for_each(
                |_, batch| batch,
                |batch| {
                    batches.push(batch);
                    Ok(ControlFlow::Continue(()))
                },
            )?;
            register.add(paper.mark(marker, &job, &name, &batches))?;
        }
        Ok(())
    }
}

impl Register {
    /// Starts a submission, and returns its name.
    fn begin(&mut self, path: &Path) -> String {
        let name = path.components().as_path().display().to_string();
        self.scores.push((name.clone(), Score::default()));
        name
    }

    fn add(&mut self, part: Part) -> Result<()> {
        part.errors.iter().for_each(|error| self.errors.add(error));
        part.warnings.iter().for_each(console::warning);
        self.scores.last_mut().into_iter().for_each(|(_, score)| *score += part.score);
        self.output.write(&part.rows)
    }
}

/// Shows each submission's score, and returns their sum.
fn summarise(scores: &[(String, Score)], started: Instant) -> Score {
    let mut all = Score::default();
    scores.iter().for_each(|&(_, score)| all += score);
    let (answers, submissions) = (counted(all.puzzles, "answer"), counted(scores.len() as u64, "submission"));
    console::summary(format_args!(
        "Graded {answers} from {submissions} {}",
        console::pace(all.puzzles, started.elapsed())
    ));
    let widest = |text: fn(&(String, Score)) -> String| {
        scores.iter().map(|it| text(it).chars().count()).max().unwrap_or(0)
    };
    let (names, counts) = (widest(|(name, _)| name.clone()), widest(|(_, score)| grouped(score.puzzles)));
    for (name, score) in scores {
        let lacking = [(score.missing, "missing"), (score.unreadable, "unreadable")]
            .into_iter()
            .filter(|&(count, _)| count > 0);
        console::summary(format_args!(
            "{name:names$}  {:>counts$} of {} correct, {:>5.1}% of blanks right{}",
            grouped(score.correct),
            grouped(score.puzzles),
            // Rounded down, so that 100 means all.
            (1000 * score.blanks_right).checked_div(score.blanks).unwrap_or(1000) as f64 / 10.0,
            String::from_iter(lacking.map(|(count, what)| format!(", {} {what}", grouped(count)))),
        ));
    }
    if let Some(count @ 1..) = scores.iter().map(|(_, score)| score.unsolvable).max() {
        console::warning(format_args!(
            "no answer can be right for {} without a solution",
            counted(count, "puzzle")
        ));
    }
    all
}
