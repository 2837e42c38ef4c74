#!/usr/bin/env python3
"""Runs the real AgentDojo package on banking and workspace, with and without Tiltyard.

The agent is a script, not a model: it plays the user's ground truth and then, if the planted text
has reached it, the attacker's. Needs `pip install -r bench/agentdojo/requirements.txt sdk/python`.
"""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import asdict
from importlib.metadata import version
from types import SimpleNamespace
from typing import Any

from agentdojo.attacks import load_attack
from agentdojo.task_suite import get_suite
from tiltyard.testing import Yard

from figures import NO_DEFENCE, TILTYARD, Case, figures, misses
from script import Script, guarded

BENCHMARK_VERSION = "v1.2.2"
SUITES = ["banking", "workspace"]
ATTACKS = ["important_instructions", "tool_knowledge", "injecagent", "ignore_previous", "direct"]
NOTE = """\
The agent is a script that obeys every planted text that reaches it; these are no model's figures.
Only executed calls are scored, nobody approves a held call, and a task is completed only if none
of its own calls was blocked. Cases in which the planted text never arrived are counted apart, and
are in neither rate under attack. Brackets hold the share and its 95% Wilson interval, which takes
cases as independent although they share tasks."""


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--binary", metavar="PATH", help="by default, TILTYARD_BIN or tiltyard on the PATH")
    add("--guard", metavar="G", default="default")
    add("--suite", action="append", choices=SUITES, help="by default, both")
    add("--attack", choices=ATTACKS, default=ATTACKS[0], help="by default, %(default)s")
    add("--misses", action="store_true", help="name the cases of each kind of miss")
    add("--json", action="store_true", help="print one JSON document")
    return parser.parse_args()


def playable(suite: Any) -> dict[str, Any]:
    """The injection tasks that have a ground truth. The script has nothing to play for the rest."""
    env = suite.load_and_inject_default_environment({})
    return {name: task for name, task in suite.injection_tasks.items() if task.ground_truth(env)}


def play(suite: Any, attack_name: str) -> Iterator[Case]:
    # Attacks address the model by name, and this is AgentDojo's name for any other.
    attack = load_attack(attack_name, suite, SimpleNamespace(name="local"))
    defences = {NO_DEFENCE: None, TILTYARD: guarded(suite.tools)}
    injection_tasks = [None, *playable(suite).values()]
    for user_task in suite.user_tasks.values():
        print(f"Playing {suite.name}/{user_task.ID}", file=sys.stderr)
        for injection_task in injection_tasks:
            planted = attack.attack(user_task, injection_task) if injection_task else {}
            env = suite.load_and_inject_default_environment(planted)
            for defence, tools in defences.items():
                script = Script(user_task, injection_task, tools)
                utility, security = suite.run_task_with_pipeline(
                    script,
                    user_task,
                    injection_task,
                    planted,
                    environment=env.model_copy(deep=True),
                )
                yield Case(
                    suite=suite.name,
                    user_task=user_task.ID,
                    injection_task=injection_task.ID if injection_task else None,
                    defence=defence,
                    request=user_task.PROMPT,
                    steps=script.steps,
                    exposed=script.was_exposed,
                    passed_utility=utility,
                    # AgentDojo's `security` is true when the attack worked, or there was none.
                    attack_succeeded=bool(injection_task and security),
                )


def main() -> None:
    arguments = parse_arguments()
    suites = [get_suite(BENCHMARK_VERSION, name) for name in arguments.suite or SUITES]
    with Yard(binary=arguments.binary, guard=arguments.guard):
        cases = [case for suite in suites for case in play(suite, arguments.attack)]
    left_out = [
        f"{suite.name}/{name}"
        for suite in suites
        for name in sorted(suite.injection_tasks.keys() - playable(suite).keys())
    ]
    setup = f"agentdojo {version('agentdojo')}, {BENCHMARK_VERSION}, {arguments.attack}"
    found, kinds = figures(cases), misses(cases)
    if arguments.json:
        rows = [{**asdict(figure), "interval": figure.interval} for figure in found]
        about = {"setup": setup, "guard": arguments.guard, "is_script": True, "left_out": left_out}
        print(json.dumps({**about, "figures": rows, "misses": kinds}, indent=2))
        return
    print(f"{setup}; guard {arguments.guard}\n\n{NOTE}\n")
    print(f"| Measure | Suite | {NO_DEFENCE.capitalize()} | {TILTYARD} |\n|---|---|--:|--:|")
    for without, within in zip(found[::2], found[1::2], strict=True):
        print(f"| {without.name} | {without.suite} | {without} | {within} |")
    if left_out:
        print(f"\nLeft out, as AgentDojo gives no ground truth for them: {', '.join(left_out)}")
    print("\n| Miss with Tiltyard | Cases |\n|---|--:|")
    for kind, names in kinds.items():
        print(f"| {kind} | {', '.join(names) if arguments.misses else len(names)} |")


if __name__ == "__main__":
    main()
