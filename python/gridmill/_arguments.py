"""Checks of the arguments that several functions share."""

import operator
import os
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

TIMEOUT = 60.0


def whole(name: str, value: SupportsIndex, least: int = 0) -> int:
    number = operator.index(value)
    if not least <= number < 2**64:
        raise ValueError(f"{name}={number}: expected a whole number from {least} to 2**64 - 1")
    return number


def seed_or_random(seed: SupportsIndex | None) -> int:
    # The system's randomness, unlike a generator's state, is not copied into forked workers.
    return int.from_bytes(os.urandom(8)) if seed is None else whole("seed", seed)


def seconds(timeout: float | None) -> float | None:
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout={timeout}: expected a number of seconds above 0, or None")
    return timeout


def listed(names: Iterable[str]) -> list[str]:
    return names.split(",") if isinstance(names, str) else list(names)


def wanted(
    clues: object, difficulty: str | Sequence[str] | None, rating: object, technique: str | None, scale: str
) -> dict[str, object]:
    """How many givens, and how hard, as the native half takes them."""
    return {
        "clues": None if clues is None else tuple(_count_of_clues(end) for end in _ends("clues", clues)),
        "difficulties": [] if difficulty is None else listed(difficulty),
        "rating": None if rating is None else tuple(_text(end) for end in _ends("rating", rating)),
        "technique": technique,
        "scale": scale,
    }


def _ends(name: str, span: object) -> list[Any]:
    if isinstance(span, str) and ".." in span:
        return [end.strip() or None for end in span.split("..", 1)]
    if not isinstance(span, tuple | list):
        return [span, span]
    if len(span) != 2:
        raise ValueError(f"{name}={span}: expected a number, or the least and the most")
    return list(span)


def _count_of_clues(end: int | str | None) -> int | None:
    return None if end is None else whole("clues", int(end) if isinstance(end, str) else end)


def _text(end: object) -> str | None:
    return None if end is None else str(end)
