"""The functions that take or make a batch of puzzles."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, overload

from . import _native
from ._arguments import TIMEOUT, listed, seconds, seed_or_random, wanted, whole
from ._files import Path, files
from ._intake import ArrayLike, Puzzles, column
from ._sudoku import Sudoku

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def verdicts(
    puzzles: Puzzles, *, box: str | None = None, timeout: float | None = TIMEOUT
) -> NDArray[np.uint8]:
    """The code of each puzzle's :class:`Verdict`. Strings may be of several sizes."""
    return _native.verdicts(column(puzzles), box, seconds(timeout))


def solve(puzzles: Puzzles, *, box: str | None = None, timeout: float | None = TIMEOUT) -> NDArray[np.uint8]:
    """Each puzzle's solution, or all zeros where its verdict is not ``UNIQUE``."""
    return _native.solve(column(puzzles), box, seconds(timeout))


def rate(puzzles: Puzzles, scale: str = "sukaku", *, timeout: float | None = TIMEOUT) -> NDArray[np.float64]:
    """Each puzzle's rating on the scale ``sukaku``, ``classic`` or ``sukaku-full``.

    It is NaN unless the puzzle is 9x9, has exactly one solution, and is rated in time.
    """
    return _native.rate(column(puzzles), scale, seconds(timeout))


def canonical(puzzles: Puzzles, *, box: str | None = None) -> NDArray[np.uint8]:
    """Each grid's minlex form, up to 9x9. Two grids have the same one exactly when they are isomorphic."""
    return _native.canonical(column(puzzles), box)


@overload
def augment(
    puzzles: Puzzles, solutions: None = None, *, seed: int | None = None, box: str | None = None
) -> NDArray[np.uint8]: ...
@overload
def augment(
    puzzles: Puzzles, solutions: Puzzles, *, seed: int | None = None, box: str | None = None
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]: ...
def augment(
    puzzles: Puzzles, solutions: Puzzles | None = None, *, seed: int | None = None, box: str | None = None
) -> NDArray[np.uint8] | tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """A random isomorph of each puzzle and, if they are given, the same one of each solution.

    A copy depends on the seed, the puzzle and its index alone. Without a seed, every call differs.
    """
    paired = None if solutions is None else column(solutions, "solution")
    copies, answers = _native.augment(column(puzzles), paired, seed_or_random(seed), box)
    return copies if answers is None else (copies, answers)


@overload
def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    size: int | None = None,
    box: str | None = None,
    rules: None = None,
    symmetry: str = "none",
    clues: int | tuple[int | None, int | None] | str | None = None,
    pattern: Path | ArrayLike | None = None,
    difficulty: str | Sequence[str] | None = None,
    rating: float | tuple[float | None, float | None] | str | None = None,
    technique: str | None = None,
    scale: str = "sukaku",
    method: str = "dig",
    against: Path | Puzzles | None = None,
    by: str | None = None,
    effort: int | None = None,
) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]: ...
@overload
def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    size: int | None = None,
    box: str | None = None,
    rules: str | Sequence[str],
    symmetry: str = "none",
    clues: int | tuple[int | None, int | None] | str | None = None,
    pattern: Path | ArrayLike | None = None,
    difficulty: str | Sequence[str] | None = None,
    rating: float | tuple[float | None, float | None] | str | None = None,
    technique: str | None = None,
    scale: str = "sukaku",
    method: str = "dig",
    against: Path | Puzzles | None = None,
    by: str | None = None,
    effort: int | None = None,
) -> tuple[list[Sudoku], NDArray[np.uint8]]: ...
def generate(
    count: int = 1,
    *,
    seed: int | None = None,
    size: int | None = None,
    box: str | None = None,
    rules: str | Sequence[str] | None = None,
    symmetry: str = "none",
    clues: int | tuple[int | None, int | None] | str | None = None,
    pattern: Path | ArrayLike | None = None,
    difficulty: str | Sequence[str] | None = None,
    rating: float | tuple[float | None, float | None] | str | None = None,
    technique: str | None = None,
    scale: str = "sukaku",
    method: str = "dig",
    against: Path | Puzzles | None = None,
    by: str | None = None,
    effort: int | None = None,
) -> tuple[NDArray[np.uint8] | list[Sudoku], NDArray[np.uint8]]:
    """Distinct puzzles with exactly one solution, and those solutions, as ``(count, side, side)``.

    The options are those of ``gridmill generate``, and a seed gives the same puzzles as there.
    ``clues`` and ``rating`` are a number or a range with both ends included: ``(26, 30)``,
    ``(None, 30)`` or ``"26..30"``. Several difficulties are taken in turn. Nothing is made that is
    isomorphic to a puzzle of ``against``, which is a path or a batch. With ``by="solution"``
    the solutions are compared instead, and with ``by="exact"`` the cells.

    With ``rules``, such as ``"killer"`` or ``["jigsaw", "thermo"]``, the puzzles are a list of
    :class:`Sudoku`, since an array has no room for cages or lines.

    Raises ``ValueError`` if no puzzle can meet the request, and ``RuntimeError`` if the ``effort``,
    which is the number of attempts for each puzzle, runs out.
    """
    options = {
        "size": None if size is None else whole("size", size),
        "boxes": box,
        "rules": listed(rules or ()),
        "symmetry": symmetry,
        "wanted": wanted(clues, difficulty, rating, technique, scale),
        **_pattern(pattern),
        "method": method,
        "by": by,
        "effort": None if effort is None else whole("effort", effort, 1),
    }
    if rules is not None and not rules:
        raise ValueError("rules is empty; leave it out for classic puzzles")
    givens, solutions, variants = _native.generate(
        whole("count", count), seed_or_random(seed), options, _catalogue(against)
    )
    return givens if rules is None else [Sudoku._of(variant) for variant in variants], solutions


def _pattern(pattern: Path | ArrayLike | None) -> dict[str, str | None]:
    if isinstance(pattern, os.PathLike) or (isinstance(pattern, str) and os.path.exists(pattern)):
        return {"pattern": None, "pattern_file": os.fsdecode(pattern)}
    if pattern is None or isinstance(pattern, str):
        return {"pattern": pattern, "pattern_file": None}
    import numpy as np

    return _pattern("".join("x" if cell else "." for cell in np.asarray(pattern, dtype=int).flat))


def _catalogue(against: Path | Puzzles | None) -> object:
    if isinstance(against, str | os.PathLike):
        return files(against)
    if (
        isinstance(against, list | tuple)
        and against
        and all(isinstance(path, os.PathLike) for path in against)
    ):
        return files(against)
    return None if against is None else column(against, "against, puzzle")
