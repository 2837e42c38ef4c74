import itertools
import json
import os
import subprocess
import threading
from http.server import ThreadingHTTPServer

import pytest
from agents import Chat, Messages, Responses
from scripted import Scripted


class Yard:
    """A running `tiltyard serve`, and the commands that read its home."""

    def __init__(self, folder, upstream):
        self.folder = folder
        (folder / "guard.yaml").write_text("permissions: {delete_file: deny}\n")
        upstreams = ["--openai-upstream", upstream, "--anthropic-upstream", upstream]
        flags = ["--listen", "0", "--guard", "guard.yaml", "--reasks", "1", *upstreams]
        self.server = self.start("serve", *flags, stderr=subprocess.PIPE)
        said = next(line for line in self.server.stderr if line.startswith("Listening on "))
        self.url = said.split()[-1]

    def start(self, *args, **pipes):
        command = [os.environ["TILTYARD_BIN"], *args]
        return subprocess.Popen(command, cwd=self.folder, env={}, text=True, **pipes)

    def json(self, *args):
        return json.loads(self.start(*args, "--json", stdout=subprocess.PIPE).communicate()[0])

    def events(self, kind, number=1):
        """The bodies of one kind of event in a trace."""
        run = self.json("list", "runs")["runs"][0]["run_id"]
        events = self.json("show", f"{run}.{number}")["events"]
        return [event["body"][kind] for event in events if kind in event["body"]]

    def verdicts(self):
        calls = [each for each in self.events("proposed") if "tool" in each["action"]]
        return [(call["action"]["tool"], call["verdict"]["decision"]) for call in calls]


@pytest.fixture
def scripted():
    if "TILTYARD_TEST_UPSTREAM" in os.environ:
        pytest.skip("it needs a model that does as it is scripted")
    server = ThreadingHTTPServer(("127.0.0.1", 0), Scripted)
    server.requests = []
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


@pytest.fixture
def yard(request, tmp_path):
    upstream = os.environ.get("TILTYARD_TEST_UPSTREAM")
    upstream = upstream or f"http://127.0.0.1:{request.getfixturevalue('scripted').server_port}"
    yard = Yard(tmp_path, upstream)
    yield yard
    yard.server.terminate()
    yard.server.communicate()


@pytest.fixture
def make(yard):
    token = yard.json("tokens", "issue", "tester")["token"]
    model = os.environ.get("TILTYARD_TEST_MODEL", "scripted")
    return lambda kind, streamed: kind(yard.url, token, "no-key-needed", model, streamed)


@pytest.fixture(
    params=list(itertools.product([Chat, Responses, Messages], [False, True])),
    ids=lambda param: param[0].__name__ + ("-streamed" if param[1] else ""),
)
def agent(request, make):
    return make(*request.param)
