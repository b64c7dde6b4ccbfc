//! Laws that every solve obeys, and a position for each technique.

mod hints;
pub(super) mod oracle;

use std::fmt;

use super::deduction::Deduction;
use super::patterns::locked::Lock;
use super::patterns::subsets;
use super::sets::{Nine, Units};
use super::*;
use crate::canon::Transform;
use crate::generate::{Generator, Request};
use crate::grid::Alphabet;
use crate::random::Random;
use oracle::Sheet;

/// Lines of a technique, a rating, a scale, a part-filled grid, and the words of the hardest step
/// before the next placement. Long words start at `...`. The grids come from generated puzzles.
const POSITIONS: &str = include_str!("positions.txt");

impl fmt::Display for Deduction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.in_words(Alphabet::Standard))
    }
}

fn generated(seed: u64, count: usize) -> impl Iterator<Item = (Grid, Grid)> {
    let generator = Generator::new(Request::default(), seed, Solver::new()).unwrap();
    let puzzles: Vec<_> = generator.puzzles().take(count).map(Result::unwrap).collect();
    puzzles.into_iter().map(|made| (made.puzzle, made.solution))
}

pub(super) fn solution_of(puzzle: &Grid) -> Grid {
    Solver::new().solve(puzzle, Goal::VERDICT.keeping(1)).solutions()[0].clone()
}

/// The deductions up to the next digit.
pub(super) fn next_steps(grid: &Grid, scale: Scale) -> Vec<Deduction> {
    Steps::new(grid, scale, Deadline::NEVER).unwrap().up_to_placement().unwrap()
}

pub(super) fn position(technique: Technique) -> Grid {
    let mut lines = POSITIONS.lines().map(|line| line.split(' ').collect::<Vec<_>>());
    Grid::of(lines.find(|fields| fields[0] == technique.name()).unwrap()[3])
}

fn grade(puzzle: &Grid, scale: Scale) -> Grade {
    rate(puzzle, scale, None).unwrap()
}

/// Follows the steps to the solution, and returns the grade that they add up to.
fn follow(puzzle: &Grid, solution: &Grid, scale: Scale, check_arguments: bool) -> Grade {
    let (mut sheet, mut hardest) = (Sheet::new(puzzle), Grade::default());
    for step in Steps::new(puzzle, scale, Deadline::NEVER).unwrap().map(Result::unwrap) {
        assert!(step.technique.is_on(scale), "{step}");
        if check_arguments {
            sheet.check_argument(&step);
        }
        sheet.follow(&step, solution);
        if step.rating > hardest.rating {
            hardest = Grade { rating: step.rating, technique: Some(step.technique) };
        }
    }
    assert_eq!(&sheet.grid, solution);
    hardest
}

#[test]
fn every_step_is_proved_by_what_it_cites_and_the_hardest_gives_the_grade() {
    for ((puzzle, solution), &scale) in generated(1, 600).zip(Scale::ALL.iter().cycle()) {
        assert_eq!(follow(&puzzle, &solution, scale, true), grade(&puzzle, scale), "{puzzle}");
    }
}

#[test]
#[ignore = "takes minutes"]
fn no_step_goes_against_the_solution_in_100_000_puzzles() {
    for ((puzzle, solution), &scale) in generated(2, 100_000).zip(Scale::ALL.iter().cycle()) {
        assert_eq!(follow(&puzzle, &solution, scale, false), grade(&puzzle, scale), "{puzzle}");
    }
}

#[test]
fn isomorphic_copies_get_the_same_grade() {
    let mut random = Random::stream(3, 0);
    for ((puzzle, _), &scale) in generated(3, 600).zip(Scale::ALL.iter().cycle()) {
        let copy = Transform::random(Shape::CLASSIC, &mut random).apply(&puzzle);
        assert_eq!(grade(&copy, scale), grade(&puzzle, scale), "{puzzle}");
    }
}

#[test]
fn a_ceiling_hides_exactly_the_ratings_above_it() {
    let mut random = Random::stream(4, 0);
    for ((puzzle, _), &scale) in generated(4, 300).zip(Scale::ALL.iter().cycle()) {
        let grade = grade(&puzzle, scale);
        for ceiling in [grade.rating.0 - 1, grade.rating.0, random.below(90) as u8].map(Rating) {
            let expected = (grade.rating <= ceiling).then_some(grade);
            assert_eq!(
                rate_unique(&puzzle, scale, ceiling, Deadline::NEVER),
                Ok(expected),
                "{puzzle} {ceiling}"
            );
        }
    }
}

#[test]
fn each_technique_is_found_in_its_position() {
    for line in POSITIONS.lines() {
        let [technique, rating, scale, grid, words] = line.splitn(5, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let grid = Grid::of(grid);
        let steps = next_steps(&grid, scale.parse().unwrap());
        let (mut sheet, solution) = (Sheet::new(&grid), solution_of(&grid));
        for step in &steps {
            sheet.check_argument(step);
            sheet.follow(step, &solution);
        }
        assert_eq!(sheet.grid.clues(), grid.clues() + 1);
        let hardest = steps.iter().rev().max_by_key(|step| step.rating).unwrap();
        assert_eq!((hardest.technique.name(), &*hardest.rating.to_string()), (technique, rating));
        assert!(hardest.to_string().ends_with(words.trim_start_matches("...")), "{hardest}");
    }
}

#[test]
fn every_technique_has_a_position_or_a_test_of_its_own() {
    use Technique::*;
    let has_none =
        |technique: &Technique| !POSITIONS.lines().any(|line| line.starts_with(&format!("{technique} ")));
    assert_eq!(
        Vec::from_iter(Technique::ALL.into_iter().filter(|it| it.is_on(Scale::SukakuFull)).filter(has_none)),
        [DirectClaiming, HiddenQuad, NestedChains, NestedMultipleChains, NestedDynamicChains]
    );
}

/// The ladder never gets this far, since direct pointing always finds the same single.
#[test]
fn direct_claiming_is_sound() {
    let mut found = 0;
    for (puzzle, solution) in generated(5, 20) {
        let mut sheet = Sheet::new(&puzzle);
        if let Some(step) = Lock::Claiming.find_direct(&sheet.board(), Nine::ALL) {
            sheet.check_argument(&step);
            sheet.follow(&step, &solution);
            found += usize::from(step.technique == Technique::DirectClaiming);
        }
    }
    assert!(found > 0);
}

#[test]
fn four_digits_kept_to_a_corner_are_a_hidden_quad() {
    let rows = [".........", ".........", "...1234..", "..1......", "..2......", "..3......", "..4......"];
    let sheet = Sheet::new(&Grid::of(&format!("{:.<81}", rows.concat())));
    let step = subsets::hidden(&sheet.board(), Units::ALL, 4).unwrap();
    assert_eq!((step.technique, step.rating), (Technique::HiddenQuad, Rating(54)));
    assert_eq!(
        step.to_string(),
        "In box 1, the digits 1, 2, 3 and 4 fit only in r1c1, r1c2, r2c1 and r2c2, \
        so r1c1, r1c2, r2c1 and r2c2 cannot be 5, 6, 7, 8 or 9."
    );
}

#[test]
fn the_classic_scale_needs_a_chain_for_a_skyscraper() {
    let first_rating = |scale| {
        let steps = next_steps(&position(Technique::Skyscraper), scale);
        steps.iter().map(|step| step.rating.to_string()).max().unwrap()
    };
    assert_eq!([Scale::Sukaku, Scale::Classic].map(first_rating), ["4.0", "6.6"]);
}

#[test]
fn a_puzzle_without_a_rating_says_why() {
    let (puzzle, solution) = generated(6, 1).next().unwrap();
    let error = |grid: &Grid| rate(grid, Scale::Sukaku, None).unwrap_err();
    let small = Grid::empty(Shape::with_side(6).unwrap());
    assert_eq!(error(&small).to_string(), "only 9x9 puzzles can be rated, and this one is 6x6");
    assert_eq!(error(&Grid::empty(Shape::CLASSIC)), RateError::MultipleSolutions);

    let (mut mistaken, blank) =
        (puzzle.clone(), Shape::CLASSIC.cells().find(|&cell| puzzle.get(cell) == 0).unwrap());
    mistaken.set(blank, solution.get(blank) % 9 + 1);
    assert_eq!(error(&mistaken), RateError::NoSolution);

    assert_eq!(grade(&solution, Scale::Sukaku), Grade { rating: Rating(0), technique: None });
    assert_eq!(next_steps(&solution, Scale::Sukaku), []);
}

#[test]
fn a_timeout_gives_a_lower_bound_and_ends_the_steps() {
    let (puzzle, passed) = (position(Technique::DynamicChains), Deadline::after(Some(Duration::ZERO)));
    let Err(RateError::TimedOut { at_least }) = rate_unique(&puzzle, Scale::Sukaku, Rating::MAX, passed)
    else {
        panic!("it did not time out")
    };
    assert!((Rating(75)..=grade(&puzzle, Scale::Sukaku).rating).contains(&at_least));
    let last = Steps::new(&puzzle, Scale::Sukaku, passed).unwrap().last();
    assert_eq!(last, Some(Err(RateError::TimedOut { at_least })));
}

#[test]
fn the_manual_lists_every_technique() {
    let manual = concat!(include_str!("../../../docs/rating.md"), include_str!("../../../docs/grading.md"));
    Technique::ALL
        .iter()
        .for_each(|technique| assert!(manual.contains(&format!("`{technique}`")), "{technique}"));
}

#[test]
fn diamond_and_pearl_are_read_off_the_first_steps() {
    let mut are_apart = false;
    for puzzle in POSITIONS.lines().map(|line| Grid::of(line.split(' ').nth(3).unwrap())).take(30) {
        let mut steps = Steps::new(&puzzle, Scale::Classic, Deadline::NEVER).unwrap().map(Result::unwrap);
        let mut step = steps.next().unwrap();
        let (first, mut highest) = (step.rating, step.rating);
        while step.placement().is_none() {
            step = steps.next().unwrap();
            highest = highest.max(step.rating);
        }
        let found = [diamond, pearl].map(|measure| measure(&puzzle, Scale::Classic, Deadline::NEVER));
        assert_eq!(found, [Ok(first), Ok(highest)]);
        are_apart |= first != highest;
    }
    assert!(are_apart);
}
