//! The jobs that give an answer for each of some grids in memory.

use rayon::prelude::*;

use super::source::PUZZLES_PER_BATCH;
use super::{Error, Fix, Job, Runner};
use crate::generate::{minimize, repair};
use crate::grid::{Alphabet, Grid};
use crate::rate::{self, Explanation, Grade, RateError, Scale};
use crate::solve::{Goal, Outcome, Verdict};
use crate::variant::{Sudoku, Variant};

/// Minimising asks dozens of questions about each puzzle, so fewer make a task.
const MINIMIZED_TOGETHER: usize = 1024;

/// Each of these gives an answer for each puzzle, in order, and fails only with [`Error::Cancelled`].
impl Runner {
    /// The outcomes of [`Solver::solve_all`](crate::Solver::solve_all), on all cores.
    ///
    /// ```
    /// use gridmill::corpus::Runner;
    /// use gridmill::{Goal, Grid, Shape};
    ///
    /// let puzzles = [Grid::empty(Shape::with_side(4)?)];
    /// assert_eq!(Runner::new().solve(&puzzles, Goal::VERDICT.counting_to(1000))?[0].count(), Some(288));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve(&self, puzzles: &[Grid], goal: Goal) -> Result<Vec<Outcome>, Error> {
        self.in_groups(puzzles, PUZZLES_PER_BATCH, |job, puzzles| job.solver.solve_all(puzzles, goal))
    }

    /// The grades of [`rate::rate`], on all cores.
    ///
    /// ```
    /// use gridmill::corpus::Runner;
    /// use gridmill::rate::{Difficulty, RateError, Scale};
    /// use gridmill::{Grid, Shape};
    ///
    /// let easy = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let grades = Runner::new().rate(&[easy, Grid::empty(Shape::CLASSIC)], Scale::Sukaku)?;
    /// assert_eq!(Difficulty::from(grades[0]?.rating), Difficulty::Easy);
    /// assert_eq!(grades[1], Err(RateError::MultipleSolutions));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(&self, puzzles: &[Grid], scale: Scale) -> Result<Vec<Result<Grade, RateError>>, Error> {
        self.one_by_one(puzzles, |job, puzzle| rate::rate_until(puzzle, scale, job.solver.deadline()))
    }

    /// The steps behind each level. A puzzle must have exactly one solution, and only a 9x9 heeds `scale`.
    ///
    /// ```
    /// use gridmill::corpus::Runner;
    /// use gridmill::rate::Scale;
    ///
    /// let text = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    /// let mut grid: gridmill::Grid = text.parse()?;
    /// let explanation = Runner::new().explain(&[grid.clone()], Scale::Sukaku)?.remove(0)?;
    /// for (cell, digit) in explanation.steps().iter().filter_map(|step| step.placement()) {
    ///     grid.set(cell, digit);
    /// }
    /// assert!(grid.is_solved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(
        &self,
        puzzles: &[Grid],
        scale: Scale,
    ) -> Result<Vec<Result<Explanation, RateError>>, Error> {
        self.explain_each(&Vec::from_iter(puzzles.iter().map(Sudoku::Classic)), scale)
    }

    /// The same for variants.
    pub fn explain_variants(
        &self,
        puzzles: &[Variant],
    ) -> Result<Vec<Result<Explanation, RateError>>, Error> {
        let puzzles = puzzles
            .iter()
            .map(|it| if it.is_classic() { Sudoku::Classic(it.givens()) } else { Sudoku::Variant(it) });
        self.explain_each(&Vec::from_iter(puzzles), Scale::default())
    }

    fn explain_each(
        &self,
        puzzles: &[Sudoku],
        scale: Scale,
    ) -> Result<Vec<Result<Explanation, RateError>>, Error> {
        self.one_by_one(puzzles, |job, &puzzle| {
            Explanation::of(puzzle, scale, Alphabet::Standard, job.solver.deadline())
        })
    }

    /// Each unique puzzle without its needless givens. Any other gives its verdict, and one whose time
    /// runs out gives [`Verdict::Undecided`].
    ///
    /// ```
    /// use gridmill::corpus::Runner;
    /// use gridmill::{Grid, Verdict};
    ///
    /// let puzzles: [Grid; 2] = ["1243342143122134".parse()?, "1...............".parse()?];
    /// let minimal = Runner::new().minimize(&puzzles)?;
    /// assert!(minimal[0].as_ref().is_ok_and(|puzzle| puzzle.clues() <= 6 && puzzle.is_part_of(&puzzles[0])));
    /// assert_eq!(minimal[1], Err(Verdict::Multiple));
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn minimize(&self, puzzles: &[Grid]) -> Result<Vec<Result<Grid, Verdict>>, Error> {
        self.in_groups(puzzles, MINIMIZED_TOGETHER, |job, puzzles| {
            let outcomes = job.solver.solve_all(puzzles, Goal::VERDICT);
            let verdicts = outcomes.iter().map(Outcome::verdict);
            let unique =
                puzzles.iter().zip(verdicts.clone()).filter(|&(_, verdict)| verdict == Verdict::Unique);
            let unique: Vec<Grid> = unique.map(|(puzzle, _)| puzzle.clone()).collect();
            let mut minimal = minimize::minimize(&unique, job.solver).into_iter();
            let answer = |verdict| match verdict {
                Verdict::Unique => minimal.next().flatten().ok_or(Verdict::Undecided),
                verdict => Err(verdict),
            };
            verdicts.map(answer).collect()
        })
    }

    /// The few edits that leave each puzzle with exactly one solution, or `None` where the time runs
    /// out. A single edit is found whenever there is one, and a unique puzzle needs none.
    ///
    /// ```
    /// use gridmill::corpus::Runner;
    /// use gridmill::{Goal, Grid, Solver, Verdict};
    ///
    /// let mut puzzle: Grid = "11....2..3.....4".parse()?;
    /// let fix = Runner::new().repair(&[puzzle.clone()])?.remove(0).unwrap();
    /// assert_eq!(fix.edits().len(), 1);
    /// fix.edits().for_each(|(cell, digit)| puzzle.set(cell, digit));
    /// assert_eq!(Solver::new().solve(&puzzle, Goal::VERDICT).verdict(), Verdict::Unique);
    /// # Ok::<(), gridmill::corpus::Error>(())
    /// ```
    pub fn repair(&self, puzzles: &[Grid]) -> Result<Vec<Option<Fix>>, Error> {
        self.one_by_one(puzzles, |job, puzzle| repair::fix(puzzle, job.solver, job.solver.deadline()))
    }

    fn one_by_one<P: Sync, T: Send>(
        &self,
        puzzles: &[P],
        work: impl Fn(&Job, &P) -> T + Sync,
    ) -> Result<Vec<T>, Error> {
        self.in_groups(puzzles, 1, |job, puzzle| vec![work(job, &puzzle[0])])
    }

    /// Each group is a task of its own, so that none waits behind a slow one while a core is free.
    pub(super) fn in_groups<P: Sync, T: Send>(
        &self,
        puzzles: &[P],
        size: usize,
        work: impl Fn(&Job, &[P]) -> Vec<T> + Sync,
    ) -> Result<Vec<T>, Error> {
        let job = self.start();
        job.expect(puzzles.len() as u64);
        let groups = puzzles.par_chunks(size).with_max_len(1).map(|group| {
            let answers = if job.halt().is_raised() { Vec::new() } else { work(&job, group) };
            job.advance(group.len() as u64, group.len() as u64);
            answers
        });
        let mut groups = groups.collect::<Vec<_>>().into_iter();
        let mut answers = groups.next().unwrap_or_default();
        groups.for_each(|group| answers.extend(group));
        self.unless_cancelled(answers)
    }
}
