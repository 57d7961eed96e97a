"""The PettingZoo environments that `gyoji.env` and `gyoji.parallel_env` make."""

import hashlib
import json
import operator
import os
from pathlib import Path
from typing import Any, Generic, TypeVar

from gymnasium import spaces
from pettingzoo import AECEnv, ParallelEnv

from ._command import Error, StrPath
from ._env_spaces import Action, JsonValues, Replies, Strings
from ._native import Episode, reply_text

__all__ = ["Action", "Environment", "Info", "ParallelEnvironment"]

Observation = TypeVar("Observation")
Info = dict[str, Any]

NOT_RUNNING = "no game is under way: call reset()"


class _Game(Generic[Observation]):
    """What the two kinds of environment share."""

    agents: list[str]

    def __init__(self, config: dict[str, Any], observation: str, render_mode: str | None) -> None:
        self._episode = episode = Episode(json.dumps(config))
        self._seats = {
            f"player_{seat}": seat for seat, own in enumerate(config["seats"]) if not own["bot"]
        }
        self._agent_at = {seat: agent for agent, seat in self._seats.items()}
        self._read: Any = Episode.prompt if observation == "prompt" else Episode.view
        #: The latest seed that was given, and how many games have followed it.
        self._series: tuple[int, int] | None = None

        self.metadata: dict[str, Any] = {
            "name": f"gyoji_{config['game']}",
            "render_modes": ["ansi", "human"],
            # That is about PettingZoo's own conversion, which allows no second try.
            "is_parallelizable": False,
        }
        self.render_mode = render_mode
        #: The names that `bot_action` takes.
        self.bots: list[str] = config["bots"]
        self.possible_agents, self.agents = list(self._seats), []
        member = Strings if observation == "prompt" else JsonValues
        self.observation_spaces: dict[str, spaces.Space[Any]] = {
            agent: spaces.Dict({name: member() for name in self._read(episode, seat)})
            for agent, seat in self._seats.items()
        }
        self.action_spaces: dict[str, spaces.Space[Any]] = {
            agent: Replies(episode, seat) for agent, seat in self._seats.items()
        }

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Action]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Observation:
        observation: Observation = self._read(self._episode, self._seats[agent])
        return observation

    def bot_action(self, agent: str, bot: str) -> str:
        """What a built-in bot, such as "random", would reply if it had this agent's seat."""
        name = bot.removeprefix("bot:")
        if name not in self.bots:
            raise ValueError(f"the bots of this game are {', '.join(self.bots)}, not {bot!r}")
        return self._episode.bot_reply(self._seats[agent], name)

    def render(self) -> str | None:
        """The game as a spectator sees it. It is printed in the mode "human", and else returned."""
        text = self._episode.render()
        if self.render_mode != "human":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def log(self) -> str:
        """The log of the episode that has ended, with every prompt's hash and every reply."""
        return self._episode.record(os.urandom(32), self._series is not None)

    def save(self, path: StrPath, *, force: bool = False) -> Path:
        """Writes that log, which `gyoji verify` checks. Only `force` overwrites a file."""
        log, path = self.log().encode(), Path(path)
        with path.open("wb" if force else "xb") as file:
            file.write(log)
        return path

    def _begin(self, seed: int | None) -> None:
        """The seed 7 is the command's `--seed 7`. The games that follow it have 7/1, 7/2 and so on."""
        if seed is not None:
            self._series = (operator.index(seed), 0)
        elif self._series is not None:
            self._series = (self._series[0], self._series[1] + 1)
        self.agents = []
        if self._series is None:
            self._episode.reset(os.urandom(32))
        else:
            first, later = self._series
            text = f"{first}/{later}" if later else str(first)
            self._episode.reset(hashlib.sha256(text.encode()).digest())
        self.agents = self.possible_agents[:]

    def _conclude(self, infos: dict[str, Info]) -> dict[str, float]:
        """Gives the rewards of a game that has ended, and adds its result to `infos`."""
        ending = self._episode.ending()
        if ending is None:
            raise Error(NOT_RUNNING)
        told = {"result": ending["result"], "summary": ending["summary"]}
        for agent, seat in self._seats.items():
            infos[agent] = {**infos[agent], "place": ending["places"][seat], **told}
        return {agent: ending["rewards"][seat] for agent, seat in self._seats.items()}


class Environment(_Game[Observation], AECEnv[str, Observation, Action | None]):
    """One agent acts at a time. One whose action is rejected is selected again, once."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._begin(seed)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {"rejection": None, "fallback": False} for agent in self.agents}
        self._select()

    def step(self, action: Action | None) -> None:
        if not self.agents:
            raise Error(NOT_RUNNING)
        agent = self.agent_selection
        if self.terminations[agent]:
            self._was_dead_step(action)
            return
        rejection, fallback = self._episode.step(self._seats[agent], action) or (None, False)
        self.infos[agent] = {"rejection": rejection, "fallback": fallback}
        self._select()

    def _select(self) -> None:
        seat = self._episode.first_awaited()
        if seat is not None:
            self.agent_selection = self._agent_at[seat]
        else:
            self.rewards = self._conclude(self.infos)
            self._cumulative_rewards = dict(self.rewards)
            self.terminations = dict.fromkeys(self.agents, True)
            self.agent_selection = self.agents[0]
        if self.render_mode == "human":
            self.render()


class ParallelEnvironment(_Game[Observation], ParallelEnv[str, Observation, Action]):
    """Each step takes the actions of the agents whose info says "asked", and ignores any others."""

    def __init__(self, config: dict[str, Any], observation: str, render_mode: str | None) -> None:
        super().__init__(config, observation, render_mode)
        if not self._episode.is_simultaneous():
            raise Error("the seats of this game answer one after another: use gyoji.env")

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        self._begin(seed)
        return self._look({})

    def step(
        self, actions: dict[str, Action]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        if not self.agents:
            raise Error(NOT_RUNNING)
        episode, agents = self._episode, self.agents
        # All are read first, so that one that is missing or is not JSON leaves the game as it was.
        try:
            texts = {seat: reply_text(actions[self._agent_at[seat]]) for seat in episode.awaited()}
        except KeyError as error:
            raise ValueError(f"{error.args[0]} is asked, but has no action") from None
        observations, infos = self._look({seat: episode.step(seat, texts[seat]) for seat in texts})
        is_over = episode.first_awaited() is None
        rewards = self._conclude(infos) if is_over else dict.fromkeys(agents, 0.0)
        if is_over:
            self.agents = []
        terminations, truncations = dict.fromkeys(agents, is_over), dict.fromkeys(agents, False)
        return observations, rewards, terminations, truncations, infos

    def _look(
        self, rejected: dict[int, tuple[str, bool] | None]
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        asked, observations, infos = self._episode.awaited(), {}, {}
        for agent, seat in self._seats.items():
            rejection, fallback = rejected.get(seat) or (None, False)
            observations[agent] = self._read(self._episode, seat)
            infos[agent] = {"asked": seat in asked, "rejection": rejection, "fallback": fallback}
        if self.render_mode == "human":
            self.render()
        return observations, infos
