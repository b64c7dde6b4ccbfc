"""Times the installed package: ``verdicts`` beside the command line, ``augment``, and one ``Sudoku``.

Each figure is the median of several runs. The status is 1 if one misses its aim.
"""

import argparse
import os
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

import gridmill as gm

RUNS = 7
ONE_THREAD = "--one-thread"


def medians(*calls: Callable[[], object]) -> list[float]:
    """The calls take turns, so that a change in the machine's load falls on all of them."""

    def seconds(call: Callable[[], object]) -> float:
        start = time.perf_counter()
        call()
        return time.perf_counter() - start

    rounds = [[seconds(call) for call in calls] for _ in range(RUNS)]
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def report(what: str, figure: str, aim: str = "", is_met: bool = True) -> bool:
    print(f"{what:<44}{figure:>16}  {aim and f'aim: {aim}'}{'' if is_met else '  MISSED'}", flush=True)
    return is_met


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("-n", type=int, default=1_000_000, help="the number of puzzles")
    parser.add_argument(
        "--command", default=Path(sysconfig.get_path("scripts"), "gridmill"), help="the one to beat"
    )
    parser.add_argument(ONE_THREAD, action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()

    count = options.n
    made = gm.generate(min(count, 10_000), seed=1)
    puzzles, solutions = gm.augment(
        np.resize(made[0], (count, 9, 9)), np.resize(made[1], (count, 9, 9)), seed=1
    )
    if options.one_thread:
        [taken] = medians(lambda: gm.augment(puzzles, solutions, seed=2))
        return report(
            "augment, with solutions, one core", f"{count / taken:,.0f} /s", "1,000,000", count / taken >= 1e6
        )

    text = np.hstack(
        [puzzles.reshape(count, 81) + ord("0"), np.full((count, 1), ord("\n"), np.uint8)]
    ).tobytes()
    strings, wide = text.decode().split(), puzzles.astype(np.int64)
    assert (gm.verdicts(puzzles) == gm.Verdict.UNIQUE).all()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        file.write_bytes(text)
        check = [options.command, "check", "-q", file]
        whole, bare, *ours = medians(
            lambda: subprocess.run(check, stdout=subprocess.DEVNULL, check=True),
            lambda: subprocess.run([*check, "--columns", "verdict"], stdout=subprocess.DEVNULL, check=True),
            lambda: gm.verdicts(puzzles),
            lambda: gm.verdicts(wide),
            lambda: gm.verdicts(strings),
        )
    print(f"{count:,} minimal 9x9 puzzles, {os.cpu_count()} cores")
    results = [
        report("gridmill check", f"{whole:.3f} s"),
        report("gridmill check --columns verdict", f"{bare:.3f} s"),
        report("verdicts, uint8", f"{ours[0]:.3f} s", "the faster command", ours[0] <= min(whole, bare)),
        report("verdicts, int64", f"{ours[1]:.3f} s"),
        report("verdicts, list of strings", f"{ours[2]:.3f} s"),
    ]

    some = strings[:10_000]
    each = medians(lambda: [gm.Sudoku(line).verdict() for line in some])[0] / len(some) * 1e6
    results.append(report("Sudoku(text).verdict()", f"{each:.2f} us", "10 us", each < 10))

    # The number of threads is fixed when they start, so one core needs a process of its own.
    alone = subprocess.run(
        [sys.executable, *sys.argv, ONE_THREAD], env=os.environ | {"RAYON_NUM_THREADS": "1"}
    )
    return all(results) and alone.returncode == 0


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
