"""From whatever holds puzzles to one of the three things that the native half reads in place.

Those are a list of strings, a NumPy array, and the capsules of an Arrow column. NumPy is imported only
when it is needed, so that the command starts without it.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray


class ArrayLike(Protocol):
    def __array__(self) -> NDArray[Any]: ...


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class ArrowArray(Protocol):
    def __arrow_c_array__(self) -> tuple[object, object]: ...


Puzzles: TypeAlias = Iterable[object] | ArrayLike | ArrowStream | ArrowArray


def column(puzzles: Puzzles, noun: str = "puzzle") -> object:
    """``noun`` is what an error calls one of the items."""
    if isinstance(puzzles, str | bytes):
        raise ValueError(f"expected a batch, not one string: put the {noun} in a list, or use Sudoku")
    if isinstance(puzzles, Mapping | Set):
        raise TypeError(f"expected {noun}s in an order, not a {type(puzzles).__name__}")
    if (exported := _exported(puzzles)) is not None:
        return exported
    if hasattr(puzzles, "__array__") or isinstance(puzzles, memoryview):
        return _of_array(puzzles, noun)
    if not isinstance(puzzles, Iterable):
        raise TypeError(f"expected strings or an array of integers, not {type(puzzles).__name__}")
    return _of_items(puzzles if isinstance(puzzles, list) else list(puzzles), noun)


def _exported(puzzles: object) -> object:
    """The capsules of a column. A whole table is an array, and a column of objects has them already."""
    if hasattr(puzzles, "columns") or str(getattr(puzzles, "dtype", None)).lower() == "object":
        return None
    export = getattr(puzzles, "__arrow_c_array__", None) or getattr(puzzles, "__arrow_c_stream__", None)
    try:
        return export() if export else None
    except ImportError:
        # pandas exports through pyarrow, which it may lack.
        return None


def _of_array(puzzles: object, noun: str) -> object:
    import numpy as np

    if isinstance(puzzles, np.ma.MaskedArray) and puzzles.ndim and np.ma.is_masked(puzzles):
        index = np.argwhere(np.ma.getmaskarray(puzzles))[0, 0]
        raise ValueError(f"{noun} {index}: it has masked values; a blank is 0")
    array = np.asarray(puzzles)
    if hasattr(puzzles, "columns") and any(isinstance(value, str) for value in array[:1].flat):
        raise ValueError(f"this is a table: pass its column of {noun}s")
    if array.shape == (0,) or (array.dtype.kind in "OT" and array.ndim):
        return _of_items(array.tolist(), noun)
    if array.dtype.isnative and array.flags.aligned:
        return array
    return array.astype(array.dtype.newbyteorder("="))


def _of_items(items: list[Any], noun: str) -> object:
    if not items or any(isinstance(item, str) or hasattr(item, "_puzzle") for item in items):
        return items
    if all(isinstance(item, bytes) for item in items):
        return [item.decode(errors="replace") for item in items]

    import numpy as np

    try:
        array = np.asarray(items)
        if array.dtype.kind in "iu":
            return _of_array(array, noun)
    except ValueError:
        pass
    # NumPy does not say which item is at fault.
    grids = [integers(item, f"{noun} {index}: ") for index, item in enumerate(items)]
    for index, grid in enumerate(grids):
        if grid.shape != grids[0].shape:
            raise ValueError(f"{noun} {index}: its shape is {grid.shape}, and the first has {grids[0].shape}")
    return np.array(grids, dtype=np.int64)


def integers(grid: object, place: str = "") -> NDArray[Any]:
    """One grid as an array. An error starts with ``place``."""
    import numpy as np

    try:
        array = np.asarray(grid)
        # Rows that come from Parquet are arrays within an array of objects.
        array = np.asarray(array.tolist()) if array.dtype == object else array
    except ValueError:
        raise ValueError(f"{place}its rows differ in length") from None
    if array.dtype.kind not in "iu":
        found = f"values of type {array.dtype}" if array.ndim else type(grid).__name__
        raise ValueError(f"{place}expected a string or a grid of integers, not {found}")
    return array
