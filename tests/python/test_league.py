import signal
import subprocess
import sys
from pathlib import Path

import gyoji
import psutil
import pytest
from gyoji import Seat
from support import command_json, is_gone, sheet, wait_until

# It stalls in its second game if there is a file named `stall`.
SCRIPT = """
import os, signal, time, gyoji
signal.signal(signal.SIGINT, signal.default_int_handler)
def decide(question):
    if os.path.exists("stall") and os.path.exists("trial/game-0002.jsonl"):
        os.remove("stall")
        time.sleep(600)
    return {"move": question.moves[0]}
ratings = gyoji.league("connect-four", [decide, "bot:random"], games=4, out="trial")
print(sorted((it.name, it.games, it.fallbacks) for it in ratings.players))
"""


@pytest.mark.parametrize("is_killed", [False, True])
def test_an_interrupted_league_leaves_no_process_and_is_carried_on(is_killed):
    Path("stall").touch()
    Path("script.py").write_text(SCRIPT)
    script = subprocess.Popen([sys.executable, "script.py"])
    try:
        wait_until(lambda: not Path("stall").exists())
        processes = psutil.Process(script.pid).children(recursive=True)
        script.send_signal(signal.SIGKILL if is_killed else signal.SIGINT)
        assert script.wait(60) != 0
    finally:
        script.kill()
    assert len(processes) >= 2
    wait_until(lambda: all(map(is_gone, processes)))
    again = subprocess.check_output([sys.executable, "script.py"], text=True)
    assert again.strip() == "[('decide', 4, 0), ('random', 4, 0)]"


def column(index):
    return lambda question: {"move": question.moves[index]}


def test_an_edited_function_stops_its_league_and_is_rated_apart():
    def play(index, **options):
        return gyoji.league("connect-four", [column(index), "bot:random"], **options)

    play(0, games=2, out="a")
    with pytest.raises(gyoji.CommandError, match="version"):
        play(-1, games=4, out="a")
    play(-1, games=2, out="b")
    players = gyoji.ratings(["a", "b"]).players
    assert len({it.identity for it in players if it.name == "lambda"}) == 2


def test_conditions_reach_their_own_seats_and_are_compared_as_the_command_does():
    lines = []

    def player(question):
        assert question.view["names"] == [f"seat {seat}" for seat in range(6)]
        told = [word for word in ["ALPHA", "BETA"] if word in question.prompt.system]
        return {**sheet(question), "strategy": " ".join(told)}

    Path("alpha.txt").write_text("ALPHA")
    seats = [
        Seat(player, instructions="alpha.txt", seats=3),
        Seat(player, instructions_text="BETA", condition="beta", seats=3),
    ]
    options = {"games": 2, "out": "trial", "jobs": 2, "progress": lines.append}
    ratings = gyoji.league("landwars", seats, **options)
    decisions = gyoji.load("trial")["decisions"]
    told = set(zip(decisions["condition"], decisions["strategy"], strict=True))
    assert told == {("alpha", "ALPHA"), ("beta", "BETA")}
    assert {(it.condition, it.seats) for it in ratings.players} == {("alpha", 3), ("beta", 3)}
    assert any(line.startswith("2 of 2") for line in lines)
    assert gyoji.league("landwars", seats, **options) == ratings

    comparison = gyoji.compare("alpha", "beta", "trial")
    assert [comparison.raw] == command_json("compare", "alpha", "beta", "trial")
    assert comparison.games == 2 and not comparison.told_apart
    assert [arm.players[0].name for arm in comparison.arms] == ["player+alpha", "player+beta"]
    with pytest.raises(gyoji.CommandError, match="gamma"):
        gyoji.compare("alpha", "gamma", "trial")
    Path("trial/junk.jsonl").write_text("{}")
    with pytest.raises(gyoji.BadLogs, match="junk"):
        gyoji.compare("alpha", "beta", "trial")


def test_an_estimate_plays_nothing():
    def player(question):
        raise AssertionError

    estimate = gyoji.league("landwars", [player], games=6, out="trial", estimate=True)
    assert estimate.games == 6 and not Path("trial").exists()
    (own,) = (it for it in estimate.players if it.name == "player")
    assert own.calls >= 6 * 12 and own.cost_micros is None


def test_a_paused_league_gives_the_ratings_so_far():
    def tiring(question):
        return "No more." if Path("trial/game-0002.jsonl").exists() else sheet(question)

    with pytest.raises(gyoji.Paused) as caught:
        gyoji.league("landwars", [tiring], games=6, out="trial")
    ratings = caught.value.ratings
    assert ratings.interim and {it.why for it in ratings.left_out} == {"unqualified"}
