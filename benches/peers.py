"""Each game's speed on one core, beside another game of its kind, played from Python.

`cargo xtask bench peers` runs this, with the path of benches/rates.rs as built.
"""

import contextlib
import io
import itertools
import random
import subprocess
import sys
from functools import partial

import pyspiel
from open_spiel.python import rl_environment
from open_spiel.python.algorithms.random_agent import RandomAgent

from mafia import mafia
from timing import compare, peer

# It names each of its other games whose packages are missing.
with contextlib.redirect_stdout(io.StringIO()):
    import kaggle_environments

GOOFSPIEL = pyspiel.load_game("goofspiel", {"players": 4})
GOOFSPIEL_ROOM = rl_environment.Environment(GOOFSPIEL)
chance = random.Random(0)
seeds = itertools.count()


def goofspiel(observe: bool) -> int:
    state, decisions = GOOFSPIEL.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))
            continue
        if observe:
            for player in range(4):
                state.observation_tensor(player)
        state.apply_actions([chance.choice(state.legal_actions(player)) for player in range(4)])
        decisions += 4
    return decisions


def goofspiel_with_its_agents() -> int:
    agents = [RandomAgent(player, GOOFSPIEL.num_distinct_actions()) for player in range(4)]
    step, decisions = GOOFSPIEL_ROOM.reset(), 0
    while not step.last():
        step = GOOFSPIEL_ROOM.step([agent.step(step).action for agent in agents])
        decisions += 4
    return decisions


def planet_wars() -> int:
    env = kaggle_environments.make("planet_wars", {"seed": next(seeds)})
    return len(env.run(["random", "random"]))


def ours(*words: str) -> float:
    return float(subprocess.check_output([sys.argv[1], *words]))


if __name__ == "__main__":
    compare(
        "decisions/s",
        {
            "goofspiel, with observations": partial(peer, partial(goofspiel, observe=True)),
            "goofspiel, with none": partial(peer, partial(goofspiel, observe=False)),
            "goofspiel, with OpenSpiel's RandomAgent": partial(peer, goofspiel_with_its_agents),
            "Land Wars, as `simulate` plays it": partial(ours, "landwars"),
            "Land Wars, with whole views and words": partial(ours, "landwars", "words"),
        },
    )
    compare(
        "decisions/s",
        {
            "SecretMafia-v0": partial(peer, partial(mafia, "SecretMafia-v0")),
            "SecretMafia-v0-raw": partial(peer, partial(mafia, "SecretMafia-v0-raw")),
            "werewolf, bot:random": partial(ours, "werewolf", "random"),
            "werewolf, bot:sleuth": partial(ours, "werewolf", "sleuth"),
            "werewolf, bot:sleuth with prompts": partial(ours, "werewolf", "prompts"),
        },
    )
    compare(
        "ticks/s",
        {"planet_wars": partial(peer, planet_wars), "Skirmish": partial(ours, "skirmish")},
    )
