from typing import Any, TypedDict, final

VERSION: str

class _Ending(TypedDict):
    places: list[int]
    rewards: list[float]
    result: dict[str, Any]
    summary: str

def reply_text(action: object) -> str:
    """A str as it is, or a dict as JSON. Anything else is a `TypeError`."""

@final
class Episode:
    """One game at a time, with the engine linked in. `config` is what `gyoji start` prints."""

    def __new__(cls, config: str) -> Episode: ...
    def is_simultaneous(self) -> bool: ...
    def reset(self, seed: bytes) -> None: ...
    def awaited(self) -> list[int]: ...
    def first_awaited(self) -> int | None: ...
    def view(self, seat: int) -> dict[str, Any]: ...
    def prompt(self, seat: int) -> dict[str, str]:
        """Both texts are empty for a seat that is not awaited."""

    def bot_reply(self, seat: int, bot: str) -> str: ...
    def random_reply(self, seat: int, dice: int) -> str:
        """It is empty for a seat that is not awaited. `dice` has 64 bits."""

    def step(self, seat: int, action: object) -> tuple[str, bool] | None:
        """If the action is rejected: why, and whether the fallback now moves for the seat."""

    def ending(self) -> _Ending | None: ...
    def render(self) -> str: ...
    def record(self, salts: bytes, is_seeded: bool) -> str: ...
