"""Files, folders and archives, in every layout that the command line reads."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _native
from ._arguments import TIMEOUT, listed, seconds, whole
from ._sudoku import Sudoku

Path: TypeAlias = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Record:
    """A puzzle that was read, or the reason why there is none where one was expected."""

    file: str
    """The path as walked, such as ``set.zip!/easy/1.txt``."""
    index: int
    """The position in that file, from 1."""
    line: int | None
    """The line on which it starts, from 1, if the format has lines."""
    label: str
    """The id, title or comment that came with the puzzle."""
    puzzle: Sudoku | None
    """``None`` exactly when there is an ``error``."""
    answer: Sudoku | None
    """The solution that came with the puzzle, right or wrong."""
    error: str | None


def files(
    paths: Path | Iterable[Path],
    box: str | None = None,
    puzzle_column: str | None = None,
    solution_column: str | None = None,
    rules: Iterable[str] = (),
) -> _native.Files:
    names = [
        os.fsdecode(path) for path in ([paths] if isinstance(paths, str | bytes | os.PathLike) else paths)
    ]
    # A path that is mistyped is the caller's mistake, and no record of the corpus.
    for name in names:
        if name != "-":
            os.stat(name)
    return _native.Files(names, box, puzzle_column, solution_column, listed(rules))


def check(
    paths: Path | Iterable[Path],
    columns: Iterable[str] | None = None,
    *,
    scale: str = "sukaku",
    max_solutions: int = 1000,
    against: Path | Iterable[Path] | None = None,
    by: str | None = None,
    box: str | None = None,
    puzzle_column: str | None = None,
    solution_column: str | None = None,
    rules: Iterable[str] = (),
    timeout: float | None = TIMEOUT,
) -> dict[str, list[Any]]:
    """The report of ``gridmill check``, as a list for each column, with ``None`` for an empty value.

    pandas, polars and pyarrow take it as a table. A record that cannot be read is a row with the verdict
    ``error``, and its cause in ``detail``. ``rules`` puts rules that need no clues, such as ``"diagonal"``,
    on every puzzle. With ``against`` or ``by``, the column ``repeats`` names each puzzle's earlier copy.
    """
    names = None if columns is None else listed(columns)
    source = files(paths, box, puzzle_column, solution_column, rules)
    catalogue = None if against is None else files(against, box, puzzle_column, solution_column, rules)
    repeats = None if catalogue is None and by is None else (catalogue, by or "isomorph")
    most = whole("max_solutions", max_solutions, 1)
    return _native.check(source, names, scale, most, repeats, seconds(timeout))


def read(
    paths: Path | Iterable[Path],
    *,
    box: str | None = None,
    puzzle_column: str | None = None,
    solution_column: str | None = None,
    rules: Iterable[str] = (),
) -> Iterator[Record]:
    """Every record in order, lazily and in bounded memory. One that cannot be read has an ``error``."""
    return _records(files(paths, box, puzzle_column, solution_column, rules))


def _records(source: _native.Files) -> Iterator[Record]:
    entries = _native.Entries(source)
    while ready := entries.take():
        for file, index, line, label, puzzle, answer, error in ready:
            yield Record(file, index, line, label, _sudoku(puzzle), _sudoku(answer), error)


def _sudoku(puzzle: _native.Puzzle | None) -> Sudoku | None:
    return None if puzzle is None else Sudoku._of(puzzle)
