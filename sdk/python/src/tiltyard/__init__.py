"""Guard, record and test an LLM agent's tools with Tiltyard."""

from ._agent import Agent, AsyncAgent, AsyncPeer, Message, Peer
from ._errors import Held, Refused, ResultWithheld, TiltyardError, ToolError, Unavailable
from ._guard import guard
from ._task import Task, choose, configure, current_task, flush

__all__ = [
    "Agent",
    "AsyncAgent",
    "AsyncPeer",
    "Held",
    "Message",
    "Peer",
    "Refused",
    "ResultWithheld",
    "Task",
    "TiltyardError",
    "ToolError",
    "Unavailable",
    "choose",
    "configure",
    "current_task",
    "flush",
    "guard",
]
