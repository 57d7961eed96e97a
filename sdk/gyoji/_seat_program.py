"""Holds an `exec:` seat with a function, for `python -m gyoji seat FILE:FUNCTION`."""

import inspect

from . import _event_loop
from ._line import Line
from ._question import SeatFunction, read_question, write_reply


def serve(function: SeatFunction, line: Line) -> None:
    """An exception ends the program, which the referee starts again for the next question."""
    for message in line.messages():
        if question := read_question(message):
            reply = function(question)
            if inspect.isawaitable(reply):
                reply = _event_loop.start(reply).result()
            line.send(write_reply(question, reply))
