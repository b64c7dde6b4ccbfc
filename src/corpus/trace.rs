//! The steps of puzzles as bytes, encoded by the workers.

use anstyle::Style;
use rayon::prelude::*;

use super::{Job, Pass, Source};
use crate::grid::{Alphabet, Grid};
use crate::rate::{Explanation, RateError, Scale};
use crate::study::Origin;
use crate::variant::Sudoku;
use crate::write::{Layout, Trace, steps};

/// A puzzle's steps are hundreds of times as long as the puzzle, so a batch is handed over in pieces.
const PUZZLES_PER_PIECE: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Tracer {
    pub(crate) scale: Scale,
    pub(crate) form: Form,
    pub(crate) shows_marks: bool,
    /// That of a picture for each step.
    pub(crate) pictures: Option<Layout>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// With the style of its headings.
    Text(Style),
    JsonLines,
}

/// What became of one record.
pub(crate) struct Traced {
    /// The steps, as far as they go.
    pub(crate) bytes: Vec<u8>,
    pub(crate) pictures: Vec<Vec<u8>>,
    pub(crate) steps: u64,
    pub(crate) is_readable: bool,
    /// What the solve covers, if the puzzle may have more rules than were read.
    pub(crate) caveat: Option<String>,
    /// How hard the puzzle is, in words.
    pub(crate) verdict: Result<String, Refusal>,
}

/// Why the steps stop short, or never start.
pub(crate) struct Refusal {
    /// The place and the cause.
    pub(crate) words: String,
    /// `None` if it is plain from the words what to do.
    pub(crate) cause: Option<RateError>,
}

impl Tracer {
    /// A result for each record of `source`.
    pub(crate) fn pass(self, job: &Job, source: Source) -> Pass<Vec<Traced>> {
        source.pass_in_pieces(job, PUZZLES_PER_PIECE, move |job, origins| {
            // One puzzle may take minutes, so the others must be free to move to another core.
            origins.par_iter().with_max_len(1).map(|&origin| self.trace(job, origin)).collect()
        })
    }

    pub(crate) fn trace(self, job: &Job, origin: Origin) -> Traced {
        let refused = |is_readable, refusal| Traced {
            bytes: Vec::new(),
            pictures: Vec::new(),
            steps: 0,
            is_readable,
            caveat: None,
            verdict: Err(refusal),
        };
        let puzzle = match origin.record.sudoku() {
            Ok(puzzle) => puzzle,
            Err(fault) => {
                return refused(false, Refusal { words: format!("{origin}: {fault}"), cause: None });
            }
        };
        let alphabet = if self.form == Form::JsonLines { Alphabet::Standard } else { origin.record.alphabet };
        let explained = Explanation::of(puzzle, self.scale, alphabet, job.solver.deadline());
        job.count_slow_puzzle();
        let explanation = match explained {
            Ok(explanation) => explanation,
            Err(error) => return refused(true, Refusal::of(origin, puzzle, error)),
        };
        let Self { scale, shows_marks, .. } = self;
        let trace = Trace { origin, puzzle, explanation: &explanation, scale, shows_marks };
        let pictures = |layout| steps::pictures(puzzle, explanation.steps(), alphabet, layout);
        Traced {
            bytes: match self.form {
                Form::Text(bold) => trace.text(bold).into_bytes(),
                Form::JsonLines => trace.json_lines(),
            },
            pictures: self.pictures.map(pictures).unwrap_or_default(),
            steps: explanation.steps().len() as u64,
            is_readable: true,
            caveat: origin.record.caveat().and_then(|caveat| caveat.remark(puzzle, true)),
            verdict: trace.verdict().map_err(|error| Refusal::of(origin, puzzle, error)),
        }
    }
}

impl Refusal {
    fn of(origin: Origin, puzzle: Sudoku, error: RateError) -> Self {
        let words = format!("cannot explain {origin}: {error}");
        match (error, puzzle.classic().and_then(Grid::clash)) {
            (RateError::NoSolution, Some(clash)) => Self {
                words: format!("{words}: there is {}", clash.in_words(origin.record.alphabet)),
                cause: None,
            },
            // Nothing mends a variant that has no solution.
            (RateError::NoSolution, _) if puzzle.variant().is_some() => Self { words, cause: None },
            _ => Self { words, cause: Some(error) },
        }
    }
}
