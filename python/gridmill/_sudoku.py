"""One puzzle, and what can be said of it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from math import isqrt
from typing import TYPE_CHECKING, Any, Self

from ._arguments import TIMEOUT, seconds
from ._intake import ArrayLike, column, integers
from ._native import Puzzle

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import DTypeLike, NDArray


class Verdict(IntEnum):
    """How many solutions a puzzle has. The values are the codes that :func:`verdicts` gives."""

    NONE = 0
    UNIQUE = 1
    MULTIPLE = 2
    UNDECIDED = 3
    """The time ran out first."""


# Calling an enum would take a good part of the time that solving does.
_VERDICTS = tuple(Verdict)


@dataclass(frozen=True, slots=True)
class Step:
    """One step of a solve. A candidate is ``(row, column, digit)``, with rows and columns from 0."""

    technique: str
    rating: float | None
    """Only the steps of a classic 9x9 have one."""
    placements: tuple[tuple[int, int, int], ...]
    eliminations: tuple[tuple[int, int, int], ...]
    text: str
    """The reasoning in plain words, where ``r1c1`` is the first cell."""

    def __str__(self) -> str:
        return self.text


class Sudoku:
    """One puzzle, from any text that gridmill reads or from one array of integers.

    It is immutable and hashable. ``str`` gives its one-line form, ``numpy.asarray`` its digits, and a
    notebook draws it. Text that is not exactly one puzzle raises ``ValueError``.

    A variant has ``rules``. It is not rated, and its array holds only the givens.
    """

    __slots__ = ("_puzzle",)
    _puzzle: Puzzle

    def __init__(
        self, puzzle: str | ArrayLike | Sequence[int] | Sequence[Sequence[int]], *, box: str | None = None
    ) -> None:
        if isinstance(puzzle, str):
            self._puzzle = Puzzle(puzzle, box)
        elif isinstance(puzzle, Sudoku) and puzzle.rules:
            self._puzzle = puzzle._puzzle
        elif isinstance(puzzle, Sudoku | bytes):
            self._puzzle = Puzzle.first_of(column([puzzle]), box)
        else:
            cells = integers(puzzle)
            side = isqrt(cells.size)
            if cells.shape not in [(side, side), (side * side,)]:
                raise ValueError(f"an array of shape {cells.shape} is not one square grid")
            self._puzzle = Puzzle.first_of(column(cells[None]), box)

    @classmethod
    def _of(cls, puzzle: Puzzle) -> Self:
        sudoku = cls.__new__(cls)
        sudoku._puzzle = puzzle
        return sudoku

    @property
    def size(self) -> int:
        """The side of the grid."""
        return self._puzzle.side()

    @property
    def box(self) -> str | None:
        """The shape of the boxes, as rows by columns; ``None`` for a variant that has none."""
        return self._puzzle.boxes()

    @property
    def rules(self) -> tuple[str, ...]:
        """The kinds of variant rule in use, such as ``("diagonal", "killer")``; none if it is classic."""
        return tuple(self._puzzle.rules())

    def verdict(self, *, timeout: float | None = TIMEOUT) -> Verdict:
        """Whether there is no solution, one, or several."""
        return _VERDICTS[self._puzzle.verdict(seconds(timeout))]

    def solution(self, *, timeout: float | None = TIMEOUT) -> NDArray[np.uint8] | None:
        """The solution as ``(side, side)``; ``None`` if there is none, or more than one.

        Raises ``TimeoutError`` if that is not known in time.
        """
        verdict, solution = self._puzzle.solve(seconds(timeout))
        if verdict == Verdict.UNDECIDED:
            raise TimeoutError("solving timed out")
        return _array(solution) if solution is not None and verdict == Verdict.UNIQUE else None

    def rating(self, scale: str = "sukaku", *, timeout: float | None = TIMEOUT) -> float | None:
        """The rating of the hardest step; ``None`` unless this is a classic 9x9 with exactly one solution.

        Raises ``TimeoutError`` if that is not known in time.
        """
        return self._puzzle.rating(scale, seconds(timeout))

    def difficulty(self, scale: str = "sukaku", *, timeout: float | None = TIMEOUT) -> str | None:
        """From ``"easy"`` to ``"extreme"``, for any size or variant; ``None`` unless there is one solution.

        Raises ``TimeoutError`` if that is not known in time.
        """
        return self._puzzle.difficulty(scale, seconds(timeout))

    def steps(self, scale: str = "sukaku", *, timeout: float | None = TIMEOUT) -> list[Step]:
        """A solve as a person would make it, always by the easiest step.

        Raises ``ValueError`` unless there is exactly one solution, or ``TimeoutError``.
        """
        return [
            Step(technique, rating, tuple(placements), tuple(eliminations), text)
            for technique, rating, placements, eliminations, text in self._puzzle.steps(
                scale, seconds(timeout)
            )
        ]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("the digits of a Sudoku can only be copied")
        return _array(self._puzzle) if dtype is None else _array(self._puzzle).astype(dtype)

    def __eq__(self, other: object) -> bool:
        return self._puzzle == other._puzzle if isinstance(other, Sudoku) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._puzzle)

    def __getstate__(self) -> tuple[bytes, str] | str:
        return str(self) if self.rules or self.box is None else (self._puzzle.digits(), self.box)

    def __setstate__(self, state: tuple[bytes, str] | str) -> None:
        self._puzzle = Puzzle(state, None) if isinstance(state, str) else Puzzle.of_digits(*state)

    def __str__(self) -> str:
        return self._puzzle.line()

    def __repr__(self) -> str:
        return f"Sudoku({str(self)!r})" if self.rules else f"Sudoku({str(self)!r}, box={self.box!r})"

    def _repr_svg_(self) -> str:
        return self._puzzle.svg()


def _array(puzzle: Puzzle) -> NDArray[np.uint8]:
    import numpy as np

    return np.frombuffer(puzzle.digits(), np.uint8).reshape(puzzle.side(), -1).copy()
