"""The code of the manual runs, and its assertions hold."""

import re
import shutil
from pathlib import Path

import pytest
from oracle import PROJECT


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md"])
def test_the_page_runs(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    blocks = re.findall(r"^```python\n(.*?)^```", (PROJECT / page).read_text(), re.MULTILINE | re.DOTALL)
    assert blocks
    shutil.copytree(PROJECT / "puzzles", tmp_path / "puzzles")
    monkeypatch.chdir(tmp_path)
    exec(compile("\n".join(blocks), page, "exec"), {})
