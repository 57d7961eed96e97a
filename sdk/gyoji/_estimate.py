"""What a league would take. `docs/research.md` says how it is worked out."""

from dataclasses import dataclass
from typing import Literal

from ._json import Record
from ._verify import Kind


@dataclass(frozen=True, kw_only=True)
class Needs(Record):
    """A figure is None if it is not known, as for a function, or a model with no price."""

    calls: int
    input_tokens: int | None
    output_tokens: int | None
    # In millionths of the prices' currency.
    cost_micros: int | None


@dataclass(frozen=True, kw_only=True)
class PlayerNeeds(Needs):
    name: str
    kind: Kind


@dataclass(frozen=True, kw_only=True)
class Estimate(Needs):
    # Those that are still to be played.
    games: int
    jobs: int
    seconds: int
    spent_micros: int
    basis: Literal["practice", "played"]
    players: tuple[PlayerNeeds, ...]
