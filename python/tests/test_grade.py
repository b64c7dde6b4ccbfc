"""Marking answers."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import gridmill as gm


def test_partial_credit_is_the_count_of_blanks_that_agree_with_the_solution() -> None:
    puzzles, solutions = gm.generate(60, seed=1)
    random = np.random.default_rng(2)
    is_spoiled = (puzzles == 0) & (random.random(puzzles.shape) < 0.02)
    attempts = np.where(is_spoiled, random.integers(0, 10, puzzles.shape), solutions)
    table = gm.grade(puzzles, attempts)
    assert table["blanks"] == (puzzles == 0).sum((1, 2)).tolist()
    assert table["blanks_right"] == ((puzzles == 0) & (attempts == solutions)).sum((1, 2)).tolist()
    assert [answer == "correct" for answer in table["answer"]] == (attempts == solutions).all((1, 2)).tolist()
    assert set(table["answer"]) == {"correct", "breaks-rules", "incomplete"}
    assert (
        gm.grade(puzzles, attempts.reshape(60, 81)) == gm.grade(puzzles.tolist(), attempts.tolist()) == table
    )


def test_attempts_are_free_text_in_any_column_and_a_bad_one_raises_nothing() -> None:
    puzzle, solution = "1.....2..3.....4", "1243342143122134"
    replies = [f"Given {puzzle}, the answer is **{solution}**.", None, "I give up", puzzle]
    for batch in (list, pd.Series, pl.Series, pa.array):
        table = pd.DataFrame(gm.grade(batch([puzzle] * 4), batch(replies)))
        assert table["answer"].tolist() == ["correct", "missing", "unreadable", "incomplete"]
    assert gm.grade([puzzle], [f"{solution} \ud83d"])["answer"] == ["correct"]
    assert gm.grade([puzzle], np.full((1, 4, 4), 7))["detail"] == ["7 at r1c1 is too large for a 4x4 grid"]
    with pytest.raises(ValueError, match="the puzzles number 1, and the attempts 2"):
        gm.grade([puzzle], [solution] * 2)


def test_a_variant_is_judged_by_its_rules() -> None:
    jigsaws, solutions = gm.generate(2, seed=1, size=7, rules="jigsaw")
    assert gm.grade(jigsaws, solutions)["answer"] == ["correct"] * 2
    diagonal = "................~1(diagonal-down+diagonal-up)"
    table = gm.grade([diagonal, diagonal, "." * 16], ["1234341243212143", *["1234341221434321"] * 2])
    assert table["answer"] == ["one-of-many", "breaks-rules", "one-of-many"]


def test_check_names_repeats_against_a_catalogue(tmp_path: Path) -> None:
    old, new = tmp_path / "old.txt", tmp_path / "new.txt"
    old.write_text("1.....2..3.....4\n")
    new.write_text("2.....1..3.....4\n12....2..3.....4\n")
    assert gm.check(new, against=old)["repeats"] == [f"{old}:1", None]
    assert gm.check(new, ["repeats"], against=[old], by="solution")["repeats"] == [f"{old}:1"] * 2
