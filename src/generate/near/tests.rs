use std::collections::BTreeSet;

use super::*;
use crate::canon::tests::random_solution;
use crate::generate::minimize::minimize;
use crate::random::Random;
use crate::solve::Engine;

/// Makes every edit, and solves each grid that comes of it.
fn brute_force(puzzle: &Grid, Reach { remove, add }: Reach) -> Vec<Vec<u8>> {
    let (shape, mut grids) = (puzzle.shape(), BTreeSet::from([puzzle.digits().to_vec()]));
    for step in 0..remove + add {
        let mut edited = BTreeSet::new();
        for digits in grids {
            let grid = Grid::new(shape, &digits).unwrap();
            for (index, cell) in shape.cells().enumerate() {
                let is_edit = |&digit: &u8| match step < remove {
                    true => digit == 0 && digits[index] != 0,
                    false => grid.is_valid_move(cell, digit) && digit != puzzle.get(cell),
                };
                let edits = (0..=shape.side() as u8).filter(is_edit);
                edited.extend(edits.map(|digit| [&digits[..index], &[digit], &digits[index + 1..]].concat()));
            }
        }
        grids = edited;
    }
    grids.remove(puzzle.digits());
    let grids = Vec::from_iter(grids.iter().map(|digits| Grid::new(shape, digits).unwrap()));
    let solved = grids.iter().zip(Solver::new().solve_all(&grids, Goal::VERDICT));
    solved.filter(|(_, it)| it.verdict() == Verdict::Unique).map(|(grid, _)| grid.digits().to_vec()).collect()
}

/// Returns how many there are.
#[track_caller]
fn assert_finds_all(puzzle: &Grid, remove: usize, add: usize) -> usize {
    let reach = Reach { remove, add };
    let found = search(&Vec::from_iter(reach.parts(puzzle.clone())), Solver::new());
    let mut found = Vec::from_iter(found.into_iter().flat_map(Option::unwrap).map(|it| it.digits().to_vec()));
    found.sort();
    assert!(found == brute_force(puzzle, reach), "{reach:?} of {puzzle}");
    found.len()
}

/// A minimal puzzle, and the same with a given more, a given less, and a wrong one.
fn assortment(side: usize, seed: u64) -> [Grid; 4] {
    let solution = random_solution(Shape::with_side(side).unwrap(), &mut Random::stream(seed, 0));
    let minimal = minimize([&solution], Solver::new()).remove(0).unwrap();
    let [blank, given] =
        [true, false].map(|is_blank| minimal.digits().iter().position(|&it| (it == 0) == is_blank).unwrap());
    let right = solution.digits()[blank];
    let [more, wrong] = [right, right % side as u8 + 1].map(|digit| with(minimal.clone(), (blank, digit)));
    [without(&minimal, &[given]), more, wrong, minimal]
}

#[test]
fn every_reach_finds_what_brute_force_finds_on_a_4x4() {
    for (remove, add) in (0..9).map(|both| (both / 3, both % 3)) {
        let puzzles = (0..8).flat_map(|seed| assortment(4, seed)).chain([Grid::of("1243342143122134")]);
        let total: usize = puzzles.map(|puzzle| assert_finds_all(&puzzle, remove, add)).sum();
        assert_eq!(total == 0, remove + add == 0);
    }
}

#[test]
fn so_it_is_on_other_sizes() {
    for (side, remove, add) in [(6, 2, 1), (6, 1, 2), (8, 1, 1), (9, 1, 0), (9, 0, 1), (9, 1, 1), (9, 0, 2)] {
        let total: usize = assortment(side, 1).iter().map(|it| assert_finds_all(it, remove, add)).sum();
        assert!(total > 0, "{side} {remove} {add}");
    }
}

#[test]
fn regions_of_a_9x9_share_their_solutions_and_lose_none() {
    let [_, _, _, minimal] = assortment(9, 2);
    assert!(assert_finds_all(&minimal, 2, 1) > 0);
    // Brute force can add two givens only where there are few blanks. These leave several solutions.
    let mut nearly_full = random_solution(Shape::CLASSIC, &mut Random::stream(3, 0));
    nearly_full.digits_mut().iter_mut().take(27).filter(|digit| **digit < 4).for_each(|digit| *digit = 0);
    assert!(assert_finds_all(&nearly_full, 1, 2) > 0 && assert_finds_all(&nearly_full, 2, 2) > 0);
}

#[test]
fn the_order_is_the_same_on_every_engine_and_in_any_company() {
    let parts =
        Vec::from_iter(assortment(9, 4).into_iter().flat_map(|it| Reach { remove: 1, add: 1 }.parts(it)));
    let alone = Vec::from_iter(parts.chunks(1).flat_map(|part| search(part, Solver::new())));
    for engine in Engine::available() {
        assert_eq!(search(&parts, Solver::new().with_engine(engine).unwrap()), alone, "{engine}");
    }
}
