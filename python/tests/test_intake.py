"""Every way to hold a batch gives the same answer, and every bad one is named."""

import tracemalloc
from collections.abc import Callable
from operator import methodcaller
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from oracle import EASY, SMALL, Grids, lines

import gridmill as gm

Holder = Callable[[Grids], Any]


def flat(grids: Grids) -> Grids:
    return grids.reshape(len(grids), -1)


def unaligned(grids: Grids) -> Any:
    records = np.zeros(len(grids), [("tag", "u1"), ("cells", "i4", (9, 9))])
    records["cells"] = grids
    return records["cells"]


def sliced(array: Any) -> Any:
    return pa.concat_arrays([array[-3:], array])[3:]


SQUARE: dict[str, Holder] = {
    **{kind: methodcaller("astype", kind) for kind in "u1 u2 u4 u8 i1 i2 i4 i8 q >i2 >u8".split()},
    "fortran": np.asfortranarray,
    "reversed": lambda g: g[::-1, ::-1, ::-1].copy()[::-1, ::-1, ::-1],
    "strided": lambda g: g.astype(int).repeat(2, 0).repeat(3, 2)[::2, :, ::3],
    "unaligned": unaligned,
    "buffer": lambda g: g.data,
    "objects": lambda g: g.astype(object),
    "nested lists": lambda g: g.tolist(),
    "list of arrays": list,
    "strings": lines,
    "generator": lambda g: iter(lines(g)),
    "bytes": lambda g: [line.encode() for line in lines(g)],
    "rows of text": lambda g: ["\n".join(" ".join(map(str, row)) for row in grid) for grid in g],
    "sudokus": lambda g: [gm.Sudoku(grid) for grid in g],
    "numpy U": lambda g: np.array(lines(g), "U90").repeat(2)[::2],
    "numpy S": lambda g: np.array(lines(g), "S"),
    "numpy T": lambda g: np.array(lines(g), "T"),
    "pandas str": lambda g: pd.Series(lines(g), index=range(len(g), 0, -1)),
    "pandas object": lambda g: pd.Series(lines(g), dtype=object),
    "pandas category": lambda g: pd.Series(lines(g), dtype="category"),
    "pandas rows": lambda g: pa.array(g.tolist()).to_pandas(),
    "polars str": lambda g: pl.Series(lines(g)),
    "polars category": lambda g: pl.Series(lines(g), dtype=pl.Categorical),
    "polars arrays": lambda g: pl.Series(np.concatenate([g[:3], g]))[3:],
    "arrow str": lambda g: sliced(pa.array(lines(g))),
    "arrow binary": lambda g: pa.array(lines(g), pa.binary()),
    "arrow chunks": lambda g: pa.chunked_array([[], lines(g[:7]), [], lines(g[7:])], pa.large_string()),
    "arrow rows": lambda g: sliced(pa.array(g.tolist())),
}

FLAT: dict[str, Holder] = {
    "array": flat,
    "fortran": lambda g: np.asfortranarray(flat(g), "i8"),
    "pandas frame": lambda g: pd.DataFrame(flat(g)),
    "pandas nullable frame": lambda g: pd.DataFrame(flat(g), dtype="Int64"),
    "pandas arrays": lambda g: pd.Series(list(flat(g))),
    "polars frame": lambda g: pl.DataFrame(flat(g), orient="row"),
    "polars lists": lambda g: pl.Series(flat(g).tolist()),
    "arrow lists": lambda g: sliced(pa.array(flat(g).tolist(), pa.list_(pa.int8()))),
    "arrow fixed": lambda g: sliced(pa.array(flat(g).tolist(), pa.list_(pa.uint16(), 81))),
}


@pytest.mark.parametrize("name", SQUARE)
def test_grids_come_back_square(name: str, pairs: tuple[Grids, Grids]) -> None:
    solved = gm.solve(SQUARE[name](pairs[0]))
    assert solved.dtype == np.uint8 and np.array_equal(solved, pairs[1])


@pytest.mark.parametrize("name", FLAT)
def test_flat_grids_come_back_flat(name: str, pairs: tuple[Grids, Grids]) -> None:
    assert np.array_equal(gm.solve(FLAT[name](pairs[0])), flat(pairs[1]))


@pytest.mark.parametrize(
    "name", ["i8", "fortran", "numpy U", "pandas str", "polars str", "polars arrays", "arrow rows"]
)
def test_no_object_is_made_for_a_puzzle(name: str, pairs: tuple[Grids, Grids]) -> None:
    held = SQUARE[name](pairs[1].repeat(500, 0))
    gm.verdicts(held)
    tracemalloc.start()
    count = len(gm.verdicts(held))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 4 * count


def test_an_empty_batch_keeps_its_shape() -> None:
    empties: list[Any] = [[], np.array([]), np.zeros((0, 16), int)]
    for empty, shape in zip(empties, [(0, 9, 9), (0, 9, 9), (0, 16)], strict=True):
        assert gm.solve(empty).shape == gm.canonical(empty).shape == gm.augment(empty).shape == shape
        assert gm.verdicts(empty).shape == gm.rate(empty).shape == (0,)
    assert gm.verdicts(pa.chunked_array([], pa.string())).shape == (0,)
    assert gm.generate(0)[0].shape == (0, 9, 9)


def test_sizes_may_be_mixed_unless_grids_come_back() -> None:
    assert gm.verdicts([EASY, SMALL]).tolist() == [1, 1]
    with pytest.raises(ValueError, match="puzzle 1: it is 4x4, and puzzle 0 is 9x9"):
        gm.solve([EASY, SMALL])


def with_cell(value: int, dtype: str) -> Any:
    """The first of two bad cells is in the second task, and the other at the very start of the third."""
    grids = np.ones((9000, 9, 9), dtype)
    grids[8191, 1, 2] = grids[8192, 0, 0] = value
    return grids


@pytest.mark.parametrize(
    ("puzzles", "cause"),
    [
        (with_cell(10, "u1"), "puzzle 8191: 10 at r2c3"),
        (with_cell(-1, "i1"), "puzzle 8191: -1 at r2c3"),
        (with_cell(257, "i8"), "puzzle 8191: 257 at r2c3"),
        (with_cell(2**64 - 1, "u8"), f"puzzle 8191: {2**64 - 1} at r2c3"),
        (np.zeros((9, 9), int), r"shape \(9, 9\).*first axis"),
        (np.zeros(81, int), r"shape \(81,\)"),
        (np.zeros((2, 9, 8), int), r"shape \(2, 9, 8\)"),
        (np.zeros((2, 49), int), "not prime"),
        (np.zeros((2, 26, 26), int), "4 to 25"),
        (np.zeros((2, 81)), "float64"),
        (np.zeros((2, 81), bool), "bool"),
        (np.ma.masked_equal([[0] * 16, [1] * 16], 1), "puzzle 1: it has masked"),
        (EASY, "one string"),
        ([EASY, EASY[1:]], "puzzle 1: 80 cells"),
        ([EASY, f"{EASY}\n{EASY}"], "puzzle 1: .*more than one puzzle"),
        ([EASY, "\ud800"], "puzzle 1: .*Unicode"),
        ([None, EASY], "puzzle 0: .*NoneType"),
        ([[0] * 81, [0] * 80], r"puzzle 1: its shape is \(80,\)"),
        ([[0] * 81, None], "puzzle 1: .*NoneType"),
        ([[[0] * 4] * 4, [[0] * 4] * 3 + [[0]]], "puzzle 1: its rows differ"),
        (pd.DataFrame({"id": [1], "puzzle": [EASY]}), "pass its column"),
        ([EASY, " "], "puzzle 1: no puzzle"),
        (pd.Series([EASY, None]), "puzzle 1: it is null"),
        (pl.Series([EASY, None]), "puzzle 1: it is null"),
        (pa.array([None, None]), "puzzle 0: it is null"),
        (pa.array([1, 2]), "puzzle 0: .*Int64"),
        (pa.array([[0] * 16, [0] * 15 + [None]]), "puzzle 1: r4c4 is null"),
        (pa.array([[0] * 16, [0] * 15]), "puzzle 1: 15 cells"),
        (pa.array([[0] * 10_000]), "puzzle 0: 10000 cells"),
        (pa.array([[0.5] * 16]), "puzzle 0: .*Float64"),
        (pa.array([[[0] * 5, [0] * 3, [0] * 4, [0] * 4]]), "puzzle 0: row 1 has 5 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_bad_input_is_named(puzzles: Any, cause: str) -> None:
    for function in [gm.verdicts, gm.solve, gm.rate, gm.augment]:
        with pytest.raises(ValueError, match=cause):
            function(puzzles)  # type: ignore[operator]


@pytest.mark.parametrize("puzzles", [None, 5, {EASY}, {"puzzle": [EASY]}])
def test_what_is_no_batch_is_a_type_error(puzzles: Any) -> None:
    with pytest.raises(TypeError):
        gm.verdicts(puzzles)


def test_random_text_is_read_or_refused() -> None:
    random, refused = np.random.default_rng(1), 0
    for _ in range(500):
        text = list(EASY)
        for place in random.integers(81, size=random.integers(4)):
            text[place] = random.choice(["", "\n", "\0", ",", "é", "{", '"', "0", "9"])
        try:
            assert gm.verdicts(["".join(text)])[0] <= gm.Verdict.MULTIPLE
        except ValueError as error:
            assert str(error).startswith("puzzle 0: ")
            refused += 1
    assert 0 < refused < 500
