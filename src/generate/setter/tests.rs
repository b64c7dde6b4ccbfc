//! What is set is unique by the solver, looks as it should, and has nothing to spare.

use std::collections::HashSet;

use super::*;
use crate::generate::{Generated, Generator};
use crate::rate::{self, Scale, Technique};
use crate::variant::{Line, Rule, Spot};

fn request(rules: &str, side: usize) -> Request {
    Request::of_side(side, rules.split_terminator(',').map(|name| name.parse().unwrap()).collect()).unwrap()
}

/// Puzzles that the solver agrees are unique.
fn made(request: Request, count: usize) -> Vec<Generated> {
    let generator = Generator::new(request, 3, Solver::new()).unwrap();
    let all = Vec::from_iter(generator.puzzles().take(count).map(Result::unwrap));
    for made in &all {
        let outcome = Solver::new().solve_any(made.sudoku(), Goal::VERDICT.keeping(2));
        assert_eq!(outcome.solutions(), std::slice::from_ref(&made.solution), "{}", made.sudoku());
    }
    all
}

fn refusal(request: Request) -> String {
    Generator::new(request, 3, Solver::new()).unwrap_err().to_string()
}

fn difficulty(puzzle: Sudoku) -> Difficulty {
    rate::difficulty(puzzle, Deadline::NEVER).unwrap()
}

fn is_connected(cells: &[Spot], side: usize) -> bool {
    let mut reached = vec![usize::from(cells[0])];
    for _ in cells {
        let touches = |a: usize, b: usize| (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side) <= 1;
        let all = cells.iter().map(|&cell| usize::from(cell));
        reached = all.filter(|&cell| reached.iter().any(|&other| touches(cell, other))).collect();
    }
    reached.len() == cells.len()
}

fn cages(variant: &Variant) -> Vec<&[Spot]> {
    variant
        .rules
        .iter()
        .filter_map(|rule| if let Rule::Cage { cells, .. } = rule { Some(&cells[..]) } else { None })
        .collect()
}

#[test]
fn each_kind_and_each_two_are_unique_and_need_their_rules() {
    for (at, first) in RuleKind::GENERATED.into_iter().enumerate() {
        for second in RuleKind::GENERATED.into_iter().skip(at) {
            let request = Request::of_side(9, vec![first, second]).unwrap();
            for made in made(request.clone(), if first == second { 10 } else { 1 }) {
                let variant = made.variant().unwrap();
                assert_eq!(variant.kinds(), request.kinds());
                assert_eq!(variant.to_string().parse::<Variant>().as_ref(), Ok(variant));
                assert!(difficulty(made.sudoku()) <= Difficulty::Medium);
                assert_eq!(Solver::new().solve(&made.puzzle, Goal::VERDICT).verdict(), Verdict::Multiple);
            }
        }
    }
}

#[test]
fn every_level_is_met_exactly() {
    for (rules, side) in [("killer", 6), ("killer", 9), ("jigsaw", 7), ("thermo,xv", 9), ("", 8), ("", 12)] {
        for wanted in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Diabolical] {
            for made in made(Request { difficulty: Some(wanted), ..request(rules, side) }, 2) {
                assert_eq!(difficulty(made.sudoku()), wanted, "{}", made.sudoku());
                assert!(rules != "killer" || wanted == Difficulty::Easy || made.puzzle.clues() == 0);
            }
        }
    }
    for technique in [Technique::HiddenSingle, Technique::NakedPair, Technique::Leftovers] {
        let made = &made(Request { technique: Some(technique), ..request("jigsaw", 9) }, 1)[0];
        assert_eq!(
            rate::level(made.sudoku(), Scale::default(), Deadline::NEVER).unwrap().technique,
            Some(technique)
        );
    }
}

#[test]
fn small_classics_are_graded_for_children() {
    let graded = |side, difficulty| made(Request { difficulty: Some(difficulty), ..request("", side) }, 20);
    assert!(graded(6, Difficulty::Easy).iter().all(|made| made.puzzle.clues() == 16));
    assert!(graded(4, Difficulty::Easy).iter().all(|made| made.puzzle.clues() >= 7));
    assert!(graded(4, Difficulty::Medium).iter().all(|made| difficulty(made.sudoku()) == Difficulty::Medium));
}

/// What [`Bands::Smallest`](crate::rate::general::Bands) rests on. More givens make no puzzle harder.
#[test]
fn singles_in_boxes_solve_every_unique_4x4() {
    let shape = request("", 4).shape;
    let geometry = Geometry::of(Sudoku::Classic(&Grid::empty(shape)));
    // Every full grid is one of these two in disguise.
    for solution in ["1234341221434321", "1234341223414123"].map(Grid::of) {
        for mask in (0..=u16::MAX).filter(|mask| (4..=6).contains(&mask.count_ones())) {
            let mut puzzle = solution.clone();
            (0..16).for_each(|cell| puzzle.digits_mut()[cell] *= (mask >> cell & 1) as u8);
            let mut board = rate::general::Board::new(&geometry, Deadline::NEVER);
            puzzle.digits().iter().enumerate().for_each(|(cell, &digit)| board.give(cell, digit));
            let is_unique = Solver::new().solve(&puzzle, Goal::VERDICT).verdict() == Verdict::Unique;
            assert_eq!(board.solve(Rung::InRegion), is_unique, "{puzzle}");
        }
    }
}

#[test]
fn cages_cover_the_grid_in_connected_pieces_of_two_to_five() {
    for (side, symmetry) in
        [(4, Symmetry::None), (9, Symmetry::None), (9, Symmetry::Rotate180), (6, Symmetry::Mirror)]
    {
        for made in made(Request { symmetry, ..request("killer", side) }, 10) {
            let (cages, shape) = (cages(made.variant().unwrap()), made.puzzle.shape());
            assert!(cages.iter().all(|cage| (2..=5).contains(&cage.len()) && is_connected(cage, side)));
            assert_eq!(HashSet::<Spot>::from_iter(cages.concat()).len(), side * side);
            assert_eq!(cages.concat().len(), side * side);
            for cage in &cages {
                let image = |&cell: &Spot| symmetry.images(shape, shape.cell_at(cell.into())).last().unwrap();
                let mut image = Vec::from_iter(cage.iter().map(|cell| shape.index_of(image(cell)) as Spot));
                image.sort_unstable();
                assert!(cages.contains(&&image[..]));
            }
        }
    }
}

#[test]
fn cages_that_are_thinned_keep_their_symmetry() {
    for made in made(Request { symmetry: Symmetry::Rotate180, ..request("killer,thermo", 9) }, 5) {
        let caged = cages(made.variant().unwrap()).concat();
        assert!(
            caged.len() < 81 && caged.iter().all(|cell| caged.contains(&(80 - cell))),
            "{}",
            made.sudoku()
        );
    }
}

#[test]
fn signs_of_every_kind_mix_at_every_side() {
    for side in [6, 8, 10, 12] {
        assert_eq!(made(request("kropki,xv,odd-even", side), 2)[1].variant().unwrap().kinds().len(), 3);
    }
}

#[test]
fn regions_are_connected_and_compact_at_every_side() {
    for side in 4..=16 {
        for made in made(request("jigsaw", side), 2) {
            for region in &made.variant().unwrap().regions {
                let rows = HashSet::<usize>::from_iter(region.iter().map(|&cell| usize::from(cell) / side));
                assert!(
                    is_connected(region, side) && (2..=side.isqrt() + 2).contains(&rows.len()),
                    "{}",
                    made.sudoku()
                );
            }
        }
    }
}

#[test]
fn lines_neither_meet_nor_cross() {
    for made in made(request("thermo,arrow,odd-even", 9), 30) {
        let (mut cells, mut middles) = (HashSet::new(), HashSet::new());
        for rule in &made.variant().unwrap().rules {
            let line = match rule {
                Rule::Line(Line::Thermometer, line) | Rule::Arrow { line, .. } => &line[..],
                Rule::Mark(_, cell) => std::slice::from_ref(cell),
                _ => panic!("{rule:?}"),
            };
            assert!(line.iter().all(|&cell| cells.insert(cell)));
            assert!(
                line.windows(2)
                    .all(|step| middles.insert([step[0] / 9 + step[1] / 9, step[0] % 9 + step[1] % 9]))
            );
        }
    }
}

#[test]
fn no_given_and_no_clue_can_go_without_making_it_harder() {
    for rules in ["kropki", "thermo", "anti-king"] {
        let variant = made(request(rules, 9), 1)[0].variant().unwrap().clone();
        let mut lesser = Vec::new();
        for cell in (0..81).filter(|&cell| variant.givens.digits()[cell] != 0) {
            lesser.push(variant.clone());
            lesser.last_mut().unwrap().givens.digits_mut()[cell] = 0;
        }
        for at in 0..variant.rules.len() {
            lesser.push(variant.clone());
            lesser.last_mut().unwrap().rules.remove(at);
        }
        assert!(
            lesser.iter().all(|puzzle| difficulty(Sudoku::Variant(puzzle)) > Difficulty::Medium),
            "{variant}"
        );
    }
}

#[test]
fn givens_keep_their_symmetry_and_their_number() {
    let request =
        Request { symmetry: Symmetry::Rotate90, clues: Some(28..=33), ..request("windoku,killer", 9) };
    for made in made(request, 10) {
        assert!(Symmetry::Rotate90.holds_for(&made.puzzle) && (28..=33).contains(&made.puzzle.clues()));
    }
}

#[test]
fn what_cannot_be_is_refused_with_the_reason() {
    assert_eq!(refusal(request("anti-king,thermo", 4)), "no 4x4 grid keeps the anti-king rules");
    assert_eq!(refusal(request("windoku", 6)), "windoku needs a side of 4, 9 or 16");
    assert!(refusal(request("diagonal,anti-king,anti-knight", 9)).starts_with("no 9x9 grid keeps"));
    assert!(refusal(request("renban", 9)).starts_with("renban puzzles cannot be generated"));
    assert!(refusal(request("killer", 25)).contains("from 4 to 16"));
    let hard = Request { difficulty: Some(Difficulty::Hard), ..request("", 4) };
    assert_eq!(refusal(hard), "no classic 4x4 is harder than medium");
    assert!(refusal(Request { technique: Some(Technique::CageSum), ..request("xv", 9) }).contains("never"));
}
