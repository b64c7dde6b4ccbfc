//! The ladder against brute force, against solutions, and against the ladder of the classic 9x9.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use super::*;
use crate::generate::{Generated, Generator, Request};
use crate::grid::{Alphabet, Grid};
use crate::rate::{self, Explanation, RateError, Scale, Step, Technique};
use crate::solve::Solver;
use crate::solve::variant::tests::solved_by_brute_force;
use crate::variant::Variant;

/// `level` is the name of a difficulty, of a technique, or of neither.
fn generated(rules: &str, side: usize, level: &str, count: usize) -> Vec<Generated> {
    let rules = rules.split_terminator(',').map(|name| name.parse().unwrap()).collect();
    let (difficulty, technique) = (level.parse().ok(), level.parse().ok());
    let request = Request { difficulty, technique, ..Request::of_side(side, rules).unwrap() };
    Generator::new(request, 1, Solver::new()).unwrap().puzzles().take(count).map(Result::unwrap).collect()
}

fn explained(puzzle: Sudoku) -> Explanation {
    Explanation::of(puzzle, Scale::default(), Alphabet::Standard, Deadline::NEVER).unwrap()
}

fn assert_agrees(step: &Step, solution: &Grid) {
    assert!(step.placement.is_none_or(|(cell, digit)| solution.get(cell) == digit), "{step}");
    assert!(step.eliminations.iter().all(|&(cell, digit)| solution.get(cell) != digit), "{step}");
    assert_ne!(step.placement.is_some(), !step.eliminations.is_empty(), "{step}");
    assert!(!step.cells.is_empty() && step.rating.is_none(), "{step}");
    for (chain, links) in step.chains.iter().zip(&step.links) {
        let is_reached = |at| links.iter().any(|&[from, to]| from < at && to == at);
        assert!((1..chain.len()).all(is_reached), "{step}");
    }
}

#[test]
fn no_rung_loses_any_solution_of_any_kind_of_rule() {
    let mut useful = 0;
    for (puzzle, solutions) in solved_by_brute_force().into_iter().filter(|(_, all)| !all.is_empty()) {
        let problem = Problem::new(Sudoku::Variant(&puzzle));
        let mut board = problem.board(Deadline::NEVER);
        let before = board.open.clone();
        let is_full = board.solve(Rung::LongTrial);
        for solution in &solutions {
            let is_kept = |(cell, &digit): (usize, &u8)| board.set(cell) & set::only(digit) != 0;
            assert!(solution.iter().enumerate().all(is_kept), "{puzzle:?}");
        }
        assert_eq!(is_full, solutions.len() == 1, "{puzzle:?}");
        useful += usize::from(board.open != before);
    }
    assert!(useful > 200, "{useful}");
}

/// A step that took uniqueness for granted would lose a second solution.
#[test]
fn no_rung_loses_a_solution_of_a_large_puzzle_that_has_several() {
    let mut several = 0;
    for rules in ["killer", "jigsaw", "arrow,diagonal", "anti-knight,kropki"] {
        for made in generated(rules, 9, "hard", 4) {
            let mut puzzle = made.variant().unwrap().clone();
            puzzle.givens.digits_mut()[..36].fill(0);
            puzzle.rules.truncate(puzzle.rules.len() * 4 / 5);
            let outcome = Solver::new().solve_variant(&puzzle, crate::Goal::VERDICT.keeping(20));
            let problem = Problem::new(Sudoku::Variant(&puzzle));
            let mut board = problem.board(Deadline::NEVER);
            board.solve(Rung::ShortTrial);
            for solution in outcome.solutions() {
                assert!(
                    solution
                        .digits()
                        .iter()
                        .enumerate()
                        .all(|(cell, &it)| board.set(cell) & set::only(it) != 0)
                );
            }
            several += usize::from(outcome.solutions().len() > 1);
        }
    }
    assert!(several >= 8, "{several}");
}

#[test]
fn every_technique_is_met_and_each_step_agrees_with_the_solution() {
    let mut met = HashSet::new();
    for (rules, side, level, count) in [
        ("", 6, "easy", 3),
        ("killer", 9, "innies-outies", 3),
        ("jigsaw,thermo", 9, "diabolical", 3),
        ("jigsaw", 9, "x-wing", 1),
        ("jigsaw", 9, "swordfish", 1),
        ("jigsaw", 9, "leftovers", 1),
        ("xv,arrow,odd-even", 6, "medium", 3),
        ("diagonal", 9, "extreme", 2),
        ("", 16, "diabolical", 6),
    ] {
        for made in generated(rules, side, level, count) {
            let (explanation, mut grid) = (explained(made.sudoku()), made.puzzle.clone());
            for step in explanation.steps() {
                assert_agrees(step, &made.solution);
                step.placement.into_iter().for_each(|(cell, digit)| grid.set(cell, digit));
                met.insert(step.technique);
            }
            assert_eq!(grid, made.solution);
            assert_eq!(explanation.level(), rate::level(made.sudoku(), Scale::default(), Deadline::NEVER));
            let found = explanation.level().unwrap();
            assert!([found.difficulty.name(), found.technique.unwrap().name()].contains(&level));
        }
    }
    let unmet =
        Vec::from_iter(Rung::up_to(Rung::LongTrial).map(Rung::technique).filter(|it| !met.contains(it)));
    assert!(unmet.iter().all(|it| [Technique::Jellyfish, Technique::HiddenQuad].contains(it)), "{unmet:?}");
}

/// Up to hidden triples, the classic ladder has no step that this one lacks.
#[test]
fn a_classic_9x9_is_solved_by_the_rungs_that_its_rating_needs() {
    let mut compared = BTreeSet::new();
    for made in generated("", 9, "", 400) {
        let rating = rate::rate(&made.puzzle, Scale::Classic, None).unwrap().rating.tenths();
        let problem = Problem::new(made.sudoku());
        let rung = problem.board(Deadline::NEVER).climb(Rung::HiddenTriple);
        assert_eq!(rung.is_some(), rating <= 40, "{}", made.puzzle);
        assert_eq!(rung.is_some_and(|rung| rung <= Rung::InRegion), rating < 15, "{}", made.puzzle);
        compared.insert(rung);
    }
    assert!(compared.len() >= 7, "{compared:?}");
}

#[test]
fn a_hint_keeps_only_the_steps_that_its_digit_rests_on() {
    let killer = &generated("killer", 9, "", 1)[0];
    let hint = rate::hint(killer.sudoku(), &killer.solution, Alphabet::Standard, Deadline::NEVER).unwrap();
    let all = explained(killer.sudoku());
    let first = all.steps().iter().position(|step| step.placement.is_some()).unwrap();
    assert_eq!(hint.last(), all.steps().get(first));
    assert!(hint.len() < first / 2 && hint.iter().all(|step| all.steps().contains(step)), "{}", hint.len());
}

#[test]
fn a_trial_in_a_hint_needs_only_the_steps_before_it() {
    let (mut trials, mut left_out) = (0, 0);
    for made in generated("diagonal", 9, "diabolical", 4) {
        let mut grid = made.puzzle.clone();
        while !grid.is_full() {
            let position = made.sudoku().with_givens(grid.clone());
            let problem = Problem::new(position.as_ref());
            let hint = problem.hint(&made.solution, Alphabet::Standard, Deadline::NEVER).unwrap();
            let mut board = problem.board(Deadline::NEVER);
            let at = |cell| grid.shape().index_of(cell);
            for step in &hint {
                if let Some(&(cell, digit, _)) = step.chains.iter().flatten().next() {
                    assert!(
                        board.clone().suppose(&mut vec![(at(cell), digit)], usize::MAX).is_err(),
                        "{step}"
                    );
                    trials += 1;
                }
                step.eliminations
                    .iter()
                    .for_each(|&(cell, digit)| _ = board.strike(at(cell), set::only(digit)));
            }
            let all = problem.steps(&made.solution, Alphabet::Standard, Deadline::NEVER).map(Result::unwrap);
            let before = Vec::from_iter(all.take_while(|step| step.placement.is_none()));
            let last_trial = before.iter().rposition(|step| !step.chains.is_empty() && hint.contains(step));
            left_out += before[..last_trial.unwrap_or(0)].iter().filter(|step| !hint.contains(step)).count();
            let (cell, digit) = hint.last().unwrap().placement.unwrap();
            grid.set(cell, digit);
        }
    }
    assert!(trials > 4 && left_out > 4, "{trials} {left_out}");
}

#[test]
fn steps_are_told_in_words() {
    let said = |line: &str| {
        let puzzle: Variant = line.parse().unwrap();
        let (problem, unused) = (Problem::new(Sudoku::Variant(&puzzle)), Grid::empty(puzzle.givens.shape()));
        problem.steps(&unused, Alphabet::Standard, Deadline::NEVER).next().unwrap().unwrap().to_string()
    };
    assert_eq!(
        said("................~1(killer.4.r1c1r1c2)"),
        "The cage at r1c1 can make 4 only as 1+3, so r1c1 and r1c2 cannot be 2 or 4."
    );
    assert_eq!(
        said("................~1(thermo.r1c1r1c2)"),
        "The thermometer from r1c1 must rise from its bulb, so r1c1 cannot be 4; r1c2 cannot be 1."
    );
    assert_eq!(
        said(&format!("{}~1(x.r1c1r1c2)", ".".repeat(81))),
        "The X at r1c1 and r1c2 must join digits that sum to 10, so r1c1 and r1c2 cannot be 5."
    );
    assert_eq!(
        said("1....2....3.....~1(diagonal-down)"),
        "Only 4 is missing from the diagonal from the top left, so r4c4 is 4."
    );
}

#[test]
fn past_all_trials_a_search_gives_a_digit() {
    let hard = crate::rate::tests::position(Technique::DynamicChainsPlus);
    let (problem, solution) = (Problem::new(Sudoku::Classic(&hard)), crate::rate::tests::solution_of(&hard));
    let steps =
        Vec::from_iter(problem.steps(&solution, Alphabet::Standard, Deadline::NEVER).map(Result::unwrap));
    steps.iter().for_each(|step| assert_agrees(step, &solution));
    assert!(steps.iter().any(|step| step.technique == Technique::Search));
}

#[test]
fn trials_obey_the_timeout() {
    let made = &generated("diagonal", 9, "extreme", 1)[0];
    let passed = Deadline::after(Some(Duration::ZERO));
    assert_eq!(rate::level(made.sudoku(), Scale::default(), passed), Err(RateError::GradingTimedOut));
}
