"""The examples of the docs, and the scripts beside the package."""

import doctest
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def test_the_docs_examples(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {"__name__": "docs"}, "python.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 20 and not failed


def test_q_learning_needs_the_rules_state(tmp_path: Path) -> None:
    command = [sys.executable, str(ROOT / "python/examples/q_learning.py"), "--seeds=1", "--steps=100000"]
    printed = subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, text=True).stdout
    with_rule, without = map(int, re.findall(r"(\d+)% of the last episodes", printed))
    assert with_rule > 75 and without < 10
    assert "<svg" in (tmp_path / "q-learning.svg").read_text(encoding="utf-8")
