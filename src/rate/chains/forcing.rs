//! Forcing chains with several branches: an assumption that contradicts itself, or a set of
//! assumptions, one of which is true, that all lead to the same claim.

use super::links::Choice;
use super::proof::{Argument, Rank, Shortlist};
use super::trace::{NodeId, Trace, Tracer};
use crate::deadline::Deadline;
use crate::rate::Technique;
use crate::rate::board::{Board, Focus};
use crate::rate::deduction::{Deduction, Effect, Term};
use crate::rate::sets::{Candidate, Candidates, Nine};

/// How much a chain may infer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rate) enum Method {
    /// Dynamic, but on one digit, and by contradiction alone.
    Nishio,
    /// Each claim follows from one other.
    Static,
    /// What a chain rules out stays out for the rest of it.
    Dynamic,
    /// Dynamic, with locked candidates, pairs and X-Wings inside.
    Plus,
    /// As `Plus`, with single chains inside.
    NestingSingle,
    /// As `NestingSingle`, with static chains inside.
    NestingStatic,
    /// As `Plus`, with dynamic chains of this method inside.
    Nesting(&'static Self),
}

impl Method {
    pub(in crate::rate) fn technique(self) -> Technique {
        match self {
            Self::Nishio => Technique::Nishio,
            Self::Static => Technique::CellForcingChains,
            Self::Dynamic => Technique::DynamicChains,
            Self::Plus => Technique::DynamicChainsPlus,
            Self::NestingSingle => Technique::NestedChains,
            Self::NestingStatic => Technique::NestedMultipleChains,
            Self::Nesting(_) => Technique::NestedDynamicChains,
        }
    }

    /// Sudoku Explainer starts no static chains from a choice whose first cell has two candidates.
    /// Which cell is first depends on the grid's orientation, so this does what it does in most.
    fn branches_on(self, board: &Board, choice: Choice) -> bool {
        let options = choice.options(board);
        let in_pairs = options.clone().filter(|option| board.digits[option.cell()].len() == 2);
        options.len() > 1 && (self != Self::Static || 2 * in_pairs.count() < options.len())
    }
}

/// The shape of an argument. Between chains of one length, the first is preferred.
#[derive(Clone, Copy)]
enum Form {
    /// A candidate is true or it is false.
    EitherWay,
    Every(Choice),
    Contradiction,
}

/// The easiest chain. Once `deadline` has passed, the result means nothing.
pub(in crate::rate) fn find(
    board: &Board,
    focus: Focus,
    method: Method,
    deadline: Deadline,
) -> Option<Deduction> {
    let digits = if method == Method::Nishio { focus.digits } else { Nine::ALL };
    let mut shortlist = Shortlist::of_one();
    search(board, digits, method, deadline, &mut shortlist);
    shortlist.into_best()
}

pub(super) fn search(
    board: &Board,
    digits: Nine,
    method: Method,
    deadline: Deadline,
    shortlist: &mut Shortlist,
) {
    let mut search = Search { board, method, tracer: Tracer::new(board, method, deadline), shortlist };
    let mut if_true = Vec::with_capacity(256);
    let mut trace_of = [0_u16; 729];
    for cell in (0..81).filter(|&cell| board.digits[cell].len() > 1) {
        for digit in (board.digits[cell] & digits).iter() {
            let candidate = Candidate::new(cell, digit);
            trace_of[candidate.index()] = if_true.len() as u16;
            if_true.push(search.try_both_ways(candidate));
        }
    }
    if method == Method::Nishio {
        return;
    }
    let units = (0..27).flat_map(|unit| (0..9).map(move |digit| Choice::Unit { unit, digit }));
    for choice in (0..81).map(Choice::Cell).chain(units).filter(|&choice| method.branches_on(board, choice)) {
        let branches = choice.options(board).map(|option| &if_true[usize::from(trace_of[option.index()])]);
        search.offer_agreements(Form::Every(choice), branches);
    }
}

struct Search<'a> {
    board: &'a Board,
    method: Method,
    tracer: Tracer<'a>,
    shortlist: &'a mut Shortlist,
}

impl Search<'_> {
    /// Offers what the two assumptions about `candidate` show, and returns the trace of its truth.
    fn try_both_ways(&mut self, candidate: Candidate) -> Trace {
        let if_true = self.tracer.trace(candidate, true);
        if self.method == Method::Static {
            return if_true;
        }
        let if_false = self.tracer.trace(candidate, false);
        for (trace, holds) in [(&if_true, false), (&if_false, true)] {
            if let Some(ends) = trace.contradiction {
                self.offer(Form::Contradiction, Effect::concluding(candidate, holds), &ends);
            }
        }
        if self.method != Method::Nishio && self.board.digits[candidate.cell()].len() > 2 {
            self.offer_agreements(Form::EitherWay, [&if_true, &if_false].into_iter());
        }
        if_true
    }

    /// Offers each claim that all `branches` show.
    fn offer_agreements<'t>(&mut self, form: Form, branches: impl Iterator<Item = &'t Trace> + Clone) {
        let mut ends = Vec::new();
        for holds in [true, false] {
            let shown = branches.clone().map(|trace| trace.shown[usize::from(holds)]);
            for candidate in shown.fold(self.board.candidates, |agreed, shown| agreed & shown).iter() {
                ends.clear();
                ends.extend(branches.clone().map(|trace| self.tracer.node_in(trace, candidate, holds)));
                self.offer(form, Effect::concluding(candidate, holds), &ends);
            }
        }
    }

    fn offer(&mut self, form: Form, effect: Effect, ends: &[NodeId]) {
        let technique = match (self.method, form) {
            (Method::Static, Form::Every(Choice::Unit { .. })) => Technique::RegionForcingChains,
            _ => self.method.technique(),
        };
        let rank = |length| Rank::new(technique, length, form.precedence());
        if self.shortlist.wants(rank(self.tracer.least_length(ends)), &effect) {
            let rank = rank(self.tracer.length(ends));
            self.shortlist.offer(technique, rank, effect, || form.argument(&self.tracer, ends));
        }
    }
}

impl Form {
    fn precedence(self) -> u8 {
        match self {
            Self::EitherWay => 0,
            Self::Every(Choice::Cell(_)) => 1,
            Self::Every(Choice::Unit { .. }) => 2,
            Self::Contradiction => 3,
        }
    }

    fn argument(self, tracer: &Tracer, ends: &[NodeId]) -> Argument {
        let (chains, links) = ends.iter().map(|&end| tracer.chain(end)).unzip();
        let mut terms = vec![Term::Chains(chains)];
        let (wording, span) = match self {
            Self::Contradiction => ("{0} That is a contradiction", Candidates::NONE),
            Self::EitherWay => ("{0} Both cases agree", Candidates::NONE),
            Self::Every(choice @ Choice::Cell(cell)) => {
                terms.push(Term::cell(cell.into()));
                ("{0} That covers every candidate of {1}", choice.span())
            }
            Self::Every(choice @ Choice::Unit { unit, digit }) => {
                terms.extend([Term::digit(digit.into()), Term::unit(unit.into())]);
                ("{0} That covers every place for {1} in {2}", choice.span())
            }
        };
        Argument { wording, terms, links, premises: tracer.premises(ends) | span }
    }
}
