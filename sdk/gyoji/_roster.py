"""Writes seats that are given in Python as a roster for the referee."""

import json
import os
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from . import _arguments, _fingerprint, _switchboard
from ._command import StrPath
from ._question import SeatFunction
from ._verify import Kind


class Seat:
    """A player with the keys that a roster's seat takes. Any others are a model's options.

    `instructions` is a file, and `instructions_text` the same as text, which needs a `condition`.
    A function's `kind` is "bot", unless you say that a model or a person really plays.
    """

    def __init__(
        self,
        player: str | SeatFunction,
        /,
        *,
        name: str | None = None,
        version: str | int | None = None,
        kind: Kind | None = None,
        instructions: StrPath | None = None,
        instructions_text: str | None = None,
        condition: str | None = None,
        seats: int | None = None,
        **options: Any,
    ) -> None:
        if not isinstance(player, str) and not callable(player):
            raise TypeError(f'a player is a function or a text such as "bot:NAME", not {player!r}')
        if instructions_text is not None and (instructions is not None or condition is None):
            raise ValueError("instructions_text needs a condition, and replaces instructions")
        self.player, self.instructions_text = player, instructions_text
        keys: dict[str, Any] = {
            "name": name,
            "version": version,
            "kind": kind,
            "instructions": None if instructions is None else _arguments.path(instructions),
            "condition": condition,
            "seats": seats,
            **options,
        }
        self.keys = {key: value for key, value in keys.items() if value is not None}

    def __repr__(self) -> str:
        keys = (f", {key}={value!r}" for key, value in self.keys.items())
        return f"Seat({self.player!r}{''.join(keys)})"


Player = str | SeatFunction | Seat


@contextmanager
def written(
    seats: Sequence[Player], narrator: Player | None, briefing: StrPath | None
) -> Iterator[tuple[Path, list[SeatFunction]]]:
    """Gives the file, and the functions in the order by which it numbers them."""
    given = [*seats, *([] if narrator is None else [narrator])]
    players = [it if isinstance(it, Seat) else Seat(it) for it in given]
    functions: list[SeatFunction] = []
    entries = []
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="gyoji-")))
        for place, seat in enumerate(players):
            entry: dict[str, object] = {"player": seat.player, **seat.keys}
            if seat.instructions_text is not None:
                entry["instructions"] = file = folder / f"{place}.txt"
                file.write_bytes(seat.instructions_text.encode())
            if not isinstance(seat.player, str):
                entry["player"] = _switchboard.relay_player(len(functions))
                entry["env"] = [_switchboard.VARIABLE]
                entry.setdefault("name", _name(place, players))
                if "version" not in entry:
                    entry["version"] = stack.enter_context(_fingerprint.playing(seat.player))
                functions.append(seat.player)
            entries.append(entry)
        settings = {
            "folder": Path.cwd(),
            "seats": entries[: len(seats)],
            "narrator": None if narrator is None else entries[-1],
            "briefing": None if briefing is None else _arguments.path(briefing),
        }
        roster = folder / "roster.toml"
        roster.write_text("\n".join(_pairs(settings)), encoding="utf-8")
        yield roster, functions


def _name(place: int, seats: Sequence[Seat]) -> str:
    """As the referee names programs: those that would share a name are numbered by their place."""
    names = [seat.keys.get("name") or _usual_name(seat) for seat in seats]
    return f"{names[place]} {place}" if names.count(names[place]) > 1 else str(names[place])


def _usual_name(seat: Seat) -> str:
    function = getattr(seat.player, "func", seat.player)
    name = str(getattr(function, "__name__", type(function).__name__)).strip("<>")
    condition = seat.keys.get("condition") or Path(seat.keys.get("instructions", "")).stem
    # With room for a number.
    return (f"{name}+{condition:.24}" if condition else name)[:58]


def _pairs(table: Mapping[str, object]) -> list[str]:
    return [f"{_toml(key)} = {_toml(it)}" for key, it in table.items() if it is not None]


def _toml(value: object) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(_pairs(value)) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    plain = os.fspath(value) if isinstance(value, os.PathLike) else value
    return json.dumps(plain, ensure_ascii=False)
