"""TextArena's SecretMafia, the peer of our games of talk."""

import itertools
import random

import textarena

chance = random.Random(0)
seeds = itertools.count()


def mafia(variant: str) -> int:
    """Random agents. Each names one of the living, which is a legal action in every phase."""
    env = textarena.make(variant)
    env.reset(num_players=9, seed=next(seeds))
    living, done, decisions = env.state.game_state["alive_players"], False, 0
    while not done:
        env.get_observation()
        done, _ = env.step(f"[{chance.choice(living)}]")
        decisions += 1
    return decisions
