"""Gyoji, a referee for games between AIs: play, verify and load games, or write a bot.

The manual is in `docs/python.md`, and for Skirmish's bots in `docs/sdk.md`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._bot import Bot
from ._game import Event, Game
from ._receipt import Receipt
from ._runner import run
from ._unit import ORDER, ORDER_NAME, Unit, code_of, rawcode

if TYPE_CHECKING:
    from ._collection import BadLogs, Coverage, LeftOut
    from ._command import CommandError, Error
    from ._compare import Comparison, compare
    from ._env import env, parallel_env
    from ._estimate import Estimate
    from ._play import Paused, league, play, resume
    from ._question import Prompt, Question, Reply
    from ._ratings import RatedPlayer, Ratings, RatingTable, ratings
    from ._replay import Replay, replay
    from ._roster import Seat
    from ._tables import Tables, load
    from ._verify import Claim, Verdict, Verdicts, verify
else:
    # These are imported on first use, so that a bot, which needs none, starts as fast as it can.
    _LAZY = {
        "_collection": ["BadLogs", "Coverage", "LeftOut"],
        "_command": ["CommandError", "Error"],
        "_compare": ["Comparison", "compare"],
        "_env": ["env", "parallel_env"],
        "_estimate": ["Estimate"],
        "_play": ["Paused", "league", "play", "resume"],
        "_question": ["Prompt", "Question", "Reply"],
        "_ratings": ["RatedPlayer", "Ratings", "RatingTable", "ratings"],
        "_replay": ["Replay", "replay"],
        "_roster": ["Seat"],
        "_tables": ["Tables", "load"],
        "_verify": ["Claim", "Verdict", "Verdicts", "verify"],
    }

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module 'gyoji' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "ORDER",
    "ORDER_NAME",
    "BadLogs",
    "Bot",
    "Claim",
    "CommandError",
    "Comparison",
    "Coverage",
    "Error",
    "Estimate",
    "Event",
    "Game",
    "LeftOut",
    "Paused",
    "Prompt",
    "Question",
    "RatedPlayer",
    "RatingTable",
    "Ratings",
    "Receipt",
    "Replay",
    "Reply",
    "Seat",
    "Tables",
    "Unit",
    "Verdict",
    "Verdicts",
    "code_of",
    "compare",
    "env",
    "league",
    "load",
    "parallel_env",
    "play",
    "ratings",
    "rawcode",
    "replay",
    "resume",
    "run",
    "verify",
]
