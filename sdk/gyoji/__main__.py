"""`python -m gyoji run FILE [--connect URL]` and `python -m gyoji seat FILE:FUNCTION`"""

import argparse
import sys
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader
from pathlib import Path
from types import ModuleType

from ._bot import Bot
from ._runner import open_line, play


def import_file(path: Path) -> ModuleType:
    """It may import its neighbours."""
    sys.path.insert(0, str(path.resolve().parent))
    # A file named like a module that is in use, such as random.py, must not take its place.
    name = "_bot_file" if path.stem in sys.modules else path.stem
    loader = SourceFileLoader(name, str(path))
    spec = spec_from_loader(name, loader)
    assert spec
    module = sys.modules[name] = module_from_spec(spec)
    loader.exec_module(module)
    return module


def load(path: Path) -> type[Bot]:
    """The last bot that the file itself defines."""
    sys.modules["openwar3"] = sys.modules["gyoji"]
    module = import_file(path)
    classes = (it for it in vars(module).values() if isinstance(it, type) and issubclass(it, Bot))
    own = [it for it in classes if it.__module__ == module.__name__]
    return own[-1] if own else sys.exit(f"{path} defines no subclass of Bot.")


def run_bot(file: Path, url: str | None) -> None:
    if url:
        bot = load(file)
        print(f"The match has ended for this bot: {play(bot, open_line(url))}")
    else:
        # First, so that what the file prints as it loads does not reach the referee.
        line = open_line(None)
        play(load(file), line)


def hold_seat(file: Path, name: str) -> None:
    # Here, so that a bot does not wait for it as it starts.
    from ._seat_program import serve

    line = open_line(None)
    function = getattr(import_file(file), name, None)
    if not callable(function):
        sys.exit(f"{file} defines no function {name}.")
    serve(function, line)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m gyoji", description="Take a seat at a game that `gyoji` referees."
    )
    commands = parser.add_subparsers(required=True, dest="command")
    run = commands.add_parser(
        "run",
        help="play one match of Skirmish with a bot",
        epilog="Example: gyoji play skirmish --seat 'exec:python3 -m gyoji run bot.py'",
    )
    run.add_argument("file", type=Path, help="a Python file that defines a subclass of Bot")
    run.add_argument("--connect", metavar="URL", help="the address of a remote seat")
    seat = commands.add_parser(
        "seat",
        help="play any game of turns with a function",
        epilog="Example: gyoji play chess --seat 'exec:python3 -m gyoji seat my.py:decide'",
    )
    seat.add_argument("function", metavar="FILE:FUNCTION", help="it takes a gyoji.Question")
    arguments = parser.parse_args()
    if arguments.command == "run":
        if not arguments.file.is_file():
            run.error(f"there is no file {arguments.file}")
        run_bot(arguments.file, arguments.connect)
    else:
        file, _, name = arguments.function.rpartition(":")
        if not Path(file).is_file():
            seat.error(f"{arguments.function} is not a file and a function, such as my.py:decide")
        hold_seat(Path(file), name)


if __name__ == "__main__":
    main()
