"""One puzzle."""

import copy
import json
import pickle
from typing import Any
from xml.etree import ElementTree

import numpy as np
import oracle
import pytest
from oracle import EASY, PROJECT, SMALL, command

import gridmill as gm


def test_text_and_arrays_make_the_same_puzzle() -> None:
    one = gm.Sudoku(EASY)
    digits = np.asarray(one)
    assert digits.shape == (9, 9) and digits[0].tolist() == [5, 3, 0, 0, 7, 0, 0, 0, 0]
    forms: list[Any] = [
        digits,
        digits.ravel().astype(int),
        digits.tolist(),
        str(digits.tolist()),
        f"{EASY}\r\n",
        one,
    ]
    assert {gm.Sudoku(form) for form in forms} == {one}
    assert str(one) == EASY and eval(repr(one), {"Sudoku": gm.Sudoku}) == one


def test_only_a_unique_puzzle_has_a_solution_and_a_rating() -> None:
    one = gm.Sudoku(EASY)
    assert one.verdict() is gm.Verdict.UNIQUE and one.rating() == gm.rate([EASY])[0]
    assert np.array_equal(np.asarray([one.solution()]), oracle.solutions(np.asarray(one), 3, 3))
    for text, verdict in [("." * 81, gm.Verdict.MULTIPLE), ("55" + EASY[2:], gm.Verdict.NONE)]:
        other = gm.Sudoku(text)
        assert (other.verdict(), other.solution(), other.rating()) == (verdict, None, None)
        with pytest.raises(ValueError, match="solution"):
            other.steps()


def test_a_large_puzzle_is_solved_or_times_out() -> None:
    assert gm.Sudoku((PROJECT / "puzzles/unique/16x16.txt").read_text()).verdict() is gm.Verdict.UNIQUE
    with pytest.raises(TimeoutError):
        gm.Sudoku(oracle.stubborn()).solution(timeout=1e-9)


def test_the_steps_are_the_commands_and_lead_to_the_solution() -> None:
    path = PROJECT / "puzzles/unique/diabolical.sdk"
    one = gm.Sudoku(path.read_text())
    steps, grid, solution = one.steps(), np.asarray(one), one.solution()
    theirs = map(json.loads, command("explain", path, "--format", "jsonl").splitlines())
    assert [(s.technique, s.rating, s.text) for s in steps] == [
        (s["technique"], s["rating"], s["text"]) for s in theirs
    ]
    assert solution is not None and any(step.eliminations for step in steps)
    for step in steps:
        assert all(solution[row, column] != digit for row, column, digit in step.eliminations)
        for row, column, digit in step.placements:
            grid[row, column] = digit
    assert np.array_equal(grid, solution)


def test_objects_pickle_and_copy() -> None:
    objects = [gm.Sudoku("1" + "." * 35, box="3x2"), gm.Verdict.MULTIPLE, gm.Sudoku(EASY).steps(), gm.solve]
    for protocol in range(pickle.HIGHEST_PROTOCOL + 1):
        assert pickle.loads(pickle.dumps(objects, protocol)) == objects
    assert copy.deepcopy(objects) == objects and objects[0] != gm.Sudoku("1" + "." * 35)


def test_it_draws_its_givens() -> None:
    drawing = ElementTree.fromstring(gm.Sudoku(SMALL)._repr_svg_())
    assert [text.text for text in drawing.findall(".//{*}text")] == list("1234")


def test_it_draws_the_rules_of_a_variant() -> None:
    drawing = ElementTree.fromstring(gm.Sudoku("1...............~1(killer.3.r1c1r1c2)")._repr_svg_())
    assert [text.text for text in drawing.findall(".//{*}text")] == ["3", "1"]


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (EASY[1:], "80 cells"),
        (f"{EASY}\n{EASY}", "more than one"),
        (np.zeros((2, 9, 9), int), r"shape \(2, 9, 9\)"),
        (np.zeros((7, 7), int), "prime"),
        ([10] * 81, "10 at r1c1"),
        (None, "NoneType"),
    ],
)
def test_what_is_not_one_puzzle_is_refused(puzzle: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        gm.Sudoku(puzzle)


def test_a_variant_keeps_its_rules() -> None:
    line = "1.2...4.........~1(diagonal-down+diagonal-up)"
    one = gm.Sudoku(line)
    assert (one.rules, str(one), one.rating()) == (("diagonal",), line, None)
    assert one.verdict() is gm.Verdict.UNIQUE
    assert gm.Sudoku(np.asarray(one)).verdict() is gm.Verdict.MULTIPLE
    solution = one.solution()
    assert solution is not None and sorted(solution.diagonal()) == [1, 2, 3, 4]
    assert pickle.loads(pickle.dumps(one)) == gm.Sudoku(one) == one != gm.Sudoku(line[:16])
    assert {step.rating for step in one.steps()} == {None}
    assert sum(len(step.placements) for step in one.steps()) == 13
    with pytest.raises(ValueError, match="its rules are diagonal"):
        gm.verdicts([one])
