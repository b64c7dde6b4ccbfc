"""Check, solve, rate, generate and augment Sudoku puzzles in bulk, from 4x4 to 25x25.

Batch functions take a sequence or a column of strings, or an integer array of shape ``(N, side, side)``
or ``(N, side * side)`` with 0 for a blank. The first axis always counts puzzles. Grids come back as
``uint8`` in the input's shape, and as ``(N, side, side)`` for strings.

``box`` is the shape of the boxes where it is not the usual one, as rows by columns: ``"3x2"``.
``timeout`` is the seconds allowed for each puzzle, or ``None`` for no limit.
"""

from ._batch import augment, canonical, generate, rate, solve, verdicts
from ._files import Record, check, read
from ._grade import grade
from ._hunt import measure, near
from ._native import VERSION as __version__
from ._sudoku import Step, Sudoku, Verdict

__all__ = [
    "Record",
    "Step",
    "Sudoku",
    "Verdict",
    "__version__",
    "augment",
    "canonical",
    "check",
    "generate",
    "grade",
    "measure",
    "near",
    "rate",
    "read",
    "solve",
    "verdicts",
]

# A pickle names a class by its module, so it must be one that will stay.
Record.__module__ = Step.__module__ = Sudoku.__module__ = Verdict.__module__ = __name__
