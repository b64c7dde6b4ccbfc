//! A [`Board`] as clauses for a SAT solver.

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Ending;
use super::board::Board;
use super::geometry::{Candidate, positions};
use crate::deadline::Deadline;
use crate::grid::Grid;

/// A longer memory than the library's usual one is quicker on large grids.
const ACTIVITY_DECAY: f64 = 0.99;

/// Tells the solver when to stop.
struct Allowance {
    conflicts: u64,
    deadline: Deadline,
}

impl Callbacks for Allowance {
    fn on_new_clause(&mut self, _: &[Lit], kind: ClauseKind) {
        self.conflicts = self.conflicts.saturating_sub(matches!(kind, ClauseKind::Learnt).into());
    }

    fn stop(&self) -> bool {
        self.conflicts == 0 || self.deadline.has_passed()
    }
}

/// A solver whose variables are the candidates left on a board. It keeps what it learns from one
/// question to the next.
pub(super) struct Sat {
    solver: Solver<Allowance>,
    /// By cell, then by digit. Those of placed and of removed candidates are constants.
    literals: Vec<Lit>,
    side: usize,
    clause: Vec<Lit>,
}

impl Sat {
    pub(super) fn new(board: &Board, deadline: Deadline) -> Self {
        let shape = board.geometry.shape;
        let (cells, side) = (shape.cell_count(), shape.side());
        let options = SolverOpts { var_decay: ACTIVITY_DECAY, ..SolverOpts::default() };
        let mut solver = Solver::new(options, Allowance { conflicts: u64::MAX, deadline });
        // Every decision places a candidate: that settles four groups, where a removal settles none.
        let mut variable = || Lit::new(solver.new_var(lbool::TRUE, true), true);
        let truth = variable();
        let mut literals = vec![!truth; cells * side];
        for (cell, literals) in literals.chunks_mut(side).enumerate() {
            match board.sets()[cell] {
                0 => literals[Candidate::held_by(board.grid().digits(), cell).digit()] = truth,
                set => positions(set).for_each(|digit| literals[digit] = variable()),
            }
        }
        let mut sat = Self { solver, literals, side, clause: Vec::new() };
        sat.add(&[truth]);
        for (group, &set) in board.sets().iter().enumerate().filter(|&(_, &set)| set != 0) {
            let members: Vec<Lit> =
                board.geometry.members(group, set).map(|member| sat.literal(member)).collect();
            sat.exactly_one(&members);
        }
        sat
    }

    /// From now on, gives up after so many conflicts.
    pub(super) fn allow(&mut self, conflicts: u64) {
        self.solver.cb_mut().conflicts = conflicts;
    }

    /// Rules out the solutions that hold all of `region`.
    pub(super) fn forbid(&mut self, region: &[Candidate]) {
        let clause: Vec<Lit> = region.iter().map(|&candidate| !self.literal(candidate)).collect();
        self.add(&clause);
    }

    /// Looks for a solution of `board`, which must be as it was when the clauses were made.
    pub(super) fn solve(&mut self, board: &Board) -> Result<Grid, Ending> {
        match self.solver.solve_limited(&[]) {
            status if status == lbool::TRUE => Ok(self.model(board)),
            status if status == lbool::FALSE => Err(Ending::Exhausted),
            _ => Err(Ending::GaveUp),
        }
    }

    fn model(&self, board: &Board) -> Grid {
        let mut grid = board.grid().clone();
        for candidate in board.candidates() {
            if self.solver.value_lit(self.literal(candidate)) == lbool::TRUE {
                grid.digits_mut()[candidate.cell()] = candidate.digit() as u8 + 1;
            }
        }
        grid
    }

    fn literal(&self, candidate: Candidate) -> Lit {
        self.literals[candidate.cell() * self.side + candidate.digit()]
    }

    fn exactly_one(&mut self, literals: &[Lit]) {
        self.add(literals);
        for (at, &first) in literals.iter().enumerate() {
            for &second in &literals[..at] {
                self.add(&[!first, !second]);
            }
        }
    }

    fn add(&mut self, literals: &[Lit]) {
        self.clause.clear();
        self.clause.extend_from_slice(literals);
        // A contradiction is remembered, and comes out as the next answer.
        self.solver.add_clause_reuse(&mut self.clause);
    }
}
