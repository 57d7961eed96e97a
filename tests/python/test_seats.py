"""Functions that hold seats."""

import asyncio
import json
import os
import shlex
import socket
import sys
import threading
import traceback
from pathlib import Path

import gyoji
import numpy as np
import psutil
import pytest
from gyoji import Seat
from support import ROOT, is_gone, records, sheet, wait_until

BOARD = ROOT / "examples/scenarios/six.en.yaml"


def first(question):
    return {"move": question.moves[0]}


def test_a_closure_gets_its_question_on_the_callers_thread_and_its_text_is_kept_exactly():
    asked, texts = [], []

    def talker(question):
        assert threading.current_thread() is threading.main_thread()
        asked.append(question)
        texts.append(f"考え中\u2028\n```json\n{json.dumps(sheet(question), indent=1)}\n```\n")
        return texts[-1] if len(asked) > 1 else ""

    verdict = gyoji.play("landwars", [talker, "bot:sniper"], out="g.jsonl")
    assert verdict and verdict.claims.replies and verdict.signer
    assert (verdict.seats[0].name, verdict.seats[0].kind) == ("talker", "bot")
    assert asked[0].rejection is None and asked[1].rejection in asked[1].prompt.user
    assert [it["role"] for it in asked[0].messages] == ["system", "user"]
    assert "attitudes" in asked[0].schema["properties"] and asked[-1].view["turn"] == 12
    attempts = records("g.jsonl")[1]["private"]["seats"][0]["attempts"]
    assert [it["reply"]["text"] for it in attempts] == ["", texts[1]]


def test_a_function_plays_werewolf_from_the_schema_and_is_told_of_a_refusal():
    rejections = []

    def villager(question):
        rejections.append(question.rejection)
        if len(rejections) == 1:
            return "No."
        members = question.schema["properties"]
        return {name: it["enum"][0] for name, it in members.items() if "enum" in it} | (
            {"say": "Hello."} if "say" in members else {}
        )

    assert gyoji.play(BOARD, [villager], table=True, seed=1)
    assert isinstance(rejections[1], str) and not any(rejections[2:])


def test_a_function_narrates():
    def narrator(question):
        raise LookupError(list(question.schema["properties"]))

    with pytest.raises(LookupError, match="narration"):
        gyoji.play(BOARD, ["bot:sleuth"], narrator=narrator)


def test_only_the_caller_can_call_a_function_a_model():
    seats = [Seat(first, name='a "b" é', kind="model", version=2), first]
    verdict = gyoji.play("connect-four", seats)
    assert [(it.name, it.kind) for it in verdict.seats] == [('a "b" é', "model"), ("first", "bot")]
    assert records(verdict.file)[0]["seats"][0]["meta"] == {"player": "exec", "version": "2"}


def test_options_reach_the_script_and_numpy_is_json():
    def defector(question):
        assert question.view["rounds"] == 2
        return {"move": np.array(["defect"])[0], "memory": None, "n": np.int64(1)}

    verdict = gyoji.play("prisoners-dilemma", [defector] * 2, options={"rounds": 2, "talk": 0})
    assert verdict.turns == 2 and [it.name for it in verdict.seats] == ["defector 0", "defector 1"]


def test_async_seats_are_asked_side_by_side_even_under_a_running_loop():
    waiting = {}

    async def patient(question):
        others = waiting.setdefault(question.view["turn"], [])
        others.append(question)
        while len(others) < 3:
            await asyncio.sleep(0.001)
        return sheet(question)

    async def notebook():
        return gyoji.play("landwars", [Seat(patient, seats=3)], turn_time="30s")

    assert asyncio.run(notebook()).result["authored"] == [12] * 6


def test_an_exception_reaches_the_caller_and_no_fallback_is_played_for_it():
    processes, turns = [], []

    def flaky(question):
        turns.append(question.view["turn"])
        if len(turns) == 3:
            processes.extend(psutil.Process().children(recursive=True))
            raise ConnectionError("the server is down")
        return sheet(question)

    with pytest.raises(ConnectionError, match="is down") as caught:
        gyoji.play("landwars", [flaky], out="g.jsonl")
    assert traceback.extract_tb(caught.tb)[-1].name == "flaky"
    assert len(processes) >= 2
    wait_until(lambda: all(map(is_gone, processes)))
    assert gyoji.resume("g.jsonl", [flaky]).result["authored"] == [12] * 6
    assert turns == [1, 2, 3, *range(3, 13)]
    assert not gyoji.ratings("g.jsonl").left_out


async def failing(question):
    raise KeyError("no such thing")


@pytest.mark.parametrize(
    ("function", "kind", "words"),
    [
        (failing, KeyError, "no such thing"),
        (lambda question: None, TypeError, "returned None"),
        (lambda question: {"move": {1}}, TypeError, "holds a set"),
    ],
)
def test_a_fault_of_any_kind_stops_the_game(function, kind, words):
    with pytest.raises(kind, match=words):
        gyoji.play("connect-four", [function])


def test_only_the_holder_of_the_secret_is_heard_and_only_on_loopback():
    answers = []

    def watchful(question):
        if not answers:
            mine = psutil.Process().net_connections()
            (address,) = (it.laddr for it in mine if it.status == psutil.CONN_LISTEN)
            assert address.ip == "127.0.0.1"
            with socket.create_connection(address, timeout=30) as stranger:
                stranger.sendall(b"0" * 64 + b" 0\n")
                answers.append(stranger.recv(1))
        return first(question)

    assert gyoji.play("connect-four", [watchful])
    assert answers == [b""] and "GYOJI_RELAY" not in os.environ


def test_a_roster_file_names_a_function_and_an_edit_of_it_stops_the_league():
    source = 'print("loaded")\ndef decide(question):\n    return {"move": question.moves[0]}\n'
    Path("my.py").write_text(source)
    player = "exec:" + shlex.join([sys.executable, "-m", "gyoji", "seat", "my.py:decide"])
    Path("r.toml").write_text(f'seats = [{json.dumps(player)}, "bot:random"]')
    ratings = gyoji.league("connect-four", roster="r.toml", games=2, out="trial")
    assert {it.name: it.fallbacks for it in ratings.players} == {"decide": 0, "random": 0}
    assert gyoji.play("connect-four", [player]).seats[0].name == "decide"
    Path("my.py").write_text(source.replace("[0]", "[-1]"))
    with pytest.raises(gyoji.CommandError, match="my.py has changed"):
        gyoji.league("connect-four", roster="r.toml", games=4, out="trial")


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda: gyoji.play("skirmish", [first]), ValueError, "gyoji.Bot"),
        (lambda: gyoji.play("chess", "bot:random"), TypeError, "a list"),
        (lambda: gyoji.play("chess", [3]), TypeError, "a function or a text"),
        (lambda: gyoji.play("chess", [first], roster="r.toml"), ValueError, "its own seats"),
        (lambda: gyoji.play("chess", [Seat(first, top_p=1)]), gyoji.CommandError, "top_p"),
        (lambda: gyoji.play("chess", sead=1), gyoji.CommandError, "--sead"),
        (lambda: gyoji.play("connect-four", ["human"]), gyoji.Paused, "saved"),
        (lambda: Seat(first, instructions_text="Win."), ValueError, "needs a condition"),
    ],
)
def test_a_mistake_is_named(call, kind, words):
    with pytest.raises(kind, match=words):
        call()
