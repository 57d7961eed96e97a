"""Tells one version of a function from another, so that an edited one is another player.

It reads the code that is running, since a notebook's or an edited file's source may not be that.
"""

import dis
import hashlib
import re
import site
import sys
import sysconfig
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from enum import Enum
from functools import cache, cached_property, partial
from importlib.util import find_spec
from numbers import Number
from pathlib import Path, PurePath
from types import BuiltinFunctionType, CodeType, FunctionType, MethodType, ModuleType

from ._command import Error

# A version is public, so it must not let anyone test a guess at such a text.
SECRET = re.compile(r"(api_?key|access_key|token|secret|secret_key|password)$", re.IGNORECASE)
SCALARS = (type(None), type(...), str, bytes, Number, range, slice, date, timedelta, PurePath, Enum)
# Python writes these into a class, and they say only where it stands in its file, or are caches.
CLASS_NOTES = ("__module__", "__firstlineno__", "_abc_impl", "__slotnames__")

# From the digest that play left a function with, to the version under which it played.
_played_as: dict[bytes, str] = {}


def version_of(function: object) -> str:
    digest = _digest(function)
    return _played_as.get(digest, f"code {digest.hex()[:8]}")


@contextmanager
def playing(function: object) -> Iterator[str]:
    """Gives its version. What it changes itself as it plays, such as a list of its calls, is no edit."""
    version = version_of(function)
    try:
        yield version
    finally:
        with suppress(Error):
            _played_as[_digest(function)] = version


def _digest(function: object) -> bytes:
    try:
        return _Walk(function).digest(function)
    except RecursionError:
        raise Error(f"{function!r} holds too much to be fingerprinted: give it a version") from None


class _Walk:
    """Follows a function to all the values and the caller's own code that it names."""

    def __init__(self, root: object) -> None:
        self._root = root
        # Each value is kept, so that its id is not used again.
        self._seen: dict[int, tuple[object, bytes]] = {}

    def digest(self, value: object) -> bytes:
        if isinstance(value, SCALARS):
            return hashlib.sha256(repr(value).encode(errors="backslashreplace")).digest()
        if id(value) not in self._seen:
            self._seen[id(value)] = (value, b"a cycle")
            parts = [self.digest(part) for part in self._parts(value)]
            whole = b"".join(sorted(parts) if isinstance(value, set | frozenset) else parts)
            kind = type(value).__qualname__.encode()
            self._seen[id(value)] = (value, hashlib.sha256(kind + whole).digest())
        return self._seen[id(value)][1]

    def _parts(self, value: object) -> Iterable[object]:
        if isinstance(value, dict):
            return _named(value)
        if isinstance(value, list | tuple | set | frozenset | deque):
            return list(value)
        if isinstance(value, CodeType):
            # Line numbers are left out, so that a comment is no edit.
            return [value.co_code, value.co_consts, value.co_names]
        if isinstance(value, FunctionType):
            return self._function(value)
        if isinstance(value, MethodType):
            return [value.__func__, value.__self__]
        if isinstance(value, partial):
            return [value.func, value.args, value.keywords]
        if isinstance(value, property):
            return [value.fget]
        if isinstance(value, cached_property):
            return [value.func]
        if isinstance(value, staticmethod | classmethod):
            return [value.__func__]
        if isinstance(value, re.Pattern):
            return [value.pattern, value.flags]
        if isinstance(value, ModuleType | BuiltinFunctionType):
            return [value.__name__]
        if isinstance(value, type):
            members = {name: it for name, it in vars(value).items() if name not in CLASS_NOTES}
            return [members, value.__bases__] if _is_own_class(value) else [value.__qualname__]
        return _object(value)

    def _function(self, function: FunctionType) -> Iterator[object]:
        code, known = function.__code__, function.__globals__
        cells = {}
        for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            with suppress(ValueError):
                cells[name] = cell.cell_contents
        positional = code.co_varnames[: code.co_argcount]
        defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
        yield from (cells, defaults, function.__kwdefaults__, vars(function).get("__wrapped__"))
        if function is not self._root and not _is_own(known.get("__file__")):
            yield function.__qualname__
            return
        yield code
        steps = list(_instructions(code))
        loaded = [it.argval for it in steps if it.opname in ("LOAD_GLOBAL", "LOAD_NAME")]
        named = {name: known[name] for name in loaded if name in known}
        yield named
        # Of one of the caller's own modules, the members that it may use.
        attributes = [it.argval for it in steps if it.opname in ("LOAD_ATTR", "LOAD_METHOD")]
        modules = [it for it in (*named.values(), *cells.values()) if _is_own_module(it)]
        for module in modules:
            members = {name: vars(module)[name] for name in attributes if name in vars(module)}
            modules += [it for it in members.values() if _is_own_module(it) and it not in modules]
            yield members
        yield [_own_source(it.argval) for it in steps if it.opname == "IMPORT_NAME"]


def _named(members: Mapping[object, object]) -> Iterator[object]:
    for name, value in list(members.items()):
        if not (isinstance(name, str) and isinstance(value, str) and SECRET.search(name)):
            yield from (name, value)


def _object(value: object) -> list[object]:
    with suppress(TypeError, ValueError, BufferError):
        # An array of objects has only their addresses.
        if (array := memoryview(value)).format != "O":  # type: ignore[arg-type]
            return [array.shape, hashlib.sha256(array.tobytes()).digest()]
    kind = type(value)
    members = dict(getattr(value, "__dict__", {}))
    if _is_own_class(kind):
        slots = (name for base in kind.__mro__ for name in vars(base).get("__slots__", ()))
        return [kind, members, {it: getattr(value, it, None) for it in slots if it[:2] != "__"}]
    # Of an installed package's object, such as an API's client, only its plain settings.
    public = {name: it for name, it in members.items() if not name.startswith("_")}
    plain = {name: it for name, it in public.items() if isinstance(it, SCALARS)}
    return [plain, members.get("__wrapped__")]


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _instructions(inner)


def _own_source(module: str) -> bytes | None:
    """Of a module that is imported within a function, and so may not have been loaded yet."""
    with suppress(ImportError, ValueError, OSError):
        top = find_spec(module.partition(".")[0])
        spec = find_spec(module) if top and top.has_location and _is_own(top.origin) else None
        if spec and spec.origin:
            return Path(spec.origin).read_bytes()
    return None


def _is_own_module(value: object) -> bool:
    file = vars(value).get("__file__") if isinstance(value, ModuleType) else None
    return bool(file) and _is_own(file)


def _is_own_class(kind: type) -> bool:
    return kind.__module__ == "__main__" or _is_own_module(sys.modules.get(kind.__module__))


@cache
def _is_own(file: str | None) -> bool:
    """Whether it is the caller's, as a notebook's code is, and not Python's or a package's."""
    installed: list[str | Path] = [
        *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")),
        *site.getsitepackages(),
        site.getusersitepackages(),
        Path(__file__).parent,
    ]
    return not file or not any(
        Path(file).resolve().is_relative_to(Path(it).resolve()) for it in installed
    )
