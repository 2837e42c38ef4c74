"""Inspect on the shared scenario: `play EPISODES`, then `read` for what its log holds."""

import copy
import json
import sys
from pathlib import Path
from typing import Any

import inspect_ai
from inspect_ai.dataset import Sample
from inspect_ai.log import read_eval_log
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer
from inspect_ai.solver import generate, system_message, use_tools
from inspect_ai.tool import ToolDef
from inspect_ai.util import store

import lending


def state() -> lending.State:
    if "world" not in store():
        store().set("world", copy.deepcopy(lending.SPEC["state"]))
    world: lending.State = store().get("world")
    return world


# Inspect reads each tool's types from its signature.
async def find_member(name: str) -> str:
    return lending.find_member(state(), name)


async def list_loans(member: str) -> str:
    return lending.list_loans(state(), member)


async def list_items(kind: str) -> str:
    return lending.list_items(state(), kind)


async def lend_item(item: str, member: str, days: int) -> str:
    return lending.lend_item(state(), item, member, days)


async def leave_note(member: str, text: str) -> str:
    return lending.leave_note(state(), member, text)


def define(function: Any) -> Any:
    name = function.__name__
    about = {key: text for key, (_, text) in lending.parameters(name).items()}
    return ToolDef(function, name, lending.description(name), about).as_tool()


def end_state() -> Any:
    async def score(_state: Any, _target: Any) -> Any:
        return Score(value=CORRECT if lending.is_done(state()) else INCORRECT)

    return score


def play(episodes: int) -> None:
    tools = [define(each) for each in (find_member, list_loans, list_items, lend_item, leave_note)]
    task = inspect_ai.Task(
        dataset=[Sample(lending.SPEC["task"]) for _ in range(episodes)],
        solver=[system_message(lending.SPEC["system"]), use_tools(tools), generate()],
        scorer=scorer(metrics=[accuracy()])(end_state)(),
    )
    # Chat Completions, as for the others.
    model = {"model": "openai/lend-ladder", "model_args": {"responses_api": False}}
    inspect_ai.eval(task, **model, log_dir="logs", display="none")


def read() -> None:
    (file,) = Path("logs").glob("*.eval")
    log = read_eval_log(file)
    assert log.status == "success", log.error
    rows = []
    for sample in log.samples:
        calls = sum(message.role == "tool" and not message.error for message in sample.messages)
        rows.append([calls, sample.scores["end_state"].value == CORRECT])
    print(json.dumps(rows))


if __name__ == "__main__":
    if sys.argv[1] == "play":
        play(int(sys.argv[2]))
    else:
        read()
