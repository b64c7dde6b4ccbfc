"""Checks of the arguments that several functions share."""

import operator
import os
from collections.abc import Iterable
from typing import SupportsIndex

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
