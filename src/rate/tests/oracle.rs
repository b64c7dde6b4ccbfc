//! Checks of a deduction that share no code with the search that found it.

use std::collections::BTreeSet;

use crate::grid::{Cell, Grid, Shape};
use crate::rate::Technique;
use crate::rate::board::Board;
use crate::rate::deduction::Deduction;
use crate::rate::deduction::Term;
use crate::rate::sets::Candidate;

type Mark = (Cell, u8);

/// A grid with pencil marks, kept as a reader of the steps would keep it.
#[derive(Clone)]
pub(in crate::rate) struct Sheet {
    pub(in crate::rate) grid: Grid,
    marks: BTreeSet<Mark>,
}

fn clash((a, x): Mark, (b, y): Mark) -> bool {
    let shares_a_unit = a.row() == b.row()
        || a.column() == b.column()
        || (a.row() / 3, a.column() / 3) == (b.row() / 3, b.column() / 3);
    if a == b { x != y } else { x == y && shares_a_unit }
}

/// Whether one mark can be taken from each of `choices` without a clash.
fn can_satisfy(choices: &[Vec<Mark>]) -> bool {
    let Some(fewest) = (0..choices.len()).min_by_key(|&at| choices[at].len()) else { return true };
    choices[fewest].iter().any(|&taken| {
        let open = choices.iter().filter(|choice| !choice.contains(&taken));
        let narrowed =
            open.map(|choice| choice.iter().copied().filter(|&mark| !clash(mark, taken)).collect());
        can_satisfy(&narrowed.collect::<Vec<_>>())
    })
}

impl Sheet {
    pub(in crate::rate) fn new(grid: &Grid) -> Self {
        let all = Shape::CLASSIC.cells().flat_map(|cell| (1..=9).map(move |digit| (cell, digit)));
        Self {
            marks: all.filter(|&(cell, digit)| grid.is_valid_move(cell, digit)).collect(),
            grid: grid.clone(),
        }
    }

    pub(in crate::rate) fn board(&self) -> Board {
        let candidate =
            |&(cell, digit): &Mark| Candidate::new(Shape::CLASSIC.index_of(cell), usize::from(digit) - 1);
        Board::new(&self.marks.iter().map(candidate).collect())
    }

    /// Applies `step`, which must make progress and agree with `solution`.
    pub(in crate::rate) fn follow(&mut self, step: &Deduction, solution: &Grid) {
        assert!(step.technique.ratings().contains(&step.rating), "{}: {step}", step.rating);
        assert!(step.placement().is_some() || !step.eliminations().is_empty(), "{step}");
        for (cell, digit) in step.eliminations() {
            assert!(
                solution.get(cell) != digit && self.marks.remove(&(cell, digit)),
                "{}: {step}",
                self.grid
            );
        }
        if let Some(placed @ (cell, digit)) = step.placement() {
            assert!(solution.get(cell) == digit && self.marks.remove(&placed), "{}: {step}", self.grid);
            self.marks.retain(|&mark| !clash(mark, placed));
            self.grid.set(cell, digit);
        }
    }

    pub(in crate::rate) fn check_argument(&self, step: &Deduction) {
        assert!(self.proves(step), "{}: {step}", self.grid);
    }

    /// Whether what `step` cites is enough for its conclusion, without knowing the solution.
    pub(super) fn proves(&self, step: &Deduction) -> bool {
        match step.technique {
            Technique::UniqueRectangle | Technique::UniqueLoop => self.is_loop(step),
            Technique::Bug => self.is_grave(step),
            _ if step.chains().is_empty() => self.is_pattern(step),
            _ => self.are_chains(step) && self.chains_conclude(step),
        }
    }

    pub(super) fn marks_where(&self, wanted: impl Fn(Mark) -> bool) -> Vec<Mark> {
        self.marks.iter().copied().filter(|&mark| wanted(mark)).collect()
    }

    /// With the conclusion denied, the pattern's cells and units cannot be filled.
    fn is_pattern(&self, step: &Deduction) -> bool {
        let mut choices: Vec<_> =
            step.cells().iter().map(|&cell| self.marks_where(|mark| mark.0 == cell)).collect();
        for (unit, digit) in step
            .units()
            .into_iter()
            .flat_map(|unit| step.digits().into_iter().map(move |digit| (unit, digit)))
        {
            choices.push(
                self.marks_where(|mark| mark.1 == digit && Shape::CLASSIC.units_of(mark.0).contains(&unit)),
            );
        }
        let forbids = |victim| !can_satisfy(&[&choices[..], &[vec![victim]]].concat());
        let forces = |placed| {
            let others = |choice: &Vec<Mark>| choice.iter().copied().filter(|&mark| mark != placed).collect();
            !can_satisfy(&Vec::from_iter(choices.iter().map(others)))
        };
        can_satisfy(&choices)
            && step.eliminations().into_iter().all(forbids)
            && step.placement().is_none_or(forces)
    }

    /// Each unit has none of the loop's cells or two, and they all take both its digits.
    fn is_loop(&self, step: &Deduction) -> bool {
        let [Term::Cells(cells), Term::Digits(pair), ..] = step.reason.terms[..] else { panic!("{step}") };
        let cells: Vec<Cell> = cells.iter().map(|cell| Shape::CLASSIC.cell_at(cell)).collect();
        let share = |unit| Shape::CLASSIC.cells_of(unit).filter(|cell| cells.contains(cell)).count();
        let of_pair =
            self.marks_where(|(cell, digit)| cells.contains(&cell) && pair.has(usize::from(digit) - 1));
        Shape::CLASSIC.units().all(|unit| matches!(share(unit), 0 | 2)) && of_pair.len() == 2 * cells.len()
    }

    /// Only the cells that it names have more than two candidates.
    fn is_grave(&self, step: &Deduction) -> bool {
        let mut others =
            Shape::CLASSIC.cells().filter(|&cell| self.grid.get(cell) == 0 && !step.cells().contains(&cell));
        others.all(|cell| self.marks_where(|mark| mark.0 == cell).len() == 2)
    }

    /// Each claim that cites no technique follows by a single from earlier ones, to which it is linked.
    fn are_chains(&self, step: &Deduction) -> bool {
        step.links.len() == step.branches().len()
            && step.branches().iter().zip(&step.links).all(|(chain, links)| {
                let denied_before = |at: usize| {
                    let earlier = chain[..at].iter().filter(|claim| !claim.holds);
                    Vec::from_iter(earlier.map(|claim| claim.candidate.named()))
                };
                chain.iter().enumerate().all(|(at, claim)| {
                    let mark = claim.candidate.named();
                    let causes =
                        Vec::from_iter(links.iter().filter(|link| link[1] == at).map(|link| link[0]));
                    let is_cause = |&cause: &usize| {
                        let (other, holds) = (chain[cause].candidate.named(), chain[cause].holds);
                        cause < at && (claim.by.is_some() || holds != claim.holds && clash(other, mark))
                    };
                    let follows = !claim.holds || self.is_last_option(mark, &denied_before(at));
                    self.marks.contains(&mark)
                        && (at == 0 || follows && !causes.is_empty())
                        && causes.iter().all(is_cause)
                })
            })
    }

    /// The chains close a cycle, refute their assumption, or cover every case and agree.
    fn chains_conclude(&self, step: &Deduction) -> bool {
        let chains = step.chains();
        let (starts, ends): (Vec<_>, Vec<_>) =
            chains.iter().map(|chain| (chain[0], chain[chain.len() - 1])).unzip();
        let mark = |(cell, digit, _): (Cell, u8, bool)| (cell, digit);
        let opposite = |(cell, digit, holds): (Cell, u8, bool)| (cell, digit, !holds);
        let (cell, digit) = step.placement().unwrap_or_else(|| step.eliminations()[0]);
        let conclusion = (cell, digit, step.placement().is_some());
        if step.technique.name().ends_with("cycle") {
            let sees =
                |victim, holds| chains[0].iter().any(|&claim| claim.2 == holds && clash(mark(claim), victim));
            clash(mark(starts[0]), mark(ends[0]))
                && step.eliminations().iter().all(|&victim| sees(victim, true) && sees(victim, false))
        } else if starts.iter().all(|&start| start == opposite(conclusion)) {
            ends == [conclusion] || ends[1] == opposite(ends[0])
        } else {
            let others: Vec<Mark> = starts[1..].iter().copied().map(mark).collect();
            let covers = starts[1] == opposite(starts[0]) || self.is_last_option(mark(starts[0]), &others);
            covers && ends.iter().all(|&end| end == conclusion)
        }
    }

    fn is_last_option(&self, (cell, digit): Mark, denied: &[Mark]) -> bool {
        let rivals = self.marks_where(|mark| clash(mark, (cell, digit)) && !denied.contains(&mark));
        let lacks_rival = |unit| {
            rivals.iter().all(|rival| rival.1 != digit || !Shape::CLASSIC.units_of(rival.0).contains(&unit))
        };
        rivals.iter().all(|rival| rival.0 != cell)
            || Shape::CLASSIC.units_of(cell).into_iter().any(lacks_rival)
    }
}
