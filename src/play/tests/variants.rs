//! Games with rules of their own.

use super::*;
use crate::variant::{RuleKind, Sudoku, Variant};

/// As the first release with variants wrote it. This text must never be edited.
const VERSION_2: &str = "gridmill-game 2
alphabet standard
puzzle 1...............~1(killer.3.r1c1r1c2+killer.5.r2c3r3c3+thermo.r4c2r4c3r4c4)
moves mark-all r4c3=2 r2c3=4 r2c3=0 r1c3~1 r3c4=0
undone r1c4=3
";

/// A 6x6 with one rule of each kind that [`is_legal`] knows.
pub(super) const MIXED: &str = "........5...........................~1(anti-king+killer.9.r1c3r1c4r2c4+difference.1.r3c1r3c2+odd.r5c5+thermo.r6c1r5c2r4c3r4c4)";

pub(super) fn game_of(line: &str, mode: Mode) -> Game {
    let variant: Variant = line.parse().unwrap();
    Game::new(Puzzle::new(Sudoku::Variant(&variant), Alphabet::Standard, Solver::new()).unwrap(), mode)
}

/// The rules of [`MIXED`], each taken alone.
fn is_legal(grid: &Grid) -> bool {
    let at = |row: usize, column: usize| i32::from(grid.get(Cell::new(row - 1, column - 1)));
    let differ = |a, b| a == 0 || a != b;
    let corners = (1..6)
        .all(|r| (1..6).all(|c| differ(at(r, c), at(r + 1, c + 1)) && differ(at(r + 1, c), at(r, c + 1))));
    let cage = [at(1, 3), at(1, 4), at(2, 4)];
    let (sum, blanks) = (cage.iter().sum::<i32>(), cage.iter().filter(|&&digit| digit == 0).count() as i32);
    let sums = differ(cage[0], cage[2]) && (sum + blanks..=sum + 6 * blanks).contains(&9);
    let dot = at(3, 1) * at(3, 2) == 0 || (at(3, 1) - at(3, 2)).abs() == 1;
    // Each step needs a digit of its own, from an imagined 0 below the bulb to a 7 beyond the tip.
    let stem =
        [at(6, 1), at(5, 2), at(4, 3), at(4, 4), 7].into_iter().zip(1..).filter(|&(digit, _)| digit != 0);
    let rises = [0].into_iter().chain(stem.map(|(digit, step)| digit - step)).is_sorted();
    grid.clash().is_none() && corners && sums && dot && rises && ![2, 4, 6].contains(&at(5, 5))
}

fn legal_digits(grid: &Grid, cell: Cell) -> Vec<u8> {
    let is_legal_with = |&digit: &u8| {
        let mut after = grid.clone();
        after.set(cell, digit);
        grid.get(cell) == 0 && is_legal(&after)
    };
    (1..=6).filter(is_legal_with).collect()
}

#[test]
fn a_version_2_game_opens_and_is_written_back_the_same() {
    let mut game = reopened(VERSION_2);
    assert_eq!(game.save(), VERSION_2);
    assert_eq!(marks_of(&game), ",2,13,23,23,23,134,123,234,1234,1,,34,1,,34");
    assert_eq!(game.redo(), Some(Move::Place(Cell::new(0, 3), 3)));
    for (good, bad, line) in
        [("r4c4)", "r4c4", "puzzle"), ("r4c4)", "r4c4) x", "puzzle"), ("r4c3=2", "r1c1=2", "moves")]
    {
        assert_eq!(VERSION_2.replace(good, bad).parse::<Saved>(), Err(SavedError::Line(line)), "{bad}");
    }
}

#[test]
fn refusals_and_marks_follow_every_rule() {
    let puzzle = game_of(MIXED, Mode::Free).puzzle;
    for seed in 0..40 {
        let (mut game, mut random) = (Game::new(puzzle.clone(), Mode::Frustrating), Random::stream(3, seed));
        game.play(Move::MarkAll).unwrap();
        while game.state() == State::Playing {
            let (grid, (cell, digit)) =
                (game.position().grid().clone(), random_placement(puzzle.shape(), &mut random));
            assert_eq!(
                Vec::from_iter(game.position().marks(cell)),
                legal_digits(&grid, cell),
                "{cell} of {grid}"
            );
            assert_eq!(
                game.play(Move::Place(cell, digit)).is_ok(),
                legal_digits(&grid, cell).contains(&digit)
            );
        }
        assert!(puzzle.shape().cells().all(|cell| legal_digits(game.position().grid(), cell).is_empty()));
    }
}

#[test]
fn a_breach_shows_exactly_when_a_rule_is_broken() {
    let (mut game, mut random) = (game_of(MIXED, Mode::Free), Random::stream(4, 0));
    for turn in 0..2000 {
        let (cell, digit) = random_placement(game.puzzle.shape(), &mut random);
        let _ = game.play(if turn % 5 == 0 { Move::Restart } else { Move::Place(cell, digit) });
        assert_eq!(game.breaches().next().is_none(), is_legal(game.position().grid()));
    }
}

#[test]
fn an_entry_that_breaks_a_cage_leaves_its_other_marks() {
    let mut game = game_of(MIXED, Mode::Free);
    for text in ["mark-all", "r1c3=4", "r2c4=6"] {
        game.play(Move::parse(text, game.puzzle.shape()).unwrap()).unwrap();
    }
    assert_eq!(Vec::from_iter(game.position().marks(Cell::new(0, 3))), [1, 2, 3]);
    assert_eq!(Vec::from_iter(game.breaches().map(|breach| breach.cells.len())), [3]);
}

#[test]
fn a_refusal_names_the_rule() {
    for (moves, expected) in [
        ("r1c3=5", "column 3 already has 5, at r2c3"),
        ("r3c4=5", "the anti-king rule is broken at r2c3 and r3c4"),
        ("r1c3=6 r1c4=3", "the cage at r1c3 cannot sum to 9"),
        ("r3c1=1 r3c2=3", "the white dot is broken at r3c1 and r3c2"),
        ("r5c5=2", "2 at r5c5 is ruled out by its odd mark"),
        ("r6c1=4", "4 at r6c1 is ruled out by the thermometer from r6c1"),
        ("r6c1=2 r4c3=3", "the thermometer from r6c1 is broken at r6c1 and r4c3"),
    ] {
        let mut game = game_of(MIXED, Mode::Frustrating);
        let mut moves = moves.split(' ').map(|text| Move::parse(text, Shape::with_side(6).unwrap()).unwrap());
        assert_eq!(
            moves.try_for_each(|next| game.play(next)).unwrap_err().in_words(Alphabet::Standard),
            expected
        );
    }
}

#[test]
fn every_kind_is_dealt_saved_and_hinted_to_its_end() {
    for kind in RuleKind::GENERATED {
        let side = match kind {
            RuleKind::Windoku => 9,
            RuleKind::Jigsaw => 7,
            _ => 6,
        };
        let puzzle =
            deal(Request::of_side(side, vec![kind]).unwrap(), 1, Solver::new(), Halt::NEVER).unwrap();
        assert_eq!(puzzle.sudoku().rule_names(), kind.name());
        let mut game = Game::new(puzzle, Mode::Hard);
        game.play(Move::MarkAll).unwrap();
        assert!(!follow_hints(&mut game, Deadline::NEVER).contains(&None), "{kind}");
        assert_eq!(reopened(&game.save()).position(), game.position());
    }
}
