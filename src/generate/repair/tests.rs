use std::collections::HashSet;
use std::slice;
use std::time::Duration;

use super::*;
use crate::canon::tests::random_solution;
use crate::generate::minimize::minimize;
use crate::grid::{Alphabet, Cell, Shape};
use crate::random::Random;

/// A solver that shares nothing with the 9x9 kernel.
fn verdict(grid: &Grid) -> Verdict {
    general::solve(grid, Goal::VERDICT, Deadline::NEVER).verdict()
}

fn fix_of(puzzle: &Grid) -> Fix {
    fix(puzzle, Solver::default(), Deadline::NEVER).unwrap()
}

/// Follows the report's form of a fix, as a script would.
fn apply(fix: &str, puzzle: &Grid) -> Grid {
    let mut grid = puzzle.clone();
    for edit in fix.split_terminator(';') {
        let (verb, rest) = edit.split_once(" r").unwrap();
        let numbers: Vec<usize> = rest.split(['c', '=']).map(|number| number.parse().unwrap()).collect();
        let cell = Cell::new(numbers[0] - 1, numbers[1] - 1);
        assert_eq!((verb == "add", verb == "remove"), (grid.get(cell) == 0, numbers.len() == 2), "{edit}");
        grid.set(cell, numbers.get(2).map_or(0, |&digit| digit as u8));
    }
    grid
}

/// Whether one added given mends a `multiple` puzzle, or one altered given a `none`.
fn one_edit_is_enough(puzzle: &Grid) -> bool {
    let adding = verdict(puzzle) == Verdict::Multiple;
    let mut cells = (0..puzzle.digits().len()).filter(|&cell| (puzzle.digits()[cell] == 0) == adding);
    let digits = 0..=puzzle.shape().side() as u8;
    cells.any(|cell| digits.clone().any(|digit| verdict(&with_digit(puzzle, cell, digit)) == Verdict::Unique))
}

/// A minimal or a half-full puzzle, with `slips` givens lost, mistyped or misplaced.
fn broken(side: usize, slips: usize, random: &mut Random) -> Grid {
    let solution = random_solution(Shape::with_side(side).unwrap(), random);
    let mut puzzle = minimize(slice::from_ref(&solution), Solver::default()).remove(0).unwrap();
    if side > 9 || random.below(2) == 0 {
        let half = side * side / 2;
        puzzle.digits_mut()[..half].copy_from_slice(&solution.digits()[..half]);
    }
    let losing = random.below(2) == 0;
    for _ in 0..slips {
        let mut cells: Vec<usize> =
            (0..side * side).filter(|&cell| !losing || puzzle.digits()[cell] != 0).collect();
        random.shuffle(&mut cells);
        puzzle.digits_mut()[cells[0]] = if losing { 0 } else { 1 + random.below(side) as u8 };
    }
    puzzle
}

#[test]
fn a_fix_leaves_one_solution_and_is_one_edit_whenever_that_is_enough() {
    let mut seen = HashSet::new();
    for (side, rounds) in [(4, 90), (6, 60), (9, 60), (12, 9)] {
        for round in 0..rounds {
            let puzzle = broken(side, 1 + round % 3, &mut Random::stream(1, round as u64));
            let fix = fix_of(&puzzle).to_string();
            assert_eq!(verdict(&apply(&fix, &puzzle)), Verdict::Unique, "{fix} for {puzzle}");
            assert_eq!(fix.is_empty(), verdict(&puzzle) == Verdict::Unique);
            assert!(!fix.contains(';') || !one_edit_is_enough(&puzzle), "{fix} for {puzzle}");
            seen.insert((verdict(&puzzle), fix.contains(';')));
        }
    }
    assert_eq!(seen.len(), 5, "short and long fixes of both kinds, and none needed");
}

#[test]
fn hopeless_grids_are_mended_too() {
    for side in [4, 6, 9] {
        let (shape, mut random) = (Shape::with_side(side).unwrap(), Random::stream(2, 0));
        let noise = (0..side * side).map(|_| random.below(side + 1) as u8).collect();
        for digits in [vec![0; side * side], vec![1; side * side], noise] {
            let puzzle = Grid::new(shape, &digits).unwrap();
            assert_eq!(verdict(&apply(&fix_of(&puzzle).to_string(), &puzzle)), Verdict::Unique);
        }
    }
}

#[test]
fn two_typos_in_a_dense_puzzle_take_two_edits() {
    for mut random in (0..20).map(|round| Random::stream(3, round)) {
        let mut puzzle = random_solution(Shape::CLASSIC, &mut random);
        for _ in 0..25 {
            let fewer = with_digit(&puzzle, random.below(81), 0);
            if verdict(&fewer) == Verdict::Unique {
                puzzle = fewer;
            }
        }
        for cell in [random.below(27), 54 + random.below(27)] {
            puzzle.digits_mut()[cell] = puzzle.digits()[cell] % 9 + 1;
        }
        assert!(fix_of(&puzzle).to_string().split(';').count() <= 2, "{puzzle}");
    }
}

#[test]
fn a_fix_keeps_or_restores_the_symmetry() {
    // Each is a slip from 12.4 34.. ..43 4.21, whose pattern survives a half turn.
    assert_eq!(fix_of(&Grid::of("12.234....434.21")).to_string(), "change r1c4=4");
    assert_eq!(fix_of(&Grid::of("12.4344...434.21")).to_string(), "remove r2c3");
}

#[test]
fn a_fix_is_said_in_words() {
    let fix = Fix::between(&Grid::of("12.............."), &Grid::of(".34............."));
    assert_eq!(fix.to_string(), "remove r1c1;change r1c2=3;add r1c3=4");
    assert_eq!(
        fix.in_words(Alphabet::Letters),
        "To leave exactly one solution, remove the A at r1c1, change the B at r1c2 to C and add D at r1c3."
    );
}

#[test]
fn there_is_no_fix_once_the_time_is_up() {
    let deadline = Deadline::after(Some(Duration::ZERO));
    assert_eq!(fix(&Grid::empty(Shape::CLASSIC), Solver::default(), deadline), None);
}
