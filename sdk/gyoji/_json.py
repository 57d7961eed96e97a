"""Makes typed records of the command's JSON."""

import dataclasses
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin, get_type_hints

R = TypeVar("R", bound="Record")


@dataclass(frozen=True, kw_only=True)
class Record:
    """`raw` is the JSON as it came, with any member that has no attribute."""

    raw: Mapping[str, Any] = field(repr=False, compare=False)


def read(kind: type[R], raw: Mapping[str, Any], **derived: Any) -> R:
    """A field with no member, in `raw` or in `derived`, takes its default."""
    members, hints = {**raw, **derived}, _hints(cast(type, kind))
    known = {name: _convert(hints[name], it) for name, it in members.items() if name in hints}
    return kind(raw=raw, **known)


@cache
def _hints(kind: type[Record]) -> dict[str, Any]:
    hints = get_type_hints(kind)
    return {it.name: hints[it.name] for it in dataclasses.fields(kind) if it.name != "raw"}


def _convert(hint: Any, value: Any) -> Any:
    origin, arguments = get_origin(hint), get_args(hint)
    if value is None:
        return None
    if origin in (Union, UnionType):
        return _convert(next(it for it in arguments if it is not NoneType), value)
    if origin is tuple:
        return tuple(_convert(arguments[0], item) for item in value)
    if origin is None and isinstance(hint, type) and issubclass(hint, Record):
        return read(hint, value)
    return value
