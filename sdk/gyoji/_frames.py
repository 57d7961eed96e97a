"""Builds a pandas or Polars frame whose types are given, and never guessed from its cells."""

from collections.abc import Callable, Iterable, Mapping
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import pandas
    import polars

Library = Literal["pandas", "polars"]
# Each column's type, as `gyoji export --json` names it.
Types = Mapping[str, str]
# Rows in at least one batch, each of which has a list for each column.
Batches = Iterable[Mapping[str, list[Any]]]


def builder(library: Library) -> Callable[[Types, Batches], Any]:
    if library not in ("pandas", "polars"):
        raise ValueError(f'frames is "pandas" or "polars", and not {library!r}')
    if not find_spec(library):
        other = "polars" if library == "pandas" else "pandas"
        raise ModuleNotFoundError(
            f'This needs {library}: `pip install {library}`, or pass frames="{other}".',
            name=library,
        )
    return _pandas if library == "pandas" else _polars


def _pandas(types: Types, batches: Batches) -> "pandas.DataFrame":
    import pandas as pd

    # The nullable types, so that one missing cell does not turn whole numbers into floats.
    dtypes = {"string": "string", "integer": "Int64", "boolean": "boolean", "messages": "object"}
    parts = (
        {name: pd.Series(batch[name], dtype=dtypes[kind]) for name, kind in types.items()}
        for batch in batches
    )
    return pd.concat(map(pd.DataFrame, parts), ignore_index=True)


def _polars(types: Types, batches: Batches) -> "polars.DataFrame":
    import polars as pl

    dtypes = {
        "string": pl.String(),
        "integer": pl.Int64(),
        "boolean": pl.Boolean(),
        "messages": pl.List(pl.Struct({"role": pl.String(), "content": pl.String()})),
    }
    schema = {name: dtypes[kind] for name, kind in types.items()}
    return pl.concat(pl.DataFrame(batch, schema=schema) for batch in batches)
