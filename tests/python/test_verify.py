import dataclasses
import shutil
from pathlib import Path

import gyoji
import pytest
from support import LOGS, command_json

BOTS, FORGED = LOGS / "bots.jsonl", LOGS / "forged-die.jsonl"


def assert_same(typed, raw):
    if dataclasses.is_dataclass(typed):
        for name in {it.name for it in dataclasses.fields(typed)} & raw.keys():
            assert_same(getattr(typed, name), raw[name])
    elif isinstance(typed, tuple):
        for pair in zip(typed, raw, strict=True):
            assert_same(*pair)
    else:
        assert typed == raw


def test_a_verdict_is_the_commands_and_is_true_only_if_verified():
    Path("empty").touch()
    names = ["in-progress.jsonl", "werewolf-table.jsonl.gz", "connect-four.jsonl.gz"]
    logs = [BOTS, FORGED, "empty", "absent", *(LOGS / name for name in names)]
    verdicts = gyoji.verify(logs)
    for verdict, raw in zip(verdicts, command_json("verify", *logs), strict=True):
        assert verdict.raw == raw
        assert_same(verdict, raw)
        # Every member has an attribute, but for the sentences as data.
        assert {it for it in raw if not hasattr(verdict, it)} <= {"lead_data", "summary_data"}
    assert [(it.status, bool(it)) for it in verdicts] == [
        ("verified", True),
        ("invalid", False),
        ("unreadable", False),
        ("unreadable", False),
        ("incomplete", False),
        ("verified", True),
        ("verified", True),
    ]
    assert not verdicts
    assert verdicts[1].result is None and verdicts[1].problem.record == 10


def test_a_claim_that_was_not_checked_is_false_until_it_is_pinned():
    free = gyoji.verify(BOTS)
    assert free.claims.rules and not free.claims.digest and free.claims.header is None
    pinned = gyoji.verify(BOTS, digest=free.digest, header=free.header, signer=free.signer)
    assert pinned.claims.digest and pinned.claims.header and pinned.claims.signer


@pytest.mark.parametrize("pin", ["digest", "signer", "header", "plan"])
@pytest.mark.parametrize("value", ["0" * 64, "", "--json"])
def test_a_wrong_pin_is_never_passed_over(pin, value):
    assert gyoji.verify(BOTS, **{pin: value}).status == "invalid"


def test_a_pinned_key_counts_and_a_misspelt_pin_is_refused():
    name = gyoji.verify(BOTS).seats[0].name
    assert gyoji.verify(BOTS, keys={name: "0" * 64}).status == "invalid"
    with pytest.raises(TypeError, match="digests is no pin"):
        gyoji.verify(BOTS, digests="0" * 64)


def test_bytes_and_odd_names_are_logs_too():
    verdict = gyoji.verify((LOGS / "six-models.jsonl.gz").read_bytes())
    assert verdict and verdict.file == "<bytes>"
    assert [bool(it) for it in gyoji.verify([BOTS.read_bytes(), b"", BOTS])] == [True, False, True]
    for name in ["-", "--json", "対局 1.jsonl"]:
        shutil.copy(BOTS, name)
        assert gyoji.verify(name)


def test_nothing_is_not_verified():
    Path("folder").mkdir()
    assert not gyoji.verify(["folder"])
    with pytest.raises(ValueError, match="no log"):
        gyoji.verify([])
    with pytest.raises(IsADirectoryError, match=r"verify\(\['folder'\]\)"):
        gyoji.verify("folder")


def test_a_pinned_plan_that_lacks_a_game_is_false_though_each_log_is_verified():
    plan = gyoji.league("landwars", games=2, out="trial").coverage.plans[0].digest
    assert gyoji.verify(["trial"], plan=plan)
    Path("trial/game-0002.jsonl").unlink()
    verdicts = gyoji.verify(["trial"], plan=plan)
    assert all(verdicts) and not verdicts and "1 of 2" in verdicts.notes
