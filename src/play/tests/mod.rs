mod marks;
mod variants;

use super::saved::SavedError;
use super::*;
use crate::deadline::Deadline;
use crate::generate::Request;
use crate::grid::{Grid, Shape};
use crate::halt::{Halt, Switch};
use crate::random::Random;
use crate::rate::{self, Difficulty, Scale, Technique};
use crate::solve::Solver;

/// As the first release wrote it. This text must never be edited.
const VERSION_1: &str = "gridmill-game 1
box 2x2
alphabet letters
givens 1.....2..3.....4
moves r4c1=2 restart mark-all r1c2=2 r1c3~1 r2c1=1 r2c1=0 r3c1=0
undone r1c4=3 r1c3=4
";

fn dealt(side: usize, difficulty: Difficulty, seed: u64) -> Puzzle {
    let request = Request { difficulty: Some(difficulty), ..Request::of_side(side, Vec::new()).unwrap() };
    deal(request, seed, Solver::new(), Halt::NEVER).unwrap()
}

fn reopened(text: &str) -> Game {
    let saved: Saved = text.parse().unwrap();
    Game::resume(Puzzle::new(saved.sudoku.as_ref(), saved.alphabet, Solver::new()).unwrap(), saved)
}

fn random_placement(shape: Shape, random: &mut Random) -> (Cell, u8) {
    (shape.cell_at(random.below(shape.cell_count())), 1 + random.below(shape.side()) as u8)
}

fn marks_of(game: &Game) -> String {
    let marks = |cell| game.position().marks(cell).map(|digit| digit.to_string()).collect::<String>();
    Vec::from_iter(game.puzzle.shape().cells().map(marks)).join(",")
}

fn random_move(shape: Shape, random: &mut Random) -> Move {
    let (cell, digit) = random_placement(shape, random);
    match random.below(20) {
        0 => Move::Restart,
        1 => Move::MarkAll,
        2..6 => Move::Erase(cell),
        6..12 => Move::Mark(cell, digit),
        _ => Move::Place(cell, digit),
    }
}

fn legal_digits(grid: &Grid, cell: Cell) -> Vec<u8> {
    (1..=grid.shape().side() as u8).filter(|&digit| grid.is_valid_move(cell, digit)).collect()
}

/// Follows hints to the end, and returns the techniques that gave the moves.
fn follow_hints(game: &mut Game, deadline: Deadline) -> Vec<Option<Technique>> {
    let mut techniques = Vec::new();
    while let Some(hint) = game.hint(deadline) {
        let mut steps = hint.eliminations.iter().chain(hint.conclusion.step());
        assert!(steps.all(|step| !step.cells.is_empty() && step.words.ends_with('.')), "{hint:?}");
        game.play(hint.remedy).unwrap();
        techniques.push(hint.conclusion.step().map(|step| step.technique));
    }
    assert_eq!(game.state(), State::Won);
    techniques
}

#[test]
fn a_version_1_game_opens_and_is_written_back_the_same() {
    let mut game = reopened(VERSION_1);
    assert_eq!(game.save(), VERSION_1);
    assert_eq!(game.position().grid().to_string(), "12....2..3.....4");
    let marks = [(0, 2), (0, 3), (1, 1), (2, 0), (3, 1)]
        .map(|(row, column)| Vec::from_iter(game.position().marks(Cell::new(row, column))));
    assert_eq!(marks, [vec![1, 3, 4], vec![3], vec![4], vec![], vec![1]]);
    assert_eq!(game.redo(), Some(Move::Place(Cell::new(0, 2), 4)));
    assert_eq!(game.puzzle().alphabet(), Alphabet::Letters);
}

#[test]
fn a_damaged_saved_game_is_refused_with_its_line() {
    for (good, bad, expected) in [
        ("game 1", "game 9", SavedError::Version),
        ("2x2", "1x4", SavedError::Line("box")),
        ("2x2", "3x3", SavedError::Line("givens")),
        ("letters", "runes", SavedError::Line("alphabet")),
        ("..4\n", "..5\n", SavedError::Line("givens")),
        ("r1c2=2", "r1c1=2", SavedError::Line("moves")),
        ("r1c2=2", "r5c2=2", SavedError::Line("moves")),
        ("r1c3~1", "r1c3~0", SavedError::Line("moves")),
        ("r1c4=3", "r1c4=5", SavedError::Line("undone")),
        ("r1c3=4\n", "r1c3=4\nmore", SavedError::Excess),
    ] {
        assert_eq!(VERSION_1.replace(good, bad).parse::<Saved>(), Err(expected), "{bad}");
    }
}

#[test]
fn each_mode_judges_random_moves_as_the_rules_say() {
    for seed in 0..60 {
        let mut random = Random::stream(1, seed);
        let mode = [Mode::Normal, Mode::Hard, Mode::Frustrating][seed as usize % 3];
        let mut game = Game::new(dealt([4, 6][seed as usize % 2], Difficulty::Hard, seed), mode);
        let (mut grid, solution) = (game.puzzle.givens().clone(), game.puzzle.solution().clone());
        while game.state() == State::Playing {
            let (cell, digit) = random_placement(grid.shape(), &mut random);
            let stands =
                grid.is_valid_move(cell, digit) && (mode == Mode::Frustrating || solution.get(cell) == digit);
            assert_eq!(game.play(Move::Place(cell, digit)).is_ok(), stands);
            if stands {
                grid.set(cell, digit);
            }
            let is_stuck = grid.shape().cells().all(|cell| legal_digits(&grid, cell).is_empty());
            let expected = match () {
                () if grid.is_solved() => State::Won,
                () if is_stuck || mode == Mode::Hard && !stands => State::Lost,
                () => State::Playing,
            };
            assert_eq!((game.position().grid(), game.state()), (&grid, expected));
        }
        let is_won = grid.is_solved();
        assert_eq!(game.play(Move::MarkAll), Err(Refusal::Over));
        assert_eq!((game.play(Move::Restart).is_ok(), game.undo().is_some()), (is_won, is_won));
    }
}

#[test]
fn undo_redo_and_saving_keep_every_position() {
    for side in [6, 9, 12] {
        let mut random = Random::stream(2, side as u64);
        let mut game = Game::new(dealt(side, Difficulty::Medium, 3), Mode::Free);
        let mut positions = vec![game.position().clone()];
        for _ in 0..150 {
            let _ = game.play(random_move(game.puzzle.shape(), &mut random));
            positions.push(game.position().clone());
        }
        positions.dedup();
        for earlier in positions.iter().rev().skip(1) {
            game.undo().unwrap();
            game = reopened(&game.save());
            assert_eq!(game.position(), earlier);
        }
        assert_eq!(game.undo(), None);
        for later in &positions[1..] {
            game.redo().unwrap();
            assert_eq!(game.position(), later);
        }
        assert_eq!(game.redo(), None);
    }
}

#[test]
fn marks_follow_the_rules_as_digits_are_entered() {
    let mut game = Game::new(dealt(25, Difficulty::Easy, 4), Mode::Normal);
    game.play(Move::MarkAll).unwrap();
    for _ in 0..10 {
        game.play(game.hint(Deadline::NEVER).unwrap().remedy).unwrap();
    }
    let position = game.position();
    for cell in game.puzzle.shape().cells() {
        assert_eq!(Vec::from_iter(position.marks(cell)), legal_digits(position.grid(), cell));
    }
}

#[test]
fn a_new_move_forgets_what_was_undone() {
    let mut game = reopened(VERSION_1);
    game.play(Move::Mark(Cell::new(1, 1), 1)).unwrap();
    assert_eq!(game.redo(), None);
}

#[test]
fn a_9x9_has_the_difficulty_asked_for_and_hints_reason_to_its_end() {
    for difficulty in &Difficulty::ALL[..4] {
        let puzzle = dealt(9, *difficulty, 5);
        let grade = rate::rate(puzzle.givens(), Scale::default(), None).unwrap();
        assert_eq!(Difficulty::from(grade.rating), *difficulty);
        assert!(!follow_hints(&mut Game::new(puzzle, Mode::Hard), Deadline::NEVER).contains(&None));
    }
}

#[test]
fn hints_reveal_a_cell_when_the_time_for_reasoning_is_over() {
    let mut game = Game::new(dealt(9, Difficulty::Extreme, 1), Mode::Hard);
    assert!(follow_hints(&mut game, Deadline::after(Some(Default::default()))).contains(&None));
}

#[test]
fn other_sizes_have_the_difficulty_asked_for_and_hints_reason_to_their_end() {
    for (side, difficulty) in [(4, Difficulty::Easy), (6, Difficulty::Hard), (12, Difficulty::Medium)] {
        let puzzle = dealt(side, difficulty, 6);
        assert_eq!(rate::difficulty(puzzle.sudoku(), Deadline::NEVER), Ok(difficulty));
        assert!(!follow_hints(&mut Game::new(puzzle, Mode::Hard), Deadline::NEVER).contains(&None));
    }
}

#[test]
fn an_easy_game_has_the_givens_that_a_beginner_expects() {
    for seed in 0..5 {
        assert!((36..=38).contains(&dealt(9, Difficulty::Easy, seed).givens().clues()));
    }
}

#[test]
fn dealing_stops_at_a_halt() {
    let raised = Switch::new().halt();
    assert_eq!(deal(Request::default(), 1, Solver::new(), raised).err(), Some(DealError::NotFound));
}

#[test]
fn the_first_hint_after_mistakes_is_the_earliest_of_them() {
    let mut game = reopened(VERSION_1);
    for (row, column, digit) in [(3, 0, 3), (0, 3, 4)] {
        game.play(Move::Place(Cell::new(row, column), digit)).unwrap();
    }
    let hint = game.hint(Deadline::NEVER).unwrap();
    assert_eq!(hint.remedy, Move::Erase(Cell::new(3, 0)));
    assert_eq!(hint.conclusion.words(), "The C at r4c1 cannot lead to the solution.");
}

#[test]
fn techniques_make_good_headings() {
    let titles = [Technique::NakedPair, Technique::XyWing, Technique::XChain, Technique::Bug].map(heading);
    assert_eq!(titles, ["Naked pair", "XY-wing", "X-chain", "BUG"]);
}

#[test]
fn the_levels_of_one_seed_have_different_solutions() {
    for side in [6, 9] {
        let [easy, medium, hard] = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard]
            .map(|level| dealt(side, level, 1).solution().clone());
        assert!(easy != medium && medium != hard && easy != hard);
    }
}
