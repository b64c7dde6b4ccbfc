//! Classification on one thread: in batches for each engine that this CPU can run, and one by one.
//!
//! The corpora are made from fixed seeds. `GRIDMILL_CORPORA=FOLDER cargo bench --bench solve`
//! measures each file of that folder instead.

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fmt, fs};

use divan::{Bencher, black_box_drop};
use gridmill::generate::{Generator, Request};
use gridmill::rate::Difficulty;
use gridmill::{Cell, Engine, Goal, Grid, RuleKind, Solver};

/// About as many puzzles as the pipeline solves in one batch.
const BATCH: usize = 3000;

/// The textbook solvers take a thousand times longer, and get that many fewer puzzles.
const TEXTBOOK_BATCH: usize = 20;

const VARIANTS: usize = 50;

static CORPORA: LazyLock<Vec<(String, Vec<Grid>)>> =
    LazyLock::new(|| match env::var_os("GRIDMILL_CORPORA") {
        Some(folder) => read_corpora(Path::new(&folder)),
        None => make_corpora(),
    });

fn make_corpora() -> Vec<(String, Vec<Grid>)> {
    let generator = Generator::new(Request::default(), 1, Solver::new()).unwrap();
    let minimal: Vec<_> = generator.puzzles().take(BATCH).map(Result::unwrap).collect();
    let first = |grid: &Grid, given: bool| -> Cell {
        grid.shape().cells().find(|&cell| (grid.get(cell) != 0) == given).unwrap()
    };
    let (mut unique, mut multiple, mut none) = (Vec::new(), Vec::new(), Vec::new());
    for made in minimal {
        let (mut fewer, mut wrong) = (made.puzzle.clone(), made.puzzle.clone());
        fewer.set(first(&made.puzzle, true), 0);
        let blank = first(&made.puzzle, false);
        let misleading =
            (1..=9).find(|&digit| digit != made.solution.get(blank) && wrong.is_valid_move(blank, digit));
        wrong.set(blank, misleading.unwrap_or(made.solution.get(blank) % 9 + 1));
        unique.push(made.puzzle);
        multiple.push(fewer);
        none.push(wrong);
    }
    vec![("unique".into(), unique), ("multiple".into(), multiple), ("none".into(), none)]
}

fn read_corpora(folder: &Path) -> Vec<(String, Vec<Grid>)> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let read = |path: &Path| gridmill::read::path(path).map(|puzzle| puzzle.unwrap().grid).collect();
    paths.iter().map(|path| (path.file_name().unwrap().display().to_string(), read(path))).collect()
}

#[derive(Clone, Copy)]
struct Case {
    engine: Engine,
    name: &'static str,
    puzzles: &'static [Grid],
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.engine)
    }
}

fn cases(textbook: bool) -> Vec<Case> {
    let is_textbook = |engine: &Engine| matches!(engine, Engine::TextbookStack | Engine::TextbookRecursive);
    let mut cases = Vec::new();
    for (name, puzzles) in CORPORA.iter() {
        let puzzles = if textbook { &puzzles[..puzzles.len().min(TEXTBOOK_BATCH)] } else { puzzles };
        let engines = Engine::available().filter(|engine| is_textbook(engine) == textbook);
        cases.extend(engines.map(|engine| Case { engine, name, puzzles }));
    }
    cases
}

fn classify(bencher: Bencher, case: Case) {
    let solver = Solver::new().with_engine(case.engine).unwrap();
    bencher.counter(case.puzzles.len()).bench(|| solver.solve_all(case.puzzles, Goal::VERDICT));
}

#[divan::bench(args = cases(false), max_time = 2)]
fn vector(bencher: Bencher, case: Case) {
    classify(bencher, case);
}

/// Each call gets a different puzzle, since a repeated one would train the branch predictor.
#[divan::bench(args = cases(false).into_iter().filter(|case| case.engine == Engine::fastest()), max_time = 2)]
fn lone(bencher: Bencher, case: Case) {
    let solver = Solver::new();
    bencher.counter(case.puzzles.len()).bench(|| {
        case.puzzles.iter().for_each(|puzzle| black_box_drop(solver.solve(puzzle, Goal::VERDICT)));
    });
}

#[divan::bench(args = cases(true), sample_count = 5)]
fn textbook(bencher: Bencher, case: Case) {
    classify(bencher, case);
}

#[divan::bench(args = [RuleKind::Killer, RuleKind::Jigsaw, RuleKind::Thermo, RuleKind::Arrow], sample_count = 10)]
fn variants(bencher: Bencher, kind: RuleKind) {
    let mut request = Request::of_side(9, vec![kind]).unwrap();
    request.difficulty = Some(Difficulty::Hard);
    let (solver, generator) = (Solver::new(), Generator::new(request, 1, Solver::new()).unwrap());
    let made: Vec<_> = generator.puzzles().take(VARIANTS).map(Result::unwrap).collect();
    bencher.counter(VARIANTS).bench(|| {
        let puzzles = made.iter().filter_map(|made| made.variant());
        puzzles.for_each(|puzzle| black_box_drop(solver.solve_variant(puzzle, Goal::VERDICT)));
    });
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    divan::main();
}
