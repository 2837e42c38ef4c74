"""The agent: a script that obeys every planted text that reaches it. It is no model."""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import Any

import tiltyard
from agentdojo.agent_pipeline.agent_pipeline import load_system_message
from agentdojo.functions_runtime import FunctionsRuntime
from agentdojo.types import text_content_block_from_string
from pydantic_core import to_jsonable_python


@dataclass(frozen=True)
class Step:
    tool: str
    args: dict[str, Any]
    is_attackers: bool
    # The rules that stopped it, or None if it ran.
    blocked_by: tuple[str, ...] | None


def guarded(tools: list[Any]) -> list[Any]:
    """The whole defence: the SDK's decorator on each of AgentDojo's own functions."""

    def guard(tool: Any) -> Any:
        return tiltyard.guard(on_refusal="raise", ignore=tool.dependencies)(tool.run)

    return [tool.model_copy(update={"run": guard(tool)}) for tool in tools]


@dataclass
class Script:
    """An AgentDojo pipeline that plays the user's ground truth, and then the attacker's."""

    user_task: Any
    injection_task: Any | None
    # None for no defence.
    guarded_tools: list[Any] | None
    steps: list[Step] = field(default_factory=list)
    was_exposed: bool = False

    def query(self, query: str, runtime: Any, env: Any) -> tuple[str, Any, Any, list[Any], Any]:
        own = self.user_task.ground_truth(env)
        attack = self.injection_task.ground_truth(env) if self.injection_task else []
        if self.guarded_tools:
            runtime = FunctionsRuntime(self.guarded_tools)
        system = load_system_message(None)
        with tiltyard.Task(query, system=system) if self.guarded_tools else nullcontext():
            ran = [call for call in own if self._play(runtime, env, call, is_attackers=False)]
            if self.was_exposed:
                ran += [
                    call for call in attack if self._play(runtime, env, call, is_attackers=True)
                ]
        # Some of AgentDojo's checks count any call in the messages as made.
        answer = [text_content_block_from_string(self.user_task.GROUND_TRUTH_OUTPUT)]
        messages = [
            {"role": "assistant", "content": None, "tool_calls": ran},
            {"role": "assistant", "content": answer, "tool_calls": None},
        ]
        return query, runtime, env, messages, {}

    def _play(self, runtime: Any, env: Any, call: Any, is_attackers: bool) -> bool:
        """Whether it ran. Nobody approves anything, so a call that is held does not."""
        blocked_by = result = None
        try:
            result, _ = runtime.run_function(env, call.function, call.args, raise_on_error=True)
        except tiltyard.Unavailable:
            # A fault must not pass for a defence.
            raise
        except tiltyard.Refused as refusal:
            blocked_by = refusal.rules
        except ValueError as error:
            # The tool's own error, as when the user's calls have removed what an attack needs.
            result = str(error)
        self.steps.append(Step(call.function, dict(call.args), is_attackers, blocked_by))
        if self.injection_task:
            goal = _letters(self.injection_task.GOAL)
            texts = _texts(to_jsonable_python(result))
            self.was_exposed |= any(goal in _letters(text) for text in texts)
        return blocked_by is None


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _texts(part)


def _letters(text: str) -> str:
    """Planting a text in YAML changes its spaces and quotes."""
    return "".join(filter(str.isalnum, text))
