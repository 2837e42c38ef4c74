"""The way from one task to its trace. There is one kind for each mode."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import BoundArguments
from typing import Any

from ._errors import Refused, log
from ._http import Json
from ._pace import Pace
from ._tool import Tool
from ._values import Opaque

# Every guarded tool in the process, by name. Offering them all keeps the list the same from call
# to call, and among the processes of one program.
TOOLS: dict[str, Tool] = {}

# The guard takes a message to another agent as a call of this tool.
MESSAGE_SPEC = {
    "name": "send_message",
    "description": "Send a message to another agent.",
    "parameters": {
        "type": "object",
        "properties": {"receiver": {"type": "string"}, "body": {"type": "string"}},
        "required": ["receiver", "body"],
    },
}


@dataclass(frozen=True)
class Run:
    """Run the function with these arguments, and hand in what comes of it."""

    id: str
    args: tuple[Any, ...] = ()
    kwargs: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Answer:
    """The function is not to run. This stands in for its result."""

    value: object


@dataclass(frozen=True)
class Call:
    tool: Tool
    args: tuple[Any, ...]
    kwargs: Mapping[str, Any]
    # Whether the caller takes text in place of a result of its own type.
    takes_text: bool
    approval_wait: float | None


class Channel(ABC):
    # The agent's latest word on how sure it is.
    confidence: float | None = None
    trace_id: str | None = None
    stops_calls = True

    @abstractmethod
    def note(self, event: Json) -> None:
        """Never waits."""

    @abstractmethod
    async def flush(self, pace: Pace) -> None:
        """Does what must be done before the task is left. It never raises."""

    @abstractmethod
    async def begin(self, call: Call, pace: Pace) -> Run | Answer: ...

    @abstractmethod
    async def complete(self, run: Run | None, content: str, is_error: bool, pace: Pace) -> str:
        """Gives what the agent may read of a result, or with no `run` of outside text."""

    @abstractmethod
    def give_up(self, run: Run, why: str) -> None:
        """For a call that will have no result. It never waits."""

    @abstractmethod
    async def send(self, receiver: str, body: str, pace: Pace) -> str:
        """Gives the message as it may be sent."""


def checked_arguments(tool: Tool, bound: BoundArguments) -> dict[str, Json]:
    name = tool.name
    try:
        return tool.checked(bound)
    except Opaque as why:
        log.error("%s: %s. If the model does not choose it, list it in `ignore`.", name, why)
        raise Refused(f"Your call to {name} was not run: {why}.") from None


def offering(offered: Mapping[str, Json], spec: Json) -> dict[str, Json]:
    """The tools to have on record for a call of this one. Two functions may share a name."""
    known = {name: tool.spec for name, tool in list(TOOLS.items())}
    return {**known, **offered, spec["name"]: spec}


def tools_event(specs: Mapping[str, Json]) -> Json:
    return {"type": "tools", "tools": list(specs.values())}
