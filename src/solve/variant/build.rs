//! From constraints to propagators.

use foldhash::{HashMap, HashMapExt};

use super::board::{Board, Cause, DeadEnd, MAX_VARS, Set, Var, first};
use super::cells::Cells;
use super::clauses::Clauses;
use super::group::{self, Group};
use super::link::{Link, Partners};
use super::network::{Network, Wiring};
use super::sum::Sum;
use super::walk::Walk;
use crate::variant::Spot;
use crate::variant::constraint::{Automaton, Constraint, Relation, digits_where};

pub(super) struct Builder {
    side: usize,
    board: Board,
    network: Network,
    /// The number of each relation's [`Partners`], and of its reverse's.
    relations: HashMap<Relation, [u32; 2]>,
    differ: Relation,
}

impl Builder {
    pub(super) fn new(side: usize, constraints: &[Constraint]) -> Result<Self, DeadEnd> {
        let mut board = Board::new();
        for _ in 0..side * side {
            board.add_var(side);
        }
        let network = Network {
            wiring: Vec::new(),
            sees: vec![Cells::default(); side * side],
            links: Vec::new(),
            partners: Vec::new(),
            groups: Vec::new(),
            sums: Vec::new(),
            walks: Vec::new(),
            clauses: Clauses::new(0),
            due: Vec::new(),
            wakes: Vec::new(),
            marks: Vec::new(),
        };
        let mut builder = Self {
            side,
            board,
            network,
            relations: HashMap::new(),
            differ: Relation::new(side, |a, b| a != b),
        };
        for constraint in constraints {
            match constraint {
                &Constraint::Within(cell, digits) => builder.within(cell.into(), digits)?,
                Constraint::Distinct(cells) => {
                    let members = set_of(cells);
                    if members.len() < cells.len() || cells.len() > side {
                        return Err(DeadEnd);
                    }
                    builder.keep_apart(members);
                }
                Constraint::Pair([a, b], relation)
                    if a != b && (1..=side).all(|digit| !relation.holds(digit, digit)) =>
                {
                    builder.keep_apart(set_of(&[*a, *b]));
                }
                _ => {}
            }
        }
        Ok(builder)
    }

    pub(super) fn add(&mut self, constraint: &Constraint) -> Result<(), DeadEnd> {
        let side = self.side;
        match constraint {
            Constraint::Within(..) => Ok(()),
            Constraint::Distinct(cells) if cells.len() == side => self.group(set_of(cells), &[first(side)]),
            Constraint::Distinct(_) => Ok(()),
            Constraint::Run(cells) if self.board.vars < MAX_VARS => {
                let runs: Vec<Set> = (0..=side - cells.len()).map(|low| first(cells.len()) << low).collect();
                self.group(set_of(cells), &runs)
            }
            Constraint::Run(cells) => {
                let near = Relation::new(side, |a, b| a.abs_diff(b) < cells.len());
                cells.iter().try_for_each(|&a| {
                    cells.iter().filter(|&&b| a < b).try_for_each(|&b| self.pair(a.into(), b.into(), &near))
                })
            }
            &Constraint::Pair([a, b], ref relation) => self.pair(a.into(), b.into(), relation),
            Constraint::Sum { terms, total } => self.sum(terms, *total),
            Constraint::Walk(cells, automaton) if cells.is_empty() => {
                automaton.accepts(side, Automaton::START).then_some(()).ok_or(DeadEnd)
            }
            Constraint::Walk(cells, automaton) => {
                let cells: Vec<Var> = cells.iter().map(|&cell| cell.into()).collect();
                self.network.walks.push(Walk::new(&cells, *automaton, side, &self.board.sets));
                Ok(())
            }
        }
    }

    fn within(&mut self, cell: Var, digits: Set) -> Result<(), DeadEnd> {
        self.board.narrow(cell, digits, Cause::Assumed)
    }

    fn keep_apart(&mut self, cells: Cells) {
        for cell in cells.iter() {
            let sees = &mut self.network.sees[usize::from(cell)];
            *sees = *sees | (cells - Cells::of(&[cell]));
        }
    }

    fn group(&mut self, members: Cells, mixes: &[Set]) -> Result<(), DeadEnd> {
        if mixes.is_empty() {
            return Err(DeadEnd);
        }
        self.network.groups.push(Group::new(members, mixes, &mut self.board));
        Ok(())
    }

    fn pair(&mut self, a: Var, b: Var, relation: &Relation) -> Result<(), DeadEnd> {
        if a == b {
            return self.within(a, digits_where(self.side, |digit| relation.holds(digit, digit)));
        }
        let mut relation = *relation;
        if self.network.sees[usize::from(a)].contains(b) {
            relation.0.iter_mut().zip(self.differ.0).for_each(|(partners, others)| *partners &= others);
        }
        if relation != self.differ {
            let partners = &mut self.network.partners;
            let [forth, back] = *self.relations.entry(relation).or_insert_with(|| {
                let reverse = Relation::new(self.side, |a, b| relation.holds(b, a));
                partners.extend([Partners::new(&relation), Partners::new(&reverse)]);
                [2, 1].map(|last| partners.len() as u32 - last)
            });
            self.network.links.extend([
                Link { from: a, to: b, forth, back },
                Link { from: b, to: a, forth: back, back: forth },
            ]);
        }
        Ok(())
    }

    fn sum(&mut self, listed: &[(Spot, i64)], total: i64) -> Result<(), DeadEnd> {
        let mut terms: Vec<(Var, i64)> = Vec::new();
        for &(cell, weight) in listed {
            match terms.iter_mut().find(|term| term.0 == Var::from(cell)) {
                Some(term) => term.1 += weight,
                None => terms.push((cell.into(), weight)),
            }
        }
        terms.retain(|term| term.1 != 0);
        match terms[..] {
            [] => return (total == 0).then_some(()).ok_or(DeadEnd),
            [(cell, weight)] => {
                return self.within(cell, digits_where(self.side, |digit| weight * digit as i64 == total));
            }
            [(a, x), (b, y)] => {
                self.pair(a, b, &Relation::new(self.side, |a, b| x * a as i64 + y * b as i64 == total))?
            }
            _ => {}
        }
        let members: Cells = terms.iter().map(|term| term.0).collect();
        let is_cage = terms.iter().all(|&(cell, weight)| {
            weight == 1 && members - self.network.sees[usize::from(cell)] == Cells::of(&[cell])
        });
        let digits = members.iter().fold(0, |digits, cell| digits | self.board.sets[cell]);
        if is_cage
            && self.board.vars < MAX_VARS
            && let Some(mixes) = group::mixes(digits, terms.len(), Some(total))
        {
            return self.group(members, &mixes);
        }
        if terms.len() > 2 {
            self.network.sums.push(Sum { terms, total });
        }
        Ok(())
    }

    pub(super) fn finish(self) -> Result<(Board, Network), DeadEnd> {
        let Self { mut board, mut network, .. } = self;
        network.wiring = vec![Wiring::default(); board.vars];
        for (wiring, sees) in network.wiring.iter_mut().zip(&network.sees) {
            wiring.peers.reserve(sees.len());
            wiring.peers.extend(sees.iter());
        }
        network.sees.resize(board.vars, Cells::default());
        for (id, link) in (0..).zip(&network.links) {
            network.wiring[usize::from(link.from)].links.push(id);
        }
        for id in 0..network.groups.len() {
            let others = (0..).zip(&network.groups).filter(|&(other, _)| other as usize != id);
            network.groups[id].overlaps =
                others.filter_map(|(other, group)| network.groups[id].overlap(group, other)).collect();
        }
        let words = (network.groups.len() + network.sums.len() + network.walks.len()).div_ceil(64);
        (network.due, network.wakes) = (vec![0; words], vec![0; words * board.vars]);
        let mut id = 0;
        let mut wire = |vars: &mut dyn Iterator<Item = Var>| {
            vars.for_each(|var| network.wakes[usize::from(var) * words + id / 64] |= 1 << (id % 64));
            network.due[id / 64] |= 1 << (id % 64);
            id += 1;
        };
        network.groups.iter().for_each(|group| wire(&mut group.vars()));
        network.sums.iter().for_each(|sum| wire(&mut sum.terms.iter().map(|term| term.0)));
        network.walks.iter().for_each(|walk| wire(&mut walk.layers.iter().map(|layer| layer.cell)));
        network.clauses = Clauses::new(board.vars);
        for link in &network.links {
            board.narrow(
                link.to,
                network.partners[link.forth as usize].of(board.sets[link.from]),
                Cause::Assumed,
            )?;
        }
        network.propagate(&mut board, 0)?;
        Ok((board, network))
    }
}

fn set_of(cells: &[Spot]) -> Cells {
    cells.iter().map(|&cell| cell.into()).collect()
}
