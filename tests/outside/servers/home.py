"""A home in an empty folder, the processes that use it, and a client of its servers."""

import http.client
import itertools
import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

BINARY = Path(os.environ["TILTYARD_BIN"]).resolve()
ROOT = Path(__file__).parents[3]
TILL = [sys.executable, "-S", str(Path(__file__).with_name("till.py"))]
REQUESTS = itertools.count()


class Home:
    def __init__(self, folder):
        self.folder, self.env, self.started = folder, {}, []
        self.path = folder / ".tiltyard"
        self.path.mkdir(parents=True)
        shutil.copy(ROOT / "examples/refund.yaml", folder)
        (folder / "guard.yaml").write_text("permissions: {pay: ask}")

    def store(self, **settings):
        (self.path / "storage.yaml").write_text(json.dumps(settings))

    def start(self, args, **options):
        command = [BINARY, *(args.split() if isinstance(args, str) else args)]
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        self.started.append(
            subprocess.Popen(command, cwd=self.folder, env=self.env, text=True, **options)
        )
        return self.started[-1]

    def exits(self, code, args):
        """Gives what it printed, or else its error."""
        return ended(self.start(args), code)

    def json(self, args):
        return json.loads(self.exits(0, f"{args} --json"))

    def serve(self, port=0):
        return Server(self.start(f"serve --guard guard.yaml --listen {port}", stdout=None))

    def token(self, task=()):
        return ended(
            self.start(["tokens", "issue", "clerk", *(task and ["--task", task])]), 0
        ).strip()

    def entries(self):
        """Of every run but the book of people's acts, oldest first."""
        runs = [run["run_id"] for run in reversed(self.json("list runs")["runs"])]
        lines = [line for run in runs for line in self.bundle(run).splitlines()]
        return [line["entry"] for line in map(json.loads, lines) if "entry" in line]

    def bundle(self, run):
        return self.exits(0, f"export {run} --out -")

    def notes(self):
        """What users said."""
        said = [entry["content"]["body"].get("user") for entry in self.entries()]
        return [words["text"] for words in said if words]

    def close(self):
        for process in self.started:
            with process:
                process.kill()


def ended(process, code):
    out, said = process.communicate(timeout=180)
    assert process.returncode == code and "panicked" not in said, f"{process.args}\n{out}\n{said}"
    assert "hunter2" not in said
    return said if code > 1 else out


class Server:
    def __init__(self, process):
        self.process = process
        self.address = urlsplit(self.says("Listening on ").split()[-1]).netloc

    def says(self, words):
        """Waits for a line of its log."""
        for line in self.process.stderr:
            assert "panicked" not in line and "hunter2" not in line, line
            if words in line:
                return line
        raise AssertionError(f"it ended before it said {words!r}")

    def kill(self):
        self.process.kill()
        assert "panicked" not in self.process.communicate()[1]

    def send(self, token, path, body=None, key=None):
        """Gives the status and the reply. A path that starts with no `/` is under `/api/v1/`."""
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        headers |= {"Idempotency-Key": key} if key else {}
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        with closing(http.client.HTTPConnection(self.address, timeout=120)) as connection:
            connection.request(method, path if path[0] == "/" else f"/api/v1/{path}", text, headers)
            reply = connection.getresponse()
            return reply.status, json.load(reply)

    def note(self, token, text, trace="t"):
        """Gives the status."""
        return self.send(token, f"traces/{trace}/events", words(text), key=text[:100])[0]


def ask(proxy, method, **params):
    """Gives the result of a request to the MCP proxy."""
    request = {"jsonrpc": "2.0", "id": next(REQUESTS), "method": method, "params": params}
    print(json.dumps(request), file=proxy.stdin, flush=True)
    return json.loads(proxy.stdout.readline())["result"]


def words(text):
    return {"events": [{"type": "user", "text": text}]}


def call(name, tool, **args):
    return {"calls": [{"id": name, "tool": tool, "args": args}]}


def results(run):
    """Its episodes less their ids and durations, and its totals."""
    return [episode | {"id": None, "usage": None} for episode in run["episodes"]], run["summaries"]
