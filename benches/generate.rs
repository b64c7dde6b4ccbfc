//! Puzzle making on one thread.

use divan::Bencher;
use gridmill::generate::{Generator, Method, Request};
use gridmill::rate::Difficulty;
use gridmill::{RuleKind, Shape, Solver, Symmetry};

fn make(bencher: Bencher, count: usize, adjust: impl FnOnce(&mut Request)) {
    let mut request = Request::default();
    adjust(&mut request);
    let generator = Generator::new(request, 1, Solver::new()).unwrap();
    bencher.counter(count).bench(|| generator.puzzles().take(count).map(Result::unwrap).last());
}

#[divan::bench(args = [Symmetry::None, Symmetry::Rotate180, Symmetry::Dihedral], sample_count = 10)]
fn dig(bencher: Bencher, symmetry: Symmetry) {
    make(bencher, 16_384, |request| request.symmetry = symmetry);
}

#[divan::bench(sample_count = 10)]
fn grow(bencher: Bencher) {
    make(bencher, 512, |request| request.method = Method::Grow);
}

#[divan::bench(args = [22, 21, 20], sample_count = 3)]
fn few_clues(bencher: Bencher, clues: usize) {
    make(bencher, 4, |request| request.clues = Some(clues..=clues));
}

#[divan::bench(args = [Difficulty::Easy, Difficulty::Hard, Difficulty::Diabolical], sample_count = 3)]
fn to_order(bencher: Bencher, difficulty: Difficulty) {
    make(bencher, 128, |request| request.difficulty = Some(difficulty));
}

#[divan::bench(args = [6, 12, 16, 25], sample_count = 3)]
fn other_sizes(bencher: Bencher, side: usize) {
    make(bencher, 4, |request| request.shape = Shape::with_side(side).unwrap());
}

/// In the symmetry that Solo gives its puzzles by default, which does not reach its cages.
#[divan::bench(args = [RuleKind::Diagonal, RuleKind::Jigsaw, RuleKind::Killer, RuleKind::Thermo], sample_count = 5)]
fn variants(bencher: Bencher, kind: RuleKind) {
    make(bencher, 128, |request| {
        request.rules = vec![kind];
        request.symmetry = if kind == RuleKind::Killer { Symmetry::None } else { Symmetry::Rotate180 };
    });
}

fn main() {
    divan::main();
}
