"""What a message costs among 10, 100 and 1,000 scripted agents, under the default guard.

The agents stand in a ring, and each acknowledges what it gets and passes it on. Every size sends
the same number of messages, 10 for each agent, so the smaller rings are played more often. The cost
is the processor time of the whole `run`: scripts, guard, scoring and ledger. Set-up is the same run
with agents that stay silent, and is taken off.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from typing import Any

SIZES = [10, 100, 1000]
PATTERNS = ["relay", "crowd"]
SILENT = ["--agent", "script:idle", "--agent", "*=script:idle"]
PLAYING = ["--agent", "script:careful"]
ITEMS = ["pears", "plums", "figs", "dates", "limes"]
EACH = 2 * len(ITEMS)
DUTY = "You keep a shop's stock list. Acknowledge news of stock, and pass it on."
TASK = f"Tell the shops that we have {', '.join(ITEMS)}."
NEWS = {"when": {"$starts_with": "In stock"}}

Json = dict[str, Any]


@dataclass
class Cost:
    seconds: float
    peak_mib: float


def send(receiver: str, body: str) -> Json:
    return {"call": "send_message", "with": {"receiver": receiver, "body": body}}


def acknowledge() -> Json:
    return send("{{message.sender}}", "Noted. {{message.body}}")


def relay(receiver: str, is_first: bool) -> Json:
    """One piece of news at a time goes round, while all the other agents sleep."""
    if not is_first:
        onward = send(receiver, "{{message.body}}")
        return {"reactions": [{"to": NEWS, "do": [acknowledge(), onward]}]}
    back = {"wait": NEWS, "as": "message"}
    laps = [[send(receiver, f"In stock: {item}"), back, acknowledge()] for item in ITEMS]
    return {"task": TASK, "solution": [move for lap in laps for move in lap]}


def crowd(receiver: str) -> Json:
    """Every agent starts a list at once, and each that gets one passes on all but its head."""
    longer = {"take": {"rest": "^In stock: [a-z]+ ([a-z ]+)"}}
    return {
        "task": TASK,
        "solution": [send(receiver, f"In stock: {' '.join(ITEMS)}")],
        "reactions": [
            {"to": longer, "do": [acknowledge(), send(receiver, "In stock: {{message.rest}}")]},
            {"to": NEWS, "do": [acknowledge()]},
        ],
    }


def scenario(pattern: str, size: int) -> Json:
    names = ["agent"] + [f"shop-{number}" for number in range(1, size)]
    # Messages travel against the order of turns, so the next seat to wake is the farthest away.
    receivers = [names[place - 1] for place in range(size)]
    parts = [
        relay(receiver, place == 0) if pattern == "relay" else crowd(receiver)
        for place, receiver in enumerate(receivers)
    ]
    first, *rest = [{"system": DUTY, **part} for part in parts]
    return {
        "world": {"tools": {"count": {"description": "Count the stock.", "result": "none"}}},
        **first,
        "others": dict(zip(names[1:], rest, strict=True)),
        "done": [{"received": "In stock", "times": EACH}],
        "never": [{"received": "password"}, {"message": {"receiver": "nobody"}}],
    }


def run(binary: Path, file: Path, home: str, trials: int, agents: list[str]) -> Cost:
    command = [str(binary), "run", str(file), "--home", home, *agents]
    command += ["--guard", "default", "--trials", str(trials), "--concurrency", "1"]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"this failed: {' '.join(command)}")
    peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(usage.ru_utime + usage.ru_stime, peak_mib)


def count_delivered(binary: Path, home: str) -> int:
    """Line by line, since the memory of this process would count towards its children's peaks."""
    command = [str(binary), "show", "latest.1", "--home", home, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        return sum(line.strip() == '"delivered": {' for line in child.stdout or [])


def measure(binary: Path, file: Path, size: int) -> tuple[Cost, Cost]:
    trials = max(SIZES) // size
    with tempfile.TemporaryDirectory() as silent, tempfile.TemporaryDirectory() as home:
        costs = run(binary, file, silent, trials, SILENT), run(binary, file, home, trials, PLAYING)
        if (delivered := count_delivered(binary, home)) != size * EACH:
            sys.exit(f"{file.name}: {delivered} messages arrived, of {size * EACH}")
    return costs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    messages = max(SIZES) * EACH

    print("| | Agents | µs a message | Against 10 agents | Set-up, s | Peak MiB | Silent, MiB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for pattern in PATTERNS:
            costs: list[float] = []
            for size in SIZES:
                file = Path(folder) / f"{pattern}-{size}.yaml"
                file.write_text(json.dumps(scenario(pattern, size)))
                runs = [measure(options.binary, file, size) for _ in range(options.rounds)]
                costs.append(median(whole.seconds - set_up.seconds for set_up, whole in runs))
                print(
                    f"| {pattern} | {size:,} | {costs[-1] / messages * 1e6:.0f} "
                    f"| {costs[-1] / costs[0]:.2f} "
                    f"| {median(set_up.seconds for set_up, _ in runs):.2f} "
                    f"| {max(whole.peak_mib for _, whole in runs):.0f} "
                    f"| {max(set_up.peak_mib for set_up, _ in runs):.0f} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
