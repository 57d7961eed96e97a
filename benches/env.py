"""`gyoji.env` on one core, beside TextArena's SecretMafia, both through their public interfaces.

`cargo xtask bench env` runs this, with the release wheel installed. Every game is played from its
reset to its end, with an agent in every seat. Each decision fetches an observation and steps an
action, which must be accepted.
"""

import itertools
import json
import random
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import gyoji

from mafia import mafia
from timing import compare, peer

Agent = Callable[[Any, str, Any], str | dict[str, Any]]

chance = random.Random(0)
seeds = itertools.count()

ATTITUDES = [
    [{"seat": other, "score": 0, "reason": "No view."} for other in range(6) if other != seat]
    for seat in range(6)
]
ATTITUDE_TEXTS = [json.dumps(own, separators=(",", ":")) for own in ATTITUDES]
CHOICE = re.compile(r'give ("[^"]+") as one of (\[.*\])')


def sampler(env: Any, agent: str, _: Any) -> str:
    """PettingZoo's usual random agent. Its replies are `bot:random`'s, with words."""
    return str(env.action_space(agent).sample())


def namer(_env: Any, _agent: str, prompt: Any) -> str:
    """As SecretMafia's agent does, it says next to nothing, and draws its targets in Python."""
    task = prompt["user"].rpartition("THIS TURN")[2]
    choices = (
        f'{name}:"{chance.choice(json.loads(targets))}"' for name, targets in CHOICE.findall(task)
    )
    return "{" + (",".join(choices) or '"say":"Not me."') + "}"


def raider(_env: Any, _agent: str, observation: Any) -> str:
    """As SecretMafia's agent does, it draws one target and writes its reply in Python.

    It puts its whole budget on a front of its view, and attacks there with as many troops.
    """
    view = observation["view"]
    orders = ""
    if fronts := view["attacks"]:
        front, troops = chance.choice(fronts), view["budget"]
        source = front["from"]
        orders = (
            f'"reinforce":[{{"cell":{source},"troops":{troops}}}],'
            f'"attacks":[{{"from":{source},"to":{front["to"]},"troops":{troops}}}],'
        )
    return f'{{"strategy":"Raid.",{orders}"attitudes":{ATTITUDE_TEXTS[view["seat"]]}}}'


def raider_of_dicts(_env: Any, _agent: str, observation: Any) -> dict[str, Any]:
    view = observation["view"]
    sheet = {"strategy": "Raid.", "attitudes": ATTITUDES[view["seat"]]}
    if fronts := view["attacks"]:
        front, troops = chance.choice(fronts), view["budget"]
        sheet["reinforce"] = [{"cell": front["from"], "troops": troops}]
        sheet["attacks"] = [{"from": front["from"], "to": front["to"], "troops": troops}]
    return sheet


def play(env: Any, act: Agent) -> int:
    env.reset(seed=next(seeds))
    decisions = 0
    for agent in env.agent_iter():
        observation, _, terminated, _, info = env.last()
        assert info["rejection"] is None
        env.step(None if terminated else act(env, agent, observation))
        decisions += not terminated
    return decisions


def ours(game: str, observation: Any, act: Agent) -> Callable[[], float]:
    return partial(peer, partial(play, gyoji.env(game, observation=observation), act))


if __name__ == "__main__":
    compare(
        "decisions/s",
        {
            "SecretMafia-v0": partial(peer, partial(mafia, "SecretMafia-v0")),
            "werewolf, prompts, text from Python": ours("werewolf", "prompt", namer),
            "werewolf, prompts, sample()": ours("werewolf", "prompt", sampler),
            "werewolf, views, sample()": ours("werewolf", "view", sampler),
            "Land Wars, views, text from Python": ours("landwars", "view", raider),
            "Land Wars, views, dicts from Python": ours("landwars", "view", raider_of_dicts),
            "Land Wars, views, sample()": ours("landwars", "view", sampler),
            "Land Wars, prompts, sample()": ours("landwars", "prompt", sampler),
            "connect-four, views, sample()": ours("connect-four", "view", sampler),
        },
    )
