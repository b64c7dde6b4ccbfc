use super::*;
use crate::deadline::Deadline;
use crate::grid::Shape;
use crate::grid::Symmetry;
use crate::solve::{Goal, Verdict, general};

fn make(request: Request, count: usize) -> Vec<Generated> {
    Generator::new(request, 7, Solver::new()).unwrap().puzzles().take(count).map(Result::unwrap).collect()
}

/// By the solver for other sizes, which shares no code with the one that digs.
fn verdict(puzzle: &Grid) -> Verdict {
    general::solve(puzzle, Goal::VERDICT, Deadline::NEVER).verdict()
}

#[track_caller]
fn assert_proper(made: &Generated, symmetry: Symmetry) {
    assert!(made.solution.is_solved() && made.puzzle.is_part_of(&made.solution), "{made:?}");
    assert_eq!(verdict(&made.puzzle), Verdict::Unique, "{made:?}");
    assert!(symmetry.holds_for(&made.puzzle), "{made:?}");
}

#[test]
fn dug_puzzles_are_unique_and_no_orbit_can_go() {
    for symmetry in Symmetry::ALL {
        for made in make(Request { symmetry, ..Request::default() }, 20) {
            assert_proper(&made, symmetry);
            for orbit in
                symmetry.orbits(Shape::CLASSIC).iter().filter(|orbit| made.puzzle.digits()[orbit[0]] != 0)
            {
                let mut fewer = made.puzzle.clone();
                orbit.iter().for_each(|&cell| fewer.digits_mut()[cell] = 0);
                assert_eq!(verdict(&fewer), Verdict::Multiple, "{made:?}");
            }
        }
    }
}

#[test]
fn both_methods_keep_to_the_clues_and_the_symmetry() {
    for method in Method::ALL {
        for (symmetry, clues) in
            [(Symmetry::None, 30..=30), (Symmetry::Rotate90, 29..=41), (Symmetry::Mirror, 80..=80)]
        {
            for made in
                make(Request { method, symmetry, clues: Some(clues.clone()), ..Request::default() }, 10)
            {
                assert_proper(&made, symmetry);
                assert!(clues.contains(&made.puzzle.clues()));
            }
        }
    }
}

#[test]
fn the_search_reaches_fewer_givens_than_digging_left() {
    for (symmetry, most) in [(Symmetry::None, 21), (Symmetry::Rotate180, 24)] {
        let start = make(Request { symmetry, clues: Some(28..=28), ..Request::default() }, 1).remove(0);
        let (orbits, mut random) = (symmetry.orbits(Shape::CLASSIC), Random::stream(1, 0));
        let descent = classic::Descent { clues: 17..=most, orbits: &orbits, solver: Solver::new() };
        let found = descent.run(start.puzzle, &mut random, |puzzle| puzzle.digits()[40] != 0);
        let (puzzle, solution) = found.unwrap();
        assert!(puzzle.clues() <= most && puzzle.digits()[40] != 0);
        assert_proper(&Generated { puzzle, solution, variant: None, attempt: 0 }, symmetry);
    }
}

#[test]
fn full_grids_are_not_shuffles_of_a_few() {
    let mut seen = crate::canon::GridSet::default();
    assert!(make(Request::default(), 300).iter().all(|made| seen.insert(&made.solution.representative())));
}

#[test]
fn a_puzzle_does_not_depend_on_what_is_made_with_it() {
    let request = Request { clues: Some(22..=22), ..Request::default() };
    let generator = Generator::new(request, 3, Solver::new()).unwrap();
    let together = generator.make(&[0, 1, 2, 3, 4]);
    assert_eq!(together, [0, 1, 2, 3, 4].map(|index| generator.make(&[index]).remove(0)));
}

#[test]
fn the_supply_of_distinct_puzzles_can_run_out() {
    let request = Request { shape: Shape::with_side(4).unwrap(), clues: Some(16..=16), ..Request::default() };
    let all: Vec<_> = Generator::new(request, 1, Solver::new()).unwrap().puzzles().collect();
    assert_eq!((all.len(), all.last()), (288 + 1, Some(&Err(Exhausted::OnlyRepeats(10_000)))));
}
