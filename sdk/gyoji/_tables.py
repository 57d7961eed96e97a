"""The tables of verified logs, as data frames. `docs/tables.md` has their columns."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar, overload

from . import _arguments
from ._arguments import Paths
from ._collection import Coverage, LeftOut, collect
from ._frames import Library, builder
from ._json import read

if TYPE_CHECKING:
    import pandas
    import polars

Frame = TypeVar("Frame")

# Rows are read in batches, since one takes far more memory as Python objects than in a frame.
BATCH_ROWS = 10_000


@dataclass(frozen=True, repr=False, eq=False)
class Tables(Mapping[str, Frame], Generic[Frame]):
    """Each table by its name, such as `tables["results"]`."""

    frames: Mapping[str, Frame]
    games: int
    left_out: tuple[LeftOut, ...]
    coverage: Coverage | None
    # With `chat=True`, what gave no row in that table: a count for each reason.
    chat_omitted: Mapping[str, int]

    def __getitem__(self, name: str) -> Frame:
        if name not in self.frames:
            raise KeyError(f"there is no table {name}, only {', '.join(self)}")
        return self.frames[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self.frames)

    def __len__(self) -> int:
        return len(self.frames)

    def __repr__(self) -> str:
        left_out = (f"\n {it.file!r} is left out: {it.why}" for it in self.left_out)
        games = f"{self.games} game{'' if self.games == 1 else 's'}"
        return f"<Tables of {games}: {', '.join(self)}{''.join(left_out)}>"


@overload
def load(
    logs: Paths,
    /,
    *,
    frames: Literal["pandas"] = "pandas",
    chat: bool = False,
    plan: str | None = None,
    trust: str | None = None,
    skip_bad: bool = False,
) -> "Tables[pandas.DataFrame]": ...
@overload
def load(
    logs: Paths,
    /,
    *,
    frames: Literal["polars"],
    chat: bool = False,
    plan: str | None = None,
    trust: str | None = None,
    skip_bad: bool = False,
) -> "Tables[polars.DataFrame]": ...
def load(
    logs: Paths,
    /,
    *,
    frames: Library = "pandas",
    chat: bool = False,
    plan: str | None = None,
    trust: str | None = None,
    skip_bad: bool = False,
) -> Tables[Any]:
    """Verifies logs and folders together, and gives their tables.

    With `chat`, the table "chat" has a row for each reply. It raises `BadLogs` if a log is invalid,
    unreadable or in conflict, unless `skip_bad`.
    """
    build = builder(frames)
    with TemporaryDirectory(prefix="gyoji-") as folder:
        options = {"out": folder, "format": "jsonl", "chat": chat, "plan": plan, "trust": trust}
        arguments = [*_arguments.flags(options), *_arguments.paths(logs)]
        export = collect("export", arguments, skip_bad=skip_bad)
        built = {}
        for table in [*export["tables"], *([export["chat"]] if chat else [])]:
            types = {column["name"]: column["type"] for column in table["columns"]}
            batches = _batches(Path(folder, table["files"][0]), table["columns"])
            built[table["name"]] = build(types, batches)
    return Tables(
        built,
        export["games"],
        tuple(read(LeftOut, it) for it in export["left_out"]),
        read(Coverage, export["coverage"]) if export.get("coverage") else None,
        export["chat"]["omitted"] if chat else {},
    )


def _batches(file: Path, columns: Sequence[Mapping[str, Any]]) -> Iterator[dict[str, list[Any]]]:
    """Each batch is by column. An empty table gives one that is empty."""
    with file.open("rb") as lines:
        while True:
            rows = [json.loads(line) for line in islice(lines, BATCH_ROWS)]
            yield {column["name"]: _cells(rows, column) for column in columns}
            if len(rows) < BATCH_ROWS:
                return


def _cells(rows: Sequence[Mapping[str, Any]], column: Mapping[str, Any]) -> list[Any]:
    # chat.jsonl has no nulls, and writes a column's `absent` value in their place.
    name, absent = column["name"], column.get("absent")
    return [None if row[name] == absent else row[name] for row in rows]
