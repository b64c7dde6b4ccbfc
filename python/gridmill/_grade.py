"""Marking the answers of a model or a class."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from typing import Any

from . import _native
from ._arguments import TIMEOUT, seconds
from ._intake import Puzzles, column


def grade(
    puzzles: Puzzles, attempts: Puzzles, *, box: str | None = None, timeout: float | None = TIMEOUT
) -> dict[str, list[Any]]:
    """The marks of ``gridmill grade``: lists under ``answer``, ``blanks``, ``blanks_right`` and ``detail``.

    The puzzles may be variants. An attempt is a grid, ``None`` if it is missing, or any text: the answer is
    its last full grid of the puzzle's size, else its last partial one. A bad attempt raises nothing.
    """
    import numpy as np

    held = column(puzzles if _is_integers(puzzles) else _items(puzzles, "puzzle"))
    if not _is_integers(attempts):
        return _native.grade(
            held, [_text(item) for item in _items(attempts, "attempt")], box, seconds(timeout)
        )
    cells = np.asarray(attempts)
    # As in a file, -1 is a blank. Whatever else is no digit must stay none.
    narrow = np.where((cells < -1) | (cells > 99), 99, np.maximum(cells, 0)).astype(np.uint8)
    return _native.grade(held, (narrow.tobytes(), int(np.prod(cells.shape[1:]))), box, seconds(timeout))


def _is_integers(batch: object) -> bool:
    import numpy as np

    if not hasattr(batch, "__array__") or len(getattr(batch, "shape", ())) < 2:
        return False
    return np.asarray(batch).dtype.kind in "iu"


def _items(batch: object, noun: str) -> list[Any]:
    if isinstance(batch, str | bytes):
        raise ValueError(f"expected a batch, not one string: put the {noun} in a list")
    if hasattr(batch, "columns"):
        raise ValueError(f"this is a table: pass its column of {noun}s")
    for method in ("to_pylist", "to_list", "tolist"):
        if hasattr(batch, method):
            return list(getattr(batch, method)())
    if isinstance(batch, Mapping | Set) or not isinstance(batch, Iterable):
        raise TypeError(f"expected {noun}s in an order, not {type(batch).__name__}")
    return list(batch)


def _text(attempt: object) -> str:
    import numpy as np

    if isinstance(attempt, str):
        # A reply that was cut off may end in half a surrogate pair.
        return attempt if attempt.isascii() else attempt.encode(errors="replace").decode()
    if isinstance(attempt, bytes):
        return attempt.decode(errors="replace")
    if hasattr(attempt, "__array__"):
        return str(np.asarray(attempt).tolist())
    if isinstance(attempt, list | tuple):
        return "\n".join(map(_text, attempt))
    # pandas has several values for what is missing.
    return "" if attempt is None or str(attempt) in ("nan", "<NA>") else str(attempt)
