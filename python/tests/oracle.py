"""A slow and obvious solver that shares nothing with gridmill, and other aids for the tests."""

import subprocess
import sysconfig
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Grids = NDArray[np.uint8]

COMMAND = Path(sysconfig.get_path("scripts"), "gridmill")
PROJECT = Path(__file__).parents[2]
EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SMALL = "1.....2..3.....4"


def stubborn() -> Grids:
    """A 25x25 whose search is long enough to look at the clock."""
    row, column = np.indices((25, 25))
    full = (5 * row + row // 5 + column) % 25 + 1
    return np.where(np.random.default_rng(1).random((25, 25)) < 0.45, full, 0).astype(np.uint8)


def command(*arguments: object) -> str:
    return subprocess.run([COMMAND, *map(str, arguments)], capture_output=True, text=True).stdout


def lines(grids: Grids) -> list[str]:
    return ["".join(".123456789ABCDEFGHIJKLMNOP"[digit] for digit in grid.flat) for grid in grids]


def solutions(grid: Grids, high: int, wide: int) -> list[Grids]:
    """Two at most, in boxes of ``high`` by ``wide``."""
    side = high * wide
    rows: list[list[int]] = grid.tolist()
    cells = [(row, column) for row in range(side) for column in range(side)]
    peers = {
        (r, c): [
            (y, x)
            for y, x in cells
            if (y, x) != (r, c) and (y == r or x == c or (y // high, x // wide) == (r // high, c // wide))
        ]
        for r, c in cells
    }

    def allowed(cell: tuple[int, int]) -> set[int]:
        return set(range(1, side + 1)) - {rows[y][x] for y, x in peers[cell]}

    def search() -> Iterator[Grids]:
        blanks = [(r, c) for r, c in cells if not rows[r][c]]
        if not blanks:
            yield np.array(rows, np.uint8)
            return
        r, c = min(blanks, key=lambda cell: len(allowed(cell)))
        for digit in allowed((r, c)):
            rows[r][c] = digit
            yield from search()
        rows[r][c] = 0

    clashes = any(rows[r][c] and rows[r][c] not in allowed((r, c)) for r, c in cells)
    return [] if clashes else list(islice(search(), 2))
