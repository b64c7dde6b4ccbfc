//! Every engine that this CPU can run, against the textbook solver.

use std::io::Write;

use super::*;
use crate::canon::Transform;
use crate::grid::Shape;
use crate::random::Random;

/// Writes past the test harness's capture, so that a log shows which back ends were covered.
fn vector_solvers(test: &str) -> Vec<Solver> {
    let engines: Vec<Engine> = Engine::available().filter(|engine| !engine.is_textbook()).collect();
    let names: Vec<&str> = engines.iter().map(|engine| engine.name()).collect();
    writeln!(std::io::stderr(), "{test} runs on: {}", names.join(", ")).unwrap();
    engines.into_iter().map(|engine| Solver::new().with_engine(engine).unwrap()).collect()
}

/// Part of a full grid, one time in three with a given changed to another that fits its units.
fn random_puzzle(random: &mut Random, clues: usize) -> Grid {
    let mut grid = Grid::empty(Shape::CLASSIC);
    let mut top_row: Vec<u8> = (1..=9).collect();
    random.shuffle(&mut top_row);
    grid.digits_mut()[27..36].copy_from_slice(&top_row);
    let full = textbook::recursive(&grid, Goal::VERDICT.keeping(1), Deadline::NEVER);
    let mut grid = Transform::random(Shape::CLASSIC, random).apply(&full.solutions()[0]);
    let mut cells: Vec<_> = Shape::CLASSIC.cells().collect();
    random.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| grid.set(cell, 0));
    if random.below(3) == 0 {
        let old = grid.get(cells[0]);
        grid.set(cells[0], 0);
        let new = (1..=9).find(|&digit| digit != old && grid.is_valid_move(cells[0], digit));
        grid.set(cells[0], new.unwrap_or(old % 9 + 1));
    }
    grid
}

/// The lone solver, with no help from the lanes.
fn solve_alone(puzzle: &Grid, goal: Goal) -> Outcome {
    lone::solve(puzzle.as_classic().unwrap(), goal, usize::MAX).unwrap()
}

#[test]
fn counts_and_smallest_solutions_match_the_textbook() {
    let puzzles: Vec<Grid> =
        (0..700).map(|n| random_puzzle(&mut Random::stream(1, n), 29 + n as usize % 53)).collect();
    let goal = Goal::VERDICT.counting_to(20).keeping(3);
    let expected: Vec<Outcome> =
        puzzles.iter().map(|puzzle| textbook::recursive(puzzle, goal, Deadline::NEVER)).collect();
    for verdict in [Verdict::None, Verdict::Unique, Verdict::Multiple] {
        assert!(expected.iter().filter(|outcome| outcome.verdict() == verdict).count() > 100);
    }
    for solver in vector_solvers("the textbook comparison") {
        assert_eq!(solver.solve_all(&puzzles, goal), expected, "{solver:?}");
    }
    for (puzzle, expected) in puzzles.iter().zip(&expected) {
        assert_eq!(solve_alone(puzzle, goal), *expected, "{puzzle}");
    }
    let by_stack = Solver::new().with_engine(Engine::TextbookStack).unwrap();
    assert_eq!(by_stack.solve_all(&puzzles, goal), expected);
}

/// Too sparse for the textbook, so the oracle is the solver for other sizes, which shares no code.
#[test]
fn sparse_puzzles_match_the_general_solver() {
    let puzzles: Vec<Grid> =
        (0..1500).map(|n| random_puzzle(&mut Random::stream(2, n), 12 + n as usize % 18)).collect();
    let goal = Goal::VERDICT.counting_to(5);
    let expected: Vec<Outcome> =
        puzzles.iter().map(|puzzle| general::solve(puzzle, goal, Deadline::NEVER)).collect();
    for solver in vector_solvers("the sparse comparison") {
        assert_eq!(solver.solve_all(&puzzles, goal), expected, "{solver:?}");
    }
}

/// The sparse puzzles and the long counts run out of guesses, so this covers the handover too.
#[test]
fn an_outcome_does_not_depend_on_the_size_of_the_batch() {
    let puzzles: Vec<Grid> =
        (0..200).map(|n| random_puzzle(&mut Random::stream(3, n), 16 + n as usize % 29)).collect();
    let (solver, verdict) = (Solver::new(), Goal::VERDICT);
    for goal in [verdict, verdict.keeping(1), verdict.keeping(7), verdict.counting_to(300).keeping(2)] {
        let expected = solver.solve_all(&puzzles, goal);
        let singly: Vec<_> = puzzles.iter().map(|puzzle| solver.solve(puzzle, goal)).collect();
        assert_eq!(singly, expected, "{goal:?}");
        let by_fives: Vec<_> = puzzles.chunks(5).flat_map(|few| solver.solve_all(few, goal)).collect();
        assert_eq!(by_fives, expected, "{goal:?}");
    }
}

#[test]
fn the_lone_solver_sees_every_kind_of_clash() {
    let mut random = Random::stream(4, 0);
    let full =
        Solver::new().solve(&Grid::empty(Shape::CLASSIC), Goal::VERDICT.keeping(1)).solutions.remove(0);
    let lacking_nines = full.digits().iter().map(|&digit| digit.min(8)).collect::<Vec<_>>();
    let latin_square = (0..81).map(|cell| (cell / 9 + cell % 9) % 9 + 1).collect();
    let equal_bands = full.digits()[..27].repeat(3);
    let mut puzzles = vec![lacking_nines, latin_square, equal_bands, vec![1; 81]];
    for blanks in 0..60 {
        let mut digits = full.digits().to_vec();
        let mut cells: Vec<usize> = (0..81).collect();
        random.shuffle(&mut cells);
        digits.swap(cells[79], cells[80]);
        cells[..blanks].iter().for_each(|&cell| digits[cell] = 0);
        puzzles.push(digits);
    }
    for puzzle in puzzles.iter().map(|digits| Grid::new(Shape::CLASSIC, digits).unwrap()) {
        let expected = textbook::recursive(&puzzle, Goal::VERDICT, Deadline::NEVER);
        assert_eq!(solve_alone(&puzzle, Goal::VERDICT), expected, "{puzzle}");
    }
}

#[test]
fn the_empty_grid_gives_its_smallest_solutions() {
    let (empty, goal) = (Grid::empty(Shape::CLASSIC), Goal::VERDICT.keeping(40));
    for solver in vector_solvers("the empty grid") {
        assert_eq!(solver.solve(&empty, goal), textbook::recursive(&empty, goal, Deadline::NEVER));
    }
}

#[test]
fn a_few_givens_can_leave_no_solution() {
    // 1, 2 and 3 must all go in the two cells that row 1 has left in box 1.
    let puzzle = Grid::of(&format!("{:.<81}", "4...........123.........123"));
    assert_eq!(puzzle.clash(), None);
    for solver in vector_solvers("the pigeonhole") {
        assert_eq!(solver.solve(&puzzle, Goal::VERDICT).verdict(), Verdict::None);
    }
}

#[test]
fn a_puzzle_out_of_time_is_undecided_and_its_neighbour_is_not() {
    let puzzles = [Grid::empty(Shape::CLASSIC), Grid::of(&format!("{:.<81}", "11"))];
    for solver in vector_solvers("the timeout") {
        let solver = solver.with_timeout(Duration::from_millis(5));
        let outcomes = solver.solve_all(&puzzles, Goal::VERDICT.counting_to(u64::MAX));
        assert_eq!(
            outcomes.iter().map(Outcome::verdict).collect::<Vec<_>>(),
            [Verdict::Undecided, Verdict::None]
        );
        assert_eq!(solver.solve(&puzzles[0], Goal::VERDICT.counting_to(u64::MAX)), Outcome::TIMED_OUT);
    }
}

#[test]
fn a_loose_upper_size_hint_reserves_nothing() {
    let puzzles = [Grid::of(&".".repeat(81))];
    let hinted = (0..usize::MAX).map_while(|index| puzzles.get(index));
    assert_eq!(Solver::new().solve_all(hinted, Goal::VERDICT)[0].verdict(), Verdict::Multiple);
}
