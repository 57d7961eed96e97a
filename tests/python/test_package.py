"""The package with no command and no extras, as `pip install ./sdk` and the ladder have it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import gyoji
import pytest


def run_bare(code):
    shutil.copytree(Path(gyoji.__file__).parent, "gyoji", ignore=shutil.ignore_patterns("_native*"))
    environment = {name: it for name, it in os.environ.items() if name != "GYOJI_COMMAND"}
    words = [sys.executable, "-S", "-E", "-c", f"import gyoji, sys\n{code}"]
    return subprocess.run(words, env=environment, capture_output=True, text=True, check=False)


def test_a_bot_imports_none_of_the_rest():
    done = run_bare("print(*sys.modules)\n[getattr(gyoji, name) for name in gyoji.__all__]")
    assert done.returncode == 0, done.stderr
    assert "gyoji._bot" in done.stdout.split()
    assert not {"gyoji._command", "subprocess", "asyncio"} & set(done.stdout.split())


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("verify('g.jsonl')", "GYOJI_COMMAND"),
        ("play('chess', [lambda question: ''])", "GYOJI_COMMAND"),
        ("load('g.jsonl')", "pip install pandas"),
        ("load('g.jsonl', frames='polars')", "pip install polars"),
    ],
)
def test_what_is_missing_is_named(call, words):
    assert words in run_bare(f"gyoji.{call}").stderr.splitlines()[-1]


def test_a_named_command_that_is_not_there_is_not_replaced_by_another(monkeypatch):
    monkeypatch.setenv("GYOJI_COMMAND", "./absent")
    with pytest.raises(gyoji.Error, match="no program"):
        gyoji.verify(b"")
