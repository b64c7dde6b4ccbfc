from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "VERSION",
    "Entries",
    "Files",
    "Puzzle",
    "augment",
    "canonical",
    "check",
    "generate",
    "grade",
    "measure",
    "near",
    "rate",
    "run_command",
    "solve",
    "verdicts",
]

_Grids: TypeAlias = NDArray[np.uint8]
_Candidates: TypeAlias = list[tuple[int, int, int]]

VERSION: str

@final
class Puzzle:
    def __new__(cls, text: str, boxes: str | None) -> Self: ...
    @staticmethod
    def first_of(puzzles: object, boxes: str | None) -> Puzzle: ...
    @staticmethod
    def of_digits(digits: bytes, boxes: str) -> Puzzle: ...
    def digits(self) -> bytes: ...
    def boxes(self) -> str | None: ...
    def rules(self) -> list[str]: ...
    def side(self) -> int: ...
    def line(self) -> str: ...
    def svg(self) -> str: ...
    def verdict(self, timeout: float | None) -> int: ...
    def solve(self, timeout: float | None) -> tuple[int, Puzzle | None]: ...
    def rating(self, scale: str, timeout: float | None) -> float | None: ...
    def steps(
        self, scale: str, timeout: float | None
    ) -> list[tuple[str, float | None, _Candidates, _Candidates, str]]: ...
    def difficulty(self, scale: str, timeout: float | None) -> str | None: ...
    def __eq__(self, other: object, /) -> bool: ...
    def __hash__(self) -> int: ...

@final
class Files:
    def __new__(
        cls,
        paths: Sequence[str],
        boxes: str | None,
        puzzle_column: str | None,
        solution_column: str | None,
        rules: Sequence[str],
    ) -> Self: ...

@final
class Entries:
    def __new__(cls, files: Files) -> Self: ...
    def take(self) -> list[tuple[str, int, int | None, str, Puzzle | None, Puzzle | None, str | None]]: ...

def verdicts(puzzles: object, boxes: str | None, timeout: float | None) -> NDArray[np.uint8]: ...
def solve(puzzles: object, boxes: str | None, timeout: float | None) -> _Grids: ...
def rate(puzzles: object, scale: str, timeout: float | None) -> NDArray[np.float64]: ...
def canonical(puzzles: object, boxes: str | None) -> _Grids: ...
def augment(
    puzzles: object, solutions: object, seed: int, boxes: str | None
) -> tuple[_Grids, _Grids | None]: ...
def generate(
    count: int, seed: int, options: Mapping[str, object], against: object
) -> tuple[_Grids, _Grids, list[Puzzle]]: ...
def check(
    files: Files,
    columns: Sequence[str] | None,
    scale: str,
    max_solutions: int,
    repeats: tuple[Files | None, str] | None,
    timeout: float | None,
) -> dict[str, list[Any]]: ...
def grade(
    puzzles: object, answers: tuple[bytes, int] | list[str], boxes: str | None, timeout: float | None
) -> dict[str, list[Any]]: ...
def measure(
    puzzles: object,
    columns: Sequence[str],
    scale: str,
    max_solutions: int,
    boxes: str | None,
    timeout: float | None,
) -> dict[str, list[Any]]: ...
def near(
    puzzles: object, options: Mapping[str, object], boxes: str | None, timeout: float | None
) -> tuple[_Grids, NDArray[np.int64]]: ...
def run_command(arguments: Sequence[str]) -> int: ...
