#!/usr/bin/env python3
"""Times `tiltyard hook` from start to exit, early and late in one long session.

The session reads this repository's own files, edits them and runs commands, so that its results
have the size and the vocabulary of real ones. Every event gets a process of its own.
"""

import argparse
import json
import random
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WINDOW = 50
COMMANDS = [
    "cargo test --workspace 2>&1 | tail -60",
    "git diff HEAD~1 -- {}",
    "grep -n 'fn ' {} | head -40",
    "cargo fmt && cargo clippy --all-targets -- -D warnings",
]

Json = dict[str, object]


@dataclass(frozen=True)
class Timing:
    wall_ms: float
    cpu_ms: float


@dataclass(frozen=True)
class Call:
    tool: str
    arguments: Json
    response: Json
    result_bytes: int


def timed(command: list[str], event: Json) -> Timing:
    text = json.dumps(event).encode()
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(command, input=text, capture_output=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode != 0 and not done.stderr.startswith(b"Held for approval"):
        raise SystemExit(f"the hook exited {done.returncode}: {done.stderr.decode()}")
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Timing(wall * 1000, cpu * 1000)


def calls(count: int) -> Iterator[Call]:
    chance = random.Random(1)
    files = sorted([*ROOT.glob("crates/*/src/**/*.rs"), *ROOT.glob("docs/*.md")])
    for _ in range(count):
        file, kind = chance.choice(files), chance.random()
        path, text = f"/home/dev/app/{file.relative_to(ROOT)}", file.read_text(encoding="utf-8")
        if kind < 0.4:
            read: Json = {"type": "text", "file": {"filePath": path, "content": text}}
            yield Call("Read", {"file_path": path}, read, len(text))
        elif kind < 0.6:
            edit: Json = {"file_path": path, "old_string": text[:300], "new_string": text[:500]}
            edited: Json = {"filePath": path, "structuredPatch": [], "originalFile": text}
            yield Call("Edit", edit, edited, 0)
        else:
            command, output = chance.choice(COMMANDS).format(path), text[-2500:]
            ran: Json = {"stdout": output, "stderr": "", "interrupted": False}
            yield Call("Bash", {"command": command}, ran, len(output))


def row(name: str, timings: list[Timing]) -> str:
    columns = ([each.wall_ms for each in timings], [each.cpu_ms for each in timings])
    cuts = [statistics.quantiles(column, n=20, method="inclusive") for column in columns]
    return f"| {name} | " + " | ".join(f"{cut[9]:.1f} | {cut[18]:.1f}" for cut in cuts) + " |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", metavar="PATH", default="tiltyard")
    parser.add_argument("--calls", metavar="N", type=int, default=500, help="at least 100")
    options = parser.parse_args()
    if not (binary := shutil.which(options.binary)) or options.calls < 2 * WINDOW:
        parser.error("give a program with --binary, and at least 100 calls")

    before, after, idle, read = [], [], [], 0
    with tempfile.TemporaryDirectory() as home:

        def send(session: str, name: str, fields: Json) -> Timing:
            common = {"session_id": session, "hook_event_name": name, "cwd": "/home/dev/app"}
            return timed([binary, "hook", "--home", home], common | fields)

        prompt: Json = {"prompt": "Fix the failing tests, and tidy up what you touch"}
        first = [send(str(session), "UserPromptSubmit", prompt) for session in range(WINDOW)]
        for number, call in enumerate(calls(options.calls)):
            fields: Json = {"tool_use_id": str(number), "tool_name": call.tool}
            fields["tool_input"] = call.arguments
            before.append(send("0", "PreToolUse", fields))
            after.append(send("0", "PostToolUse", fields | {"tool_response": call.response}))
            idle.append(timed([binary, "--version"], {}))
            read += call.result_bytes

    late = f"calls {options.calls - WINDOW + 1} to {options.calls}"
    print(f"{options.calls} calls, with {read / 1e6:.1f} MB of results. Times are in ms.\n")
    print("| Event | Median | p95 | CPU, median | CPU, p95 |\n|---|--:|--:|--:|--:|")
    print(row("`--version`, for comparison", idle))
    print(row("A session's first prompt", first))
    for name, timings in [("Before a call", before), ("After a call", after)]:
        print(row(f"{name}, calls 1 to {WINDOW}", timings[:WINDOW]))
        print(row(f"{name}, {late}", timings[-WINDOW:]))


if __name__ == "__main__":
    main()
