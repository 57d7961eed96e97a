"""The ratings of verified games. `docs/research.md` says how they are made."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _arguments
from ._arguments import Paths
from ._collection import Coverage, LeftOut, collect
from ._json import Record, read
from ._verify import Kind


@dataclass(frozen=True, kw_only=True)
class Profile(Record):
    """Who a player is. No two have the same `label`."""

    name: str
    kind: Kind
    label: str
    identity: str
    condition: str | None = None
    answered_by: str | None = None
    # The most that it had in one game. Each counts among its games.
    seats: int = 1
    cost_micros_per_game: int | None = None


@dataclass(frozen=True, kw_only=True)
class RatedPlayer(Profile):
    # None in a game of one seat.
    rating: int | None
    rating_95: tuple[int, int] | None
    games: int
    wins: int
    fallbacks: int
    # Players of different pools cannot be compared. In a scenario it is the board's.
    pool: int | None = None
    # In Land Wars, "full" for games with the full view.
    view: str | None = None
    # In a script's game.
    mean_score: float | None = None
    mean_score_95: tuple[float, float] | None = None
    # In a scenario.
    rank_95: tuple[int, int] | None = None
    sides: tuple[Mapping[str, Any], ...] = ()
    roles: tuple[Mapping[str, Any], ...] = ()


@dataclass(frozen=True, kw_only=True)
class RatingTable(Record):
    """The players of games that are rated together: those of one board or one script, say."""

    # As a verdict names it.
    game: str
    # A board's or a script's own word.
    title: str | None = None
    games: int
    players: tuple[RatedPlayer, ...]


@dataclass(frozen=True, kw_only=True, repr=False)
class Ratings(Record):
    tables: tuple[RatingTable, ...]
    left_out: tuple[LeftOut, ...]
    coverage: Coverage | None = None
    # Whether these are of a league that has games still to play.
    interim: bool = False

    @property
    def players(self) -> Sequence[RatedPlayer]:
        """Those of the only table, best first."""
        if len(self.tables) > 1:
            raise ValueError("these games are rated apart: take the players of one of `tables`")
        return self.tables[0].players

    def __repr__(self) -> str:
        lines = []
        for table in self.tables:
            title = table.game if table.title is None else repr(table.title)
            lines.append(f"{'Interim ratings' if self.interim else 'Ratings'} in {title}")
            lines.append("rating  95% interval  games  wins  fallbacks  kind   player")
            has_pools = len({it.pool for it in table.players}) > 1
            for it in table.players:
                interval = "–".join(map(str, it.rating_95 or ()))
                lines.append(
                    f"{'' if it.rating is None else it.rating:>6}  {interval:>12}  {it.games:>5}  "
                    f"{it.wins:>4}  {it.fallbacks:>9}  {it.kind:<5}  {repr(it.label)[1:-1]}"
                    + (f"  (pool {it.pool})" if has_pools else "")
                )
        lines += (f"{it.file!r} is left out: {it.why}" for it in self.left_out)
        return "\n".join(lines)


def read_ratings(report: Mapping[str, Any]) -> Ratings:
    by_game = {
        "landwars": [report] if "players" in report else [],
        "scenario": report.get("boards", []),
        "skirmish": [report["skirmish"]] if "skirmish" in report else [],
        "script": report.get("scripts", []),
    }
    tables = [{**table, "game": game} for game, tables in by_game.items() for table in tables]
    return read(Ratings, report, tables=tables)


def ratings(
    logs: Paths, /, *, plan: str | None = None, trust: str | None = None, skip_bad: bool = False
) -> Ratings:
    """Verifies logs and folders together, and rates their players.

    It raises `BadLogs` if a log is invalid, unreadable or in conflict, unless `skip_bad`.
    """
    arguments = [*_arguments.flags({"plan": plan, "trust": trust}), *_arguments.paths(logs)]
    return read_ratings(collect("ratings", arguments, skip_bad=skip_bad))
