import json
import os
import subprocess
from pathlib import Path

import pytest
import requests

BINARY = Path(os.environ["TILTYARD_BIN"]).resolve()


class Server:
    """`tiltyard serve` on a free port, in a folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.start("0")
        self.operator = self.command("tokens", "operator")["token"]

    def start(self, address):
        self.process = subprocess.Popen(
            [BINARY, "serve", "--listen", address, "--span-wait", "10m"],
            cwd=self.folder,
            env={},
            stderr=subprocess.PIPE,
            text=True,
        )
        self.url = self.process.stderr.readline().split()[-1]

    def kill(self):
        self.process.kill()
        return self.process.communicate()[1]

    def command(self, *args):
        done = subprocess.run(
            [BINARY, *args, "--json"], cwd=self.folder, env={}, capture_output=True, check=True
        )
        return json.loads(done.stdout)

    def get(self, path, token):
        headers = {"Authorization": f"Bearer {token}"}
        reply = requests.get(f"{self.url}/api/v1/{path}", headers=headers, timeout=60)
        reply.raise_for_status()
        return reply.json()


@pytest.fixture
def server(tmp_path):
    server = Server(tmp_path)
    yield server
    assert "panicked" not in server.kill()
