//! The neighbours of each puzzle. Workers search and judge a few parts of a neighbourhood at a time, and the caller
//! drops the repeats in order.

use std::iter;
use std::sync::Arc;

use super::select::{Judge, Ruling};
use super::{Entry, Error, Job, Pass, Runner, Selection, Source};
use crate::batch;
use crate::canon::GridSet;
use crate::generate::Impossible;
use crate::generate::near::{self, Part, Reach};
use crate::grid::Grid;
use crate::halt::Halt;
use crate::read::{Batch, Location};
use crate::variant::Sudoku;

/// The cost of the parts in a task doubles from the first to the second, so that output starts soon.
const SMALL_TASK: usize = 24;
const FULL_TASK: usize = 1536;

/// The puzzles that [`Runner::near`] finds.
#[derive(Clone, Debug)]
pub struct Neighbourhood {
    reach: Reach,
    selection: Selection,
}

impl Neighbourhood {
    /// Every other unique puzzle that comes of removing `remove` givens and adding `add`: what collectors call
    /// {-R+A}. A given may return to its cell with another digit.
    ///
    /// # Errors
    ///
    /// If either is above 2.
    pub fn new(remove: usize, add: usize) -> Result<Self, Error> {
        if remove.max(add) > Reach::MOST {
            return Err(Impossible(format!(
                "at most {} givens can be removed, and as many added",
                Reach::MOST
            ))
            .into());
        }
        Ok(Self { reach: Reach { remove, add }, selection: Selection::new() })
    }

    /// Only the neighbours that `selection` wants.
    #[must_use]
    pub fn with_selection(self, selection: Selection) -> Self {
        Self { selection, ..self }
    }
}

/// A unique puzzle near one of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Neighbour {
    /// Its givens.
    pub puzzle: Grid,
    /// The first puzzle of the input that it is near.
    pub origin: Location,
}

/// What one task found. Each number is that of a record in its batch.
#[derive(Default)]
pub(crate) struct Haul {
    pub(crate) selected: Vec<(usize, Grid)>,
    /// Why some neighbours of a record are missing.
    pub(crate) undecided: Vec<(usize, String)>,
    pub(crate) rejected: u64,
    pub(crate) repeats: u64,
    last_record: usize,
}

/// One run over the batches of [`Hunt::read`], which it is given to explore one after another.
pub(crate) struct Hunt {
    reach: Reach,
    judge: Arc<Judge>,
    seen: GridSet,
    wanted: u64,
    /// The rest is about the latest batch.
    hauls: Box<dyn Iterator<Item = Haul> + Send>,
    records: usize,
    done: usize,
    last_undecided: Option<usize>,
}

impl Hunt {
    pub(crate) fn new(Neighbourhood { reach, selection }: Neighbourhood) -> Self {
        let (wanted, judge) = (selection.limit.unwrap_or(u64::MAX), Arc::new(Judge::new(selection)));
        let (hauls, seen) = (Box::new(iter::empty()), GridSet::default());
        Self { reach, judge, seen, wanted, hauls, records: 0, done: 0, last_undecided: None }
    }

    pub(crate) fn read(job: &Job, mut source: Source) -> Pass<Batch> {
        source.options.classic_only = Some("near");
        source.pass(job, |_, batch| batch)
    }

    pub(crate) fn explore(&mut self, job: &Job, batch: &Batch) {
        let (reach, judge, job, halt) = (self.reach, Arc::clone(&self.judge), job.unmetered(), job.halt());
        let may_matter = |puzzle: &&Grid| {
            let clues = (puzzle.clues() + reach.add).checked_sub(reach.remove);
            clues.is_some_and(|clues| judge.may_select(puzzle.shape(), clues))
        };
        let puzzles =
            batch.records.iter().map(|record| record.puzzle.as_ref().ok().filter(may_matter).cloned());
        let parts = Vec::from_iter(puzzles).into_iter().enumerate().flat_map(move |(at, puzzle)| {
            iter::repeat(at).zip(puzzle.into_iter().flat_map(move |puzzle| reach.parts(puzzle)))
        });
        // Rating outweighs the search, and would be wasted on all that is under way when a limit is reached.
        let largest = if self.judge.needs_level { SMALL_TASK } else { FULL_TASK };
        let tasks = in_tasks(parts, largest).take_while(move |_| !halt.is_raised());
        // The end of a batch must not halt the job.
        self.hauls = batch::map_in_order(tasks, Halt::NEVER, move |task| work(&job, &judge, task));
        (self.records, self.done, self.last_undecided) = (batch.records.len(), 0, None);
    }

    /// `None` at the end of the batch, or at the limit.
    pub(crate) fn next_haul(&mut self, job: &Job) -> Option<Haul> {
        let mut haul = if self.is_over() { None } else { self.hauls.next() }?;
        haul.selected.retain(|(_, puzzle)| {
            let is_wanted = self.wanted > 0;
            let is_new = is_wanted && self.seen.insert(puzzle);
            self.wanted -= u64::from(is_new);
            haul.repeats += u64::from(is_wanted && !is_new);
            is_new
        });
        haul.undecided.retain(|&(at, _)| self.last_undecided.replace(at) != Some(at));
        (self.done..haul.last_record).for_each(|_| job.count_slow_puzzle());
        self.done = haul.last_record;
        Some(haul)
    }

    /// Whether the limit is reached.
    pub(crate) fn is_over(&self) -> bool {
        self.wanted == 0
    }

    /// After the last haul, how many of the batch's records were looked at.
    pub(crate) fn records_reached(&self) -> usize {
        if self.is_over() { self.done + 1 } else { self.records }
    }
}

/// Parts, and the record of each.
type Task = (Vec<usize>, Vec<Part>);

fn in_tasks(mut parts: impl Iterator<Item = (usize, Part)>, largest: usize) -> impl Iterator<Item = Task> {
    iter::successors(Some(SMALL_TASK), move |cost| Some(largest.min(2 * cost))).map_while(move |most| {
        let (mut task, mut cost) = (Task::default(), 0);
        while cost < most
            && let Some((at, part)) = parts.next()
        {
            cost += part.cost();
            task.extend([(at, part)]);
        }
        (cost > 0).then_some(task)
    })
}

fn work(job: &Job, judge: &Judge, (records, parts): Task) -> Haul {
    let mut haul = Haul { last_record: records.last().copied().unwrap_or(0), ..Haul::default() };
    let mut found = Vec::new();
    for (at, neighbours) in records.into_iter().zip(near::search(&parts, job.solver)) {
        match neighbours {
            Some(neighbours) => found.extend(iter::repeat(at).zip(neighbours)),
            None => haul.undecided.push((at, "the search timed out".into())),
        }
    }
    let rulings = judge.rule(job, &Vec::from_iter(found.iter().map(|(_, puzzle)| Sudoku::Classic(puzzle))));
    for ((at, puzzle), ruling) in found.into_iter().zip(rulings) {
        match ruling {
            Ruling::Selected(_) => haul.selected.push((at, puzzle)),
            Ruling::Minimized(minimal) => haul.selected.push((at, (*minimal).as_ref().givens().clone())),
            Ruling::Rejected => haul.rejected += 1,
            Ruling::Undecided(cause) => haul.undecided.push((at, cause)),
        }
    }
    haul.undecided.sort_by_key(|&(at, _)| at);
    haul
}

impl Runner {
    /// The neighbours of each puzzle of `source`, as by `gridmill near`. Each comes once, so memory grows with their
    /// number. A record that cannot be read, a variant, or a puzzle for some of whose neighbours the time runs out is
    /// an error, and the rest follow.
    ///
    /// ```
    /// use gridmill::corpus::{Neighbourhood, Runner, Source};
    ///
    /// let source = Source::grids(["1.....2..3.....4".parse()?]);
    /// let one_more: Vec<_> = Runner::new().near(source, &Neighbourhood::new(0, 1)?).collect::<Result<_, _>>()?;
    /// assert_eq!((one_more.len(), one_more[0].puzzle.to_string().as_str()), (12, "12....2..3.....4"));
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn near(
        &self,
        source: Source,
        neighbourhood: &Neighbourhood,
    ) -> impl Iterator<Item = Result<Neighbour, Error>> + Send + use<> {
        let job = self.start();
        let (mut batches, mut hunt) = (Hunt::read(&job, source), Hunt::new(neighbourhood.clone()));
        let mut entries: Vec<Entry> = Vec::new();
        self.until_cancelled(iter::from_fn(move || {
            let Some(haul) = hunt.next_haul(&job) else {
                let batch = if hunt.is_over() { None } else { batches.next() }?;
                hunt.explore(&job, &batch);
                entries = Entry::each_of(batch).collect();
                return Some(
                    entries.iter().filter_map(|entry| entry.clone().readable().err().map(Err)).collect(),
                );
            };
            let place = |at: usize| entries[at].location().clone();
            let found =
                haul.selected.into_iter().map(|(at, puzzle)| Ok(Neighbour { puzzle, origin: place(at) }));
            let missed = haul
                .undecided
                .into_iter()
                .map(|(at, cause)| Err(Error::Undecided { location: place(at), cause }));
            Some(found.chain(missed).collect())
        }))
    }
}
