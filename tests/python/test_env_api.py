"""PettingZoo's own tests, on each environment and kind of observation."""

import copy

import gyoji
import pytest
from pettingzoo import test as pettingzoo

# Its advice to use numeric spaces and arrays is the only warning that it may give.
pytestmark = [
    pytest.mark.filterwarnings("error::UserWarning"),
    pytest.mark.filterwarnings("ignore:.* space for each agent probably should be"),
    pytest.mark.filterwarnings("ignore:Observation is not a NumPy array"),
]

AT_ONCE = {
    "landwars": {},
    "connect-four": {},
    "chess": {"options": {"moves": 3}},
    "holdem": {"options": {"hands": 1}},
    "liars-dice": {"options": {"dice": 1}, "seat_count": 3},
    "prisoners-dilemma": {"options": {"rounds": 2}},
}
GAMES = {**AT_ONCE, "werewolf": {}, "werewolf-six-ja": {"seats": ["bot:random", "agent", "agent"]}}

each_observation = pytest.mark.parametrize("observation", ["view", "prompt"])


@each_observation
@pytest.mark.parametrize("game", GAMES)
def test_an_environment_passes_the_api_and_seed_tests(game, observation):
    env = gyoji.env(game, observation=observation, **GAMES[game])
    pettingzoo.seed_test(lambda: copy.deepcopy(env))
    pettingzoo.api_test(env)


@each_observation
@pytest.mark.parametrize("game", AT_ONCE)
def test_a_parallel_environment_passes_the_api_and_seed_tests(game, observation):
    env = gyoji.parallel_env(game, observation=observation, **AT_ONCE[game])
    pettingzoo.parallel_seed_test(lambda: copy.deepcopy(env))
    pettingzoo.parallel_api_test(env)


@pytest.mark.parametrize("game", ["landwars", "werewolf", "connect-four"])
def test_an_environment_passes_the_render_test(game):
    pettingzoo.render_test(lambda render_mode="ansi": gyoji.env(game, render_mode=render_mode))
