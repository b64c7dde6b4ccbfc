//! A [`Board`] as clauses for a SAT solver.

use batsat::{Callbacks, Lit, Solver, SolverInterface, SolverOpts, lbool};

use super::Ending;
use super::board::Board;
use super::geometry::Candidate;
use crate::deadline::Deadline;
use crate::grid::Grid;

impl Callbacks for Deadline {
    fn stop(&self) -> bool {
        self.has_passed()
    }
}

/// A solver whose variables are the candidates left on a board. It keeps what it learns from one
/// question to the next.
pub(super) struct Sat {
    solver: Solver<Deadline>,
    /// By cell, then by digit.
    literals: Vec<Lit>,
    side: usize,
    clause: Vec<Lit>,
}

impl Sat {
    pub(super) fn new(board: &Board, deadline: Deadline) -> Self {
        let shape = board.geometry.shape;
        let mut sat = Self {
            solver: Solver::new(SolverOpts::default(), deadline),
            literals: vec![Lit::UNDEF; shape.cell_count() * shape.side()],
            side: shape.side(),
            clause: Vec::new(),
        };
        for candidate in board.candidates() {
            sat.literals[candidate.cell() * sat.side + candidate.digit()] =
                Lit::new(sat.solver.new_var_default(), true);
        }
        for (group, &set) in board.sets().iter().enumerate().filter(|&(_, &set)| set != 0) {
            let members: Vec<Lit> =
                board.geometry.members(group, set).map(|member| sat.literal(member)).collect();
            sat.exactly_one(&members);
        }
        sat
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
