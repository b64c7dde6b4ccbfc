//! Every rule against brute force, and every stage of the search.

mod oracle;
mod setter;

use std::collections::HashSet;
use std::time::Duration;

use self::oracle::{Judge, fillings};
use self::setter::{KINDS, Setter, blank};
use super::*;
use crate::halt::Switch;
use crate::solve::{Engine, Solver, Verdict};
use crate::variant::{Line, Mark, Outside, Rule, Spot};

const ALL: Goal = Goal { limit: u64::MAX, keep: usize::MAX };

/// The plain network alone, the later stages at once, and the usual mix.
const PATIENCES: [Patience; 3] = [
    Patience { plain: u64::MAX, before_lanes: 0, before_parity: 0 },
    Patience { plain: 0, before_lanes: 0, before_parity: 0 },
    Patience::USUAL,
];

fn solved(puzzle: &Variant, goal: Goal, patience: Patience) -> Outcome {
    solve_with(Lanes::Portable, puzzle, goal, Deadline::NEVER, patience)
}

fn sorted(outcome: &Outcome) -> Vec<Vec<u8>> {
    let mut solutions: Vec<_> = outcome.solutions.iter().map(|solution| solution.digits().to_vec()).collect();
    solutions.sort_unstable();
    solutions
}

fn task(puzzle: &Variant) -> Task {
    Task::new(puzzle, Goal::VERDICT, Deadline::NEVER)
}

/// Returns how many of `grids`, the puzzle's fillings, are solutions.
fn compare_with_brute_force(puzzle: &Variant, grids: &[Vec<u8>]) -> usize {
    let is_solution = |grid: &[u8]| Judge { puzzle, grid }.accepts_all();
    let expected: Vec<_> = grids.iter().filter(|grid| is_solution(grid)).cloned().collect();
    for patience in PATIENCES {
        assert_eq!(sorted(&solved(puzzle, ALL, patience)), expected, "{patience:?} {puzzle:?}");
    }
    for (at, digits) in grids.iter().step_by(grids.len() / 10 + 1).chain(expected.first()).enumerate() {
        let mut grid = Grid::new(puzzle.givens.shape(), digits).unwrap();
        assert_eq!(puzzle.breach(&grid).is_none(), is_solution(digits), "{grid} {puzzle:?}");
        grid.digits_mut().iter_mut().step_by(2 + at).for_each(|digit| *digit = 0);
        assert!(puzzle.breach(&grid).is_none() || !is_solution(digits), "{grid} {puzzle:?}");
    }
    expected.len()
}

/// Small grids with up to some hundreds of fillings.
fn small_grids() -> impl Iterator<Item = (Setter, Vec<Vec<u8>>)> {
    [(4, 0), (5, 3), (6, 7)].into_iter().flat_map(|(side, givens)| {
        (0..3).map(move |seed| {
            let mut setter = Setter::new(side, seed);
            setter.give(givens);
            if seed == 1 {
                setter.pencil(9);
            }
            let grids = fillings(&setter.puzzle);
            (setter, grids)
        })
    })
}

/// Small puzzles with one or two rules of every kind, and all their solutions by brute force.
pub(crate) fn solved_by_brute_force() -> Vec<(Variant, Vec<Vec<u8>>)> {
    let mut all = Vec::new();
    for (mut setter, grids) in small_grids() {
        for kind in 0..KINDS {
            let rules = (0..if kind < 7 { 1 } else { 2 }).filter_map(|_| setter.true_rule(kind)).collect();
            let puzzle = Variant { rules, ..setter.puzzle.clone() };
            let is_solution = |grid: &&Vec<u8>| Judge { puzzle: &puzzle, grid }.accepts_all();
            let solutions = grids.iter().filter(is_solution).cloned().collect();
            all.push((puzzle, solutions));
        }
    }
    all
}

#[test]
fn each_kind_of_rule_agrees_with_brute_force() {
    let mut divides = [false; KINDS];
    for (mut setter, grids) in small_grids() {
        for (kind, round) in
            (0..KINDS).flat_map(|kind| (0..if kind < 7 { 1 } else { 4 }).map(move |round| (kind, round)))
        {
            setter.puzzle.rules.clear();
            let rules = (0..=round).filter_map(|_| {
                if round == 0 { Some(setter.any_rule(kind)) } else { setter.true_rule(kind) }
            });
            setter.puzzle.rules = rules.collect();
            divides[kind] |= (1..grids.len()).contains(&compare_with_brute_force(&setter.puzzle, &grids));
        }
    }
    // Without dots and letters, the negative rules leave these grids nothing.
    let idle: Vec<_> = (0..KINDS).filter(|&kind| !divides[kind] && !(4..7).contains(&kind)).collect();
    assert_eq!(idle, [0; 0], "kinds that never told solutions from other grids");
}

#[test]
fn negative_rules_spare_the_marked_edges() {
    use crate::variant::Edge;
    for (mut setter, grids) in small_grids() {
        let side = setter.puzzle.givens.shape().side() as Spot;
        let pairs = (0..side * side).flat_map(|cell| [[cell + 1, cell], [cell, cell + side]]);
        let pairs = pairs.filter(|&[a, b]| b < side * side && (a < b || a % side != 0));
        for (negative, edges) in [
            (Rule::NonConsecutive, [Edge::Difference(1), Edge::Ratio(3)]),
            (Rule::NegativeRatio, [Edge::Ratio(2), Edge::Ratio(3)]),
            (Rule::NegativeRatio, [Edge::Ratio(3), Edge::Difference(1)]),
            (Rule::NegativeXv, [Edge::X, Edge::V]),
        ] {
            let marks = pairs.clone().flat_map(|pair| edges.map(|edge| Rule::Edge(edge, pair)));
            setter.puzzle.rules =
                marks.filter(|mark| setter.judge().accepts(mark)).chain([negative]).collect();
            let with_all_marks = compare_with_brute_force(&setter.puzzle, &grids);
            assert!(with_all_marks > 0 || !setter.judge().accepts_all());
            setter.puzzle.rules.remove(0);
            compare_with_brute_force(&setter.puzzle, &grids);
        }
    }
}

#[test]
fn mixed_rules_agree_with_brute_force() {
    let mut counts = HashSet::new();
    for (mut setter, grids) in small_grids() {
        for round in 0..40 {
            setter.puzzle.rules.clear();
            for _ in 0..2 + round % 6 {
                // Sums have the most machinery, so they come up more often.
                let kind =
                    if round % 2 == 0 { 8 + setter.random.below(3) } else { setter.random.below(KINDS) };
                let rule = if setter.random.below(10) == 0 {
                    Some(setter.any_rule(kind))
                } else {
                    setter.true_rule(kind)
                };
                setter.puzzle.rules.extend(rule);
            }
            counts.insert(compare_with_brute_force(&setter.puzzle, &grids).min(2));
        }
    }
    assert_eq!(counts.len(), 3);
}

/// Too large for brute force, and so for real searches. A clause that cuts too much would lose solutions.
#[test]
fn both_networks_find_the_same_solutions_of_large_puzzles() {
    let mut compared = 0;
    for (side, givens, rules, seeds) in
        [(7, 0, 16, 0..20), (9, 6, 24, 0..30), (12, 45, 25, 0..4), (16, 110, 40, 0..3)]
    {
        for seed in seeds {
            let mut setter = Setter::new(side, seed);
            setter.give(givens);
            for _ in 0..rules {
                let kind = 8 + setter.random.below(if seed % 2 == 0 { 8 } else { KINDS - 8 });
                let rule = setter.true_rule(kind);
                setter.puzzle.rules.extend(rule);
            }
            let [plain, strong, _] =
                PATIENCES.map(|patience| solved(&setter.puzzle, Goal::VERDICT.keeping(100), patience));
            assert_eq!(plain.count, strong.count);
            assert!(
                strong
                    .solutions
                    .iter()
                    .all(|grid| grid.is_full()
                        && Judge { grid: grid.digits(), ..setter.judge() }.accepts_all())
            );
            if strong.count < 100 {
                assert_eq!(sorted(&plain), sorted(&strong));
                assert!(sorted(&strong).contains(&setter.answer));
                compared += 1;
            }
        }
    }
    assert!(compared > 20, "{compared}");
}

#[test]
fn a_long_search_restarts_and_forgets_but_misses_nothing() {
    let mut puzzle =
        Variant { rules: vec![Rule::NonConsecutive, Rule::AntiKnight, Rule::AntiKing], ..blank(9) };
    let all = solved(&puzzle, ALL, Patience::USUAL);
    assert_eq!(sorted(&all).into_iter().collect::<HashSet<_>>().len(), 72);
    assert_eq!(all.count, 72, "the known number of miracle grids");

    puzzle.rules.truncate(2);
    let (task, mut outcome) = (Task { goal: ALL, ..task(&puzzle) }, Outcome::default());
    let mut search = task.prepare(None).unwrap();
    assert!(!task.finishes(&mut search, 5000, &mut outcome).unwrap());
    assert!(
        outcome.solutions.iter().all(|grid| Judge { puzzle: &puzzle, grid: grid.digits() }.accepts_all())
    );
    assert_eq!(outcome.solutions.iter().collect::<HashSet<_>>().len() as u64, outcome.count);
    assert!(outcome.count > 0);
}

#[test]
fn derived_sums_place_an_innie() {
    let cage = |cells: [Spot; 4], total| Rule::Cage { cells: cells.to_vec(), total: Some(total) };
    let puzzle = Variant { rules: vec![cage([0, 1, 2, 3], 20), cage([4, 5, 6, 7], 21)], ..blank(9) };
    let plain = task(&puzzle).prepare(None).unwrap().board.sets;
    let strong = task(&puzzle).prepare(Some(&plain)).unwrap().board.sets;
    assert_eq!([plain[8], strong[8]], [0x1ff, 1 << 3]);
}

#[test]
fn derived_sums_add_up_crowded_ones() {
    // Each could be made alone, but together they would need six digits of a row to sum to 20.
    let sum = |cells: [Spot; 6]| Rule::Outside {
        kind: Outside::LittleKiller,
        from: [0, 0],
        cells: cells.to_vec(),
        value: 20,
    };
    let puzzle = Variant { rules: vec![sum([0, 3, 6, 37, 40, 43]), sum([1, 4, 7, 38, 41, 44])], ..blank(9) };
    let plain = task(&puzzle).prepare(None).unwrap().board.sets;
    assert!(task(&puzzle).prepare(Some(&plain)).is_err());
}

#[test]
fn parity_refutes_a_diamond_run_in_every_box() {
    // Each digit is on an even number of the diamonds, so each run is too. But there are nine.
    let diamond =
        |centre: Spot| Rule::Line(Line::Renban, vec![centre - 9, centre + 1, centre + 9, centre - 1]);
    let mut puzzle =
        Variant { rules: [10, 13, 16, 37, 40, 43, 64, 67, 70].map(diamond).to_vec(), ..blank(9) };
    let is_refuted = |puzzle: &Variant| {
        let Search { board, network, .. } = task(puzzle).prepare(None).unwrap();
        parity::refutes(&board.sets, board.vars, &network.groups, Deadline::NEVER)
    };
    assert!(is_refuted(&puzzle));
    assert_eq!(Solver::new().solve_variant(&puzzle, Goal::VERDICT).verdict(), Verdict::None);
    puzzle.rules.pop();
    assert!(!is_refuted(&puzzle));
}

#[test]
fn pencilmarks_on_the_lanes_are_the_same_for_every_engine() {
    let mut counts = HashSet::new();
    for (seed, kept) in [(0, 3), (1, 4), (3, 5), (4, 9)] {
        let mut setter = Setter::new(9, seed);
        setter.pencil(kept);
        let (puzzle, goal) = (&setter.puzzle, Goal::VERDICT.keeping(3).counting_to(500));
        let expected = solved(puzzle, goal, PATIENCES[1]);
        assert_eq!(expected.count, solved(puzzle, goal, PATIENCES[0]).count);
        assert!(expected.solutions.iter().all(|grid| grid.is_full() && puzzle.breach(grid).is_none()));
        for lanes in Engine::available().filter_map(Engine::lanes) {
            assert_eq!(solve_with(lanes, puzzle, goal, Deadline::NEVER, PATIENCES[1]), expected);
        }
        counts.insert(expected.count);
    }
    assert!(counts.contains(&500) && counts.len() > 1, "{counts:?}");
}

#[test]
fn a_circuit_finds_what_brute_force_finds_and_keeps_the_same_on_every_engine() {
    let mut divided = 0;
    for seed in 0..3 {
        let mut setter = Setter::new(9, seed);
        setter.give(30);
        let grids = fillings(&setter.puzzle);
        for kind in 0..KINDS {
            let rules = [kind, kind, 9, KINDS - 1 - kind].map(|kind| setter.true_rule(kind));
            setter.puzzle.rules = rules.into_iter().flatten().collect();
            let puzzle = &setter.puzzle;
            let expected =
                Vec::from_iter(grids.iter().filter(|grid| Judge { puzzle, grid }.accepts_all()).cloned());
            divided += usize::from((2..grids.len()).contains(&expected.len()));

            let search = task(puzzle).prepare(Some(&task(puzzle).prepare(None).unwrap().board.sets)).unwrap();
            let (root, activity) = (&search.board.sets, search.activity().first_chunk().unwrap());
            let further = Further { circuit: &circuit::of(&search.network, root).unwrap(), activity };
            let (goal, at_once) = (Goal::VERDICT.keeping(2), PATIENCES[1]);
            for lanes in Engine::available().filter_map(Engine::lanes).take(3) {
                let outcome = Attempt::new(root, Some(further), ALL, Deadline::NEVER).make(lanes, u64::MAX);
                assert_eq!(sorted(&outcome.unwrap()), expected, "{puzzle:?}");
                assert_eq!(
                    solve_with(lanes, puzzle, goal, Deadline::NEVER, at_once),
                    solved(puzzle, goal, at_once)
                );
            }
            let cut_short = Attempt::new(root, Some(further), ALL, Deadline::NEVER).make(Lanes::Portable, 0);
            assert!(cut_short.is_none() || expected.len() == 1);
        }
    }
    assert!(divided > KINDS, "{divided}");
}

#[test]
fn absurd_rules_have_no_solution() {
    let everywhere: Vec<Spot> = (0..=255).collect();
    let row = everywhere[..16].to_vec();
    for rule in [
        Rule::Cage { cells: everywhere.clone(), total: None },
        Rule::Cage { cells: row.clone(), total: Some(u16::MAX) },
        Rule::Cage { cells: Vec::new(), total: Some(1) },
        Rule::Quadruple { cells: row[..4].to_vec(), digits: vec![0, 200] },
        Rule::Quadruple { cells: Vec::new(), digits: vec![1] },
        Rule::Arrow { circle: everywhere.clone(), line: everywhere.repeat(50) },
        Rule::Line(Line::Renban, everywhere.clone()),
        Rule::Line(Line::Between, everywhere.clone()),
        Rule::Line(Line::Thermometer, everywhere.repeat(50)),
        Rule::Outside { kind: Outside::Sandwich, from: [1, 0], cells: row.clone(), value: u16::MAX },
        Rule::Outside { kind: Outside::XSum, from: [1, 0], cells: row, value: 0 },
    ] {
        let puzzle = Variant { rules: vec![rule], ..blank(16) };
        assert_eq!(Solver::new().solve_variant(&puzzle, Goal::VERDICT).verdict(), Verdict::None);
    }
}

#[test]
fn rules_may_outnumber_the_choices_and_the_bits_of_an_agenda() {
    let mut setter = Setter::new(4, 0);
    for kind in [8, 9, 13, 30] {
        let (first, last) = (setter.true_rule(kind).unwrap(), setter.true_rule(kind).unwrap());
        let rules = [vec![first; 600], vec![last]].concat();
        let puzzle = Variant { rules, ..setter.puzzle.clone() };
        assert!(compare_with_brute_force(&puzzle, &fillings(&puzzle)) > 0);
    }
}

#[test]
fn a_timeout_or_a_halt_leaves_it_undecided() {
    let endless = Goal::VERDICT.counting_to(u64::MAX);
    let puzzles = [blank(7), blank(9), Variant { rules: vec![Rule::AntiKing], ..blank(16) }];
    let puzzles: Vec<_> = puzzles.iter().collect();
    for solver in [0, 20].map(|millis| Solver::new().with_timeout(Duration::from_millis(millis))) {
        assert_eq!(solver.solve_variants(&puzzles, endless), [Outcome::TIMED_OUT; 3]);
    }
    let raised = Switch::new().halt();
    assert_eq!(Solver::new().obeying(raised).solve_variants(&puzzles, endless), [Outcome::TIMED_OUT; 3]);
}

#[test]
fn a_breach_is_told_in_words() {
    let told = |rules: &[Rule], line: &str| {
        let puzzle =
            Variant { rules: rules.to_vec(), pencilmarks: [vec![15; 15], vec![3]].concat(), ..blank(4) };
        puzzle.breach(&Grid::of(line)).map(|breach| breach.to_string()).unwrap_or_default()
    };
    assert_eq!(told(&[], "11.............."), "1 twice in row 1: r1c1 and r1c2");
    assert_eq!(told(&[], "..1....1........"), "1 twice in box 2: r1c3 and r2c4");
    assert_eq!(told(&[], "...............3"), "3 at r4c4 is ruled out by its pencilmarks");
    let rules = [
        Rule::Line(Line::Thermometer, vec![4, 8, 12]),
        Rule::Cage { cells: vec![0, 1], total: Some(7) },
        Rule::Mark(Mark::Odd, 3),
    ];
    assert_eq!(told(&rules, "........3...2..."), "the thermometer from r2c1 is broken at r3c1 and r4c1");
    assert_eq!(told(&rules, "2..............."), "the cage at r1c1 cannot sum to 7");
    assert_eq!(told(&rules, "...2............"), "2 at r1c4 is ruled out by its odd mark");
    assert_eq!(told(&rules, "3..1....2......."), "");
}
