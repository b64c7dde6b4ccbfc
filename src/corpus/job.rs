//! One run of a job: its solver, its way to stop, and how far it is.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use crate::halt::{Halt, Switch};
use crate::solve::Solver;
use crate::study::{Findings, Origin, Row, Study};
use crate::variant::Sudoku;
use crate::write::{Encoded, Encoder};

pub(super) type Hook = Arc<dyn Fn(Progress) + Send + Sync>;

/// How far a job is. Neither figure ever falls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    puzzles: u64,
    work: u64,
    total_work: Option<u64>,
}

impl Progress {
    /// The puzzles, and unreadable records, that are done with.
    pub fn puzzles(self) -> u64 {
        self.puzzles
    }

    /// The share of the work that is done, from 0 to 1; of files, by their size. `None` for a
    /// stream, and while the files are being measured.
    pub fn fraction(self) -> Option<f64> {
        self.total_work.map(|total| if self.work < total { self.work as f64 / total as f64 } else { 1.0 })
    }
}

/// What the tasks of one run share.
#[derive(Clone)]
pub(crate) struct Job {
    /// It obeys the job's halt.
    pub(crate) solver: Solver,
    switch: Arc<Switch>,
    meter: Option<Arc<Mutex<Meter>>>,
}

struct Meter {
    hook: Hook,
    /// Of the batches that have been handed over.
    taken: Progress,
    /// Puzzles that slow work has finished, counted before their batch is handed over.
    slow_puzzles: u64,
    /// The work that one of those stands for, by the latest batch.
    work_per_puzzle: u64,
    /// The most work that the hook has been told of.
    told: u64,
}

impl Job {
    pub(super) fn new(solver: Solver, hook: Option<Hook>) -> Self {
        let meter =
            |hook| Meter { hook, taken: Progress::default(), slow_puzzles: 0, work_per_puzzle: 1, told: 0 };
        let switch = Arc::new(Switch::new());
        Self {
            solver: solver.obeying(switch.halt()),
            switch,
            meter: hook.map(meter).map(Mutex::new).map(Arc::new),
        }
    }

    pub(crate) fn halt(&self) -> Halt {
        self.switch.halt()
    }

    /// The same job, for work on puzzles that are not those of the input.
    pub(crate) fn unmetered(&self) -> Self {
        Self { meter: None, ..self.clone() }
    }

    /// The findings for each puzzle.
    pub(crate) fn study(&self, study: Study, puzzles: &[Sudoku]) -> Vec<Findings> {
        Study { solver: study.solver.obeying(self.halt()), ..study }.of(puzzles, &|| self.count_slow_puzzle())
    }

    /// The bytes of each new puzzle, with the record that it came of, if any. `study` is `None` if no column needs one.
    pub(crate) fn encode<'a>(
        &self,
        puzzles: impl Iterator<Item = (Sudoku<'a>, Option<Origin<'a>>)>,
        study: Option<Study>,
        encoder: &Encoder,
    ) -> Encoded {
        let (puzzles, origins): (Vec<_>, Vec<_>) = puzzles.unzip();
        let findings = study
            .map_or_else(|| vec![Findings::default(); puzzles.len()], |study| self.study(study, &puzzles));
        let mut encoded = Encoded::default();
        for (puzzle, origin) in puzzles.into_iter().zip(&findings).zip(origins) {
            encoder.push(&Row { puzzle: Some(puzzle), origin }, &mut encoded);
        }
        encoded
    }

    /// States the total work, in any unit.
    pub(super) fn expect(&self, total_work: u64) {
        self.tell(|meter| meter.taken.total_work = Some(total_work));
    }

    /// Finds the total work on a thread of its own, if anybody would be told.
    pub(super) fn measure(&self, total_work: impl FnOnce() -> Option<u64> + Send + 'static) {
        if self.meter.is_some() {
            let job = self.clone();
            // Without a thread, the fraction stays unknown.
            let _ = thread::Builder::new().spawn(move || total_work().map(|total| job.expect(total)));
        }
    }

    /// Tells of a batch that is about to be worked on.
    pub(super) fn expect_batch(&self, work: u64, puzzles: u64) {
        self.tell(|meter| meter.work_per_puzzle = work.checked_div(puzzles).unwrap_or(0));
    }

    /// Counts one puzzle of a batch that is still being worked on.
    pub(super) fn count_slow_puzzle(&self) {
        self.tell(|meter| meter.slow_puzzles += 1);
    }

    pub(super) fn advance(&self, work: u64, puzzles: u64) {
        self.tell(|meter| {
            meter.taken.work += work;
            meter.taken.puzzles += puzzles;
        });
    }

    fn tell(&self, change: impl FnOnce(&mut Meter)) {
        let Some(meter) = self.meter.as_ref().filter(|_| !self.halt().is_raised()) else { return };
        let mut meter = meter.lock().unwrap_or_else(PoisonError::into_inner);
        change(&mut meter);
        let Meter { taken, slow_puzzles, work_per_puzzle, told, .. } = *meter;
        meter.told = told.max(taken.work).max(slow_puzzles * work_per_puzzle);
        (meter.hook)(Progress { puzzles: taken.puzzles.max(slow_puzzles), work: meter.told, ..taken });
    }
}
