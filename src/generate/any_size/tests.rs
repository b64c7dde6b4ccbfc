use std::collections::HashSet;

use super::*;
use crate::deadline::Deadline;
use crate::solve::{Goal, Verdict, general, textbook};

type Method = fn(Shape, Symmetry, RangeInclusive<usize>, Halt, &mut Random) -> Option<(Grid, Grid)>;

const ANY: RangeInclusive<usize> = 0..=usize::MAX;

fn shape(boxes: &str) -> Shape {
    boxes.parse().unwrap()
}

/// Judged by the textbook solver where that is quick enough.
fn assert_proper((puzzle, solution): &(Grid, Grid), symmetry: Symmetry) {
    let solve = if puzzle.shape().side() <= 6 { textbook::recursive } else { general::solve };
    let outcome = solve(puzzle, Goal::VERDICT.keeping(2), Deadline::NEVER);
    assert_eq!(outcome.solutions(), std::slice::from_ref(solution), "{puzzle:?}");
    assert!(solution.is_solved() && symmetry.holds_for(puzzle), "{puzzle:?}");
}

#[test]
fn both_methods_make_unique_puzzles_with_every_symmetry() {
    for (index, symmetry) in (0..).zip(Symmetry::ALL) {
        for boxes in ["2x2", "2x3", "3x2", "2x4", "5x2", "3x5"] {
            for method in [attempt, attempt_by_growing] {
                let made = method(shape(boxes), symmetry, ANY, Halt::NEVER, &mut Random::stream(1, index));
                assert_proper(&made.unwrap(), symmetry);
            }
        }
    }
}

#[test]
fn the_largest_puzzles_are_unique() {
    for (boxes, method) in [("5x5", attempt as Method), ("2x12", attempt), ("5x5", attempt_by_growing)] {
        let made = method(shape(boxes), Symmetry::Rotate90, ANY, Halt::NEVER, &mut Random::stream(2, 0));
        assert_proper(&made.unwrap(), Symmetry::Rotate90);
    }
}

#[test]
fn no_orbit_of_a_small_dug_puzzle_can_go() {
    for (index, symmetry) in (0..).zip(Symmetry::ALL) {
        for shape in ["2x2", "2x3", "2x4", "3x4"].map(shape) {
            let (puzzle, _) =
                attempt(shape, symmetry, ANY, Halt::NEVER, &mut Random::stream(3, index)).unwrap();
            for orbit in symmetry.orbits(shape).iter().filter(|orbit| puzzle.digits()[orbit[0]] != 0) {
                let mut less = puzzle.clone();
                orbit.iter().for_each(|&cell| less.digits_mut()[cell] = 0);
                assert_eq!(
                    general::solve(&less, Goal::VERDICT, Deadline::NEVER).verdict(),
                    Verdict::Multiple
                );
            }
        }
    }
}

#[test]
fn every_full_4x4_grid_comes_up() {
    let grid = |index| {
        attempt(shape("2x2"), Symmetry::None, 16..=16, Halt::NEVER, &mut Random::stream(4, index)).unwrap().0
    };
    assert_eq!((0..5000).map(grid).collect::<HashSet<_>>().len(), 288);
}

#[test]
fn clue_counts_above_and_somewhat_below_the_usual_are_met_at_the_first_attempt() {
    for (boxes, clues) in [("2x3", 30), ("2x5", 34), ("4x4", 200), ("4x4", 94)] {
        for method in [attempt, attempt_by_growing] {
            let made = method(
                shape(boxes),
                Symmetry::Rotate180,
                clues..=clues,
                Halt::NEVER,
                &mut Random::stream(5, 0),
            )
            .unwrap();
            assert_eq!(made.0.clues(), clues);
            assert_proper(&made, Symmetry::Rotate180);
        }
    }
}

#[test]
fn an_impossible_clue_count_ends_in_nothing() {
    for (boxes, symmetry, clues) in
        [("2x2", Symmetry::None, 3), ("2x3", Symmetry::Rotate180, 15), ("4x4", Symmetry::None, 20)]
    {
        for method in [attempt, attempt_by_growing] {
            assert_eq!(
                method(shape(boxes), symmetry, clues..=clues, Halt::NEVER, &mut Random::stream(6, 0)),
                None
            );
        }
    }
}

#[test]
fn a_seed_always_gives_the_same_puzzles() {
    let made = |method: Method, boxes| {
        method(shape(boxes), Symmetry::Rotate180, ANY, Halt::NEVER, &mut Random::stream(7, 0))
            .unwrap()
            .0
            .to_string()
    };
    assert_eq!(made(attempt, "2x3"), "6...3.3.5.......4242.......5.4.6...1");
    assert_eq!(made(attempt_by_growing, "2x3"), ".43.56615..3....1..6....1..36535.24.");
    let large = ".B..57C1..26.A..6E..23..B.D.3....1.6D.....6..4.....BA.......38...9.5.6\
                 .D1..E..B.74.......54...ED.31.DC...A7.......81.D..5..7B.E.5.9...CA....\
                 ...D7.....8..4.....C5.2....D.5.8..3C..4A..2.49..68E3..5.";
    assert_eq!(made(attempt, "2x7"), large);
}
