use std::time::Duration;

use super::*;
use crate::canon::Transform;
use crate::canon::tests::random_solution;
use crate::generate::minimize::minimize;
use crate::grid::Shape;
use crate::random::Random;
use crate::solve::{Goal, Solver};

/// The digits left to each cell, as bits from 1. It shares nothing with the board.
#[derive(Clone)]
struct Marks<'a> {
    cells: Vec<u32>,
    units: &'a [Vec<usize>],
}

impl Marks<'_> {
    fn with(&self, cell: usize, digits: u32) -> Self {
        let mut marks = self.clone();
        marks.cells[cell] &= digits;
        marks
    }

    /// Goes on for as long as anything changes. `None` at a contradiction.
    fn settled(mut self, depth: u32) -> Option<Self> {
        let before = self.cells.clone();
        for (unit, digit) in
            self.units.iter().flat_map(|unit| (1..=unit.len()).map(move |it| (unit, 1 << it)))
        {
            let places = || unit.iter().copied().filter(|&cell| self.cells[cell] & digit != 0);
            let is_hidden = places().count() == 1;
            places().next()?;
            if let Some(home) = places().find(|&cell| is_hidden || self.cells[cell] == digit) {
                unit.iter().for_each(|&cell| self.cells[cell] &= !digit);
                self.cells[home] = digit;
            }
        }
        if self.cells.contains(&0) {
            return None;
        }
        if depth > 0 && self.cells == before {
            for (cell, digit) in (0..before.len()).flat_map(|cell| (1..=9).map(move |it| (cell, 1 << it))) {
                let is_open = self.cells[cell] & digit != 0 && self.cells[cell] != digit;
                if is_open && self.with(cell, digit).settled(depth - 1).is_none() {
                    self = self.with(cell, !digit).settled(0)?;
                }
            }
        }
        if self.cells == before { Some(self) } else { self.settled(depth) }
    }

    fn is_solved_at(&self, depth: u32) -> bool {
        self.clone().settled(depth).unwrap().cells.iter().all(|digits| digits.is_power_of_two())
    }

    fn has_backdoor(&self, size: u32, solution: &[u8]) -> bool {
        let given = |cell: usize| self.with(cell, 1 << solution[cell]).has_backdoor(size - 1, solution);
        if size == 0 { self.is_solved_at(0) } else { (0..solution.len()).any(given) }
    }
}

fn solution_of(puzzle: &Grid) -> Grid {
    Solver::new().solve(puzzle, Goal::VERDICT.keeping(1)).solutions()[0].clone()
}

fn measures(puzzle: &Grid, deadline: Deadline) -> [Option<u32>; 2] {
    [backdoor, trial_depth].map(|measure| measure(puzzle, &solution_of(puzzle), deadline))
}

fn by_definition(puzzle: &Grid) -> [Option<u32>; 2] {
    let (shape, solution) = (puzzle.shape(), solution_of(puzzle));
    let cells_of = |unit| shape.cells_of(unit).map(|cell| shape.index_of(cell)).collect();
    let marks = |&digit: &u8| if digit == 0 { (2 << shape.side()) - 2 } else { 1 << digit };
    let units = Vec::from_iter(shape.units().map(cells_of));
    let start = Marks { cells: puzzle.digits().iter().map(marks).collect(), units: &units };
    [
        (0..).find(|&size| start.has_backdoor(size, solution.digits())),
        (0..).find(|&it| start.is_solved_at(it)),
    ]
}

const DEEP: &str = ".8...76...17.6..5....84...7....83..6.....6.95...4..3.22.........46.3.5.15.1......";

#[test]
fn both_measures_are_those_of_their_definitions_for_any_isomorph() {
    let mut random = Random::stream(1, 0);
    let shapes = [6, 8, 9, 9].repeat(15).into_iter().map(|side| Shape::with_side(side).unwrap());
    let solutions = Vec::from_iter(shapes.map(|shape| random_solution(shape, &mut random)));
    let mut met = Vec::new();
    for puzzle in minimize(&solutions, Solver::new()).into_iter().flatten().chain([Grid::of(DEEP)]) {
        let (expected, copy) = (by_definition(&puzzle), Transform::random(puzzle.shape(), &mut random));
        assert_eq!(measures(&puzzle, Deadline::NEVER), expected, "{puzzle}");
        assert_eq!(measures(&copy.apply(&puzzle), Deadline::NEVER), expected, "{puzzle}");
        met.push(expected);
    }
    assert!((0..=2).all(|value| met.contains(&[Some(value); 2])));
}

#[test]
fn there_is_no_value_past_the_deadline() {
    assert_eq!(measures(&Grid::of(DEEP), Deadline::after(Some(Duration::ZERO))), [None; 2]);
}
