"""What a league would take. `docs/research.md` says how it is worked out."""

from dataclasses import dataclass
from typing import Literal

from ._json import Record
from ._verify import Kind


@dataclass(frozen=True, kw_only=True)
class PlayerEstimate(Record):
    name: str
    kind: Kind
    calls: int
    # None unless the referee itself asks the model.
    input_tokens: int | None
    output_tokens: int | None
    cost_micros: int | None


@dataclass(frozen=True, kw_only=True)
class Estimate(Record):
    games: int
    jobs: int
    basis: Literal["practice", "played"]
    calls: int
    input_tokens: int
    output_tokens: int
    # In millionths of the prices' currency. None if some model has no price.
    cost_micros: int | None
    seconds: float
    players: tuple[PlayerEstimate, ...]
