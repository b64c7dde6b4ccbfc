//! A puzzle's propagators: running them until nothing changes, and asking one for its reasons.

use super::board::{Board, Cause, DeadEnd, Literal, Set, Sets, Step, Var, is_single};
use super::cells::Cells;
use super::clauses::Clauses;
use super::group::Group;
use super::link::{Link, Partners};
use super::sum::Sum;
use super::walk::Walk;

/// What follows from a change to one variable.
#[derive(Clone, Default)]
pub(super) struct Wiring {
    /// The cells that differ from it.
    pub(super) peers: Vec<Var>,
    pub(super) links: Vec<u32>,
}

pub(super) struct Network {
    pub(super) wiring: Vec<Wiring>,
    pub(super) sees: Vec<Cells>,
    pub(super) links: Vec<Link>,
    pub(super) partners: Vec<Partners>,
    pub(super) groups: Vec<Group>,
    pub(super) sums: Vec<Sum>,
    pub(super) walks: Vec<Walk>,
    pub(super) clauses: Clauses,
    /// A bit for each group, sum and walk, in that order, that has yet to see a change.
    pub(super) due: Vec<u64>,
    /// For each variable, the bits that it sets in `due`.
    pub(super) wakes: Vec<u64>,
    pub(super) marks: Vec<u8>,
}

impl Network {
    /// Draws every consequence of the steps from `seen` on.
    pub(super) fn propagate(&mut self, board: &mut Board, seen: usize) -> Result<(), DeadEnd> {
        self.run(board, seen).inspect_err(|_| self.due.fill(0))
    }

    fn run(&mut self, board: &mut Board, mut seen: usize) -> Result<(), DeadEnd> {
        let mut clauses_seen = seen;
        loop {
            while let Some(&Step { var, left, .. }) = board.trail.get(seen) {
                seen += 1;
                // Otherwise a later step does the same work.
                if left == board.sets[var] {
                    self.follow(var, left, board)?;
                }
            }
            let first_due = self.due.iter().position(|&word| word != 0);
            if let Some(at) = first_due {
                let bit = self.due[at].trailing_zeros() as usize;
                self.due[at] &= !(1 << bit);
                self.wake(at * 64 + bit, board)?;
                continue;
            }
            while seen == board.trail.len() {
                let Some(&Step { var, left, .. }) = board.trail.get(clauses_seen) else { return Ok(()) };
                clauses_seen += 1;
                if left == board.sets[var] {
                    self.clauses.propagate(var, board)?;
                }
            }
        }
    }

    #[inline]
    fn follow(&mut self, var: Var, left: Set, board: &mut Board) -> Result<(), DeadEnd> {
        let wiring = &self.wiring[usize::from(var)];
        if is_single(left) {
            for peers in wiring.peers.chunks(64) {
                // Which peers hold the digit is unpredictable, so they are found without a branch.
                let mut holders = peers
                    .iter()
                    .rev()
                    .fold(0u64, |holders, &peer| holders << 1 | u64::from(board.sets[peer] & left != 0));
                while holders != 0 {
                    board.narrow(peers[holders.trailing_zeros() as usize], !left, Cause::Peer(var))?;
                    holders &= holders - 1;
                }
            }
        }
        for &id in &wiring.links {
            let link = self.links[id as usize];
            board.narrow(link.to, self.partners[link.forth as usize].of(left), Cause::Link(id))?;
        }
        let wakes = &self.wakes[usize::from(var) * self.due.len()..];
        self.due.iter_mut().zip(wakes).for_each(|(due, wakes)| *due |= wakes);
        Ok(())
    }

    #[inline]
    fn wake(&mut self, mut id: usize, board: &mut Board) -> Result<(), DeadEnd> {
        if let Some(group) = self.groups.get(id) {
            return group.propagate(id as u32, &self.groups, board);
        }
        id -= self.groups.len();
        if let Some(sum) = self.sums.get(id) {
            return sum.propagate(id as u32, board);
        }
        id -= self.sums.len();
        self.walks[id].propagate(id as u32, board, &mut self.marks)
    }

    /// Lists earlier losses from which it follows that the step's variable is none of `values`, which the
    /// step took. `sets` are as they were before it. Given a choice, it prefers what is `blamed` already.
    ///
    /// Returns all the values that those losses rule out.
    pub(super) fn explain(
        &mut self,
        step: Step,
        values: Set,
        sets: &Sets,
        blamed: &Sets,
        premises: &mut Vec<Literal>,
    ) -> Set {
        let var = step.var;
        premises.clear();
        match step.cause {
            Cause::Assumed => unreachable!("an assumption has no reason"),
            Cause::Peer(peer) => premises.push(Literal { var: peer, set: !values }),
            Cause::Link(id) => {
                let link = self.links[id as usize];
                let set = self.partners[link.back as usize].of(values) | blamed[link.from] & !sets[link.from];
                premises.push(Literal { var: link.from, set });
                return !self.partners[link.forth as usize].of(!set);
            }
            Cause::LastPlace(id, digit) => {
                self.groups[id as usize].explain_places(digit, |cell| cell == var, premises);
                return !(1 << digit);
            }
            Cause::Confined(id, digit) => {
                let group = &self.groups[id as usize];
                group.explain_places(
                    digit,
                    |cell| sets[cell] >> digit & 1 != 0 || self.sees[usize::from(var)].contains(cell),
                    premises,
                );
            }
            Cause::Unchosen(id) => self.groups[id as usize].explain_unchosen(values, premises),
            Cause::Unfit(id) => self.groups[id as usize].explain_unfit(values, sets, blamed, premises),
            Cause::Sum(id) => return self.sums[id as usize].explain(var, values, sets, blamed, premises),
            Cause::Walk(id) => {
                self.walks[id as usize].explain(var, values, sets, blamed, &mut self.marks, premises)
            }
            Cause::Clause(id) => {
                let mut ruled_out = values;
                for &literal in self.clauses.literals(id) {
                    if literal.var == var { ruled_out = !literal.set } else { premises.push(literal) }
                }
                return ruled_out;
            }
        }
        values
    }
}
