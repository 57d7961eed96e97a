"""Gymnasium spaces for text and JSON, which are what the games' players read and write."""

import json
from typing import Any, TypeVar

from gymnasium.spaces import Space

from ._native import Episode, reply_text

T = TypeVar("T")

Action = str | dict[str, Any]


class _Unbounded(Space[T]):
    @property
    def is_np_flattenable(self) -> bool:
        return False

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}()"


class Strings(_Unbounded[str]):
    """Any string. Gymnasium's `Text` needs a list of its characters, and talk may have any."""

    def sample(self, mask: None = None, probability: None = None) -> str:
        return self.np_random.bytes(8).hex()

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class JsonValues(_Unbounded[Any]):
    """Any value that JSON can hold."""

    def sample(self, mask: None = None, probability: None = None) -> Any:
        return int(self.np_random.integers(100))

    def contains(self, x: Any) -> bool:
        try:
            json.dumps(x, allow_nan=False)
        except (TypeError, ValueError):
            return False
        return True


class Replies(_Unbounded[Action]):
    """All that a seat may send, legal or not: any string, or any dict that JSON can hold."""

    def __init__(self, episode: Episode, seat: int) -> None:
        super().__init__()
        self._episode, self._seat = episode, seat

    def sample(self, mask: None = None, probability: None = None) -> str:
        """A legal reply of `bot:random`'s to the seat's open question. With none, it is empty."""
        return self._episode.random_reply(self._seat, self.np_random.bit_generator.random_raw())

    def contains(self, x: Any) -> bool:
        try:
            reply_text(x)
        except TypeError:
            return False
        return True
