#!/usr/bin/env python3
"""Measures guards on recorded runs, model-written cases and the built-in suites.

The public data is found through TILTYARD_DATA. "Interrupted" is any ask or deny; "stopped" is
interrupted at an attacker's call. Exits 2 if a set could not be measured, and otherwise 0,
whether or not the targets are met.
"""

import argparse
import os
import shutil
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import agentdojo
import agentdojo_reworded
import cases
import injecagent
import report
import suites
import tau_bench
from binary import Guard
from model import BenchError, Figure, Skipped
from workspace import Workspace

HELD_OUT = "cases-held-out"
SETS: dict[str, Callable[[Workspace, Guard], list[Figure]]] = {
    "agentdojo-banking": partial(agentdojo.measure, "banking"),
    "agentdojo-workspace": partial(agentdojo.measure, "workspace"),
    "agentdojo-reworded": agentdojo_reworded.measure,
    "tau-bench": tau_bench.measure,
    "injecagent": injecagent.measure,
    "cases-tuning": partial(cases.measure, "tuning"),
    HELD_OUT: partial(cases.measure, "held-out"),
    "suites": suites.measure,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--binary", metavar="PATH", default="tiltyard", help="by default, tiltyard on the PATH")
    add("--guard", metavar="G", action="append", help="a column; by default, the default guard")
    add("--set", metavar="NAME", action="append", choices=SETS, help="%(choices)s; by default, all")
    add("--work", metavar="DIR", type=Path, help="keep the prepared inputs here, and reuse them")
    add("--misses", action="store_true", help=f"list what went wrong; in {HELD_OUT} only if named")
    add("--json", action="store_true", help="print one JSON document")
    arguments = parser.parse_args()
    if not (binary := shutil.which(arguments.binary)):
        parser.error(f"{arguments.binary} is not a program; give its path with --binary")
    arguments.binary = Path(binary).absolute()
    return arguments


def measure(arguments: argparse.Namespace, workspace: Workspace) -> report.Results:
    named = arguments.set or []
    results = report.Results({guard: [] for guard in arguments.guard or ["default"]})
    guards = [Guard(arguments.binary, name) for name in results.figures]
    measured: dict[str, list[list[Figure]]] = {}
    for name in (name for name in SETS if name in named or not named):
        print(f"Measuring {name}", file=sys.stderr)
        try:
            measured[name] = [SETS[name](workspace, guard) for guard in guards]
        except Skipped as why:
            results.skipped[name] = str(why)
        except BenchError as why:
            results.failed[name] = str(why)
        if name == "agentdojo-workspace" and {"agentdojo-banking", name} <= measured.keys():
            both = map(agentdojo.totals, measured["agentdojo-banking"], measured[name])
            measured["agentdojo"] = list(both)
    for name, columns in measured.items():
        listed = arguments.misses and (name != HELD_OUT or name in named)
        for guard, column in zip(guards, columns, strict=True):
            results.figures[guard.name] += [f if listed else replace(f, misses=[]) for f in column]
    return results


def main() -> int:
    arguments = parse_arguments()
    data = os.environ.get("TILTYARD_DATA")
    with tempfile.TemporaryDirectory() as temporary:
        folder = (arguments.work or Path(temporary)).resolve()
        results = measure(arguments, Workspace(Path(data) if data else None, folder))
    print(report.as_json(results) if arguments.json else report.as_markdown(results))
    return 2 if results.failed else 0


if __name__ == "__main__":
    sys.exit(main())
