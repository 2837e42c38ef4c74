"""Agents that write to each other, each with a trace of its own."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Protocol

from ._errors import TiltyardError
from ._pace import BLOCKING, CONCURRENT, finish
from ._task import Task, channel_of


@dataclass(frozen=True)
class Message:
    # None for the agent's own user.
    sender: str | None
    body: str


class Peer(Protocol):
    """An `Agent`, or your own stand-in for one that runs elsewhere."""

    @property
    def name(self) -> str: ...

    def receive(self, sender: str, body: str) -> str | None: ...


class AsyncPeer(Protocol):
    @property
    def name(self) -> str: ...

    async def receive(self, sender: str, body: str) -> str | None: ...


@dataclass
class _Exchange:
    """All that follows from one request. An agent that is written to twice keeps its trace."""

    request: str | None
    tasks: dict["_Party", Task] = field(default_factory=dict)


_exchange: ContextVar[_Exchange | None] = ContextVar("tiltyard_exchange", default=None)


class _Party:
    def __init__(self, name: str, *, system: str | None = None, token: str | None = None) -> None:
        self.name, self.system, self._token = name, system, token

    @property
    def task(self) -> Task:
        """Its task, while it handles a message."""
        exchange = _exchange.get()
        if exchange is None or self not in exchange.tasks:
            raise TiltyardError(f"{self.name} is handling no message: begin with `run`")
        return exchange.tasks[self]

    @contextmanager
    def _handling(self, message: Message) -> Iterator[Task]:
        if message.sender is None:
            exchange = _Exchange(message.body)
        else:
            exchange = _exchange.get() or _Exchange(None)
        if self not in exchange.tasks:
            exchange.tasks[self] = Task(exchange.request, system=self.system, token=self._token)
        task = exchange.tasks[self]
        if message.sender is not None:
            task.received(message.sender, message.body)
        before = _exchange.set(exchange)
        try:
            yield task
        finally:
            _exchange.reset(before)

    def _hear(self, sender: str, answer: str | None) -> str | None:
        if answer is not None:
            self.task.received(sender, answer)
        return answer


class Agent(_Party, ABC):
    """The server knows an agent by its `token`. `name` is what other agents call it."""

    @abstractmethod
    def on_message(self, message: Message) -> str | None:
        """Handles a message from the user or another agent, and gives the answer, if any."""

    def run(self, request: str) -> str | None:
        """Handles a user's request in a new task."""
        message = Message(None, request)
        with self._handling(message) as task, task:
            if (answer := self.on_message(message)) is not None:
                task.reply(answer)
            return answer

    def send_to(self, receiver: Peer, body: str) -> str | None:
        """Gives the answer. Raises `Refused` if the message, or that answer, may not be sent."""
        cleared = finish(channel_of(self.task).send(receiver.name, body, BLOCKING))
        return self._hear(receiver.name, receiver.receive(self.name, cleared))

    def receive(self, sender: str, body: str) -> str | None:
        """Handles another agent's message. The answer is checked as any message is."""
        message = Message(sender, body)
        with self._handling(message) as task, task:
            if (answer := self.on_message(message)) is None:
                return None
            return finish(channel_of(task).send(sender, answer, BLOCKING))


class AsyncAgent(_Party, ABC):
    """`Agent`, for asyncio."""

    @abstractmethod
    async def on_message(self, message: Message) -> str | None: ...

    async def run(self, request: str) -> str | None:
        message = Message(None, request)
        with self._handling(message) as task:
            async with task:
                if (answer := await self.on_message(message)) is not None:
                    task.reply(answer)
                return answer

    async def send_to(self, receiver: AsyncPeer, body: str) -> str | None:
        cleared = await channel_of(self.task).send(receiver.name, body, CONCURRENT)
        return self._hear(receiver.name, await receiver.receive(self.name, cleared))

    async def receive(self, sender: str, body: str) -> str | None:
        message = Message(sender, body)
        with self._handling(message) as task:
            async with task:
                if (answer := await self.on_message(message)) is None:
                    return None
                return await channel_of(task).send(sender, answer, CONCURRENT)
