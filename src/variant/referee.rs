//! Judging digits by a puzzle's rules. Each rule is taken alone: what follows from two is for the player.

use std::collections::BTreeSet;

use super::breach::{self, Breach, Fault};
use super::constraint::{Constraint, Lowering};
use super::{Rule, Spot, Sudoku, Variant, naming};
use crate::grid::{Cell, Grid, Shape};

/// A set of digits of any grid, with bit `d` for digit `d`.
pub(crate) type Marks = u32;

/// The rules of one puzzle, classic or variant.
#[derive(Debug)]
pub(crate) struct Referee {
    shape: Shape,
    /// Rows, columns, regions, and then the rest.
    checks: Vec<Check>,
    /// For each cell, the checks that look at it.
    watching: Vec<Vec<usize>>,
}

/// A rule, or a part of one.
#[derive(Debug)]
struct Check {
    rule: String,
    cells: Vec<Cell>,
    test: Test,
}

#[derive(Debug)]
enum Test {
    /// The cells differ. A [`Constraint`] could not say so of a grid above 16x16.
    Differ,
    /// As [`breach::fault`] takes them.
    Keep(Vec<Constraint>),
}

impl Variant {
    /// The first rule that the filled cells of `digits` break, whatever its blanks may hold. For a full
    /// grid, `None` means that it keeps every rule. It is not compared with the givens.
    pub(crate) fn breach(&self, digits: &Grid) -> Option<Breach> {
        Referee::new(Sudoku::Variant(self)).breaches(digits).next()
    }
}

impl Referee {
    pub(crate) fn new(puzzle: Sudoku) -> Self {
        let shape = puzzle.givens().shape();
        let mut referee = Self { shape, checks: Vec::new(), watching: vec![Vec::new(); shape.cell_count()] };
        for unit in shape.distinct_units() {
            referee.add(unit.to_string(), shape.cells_of(unit).collect(), Test::Differ);
        }
        if let Some(variant) = puzzle.variant() {
            referee.add_variant(variant);
        }
        referee
    }

    fn add_variant(&mut self, variant: &Variant) {
        if self.shape.is_flat() {
            for (region, number) in variant.regions.iter().zip(1..) {
                self.add_constraints(&format!("region {number}"), &[Constraint::Distinct(region.clone())]);
            }
        }
        for (cell, &marks) in variant.pencilmarks.iter().enumerate() {
            if variant.givens.digits()[cell] == 0 {
                self.add_constraints("its pencilmarks", &[Constraint::Within(cell as Spot, marks)]);
            }
        }
        let mut lowering = Lowering::new(variant);
        for rule in &variant.rules {
            lowering.add_rule(rule);
            let is_line = matches!(rule, Rule::Line(..));
            let goes_on = |last: &Constraint, next: &Constraint| {
                is_line
                    && matches!((last, next), (Constraint::Pair([_, a], _), Constraint::Pair([b, _], _)) if a == b)
            };
            let name = naming::name(rule, self.shape);
            lowering.constraints.chunk_by(goes_on).for_each(|together| self.add_constraints(&name, together));
            lowering.constraints.clear();
        }
    }

    fn add_constraints(&mut self, rule: &str, constraints: &[Constraint]) {
        let (spots, test) = match constraints {
            [Constraint::Distinct(spots)] => (spots.clone(), Test::Differ),
            _ => {
                let spots: BTreeSet<Spot> = constraints.iter().flat_map(Constraint::cells).collect();
                (Vec::from_iter(spots), Test::Keep(constraints.into()))
            }
        };
        self.add(rule.into(), spots.into_iter().map(|spot| self.shape.cell_at(spot.into())).collect(), test);
    }

    fn add(&mut self, rule: String, cells: Vec<Cell>, test: Test) {
        cells.iter().for_each(|&cell| self.watching[self.shape.index_of(cell)].push(self.checks.len()));
        self.checks.push(Check { rule, cells, test });
    }

    /// Every way in which the filled cells of `grid` break a rule.
    pub(crate) fn breaches<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = Breach> + 'a {
        self.checks.iter().flat_map(|check| {
            let faults = match &check.test {
                Test::Differ => Vec::from_iter(breach::repeats(&check.cells, grid)),
                Test::Keep(constraints) => Vec::from_iter(breach::fault(constraints, grid)),
            };
            faults.into_iter().map(|fault| check.breach(fault))
        })
    }

    /// The first rule that `digit` would break in `cell`, which is blank.
    pub(crate) fn objection(&self, grid: &Grid, cell: Cell, digit: u8) -> Option<Breach> {
        let mut after = grid.clone();
        after.set(cell, digit);
        self.checks_of(cell).find_map(|check| {
            let fault = match &check.test {
                Test::Differ => Fault::Taken(digit, *check.cells.iter().find(|&&it| grid.get(it) == digit)?),
                Test::Keep(constraints) => breach::fault(constraints, &after)?,
            };
            Some(check.breach(fault))
        })
    }

    /// For each cell, the digits that would break no rule. A filled cell has none.
    pub(crate) fn candidates(&self, grid: &Grid) -> Vec<Marks> {
        let all = (2 << self.shape.side()) - 2;
        let mut marks = Vec::from_iter(grid.digits().iter().map(|&digit| if digit == 0 { all } else { 0 }));
        for check in &self.checks {
            match &check.test {
                Test::Differ => {
                    let held = check.cells.iter().fold(0, |held, &cell| held | 1 << grid.get(cell));
                    check.cells.iter().for_each(|&cell| marks[self.shape.index_of(cell)] &= !held);
                }
                Test::Keep(constraints) => sift(constraints, &check.cells, grid, &mut marks),
            }
        }
        marks
    }

    /// Takes from `marks` what the digit in `entry` rules out for other cells.
    pub(crate) fn rule_out(&self, grid: &Grid, entry: Cell, marks: &mut [Marks]) {
        for check in self.checks_of(entry) {
            match &check.test {
                Test::Differ => {
                    let others = check.cells.iter().filter(|&&cell| cell != entry);
                    others.for_each(|&cell| marks[self.shape.index_of(cell)] &= !(1 << grid.get(entry)));
                }
                Test::Keep(constraints) => sift(constraints, &check.cells, grid, marks),
            }
        }
    }

    fn checks_of(&self, cell: Cell) -> impl Iterator<Item = &Check> {
        self.watching[self.shape.index_of(cell)].iter().map(|&at| &self.checks[at])
    }
}

impl Check {
    fn breach(&self, fault: Fault) -> Breach {
        let cells = fault.culprits().unwrap_or_else(|| self.cells.clone());
        Breach { rule: self.rule.clone(), fault, cells }
    }
}

/// Takes from the blanks among `cells` the marks that would break `constraints`. If these are broken
/// already, it takes none: one slip must not wipe out a cage's marks.
fn sift(constraints: &[Constraint], cells: &[Cell], grid: &Grid, marks: &mut [Marks]) {
    if breach::fault(constraints, grid).is_some() {
        return;
    }
    let (shape, mut trial) = (grid.shape(), grid.clone());
    for &cell in cells.iter().filter(|&&cell| grid.get(cell) == 0) {
        let marks = &mut marks[shape.index_of(cell)];
        for digit in 1..=shape.side() as u8 {
            trial.set(cell, digit);
            if *marks & 1 << digit != 0 && breach::fault(constraints, &trial).is_some() {
                *marks &= !(1 << digit);
            }
        }
        trial.set(cell, 0);
    }
}
