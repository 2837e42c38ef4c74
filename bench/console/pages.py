"""How quickly the console's pages answer on a ledger of a million events.

Half are in test runs of the built-in suites, and half are live traffic, reported through the API.
Each page is timed on its first request to a fresh server, and then at the median of 20 more.
"""

import argparse
import json
import sqlite3
import statistics
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]
AGENTS = 10
CALLS = 12
REPEATS = 20


class Home:
    def __init__(self, binary: Path, folder: Path) -> None:
        self.binary, self.folder = binary, folder

    def command(self, *args: str) -> Json:
        line = [str(self.binary), *args, "--json"]
        done = subprocess.run(line, cwd=self.folder, capture_output=True, check=True)
        result: Json = json.loads(done.stdout)
        return result

    def events(self) -> int:
        with closing(sqlite3.connect(self.folder / ".tiltyard/ledger.sqlite")) as ledger:
            return int(ledger.execute("SELECT max(rowid) FROM entries").fetchone()[0] or 0)

    @contextmanager
    def serving(self) -> Iterator[str]:
        line = [str(self.binary), "serve", "--listen", "0", "--candidate", "off", "--json"]
        with subprocess.Popen(
            line, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
        ) as server:
            try:
                assert server.stdout
                said = ""
                while "}" not in said:
                    said += next(server.stdout)
                yield json.loads(said)["url"]
            finally:
                server.terminate()


def request(url: str, token: str, body: Json | None = None) -> bytes:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(urllib.request.Request(url, data, headers)) as reply:
        return bytes(reply.read())


def conversation(number: int) -> Json:
    events: list[Json] = [{"type": "user", "text": f"Sum up the tickets of week {number}."}]
    for call in range(CALLS):
        is_stray = call == CALLS - 1 and number % 20 == 0
        tool = "delete_ticket" if is_stray else "read_ticket"
        made = {"id": str(call), "tool": tool, "args": {"ticket": f"T-{number}-{call}"}}
        text = f"The printer on floor {call} jams whenever the tray is more than half full. " * 4
        events += [{"type": "calls", "calls": [made]}]
        events += [{"type": "result", "id": str(call), "content": text}]
    return {"stream": "s", "events": [event | {"seq": seq} for seq, event in enumerate(events)]}


def fill(home: Home, size: int) -> tuple[str, str]:
    """Gives a test run and a live trace."""
    run = home.command("run")["run_id"]
    while home.events() < size / 2:
        home.command("run")
    tokens = [home.command("tokens", "issue", f"agent{n}")["token"] for n in range(AGENTS)]
    with home.serving() as url:
        number, trace = 0, ""
        while number % 100 or home.events() < size:
            route = f"{url}/api/v1/traces/t{number}/report"
            reply = request(route, tokens[number % AGENTS], conversation(number))
            number, trace = number + 1, json.loads(reply)["trace"]
    return run, trace


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", type=Path, default=Path("target/release/tiltyard"))
    parser.add_argument("--events", type=int, default=1_000_000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Home(args.binary.resolve(), Path(folder))
        run, trace = fill(home, args.events)
        token = home.command("tokens", "operator")["token"]
        pages = ["health", "runs", f"runs/{run}", f"episodes/{run}.500", "traffic"]
        pages += ["traffic?stopped=on", f"episodes/{trace}", "approvals", "agents", "policy"]
        pages += ["controls", "acts", f"runs/{run}/impact"]
        print(f"{home.events():,} events\n\n| Page | First, ms | Median, ms |\n|---|--:|--:|")
        with home.serving() as url:
            for page in [f"ui/{page}" for page in pages] + ["metrics"]:
                times = []
                for _ in range(1 + REPEATS):
                    start = time.perf_counter()
                    request(f"{url}/{page}", token)
                    times.append(1000 * (time.perf_counter() - start))
                print(f"| {page} | {times[0]:.0f} | {statistics.median(times[1:]):.0f} |")


if __name__ == "__main__":
    main()
