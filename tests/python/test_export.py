"""The files of `gyoji export`, as other people's libraries read them."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import polars
import pyarrow.parquet
import pytest
from gyoji import _command

ROOT = Path(__file__).resolve().parents[2]
# `datasets` takes its columns' types from so much of a file.
FIRST_BLOCK_BYTES = 10 << 20
SEASON_GAMES = 48
LATER_LOGS = [
    "examples/logs/six-models.jsonl.gz",
    "examples/logs/six-models-werewolf.jsonl.gz",
    "examples/logs/smollm2.jsonl.gz",
    "tests/logs/released/landwars-1-transcript-3.jsonl.gz",
    "tests/logs/released/scenario-2-narrated.jsonl.gz",
    "tests/logs/released/script-1-talk.jsonl.gz",
    "tests/logs/released/skirmish-1-signed.jsonl.gz",
]


def run(folder, *arguments):
    offline = {"HF_HUB_OFFLINE": "1", "HF_DATASETS_OFFLINE": "1", "HF_HOME": str(folder / "hf")}
    environment = {**os.environ, **offline}
    ended = subprocess.run(arguments, cwd=folder, env=environment, capture_output=True, check=False)
    assert ended.returncode == 0, ended.stderr.decode()
    return json.loads(ended.stdout.splitlines()[-1]) if ended.stdout.endswith(b"}\n") else None


def rows_of(path):
    with path.open("rb") as lines:
        return [json.loads(line) for line in lines]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """A season of bots, which report nothing, and after it in order of name every other game."""
    folder = tmp_path_factory.mktemp("export")
    newcomers = ", ".join(f"{{ player = 'bot:random', name = 'new {n}' }}" for n in range(50))
    settings = f"seats = ['bot:closer']\npace = 'fast'\ngames = {SEASON_GAMES}\n"
    (folder / "bots.toml").write_text(f"{settings}candidates = [{newcomers}]")
    run(folder, _command.find(), "season", "bots.toml")
    (folder / "later").mkdir()
    for log in LATER_LOGS:
        shutil.copy(ROOT / log, folder / "later")
    export = "export bots later --out tables --chat --json --format jsonl,parquet"
    return folder, run(folder, _command.find(), *export.split())


def test_the_manuals_lines_load_a_large_chat_of_mixed_games_in_datasets(exported):
    folder, account = exported
    chat = folder / "tables/chat.jsonl"
    rows = rows_of(chat)
    with chat.open("rb") as file:
        first_block = rows[: file.read(FIRST_BLOCK_BYTES).count(b"\n") + 1]
    absent = {it["name"]: it["absent"] for it in account["chat"]["columns"] if "absent" in it}
    for name in ["script", "answered_by", "input_tokens"]:
        assert all(row[name] == absent[name] for row in first_block), name
        assert any(row[name] != absent[name] for row in rows), name
    assert {row["game_name"] for row in rows} >= {"landwars", "scenario", "script"}

    manual = (ROOT / "docs/tables.md").read_text(encoding="utf-8")
    lines = re.search(r"```python\n(from datasets .*?)```", manual, re.DOTALL)[1]
    show = "import json; print(json.dumps({'chat': chat.to_list(), 'pairs': pairs.to_list()}))"
    loaded = run(folder, sys.executable, "-c", lines + show)
    assert loaded["chat"] == rows
    good = [row for row in rows if row["kind"] == "model" and row["legal"] and row["won"]]
    assert good
    assert loaded["pairs"] == [
        {"prompt": row["messages"], "completion": [{"role": "assistant", "content": row["answer"]}]}
        for row in good
    ]


def test_parquet_has_the_declared_types_and_the_rows_of_the_json_lines(exported):
    folder, account = exported
    types = {
        "string": (pyarrow.string(), polars.String),
        "integer": (pyarrow.int64(), polars.Int64),
        "boolean": (pyarrow.bool_(), polars.Boolean),
    }
    groups = set()
    for table in account["tables"]:
        lines, parquet = (folder / "tables" / name for name in table["files"])
        arrow, frame = pyarrow.parquet.read_table(parquet), polars.read_parquet(parquet)
        declared = [(column["name"], *types[column["type"]]) for column in table["columns"]]
        read = zip(arrow.schema.names, arrow.schema.types, frame.dtypes, strict=True)
        assert list(read) == declared
        assert arrow.to_pylist() == frame.to_dicts() == rows_of(lines)
        groups.add(pyarrow.parquet.read_metadata(parquet).num_row_groups)
    # Some table is empty, and some is too large for one group of rows.
    assert min(groups) == 0
    assert max(groups) > 1
