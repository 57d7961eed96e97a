"""Makes PettingZoo environments. Neither PettingZoo nor the engine is imported until one is made."""

import json
from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from . import _arguments, _command, _roster
from ._command import StrPath
from ._roster import Seat

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .environments import Environment, ParallelEnvironment

AGENT = "agent"
NO_ENGINE = (
    "An environment needs Gyoji's engine, and this copy of the package has only the Python code. "
    "Install the whole wheel: `pip install '.[env]'` in a clone of Gyoji."
)
NO_PETTINGZOO = "An environment needs PettingZoo: `pip install pettingzoo`."

View = dict[str, Any]


class PromptTexts(TypedDict):
    system: str
    user: str


class Options(TypedDict, total=False):
    """`briefing` is the roster's key, and `options` has each `--option` of a script."""

    render_mode: Literal["ansi", "human"] | None
    briefing: StrPath | None
    view: Literal["narrow", "full"] | None
    no_personas: bool
    options: Mapping[str, Any]
    seat_count: int | None


Seats = Sequence[str | Seat] | None


@overload
def env(
    game: StrPath,
    /,
    seats: Seats = None,
    *,
    observation: Literal["view"] = "view",
    **options: "Unpack[Options]",
) -> "Environment[View]": ...
@overload
def env(
    game: StrPath,
    /,
    seats: Seats = None,
    *,
    observation: Literal["prompt"],
    **options: "Unpack[Options]",
) -> "Environment[PromptTexts]": ...
def env(
    game: StrPath, /, seats: Seats = None, *, observation: str = "view", **options: Any
) -> "Environment[Any]":
    """A game of turns as a PettingZoo AEC environment. `docs/environments.md` is the manual.

    `game` is named as for `gyoji play`. With no `seats`, every seat is an agent's. Otherwise each
    is "agent", "bot:NAME" or a `Seat` of one, and built-in bots take those that are left.
    """
    arguments = _prepare(game, seats, observation, options)
    from .environments import Environment

    return Environment(*arguments)


@overload
def parallel_env(
    game: StrPath,
    /,
    seats: Seats = None,
    *,
    observation: Literal["view"] = "view",
    **options: "Unpack[Options]",
) -> "ParallelEnvironment[View]": ...
@overload
def parallel_env(
    game: StrPath,
    /,
    seats: Seats = None,
    *,
    observation: Literal["prompt"],
    **options: "Unpack[Options]",
) -> "ParallelEnvironment[PromptTexts]": ...
def parallel_env(
    game: StrPath, /, seats: Seats = None, *, observation: str = "view", **options: Any
) -> "ParallelEnvironment[Any]":
    """As `env`, with PettingZoo's parallel interface, for a game whose seats may answer at once."""
    arguments = _prepare(game, seats, observation, options)
    from .environments import ParallelEnvironment

    return ParallelEnvironment(*arguments)


def _prepare(
    game: StrPath, seats: Seats, observation: str, options: dict[str, Any]
) -> tuple[dict[str, Any], str, str | None]:
    if find_spec(f"{__package__}._native") is None:
        raise ImportError(NO_ENGINE)
    if find_spec("pettingzoo") is None:
        raise ImportError(NO_PETTINGZOO)
    if unknown := options.keys() - Options.__optional_keys__:
        raise TypeError(f"an environment has no option {min(unknown)!r}")
    if observation not in ("view", "prompt"):
        raise ValueError(f'observation is "view" or "prompt", not {observation!r}')
    if (render_mode := options.pop("render_mode", None)) not in (None, "ansi", "human"):
        raise ValueError(f'render_mode is "ansi" or "human", not {render_mode!r}')
    if isinstance(seats, str):
        raise TypeError(f"seats is a list, such as [{seats!r}]")

    config = _start(game, [AGENT] if seats is None else seats, options)
    for number, seat in enumerate(config["seats"]):
        if seats is None and seat["bot"]:
            seat.update(name=f"player_{number}", bot=None, notes={})
        if not seat["bot"]:
            seat["notes"]["player"] = "python"
    if all(seat["bot"] for seat in config["seats"]):
        raise ValueError(f'no seat is "{AGENT}"')
    return config, observation, render_mode


def _start(game: StrPath, seats: Sequence[str | Seat], options: dict[str, Any]) -> dict[str, Any]:
    """The command reads the game's files and checks the seats, as it would to play."""
    options["option"] = [f"{k}={json.dumps(v)}" for k, v in options.pop("options", {}).items()]
    entries = [_entry(number, seat) for number, seat in enumerate(seats)]
    with _roster.written(entries, None, options.pop("briefing", None)) as (roster, _):
        flags = _arguments.flags({"roster": roster, **options})
        config: dict[str, Any] = json.loads(
            _command.run("start", _arguments.path(game), *flags).stdout
        )
    return config


def _entry(number: int, given: str | Seat) -> Seat:
    """To the command, an agent is a remote player: one that it does not run."""
    seat = given if isinstance(given, Seat) else Seat(given)
    if seat.player == AGENT:
        keys: dict[str, Any] = {"name": f"player_{number}", **seat.keys}
        return Seat("remote", instructions_text=seat.instructions_text, **keys)
    if isinstance(seat.player, str) and seat.player.startswith("bot:"):
        return seat
    raise ValueError(f'a seat of an environment is "{AGENT}" or "bot:NAME", not {seat.player!r}')
