"""What an environment shows, accepts and saves."""

import copy
import hashlib
import json
import pickle
import re
import shlex
import sys
from pathlib import Path

import gyoji
import numpy as np
import pytest
from gyoji import Seat
from support import ROOT, records

ENVELOPE = {"t", "id", "game", "practice", "deadline_ms", "prompt", "reply_schema"}
NONSENSE = '{"strategy":7,"vote":"nobody at all","move":"up"}'


def plain(value):
    return json.loads(json.dumps(value))


def play_out(env, act=None):
    """Gives each decision as (agent, observation, action), and each agent's last reward and info."""
    decisions, endings = [], {}
    for agent in env.agent_iter():
        observation, reward, terminated, _, info = env.last()
        if terminated:
            endings[agent], action = (reward, info), None
        else:
            action = act(agent) if act else env.action_space(agent).sample()
            decisions.append((agent, observation, action))
        env.step(action)
    return decisions, endings


@pytest.mark.parametrize(
    ("game", "options", "only_to_play"),
    [
        ("landwars", {"view": "full"}, {}),
        ("werewolf-ja", {"no_personas": True}, {"table": True}),
        ("liars-dice", {"options": {"dice": 2}, "seat_count": 3}, {}),
    ],
)
def test_an_episode_is_the_game_that_the_referee_plays_and_its_log_says(
    game, options, only_to_play
):
    advice = {"instructions_text": "Be bold.", "condition": "bold"}
    seats = [Seat("agent", **advice), "bot:random", "agent"]
    views, prompts = (
        gyoji.env(game, seats, observation=it, **options) for it in ("view", "prompt")
    )
    views.reset(seed=5)
    prompts.reset(seed=5)
    told = []

    def act(agent):
        action = NONSENSE if len(told) % 7 in (0, 1, 4) else views.bot_action(agent, "random")
        told.append(prompts.observe(agent))
        prompts.step(action)
        return action

    decisions, endings = play_out(views, act)

    for agent in views.possible_agents:
        own = [action for who, _, action in decisions if who == agent]
        Path(f"{agent}.json").write_text(json.dumps(own))
    program = "exec:" + shlex.join([sys.executable, str(ROOT / "tests/python/replaying.py")])
    refereed = gyoji.play(
        game,
        [
            Seat(f"{program} player_0", name="player_0", **advice),
            "bot:random",
            Seat(f"{program} player_2", name="player_2"),
        ],
        seed=5,
        **options,
        **only_to_play,
    )
    for agent in views.possible_agents:
        *asks, end = records(f"{agent}.sent")
        seen = [(it, told[at]) for at, (who, it, _) in enumerate(decisions) if who == agent]
        sent = [({k: v for k, v in it.items() if k not in ENVELOPE}, it["prompt"]) for it in asks]
        assert plain(seen) == plain(sent)
        for name in ("place", "result", "summary"):
            assert endings[agent][1][name] == end[name]

    saved = views.save("episode.jsonl")
    verdict = gyoji.verify(saved)
    assert verdict.status == "verified" and verdict.claims.replies
    assert verdict.result == refereed.result and verdict.signer is None
    for ours, theirs in zip(records(saved), records(refereed.file), strict=True):
        assert [ours.get(it) for it in ("inputs", "events", "state")] == [
            theirs.get(it) for it in ("inputs", "events", "state")
        ]
    for prompt in told:
        text = json.dumps(prompt, ensure_ascii=False, separators=(",", ":"))
        assert hashlib.sha256(text.encode()).hexdigest() in saved.read_text(encoding="utf-8")


def test_rewards_come_at_the_end_and_follow_the_verified_result():
    def rewards_and_result(game, **options):
        env = gyoji.env(game, **options)
        env.reset(seed=1)
        _, endings = play_out(env)
        rewards = [endings[agent][0] for agent in env.possible_agents]
        return rewards, gyoji.verify(env.log().encode()).result

    rewards, result = rewards_and_result("landwars")
    assert [rewards[row["seat"]] for row in result["standings"]] == [1, 0.6, 0.2, -0.2, -0.6, -1]
    rewards, result = rewards_and_result("werewolf")
    assert sorted(rewards) == [-1] * (9 - len(result["winners"])) + [1] * len(result["winners"])
    rewards, result = rewards_and_result("prisoners-dilemma", options={"rounds": 3})
    assert rewards == list(result["scores"]) and sum(rewards) > 0


def test_an_illegal_action_gets_a_reason_a_second_try_and_then_the_fallback():
    env = gyoji.env("landwars")
    env.reset(seed=0)
    sheet = json.loads(env.bot_action("player_0", "random"))
    sheet["reinforce"] = [{"cell": 0, "troops": 1}]
    env.step(sheet)
    observation, *_, info = env.last()
    assert (env.agent_selection, info["fallback"]) == ("player_0", False)
    assert observation["rejection"]["text"] == info["rejection"]
    assert observation["rejection"]["faults"][0]["fault"] == "not_own"
    env.step("I give up.")
    assert (env.agent_selection, env.infos["player_0"]["fallback"]) == ("player_1", True)
    assert env.observe("player_1")["rejection"] is None
    play_out(env)
    first = records(env.save("game.jsonl"))[1]
    assert first["inputs"][0] == {"source": "fallback", "why": "invalid"}
    assert json.loads(first["private"]["seats"][0]["attempts"][0]["reply"]["text"]) == sheet


def test_an_action_may_hold_numpy_values_and_one_that_is_not_json_uses_no_try():
    env = gyoji.env("connect-four")
    env.reset(seed=0)
    space, endless = env.action_space("player_0"), {}
    endless["move"] = endless
    for action in (None, 3, b"{}", {"move": {3}}, {"move": 2**70}, {(1, 2): 3}, endless):
        assert action not in space
        with pytest.raises(TypeError):
            env.step(action)
    assert env.last()[0]["rejection"] is None
    env.step({"move": np.array(env.last()[0]["moves"])[0], "memory": "Lone \ud800 half"})
    assert (env.agent_selection, env.infos["player_0"]["rejection"]) == ("player_1", None)


def test_no_seat_learns_of_a_secret_whether_or_not_it_is_asked():
    env = gyoji.env("werewolf")
    env.reset(seed=3)
    you = {agent: env.observe(agent)["view"] for agent in env.agents}
    whispers = 0
    for number, agent in enumerate(env.agents):
        env.action_space(agent).seed(number)
    while not env.terminations[agent := env.agent_selection]:
        view = env.observe(agent)["view"]
        reply = json.loads(env.action_space(agent).sample()) | {"memory": f"NOTE OF {agent}"}
        if view["phase"] == "night" and view["may_speak"]:
            reply["say"], whispers = "OUR PLOT", whispers + 1
        for other in env.agents:
            observation, own = env.observe(other), you[other]
            text = json.dumps([observation, env.infos[other]])
            assert set(re.findall(r"NOTE OF (\w+)", text)) <= {other}
            assert "OUR PLOT" not in text or own["allies"]
            known = {it["id"] for it in observation["view"]["cast"] if it["role"]}
            assert known <= {own["you"], *own["allies"]}
            assert (observation["schema"] is None) == (other != agent)
        env.step(reply)
        assert "OUR PLOT" not in env.render()
    assert whispers and any("OUR PLOT" in json.dumps(env.observe(it)) for it in env.agents)


def test_in_a_turn_of_moves_at_once_a_later_agent_sees_nothing_of_an_earlier_one():
    for game in ("landwars", "prisoners-dilemma"):
        for observation in ("view", "prompt"):
            env = gyoji.env(game, observation=observation)
            env.reset(seed=0)
            before = copy.deepcopy(env.observe("player_1"))
            env.step(env.action_space("player_0").sample())
            assert (env.agent_selection, env.observe("player_1")) == ("player_1", before)


def test_a_seed_gives_its_game_and_all_that_follow_and_no_seed_gives_a_new_one():
    env = gyoji.env("werewolf-six", ["agent"])

    def game(seed=None):
        env.reset(seed=seed)
        play_out(env, lambda agent: env.bot_action(agent, "sleuth"))
        header, *_, end = map(json.loads, env.log().splitlines())
        return end["seed"], end["result"], header.get("meta")

    fresh = [game(), game()]
    assert fresh[0][0] != fresh[1][0] and fresh[0][2] is None
    series = [game(0), game(), game()]
    assert series == [game(np.int64(0)), game(), game()]
    assert len({seed for seed, *_ in series}) == 3 and series[1][2] == {"seeded": True}


def test_a_log_says_who_played_and_overwrites_nothing_unasked():
    mine = Seat("agent", name="mine", kind="model", version="step 400")
    env = gyoji.env("landwars", ["agent", "bot:sniper", mine])
    assert env.possible_agents == ["player_0", "player_2"]
    env.reset()
    with pytest.raises(gyoji.Error, match="not over"):
        env.save("game.jsonl")
    play_out(env)
    seats = records(env.save("game.jsonl"))[0]["seats"]
    assert [(it["name"], it["kind"], it["meta"]) for it in seats[:3]] == [
        ("player_0", "bot", {"player": "python"}),
        ("sniper 1", "bot", {"player": "bot:sniper"}),
        ("mine", "model", {"player": "python", "version": "step 400"}),
    ]
    with pytest.raises(FileExistsError):
        env.save("game.jsonl")
    assert gyoji.verify(env.save("game.jsonl", force=True)).status == "verified"


def test_a_copy_goes_on_from_the_same_point_by_itself():
    env = gyoji.env("werewolf", observation="prompt")
    env.reset(seed=2)
    env.step("x" * 300_000)
    for _ in range(20):
        env.step(env.action_space(env.agent_selection).sample())
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    played = play_out(env, lambda agent: env.bot_action(agent, "sleuth"))
    for twin in copies:
        assert play_out(twin, lambda agent, twin=twin: twin.bot_action(agent, "sleuth")) == played


def test_changing_an_observation_changes_no_other():
    env = gyoji.env("landwars")
    env.reset(seed=0)
    view, expected = env.last()[0]["view"], plain(env.last()[0])
    with pytest.raises(TypeError, match="change a copy"):
        view["cells"][0]["troops"] += 1
    copy.deepcopy(view)["cells"][0]["troops"] += 1
    view["cells"].clear()
    assert plain(env.last()[0]) == expected


def test_a_parallel_step_takes_only_those_who_are_asked_and_all_of_those():
    env = gyoji.parallel_env("landwars", ["agent", "agent"])
    env.reset(seed=0)
    legal = env.bot_action("player_0", "sniper")
    with pytest.raises(ValueError, match="player_1 is asked"):
        env.step({"player_0": legal})
    observations, *_, infos = env.step({"player_0": legal, "player_1": "No."})
    assert [(it["asked"], bool(it["rejection"])) for it in infos.values()] == [
        (False, False),
        (True, True),
    ]
    assert observations["player_1"]["view"]["turn"] == 1
    observations, *_ = env.step({"player_0": "ignored", "player_1": "No."})
    assert observations["player_0"]["view"]["turn"] == 2
    while env.agents:
        _, rewards, *_, infos = env.step({it: env.bot_action(it, "sniper") for it in env.agents})
    assert gyoji.verify(env.log().encode()).summary == infos["player_0"]["summary"]
    assert all(rewards.values())
    with pytest.raises(gyoji.Error, match="call reset"):
        env.step({})


def test_a_file_comes_before_a_shipped_board_of_its_name_and_a_mere_folder_does_not():
    Path("werewolf-ja").mkdir()
    assert len(gyoji.env("werewolf-ja").possible_agents) == 9
    board = (ROOT / "examples/scenarios/six.en.yaml").read_text(encoding="utf-8")
    Path("werewolf").write_text(board, encoding="utf-8")
    assert len(gyoji.env("werewolf").possible_agents) == 6


def test_a_script_that_fails_says_why():
    script = (ROOT / "examples/games/connect-four.js").read_text(encoding="utf-8")
    frail = re.sub(r"(export function apply\(.*\{)\n", r'\1 throw new Error("Snap");\n', script)
    Path("frail.js").write_text(frail, encoding="utf-8")
    env = gyoji.env(Path("frail.js"))
    env.reset()
    with pytest.raises(gyoji.Error, match="aborted.*Snap"):
        env.step(env.action_space("player_0").sample())


def test_a_rendering_keeps_talk_from_commanding_a_terminal():
    env = gyoji.env("werewolf-six", render_mode="ansi")
    env.reset(seed=0)
    while env.last()[0]["view"]["phase"] != "talk":
        env.step(env.action_space(env.agent_selection).sample())
    env.step({"say": "Look \u202ebehind you"})
    assert 'says "Look \\u{202e}behind you"' in env.render()


@pytest.mark.parametrize(
    ("make", "error", "words"),
    [
        (lambda: gyoji.env("skirmish"), gyoji.Error, "real time"),
        (lambda: gyoji.env("no-such-game"), gyoji.Error, "a game is"),
        (lambda: gyoji.env("landwars", seat_count=3), gyoji.Error, "script games alone"),
        (lambda: gyoji.env("landwars", ["agent", "bot:x"]), gyoji.Error, "the bots are"),
        (lambda: gyoji.env("landwars", ["bot:sniper"]), ValueError, "no seat is"),
        (lambda: gyoji.env("landwars", ["agent", "model:a/b"]), ValueError, "bot:NAME"),
        (lambda: gyoji.env("landwars", observation="pixels"), ValueError, "prompt"),
        (lambda: gyoji.env("landwars", tries=2), TypeError, "tries"),
        (lambda: gyoji.env("landwars").step("{}"), gyoji.Error, "call reset"),
        (lambda: gyoji.env("landwars").bot_action("player_0", "x"), ValueError, "sniper"),
        (lambda: gyoji.parallel_env("werewolf"), gyoji.Error, "one after another"),
    ],
)
def test_a_mistake_is_named(make, error, words):
    with pytest.raises(error, match=words):
        make()


@pytest.mark.parametrize(
    ("missing", "words"),
    [("pettingzoo", "pip install pettingzoo"), ("gyoji._native", "whole wheel")],
)
def test_what_is_not_installed_is_named(missing, words, monkeypatch):
    monkeypatch.setitem(sys.modules, missing, None)
    with pytest.raises(ImportError, match=words):
        gyoji.env("landwars")


def test_the_examples_of_the_manual_run():
    manual = (ROOT / "docs/environments.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    assert len(examples) >= 3
    for example in examples:
        exec(example, {"gyoji": gyoji})  # noqa: S102
    logs = list(Path().glob("*.jsonl"))
    assert logs and all(gyoji.verify(log).status == "verified" for log in logs)
