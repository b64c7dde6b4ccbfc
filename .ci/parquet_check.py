"""Passes Parquet files between pyarrow and the gridmill named on the command line.

Files are written to the current folder.
"""

import datetime
import decimal
import json
import subprocess
import sys
from collections.abc import Callable
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

Row = dict[str, Any]

DIGITS = pa.list_(pa.field("element", pa.int32(), nullable=False))
# Every other column of a report is a string, or a list of digits for a grid under --lists.
TYPES = dict.fromkeys(["index", "line", "size", "clues", "solutions"], pa.int64()) | {
    "rating": pa.float64(),
    "minimal": pa.bool_(),
}
GRIDS = ["puzzle", "solution", "other_solution"]


def gridmill(arguments: str, status: int = 0) -> list[str]:
    command = [sys.argv[1], "--quiet", *arguments.split()]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == status, f"gridmill {arguments}: status {run.returncode}: {run.stderr}"
    return run.stdout.splitlines()


def json_rows(arguments: str, status: int = 0) -> list[Row]:
    return [json.loads(line) for line in gridmill(f"{arguments} --format jsonl", status)]


def digits(puzzle: str) -> list[int]:
    return [int(cell) for cell in puzzle.replace(".", "0")]


def nested(puzzle: str) -> list[list[int]]:
    return [digits(puzzle[start : start + 9]) for start in range(0, 81, 9)]


def relabelled(puzzle: str) -> str:
    return puzzle.translate(str.maketrans("123456789", "234567891"))


def read_typed(arguments: str, lists: bool, status: int = 0) -> pa.Table:
    """What pyarrow reads of a command's output, which must be typed, and equal its JSON Lines."""
    arguments += " --lists" if lists else ""
    gridmill(f"{arguments} -o out.parquet", status)
    table = pq.read_table("out.parquet")
    table.validate(full=True)
    for field in table.schema:
        expected = DIGITS if lists and field.name in GRIDS else TYPES.get(field.name, pa.string())
        assert field.type == expected, f"{arguments}: {field}"
    assert table.to_pylist() == json_rows(arguments, status), arguments
    return table


def pyarrow_reads_each_command(puzzles: list[str], lists: bool) -> None:
    spelled = [digits(puzzle) if lists else puzzle for puzzle in puzzles]
    columns = "--with solution,other_solution,solutions,minimal,rating"
    with open("mixed.txt", "w") as file:
        print(puzzles[0], "." * 81, "11" + "." * 79, "12345", sep="\n", file=file)
    report = read_typed(f"check mixed.txt {columns}", lists, status=2)
    assert report["verdict"].to_pylist() == ["unique", "multiple", "none", "error"]
    assert report["solutions"].to_pylist() == [1, 1000, 0, None]
    assert report["minimal"].to_pylist() == [True, None, None, None]
    assert report["solution"].is_valid().to_pylist() == [True, True, False, False]
    assert report["rating"].is_valid().to_pylist() == [True, False, False, False]

    made = read_typed(f"generate -n {len(puzzles)} --seed 1 --with solution,clues", lists)
    assert made["puzzle"].to_pylist() == spelled

    with open("twice.txt", "w") as file:
        print(*puzzles, *map(relabelled, puzzles), sep="\n", file=file)
    assert read_typed("dedupe twice.txt --with clues", lists)["puzzle"].to_pylist() == spelled
    assert read_typed("filter twice.txt --limit 7 --with rating", lists)["puzzle"].to_pylist() == spelled[:7]


def pyarrow_reads_many_row_groups(puzzles: list[str], lists: bool) -> None:
    with open("long.txt", "w") as file:
        print(*puzzles * 200, sep="\n", file=file)
    gridmill(f"check long.txt -o long.parquet {'--lists' if lists else ''}")
    assert pq.ParquetFile("long.parquet").num_row_groups > 1
    table = pq.read_table("long.parquet")
    assert table["index"].to_pylist() == list(range(1, 200 * len(puzzles) + 1))
    assert table["puzzle"].to_pylist() == [digits(puzzle) if lists else puzzle for puzzle in puzzles] * 200


def gridmill_reads(puzzles: list[str], spell: Callable[[str], Any], kind: pa.DataType, codec: str) -> None:
    """The table has the puzzles, a null, and then a disguised copy of each puzzle."""
    copies = [relabelled(puzzle) for puzzle in puzzles]
    given: list[str | None] = [*puzzles, None, *copies]
    # In a text file such names could pass for comments or notes.
    names = [f'{"#" * (number % 3 == 1)}{number} from the "Café",\npage 2' for number in range(len(given))]
    columns = {
        "name": names,
        "quizzes": pa.array([puzzle and spell(puzzle) for puzzle in given], kind),
        "votes": [number if number % 2 else None for number in range(len(given))],
        "score": [number / 10 for number in range(len(given))],
        "seen": [[True, False, None][number % 3] for number in range(len(given))],
    }
    table = pa.table(columns)
    pq.write_table(table, "in.parquet", row_group_size=64, compression=codec)
    assert pq.ParquetFile("in.parquet").num_row_groups > 1

    report = json_rows("check in.parquet", status=2)
    assert [row["puzzle"] for row in report] == given, kind
    assert [row["verdict"] for row in report] == ["unique" if puzzle else "error" for puzzle in given]
    assert gridmill("filter in.parquet", status=2) == puzzles + copies

    gridmill("dedupe in.parquet --lists -o kept.parquet", status=2)
    kept = pq.read_table("kept.parquet")
    assert kept.column_names == list(columns)
    assert kept["quizzes"].to_pylist() == [digits(puzzle) for puzzle in puzzles]
    assert kept.drop_columns("quizzes").equals(table.drop_columns("quizzes")[: len(puzzles)])

    # The same seed would make these very puzzles again.
    fresh = gridmill("generate -n 5 --seed 1 --against kept.parquet")
    assert len(fresh) == 5 and not set(fresh) & set(puzzles)


def copies_keep_every_type(puzzles: list[str]) -> None:
    columns = {
        "puzzle": puzzles[:3],
        "chat": [[{"role": "user", "content": "hello", "tokens": None}], [], None],
        "nested": [[[1, 2], [], None, [None]], [[1000]], None],
        "map": pa.array([[("a", 1)], [], None], pa.map_(pa.string(), pa.int32())),
        "moment": pa.array([1_700_000_000_123_456_789, None, 1], pa.timestamp("ns", tz="Europe/Paris")),
        "span": [datetime.timedelta(days=1), None, datetime.timedelta(0)],
        "price": [decimal.Decimal("-0.05"), decimal.Decimal("12.30"), None],
        "score": [0.0, 1e300, None],
        "small": pa.array([1, -2, None], pa.int8()),
        "large": pa.array([2**64 - 1, 0, None], pa.uint64()),
        "picture": [b"\x89PNG", b"", None],
        "text": ["", "two\nlines " * 9000, None],
    }
    table = pa.table(columns)
    for version in ["1.0", "2.0"]:
        pq.write_table(table, "typed.parquet", data_page_version=version)
        gridmill("dedupe typed.parquet -o copy.parquet")
        assert pq.read_table("copy.parquet").equals(table)

    rows = json_rows("filter typed.parquet")
    for name in ["chat", "nested", "score", "small", "large", "text"]:
        assert [row[name] for row in rows] == table[name].to_pylist(), name
    assert (rows[0]["moment"], rows[0]["price"]) == ("2023-11-14T22:13:20.123456789Z", -0.05)


def a_page_must_pass_its_checksum(puzzle: str) -> None:
    options = {"compression": "none", "write_statistics": False, "write_page_checksum": True}
    pq.write_table(pa.table({"puzzle": [puzzle]}), "sound.parquet", **options)
    with open("sound.parquet", "rb") as sound, open("altered.parquet", "wb") as altered:
        altered.write(sound.read().replace(puzzle.encode(), relabelled(puzzle).encode()))
    assert json_rows("check sound.parquet")[0]["verdict"] == "unique"
    assert "checksum" in json_rows("check altered.parquet", status=2)[0]["detail"]


def main() -> None:
    puzzles = gridmill("generate -n 200 --seed 1")
    for lists in [False, True]:
        pyarrow_reads_each_command(puzzles, lists)
        pyarrow_reads_many_row_groups(puzzles, lists)
    gridmill_reads(puzzles, str, pa.string(), "snappy")
    gridmill_reads(puzzles, lambda puzzle: puzzle.replace(".", "0"), pa.large_string(), "zstd")
    gridmill_reads(puzzles, str.encode, pa.binary(), "none")
    gridmill_reads(puzzles, digits, pa.list_(pa.int64()), "gzip")
    gridmill_reads(puzzles, digits, pa.large_list(pa.uint8()), "lz4")
    gridmill_reads(puzzles, nested, pa.list_(pa.list_(pa.int8())), "brotli")
    copies_keep_every_type(puzzles)
    a_page_must_pass_its_checksum(puzzles[0])


if __name__ == "__main__":
    main()
