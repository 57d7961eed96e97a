"""Verdicts on logs. `docs/verdicts.md` says what each part means."""

import json
import os
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal, TypedDict, overload

from . import _arguments, _command
from ._command import StrPath
from ._json import Record, read

if TYPE_CHECKING:
    from typing_extensions import Unpack

Log = StrPath | bytes | bytearray | memoryview
Status = Literal["verified", "invalid", "unreadable", "unsupported", "incomplete"]
Kind = Literal["model", "bot", "human"]


class Pins(TypedDict, total=False):
    """What you know of a log from somewhere else."""

    digest: str | None
    signer: str | None
    header: str | None
    plan: str | None
    trust: str | None
    keys: Mapping[str, str] | None
    receipts: StrPath | None


@dataclass(frozen=True, kw_only=True)
class Claim(Record):
    """It is true only if it holds. One that was not checked is false."""

    status: Literal["holds", "fails", "not_checked", "not_applicable"]
    detail: str
    data: Mapping[str, Any]

    def __bool__(self) -> bool:
        return self.status == "holds"


@dataclass(frozen=True, kw_only=True)
class Claims(Record):
    rules: Claim
    dice: Claim
    digest: Claim
    signer: Claim
    previous: Claim
    replies: Claim
    plan: Claim
    sealed: Claim
    seats: Claim
    header: Claim | None = None


@dataclass(frozen=True, kw_only=True)
class Problem(Record):
    record: int
    message: str
    data: Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class NamedSeat(Record):
    """Who played, by the referee's word."""

    name: str
    kind: Kind
    key: str | None = None


@dataclass(frozen=True, kw_only=True)
class PlaceInPlan(Record):
    """The log's own word, unless the claim `plan` holds."""

    digest: str
    document: str
    number: int
    amended_after: tuple[int, ...] | None


@dataclass(frozen=True, kw_only=True)
class Replies(Record):
    checked: int
    unchecked: int


@dataclass(frozen=True, kw_only=True)
class Script(Record):
    hash: str
    name: str
    title: str


@dataclass(frozen=True, kw_only=True)
class Signing(Record):
    seat: int
    signed_all: bool
    pinned: bool
    signed: int
    unsigned: int
    absent: int


@dataclass(frozen=True, kw_only=True, repr=False)
class Verdict(Record):
    """What `gyoji verify` says of one log. It is true only if the log is verified."""

    file: str
    status: Status
    digest: str | None
    signer: str | None
    header: str | None
    game: str | None
    rules: int | None
    seats: tuple[NamedSeat, ...]
    previous: str | None
    plan: PlaceInPlan | None
    seeded: bool
    turns: int
    lead: str | None
    result: Mapping[str, Any] | None
    summary: str | None
    replies: Replies
    claims: Claims
    problem: Problem | None = None
    script: Script | None = None
    signing: tuple[Signing, ...] = ()

    def __bool__(self) -> bool:
        return self.status == "verified"

    def __repr__(self) -> str:
        # `!r` spells out any control character in a log's own text.
        gist = self.problem.message if self.problem else self.summary
        lead = textwrap.wrap(repr(self.lead), 90) if self.lead else []
        return "\n ".join([f"<Verdict {self.file!r} {self.status}:", repr(gist), *lead]) + ">"


@dataclass(frozen=True, repr=False)
class Verdicts(Sequence[Verdict]):
    """The verdicts on logs that were checked together.

    It is true only if all are verified, and no game of a pinned plan is missing.
    """

    verdicts: tuple[Verdict, ...]
    exit_status: int
    # How much of each plan the logs account for, in the command's words.
    notes: str

    @overload
    def __getitem__(self, index: int) -> Verdict: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Verdict]: ...
    def __getitem__(self, index: int | slice) -> Verdict | Sequence[Verdict]:
        return self.verdicts[index]

    def __len__(self) -> int:
        return len(self.verdicts)

    def __bool__(self) -> bool:
        return self.exit_status == 0

    def __repr__(self) -> str:
        failed = [repr(it) for it in self if not it]
        count = f"{len(self) - len(failed)} of {len(self)} verified"
        return "\n".join([f"<Verdicts: {count}", *failed, *self.notes.splitlines()]) + ">"


@overload
def verify(logs: Log, /, **pins: "Unpack[Pins]") -> Verdict: ...  # type: ignore[overload-overlap]
@overload
def verify(logs: Iterable[Log], /, **pins: "Unpack[Pins]") -> Verdicts: ...
def verify(logs: Log | Iterable[Log], /, **pins: "Unpack[Pins]") -> Verdict | Verdicts:
    """Replays a log, given as a path or as bytes, or a list of logs and folders.

    A bad log gives a false verdict, and no exception.
    """
    if unknown := pins.keys() - Pins.__annotations__.keys():
        raise TypeError(f"{min(unknown)} is no pin: they are {', '.join(Pins.__annotations__)}")
    if not isinstance(logs, str | bytes | bytearray | memoryview | os.PathLike):
        return _verify_all(list(logs), pins)
    if isinstance(logs, str | os.PathLike) and os.path.isdir(_arguments.path(logs)):
        name = repr(os.fspath(logs))
        raise IsADirectoryError(f"{name} is a folder. For its logs' verdicts: verify([{name}])")
    return _verify_all([logs], pins)[0]


def _verify_all(logs: Sequence[Log], pins: Pins) -> Verdicts:
    options: dict[str, object] = {name: it for name, it in pins.items() if name != "keys"}
    options["seat_key"] = [f"{name}={key}" for name, key in (pins.get("keys") or {}).items()]
    with TemporaryDirectory(prefix="gyoji-") as folder:
        files: list[StrPath] = []
        names = {}
        for index, log in enumerate(logs):
            if isinstance(log, str | os.PathLike):
                files.append(log)
            else:
                file = Path(folder, str(index))
                file.write_bytes(log)
                files.append(file)
                names[str(file)] = f"<bytes {index}>" if len(logs) > 1 else "<bytes>"
        arguments = [*_arguments.flags(options), *_arguments.paths(files)]
        output = _command.run("verify", "--json", *arguments, ok=range(4))
    # Only "\n" ends a line: a player's text may hold other characters that `splitlines` cuts at.
    found = [json.loads(line) for line in output.stdout.split("\n") if line]
    if not found:
        raise output.error()
    named = ({**it, "file": names.get(it["file"], it["file"])} for it in found)
    return Verdicts(tuple(read(Verdict, it) for it in named), output.status, output.stderr.strip())
