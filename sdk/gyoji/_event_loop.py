"""Runs the coroutines of `async` seats side by side, even if the caller has a loop of its own."""

import asyncio
import threading
from collections.abc import Awaitable
from concurrent.futures import Future
from functools import cache
from typing import TypeVar

T = TypeVar("T")


@cache
def _loop() -> asyncio.AbstractEventLoop:
    # It lasts as long as the process, since an HTTP client keeps to the loop that first used it.
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="gyoji seats", daemon=True).start()
    return loop


def start(work: Awaitable[T]) -> "Future[T]":
    async def finish() -> T:
        try:
            return await work
        except (SystemExit, KeyboardInterrupt) as fault:
            # Either would stop the loop, and leave every other seat waiting.
            raise RuntimeError(f"an async seat raised {fault!r}") from fault

    return asyncio.run_coroutine_threadsafe(finish(), _loop())
