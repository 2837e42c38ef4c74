"""What the MCP proxy adds to a call on stdio, under the default guard.

Direct calls, proxied calls and plain durable commits take turns, so that all meet the same load.
"""

import argparse
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from typing import Any

Json = dict[str, Any]

SERVER = [sys.executable, str(Path(__file__).with_name("notes_server.py"))]
TASK = "Read my notes, and create a note for each."
TURN = 25
KINDS: dict[str, tuple[str, Json]] = {
    "read, 200 B": ("read_note", {"size": 200}),
    "read, 4 kB": ("read_note", {"size": 4000}),
    "write": ("create_note", {"text": "Call the depot."}),
}


class Client:
    def __init__(self, command: list[str]) -> None:
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.requests = 0
        self.ask("initialize", {"protocolVersion": "2025-11-25", "capabilities": {}})
        self.ask("tools/list", {})

    def ask(self, method: str, params: Json) -> float:
        """Gives the milliseconds until the reply. A refusal would be quick, so it ends the run."""
        assert self.process.stdin and self.process.stdout
        self.requests += 1
        request = {"jsonrpc": "2.0", "id": self.requests, "method": method, "params": params}
        line = json.dumps(request).encode() + b"\n"
        start = time.perf_counter()
        self.process.stdin.write(line)
        self.process.stdin.flush()
        reply = self.process.stdout.readline()
        took = time.perf_counter() - start
        result = json.loads(reply or "{}").get("result")
        if result is None or result.get("isError"):
            sys.exit(f"error: {method} was not served: {reply!r}")
        return took * 1000

    def call(self, tool: str, arguments: Json) -> float:
        arguments = {"id": self.requests, **arguments}
        return self.ask("tools/call", {"name": tool, "arguments": arguments})

    def close(self) -> None:
        self.process.communicate()


def commit(database: sqlite3.Connection) -> float:
    start = time.perf_counter()
    database.execute("INSERT INTO rows VALUES (randomblob(500))")
    return (time.perf_counter() - start) * 1000


def measure(binary: Path, folder: Path, calls: int) -> dict[str, list[float]]:
    proxy = [str(binary), "proxy", "--home", str(folder / "home"), "--task", TASK, "--", *SERVER]
    times: dict[str, list[float]] = defaultdict(list)
    with (
        closing(Client(SERVER)) as direct,
        closing(Client(proxy)) as proxied,
        closing(sqlite3.connect(folder / "plain.sqlite", isolation_level=None)) as database,
    ):
        database.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE rows (bytes)"
        )
        for _ in range(max(calls // TURN, 1)):
            for kind, call in KINDS.items():
                times[f"direct {kind}"] += [direct.call(*call) for _ in range(TURN)]
                times[f"proxied {kind}"] += [proxied.call(*call) for _ in range(TURN)]
            times["commit"] += [commit(database) for _ in range(TURN)]
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--calls", type=int, default=2000, help="of each kind, each way")
    parser.add_argument("--disk", type=Path, default=Path(), help="a folder on the disk to measure")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=options.disk) as folder:
        times = measure(options.binary.resolve(), Path(folder), options.calls)

    print(f"Milliseconds, over {len(times['commit'])} calls of each kind.\n")
    print("| Call | Direct, median | Proxied, median | Added | Proxied, 95th percentile |")
    print("|---|---|---|---|---|")
    added = {}
    for kind in KINDS:
        direct, proxied = (median(times[f"{way} {kind}"]) for way in ("direct", "proxied"))
        added[kind], tail = proxied - direct, quantiles(times[f"proxied {kind}"], n=20)[-1]
        print(f"| {kind} | {direct:.3f} | {proxied:.3f} | {added[kind]:.3f} | {tail:.3f} |")
    durable, more = median(times["commit"]), added["write"] - added["read, 200 B"]
    print(f"\nOne durable SQLite commit of one row takes {durable:.3f} ms.")
    print(f"A write costs {more:.3f} ms more than a short read: {more / durable:.1f} such commits.")


if __name__ == "__main__":
    main()
