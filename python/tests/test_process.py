"""Threads, forks, Ctrl-C and the command. Whatever could hang runs in a process of its own."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest
from oracle import COMMAND, EASY, Grids, command

import gridmill as gm

unix = pytest.mark.skipif(os.name != "posix", reason="it needs forks and signals")

PATIENCE = 300


def run(script: str, folder: Path, threads: int = 2) -> str:
    prelude = f"import os, signal, sys, threading\nimport gridmill as gm\nEASY = {EASY!r}\n"
    environment = os.environ | {"RAYON_NUM_THREADS": str(threads)}
    arguments = [sys.executable, "-W", "ignore", "-c", prelude + dedent(script)]
    done = subprocess.run(
        arguments, cwd=folder, env=environment, capture_output=True, text=True, timeout=PATIENCE
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_threads_may_call_at_once(pairs: tuple[Grids, Grids]) -> None:
    with ThreadPoolExecutor(8) as threads:
        assert all(np.array_equal(solved, pairs[1]) for solved in threads.map(gm.solve, [pairs[0]] * 64))


def test_results_do_not_depend_on_the_number_of_threads(tmp_path: Path) -> None:
    script = """
        puzzles, _ = gm.generate(30, seed=1, difficulty=["easy", "medium"])
        print(gm.augment(puzzles.repeat(300, 0), seed=1).tobytes().hex(), gm.rate(puzzles))
    """
    assert run(script, tmp_path, threads=1) == run(script, tmp_path, threads=5)


@unix
@pytest.mark.parametrize(
    "call",
    [
        "gm.generate(10**5, clues=17)",
        "gm.generate(8, size=25, clues=30, effort=10**15)",
        "gm.verdicts(numpy.broadcast_to(numpy.zeros(625, 'u1'), (10**9, 625)))",
        "gm.check('empty.txt', ['solutions'], max_solutions=10**18, timeout=None)",
        "next(gm.read('pipe'))",
    ],
)
def test_ctrl_c_ends_endless_work(call: str, tmp_path: Path) -> None:
    """Another thread sends the signal, which it can do only if the call has released the GIL."""
    (tmp_path / "empty.txt").write_text("." * 81)
    os.mkfifo(tmp_path / "pipe")
    script = f"""
        import numpy
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            print(gm.verdicts([EASY]))
    """
    assert run(script, tmp_path, threads=1) == "[1]\n"


@unix
def test_forked_workers_get_threads_of_their_own(tmp_path: Path) -> None:
    (tmp_path / "set.txt").write_text(f"{EASY}\n" * 10)
    script = """
        import multiprocessing
        def work(seed):
            puzzles, solutions = gm.generate(20, seed=seed)
            assert (gm.solve(puzzles) == solutions).all() and gm.verdicts(["." * 256])[0] == 2
            assert len(gm.check("set.txt")["file"]) == len(list(gm.read("set.txt"))) == 10
            return gm.Sudoku(gm.augment([EASY])[0])
        work(0)
        threading.Thread(target=lambda: gm.generate(10**5, clues=17), daemon=True).start()
        with multiprocessing.get_context("fork").Pool(3, maxtasksperchild=1) as workers:
            print(len(set(workers.map(work, range(6), chunksize=1))))
    """
    assert run(script, tmp_path) == "6\n"


@unix
def test_a_reading_from_before_a_fork_says_so(tmp_path: Path) -> None:
    (tmp_path / "set.txt").write_text(f"{EASY}\n" * 100_000)
    script = """
        records = gm.read("set.txt")
        next(records)
        if os.fork() == 0:
            try:
                list(records)
            except RuntimeError as error:
                print(error)
        else:
            os.wait()
            print(len(list(records)))
    """
    assert (
        run(script, tmp_path) == "this reading began before a fork; call gridmill.read in the worker\n99999\n"
    )


def test_the_command_has_its_version_and_its_statuses(tmp_path: Path) -> None:
    assert command("--version").split()[:2] == ["gridmill", gm.__version__]
    for text, status in [(EASY, 0), ("." * 81, 1), (EASY[1:], 2)]:
        arguments = [sys.executable, "-m", "gridmill", "check", "--require-unique"]
        assert subprocess.run(arguments, input=text.encode(), capture_output=True).returncode == status
    assert run("import gridmill.__main__; print('numpy' in sys.modules)", tmp_path) == "False\n"


@unix
def test_ctrl_c_kills_the_command() -> None:
    def hear_ctrl_c() -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    arguments = [str(COMMAND), "generate", "-n", "1000000000"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, preexec_fn=hear_ctrl_c) as process:
        assert process.stdout and process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=PATIENCE)
    assert process.returncode == -signal.SIGINT
