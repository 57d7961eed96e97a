"""Runs the referee, and answers its questions with the caller's functions."""

import inspect
import os
import queue
import subprocess
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, suppress
from functools import partial
from tempfile import TemporaryFile

from . import _command, _event_loop, _switchboard
from ._command import Output
from ._question import Question, SeatFunction, read_question, write_reply
from ._switchboard import Send

# An error's message has this many of the referee's last lines.
LAST_LINES = 20
# On Windows, Ctrl-C does not interrupt a wait.
WAIT_SECONDS = 0.2


def run(
    arguments: Sequence[str], functions: Sequence[SeatFunction], tell: Callable[[str], object]
) -> Output:
    """`tell` gets each line of the referee's standard error. It and the functions run on this thread.

    At any exception the referee is killed before it can play a fallback, so the game resumes at the
    question that was open.
    """
    # Other threads put work here, and None once the referee has said its last.
    tasks: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
    said: deque[str] = deque(maxlen=LAST_LINES)
    awaited: set[Future[object]] = set()

    def deliver(number: int, line: bytes, send: Send) -> None:
        if question := read_question(line):
            tasks.put(partial(ask, functions[number], question, send))

    def ask(function: SeatFunction, question: Question, send: Send) -> None:
        if time.monotonic() > question.deadline:
            return
        reply = function(question)
        if inspect.isawaitable(reply):
            future: Future[object] = _event_loop.start(reply)
            awaited.add(future)
            future.add_done_callback(lambda _: tasks.put(partial(finish, future, question, send)))
        else:
            send(write_reply(question, reply))

    def finish(future: "Future[object]", question: Question, send: Send) -> None:
        awaited.remove(future)
        send(write_reply(question, future.result()))

    def listen(errors: int) -> None:
        with open(errors, encoding="utf-8", errors="replace") as lines:
            for line in lines:
                said.append(line)
                tasks.put(partial(tell, line.rstrip("\n")))
        tasks.put(None)

    with ExitStack() as stack:
        # If this process is killed, the referee's standard input closes, and it ends too.
        environment = {**os.environ, "GYOJI_END_WITH_STDIN": "1"}
        if functions:
            address = stack.enter_context(_switchboard.listening(deliver))
            environment[_switchboard.VARIABLE] = address
        results = stack.enter_context(TemporaryFile())
        referee = subprocess.Popen(
            [_command.find(), *arguments],
            stdin=subprocess.PIPE,
            stdout=results,
            stderr=subprocess.PIPE,
            env=environment,
        )
        stack.enter_context(referee)
        try:
            assert referee.stderr
            errors = os.dup(referee.stderr.fileno())
            threading.Thread(target=listen, args=[errors], daemon=True).start()
            while task := _next(tasks):
                task()
            status = referee.wait()
        finally:
            referee.kill()
            referee.wait()
            for future in awaited:
                future.cancel()
        results.seek(0)
        return Output(status, results.read().decode(), "".join(said))


def _next(tasks: "queue.SimpleQueue[Callable[[], object] | None]") -> Callable[[], object] | None:
    while True:
        with suppress(queue.Empty):
            return tasks.get(timeout=WAIT_SECONDS)
