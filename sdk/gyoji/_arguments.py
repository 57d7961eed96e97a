"""Turns Python's values into the command's arguments."""

import os
from collections.abc import Iterable, Mapping
from datetime import timedelta

from ._command import StrPath

Paths = StrPath | Iterable[StrPath]


def path(given: StrPath) -> str:
    """Never taken for an option, or for standard input."""
    text = os.path.expanduser(given)
    return os.path.join(os.curdir, text) if text.startswith("-") else text


def paths(given: Paths) -> list[str]:
    several = [given] if isinstance(given, str | bytes | os.PathLike) else list(given)
    if not several:
        raise ValueError("no log or folder is named")
    if any(isinstance(it, bytes) for it in several):
        raise TypeError("this takes the paths of logs, and not their bytes")
    return [path(it) for it in several]


def flags(options: Mapping[str, object]) -> list[str]:
    """`turn_time="90s"` is `--turn-time=90s`. A list repeats its flag; None and False give none."""
    words = []
    for name, given in options.items():
        flag = "--" + name.replace("_", "-")
        for value in given if isinstance(given, list | tuple) else [given]:
            if value is True:
                words.append(flag)
            elif isinstance(value, timedelta):
                words.append(f"{flag}={value // timedelta(milliseconds=1)}ms")
            elif isinstance(value, os.PathLike):
                words.append(f"{flag}={path(value)}")
            elif value is not None and value is not False:
                words.append(f"{flag}={value}")
    return words
