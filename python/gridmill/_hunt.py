"""Looking for rare puzzles near known ones, and ranking them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

from . import _native
from ._arguments import TIMEOUT, listed, seconds, wanted, whole
from ._intake import Puzzles, column

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


def near(
    puzzles: Puzzles,
    remove: int = 1,
    add: int = 1,
    *,
    minimal: bool = False,
    clues: int | tuple[int | None, int | None] | str | None = None,
    difficulty: str | Sequence[str] | None = None,
    rating: float | tuple[float | None, float | None] | str | None = None,
    technique: str | None = None,
    scale: str = "sukaku",
    limit: int | None = None,
    box: str | None = None,
    timeout: float | None = TIMEOUT,
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """Every other unique puzzle that comes of removing ``remove`` givens from one and adding ``add``.

    Both are from 0 to 2. Each neighbour comes once, in the order of ``gridmill near``, and the second array
    has the index of the first puzzle that it is near. The keywords select among the neighbours, as that
    command's options do. Raises ``TimeoutError`` if some may be missing because the time ran out.
    """
    options = {
        "remove": whole("remove", remove),
        "add": whole("add", add),
        "wanted": wanted(clues, difficulty, rating, technique, scale),
        "minimal": bool(minimal),
        "limit": None if limit is None else whole("limit", limit, 1),
    }
    return _native.near(column(puzzles), options, box, seconds(timeout))


def measure(
    puzzles: Puzzles,
    columns: Iterable[str] = ("pearl", "diamond", "backdoor", "trial_depth", "automorphisms"),
    *,
    scale: str = "sukaku",
    max_solutions: int = 1000,
    box: str | None = None,
    timeout: float | None = TIMEOUT,
) -> dict[str, list[Any]]:
    """Columns of the report for a batch, as :func:`check` gives them for files."""
    most = whole("max_solutions", max_solutions, 1)
    return _native.measure(column(puzzles), listed(columns), scale, most, box, seconds(timeout))
