"""Lets one piece of code serve both blocking callers and asyncio.

It is written as a coroutine that waits only through a `Pace`. Under `BLOCKING` nothing ever
suspends, so `finish` can run it with no event loop.
"""

import asyncio
import time
from collections.abc import Callable, Coroutine
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Pace(Protocol):
    async def run(self, work: Callable[[], T], if_unwanted: Callable[[T], None] | None = None) -> T:
        """The work is always finished. If nobody waits for it by then, `if_unwanted` gets it."""

    async def sleep(self, seconds: float) -> None: ...


class _Blocking:
    async def run(self, work: Callable[[], T], if_unwanted: Callable[[T], None] | None = None) -> T:
        return work()

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)


class _Concurrent:
    async def run(self, work: Callable[[], T], if_unwanted: Callable[[T], None] | None = None) -> T:
        def settle(done: asyncio.Future[T]) -> None:
            if not done.cancelled() and done.exception() is None and if_unwanted:
                if_unwanted(done.result())

        future = asyncio.get_running_loop().run_in_executor(None, work)
        try:
            return await asyncio.shield(future)
        except asyncio.CancelledError:
            future.add_done_callback(settle)
            raise

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)


BLOCKING: Pace = _Blocking()
CONCURRENT: Pace = _Concurrent()


def finish(coroutine: Coroutine[Any, Any, T]) -> T:
    try:
        coroutine.send(None)
    except StopIteration as stop:
        result: T = stop.value
        return result
    coroutine.close()
    raise RuntimeError("blocking code tried to await")
