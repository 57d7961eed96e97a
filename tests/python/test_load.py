import shutil
from pathlib import Path

import gyoji
import pandas as pd
import polars as pl
import pytest
from gyoji import _tables
from support import LOGS, command_json, sheet

BOTS, FORGED = LOGS / "bots.jsonl", LOGS / "forged-die.jsonl"
LIBRARIES = ["pandas", "polars"]
NAMES = ["007", "1e5", "NA", "null", "true", "2027-01-01"]


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """A game with no battle and no message, between players whose names look like other things."""
    log = tmp_path_factory.mktemp("odd") / "game.jsonl"
    seats = [gyoji.Seat(sheet, name=name) for name in NAMES]
    return gyoji.play("landwars", seats, out=log, progress=False)


@pytest.mark.parametrize("frames", LIBRARIES)
def test_text_stays_text_and_an_empty_table_has_the_types_of_a_full_one(odd, frames):
    tables, full = gyoji.load(odd.file, frames=frames), gyoji.load(BOTS, frames=frames)
    assert sorted(tables["results"]["player"]) == sorted(NAMES)
    assert list(tables["games"]["game"]) == [odd.digest]
    assert len(tables["battles"]) == 0 < len(full["battles"])
    for name, table in tables.items():
        assert list(table.columns) == list(full[name].columns)
        assert list(table.dtypes) == list(full[name].dtypes)


@pytest.mark.parametrize(
    ("frames", "types"),
    [
        ("pandas", [pd.StringDtype(), pd.Int64Dtype(), pd.BooleanDtype()]),
        ("polars", [pl.String, pl.Int64, pl.Boolean]),
    ],
)
def test_a_column_of_nulls_has_its_type(frames, types):
    table = gyoji.load(BOTS, frames=frames)["decisions"]
    assert [table[name].dtype for name in ["host", "cost_micros", "qualified"]] == types
    assert all(pd.isna(it) for it in table["cost_micros"])


@pytest.mark.parametrize("frames", LIBRARIES)
@pytest.mark.parametrize("rows", [7, 36])
def test_batches_lose_no_row(frames, rows, monkeypatch):
    whole = gyoji.load(BOTS, frames=frames)["decisions"]
    monkeypatch.setattr(_tables, "BATCH_ROWS", rows)
    assert len(whole) == 72 and gyoji.load(BOTS, frames=frames)["decisions"].equals(whole)


@pytest.mark.parametrize("frames", LIBRARIES)
def test_chat_rows_have_what_the_function_was_sent(frames):
    asked = []

    def player(question):
        asked.append(question.messages)
        return {"move": question.moves[0]} if question.rejection else "I pass."

    log = gyoji.play("connect-four", [player] * 2).file
    assert "chat" not in gyoji.load(log, frames=frames)
    chat = gyoji.load(log, frames=frames, chat=True)["chat"]
    assert chat["messages"].to_list() == asked
    assert chat["legal"].to_list()[:2] == [False, True] and chat["reply"][0] == "I pass."
    assert pd.isna(chat["input_tokens"][0]) and pd.isna(chat["condition"][0])


@pytest.mark.parametrize("read", [gyoji.load, gyoji.ratings])
def test_a_bad_log_is_never_passed_over_silently(read):
    with pytest.raises(gyoji.BadLogs, match=r"forged-die.jsonl is left out: it is invalid"):
        read([BOTS, FORGED])
    (left_out,) = read([BOTS, FORGED], skip_bad=True).left_out
    assert (Path(left_out.file), left_out.why) == (FORGED, "invalid")
    assert "rolls" in left_out.problem
    with pytest.raises(gyoji.CommandError, match="invalid"):
        read(FORGED, skip_bad=True)
    with pytest.raises(gyoji.CommandError, match="invalid"):
        read(BOTS, plan="0" * 64)


def test_a_copy_is_no_fault_and_is_listed():
    for name in "ab":
        shutil.copy(BOTS, f"{name}.jsonl")
    tables = gyoji.load(".")
    assert tables.games == 1 and [it.why for it in tables.left_out] == ["copy"]
    assert "is left out: copy" in repr(tables)


def test_the_tables_and_ratings_of_every_game_are_read():
    names = ["bots.jsonl", "werewolf-table.jsonl.gz", "skirmish.jsonl.gz", "connect-four.jsonl.gz"]
    logs = [LOGS / name for name in names]
    tables = gyoji.load(logs, frames="polars")
    for name in ["games", "scenario_games", "script_games"]:
        assert len(tables[name]) == 1
    ratings = gyoji.ratings(logs)
    assert [ratings.raw] == command_json("ratings", *logs)
    assert [(it.game, len(it.players)) for it in ratings.tables] == [
        ("landwars", 6),
        ("scenario", 9),
        ("skirmish", 2),
        ("script", 2),
    ]
    best = ratings.raw["players"][0]
    assert ratings.tables[0].players[0].rating_95 == tuple(best["rating_95"])
    assert f"{best['rating']}" in repr(ratings)
    with pytest.raises(ValueError, match="rated apart"):
        _ = ratings.players
