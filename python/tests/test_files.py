"""``check`` and ``read``."""

import json
import os
import pickle
import threading
from contextlib import suppress
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from oracle import EASY, PROJECT, SMALL, command

import gridmill as gm


@pytest.fixture
def corpus(tmp_path: Path) -> Path:
    (tmp_path / "a.txt").write_text(f"{SMALL} # first\n{SMALL[1:]}\n{'.' * 16}\n")
    (tmp_path / "b.csv").write_text(f"quiz,solution\n{SMALL},1243342143122134\n")
    return tmp_path


def test_a_check_is_the_commands_report(corpus: Path) -> None:
    paths = [corpus, PROJECT / "puzzles/none", PROJECT / "puzzles/unique/hard.sdk"]
    more = (
        "solution,other_solution,solutions,box,label,answer,minimal,symmetry,fix,canonical,rating,technique"
    )
    for columns in [None, more.split(",")]:
        table = gm.check(paths, columns=columns)
        report = command("check", *paths, "--format", "jsonl", *(["--columns", more] if columns else []))
        rows = [dict(zip(table, values, strict=True)) for values in zip(*table.values(), strict=True)]
        assert rows == [json.loads(line) for line in report.splitlines()]


def test_tables_take_a_check(corpus: Path) -> None:
    table = gm.check(corpus, columns=["verdict", "clues", "rating"])
    assert pd.DataFrame(table)["verdict"].tolist() == ["unique", "error", "multiple", "unique"]
    assert pl.DataFrame(table)["clues"].to_list() == pa.table(table)["clues"].to_pylist() == [4, None, 0, 4]


def test_a_long_file_is_whole_and_in_order(tmp_path: Path) -> None:
    (tmp_path / "set.txt").write_text(f"{EASY}\n" * 2**15)
    assert gm.check(tmp_path, ["index"])["index"] == list(range(1, 2**15 + 1))
    assert [record.line for record in gm.read(tmp_path)] == list(range(1, 2**15 + 1))


def test_a_bad_record_is_named_and_the_rest_follow(corpus: Path) -> None:
    first, bad, _, last = records = list(gm.read(corpus))
    assert first == gm.Record(str(corpus / "a.txt"), 1, 1, "first", gm.Sudoku(SMALL), None, None)
    assert (bad.line, bad.puzzle, bad.error) == (2, None, "15 cells, where a 4x4 puzzle has 16")
    assert last.answer == gm.Sudoku("1243342143122134")
    assert pickle.loads(pickle.dumps(records)) == records


def test_options_of_reading_are_followed(tmp_path: Path) -> None:
    (tmp_path / "set.csv").write_text(f"a,b\n{SMALL},{'.' * 35}1\n")
    [record] = gm.read(tmp_path, puzzle_column="b", box="3x2")
    assert record.puzzle == gm.Sudoku("." * 35 + "1", box="3x2")


def test_a_wrong_path_or_column_is_refused_at_once(corpus: Path) -> None:
    with pytest.raises(FileNotFoundError):
        gm.read(corpus / "missing")
    with pytest.raises(ValueError, match=r"verdicts.*one of file, index"):
        gm.check(corpus, columns=["verdicts"])


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="it needs a named pipe")
def test_reading_does_not_wait_for_the_end(tmp_path: Path) -> None:
    os.mkfifo(tmp_path / "pipe")
    has_ended = threading.Event()

    def feed() -> None:
        with suppress(BrokenPipeError), open(tmp_path / "pipe", "wb", buffering=0) as pipe:
            for _ in range(20_000):
                pipe.write(f"{EASY}\n".encode() * 1000)
            has_ended.set()

    threading.Thread(target=feed, daemon=True).start()
    assert next(gm.read(tmp_path / "pipe")).puzzle == gm.Sudoku(EASY)
    assert not has_ended.is_set()


def test_variants_are_read_and_rules_are_imposed(tmp_path: Path) -> None:
    jigsaw, *_ = records = list(gm.read(PROJECT / "puzzles/variants"))
    assert jigsaw.puzzle is not None and (jigsaw.puzzle.rules, jigsaw.puzzle.box) == (("jigsaw",), None)
    assert pickle.loads(pickle.dumps(records)) == records
    (tmp_path / "x.txt").write_text("1.2...4.........")
    table = gm.check(tmp_path, "rules,verdict", rules=["diagonal"])
    assert table == {"rules": ["diagonal"], "verdict": ["unique"]}
