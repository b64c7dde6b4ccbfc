//! From constraints to propagators.

use foldhash::HashMap;

use super::bank::Bank;
use super::board::{Board, Cause, DeadEnd, NO_VAR, Set, Var};
use super::cells::Cells;
use super::clauses::Clauses;
use super::derive::Sources;
use super::equation::Equation;
use super::group::Group;
use super::link::{Link, Partners};
use super::mixes::Mixes;
use super::network::{Agenda, Kind, Network, Wiring};
use super::row::WIDTH;
use super::sum::Sum;
use super::walk::Walk;
use crate::variant::Spot;
use crate::variant::constraint::{Automaton, Constraint, Relation, digits_where};

/// No more than these shape the sums, so that a set of them fits a word.
const MOST_HOUSES: usize = 64;

pub(super) struct Builder {
    side: usize,
    pub(super) board: Board,
    network: Network,
    houses: Vec<Cells>,
    /// The puzzle's own.
    sums: Vec<Equation>,
    /// The number of each relation's [`Partners`], and of its reverse's.
    relations: HashMap<Relation, [u32; 2]>,
    differ: Relation,
}

impl Builder {
    /// Takes the candidates, the houses and which cells differ, since the other propagators rest on those.
    pub(super) fn new(side: usize, constraints: &[Constraint]) -> Result<Self, DeadEnd> {
        let mut builder = Self {
            side,
            board: Board::new(side),
            network: Network { sees: vec![Cells::default(); side * side], ..Network::default() },
            houses: Vec::new(),
            sums: Vec::new(),
            relations: HashMap::default(),
            differ: Relation::new(side, |a, b| a != b),
        };
        let (equal, mut twins) = (Relation::new(side, |a, b| a == b), Vec::new());
        for constraint in constraints {
            match *constraint {
                Constraint::Within(cell, digits) => builder.within(cell.into(), digits)?,
                Constraint::Distinct(ref cells) => builder.distinct(cells)?,
                Constraint::Pair(cells, relation) if relation == equal => twins.push(cells.map(Var::from)),
                Constraint::Pair(cells, relation)
                    if (1..=side).all(|digit| !relation.holds(digit, digit)) =>
                {
                    builder.distinct(&cells)?;
                }
                _ => {}
            }
        }
        twins.into_iter().try_for_each(|twins| builder.share_peers(twins))?;
        builder.network.houses = builder.network.groups.len();
        builder.houses = builder.network.groups.iter().map(|house| house.members).take(MOST_HOUSES).collect();
        Ok(builder)
    }

    /// Takes what [`Builder::new`] left of a constraint.
    pub(super) fn add(&mut self, constraint: &Constraint) -> Result<(), DeadEnd> {
        match *constraint {
            Constraint::Within(..) | Constraint::Distinct(_) => Ok(()),
            Constraint::Run(ref cells) => self.run(set_of(cells)),
            Constraint::Pair([a, b], relation) => self.pair(a.into(), b.into(), relation),
            Constraint::Sum { ref terms, total } => {
                let sum =
                    Equation::new(terms.iter().map(|&(cell, weight)| (cell.into(), weight)).collect(), total);
                self.sums.push(sum.clone());
                self.sum(sum)
            }
            Constraint::Walk(ref cells, automaton) => self.walk(cells, automaton),
        }
    }

    pub(super) fn add_derived_sums(&mut self) -> Result<(), DeadEnd> {
        self.network.own_sums = self.network.sums.len();
        let (sees, sets) = (&self.network.sees, &self.board.sets);
        let derived = Sources { sums: &self.sums, houses: &self.houses, sees, sets }.derive();
        derived.into_iter().try_for_each(|sum| self.sum(sum))
    }

    fn within(&mut self, cell: Var, digits: Set) -> Result<(), DeadEnd> {
        self.board.narrow(cell, digits, Cause::Assumed)
    }

    fn distinct(&mut self, cells: &[Spot]) -> Result<(), DeadEnd> {
        let members = set_of(cells);
        require(members.len() == cells.len() && cells.len() <= self.side)?;
        for &cell in cells {
            let sees = &mut self.network.sees[usize::from(cell)];
            *sees = *sees | (members - Cells::of(&[cell.into()]));
        }
        if cells.len() == self.side {
            self.network.groups.push(Group::new(members, Mixes::runs(self.side, self.side), None));
        }
        Ok(())
    }

    /// Two cells that are equal differ from the same others.
    fn share_peers(&mut self, twins: [Var; 2]) -> Result<(), DeadEnd> {
        let [a, b] = twins.map(usize::from);
        let (sees, twins) = (&mut self.network.sees, Cells::of(&twins));
        let peers = sees[a] | sees[b];
        (sees[a], sees[b]) = (peers, peers);
        peers.iter().map(usize::from).for_each(|peer| sees[peer] = sees[peer] | twins);
        require((peers & twins).is_empty())
    }

    fn has_room_for_cage(&self) -> bool {
        self.board.vars < usize::from(NO_VAR)
    }

    fn cage(&mut self, members: Cells, mixes: Mixes) -> Result<(), DeadEnd> {
        require(!mixes.all().is_empty())?;
        let choice = self.board.add_var(mixes.all().len());
        self.network.groups.push(Group::new(members, mixes, Some(choice)));
        Ok(())
    }

    fn run(&mut self, members: Cells) -> Result<(), DeadEnd> {
        if self.has_room_for_cage() {
            return self.cage(members, Mixes::runs(members.len(), self.side));
        }
        let near = Relation::new(self.side, |a, b| a.abs_diff(b) < members.len());
        members
            .iter()
            .try_for_each(|a| members.iter().filter(|&b| a < b).try_for_each(|b| self.pair(a, b, near)))
    }

    fn pair(&mut self, a: Var, b: Var, mut relation: Relation) -> Result<(), DeadEnd> {
        if a == b {
            return self.within(a, digits_where(self.side, |digit| relation.holds(digit, digit)));
        }
        if self.network.sees[usize::from(a)].contains(b) {
            relation.0.iter_mut().zip(self.differ.0).for_each(|(partners, others)| *partners &= others);
            if relation == self.differ {
                return Ok(());
            }
        }
        let partners = &mut self.network.partners;
        let [forth, back] = *self.relations.entry(relation).or_insert_with(|| {
            let reverse = Relation::new(self.side, |a, b| relation.holds(b, a));
            partners.extend([Partners::new(&relation), Partners::new(&reverse)]);
            [partners.len() as u32 - 2, partners.len() as u32 - 1]
        });
        let links = [Link { from: a, to: b, forth, back }, Link { from: b, to: a, forth: back, back: forth }];
        self.network.links.extend(links);
        Ok(())
    }

    /// Chooses the strongest propagator that the sum allows.
    fn sum(&mut self, sum: Equation) -> Result<(), DeadEnd> {
        let (side, total, members) = (self.side, sum.total, sum.cells().collect::<Cells>());
        let is_cage = sum.terms.iter().all(|&(_, weight)| weight == 1) && sum.is_distinct(&self.network.sees);
        let digits = || sum.cells().fold(0, |digits, cell| digits | self.board.sets[cell]);
        let may_be_cage = is_cage && sum.terms.len() > 1 && self.has_room_for_cage();
        if let Some(mixes) = may_be_cage.then(|| Mixes::with_total(digits(), members.len(), total)).flatten()
        {
            return self.cage(members, mixes);
        }
        match sum.terms[..] {
            [] => require(total == 0),
            [(cell, weight)] => self.within(cell, digits_where(side, |digit| weight * digit as i64 == total)),
            [(a, x), (b, y)] => {
                self.pair(a, b, Relation::new(side, |a, b| x * a as i64 + y * b as i64 == total))
            }
            _ => {
                self.network.sums.push(Sum::new(sum, &self.network.sees, &self.houses));
                Ok(())
            }
        }
    }

    fn walk(&mut self, cells: &[Spot], automaton: Automaton) -> Result<(), DeadEnd> {
        if cells.is_empty() {
            return require(
                automaton.starts(self.side).iter().any(|&state| automaton.accepts(self.side, state)),
            );
        }
        self.network.walks.push(Walk::new(cells, automaton, self.side, &self.board.sets));
        Ok(())
    }

    /// Connects the propagators, and runs them all.
    pub(super) fn finish(self, has_locks: bool) -> Result<(Board, Network), DeadEnd> {
        let Self { mut board, mut network, .. } = self;
        network.sees.resize(board.vars, Cells::default());
        network.clauses = Clauses::new(board.vars);
        let cages = network.houses..network.groups.len();
        for ids in [0..network.houses, cages.clone()] {
            for start in ids.clone().step_by(WIDTH) {
                let mut bank = Bank::new(start..ids.end.min(start + WIDTH), &network.groups, &mut board);
                if has_locks {
                    bank.add_locks(&network.groups, cages.clone(), &network.sees, &mut board);
                }
                network.banks.push(bank);
            }
        }
        let everything = wire(&mut network, has_locks);
        for link in &network.links {
            let partners = network.partners[link.forth as usize].of(board.sets[link.from]);
            board.narrow(link.to, partners, Cause::Assumed)?;
        }
        network.propagate(&mut board, 0, everything)?;
        Ok((board, network))
    }
}

/// Tells each variable whom to wake, and returns them all.
fn wire(network: &mut Network, has_locks: bool) -> Agenda {
    let Network { wiring, sees, links, groups, houses, banks, sums, walks, .. } = network;
    wiring.extend(sees.iter().map(|sees| Wiring { peers: sees.to_vec(), ..Wiring::default() }));
    (0..).zip(links).for_each(|(id, link)| wiring[usize::from(link.from)].links.push(id));
    let mut everything = Agenda::default();
    let mut wake = |kind: Kind, id: usize, var: Var| {
        wiring[usize::from(var)].wakes.insert(kind, id);
        everything.insert(kind, id);
    };
    for (bank, id) in
        banks.iter().enumerate().flat_map(|(at, bank)| bank.groups.clone().map(move |id| (at, id)))
    {
        for var in groups[id].vars() {
            if id < *houses {
                wake(Kind::Singles, bank, var)
            } else {
                wake(Kind::Cage, id - *houses, var)
            }
            if has_locks {
                wake(Kind::Locks, bank, var);
            }
        }
    }
    sums.iter().enumerate().for_each(|(id, sum)| sum.cells().for_each(|cell| wake(Kind::Sum, id, cell)));
    walks.iter().enumerate().for_each(|(id, walk)| walk.cells().for_each(|cell| wake(Kind::Walk, id, cell)));
    everything
}

fn set_of(cells: &[Spot]) -> Cells {
    cells.iter().map(|&cell| cell.into()).collect()
}

fn require(is_possible: bool) -> Result<(), DeadEnd> {
    is_possible.then_some(()).ok_or(DeadEnd)
}
