use std::collections::HashSet;
use std::time::Duration;

use super::sat::Sat;
use super::tree::Region;
use super::*;
use crate::solve::{Verdict, textbook};

/// Hands over to the SAT solver at the first dead end.
const IMPATIENT: Effort = Effort { dead_ends: 0, ..Effort::UNLIMITED };

fn every_shape() -> impl Iterator<Item = Shape> {
    (4..=25).filter_map(|side| Shape::with_side(side).ok()).flat_map(Shape::with_same_side)
}

/// `clues` cells of a random full grid. Half of the time, one more given is a valid move that may
/// well be wrong.
fn random_puzzle(shape: Shape, clues: usize, random: &mut Random) -> Grid {
    let mut puzzle = random_solution(&Grid::empty(shape), Effort::UNLIMITED, random).unwrap();
    let mut cells: Vec<_> = shape.cells().collect();
    random.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| puzzle.set(cell, 0));
    let valid: Vec<u8> = (1..=25).filter(|&digit| puzzle.is_valid_move(cells[clues], digit)).collect();
    if random.below(2) == 0 {
        puzzle.set(cells[clues], valid[random.below(valid.len())]);
    }
    puzzle
}

fn assert_distinct_solutions(puzzle: &Grid, outcome: &Outcome, count: usize) {
    assert!(outcome.solutions().iter().all(|solution| solution.is_solved() && puzzle.is_part_of(solution)));
    assert_eq!(outcome.solutions().iter().collect::<HashSet<_>>().len(), count, "{puzzle:?}");
}

#[test]
fn small_puzzles_come_out_as_by_the_textbook() {
    let mut verdicts = HashSet::new();
    for (boxes, fewest, cases) in [("2x2", 0, 300), ("2x3", 5, 300), ("3x2", 5, 300), ("2x4", 20, 60)] {
        for case in 0..cases {
            let random = &mut Random::stream(1, case);
            let puzzle = random_puzzle(boxes.parse().unwrap(), fewest + random.below(10), random);
            let goal = Goal::VERDICT.counting_to(random.below(300) as u64).keeping(random.below(5));
            let expected = textbook::recursive(&puzzle, goal, Deadline::NEVER);
            assert_eq!(solve(&puzzle, goal, Deadline::NEVER), expected, "{puzzle:?}");
            assert_eq!(solve_with(&puzzle, goal, IMPATIENT), expected, "{puzzle:?}");
            verdicts.insert(expected.verdict());
        }
    }
    assert_eq!(verdicts.len(), 3);
}

#[test]
fn the_sat_solver_alone_lists_the_textbook_solutions() {
    for (boxes, fewest) in [("2x2", 1), ("2x3", 8), ("3x2", 8)] {
        for case in 0..100 {
            let random = &mut Random::stream(2, case);
            let puzzle = random_puzzle(boxes.parse().unwrap(), fewest + random.below(4), random);
            let mut found = Vec::new();
            if let Some(board) = Board::new(&puzzle) {
                let mut sat = Sat::new(&board, Deadline::NEVER);
                while let Ok(solution) = sat.solve(&board) {
                    sat.forbid(
                        &board.candidates().filter(|c| c.is_in(solution.digits())).collect::<Region>(),
                    );
                    found.push(solution);
                }
            }
            found.sort_by(|a, b| a.digits().cmp(b.digits()));
            let expected = textbook::recursive(&puzzle, Goal::VERDICT.keeping(usize::MAX), Deadline::NEVER);
            assert_eq!(found, expected.solutions(), "{puzzle:?}");
        }
    }
}

#[test]
fn taking_turns_counts_what_the_tree_counts_alone() {
    let goal = Goal::VERDICT.keeping(500);
    for ((side, clues), case) in [(12, 58), (12, 58), (20, 195)].into_iter().cycle().zip(0..60) {
        let puzzle = random_puzzle(Shape::with_side(side).unwrap(), clues, &mut Random::stream(3, case));
        let alone = solve_with(&puzzle, goal, Effort::dead_ends(u64::MAX)).count().unwrap();
        assert_distinct_solutions(&puzzle, &solve_with(&puzzle, goal, IMPATIENT), alone as usize);
    }
}

#[test]
fn narrowing_removes_candidates_but_no_solution() {
    let mut removed = 0;
    for (boxes, case) in ["2x3", "3x2"].into_iter().cycle().zip(0..400) {
        let puzzle = random_puzzle(boxes.parse().unwrap(), 9, &mut Random::stream(4, case));
        let Some(mut board) = Board::new(&puzzle) else { continue };
        let before = board.candidates().count();
        let mut count = 0;
        if matching::narrow(&mut board).is_ok() {
            removed += before - board.candidates().count();
            explore(&mut board, Lead::Random(&mut fixed_random()), Effort::dead_ends(u64::MAX), |_| {
                count += 1;
                Continue(())
            });
        }
        let expected = textbook::recursive(&puzzle, Goal::VERDICT.counting_to(u64::MAX), Deadline::NEVER);
        assert_eq!(Some(count), expected.count(), "{puzzle:?}");
    }
    assert!(removed > 0);
}

#[test]
fn twelve_digits_do_not_fit_in_eleven_cells() {
    let mut puzzle = Grid::empty("2x12".parse().unwrap());
    (1..=12).for_each(|digit| puzzle.digits_mut()[usize::from(digit) - 1] = digit);
    assert_eq!(solve(&puzzle, Goal::VERDICT, Deadline::NEVER).verdict(), Verdict::Multiple);
    // The second row needs 1 to 12 in its right half.
    puzzle.digits_mut()[24 + 23] = 13;
    assert_eq!(solve(&puzzle, Goal::VERDICT, Deadline::NEVER).verdict(), Verdict::None);
}

#[test]
fn a_half_filled_25x25_is_decided() {
    let shape = Shape::with_side(25).unwrap();
    for case in 0..3 {
        let random = &mut Random::stream(5, case);
        let mut puzzle = random_solution(&Grid::empty(shape), Effort::UNLIMITED, random).unwrap();
        puzzle.digits_mut().iter_mut().filter(|_| random.below(100) >= 44).for_each(|digit| *digit = 0);
        assert_distinct_solutions(&puzzle, &solve(&puzzle, Goal::VERDICT.keeping(2), Deadline::NEVER), 2);
    }
}

#[test]
fn the_empty_4x4_has_288_solutions() {
    let empty = Grid::empty(Shape::with_side(4).unwrap());
    let outcome = solve(&empty, Goal::VERDICT.keeping(1000), Deadline::NEVER);
    assert_eq!(outcome.count(), Some(288));
    assert_distinct_solutions(&empty, &outcome, 288);
}

#[test]
fn the_empty_grid_of_every_shape_is_counted_to_the_limit() {
    for empty in every_shape().map(Grid::empty) {
        let outcome = solve(&empty, Goal::VERDICT.counting_to(200).keeping(3), Deadline::NEVER);
        assert_eq!(outcome.count(), Some(200));
        assert_distinct_solutions(&empty, &outcome, 3);
    }
}

#[test]
fn clashing_givens_have_no_solution() {
    for shape in every_shape() {
        let side = shape.side();
        for other in [side - 1, side * (side - 1), side + 1] {
            let mut puzzle = Grid::empty(shape);
            (puzzle.digits_mut()[0], puzzle.digits_mut()[other]) = (side as u8, side as u8);
            assert_eq!(solve(&puzzle, Goal::VERDICT, Deadline::NEVER).verdict(), Verdict::None);
        }
    }
}

#[test]
fn a_search_out_of_time_is_undecided() {
    let deadline = Deadline::after(Some(Duration::ZERO));
    for side in [6, 25] {
        let empty = Grid::empty(Shape::with_side(side).unwrap());
        assert_eq!(solve(&empty, Goal::VERDICT.counting_to(u64::MAX), deadline), Outcome::TIMED_OUT);
        let board = Board::new(&empty).unwrap();
        let mut sat = Sat::new(&board, deadline);
        assert_eq!(sat.solve(&board), Err(Ending::GaveUp));
    }
}
