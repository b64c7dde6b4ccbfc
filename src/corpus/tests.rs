use std::collections::HashSet;
use std::sync::mpsc;
use std::time::Duration;
use std::{fs, iter, thread};

use super::*;
use crate::generate::{Exhausted, Generated, Generator, Request};
use crate::rate::{self, Difficulty, Scale};
use crate::{Engine, Goal, Grid, Shape, Solver, Verdict};

const UNIQUE: &str = "1.....2..3.....4";

fn in_pool<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn of_side(side: usize) -> Request {
    Request { shape: Shape::with_side(side).unwrap(), ..Request::default() }
}

fn made(generation: Generation) -> Vec<Grid> {
    Runner::new().generate(generation).unwrap().map(|made| made.unwrap().puzzle).collect()
}

/// More than two batches of 4x4 puzzles, with every verdict and many repeats.
fn mixed() -> Vec<Grid> {
    let mut random = crate::random::Random::stream(1, 0);
    let mut puzzles: Vec<_> =
        made(Generation::new(of_side(4), 1, 300)).into_iter().cycle().take(9000).collect();
    for puzzle in puzzles.iter_mut().step_by(2) {
        puzzle.digits_mut()[random.below(16)] = random.below(5) as u8;
    }
    puzzles
}

fn by_textbook(puzzle: &Grid) -> crate::Outcome {
    Solver::new().with_engine(Engine::TextbookRecursive).unwrap().solve(puzzle, Goal::VERDICT.keeping(1))
}

/// A file with a puzzle, a damaged line and the puzzle again.
fn damaged_file(folder: &tempfile::TempDir) -> Source {
    let file = folder.path().join("set.txt");
    fs::write(&file, format!("{UNIQUE} # first\n{}\n{UNIQUE}\n", &UNIQUE[1..])).unwrap();
    Source::paths([file])
}

#[test]
fn checking_and_solving_agree_with_the_textbook_in_any_pool() {
    let puzzles = mixed();
    let expected: Vec<_> = puzzles.iter().map(by_textbook).collect();
    for threads in [1, 3] {
        let (runner, check) = (Runner::new(), Check::new([Column::Solution]));
        assert_eq!(in_pool(threads, || runner.solve(&puzzles, Goal::VERDICT.keeping(1))).unwrap(), expected);
        let rows: Vec<_> =
            in_pool(threads, || runner.check(Source::grids(puzzles.clone()), &check).collect());
        assert_eq!(rows.len(), puzzles.len());
        for ((row, outcome), index) in rows.into_iter().map(Result::unwrap).zip(&expected).zip(1..) {
            assert_eq!((row.verdict(), row.solutions()), (Some(outcome.verdict()), outcome.solutions()));
            assert_eq!(row.value(Column::Index), Value::Count(index));
        }
    }
}

#[test]
fn a_selection_is_the_first_puzzles_that_meet_every_condition() {
    let puzzles = mixed();
    let fits = |puzzle: &&Grid| puzzle.clues() <= 4 && by_textbook(puzzle).verdict() == Verdict::Unique;
    for limit in [0, 1, 100, 1500, u64::MAX] {
        let selection = Selection::new().with_clues(0..=4).with_verdicts([Verdict::Unique]).with_limit(limit);
        let selected = Runner::new().select(Source::grids(puzzles.clone()), &selection);
        let selected: Vec<_> = selected.map(|entry| entry.unwrap().grid().unwrap().clone()).collect();
        assert!(selected.iter().eq(puzzles.iter().filter(fits).take(limit as usize)), "{limit}");
    }
}

#[test]
fn a_puzzle_whose_time_runs_out_is_neither_selected_nor_lost() {
    let slow = Solver::new().with_engine(Engine::TextbookStack).unwrap();
    let runner = Runner::new().with_solver(slow.with_timeout(Duration::ZERO));
    let source = Source::grids([Grid::empty(Shape::with_side(25).unwrap())]);
    let results: Vec<_> =
        runner.select(source, &Selection::new().with_verdicts([Verdict::Multiple])).collect();
    assert!(matches!(&results[..], [Err(Error::Undecided { location, .. })] if location.index == 1));
}

#[test]
fn each_neighbour_comes_once_from_its_first_puzzle_in_any_pool() {
    let (puzzles, swaps) = (mixed(), Neighbourhood::new(1, 1).unwrap());
    let near = |puzzles: &[Grid], neighbourhood: &Neighbourhood| {
        let all = Runner::new().near(Source::grids(puzzles.to_vec()), neighbourhood).map(Result::unwrap);
        Vec::from_iter(all.map(|found| (found.puzzle, found.origin.index)))
    };
    // The last few are in a batch of their own.
    let few = || (0..20).chain(4096..4116);
    let (mut input, mut seen) = (vec![Grid::empty(puzzles[0].shape()); 4116], HashSet::new());
    few().for_each(|at| input[at] = puzzles[at % 30].clone());
    let alone = |at: usize| near(&input[at..=at], &swaps).into_iter().map(move |(it, _)| (it, at as u64 + 1));
    let expected = Vec::from_iter(few().flat_map(alone).filter(|(puzzle, _)| seen.insert(puzzle.clone())));
    assert!(expected.last().unwrap().1 > 4096);
    for threads in [1, 3] {
        assert_eq!(in_pool(threads, || near(&input, &swaps)), expected);
    }
    assert_eq!(near(&input, &swaps.with_selection(Selection::new().with_limit(9))), expected[..9]);
    assert!(matches!(Neighbourhood::new(3, 1), Err(Error::Impossible(_))));
}

#[test]
fn each_repeat_names_the_first_of_its_class() {
    let puzzles = mixed();
    let mut firsts = std::collections::HashMap::new();
    let sifted = Runner::new().dedupe(Source::grids(puzzles.clone()), Dedupe::default()).unwrap();
    let originals: Vec<_> =
        sifted.map(|sifted| sifted.unwrap().original().map(|original| original.index)).collect();
    let first_of = |(puzzle, index): (&Grid, u64)| {
        Some(*firsts.entry(puzzle.canonical()).or_insert(index)).filter(|&first| first != index)
    };
    assert_eq!(originals, puzzles.iter().zip(1..).map(first_of).collect::<Vec<_>>());
}

#[test]
fn a_damaged_record_is_named_and_the_rest_follow() {
    let (folder, runner) = (tempfile::tempdir().unwrap(), Runner::new());
    let is_line_2 =
        |error: &Error| matches!(error, Error::Unreadable(error) if error.location.line == Some(2));

    let entries: Vec<_> = runner.read(damaged_file(&folder)).map(Result::unwrap).collect();
    let seen: Vec<_> = entries.iter().map(|entry| (entry.label(), entry.fault().is_some())).collect();
    assert_eq!(seen, [("first", false), ("", true), ("", false)]);

    let rows: Vec<_> = runner.check(damaged_file(&folder), &Check::default()).map(Result::unwrap).collect();
    assert_eq!(rows[1].value(Column::Verdict), Value::Text("error".into()));
    assert_eq!(rows[2].verdict(), Some(Verdict::Unique));

    let selected: Vec<_> = runner.select(damaged_file(&folder), &Selection::new()).collect();
    assert!(matches!(&selected[..], [Ok(_), Err(error), Ok(_)] if is_line_2(error)));

    let sifted: Vec<_> = runner.dedupe(damaged_file(&folder), Dedupe::default()).unwrap().collect();
    assert!(
        matches!(&sifted[..], [Ok(_), Err(error), Ok(last)] if is_line_2(error) && last.original().is_some())
    );

    let against = |catalogue| runner.dedupe(Source::grids([]), Dedupe::default().against(catalogue)).err();
    assert!(is_line_2(&against(damaged_file(&folder)).unwrap()));
    assert_eq!(against(Source::grids([])), Some(Error::EmptyCatalogue));
}

#[test]
fn generation_in_any_pool_is_the_generator_up_to_its_failure() {
    let request = Request { clues: Some(16..=16), effort: Some(3000), ..of_side(4) };
    let generator = Generator::new(request.clone(), 1, Solver::new()).unwrap();
    let expected: Vec<Result<Generated, Error>> = generator.puzzles().map(|made| Ok(made?)).collect();
    assert_eq!(expected.last(), Some(&Err(Exhausted::OnlyRepeats(3000).into())));
    for threads in [1, 3] {
        let generate =
            || Runner::new().generate(Generation::new(request.clone(), 1, 1000)).unwrap().collect();
        assert_eq!(in_pool::<Vec<_>>(threads, generate), expected);
    }
}

#[test]
fn difficulties_are_taken_in_turn() {
    let rota = [Difficulty::Easy, Difficulty::Easy, Difficulty::Hard];
    let puzzles = made(Generation::new(Request::default(), 1, 20).with_difficulties(rota));
    let band = |puzzle| Difficulty::from(rate::rate(puzzle, Scale::default(), None).unwrap().rating);
    assert!(puzzles.iter().map(band).eq(rota.into_iter().cycle().take(20)));
    assert_eq!(puzzles.iter().collect::<HashSet<_>>().len(), 20);
}

#[test]
fn nothing_in_a_catalogue_is_made_again_in_disguise() {
    let generation = || Generation::new(Request::default(), 1, 30);
    let old = made(generation());
    let disguised = old.iter().map(|puzzle| Shuffle::draw(puzzle, 1, 0).apply(puzzle));
    let new = made(generation().against(Source::grids(disguised)));
    assert_eq!(old.iter().chain(&new).map(Grid::canonical).collect::<HashSet<_>>().len(), 60);
}

#[test]
fn an_explanation_earns_the_grade_of_its_puzzle() {
    let (puzzles, runner) = (made(Generation::new(Request::default(), 2, 30)), Runner::new());
    let explained = runner.explain(&puzzles, Scale::Classic).unwrap().into_iter();
    assert!(
        explained.map(|it| it.unwrap().level()).eq(runner
            .rate(&puzzles, Scale::Classic)
            .unwrap()
            .into_iter()
            .map(|it| it.map(Into::into)))
    );
}

#[test]
fn progress_rises_to_the_whole() {
    let (sender, reports) = mpsc::channel();
    let runner = Runner::new().with_progress(move |progress| _ = sender.send(progress));
    assert_eq!(runner.check(Source::grids(mixed()), &Check::new([Column::Rating])).count(), 9000);
    let figures: Vec<_> = reports.try_iter().map(|it| (it.puzzles(), it.fraction().unwrap())).collect();
    assert!(figures.is_sorted_by(|before, after| before.0 <= after.0 && before.1 <= after.1));
    assert_eq!(figures.last(), Some(&(9000, 1.0)));
}

/// Each of these would outlast any test.
#[test]
fn cancelling_ends_work_that_is_deep_in_one_puzzle() {
    fn last<T>(results: impl Iterator<Item = Result<T, Error>>) -> Option<Error> {
        results.last()?.err()
    }
    fn hopeless(side: usize, clues: usize) -> Generation {
        Generation::new(
            Request { clues: Some(0..=clues), effort: Some(u64::MAX / 2), ..of_side(side) },
            1,
            100,
        )
    }
    fn empty(side: usize) -> Grid {
        Grid::empty(Shape::with_side(side).unwrap())
    }
    let jobs: [fn(&Runner) -> Option<Error>; 6] = [
        |runner| runner.solve(&[empty(9), empty(16)], Goal::VERDICT.counting_to(u64::MAX)).err(),
        |runner| {
            let check = Check::new([Column::Solutions]).with_max_solutions(u64::MAX);
            last(runner.check(Source::grids(iter::repeat_n(empty(9), 10_000)), &check))
        },
        |runner| last(runner.generate(hopeless(9, 17)).unwrap()),
        |runner| last(runner.generate(hopeless(25, 30)).unwrap()),
        |runner| {
            let pattern = ("xx.......".repeat(8) + "...xx.xx.").parse().ok();
            let request = Request { pattern, effort: Some(u64::MAX / 2), ..Request::default() };
            last(runner.generate(Generation::new(request, 1, 1)).unwrap())
        },
        |runner| last(runner.near(Source::grids([empty(9), empty(25)]), &Neighbourhood::new(0, 2).unwrap())),
    ];
    for job in jobs {
        let cancel = Cancel::new();
        let runner = Runner::new().with_cancel(&cancel);
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(50));
            cancel.cancel();
        });
        assert_eq!(in_pool(1, || job(&runner)), Some(Error::Cancelled));
    }
}
