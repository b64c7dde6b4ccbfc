//! Finding the repeats among puzzles that are being studied.

use std::ops::ControlFlow;

use super::{Likeness, Role, Sieve};
use crate::corpus::{Job, Pass, Source, puzzles_of};
use crate::read::Batch;
use crate::study::{Findings, Study};

/// What makes a repeat, and the puzzles that have been met so far.
pub(crate) struct Comparison {
    pub(crate) likeness: Likeness,
    pub(crate) sieve: Sieve,
}

impl Comparison {
    pub(crate) fn new(likeness: Likeness) -> Self {
        Self { likeness, sieve: Sieve::new(true) }
    }

    /// Each batch of `source` with the findings of `study`, which also name the original of each repeat.
    pub(crate) fn pass(self, job: &Job, source: Source, study: Study) -> Pass<(Batch, Vec<Findings>)> {
        let Self { likeness, mut sieve } = self;
        let pass = source
            .pass(job, move |job, batch| (job.study(study, &puzzles_of(&batch)), likeness.keyed(job, batch)));
        pass.then(move |(mut findings, keyed)| {
            let fates = sieve.sift(&keyed, Role::Input);
            for (findings, original) in
                findings.iter_mut().zip(fates).filter_map(|(it, fate)| Some((it, fate.original?)))
            {
                findings.set_original(original);
            }
            ControlFlow::Continue((keyed.batch, findings))
        })
    }
}
