"""What the commands that draw on many logs have in common: not every log counts."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _command
from ._command import Error, Output
from ._json import Record


@dataclass(frozen=True, kw_only=True)
class LeftOut(Record):
    """A log that does not count. `why` is a verdict's status, `copy`, `conflict` and so on."""

    file: str
    why: str
    problem: str | None = None
    other: str | None = None
    player: str | None = None


@dataclass(frozen=True, kw_only=True)
class PlannedGame(Record):
    number: int
    file: str | None
    standings: str | None


@dataclass(frozen=True, kw_only=True)
class PlanCoverage(Record):
    digest: str
    planned: int | None
    played: int
    missing: tuple[int, ...]
    held_back: tuple[int, ...]
    cancelled: tuple[PlannedGame, ...]
    unfinished: tuple[PlannedGame, ...]
    unqualified: tuple[PlannedGame, ...]
    invalid: tuple[PlannedGame, ...]
    unconfirmed: tuple[int, ...]
    unsealed: tuple[int, ...]
    amendments: tuple[Mapping[str, Any], ...]
    aborted: tuple[PlannedGame, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Coverage(Record):
    """How much of each plan the logs account for."""

    plans: tuple[PlanCoverage, ...]
    without_their_plan: tuple[PlannedGame, ...]
    unplanned: int


class BadLogs(Error):
    """Some log is invalid, unreadable, unsupported or in conflict with another."""


def report(output: Output, *, skip_bad: bool) -> dict[str, Any]:
    """The JSON of a command whose exit status is 0, or 1 if it went on without a bad log."""
    if output.status not in (0, 1):
        raise output.error()
    if output.status == 1 and not skip_bad:
        raise BadLogs(
            f"{output.stderr.strip()}\nTo go on with the other logs, pass skip_bad=True. "
            "The result's `left_out` then lists these."
        )
    members: dict[str, Any] = json.loads(output.stdout)
    return members


def collect(command: str, arguments: Sequence[str], *, skip_bad: bool) -> dict[str, Any]:
    return report(_command.run(command, "--json", *arguments, ok=(0, 1)), skip_bad=skip_bad)
