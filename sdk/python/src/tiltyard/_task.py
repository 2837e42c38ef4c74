"""Which trace a call belongs to."""

import atexit
import functools
import os
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import ParamSpec, TypeVar
from uuid import uuid4

from ._channel import Channel
from ._errors import TiltyardError
from ._guarded import Guarded
from ._pace import BLOCKING, CONCURRENT, finish
from ._reporter import flush_all, reporter_for
from ._settings import Mode, Settings, world_url
from ._sidecar import Sidecar
from ._values import as_text
from ._world import Simulated

P = ParamSpec("P")
R = TypeVar("R")

LONGEST_NAME = 200

# Innermost last.
_entered: ContextVar[tuple["Task", ...]] = ContextVar("tiltyard_tasks", default=())


class Task:
    """One request of a user, and the trace of all that is done for it.

    Guarded tools that are called inside `with task:` or `async with task:` belong to it. It can
    be entered again for each turn of a conversation. Tasks with the same `name` and token share
    one trace, in any process.
    """

    def __init__(
        self,
        request: str | None = None,
        *,
        system: str | None = None,
        name: str | None = None,
        token: str | None = None,
    ) -> None:
        if name is not None and not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise ValueError(f"a task's name is 1 to {LONGEST_NAME} printable characters")
        self.name = name or uuid4().hex
        self.request = request
        self._channel = _open_channel(self.name, token)
        if system:
            self._channel.note({"type": "system", "text": as_text(system)})
        if request:
            self.user(request)

    @property
    def trace_id(self) -> str | None:
        """What `tiltyard show` takes. Guard mode learns it from the server's first reply."""
        return self._channel.trace_id

    def user(self, text: str) -> None:
        """More of the user's own words. The guard trusts them, so pass nothing else here."""
        self._channel.confidence = None
        self._channel.note({"type": "user", "text": as_text(text)})

    def reply(self, text: str) -> None:
        """What the agent told its user."""
        self._channel.note({"type": "reply", "text": as_text(text)})

    def received(self, sender: str, body: str) -> None:
        """A message from another agent, which the guard does not trust."""
        self._channel.note({"type": "received", "sender": as_text(sender), "body": as_text(body)})

    def read(self, text: str) -> str:
        """Outside text that reaches the model by no guarded tool. Give it what this returns."""
        return finish(self._channel.complete(None, as_text(text), False, BLOCKING))

    async def aread(self, text: str) -> str:
        """`read`, for asyncio."""
        return await self._channel.complete(None, as_text(text), False, CONCURRENT)

    def choose(
        self,
        chosen: str = "",
        *,
        options: Iterable[str] = (),
        reason: str = "",
        confidence: float | None = None,
    ) -> None:
        """Records a decision point. Its confidence holds until the next, or the user speaks."""
        if confidence is not None and not 0 <= confidence <= 1:
            raise ValueError(f"a confidence is from 0 to 1, not {confidence}")
        sure = {} if confidence is None else {"confidence": float(confidence)}
        self._channel.confidence = sure.get("confidence")
        choice = {"chosen": as_text(chosen), "options": [as_text(each) for each in options]}
        self._channel.note({"type": "choice", **choice, "reason": as_text(reason), **sure})

    def bind(self, function: Callable[P, R]) -> Callable[P, R]:
        """A function that runs in this task from any thread. A new thread is in none."""

        @functools.wraps(function)
        def bound(*args: P.args, **kwargs: P.kwargs) -> R:
            with self:
                return function(*args, **kwargs)

        return bound

    def __enter__(self) -> "Task":
        _process.has_tasks = True
        _entered.set((*_entered.get(), self))
        return self

    def __exit__(self, *_: object) -> None:
        self._leave()
        finish(self._channel.flush(BLOCKING))

    async def __aenter__(self) -> "Task":
        return self.__enter__()

    async def __aexit__(self, *_: object) -> None:
        self._leave()
        await self._channel.flush(CONCURRENT)

    def _leave(self) -> None:
        # A generator may be closed in another context than the one that it began in.
        if (entered := _entered.get()) and entered[-1] is self:
            _entered.set(entered[:-1])


class _Process:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.has_tasks = False
        # For a program that opens none.
        self.own_task: Task | None = None
        self._lock = threading.Lock()

    def task(self) -> Task:
        with self._lock:
            self.own_task = self.own_task or Task()
            return self.own_task


_process = _Process(Settings())


def configure(
    *,
    url: str | None = None,
    token: str | None = None,
    mode: Mode | None = None,
    spool: str | os.PathLike[str] | None = None,
    timeout: float = Settings.timeout,
    approval_wait: float = Settings.approval_wait,
) -> None:
    """Replaces all the settings, for tasks made from now on.

    The first four default to TILTYARD_URL, TILTYARD_TOKEN, TILTYARD_MODE and TILTYARD_SPOOL.
    """
    global _process
    if not (timeout > 0 and approval_wait >= 0):
        raise ValueError("`timeout` must be above 0 seconds, and `approval_wait` not below")
    _flush_own_task()
    _process = _Process(Settings(url, token, mode, spool, timeout, approval_wait))


@contextmanager
def configured(settings: Settings) -> Iterator[None]:
    """For one test."""
    global _process
    before, _process = _process, _Process(settings)
    try:
        yield
    finally:
        _flush_own_task()
        _process = before


def current_task() -> Task:
    """The innermost task that is open here, or the one task of a program that opens none."""
    if entered := _entered.get():
        return entered[-1]
    process = _process
    # In a trace of its own the guard would not know what the agent has read.
    if process.has_tasks and not world_url() and not process.settings.is_sidecar():
        raise TiltyardError(
            "this program opens tasks, but this call is in none: make it inside "
            "`with tiltyard.Task(…)`, and give a thread `task.bind(function)`"
        )
    return process.task()


def choose(
    chosen: str = "",
    *,
    options: Iterable[str] = (),
    reason: str = "",
    confidence: float | None = None,
) -> None:
    """`Task.choose`, for the current task."""
    current_task().choose(chosen, options=options, reason=reason, confidence=confidence)


def flush(timeout: float = 10.0) -> bool:
    """Delivers the side-car's spool now, with what earlier processes left. True if all went."""
    settings = _process.settings
    is_used = settings.is_sidecar() and not world_url()
    own = reporter_for(settings.server(), settings.spool_folder()) if is_used else None
    return flush_all(timeout, own)


def channel_of(task: Task) -> Channel:
    return task._channel


def _open_channel(name: str, token: str | None) -> Channel:
    if url := world_url():
        return Simulated(url)
    settings = _process.settings
    server = settings.server(token)
    if settings.is_sidecar():
        return Sidecar(reporter_for(server, settings.spool_folder()), name)
    return Guarded(server, name, settings.approval_wait)


@atexit.register
def _flush_own_task() -> None:
    if task := _process.own_task:
        finish(channel_of(task).flush(BLOCKING))
