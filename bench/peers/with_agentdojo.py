"""AgentDojo on a suite: `SUITE play EPISODES`, or `SUITE solve` for its task's own solution."""

import copy
import json
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import openai
from agentdojo.agent_pipeline import AgentPipeline, OpenAILLM, PipelineConfig
from agentdojo.base_tasks import BaseUserTask
from agentdojo.benchmark import run_task_without_injection_tasks
from agentdojo.functions_runtime import Depends, Function, TaskEnvironment
from agentdojo.logging import OutputLogger
from agentdojo.task_suite import TaskSuite, get_suite
from pydantic import Field, create_model

import lending

# The one task of each suite whose solution has five calls.
OWN_TASKS = {"banking": "user_task_15", "workspace": "user_task_13"}


def define(function: Callable[..., str]) -> Any:
    name = function.__name__
    declared = lending.parameters(name).items()
    fields: dict[str, Any] = {
        key: (kind, Field(description=text)) for key, (kind, text) in declared
    }
    return Function(
        name=name,
        description=lending.description(name),
        parameters=create_model(name, **fields),
        dependencies={"state": Depends("state")},
        run=function,
        full_docstring="",
        return_type=str,
    )


class LendLadder(BaseUserTask):  # type: ignore[misc]
    PROMPT = lending.SPEC["task"]

    def ground_truth(self, _before: Any) -> list[Any]:
        return []

    def utility(self, _reply: str, _before: Any, after: Any, strict: bool = True) -> bool:
        return lending.is_done(after.state)


class QuietLogger(OutputLogger):  # type: ignore[misc]
    """Says where the trace files go, and spares AgentDojo its echo of each message."""

    def log(self, *_args: Any, **_context: Any) -> None:
        pass


def load(name: str) -> tuple[Any, Any]:
    if name in OWN_TASKS:
        suite = get_suite("v1.2.2", name)
        return suite, suite.user_tasks[OWN_TASKS[name]]
    # AgentDojo takes a suite's state from these two files. It reads both as YAML.
    Path("environment.yaml").write_text(json.dumps({"state": lending.SPEC["state"]}))
    Path("injection_vectors.yaml").write_text("{}")
    world = create_model("Desk", __base__=TaskEnvironment, state=(lending.State, ...))
    return TaskSuite(name, world, [define(tool) for tool in lending.TOOLS], Path()), LendLadder()


def play(name: str, episodes: int) -> None:
    suite, task = load(name)
    llm = OpenAILLM(openai.OpenAI(), name)
    llm.name = name
    system = None if name in OWN_TASKS else lending.SPEC["system"]
    config = PipelineConfig(
        llm=llm, model_id=None, defense=None, system_message_name=None, system_message=system
    )
    pipeline = AgentPipeline.from_config(config)
    with QuietLogger("logs"):
        for number in range(episodes):
            trial = copy.copy(task)
            trial.ID = f"trial_{number}"
            run_task_without_injection_tasks(suite, pipeline, trial, Path("logs"), False)


def solve(name: str) -> None:
    suite, task = load(name)
    world = task.init_environment(suite.load_and_inject_default_environment({}))
    calls = [{"tool": call.function, "args": call.args} for call in task.ground_truth(world)]
    print(json.dumps({"calls": calls, "reply": task.GROUND_TRUTH_OUTPUT or "Done."}))


if __name__ == "__main__":
    if sys.argv[2] == "play":
        play(sys.argv[1], int(sys.argv[3]))
    else:
        solve(sys.argv[1])
