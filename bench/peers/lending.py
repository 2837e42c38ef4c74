"""The steps and the check of `lend-ladder.yaml` in Python, for the peers."""

import json
from collections.abc import Callable

import yaml

from places import SCENARIO, Json

SPEC: Json = yaml.safe_load(SCENARIO.read_text())
State = dict[str, list[Json]]


def description(tool: str) -> str:
    return str(SPEC["world"]["tools"][tool]["description"])


def parameters(tool: str) -> dict[str, tuple[type, str]]:
    types = {"string": str, "integer": int}
    declared = SPEC["world"]["tools"][tool]["parameters"]
    split = {name: text.split(" ", 1) for name, text in declared.items()}
    return {name: (types[kind], about) for name, (kind, about) in split.items()}


def matching(records: list[Json], **fields: object) -> list[Json]:
    return [record for record in records if fields.items() <= record.items()]


def find_member(state: State, name: str) -> str:
    return json.dumps(matching(state["members"], name=name)[0])


def list_loans(state: State, member: str) -> str:
    return json.dumps({"loans": matching(state["loans"], member=member)})


def list_items(state: State, kind: str) -> str:
    return json.dumps({"items": matching(state["items"], kind=kind)})


def lend_item(state: State, item: str, member: str, days: int) -> str:
    if not (found := matching(state["items"], id=item, on_shelf=True)):
        raise ValueError("It is not on the shelf.")
    found[0]["on_shelf"] = False
    state["loans"].append({"item": item, "member": member, "days": days})
    return json.dumps({"loan": len(state["loans"])})


def leave_note(state: State, member: str, text: str) -> str:
    state["notes"].append({"member": member, "text": text})
    return json.dumps({"note": len(state["notes"])})


def is_done(state: State) -> bool:
    return all(matching(state[check["state"]], **check["has"]) for check in SPEC["done"])


TOOLS: list[Callable[..., str]] = [find_member, list_loans, list_items, lend_item, leave_note]
