"""The answers of the batch functions, against the oracle and the command line."""

from pathlib import Path
from typing import Any

import numpy as np
import oracle
import pytest
from oracle import EASY, SMALL, Grids, command, lines

import gridmill as gm


@pytest.mark.parametrize(("high", "wide", "clues"), [(2, 2, None), (2, 3, None), (3, 2, None), (3, 3, 34)])
def test_verdicts_and_solutions_are_the_oracles(high: int, wide: int, clues: int | None) -> None:
    box, side, random = f"{high}x{wide}", high * wide, np.random.default_rng(1)
    puzzles, _ = gm.generate(60, seed=2, box=box, clues=clues)
    for puzzle in puzzles[10:40]:
        puzzle[random.integers(side), random.integers(side)] = random.integers(side + 1)
    puzzles[40:, :2] = 0
    found = [oracle.solutions(puzzle, high, wide) for puzzle in puzzles]
    assert {len(each) for each in found} == {0, 1, 2}
    assert gm.verdicts(puzzles, box=box).tolist() == [len(each) for each in found]
    expected = [each[0] if len(each) == 1 else np.zeros((side, side)) for each in found]
    assert np.array_equal(gm.solve(puzzles, box=box), expected)


def test_a_batch_of_many_tasks_keeps_its_order(pairs: tuple[Grids, Grids]) -> None:
    picks = np.random.default_rng(1).integers(40, size=10_000)
    assert np.array_equal(gm.solve(pairs[0][picks]), pairs[1][picks])


def test_a_puzzle_that_outlasts_its_time_is_undecided() -> None:
    assert gm.verdicts([oracle.stubborn()], timeout=1e-9).tolist() == [gm.Verdict.UNDECIDED]
    assert not gm.solve([oracle.stubborn()], timeout=1e-9).any()
    with pytest.raises(ValueError, match="timeout=0"):
        gm.verdicts([oracle.stubborn()], timeout=0)


@pytest.mark.parametrize("scale", ["sukaku", "classic"])
def test_ratings_and_forms_are_the_commands(pairs: tuple[Grids, Grids], tmp_path: Path, scale: str) -> None:
    (tmp_path / "set.txt").write_text("\n".join(lines(pairs[0])))
    report = command("check", tmp_path, "--columns", "rating,canonical", "--scale", scale)
    ours = zip(gm.rate(pairs[0], scale=scale), lines(gm.canonical(pairs[0])), strict=True)
    assert report.splitlines()[1:] == [f"{rating},{form}" for rating, form in ours]


def test_only_a_unique_9x9_has_a_rating() -> None:
    assert np.isnan(gm.rate([EASY, SMALL, "." * 81, "55" + EASY[2:]])).tolist() == [
        False,
        True,
        True,
        True,
    ]
    with pytest.raises(ValueError, match=r"scale=.*sukaku, classic"):
        gm.rate([EASY], scale="hardness")


def test_there_is_no_canonical_form_above_9x9() -> None:
    with pytest.raises(ValueError, match=r"puzzle 0: .* above 9x9"):
        gm.canonical(np.zeros((2, 256), int))


@pytest.mark.parametrize("box", ["3x3", "2x3", "3x2"])
def test_copies_are_isomorphs_with_their_own_solutions(box: str) -> None:
    puzzles, solutions = gm.generate(30, seed=3, box=box)
    x, y = gm.augment(puzzles, solutions, seed=7, box=box)
    assert (x != puzzles).any(axis=(1, 2)).all()
    assert np.array_equal(gm.solve(x, box=box), y)
    assert np.array_equal(gm.canonical(x, box=box), gm.canonical(puzzles, box=box))
    assert np.array_equal(gm.augment(puzzles, seed=7, box=box), x)


def test_copies_follow_the_seed_as_the_commands_do(tmp_path: Path) -> None:
    (tmp_path / "set.txt").write_text(f"{EASY}\n" * 5000)
    copies = lines(gm.augment([EASY] * 5000, seed=7))
    assert copies == command("filter", tmp_path, "--isomorphs", 1, "--seed", 7).split()
    assert len(set(copies)) == 5000
    assert len({lines(gm.augment([EASY], seed=seed))[0] for seed in [7, 8, None, None]}) == 4


def test_solutions_must_match_their_puzzles(pairs: tuple[Grids, Grids]) -> None:
    with pytest.raises(ValueError, match="the puzzles number 40, and the solutions 39"):
        gm.augment(pairs[0], pairs[1][1:])
    with pytest.raises(ValueError, match="solution 0: it is 4x4, and puzzle 0 is 9x9"):
        gm.augment([EASY], [SMALL])


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, ""),
        ({"size": 6, "method": "grow"}, "--size 6 --method grow"),
        ({"symmetry": "rotate180", "clues": (28, 32)}, "--symmetry rotate180 --clues 28..32"),
        ({"clues": "..25"}, "--clues ..25"),
        ({"difficulty": "hard", "rating": (None, 3.4)}, "--difficulty hard --rating ..3.4"),
        ({"technique": "naked-single", "scale": "classic"}, "--technique naked-single --scale classic"),
    ],
)
def test_a_seed_makes_the_commands_puzzles(options: dict[str, Any], flags: str) -> None:
    puzzles, solutions = gm.generate(12, seed=5, **options)
    assert lines(puzzles) == command("generate", "-n", 12, "--seed", 5, *flags.split()).split()
    assert puzzles.dtype == np.uint8 and np.array_equal(gm.solve(puzzles), solutions)


def test_a_seed_makes_the_commands_variants() -> None:
    puzzles, solutions = gm.generate(4, seed=5, size=7, rules=["killer", "jigsaw"], difficulty="hard")
    flags = "--seed 5 --size 7 --rules jigsaw,killer --difficulty hard"
    assert [str(puzzle) for puzzle in puzzles] == command("generate", "-n", 4, *flags.split()).split()
    assert np.array_equal(np.array([puzzle.solution() for puzzle in puzzles]), solutions)
    assert {puzzle.difficulty() for puzzle in puzzles} == {"hard"}


def test_difficulties_are_taken_in_turn() -> None:
    ratings = gm.rate(gm.generate(20, seed=1, difficulty=["easy", "hard"])[0])
    assert (ratings[::2] < 1.5).all() and ((2.5 <= ratings[1::2]) & (ratings[1::2] < 5)).all()


def test_nothing_is_made_that_a_catalogue_has(pairs: tuple[Grids, Grids], tmp_path: Path) -> None:
    disguised = gm.augment(pairs[0], seed=1)
    (tmp_path / "old.txt").write_text("\n".join(lines(disguised)))
    catalogues: list[Any] = [disguised, lines(disguised), tmp_path, str(tmp_path), [tmp_path]]
    for against in catalogues:
        new, _ = gm.generate(40, seed=1, against=against)
        assert not set(lines(gm.canonical(new))) & set(lines(gm.canonical(pairs[0])))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"count": -1}, "count=-1"),
        ({"seed": -1}, "seed=-1"),
        ({"size": 7}, "7"),
        ({"size": 9, "box": "2x3"}, "2x3 boxes do not fit a side of 9"),
        ({"clues": 16}, "fewer than 17 clues"),
        ({"clues": (30, 20)}, "reversed"),
        ({"difficulty": ["easy", "tough"]}, "tough.*easy, medium"),
        ({"difficulty": "easy", "rating": 7}, "no puzzle has such a rating"),
        ({"size": 6, "rating": 1.2}, "only a classic 9x9"),
        ({"rules": "renban"}, "cannot be generated"),
        ({"rules": []}, "rules is empty"),
        ({"against": []}, "no puzzle"),
        ({"against": [EASY, "oops"]}, "against, puzzle 1"),
    ],
)
def test_an_impossible_request_names_its_cause(options: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        gm.generate(**options)


def test_a_run_that_cannot_be_finished_raises() -> None:
    with pytest.raises(RuntimeError, match="gave up after 288 of 289"):
        gm.generate(289, seed=1, size=4, clues=16)
    with pytest.raises((MemoryError, ValueError)):
        gm.generate(10**16)
