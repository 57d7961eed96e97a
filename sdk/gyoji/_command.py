"""Finds and runs the `gyoji` command that the wheel carries."""

import os
import shutil
import subprocess
import sys
from collections.abc import Container
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

StrPath = str | os.PathLike[str]

NAME = "gyoji.exe" if sys.platform == "win32" else "gyoji"
MISSING = (
    "This needs the gyoji command, and this copy of the package has only the Python code. "
    "Install the whole wheel (`pip install .` in a clone of Gyoji), or set GYOJI_COMMAND to the "
    "path of a gyoji command."
)


class Error(Exception):
    """Gyoji could not do what was asked."""


class CommandError(Error):
    """The command failed. The message is what it said, and `status` its exit status."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message, status)
        self.message, self.status = message, status

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True)
class Output:
    status: int
    stdout: str
    stderr: str

    def error(self) -> CommandError:
        said = self.stderr.strip() or f"gyoji ended with the exit status {self.status}"
        return CommandError(said, self.status)


def find() -> Path:
    """The one that `GYOJI_COMMAND` names, or else the one that was installed with this package.

    PATH is not searched, since a command of another release may give other answers.
    """
    if named := os.environ.get("GYOJI_COMMAND"):
        if found := shutil.which(named):
            return Path(found).absolute()
        raise Error(f"GYOJI_COMMAND is {named}, which is no program")
    package = Path(__file__).resolve().parent
    for wheel in metadata.distributions(name="gyoji", path=[str(package.parent)]):
        listed = (Path(str(file.locate())) for file in wheel.files or () if file.name == NAME)
        # After `pip install --target`, the list of files gives the wrong folder.
        for path in (package.parent / "bin" / NAME, *listed):
            if path.is_file():
                return path.resolve()
    raise Error(MISSING)


def run(*arguments: StrPath, stdin: bytes = b"", ok: Container[int] = (0,)) -> Output:
    """Runs it to its end, and raises `CommandError` unless its exit status is in `ok`."""
    done = subprocess.run([find(), *arguments], input=stdin, capture_output=True, check=False)
    output = Output(done.returncode, done.stdout.decode(), done.stderr.decode(errors="replace"))
    if output.status not in ok:
        raise output.error()
    return output
