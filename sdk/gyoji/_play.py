"""Plays games and leagues through the referee."""

import json
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from . import _arguments, _referee, _roster
from ._collection import report
from ._command import CommandError, Output, StrPath
from ._estimate import Estimate
from ._json import read
from ._ratings import Ratings, read_ratings
from ._roster import Player, Seat
from ._verify import Verdict

if TYPE_CHECKING:
    from typing_extensions import Unpack

PAUSED = 3

Duration = str | timedelta


class RunOptions(TypedDict, total=False):
    """Except for `progress`, each is the command's option of that name."""

    roster: StrPath | None
    turn_time: Duration | None
    spending_cap: float | str | None
    pass_env: list[str]
    # Whether the referee's lines go to standard error, or a function that takes each.
    progress: bool | Callable[[str], object]


class GameOptions(RunOptions, total=False):
    """`briefing` is the roster's key, and `options` has each `--option` of a script."""

    briefing: StrPath | None
    seed: str | int | None
    view: Literal["narrow", "full"] | None
    no_personas: bool
    options: Mapping[str, Any]
    seat_count: int | None
    map: StrPath | None
    race: list[str]
    tick: Duration | None
    time_limit: Duration | None
    apm: int | None
    creeps: Literal["sight", "always"] | None
    lockstep: bool
    startup: Duration | None
    time_bank: Duration | None
    friendly: bool
    listen: str | None


class PlayOptions(GameOptions, total=False):
    out: StrPath | None
    force: bool
    table: bool
    narrator: Player | None
    tries: int | None
    browser: bool
    port: int | None
    no_open: bool
    whole_map: list[int]


class LeagueOptions(GameOptions, total=False):
    games: int | None
    amend: bool
    jobs: int | None
    max_requests: int | None
    # Unlike the command's, it is on unless you say otherwise.
    brief: bool


class Paused(CommandError):
    """The spending cap or a provider stopped play, which is saved. A league has `ratings` so far."""

    ratings: Ratings | None = None


def play(
    game: StrPath, /, seats: Sequence[Player] = (), **options: "Unpack[PlayOptions]"
) -> Verdict:
    """Plays one game, and writes its signed log, whose path is the verdict's `file`."""
    return _verdict(_run("play", game, seats, options))


def resume(
    log: StrPath,
    /,
    seats: Sequence[Player] = (),
    *,
    narrator: Player | None = None,
    **options: "Unpack[RunOptions]",
) -> Verdict:
    """Carries on an interrupted game. If a function played, give the same `seats` again."""
    return _verdict(_run("resume", log, seats, {"narrator": narrator, **options}))


@overload
def league(
    game: StrPath,
    /,
    seats: Sequence[Player] = (),
    *,
    out: StrPath,
    estimate: Literal[False] = False,
    **options: "Unpack[LeagueOptions]",
) -> Ratings: ...
@overload
def league(
    game: StrPath,
    /,
    seats: Sequence[Player] = (),
    *,
    out: StrPath,
    estimate: Literal[True],
    **options: "Unpack[LeagueOptions]",
) -> Estimate: ...
def league(
    game: StrPath,
    /,
    seats: Sequence[Player] = (),
    *,
    out: StrPath,
    estimate: bool = False,
    **options: "Unpack[LeagueOptions]",
) -> Ratings | Estimate:
    """Plays a planned league into the folder `out`. The same call carries on one that was stopped.

    With `estimate`, it plays nothing, and says what the league would take.
    """
    given = {"out": out, "estimate": estimate, "brief": True, **options}
    output = _run("league", game, seats, given)
    members = report(output, skip_bad=False)
    return read(Estimate, members) if estimate else read_ratings(members)


def _verdict(output: Output) -> Verdict:
    if output.status != 0:
        raise output.error()
    return read(Verdict, json.loads(output.stdout))


def _run(verb: str, subject: StrPath, seats: Sequence[Player], given: Mapping[str, Any]) -> Output:
    options = dict(given)
    progress = options.pop("progress", True)
    narrator, briefing = options.pop("narrator", None), options.pop("briefing", None)
    pairs = options.pop("options", {}).items()
    options["option"] = [f"{name}={json.dumps(value)}" for name, value in pairs]
    _check(subject, seats, options)
    arguments = [verb, _arguments.path(subject), "--json", *_arguments.flags(options)]
    tell = progress if callable(progress) else _print if progress else lambda _: None
    if not seats and narrator is None and briefing is None:
        output = _referee.run(arguments, [], tell)
    elif options.get("roster") is not None:
        raise ValueError("a roster has its own seats, narrator and briefing: give it or those")
    else:
        with _roster.written(seats, narrator, briefing) as (roster, functions):
            output = _referee.run([*arguments, f"--roster={roster}"], functions, tell)
        # The caller never saw this file, so its name and lines would only mislead.
        said = re.sub(re.escape(f"{roster}: ") + r"(line \d+: )?", "", output.stderr)
        output = replace(output, stderr=said)
    if output.status == PAUSED:
        paused = Paused(output.stderr.strip(), PAUSED)
        if verb == "league" and output.stdout:
            paused.ratings = read_ratings(json.loads(output.stdout))
        raise paused
    return output


def _check(game: StrPath, seats: Sequence[Player], options: Mapping[str, object]) -> None:
    if isinstance(seats, str | Seat) or callable(seats):
        raise TypeError("seats is a list of players")
    if options.get("out") == "-":
        raise ValueError("out is where the log is written, and cannot be standard output")
    players = (it.player if isinstance(it, Seat) else it for it in seats)
    if str(game).lower() == "skirmish" and any(map(callable, players)):
        raise ValueError(
            "Skirmish asks no questions, so a function cannot play it. Extend gyoji.Bot, and seat "
            'the file as "exec:python -m gyoji run FILE".'
        )


def _print(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
