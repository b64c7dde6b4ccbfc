"""Neighbours, patterns and measures, against the oracle and the command line."""

from itertools import product
from pathlib import Path

import numpy as np
import oracle
import pytest
from oracle import EASY, SMALL, command, lines

import gridmill as gm


def test_the_neighbours_are_the_oracles() -> None:
    puzzle, expected = np.asarray(gm.Sudoku(SMALL)), []
    for gone, cell, digit in product(np.flatnonzero(puzzle), range(16), range(1, 5)):
        edited = puzzle.copy()
        edited.flat[gone] = 0
        if not edited.flat[cell] and puzzle.flat[cell] != digit:
            edited.flat[cell] = digit
            if len(oracle.solutions(edited, 2, 2)) == 1:
                expected.append(edited)
    found, origins = gm.near([SMALL, SMALL])
    assert sorted(lines(found)) == sorted(lines(np.array(expected)))
    assert origins.tolist() == [0] * len(expected)


def test_near_selects_as_the_command_does(tmp_path: Path) -> None:
    puzzles, _ = gm.generate(6, seed=1)
    path = tmp_path / "puzzles.txt"
    path.write_text("\n".join(lines(puzzles)))
    found, origins = gm.near(puzzles.reshape(6, 81), minimal=True, difficulty=["easy", "hard"], limit=40)
    options = ["--minimal", "--difficulty", "easy,hard", "--limit", 40, "--format", "csv", "--with", "index"]
    rows = [f"{puzzle},{origin + 1}" for puzzle, origin in zip(lines(found), origins, strict=True)]
    assert rows == command("near", path, *options).split()[1:]
    assert found.shape == (40, 81)
    assert gm.near(puzzles, 0, 0)[0].shape == (0, 9, 9)


def test_near_names_what_it_cannot_do() -> None:
    with pytest.raises(ValueError, match="at most 2 givens"):
        gm.near([SMALL], remove=3)
    with pytest.raises(ValueError, match="puzzle 1: it is 9x9"):
        gm.near([SMALL, EASY])
    with pytest.raises(TimeoutError, match="puzzle 0: the search timed out"):
        gm.near([SMALL], timeout=1e-9)


def test_a_pattern_is_text_a_file_or_an_array(tmp_path: Path) -> None:
    mask, path = np.asarray(gm.Sudoku(EASY)) > 0, tmp_path / "pattern.txt"
    path.write_text(EASY)
    made, _ = gm.generate(3, seed=1, pattern=mask)
    assert ((made > 0) == mask).all() and (gm.verdicts(made) == gm.Verdict.UNIQUE).all()
    assert lines(made) == command("generate", "-n", 3, "--seed", 1, "--pattern", EASY).split()
    assert np.array_equal(gm.generate(3, seed=1, pattern=EASY)[0], made)
    assert np.array_equal(gm.generate(3, seed=1, pattern=path)[0], made)
    assert gm.generate(pattern="x..x .x.. ..x. x..x")[0].shape == (1, 4, 4)
    with pytest.raises(ValueError, match="rows 3 and 4 are empty"):
        gm.generate(pattern="xxxx xxxx .... ....")


def test_measures_are_the_columns_of_the_report(tmp_path: Path) -> None:
    puzzles, path = [EASY, SMALL, "." * 81], tmp_path / "puzzles.txt"
    path.write_text("\n".join(puzzles))
    table = gm.measure(puzzles)
    assert table == gm.check(path, list(table))
    assert table["pearl"] == [1.2, None, None] and table["trial_depth"] == [0, 0, None]
    assert table["automorphisms"][2] == 2 * 6**8
