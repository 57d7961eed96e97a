"""Which changes make a function another player."""

import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest
from gyoji._fingerprint import playing, version_of

SOURCE = """
import functools, re, string, types
import numpy as np
LEVEL, PARAMS, API_KEY, UNUSED = 1, {"depth": [2], "skip": {"a", "b", "c"}}, "secret-1", 10
WEIGHTS, PATTERN = np.array([0.5]), re.compile("x+")
CLIENT = types.SimpleNamespace(model="small", api_key="secret-2")

@functools.cache
def helper(n=3):
    return n + 4 if n < 0 else helper(n - 1)

class Planner:
    __slots__ = ["width"]
    def __init__(self, width):
        self.width = width
    @property
    def plan(self):
        return self.width * 5

def make(bias):
    planner = Planner(6)
    def decide(question, *, scale=7):
        # A comment.
        used = [LEVEL for _ in PARAMS], API_KEY, WEIGHTS, PATTERN, CLIENT, string.digits[1:]
        return helper() + planner.plan + bias + scale + 8, used
    return decide

decide = functools.partial(make(9), scale=11)
"""


def version(source):
    cell = {"__name__": "__main__"}
    exec(source, cell)  # noqa: S102 (as a notebook runs a cell)
    return version_of(cell["decide"])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("= 1,", "= 2,"),
        ("[2]", "[3]"),
        ('"c"', '"d"'),
        ("0.5", "0.6"),
        ("x+", "x*"),
        ("small", "large"),
        ("n=3", "n=4"),
        ("n + 4", "n - 4"),
        ("* 5", "* 6"),
        ("(6)", "(7)"),
        ("=7", "=8"),
        ("+ 8", "+ 9"),
        ("(9)", "(10)"),
        ("=11", "=12"),
        ("[1:]", "[2:]"),
        ("digits", "hexdigits"),
    ],
)
def test_an_edit_is_another_version(old, new):
    assert SOURCE.count(old) == 1
    assert version(SOURCE.replace(old, new)) != version(SOURCE)


@pytest.mark.parametrize(
    ("old", "new"),
    [("# A comment.", "# Two\n# lines."), ("secret-", "other-"), (", 10", ", 0"), ("\n@", "\n\n@")],
)
def test_comments_secrets_and_unused_values_are_no_edit(old, new):
    assert old in SOURCE
    assert version(SOURCE.replace(old, new)) == version(SOURCE)


def test_it_is_the_same_in_every_process():
    script = SOURCE + "from gyoji._fingerprint import version_of\nprint(version_of(decide))"
    for seed in "12":
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        printed = subprocess.check_output([sys.executable, "-c", script], env=environment)
        assert printed.decode().strip() == version(SOURCE)


@pytest.mark.parametrize(
    "source",
    [
        "import tactics\ndef decide(q): return tactics.best()",
        "from tactics import best\ndef decide(q): return best()",
        "def decide(q):\n import tactics\n return tactics.best()",
    ],
)
def test_an_edit_of_the_callers_own_module_counts(source, monkeypatch):
    monkeypatch.syspath_prepend(Path.cwd())
    versions = set()
    for value in ["1", "22"]:
        Path("tactics.py").write_text(f"def best(): return {value}")
        importlib.invalidate_caches()
        versions.add(version(source))
        sys.modules.pop("tactics", None)
    assert len(versions) == 2


def test_what_a_function_changes_in_play_is_no_edit_but_a_later_change_is():
    calls = []

    def decide(question):
        calls.append(question)

    with playing(decide) as before:
        decide("first")
    assert version_of(decide) == before
    calls.append("by hand")
    assert version_of(decide) != before
