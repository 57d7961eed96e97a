"""What a function that holds a seat is asked, and how its answer is sent."""

import json
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

Reply = str | Mapping[str, Any]


@dataclass(frozen=True)
class Prompt:
    """The question in words, as a model would get it. `system` has the seat's instructions."""

    system: str
    user: str


@dataclass(frozen=True, kw_only=True)
class Question:
    """One question to one seat. `docs/programs.md` describes each game's."""

    prompt: Prompt
    # What the seat may know, as data.
    view: Any
    # The JSON Schema of a reply.
    schema: Mapping[str, Any]
    # In a script's game, the legal moves, if the script lists them.
    moves: list[Any] | None
    # Why the last reply was refused, if this is another try. The prompt says so too.
    rejection: str | None
    # When the referee stops waiting, on the clock of `time.monotonic`.
    deadline: float
    # The referee's message as it came.
    raw: Mapping[str, Any] = field(repr=False)

    @property
    def messages(self) -> list[dict[str, str]]:
        """The prompt in the form that chat APIs take."""
        return [
            {"role": "system", "content": self.prompt.system},
            {"role": "user", "content": self.prompt.user},
        ]


SeatFunction = Callable[[Question], Reply | Awaitable[Reply]]


def read_question(line: str | bytes) -> Question | None:
    """None for any other message, such as a game's ending."""
    message = json.loads(line)
    if message["t"] != "ask":
        return None
    rejection = message.get("rejection")
    if isinstance(rejection, dict):
        rejection = rejection["text"]
    elif refusals := message.get("refusals"):
        rejection = json.dumps(refusals, ensure_ascii=False)
    return Question(
        prompt=Prompt(message["prompt"]["system"], message["prompt"]["user"]),
        view=message["view"],
        schema=message["reply_schema"],
        moves=message.get("moves"),
        rejection=rejection,
        deadline=time.monotonic() + message["deadline_ms"] / 1000,
        raw=message,
    )


def write_reply(question: Question, reply: object) -> str:
    """One line, with no line break."""
    if isinstance(reply, Mapping):
        reply = json.dumps(dict(reply), ensure_ascii=False, default=_plain)
    elif not isinstance(reply, str):
        raise TypeError(
            f"a seat's function returned {reply!r:.80}, and must return text or a dict that "
            'follows `question.schema`, such as {"move": 4}'
        )
    # Half of a surrogate pair, which a cut-off text may end with, has no form in UTF-8.
    text = reply.encode(errors="replace").decode()
    return json.dumps({"id": question.raw["id"], "reply_text": text}, ensure_ascii=False)


def _plain(value: Any) -> Any:
    """The numbers and arrays of NumPy and PyTorch."""
    if hasattr(value, "tolist"):
        return value.tolist()
    raise TypeError(f"a seat's reply holds a {type(value).__name__}, which is not JSON")
