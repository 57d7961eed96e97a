"""The paired difference between two players or conditions. `docs/research.md` says how it is made."""

from dataclasses import dataclass
from typing import Literal

from . import _arguments
from ._arguments import Paths
from ._collection import Coverage, LeftOut, collect
from ._json import Record, read
from ._ratings import Profile


@dataclass(frozen=True, kw_only=True)
class Arm(Record):
    """One of the two that are compared."""

    name: str
    is_condition: bool
    players: tuple[Profile, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Comparison(Record):
    plan: str
    arms: tuple[Arm, Arm]
    # What a seat's result is. "ahead" is the share of the other seats that it finished ahead of.
    measure: Literal["ahead", "won", "points", "score"]
    games: int
    seeds: int
    # How many of the games began from where an earlier one left off.
    inherited: int
    means: tuple[float, float]
    # How many moves the referee made for each, for want of a legal answer.
    fallbacks: tuple[int, int]
    # The first arm's mean less the second's.
    difference: float
    difference_95: tuple[float, float] | None
    told_apart: bool
    # The length of a new league that would find a difference of `to_find` four times in five.
    games_to_settle: int | None
    to_find: float
    left_out: tuple[LeftOut, ...]
    coverage: Coverage | None = None

    def __repr__(self) -> str:
        interval = "no interval"
        if self.difference_95:
            interval = "95% interval {:+g} to {:+g}".format(*self.difference_95)
        return (
            f"<Comparison of {self.arms[0].name!r} with {self.arms[1].name!r} in {self.games} "
            f"games: {self.measure} {self.difference:+g} ({interval}), "
            f"{'told' if self.told_apart else 'not told'} apart>"
        )


def compare(
    a: str,
    b: str,
    logs: Paths,
    /,
    *,
    difference: float | None = None,
    plan: str | None = None,
    trust: str | None = None,
    skip_bad: bool = False,
) -> Comparison:
    """How much better `a` did than `b`, each a player's label or a condition, on one plan's seeds.

    `difference` is the least that is worth finding, for `games_to_settle`. It raises `BadLogs` if a
    log is invalid, unreadable or in conflict, unless `skip_bad`.
    """
    flags = _arguments.flags({"difference": difference, "plan": plan, "trust": trust})
    arguments = [*flags, "--", a, b, *_arguments.paths(logs)]
    return read(Comparison, collect("compare", arguments, skip_bad=skip_bad))
