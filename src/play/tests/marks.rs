//! The marks that an entry covers, and the saved games from before it did.

use super::variants::{MIXED, game_of};
use super::*;

/// As the first release with covered marks wrote them. These texts must never be edited.
const VERSION_3: [&str; 2] = [
    "gridmill-game 3
box 2x2
alphabet standard
givens 1.....2..3.....4
moves mark-all r1c2=4 r1c2=0 r4c1=2 r4c1=0
undone r1c4=3
inherited 3
",
    "gridmill-game 3
alphabet standard
puzzle 1...............~1(killer.3.r1c1r1c2+killer.5.r2c3r3c3+thermo.r4c2r4c3r4c4)
moves r2c3=4 mark-all r2c3=3
undone
inherited 0
",
];

fn games() -> [Game; 2] {
    [Game::new(dealt(6, Difficulty::Hard, 1), Mode::Free), game_of(MIXED, Mode::Free)]
}

#[test]
fn a_version_3_game_opens_and_is_written_back_the_same() {
    let games = VERSION_3.map(reopened);
    assert_eq!(games.each_ref().map(Game::save), VERSION_3);
    let expected = [",24,3,3,3,,,13,24,,1,12,2,12,13,", ",2,24,24,24,24,,124,234,1234,2,1234,234,12,2,34"];
    assert_eq!(games.each_ref().map(marks_of), expected);
    for bad in ["inherited 7", "inherited", ""] {
        assert_eq!(
            VERSION_3[0].replace("inherited 3", bad).parse::<Saved>(),
            Err(SavedError::Line("inherited"))
        );
    }
}

#[test]
fn erasing_an_entry_leaves_the_marks_as_they_were() {
    for mut game in games() {
        let (shape, mut random) = (game.puzzle.shape(), Random::stream(5, 0));
        for _ in 0..400 {
            let _ = game.play(random_move(shape, &mut random));
            let (before, (cell, digit)) = (game.position().clone(), random_placement(shape, &mut random));
            if before.grid().get(cell) == 0 {
                let other = digit % 6 + 1;
                for next in [Move::Place(cell, digit), Move::Place(cell, other), Move::Erase(cell)] {
                    game.play(next).unwrap();
                }
                assert_eq!(game.position(), &before);
            }
        }
    }
}

#[test]
fn after_mark_all_the_marks_are_the_legal_digits_whatever_is_entered_and_erased() {
    for mut game in games() {
        let (shape, mut random, mut compared) = (game.puzzle.shape(), Random::stream(6, 0), 0);
        game.play(Move::MarkAll).unwrap();
        for _ in 0..1500 {
            let (cell, digit) = random_placement(shape, &mut random);
            let _ = game.play(match random.below(20) {
                0 => Move::MarkAll,
                1..15 if game.position().grid().get(cell) != 0 => Move::Erase(cell),
                1..15 => continue,
                _ => Move::Place(cell, digit),
            });
            if game.breaches().next().is_none() {
                let legal = game.puzzle.referee().candidates(game.position().grid());
                let shown = |cell| game.position().marks(cell).fold(0, |marks, digit| marks | 1 << digit);
                assert_eq!(Vec::from_iter(shape.cells().map(shown)), legal);
                compared += 1;
            }
        }
        assert!(compared > 10, "{compared}");
    }
}

#[test]
fn a_covered_mark_stays_away_once_the_player_has_cleared_its_cell() {
    let mut game =
        reopened("gridmill-game 1\nbox 2x2\nalphabet standard\ngivens 1.....2..3.....4\nmoves\nundone");
    for text in ["r1c3~4", "r1c3~3", "r2c2~4", "r1c2=4", "r1c3=0", "r1c2=0"] {
        game.play(Move::parse(text, game.puzzle.shape()).unwrap()).unwrap();
    }
    assert_eq!(marks_of(&game), ",,,,,4,,,,,,,,,,");
}

/// The oracle is the rule of versions 1 and 2, by which a mark that was rubbed out was gone.
#[test]
fn old_games_replay_as_they_did_and_go_on_by_the_new_rule() {
    for (fresh, seed) in games().iter().flat_map(|game| (0..20).map(move |seed| (game, seed))) {
        let (puzzle, mut random) = (&fresh.puzzle, Random::stream(7, seed));
        let (shape, blank) = (puzzle.shape(), vec![0; puzzle.shape().cell_count()]);
        let (mut grid, mut marks, mut moves) =
            (puzzle.givens().clone(), blank.clone(), String::from("moves"));
        for _ in 0..80 {
            let next = random_move(shape, &mut random);
            match next {
                _ if next.cell().is_some_and(|cell| puzzle.is_given(cell)) => continue,
                Move::Place(cell, digit) => {
                    grid.set(cell, digit);
                    puzzle.referee().rule_out(&grid, cell, &mut marks);
                }
                Move::Erase(cell) if grid.get(cell) != 0 => grid.set(cell, 0),
                Move::Erase(cell) => marks[shape.index_of(cell)] = 0,
                Move::Mark(cell, digit) => marks[shape.index_of(cell)] ^= 1 << digit,
                Move::MarkAll => marks = puzzle.referee().candidates(&grid),
                Move::Restart => (grid, marks) = (puzzle.givens().clone(), blank.clone()),
            }
            moves += &format!(" {next}");
        }
        let text = fresh.save().replace("moves", &moves);
        let mut game = reopened(&text);
        assert_eq!((game.position().grid(), game.save()), (&grid, text));
        for cell in shape.cells().filter(|&cell| grid.get(cell) == 0) {
            let expected = (1..=6).filter(|digit| marks[shape.index_of(cell)] & 1 << digit != 0);
            assert!(game.position().marks(cell).eq(expected), "{cell} after {moves}");
        }

        let (before, cell) =
            (game.position().clone(), shape.cells().find(|&cell| grid.get(cell) == 0).unwrap());
        [Move::Place(cell, 4), Move::Erase(cell)].into_iter().for_each(|next| game.play(next).unwrap());
        assert_eq!(reopened(&game.save()).position(), &before);
    }
}
