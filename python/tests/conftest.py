"""The tests run against the installed package, so they start from outside this folder."""

import pytest
from oracle import Grids

import gridmill as gm


@pytest.fixture(scope="session")
def pairs() -> tuple[Grids, Grids]:
    puzzles, solutions = gm.generate(40, seed=1)
    puzzles.flags.writeable = solutions.flags.writeable = False
    return puzzles, solutions
